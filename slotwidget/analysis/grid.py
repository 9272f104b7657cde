"""Every window of a machine at once, with an axis for each reel: what follow-ups are worked on."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from math import prod

import numpy as np

from slotwidget.analysis.arrays import Array, TooLargeError, exact_array
from slotwidget.analysis.memory import remembered
from slotwidget.analysis.windows import prizes_at, total_ways
from slotwidget.machine.follow_ups import NUDGE_STEP, FollowUp, every_follow_up
from slotwidget.machine.machine import Machine

_MOST_WINDOWS = 4_000_000
_MOST_WORK = 150_000_000
_COST_OF_BIG_INTEGERS = 15


class Grid:
    """The prize and the ways of every window."""

    def __init__(self, machine: Machine) -> None:
        self.stake, self.total = machine.stake, total_ways(machine)
        self.follow_ups = every_follow_up(machine)
        self._windows = prod(map(len, machine.reels))
        self._check_size(len(self.follow_ups) + len(machine.lines))
        self.prizes = prizes_at(machine, np.ix_(*(np.arange(len(reel)) for reel in machine.reels)))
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
        return np.roll(self.prizes, -NUDGE_STEP, axis=reels)

    def scaled_worth(self, follow_up: FollowUp) -> Array:
        """For each window, a follow-up's worth times `total`, which makes it whole."""
        if follow_up.kind == "nudge":
            prizes = self.after_nudge(follow_up.reels).astype(self.ways.dtype) * self.total
        else:
            ways = self.ways_of(follow_up.reels)
            prizes = (self.prizes * ways).sum(axis=follow_up.reels, keepdims=True)
            prizes *= self.total // int(ways.sum())
        return np.asarray(prizes - self.stake * self.total)

    def worth_at(self, follow_up: FollowUp, stops: Sequence[int]) -> Fraction:
        """A follow-up's worth in one window."""
        kind, moving = follow_up
        if kind == "nudge":
            at = tuple(stop + NUDGE_STEP * (reel in moving) for reel, stop in enumerate(stops))
            return Fraction(int(self.prizes[at]) - self.stake)
        held = [slice(None) if r in moving else slice(s, s + 1) for r, s in enumerate(stops)]
        ways = self.ways_of(moving)
        return Fraction(int((self.prizes[tuple(held)] * ways).sum()), int(ways.sum())) - self.stake

    def _check_size(self, passes: int) -> None:
        if self._windows > _MOST_WINDOWS or self._windows * passes > _MOST_WORK:
            raise TooLargeError(
                f"there are follow-ups to weigh in {self._windows:,} windows",
                "Use simulate() with a strategy function of your own.",
            )


@remembered(4)
def window_grid(machine: Machine) -> Grid:
    """The grid of a machine, built once."""
    return Grid(machine)
