"""A derivation, and the commonest kind of one: a sum over cases."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from slotwidget.common.exact_numbers import Number, ratio
from slotwidget.common.pen import Pen
from slotwidget.questions.terms import Term
from slotwidget.questions.working.tutor import Tutor

Formula: TypeAlias = Callable[[Pen], str]

MOST_CASES = 8  # that get a line each
_NEGLIGIBLE_PART = 10_000  # one part in so many


class Derivation(NamedTuple):
    hint: str  # the first step, without its result
    steps: list[str]


class Case(NamedTuple):
    """One of some ways for a trial to go, of which no two can happen together."""

    name: str  # which opens its line: "For 2 Red", "If N is 1"
    formula: Formula
    chance: Number
    happens: bool = True  # whether the event does, in this case


def add_up(tutor: Tutor, event: Term, rule: str, cases: Sequence[Case]) -> Derivation | None:
    """An event's chance from its own cases or, if that is shorter, from those of its opposite.

    A list of cases may be incomplete. A side is used only if its cases give all of its chance.
    """
    chance = tutor.solver.chance(event)
    met = [case for case in cases if case.happens and case.chance]
    unmet = [case for case in cases if not case.happens and case.chance]
    can_add = bool(met) and agree(_total(met), chance)
    is_shorter = is_the_opposite_shorter(len(met), len(unmet))
    if unmet and (is_shorter or not can_add) and agree(1 - (opposite := _total(unmet)), chance):
        hint = f"The opposite is easier: that {tutor.clause(event, holds=False)}."
        steps = [hint, rule, *sum_of_cases(tutor, unmet), from_one(tutor, opposite, chance)]
        return Derivation(f"{hint} {rule}", steps)
    return Derivation(rule, [rule, *sum_of_cases(tutor, met)]) if can_add else None


def is_the_opposite_shorter(cases: int, opposite_cases: int) -> bool:
    return 0 < opposite_cases < cases and opposite_cases <= MOST_CASES


def _total(cases: Sequence[Case]) -> Number:
    chances = [case.chance for case in cases]
    exact = [each for each in chances if not isinstance(each, float)]
    if len(exact) < len(chances):
        return sum(chances)
    bottom = math.lcm(*(each.denominator for each in exact))  # so that it is reduced only once
    return ratio(sum(each.numerator * (bottom // each.denominator) for each in exact), bottom)


def sum_of_cases(tutor: Tutor, cases: Sequence[Case]) -> list[str]:
    """A line for each case, or for a few if there are many, and then their sum."""

    def line(case: Case) -> str:
        return f"{case.name}: {tutor.equation(case.formula, case.chance)}."

    if len(cases) == 1:
        return [line(cases[0])]
    total = _total(cases)
    if len(cases) > MOST_CASES:
        rest = f"And so on. The cases add up to {tutor.number(total)}."
        if cases[1].chance * _NEGLIGIBLE_PART >= total:
            return [line(cases[0]), line(cases[1]), rest]
        likeliest = sorted(cases, key=lambda case: case.chance)[:-3:-1]
        return ["Start with the likeliest.", *map(line, likeliest), rest]
    added = tutor.equation(lambda pen: " + ".join(pen.number(x.chance) for x in cases), total)
    return [*map(line, cases), f"The cases cannot happen together, so they add: {added}."]


def from_one(tutor: Tutor, opposite: Number, chance: Number) -> str:
    return f"Take that from 1: {tutor.equation(lambda pen: f'1 − {pen.number(opposite)}', chance)}."


def agree(one: Number, other: Number) -> bool:
    """Whether two numbers are equal, but for the noise in any float."""
    if isinstance(one, float) or isinstance(other, float):
        return math.isclose(one, other, rel_tol=1e-7)
    return one == other
