"""Exact and rounded numbers, as an answer writes them."""

import math
from fractions import Fraction
from typing import Any

from slotwidget.common.wording import decimal
from slotwidget.questions.space import ratio

_LONGEST_FRACTION = 16


def rounded(number: Any, figures: int = 4) -> str:
    """To so many significant figures. What is not exactly 1 is never made to look it."""
    size = abs(Fraction(number))
    power = math.floor(math.log10(size.numerator) - math.log10(size.denominator)) if size else 0
    if not -6 <= power < 15:
        digits = round(Fraction(number) / Fraction(10) ** power, figures - 1)
        digits, power = (digits / 10, power + 1) if abs(digits) >= 10 else (digits, power)
        return f"{decimal(digits, figures - 1)}e{power}".replace("-", "−")
    texts = (decimal(number, max(more - 1 - power, 0)) for more in range(figures, 11))
    return next((text for text in texts if text != "1" or size >= 1), "1")


def is_readable(number: Any) -> bool:
    """Whether a number is a fraction short enough to take in."""
    if isinstance(number, float):
        return False
    top, bottom = abs(number.numerator), number.denominator
    return max(top, bottom) < 10**_LONGEST_FRACTION and len(f"{top}/{bottom}") <= _LONGEST_FRACTION


def written(value: Any) -> str:
    """A value in its one best form: '1/18', '1,000', '0.3194', 'Bell'."""
    if isinstance(value, tuple):
        return f"({', '.join(map(written, value))})"
    if isinstance(value, str) or value is None:
        return "no value" if value is None else value
    if isinstance(value, bool):
        return "yes" if value else "no"
    if not is_readable(value):
        return "more" if value == math.inf else rounded(value)
    text = f"{value.numerator:,}" if value.denominator == 1 else f"{value}"
    return text.replace("-", "−")


def equals(number: Any, figures: int = 4) -> str:
    """The end of a line of working: '= 1/18 ≈ 0.05556', '= 3/10 = 0.3', '≈ 0.3194'."""
    near = rounded(number, figures)
    is_exact = not isinstance(number, float) and (
        "e" not in near and Fraction(near.replace(",", "").replace("−", "-")) == number
    )
    if not is_readable(number):
        return f"{'=' if is_exact else '≈'} {near}"
    beside = f" {'=' if is_exact else '≈'} {near}" if number.denominator > 1 else ""
    return f"= {written(number)}{beside}"


def out_of(part: Any, total: Any) -> str:
    """'2/36', unreduced, where those are counts that can be read."""
    if isinstance(total, int) and isinstance(part, int) and total < 10**12:
        return f"{int(part):,}/{int(total):,}"
    return written(ratio(part, total))


def worked_out(part: Any, total: Any) -> str:
    """'2/36 = 1/18 ≈ 0.05556'."""
    counts, share = out_of(part, total), ratio(part, total)
    return counts + f" {equals(share)}".removeprefix(f" = {counts.replace(',', '')}")


def factor(number: Any) -> str:
    """A number as it can stand in a product, or under a power."""
    text = written(number)
    return text if text.replace(",", "").replace(".", "").isdigit() else f"({text})"
