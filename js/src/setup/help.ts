/** The notation of set-ups and questions, by example. */

import { helpSection } from "../help";

export function helpSections(): HTMLElement[] {
  return [
    helpSection(
      "How to use it",
      "Say what is random in the Set-up, one statement to a line. Type a Question, and press Enter.",
      "Then play the experiment, once or many times, and watch the tally settle on the answer.",
    ),
    helpSection("Bags and draws", [
      ["bag = 3 Red, 5 Blue", "So many of each. Also deck, die, coin, 1..49"],
      ["hand = draw 2 from bag", "Add “with replacement” to put each back"],
      ["roll 3 dice, toss 10 coins", "A draw may go without a name"],
      ["draw from bag - hand", "What an earlier draw left"],
    ]),
    helpSection("Given probabilities and distributions", [
      ["P(A) = 0.3; P(B | A) = 40%", "Facts about events that you name"],
      ["A and B are independent", "Or disjoint. Neither is assumed"],
      ["X ~ Binomial(10, 0.3)", "Also Geometric, Poisson, Uniform and more"],
      ["X ~ Normal(170, sd=8)", "Or var=64"],
    ]),
    helpSection("Questions", [
      ["P(A), P(A | B)", "The chance of A; the same, given B"],
      ["hand 1 is Red", "An event. Join events with and, or, not"],
      ["at least 2 Aces, all Red", "Also at most, exactly and no"],
      ["count(Red), sum(dice)", "Also max, min and different"],
      ["P(both red), P(full house)", "Your own words: you are shown how to write them"],
      ["E(X), Var(X), SD(X)", "Expected value, variance, standard deviation"],
      ["C(52, 5), 5!", "Counting, which needs no set-up"],
    ]),
  ];
}
