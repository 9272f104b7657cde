"""A player's plan: the chips, the bets, the follow-ups and when to stop.

Exact analysis and simulation both take their rules from here. Balances are float arrays, which
hold whole numbers exactly up to 2**53 and do not wrap round beyond it.
"""

import math
from collections.abc import Callable
from functools import cached_property
from numbers import Number
from typing import Literal, TypeAlias

import numpy as np

from slotwidget.analysis.strategy.rounds import Rounds, Strategy, rounds_of
from slotwidget.analysis.strategy.window_grid import NO_FOLLOW_UP
from slotwidget.catalog.mysteries import MachineLike, advertised
from slotwidget.common import budgets
from slotwidget.common.arrays import Array
from slotwidget.common.checks import LARGEST, choice, whole
from slotwidget.common.errors import SlotError, located
from slotwidget.machine.machine import check_bet, with_prizes

Bet: TypeAlias = int | Literal["bold", "kelly", "martingale"] | Callable[[int], int]

_SYSTEMS = ("bold", "kelly", "martingale")
_CELLS_AT_ONCE = 2**18


class Plan:
    """The checked arguments of `bankroll` and `simulate`."""

    def __init__(
        self,
        machine: MachineLike,
        chips: float | None = None,
        goal: int | None = None,
        bet: Bet = 1,
        strategy: Strategy = None,
    ) -> None:
        self.machine = machine = with_prizes(advertised(machine))
        self.stake = machine.stake
        opening = machine.chips if chips is None else chips
        self.has_endless_chips = isinstance(opening, Number) and bool(opening == math.inf)
        self.chips = math.inf if self.has_endless_chips else _chips(opening, "chips")
        self.has_goal = goal is not None
        self.goal = _chips(goal, "The goal", 1) if self.has_goal else math.inf
        self.strategy: Strategy = strategy
        if strategy is not None and not callable(strategy):
            choice(strategy, ["best"], "strategy")
            self.strategy = "best"

        self._bet_function = bet if callable(bet) else None
        self.system = choice(bet, _SYSTEMS, "betting system") if isinstance(bet, str) else None
        varies = self._bet_function or self.system
        self.fixed_bet = None if varies else _chips(check_bet(machine, bet), "The bet")
        if self.system == "bold" and not self.has_goal:
            raise SlotError("Bold play bets to reach a goal. Give one: goal=100")
        follows_balance = self.fixed_bet is None and self.system != "martingale"
        if self.has_endless_chips and (self.has_goal or follows_balance):
            raise SlotError("With chips=math.inf there is no balance for a goal or a bet to use.")
        if self._bet_function and self.stake <= self.chips < self.goal:
            self._check_opening_bet()

    @cached_property
    def rounds(self) -> Rounds:
        """The outcomes of one round under this plan's strategy."""
        return rounds_of(self.machine, self.strategy)

    @property
    def compounds(self) -> bool:
        """Whether the balance is expected to grow by a factor, pull after pull."""
        return self.system == "kelly" and self.rounds.drift > 0

    def reached(self, balances: Array) -> Array:
        """A mask of the balances that meet the goal."""
        return balances >= self.goal if self.has_goal else np.zeros(balances.shape, bool)

    def bets(self, balances: Array, losing_runs: Array | int = 0) -> Array:
        """The bet at each balance: 0 for a player who has reached the goal or is ruined."""
        least = self.stake * (self.fixed_bet or 1)
        playing = (balances >= least) & ~self.reached(balances)
        if self.fixed_bet:
            return playing * float(self.fixed_bet)
        bets = np.zeros(balances.shape)
        if self._bet_function:
            distinct, groups = np.unique(balances[playing], return_inverse=True)
            chosen = [self._bet_from_function(balance) for balance in distinct.tolist()]
            bets[playing] = np.array(chosen, np.float64)[groups]
        else:
            runs = np.broadcast_to(losing_runs, balances.shape)
            bets[playing] = self._system_bets(balances[playing], runs[playing])
        bets[bets * self.stake > balances] = 0
        return np.minimum(bets, budgets.BET)

    def doubled(self, losing_runs: Array) -> Array:
        """A martingale's bets, for a player with chips enough."""
        most = min(float(self.machine.max_bet or math.inf), budgets.BET)
        return np.asarray(np.minimum(2.0 ** np.minimum(losing_runs, 1000), most))

    def settle(
        self, balances: Array, bets: Array, first: Array, second: Array
    ) -> tuple[Array, Array]:
        """The chips spent and won in a round. A follow-up needs chips, and no goal met."""
        cost, won = bets * self.stake, bets * first
        after_pull = balances - cost + won
        follows = (second != NO_FOLLOW_UP) & (after_pull >= cost) & ~self.reached(after_pull)
        return cost * (1 + follows), won + follows * bets * second

    def outcomes(
        self, balances: Array, bets: Array, most: int | None = None
    ) -> tuple[Array, Array]:
        """The next balance and the chips spent, indexed by [balance, outcome of the round]."""
        before, first, second = balances[:, None], self.rounds.first, self.rounds.second
        spent, won = self.settle(before, bets[:, None], first[:most], second[:most])
        return before - spent + won, spent

    def _bet_from_function(self, balance: float) -> int:
        assert self._bet_function
        bet = self._bet_function(int(balance))
        with located(f"The bet function, given {int(balance):,}"):
            return check_bet(self.machine, bet, LARGEST**10)

    def _check_opening_bet(self) -> None:
        if (bet := self._bet_from_function(self.chips)) * self.stake > self.chips:
            raise SlotError(f"The bet function asks for {bet:,}, which {self.chips:,} cannot pay.")

    def _system_bets(self, balances: Array, losing_runs: Array) -> Array:
        most = np.minimum(
            np.floor(balances / self.stake), float(self.machine.max_bet or budgets.BET)
        )
        if self.system == "kelly":
            return self._kelly(balances, most)
        if self.system == "martingale":
            return np.asarray(np.minimum(most, self.doubled(losing_runs)))
        wins = self.rounds.net[self.rounds.net > 0]
        if not wins.size:
            return most
        # Bold play bets just enough for the smallest win to reach the goal.
        return np.asarray(np.minimum(most, np.ceil((self.goal - balances) / wins.min())))

    def _kelly(self, balances: Array, most: Array) -> Array:
        """Kelly's bets. The expected log is concave, so each is next to the best fraction."""
        below = np.floor(self._kelly_fraction * balances)
        bets, high = np.clip(below, 1, most), np.clip(below + 1, 1, most)
        (undecided,) = np.nonzero(high > bets)
        size = max(_CELLS_AT_ONCE // len(self.rounds), 1)
        for first in range(0, len(undecided), size):
            at = undecided[first : first + size]
            higher_growth = self._growth(high[at] / balances[at])
            bets[at] += higher_growth > self._growth(bets[at] / balances[at])
        return bets

    def _growth(self, fractions: Array) -> Array:
        """The expected log of the balance's growth, on betting each of these fractions."""
        with np.errstate(divide="ignore"):
            logs = np.log1p(np.maximum(np.outer(fractions, self.rounds.net), -1))
        return np.asarray((logs * self.rounds.chances).sum(axis=1))

    @cached_property
    def _kelly_fraction(self) -> float:
        """The fraction of the balance whose bet makes it grow fastest, by bisection."""
        net, chances = self.rounds.net, self.rounds.chances
        if net.min() >= 0:
            return 1.0
        low, high = 0.0, -1 / float(net.min())
        for _ in range(50):
            middle = (low + high) / 2
            if (chances * net / (1 + middle * net)).sum() > 0:  # the growth is still rising
                low = middle
            else:
                high = middle
        return low


def check_pulls(pulls: object, what: str = "The number of pulls") -> int:
    """A number of pulls that is whole and within the budget."""
    return budgets.within(whole(pulls, what), budgets.PULLS, what)


def _chips(number: object, what: str, least: int = 0) -> int:
    return budgets.within(whole(number, what, least), budgets.CHIPS, what)
