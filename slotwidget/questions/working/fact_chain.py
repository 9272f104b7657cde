"""A chance from given facts, as a chain of named rules.

Each event is the set of rows in which it happens, in a table of every way that things can go.
Each rule is an equation between some events' chances, and gives any one of them from the others.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple, TypeAlias

from slotwidget.common.exact_numbers import Number, ratio
from slotwidget.questions.space import Cell, Space
from slotwidget.questions.syntax import Span
from slotwidget.questions.terms import Constant, Term, in_a_row, joined, leaves
from slotwidget.questions.working.derivation import Derivation
from slotwidget.questions.working.equations import Pen
from slotwidget.questions.working.tutor import Tutor

Rows: TypeAlias = frozenset[int]

_MOST_CELLS = 200
_ONE = Constant("number", Span(), 1)


class _Rule(NamedTuple):
    """The chance of the `whole` is a sum of the chances of some parts, or else their product."""

    name: str
    whole: Rows
    parts: tuple[Rows, ...]
    signs: tuple[int, ...] = ()  # of the parts in a sum. A product has none
    factor: tuple[str, Number] | None = None  # a given conditional chance, in a product


class _Known(NamedTuple):
    chance: Number
    rule: _Rule | None = None  # None if it was given
    steps: frozenset[Rows] = frozenset()  # the events that had to be worked out, itself included


def by_facts(tutor: Tutor, *events: Term) -> Derivation | None:
    """The steps to the chance of each of some events, if the usual rules reach them all."""
    facts = tutor.structure.facts
    own = leaves(*events)
    if not any(leaf in facts.events for leaf in own):
        return None
    said = (term for each in facts.chances for term in (each.event, each.given) if term)
    for variables in (leaves(*facts.events, *said, *events), own):
        factors = _factors(tutor, variables)
        if math.prod(len(factor) + 1 for factor in factors) <= _MOST_CELLS:
            return _Chain(tutor, variables, factors).to(events)
    return None


def _factors(tutor: Tutor, variables: list[Term]) -> list[list[Term]]:
    """Lists of events, in each of which exactly one happens."""
    facts = tutor.structure.facts
    left = [each for each in variables if each in facts.events]
    factors = []
    if of_draws := [each for each in variables if each not in left]:
        factors.append([case for case, _, _ in tutor.cases(of_draws, _ONE)])
    for events in facts.disjoint:
        if all(event in left for event in events):
            left = [each for each in left if each not in events]
            factors.append([*events, joined("not", in_a_row("or", events))])
    return factors + [[event, joined("not", event)] for event in left]


class _Chain:
    def __init__(self, tutor: Tutor, variables: list[Term], factors: list[list[Term]]) -> None:
        self.tutor, self._variables = tutor, set(variables)
        self._table = self._possible_rows(variables)
        self._everything = frozenset(range(self._table.size))
        self._names: dict[Rows, str] = {}
        self._known: dict[Rows, _Known] = {frozenset(): _Known(0)}
        self._factors = [[event for event in factor if self._rows(event)] for factor in factors]
        for case in self._factors[0]:
            if leaves(case)[0] not in tutor.structure.facts.events:  # so it is about a draw
                self._known[self._rows(case)] = _Known(tutor.solver.chance(case))

    def _possible_rows(self, variables: list[Term]) -> Space:
        """Every way for the variables to come out, but for those that a fact rules out."""
        solver, facts = self.tutor.solver, self.tutor.structure.facts
        named = [each for each in variables if each in facts.events]
        base = solver.space(*(each for each in variables if each not in named))
        outcomes = list(product((True, False), repeat=len(named)))
        columns: dict[Term, Sequence[Cell]] = {
            term: [cell for cell in cells for _ in outcomes] for term, cells in base.columns.items()
        }
        for at, event in enumerate(named):
            columns[event] = [outcome[at] for outcome in outcomes] * base.size
        table = Space(columns, [1] * (len(outcomes) * base.size))
        sure = [each.event for each in facts.chances if each.value == 1 and not each.given]
        for events in facts.disjoint:
            sure += [joined("not", joined("and", *pair)) for pair in combinations(events, 2)]
        for event in sure:
            if self._in_play(event) and len(leaves(event)) > 1:
                table = table.where(solver.values_or_none(event, table))
        return table

    def to(self, events: Sequence[Term]) -> Derivation | None:
        rules = [*self._from_facts(), *self._from_the_table()]
        targets = [self._rows(event) for event in events]
        self._names.update(zip(targets, map(self.tutor.notation, events), strict=True))
        rules += self._for_any_event(targets)
        while not all(target in self._known for target in targets):
            if not self._learn_from(rules):
                return None
        needed = frozenset().union(*(self._known[target].steps for target in targets))
        in_order = [rows for rows in self._known if rows in needed]
        if not in_order:
            said = [f"{self._p(x)} is {self.tutor.number(self._known[x].chance)}" for x in targets]
            return Derivation("Look at what is given.", [f"As given, {' and '.join(said)}."])
        hint = f"Find {self._p(in_order[0])} first. {self._statement(in_order[0])}."
        return Derivation(hint, [self._step(rows) for rows in in_order])

    def _rows(self, event: Term) -> Rows:
        happens = self.tutor.solver.values_or_none(event, self._table)
        rows = frozenset(at for at, each in enumerate(happens) if each)
        self._names.setdefault(rows, self.tutor.notation(event))
        return rows

    def _in_play(self, *events: Term | None) -> bool:
        return self._variables.issuperset(leaves(*filter(None, events)))

    def _from_facts(self) -> Iterator[_Rule]:
        facts, notation = self.tutor.structure.facts, self.tutor.notation
        for event, given, value in facts.chances:
            if not self._in_play(event, given):
                continue
            if given is None:
                self._known[self._rows(event)] = _Known(value)
                continue
            for then, chance in ((event, value), (joined("not", event), 1 - value)):
                both, condition = self._rows(joined("and", given, then)), self._rows(given)
                factor = f"P({notation(then)} | {notation(given)})", chance
                yield _Rule("The multiplication rule", both, (condition,), factor=factor)
        for events in facts.disjoint:
            inside = [event for event in events if self._in_play(event)]
            for size in range(2, len(inside) + 1):
                for some in combinations(inside, size):
                    either, parts = self._rows(in_a_row("or", some)), tuple(map(self._rows, some))
                    yield _Rule("Disjoint events add", either, parts, (1,) * size)
        for events in facts.independent:
            choices = [(x, joined("not", x), None) for x in events if self._in_play(x)]
            for choice in product(*choices):
                chosen = [event for event in choice if event]
                if len(chosen) > 1:
                    both, parts = (
                        self._rows(in_a_row("and", chosen)),
                        tuple(map(self._rows, chosen)),
                    )
                    yield _Rule("Independent events multiply", both, parts)

    def _from_the_table(self) -> Iterator[_Rule]:
        """The addition rule, and each way to split a cell of the table into smaller ones."""
        events = [factor[0] for factor in self._factors if factor]
        for size in (2, 3):
            for some in combinations(events, size):
                overlaps = [x for count in range(1, size + 1) for x in combinations(some, count)]
                parts = tuple(self._rows(in_a_row("and", overlap)) for overlap in overlaps)
                signs = tuple(1 if len(overlap) % 2 else -1 for overlap in overlaps)
                yield _Rule("The addition rule", self._rows(in_a_row("or", some)), parts, signs)
        for choice in product(*([None, *factor] for factor in self._factors)):
            cell = [event for event in choice if event]
            for at, factor in enumerate(self._factors):
                if cell and choice[at] is None:
                    splits = ([*choice[:at], event, *choice[at + 1 :]] for event in factor)
                    parts = tuple(self._rows(in_a_row("and", [*filter(None, x)])) for x in splits)
                    whole, parts = self._rows(in_a_row("and", cell)), tuple(filter(None, parts))
                    yield _Rule("Total probability", whole, parts, (1,) * len(parts))

    def _for_any_event(self, targets: list[Rows]) -> Iterator[_Rule]:
        smallest = [self._rows(in_a_row("and", choice)) for choice in product(*self._factors)]
        for rows, name in list(self._names.items()):
            rest = self._everything - rows
            self._names.setdefault(rest, f"not ({name})" if " " in name else f"not {name}")
            yield _Rule("The complement", rest, (self._everything, rows), (1, -1))
        self._known[self._everything] = _Known(1)
        for factor in self._factors:
            parts = tuple(map(self._rows, factor))
            yield _Rule("The cases add up to 1", self._everything, parts, (1,) * len(parts))
        for target in targets:
            parts = tuple(cell for cell in smallest if cell and cell <= target)
            yield _Rule("Disjoint events add", target, parts, (1,) * len(parts))

    def _learn_from(self, rules: list[_Rule]) -> bool:
        """Find each chance that is one rule away, by its shortest way. Say if there was any."""
        found: dict[Rows, _Known] = {}
        for rule in rules:
            unknown = [rows for rows in (rule.whole, *rule.parts) if rows not in self._known]
            if len(unknown) != 1 or not rule.parts or rule.whole in rule.parts:
                continue
            (rows,) = unknown
            chance = self._solved(rule, rows)
            others = (self._known[x].steps for x in (rule.whole, *rule.parts) if x != rows)
            steps = frozenset({rows}).union(*others)
            if chance is not None and (rows not in found or len(steps) < len(found[rows].steps)):
                found[rows] = _Known(chance, rule, steps)
        self._known |= found
        return bool(found)

    def _solved(self, rule: _Rule, rows: Rows) -> Number | None:
        terms = [(sign, self._chance_of(x)) for sign, x in self._right_side(rule, rows)]
        if rule.signs:
            return sum(sign * chance for sign, chance in terms)
        divisor = math.prod(chance for sign, chance in terms if sign < 0)
        return ratio(math.prod(x for sign, x in terms if sign > 0), divisor) if divisor else None

    def _right_side(self, rule: _Rule, rows: Rows) -> list[tuple[int, Rows | tuple[str, Number]]]:
        """A rule solved for one event: terms to add or take off, or to multiply or divide by."""
        terms: list[tuple[int, Rows | tuple[str, Number]]]
        terms = list(zip(rule.signs or [1] * len(rule.parts), rule.parts, strict=True))
        if rule.factor:
            terms.append((1, rule.factor))
        if rows == rule.whole:
            return terms
        own = next(sign for sign, term in terms if term == rows)
        moved = [(own, rule.whole), *((-own * sign, x) for sign, x in terms if x != rows)]
        return sorted(moved, key=lambda term: -term[0])

    def _chance_of(self, term: Rows | tuple[str, Number]) -> Number:
        return term[1] if isinstance(term, tuple) else self._known[term].chance

    def _p(self, term: Rows | tuple[str, Number]) -> str:
        if isinstance(term, tuple):
            return term[0]
        return "1" if term == self._everything else f"P({self._names[term]})"

    def _formula(self, rows: Rows, pen: Pen | None) -> str:
        """The right side for an event, in names or, with a pen, in numbers."""
        rule = self._known[rows].rule
        assert rule
        marks = {1: " + ", -1: " − "} if rule.signs else {1: " × ", -1: " ÷ "}
        text = ""
        for sign, term in self._right_side(rule, rows):
            if pen is None:
                shown = self._p(term)
            else:
                write = pen.factor if marks[sign] == " ÷ " else pen.number
                shown = write(self._chance_of(term))
            text += marks[sign] + shown if text else shown
        return text

    def _statement(self, rows: Rows) -> str:
        rule = self._known[rows].rule
        assert rule
        return f"{rule.name}: {self._p(rows)} = {self._formula(rows, None)}"

    def _step(self, rows: Rows) -> str:
        worked = self.tutor.equation(lambda pen: self._formula(rows, pen), self._known[rows].chance)
        return f"{self._statement(rows)} = {worked}."
