"""A number that stands for many values at once: a whole total, or every wait past some length."""

from __future__ import annotations

import math
from collections.abc import Callable
from fractions import Fraction
from itertools import zip_longest
from typing import TypeAlias

from slotwidget.common import budgets
from slotwidget.common.exact_numbers import Number

_HIGHEST_POWER = 8


class Polynomial:
    """A polynomial in a random variable of which only the moments are known.

    A comparison gives what it would for a large enough variable, and tells `on_threshold` how
    large that is.
    """

    def __init__(
        self,
        moment: Callable[[int], Number],
        on_threshold: Callable[[Number], None],
        coefficients: tuple[Number, ...] = (0, 1),  # the variable itself
    ) -> None:
        self._moment, self._on_threshold, self.coefficients = moment, on_threshold, coefficients
        if len(coefficients) > _HIGHEST_POWER + 1:
            raise budgets.too_large(f"it raises a total or a wait above the power {_HIGHEST_POWER}")

    @property
    def mean(self) -> Number:
        terms = enumerate(self.coefficients)
        return sum(each * self._moment(power) for power, each in terms if each)

    def sign_against(self, other: Quantity) -> int:
        """1, 0 or −1 as this is above, equal to or below the other, for a large variable."""
        *lower, leading = _coefficients(self - other)
        if len(lower) == 1:
            self._on_threshold(-Fraction(lower[0]) / Fraction(leading))
        elif lower:
            self._on_threshold(_bound_on_roots(lower, leading))
        if leading == 0:
            return 0
        return 1 if leading > 0 else -1

    def __add__(self, other: Quantity) -> Quantity:
        pairs = zip_longest(self.coefficients, _coefficients(other), fillvalue=0)
        return self._with([mine + theirs for mine, theirs in pairs])

    def __mul__(self, other: Quantity) -> Quantity:
        product: list[Number] = [0] * (len(self.coefficients) + len(_coefficients(other)) - 1)
        for my_power, mine in enumerate(self.coefficients):
            for their_power, theirs in enumerate(_coefficients(other)):
                product[my_power + their_power] += mine * theirs
        return self._with(product)

    def __neg__(self) -> Quantity:
        return self * -1

    def __sub__(self, other: Quantity) -> Quantity:
        return self + -other

    def __rsub__(self, other: Quantity) -> Quantity:
        return -self + other

    __radd__ = __add__
    __rmul__ = __mul__

    def _with(self, coefficients: list[Number]) -> Quantity:
        while len(coefficients) > 1 and not coefficients[-1]:
            coefficients.pop()
        if len(coefficients) == 1:
            return coefficients[0]
        return Polynomial(self._moment, self._on_threshold, tuple(coefficients))


Quantity: TypeAlias = Number | Polynomial


def _coefficients(value: Quantity) -> tuple[Number, ...]:
    return value.coefficients if isinstance(value, Polynomial) else (value,)


def _bound_on_roots(lower: list[Number], leading: Number) -> int:
    """Fujiwara's bound on a polynomial's roots, rounded up to a power of two."""
    bits = 0
    for depth, coefficient in enumerate(reversed(lower), start=1):
        size = math.ceil(abs(Fraction(coefficient) / Fraction(leading)))
        bits = max(bits, math.ceil(size.bit_length() / depth))
    return 2 << bits
