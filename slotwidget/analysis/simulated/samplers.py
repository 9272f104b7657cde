"""Random rounds, many at a time."""

from collections.abc import Sequence
from contextlib import suppress
from math import gcd

import numpy as np

from slotwidget.analysis.budgets import TooLargeError
from slotwidget.analysis.counting.prize_table import prize_table
from slotwidget.analysis.strategy.grid import NO_FOLLOW_UP
from slotwidget.analysis.strategy.plan import Plan
from slotwidget.analysis.strategy.rounds import Rounds, ask_strategy
from slotwidget.common.arrays import Array
from slotwidget.machine.machine import Machine

_SHORT_TABLE = 2**12
_LONGEST_TABLE = 2**20


class TableSampler:
    """Draws from the exact outcomes of a round, which needs no reels at all."""

    def __init__(self, rounds: Rounds, rng: np.random.Generator) -> None:
        self._rounds, self._rng = rounds, rng
        common = gcd(*rounds.ways)
        self._ways = rounds.total // common
        self._outcomes: Array = np.arange(len(rounds.ways), dtype=np.intp)
        self._thresholds = np.cumsum(rounds.chances)[:-1]
        if self._ways <= _LONGEST_TABLE:  # an entry for each equally likely way
            self._outcomes = np.repeat(self._outcomes, [ways // common for ways in rounds.ways])
        if self._ways <= _SHORT_TABLE:  # repeated, so that 16 raw bits nearly always index it
            self._outcomes = np.tile(self._outcomes, 2**16 // self._ways)
        # Narrow numbers are quicker; a stride is never longer than 2**18 pulls.
        narrow = int(np.abs(rounds.net).max()) < 2**12
        self._net: Array = rounds.net[self._outcomes].astype(np.int32 if narrow else np.float64)

    def rounds(self, count: int) -> tuple[Array, Array]:
        """The prize of each pull, and of its follow-up."""
        outcomes = self._outcomes.take(self._draw(count))
        return self._rounds.first.take(outcomes), self._rounds.second.take(outcomes)

    def net(self, shape: tuple[int, int]) -> Array:
        """The change in the balance from each round."""
        return self._net.take(self._draw(shape[0] * shape[1]), mode="wrap").reshape(shape)

    def _draw(self, count: int) -> Array:
        rng, size = self._rng, len(self._outcomes)
        if self._ways > _LONGEST_TABLE:
            return np.searchsorted(self._thresholds, rng.random(count), side="right")
        if self._ways > _SHORT_TABLE:
            return rng.integers(0, size, count, dtype=np.uint32)
        draws = rng.bit_generator.random_raw(count // 4 + 1).view(np.uint16)[:count]
        past_the_end = np.flatnonzero(draws > size - 1)
        draws[past_the_end] = rng.integers(0, size, len(past_the_end), dtype=np.uint16)
        return draws


class ReelSampler:
    """Spins the reels themselves, for a machine whose outcomes are too many to list."""

    def __init__(self, plan: Plan, rng: np.random.Generator) -> None:
        self._machine, self._strategy, self._rng = plan.machine, plan.strategy, rng
        totals = (np.cumsum(np.array(reel.weights, np.float64)) for reel in plan.machine.reels)
        self._thresholds = [total[:-1] / total[-1] for total in totals]

    def rounds(self, count: int) -> tuple[Array, Array]:
        stops, second = self._spin(count), np.full(count, float(NO_FOLLOW_UP))
        first = self._prizes(stops)
        if callable(self._strategy):
            fresh, followed = self._spin(count), []
            for player, at in enumerate(map(tuple, stops.T.tolist())):
                if follow_up := ask_strategy(self._machine, self._strategy, at):
                    followed.append(player)
                    stops[:, player] = follow_up.stops(self._machine, at, tuple(fresh[:, player]))
            second[followed] = self._prizes(stops[:, followed])
        return first, second

    def net(self, shape: tuple[int, int]) -> Array:
        return self._prizes(self._spin(shape[0] * shape[1])).reshape(shape) - self._machine.stake

    def _spin(self, count: int) -> Array:
        draws = self._rng.random((len(self._thresholds), count))
        pairs = zip(self._thresholds, draws, strict=True)
        return np.array([np.searchsorted(edges, draw, side="right") for edges, draw in pairs])

    def _prizes(self, stops: Array) -> Array:
        return prizes_at(self._machine, list(stops)).astype(np.float64)


def prizes_at(machine: Machine, stops: Sequence[Array]) -> Array:
    """The prize of each pull, one at a time if the pay table is too large to compile."""
    with suppress(TooLargeError):
        return prize_table(machine).prizes_at(stops)
    return np.array([machine.prize(each) for each in np.transpose(stops).tolist()], object)
