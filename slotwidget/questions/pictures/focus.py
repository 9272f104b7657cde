"""The subject of a question's picture, and the weights that the picture shows."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from slotwidget.common.exact_numbers import Number, Value
from slotwidget.common.formatting import percent, written
from slotwidget.common.wording import listed
from slotwidget.questions.arithmetic import RELATIONS
from slotwidget.questions.english import English
from slotwidget.questions.polynomial import Polynomial
from slotwidget.questions.solver import Solver
from slotwidget.questions.space import Weight
from slotwidget.questions.terms import (
    PICKED,
    Item,
    ItemIs,
    Measure,
    OneOf,
    Term,
    lateness,
    leaves,
    measures,
    operands,
)

_MOST_COUNTED = 10**9


@dataclass(slots=True)
class Split:
    """The weight of some results, split by whether the event happens and the condition is met."""

    hit: Weight = 0
    miss: Weight = 0
    hit_out: Weight = 0  # "out" is ruled out by the condition
    miss_out: Weight = 0

    @staticmethod
    def sum(splits: Iterable["Split"]) -> "Split":
        total = Split()
        for split in splits:
            total.hit += split.hit
            total.miss += split.miss
            total.hit_out += split.hit_out
            total.miss_out += split.miss_out
        return total

    def add(self, weight: Weight, *, happens: bool, meets: bool) -> None:
        if happens and meets:
            self.hit += weight
        elif meets:
            self.miss += weight
        elif happens:
            self.hit_out += weight
        else:
            self.miss_out += weight

    @property
    def kept(self) -> Weight:
        return self.hit + self.miss

    @property
    def ruled_out(self) -> Weight:
        return self.hit_out + self.miss_out

    @property
    def total(self) -> Weight:
        return self.kept + self.ruled_out

    def by_look(self) -> dict[str, Weight]:
        return {
            "hit": self.hit,
            "miss": self.miss,
            "hit out": self.hit_out,
            "miss out": self.miss_out,
        }

    @property
    def look(self) -> str:
        """One look for a whole node or cell. A mixture is "part" of the event."""
        if self.hit:
            return "part" if self.miss else "hit"
        if self.miss:
            return "miss"
        return "miss out" if self.miss_out else "hit out"

    @property
    def ink(self) -> str:
        """The look of text on that."""
        if not self.kept:
            return "soft"
        return "" if self.miss else "dark"


# None is no value, and infinity stands for all the waits that are too long to list.
Shown: TypeAlias = Value | None
Cells: TypeAlias = dict[tuple[Shown, ...], Split]  # by the values of some variables
Blocks: TypeAlias = dict[tuple[int, ...], Split]  # by the places of their groups


class Group(NamedTuple):
    """Values that are drawn as one."""

    label: str
    values: list[Shown]
    symbol: str = ""  # which has a drawing of its own


class Focus(English):
    """The measure of a question that has most to show, with its event and its variables."""

    def __init__(self, solver: Solver, question: Term) -> None:
        super().__init__(solver.experiment.words)
        self.solver = solver
        self.measure = max(measures(question), key=lambda each: len(_variables(each)))
        self.is_the_question = self.measure == question
        self.event = self.measure.subjects[0] if self.measure.name == "P" else None
        self.variables = _variables(self.measure)
        if len(self.variables) == 1 and self.event:  # show what came before it, as a tree would
            if solver.experiment.hypotheses and leaves(self.event) != [PICKED]:
                self.variables.insert(0, PICKED)
            elif self.words.is_sequential and lateness(self.event) > 0 and not self.measure.repeat:
                self.variables.insert(0, Item("symbol", self.event.span, 0, None))

    @property
    def subject(self) -> Term:
        """The one variable whose distribution bears most on the question."""
        if not self.event:
            return self.measure.subjects[0]
        sides = (side for term in self.event.walk() for side in operands(term, *RELATIONS))
        compared = {side for side in sides if leaves(side)}
        if len(compared) == 1:
            return compared.pop()
        return self.measure.repeat or _variable_of(self.event)

    def cells(self, variables: Sequence[Term], keeps_all: bool = False) -> Cells:
        """The weights by the variables' values. With no event, the condition is applied first."""
        solver, given = self.solver, self.measure.given
        space = solver.listed_space(self.measure, 0.004, *variables)
        if not (self.event or keeps_all):
            space = solver.given(space, given)
        happens = solver.values_or_none(self.event, space) if self.event else [False] * space.size
        meets = solver.values_or_none(given, space) if given else [True] * space.size
        columns = [solver.values_or_none(variable, space) for variable in variables]
        cells: Cells = {}
        for row, weight in enumerate(space.weights):
            values = (column[row] for column in columns)
            key = tuple(math.inf if isinstance(each, Polynomial) else each for each in values)
            if key not in cells:
                cells[key] = Split()
            cells[key].add(weight, happens=bool(happens[row]), meets=bool(meets[row]))
        return cells

    def groups(self, variable: Term, values: Iterable[Shown], most: int) -> list[Group]:
        """A variable's values in their natural order, merged if there are too many."""
        names = self.solver.names_in_order()

        def rank(value: Shown) -> tuple[Number, str]:
            if value is None:
                return math.inf, "last"
            if isinstance(value, str):
                return names.index(value) if value in names else len(names), value
            return -value if variable.kind == "event" else value, ""  # yes comes before no

        distinct = sorted(set(values), key=rank)
        size = math.ceil(len(distinct) / most)
        return [_group(variable, distinct[at : at + size]) for at in range(0, len(distinct), size)]

    def heading(self, variable: Term) -> str:
        if isinstance(variable, ItemIs):
            return self.phrase(_variable_of(variable))
        return self.clause(variable) if variable.kind == "event" else self.phrase(variable)

    def key(self, cells: Cells, shape: str = "") -> list[tuple[str, str]]:
        """Each look in a picture, with what it stands for."""
        every, entries = Split.sum(cells.values()), []
        hits, misses = share(every.hit, every.total), share(every.miss, every.total)
        if self.event:
            entries.append((f"hit {shape}", f"{hits} where {self.clause(self.event)}"))
            entries.append((f"miss {shape}", f"{misses} where not"))
        elif every.ruled_out:
            entries.append((f"miss {shape}", f"{misses} left"))
        if every.ruled_out:
            entries.append(("miss out", f"{share(every.ruled_out, every.total)} ruled out"))
        return entries


