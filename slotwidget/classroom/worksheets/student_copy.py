"""The one file that a class is given: the worksheet, with its machine inside."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from slotwidget.catalog.machine_keys import machine_to_keys
from slotwidget.classroom.worksheets.question import Question
from slotwidget.files import disk

if TYPE_CHECKING:
    from slotwidget.classroom.worksheets.worksheet import Worksheet

FORMAT = 1
MOST_BYTES = disk.MEGABYTE


def student_copy_text(sheet: Worksheet) -> str:
    import tomlkit

    machine = machine_to_keys(sheet.machine)
    if sheet.machine.rules:
        machine["paytable"] = tomlkit.string(sheet.machine.paytable + "\n", multiline=True)
    text = tomlkit.dumps(
        {
            "format": FORMAT,
            "title": sheet.title,
            "student_copy": True,
            "vary": sheet.vary,
            "feedback": sheet.feedback,
            "question": [_question_keys(each, sheet.feedback) for each in sheet.questions],
            "machine": machine,
        }
    )
    disk.check_size(len(text.encode()), MOST_BYTES)
    return text


def _question_keys(question: Question, feedback: bool) -> dict[str, Any]:
    keys = {"text": question.text, "points": question.points}
    if feedback:
        return {"ask": question.ask} | keys
    return keys | ({"yes_or_no": True} if question.is_yes_or_no else {})
