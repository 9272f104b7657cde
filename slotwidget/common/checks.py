"""Turn what a user passed into a clean value, or refuse it."""

import re
from collections.abc import Collection, Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from math import isqrt
from numbers import Integral, Rational, Real
from typing import Any, cast

import numpy as np

from slotwidget.common.errors import SlotError
from slotwidget.common.wording import shown, suggestion

LARGEST = 10**30

# The exponent is short because Fraction("1e999999999") would take minutes.
_DECIMAL = re.compile(r"[+-]?([0-9]{1,40}\.?[0-9]{0,40}|\.[0-9]{1,40})([eE][+-]?[0-9]{1,3})?")
_WHOLE = re.compile(r"[+-]?([0-9]{1,40}|[0-9]{1,3}([, ][0-9]{3}){1,12})")


def exact(value: object) -> Fraction | None:
    """A finite number as the fraction that was meant, so 0.1 is 1/10 and 1/6 is 1/6; else None."""
    if type(value) in (int, Fraction):  # most are, and the checks below are slow
        return Fraction(cast(int, value))
    if isinstance(value, bool):
        return None
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    if not isinstance(value, Real | Decimal):
        return None
    text = str(value)
    if not _DECIMAL.fullmatch(text):
        return None
    if isinstance(value, float | np.floating) and (simple := _simple_fraction(value)):
        return simple
    return Fraction(text)


def _simple_fraction(value: float | np.floating[Any]) -> Fraction | None:
    """The simple fraction that a float is to its full precision, unless it is a typed decimal."""
    number = value if isinstance(value, np.floating) else np.float64(value)
    kind = np.finfo(number.dtype)
    digits = len(str(abs(number)).partition("e")[0].replace(".", "").strip("0"))
    if digits <= kind.precision * 5 // 6:  # well short of the 15 digits that a float can hold
        return None
    # Some fraction is near any number, so only one with far fewer digits is no coincidence.
    stored, epsilon = Fraction(*number.as_integer_ratio()), float(kind.eps)
    most_product = int(epsilon**-0.7)
    near = stored.limit_denominator(max(isqrt(most_product // abs(stored)), 1))
    if abs(near.numerator) * near.denominator > most_product:
        return None
    if digits <= kind.precision:  # it could still have been typed, so only an exact match will do
        rounded = number.dtype.type
        return near if number in (rounded(float(near)), 1 - rounded(float(1 - near))) else None
    # Arithmetic leaves a rounding or two, and 1 - 215/216 keeps the rounding of the 1.
    scale = max(abs(stored), Fraction(1)) if near.denominator < epsilon**-0.4 else abs(stored)
    return near if abs(near - stored) / scale <= 2 * epsilon else None


def whole(value: object, what: str, least: int = 0, most: int = LARGEST) -> int:
    """A whole number within bounds. `what` names it at the start of a sentence."""
    number = value if type(value) is int else exact(value)
    if number is None or number.denominator != 1:
        raise SlotError(f"{what} must be a whole number, not {shown(value)}.")
    if number < least:
        raise SlotError(f"{what} must be at least {least:,}, not {shown(int(number))}.")
    if number > most:
        raise SlotError(f"{what} must be at most {most:,}, not {shown(int(number))}.")
    return int(number)


def typed_whole(value: object) -> Any:
    """The number that text such as ' 1,000' spells. Anything else is handed back for checking."""
    if isinstance(value, str) and _WHOLE.fullmatch(text := " ".join(value.split())):
        return int(re.sub("[, ]", "", text))
    return value


def is_whole(value: object) -> bool:
    """Whether this is an integer of Python's or NumPy's, and not True or False."""
    return isinstance(value, Integral) and not isinstance(value, bool)


def flag(value: object, what: str) -> bool:
    """True or False, and nothing that merely acts like them: 'no' is truthy."""
    if not isinstance(value, bool | np.bool_):
        raise SlotError(f"{what} must be True or False, not {shown(value)}.")
    return bool(value)


def items(value: object, what: str, most: int) -> list[Any]:
    """The items of a list or the like. One that is too long is refused before it is read."""
    if hasattr(value, "columns"):  # a DataFrame, whose items would be its headings
        raise SlotError(
            f"{what} must be a list, not a whole table. Give one of its columns, as in "
            "table['name'], or its rows, as table.values.tolist()."
        )
    unordered = isinstance(value, str | bytes | Mapping | set | frozenset)
    if unordered or not isinstance(value, Iterable) or getattr(value, "ndim", 1) == 0:
        raise SlotError(f"{what} must be a list, not {shown(value)}.")
    found = list(islice(value, most + 1))
    if len(found) > most:
        raise SlotError(f"{what} can hold at most {most:,} items.")
    return found


def choice(value: object, choices: Collection[str], what: str) -> str:
    """One of some lower-case words, typed in either case."""
    if isinstance(value, str) and (word := value.strip().casefold()) in choices:
        return word
    raise SlotError(f"Unknown {what} {shown(value)}. {suggestion(value, choices)}")


def refuse_unknown(given: Iterable[str], known: Collection[str], what: str) -> None:
    """Refuse a misspelt keyword."""
    for name in given:
        if name not in known:
            raise SlotError(f"Unknown {what} {shown(name)}. {suggestion(name, known)}")
