"""CPU time of set-ups, from their text to their working. Each pair must agree on its answer."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from itertools import count
from statistics import median

import icepool

import slotwidget as sw
from benchmarks.analysis import compare, timed
from slotwidget.experiments.setups import setup
from slotwidget.questions import repeats, syntax

_first_cards = count(0, 100)

WORD_PROBLEMS = (
    "bag = 4 Green, 7 Yellow; draw 3 from bag; P(at least one Green)",
    "bag = 4 Green, 7 Yellow; draw 2 from bag; P(draw 1 is Green | draw 2 is Yellow)",
    "box = 3 Bad, 17 Good; draw 5 from box; E(count(Bad))",
    "bag = 2 Red, 3 Blue, 4 White; draw 4 from bag with replacement; P(exactly 2 Red)",
    "club = 9 Girl Left, 14 Girl Right, 4 Boy Left, 11 Boy Right; draw from club; P(Girl | Left)",
    "word = letters of BANANA; draw all from word; P(draw 1 is A and draw 6 is A)",
    "draw all from Ann, Bob, Cy, Di, Ed; P(position(Ann) < position(Bob))",
    "draw 6 from 1..49; P(exactly 3 1..6)",
    "roll 2 dice; P(sum(dice) = 9 | die 1 is even)",
    "roll 3 dice; P(different(dice) = 3)",
    "roll 4 dice; Var(max(dice))",
    "toss 12 coins; P(at most 4 heads)",
    "draw from deck; P(King or Heart)",
    "draw 5 from deck; P(exactly 2 Aces)",
    "draw 5 from deck; P(different(suit) = 1)",
    "A = 3 Red, 1 Blue; B = 2 Red, 5 Blue; X = draw from A; Y = draw from B + X; P(Y is Red)",
    "N = roll a die; flips = toss N coins; P(N = 2 | no H in flips)",
    "prize ~ 0: 90%, 5: 9%, 100: 1%; SD(prize)",
    "P(ill) = 1%; P(pos | ill) = 95%; P(pos | not ill) = 8%; P(ill | pos)",
    "P(A) = 0.6; P(B) = 0.5; P(A or B) = 0.85; P(A | B')",
    "P(A) = 0.9; P(B) = 0.8; P(C) = 0.7; A, B and C are independent; P(A and (B or C))",
    "shift ~ Day: 70%, Night: 30%; P(bad | Day) = 2%; P(bad | Night) = 6%; P(Night | bad)",
    "X ~ Binomial(20, 0.15); P(X >= 4)",
    "X ~ Geometric(0.2); P(X > 6 | X > 2)",
    "X ~ Hypergeometric(40, 8, 6); P(X <= 1)",
    "X ~ Poisson(3.5); P(2 <= X <= 5)",
    "X ~ Exponential(mean=12); P(X > 20)",
    "X ~ Uniform(0, 15); E(X | X > 5)",
    "X ~ Normal(500, sd=12); P(mean(X, 9) < 495)",
    "X ~ Normal(100, sd=15); quantile(X, 0.98)",
)


def solved(problem: str) -> object:
    """A problem's value, with its working written, and with no help from an earlier run."""
    caches = (setup._read, syntax._tokens_of, syntax._tree_of, repeats._every_total)  # noqa: SLF001
    for cache in caches:
        cache.cache_clear()
    answer = sw.ask(problem)
    assert answer.working
    return answer.value


def birthdays(people: int, alike: int) -> Fraction:
    return icepool.d(365).pool(people).largest_count().probability(">=", alike)


def hundred_dice() -> Fraction:
    return (100 @ icepool.Die(range(1, 7))).probability(">=", 370)


def lottery() -> Fraction:
    return icepool.Deck(range(1, 50)).deal(6).sum().probability(">=", 170)


def unseen_deck(kinds: int, copies: int) -> icepool.Deck[int]:
    """A deck with new numbers for its cards, so that no cache of icepool's can answer for it."""
    first = next(_first_cards)
    return icepool.Deck(range(first, first + kinds), times=copies)


def full_house() -> Fraction:
    return unseen_deck(13, 4).deal(5).all_counts().probability((3, 2))


def seven_of_a_suit() -> Fraction:
    return unseen_deck(4, 13).deal(13).largest_count().probability(7)


def main() -> None:
    sw.ask("C(5, 2)")  # loads the parser
    year = "from 1..365 with replacement"
    # icepool keeps what it has worked out, so only its first run of a question is a fair one.
    pairs: dict[str, Callable[[], Fraction]] = {
        f"draw 23 {year}; P(different(draws) < 23)": partial(birthdays, 23, 2),
        f"draw 30 {year}; P(most(draws) >= 3)": partial(birthdays, 30, 3),
        "roll 100 dice; P(sum(dice) >= 370)": hundred_dice,
        "draw 6 from 1..49; P(sum(draws) >= 170)": lottery,
    }
    for problem, baseline in pairs.items():
        compare(f"{problem}, against icepool", partial(solved, problem), baseline, repeats=1)
    hands = {
        "draw 5 from deck; P(different(rank) = 2 and most(rank) = 3)": full_house,
        "draw 13 from deck; P(most(suit) = 7)": seven_of_a_suit,
    }
    for problem, baseline in hands.items():
        compare(f"{problem}, against icepool", partial(solved, problem), baseline)
    times = [timed(partial(solved, problem), repeats=5)[0][0] for problem in WORD_PROBLEMS]
    print(
        f"{len(times)} word problems: median {median(times):,.1f} ms against 10 ms; "
        f"slowest {max(times):,.0f} ms against 1,000 ms"
    )


if __name__ == "__main__":
    main()
