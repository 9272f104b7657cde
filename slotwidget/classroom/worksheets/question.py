"""One question of a worksheet."""

from dataclasses import dataclass

from slotwidget.classroom.exercises.checking import markable
from slotwidget.common.errors import SlotError
from slotwidget.machine.machine import Machine
from slotwidget.questions.solution import Solved

NO_ANSWERS = (
    "This is a student's copy with feedback off, so it holds no answers. "
    "Use the teacher's own worksheet."
)


@dataclass(frozen=True)
class Question:
    ask: str | None  # None in a student's copy with feedback off
    text: str  # the teacher's words, or else `ask` in plain English
    points: int | float
    is_yes_or_no: bool


def solved(question: Question, machine: Machine) -> Solved:
    if question.ask is None:
        raise SlotError(NO_ANSWERS)
    return markable(machine, question.ask, {})
