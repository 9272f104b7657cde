"""Equations that are true as they are printed, even where their numbers must be rounded."""

import re
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction

from slotwidget.common import formatting
from slotwidget.common.errors import SlotError
from slotwidget.common.exact_numbers import Number, ratio
from slotwidget.common.formatting import equals, is_short_fraction, rounded
from slotwidget.questions.arithmetic_reader import read_arithmetic
from slotwidget.questions.evaluation import value_of_arithmetic

_USUAL_FIGURES, _MOST_FIGURES = 4, 15
_LONGEST_COUNT = 10**30


class Pen:
    """Writes the numbers of one formula: exactly if they are short, or else to so many figures."""

    def __init__(self, figures: int = _USUAL_FIGURES, decimals: bool = False) -> None:
        self.figures, self.decimals, self.has_rounded = figures, decimals, False

    def number(self, number: Number) -> str:
        if self.decimals and (text := formatting.exact_decimal(number)):
            return text
        if is_short_fraction(number):
            return formatting.written(+number)
        self.has_rounded = True
        return rounded(number, self.figures)

    def factor(self, number: Number) -> str:
        """A number as it can stand in a product or under a power."""
        text = self.number(number)
        return text if re.fullmatch(r"[\d,.]+", text) else f"({text})"

    def power(self, base: Number, exponent: int) -> str:
        if exponent == 0:
            return "1"
        return self.factor(base) if exponent == 1 else f"{self.factor(base)}^{exponent}"

    def count(self, count: Number) -> str:
        return f"{count:,}" if count < _LONGEST_COUNT else self.number(count)

    def out_of(self, part: Number, total: Number) -> str:
        """A share as the unreduced '2/36', where its two numbers are counts that can be read."""
        if formatting.are_short_counts(part, total):
            return f"{part:,}/{total:,}"
        return self.number(ratio(part, total))


def equation(formula: Callable[[Pen], str], result: Number, decimals: bool = False) -> str:
    """A formula and its result. Its numbers get as many figures as it takes to give that result."""
    pen = Pen(decimals=decimals)
    text = formula(pen)
    if not pen.has_rounded:
        as_a_decimal = formatting.exact_decimal(result) if decimals else ""
        ending = f"= {as_a_decimal}" if as_a_decimal else equals(result)
        if f"{ending} ".startswith(f"= {text} "):  # the formula is just the result
            return ending.removeprefix("= ")
        return f"{text} {ending}"
    for figures in range(_USUAL_FIGURES + 1, _MOST_FIGURES + 1):
        if not _misleads(text, result):
            break
        text = formula(Pen(figures, decimals))
    return f"{text} ≈ {rounded(result)}"


def quotient(top: Number, bottom: Number, result: Number) -> str:
    return equation(lambda pen: f"{pen.factor(top)} ÷ {pen.factor(bottom)}", result)


def _misleads(formula: str, result: Number) -> bool:
    """Whether a student who typed this formula into a calculator would see another result."""
    typed = re.sub(r"(?<=\d),(?=\d{3})", "", formula)
    if re.fullmatch(r"[\d.]+( \+ [\d.]+)+", typed):  # the commonest formula needs no parser
        return rounded(sum(map(Fraction, typed.split(" + ")))) != rounded(result)
    typed = re.sub(r"√([\d.]+)", r"√(\1)", typed).replace("√", "sqrt")
    with suppress(SlotError):  # one that has an ellipsis cannot be typed
        return rounded(value_of_arithmetic(read_arithmetic(typed))) != rounded(result)
    return False
