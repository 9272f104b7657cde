"""Numbers that stay whole or rational for as long as they can."""

import math
from fractions import Fraction
from typing import TypeAlias

Exact: TypeAlias = int | Fraction
Number: TypeAlias = int | Fraction | float
Value: TypeAlias = Number | bool | str  # of a variable: a number, an event's truth or a label


def simplest(number: Exact) -> Exact:
    """A fraction as an int if it is whole, since ints are many times quicker."""
    return number.numerator if number.denominator == 1 else number


def ratio(part: Number, total: Number) -> Fraction | float:
    """One number over another: exact, unless either is a float."""
    if isinstance(part, float) or isinstance(total, float):
        return float(part / total)
    return Fraction(part) / total


def magnitude(number: Number) -> int:
    """The power of ten of a number's first figure: 2 for 216, −1 for 1/6, and 0 for 0."""
    size = abs(Fraction(number))
    if not size:
        return 0
    # The logarithms are of ints, which can be far too large for a float.
    return math.floor(math.log10(size.numerator) - math.log10(size.denominator))
