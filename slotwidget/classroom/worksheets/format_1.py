"""Reading the machine and the questions of a worksheet file of format 1."""

from typing import Any

from slotwidget.classroom.exercises.checking import markable
from slotwidget.classroom.worksheets.machine_sheet import MachineSheet, Question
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
from slotwidget.common.checks import refuse_unknown
from slotwidget.common.errors import SlotError, located
from slotwidget.common.names import distinct_names
from slotwidget.experiments.sources import problem_from
from slotwidget.machine.machine import Machine

_KEYS = (*SHEET_KEYS, "machine", "vary")
_QUESTION_KEYS = ("ask", "text", "points", "yes_or_no", "id", "hint")
_FORMAT_2_KEYS = ("numbers", "where", "setup", "part")
_LONGEST_TEXT = 1_000


def check_layout(keys: dict[str, Any], tables: list[Any]) -> None:
    """Refuse any key that is unknown or out of its place."""
    refuse_unknown(keys, _KEYS, "key")
    for number, table in enumerate(tables, start=1):
        with located(f"Question {number}"):
            for key in _FORMAT_2_KEYS:
                if isinstance(table, dict) and key in table:
                    raise SlotError(
                        f"{key!r} is for word problems. Begin the file with format = 2."
                    )
            check_keys(table, _QUESTION_KEYS, _KEYS)


def read_questions(keys: dict[str, Any], machines: Machines, *, needs_ask: bool) -> MachineSheet:
    if "machine" not in keys:
        raise SlotError('It has no machine. Add a line such as machine = "classic" at the top.')
    machine = machines.read(keys["machine"])
    questions = []
    for number, table in enumerate(keys["question"], start=1):
        with located(f"Question {number}"):
            questions.append(_read_question(table, machine, needs_ask))
            distinct_names(question.id for question in questions if question.id)
    return MachineSheet(machine, read_vary(keys, machine), tuple(questions))


def _read_question(keys: dict[str, Any], machine: Machine, needs_ask: bool) -> Question:
    text, hint = (" ".join(read_text(keys, key, _LONGEST_TEXT).split()) for key in ("text", "hint"))
    points = read_points(keys)
    if "ask" in keys:
        answer = markable(problem_from(machine, keys["ask"]))
        text, is_yes_or_no = text or answer.english, isinstance(answer.value, bool)
    elif needs_ask or not text:
        raise SlotError(NO_ASK.format("P(reel 1 = reel 2)"))
    else:
        is_yes_or_no = read_flag(keys, "yes_or_no", False)
    return Question(keys.get("ask"), text, points, is_yes_or_no, read_id(keys), hint)
