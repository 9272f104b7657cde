"""Random rounds, many at a time: the prize of each pull, and of its follow-up."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from slotwidget.analysis.counting.many_spins import prizes_at, whole_prizes
from slotwidget.analysis.simulated.guide_table import GuideTable
from slotwidget.analysis.strategy.plan import Plan
from slotwidget.analysis.strategy.rounds import Rounds, ask_strategy
from slotwidget.analysis.strategy.window_grid import NO_FOLLOW_UP
from slotwidget.common.arrays import Array
from slotwidget.machine.machine import scorer_of
from slotwidget.machine.reel import Reel


class TableSampler:
    """A sampler of the exact outcomes of a round, which needs no reels at all."""

    def __init__(self, rounds: Rounds, rng: np.random.Generator) -> None:
        self._rounds, self._outcomes = rounds, GuideTable(rounds.chances, rng)
        # Narrow numbers are quicker, and a batch of these cannot add up to 2**31.
        is_narrow = int(max(rounds.won.max(), rounds.spent.max())) < 2**12
        self._first = rounds.first.astype(np.int32 if is_narrow else np.float64)
        self._prizes = GuideTable(rounds.chances, rng, self._first)
        self.has_follow_ups = rounds.has_follow_ups

    def rounds(self, count: int) -> tuple[Array, Array]:
        """The prizes of so many pulls, and of their follow-ups or NO_FOLLOW_UP."""
        outcomes = self._outcomes.draw(count)
        return self._first.take(outcomes), self._rounds.second.take(outcomes)

    def pulls(self, count: int) -> Array:
        """The prizes of so many pulls alone."""
        return self._prizes.draw(count)


class ReelSampler:
    """A sampler that spins the reels, for a machine whose outcomes are too many to list."""

    def __init__(self, plan: Plan, rng: np.random.Generator) -> None:
        self._machine, self._strategy = plan.machine, plan.strategy
        self.has_follow_ups = callable(plan.strategy) and not plan.machine.free_spins
        self._paid = _stop_tables(plan.machine.reels, rng)
        self._free = _stop_tables(scorer_of(plan.machine, free=True).reels, rng)

    def rounds(self, count: int) -> tuple[Array, Array]:
        stops, second = _spin(self._paid, count), np.full(count, float(NO_FOLLOW_UP))
        first = whole_prizes(self._machine, list(stops), self._spin_free, np.float64)
        if self.has_follow_ups and callable(self._strategy):
            fresh, followed = _spin(self._paid, count), []
            for player, at in enumerate(map(tuple, stops.T.tolist())):
                if follow_up := ask_strategy(self._machine, self._strategy, at):
                    followed.append(player)
                    stops[:, player] = follow_up.stops(self._machine, at, tuple(fresh[:, player]))
            second[followed] = prizes_at(self._machine, list(stops[:, followed]))
        return first, second

    def pulls(self, count: int) -> Array:
        return self.rounds(count)[0]

    def _spin_free(self, pulls: Array, number: int) -> list[Array]:
        return list(_spin(self._free, len(pulls)))


Sampler: TypeAlias = TableSampler | ReelSampler


def _stop_tables(reels: Sequence[Reel], rng: np.random.Generator) -> list[GuideTable]:
    return [GuideTable(np.array(reel.weights, np.float64), rng) for reel in reels]


def _spin(reels: list[GuideTable], count: int) -> Array:
    """Random stops, indexed by [reel, spin]."""
    return np.array([reel.draw(count) for reel in reels])
