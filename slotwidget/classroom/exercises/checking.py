"""Whether a typed answer is right and, if not, why not."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from slotwidget.classroom.exercises.slips import slips_in
from slotwidget.classroom.exercises.typed import numbers_in, truth_in
from slotwidget.common.checks import exact
from slotwidget.common.errors import SlotError
from slotwidget.common.tables import html_text
from slotwidget.common.wording import shown
from slotwidget.machine.machine import Machine
from slotwidget.machine.phrases import one_unit, units
from slotwidget.questions.solution import Solved
from slotwidget.questions.terms import Measure

_FIGURES = 3


@dataclass(frozen=True)
class Verdict:
    """What `check_answer` gives: `correct`, the name of a `mistake` or None, and a `message`.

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


def check_answer(source: Any, question: str, typed: Any, **names: Any) -> Verdict:
    """Mark an answer. A whole number must be exact, and any other right to three figures.

    >>> sw.check_answer(sw.classic(), "P(win | reel 1 is Bell)", "1 in 18").correct
    True
    >>> sw.check_answer(sw.classic(), "P(win | reel 1 is Bell)", "2/43").mistake
    'reversed'
    """
    return verdict_on(markable(source, question, names), typed)


def markable(source: Any, question: object, names: dict[str, Any]) -> Solved:
    """A question that has one answer. Among the names may be `seen`, as for `ask`."""
    words = dict(names)
    answer = Solved(source, question, words.pop("seen", None), words)
    if answer.listed:
        raise answer.term.span.error(
            "An exercise needs one number, or a yes or no, for its answer. This is a whole "
            "distribution: ask for one chance in it, as P(…), or for E(…)."
        )
    return answer


def verdict_on(answer: Solved, typed: object) -> Verdict:
    try:
        if isinstance(answer.value, bool):
            is_right = truth_in(str(typed)) == answer.value
            return Verdict(
                is_right, None, "Correct." if is_right else "Not so. Work out both sides."
            )
        numbers = _numbers(answer.source, typed)
    except SlotError as error:
        return Verdict(False, None, str(error), tried=False)
    if any(_agrees(number, answer.value) for number in numbers):
        return Verdict(True, None, "Correct.")
    for slip in slips_in(answer):
        if not _agrees(slip.value, answer.value) and any(_agrees(n, slip.value) for n in numbers):
            return Verdict(False, slip.mistake, slip.message)
    if any(_is_rough(number, Fraction(answer.value)) for number in numbers):
        wanted = (
            "it exactly"
            if _is_whole(answer.value)
            else "another figure: three in all, or a fraction"
        )
        return Verdict(False, "rounding", f"That is close. Give {wanted}.")
    is_a_chance = isinstance(answer.term, Measure) and answer.term.name == "P"
    if is_a_chance and not any(0 <= number <= 1 for number in numbers):
        return Verdict(
            False, None, "A chance is between 0 and 1. If that is a percentage, add a %."
        )
    return Verdict(False, None, "Not yet. Try again, or take a hint.")


def is_readable(source: object, typed: str, is_yes_or_no: bool) -> bool:
    """Whether it is an answer at all, right or wrong."""
    try:
        truth_in(typed) if is_yes_or_no else _numbers(source, typed)
    except SlotError:
        return False
    return True


def _numbers(source: object, typed: object) -> list[Fraction]:
    if isinstance(typed, str):
        return numbers_in(
            typed, [units(source), one_unit(source)] if isinstance(source, Machine) else []
        )
    if (number := exact(typed)) is None:
        raise SlotError(f"Type a number, such as 1/6, not {shown(typed)}.")
    return [number]


def _is_whole(value: Any) -> bool:
    """A float that is whole but for rounding, such as an SD of 2, is."""
    return bool(
        math.isclose(value, round(value), rel_tol=1e-12)
        if isinstance(value, float)
        else value % 1 == 0
    )


def _agrees(number: Any, value: Any) -> bool:
    if _is_whole(value):
        return bool(number == round(value))
    return bool(abs(Fraction(number) - Fraction(value)) <= _unit(Fraction(value), _FIGURES))


def _is_rough(number: Fraction, value: Fraction) -> bool:
    """Whether it is the value rounded, or cut, to fewer figures than are asked for."""
    most = len(str(abs(value.numerator))) if _is_whole(value) else _FIGURES
    for figures in range(1, most if value and number else 0):
        unit = _unit(value, figures)
        rounded = (round(value / unit), math.floor(value / unit + Fraction(1, 2)))
        # Cut to one figure, as 1 is for 1.99, it is not close.
        if number / unit in rounded or (figures > 1 and number / unit == int(value / unit)):
            return True
    return False


def _unit(value: Fraction, figures: int) -> Fraction:
    """One unit of a number's last figure, when it is given to so many."""
    power = len(str(abs(value.numerator))) - len(str(value.denominator))
    first = Fraction(10) ** power
    return (first if abs(value) >= first else first / 10) / Fraction(10) ** (figures - 1)
