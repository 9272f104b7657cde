"""Hand-in files: JSON, format 1. One holds what a student typed, and no mark or true answer."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any, NamedTuple

from slotwidget.classroom.exercises.typed import LONGEST
from slotwidget.classroom.worksheets.students import student_name
from slotwidget.classroom.worksheets.varying import fingerprint
from slotwidget.common.checks import items
from slotwidget.common.errors import SlotError
from slotwidget.common.names import name_key
from slotwidget.common.wording import counted, shown
from slotwidget.files import disk

if TYPE_CHECKING:
    from slotwidget.classroom.worksheets.paper import Paper

FORMAT = 1
MOST_BYTES = disk.MEGABYTE
MOST_QUESTIONS = 100

_NOT_ONE = "It is not a hand-in, or it is damaged. Ask for the file that Hand in downloads."


class Reply(NamedTuple):
    question: str  # as the student read it
    typed: str


class HandIn(NamedTuple):
    title: str
    fingerprint: str
    student: str
    made: str  # in UTC, and written so that later times sort later
    replies: list[Reply]


def hand_in_file(paper: Paper, typed: Sequence[str]) -> tuple[str, str]:
    """A name that is safe on any computer, and the file's text."""
    sheet = paper.worksheet
    answers = items(typed, "The typed answers", MOST_QUESTIONS)
    if len(answers) != len(sheet.questions):
        raise SlotError(
            f"{sheet.title} has {counted(len(sheet.questions), 'question')}, not {len(answers)}. "
            'Give an answer for each, or "" to leave one blank.'
        )
    keys = {
        "format": FORMAT,
        "worksheet": sheet.title,
        "fingerprint": fingerprint(sheet.machine, sheet.vary),
        "student": paper.student,
        "made": datetime.now(UTC).isoformat(timespec="microseconds"),
        "answers": [
            {"question": question.text, "typed": _as_typed(answer, number)}
            for number, (question, answer) in enumerate(
                zip(sheet.questions, answers, strict=True), start=1
            )
        ],
    }
    # Plain ASCII comes through any mail program or editor unharmed.
    return f"{_slug(sheet.title)}-{_slug(paper.student)}.json", json.dumps(keys, indent=2) + "\n"


def hand_in_from_bytes(data: bytes) -> HandIn:
    """Whatever its file is called, since browsers, mail and students all rename things."""
    try:
        keys = json.loads(disk.decode(data))
    except (ValueError, RecursionError):
        raise SlotError(_NOT_ONE) from None
    if not isinstance(keys, dict) or "worksheet" not in keys:
        raise SlotError(_NOT_ONE)
    disk.check_format(keys.get("format"), FORMAT)
    match keys:
        case {"worksheet": str(title), "fingerprint": str(mark), "answers": list(answers)}:
            replies = [*map(_reply, items(answers, "Its list of answers", MOST_QUESTIONS))]
            student, made = student_name(keys.get("student", "")), _in_utc(keys.get("made"))
            return HandIn(" ".join(title.split()), mark, student, made, replies)
    raise SlotError(_NOT_ONE)


def _in_utc(made: object) -> str:
    """Another program may have spelt the time anew. What is no time sorts before any that is."""
    try:
        time = datetime.fromisoformat(str(made))
        time = time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return ""
    return time.isoformat(timespec="microseconds")


def _reply(keys: Any) -> Reply:
    match keys:
        case {"question": str(question), "typed": str() | int() | float() as typed}:
            return Reply(question, str(typed))
    raise SlotError(_NOT_ONE)


def _as_typed(answer: object, number: int) -> str:
    text = "" if answer is None else str(answer)
    if len(text) > LONGEST:
        raise SlotError(f"Answer {number}, {shown(text)}, has more than {LONGEST} characters.")
    return text


def _slug(name: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", name_key(name)))[:30] or "x"
