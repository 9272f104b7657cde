"""The random lines of a set-up. Each gives a distribution, once the earlier lines are known."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple, TypeAlias, cast

from slotwidget.common.errors import SlotError, located
from slotwidget.common.exact_numbers import Number
from slotwidget.common.formatting import written
from slotwidget.common.wording import counted
from slotwidget.experiments.setups import bags
from slotwidget.experiments.setups.bags import Bag, Contents, Earlier
from slotwidget.experiments.setups.distributions import Family
from slotwidget.experiments.setups.draw_counts import Part, Reading, Values, Ways, count_draws
from slotwidget.questions.matches import Match
from slotwidget.questions.space import MAY_NOT_COME, Cell, Missing
from slotwidget.questions.syntax import Span
from slotwidget.questions.terms import (
    Aggregate,
    Constant,
    Count,
    Grouping,
    Item,
    ItemIs,
    OfADraw,
    Operation,
    Position,
    Term,
    Variable,
    joined,
)
from slotwidget.questions.words import Words

MOST_IN_A_DRAW = 10_000


class Plan(NamedTuple):
    """The way that a stage gives some of its variables."""

    inputs: Sequence[Term]  # of earlier lines
    outcomes: Callable[[Mapping[Term, Cell]], Ways]  # given the inputs' values
    needs_numbers: bool = True  # whether each input must be a single value


@dataclass(frozen=True)
class Draw:
    """Some items from a bag. With no `size`, all of them are drawn."""

    key: str
    line: int
    bag: Bag
    size: int | Term | None
    replace: bool

    @property
    def terms(self) -> list[Term]:
        """The numbers and conditions from earlier lines that it depends on."""
        own = [self.size] if isinstance(self.size, Term) else []
        return [*own, *bags.terms_in(self.bag)]

    @property
    def is_fixed(self) -> bool:
        return not self.terms and not bags.draws_in(self.bag)

    @property
    def empties_its_bag(self) -> bool:
        """Whether it leaves fewer in a bag, which a student may expect to stay that way."""
        weights = self.bag.weights if isinstance(self.bag, bags.Written) else ()
        is_chances = any(not isinstance(x, Term) and x % 1 for _, x in weights)
        return not (self.replace or is_chances or self.bag.item in ("die", "coin"))

    def with_equal_weights(self) -> Draw | None:
        """This draw if each label were as likely. None if they are, or change as it goes on."""
        if not isinstance(self.bag, bags.Written) or self.bag.terms:
            return None
        contents = self.bag.contents(bags.Fixed())
        copies = +contents.copies
        is_steady = self.replace or contents.is_chances or self.size == 1
        if not is_steady or len(set(copies.values())) == 1:
            return None
        weights = tuple((label, int(label in copies)) for label in self.bag.labels)
        return replace(self, bag=replace(self.bag, weights=weights), replace=True)

    def terms_of_play(self, earlier: Earlier) -> tuple[Contents, int, bool]:
        """The bag's contents, the number to draw, and whether each is put back."""
        with located(f"Line {self.line}"):
            contents = self.bag.contents(earlier)
            held, puts_back = contents.copies.total(), self.replace or contents.is_chances
            if self.size is None and contents.is_chances:
                raise SlotError(bags.CHANCES_ARE_FIXED.format("shuffle"))
            size = earlier.number(self.size) if isinstance(self.size, Term) else self.size
            size = held if size is None else size
            if size % 1 or not 0 <= size <= MOST_IN_A_DRAW:
                raise SlotError(
                    f"A draw takes a whole number of items, up to {MOST_IN_A_DRAW:,}, and this "
                    f"one can take {written(size)}."
                )
            if size and (not held or (size > held and not puts_back)):
                remedy = " To put each back, add: with replacement." if held else ""
                raise SlotError(
                    f"The bag can hold just {counted(held, 'item')}, which is too few to draw "
                    f"{int(size):,}.{remedy}"
                )
        return contents, int(size), puts_back

    def plan(self, variables: Sequence[Variable], words: Words) -> Plan:
        readings = [reading_of(variable) for variable in variables]
        marks = marks_of(variables, self.bag.labels, words)
        stand_ins = self._stand_ins(marks)
        counts = {draw.key: _counts_of(draw, stand_ins) for draw in bags.draws_in(self.bag)}

        def outcomes(known: Mapping[Term, Cell]) -> Ways:
            contents, size, puts_back = self.terms_of_play(_Known(known, counts, stand_ins))
            parts = [Part(copies, marks[label]) for label, copies in contents.copies.items()]
            ways = count_draws(readings, parts, size, puts_back)
            if None not in chain.from_iterable(ways.by_values):
                return ways
            by_cells = {cells_of(variables, x): weight for x, weight in ways.by_values.items()}
            return Ways(by_cells, ways.error)

        drawn = [count for by_label in counts.values() for count in by_label.values()]
        return Plan([*self.terms, *drawn], outcomes)

    def _stand_ins(self, marks: Mapping[str, Values]) -> dict[str, str]:
        """For each label, the first one with the same marks, unless it must be kept apart."""
        drawn = [label for draw in bags.draws_in(self.bag) for label in draw.labels]
        apart = bags.labels_that_may_run_out(self.bag)
        first_with: dict[Values | None, str] = {}
        stand_ins = {}
        for label in (*self.bag.labels, *drawn):
            if label in apart:
                stand_ins[label] = label
            else:
                stand_ins[label] = first_with.setdefault(marks.get(label), label)
        return stand_ins


