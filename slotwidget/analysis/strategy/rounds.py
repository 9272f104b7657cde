"""The outcomes of one round, a pull with its follow-up, under a strategy."""

from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cached_property
from math import prod
from typing import Literal, TypeAlias

import numpy as np

from slotwidget.analysis.counting.whole_pull import whole_pull
from slotwidget.analysis.strategy.best_follow_ups import best_follow_ups
from slotwidget.analysis.strategy.window_grid import NO_FOLLOW_UP, Grid, window_grid
from slotwidget.common import budgets
from slotwidget.common.arrays import Array, exact_array, tally
from slotwidget.common.distribution import Distribution
from slotwidget.machine.follow_ups import FollowUp, check_strategy_answer, offered
from slotwidget.machine.machine import Machine, scorer_of
from slotwidget.machine.spin import Stops, Window

Chooser: TypeAlias = Callable[[Window], tuple[str, Iterable[int]] | None]
Strategy: TypeAlias = Literal["best"] | Chooser | None


class Rounds:
    """The outcomes at a bet of 1: `first` is the pull's prize, and `second` the follow-up's.

    `second` is NO_FOLLOW_UP where none is taken. The weights are whole ways or, with free spins,
    chances that are scaled up to cover a `cut_off`. The drift and the return are exact either way.
    """

    def __init__(self, machine: Machine, first: Array, second: Array, weights: Array) -> None:
        self._machine, self._weights = machine, weights
        self.first, self.second = first, second
        stake, total = machine.stake, weights.sum()
        is_exact = weights.dtype.kind != "f"
        self.chances = (weights / total).astype(np.float64)
        self.cut_off = 0.0 if is_exact else max(1 - float(total), 0)
        self.spent = stake * (1 + (second != NO_FOLLOW_UP).astype(np.int64))
        self.won = first + np.maximum(second, 0)
        self.net = self.won - self.spent
        # The stake and every prize are multiples of this.
        self.unit = int(np.gcd.reduce(np.concatenate([first, self.won]), initial=stake))
        self.has_follow_ups = bool((second != NO_FOLLOW_UP).any())

    @cached_property
    def drift(self) -> Fraction:
        """The mean change in the balance in one round."""
        if self._machine.free_spins:
            return (whole_pull(self._machine).rtp - 1) * self._machine.stake
        return Distribution[Fraction](self.net, self._weights).moment()

    @property
    def rtp(self) -> Fraction:
        """The mean chips won over the mean chips spent."""
        if not self.has_follow_ups:
            return 1 + self.drift / self._machine.stake
        return 1 + self.drift / Distribution[Fraction](self.spent, self._weights).moment()

    def __len__(self) -> int:
        return len(self.first)


def rounds_of(machine: Machine, strategy: Strategy) -> Rounds:
    """The outcomes of a round for a player who can afford the follow-up."""
    if strategy is None or (strategy == "best" and not offered(machine)) or machine.free_spins:
        prizes = whole_pull(machine).distribution
        none = np.full(len(prizes.values), NO_FOLLOW_UP, np.int64)
        return Rounds(machine, prizes.values, none, prizes.weights)
    policy = (
        best_follow_ups(machine).policy if strategy == "best" else _policy_of(machine, strategy)
    )
    ways = _outcomes(window_grid(machine), policy)
    first, second = np.array(list(ways), np.int64).T
    return Rounds(machine, first, second, exact_array(ways.values(), ways.total()))


def ask_strategy(machine: Machine, choose: Chooser, stops: Stops) -> FollowUp | None:
    """The follow-up that a user's strategy chooses in one window, if any."""
    return check_strategy_answer(machine, choose(scorer_of(machine).window(stops)))


def _policy_of(machine: Machine, choose: Chooser) -> Array:
    """A user's strategy as an index into the grid's follow-ups for each window."""
    if prod(map(len, machine.reels)) > budgets.WINDOWS_PUT_TO_A_STRATEGY:
        raise budgets.too_large("the strategy would have to be asked about too many windows")
    grid = window_grid(machine)
    policy = np.full(grid.prizes.shape, NO_FOLLOW_UP, np.int16)
    for stops in map(tuple, np.argwhere(grid.ways).tolist()):
        if follow_up := ask_strategy(machine, choose, stops):
            policy[stops] = grid.follow_ups.index(follow_up)
    return policy


def _outcomes(grid: Grid, policy: Array) -> Counter[tuple[int, int]]:
    """The ways of each pair of prizes, out of total², as if each follow-up spun every reel."""
    outcomes: Counter[tuple[int, int]] = Counter()
    for number in np.unique(policy).tolist():
        chosen = policy == number
        for first in np.unique(grid.prizes[chosen]).tolist():
            ways = grid.ways * (chosen & (grid.prizes == first))
            if number == NO_FOLLOW_UP:
                seconds, ways = np.full(ways.shape, NO_FOLLOW_UP, np.int64), ways * grid.total
            elif grid.follow_ups[number].kind == "nudge":
                seconds, ways = grid.after_nudge(grid.follow_ups[number].reels), ways * grid.total
            else:
                reels = grid.follow_ups[number].reels
                landings = grid.ways_of(reels)
                landings = landings * (grid.total // int(landings.sum()))
                seconds, ways = grid.prizes, ways.sum(axis=reels, keepdims=True) * landings
            prizes, counts = tally(seconds, ways)
            for second, count in zip(prizes.tolist(), counts.tolist(), strict=True):
                outcomes[first, second] += count
    return outcomes
