"""Numbers as text. Every figure that a user reads is written here."""

import math
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from slotwidget.common.exact_numbers import Number, Value, magnitude, ratio

MINUS = "−"

_LONGEST_FRACTION = 16  # characters
_LARGEST_IN_FULL = 10**15
_LARGEST_UNREDUCED = 10**12
_MOST_FIGURES = 10
_MOST_FACTORS = 6
_LARGEST_ESTIMATE_IN_FULL = 1e12
_LOWEST_BOUND = -10  # as a power of ten


def decimal(number: Number, places: int = 2, *, signed: bool = False) -> str:
    """A number to so many places, with no trailing zeros: '43.2', '1,000', '+0.71'."""
    sign = "+" if signed and number != 0 else ""
    text = f"{float(_tie_broken(number, places)):{sign},.{places}f}"
    if places:
        text = text.rstrip("0").rstrip(".")
    return text.replace("-", MINUS)


def _tie_broken(number: Number, places: int) -> Number:
    """A fraction that is halfway goes away from 0, as at school. Python would go to the even."""
    if isinstance(number, Fraction) and (number * 10**places).denominator == 2:
        return number + Fraction(1 if number > 0 else -1, 2 * 10**places)
    return number


def nonzero_decimal(number: Number) -> str:
    """A number to three places, or to enough that it never looks like 0: '0.991', '0.000033'."""
    if not number:
        return "0"
    return decimal(number, max(3, 1 - math.floor(math.log10(math.fabs(number)))))


def sign_text(number: Number, *, signed: bool = False) -> str:
    """The sign to write before a number: '−', nothing or, if `signed` and it is above 0, '+'."""
    if number < 0:
        return MINUS
    return "+" if signed and number > 0 else ""


def estimate_text(number: float) -> str:
    """An estimate, which may be huge, infinite or missing: '7.75', '1.2e+15', 'infinite', '–'."""
    if not math.isfinite(number):
        return "infinite" if number == math.inf else "–"
    if abs(number) >= _LARGEST_ESTIMATE_IN_FULL:
        return f"{number:.3g}"
    return decimal(number)


def power_of_ten(number: Number) -> str:
    """The nearest power of ten: '10^100'."""
    return f"10^{math.log10(number):.0f}"


def upper_bound(chance: float) -> str:
    """A tiny chance as the power of ten that it is below: 'under 1e-10'."""
    return f"under 1e{max(math.ceil(math.log10(chance)), _LOWEST_BOUND)}"


def rounded(number: Number, figures: int = 4) -> str:
    """A number to so many significant figures. What is below 1 is never made to look 1."""
    power = magnitude(number)
    if not -6 <= power < 15:
        return scientific(Fraction(number) / Fraction(10) ** power, power, figures)
    for enough in range(figures, max(figures, _MOST_FIGURES) + 1):
        text = decimal(number, max(enough - 1 - power, 0))
        if text != "1" or number >= 1:
            return text
    return "1"


def scientific(digits: Number, power: int, figures: int = 4) -> str:
    """A number from 1 to 10, times a power of ten: '1.69e−33'."""
    digits = round(Fraction(_tie_broken(digits, figures - 1)), figures - 1)
    if abs(digits) >= 10:
        digits, power = digits / 10, power + 1
    return f"{decimal(digits, figures - 1)}e{power}".replace("-", MINUS)


def percent(share: Number, places: int = 1) -> str:
    """A share as '94.9%'. One that is not 0% or 100% gets more places, or a < or >."""
    for digits in range(places, places + 4):
        text = f"{float(_tie_broken(share, digits + 2)) * 100:,.{digits}f}"
        if share in (0, 1) or abs(float(text.replace(",", ""))) not in (0, 100):
            return text.replace("-", MINUS) + "%"
    edge = round(share)
    side = ">" if share > edge else "<"
    return f"{side}{edge * 100}%"


def places_for(number: Number, figures: int) -> int:
    """The decimal places that show so many significant figures of a number."""
    return figures - 1 - magnitude(number)


def one_in(chance: Fraction) -> str:
    """A chance as '1 in 43.2', or 'never'."""
    if not chance:
        return "never"
    return f"1 in {decimal(1 / chance, 1 if chance > 0.001 else 0)}"


def count_text(count: Number) -> str:
    """A count of results: in full if it can be read, and otherwise rounded."""
    return f"{count:,}" if count < _LARGEST_IN_FULL else rounded(count)


