"""Reading the word problems of a worksheet file of format 2."""

import re
import textwrap
from collections.abc import Mapping
from typing import Any

from slotwidget.classroom.worksheets.hand_ins import MOST_QUESTIONS
from slotwidget.classroom.worksheets.own_numbers import read_numbers
from slotwidget.classroom.worksheets.word_problems import (
    MOST_PARTS,
    Part,
    WordProblem,
    WordProblemSheet,
)
from slotwidget.classroom.worksheets.worksheet_keys import (
    NO_ASK,
    SHEET_KEYS,
    Machines,
    check_keys,
    read_flag,
    read_id,
    read_points,
    read_text,
    read_vary,
)
from slotwidget.common.checks import items, refuse_unknown
from slotwidget.common.errors import SlotError, located
from slotwidget.common.markup import MATHS
from slotwidget.common.names import distinct_names

LONGEST_TEXT = 5_000
LONGEST_SETUP = 10_000
LONGEST_ASK = 1_000

_SHARED_KEYS = ("numbers", "where", "setup", "machine", "vary")  # by all of a question's parts
_ANSWER_KEYS = ("ask", "hint", "points", "yes_or_no")
_QUESTION_KEYS = ("id", "text", "part", *_SHARED_KEYS, *_ANSWER_KEYS)
_PART_KEYS = ("id", "text", *_ANSWER_KEYS)

# In double quotation marks, TOML takes the start of \frac, \binom, \times or \neq for an escape.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f]")
_BROKEN_COMMAND = re.compile(r"\t(imes|ext|heta|frac|ilde|au\b|o\b)|\n(eq?|u|ot|otin|eg)\b")


def check_layout(keys: dict[str, Any], tables: list[Any]) -> None:
    """Refuse any key that is unknown or out of its place."""
    for key in _SHARED_KEYS:
        if key in keys:
            raise SlotError(f"In format 2 each question has its own {key}. Move it into them.")
    if "part" in keys:
        raise SlotError("Begin each part with a line that says [[question.part]].")
    refuse_unknown(keys, SHEET_KEYS, "key")
    for number, table in enumerate(tables, start=1):
        with located(f"Question {number}"):
            check_keys(table, _QUESTION_KEYS, SHEET_KEYS)


def read_questions(
    keys: dict[str, Any], machines: Machines, *, needs_ask: bool
) -> WordProblemSheet:
    questions: list[WordProblem] = []
    for number, table in enumerate(keys["question"], start=1):
        with located(f"Question {number}"):
            questions.append(_read_question(table, machines, needs_ask))
            distinct_names(question.id for question in questions)
        if sum(len(question.parts) for question in questions) > MOST_QUESTIONS:
            raise SlotError(f"A worksheet can have at most {MOST_QUESTIONS} parts in all.")
    return WordProblemSheet(tuple(questions))


def read_markdown(keys: Mapping[str, Any], key: str) -> str:
    text = read_text(keys, key, LONGEST_TEXT)
    if _CONTROL.search(text) or any(map(_BROKEN_COMMAND.search, MATHS.findall(text))):
        raise SlotError(
            f"Its {key} has a backslash between double quotation marks, which TOML takes for an "
            f"escape. Use single ones: {key} = '$\\frac{{1}}{{2}}$'."
        )
    return textwrap.dedent(text).strip()


def _read_question(keys: dict[str, Any], machines: Machines, needs_ask: bool) -> WordProblem:
    if "id" not in keys:
        raise SlotError(
            'It has no id. Add a line such as id = "bag", so that its numbers and answers can '
            "follow it when you edit the worksheet."
        )
    if "machine" in keys and "setup" in keys:
        raise SlotError("It has both a machine and a setup. Keep one.")
    if "vary" in keys and "machine" not in keys:
        raise SlotError('vary is for a machine. To vary a set-up, give numbers = { r = "3..7" }.')
    machine = machines.read(keys["machine"]) if "machine" in keys else None
    where = read_text(keys, "where", LONGEST_ASK).strip()
    return WordProblem(
        id=read_id(keys),
        text=read_markdown(keys, "text"),
        parts=_read_parts(keys, needs_ask),
        numbers=read_numbers(keys.get("numbers", {}), where),
        setup=textwrap.dedent(read_text(keys, "setup", LONGEST_SETUP)).strip(),
        machine=machine,
        vary=read_vary(keys, machine) if machine else (),
    )


def _read_parts(keys: dict[str, Any], needs_ask: bool) -> tuple[Part, ...]:
    own_keys = {key: keys[key] for key in _ANSWER_KEYS if key in keys}
    if "part" not in keys:
        return (_read_part(own_keys, needs_ask),)
    if own_keys:
        raise SlotError(f"It has parts, so {next(iter(own_keys))} goes in each of them.")
    tables = keys["part"]
    if not (tables and isinstance(tables, list) and all(isinstance(x, dict) for x in tables)):
        raise SlotError("Begin each part with a line that says [[question.part]].")
    parts: list[Part] = []
    for number, table in enumerate(items(tables, "A question's list of parts", MOST_PARTS), 1):
        with located(f"Part {number}"):
            for key in _SHARED_KEYS:
                if key in table:
                    raise SlotError(f"{key!r} is for the whole question. Move it above the parts.")
            check_keys(table, _PART_KEYS, SHEET_KEYS)
            parts.append(_read_part(table, needs_ask))
            distinct_names(part.id for part in parts if part.id)
    return tuple(parts)


def _read_part(keys: dict[str, Any], needs_ask: bool) -> Part:
    if needs_ask and "ask" not in keys:
        raise SlotError(NO_ASK.format("P(all Red)"))
    return Part(
        ask=read_text(keys, "ask", LONGEST_ASK).strip() if "ask" in keys else None,
        text=read_markdown(keys, "text"),
        points=read_points(keys),
        is_yes_or_no=read_flag(keys, "yes_or_no", False),
        id=read_id(keys),
        hint=read_markdown(keys, "hint"),
    )
