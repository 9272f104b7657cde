"""The meaning of a question: a tree of terms, each of which is an event, a number or a symbol."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Literal, TypeAlias

from slotwidget.common.exact_numbers import Exact, Value
from slotwidget.questions.syntax import Span

Kind: TypeAlias = Literal["event", "number", "symbol"]
Window: TypeAlias = tuple[tuple[str, ...], ...]  # the labels of one result, row by row


@dataclass(frozen=True)
class Term:
    """A part of a question. Terms are equal if they mean the same, wherever they were typed."""

    kind: Kind
    span: Span = field(compare=False, repr=False)

    @property
    def parts(self) -> tuple[Term, ...]:
        """The terms that this one is worked out from, result by result."""
        return ()

    def walk(self) -> Iterator[Term]:
        """This term, its parts, their parts and so on."""
        yield self
        for part in self.parts:
            yield from part.walk()


@dataclass(frozen=True)
class Constant(Term):
    """A number or a label, as it was typed."""

    value: Exact | str


@dataclass(frozen=True)
class Variable(Term):
    """A term that an experiment reads straight off one result."""


@dataclass(frozen=True)
class Item(Variable):
    """The label in one position, such as `reel 1`. It is a number if all its labels are."""

    position: int  # from 0
    row: int | None  # None for the middle one
    draw: str = ""  # the key of its draw, here and below


@dataclass(frozen=True)
class ItemIs(Variable):
    """The event that one position has one of some labels, such as `draw 2 is Red/Blue`."""

    position: int
    row: int | None
    labels: frozenset[str]
    names: tuple[str, ...] = field(compare=False)  # as typed, so perhaps of groups
    draw: str = ""


@dataclass(frozen=True)
class Count(Variable):
    """The number of positions that have one of some labels."""

    labels: frozenset[str]
    names: tuple[str, ...] = field(compare=False)
    in_view: bool  # whether every row counts, and not just the middle one
    draw: str = ""


@dataclass(frozen=True)
class Aggregate(Variable):
    """One number from the values of all the items."""

    how: str  # sum, product, max or min
    draw: str = ""


@dataclass(frozen=True)
class Grouping(Variable):
    """How many different groups the items fall in, or the most that fall in one."""

    how: str  # different or most
    groups: tuple[frozenset[str], ...] | None  # None if each label is a group
    name: str = field(compare=False)  # of the groups together, such as suit
    draw: str = ""


@dataclass(frozen=True)
class Position(Variable):
    """The place, from 1, of the first item that has one of some labels."""

    labels: frozenset[str]
    names: tuple[str, ...] = field(compare=False)
    draw: str = ""


@dataclass(frozen=True)
class Named(Variable):
    """A variable that the experiment itself defines, such as `prize`."""

    name: str


@dataclass(frozen=True)
class UserFunction(Variable):
    """A user's Python function of the whole result."""

    name: str
    function: Callable[[Window], Value]


@dataclass(frozen=True)
class Picked(Term):
    """The name of the experiment that was picked from several."""


@dataclass(frozen=True)
class Operation(Term):
    """Arithmetic, a comparison or logic. `sign` is a key of `arithmetic.OPERATIONS`."""

    sign: str
    operands: tuple[Term, ...]

    @property
    def parts(self) -> tuple[Term, ...]:
        return self.operands


@dataclass(frozen=True)
class OneOf(Term):
    """The event that a symbol which is no item, such as the machine's name, is one of these."""

    subject: Term
    names: tuple[str, ...]

    @property
    def parts(self) -> tuple[Term, ...]:
        return (self.subject,)


@dataclass(frozen=True)
class Repeat(Term):
    """A total or a mean over so many trials, or the wait for an event."""

    how: str  # total, mean or wait
    each: Term
    trials: int = 0


@dataclass(frozen=True)
class Measure(Term):
    """P, E, Var, SD, Cov, Corr, median or quantile. With no name it is a whole distribution."""

    name: str
    subjects: tuple[Term, ...]
    given: Term | None = None

    @property
    def terms(self) -> tuple[Term, ...]:
        """The subjects, and then any condition."""
        return (*self.subjects, self.given) if self.given else self.subjects

    @property
    def repeat(self) -> Repeat | None:
        """The run of trials that this is about, if it is about one."""
        return repeat_in(*self.terms)


OfADraw: TypeAlias = Item | ItemIs | Count | Aggregate | Grouping | Position

PICKED = Picked("symbol", Span("machine", 0, len("machine")))


def leaves(*terms: Term) -> list[Term]:
    """The different terms within these that change from one result to the next."""
    every = (each for term in terms for each in term.walk())
    changing = (each for each in every if isinstance(each, Variable | Picked | Repeat))
    return list(dict.fromkeys(changing))


def variables_in(*terms: Term) -> tuple[Variable, ...]:
    """The variables that an experiment must supply for these terms to have values."""
    return tuple(leaf for leaf in leaves(*terms) if isinstance(leaf, Variable))


def repeat_in(*terms: Term) -> Repeat | None:
    return next((leaf for leaf in leaves(*terms) if isinstance(leaf, Repeat)), None)


def measures(term: Term) -> list[Measure]:
    """The different measures within a question."""
    return list(dict.fromkeys(each for each in term.walk() if isinstance(each, Measure)))


def operands(term: Term, *signs: str) -> tuple[Term, ...]:
    """The operands of an operation that has one of these signs. Any other term has none."""
    return term.operands if isinstance(term, Operation) and term.sign in signs else ()


def joined(sign: str, *terms: Term) -> Operation:
    """An event made of other terms."""
    return Operation("event", terms[0].span, sign, terms)


def in_a_row(sign: str, events: Sequence[Term]) -> Term:
    """Any number of events as one, such as A or B or C."""
    return reduce(lambda one, other: joined(sign, one, other), events)


def joined_by(sign: str, event: Term) -> list[Term]:
    """The events in a row such as A or B or C. Any other event is a row of one."""
    parts = operands(event, sign)
    return [each for part in parts for each in joined_by(sign, part)] if parts else [event]


def measure_of(name: str, subject: Term, given: Term | None = None) -> Measure:
    """P, E, Var or SD of one term."""
    return Measure("number", subject.span, name, (subject,), given)


def lateness(term: Term) -> float:
    """The stage by which a term is settled: the pick first, then each item, and then the end."""

    def stage_of(leaf: Term) -> float:
        if isinstance(leaf, Item | ItemIs):
            return leaf.position
        return -1 if isinstance(leaf, Picked) else math.inf

    return max(map(stage_of, leaves(term)), default=math.inf)


def rewritten(term: Term, change: Callable[[Term], Term]) -> Term:
    """A term with a change made to it and to every term inside it, measures and runs included."""
    match term:
        case Operation():
            term = replace(term, operands=tuple(rewritten(each, change) for each in term.operands))
        case OneOf():
            term = replace(term, subject=rewritten(term.subject, change))
        case Repeat():
            term = replace(term, each=rewritten(term.each, change))
        case Measure():
            subjects = tuple(rewritten(each, change) for each in term.subjects)
            given = rewritten(term.given, change) if term.given else None
            term = replace(term, subjects=subjects, given=given)
    return change(term)
