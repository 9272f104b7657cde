"""The text of a set-up, cut into statements; and a statement, cut at its commas."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from slotwidget.common.errors import SlotError
from slotwidget.questions.phrasing import Context
from slotwidget.questions.syntax import without_comment

MOST_LINES = 200
LONGEST = 200_000  # characters, which is room for 10,000 items

_QUOTED = r'"[^"]*"|[“”][^“”]*[“”]|(?<![\w)])\'[^\']*\''
_STATEMENT = re.compile(rf"(?:{_QUOTED}|[^;])+")
_PIECES = re.compile(rf"{_QUOTED}|.", re.DOTALL)


class Statement(NamedTuple):
    number: int  # from 1. Statements that share a line with a ; between are counted apart
    text: str


def statements_in(text: str) -> list[Statement]:
    if len(text) > LONGEST:
        raise SlotError(f"A set-up can have at most {LONGEST:,} characters.")
    statements, number = [], 0
    for line in text.strip().lstrip("\ufeff").splitlines():
        parts = [part.strip() for part in _STATEMENT.findall(without_comment(line, Context()))]
        for part in [part for part in parts if part] or [""]:
            number += 1
            if part:
                statements.append(Statement(number, re.sub(r"\s+", " ", part)))
    if len(statements) > MOST_LINES:
        raise SlotError(f"A set-up can have at most {MOST_LINES} lines.")
    return statements


def text_of(statements: list[Statement]) -> str:
    """Some statements, each on the line that has its number."""
    by_number = dict(statements)
    return "\n".join(by_number.get(line, "#") for line in range(1, max(by_number, default=0) + 1))


def split_outside_brackets(text: str, marks: str) -> list[str]:
    """The parts between some marks, such as commas, that are in no brackets and no quotes."""
    parts, start = [], 0
    for place in _places_outside_brackets(text, marks):
        parts.append(text[start:place].strip())
        start = place + 1
    return [*parts, text[start:].strip()]


def _places_outside_brackets(text: str, marks: str) -> Iterator[int]:
    depth = 0
    for piece in _PIECES.finditer(text):
        if piece[0] == "(":
            depth += 1
        elif piece[0] == ")":
            depth -= 1
        elif depth == 0 and piece[0] in marks:
            yield piece.start()
