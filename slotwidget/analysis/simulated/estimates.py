"""The estimates of a finished simulation, beside the exact values that can be had."""

import math
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

import numpy as np

from slotwidget.analysis.counting.whole_pull import whole_pull
from slotwidget.analysis.ruin.forecast import forecast
from slotwidget.analysis.ruin.outlook import Outlook
from slotwidget.analysis.simulated.players import Players
from slotwidget.common import budgets
from slotwidget.common.arrays import Array, whole_if_exact
from slotwidget.common.budgets import TooLargeError


class Estimate(NamedTuple):
    """A simulated figure, its standard error, and the exact value or NaN."""

    estimate: float
    standard_error: float
    exact: float


class Sample:
    """Each player's result. With endless chips, `paths` follows the gain and not the balance."""

    def __init__(self, players: Players) -> None:
        self.players, self.plan = players, players.plan
        self.pulls = int(players.times[-1])
        self.paths = players.paths + (0 if self.plan.has_endless_chips else self.plan.chips)
        spent = players.spent.sum()
        self.rtp = float(1 + players.net.sum() / spent) if spent else math.nan

    @cached_property
    def gain(self) -> Array:
        return whole_if_exact(self.players.gain)

    @cached_property
    def final(self) -> Array:
        return whole_if_exact(self.plan.chips + self.players.gain)

    @property
    def reached(self) -> Array:
        return self.plan.reached(self.final)

    @cached_property
    def ruined(self) -> Array:
        if self.plan.has_endless_chips:
            return np.zeros(len(self.final), bool)
        return np.asarray((self.plan.bets(self.final.astype(np.float64)) == 0) & ~self.reached)

    @cached_property
    def exact(self) -> Outlook | None:
        """The exact outlook of the same plan, if it can be had quickly."""
        if not self.plan.has_endless_chips and self.plan.system != "martingale":
            with suppress(TooLargeError):
                return forecast(self.plan, self.pulls, budgets.WALK_WORK_BESIDE_A_SIMULATION)
        return None

    @cached_property
    def exact_rtp(self) -> float:
        """The exact return, or NaN if it cannot be had."""
        plan, exact = self.plan, self.exact
        with suppress(TooLargeError):
            # No way of betting or stopping changes what a chip is expected to bring back.
            if plan.strategy is None:
                return float(whole_pull(plan.machine).rtp)
            if plan.has_endless_chips or not plan.rounds.has_follow_ups:
                return float(plan.rounds.rtp)
        if exact and exact.spent:
            return 1 + (exact.mean - plan.chips) / exact.spent
        return math.nan

    @cached_property
    def estimates(self) -> dict[str, Estimate]:
        """The estimate of each figure that applies to the plan, by name."""
        plan = self.plan
        estimates = {"rtp": Estimate(self.rtp, self._rtp_error(), self.exact_rtp)}
        if plan.has_endless_chips:
            expected = math.nan
            with suppress(TooLargeError):
                expected = (plan.fixed_bet or math.nan) * self.pulls * float(plan.rounds.drift)
            return estimates | {"gain": _mean_of(self.gain, expected)}
        samples = {"ruin": self.ruined}
        if plan.has_goal:
            samples["success"] = self.reached
        samples |= {"mean": self.final, "duration": self.players.pulls_made}
        for name, sample in samples.items():
            exact = getattr(self.exact, name) if self.exact else math.nan
            estimates[name] = _mean_of(sample, exact)
        return estimates

    def _rtp_error(self) -> float:
        """The standard error of the return.

        Each batch of play misses its expected return by an amount uncorrelated with the others.
        """
        players, edge = self.players, self.rtp - 1
        if players.batches < 2:
            return math.nan
        squares = max(float(players.moments @ [1, -2 * edge, edge**2]), 0)
        unbiased = squares * players.batches / (players.batches - 1)
        return math.sqrt(unbiased) / float(players.spent.sum())


def _mean_of(sample: Array, exact: float) -> Estimate:
    error = float(sample.std(ddof=1)) / math.sqrt(len(sample)) if len(sample) > 1 else math.nan
    return Estimate(float(sample.mean()), error, exact)