def can_be_counted(total: Weight) -> bool:
    """Whether results this many are shown as counts, and not as percentages."""
    return isinstance(total, int) and total < _MOST_COUNTED


def share(weight: Weight, total: Weight) -> str:
    return f"{weight:,}" if can_be_counted(total) else percent(weight / total, 2)


def places_of(groups: Sequence[Group]) -> dict[Shown, int]:
    """The place of each value's group."""
    return {value: place for place, group in enumerate(groups) for value in group.values}


def regrouped(cells: Cells, axes: Sequence[Sequence[Group]]) -> Blocks:
    """The cells, merged where their values fall in the same groups."""
    places = [places_of(groups) for groups in axes]
    blocks: Blocks = {}
    for values, split in cells.items():
        key = tuple(place[value] for place, value in zip(places, values, strict=True))
        blocks[key] = Split.sum([split, blocks[key]]) if key in blocks else split
    return blocks


def _group(variable: Term, values: list[Shown]) -> Group:
    first, last = values[0], values[-1]
    if isinstance(variable, ItemIs) and values != [None]:
        names = listed(variable.names, "or")
        return Group(names if first else f"not {names}", values)
    if len(values) == 1:
        return Group(written(first), values, str(first) if isinstance(variable, Item) else "")
    if isinstance(first, str):
        return Group(", ".join(map(written, values)), values)
    if last == math.inf:
        return Group(f"{written(first)} or more", values)
    return Group(f"{written(first)} to {written(last)}", values)


def _variables(measure: Measure) -> list[Term]:
    """A measure's subjects or, for a chance, the events that make it up, earliest first."""
    if measure.name != "P":
        return list(measure.subjects)
    (event,) = measure.subjects
    if measure.given:
        events: Sequence[Term] = (measure.given, event)
    else:
        events = operands(event, "and", "or") or (event,)
    return sorted((PICKED if leaves(each) == [PICKED] else each for each in events), key=lateness)


def _variable_of(event: Term) -> Term:
    """The variable that an event tests, or else the event itself."""
    if isinstance(event, ItemIs):
        return Item("symbol", event.span, event.position, event.row)
    return event.subject if isinstance(event, OneOf) else event
