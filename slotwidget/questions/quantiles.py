"""The median, and any other quantile: the least value that so large a share do not exceed."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from statistics import NormalDist
from typing import Protocol, cast

from slotwidget.common.exact_numbers import Number, ratio
from slotwidget.questions.polynomial import Polynomial, Quantity, counting_unknowns, is_continuous
from slotwidget.questions.space import Space
from slotwidget.questions.terms import Constant, Measure, Term, joined, measure_of
from slotwidget.questions.wide_counts import WideCount, likely_values

_HALVINGS = 200
_RELIABLE = 1e-4  # a smaller share has too few digits left, once it is taken from 1
_MOST_LISTED = 2_000


class _Solver(Protocol):
    is_exact: bool

    def number(self, term: Term) -> Number: ...
    def numbers(self, term: Term, space: Space) -> Sequence[Number]: ...
    def space(self, *terms: Term) -> Space: ...
    def given(self, space: Space, condition: Term | None) -> Space: ...
    def listed_space(self, measure: Measure, missed: float) -> Space: ...
    def check_settled(self, space: Space, outcomes: Sequence[Number], subject: Term) -> None: ...


def is_a_quantile(measure: Measure) -> bool:
    return measure.name in ("median", "quantile")


def level_of(solver: _Solver, measure: Measure) -> Number:
    """The share that a median or a quantile is for."""
    level = Fraction(1, 2) if measure.name == "median" else solver.number(measure.subjects[1])
    if not 0 < level < 1:
        raise measure.subjects[1].span.error("Give a share between 0 and 1, such as 0.9 or 90%.")
    return level


def quantile_of(solver: _Solver, measure: Measure) -> Number:
    level = level_of(solver, measure)
    count = _wide_count(solver, measure)
    if count and level > _RELIABLE:
        return Fraction(count.least_leaving(float(1 - level)))
    space = solver.given(solver.listed_space(measure, float(1 - level) / 1e6), measure.given)
    values = solver.numbers(measure.subjects[0], space)
    if any(map(is_continuous, values)):
        return _by_halving(solver, measure, level)
    solver.check_settled(space, values, measure)
    weights, total = space.tally(values), space.total
    listed = sorted(value for value in weights if not isinstance(value, Polynomial))
    so_far: Number = 0
    for value in listed:
        so_far += weights[value]
        share = ratio(so_far, total)
        if share >= level or (
            isinstance(share, float) and math.isclose(share, level, rel_tol=1e-12)
        ):
            return value if isinstance(value, float) else Fraction(value)
    return listed[-1]


def _wide_count(solver: _Solver, measure: Measure) -> WideCount | None:
    """The subject, if it is an endless count that would be slow to list."""
    space = solver.given(solver.space(*measure.terms), measure.given)
    values = solver.numbers(measure.subjects[0], space)
    tails = [cell for cell in cast(Sequence[Quantity], values) if isinstance(cell, Polynomial)]
    endless = {each for tail in tails for each in counting_unknowns(tail)}
    if space.open_weights or all(likely_values(each) <= _MOST_LISTED for each in endless):
        return None
    total = space.total
    return WideCount.of((value, weight / total) for value, weight in space.tally(values).items())


def _by_halving(solver: _Solver, measure: Measure, level: Number) -> Number:
    subject, given = measure.subjects[0], measure.given

    def excess(point: Number) -> Number:
        """The share up to a point, less the level. It goes by the smaller tail, for its digits."""
        limit = Constant("number", subject.span, Fraction(point))
        if level <= 0.5:
            return solver.number(measure_of("P", joined("<=", subject, limit), given)) - level
        return 1 - level - solver.number(measure_of("P", joined(">", subject, limit), given))

    mean, spread = (float(solver.number(measure_of(name, subject, given))) for name in ("E", "SD"))
    low, high = _around_a_normal_quantile(mean, spread, level)  # which saves most of the halvings
    if not excess(low) < 0 <= excess(high):
        reach = spread / math.sqrt(min(level, 1 - level))  # by Cantelli's inequality
        low, high = mean - reach, mean + reach
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        if not low < middle < high:
            break
        if excess(middle) >= 0:
            high = middle
        else:
            low = middle
    simple = Fraction(high).limit_denominator(10**6)
    if math.isclose(simple, high, rel_tol=1e-12, abs_tol=spread * 1e-14) and excess(simple) == 0:
        return simple
    solver.is_exact = False
    return high


def _around_a_normal_quantile(mean: float, spread: float, level: Number) -> tuple[float, float]:
    """Two points close to either side of the quantile, if the variable is normal."""
    below = spread * NormalDist().inv_cdf(float(min(level, 1 - level)))
    point = mean + below if level <= 0.5 else mean - below
    margin = 2e-15 * (abs(point) + spread)
    return point - margin, point + margin
