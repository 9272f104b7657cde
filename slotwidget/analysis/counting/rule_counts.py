"""How often each rule pays in one spin. By linearity, each track and scatter is counted alone."""

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from slotwidget.analysis.caching import remembered
from slotwidget.analysis.counting.automaton import Automaton
from slotwidget.analysis.counting.prize_table import PrizeTable, ScatterTable, Track, prize_table
from slotwidget.common.arrays import exact_array, sum_by
from slotwidget.machine.machine import Machine
from slotwidget.machine.patterns import InOrder
from slotwidget.machine.scoring import Hit

# A track's automaton, and the weight of each of its letters on each reel.
_Reading: TypeAlias = tuple[Automaton, tuple[tuple[int, ...], ...]]


class Matches(NamedTuple):
    """The ways in which a rule is met from the left, whether or not it is the rule that pays."""

    by_winner: Counter[int]  # the rule that pays
    by_number: Counter[int]  # of symbols that meet it
    lines: int = 1  # more if lines see different weights, and so were counted together
    factors: tuple[int, ...] = ()  # each reel's ways, if the count is their product


class RuleCounts:
    """For each rule, the `ways` in which it pays and its `shares` of the stake."""

    def __init__(self, table: PrizeTable) -> None:
        self.machine, self.total_ways, self._table = table.machine, table.total_ways, table
        # With equal stops every line sees the same weights, and is counted only once.
        self._readings = Counter(map(self._reading, table.tracks))
        self._endings = {reading: self._ending_ways(*reading) for reading in self._readings}
        counts = map(self._scatter_ways, table.scatters)
        self._scatters = list(zip(table.scorer.scatters, counts, strict=True))

        self.ways, paid = [0] * len(self.machine.rules), [0] * len(self.machine.rules)
        for _, hits, count in self._over(self._readings):
            for hit in hits:
                self.ways[hit.rule] += count
                paid[hit.rule] += count * hit.prize
        for scatter, in_view in self._scatters:
            for rule, count in zip(scatter.winners, in_view, strict=True):
                if rule is not None:
                    self.ways[rule] += count
                    paid[rule] += count * table.scorer.pays[rule]
        self.shares = [Fraction(each, self.total_ways * self.machine.stake) for each in paid]

    def matches(self, rule: int) -> Matches:
        if self.machine.rules[rule].kind == "scatter":
            return self._scatter_matches(rule)
        if self.machine.ways:
            return self._run_matches(rule)
        pattern = self._table.scorer.patterns[rule]
        lines = self._readings if len(self._readings) > 1 else dict.fromkeys(self._readings, 1)
        found = Matches(Counter(), Counter(), sum(lines.values()))
        for example, hits, ways in self._over(lines):
            if hits and (reels := pattern.match(example)) is not None:
                found.by_winner[hits[0].rule] += ways
                found.by_number[len(reels)] += ways
        if not isinstance(pattern, InOrder) or len(lines) > 1:
            return found
        ((_, by_reel),) = lines
        reels_seen = zip(pattern.accepts, self._table.alphabets, by_reel, strict=True)
        factors = (
            sum(w for s, w in zip(alphabet, weights, strict=True) if not accepted or s in accepted)
            for accepted, alphabet, weights in reels_seen
        )
        return found._replace(factors=tuple(factors))

    def _run_matches(self, rule: int) -> Matches:
        """The windows that have at least one way to win. A longer rule of 0 is a winner too."""
        length = self.machine.rules[rule].count
        pairs = zip(self._table.scorer.runs, self._readings, strict=True)
        run, reading = next(pair for pair in pairs if rule in pair[0].every_rule)
        found = Matches(Counter(), Counter())
        for counts, _, ways in self._over({reading: 1}):
            if (longest := run.longest(counts)) >= length:
                found.by_winner[run.rules[longest]] += ways
        factors = (sum(weights[at < length :]) for at, weights in enumerate(reading[1]))
        return found._replace(factors=tuple(factors))

    def _scatter_matches(self, rule: int) -> Matches:
        scatter, in_view = next(each for each in self._scatters if rule in each[0].rules)
        found = Matches(Counter(), Counter())
        for seen in range(self.machine.rules[rule].count, len(in_view)):
            winner = scatter.winners[seen]
            found.by_winner[rule if winner is None else winner] += in_view[seen]
            found.by_number[seen] = in_view[seen]
        return found

    def _over(
        self, readings: Mapping[_Reading, int]
    ) -> Iterator[tuple[tuple[Any, ...], tuple[Hit, ...], int]]:
        """Each final state's example, hits and ways, over so many copies of some tracks."""
        for reading, copies in readings.items():
            automaton, ways = reading[0], (copies * each for each in self._endings[reading])
            yield from zip(automaton.examples, automaton.results, ways, strict=True)

    def _reading(self, track: Track) -> _Reading:
        reels = zip(track.letters, self._table.weights, track.automaton.steps, strict=True)
        weights = (sum_by(letters, each, step.shape[1]) for letters, each, step in reels)
        return track.automaton, tuple(tuple(each.tolist()) for each in weights)

    def _ending_ways(self, automaton: Automaton, by_reel: tuple[tuple[int, ...], ...]) -> list[int]:
        ways = exact_array([1], self.total_ways)
        for step, weights in zip(automaton.steps, by_reel, strict=True):
            spread = np.outer(ways, exact_array(weights, self.total_ways))
            ways = sum_by(step.ravel(), spread.ravel(), int(step.max()) + 1)
        return list(ways.tolist())

    def _scatter_ways(self, scatter: ScatterTable) -> list[int]:
        ways = exact_array([1], self.total_ways)
        for seen, weights in zip(scatter.in_view, self._table.weights, strict=True):
            ways = np.convolve(ways, sum_by(seen, weights, self.machine.rows + 1))
        return list(ways.tolist())


_remembered_counts = remembered(32)(RuleCounts)


def rule_counts(machine: Machine, free: bool = False) -> RuleCounts:
    return _remembered_counts(prize_table(machine, free))
