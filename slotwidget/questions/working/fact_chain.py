"""A chance from given facts, as a chain of named rules.

Each rule is an equation between some events' chances, and gives any one of them from the others.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple, TypeAlias

from slotwidget.common.exact_numbers import Number, ratio
from slotwidget.common.pen import Pen
from slotwidget.questions.terms import Term, in_a_row, joined
from slotwidget.questions.working.derivation import Derivation
from slotwidget.questions.working.fact_table import FactTable, Rows, subsets, table_for
from slotwidget.questions.working.tutor import Tutor

ALREADY_GIVEN = "There is nothing to work out: this is one of the facts."


class _Conditional(NamedTuple):
    """A given conditional chance."""

    name: str
    chance: Number


_Operand: TypeAlias = Rows | _Conditional


class _Rule(NamedTuple):
    """The chance of the `whole` is a sum of the chances of some parts, or else their product."""

    name: str
    whole: Rows
    parts: tuple[Rows, ...]
    signs: tuple[int, ...] = ()  # of the parts in a sum. A product has none
    factor: _Conditional | None = None  # one more, in a product


class _Known(NamedTuple):
    chance: Number
    rule: _Rule | None = None  # None if it was given
    steps: frozenset[Rows] = frozenset()  # the events that had to be worked out, itself included


def by_facts(tutor: Tutor, *events: Term) -> Derivation | None:
    """The steps to the chance of each of some events, if the usual rules reach them all."""
    table = table_for(tutor, events)
    return _Chain(tutor, table).to(events) if table else None


class _Chain:
    def __init__(self, tutor: Tutor, table: FactTable) -> None:
        self.tutor, self._table = tutor, table
        self._known: dict[Rows, _Known] = {frozenset(): _Known(0)}
        for case in table.cases_of_draws:
            self._known[table.rows(case)] = _Known(tutor.solver.chance(case))

    def to(self, events: Sequence[Term]) -> Derivation | None:
        rules = [
            *self._from_given_chances(),
            *self._from_disjoint_events(),
            *self._from_independent_events(),
            *self._addition_rules(),
            *self._splits(),
        ]
        targets = [self._table.rows(event) for event in events]
        self._table.names.update(zip(targets, map(self.tutor.notation, events), strict=True))
        rules += self._for_any_event(targets)
        while not all(target in self._known for target in targets):
            if not self._learn_from(rules):
                return None
        needed = frozenset().union(*(self._known[target].steps for target in targets))
        in_order = [rows for rows in self._known if rows in needed]
        if not in_order:
            said = [f"{self._p(x)} is {self.tutor.number(self._known[x].chance)}" for x in targets]
            return Derivation(ALREADY_GIVEN, [f"As given, {' and '.join(said)}."])
        hint = f"{self._statement(in_order[0])}."
        if len(in_order) > 1 or len(targets) > 1:
            hint = f"Find {self._p(in_order[0])} first. {hint}"
        return Derivation(hint, [self._step(rows) for rows in in_order])

    def _from_given_chances(self) -> Iterator[_Rule]:
        """The rules that conditional chances give. A plain chance is just noted as known."""
        facts = self.tutor.structure.facts
        for event, given, value in facts.chances:
            if not self._table.covers(event, given):
                continue
            if given is None:
                self._known[self._table.rows(event)] = _Known(value)
                continue
            for then, chance in ((event, value), (joined("not", event), 1 - value)):
                both, condition = (
                    self._table.rows(joined("and", given, then)),
                    self._table.rows(given),
                )
                factor = _Conditional(self.tutor.p(then, given), chance)
                yield _Rule("The multiplication rule", both, (condition,), factor=factor)

    def _from_disjoint_events(self) -> Iterator[_Rule]:
        for events in self.tutor.structure.facts.disjoint:
            inside = [event for event in events if self._table.covers(event)]
            for some in subsets(inside, least=2):
                either = self._table.rows(in_a_row("or", some))
                parts = tuple(map(self._table.rows, some))
                yield _Rule("Disjoint events add", either, parts, (1,) * len(parts))

    def _from_independent_events(self) -> Iterator[_Rule]:
        for events in self.tutor.structure.facts.independent:
            choices = [(x, joined("not", x), None) for x in events if self._table.covers(x)]
            for choice in product(*choices):
                chosen = [event for event in choice if event]
                if len(chosen) > 1:
                    both = self._all_of(chosen)
                    parts = tuple(map(self._table.rows, chosen))
                    yield _Rule("Independent events multiply", both, parts)

    def _addition_rules(self) -> Iterator[_Rule]:
        events = [factor[0] for factor in self._table.factors if factor]
        for some in (*combinations(events, 2), *combinations(events, 3)):
            overlaps = subsets(some, least=1)
            parts = tuple(map(self._all_of, overlaps))
            signs = tuple(1 if len(overlap) % 2 else -1 for overlap in overlaps)
            yield _Rule("The addition rule", self._table.rows(in_a_row("or", some)), parts, signs)

    def _splits(self) -> Iterator[_Rule]:
        """Each way to split a part of the table by a factor that it leaves open."""
        factors = self._table.factors
        for choice in product(*([None, *factor] for factor in factors)):
            for at, factor in enumerate(factors):
                if any(choice) and choice[at] is None:
                    splits = [self._all_of([*choice[:at], x, *choice[at + 1 :]]) for x in factor]
                    parts = tuple(rows for rows in splits if rows)
                    yield _Rule("Total probability", self._all_of(choice), parts, (1,) * len(parts))

    def _all_of(self, events: Sequence[Term | None]) -> Rows:
        return self._table.rows(in_a_row("and", [event for event in events if event]))

    def _for_any_event(self, targets: list[Rows]) -> Iterator[_Rule]:
        smallest = self._table.regions()
        for rows, name in list(self._table.names.items()):
            rest = self._table.everything - rows
            self._table.names.setdefault(rest, f"not ({name})" if " " in name else f"not {name}")
            yield _Rule("The complement", rest, (self._table.everything, rows), (1, -1))
        self._known[self._table.everything] = _Known(1)
        for factor in self._table.factors:
            parts = tuple(map(self._table.rows, factor))
            yield _Rule("The cases add up to 1", self._table.everything, parts, (1,) * len(parts))
        for target in targets:
            parts = tuple(cell for cell in smallest if cell <= target)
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

    def _right_side(self, rule: _Rule, rows: Rows) -> list[tuple[int, _Operand]]:
        """A rule solved for one event: terms to add or take off, or to multiply or divide by."""
        terms: list[tuple[int, _Operand]]
        terms = list(zip(rule.signs or [1] * len(rule.parts), rule.parts, strict=True))
        if rule.factor:
            terms.append((1, rule.factor))
        if rows == rule.whole:
            return terms
        own = next(sign for sign, term in terms if term == rows)
        moved = [(own, rule.whole), *((-own * sign, x) for sign, x in terms if x != rows)]
        return sorted(moved, key=lambda term: -term[0])

    def _chance_of(self, term: _Operand) -> Number:
        return term.chance if isinstance(term, _Conditional) else self._known[term].chance

    def _p(self, term: _Operand) -> str:
        if isinstance(term, _Conditional):
            return term.name
        return "1" if term == self._table.everything else f"P({self._table.names[term]})"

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
