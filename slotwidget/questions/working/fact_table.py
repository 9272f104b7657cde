"""A table of every way that given events can come out. An event is the rows in which it happens."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import combinations, product
from typing import TypeAlias

from slotwidget.questions.space import Cell, Space
from slotwidget.questions.syntax import Span
from slotwidget.questions.terms import Constant, Term, in_a_row, joined, leaves
from slotwidget.questions.working.tutor import Tutor

Rows: TypeAlias = frozenset[int]

_MOST_CELLS = 200
_ONE = Constant("number", Span(), 1)


class FactTable:
    """The Venn diagram of some variables. In each list in `factors`, one event happens."""

    def __init__(self, tutor: Tutor, variables: list[Term], factors: list[list[Term]]) -> None:
        self._tutor, self._variables = tutor, set(variables)
        self._space = self._possible_rows(variables)
        self.everything = frozenset(range(self._space.size))
        self.names: dict[Rows, str] = {}  # of each event, as it was first met
        self.factors = [[event for event in factor if self.rows(event)] for factor in factors]

    @property
    def cases_of_draws(self) -> list[Term]:
        """The events whose chances come from the set-up's draws, and from no fact."""
        named = self._tutor.structure.facts.events
        return [case for case in self.factors[0] if leaves(case)[0] not in named]

    def rows(self, event: Term) -> Rows:
        happens = self._tutor.solver.values_or_none(event, self._space)
        rows = frozenset(at for at, each in enumerate(happens) if each)
        if rows not in self.names:
            self.names[rows] = self._tutor.notation(event)
        return rows

    def regions(self) -> list[Rows]:
        """The smallest events that can happen: those that take one from each factor."""
        every = [self.rows(in_a_row("and", choice)) for choice in product(*self.factors)]
        return [rows for rows in every if rows]

    def covers(self, *events: Term | None) -> bool:
        """Whether the table has all the variables of some events."""
        return self._variables.issuperset(leaves(*filter(None, events)))

    def _possible_rows(self, variables: list[Term]) -> Space:
        """Every way for the variables to come out, but for those that a fact rules out."""
        solver, facts = self._tutor.solver, self._tutor.structure.facts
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
            if self.covers(event) and len(leaves(event)) > 1:
                table = table.where(solver.values_or_none(event, table))
        return table


def table_for(tutor: Tutor, events: Sequence[Term]) -> FactTable | None:
    """The table for all the facts or, if that is too large, for just some events' own variables."""
    facts, own = tutor.structure.facts, leaves(*events)
    if not any(leaf in facts.events for leaf in own):
        return None
    said = [term for each in facts.chances for term in (each.event, each.given) if term]
    for variables in (leaves(*facts.events, *said, *events), own):
        factors = _factors(tutor, variables)
        if math.prod(len(factor) + 1 for factor in factors) <= _MOST_CELLS:
            return FactTable(tutor, variables, factors)
    return None


def subsets(events: Sequence[Term], least: int) -> list[tuple[Term, ...]]:
    """Each choice of at least so many of some events, the smallest first."""
    return [some for size in range(least, len(events) + 1) for some in combinations(events, size)]


def _factors(tutor: Tutor, variables: list[Term]) -> list[list[Term]]:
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
