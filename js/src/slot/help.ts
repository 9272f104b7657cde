/** Instructions, keys, the dialog's notation and credits. */

import { type Entries, helpSection } from "../help";
import type { Description } from "./protocol";

const KEYS: Entries = [
  ["Space or P", "Pull"],
  ["1, 2, 3", "Choose the reels to move; the rest are held"],
  ["N, R", "Nudge or respin the chosen reels"],
  ["N, Escape", "During free spins: show the next and wait, or skip them all"],
  ["A", "Start or stop ten automatic pulls"],
  ["C", "Switch the Coach on or off"],
  ["U, X", "Undo, exit"],
];
const BUTTONS: Entries = [
  ["Run", "Starts a game with these options"],
  ["Continue", "Adds the credit to the running game"],
  ["Pin", "Stays on the options after Run"],
  ["Clear", "Empties the fields; an empty field means its default"],
];
const LISTS: Entries = [
  ["2(5),20", "5, 5, 20"],
  ["3(1,2)", "1, 1, 1, 2, 2, 2"],
  ["(1,2)3", "1, 2, 1, 2, 1, 2"],
  ["2,4...10", "2, 4, 6, 8, 10"],
];
const RULES: Entries = [
  ["Bell Bell Bell/Bar pays 20", "A symbol for each reel; / means or"],
  ["Cherry - - pays 2", "A dash means anything"],
  ["any 2 Cherry pays 5", "Two or more on the line; wilds count beside a real one"],
  ["run 3 Bell pays 10", "Three or more in a row from the left"],
  ["scatter 3 Star pays 5", "Three or more in view; with one row, on the line"],
  ["any 2 alike pays 3", "Two or more of any symbol, blanks and scatters too"],
];
const QUESTIONS: Entries = [
  ["P(A), P(A | B)", "The chance of A; the same, given B"],
  ["reel 1 is Bell/Bar", "An event. Join events with and, or, not"],
  ["prize, gain, win", "What a pull hands back; that less the stake; whether there is any"],
  ["free_spins", "How many are awarded. All else is about the paid spin alone"],
  ["count(Bell), sum(reels)", "Of the middle row. Also max, min and different"],
  ["E(X), Var(X), SD(X)", "Expected value, variance, standard deviation"],
  ["X or X, Y", "A distribution, or a joint table"],
  ["total(X, 10), wait(A)", "Over ten pulls; the pulls until A"],
];
const LICENCE = "slotwidget is free software by the slotwidget developers, under the MIT licence.";
const CREDITS =
  `${LICENCE} The fruit machine follows the Fruit Machine dialog of VSN International's Genstat. ` +
  "Built on anywidget.";

/** For dice, coins and the like, in their own words. */
function sectionsWithoutPrizes({ wording, symbols, tabs, offersPrizes }: Description) {
  const { verb, trial, trials, item, items } = wording;
  const symbol = symbols.find((name) => /^\w+$/.test(name)) ?? "…";
  const questions: Entries = [
    ["P(A), P(A | B)", "The chance of A; the same, given B"],
    [`${item} 1 is ${symbol}`, "An event. Join events with and, or, not"],
    [`count(${symbol}), sum(${items})`, "Also max, min and different"],
    ["E(X), Var(X), SD(X)", "Expected value, variance, standard deviation"],
    ["X or X, Y", "A distribution, or a joint table"],
    ["total(X, 10), wait(A)", `Over ten ${trials}; the ${trials} until A`],
  ];
  const keys: Entries = [
    ["Space or P", verb],
    ["A", `Start or stop ten automatic ${trials}`],
    ["U, X", "Undo, exit"],
  ];
  const sections = [
    helpSection(
      "How to play",
      `Each press of the big button is one ${trial}.`,
      `Undo takes a ${trial} back, but the next one then gives the same result.`,
    ),
  ];
  if (tabs.includes("Ask")) sections.push(helpSection("Questions", questions));
  if (tabs.includes("Play")) sections.push(helpSection("Keys", keys));
  if (tabs.includes("Options")) {
    if (offersPrizes) sections.push(helpSection("Options", BUTTONS));
    sections.push(helpSection("Number lists", LISTS));
    if (offersPrizes) sections.push(helpSection("Pay table text", RULES));
  }
  return [...sections, helpSection("Credits", offersPrizes ? CREDITS : LICENCE)];
}

export function helpSections(machine: Description): HTMLElement[] {
  if (!machine.rules.length && !machine.features.length) return sectionsWithoutPrizes(machine);
  const { howToPlay, notes, features, tabs, rules, givesAnswers } = machine;
  const onTab = (tab: Description["tabs"][number], ...sections: HTMLElement[]) =>
    tabs.includes(tab) ? sections : [];
  const theory = helpSection(
    "The graph and the Coach",
    "The inner band holds the middle 50% of all players, and the outer one 90%. Both are exact.",
    "A move's worth is its expected prize less its cost. With the Coach on, the bands assume best play.",
  );
  return [
    helpSection(
      "How to play",
      [howToPlay, ...notes].join(" "),
      ...features.map(([name, line]) => `${name}: ${line}`),
      "Undo takes a move back, but the same move again gives the same result.",
      "The machine menu keeps your designs, and each machine carries on with the game that you left.",
    ),
    ...onTab("Ask", helpSection("Questions", QUESTIONS)),
    ...onTab("Play", ...(rules.length && givesAnswers ? [theory] : []), helpSection("Keys", KEYS)),
    ...onTab(
      "Options",
      helpSection("Options", BUTTONS),
      helpSection("Number lists", LISTS),
      helpSection("Pay table text", RULES),
    ),
    helpSection("Credits", CREDITS),
  ];
}