def product_of_counts(counts: Sequence[int]) -> str:
    """A product and its result: '6 × 6 = 36'. The middle of a long one is left out."""
    factors = [f"{count:,}" for count in counts]
    if len(factors) > _MOST_FACTORS:
        factors[2:-1] = ["…"]
    product = math.prod(counts)
    sign = "=" if product < _LARGEST_IN_FULL else "≈"
    return f"{' × '.join(factors)} {sign} {count_text(product)}"


def is_short_fraction(number: Number) -> bool:
    """Whether a number is a fraction short enough to take in."""
    if isinstance(number, float):
        return False
    top, bottom = abs(number.numerator), number.denominator
    return max(top, bottom) < 10**_LONGEST_FRACTION and len(f"{top}/{bottom}") <= _LONGEST_FRACTION


def written(value: Value | tuple[Value, ...] | None) -> str:
    """A value in its one best form: '1/18', '1,000', '0.3194', 'Bell', 'yes'."""
    if value is None:
        return "no value"
    if isinstance(value, tuple):
        return f"({', '.join(map(written, value))})"
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value == math.inf:
        return "more"
    if isinstance(value, float) or not is_short_fraction(value):
        return rounded(value)
    text = f"{value.numerator:,}" if value.denominator == 1 else str(value)
    return text.replace("-", MINUS)


def equals(number: Number, figures: int = 4) -> str:
    """The end of a line of working: '= 1/18 ≈ 0.05556', '= 3/10 = 0.3', '≈ 0.3194'."""
    near = rounded(number, figures)
    sign = "=" if _spells_exactly(near, number) else "≈"
    if not is_short_fraction(number):
        return f"{sign} {near}"
    if number % 1 == 0:
        return f"= {written(number)}"
    return f"= {written(number)} {sign} {near}"


def are_short_counts(part: Number, total: Number) -> bool:
    """Whether a share can be read as one count over another."""
    return isinstance(part, int) and isinstance(total, int) and total < _LARGEST_UNREDUCED


def worked_out(part: Number, total: Number) -> str:
    """A share, unreduced, reduced and rounded: '2/36 = 1/18 ≈ 0.05556'."""
    reduced = equals(ratio(part, total))
    if not are_short_counts(part, total):
        return reduced.removeprefix("= ") if reduced[0] == "=" else f"about {reduced[2:]}"
    return f"{part:,}/{total:,}" + f" {reduced}".removeprefix(f" = {part}/{total}")


def short_decimal(number: Number) -> str:
    """A number as a decimal if a short one is exactly it, as 0.3 is; otherwise as `written`."""
    return exact_decimal(number) or written(number)


def exact_decimal(number: Number) -> str:
    """The short decimal that is exactly a number, or "" if there is none."""
    decimal_form = rounded(number, 6)
    return decimal_form if _spells_exactly(decimal_form, number) else ""


def as_typed(number: Number, figures: int = 15) -> str:
    """A number as it would be typed into a question: '1000', '-0.25', '1/3'.

    It is exact, unless it is a float, which is given to so many figures.
    """
    if isinstance(number, float):
        return f"{number:.{figures}g}"
    for places in range(_MOST_FIGURES + 1):
        digits = number * 10**places
        if digits.denominator == 1:
            return format(Decimal(f"{digits.numerator}e-{places}"), "f")
    return str(number)


def chance_text(chance: Number, form: str) -> str:
    """A chance as a "percent", a "decimal" or a "fraction". It is exact, if that can be short."""
    needs_a_fraction = form == "fraction" or not _spells_exactly(rounded(chance), chance)
    if needs_a_fraction and not isinstance(chance, float) and chance.denominator < 10**4:
        return written(chance)
    return f"{rounded(100 * chance)}%" if form == "percent" else rounded(chance)


def told_apart(one: Number, other: Number) -> tuple[str, str]:
    """Two different numbers, with enough figures to show that they differ."""
    texts = written(one), written(other)
    for figures in range(5, 16):
        if rounded(one, figures - 1) != rounded(other, figures - 1):
            break
        if not (is_short_fraction(one) and is_short_fraction(other)):
            texts = rounded(one, figures), rounded(other, figures)
    return texts


def _spells_exactly(text: str, number: Number) -> bool:
    if isinstance(number, float) or "e" in text:
        return False
    return Fraction(text.replace(",", "").replace(MINUS, "-")) == number


def bounded_percent(share: float) -> str:
    """A share as '36.4%', but never more extreme than '<0.1%' or '>99.9%'."""
    if share < 0.001:
        return "<0.1%"
    if share > 0.999:
        return ">99.9%"
    return percent(share)


def scoreboard_count(count: int) -> str:
    """A count as the slot machine's scoreboard shows it: '2000', but '12,000'."""
    return f"{count:,}" if count >= 10_000 else str(count)
