"""A spin's result, and seeded reels that fix where each spin stops."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from math import gcd
from typing import NamedTuple, TypeAlias

from slotwidget.common.arrays import Array, exact_array
from slotwidget.common.draws import draw_below, draws_below
from slotwidget.machine.reel import Reel

Stops: TypeAlias = tuple[int, ...]
Window: TypeAlias = tuple[tuple[str, ...], ...]
Cells: TypeAlias = tuple[tuple[int, int], ...]  # each a row and a reel


class Win(NamedTuple):
    """One prize in a window."""

    rule: int  # its row of the pay table
    line: int | None  # None for a scatter, and for ways to win
    prize: int  # after multipliers
    cells: Cells  # of the symbols that earned it
    ways: int = 0  # to win, on a machine that has them


class Spin(NamedTuple):
    """The reels at rest, and what they win at a bet of 1."""

    stops: Stops
    window: Window
    wins: tuple[Win, ...]
    prize: int  # all that is handed back, a returned stake included, but not what free spins win
    awarded: int = 0  # free spins


class SeededReels:
    """Reels whose every stop is fixed by a seed and a label, such as ("pull", 12)."""

    def __init__(self, reels: Sequence[Reel], seed: int) -> None:
        self._seed = seed
        self._thresholds = [_thresholds(reel) for reel in reels]

    def stops(self, *label: object) -> Stops:
        """The stop of each reel for one label."""
        return tuple(
            bisect_right(edges, draw_below(edges[-1], self._seed, *label, reel))
            for reel, edges in enumerate(self._thresholds)
        )

    def many_stops(self, word: str, numbers: Sequence[int], *rest: int) -> list[Array]:
        """An array for each reel, of its stop for each label (word, number, *rest)."""
        stops = []
        for reel, edges in enumerate(self._thresholds):
            total = edges[-1]
            draws = exact_array(draws_below(total, self._seed, word, numbers, *rest, reel), total)
            stops.append(exact_array(edges, total).searchsorted(draws, side="right"))
        return stops


def _thresholds(reel: Reel) -> list[int]:
    """The running total of a reel's weights."""
    common = gcd(*reel.weights)  # so that weights in the same proportions give the same spins
    return list(accumulate(weight // common for weight in reel.weights))
