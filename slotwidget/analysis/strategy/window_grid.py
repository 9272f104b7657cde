"""The grid of all a machine's windows, with an axis for each reel, for weighing follow-ups."""

from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from math import prod

import numpy as np

from slotwidget.analysis.caching import cached
from slotwidget.analysis.counting.prize_table import prize_table
from slotwidget.common import budgets
from slotwidget.common.arrays import Array, exact_array
from slotwidget.machine.follow_ups import FollowUp, every_follow_up, nudged
from slotwidget.machine.machine import Machine, scorer_of
from slotwidget.machine.spin import Stops

NO_FOLLOW_UP = -1
_COST_OF_BIG_INTEGERS = 15


class Grid:
    """The prize and the ways of every window."""

    def __init__(self, machine: Machine) -> None:
        self.machine, self.stake = machine, machine.stake
        self.follow_ups = every_follow_up(machine)
        self._windows = prod(map(len, machine.reels))
        self._check_size(len(self.follow_ups) + len(machine.lines) + len(scorer_of(machine).runs))
        table = prize_table(machine)
        self.total = table.total_ways
        every_stop = [np.arange(len(reel), dtype=np.intp) for reel in machine.reels]
        self.prizes = table.prizes_at(np.ix_(*every_stop))
        largest = self.total**2 * (int(self.prizes.max()) + self.stake)
        self._weights = np.ix_(*(exact_array(reel.weights, largest) for reel in machine.reels))
        if self._weights[0].dtype == object:
            self._check_size(len(self.follow_ups) * _COST_OF_BIG_INTEGERS)
        self.ways = self.ways_of(range(len(machine.reels)))

    def ways_of(self, reels: Sequence[int]) -> Array:
        """The ways of each setting of just these reels."""
        ways: Array = reduce(np.multiply, (self._weights[reel] for reel in reels))
        return ways

    def after_nudge(self, reels: tuple[int, ...]) -> Array:
        """For each window, the prize once these reels are nudged."""
        prizes = self.prizes
        for reel in reels:
            size = prizes.shape[reel]
            prizes = prizes.take(nudged(np.arange(size, dtype=np.intp), size), reel)
        return prizes

    def scaled_worth(self, follow_up: FollowUp) -> Array:
        """For each window, a follow-up's worth times `total`, which makes it whole."""
        if follow_up.kind == "nudge":
            prizes = self.after_nudge(follow_up.reels).astype(self.ways.dtype) * self.total
        else:
            ways = self.ways_of(follow_up.reels)
            prizes = (self.prizes * ways).sum(axis=follow_up.reels, keepdims=True)
            prizes *= self.total // int(ways.sum())
        return np.asarray(prizes - self.stake * self.total)

    def worth_at(self, follow_up: FollowUp, stops: Stops) -> Fraction:
        """A follow-up's worth in one window."""
        kind, moving = follow_up
        if kind == "nudge":
            at = follow_up.stops(self.machine, stops, stops)
            return Fraction(int(self.prizes[at]) - self.stake)
        outcomes = tuple(
            slice(None) if reel in moving else slice(stop, stop + 1)
            for reel, stop in enumerate(stops)
        )
        ways = self.ways_of(moving)
        return Fraction(int((self.prizes[outcomes] * ways).sum()), int(ways.sum())) - self.stake

    def _check_size(self, passes: int) -> None:
        if self._windows > budgets.GRID_WINDOWS or self._windows * passes > budgets.GRID_WORK:
            raise budgets.too_large(
                f"there are follow-ups to weigh in {self._windows:,} windows",
                "Use simulate() with a strategy function of your own.",
            )


window_grid = cached(maxsize=4)(Grid)
