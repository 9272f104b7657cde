"""The verdict on a typed answer: whether it is right and, if not, why not."""

import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from slotwidget.classroom.exercises.slips import slips_in
from slotwidget.classroom.exercises.typed import numbers_in, truth_in
from slotwidget.common.checks import exact
from slotwidget.common.errors import SlotError
from slotwidget.common.exact_numbers import Number
from slotwidget.common.tables import html_text
from slotwidget.common.wording import shown
from slotwidget.experiments.sources import Source, problem_from
from slotwidget.questions.experiment import Experiment
from slotwidget.questions.problem import Problem
from slotwidget.questions.solution import Solution
from slotwidget.questions.terms import Measure

LONGEST_TEXT = 2000

_FIGURES = 3


@dataclass(frozen=True)
class Verdict:
    """The result of `check_answer`: `correct`, the name of a `mistake` or None, and a `message`.

    `tried` is False for text that is no answer at all, which should not count as a try.

    >>> verdict = sw.check_answer(sw.dice(1), "P(reel 1 is 6)", "0.17")
    >>> verdict.correct, verdict.mistake, verdict.tried
    (False, 'rounding', True)
    """

    correct: bool
    mistake: str | None
    message: str
    tried: bool = True

    def _repr_html_(self) -> str:
        return f"<p>{html_text(self.message)}</p>"


def check_answer(source: Source, question: str, typed: object, **names: Any) -> Verdict:
    """Mark an answer. A whole number must be exact, and any other right to three figures.

    >>> sw.check_answer(sw.classic(), "P(win | reel 1 is Bell)", "1 in 18").correct
    True
    >>> sw.check_answer(sw.classic(), "P(win | reel 1 is Bell)", "2/43").mistake
    'reversed'
    """
    return verdict_on(markable(exercise_problem(source, question, None, names)), typed)


def exercise_problem(
    source: object, question: str, text: object, keywords: Mapping[str, Any]
) -> Problem:
    """The problem in an exercise's arguments. Its keywords are names and, as for `ask`, `seen`."""
    if not isinstance(text, str | None) or len(text or "") > LONGEST_TEXT:
        raise SlotError(
            f"The text must be at most {LONGEST_TEXT:,} characters of text, not {shown(text)}."
        )
    names = {name: each for name, each in keywords.items() if name != "seen"}
    return problem_from(source, question, names, seen=keywords.get("seen"), text=text or "")


def markable(problem: Problem) -> Solution:
    """The solution of a problem that has one answer. A whole distribution is refused."""
    solution = Solution(problem)
    if solution.variables:
        raise solution.term.span.error(
            "An exercise needs one number, or a yes or no, for its answer. This is a whole "
            "distribution: ask for one chance in it, as P(…), or for E(…)."
        )
    return solution


def verdict_on(solution: Solution, typed: object) -> Verdict:
    try:
        if isinstance(solution.value, bool):
            return _verdict_on_a_truth(solution.value, truth_in(str(typed)))
        numbers = _numbers(solution.experiment, typed)
    except SlotError as error:
        return Verdict(False, None, str(error), tried=False)
    return _verdict_on_a_number(solution, numbers)


def is_readable(experiment: Experiment, typed: str, is_yes_or_no: bool) -> bool:
    """Whether some text is an answer at all, right or wrong."""
    try:
        if is_yes_or_no:
            truth_in(typed)
        else:
            _numbers(experiment, typed)
    except SlotError:
        return False
    return True


def _verdict_on_a_truth(truth: bool, said: bool) -> Verdict:
    if said == truth:
        return Verdict(True, None, "Correct.")
    return Verdict(False, None, "Not so. Work out both sides.")


def _verdict_on_a_number(solution: Solution, readings: list[Fraction]) -> Verdict:
    value = solution.single_value
    if any(_agrees(number, value) for number in readings):
        return Verdict(True, None, "Correct.")
    for slip in slips_in(solution):
        with suppress(SlotError):  # a slip may lead to a question that has no answer
            wrong = slip.work_out()
            if not _agrees(wrong, value) and any(_agrees(number, wrong) for number in readings):
                return Verdict(False, slip.mistake, slip.message)
    if any(_is_rough(number, Fraction(value)) for number in readings):
        wanted = "it exactly" if _is_whole(value) else "another figure: three in all, or a fraction"
        return Verdict(False, "rounding", f"That is close. Give {wanted}.")
    is_a_chance = isinstance(solution.term, Measure) and solution.term.name == "P"
    if is_a_chance and not any(0 <= number <= 1 for number in readings):
        message = "A chance is between 0 and 1. If that is a percentage, add a %."
        return Verdict(False, None, message)
    return Verdict(False, None, "Not yet. Try again, or take a hint.")


def _numbers(experiment: Experiment, typed: object) -> list[Fraction]:
    if isinstance(typed, str):
        return numbers_in(typed, experiment.words.units)
    number = exact(typed)
    if number is None:
        raise SlotError(f"Type a number, such as 1/6, not {shown(typed)}.")
    return [number]


def _is_whole(value: Number) -> bool:
    """Whether a value is whole. A float that is so but for rounding, such as an SD of 2, is."""
    if isinstance(value, float):
        return math.isclose(value, round(value), rel_tol=1e-12)
    return value % 1 == 0


def _agrees(number: Number, value: Number) -> bool:
    if _is_whole(value):
        return number == round(value)
    return abs(Fraction(number) - Fraction(value)) <= _unit(Fraction(value), _FIGURES)


def _is_rough(number: Fraction, value: Fraction) -> bool:
    """Whether a number is the value rounded, or cut, to fewer figures than are asked for."""
    if not (value and number):
        return False
    wanted = len(str(abs(value.numerator))) if _is_whole(value) else _FIGURES
    for figures in range(1, wanted):
        unit = _unit(value, figures)
        rounded = (round(value / unit), math.floor(value / unit + Fraction(1, 2)))
        # Cut to one figure, as 1 is for 1.99, it is not close.
        if number / unit in rounded or (figures > 1 and number / unit == int(value / unit)):
            return True
    return False


def _unit(value: Fraction, figures: int) -> Fraction:
    """One unit of a number's last figure, when it is given to so many."""
    first = Fraction(10) ** (len(str(abs(value.numerator))) - len(str(value.denominator)))
    if abs(value) < first:
        first /= 10
    return first / Fraction(10) ** (figures - 1)
