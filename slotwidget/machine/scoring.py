"""The one prize function, which judges a window."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from math import prod
from operator import getitem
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
        rules, terms = machine.rules, machine.free_spins
        self.machine, self._rules = machine, rules
        self.offsets = row_offsets(machine.rows)
        self.stake_back = machine.stake if machine.returns_stake else 0
        self.reels, factor = machine.reels, 1
        if free and terms:
            self.reels, factor = terms.reels or machine.reels, terms.multiplier
        self.pays = [rule.pays if rule.flat else rule.pays * factor for rule in rules]

        self._in_view = range(len(machine.reels) * machine.rows + 1)  # how many of a symbol can be
        self.trigger: Symbols = frozenset()  # the scatter that awards free spins
        self.awards = [0] * len(self._in_view)  # the free spins for each number of it in view
        if terms and (terms.retrigger or not free):
            self.trigger = frozenset([terms.scatter])
            self.awards = [terms.award(count) for count in self._in_view]

        # Highest first, so that a tie goes to the earlier row.
        by_prize = sorted(range(len(rules)), key=lambda index: -self.pays[index])
        scatters = self._by_symbols([at for at in by_prize if rules[at].kind == "scatter"])
        self.scatters = [self._scatter(*each) for each in scatters.items()]
        self._scattered = frozenset([terms.scatter] if terms else []).union(*scatters)

        others = [at for at in by_prize if rules[at].kind != "scatter"]
        self.runs: list[Run] = []
        self.patterns: dict[int, InOrder | Anywhere] = {}
        if machine.ways:
            self.runs = [self._run(*each) for each in self._by_symbols(others).items()]
        else:
            self.patterns = {at: self._pattern(rules[at]) for at in others}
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
        """The rows of symbols on show at these stops."""
        pairs = zip(self.reels, stops, strict=True)
        columns = [symbols_at(reel, stop, self.offsets) for reel, stop in pairs]
        return tuple(zip(*columns, strict=True))

    def _spin(self, stops: Stops) -> Spin:
        window = self.window(stops)
        wins = tuple(self._wins(window))
        prize = self.handed_back(sum([win.prize for win in wins]))
        awarded = self.awards[len(cells_of(self.trigger, window))] if self.trigger else 0
        return Spin(stops, window, wins, prize, awarded)

    def handed_back(self, won: Wholes) -> Wholes:
        """The prizes of a window and, where the machine returns it, a winner's stake."""
        # `won` may be one prize or an array of them, so a mask stands in for an `if`.
        total: Wholes = won + (won > 0) * self.stake_back
        return total

    def expanded(self, column: Line) -> Line:
        """One reel's column as lines and ways to win see it, after any wild has expanded."""
        wild = self.machine.wild
        if self.machine.expanding_wild and wild and wild in column:
            return (wild,) * len(column)
        return column

    def run_hits(self, run: Run, counts: Sequence[int]) -> tuple[Hit, ...]:
        """The prize of one symbol's ways to win, from how many places of each reel match it."""
        length = run.longest(counts)
        if not length:
            return ()
        rule = run.rules[length]
        prize = self.pays[rule] * prod(counts[:length])
        return (Hit(rule, prize, range(length)),) if prize else ()

    def _wins(self, window: Window) -> Iterator[Win]:
        """The prizes of each line or run, then the best prize of each scatter."""
        columns = [self.expanded(column) for column in zip(*window, strict=True)]
        for number, rows in enumerate(self.machine.lines):
            line = tuple(map(getitem, columns, rows))  # columns[reel][rows[reel]], but quicker
            for hit in self.line_hits(line):
                cells = tuple((rows[reel], reel) for reel in hit.reels)
                yield Win(hit.rule, number, hit.prize, cells)
        for run in self.runs:
            places = [
                [row for row, symbol in enumerate(column) if symbol in run.accepts]
                for column in columns
            ]
            for hit in self.run_hits(run, list(map(len, places))):
                cells = tuple((row, reel) for reel in hit.reels for row in places[reel])
                yield Win(hit.rule, None, hit.prize, cells, hit.prize // self.pays[hit.rule])
        for symbols, _, winners in self.scatters:
            cells = cells_of(symbols, window)
            rule = winners[len(cells)]
            if rule is not None:
                yield Win(rule, None, self.pays[rule], cells)

    def _line_hits(self, line: Line) -> tuple[Hit, ...]:
        """The best prize of a line from the left and, on a machine that has it, from the right."""
        left, right = self._best(self.patterns, line), self._best(self.from_right, line)
        if left and right and self._is_one_run(left.rule, right.rule, line):
            return (right if right.prize > left.prize else left,)
        return tuple(filter(None, (left, right)))

    def _is_one_run(self, left: int, right: int, line: Line) -> bool:
        """Whether rules from the left and from the right both read one run across every reel."""
        across = self.across[right]
        return self.across.get(left) == across and across.match(line) is not None

    def _best(self, patterns: Mapping[int, InOrder | Anywhere], line: Line) -> Hit | None:
        """The highest prize that some patterns give a line. They come highest first."""
        factor = prod(self.machine.multipliers.get(symbol, 1) for symbol in line)
        wild_factor = self.machine.wild_multiplier
        best, highest = None, 0
        for index, pattern in patterns.items():
            prize = self.pays[index]
            if prize * factor * wild_factor <= highest:
                break
            reels = pattern.match(line)
            if reels is None:
                continue
            if not self._rules[index].flat:
                prize *= factor
                if wild_factor > 1 and pattern.has_a_stand_in(line):
                    prize *= wild_factor
            if prize > highest:
                best, highest = Hit(index, prize, reels), prize
        return best

    def _by_symbols(self, rules: list[int]) -> dict[Symbols, list[int]]:
        """The indices of some counting rules, grouped by the symbols that they count."""
        found: dict[Symbols, list[int]] = {}
        for index in rules:
            found.setdefault(members(self.machine, self._rules[index].terms[0]), []).append(index)
        return found

    def _scatter(self, symbols: Symbols, rules: list[int]) -> Scatter:
        paying = [(index, self._rules[index].count) for index in rules if self.pays[index]]
        winners = []
        for count in self._in_view:
            met = (index for index, least in paying if count >= least)
            winners.append(next(met, None))
        return Scatter(symbols, rules, winners)

    def _run(self, symbols: Symbols, rules: list[int]) -> Run:
        by_length = {self._rules[at].count: at for at in reversed(rules)}
        return Run(self._with_wild(symbols), rules, by_length)

    def _with_wild(self, symbols: Symbols) -> Symbols:
        """Some symbols together with the wild, which never stands in for a scatter."""
        wild = self.machine.wild
        return symbols if wild is None or symbols <= self._scattered else symbols | {wild}

    def _pattern(self, rule: Rule) -> InOrder | Anywhere:
        if rule.kind not in ("any", "alike"):
            return self._in_order(rule)
        counted = rule.terms or [(symbol,) for symbol in self.machine.symbols]
        real = (members(self.machine, term) for term in counted)
        return Anywhere(rule.count, tuple((each, self._with_wild(each)) for each in real))

    def _in_order(self, rule: Rule, length: int = 0) -> InOrder:
        """The pattern of a rule that names each reel, or of a run of this length or its own."""
        real = [members(self.machine, term) for term in rule.terms] * (length or rule.count or 1)
        real += [frozenset()] * (len(self.reels) - len(real))
        accepts = tuple(self._with_wild(each) or None for each in real)
        return InOrder(accepts, tuple(self._with_wild(each) - each for each in real))


def cells_of(symbols: Symbols, window: Window) -> Cells:
    """The row and the reel of each place in a window that shows one of these symbols."""
    return tuple(
        (row, reel)
        for row, shown in enumerate(window)
        for reel, symbol in enumerate(shown)
        if symbol in symbols
    )
