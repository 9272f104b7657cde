"""Trying a word problem on a spread of its variants, before any student gets one."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from slotwidget.classroom.worksheets.own_numbers import Values, in_words
from slotwidget.classroom.worksheets.posed import PosedQuestion
from slotwidget.classroom.worksheets.templates import blanks_in, markdown_filled_in
from slotwidget.classroom.worksheets.word_problems import Part, WordProblem
from slotwidget.common.errors import located
from slotwidget.common.markup import as_markdown, markdown_html
from slotwidget.questions.solution import Solution
from slotwidget.questions.syntax import QuestionError

TYPICAL_VARIANTS = 24
_MACHINES = 6  # fewer, as they are slower to count and all but certain to differ


class Variant(NamedTuple):
    values: Values
    solutions: list[Solution]  # one for each part


class Rehearsal(NamedTuple):
    question: WordProblem  # with what only its answers can tell
    typical: list[Variant]  # as a class would get them


def rehearse(question: WordProblem, number: int) -> Rehearsal:
    """Solve a spread of variants, and refuse the first that fails by naming its numbers."""
    typical = _typical_values(question)
    corners = [values for values in question.numbers.corners() if values not in typical]
    solved: dict[PosedQuestion, list[Solution]] = {}
    variants = []
    for seed, values in enumerate([*typical, *corners]):
        place = f"Question {number} ({question.id})"
        with located(f"{place}, with {in_words(values)}" if values else place):
            posed = question.pose(number, values, seed)
            if posed not in solved:
                with _suspecting_the_braces(question):
                    solved[posed] = _solutions(posed)
        variants.append(Variant(values, solved[posed]))
    parts = [_completed(question, place, variants) for place in range(len(question.parts))]
    return Rehearsal(replace(question, parts=tuple(parts)), variants[: len(typical)])


@contextmanager
def _suspecting_the_braces(question: WordProblem) -> Iterator[None]:
    """End a refusal by pointing out a number's name that has no braces."""
    try:
        yield
    except QuestionError as error:
        name = str(error.span)
        if name in question.numbers.kinds:
            error.args = (f"{error}\nFor the number {name}, write {{{{{name}}}}}.",)
        raise


def _typical_values(question: WordProblem) -> list[Values]:
    numbers = question.numbers
    if numbers.size > TYPICAL_VARIANTS:
        return [numbers.drawn(seed, attempt=1) for seed in range(TYPICAL_VARIANTS)]
    every_way = numbers.every_way()
    return every_way * max(_MACHINES // len(every_way), 1) if question.vary else every_way


def _solutions(question: PosedQuestion) -> list[Solution]:
    with located("Its text"):
        markdown_html(question.text)
    with located("Its setup"):
        question.experiment  # noqa: B018 (it is read on first use)
    solutions = []
    for part in question.parts:
        with located("Its ask" if len(question.parts) == 1 else f"Part {part.label}"):
            markdown_html(part.text)
            markdown_html(part.hint)
            solutions.append(question.solution(part))
    return solutions


def _completed(question: WordProblem, place: int, variants: Sequence[Variant]) -> Part:
    """A part with its kind of answer and, if the teacher gave it no words, with some."""
    part = question.parts[place]
    part = replace(part, is_yes_or_no=isinstance(variants[0].solutions[place].value, bool))
    if part.text or (question.text and len(question.parts) == 1):
        return part
    readings = [(each.values, as_markdown(each.solutions[place].english)) for each in variants]
    return replace(part, text=_template_for(readings, str(part.ask)))


def _template_for(readings: Sequence[tuple[Values, str]], ask: str) -> str:
    """One text that gives each variant's English, since a graded copy has no `ask` to read."""
    for values, english in readings:
        template = english
        for blank, text in blanks_in(ask, values).items():
            template = re.sub(rf"(?<![\w.{{]){re.escape(text)}(?![\w}}]|\.\d)", blank, template)
        if all(markdown_filled_in(template, own) == reading for own, reading in readings):
            return template
    return f"Find `{ask}`."
