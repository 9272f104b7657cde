"""A student's paper as a view draws it. It holds no `ask` and no answer."""

from collections.abc import Sequence
from typing import TypedDict

from slotwidget.classroom.students import student_key
from slotwidget.classroom.worksheets.paper_html import part_title
from slotwidget.classroom.worksheets.posed import PosedQuestion, points_text
from slotwidget.classroom.worksheets.worksheet import (
    Paper,
    Worksheet,
    kind_of,
    questions_on,
    titled,
)
from slotwidget.common.markup import markdown_html, plain_text
from slotwidget.common.names import name_key
from slotwidget.questions.experiment import Table
from slotwidget.screens.exercise_screen import draft_key


class QuestionPart(TypedDict):
    key: str  # its draft follows this, wherever the part is moved
    name: str  # 'Question 1a'
    title: str  # '(a)', or "" for a question's only part
    points: str
    text: str  # plain, for a label
    html: str
    hintHtml: str  # "" if the hint is derived, and is asked for
    isYesOrNo: bool


class Question(TypedDict):
    title: str  # "" on a worksheet of format 1, which is all one question
    version: str  # changes with the numbers, when the old answers no longer fit
    html: str
    givens: Sequence[Table]
    hasMachine: bool
    symbols: Sequence[str]  # for the pictures of its working
    parts: Sequence[QuestionPart]


class Sheet(TypedDict):
    title: str
    worksheet: str  # the same however the title is typed, but another for each attempt
    introHtml: str
    varies: bool  # whether each student has their own numbers
    feedback: bool
    student: str  # blank until they have said who they are
    key: str  # the same however they typed it
    questions: Sequence[Question]
    playing: int | None  # the place of the question whose machine is on show


def sheet_view(sheet: Worksheet, attempt: int, paper: Paper | None, playing: int | None) -> Sheet:
    title = titled(sheet, attempt)
    questions = questions_on(paper) if paper else ()
    return Sheet(
        title=title,
        worksheet=name_key(title),
        introHtml=markdown_html(sheet.intro) if sheet.intro else "",
        varies=kind_of(sheet).varies,
        feedback=sheet.feedback,
        student=paper.student if paper else "",
        key=student_key(paper.student) if paper else "",
        questions=[_question(question, sheet.feedback) for question in questions],
        playing=playing,
    )


def _question(question: PosedQuestion, feedback: bool) -> Question:
    version = question.fingerprint
    if question.id:
        version = draft_key(name_key(question.id), question.fingerprint)
    return Question(
        title=f"Question {question.label}" if question.label else "",
        version=version,
        html=markdown_html(question.text),
        givens=question.givens,
        hasMachine=question.machine is not None,
        symbols=question.shown_experiment.words.labels if feedback else [],
        parts=[_part(question, place, feedback) for place in range(len(question.parts))],
    )


def _part(question: PosedQuestion, place: int, feedback: bool) -> QuestionPart:
    part = question.parts[place]
    # Without an id, a part is known by its words, which are all that a graded copy has of it.
    repeats = [each.words for each in question.parts[:place]].count(part.words)
    return QuestionPart(
        key=draft_key(name_key(part.id)) if part.id else draft_key(part.words, repeats),
        name=f"Question {part.label}",
        title=part_title(question, part),
        points=points_text(part.points),
        text=plain_text(part.text or question.text),
        html=markdown_html(part.text),
        hintHtml=markdown_html(part.hint) if feedback else "",
        isYesOrNo=part.is_yes_or_no,
    )
