"""What a question's picture is of, and the weights that it shows."""

import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from slotwidget.common.formatting import percent, written
from slotwidget.common.wording import listed
from slotwidget.questions import terms
from slotwidget.questions.english import English
from slotwidget.questions.polynomial import Unknown
from slotwidget.questions.solver import PICKED, Solver
from slotwidget.questions.sources import Mixture, is_an_urn
from slotwidget.questions.terms import Measure, Term, leaves, measures, operands
from slotwidget.questions.values import RELATIONS
from slotwidget.questions.working.chances import lateness

LOOKS = ("hit", "miss", "hit out", "miss out")

Parts = list[Any]  # the weight of each look
Cells = dict[tuple[Any, ...], Parts]

_MOST_COUNTED = 10**9


class Group(NamedTuple):
    """Values that are drawn as one."""

    label: str
    values: list[Any]
    symbol: str = ""


def added(parts: Iterable[Parts]) -> Parts:
    return [*map(sum, zip([0] * len(LOOKS), *parts, strict=True))]


def look_of(parts: Parts) -> str:
    """One look for a node or a cell. A mixture is "part" of the event."""
    hit, miss, _, miss_out = parts
    if hit:
        return "part" if miss else "hit"
    return "miss" if miss else "miss out" if miss_out else "hit out"


class Focus(English):
    """The measure of a question that has most to show."""

    def __init__(self, solver: Solver, question: Term) -> None:
        super().__init__(solver.source)
        self.solver = solver
        self.measure = max(measures(question), key=lambda each: len(_variables(each)))
        self.is_the_question = self.measure == question
        self.event = self.measure.subjects[0] if self.measure.name == "P" else None
        self.variables = _variables(self.measure)
        if len(self.variables) == 1 and self.event:  # show what came before it, as a tree would
            if isinstance(solver.source, Mixture) and leaves(self.event) != [PICKED]:
                self.variables.insert(0, PICKED)
            elif is_an_urn(solver.source) and lateness(self.event) > 0 and not self.measure.repeat:
                self.variables.insert(0, terms.Place("symbol", self.event.span, 0, None))

    @property
    def subject(self) -> Term:
        """The one variable whose distribution bears most on the question."""
        if not self.event:
            return self.measure.subjects[0]
        compared = {
            side
            for each in self.event.walk()
            for side in operands(each, *RELATIONS)
            if leaves(side)
        }
        if len(compared) == 1:
            return compared.pop()
        return self.measure.repeat or _variable_of(self.event)

    def cells(self, variables: Sequence[Term], keeps_all: bool = False) -> Cells:
        """The weights by the variables' values; with no event, of what the condition leaves."""
        solver, given = self.solver, self.measure.given
        space = solver.listed_space(self.measure, 0.004, *variables)
        if not (self.event or keeps_all):
            space = solver.given(space, given)
        hits, meets = (
            solver.values(term, space, strict=False) if term else [default] * len(space.weights)
            for term, default in ((self.event, False), (given, True))
        )
        columns = [solver.values(each, space, strict=False) for each in variables]
        cells: Cells = {}
        for weight, hit, meet, *values in zip(space.weights, hits, meets, *columns, strict=True):
            key = tuple(math.inf if isinstance(each, Unknown) else each for each in values)
            cells.setdefault(key, [0] * len(LOOKS))[(not hit) + 2 * (not meet)] += weight
        return cells

    def groups(self, variable: Term, values: Iterable[Any], most: int) -> list[Group]:
        """A variable's values in their natural order, merged if there are too many."""
        order = [
            *self.solver.names,
            *(name for each in self.solver.devices for name in each.symbols),
        ]

        def rank(value: Any) -> tuple[Any, ...]:
            if isinstance(value, str):
                return 0, order.index(value) if value in order else len(order), value
            return (1,) if value is None else (0, not value if variable.kind == "event" else value)

        distinct = sorted({*values}, key=rank)
        size = math.ceil(len(distinct) / most)
        return [
            self._group(variable, distinct[at : at + size]) for at in range(0, len(distinct), size)
        ]

    def heading(self, variable: Term) -> str:
        if isinstance(variable, terms.Shows):
            return self.phrase(_variable_of(variable))
        return self.clause(variable) if variable.kind == "event" else self.phrase(variable)

    def key(self, cells: Cells, shape: str = "") -> list[tuple[str, str]]:
        hit, miss, *out = added(cells.values())
        total, entries = hit + miss + sum(out), []
        if self.event:
            entries.append((f"hit {shape}", f"{share(hit, total)} where {self.clause(self.event)}"))
        if self.event or sum(out):
            entries.append(
                (f"miss {shape}", (f"{share(miss, total)} {'where not' if self.event else 'left'}"))
            )
        return entries + [("miss out", f"{share(sum(out), total)} ruled out")] * bool(sum(out))

    def _group(self, variable: Term, values: list[Any]) -> Group:
        if isinstance(variable, terms.Shows) and values != [None]:
            names = listed(variable.names, "or")
            return Group(names if values[0] else f"not {names}", values)
        if len(values) == 1:
            is_a_symbol = isinstance(variable, terms.Place)
            return Group(written(values[0]), values, str(values[0]) * is_a_symbol)
        if isinstance(values[0], str):
            return Group(", ".join(map(written, values)), values)
        return Group(
            f"{written(values[0])} to {written(values[-1])}".replace(" to more", " or more"), values
        )


def share(weight: Any, total: Any) -> str:
    """A count, where the counts are whole and can be read."""
    return (
        f"{weight:,}"
        if isinstance(total, int) and total < _MOST_COUNTED
        else percent(weight / total, 2)
    )


def regrouped(cells: Cells, axes: Sequence[Sequence[Group]]) -> dict[tuple[int, ...], Parts]:
    """The weights by the place of each value's group."""
    places = [
        {value: at for at, group in enumerate(axis) for value in group.values} for axis in axes
    ]
    merged: dict[tuple[int, ...], Parts] = {}
    for key, parts in cells.items():
        place = tuple(each[value] for each, value in zip(places, key, strict=True))
        merged[place] = added([parts, merged[place]]) if place in merged else parts
    return merged


def _variables(measure: Measure) -> list[Term]:
    if measure.name != "P":
        return list(measure.subjects)
    event = measure.subjects[0]
    events = (measure.given, event) if measure.given else operands(event, "and", "or") or (event,)
    return sorted((PICKED if leaves(each) == [PICKED] else each for each in events), key=lateness)


def _variable_of(event: Term) -> Term:
    if isinstance(event, terms.Shows):
        return terms.Place("symbol", event.span, event.reel, event.row)
    return event.subject if isinstance(event, terms.OneOf) else event
