"""The numbers of a formula, with enough figures that working it by hand gives its result."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from fractions import Fraction

from slotwidget.common import formatting
from slotwidget.common.exact_numbers import Number, ratio
from slotwidget.common.formatting import MINUS, is_short_fraction, rounded

_USUAL_FIGURES, _MOST_FIGURES = 4, 15
_LONGEST_COUNT = 10**30


@dataclass
class Pen:
    """Writes the numbers of one formula: exactly if they are short, or else to so many figures."""

    figures: int = _USUAL_FIGURES
    decimals: bool = False  # whether 3/10 is written as 0.3
    longest: int | None = None  # characters in a fraction, if the usual limit is too many
    has_rounded: bool = field(default=False, init=False)

    def number(self, number: Number) -> str:
        if self.decimals and (text := formatting.exact_decimal(number)):
            return text
        if is_short_fraction(number) and (not self.longest or len(str(number)) <= self.longest):
            return formatting.written(+number)
        self.has_rounded = True
        return rounded(number, self.figures)

    def as_read(self, number: Number) -> Fraction:
        """The value that a reader takes from a number as it is written."""
        return Fraction(self.number(number).replace(",", "").replace(MINUS, "-"))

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


def fine_enough(pen: Pen, misleads: Callable[[Pen], bool]) -> Pen:
    """A new pen like this one, with the fewest figures that do not mislead."""
    for figures in range(pen.figures, _MOST_FIGURES):
        if not misleads(replace(pen, figures=figures)):
            return replace(pen, figures=figures)
    return replace(pen, figures=_MOST_FIGURES)
