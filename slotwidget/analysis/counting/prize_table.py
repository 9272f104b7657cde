"""A machine compiled to arrays, from which every total of many windows is read."""

from collections.abc import Sequence
from functools import cached_property
from math import prod
from typing import NamedTuple

import numpy as np

from slotwidget.analysis.caching import cached
from slotwidget.analysis.counting.automaton import Automaton, Layer, line_automaton, run_automaton
from slotwidget.common import budgets
from slotwidget.common.arrays import FITS_INT64, Array, exact_array
from slotwidget.machine.machine import Machine, scorer_of
from slotwidget.machine.patterns import Line, Run, Scatter
from slotwidget.machine.reel import counts_in_view, symbols_at
from slotwidget.machine.scoring import Scorer


class Track(NamedTuple):
    """A line, or one symbol's ways to win."""

    automaton: Automaton
    letters: list[Array]  # [reel][stop]: what the automaton reads there


class ScatterTable(NamedTuple):
    """A scatter's prizes, by how many of it are in view."""

    in_view: list[Array]  # [reel][stop]: how many the window shows there
    prizes: Array  # for each number in view

    def at(self, stops: Sequence[Array]) -> Array:
        """The prize for arrays of stops, one for each reel."""
        seen = sum(counts[at] for counts, at in zip(self.in_view, stops, strict=True))
        return np.asarray(self.prizes[seen])


def award_table(scorer: Scorer) -> ScatterTable:
    """The free spins that a spin awards, as the prizes of the scatter that triggers them."""
    return ScatterTable(scorer.triggers_in_view, np.array(scorer.awards, np.int64))


class PrizeTable:
    """A machine's prizes as arrays, for its paid spins or else for its free spins.

    `columns[reel][stop, row]` is the symbol on show there, as a place in `alphabets[reel]`.
    """

    def __init__(self, machine: Machine, free: bool) -> None:
        scorer = scorer_of(machine, free)
        self.machine, self.scorer = machine, scorer
        self.total_ways = prod(sum(reel.weights) for reel in scorer.reels)  # of virtual stops too
        self.weights = [exact_array(reel.weights, self.total_ways) for reel in scorer.reels]
        self.alphabets = [list(dict.fromkeys(reel.strip)) for reel in scorer.reels]
        shown = [
            [symbols_at(reel, stop, scorer.offsets) for stop in range(len(reel))]
            for reel in scorer.reels
        ]
        self.columns = self._numbered(shown)
        expanded = self.columns  # as lines and ways to win see them
        if machine.expanding_wild:
            expanded = self._numbered(
                [[scorer.expanded(column) for column in columns] for columns in shown]
            )

        automaton = line_automaton(scorer, self.alphabets)
        self.tracks = [
            Track(automaton, [each[:, row] for each, row in zip(expanded, line, strict=True)])
            for line in machine.lines
        ]
        self.tracks += [self._run_track(run, expanded) for run in scorer.runs]
        self.scatters = [self._scatter_table(scatter) for scatter in scorer.scatters]

    @cached_property
    def layers(self) -> list[list[Layer]]:
        """The layers of each track's automaton. Totals that outgrow 64 bits are refused."""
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
        """Each reel's columns, with each symbol as its place in that reel's alphabet."""
        numbered = []
        for alphabet, columns in zip(self.alphabets, reels, strict=True):
            place_of = {symbol: place for place, symbol in enumerate(alphabet)}
            places = [[place_of[symbol] for symbol in column] for column in columns]
            numbered.append(np.array(places, np.int64))
        return numbered

    def _run_track(self, run: Run, columns: list[Array]) -> Track:
        """The track of one symbol's ways to win, which reads how many places of a reel match."""
        letters = []
        for alphabet, places in zip(self.alphabets, columns, strict=True):
            matches = np.array([symbol in run.accepts for symbol in alphabet], np.int64)
            letters.append(matches[places].sum(axis=1))
        return Track(run_automaton(self.scorer, run), letters)

    def _scatter_table(self, scatter: Scatter) -> ScatterTable:
        scorer, rows = self.scorer, self.machine.rows
        in_view = [counts_in_view(scatter.symbols, reel, rows) for reel in scorer.reels]
        prizes = [0 if rule is None else scorer.pays[rule] for rule in scatter.winners]
        return ScatterTable(in_view, np.array(prizes, np.int64))


_cached_table = cached(maxsize=32)(PrizeTable)


def prize_table(machine: Machine, free: bool = False) -> PrizeTable:
    """The prize table of a machine's paid spins or free spins, which is made only once."""
    return _cached_table(machine, free)
