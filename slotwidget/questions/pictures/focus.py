"""The subject of a question's picture, and the weights that the picture shows."""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias, cast

from slotwidget.common.errors import SlotError
from slotwidget.common.exact_numbers import Number, Value
from slotwidget.common.formatting import percent, written
from slotwidget.common.wording import listed
from slotwidget.questions.arithmetic import RELATIONS
from slotwidget.questions.english import English
from slotwidget.questions.pictures.shapes import KeyEntry, Sheet
from slotwidget.questions.polynomial import Polynomial
from slotwidget.questions.solver import Solver
from slotwidget.questions.space import Space, Weight
from slotwidget.questions.syntax import OpenQuestionError
from slotwidget.questions.terms import (
    PICKED,
    Item,
    ItemIs,
    Measure,
    OneOf,
    Repeat,
    Term,
    lateness,
    leaves,
    measures,
    operands,
)

_MOST_COUNTED = 10**9
_MOST_NAMES_IN_A_LABEL = 3
_UNLISTED_WAITS = 0.004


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
        """The weight of each look that has any."""
        weights = {
            "hit": self.hit,
            "miss": self.miss,
            "hit out": self.hit_out,
            "miss out": self.miss_out,
        }
        return {look: weight for look, weight in weights.items() if weight}

    def paint(self, sheet: Sheet, x: float, y: float, w: float, h: float, shape: str = "") -> None:
        """Fill a box with these results' look or, if they have several, with a stripe of each."""
        for look, weight in self.by_look().items():
            stripe = w * (weight / self.total)
            sheet.box(f"{look} {shape}".strip(), x, y, stripe, h)
            x += stripe

    @property
    def ink(self) -> str:
        """The look of text on that."""
        if not self.kept:
            return "soft"
        return "on-gold" if 2 * self.hit > self.total else ""


@dataclass(frozen=True)
class Tail:
    """The values of an endless variable from some least one on, or the waits that lead to them."""

    least: Number
    is_of_the_variable: bool


class NoPictureError(SlotError):
    """A kind of picture does not fit a question."""


class TooManyValuesError(NoPictureError):
    """A variable has too many values for a picture to go through them one by one."""


Shown: TypeAlias = Value | Tail | None  # None is no value
Cells: TypeAlias = dict[tuple[Shown, ...], Split]  # by the values of some variables
Blocks: TypeAlias = dict[tuple[int, ...], Split]  # by the places of their groups


class Group(NamedTuple):
    """Values that are drawn as one."""

    label: str
    values: Sequence[Shown]
    is_a_symbol: bool = False  # which a host may have a drawing of


