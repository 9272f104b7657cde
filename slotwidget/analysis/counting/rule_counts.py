"""How often each rule pays. By linearity, each line and each scatter can be counted on its own."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple, TypeAlias

import numpy as np

from slotwidget.analysis.caching import remembered
from slotwidget.analysis.counting.prize_table import ScatterTable, prize_table
from slotwidget.analysis.counting.windows import hit_rate
from slotwidget.common.arrays import exact_array, sum_by
from slotwidget.machine.machine import Machine
from slotwidget.machine.scoring import InOrder

_Weights: TypeAlias = tuple[
    tuple[int, ...], ...
]  # of each symbol on each reel, as a line sees them


class Matches(NamedTuple):
    """The ways in which a rule is met, whether or not it is the rule that pays."""

    by_winner: Counter[int]  # the rule that pays
    by_number: Counter[int]  # of symbols that meet it
    lines: int = 1  # more if lines see different weights, and so were counted together
    factors: tuple[int, ...] = ()  # each reel's ways, if the count is their product


class RuleCounts:
    """For each rule, the `ways` in which it pays and its `shares` of the return."""

    def __init__(self, machine: Machine) -> None:
        self.machine, self._table = machine, prize_table(machine)
        self.total_ways = self._table.total_ways
        weights = [self._weights_by_row(reel) for reel in range(len(machine.reels))]
        # With equal stops every line sees the same weights, and is counted only once.
        self._lines = Counter(
            tuple(weights[reel][row] for reel, row in enumerate(line)) for line in machine.lines
        )
        self._endings = {line: self._ending_ways(line) for line in self._lines}
        counts = map(self._scatter_ways, self._table.scatters)
        self._scatters = list(zip(self._table.scorer.scatters, counts, strict=True))

        self.ways, paid = [0] * len(machine.rules), [0] * len(machine.rules)
        for result, count in zip(
            self._table.automaton.results, self._over(self._lines), strict=True
        ):
            if result:
                self.ways[result[0]] += count
                paid[result[0]] += count * result[1]
        for scatter, in_view in self._scatters:
            for rule, count in zip(scatter.winners, in_view, strict=True):
                if rule is not None:
                    self.ways[rule] += count
                    paid[rule] += count * machine.rules[rule].pays
        self.shares = [Fraction(each, self.total_ways * machine.stake) for each in paid]

    @cached_property
    def rtp(self) -> Fraction:
        stake_back = self._table.scorer.stake_back
        returned = stake_back and hit_rate(self.machine) * stake_back / self.machine.stake
        return sum(self.shares, Fraction(returned))

    def matches(self, rule: int) -> Matches:
        if rule not in self._table.scorer.patterns:
            return self._scatter_matches(rule)
        pattern, automaton = self._table.scorer.patterns[rule], self._table.automaton
        lines = self._lines if len(self._lines) > 1 else dict.fromkeys(self._lines, 1)
        found = Matches(Counter(), Counter(), sum(lines.values()))
        for example, result, ways in zip(
            automaton.examples, automaton.results, self._over(lines), strict=True
        ):
            if result and (reels := pattern.match(example)) is not None:
                found.by_winner[result[0]] += ways
                found.by_number[len(reels)] += ways
        if not isinstance(pattern, InOrder) or len(lines) > 1:
            return found
        reels_seen = zip(pattern.accepts, self._table.alphabets, *lines, strict=True)
        factors = (
            sum(w for s, w in zip(alphabet, weights, strict=True) if not accepted or s in accepted)
            for accepted, alphabet, weights in reels_seen
        )
        return found._replace(factors=tuple(factors))

    def _scatter_matches(self, rule: int) -> Matches:
        scatter, in_view = next(each for each in self._scatters if rule in each[0].rules)
        found = Matches(Counter(), Counter())
        for seen in range(self.machine.rules[rule].count, len(in_view)):
            winner = scatter.winners[seen]
            found.by_winner[rule if winner is None else winner] += in_view[seen]
            found.by_number[seen] = in_view[seen]
        return found

    def _over(self, lines: Mapping[_Weights, int]) -> list[int]:
        """The ways to end in each of the automaton's states, over so many copies of some lines."""
        each = ([copies * ways for ways in self._endings[line]] for line, copies in lines.items())
        return [*map(sum, zip(*each, strict=True))]

    def _weights_by_row(self, reel: int) -> list[tuple[int, ...]]:
        weights, size = self._table.weights[reel], len(self._table.alphabets[reel])
        return [tuple(sum_by(row, weights, size).tolist()) for row in self._table.columns[reel].T]

    def _ending_ways(self, line: _Weights) -> list[int]:
        ways = exact_array([1], self.total_ways)
        for step, weights in zip(self._table.automaton.steps, line, strict=True):
            spread = np.outer(ways, exact_array(weights, self.total_ways))
            ways = sum_by(step.ravel(), spread.ravel(), int(step.max()) + 1)
        return list(ways.tolist())

    def _scatter_ways(self, scatter: ScatterTable) -> list[int]:
        ways = exact_array([1], self.total_ways)
        for seen, weights in zip(scatter.in_view, self._table.weights, strict=True):
            ways = np.convolve(ways, sum_by(seen, weights, self.machine.rows + 1))
        return list(ways.tolist())


rule_counts = remembered(32)(RuleCounts)
