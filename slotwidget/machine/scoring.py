"""What a window wins: the one prize function."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from math import prod
from typing import TYPE_CHECKING, NamedTuple, TypeAlias, TypeVar

from slotwidget.common.arrays import Array
from slotwidget.machine.paytable import Rule, Term
from slotwidget.machine.reel import symbols_at
from slotwidget.machine.spin import Spin, Stops, Win, Window

if TYPE_CHECKING:
    from slotwidget.machine.machine import Machine

Line: TypeAlias = tuple[str, ...]
Symbols: TypeAlias = frozenset[str]
Wholes = TypeVar("Wholes", int, Array)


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


class Scatter(NamedTuple):
    symbols: Symbols
    rules: list[int]
    winners: list[int | None]  # the rule that pays, for each number in view


class Scorer:
    """A pay table made ready to judge windows, with its groups and its wild spelt out."""

    def __init__(self, machine: Machine) -> None:
        self._machine, self._rules = machine, machine.rules
        rules, rows = machine.rules, machine.rows
        self.offsets = range(-(rows // 2), rows - rows // 2)  # of each row from the stop
        self.stake_back = machine.stake * machine.returns_stake
        # Highest first, so that a tie goes to the earlier row.
        by_prize = sorted(range(len(rules)), key=lambda index: -rules[index].pays)
        scatters: dict[Symbols, list[int]] = {}
        for index in by_prize:
            if rules[index].kind == "scatter":
                scatters.setdefault(self._members(rules[index].terms[0]), []).append(index)
        self.scatters = [self._scatter(*each) for each in scatters.items()]
        self._scattered = frozenset[str]().union(*scatters)
        self.patterns = {
            index: self._pattern(rules[index])
            for index in by_prize
            if rules[index].kind != "scatter"
        }
        self.best_on_line = lru_cache(maxsize=2**16)(self._best_on_line)

    def window(self, stops: Stops) -> Window:
        pairs = zip(self._machine.reels, stops, strict=True)
        return tuple(zip(*[symbols_at(*pair, self.offsets) for pair in pairs], strict=True))

    def spin(self, stops: Stops) -> Spin:
        wins = self._wins(window := self.window(stops))
        return Spin(stops, window, wins, self.handed_back(sum([win.prize for win in wins])))

    def handed_back(self, won: Wholes) -> Wholes:
        """The prizes of a window and, where the machine returns it, a winner's stake."""
        total: Wholes = won + (won > 0) * self.stake_back
        return total

    def _wins(self, window: Window) -> tuple[Win, ...]:
        """The highest prize on each line, then the best prize of each scatter."""
        wins = []
        for number, rows in enumerate(self._machine.lines):
            if best := self.best_on_line(tuple([window[r][reel] for reel, r in enumerate(rows)])):
                rule, prize, reels = best
                wins.append(Win(rule, number, prize, tuple((rows[reel], reel) for reel in reels)))
        for symbols, _, winners in self.scatters:
            cells = tuple(
                (row, reel)
                for row, shown in enumerate(window)
                for reel, symbol in enumerate(shown)
                if symbol in symbols
            )
            if (index := winners[len(cells)]) is not None:
                wins.append(Win(index, None, self._rules[index].pays, cells))
        return tuple(wins)

    def _scatter(self, symbols: Symbols, rules: list[int]) -> Scatter:
        paying = [(index, self._rules[index].count) for index in rules if self._rules[index].pays]
        in_view = range(len(self._machine.reels) * self._machine.rows + 1)
        winners = [next((at for at, least in paying if n >= least), None) for n in in_view]
        return Scatter(symbols, rules, winners)

    def _best_on_line(self, line: Line) -> tuple[int, int, list[int]] | None:
        factor = prod(self._machine.multipliers.get(symbol, 1) for symbol in line)
        best, highest = None, 0
        for index, pattern in self.patterns.items():
            rule = self._rules[index]
            prize = rule.pays if rule.flat else rule.pays * factor
            if prize > highest and (reels := pattern.match(line)) is not None:
                best, highest = (index, prize, reels), prize
        return best

    def _members(self, term: Term) -> Symbols:
        return frozenset(each for name in term for each in self._machine.groups.get(name, [name]))

    def _with_wild(self, symbols: Symbols) -> Symbols:
        wild = self._machine.wild
        return symbols if wild is None or symbols <= self._scattered else symbols | {wild}

    def _pattern(self, rule: Rule) -> InOrder | Anywhere:
        if rule.kind in ("any", "alike"):
            counted = rule.terms or [(symbol,) for symbol in self._machine.symbols]
            targets = tuple((real, self._with_wild(real)) for real in map(self._members, counted))
            return Anywhere(rule.count, targets)
        terms = list(rule.terms) * (rule.count or 1)
        terms += [()] * (len(self._machine.reels) - len(terms))
        return InOrder(tuple(self._with_wild(self._members(t)) if t else None for t in terms))
