"""What one round, a pull with its follow-up, can bring under a strategy."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from math import prod
from typing import Literal, TypeAlias

import numpy as np

from slotwidget.analysis.arrays import Array, TooLargeError, tally
from slotwidget.analysis.best_play import best_play
from slotwidget.analysis.grid import Grid, window_grid
from slotwidget.analysis.windows import prize_ways
from slotwidget.common.errors import SlotError, located
from slotwidget.common.wording import listed, shown
from slotwidget.machine.follow_ups import FollowUp, check_chosen_reels
from slotwidget.machine.machine import Machine
from slotwidget.machine.scoring import Window

Chooser: TypeAlias = Callable[[Window], tuple[str, Iterable[int]] | None]
Strategy: TypeAlias = Literal["best"] | Chooser | None

NO_FOLLOW_UP = -1
_MOST_WINDOWS_ASKED = 200_000


class Rounds:
    """Each outcome at a bet of 1: the pull's prize, the follow-up's or NO_FOLLOW_UP, the ways."""

    def __init__(self, stake: int, ways: Mapping[tuple[int, int], int]) -> None:
        self.ways, self.total = list(ways.values()), sum(ways.values())
        self.first, self.second = np.array(list(ways), np.int64).T
        self.chances = np.array([count / self.total for count in self.ways])
        self.spent = stake * (1 + (self.second != NO_FOLLOW_UP).astype(np.int64))
        self.net = self.first + np.maximum(self.second, 0) - self.spent
        self.has_follow_ups = bool((self.second != NO_FOLLOW_UP).any())
        self.drift = self._expected(self.net)

    @property
    def rtp(self) -> Fraction:
        return 1 + self.drift / self._expected(self.spent)

    def _expected(self, amounts: Array) -> Fraction:
        return Fraction(sum(map(int.__mul__, amounts.tolist(), self.ways)), self.total)


def rounds_of(machine: Machine, strategy: Strategy) -> Rounds:
    """The outcomes of a round for a player who can afford the follow-up."""
    if strategy is None or (strategy == "best" and not machine._follow_ups):
        ways = {(prize, NO_FOLLOW_UP): count for prize, count in prize_ways(machine).items()}
        return Rounds(machine.stake, ways)
    policy = best_play(machine)._policy if strategy == "best" else _policy_of(machine, strategy)
    return Rounds(machine.stake, _outcomes(window_grid(machine), policy))


def ask_strategy(machine: Machine, choose: Chooser, stops: Sequence[int]) -> FollowUp | None:
    """What a user's strategy does in one window, checked."""
    answer = choose(machine._window(stops))
    if answer is None:
        return None
    with located(f"The strategy chose {shown(answer)}"):
        offered = machine._follow_ups
        if isinstance(answer, tuple | list) and len(answer) == 2:
            for kind in offered:
                if answer[0] == kind:
                    return FollowUp(kind, check_chosen_reels(answer[1], len(stops), kind))
        forms = listed(["None", *(f"({kind!r}, reels)" for kind in offered)], "or")
        raise SlotError(f"On {machine.name} it must return {forms}.")


def _policy_of(machine: Machine, choose: Chooser) -> Array:
    if prod(map(len, machine.reels)) > _MOST_WINDOWS_ASKED:
        raise TooLargeError("the strategy would have to be asked about too many windows")
    grid = window_grid(machine)
    policy = np.full(grid.prizes.shape, NO_FOLLOW_UP, np.int16)
    for stops in np.argwhere(grid.ways).tolist():
        if follow_up := ask_strategy(machine, choose, stops):
            policy[tuple(stops)] = grid.follow_ups.index(follow_up)
    return policy


def _outcomes(grid: Grid, policy: Array) -> Counter[tuple[int, int]]:
    """Ways out of total², as if every follow-up spun every reel."""
    outcomes: Counter[tuple[int, int]] = Counter()
    for number in np.unique(policy).tolist():
        chosen = policy == number
        for first in np.unique(grid.prizes[chosen]).tolist():
            ways = grid.ways * (chosen & (grid.prizes == first))
            if number == NO_FOLLOW_UP:
                seconds, ways = np.full(ways.shape, NO_FOLLOW_UP), ways * grid.total
            elif grid.follow_ups[number].kind == "nudge":
                seconds, ways = grid.after_nudge(grid.follow_ups[number].reels), ways * grid.total
            else:
                reels = grid.follow_ups[number].reels
                landings = grid.ways_of(reels)
                landings = landings * (grid.total // int(landings.sum()))
                seconds, ways = grid.prizes, ways.sum(axis=reels, keepdims=True) * landings
            for second, count in zip(
                *(each.tolist() for each in tally(seconds, ways)), strict=True
            ):
                outcomes[first, second] += count
    return outcomes
