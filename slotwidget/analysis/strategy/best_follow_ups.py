"""The nudge or respin that is worth most in each window, if any is worth its cost."""

from fractions import Fraction

import numpy as np

from slotwidget.analysis.caching import cached
from slotwidget.analysis.strategy.window_grid import NO_FOLLOW_UP, window_grid
from slotwidget.machine.machine import Machine


class BestFollowUps:
    """The best follow-up in every window, and what taking it is worth.

    `policy` holds, for each window, an index into the grid's follow-ups or NO_FOLLOW_UP.
    """

    def __init__(self, machine: Machine) -> None:
        self.grid = grid = window_grid(machine)
        best = np.zeros(grid.prizes.shape, grid.ways.dtype)
        self.policy = np.full(grid.prizes.shape, NO_FOLLOW_UP, np.int16)
        for number, follow_up in enumerate(grid.follow_ups):
            worth = grid.scaled_worth(follow_up)
            self.policy[worth > best] = number  # a tie goes to the earlier
            best = np.maximum(best, worth)
        self.worth = Fraction(int((grid.ways * best).sum()), grid.total**2)  # in a round
        self.rate = 1 - self.chance_of(NO_FOLLOW_UP)

    def chance_of(self, follow_up: int) -> Fraction:
        """The chance that a pull leaves a window in which this follow-up is the best."""
        return Fraction(int(self.grid.ways[self.policy == follow_up].sum()), self.grid.total)


best_follow_ups = cached(maxsize=4)(BestFollowUps)
