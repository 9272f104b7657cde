"""How often each rule pays in one spin. By linearity, each track and scatter is counted alone."""

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from slotwidget.analysis.caching import cached
from slotwidget.analysis.counting.automaton import Automaton
from slotwidget.analysis.counting.prize_table import PrizeTable, Track, prize_table
from slotwidget.common.arrays import exact_array, sum_by
from slotwidget.machine.machine import Machine
from slotwidget.machine.patterns import InOrder
from slotwidget.machine.reel import in_view_ways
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
        self._scatters = [
            (scatter, in_view_ways(scatter.symbols, table.scorer.reels, self.machine.rows))
            for scatter in table.scorer.scatters
        ]

        self.ways, paid = [0] * len(self.machine.rules), [0] * len(self.machine.rules)
        for _, hits, count in self._final_states(self._readings):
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
        """The ways in which a rule is met, and which rules pay in them."""
        if self.machine.rules[rule].kind == "scatter":
            return self._scatter_matches(rule)
        if self.machine.ways:
            return self._run_matches(rule)
        return self._line_matches(rule)

    def _line_matches(self, rule: int) -> Matches:
        pattern = self._table.scorer.patterns[rule]
        lines = self._readings if len(self._readings) > 1 else dict.fromkeys(self._readings, 1)
        found = Matches(Counter(), Counter(), sum(lines.values()))
        for example, hits, ways in self._final_states(lines):
            if hits and (reels := pattern.match(example)) is not None:
                found.by_winner[hits[0].rule] += ways
                found.by_number[len(reels)] += ways
        if not isinstance(pattern, InOrder) or len(lines) > 1:
            return found
        _, by_reel = next(iter(lines))
        factors = []
        reels_seen = zip(pattern.accepts, self._table.alphabets, by_reel, strict=True)
        for accepted, alphabet, weights in reels_seen:
            weight_of = dict(zip(alphabet, weights, strict=True))
            factors.append(sum(weight_of.get(symbol, 0) for symbol in accepted or alphabet))
        return found._replace(factors=tuple(factors))

    def _run_matches(self, rule: int) -> Matches:
        """The windows that have at least one way to win. A longer rule of 0 is a winner too."""
        length = self.machine.rules[rule].count
        pairs = zip(self._table.scorer.runs, self._readings, strict=True)
        run, reading = next((run, reading) for run, reading in pairs if rule in run.every_rule)
        found = Matches(Counter(), Counter())
        for counts, _, ways in self._final_states({reading: 1}):
            if (longest := run.longest(counts)) >= length:
                found.by_winner[run.rules[longest]] += ways
        _, by_reel = reading
        # A letter is how many places match, and each reel of the run needs one or more.
        factors = [sum(weights[1:]) for weights in by_reel[:length]]
        factors += [sum(weights) for weights in by_reel[length:]]
        return found._replace(factors=tuple(factors))

    def _scatter_matches(self, rule: int) -> Matches:
        scatter, in_view = next((each, ways) for each, ways in self._scatters if rule in each.rules)
        found = Matches(Counter(), Counter())
        for seen in range(self.machine.rules[rule].count, len(in_view)):
            winner = scatter.winners[seen]
            found.by_winner[rule if winner is None else winner] += in_view[seen]
            found.by_number[seen] = in_view[seen]
        return found

    def _final_states(
        self, readings: Mapping[_Reading, int]
    ) -> Iterator[tuple[tuple[Any, ...], tuple[Hit, ...], int]]:
        """Each final state's example, hits and ways, over so many copies of some tracks."""
        for reading, copies in readings.items():
            automaton, _ = reading
            ways = [copies * each for each in self._endings[reading]]
            yield from zip(automaton.examples, automaton.results, ways, strict=True)

    def _reading(self, track: Track) -> _Reading:
        reels = zip(track.letters, self._table.weights, track.automaton.steps, strict=True)
        weights = (sum_by(letters, each, step.shape[1]) for letters, each, step in reels)
        return track.automaton, tuple(tuple(each.tolist()) for each in weights)

    def _ending_ways(self, automaton: Automaton, by_reel: tuple[tuple[int, ...], ...]) -> list[int]:
        """The number of ways to end in each final state of an automaton."""
        ways = exact_array([1], self.total_ways)
        for step, weights in zip(automaton.steps, by_reel, strict=True):
            spread = np.outer(ways, exact_array(weights, self.total_ways))
            ways = sum_by(step.ravel(), spread.ravel(), int(step.max()) + 1)
        return list(ways.tolist())


_cached_counts = cached(maxsize=32)(RuleCounts)


def rule_counts(machine: Machine, free: bool = False) -> RuleCounts:
    """The counts of a machine's paid spins or free spins, which are made only once."""
    return _cached_counts(prize_table(machine, free))
