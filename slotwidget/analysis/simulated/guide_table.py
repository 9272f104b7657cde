"""Draws from any list of chances, at nearly the speed of one look-up each."""

import numpy as np

from slotwidget.common.arrays import Array

_BINS = 2**16


class GuideTable:
    """A table for drawing from a list of weights (Chen and Asau, 1974).

    Sixteen random bits pick a bin of the unit interval, and nearly every bin lies within one
    outcome. Only in the others is a finer number drawn and searched for. What is drawn is a value,
    0 or more, or else the outcome's place in the list.
    """

    def __init__(
        self, weights: Array, rng: np.random.Generator, values: Array | None = None
    ) -> None:
        self._rng, totals = rng, np.cumsum(weights)
        self._values = np.arange(len(weights), dtype=np.int32) if values is None else values
        self._edges = totals[:-1] / totals[-1] * _BINS
        shared = self._edges.astype(np.intp)
        self._guide = np.repeat(self._values, np.diff(shared, prepend=0, append=_BINS))
        self._guide[shared[shared < _BINS]] = -1

    def draw(self, count: int) -> Array:
        """An array of so many independent draws."""
        bins = self._rng.bit_generator.random_raw(count // 4 + 1).view(np.uint16)[:count]
        drawn = self._guide.take(bins, mode="wrap")
        (shared,) = (drawn < 0).nonzero()
        if shared.size:
            points = bins[shared] + self._rng.random(len(shared))
            drawn[shared] = self._values[self._edges.searchsorted(points, side="right")]
        return drawn
