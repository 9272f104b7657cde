"""Prizes of whole windows, many at a time. Lines share reels, so they are never independent."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import prod

import numpy as np

from slotwidget.analysis.arrays import FITS_INT64, Array, TooLargeError, exact_array, sum_by, tally
from slotwidget.analysis.automaton import line_automaton
from slotwidget.analysis.memory import remembered
from slotwidget.machine.machine import Machine
from slotwidget.machine.scoring import Symbols

_MOST_CELLS_KEPT = 30_000_000
_MOST_CELLS_AT_LAST_REEL = 1_500_000_000
_WINDOWS_AT_ONCE = 2**16


def total_ways(machine: Machine) -> int:
    """The number of equally likely results of a pull, counting virtual stops."""
    return prod(sum(reel.weights) for reel in machine.reels)


def scatters_in_view(machine: Machine, symbols: Symbols) -> list[Array]:
    """For each reel and stop, how many of these symbols the window shows."""
    counts = []
    for reel in machine.reels:
        is_scatter = np.array([symbol in symbols for symbol in reel.strip], np.int64)
        counts.append(np.sum([np.roll(is_scatter, -each) for each in machine._offsets], axis=0))
    return counts


def prizes_at(machine: Machine, stops: Sequence[Array]) -> Array:
    """`machine.prize` for arrays of stops, one for each reel, which are broadcast together."""
    automaton = line_automaton(machine)
    total = np.zeros(np.broadcast_shapes(*(each.shape for each in stops)), np.int64)
    for line in machine.lines:
        state: Array | int = 0
        for layer, columns, at, row in zip(
            automaton.layers, automaton.columns, stops, line, strict=True
        ):
            symbol = columns[at, row]
            total += layer.pays[state, symbol]
            state = layer.following[state, symbol]
    for symbols in machine._scorer.scatters:
        in_view = scatters_in_view(machine, symbols)
        seen = sum(counts[at] for counts, at in zip(in_view, stops, strict=True))
        total += _scatter_prizes(machine, symbols)[seen]
    return total + (total > 0) * (machine.stake * machine.returns_stake)


@remembered(32)
def prize_ways(machine: Machine) -> dict[int, int]:
    """How many ways each total can be handed back, smallest total first.

    Windows are built reel by reel, and those alike in all that can still matter are merged.
    """
    lines, scatters = len(machine.lines), len(machine._scorer.scatters)
    start = np.zeros(1, np.int64)
    part = _PartWindows(
        [start] * lines, [start] * scatters, start, exact_array([1], total_ways(machine))
    )
    *earlier, last = (_ReelStep(machine, reel) for reel in range(len(machine.reels)))
    for step in earlier:
        step.check_size(part, _MOST_CELLS_KEPT)
        part = step.extend(part).merged()
    last.check_size(part, _MOST_CELLS_AT_LAST_REEL)
    ways: Counter[int] = Counter()
    size = max(1, _WINDOWS_AT_ONCE // len(last.weights))
    for first in range(0, len(part.ways), size):
        prizes, counts = last.finish(part.select(slice(first, first + size)))
        ways.update(dict(zip(prizes.tolist(), counts.tolist(), strict=True)))
    stake_back = machine.stake * machine.returns_stake
    return {prize and prize + stake_back: ways[prize] for prize in sorted(ways)}


def _scatter_prizes(machine: Machine, symbols: Symbols) -> Array:
    seen = range(len(machine.reels) * machine.rows + 1)
    rules = [machine._scorer.best_scatter(symbols, number) for number in seen]
    return np.array([0 if rule is None else machine.rules[rule].pays for rule in rules], np.int64)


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
        examples[groups] = np.arange(len(groups))
        merged = self.select(examples)
        merged.ways = sum_by(groups, self.ways, size)
        return merged


def _ranks(values: Array) -> tuple[Array, int]:
    distinct, ranks = np.unique(values, return_inverse=True)
    return ranks.astype(np.int64), len(distinct)


class _ReelStep:
    """The different columns that one reel can stop at, and what each does to a part window."""

    def __init__(self, machine: Machine, reel: int) -> None:
        automaton, scatters = line_automaton(machine), machine._scorer.scatters
        weights = exact_array(machine.reels[reel].weights, total_ways(machine))
        possible = np.flatnonzero(weights)
        columns, examples, groups = np.unique(
            automaton.columns[reel][possible], axis=0, return_index=True, return_inverse=True
        )
        self.weights = sum_by(groups.ravel(), weights[possible], len(columns))
        layer = automaton.layers[reel]
        by_row = [
            (layer.following[:, row].astype(np.int32), layer.pays[:, row]) for row in columns.T
        ]
        self._tables = [by_row[line[reel]] for line in machine.lines]
        self._in_view = [scatters_in_view(machine, s)[reel][possible[examples]] for s in scatters]
        self._scatter_prizes = [_scatter_prizes(machine, symbols) for symbols in scatters]

    def check_size(self, part: _PartWindows, most_cells: int) -> None:
        # Sorting and tallying cost about as much as ten more lines would.
        if len(part.ways) * len(self.weights) * (len(self._tables) + 10) > most_cells:
            raise TooLargeError("the reels and lines make too many different windows")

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
