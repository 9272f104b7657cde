"""A bet that changes, round by round.

A martingale's bets follow from its losses alone, until the balance gets in the way. So a few such
players take many rounds on that guess, and keep those up to the first that it gets wrong.
"""

import numpy as np

from slotwidget.analysis.simulated.betting import Batch
from slotwidget.analysis.simulated.samplers import Sampler
from slotwidget.analysis.strategy.plan import Plan
from slotwidget.analysis.strategy.window_grid import NO_FOLLOW_UP
from slotwidget.common import budgets
from slotwidget.common.arrays import Array

_FEW_PLAYERS = 128
_GUESSES_AT_ONCE = 2**13
_SHORTEST_GUESS = 32


class ChangingBets:
    """The `Betting` of a system or of a user's function."""

    def __init__(self, plan: Plan, sampler: Sampler) -> None:
        self._plan, self._sampler = plan, sampler
        self.capped = False
        self._next_guess = _SHORTEST_GUESS

    def start(self, players: int) -> None:
        self._losing_runs: Array = np.zeros(players)

    def stopped(self, balances: Array) -> Array:
        bets = self._plan.bets(balances, self._losing_runs)
        self.capped |= bool((bets >= budgets.BET).any())
        self._bets, self._losing_runs = bets[bets > 0], self._losing_runs[bets > 0]
        return np.asarray(bets == 0)

    def play(self, balances: Array, most: int) -> Batch:
        if self._plan.system == "martingale" and len(balances) <= _FEW_PLAYERS:
            length = min(most, self._next_guess, _GUESSES_AT_ONCE // len(balances))
            return self._on_a_guess(balances, length)
        spent, won = self._plan.settle(balances, self._bets, *self._sampler.rounds(len(balances)))
        self._losing_runs = (self._losing_runs + 1) * (won == 0)
        return Batch(1, np.ones(len(balances), np.int64), won - spent, spent)

    def _on_a_guess(self, balances: Array, length: int) -> Batch:
        """A martingale's rounds, up to the first in which the balance changes a bet."""
        plan, rounds = self._plan, np.arange(length, dtype=np.float64)[:, None]
        first, second = self._sampler.rounds(length * len(balances))
        first, second = first.reshape(length, -1), second.reshape(length, -1)
        prizes = first + np.maximum(second, 0)
        last_wins = np.where(prizes > 0, rounds, -1 - self._losing_runs)
        runs = np.vstack([self._losing_runs, (rounds - np.maximum.accumulate(last_wins))[:-1]])
        guesses = plan.doubled(runs)
        costs = guesses * plan.stake * (1 + (second != NO_FOLLOW_UP))
        before = np.vstack([balances, (guesses * prizes - costs)[:-1]]).cumsum(axis=0)

        bets = plan.bets(before, runs)
        spent, won = plan.settle(before, bets, first, second)
        wrong = ((bets != guesses) | (spent != costs)).any(axis=1)
        kept = int(wrong.argmax()) + 1 if wrong.any() else length
        self._next_guess = max(4 * kept, _SHORTEST_GUESS)
        self._losing_runs = (runs[kept - 1] + 1) * (won[kept - 1] == 0)
        self.capped |= bool((bets[:kept] >= budgets.BET).any())
        played, net = (bets[:kept] > 0).sum(axis=0), (won - spent)[:kept].sum(axis=0)
        return Batch(kept, played, net, spent[:kept].sum(axis=0))
