"""What a question means: a tree of terms, each of which is an event, a number or a symbol."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal, TypeAlias

from slotwidget.machine.spin import Window
from slotwidget.questions.syntax import Span

Kind: TypeAlias = Literal["event", "number", "symbol"]
Number: TypeAlias = int | Fraction | float


@dataclass(frozen=True)
class Term:
    """Terms are equal if they mean the same, wherever they were typed."""

    kind: Kind
    span: Span = field(compare=False, repr=False)

    @property
    def parts(self) -> tuple[Term, ...]:
        """The terms that this one is worked out from, result by result."""
        return ()

    def walk(self) -> Iterator[Term]:
        yield self
        for part in self.parts:
            yield from part.walk()


@dataclass(frozen=True)
class Constant(Term):
    value: int | Fraction | str


@dataclass(frozen=True)
class Seen(Term):
    """A term that is read straight off one pull."""


@dataclass(frozen=True)
class Place(Seen):
    """The symbol in one place. It is of the kind "number" if its whole reel is numbers."""

    reel: int
    row: int | None  # None for the middle one


@dataclass(frozen=True)
class Shows(Seen):
    reel: int
    row: int | None  # None for the middle one
    symbols: frozenset[str]
    names: tuple[str, ...] = field(compare=False)  # which may be of groups


@dataclass(frozen=True)
class Count(Seen):
    symbols: frozenset[str]
    names: tuple[str, ...] = field(compare=False)
    in_view: bool


@dataclass(frozen=True)
class Across(Seen):
    how: str  # sum, max, min or different


@dataclass(frozen=True)
class Payout(Seen):
    what: str  # prize, gain or win


@dataclass(frozen=True)
class Awarded(Seen):
    """How many free spins the paid spin awards."""


@dataclass(frozen=True)
class Own(Seen):
    """A user's function of the window."""

    name: str
    function: Callable[[Window], Any]


@dataclass(frozen=True)
class Picked(Term):
    """The name of the machine that was picked from several."""


@dataclass(frozen=True)
class Operation(Term):
    sign: str  # + - * / ^ negative = != < <= > >= and or not
    operands: tuple[Term, ...]

    @property
    def parts(self) -> tuple[Term, ...]:
        return self.operands


@dataclass(frozen=True)
class OneOf(Term):
    """Whether a symbol that is no place's, such as the machine's name, is one of these."""

    subject: Term
    names: tuple[str, ...]

    @property
    def parts(self) -> tuple[Term, ...]:
        return (self.subject,)


@dataclass(frozen=True)
class Repeat(Term):
    """A total or a mean over so many pulls, or a wait for an event."""

    how: str
    each: Term
    pulls: int = 0


@dataclass(frozen=True)
class Measure(Term):
    """P, E, Var, SD, Cov or Corr. With no name it is the distribution of its subjects."""

    name: str
    subjects: tuple[Term, ...]
    given: Term | None = None

    @property
    def terms(self) -> tuple[Term, ...]:
        return (*self.subjects, *filter(None, [self.given]))

    @property
    def repeat(self) -> Repeat | None:
        return next((leaf for leaf in leaves(*self.terms) if isinstance(leaf, Repeat)), None)


def leaves(*terms: Term) -> list[Term]:
    """The different terms within these that change from one result to the next."""
    every = (each for term in terms for each in term.walk())
    return list(dict.fromkeys(each for each in every if isinstance(each, Seen | Picked | Repeat)))


def measures(term: Term) -> list[Measure]:
    return list(dict.fromkeys(each for each in term.walk() if isinstance(each, Measure)))


def operands(term: Term, *signs: str) -> tuple[Term, ...]:
    """What a term joins, if it does so by one of these signs."""
    return term.operands if isinstance(term, Operation) and term.sign in signs else ()


def joined(sign: str, *terms: Term) -> Operation:
    """An event made of others."""
    return Operation("event", terms[0].span, sign, terms)
