"""Rows that stand for many values are split, until every term has one meaning in each."""

import math
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from slotwidget.common import budgets
from slotwidget.common.exact_numbers import Number, ratio
from slotwidget.common.halving import least_that_is_enough
from slotwidget.questions.laws import ContinuousLaw, CountingLaw, Law, Normal, Poisson
from slotwidget.questions.polynomial import (
    Polynomial,
    Quantity,
    Unknown,
    UnsettledError,
    counting_unknowns,
)
from slotwidget.questions.space import LEAST_FLOAT, UNDERFLOW, Cell, Space, whole_or_float

LEFT_OUT = 1e-30  # the chance of the values that are not told apart, where all would have to be

_MOST_TRIES = 20_000
_MOST_PAIRS_LISTED = 2_000

_Row: TypeAlias = tuple[tuple[Cell, ...], Number]


class _Piece(NamedTuple):
    """A part of a row: what some of its unknowns are there, and its share of the row's weight."""

    values: Mapping[Unknown, Quantity]
    share: Number


class _PartOfASum(Law):
    """One Poisson variable, once only its sum with another is being followed."""

    def moment(self, power: int, low: Number, high: Number) -> Number:
        raise budgets.too_large("it is about large Poisson variables both together and apart")


def has_unknowns(space: Space) -> bool:
    return any(Polynomial in map(type, column) for column in space.columns.values())


def settled(space: Space, work_out: Callable[[Space], object]) -> Space:
    """A space, split as finely as it takes for `work_out` to raise no UnsettledError on it."""
    terms, done, error = list(space.columns), list[_Row](), space.error
    waiting = _rows(space)[::-1]
    for _ in range(_MOST_TRIES + space.size):
        while waiting and Polynomial not in map(type, waiting[-1][0]):
            done.append(waiting.pop())
        if not waiting:
            return _space(space, done, error)
        cells, weight = row = waiting.pop()
        try:
            work_out(Space({term: [cell] for term, cell in zip(terms, cells, strict=True)}, [1]))
        except UnsettledError as unsettled:
            pieces, is_cut_short = _pieces(unsettled)
            waiting += reversed(list(_split(row, pieces)))
            if is_cut_short:
                error += LEFT_OUT
            _check_rows(len(done) + len(waiting))
        else:
            done.append((cells, weight))
    raise budgets.too_large("it tells apart too many values of endless or continuous variables")


def listed(space: Space, missed: float) -> Space:
    """A space with each endless count listed value by value, but for a share that is missed."""
    rows = deque(_rows(space))
    done: list[_Row] = []
    while rows:
        row = rows.popleft()
        cells = (cell for cell in row[0] if isinstance(cell, Polynomial))
        unknown = next((each for cell in cells for each in counting_unknowns(cell)), None)
        if unknown is None or row[1] <= missed:
            done.append(row)
            continue
        last = _far_enough(unknown, missed / 2)
        rows += _split(row, _counted_out(unknown, last))
        _check_rows(len(done) + len(rows))
    return _space(space, done, space.error)


def _pieces(unsettled: UnsettledError) -> tuple[list[_Piece], bool]:
    """A way to split a row that brings it nearer to being settled, and whether it drops a tail."""
    polynomial = unsettled.polynomial
    unknowns, counts = polynomial.unknowns, counting_unknowns(polynomial)
    if unsettled.is_a_comparison and len(unknowns) == 1:
        root = next(polynomial.roots_in_range())
        if counts:
            return _counted_out(counts[0], math.floor(root)), False
        if isinstance(unknowns[0].law, ContinuousLaw):
            return _cut(unknowns[0], unknowns[0].law, root), False
    if unsettled.is_a_comparison and polynomial.is_linear and (pieces := _for_a_sum(polynomial)):
        return pieces, False
    if not counts:
        raise unsettled
    last = _far_enough(counts[0], LEFT_OUT)
    *values, tail = _counted_out(counts[0], last, in_floats=True)
    return [*values, _Piece({counts[0]: last + 1}, tail.share)], True


