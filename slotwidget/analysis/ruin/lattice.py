"""The lattice of evenly spaced balances that a fixed bet allows. A round is a convolution."""

import math
from fractions import Fraction

import numpy as np

from slotwidget.analysis.counting.kernel import Kernel, fast_length
from slotwidget.analysis.strategy.plan import Plan
from slotwidget.common.arrays import Array

FFT_COST = 60  # for each place, in place of one for each prize

_LONGEST_SPARSE_KERNEL = 50_000
_PLACES_FOR_EACH_OUTCOME = 100
_CELLS_IN_CACHE = 2**16
_CELLS_IN_A_VIEW = np.iinfo(np.intp).max // 8  # even one that copies nothing; 2**28 in a web page


def lattice_unit(plan: Plan) -> int:
    """The spacing of the lattice: the balance only ever changes by multiples of this."""
    assert plan.fixed_bet
    return plan.fixed_bet * plan.rounds.unit


def is_dense(plan: Plan) -> bool:
    """Whether the balance will take most values in its range. A huge jackpot leaves wide gaps."""
    if not plan.fixed_bet:
        return False
    places = int(np.abs(plan.rounds.net).max()) // plan.rounds.unit
    return places < max(_LONGEST_SPARSE_KERNEL, _PLACES_FOR_EACH_OUTCOME * len(plan.rounds))


class Lattice:
    """Balances as numbered places, `unit` chips apart.

    A player needs `floor` places to pull, and a round takes away `drop` at the most.
    """

    def __init__(self, plan: Plan) -> None:
        rounds = plan.rounds
        self.plan, self.unit = plan, lattice_unit(plan)
        self.start, self._remainder = divmod(int(plan.chips), self.unit)
        self.floor = plan.stake // rounds.unit
        self.drop = 2 * self.floor if rounds.has_follow_ups else self.floor
        self.goal = math.inf
        if plan.has_goal:
            self.goal = math.ceil(Fraction(int(plan.goal) - self._remainder, self.unit))
        self.kernel = Kernel(rounds.net // rounds.unit + self.drop, rounds.chances)
        self._spectrum: tuple[int, Array] = (0, np.zeros(0))
        self._shifts = self.kernel.top - self.kernel.places

    def balances(self, places: Array) -> Array:
        """The balance at each of some places."""
        return places * float(self.unit) + self._remainder

    def outcomes(self, low: int, count: int) -> tuple[Array, Array]:
        """The place where a round really ends, and the chips that stopping within it saves.

        Both are indexed by [place, outcome], for `count` places from `low`.
        """
        bet = float(self.plan.fixed_bet or 1)
        balances = self.balances(low + np.arange(count, dtype=np.int64))
        following, spent = self.plan.outcomes(balances, np.full(count, bet))
        return (following // self.unit).astype(np.int64), self.plan.rounds.spent * bet - spent

    def convolved(self, live: Array) -> Array:
        """The chances after a round in which nobody stops, starting `drop` places lower."""
        margin, chances = self.kernel.top, self.kernel.chances
        size = len(live) + margin
        if len(chances) > FFT_COST:
            length = fast_length(size)
            if self._spectrum[0] != length:
                self._spectrum = (length, self.kernel.spectrum(length))
            return np.fft.irfft(np.fft.rfft(live, length) * self._spectrum[1], length)[:size]
        # With few prizes, a copy of the balances is shifted for each, and one product sums them.
        padded, result = np.zeros(size + margin), np.empty(size)
        padded[margin:size] = live
        if (margin + 1) * size > _CELLS_IN_A_VIEW:
            copies = zip(chances, self._shifts, strict=True)
            return np.asarray(sum(chance * padded[shift:][:size] for chance, shift in copies))
        shifted: Array = np.ndarray((margin + 1, size), buffer=padded, strides=padded.strides * 2)
        width = _CELLS_IN_CACHE // len(chances)
        for first in range(0, size, width):
            part = slice(first, first + width)
            np.dot(chances, shifted[self._shifts, part], out=result[part])
        return result