class Focus(English):
    """The measure of a question that has most to show, with its event and its variables."""

    def __init__(self, solver: Solver, question: Term) -> None:
        super().__init__(solver.experiment.words)
        self.solver = solver
        self.measure = max(measures(question), key=lambda each: len(variables_of(each)))
        self.is_the_question = self.measure == question
        self.event = self.measure.subjects[0] if self.measure.name == "P" else None
        self.variables = variables_of(self.measure)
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

    @property
    def tree_variables(self) -> list[Term]:
        return self.variables

    def listed(
        self, variables: Sequence[Term], keeps_all: bool
    ) -> tuple[Space, list[Sequence[Shown]]]:
        """The results, and each variable's value on each."""
        solver, repeat = self.solver, self.measure.repeat
        space = solver.listed_space(self.measure, _UNLISTED_WAITS, *variables)
        waits = space.columns[repeat] if repeat and repeat.how == "wait" else []
        longest = max((wait for wait in waits if isinstance(wait, int)), default=0)
        if not keeps_all:
            space = solver.given(space, self.measure.given)
        columns: list[Sequence[Shown]] = []
        for variable in variables:
            the_rest = Tail(longest + 1, is_of_the_variable=isinstance(variable, Repeat))
            values = cast(list[Value | Polynomial | None], solver.values_or_none(variable, space))
            columns.append([the_rest if isinstance(x, Polynomial) else x for x in values])
        return space, columns

    def cells(self, variables: Sequence[Term], *, keeps_all: bool) -> Cells:
        """The weights by the variables' values, with or without what the condition rules out."""
        solver, given = self.solver, self.measure.given
        space, columns = self.listed(variables, keeps_all)
        happens = solver.values_or_none(self.event, space) if self.event else [False] * space.size
        meets = solver.values_or_none(given, space) if given else [True] * space.size
        if space.open_weights:
            outcomes = list(zip(happens, meets, *columns, strict=True))
            try:
                solver.check_settled(space, outcomes, self.measure)
            except OpenQuestionError:
                raise NoPictureError("the facts do not settle every chance in it") from None
        cells: Cells = {}
        for row, weight in enumerate(space.weights):
            key = tuple(column[row] for column in columns)
            if key not in cells:
                cells[key] = Split()
            cells[key].add(weight, happens=bool(happens[row]), meets=bool(meets[row]))
        return cells

    def names_in_order(self, variable: Term) -> Sequence[str]:
        """The symbols that a variable can be, and perhaps others."""
        return self.solver.names_in_order()

    def groups(self, variable: Term, values: Iterable[Shown], most: int) -> list[Group]:
        """A variable's values in their natural order, merged if there are too many."""
        places = {name: place for place, name in enumerate(self.names_in_order(variable))}

        def rank(value: Value | Tail) -> tuple[Number, str]:
            if isinstance(value, Tail):
                return math.inf, ""
            if isinstance(value, str):
                return places.get(value, len(places)), value
            return -value if variable.kind == "event" else value, ""  # yes comes before no

        distinct = set(values)
        ordered = sorted((value for value in distinct if value is not None), key=rank)
        apart: list[Shown] = []  # these have no place in a range
        if ordered and isinstance(ordered[-1], Tail) and not ordered[-1].is_of_the_variable:
            apart.append(ordered.pop())
        if None in distinct:
            apart.append(None)
        size = max(math.ceil(len(ordered) / most), 1)
        runs = [ordered[at : at + size] for at in range(0, len(ordered), size)]
        merged = [group_of(variable, run) for run in runs]
        groups = merged + [group_of(variable, [value]) for value in apart]
        if self.words.named_draws is None:
            return groups
        return [group._replace(is_a_symbol=False) for group in groups]  # a set-up's are words

    def heading(self, variable: Term) -> str:
        if isinstance(variable, ItemIs):
            return self.phrase(_variable_of(variable))
        return self.clause(variable) if variable.kind == "event" else self.phrase(variable)

    def count_of(self, total: Weight) -> int | None:
        """The equally likely results that a total weight stands for, if they can be counted."""
        repeat = self.measure.repeat
        if repeat and repeat.how == "wait":  # whose runs have no one length
            return None
        return total if isinstance(total, int) and total < _MOST_COUNTED else None

    def share(self, weight: Weight, total: Weight) -> str:
        """A part of the total, as a count if it is one, and otherwise as a chance."""
        return f"{weight:,}" if self.count_of(total) else percent(weight / total, 2)

    def chance(self, chance: Number) -> str:
        return written(chance)

    def key(self, cells: Cells, as_bars: bool = False) -> list[KeyEntry]:
        """Each look that the cells have, with its share of them and what it stands for."""
        every, entries = Split.sum(cells.values()), []
        for look, weight in every.by_look().items():
            meaning = self.meaning(look, every.by_look())
            if as_bars:
                entries.append(
                    KeyEntry(f"{look} bar", f"{percent(weight / every.total)} {meaning}")
                )
            else:
                entries.append(KeyEntry(look, f"{self.share(weight, every.total)} {meaning}"))
        return entries

    def meaning(self, look: str, looks: Collection[str], event: Term | None = None) -> str:
        """A look in words, beside a picture's other looks. The event is usually the question's."""
        event, rules_out = event or self.event, any("out" in each for each in looks)
        if "out" in look:
            return self._ruled_out(look, looks, event)
        if not event:
            return "left" if rules_out else "in all"
        if "hit" in look:
            where = f"where {self.clause(event)}"
        elif "hit" in looks:  # whose entry comes just before
            where = "where not"
        else:
            where = f"where {self.clause(event, holds=False)}"
        return f"left, {where}" if rules_out else where

    def _ruled_out(self, look: str, looks: Collection[str], event: Term | None) -> str:
        """The words for some results that fail the condition, which give that as the reason."""
        if look == "miss out" and "hit out" in looks:  # whose entry comes just before
            return "also ruled out"
        given = self.measure.given
        reason = f", as {self.clause(given, holds=False)}" if given else ""
        though = f", though {self.clause(event)}" if event and look == "hit out" else ""
        return f"ruled out{reason}{though}"


def look_of(*, happens: bool, meets: bool) -> str:
    """The look of a result, by whether the event happens and the condition is met."""
    look = "hit" if happens else "miss"
    return look if meets else f"{look} out"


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


def group_of(variable: Term, values: Sequence[Shown]) -> Group:
    """Some values that are next to each other, with a label that covers them all."""
    first, last = values[0], values[-1]
    if isinstance(first, Tail):
        if first.is_of_the_variable:
            return Group(f"{written(first.least)} or more", values)
        return Group(f"waits over {written(first.least - 1)}", values)
    if isinstance(last, Tail):
        return Group(f"{written(first)} or more", values)
    if isinstance(variable, ItemIs) and first is not None:
        names = listed(variable.names, "or")
        return Group(names if first else f"not {names}", values)
    if len(values) == 1:
        return Group(written(first), values, isinstance(variable, Item) and first is not None)
    if isinstance(first, str) and len(values) <= _MOST_NAMES_IN_A_LABEL:
        return Group(listed(map(str, values), "or"), values)
    return Group(f"{written(first)} to {written(last)}", values)


def variables_of(measure: Measure) -> list[Term]:
    """A measure's subjects or, for a chance, the events that make it up, earliest first."""
    if measure.name == "quantile":
        return [measure.subjects[0]]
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
        return Item("symbol", event.span, event.position, event.row, event.draw)
    return event.subject if isinstance(event, OneOf) else event
