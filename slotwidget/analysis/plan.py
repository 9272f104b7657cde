"""How a player means to play: the chips, the bets, the follow-ups and when to stop.

Exact analysis and simulation both take their rules from here. Balances are float arrays, which
hold whole numbers exactly up to 2**53 and do not wrap round beyond it.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import cached_property
from typing import Literal, TypeAlias

import numpy as np

from slotwidget.analysis.arrays import Array, tally
from slotwidget.analysis.rounds import NO_FOLLOW_UP, Rounds, Strategy, rounds_of
from slotwidget.common.checks import LARGEST, choice, whole
from slotwidget.common.errors import SlotError, located
from slotwidget.machine.machine import Machine, check_machine

Bet: TypeAlias = int | Literal["bold", "kelly", "martingale"] | Callable[[int], int]

MOST_CHIPS = 10**15
MOST_PULLS = 10**15
_SYSTEMS = ("bold", "kelly", "martingale")


class Plan:
    """The checked arguments of `bankroll` and `simulate`."""

    def __init__(
        self,
        machine: Machine,
        chips: float | None = None,
        goal: int | None = None,
        bet: Bet = 1,
        strategy: Strategy = None,
    ) -> None:
        self.machine = machine = check_machine(machine)
        self.stake = machine.stake
        opening = machine.chips if chips is None else chips
        self.chips = math.inf if opening == math.inf else whole(opening, "chips", most=MOST_CHIPS)
        self.goal = math.inf if goal is None else whole(goal, "The goal", 1, MOST_CHIPS)
        self.has_goal, self.is_bottomless = goal is not None, self.chips == math.inf
        self.strategy: Strategy = strategy
        if strategy is not None and not callable(strategy):
            choice(strategy, ["best"], "strategy")
            self.strategy = "best"

        self._function = bet if callable(bet) else None
        self.system = choice(bet, _SYSTEMS, "betting system") if isinstance(bet, str) else None
        self.fixed_bet = None if self._function or self.system else self._legal(bet, MOST_CHIPS)
        if self.system == "bold" and not self.has_goal:
            raise SlotError("Bold play bets to reach a goal. Give one: goal=100")
        follows_balance = self.fixed_bet is None and self.system != "martingale"
        if self.is_bottomless and (self.has_goal or follows_balance):
            raise SlotError("With chips=math.inf there is no balance for a goal or a bet to use.")
        if self._function and self.stake <= self.chips < self.goal:
            self._check_opening_bet()

    @cached_property
    def rounds(self) -> Rounds:
        return rounds_of(self.machine, self.strategy)

    @property
    def description(self) -> str:
        """'50 chips, bets of 1, pulls only, goal 500'."""
        endless = f"endless {self.machine._units}"
        chips = endless if self.is_bottomless else self.machine._amount(int(self.chips))
        bets = f"bets of {self.fixed_bet:,}" if self.fixed_bet else f"{self.system or 'own'} bets"
        parts = [chips, bets]
        if self.machine._follow_ups:
            named = {None: "pulls only", "best": "best play"}
            parts.append("own strategy" if callable(self.strategy) else named[self.strategy])
        return ", ".join(parts) + f", goal {self.goal:,}" * self.has_goal

    def reached(self, balances: Array) -> Array:
        """Which balances meet the goal."""
        return balances >= self.goal if self.has_goal else np.zeros(balances.shape, bool)

    def bets(self, balances: Array, losing_runs: Array | int = 0) -> Array:
        """The bet at each balance: 0 for a player who has reached the goal or is ruined."""
        least = self.stake * (self.fixed_bet or 1)
        playing = (balances >= least) & ~self.reached(balances)
        if self.fixed_bet:
            return playing * float(self.fixed_bet)
        bets = np.zeros(balances.shape)
        if self._function:
            distinct, groups = np.unique(balances[playing], return_inverse=True)
            bets[playing] = np.array([*map(self._ask, distinct.tolist())], np.float64)[groups]
        else:
            runs = np.broadcast_to(losing_runs, balances.shape)
            bets[playing] = self._system_bets(balances[playing], runs[playing])
        bets[bets * self.stake > balances] = 0
        return bets

    def settle(
        self, balances: Array, bets: Array, first: Array, second: Array
    ) -> tuple[Array, Array]:
        """The chips spent and won in a round. A follow-up needs chips, and no goal met."""
        cost, won = bets * self.stake, bets * first
        after_pull = balances - cost + won
        follows = (second != NO_FOLLOW_UP) & (after_pull >= cost) & ~self.reached(after_pull)
        return cost * (1 + follows), won + follows * bets * second

    def outcomes(self, balances: Array, bets: Array) -> tuple[Array, Array]:
        """The next balance and the chips spent, indexed by [balance, outcome of the round]."""
        before = balances[:, None]
        spent, won = self.settle(before, bets[:, None], self.rounds.first, self.rounds.second)
        return before - spent + won, spent

    def _legal(self, bet: object, most: int = LARGEST) -> int:
        number, limit = whole(bet, "The bet", 1, most), self.machine.max_bet
        if limit and number > limit:
            raise SlotError(f"A bet of {number:,} is above the table limit of {limit:,}.")
        return number

    def _ask(self, balance: float) -> int:
        assert self._function
        bet = self._function(int(balance))
        with located(f"The bet function, given {int(balance):,}"):
            return self._legal(bet, LARGEST**10)

    def _check_opening_bet(self) -> None:
        if (bet := self._ask(self.chips)) * self.stake > self.chips:
            raise SlotError(f"The bet function asks for {bet:,}, which {self.chips:,} cannot pay.")

    def _system_bets(self, balances: Array, losing_runs: Array) -> Array:
        most = np.minimum(np.floor(balances / self.stake), float(self.machine.max_bet or LARGEST))
        if self.system == "kelly":
            return self._kelly(balances, most)
        if self.system == "martingale":
            return np.asarray(np.minimum(most, 2.0 ** np.minimum(losing_runs, 1000)))
        wins = self.rounds.net[self.rounds.net > 0]
        return np.minimum(most, np.ceil((self.goal - balances) / wins.min())) if wins.size else most

    def _kelly(self, balances: Array, most: Array) -> Array:
        """The expected log is concave, so the best whole bet is next to the best fraction."""
        net, chances = tally(self.rounds.net, self.rounds.chances)

        def growth(bets: Array) -> Array:
            with np.errstate(divide="ignore"):
                logs = np.log1p(np.maximum(np.outer(bets / balances, net), -1))
            return np.asarray((logs * chances).sum(axis=1))

        below = np.floor(self._kelly_fraction * balances)
        low, high = np.clip(below, 1, most), np.clip(below + 1, 1, most)
        return np.where(growth(high) > growth(low), high, low)

    @cached_property
    def _kelly_fraction(self) -> float:
        net, chances = self.rounds.net, self.rounds.chances
        if net.min() >= 0:
            return 1.0
        low, high = 0.0, -1 / float(net.min())
        for _ in range(50):
            middle = (low + high) / 2
            rising = (chances * net / (1 + middle * net)).sum() > 0
            low, high = (middle, high) if rising else (low, middle)
        return low
