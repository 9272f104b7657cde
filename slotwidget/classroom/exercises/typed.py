"""An answer as a student types it: 1/6, 1 in 6, 0,167, 16.7%, 1 - 5/6, 10 chips, yes.

It is respelt in the language of questions, whose grammar and arithmetic then work it out.
"""

import re
import unicodedata
from collections.abc import Iterable
from fractions import Fraction

from slotwidget.common.errors import SlotError
from slotwidget.questions.arithmetic import DIVIDES_BY_ZERO
from slotwidget.questions.arithmetic_reader import read_arithmetic
from slotwidget.questions.evaluation import value_of_arithmetic
from slotwidget.questions.syntax import QuestionError

LONGEST = 200

_MOST_BITS = 20_000  # more than in a question, since only the result's first figures matter
_HOW = "Type a number, such as 1/6, 0.167 or 16.7%."
_YES, _NO = ("true", "t", "yes", "y"), ("false", "f", "no", "n")
_SIGNS = str.maketrans("−–—×·x÷⁄", "---***//")
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}([, ]\d{3})+(?![\d,])(?!(?<= \d{3})/)")
_NUMBER = r"(?:\d+\.?\d*|\.\d+)"
_RESPELLINGS = (
    (r"(?<![\d.])(\d+) (\d+/\d+)(?![\d.%])", r"(\1+\2)"),  # a mixed number
    (rf"({_NUMBER})e([-+]?\d{{1,3}})", r"(\1*10^\2)"),
    (rf"√ ?({_NUMBER})", r"sqrt(\1)"),
    ("√", "sqrt"),
    (" %", "%"),
    (r"\)%", ")*1%"),
    ("^(.+?)(?:in|out of)(.+)$", r"(\1)/(\2)"),
    (";", ","),
)


def truth_in(typed: str) -> bool:
    word = typed.strip(" .!").casefold()
    if word not in (*_YES, *_NO):
        raise SlotError("Type yes or no.")
    return word in _YES


def numbers_in(typed: str, units: Iterable[str] = ()) -> list[Fraction]:
    """The numbers that some text may stand for. 1,167 is two, as its comma could be either mark."""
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
    text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+", lambda match: "^" + match[0].translate(_SUPERSCRIPTS), typed)
    text = re.sub("(?<=[0-9])(?=[¼-¾⅐-⅞])", " ", text)
    text = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    text = re.split("[=≈~]", text)[-1]  # of "2/36 = 1/18", the last word
    words = "|".join(re.escape(each.casefold()) for each in ("pulls", "pull", *units))
    text = re.sub(rf"^ ?(about|approx\.?) |[$£€]| ?({words})\.?$|(?<=[%)])\.$", "", text)
    text = re.sub(r"c ?\((\d+), ?(\d+)\)", r"c(\1;\2)", re.sub("per ?cent", "%", text))
    return text.translate(_SIGNS).replace("**", "^").strip()


def _value(text: str) -> Fraction:
    for pattern, replacement in _RESPELLINGS:
        text = re.sub(pattern, replacement, text)
    try:
        term = read_arithmetic(text)
    except SlotError:
        raise SlotError(f"That cannot be read as a number. {_HOW}") from None
    try:
        return Fraction(value_of_arithmetic(term, _MOST_BITS))
    except QuestionError as error:
        if error.problem == DIVIDES_BY_ZERO:
            raise SlotError("That divides by 0.") from None
        raise SlotError(
            "That sum is too large, or has no value. Work it out and type the result."
        ) from None
