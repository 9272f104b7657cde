"""A number that stands for many values at once: an endless tail, or a continuous variable."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import count
from typing import TypeAlias

import numpy as np

from slotwidget.common import budgets
from slotwidget.common.budgets import TooLargeError
from slotwidget.common.exact_numbers import Number, ratio
from slotwidget.questions.laws import ContinuousLaw, CountingLaw, Law

_HIGHEST_POWER = 8
_SERIAL_NUMBERS = count()


@dataclass(frozen=True, eq=False)
class Unknown:
    """A random variable that is known only to lie in a range. Different ones are independent."""

    law: Law
    low: Number
    high: Number
    serial: int = field(default_factory=_SERIAL_NUMBERS.__next__)  # which orders a product


Monomial: TypeAlias = tuple[Unknown, ...]  # a product, in order of serial number


class UnsettledError(TooLargeError):
    """A comparison or a function has no one value until the unknowns in it are narrowed down."""

    polynomial: Polynomial
    is_a_comparison: bool  # of the polynomial with 0. Otherwise its very value is needed


class Polynomial:
    """A polynomial in unknowns. Its mean is known, and its sign if it has just one."""

    def __init__(self, terms: Mapping[Monomial, Number]) -> None:
        self.terms = terms
        if max(map(len, terms)) > _HIGHEST_POWER:
            cause = f"it raises an endless or continuous variable above the power {_HIGHEST_POWER}"
            raise budgets.too_large(cause)

    @staticmethod
    def of(law: Law, low: Number | None = None, high: Number | None = None) -> Polynomial:
        """A new variable with this law, over all of its values or some."""
        least, most = law.support
        unknown = Unknown(law, least if low is None else low, most if high is None else high)
        return Polynomial({(unknown,): 1})

    @property
    def unknowns(self) -> list[Unknown]:
        return list(dict.fromkeys(unknown for monomial in self.terms for unknown in monomial))

    @property
    def is_linear(self) -> bool:
        return max(map(len, self.terms)) == 1

    @property
    def constant(self) -> Number:
        return self.terms.get((), 0)

    def slope(self, unknown: Unknown) -> Number:
        return self.terms.get((unknown,), 0)

    @property
    def mean(self) -> Number:
        total: Number = 0
        for monomial, coefficient in self.terms.items():
            for each in dict.fromkeys(monomial):
                coefficient *= each.law.moment(monomial.count(each), each.low, each.high)
            total += coefficient
        return total

    def substituted(self, values: Mapping[Unknown, Quantity]) -> Quantity:
        total: Quantity = 0
        for monomial, coefficient in self.terms.items():
            product: Quantity = coefficient
            for unknown in monomial:
                product *= values[unknown] if unknown in values else Polynomial({(unknown,): 1})
            total += product
        return total

    def sign(self) -> int:
        """1 or −1, if it has that sign throughout its unknowns' ranges."""
        unknowns = self.unknowns
        if len(unknowns) == 1 and next(self.roots_in_range(), None) is None:
            inside = self.substituted({unknowns[0]: _point_within(unknowns[0])})
            assert not isinstance(inside, Polynomial)
            return 1 if inside > 0 else -1
        if len(unknowns) > 1 and self.is_linear:
            least, most = self.bounds()
            if least > 0 or most < 0:
                return 1 if least > 0 else -1
        raise self.unsettled("it compares variables whose values cannot be listed", True)

    def bounds(self) -> tuple[Number, Number]:
        """The least and the greatest value of a linear polynomial."""
        ends = [
            sorted([self.slope(each) * each.low, self.slope(each) * each.high])
            for each in self.unknowns
        ]
        return self.constant + sum(x for x, _ in ends), self.constant + sum(x for _, x in ends)

    def roots_in_range(self) -> Iterator[Number]:
        """With one unknown, the places in its range at which the sign may change."""
        (unknown,) = self.unknowns
        degree = max(map(len, self.terms))
        coefficients = [self.terms.get((unknown,) * power, 0) for power in range(degree + 1)]
        is_continuous = isinstance(unknown.law, ContinuousLaw)
        roots: list[Number]
        if degree == 1:
            roots = [ratio(-coefficients[0], coefficients[1])]
        elif is_continuous:
            found = np.roots([float(each) for each in reversed(coefficients)])
            roots = sorted({float(root.real) for root in found})
        else:
            roots = [_bound_on_roots(coefficients)]
        for root in roots:
            if unknown.low < root < unknown.high or (root == unknown.low and not is_continuous):
                yield root

    def unsettled(self, cause: str, is_a_comparison: bool = False) -> UnsettledError:
        """The refusal for something that cannot be done with this, unless it is narrowed down."""
        error = UnsettledError(*budgets.too_large(cause).args)
        error.remedy = budgets.SIMULATE
        error.polynomial, error.is_a_comparison = self, is_a_comparison
        return error

    def __add__(self, other: Quantity) -> Quantity:
        terms = dict(self.terms)
        for monomial, coefficient in _terms_of(other).items():
            terms[monomial] = terms.get(monomial, 0) + coefficient
        return _simplest(terms)

    def __mul__(self, other: Quantity) -> Quantity:
        terms: dict[Monomial, Number] = {}
        for mine, my_coefficient in self.terms.items():
            for theirs, their_coefficient in _terms_of(other).items():
                monomial = tuple(sorted(mine + theirs, key=lambda unknown: unknown.serial))
                terms[monomial] = terms.get(monomial, 0) + my_coefficient * their_coefficient
        return _simplest(terms)

    def __neg__(self) -> Quantity:
        return self * -1

    def __sub__(self, other: Quantity) -> Quantity:
        return self + -other

    def __rsub__(self, other: Quantity) -> Quantity:
        return -self + other

    __radd__ = __add__
    __rmul__ = __mul__


Quantity: TypeAlias = Number | Polynomial


def is_continuous(cell: object) -> bool:
    """Whether a value stands for a continuous variable."""
    if not isinstance(cell, Polynomial):
        return False
    return any(isinstance(unknown.law, ContinuousLaw) for unknown in cell.unknowns)


def counting_unknowns(polynomial: Polynomial) -> list[Unknown]:
    return [each for each in polynomial.unknowns if isinstance(each.law, CountingLaw)]


def _terms_of(value: Quantity) -> Mapping[Monomial, Number]:
    return value.terms if isinstance(value, Polynomial) else {(): value}


def _simplest(terms: dict[Monomial, Number]) -> Quantity:
    terms = {monomial: coefficient for monomial, coefficient in terms.items() if coefficient}
    return Polynomial(terms) if any(terms) else terms.get((), 0)


def _point_within(unknown: Unknown) -> Number:
    low, high = unknown.low, unknown.high
    if math.isfinite(low) and math.isfinite(high):
        return ratio(low + high, 2)
    if math.isfinite(low):
        return low + 1 + max(low, -low)
    return high - 1 - max(high, -high) if math.isfinite(high) else Fraction(1, 3)


def _bound_on_roots(coefficients: list[Number]) -> int:
    """Fujiwara's bound on a polynomial's roots, rounded up to a power of two."""
    *lower, leading = coefficients
    bits = 0
    for depth, coefficient in enumerate(reversed(lower), start=1):
        size = math.ceil(abs(Fraction(coefficient) / Fraction(leading)))
        bits = max(bits, math.ceil(size.bit_length() / depth))
    return 2 << bits
