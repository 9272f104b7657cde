"""Marking a class's hand-ins. Every paper is drawn again, and every answer worked out again."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from slotwidget.classroom.exercises.checking import verdict_on
from slotwidget.classroom.faults import noting
from slotwidget.classroom.worksheets.collecting import files_in
from slotwidget.classroom.worksheets.hand_ins import HandIn, Reply, hand_in_from_bytes
from slotwidget.classroom.worksheets.question import NO_ANSWERS, Question, solved
from slotwidget.classroom.worksheets.scripts import Result, Script
from slotwidget.classroom.worksheets.students import student_key
from slotwidget.classroom.worksheets.varying import fingerprint
from slotwidget.common.errors import SlotError, located
from slotwidget.common.names import name_key
from slotwidget.common.wording import listed, shown
from slotwidget.machine.machine import Machine
from slotwidget.questions.solution import Solved

if TYPE_CHECKING:
    from slotwidget.classroom.worksheets.worksheet import Worksheet


class _Received(NamedTuple):
    file: str
    hand_in: HandIn


def mark_hand_ins(sheet: Worksheet, place: object) -> tuple[list[Script], list[str]]:
    """Each student's script, in order of name, and the problems."""
    if any(question.ask is None for question in sheet.questions):
        raise SlotError(NO_ANSWERS)
    problems: list[str] = []
    by_student = _received(sheet, place, problems)
    if not by_student and not problems:
        problems.append(f"{place}: It holds no files.")
    solve = lru_cache(len(sheet.questions))(solved)  # for a class that shares one machine
    scripts = []
    for _, received in sorted(by_student.items()):
        *earlier, last = sorted(received, key=_lateness)
        problems += [
            f"{each.file}: {each.hand_in.student} handed in again, so {last.file} counts instead."
            for each in earlier
        ]
        scripts.append(_script(sheet, last, solve, problems))
    return scripts, problems


def _received(sheet: Worksheet, place: object, problems: list[str]) -> dict[str, list[_Received]]:
    by_student, ours = defaultdict(list), fingerprint(sheet.machine, sheet.vary)
    for file, data in files_in(place, problems):
        with noting(problems), located(file):
            hand_in = hand_in_from_bytes(data)
            if name_key(hand_in.title) != name_key(sheet.title):
                raise SlotError(f"It is for another worksheet, {shown(hand_in.title)}.")
            if hand_in.fingerprint != ours:
                raise SlotError(
                    f"{hand_in.student} answered a worksheet of this title with another machine "
                    "or vary. Mark it with the worksheet as it was given out."
                )
            by_student[student_key(hand_in.student)].append(_Received(file, hand_in))
    return by_student


def _lateness(received: _Received) -> tuple[str, int, str]:
    """Not by a file's own time, which downloading and unzipping lose. Canvas adds -1 to a name."""
    return received.hand_in.made, len(received.file), received.file


def _script(
    sheet: Worksheet,
    received: _Received,
    solve: Callable[[Question, Machine], Solved],
    problems: list[str],
) -> Script:
    file, hand_in = received
    machine = sheet.paper(hand_in.student).machine
    answers = _lined_up(sheet.questions, hand_in.replies)
    if change := _change_in(answers, hand_in.replies):
        problems.append(f"{file}: The questions have changed since it was made. {change}")
    results = []
    for number, (question, typed) in enumerate(zip(sheet.questions, answers, strict=True), start=1):
        try:
            answer = solve(question, machine)
        except SlotError as error:
            cause = str(error).partition("\n")[0]
            problems.append(
                f"{file}: Question {number} has no answer on this paper, so {hand_in.student} "
                f"gets its points. {cause}"
            )
            results.append(Result(question.points, "excused"))
        else:
            results.append(_result(question, answer, typed or ""))
    return Script(hand_in.student, file, hand_in.made, tuple(results))


def _result(question: Question, answer: Solved, typed: str) -> Result:
    if not typed.strip():
        return Result(0, "blank")
    verdict = verdict_on(answer, typed)
    if verdict.correct:
        return Result(question.points, "right")
    return Result(0, "wrong", verdict.mistake if verdict.tried else "unreadable")


def _lined_up(questions: Sequence[Question], replies: Sequence[Reply]) -> list[str | None]:
    """What was typed for each question, or None if it was not on the student's copy.

    An answer goes to the question with the same words, wherever that now is. If there are as many
    questions as before, one with new words takes the answer that was left in its place.
    """
    unused, typed = dict(enumerate(replies)), dict[int, str]()

    def pair(fits: Callable[[int, int], bool]) -> None:
        for now in range(len(questions)):
            for then in unused:
                if now not in typed and fits(now, then):
                    typed[now] = unused.pop(then).typed
                    break

    pair(lambda now, then: now == then and questions[now].text == replies[then].question)
    pair(lambda now, then: questions[now].text == replies[then].question)
    if len(questions) == len(replies):
        pair(lambda now, then: now == then)
    return [typed.get(now) for now in range(len(questions))]


def _change_in(answers: Sequence[str | None], replies: Sequence[Reply]) -> str:
    missing = [number for number, typed in enumerate(answers, start=1) if typed is None]
    sentences = []
    if missing:
        sentences.append(f"It has nothing for question {listed(missing, 'or')}, which scores 0.")
    if spare := len(replies) - (len(answers) - len(missing)):
        sentences.append(f"{spare} of its answers fit{'s' * (spare == 1)} no question now.")
    return " ".join(sentences)