@dataclass(frozen=True)
class Distribution:
    """A variable with a named distribution."""

    key: str
    line: int
    family: Family
    terms: tuple[Term, ...]  # its parameters

    def plan(self, variables: Sequence[Variable], words: Words) -> Plan:
        def outcomes(known: Mapping[Term, Cell]) -> Ways:
            with located(f"Line {self.line}"):
                weights = self.family.weights(*(cast(Number, known[x]) for x in self.terms))
            return Ways({(value,) * len(variables): weight for value, weight in weights.items()})

        return Plan(self.terms, outcomes)


@dataclass(frozen=True)
class Union:
    """Several draws as one. Each of its variables is a formula in theirs."""

    key: str
    line: int
    parts: tuple[str, ...]

    def plan(self, variables: Sequence[Variable], words: Words) -> Plan:
        formulas = [self.formula(variable, words) for variable in variables]
        return formula_plan(formulas)

    def formula(self, variable: Variable, words: Words) -> Term:
        """One of its variables, in terms of its parts' variables."""
        span = variable.span
        match variable:
            case Count():
                return _combined("+", [_moved(variable, part) for part in self.parts])
            case Aggregate():
                sign = {"sum": "+", "product": "*"}.get(variable.how, variable.how)
                return _combined(sign, [_moved(variable, part) for part in self.parts])
            case Grouping():
                singles = tuple(frozenset({label}) for label in words.draw(self.key).labels)
                counts = [self.formula(_count(span, x), words) for x in variable.groups or singles]
                if variable.how == "most":
                    return _combined("max", counts)
                appear = [joined(">", count, _constant(span, 0)) for count in counts]
                return _combined("+", [_constant(span, 0), *appear])
            case Position():
                return self._position(variable, self.parts, words)
        assert isinstance(variable, Item | ItemIs)
        return self._item(variable, self.parts, words)

    def _position(self, first: Position, parts: tuple[str, ...], words: Words) -> Term:
        """The place in the first part or, if none is there, that part's size and a later place."""
        here, span = _moved(first, parts[0]), first.span
        if len(parts) == 1:
            return here
        is_here = joined(">", _count(span, first.labels, parts[0]), _constant(span, 0))
        size = _count(span, frozenset(words.draw(parts[0]).labels), parts[0])
        later = _combined("+", [size, self._position(first, parts[1:], words)])
        return Operation("number", span, "if", (here, is_here, later))

    def _item(self, item: Item | ItemIs, parts: tuple[str, ...], words: Words) -> Term:
        """An item of the first part or, for each size that is too small for that, of the rest."""
        draw, term = words.draw(parts[0]), _moved(item, parts[0])
        if len(parts) == 1:
            return term
        size = _count(item.span, frozenset(draw.labels), draw.key)
        for count in range(draw.fewest, min(draw.most, item.position) + 1):
            later = self._item(replace(item, position=item.position - count), parts[1:], words)
            test = joined("=", size, _constant(item.span, count))
            term = Operation(item.kind, item.span, "if", (later, test, term))
        return term


