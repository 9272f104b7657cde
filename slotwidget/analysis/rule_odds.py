"""How often each rule of the pay table pays, with the working behind the count."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

import numpy as np

from slotwidget.analysis.arrays import Array, exact_array, sum_by
from slotwidget.analysis.automaton import line_automaton
from slotwidget.analysis.windows import scatters_in_view, total_ways
from slotwidget.common.wording import listed
from slotwidget.machine.machine import Machine
from slotwidget.machine.scoring import InOrder, Symbols

_Weights = tuple[tuple[int, ...], ...]  # of each symbol on each reel, as one line sees them


@dataclass(frozen=True)
class RuleOdds:
    """One row of a PAR sheet. With several lines, `ways` and `chance` add up over the lines."""

    pattern: str
    pays: int
    ways: int
    chance: Fraction
    share: Fraction  # of each chip staked, how much comes back through this rule
    _counts: RuleCounts = field(repr=False, compare=False)
    _index: int = field(repr=False)

    @property
    def one_in(self) -> Fraction | None:
        """N in "1 in N", or None if the rule never pays."""
        return 1 / self.chance if self.chance else None

    @property
    def working(self) -> str:
        """How the ways were counted, and what higher prizes take away."""
        return self._counts.working(self._index)


class RuleCounts:
    """Counts each line and each scatter on its own, which is enough for the expected prize."""

    def __init__(self, machine: Machine) -> None:
        self._machine, self._total = machine, total_ways(machine)
        self._automaton = line_automaton(machine)
        weights = [self._weights_by_row(reel) for reel in range(len(machine.reels))]
        # With equal stops every line sees the same weights, and is counted only once.
        self._lines = Counter(
            tuple(weights[reel][row] for reel, row in enumerate(line)) for line in machine.lines
        )
        self._endings = {line: self._ending_ways(line) for line in self._lines}
        self._in_view = {each: self._scatter_ways(each) for each in machine._scorer.scatters}

    @cached_property
    def rows(self) -> tuple[RuleOdds, ...]:
        machine, total = self._machine, self._total
        ways: Counter[int] = Counter()
        paid: Counter[int] = Counter()
        for line, copies in self._lines.items():
            for result, count in zip(self._automaton.results, self._endings[line], strict=True):
                if result:
                    ways[result[0]] += copies * count
                    paid[result[0]] += copies * count * result[1]
        for symbols, counts in self._in_view.items():
            for seen, count in enumerate(counts):
                if (index := machine._scorer.best_scatter(symbols, seen)) is not None:
                    ways[index] += count
                    paid[index] += count * machine.rules[index].pays
        return tuple(
            RuleOdds(
                *(rule.pattern, rule.pays, ways[index], Fraction(ways[index], total)),
                *(Fraction(paid[index], total * machine.stake), self, index),
            )
            for index, rule in enumerate(machine.rules)
        )

    def working(self, index: int) -> str:
        row, lines = self.rows[index], len(self._machine.lines)
        if not row.pays:
            return "A prize of 0 is no win, so it is not counted."
        if index not in self._machine._scorer.patterns:
            return self._scatter_working(index)
        if len(self._lines) > 1:
            text = f"Over the {lines} lines, " + self._line_working(index, self._lines, "")
        else:
            (line,) = self._lines
            text = self._line_working(index, {line: 1}, self._product(index, line))
            if lines > 1:
                text = f"On each line, {text} {lines} lines make {row.ways:,}."
        if row.ways:
            average = row.share * self._machine.stake / row.chance
            text += f" Multipliers lift the average prize to {average}." * (average != row.pays)
        return text

    def _line_working(self, index: int, lines: Mapping[_Weights, int], product: str) -> str:
        pattern, automaton = self._machine._scorer.patterns[index], self._automaton
        by_winner: Counter[int] = Counter()
        by_number: Counter[int] = Counter()
        for state, example in enumerate(automaton.examples):
            if (result := automaton.results[state]) and (
                reels := pattern.match(example)
            ) is not None:
                ways = sum(copies * self._endings[line][state] for line, copies in lines.items())
                by_winner[result[0]] += ways
                by_number[len(reels)] += ways
        if self._machine.rules[index].kind == "any":
            product = _sum_by_number(by_number.items(), "on the line")
        elif self._machine.rules[index].kind == "alike":
            every = self._total * sum(lines.values())
            product = f"{every:,} in all − {every - by_winner.total():,} without = "
        return self._less_higher_prizes(index, product, by_winner)

    def _scatter_working(self, index: int) -> str:
        scorer, least = self._machine._scorer, self._machine.rules[index].count
        symbols = next(each for each, rules in scorer.scatters.items() if index in rules)
        enough = list(enumerate(self._in_view[symbols]))[least:]
        by_winner: Counter[int] = Counter()
        for seen, ways in enough:
            winner = scorer.best_scatter(symbols, seen)
            by_winner[index if winner is None else winner] += ways
        return self._less_higher_prizes(index, _sum_by_number(enough, "in view"), by_winner)

    def _less_higher_prizes(self, index: int, product: str, by_winner: Counter[int]) -> str:
        matches, kept = by_winner.total(), by_winner[index]
        text = f"{product}{matches:,} {'way matches' if matches == 1 else 'ways match'}."
        if matches == kept:
            return text
        rivals = [
            f"{ways:,} by {self._machine.rules[rule].pattern}"
            for rule, ways in sorted(by_winner.items())
            if ways and rule != index
        ]
        return (
            f"{text} A prize at least as high takes {matches - kept:,} of them ({listed(rivals)}): "
            f"{matches:,} − {matches - kept:,} = {kept:,}."
        )

    def _product(self, index: int, line: _Weights) -> str:
        pattern = self._machine._scorer.patterns[index]
        if not isinstance(pattern, InOrder) or len(line) == 1:
            return ""
        factors = [
            sum(
                w
                for s, w in zip(alphabet, weights, strict=True)
                if accepted is None or s in accepted
            )
            for accepted, alphabet, weights in zip(
                pattern.accepts, self._automaton.alphabets, line, strict=True
            )
        ]
        return " × ".join(f"{factor:,}" for factor in factors) + " = "

    def _stop_weights(self, reel: int) -> Array:
        return exact_array(self._machine.reels[reel].weights, self._total)

    def _weights_by_row(self, reel: int) -> list[tuple[int, ...]]:
        weights, size = self._stop_weights(reel), len(self._automaton.alphabets[reel])
        return [
            tuple(sum_by(row, weights, size).tolist()) for row in self._automaton.columns[reel].T
        ]

    def _ending_ways(self, line: _Weights) -> list[int]:
        ways = exact_array([1], self._total)
        for step, weights in zip(self._automaton.steps, line, strict=True):
            spread = np.outer(ways, exact_array(weights, self._total))
            ways = sum_by(step.ravel(), spread.ravel(), int(step.max()) + 1)
        return list(ways.tolist())

    def _scatter_ways(self, symbols: Symbols) -> list[int]:
        ways = exact_array([1], self._total)
        for reel, seen in enumerate(scatters_in_view(self._machine, symbols)):
            ways = np.convolve(ways, sum_by(seen, self._stop_weights(reel), self._machine.rows + 1))
        return list(ways.tolist())


def _sum_by_number(ways_by_number: Iterable[tuple[int, int]], where: str) -> str:
    parts = [f"{ways:,} with {number} {where}" for number, ways in sorted(ways_by_number) if ways]
    return " + ".join(parts) + " = " if len(parts) > 1 else ""
