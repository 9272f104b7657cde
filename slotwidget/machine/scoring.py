"""What a window wins: the one prize function."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import prod
from typing import TypeAlias

from slotwidget.machine.paytable import Rule, Term

Line: TypeAlias = tuple[str, ...]
Window: TypeAlias = tuple[tuple[str, ...], ...]
Symbols: TypeAlias = frozenset[str]


@dataclass(frozen=True, slots=True)
class Win:
    """One prize in a window, at a bet of 1."""

    rule: int  # its row of the pay table
    line: int | None  # None for a scatter
    prize: int  # after multipliers
    cells: tuple[tuple[int, int], ...]  # the (row, reel) of each symbol that earned it


@dataclass(frozen=True)
class InOrder:
    """Each reel shows a symbol that it accepts; None accepts all."""

    accepts: tuple[Symbols | None, ...]

    def match(self, line: Line) -> list[int] | None:
        reels = []
        for reel, accepted in enumerate(self.accepts):
            if accepted is not None:
                if line[reel] not in accepted:
                    return None
                reels.append(reel)
        return reels


@dataclass(frozen=True)
class Anywhere:
    """Enough reels show one of some targets. Its stand-ins count once a real one is there."""

    count: int
    targets: tuple[tuple[Symbols, Symbols], ...]  # (the real ones, those and their stand-ins)

    def match(self, line: Line) -> list[int] | None:
        for real, accepted in self.targets:
            if not real.isdisjoint(line):
                reels = [reel for reel, symbol in enumerate(line) if symbol in accepted]
                if len(reels) >= self.count:
                    return reels
        return None


class Scorer:
    """A pay table made ready to judge windows, with its groups and its wild spelt out."""

    def __init__(
        self,
        rules: Sequence[Rule],
        *,
        symbols: Sequence[str],
        lines: Sequence[Sequence[int]],
        wild: str | None,
        groups: Mapping[str, Sequence[str]],
        multipliers: Mapping[str, int],
    ) -> None:
        self.rules, self.lines, self.multipliers = rules, lines, multipliers
        self._symbols, self._wild, self._groups = symbols, wild, groups
        # Highest first, so that a tie goes to the earlier row.
        by_prize = sorted(range(len(rules)), key=lambda index: -rules[index].pays)
        self.scatters: dict[Symbols, list[int]] = {}
        for index in by_prize:
            if rules[index].kind == "scatter":
                self.scatters.setdefault(self._members(rules[index].terms[0]), []).append(index)
        self._scattered = frozenset[str]().union(*self.scatters)
        self.patterns = {
            index: self._pattern(rules[index])
            for index in by_prize
            if rules[index].kind != "scatter"
        }
        self.best_on_line = lru_cache(maxsize=2**16)(self._best_on_line)

    def wins(self, window: Window) -> tuple[Win, ...]:
        """The highest prize on each line, then the best prize of each scatter."""
        wins = []
        for number, rows in enumerate(self.lines):
            if best := self.best_on_line(tuple([window[r][reel] for reel, r in enumerate(rows)])):
                rule, prize, reels = best
                wins.append(Win(rule, number, prize, tuple((rows[reel], reel) for reel in reels)))
        for symbols in self.scatters:
            cells = tuple(
                (row, reel)
                for row, shown in enumerate(window)
                for reel, symbol in enumerate(shown)
                if symbol in symbols
            )
            if (index := self.best_scatter(symbols, len(cells))) is not None:
                wins.append(Win(index, None, self.rules[index].pays, cells))
        return tuple(wins)

    def best_scatter(self, symbols: Symbols, seen: int) -> int | None:
        """The rule that pays when this many of a scatter are in the window."""
        for index in self.scatters[symbols]:
            if seen >= self.rules[index].count and self.rules[index].pays:
                return index
        return None

    def _best_on_line(self, line: Line) -> tuple[int, int, list[int]] | None:
        factor = prod(self.multipliers.get(symbol, 1) for symbol in line)
        best, highest = None, 0
        for index, pattern in self.patterns.items():
            rule = self.rules[index]
            prize = rule.pays if rule.flat else rule.pays * factor
            if prize > highest and (reels := pattern.match(line)) is not None:
                best, highest = (index, prize, reels), prize
        return best

    def _members(self, term: Term) -> Symbols:
        return frozenset(symbol for name in term for symbol in self._groups.get(name, [name]))

    def _with_wild(self, symbols: Symbols) -> Symbols:
        return (
            symbols if self._wild is None or symbols <= self._scattered else symbols | {self._wild}
        )

    def _pattern(self, rule: Rule) -> InOrder | Anywhere:
        if rule.kind in ("any", "alike"):
            counted = rule.terms or [(symbol,) for symbol in self._symbols]
            targets = tuple((real, self._with_wild(real)) for real in map(self._members, counted))
            return Anywhere(rule.count, targets)
        terms = list(rule.terms) * (rule.count or 1)
        terms += [()] * (len(self.lines[0]) - len(terms))
        return InOrder(tuple(self._with_wild(self._members(t)) if t else None for t in terms))
