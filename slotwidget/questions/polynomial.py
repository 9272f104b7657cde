"""A number that stands for many values at once: a whole total, or every wait past some length."""

from __future__ import annotations

import math
from collections.abc import Callable
from fractions import Fraction
from itertools import zip_longest
from typing import Any

from slotwidget.common import budgets
from slotwidget.questions.terms import Number

_HIGHEST_POWER = 8


class Unknown:
    """A polynomial in a variable of which only the moments are known.

    A comparison gives what it would for a large enough variable. `beyond` hears how large that is.
    """

    def __init__(
        self,
        moments: Callable[[int], Number],
        beyond: Callable[[Number], None],
        coefficients: tuple[Number, ...] = (0, 1),
    ) -> None:
        self._moments, self._beyond, self.coefficients = moments, beyond, coefficients
        if len(coefficients) > _HIGHEST_POWER + 1:
            raise budgets.too_large(f"it raises a total or a wait above the power {_HIGHEST_POWER}")

    @property
    def mean(self) -> Number:
        return sum(
            each * self._moments(power) for power, each in enumerate(self.coefficients) if each
        )

    def sign_against(self, other: Any) -> int:
        difference = self - other
        *lower, top = _coefficients(difference)
        if len(lower) == 1:
            self._beyond(-Fraction(lower[0]) / Fraction(top))
        elif lower:  # Fujiwara's bound on the roots, in powers of two
            sizes = (math.ceil(abs(Fraction(each) / Fraction(top))) for each in reversed(lower))
            bits = max(math.ceil(size.bit_length() / k) for k, size in enumerate(sizes, start=1))
            self._beyond(2 << bits)
        return (top > 0) - (top < 0)

    def __add__(self, other: Any) -> Any:
        pairs = zip_longest(self.coefficients, _coefficients(other), fillvalue=0)
        return self._with([one + two for one, two in pairs])

    def __mul__(self, other: Any) -> Any:
        product: list[Number] = [0] * (len(self.coefficients) + len(_coefficients(other)) - 1)
        for power, one in enumerate(self.coefficients):
            for higher, two in enumerate(_coefficients(other), start=power):
                product[higher] += one * two
        return self._with(product)

    def __neg__(self) -> Any:
        return self * -1

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    __radd__, __rmul__ = __add__, __mul__

    def _with(self, coefficients: list[Number]) -> Unknown | Number:
        while len(coefficients) > 1 and not coefficients[-1]:
            coefficients.pop()
        if len(coefficients) == 1:
            return coefficients[0]
        return Unknown(self._moments, self._beyond, tuple(coefficients))


def _coefficients(value: Any) -> tuple[Number, ...]:
    return value.coefficients if isinstance(value, Unknown) else (value,)
