"""Bags: as they are written, with draws put in or taken out, and chosen by a condition."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple, Protocol, TypeAlias

from slotwidget.common.errors import SlotError
from slotwidget.common.exact_numbers import Number
from slotwidget.common.formatting import short_decimal
from slotwidget.questions.space import whole_or_float
from slotwidget.questions.terms import Constant, Term

MOST_COPIES = 10**12
MOST_PARTS = 100
NEARLY_ONE = Fraction(5, 1000)
CHANCES_ARE_FIXED = "A bag of chances has no items to {}. Give counts, as in 3 Red, 5 Blue."


class Contents(NamedTuple):
    copies: Counter[str]  # of each label; for chances, in proportion to them
    is_chances: bool = False


class Earlier(Protocol):
    """The earlier lines, as they came out on one trial."""

    def number(self, term: Term) -> Number: ...

    def drawn(self, draw: str) -> Counter[str]: ...

    def stand_in(self, label: str) -> str:
        """The label that stands for all those which need not be told apart from this one."""


@dataclass(frozen=True)
class Written:
    """A bag with a weight for each label. `may_be_chances` if those were typed after colons."""

    weights: tuple[tuple[str, Number | Term], ...]
    may_be_chances: bool = False
    item: str = "draw"  # the noun for one that is drawn

    @cached_property
    def labels(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(label for label, _ in self.weights))

    @cached_property
    def terms(self) -> list[Term]:
        """The weights that depend on earlier lines."""
        return [weight for _, weight in self.weights if isinstance(weight, Term)]

    def contents(self, earlier: Earlier) -> Contents:
        counts, is_chances = self._counts(earlier) if self.terms else self._fixed_counts
        copies: dict[str, int] = {}
        for label, count in counts:
            stand_in = earlier.stand_in(label)
            copies[stand_in] = copies.get(stand_in, 0) + count
        return Contents(Counter(copies), is_chances)

    @cached_property
    def _fixed_counts(self) -> tuple[list[tuple[str, int]], bool]:
        return self._counts(Fixed())

    def _counts(self, earlier: Earlier) -> tuple[list[tuple[str, int]], bool]:
        """Each label with a whole weight, and whether those stand for chances."""
        numbers = [earlier.number(x) if isinstance(x, Term) else x for _, x in self.weights]
        is_chances = any(number % 1 for number in numbers)
        if min(numbers) < 0:
            raise SlotError("A count or a chance in this bag can be below 0.")
        if is_chances:
            self._check_chances(numbers)
            numbers = list(whole_or_float([_as_a_fraction(number) for number in numbers]))
        elif max(numbers) > MOST_COPIES:
            raise SlotError(f"A bag can hold at most {MOST_COPIES:,} of one item.")
        pairs = zip(self.weights, numbers, strict=True)
        return [(label, int(number)) for (label, _), number in pairs], is_chances

    def _check_chances(self, numbers: list[Number]) -> None:
        if not self.may_be_chances:
            raise SlotError("A count must be whole. For chances, write Red: 0.3, Blue: 0.7.")
        if not 1 - NEARLY_ONE <= sum(numbers) <= 1 + NEARLY_ONE:
            total = short_decimal(sum(numbers))
            raise SlotError(f"These chances add up to {total}. They must add up to 1.")


@dataclass(frozen=True)
class Drawn:
    """The items of an earlier draw, as a bag."""

    key: str
    labels: tuple[str, ...]
    item: str
    source: Bag | None  # the bag that it surely left fewer in

    def contents(self, earlier: Earlier) -> Contents:
        return Contents(earlier.drawn(self.key))


@dataclass(frozen=True)
class Changed:
    """One bag with another put in, or taken out. Taking out what is not there takes nothing."""

    bag: Bag
    sign: str
    other: Bag

    @property
    def labels(self) -> tuple[str, ...]:
        added = self.other.labels if self.sign == "+" else ()
        return tuple(dict.fromkeys((*self.bag.labels, *added)))

    @property
    def item(self) -> str:
        return self.bag.item

    def contents(self, earlier: Earlier) -> Contents:
        own, other = self.bag.contents(earlier), self.other.contents(earlier)
        if own.is_chances or other.is_chances:
            raise SlotError(CHANCES_ARE_FIXED.format("put in or take out"))
        return Contents(
            own.copies + other.copies if self.sign == "+" else own.copies - other.copies
        )


@dataclass(frozen=True)
class Chosen:
    """One bag if an event happens, and otherwise another."""

    bag: Bag
    test: Term
    other: Bag

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*self.bag.labels, *self.other.labels)))

    @property
    def item(self) -> str:
        return self.bag.item if self.bag.item == self.other.item else "draw"

    def contents(self, earlier: Earlier) -> Contents:
        return (self.bag if earlier.number(self.test) else self.other).contents(earlier)


Bag: TypeAlias = Written | Drawn | Changed | Chosen


class Fixed:
    """The earlier lines, for a bag that depends on none of them."""

    def number(self, term: Term) -> Number:
        assert isinstance(term, Constant)
        return Fraction(term.value)

    def drawn(self, draw: str) -> Counter[str]:
        raise AssertionError

    def stand_in(self, label: str) -> str:
        return label


def terms_in(bag: Bag) -> list[Term]:
    """The conditions and the counts that a bag's contents depend on."""
    terms = []
    for each in _walk(bag):
        if isinstance(each, Chosen):
            terms.append(each.test)
        elif isinstance(each, Written):
            terms += each.terms
    return terms


def draws_in(bag: Bag) -> list[Drawn]:
    return [each for each in _walk(bag) if isinstance(each, Drawn)]


def labels_that_may_run_out(bag: Bag) -> set[str]:
    """The labels of which more may be taken out than are there. They cannot be merged."""
    labels: set[str] = set()
    for each in _walk(bag):
        if isinstance(each, Changed) and each.sign == "-":
            came_from_it = isinstance(each.other, Drawn) and each.other.source == each.bag
            if not came_from_it:
                labels.update(each.other.labels)
    return labels


def check_size(bag: Bag) -> None:
    if sum(not isinstance(each, Changed | Chosen) for each in _walk(bag)) > MOST_PARTS:
        raise SlotError(f"A bag can be made of at most {MOST_PARTS} bags and draws.")


def _walk(bag: Bag) -> Iterator[Bag]:
    yield bag
    if isinstance(bag, Changed | Chosen):
        yield from _walk(bag.bag)
        yield from _walk(bag.other)


def _as_a_fraction(chance: Number) -> Fraction:
    return (
        Fraction(chance).limit_denominator(10**15)
        if isinstance(chance, float)
        else Fraction(chance)
    )
