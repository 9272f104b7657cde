"""A sample space: its results, merged as far as a question allows, and their weights."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import compress
from math import lcm
from typing import Any

from slotwidget.questions.terms import Number, Term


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
    totals = [space.total for space in spaces]
    factors: list[Any]
    if any(isinstance(each, float) for each in (*totals, *weights)):
        factors = [float(weight / sum(weights)) for weight in weights]
        rows = [
            [each / total * factor for each in space.weights]
            for space, total, factor in zip(spaces, totals, factors, strict=True)
        ]
    else:
        common = lcm(*totals)
        factors = [weight * common // total for weight, total in zip(weights, totals, strict=True)]
        rows = [
            [each * factor for each in space.weights]
            for space, factor in zip(spaces, factors, strict=True)
        ]
    columns = {
        term: [v for each in spaces for v in each.columns[term]] for term in spaces[0].columns
    }
    error = max(space.error for space in spaces)
    return Space(columns, [weight for each in rows for weight in each], error)
