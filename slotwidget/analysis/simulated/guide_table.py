"""Draws from any list of chances, at nearly the speed of one look-up each."""

import numpy as np

from slotwidget.common.arrays import Array

_BINS = 2**16


class GuideTable:
    """Sixteen random bits pick a bin of the unit interval, and nearly every bin lies within one
    outcome. Only in the others is a finer number drawn and searched for (Chen and Asau, 1974).
    """

    def __init__(self, weights: Array, rng: np.random.Generator) -> None:
        self._rng, totals = rng, np.cumsum(weights)
        self._edges = totals[:-1] / totals[-1] * _BINS
        last_bins = self._edges.astype(np.intp)
        widths = np.diff(last_bins, prepend=0, append=_BINS)
        self._guide = np.repeat(np.arange(len(weights), dtype=np.int32), widths)
        self._guide[last_bins[last_bins < _BINS]] = -1

    def draw(self, count: int) -> Array:
        """The places of so many outcomes in the list."""
        bins = self._rng.bit_generator.random_raw(count // 4 + 1).view(np.uint16)[:count]
        outcomes = self._guide.take(bins, mode="wrap")
        if (shared := np.flatnonzero(outcomes < 0)).size:
            points = bins[shared] + self._rng.random(len(shared))
            outcomes[shared] = np.searchsorted(self._edges, points, side="right")
        return outcomes