Stage: TypeAlias = Draw | Distribution | Union


def formula_plan(formulas: Sequence[Term]) -> Plan:
    """The plan for variables that leave nothing more to chance."""

    def outcomes(known: Mapping[Term, Cell]) -> Ways:
        return Ways({tuple(known[formula] for formula in formulas): 1})

    return Plan(formulas, outcomes, needs_numbers=False)


def reading_of(variable: Variable) -> Reading:
    match variable:
        case Match():
            return Reading("same", variable.position, variable.other)
        case Item() | ItemIs():
            return Reading("item", variable.position)
        case Aggregate() | Grouping():
            return Reading(variable.how)
        case Position():
            return Reading("first")
    return Reading("sum")


def marks_of(
    variables: Sequence[Variable], labels: Sequence[str], words: Words
) -> dict[str, Values]:
    """For each label, all that each variable can tell of it."""
    columns = [_marks(variable, labels, words) for variable in variables]
    return dict(zip(labels, zip(*columns, strict=True), strict=True))


def cells_of(variables: Sequence[Variable], values: Values) -> Values:
    """The variables' values, where a reading that has none gave None."""
    if None not in values:
        return values
    pairs = zip(variables, values, strict=True)
    return tuple(_when_absent(variable) if value is None else value for variable, value in pairs)


def _marks(variable: Variable, labels: Sequence[str], words: Words) -> Sequence[object]:
    match variable:
        case Item(kind="symbol") | Match(by_value=False):
            return labels
        case Item() | Aggregate():
            return [words.value_of(label) for label in labels]
        case Count():
            return [int(label in variable.labels) for label in labels]
        case Grouping(groups=None):
            return [(at,) for at in range(len(labels))]
        case Grouping(groups=tuple(groups)):
            groups_with: dict[str, tuple[int, ...]] = {}
            for at, group in enumerate(groups):
                for label in group:
                    groups_with[label] = (*groups_with.get(label, ()), at)
            return [groups_with.get(label, ()) for label in labels]
    assert isinstance(variable, ItemIs | Position)
    return [label in variable.labels for label in labels]


def _when_absent(variable: Variable) -> Cell:
    if isinstance(variable, ItemIs):
        return False
    if isinstance(variable, Position):
        return MAY_NOT_COME
    return Missing("The draw may be too small to have this. Rule that out with a condition.")


class _Known(NamedTuple):
    """The earlier lines in one row of a sample space."""

    values: Mapping[Term, Cell]
    counts: Mapping[str, Mapping[str, Count]]  # by draw, and by the label that stands in
    stand_ins: Mapping[str, str]

    def number(self, term: Term) -> Number:
        return cast(Number, self.values[term])

    def drawn(self, draw: str) -> Counter[str]:
        return Counter({x: int(self.number(count)) for x, count in self.counts[draw].items()})

    def stand_in(self, label: str) -> str:
        return self.stand_ins.get(label, label)


def _counts_of(draw: bags.Drawn, stand_ins: Mapping[str, str]) -> dict[str, Count]:
    """The variables that say how many of each sort of item an earlier draw has."""
    sorts: dict[str, list[str]] = {}
    for label in draw.labels:
        sorts.setdefault(stand_ins[label], []).append(label)
    return {
        stand_in: Count("number", Span(), frozenset(labels), tuple(labels), False, draw.key)
        for stand_in, labels in sorts.items()
    }


def _moved(variable: OfADraw, draw: str) -> Term:
    """The same variable, of another draw."""
    return replace(variable, draw=draw)


def _count(span: Span, labels: frozenset[str], draw: str = "") -> Count:
    return Count("number", span, labels, tuple(sorted(labels)), False, draw)


def _constant(span: Span, value: int) -> Constant:
    return Constant("number", span, value)


def _combined(sign: str, terms: Sequence[Term]) -> Term:
    """Terms joined in a balanced tree, since a long row of them would be nested too deeply."""
    if len(terms) == 1:
        return terms[0]
    halves = terms[: len(terms) // 2], terms[len(terms) // 2 :]
    return Operation("number", terms[0].span, sign, tuple(_combined(sign, x) for x in halves))
