"""The values that one of a question's names can take: a list, or a range such as "3..7"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from slotwidget.common.checks import exact, items
from slotwidget.common.errors import SlotError
from slotwidget.common.exact_numbers import Exact, simplest
from slotwidget.common.formatting import as_typed
from slotwidget.common.names import clean_name
from slotwidget.common.wording import shown
from slotwidget.questions.terms import Kind

MOST_LISTED = 1_000
MOST_IN_A_RANGE = 1_000_000
LONGEST_CHOICE = 200

_NUMBER = r"[-−+]?(?:\d{1,15}/[1-9]\d{0,14}|(?:\d{1,15}(?:\.\d{1,15})?|\.\d{1,15})%?)"
_RANGE = re.compile(
    rf"(?P<first>{_NUMBER}) *(?:\.\.\.?|…) *(?P<last>{_NUMBER})(?:,? +step +(?P<step>{_NUMBER}))?",
    re.IGNORECASE,
)
_EXAMPLES = 'Give a range such as "3..7" or "0.1..0.5 step 0.05", or a list such as [2, 5, 10].'


class Choice(NamedTuple):
    value: Exact | str
    text: str  # as it is written into a question: 0.25, 1/4 or 25%


@dataclass(frozen=True)
class Listed:
    choices: tuple[Choice, ...]

    def __len__(self) -> int:
        return len(self.choices)

    def __getitem__(self, place: int) -> Choice:
        return self.choices[place]

    @property
    def kind(self) -> Kind:
        return "symbol" if isinstance(self.choices[0].value, str) else "number"

    def facts(self) -> list[str]:
        """Its values, however they were spelt."""
        return [str(choice.value) for choice in self.choices]

    def to_toml(self) -> object:
        return [choice.text for choice in self.choices]


@dataclass(frozen=True)
class Range:
    typed: str
    first: Fraction
    step: Fraction
    size: int

    def __len__(self) -> int:
        return self.size

    def __getitem__(self, place: int) -> Choice:
        value = simplest(self.first + place * self.step)
        if "%" in self.typed:
            return Choice(value, f"{as_typed(100 * value)}%")
        return Choice(value, str(value) if "/" in self.typed else as_typed(value))

    @property
    def kind(self) -> Kind:
        return "number"

    def facts(self) -> list[str]:
        """Its values, however they were spelt."""
        return ["range", str(self.first), str(self.step), str(self.size)]

    def to_toml(self) -> object:
        return self.typed


def read_choices(given: object) -> Listed | Range:
    """The choices in a TOML value. One number alone is a list of one."""
    if isinstance(given, list):
        return _read_list(items(given, "A list of values", MOST_LISTED))
    if isinstance(given, str) and not re.fullmatch(_NUMBER, given.strip()):
        return _read_range(" ".join(given.split()))
    return _read_list([given])


def _read_list(given: Sequence[object]) -> Listed:
    if not given:
        raise SlotError(f"Its list is empty. {_EXAMPLES}")
    choices = [_read_choice(each) for each in given]
    words = [choice.text for choice in choices if isinstance(choice.value, str)]
    if ranges := [word for word in words if _RANGE.fullmatch(word)]:
        raise SlotError(f'A range goes in no list. Write "{ranges[0]}", with no [ ] around it.')
    if words and len(words) < len(choices):
        # A list of labels may well hold some numbers: ["Ace", "10", "King"].
        if not all(isinstance(each, str) for each in given):
            raise SlotError(f"Its list mixes numbers with text, such as {shown(words[0])}.")
        choices = [Choice(choice.text, choice.text) for choice in choices]
    return Listed(tuple(choices))


def _read_choice(given: object) -> Choice:
    if isinstance(given, str):
        text = clean_name(given, "A value", LONGEST_CHOICE)
        if re.fullmatch(_NUMBER, text):
            return Choice(simplest(_number(text)), text.replace("−", "-").removeprefix("+"))
        return Choice(text, text)
    number = exact(given)
    if number is None or not isinstance(given, int | Decimal):
        raise SlotError(f"{shown(given)} is neither a number nor text. {_EXAMPLES}")
    return _read_number(format(Decimal(given), "f"))


def _read_number(text: str) -> Choice:
    if not re.fullmatch(_NUMBER, text):
        raise SlotError(f"{shown(text)} has more than 15 figures on one side of its point.")
    return Choice(simplest(_number(text)), text)


def _read_range(text: str) -> Range:
    found = _RANGE.fullmatch(text)
    if not found:
        raise SlotError(
            f"{shown(text)} is not a range. {_EXAMPLES} Arithmetic goes where it is used, as "
            "in {{r + b}}."
        )
    first, last = _number(found["first"]), _number(found["last"])
    if last < first:
        raise SlotError(f"{shown(text)} runs backwards. Put the smaller end first.")
    if not found["step"] and ("%" in text or first.denominator != 1 or last.denominator != 1):
        example = "5%" if "%" in text else "0.05"
        raise SlotError(f'{shown(text)} needs a step, as in "{text} step {example}".')
    step = _number(found["step"] or "1")
    if step <= 0:
        raise SlotError(f"The step of {shown(text)} must be above 0.")
    steps = (last - first) / step
    if steps.denominator != 1:
        raise SlotError(f"The steps of {shown(text)} miss its end. Change the step, or the end.")
    if steps >= MOST_IN_A_RANGE:
        raise SlotError(f"A range can hold at most {MOST_IN_A_RANGE:,} values. Take longer steps.")
    return Range(text, first, step, int(steps) + 1)


def _number(text: str) -> Fraction:
    number = Fraction(text.replace("−", "-").removesuffix("%"))
    return number / 100 if text.endswith("%") else number
