"""A sample space: its results, merged as far as a question allows, and their weights."""

from __future__ import annotations

import math
import sys
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import Protocol, TypeAlias, TypeVar

from slotwidget.common import budgets
from slotwidget.common.exact_numbers import Number, Value
from slotwidget.questions.polynomial import Polynomial
from slotwidget.questions.terms import Term

UNDERFLOW = 1e-300  # a chance below this may be lost in floats
LEAST_FLOAT = sys.float_info.min  # below this, a float has too few digits to be shown

Weight: TypeAlias = int | float
Key = TypeVar("Key", bound=Hashable)


@dataclass(frozen=True)
class Missing:
    """In place of a value that a variable lacks in some row, as the third of two cards does."""

    problem: str


MAY_NOT_COME = Missing("That may not come at all. Rule that out with a condition, after a |.")


class OpenWeights(Protocol):
    """The freedom that given facts leave. A space's weights are then just one way to fit them."""

    def range_of(self, space: Space, values: Sequence[Number]) -> tuple[Number, Number]:
        """The least and the most that the mean of a value in each row can be."""


Cell: TypeAlias = Value | Polynomial | Missing  # a term's value in one row


@dataclass(frozen=True)
class Space:
    """A table with a column for each of some terms, and a weight for each row.

    Whole weights count equally likely results. Float weights are chances, which are off by at
    most `error` in all.
    """

    columns: Mapping[Term, Sequence[Cell]]
    weights: Sequence[Weight]
    error: float = 0.0
    open_weights: OpenWeights | None = None

    @property
    def size(self) -> int:
        """The number of rows."""
        return len(self.weights)

    @property
    def total(self) -> Weight:
        return sum(self.weights)

    def where(self, kept: Sequence[object]) -> Space:
        """The rows for which `kept` is true."""
        columns = {term: list(compress(cells, kept)) for term, cells in self.columns.items()}
        return replace(self, columns=columns, weights=list(compress(self.weights, kept)))

    def weight_where(self, kept: Sequence[object]) -> Weight:
        """The total weight of the rows for which `kept` is true."""
        return sum(compress(self.weights, kept))

    def with_constant(self, term: Term, value: Value) -> Space:
        """This space with one more column, which is the same in every row."""
        return replace(self, columns={**self.columns, term: [value] * self.size})

    def tally(self, values: Iterable[Key]) -> dict[Key, Weight]:
        """The weight of each different value, given the value in each row."""
        weights: dict[Key, Weight] = {}
        for value, weight in zip(values, self.weights, strict=True):
            weights[value] = weights.get(value, 0) + weight
        return weights


def whole_or_float(weights: Sequence[Number]) -> list[Weight]:
    """Weights in the same proportions: whole if they are exact and not too long, or chances."""
    exact = [weight for weight in weights if not isinstance(weight, float)]
    common = 1
    for denominator in {weight.denominator for weight in exact}:
        common = math.lcm(common, denominator)
    if len(exact) == len(weights) and common.bit_length() <= 4 * budgets.EXACT_BITS:
        return [weight.numerator * (common // weight.denominator) for weight in exact]
    chances = [float(weight) for weight in weights]
    total = math.fsum(chances)
    return [chance / total for chance in chances]
