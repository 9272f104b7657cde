"""CPU time of the built-in machines that have free spins. Each figure starts from nothing."""

import math
from collections.abc import Callable
from typing import Any

import slotwidget as sw
from benchmarks.analysis import alone, unseen


def whole_windows(machine: sw.Machine) -> Callable[[], Any]:
    def run() -> Any:
        odds = sw.odds(unseen(machine))
        return odds.hit_rate, odds.variance, odds.distribution

    return run


def main() -> None:
    for machine in (sw.three_stars(), sw.many_ways()):
        name = f"{machine.name}, {sw.odds(machine).total_ways:,} windows"
        alone(f"{name}: the return", lambda m=machine: sw.odds(unseen(m)).rtp)
        alone(f"{name}: hit rate, variance and distribution", whole_windows(machine), repeats=5)
        alone(
            f"{name}: 10 million pulls, once those are known",
            lambda m=machine: sw.simulate(m, pulls=1000, players=10_000, chips=math.inf).rtp,
            repeats=5,
        )


if __name__ == "__main__":
    main()
