"""A machine compiled to arrays, from which every total of many windows is read."""

from collections.abc import Sequence
from functools import cached_property
from math import prod
from typing import NamedTuple

import numpy as np

from slotwidget.analysis.caching import remembered
from slotwidget.analysis.counting.automaton import Automaton, Layer, line_automaton, run_automaton
from slotwidget.common import budgets
from slotwidget.common.arrays import FITS_INT64, Array, exact_array
from slotwidget.machine.machine import Machine, scorer_of
from slotwidget.machine.patterns import Line, Symbols
from slotwidget.machine.reel import symbols_at


class Track(NamedTuple):
    """A line, or one symbol's ways to win."""

    automaton: Automaton
    letters: list[Array]  # [reel][stop]: what the automaton reads there


class ScatterTable(NamedTuple):
    in_view: list[Array]  # [reel][stop]: how many the window shows there
    prizes: Array  # for each number in view

    def at(self, stops: Sequence[Array]) -> Array:
        seen = sum(counts[at] for counts, at in zip(self.in_view, stops, strict=True))
        return np.asarray(self.prizes[seen])


class PrizeTable:
    """For paid spins, or else for free spins.

    `columns[reel][stop, row]` is the symbol on show there, as a place in `alphabets[reel]`.
    """

    def __init__(self, machine: Machine, free: bool) -> None:
        self.machine, self.scorer = machine, (scorer := scorer_of(machine, free))
        self.total_ways = prod(sum(reel.weights) for reel in scorer.reels)  # of virtual stops too
        self.weights = [exact_array(reel.weights, self.total_ways) for reel in scorer.reels]
        self.alphabets = [list(dict.fromkeys(reel.strip)) for reel in scorer.reels]
        shown = [[symbols_at(r, at, scorer.offsets) for at in range(len(r))] for r in scorer.reels]
        self.columns = self._numbered(shown)
        read = self._numbered([[*map(scorer.expanded, each)] for each in shown])

        lines = line_automaton(scorer, self.alphabets)
        self.tracks = [
            Track(lines, [each[:, row] for each, row in zip(read, line, strict=True)])
            for line in machine.lines
        ] + [Track(run_automaton(scorer, r), self._counts(r.accepts, read)) for r in scorer.runs]
        self.scatters = [
            self._scatter(symbols, [0 if rule is None else scorer.pays[rule] for rule in winners])
            for symbols, _, winners in scorer.scatters
        ]
        self.awards = self._scatter(scorer.trigger, scorer.awards)  # of free spins

    @cached_property
    def layers(self) -> list[list[Layer]]:
        """Of each track, for totals that are held in 64 bits."""
        most = sum(max(track.automaton.prizes) for track in self.tracks)
        if most + sum(int(each.prizes.max()) for each in self.scatters) >= FITS_INT64 // 2:
            raise budgets.too_large("the prizes are too large")
        return [track.automaton.layers for track in self.tracks]

    def prizes_at(self, stops: Sequence[Array]) -> Array:
        """`machine.prize` for arrays of stops, one for each reel, which are broadcast together."""
        total = np.zeros(np.broadcast_shapes(*(each.shape for each in stops)), np.int64)
        for track, layers in zip(self.tracks, self.layers, strict=True):
            state: Array | int = 0
            for layer, letters, at in zip(layers, track.letters, stops, strict=True):
                letter = letters[at]
                total += layer.pays[state, letter]
                state = layer.following[state, letter]
        for scatter in self.scatters:
            total += scatter.at(stops)
        return self.scorer.handed_back(total)

    def _numbered(self, reels: list[list[Line]]) -> list[Array]:
        numbers = ({symbol: at for at, symbol in enumerate(each)} for each in self.alphabets)
        return [
            np.array([[*map(number.get, column)] for column in columns], np.int64)
            for number, columns in zip(numbers, reels, strict=True)
        ]

    def _counts(self, symbols: Symbols, columns: list[Array]) -> list[Array]:
        return [
            np.array([symbol in symbols for symbol in alphabet], np.int64)[each].sum(axis=1)
            for alphabet, each in zip(self.alphabets, columns, strict=True)
        ]

    def _scatter(self, symbols: Symbols, prizes: list[int]) -> ScatterTable:
        return ScatterTable(self._counts(symbols, self.columns), np.array(prizes, np.int64))


_remembered_table = remembered(32)(PrizeTable)


def prize_table(machine: Machine, free: bool = False) -> PrizeTable:
    return _remembered_table(machine, free)
