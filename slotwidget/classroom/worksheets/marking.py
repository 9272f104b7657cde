"""Marking hand-ins. Every paper is drawn again, and every answer worked out again."""

from collections.abc import Collection, Sequence
from fractions import Fraction
from functools import lru_cache
from pathlib import PurePosixPath
from typing import Literal, NamedTuple

from slotwidget.classroom.exercises.checking import markable, verdict_on
from slotwidget.classroom.exercises.typed import LONGEST
from slotwidget.classroom.faults import printable
from slotwidget.classroom.uploaders import Uploader
from slotwidget.classroom.worksheets.hand_ins import ReceivedHandIn
from slotwidget.classroom.worksheets.matching import Matched, match_replies
from slotwidget.classroom.worksheets.posed import PosedPart, PosedQuestion, each_part, total_points
from slotwidget.common.errors import SlotError
from slotwidget.common.wording import listed
from slotwidget.questions.experiment import Experiment
from slotwidget.questions.problem import Problem
from slotwidget.questions.solution import Solution

UNREADABLE_TITLE = "Answers that could not be read, and scored 0"
UNREADABLE_HEADINGS = ("Student", "Question", "Typed")

_SOLUTIONS_KEPT = 2_000  # since students often share their numbers


class MarkedAnswer(NamedTuple):
    label: str  # its part's
    points: int | float
    # An excused part has no answer on this paper. An outdated one has had its numbers changed.
    outcome: Literal["right", "wrong", "blank", "excused", "outdated"]
    typed: str
    solution: Solution | None = None  # kept for its working, which only feedback needs
    mistake: str | None = None
    advice: str = ""  # on that mistake

    @property
    def answer(self) -> Fraction | float | bool | None:
        return self.solution.single_value if self.solution else None


class MarkedHandIn(NamedTuple):
    student: str
    file: str
    path: PurePosixPath  # inside the download
    made: str
    uploader: Uploader | None
    questions: tuple[PosedQuestion, ...]
    answers: tuple[MarkedAnswer, ...]  # one for each part

    @property
    def score(self) -> int | float:
        return total_points(answer.points for answer in self.answers)


class Marker:
    """Marks one class's hand-ins, and adds whatever needs a look to `problems`."""

    def __init__(self, half_for: Collection[str], problems: list[str]) -> None:
        self._half_for, self._problems = half_for, problems

    def mark(self, received: ReceivedHandIn, questions: tuple[PosedQuestion, ...]) -> MarkedHandIn:
        file, path, hand_in, uploader = received
        matched = match_replies(questions, hand_in.replies)
        for change in _changes(questions, matched):
            self._problems.append(f"{file}: {change}")
        answers = []
        for (question, part), reply in zip(each_part(questions), matched.replies, strict=True):
            typed = reply.typed if reply else ""
            if matched.is_outdated(question):
                answers.append(MarkedAnswer(part.label, 0, "outdated", typed))
                continue
            try:
                answers.append(self._mark_answer(part, _solution_of(question, part), typed))
            except SlotError as error:
                cause = str(error).partition("\n")[0]
                self._problems.append(
                    f"{file}: Question {part.label} has no answer on this paper, so "
                    f"{hand_in.student} gets its points. {cause}"
                )
                answers.append(MarkedAnswer(part.label, part.points, "excused", typed))
        return MarkedHandIn(
            hand_in.student, file, path, hand_in.made, uploader, questions, tuple(answers)
        )

    def _mark_answer(self, part: PosedPart, solution: Solution, typed: str) -> MarkedAnswer:
        blank = MarkedAnswer(part.label, 0, "blank", typed, solution)
        if not typed.strip():
            return blank
        verdict = verdict_on(solution, typed)
        if verdict.correct:
            return blank._replace(outcome="right", points=part.points)
        if not verdict.tried:
            return blank._replace(outcome="wrong", mistake="unreadable", advice=verdict.message)
        points = _half(part.points) if verdict.mistake in self._half_for else 0
        return blank._replace(
            outcome="wrong", points=points, mistake=verdict.mistake, advice=verdict.message
        )


def _solution_of(question: PosedQuestion, part: PosedPart) -> Solution:
    return _solution(question.problem(part).experiment, str(part.ask))


def typed_text(answer: MarkedAnswer) -> str:
    """What a student typed, fit to be shown on one line."""
    return printable(" ".join(answer.typed[:LONGEST].split()))


def unreadable_answers(hand_ins: Sequence[MarkedHandIn]) -> list[tuple[str, str, str]]:
    """A table of the answers that scored 0 unread, and that a teacher may yet think right."""
    return [
        (hand_in.student, answer.label, typed_text(answer))
        for hand_in in hand_ins
        for answer in hand_in.answers
        if answer.mistake == "unreadable"
    ]


@lru_cache(maxsize=_SOLUTIONS_KEPT)
def _solution(experiment: Experiment, ask: str) -> Solution:
    return markable(Problem(experiment, ask))


def _half(points: int | float) -> int | float:
    return int(points) // 2 if points % 2 == 0 else points / 2


def _changes(questions: Sequence[PosedQuestion], matched: Matched) -> list[str]:
    """A line for each question with other numbers now, and one on the parts that came or went."""
    lines = [
        f"The numbers of question {question.label} ({question.id}) have changed since it was made, "
        "so it was not marked, and scores 0. Mark with the worksheet as it was given out."
        for question in matched.outdated
    ]
    missing = [
        part.label
        for (question, part), reply in zip(each_part(questions), matched.replies, strict=True)
        if reply is None and not matched.is_outdated(question)
    ]
    sentences = []
    if missing:
        sentences.append(f"It has nothing for question {listed(missing, 'or')}, which scores 0.")
    if matched.spare:
        verb = "fits" if matched.spare == 1 else "fit"
        sentences.append(f"{matched.spare} of its answers {verb} no question now.")
    if sentences:
        lines.append(" ".join(["The questions have changed since it was made.", *sentences]))
    return lines
