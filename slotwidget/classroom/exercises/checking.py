"""The verdict on a typed answer: whether it is right and, if not, why not."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from slotwidget.classroom.exercises.key import Key, key_of
from slotwidget.classroom.exercises.slips import slips_in
from slotwidget.classroom.exercises.typed import TypedNumber, meanings_of, truth_in
from slotwidget.common.checks import exact
from slotwidget.common.errors import SlotError
from slotwidget.common.formatting import equals, is_short_fraction, written
from slotwidget.common.tables import html_text
from slotwidget.common.wording import shown
from slotwidget.experiments.sources import Source, problem_from
from slotwidget.questions.experiment import Experiment, Slip
from slotwidget.questions.problem import Problem
from slotwidget.questions.solution import Solution

LONGEST_TEXT = 2000
NOT_A_CHANCE = "A chance is between 0 and 1. If that is a percentage, add a %."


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
    source: object, question: str | None, text: object, keywords: Mapping[str, Any]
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


class Reading(NamedTuple):
    is_readable: bool
    text: str  # how it was read, or why it could not be


def how_it_is_read(experiment: Experiment, typed: str, is_yes_or_no: bool) -> Reading:
    """The meaning that marking will give to some text. It says nothing of the answer."""
    try:
        if is_yes_or_no:
            return Reading(True, f"Read as {written(truth_in(typed))}.")
        meanings = _meanings(experiment, typed)
    except SlotError as error:
        return Reading(False, str(error))
    values = dict.fromkeys(each.value for each in meanings if not each.doubt)
    forms = [_as_read(value) for value in values]
    return Reading(True, f"Read as {' or '.join(dict.fromkeys(forms))}.")


def is_readable(experiment: Experiment, typed: str, is_yes_or_no: bool) -> bool:
    """Whether some text is an answer at all, right or wrong."""
    return how_it_is_read(experiment, typed, is_yes_or_no).is_readable


def verdict_on(solution: Solution, typed: object) -> Verdict:
    try:
        if isinstance(solution.value, bool):
            return _verdict_on_a_truth(solution.value, truth_in(str(typed)))
        meanings = _meanings(solution.experiment, typed)
    except SlotError as error:
        return Verdict(False, None, str(error), tried=False)
    return _verdict_on_a_number(solution, meanings)


def _verdict_on_a_truth(truth: bool, said: bool) -> Verdict:
    if said == truth:
        return Verdict(True, None, "Correct.")
    return Verdict(False, None, "Not so. Work out the numbers, and compare them.")


def _verdict_on_a_number(solution: Solution, meanings: list[TypedNumber]) -> Verdict:
    key = key_of(solution)
    for meaning in meanings:
        if key.accepts(meaning.value):
            if meaning.doubt:
                return Verdict(False, None, meaning.doubt, tried=False)
            return Verdict(True, None, "Correct.")
    meanings = [each for each in meanings if not each.doubt]
    worked_out = []
    for slip, wrong in wrong_answers(solution, key):  # one at a time, since each may take a while
        if any(wrong.accepts(each.value) for each in meanings):
            return Verdict(False, slip.mistake, slip.message)
        worked_out.append((slip, wrong))
    if key.is_a_chance and not any(0 <= each.value <= 1 for each in meanings):
        return Verdict(False, None, NOT_A_CHANCE, tried=False)
    for meaning in meanings:
        if advice := _about_rounding(key, meaning):
            return Verdict(False, "rounding", f"That is close. {advice}")
    for slip, wrong in worked_out:
        if any(each.last_place and wrong.rounds_to(each.value, 2) for each in meanings):
            return Verdict(False, slip.mistake, slip.message)
    return Verdict(False, None, "Not yet. Try again, or take a hint.")


def wrong_answers(solution: Solution, key: Key) -> Iterator[tuple[Slip, Key]]:
    """Each slip that does not lead to the right answer, with the key of where it does lead."""
    for slip in slips_in(solution):
        with suppress(SlotError):  # a slip may lead to a question that has no answer
            wrong = slip.work_out()
            if not key.accepts(Fraction(wrong)):
                yield slip, Key(wrong)


def _about_rounding(key: Key, meaning: TypedNumber) -> str | None:
    """Advice for an answer that rounding alone has spoilt. An exact fraction is never that."""
    if meaning.last_place is None:
        if abs(meaning.value - Fraction(key.value)) < meaning.carried_error:
            return "The rounding in your sum has grown. Keep more figures, or use fractions."
    elif meaning.value == 1 and key.is_uncertain and key.rounds_to(meaning.value, 2):
        return "But it is not certain. Give enough figures to show that, or a fraction."
    elif any(key.rounds_to(meaning.value, figures) for figures in range(1, key.figures)):
        if key.is_whole:
            return "Give it exactly."
        return "Give another figure: three in all, or a fraction."
    return None


def _meanings(experiment: Experiment, typed: object) -> list[TypedNumber]:
    if isinstance(typed, str):
        return meanings_of(typed, experiment.words.units)
    number = exact(typed)
    if number is None:
        raise SlotError(f"Type a number, such as 1/6, not {shown(typed)}.")
    if isinstance(typed, Fraction):
        return [TypedNumber(number)]
    return [TypedNumber(number, last_place=Fraction(1, number.denominator))]


def _as_read(value: Fraction) -> str:
    """A number as '0.167', or as '1/6 ≈ 0.166667' if no short decimal is exactly it."""
    *_, sign, decimal = equals(value, figures=6).split()
    if sign == "=":
        return decimal
    return f"{written(value)} ≈ {decimal}" if is_short_fraction(value) else f"about {decimal}"
