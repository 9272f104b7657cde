"""The questions on one student's paper, with their own numbers in. Both formats come to this."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from slotwidget.classroom.exercises.checking import markable
from slotwidget.common.errors import SlotError
from slotwidget.common.formatting import decimal
from slotwidget.experiments.setups.setup import experiment
from slotwidget.experiments.slot_machine import SlotMachine
from slotwidget.machine.machine import Machine
from slotwidget.questions.experiment import Experiment, Table
from slotwidget.questions.problem import Problem
from slotwidget.questions.solution import Solution

POINT_PLACES = 6
NO_ANSWERS = (
    "This is a student's copy with feedback off, so it holds no answers. "
    "Use the teacher's own worksheet."
)


class PosedPart(NamedTuple):
    """What one answer box is for."""

    label: str  # '3', or '1a'
    id: str  # "" unless the teacher gave one
    text: str  # Markdown; "" if its question's text says it all
    words: str  # its text as a hand-in records it
    ask: str | None  # None in a student's copy with feedback off
    hint: str  # the teacher's, in Markdown
    points: int | float
    is_yes_or_no: bool


@dataclass(frozen=True)
class PosedQuestion:
    """Some parts that share their numbers. The whole of a worksheet of format 1 is one of these."""

    id: str  # "" in format 1
    label: str  # its number, or "" in format 1
    fingerprint: str  # changes with whatever decides the numbers
    text: str  # Markdown
    source: Machine | str  # a machine, or a set-up's text
    parts: tuple[PosedPart, ...]

    @property
    def machine(self) -> Machine | None:
        return self.source if isinstance(self.source, Machine) else None

    @cached_property
    def experiment(self) -> Experiment:
        if isinstance(self.source, Machine):
            return SlotMachine(self.source)
        return experiment(self.source)

    @property
    def shown_experiment(self) -> Experiment:
        """The experiment, or an empty one if a student's numbers spoil its set-up.

        They are excused that question, and must still be able to answer the rest.
        """
        try:
            return self.experiment
        except SlotError:
            return experiment("")

    @property
    def givens(self) -> list[Table]:
        """The tables that a student needs. A set-up shows only if no text tells its story."""
        return self.shown_experiment.givens() if self.machine or not self.text else []

    def whole_text(self, part: PosedPart) -> str:
        """What a part asks, with the question's own text in front."""
        return "\n\n".join(text for text in (self.text, part.text) if text)

    def problem(self, part: PosedPart) -> Problem:
        if part.ask is None:
            raise SlotError(NO_ANSWERS)
        return Problem(self.experiment, part.ask)

    def solution(self, part: PosedPart) -> Solution:
        return markable(self.problem(part))


class Heading(NamedTuple):
    """A part as it is named for the whole class, with nobody's numbers in it."""

    label: str
    text: str  # plain
    ask: str | None
    points: int | float


def each_part(questions: Iterable[PosedQuestion]) -> Iterator[tuple[PosedQuestion, PosedPart]]:
    """Every part of a paper in order, with its question."""
    return ((question, part) for question in questions for part in question.parts)


def total_points(points: Iterable[int | float]) -> int | float:
    """A sum of points, rounded so that 0.1 and 0.2 make 0.3."""
    return round(sum(points), POINT_PLACES)


def points_text(points: int | float) -> str:
    """'1 point', '2.5 points'."""
    noun = "point" if points == 1 else "points"
    return f"{decimal(points, POINT_PLACES)} {noun}"
