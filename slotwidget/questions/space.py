"""A sample space: its results, merged as far as a question allows, and their weights."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import compress
from math import lcm
from typing import Any

from slotwidget.common import budgets
from slotwidget.questions.terms import Number, Term

UNDERFLOW = 1e-300  # a chance below this may be lost in floats


@dataclass(frozen=True)
class Space:
    """Each row gives a value to some terms. Whole weights are equally likely ways.

    Float weights are chances, which are off by at most `error` in all.
    """

    columns: dict[Term, list[Any]]
    weights: list[Any]
    error: float = 0.0

    @property
    def total(self) -> Any:
        return sum(self.weights)

    def where(self, kept: Sequence[Any]) -> Space:
        columns = {term: [*compress(values, kept)] for term, values in self.columns.items()}
        return replace(self, columns=columns, weights=[*compress(self.weights, kept)])

    def tally(self, values: Iterable[Any]) -> dict[Any, Any]:
        """The weight of each different value."""
        weights: dict[Any, Any] = {}
        for value, weight in zip(values, self.weights, strict=True):
            weights[value] = weights.get(value, 0) + weight
        return weights


def ratio(part: Any, total: Any) -> Fraction | float:
    """Exact, unless either is a float."""
    is_float = isinstance(part, float) or isinstance(total, float)
    return float(part / total) if is_float else Fraction(part) / total


def mixed(spaces: Sequence[Space], weights: Sequence[Number]) -> Space:
    """The rows of several spaces together, each space with its own weight in all."""
    totals, error = [space.total for space in spaces], max(space.error for space in spaces)
    parts = list(zip(spaces, totals, weights, strict=True))
    is_whole = not any(isinstance(each, float) for each in (*totals, *weights))
    rows: list[Any] = []
    if is_whole and (common := lcm(*totals)) * sum(weights) < 4**budgets.EXACT_BITS:
        for space, total, weight in parts:
            factor = weight * common // total
            rows += (each * factor for each in space.weights)
    else:
        error = max(error, UNDERFLOW)
        for space, total, weight in parts:
            share = weight / sum(weights)
            rows += (each / total * share for each in space.weights)
    columns = {
        term: [v for each in spaces for v in each.columns[term]] for term in spaces[0].columns
    }
    return Space(columns, rows, error)