def _for_a_sum(polynomial: Polynomial) -> list[_Piece] | None:
    """The pieces for comparing a sum of several unknowns with 0, if that can be done exactly."""
    first, second, *_ = unknowns = polynomial.unknowns
    are_whole = all((each.low, each.high) == each.law.support for each in (first, second))
    if are_whole and isinstance(first.law, Normal) and isinstance(second.law, Normal):
        return [_rotated(polynomial, first, first.law, second, second.law)]
    ends = [end for end in polynomial.bounds() if math.isfinite(end)]
    if not ends or len(counting_unknowns(polynomial)) < len(unknowns):
        return None
    # They all pull one way, so a large enough value of any one settles the matter.
    steps = math.floor(-ends[0] / polynomial.slope(first))
    is_a_plain_sum = are_whole and polynomial.slope(first) == polynomial.slope(second)
    is_a_long_sum = is_a_plain_sum and steps ** len(unknowns) > _MOST_PAIRS_LISTED
    if is_a_long_sum and isinstance(first.law, Poisson) and isinstance(second.law, Poisson):
        both = Polynomial.of(Poisson(first.law.rate + second.law.rate))
        part = Polynomial.of(_PartOfASum())
        return [_Piece({first: both - part, second: part}, 1)]
    return _counted_out(first, int(first.low) + steps)


def _rotated(
    polynomial: Polynomial, x: Unknown, x_law: Normal, y: Unknown, y_law: Normal
) -> _Piece:
    """Two normals in terms of their weighted sum, and of another normal independent of that."""
    a, b = Fraction(polynomial.slope(x)), Fraction(polynomial.slope(y))
    x_variance, y_variance = Fraction(x_law.variance), Fraction(y_law.variance)
    variance = a * a * x_variance + b * b * y_variance
    together = Polynomial.of(Normal(variance))
    rest = Polynomial.of(Normal(x_variance * y_variance / variance))
    new_x = together * (a * x_variance / variance) + rest * b
    new_y = together * (b * y_variance / variance) - rest * a
    return _Piece({x: new_x, y: new_y}, 1)


def _cut(unknown: Unknown, law: ContinuousLaw, at: Number) -> list[_Piece]:
    whole = law.chance_between(unknown.low, unknown.high)
    return [
        _Piece({unknown: Polynomial.of(law, *ends)}, ratio(law.chance_between(*ends), whole))
        for ends in ((unknown.low, at), (at, unknown.high))
    ]


def _counted_out(unknown: Unknown, last: int, in_floats: bool = False) -> list[_Piece]:
    """A piece for each value of a count up to the last, and one for all the rest."""
    assert isinstance(unknown.law, CountingLaw)
    first = int(unknown.low)
    _check_rows(last - first)
    law = unknown.law.up_to(budgets.QUESTION_ROWS if in_floats else last)
    whole = law.tail(first)
    values = range(max(first, law.least_listed), last + 1)
    pieces = []
    for value in values:
        chance = law.chance_of(value)
        if not isinstance(chance, float) or chance >= LEAST_FLOAT:
            pieces.append(_Piece({unknown: value}, ratio(chance, whole)))
    rest = Polynomial.of(unknown.law, last + 1)
    return [*pieces, _Piece({unknown: rest}, ratio(law.tail(last + 1), whole))]


def _far_enough(unknown: Unknown, missed: float) -> int:
    """The value of a count that all but this share of its values come up to."""
    assert isinstance(unknown.law, CountingLaw)
    law, first = unknown.law.up_to(budgets.QUESTION_ROWS), int(unknown.low)
    limit, too_few, enough = law.tail(first) * missed, first - 1, first
    while law.tail(enough + 1) > limit:
        too_few, enough = enough, 2 * enough + 1
        _check_rows(too_few - first)
    return least_that_is_enough(lambda value: law.tail(value + 1) > limit, too_few, enough)


def _split(row: _Row, pieces: list[_Piece]) -> Iterator[_Row]:
    cells, weight = row
    as_a_float = float(weight)  # a fraction is slow to multiply by a float
    for values, share in pieces:
        if share:
            narrowed = [x.substituted(values) if isinstance(x, Polynomial) else x for x in cells]
            yield tuple(narrowed), share * (as_a_float if isinstance(share, float) else weight)


def _rows(space: Space) -> list[_Row]:
    """The rows, with weights that are shares of 1, so that a float can multiply any of them."""
    total = space.total
    cells = zip(*space.columns.values(), strict=True)
    return [(row, ratio(weight, total)) for row, weight in zip(cells, space.weights, strict=True)]


def _space(like: Space, rows: list[_Row], error: float) -> Space:
    rows = [row for row in rows if row[1]]
    columns = {term: [cells[at] for cells, _ in rows] for at, term in enumerate(like.columns)}
    weights = whole_or_float([weight for _, weight in rows])
    if isinstance(weights[0], float):
        error = max(error, UNDERFLOW)
    return replace(like, columns=columns, weights=weights, error=error)


def _check_rows(rows: int) -> None:
    if rows > budgets.QUESTION_ROWS:
        raise budgets.too_large(f"it tells apart over {budgets.QUESTION_ROWS:,} values")
