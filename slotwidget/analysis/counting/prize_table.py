"""A machine compiled to arrays, from which every total of many windows is read."""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

import numpy as np

from slotwidget.analysis.caching import remembered
from slotwidget.analysis.counting.automaton import LineAutomaton
from slotwidget.common.arrays import Array, exact_array
from slotwidget.machine.machine import Machine, scorer_of
from slotwidget.machine.scoring import Scatter


class ScatterTable(NamedTuple):
    in_view: list[Array]  # [reel][stop]: how many the window shows there
    prizes: Array  # for each number in view


class PrizeTable:
    """`columns[reel][stop, row]` is the symbol on show there, as a place in `alphabets[reel]`."""

    def __init__(self, machine: Machine) -> None:
        self.machine, self.scorer = machine, scorer_of(machine)
        self.total_ways = prod(sum(reel.weights) for reel in machine.reels)  # of virtual stops too
        self.weights = [exact_array(reel.weights, self.total_ways) for reel in machine.reels]
        self.alphabets = [list(dict.fromkeys(reel.strip)) for reel in machine.reels]
        self.automaton = LineAutomaton(machine, self.alphabets)
        self.columns: list[Array] = []
        for reel, alphabet in zip(machine.reels, self.alphabets, strict=True):
            strip = np.array([alphabet.index(symbol) for symbol in reel.strip], np.int64)
            places = np.add.outer(np.arange(len(strip), dtype=np.intp), self.scorer.offsets)
            self.columns.append(strip[places % len(strip)])
        self.scatters = [*map(self._compiled, self.scorer.scatters)]

    def prizes_at(self, stops: Sequence[Array]) -> Array:
        """`machine.prize` for arrays of stops, one for each reel, which are broadcast together."""
        total = np.zeros(np.broadcast_shapes(*(each.shape for each in stops)), np.int64)
        for line in self.machine.lines:
            state: Array | int = 0
            reels = zip(self.automaton.layers, self.columns, stops, line, strict=True)
            for layer, columns, at, row in reels:
                symbol = columns[at, row]
                total += layer.pays[state, symbol]
                state = layer.following[state, symbol]
        for in_view, prizes in self.scatters:
            total += prizes[sum(counts[at] for counts, at in zip(in_view, stops, strict=True))]
        return self.scorer.handed_back(total)

    def _compiled(self, scatter: Scatter) -> ScatterTable:
        in_view = [
            np.array([each in scatter.symbols for each in alphabet], np.int64)[columns].sum(axis=1)
            for alphabet, columns in zip(self.alphabets, self.columns, strict=True)
        ]
        pays = [0 if rule is None else self.machine.rules[rule].pays for rule in scatter.winners]
        return ScatterTable(in_view, np.array(pays, np.int64))


prize_table = remembered(32)(PrizeTable)
