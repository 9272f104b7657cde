"""One question of a worksheet, and its points."""

from collections.abc import Iterable
from dataclasses import dataclass

from slotwidget.classroom.exercises.checking import markable
from slotwidget.common.errors import SlotError
from slotwidget.common.formatting import decimal
from slotwidget.experiments.slot_machine import SlotMachine
from slotwidget.machine.machine import Machine
from slotwidget.questions.problem import Problem
from slotwidget.questions.solution import Solution

POINT_PLACES = 6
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


def problem_on(question: Question, machine: Machine) -> Problem:
    """A question as it is put to one student, on their own machine."""
    if question.ask is None:
        raise SlotError(NO_ANSWERS)
    return Problem(SlotMachine(machine), question.ask, question.text)


def solved(question: Question, machine: Machine) -> Solution:
    return markable(problem_on(question, machine))


def total_points(points: Iterable[int | float]) -> int | float:
    """A sum of points, rounded so that 0.1 and 0.2 make 0.3."""
    return round(sum(points), POINT_PLACES)


def points_text(points: int | float) -> str:
    """'1 point', '2.5 points'."""
    noun = "point" if points == 1 else "points"
    return f"{decimal(points, POINT_PLACES)} {noun}"
