"""Prizes of whole windows, many at a time. Lines share reels, so they are never independent."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from slotwidget.analysis import budgets
from slotwidget.analysis.caching import remembered
from slotwidget.analysis.counting.prize_table import PrizeTable, prize_table
from slotwidget.common.arrays import FITS_INT64, Array, exact_array, sum_by, tally
from slotwidget.common.distribution import Distribution
from slotwidget.machine.machine import Machine

_WINDOWS_AT_ONCE = 2**16


@remembered(32)
def prize_distribution(machine: Machine) -> Distribution[Fraction]:
    """The ways in which each total can be handed back.

    Windows are built reel by reel, and those alike in all that can still matter are merged.
    """
    table, start = prize_table(machine), np.zeros(1, np.int64)
    one_way = exact_array([1], table.total_ways)
    part = _PartWindows([start] * len(machine.lines), [start] * len(table.scatters), start, one_way)
    *earlier, last = (_ReelStep(table, reel) for reel in range(len(machine.reels)))
    for step in earlier:
        step.check_size(part, budgets.PART_WINDOW_CELLS)
        part = step.extend(part).merged()
    last.check_size(part, budgets.LAST_REEL_CELLS)
    size = max(1, _WINDOWS_AT_ONCE // len(last.weights))
    totals = [
        last.finish(part.select(slice(at, at + size))) for at in range(0, len(part.ways), size)
    ]
    won, ways = map(np.concatenate, zip(*totals, strict=True))
    return Distribution.of(table.scorer.handed_back(won), ways)


def hit_rate(machine: Machine) -> Fraction:
    prizes = prize_distribution(machine)
    return prizes.chance(prizes.values > 0)


@dataclass
class _PartWindows:
    """Windows with only their first reels set."""

    states: list[Array]  # of each line
    seen: list[Array]  # of each scatter
    paid: Array
    ways: Array

    def select(self, which: slice | Array) -> _PartWindows:
        states, seen = ([each[which] for each in group] for group in (self.states, self.seen))
        return _PartWindows(states, seen, self.paid[which], self.ways[which])

    def merged(self) -> _PartWindows:
        key, size = _ranks(self.paid)
        for column in (*self.seen, *self.states):
            radix = int(column.max()) + 1
            if size * radix >= FITS_INT64:
                key, size = _ranks(key)
            key, size = key * radix + column, size * radix
        groups, size = _ranks(key)
        examples = np.empty(size, np.intp)
        examples[groups] = np.arange(len(groups), dtype=np.intp)
        merged = self.select(examples)
        merged.ways = sum_by(groups, self.ways, size)
        return merged


def _ranks(values: Array) -> tuple[Array, int]:
    distinct, ranks = np.unique(values, return_inverse=True)
    return ranks.astype(np.int64), len(distinct)


class _ReelStep:
    """The different columns that one reel can stop at, and what each does to a part window."""

    def __init__(self, table: PrizeTable, reel: int) -> None:
        weights = table.weights[reel]
        possible = np.flatnonzero(weights)
        columns, examples, groups = np.unique(
            table.columns[reel][possible], axis=0, return_index=True, return_inverse=True
        )
        self.weights = sum_by(groups.ravel(), weights[possible], len(columns))
        layer = table.automaton.layers[reel]
        by_row = [
            (layer.following[:, row].astype(np.int32), layer.pays[:, row]) for row in columns.T
        ]
        self._tables = [by_row[line[reel]] for line in table.machine.lines]
        self._in_view = [each.in_view[reel][possible[examples]] for each in table.scatters]
        self._scatter_prizes = [each.prizes for each in table.scatters]

    def check_size(self, part: _PartWindows, most_cells: int) -> None:
        # Sorting and tallying cost about as much as ten more lines would.
        if len(part.ways) * len(self.weights) * (len(self._tables) + 10) > most_cells:
            raise budgets.too_large("the reels and lines make too many different windows")

    def extend(self, part: _PartWindows) -> _PartWindows:
        pairs = zip(self._tables, part.states, strict=True)
        return _PartWindows(
            [following.take(states, axis=0).ravel() for (following, _), states in pairs],
            [seen.ravel() for seen in self._seen(part)],
            self._paid(part).ravel(),
            np.outer(part.ways, self.weights).ravel(),
        )

    def finish(self, part: _PartWindows) -> tuple[Array, Array]:
        paid = self._paid(part)
        for prizes, seen in zip(self._scatter_prizes, self._seen(part), strict=True):
            paid += prizes.take(seen)
        return tally(paid, np.outer(part.ways, self.weights))

    def _seen(self, part: _PartWindows) -> list[Array]:
        return [np.add.outer(*pair) for pair in zip(part.seen, self._in_view, strict=True)]

    def _paid(self, part: _PartWindows) -> Array:
        paid = np.repeat(part.paid[:, None], len(self.weights), axis=1)
        for (_, pays), states in zip(self._tables, part.states, strict=True):
            paid += pays.take(states, axis=0)
        return paid
