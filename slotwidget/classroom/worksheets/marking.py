"""Marking hand-ins. Every paper is drawn again, and every answer worked out again."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from slotwidget.classroom.exercises.checking import verdict_on
from slotwidget.classroom.exercises.typed import LONGEST
from slotwidget.classroom.faults import printable
from slotwidget.classroom.uploaders import Uploader
from slotwidget.classroom.worksheets.hand_ins import ReceivedHandIn, Reply
from slotwidget.classroom.worksheets.question import Question, solved, total_points
from slotwidget.common.errors import SlotError
from slotwidget.common.wording import listed
from slotwidget.machine.machine import Machine
from slotwidget.questions.solution import Solution

UNREADABLE_TITLE = "Answers that could not be read, and scored 0"
UNREADABLE_HEADINGS = ("Student", "Question", "Typed")


class MarkedAnswer(NamedTuple):
    points: int | float
    outcome: Literal["right", "wrong", "blank", "excused"]
    mistake: str | None = None
    typed: str = ""


class MarkedHandIn(NamedTuple):
    student: str
    file: str
    made: str
    answers: tuple[MarkedAnswer, ...]  # one for each question
    uploader: Uploader | None

    @property
    def score(self) -> int | float:
        return total_points(answer.points for answer in self.answers)


def mark_hand_ins(
    hand_ins: Sequence[ReceivedHandIn],
    questions: Sequence[Question],
    machine_for: Callable[[str], Machine],
    problems: list[str],
) -> list[MarkedHandIn]:
    """Mark each hand-in on its student's own machine."""
    solve = lru_cache(len(questions))(solved)  # for a class that shares one machine
    marked = []
    for file, hand_in, uploader in hand_ins:
        machine = machine_for(hand_in.student)
        typed = match_replies(questions, hand_in.replies)
        if changes := _describe_changes(typed, hand_in.replies):
            problems.append(f"{file}: The questions have changed since it was made. {changes}")
        answers = []
        for index, question in enumerate(questions):
            try:
                solution = solve(question, machine)
            except SlotError as error:
                cause = str(error).partition("\n")[0]
                problems.append(
                    f"{file}: Question {index + 1} has no answer on this paper, so "
                    f"{hand_in.student} gets its points. {cause}"
                )
                answers.append(MarkedAnswer(question.points, "excused"))
            else:
                answers.append(_mark_answer(question, solution, typed[index] or ""))
        marked.append(MarkedHandIn(hand_in.student, file, hand_in.made, tuple(answers), uploader))
    return marked


def unreadable_answers(hand_ins: Sequence[MarkedHandIn]) -> list[tuple[str, str, str]]:
    """A table of the answers that scored 0 unread, and that a teacher may yet think right."""
    rows = []
    for hand_in in hand_ins:
        for number, answer in enumerate(hand_in.answers, start=1):
            if answer.mistake == "unreadable":
                typed = printable(" ".join(answer.typed[:LONGEST].split()))
                rows.append((hand_in.student, str(number), typed))
    return rows


def _mark_answer(question: Question, solution: Solution, typed: str) -> MarkedAnswer:
    if not typed.strip():
        return MarkedAnswer(0, "blank")
    verdict = verdict_on(solution, typed)
    if verdict.correct:
        return MarkedAnswer(question.points, "right", typed=typed)
    return MarkedAnswer(0, "wrong", verdict.mistake if verdict.tried else "unreadable", typed)


def match_replies(questions: Sequence[Question], replies: Sequence[Reply]) -> list[str | None]:
    """The text typed for each question, or None if it was not on the student's copy.

    An answer goes to the question with the same words, wherever that now is. If there are as many
    questions as before, one with new words takes the answer that was left in its place.
    """
    unused = dict(enumerate(replies))
    typed: dict[int, str] = {}
    # The same words in the same place.
    for place, question in enumerate(questions):
        if place in unused and unused[place].question == question.text:
            typed[place] = unused.pop(place).typed
    # The same words in another place.
    for place, question in enumerate(questions):
        old_places = [old for old, reply in unused.items() if reply.question == question.text]
        if place not in typed and old_places:
            typed[place] = unused.pop(old_places[0]).typed
    # Other words in the same place.
    if len(questions) == len(replies):
        for place, reply in unused.items():
            typed.setdefault(place, reply.typed)
    return [typed.get(place) for place in range(len(questions))]


def _describe_changes(typed: Sequence[str | None], replies: Sequence[Reply]) -> str:
    """Sentences on the questions that have no reply, and the replies that have no question."""
    missing = [number for number, text in enumerate(typed, start=1) if text is None]
    spare = len(replies) - (len(typed) - len(missing))
    sentences = []
    if missing:
        sentences.append(f"It has nothing for question {listed(missing, 'or')}, which scores 0.")
    if spare:
        verb = "fits" if spare == 1 else "fit"
        sentences.append(f"{spare} of its answers {verb} no question now.")
    return " ".join(sentences)
