"""Random rounds, many at a time."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from slotwidget.analysis.budgets import TooLargeError
from slotwidget.analysis.counting.prize_table import prize_table
from slotwidget.analysis.simulated.guide_table import GuideTable
from slotwidget.analysis.strategy.grid import NO_FOLLOW_UP
from slotwidget.analysis.strategy.plan import Plan
from slotwidget.analysis.strategy.rounds import Rounds, ask_strategy
from slotwidget.common.arrays import Array
from slotwidget.machine.machine import Machine, scorer_of


class TableSampler:
    """Draws from the exact outcomes of a round, which needs no reels at all."""

    def __init__(self, rounds: Rounds, rng: np.random.Generator) -> None:
        self._rounds, self._outcomes = rounds, GuideTable(rounds.chances, rng)
        self._net = rounds.net.astype(np.float64)

    def rounds(self, count: int) -> tuple[Array, Array]:
        """The prize of each pull, and of its follow-up."""
        outcomes = self._outcomes.draw(count)
        return self._rounds.first.take(outcomes), self._rounds.second.take(outcomes)

    def net(self, shape: tuple[int, int]) -> Array:
        """The change in the balance from each round."""
        return self._net[self._outcomes.draw(shape[0] * shape[1]).reshape(shape)]


class ReelSampler:
    """Spins the reels themselves, for a machine whose outcomes are too many to list."""

    def __init__(self, plan: Plan, rng: np.random.Generator) -> None:
        self._machine, self._strategy = plan.machine, plan.strategy
        self._reels = {
            free: [
                GuideTable(np.array(reel.weights, np.float64), rng)
                for reel in scorer_of(plan.machine, free).reels
            ]
            for free in (False, True)
        }

    def rounds(self, count: int) -> tuple[Array, Array]:
        stops, second = self._spin(count), np.full(count, float(NO_FOLLOW_UP))
        first = self._prizes(stops) + self._free_spins(stops)
        if callable(self._strategy):
            fresh, followed = self._spin(count), []
            for player, at in enumerate(map(tuple, stops.T.tolist())):
                if follow_up := ask_strategy(self._machine, self._strategy, at):
                    followed.append(player)
                    stops[:, player] = follow_up.stops(self._machine, at, tuple(fresh[:, player]))
            second[followed] = self._prizes(stops[:, followed])
        return first, second

    def net(self, shape: tuple[int, int]) -> Array:
        return self.rounds(shape[0] * shape[1])[0].reshape(shape) - self._machine.stake

    def _free_spins(self, stops: Array) -> Array:
        """What they add to each of these paid spins. All who have one due play it together."""
        won, due = np.zeros(stops.shape[1]), awards_at(self._machine, list(stops))
        playing = np.flatnonzero(due)
        while playing.size:
            stops = self._spin(len(playing), free=True)
            won[playing] += self._prizes(stops, free=True)
            due[playing] += awards_at(self._machine, list(stops), free=True) - 1
            playing = playing[due[playing] > 0]
        return won

    def _spin(self, count: int, free: bool = False) -> Array:
        return np.array([reel.draw(count) for reel in self._reels[free]])

    def _prizes(self, stops: Array, free: bool = False) -> Array:
        return prizes_at(self._machine, list(stops), free).astype(np.float64)


def prizes_at(machine: Machine, stops: Sequence[Array], free: bool = False) -> Array:
    """The prize of each spin, one at a time if the pay table is too large to compile."""
    with suppress(TooLargeError):
        return prize_table(machine, free).prizes_at(stops)
    spins = map(scorer_of(machine, free).spin, map(tuple, np.transpose(stops).tolist()))
    return np.array([spin.prize for spin in spins], object)


def awards_at(machine: Machine, stops: Sequence[Array], free: bool = False) -> Array:
    """The free spins that each spin awards."""
    scorer = scorer_of(machine, free)
    if not scorer.trigger:
        return np.zeros(len(stops[0]), np.int64)
    seen = sum(counts[at] for counts, at in zip(scorer.triggers_in_view, stops, strict=True))
    return np.asarray(np.array(scorer.awards, np.int64)[seen])
