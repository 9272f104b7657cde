"""Prizes of whole windows, many at a time. Lines share reels, so they are never independent."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from slotwidget.analysis.caching import cached
from slotwidget.analysis.counting.folding import Feature, Joint, grouped, merged
from slotwidget.analysis.counting.prize_table import (
    PrizeTable,
    ScatterTable,
    award_table,
    prize_table,
)
from slotwidget.common import budgets
from slotwidget.common.arrays import Array, distinct_rows, exact_array, sum_by, tally
from slotwidget.machine.machine import Machine

_WINDOWS_AT_ONCE = 2**16


class SpinOutcomes(NamedTuple):
    """Each different result of one spin: what it hands back, its free spins, and its ways."""

    prizes: Array
    awards: Array
    ways: Array

    @property
    def chances(self) -> Array:
        """The chance of each result, as a float."""
        total = int(self.ways.sum())
        return np.array([ways / total for ways in self.ways.tolist()])


@cached(maxsize=32)
def spin_outcomes(table: PrizeTable) -> SpinOutcomes:
    """The different results of one spin.

    Its prize and its award are counted as one number: prize × len(awards) + the award's rank.
    """
    trigger = award_table(table.scorer)
    awards, ranks = np.unique(trigger.prizes, return_inverse=True)
    (totals,), ways = _windows(table, [], ScatterTable(trigger.in_view, ranks.astype(np.int64)))
    totals, ways = tally(totals, ways)
    won, rank = np.divmod(totals, len(awards))
    return SpinOutcomes(table.scorer.handed_back(won), awards[rank], ways)


def joint_with_prize(machine: Machine, features: Sequence[Feature]) -> Joint:
    """The ways of some features together with, in the last column, the paid spin's prize."""
    table = prize_table(machine)
    (*columns, won), ways = _windows(table, features)
    return Joint([*columns, table.scorer.handed_back(won)], ways)


def _windows(
    table: PrizeTable, features: Sequence[Feature], awards: ScatterTable | None = None
) -> Joint:
    """The ways of some features together with the prize, over every window.

    Windows are built reel by reel, and those alike in all that can still matter are merged.
    """
    scale = int(awards.prizes.max()) + 1 if awards else 1
    scatters = [each._replace(prizes=each.prizes * scale) for each in table.scatters]
    if awards and scale > 1:
        scatters.append(awards)
    tracked = [Feature(each.in_view) for each in scatters] + list(features)
    start = np.zeros(1, np.int64)
    one_way = exact_array([1], table.total_ways)
    part = _PartWindows([start] * len(table.tracks), [start] * len(tracked), start, one_way)
    *earlier, last = (_ReelStep(table, reel, tracked, scale) for reel in range(len(table.weights)))
    for step in earlier:
        step.check_size(part, budgets.PART_WINDOW_CELLS)
        part = step.extend(part).merged()
    last.check_size(part, budgets.LAST_REEL_CELLS // 2 if features else budgets.LAST_REEL_CELLS)
    size, found = max(1, _WINDOWS_AT_ONCE // len(last.weights)), []
    for first in range(0, len(part.ways), size):
        found.append(last.finish(part.select(slice(first, first + size)), scatters))
        if sum(len(each.ways) for each in found) > budgets.QUESTION_ROWS and features:
            found = [_pooled(found)]
    return _pooled(found) if features else _stacked(found)


def _stacked(parts: list[Joint]) -> Joint:
    """The rows of several parts, one after another."""
    columns = zip(*(each.columns for each in parts), strict=True)
    ways = np.concatenate([each.ways for each in parts])
    return Joint([np.concatenate(pieces) for pieces in columns], ways)


def _pooled(parts: list[Joint]) -> Joint:
    """The rows of several parts, with equal ones merged."""
    return merged(*_stacked(parts))


@dataclass
class _PartWindows:
    """Windows with only their first reels set."""

    states: list[Array]  # of each track
    seen: list[Array]  # of each scatter, and then of each feature
    paid: Array
    ways: Array

    def select(self, which: slice | Array) -> _PartWindows:
        states = [each[which] for each in self.states]
        seen = [each[which] for each in self.seen]
        return _PartWindows(states, seen, self.paid[which], self.ways[which])

    def merged(self) -> _PartWindows:
        groups, examples = grouped([self.paid, *self.seen, *self.states], len(self.ways))
        return replace(self.select(examples), ways=sum_by(groups, self.ways, len(examples)))


class _ReelStep:
    """The different columns that one reel can stop at, and what each does to a part window."""

    def __init__(
        self, table: PrizeTable, reel: int, tracked: Sequence[Feature], scale: int
    ) -> None:
        weights = table.weights[reel]
        possible = np.flatnonzero(weights)
        examples, groups = distinct_rows(table.columns[reel][possible])
        self.weights = sum_by(groups, weights[possible], len(examples))
        stops = possible[examples]
        self._tables = []
        for track, layers in zip(table.tracks, table.layers, strict=True):
            layer, letters = layers[reel], track.letters[reel][stops]
            following, pays = layer.following[:, letters], layer.pays[:, letters]
            self._tables.append((following.astype(np.int32), pays * scale))
        self._parts = [(each.combine, each.parts[reel][stops]) for each in tracked]

    def check_size(self, part: _PartWindows, most_cells: int) -> None:
        # Sorting and tallying cost about as much as ten more lines would.
        width = len(self._tables) + len(self._parts) + 10
        if len(part.ways) * len(self.weights) * width > most_cells:
            raise budgets.too_large("the reels and lines make too many different windows")

    def extend(self, part: _PartWindows) -> _PartWindows:
        """The part windows with this reel set too, in each way that it can stop."""
        pairs = zip(self._tables, part.states, strict=True)
        return _PartWindows(
            [following.take(states, axis=0).ravel() for (following, _), states in pairs],
            [seen.ravel() for seen in self._seen(part)],
            self._paid(part).ravel(),
            np.outer(part.ways, self.weights).ravel(),
        )

    def finish(self, part: _PartWindows, scatters: Sequence[ScatterTable]) -> Joint:
        """The features and the prize of the windows that this last reel completes."""
        paid, seen, ways = self._paid(part), self._seen(part), np.outer(part.ways, self.weights)
        for _, prizes in scatters:
            paid += prizes.take(seen.pop(0))
        if seen:
            return merged([each.ravel() for each in (*seen, paid)], ways.ravel())
        won, ways = tally(paid, ways)
        return Joint([won], ways)

    def _seen(self, part: _PartWindows) -> list[Array]:
        pairs = zip(part.seen, self._parts, strict=True)
        return [combine.outer(before, more) for before, (combine, more) in pairs]

    def _paid(self, part: _PartWindows) -> Array:
        paid = np.repeat(part.paid[:, None], len(self.weights), axis=1)
        for (_, pays), states in zip(self._tables, part.states, strict=True):
            paid += pays.take(states, axis=0)
        return paid
