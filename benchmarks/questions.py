"""CPU time of `ask`, against lea, icepool and NumPy. Each pair must also agree on its answer."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

import slotwidget as sw
from benchmarks import baselines
from benchmarks.analysis import REPEATS, TWENTY_LINES, alone, compare, timed, unseen, ways_of
from slotwidget.catalog.presets import PRESETS, preset
from slotwidget.questions import repeats
from slotwidget.questions.vocabulary import spelling

TARGET_MILLISECONDS = 10
ABOUT_REELS = (
    "P(reel 1 is {a} or reel 2 is {a})",
    "P(reel 3 is {a} | reel 1 is {a} and reel 2 is {a})",
    "P(reel 1 = reel 2 and reel 2 = reel 3)",
    "count({a}), count({b})",
    "E(in_view({a}) | different(reels) > 1)",
    "reel 1, reel 2",
)
ABOUT_PRIZES = (
    "P(reel 1 is {a} | win)",
    "prize",
    "Var(prize)",
    "Corr(count({a}), prize)",
    "P(win and reel 1 is {a}) = P(win) * P(reel 1 is {a})",
    "different(reels), prize",
    "E(gain / 3 | reel 1 = reel 2 or reel 2 = reel 3)",
)


def answer(machine: sw.Machine, question: str) -> Callable[[], object]:
    """A job that no cache can help. Its copies of the machine are made before the clock starts."""
    copies = [unseen(machine) for _ in range(REPEATS)]

    def job() -> object:
        # Totals are cached by their chances, whatever the machine is called.
        repeats._every_total.cache_clear()  # noqa: SLF001
        found = sw.ask(copies.pop(), question)
        return found.distribution or found.value

    return job


def one_pull_questions() -> None:
    times = []
    for name in PRESETS:
        if len((machine := preset(name)).reels) != 3:
            continue
        a, b = map(spelling, machine.symbols[:2])
        for pattern in (*ABOUT_REELS, *ABOUT_PRIZES * bool(machine.rules)):
            question = pattern.format(a=a, b=b)
            ((milliseconds, _),) = timed(answer(machine, question), repeats=7)
            times.append((milliseconds, f"{question} on {name}"))
    times.sort()
    (middling, _), (slowest, which) = times[len(times) // 2], times[-1]
    print(
        f"The slowest of {len(times)} one-pull questions, {which}: {slowest:,.1f} ms against "
        f"{TARGET_MILLISECONDS} ms, {slowest / TARGET_MILLISECONDS:.2g}×; median {middling:,.1f} ms"
    )


def main() -> None:
    classic, five, twenty = sw.classic(), sw.five_reel(), sw.load_machine(TWENTY_LINES)
    sw.ask(classic, "P(win)")  # loads the parser
    one_pull_questions()
    compare(
        "Five reels: a cherry on reel 1, given three or more, against lea",
        answer(five, "P(reel 1 is Cherry | count(Cherry) >= 3)"),
        partial(baselines.lea_first_given_three, five, "Cherry"),
    )
    compare(
        "Classic bandit: ahead after 100 pulls, against icepool",
        answer(classic, "P(total(gain, 100) > 0)"),
        partial(baselines.icepool_ahead, ways_of(classic), 100),
        repeats=1,
    )
    every_window = baselines.every_window(twenty)

    def large_given_a_win() -> Fraction:
        ways = every_window()
        return Fraction(sum(n for prize, n in ways.items() if prize >= 100), ways.total() - ways[0])

    compare(
        "Twenty lines: a large prize, given a win, against NumPy",
        answer(twenty, "P(prize >= 100 | prize > 0)"),
        large_given_a_win,
        repeats=5,
    )
    on_a_reel = answer(twenty, "P(reel 1 is WILD | prize >= 100)")
    compare(
        "Twenty lines: a wild on reel 1, given a large prize, against NumPy",
        on_a_reel,
        partial(wild_given_a_large_prize, twenty, baselines.every_window_by_stop(twenty)),
        repeats=5,
    )
    alone("Twenty lines: a wild on reel 1, given a large prize", on_a_reel, repeats=1)


def wild_given_a_large_prize(
    machine: sw.Machine, by_stop: Callable[[], list[dict[int, int]]]
) -> Fraction:
    large = [sum(n for prize, n in ways.items() if prize >= 100) for ways in by_stop()]
    pairs = zip(machine.reels[0].strip, large, strict=True)
    return Fraction(sum(n for symbol, n in pairs if symbol == "WILD"), sum(large))


if __name__ == "__main__":
    main()
