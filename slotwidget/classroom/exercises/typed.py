"""An answer as a student types it: 1/6, 1 in 6, 0,167, 16.7%, 1 - 5/6, 10 chips, yes."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from slotwidget.common.errors import SlotError

if TYPE_CHECKING:
    from lark import Lark

LONGEST = 200

_MOST_BITS = 20_000
_HOW = "Type a number, such as 1/6, 0.167 or 16.7%."
_SIGNS = str.maketrans(
    {**dict.fromkeys("−–—", "-"), **dict.fromkeys("×·x", "*"), **dict.fromkeys("÷⁄", "/")}
)
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}([, ]\d{3})+(?![\d,])(?!(?<= \d{3})/)")
_TRUTHS = {True: ("true", "t", "yes", "y"), False: ("false", "f", "no", "n")}


def truth_in(typed: str) -> bool:
    for truth, words in _TRUTHS.items():
        if typed.strip(" .!").casefold() in words:
            return truth
    raise SlotError("Type yes or no.")


def numbers_in(typed: str, units: Iterable[str] = ()) -> list[Fraction]:
    """What the text may stand for. 1,167 is two numbers, as its comma could be either mark."""
    if len(typed) > LONGEST:
        raise SlotError(f"An answer can have at most {LONGEST} characters.")
    text = _tidied(typed, units)
    if not text:
        raise SlotError(_HOW)
    grouped = _THOUSANDS.sub(lambda match: re.sub("[, ]", "", match[0]), text)
    numbers, refusal = [], SlotError(_HOW)
    for reading in dict.fromkeys(each.replace(",", ".") for each in (grouped, text)):
        try:
            numbers.append(_value(reading))
        except SlotError as error:
            refusal = error
    if not numbers:
        raise refusal
    return numbers


def _tidied(typed: str, units: Iterable[str]) -> str:
    text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+", lambda match: "^" + match[0].translate(_RAISED), typed)
    text = re.sub("(?<=[0-9])(?=[¼-¾⅐-⅞])", " ", text)
    text = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    text = re.split("[=≈~]", text)[-1]  # of "2/36 = 1/18", the last word
    words = "|".join(re.escape(each.casefold()) for each in ("pulls", "pull", *units))
    text = re.sub(rf"^ ?(about|approx\.?) |[$£€]| ?({words})\.?$|(?<=[%)])\.$", "", text)
    text = re.sub(r"c ?\((\d+), ?(\d+)\)", r"c(\1;\2)", re.sub("per ?cent", "%", text))
    return text.translate(_SIGNS).replace("**", "^").strip()


def _value(text: str) -> Fraction:
    from lark import LarkError

    try:
        return _worked_out(_parser().parse(text))
    except (LarkError, RecursionError):
        raise SlotError(f"That cannot be read as a number. {_HOW}") from None
    except ZeroDivisionError:
        raise SlotError("That divides by 0.") from None
    except (OverflowError, ValueError):
        raise SlotError(
            "That sum is too large, or has no value. Work it out and type the result."
        ) from None


@cache
def _parser() -> Lark:
    from lark import Lark

    grammar = files("slotwidget.classroom.exercises").joinpath("sums.lark")
    return Lark(grammar.read_text(encoding="utf-8"), parser="lalr")


def _worked_out(tree: Any) -> Fraction:
    if isinstance(tree, str):
        return sum(map(Fraction, tree.split()), Fraction())
    parts = [_worked_out(each) for each in tree.children if getattr(each, "type", "") != "IN"]
    value = Fraction(_STEPS[tree.data](*parts))
    _check_size(value, 1)
    return value


def _raised(base: Fraction, power: Fraction) -> Fraction | float:
    _check_size(base, abs(power))
    return base**power.numerator if power.denominator == 1 else math.pow(base, power)


def _choices(total: Fraction, chosen: Fraction) -> int:
    _check_size(Fraction(2), total)
    return math.comb(int(total), int(chosen))


def _check_size(number: Fraction, power: Fraction | int) -> None:
    if max(abs(number.numerator), number.denominator).bit_length() * power > _MOST_BITS:
        raise OverflowError


_STEPS: dict[str, Any] = {
    "number": Fraction,
    "mixed": Fraction,
    "added": Fraction.__add__,
    "subtracted": Fraction.__sub__,
    "multiplied": Fraction.__mul__,
    "divided": Fraction.__truediv__,
    "negative": Fraction.__neg__,
    "percentage": lambda number: number / 100,
    "root": math.sqrt,
    "raised": _raised,
    "choices": _choices,
}
