"""What a window wins: the one prize function."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from math import prod
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from slotwidget.common.arrays import Array
from slotwidget.machine.patterns import Anywhere, InOrder, Line, Run, Scatter, Symbols, members
from slotwidget.machine.paytable import Rule
from slotwidget.machine.reel import counts_in_view, row_offsets, symbols_at
from slotwidget.machine.spin import Cells, Spin, Stops, Win, Window

if TYPE_CHECKING:
    from slotwidget.machine.machine import Machine

Wholes = TypeVar("Wholes", int, Array)


class Hit(NamedTuple):
    """A rule that pays on one line, or on one symbol's ways to win."""

    rule: int
    prize: int
    reels: Sequence[int]


class Scorer:
    """A pay table made ready to judge the windows of paid spins, or else those of free spins."""

    def __init__(self, machine: Machine, free: bool = False) -> None:
        self.machine, self._rules = machine, machine.rules
        rules, terms = machine.rules, machine.free_spins
        self.reels = (terms.reels if free and terms else None) or machine.reels
        self.offsets = row_offsets(machine.rows)
        self.stake_back = machine.stake * machine.returns_stake
        factor = terms.multiplier if free and terms else 1
        self.pays = [rule.pays if rule.flat else rule.pays * factor for rule in rules]
        self._in_view = range(len(machine.reels) * machine.rows + 1)
        self.trigger = frozenset([terms.scatter] if terms and (terms.retrigger or not free) else [])
        self.awards = [terms.award(n) if terms and self.trigger else 0 for n in self._in_view]

        # Highest first, so that a tie goes to the earlier row.
        by_prize = sorted(range(len(rules)), key=lambda index: -self.pays[index])
        scatters = self._by_symbols([at for at in by_prize if rules[at].kind == "scatter"])
        self.scatters = [self._scatter(*each) for each in scatters.items()]
        self._scattered = frozenset([terms.scatter] if terms else []).union(*scatters)
        others = [at for at in by_prize if rules[at].kind != "scatter"]
        self.runs = [self._run(*each) for each in self._by_symbols(others * machine.ways).items()]
        self.patterns = {at: self._pattern(rules[at]) for at in others if not machine.ways}
        mirrored = [at for at in others if machine.both_ways and rules[at].kind == "run"]
        self.from_right = {at: self._in_order(rules[at]).mirrored() for at in mirrored}
        self.across = {at: self._in_order(rules[at], len(self.reels)) for at in mirrored}
        self.line_hits = lru_cache(maxsize=2**16)(self._line_hits)
        self.spin = lru_cache(maxsize=2**9)(self._spin)  # which holds all of a small machine's

    @cached_property
    def triggers_in_view(self) -> list[Array]:
        """The number in view of the scatter that awards free spins, indexed by [reel][stop]."""
        return [counts_in_view(self.trigger, reel, self.machine.rows) for reel in self.reels]

    def window(self, stops: Stops) -> Window:
        pairs = zip(self.reels, stops, strict=True)
        return tuple(zip(*[symbols_at(*pair, self.offsets) for pair in pairs], strict=True))

    def _spin(self, stops: Stops) -> Spin:
        wins = tuple(self._wins(window := self.window(stops)))
        awarded = self.awards[len(cells_of(self.trigger, window))] if self.trigger else 0
        return Spin(stops, window, wins, self.handed_back(sum([w.prize for w in wins])), awarded)

    def handed_back(self, won: Wholes) -> Wholes:
        """The prizes of a window and, where the machine returns it, a winner's stake."""
        total: Wholes = won + (won > 0) * self.stake_back
        return total

    def expanded(self, column: Line) -> Line:
        """What lines and ways to win see of one reel."""
        wild = self.machine.wild
        covers = self.machine.expanding_wild and wild in column
        return (wild,) * len(column) if wild and covers else column

    def run_hits(self, run: Run, counts: Sequence[int]) -> tuple[Hit, ...]:
        """What a symbol wins, from how many places of each reel match it."""
        length = run.longest(counts)
        if not (length and self.pays[rule := run.rules[length]]):
            return ()
        return (Hit(rule, self.pays[rule] * prod(counts[:length]), range(length)),)

    def _wins(self, window: Window) -> Iterator[Win]:
        """The prizes of each line or run, then the best prize of each scatter."""
        columns = [*map(self.expanded, zip(*window, strict=True))]
        for number, rows in enumerate(self.machine.lines):
            for hit in self.line_hits(tuple(map(tuple.__getitem__, columns, rows))):
                yield Win(hit.rule, number, hit.prize, tuple((rows[r], r) for r in hit.reels))
        for run in self.runs:
            places = [[row for row, s in enumerate(each) if s in run.accepts] for each in columns]
            for hit in self.run_hits(run, [*map(len, places)]):
                cells = tuple((row, reel) for reel in hit.reels for row in places[reel])
                yield Win(hit.rule, None, hit.prize, cells, hit.prize // self.pays[hit.rule])
        for symbols, _, winners in self.scatters:
            if (rule := winners[len(cells := cells_of(symbols, window))]) is not None:
                yield Win(rule, None, self.pays[rule], cells)

    def _line_hits(self, line: Line) -> tuple[Hit, ...]:
        left, right = self._best(self.patterns, line), self._best(self.from_right, line)
        if left and right and self._is_one_run(left.rule, right.rule, line):
            return (right if right.prize > left.prize else left,)
        return tuple(filter(None, (left, right)))

    def _is_one_run(self, left: int, right: int, line: Line) -> bool:
        across = self.across[right]
        return self.across.get(left) == across and across.match(line) is not None

    def _best(self, patterns: Mapping[int, InOrder | Anywhere], line: Line) -> Hit | None:
        factor = prod(self.machine.multipliers.get(symbol, 1) for symbol in line)
        best, highest, boost = None, 0, self.machine.wild_multiplier
        for index, pattern in patterns.items():
            prize = self.pays[index]
            if prize * factor * boost <= highest:
                break
            if (reels := pattern.match(line)) is not None:
                if not self._rules[index].flat:
                    prize *= factor * (boost if boost > 1 and pattern.has_a_stand_in(line) else 1)
                if prize > highest:
                    best, highest = Hit(index, prize, reels), prize
        return best

    def _by_symbols(self, rules: list[int]) -> dict[Symbols, list[int]]:
        found: dict[Symbols, list[int]] = {}
        for index in rules:
            found.setdefault(members(self.machine, self._rules[index].terms[0]), []).append(index)
        return found

    def _scatter(self, symbols: Symbols, rules: list[int]) -> Scatter:
        paying = [(index, self._rules[index].count) for index in rules if self.pays[index]]
        winners = [next((at for at, least in paying if n >= least), None) for n in self._in_view]
        return Scatter(symbols, rules, winners)

    def _run(self, symbols: Symbols, rules: list[int]) -> Run:
        by_length = {self._rules[at].count: at for at in reversed(rules)}
        return Run(self._with_wild(symbols), rules, by_length)

    def _with_wild(self, symbols: Symbols) -> Symbols:
        wild = self.machine.wild
        return symbols if wild is None or symbols <= self._scattered else symbols | {wild}

    def _pattern(self, rule: Rule) -> InOrder | Anywhere:
        if rule.kind not in ("any", "alike"):
            return self._in_order(rule)
        counted = rule.terms or [(symbol,) for symbol in self.machine.symbols]
        real = (members(self.machine, term) for term in counted)
        return Anywhere(rule.count, tuple((each, self._with_wild(each)) for each in real))

    def _in_order(self, rule: Rule, length: int = 0) -> InOrder:
        real = [members(self.machine, term) for term in rule.terms] * (length or rule.count or 1)
        real += [frozenset()] * (len(self.reels) - len(real))
        accepts = tuple(self._with_wild(each) or None for each in real)
        return InOrder(accepts, tuple(self._with_wild(each) - each for each in real))


def cells_of(symbols: Symbols, window: Window) -> Cells:
    return tuple(
        (row, reel)
        for row, shown in enumerate(window)
        for reel, symbol in enumerate(shown)
        if symbol in symbols
    )
