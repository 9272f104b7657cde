"""Equations that are true as they are printed, even where their numbers must be rounded."""

import re
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction

from slotwidget.common import formatting
from slotwidget.common.errors import SlotError
from slotwidget.common.exact_numbers import Number
from slotwidget.common.formatting import equals, rounded
from slotwidget.common.pen import Pen, fine_enough
from slotwidget.questions.arithmetic_reader import read_arithmetic
from slotwidget.questions.evaluation import value_of_arithmetic

LONGEST_EASY_FRACTION = 11  # characters


def pen_for(decimals: bool) -> Pen:
    """Where a problem is set in decimals, a long fraction helps nobody."""
    return Pen(decimals=decimals, longest=LONGEST_EASY_FRACTION if decimals else None)


def equation(formula: Callable[[Pen], str], result: Number, decimals: bool = False) -> str:
    """A formula and its result. Its numbers get as many figures as it takes to give that result."""
    pen = pen_for(decimals)
    text = formula(pen)
    if not pen.has_rounded:
        as_a_decimal = formatting.exact_decimal(result) if decimals else ""
        ending = f"= {as_a_decimal}" if as_a_decimal else equals(result)
        if decimals and not as_a_decimal and result % 1 and pen.number(result) == rounded(result):
            ending = f"≈ {rounded(result)}"
        if f"{ending} ".startswith(f"= {text} "):  # the formula is just the result
            return ending.removeprefix("= ")
        return f"{text} {ending}"
    pen = fine_enough(pen, lambda pen: _misleads(formula(pen), result))
    return f"{formula(pen)} ≈ {rounded(result)}"


def quotient(top: Number, bottom: Number, result: Number) -> str:
    return equation(lambda pen: f"{pen.factor(top)} ÷ {pen.factor(bottom)}", result)


def _misleads(formula: str, result: Number) -> bool:
    """Whether a student who typed this formula into a calculator would see another result."""
    typed = re.sub(r"(?<=\d),(?=\d{3})", "", formula)
    if re.fullmatch(r"[\d.]+( \+ [\d.]+)+", typed):  # the commonest formula needs no parser
        return rounded(sum(map(Fraction, typed.split(" + ")))) != rounded(result)
    if share := re.fullmatch(r"([\d.e]+) ÷ (\d+)\^(\d+)", typed):  # nor does a share of 6^100
        return rounded(Fraction(share[1]) / int(share[2]) ** int(share[3])) != rounded(result)
    typed = re.sub(r"√([\d.]+)", r"√(\1)", typed).replace("√", "sqrt")
    with suppress(SlotError):  # one that has an ellipsis cannot be typed
        return rounded(value_of_arithmetic(read_arithmetic(typed))) != rounded(result)
    return False
