"""With a fixed bet the balance moves among evenly spaced places, and a round is a convolution."""

import math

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
    """The balance only ever changes by multiples of this."""
    assert plan.fixed_bet
    return plan.fixed_bet * plan.rounds.unit


def is_dense(plan: Plan) -> bool:
    """Whether the balance will take most values in its range. A huge jackpot leaves wide gaps."""
    if not plan.fixed_bet:
        return False
    places = int(np.abs(plan.rounds.net).max()) // plan.rounds.unit
    return places < max(_LONGEST_SPARSE_KERNEL, _PLACES_FOR_EACH_OUTCOME * len(plan.rounds))


class Lattice:
    """A player needs `floor` places to pull, and a round takes away `drop` at the most."""

    def __init__(self, plan: Plan) -> None:
        rounds, self.plan, self.unit = plan.rounds, plan, lattice_unit(plan)
        self.start, self._remainder = divmod(int(plan.chips), self.unit)
        self.floor = plan.stake // rounds.unit
        self.drop = self.floor * (1 + rounds.has_follow_ups)
        self.goal = (
            -((self._remainder - int(plan.goal)) // self.unit) if plan.has_goal else math.inf
        )
        self.kernel = Kernel(rounds.net // rounds.unit + self.drop, rounds.chances)
        self._spectrum: tuple[int, Array] = (0, np.zeros(0))
        self._shifts = self.kernel.top - self.kernel.places

    def balances(self, places: Array) -> Array:
        return places * float(self.unit) + self._remainder

    def outcomes(self, low: int, count: int) -> tuple[Array, Array]:
        """[place, outcome]: where a round really ends, and the chips that stopping in it saves."""
        bet = float(self.plan.fixed_bet or 1)
        balances = self.balances(low + np.arange(count, dtype=np.int64))
        following, spent = self.plan.outcomes(balances, np.full(count, bet))
        return (following // self.unit).astype(np.int64), self.plan.rounds.spent * bet - spent

    def convolved(self, live: Array) -> Array:
        """After a round in which nobody stops, from `drop` places lower."""
        margin, chances = self.kernel.top, self.kernel.chances
        size = len(live) + margin
        if len(chances) > FFT_COST:
            if self._spectrum[0] != (length := fast_length(size)):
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
