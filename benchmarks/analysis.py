"""CPU time of the analysis, against the baselines. Each pair must also agree on its answer."""

import math
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median
from typing import Any
from unittest.mock import patch

import slotwidget as sw
from benchmarks import baselines

TWENTY_LINES = Path(__file__).parent.parent / "tests/samples/twenty-lines.toml"
REPEATS = 15
_names = count()


def unseen(machine: sw.Machine) -> sw.Machine:
    """The machine under a new name, so that no cache can answer for it."""
    return machine.replace(name=f"Unseen {next(_names)}")


def timed(*jobs: Callable[[], Any], repeats: int = REPEATS) -> list[tuple[float, Any]]:
    """The median CPU milliseconds and the answer of each job. The jobs take turns."""
    times: list[list[float]] = [[] for _ in jobs]
    answers: list[Any] = [None] * len(jobs)
    for _ in range(repeats):
        for number, job in enumerate(jobs):
            start = time.process_time()
            answers[number] = job()
            times[number].append(1000 * (time.process_time() - start))
    return list(zip(map(median, times), answers, strict=True))


def compare(
    label: str,
    ours: Callable[[], Any],
    theirs: Callable[[], Any],
    tolerance: float = 0,
    repeats: int = REPEATS,
) -> None:
    (our_time, answer), (their_time, expected) = timed(ours, theirs, repeats=repeats)
    if answer != expected and not (tolerance and abs(answer - expected) <= tolerance):
        raise AssertionError(f"{label}: {answer} is not {expected}")
    print(f"{label}: {our_time:,.1f} ms against {their_time:,.1f} ms, {our_time / their_time:.2g}×")


def alone(label: str, job: Callable[[], Any], repeats: int = REPEATS) -> None:
    ((milliseconds, _),) = timed(job, repeats=repeats)
    tracemalloc.start()
    job()
    megabytes = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    print(f"{label}: {milliseconds:,.1f} ms, {megabytes:,.0f} MB allocated at the peak")


def ways_of(machine: sw.Machine) -> dict[int, int]:
    odds = sw.odds(machine)
    return {prize: int(chance * odds.total_ways) for prize, chance in odds.distribution.items()}


def ruin_questions(machine: sw.Machine, cap: int) -> None:
    ways = ways_of(machine)
    compare(
        f"{machine.name}: bankroll, 1,000 pulls, against NumPy",
        lambda: sw.bankroll(unseen(machine), chips=50, pulls=1000).distribution[0],
        lambda: baselines.bankroll(ways, 50, 1000, cap)[0],
        tolerance=1e-9,
    )
    compare(
        f"{machine.name}: 10,000 players × 1,000 pulls, against NumPy",
        lambda: sw.simulate(unseen(machine), pulls=1000, players=10_000, seed=1).ruin,
        lambda: baselines.players(ways, 10_000, 1000, 50),
        tolerance=0.03,
    )


def in_single_steps(job: Callable[[], Any]) -> Any:
    with (
        patch("slotwidget.analysis.ruin.lattice_walk.BLOCK_SIZES", ()),
        patch("slotwidget.analysis.simulated.fixed_bets.FixedBets._sums", lambda *_: None),
    ):
        return job()


def with_and_without_blocks(label: str, machine: sw.Machine, **terms: Any) -> None:
    def exact() -> float:
        return sw.bankroll(machine, pulls=1000, **terms).ruin

    def simulated() -> float:
        return sw.simulate(machine, pulls=1000, players=10_000, seed=1, **terms).ruin

    for what, job, tolerance in (("bankroll", exact, 1e-9), ("simulate", simulated, 0.03)):
        title = f"{label}: {what}, against single steps"
        compare(title, job, partial(in_single_steps, job), tolerance, repeats=5)


def main() -> None:
    classic = sw.classic()
    ruin_questions(classic, cap=7000)
    ruin_questions(sw.classic(jackpot=100), cap=3000)
    with_and_without_blocks("Fruit machine, best play", sw.fruit(), strategy="best")
    with_and_without_blocks("Five-reel fruits", sw.five_reel())
    with_and_without_blocks("Three stars", sw.three_stars())
    with_and_without_blocks("Classic bandit, a goal of 300", classic, goal=300)
    alone("Classic bandit: bands of 1,000 pulls", sw.bankroll(classic, pulls=1000).bands)
    compare(
        "Classic bandit: bankroll, 50 pulls, against icepool",
        lambda: sw.bankroll(unseen(classic), chips=20, pulls=50).ruin,
        lambda: baselines.icepool_ruin(ways_of(classic), 20, 50),
        tolerance=1e-9,
        repeats=1,
    )
    alone(
        "One player, 10^9 pulls", lambda: sw.simulate(unseen(classic), pulls=10**9, chips=math.inf)
    )
    twenty = sw.load_machine(TWENTY_LINES)
    compare(
        "Twenty lines: loading and every total, against NumPy",
        lambda: ways_of(unseen(sw.load_machine(TWENTY_LINES))),
        baselines.every_window(twenty),
        repeats=5,
    )
    alone("Twenty lines: every total", lambda: sw.odds(unseen(twenty)).distribution, repeats=3)
    alone(
        "Twenty lines: the return alone", lambda: sw.odds(unseen(sw.load_machine(TWENTY_LINES))).rtp
    )
    alone("best_play, 13 fruits", lambda: sw.best_play(unseen(sw.fruit(weights=13))).rtp)
    for players in (10_000, 100_000, 1_000_000):
        alone(
            f"{players:,} players × 1,000 pulls",
            lambda players=players: sw.simulate(
                classic, pulls=1000, players=players, progress=False
            ),
            repeats=3,
        )


if __name__ == "__main__":
    main()
