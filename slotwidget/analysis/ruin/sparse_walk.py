"""A walk for any plan: each balance is sent to each outcome, and equal balances are merged."""

import numpy as np

from slotwidget.analysis.ruin.outlook import Outlook
from slotwidget.analysis.ruin.walk import OUTCOME_COST, STEP_OVERHEAD, Walk
from slotwidget.analysis.strategy.plan import Plan
from slotwidget.common import budgets
from slotwidget.common.arrays import EXACT_IN_FLOAT, Array, tally
from slotwidget.common.distribution import Distribution

_NEGLIGIBLE = 1e-21


class SparseWalk(Walk):
    """A walk that lists only the balances that players reach."""

    def __init__(self, plan: Plan) -> None:
        super().__init__(plan)
        self._spent = 0.0
        self._move_to(np.array([float(plan.chips)]), np.ones(1))

    @property
    def cells(self) -> int:
        return 3 * len(self._balances)

    def outlook(self) -> Outlook:
        reached = self.plan.reached(self._balances)
        ruin = self._chances[(self._bets == 0) & ~reached].sum()
        success = self._chances[reached].sum()
        spread = Distribution[float](self._balances, self._chances)
        return Outlook(spread, ruin, success, self._duration, self._cut_off, spent=self._spent)

    def _step(self, until: int) -> None:
        live, rounds = self._bets > 0, self.plan.rounds
        cells = int(live.sum()) * len(rounds)
        too_many = budgets.too_large(
            f"the balance takes too many values after {self.pulls:,} pulls"
        )
        if cells > budgets.SPARSE_WALK_CELLS or self._balances[-1] > EXACT_IN_FLOAT:
            raise too_many
        following, spent = self.plan.outcomes(self._balances[live], self._bets[live])
        flows = np.outer(self._chances[live], rounds.chances)
        balances, chances = tally(
            np.concatenate([self._balances[~live], following.ravel()]),
            np.concatenate([self._chances[~live], flows.ravel()]),
        )
        if self.plan.compounds and len(balances) * len(rounds) > budgets.KELLY_CELLS:
            raise too_many
        # A rare balance is kept if it is large enough to matter to the mean.
        kept = chances * np.maximum(balances / max(self.plan.chips, 1), 1) > _NEGLIGIBLE
        self._spent += float((flows * spent).sum())
        self._cut_off += float(chances[~kept].sum())
        self._duration += self.playing
        self._move_to(balances[kept], chances[kept])
        asking = 0 if self.plan.fixed_bet or self.plan.system else 2000 * len(balances)
        self.work += (cells + len(balances)) * OUTCOME_COST + asking + 3 * STEP_OVERHEAD
        self.pulls += 1

    def _move_to(self, balances: Array, chances: Array) -> None:
        self._balances, self._chances, self._bets = balances, chances, self.plan.bets(balances)
        self.playing = float(chances[self._bets > 0].sum())
