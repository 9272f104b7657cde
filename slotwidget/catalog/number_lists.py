"""Genstat's number lists: `2(5),20`, `(1,2)3`, `2,4...10`."""

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from slotwidget.common.checks import exact, items, whole
from slotwidget.common.errors import SlotError
from slotwidget.common.wording import shown
from slotwidget.machine import limits

_NUMBER = re.compile(r"-?(?:[0-9]{1,30}(?:\.[0-9]{1,30})?|\.[0-9]{1,30})")
_DOTS = re.compile(r"[,\s]*(?:\.\.\.|…)[,\s]*")
_SEPARATOR = re.compile(r"\s*,\s*|\s+")
_SPACE = re.compile(r"\s*")
_OPEN = re.compile(r"\(")
_CLOSE = re.compile(r"\)")
_END_OF_LIST = re.compile(r"\s*,?\s*(?=\)|\Z)")


def parse_numbers(text: str) -> list[int | Fraction]:
    """The numbers that a list stands for."""
    if len(text) > limits.LIST_TEXT_LENGTH:
        raise SlotError(f"A number list can have at most {limits.LIST_TEXT_LENGTH:,} characters.")
    reader = _Reader(text)
    numbers = reader.list(depth=0)
    if reader.take(_CLOSE):
        raise SlotError("The number list closes a bracket that it never opened.")
    return [int(number) if number.denominator == 1 else number for number in numbers]


def as_numbers(value: object, what: str) -> list[Any]:
    """The items of a typed list, a Python list or a single number, for the caller to check."""
    if isinstance(value, str):
        return parse_numbers(value)
    if exact(value) is not None:
        return [value]
    if not isinstance(value, Iterable):
        raise SlotError(f"{what} must be a number or a list of numbers, not {shown(value)}.")
    return items(value, what, limits.LIST_NUMBERS)


_Numbers = list[Fraction]


class _Reader:
    """A number list's parser, by recursive descent. Sizes are checked before any expansion."""

    def __init__(self, text: str) -> None:
        self.text = " ".join(text.split())
        self.at = 0

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self.text, self.at):
            self.at = match.end()
        return match

    def number(self) -> Fraction | None:
        match = self.take(_NUMBER)
        return Fraction(match[0]) if match else None

    def expected(self, what: str) -> SlotError:
        rest = self.text[self.at :]
        place = f"at {shown(rest)}" if rest else "at its end"
        return SlotError(f"The number list needs {what} {place}. An example: 2(5),20,1...4")

    def list(self, depth: int) -> _Numbers:
        if depth > limits.LIST_DEPTH:
            raise SlotError(f"Brackets can be nested at most {limits.LIST_DEPTH} deep.")
        self.take(_SPACE)
        numbers: _Numbers = []
        last_plain = None  # a single number just before a progression sets its step
        while True:
            first, plain = self.number(), None
            if self.take(_OPEN):
                numbers += self.bracket(first, depth)
            elif first is None:
                raise self.expected("a number")
            elif self.take(_DOTS):
                numbers += self.progression(last_plain, first)
            else:
                numbers.append(first)
                plain = first
            last_plain = plain
            _check_size(len(numbers))
            if self.take(_END_OF_LIST):
                return numbers
            if not self.take(_SEPARATOR):
                raise self.expected("a comma")

    def bracket(self, before: Fraction | None, depth: int) -> _Numbers:
        """The numbers of `2(…)3`: each item twice, and then the whole three times over."""
        inner = self.list(depth + 1)
        if not self.take(_CLOSE):
            raise self.expected("a closing bracket")
        each, over = _repeats(before), _repeats(self.number())
        _check_size(len(inner) * max(each, 1) * max(over, 1))
        return [number for number in inner for _ in range(each)] * over if each and over else []

    def progression(self, before: Fraction | None, first: Fraction) -> _Numbers:
        """The numbers from `first` to the next one read, in steps set by the one `before`."""
        last = self.number()
        if last is None:
            raise self.expected("a number to count to")
        step = Fraction(1 if last >= first else -1) if before is None else first - before
        if step == 0 or (last - first) / step < 0:
            raise SlotError(
                f"{before},{first} sets a step of {step}, which never gets to {last}. "
                f"For steps of one, use brackets: ({first}...{last})"
            )
        length = (last - first) // step + 1
        _check_size(length)
        return [first + step * index for index in range(length)]


def _repeats(number: Fraction | None) -> int:
    if number is None:
        return 1
    return whole(number if number.denominator == 1 else float(number), "A number of repeats")


def _check_size(size: int) -> None:
    if size > limits.LIST_NUMBERS:
        raise SlotError(f"A number list can stand for at most {limits.LIST_NUMBERS:,} numbers.")
