"""A sample space: its results, merged as far as a question allows, and their weights."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import TypeAlias, TypeVar

from slotwidget.common.exact_numbers import Value
from slotwidget.questions.polynomial import Polynomial
from slotwidget.questions.terms import Term

UNDERFLOW = 1e-300  # a chance below this may be lost in floats

Weight: TypeAlias = int | float
Cell: TypeAlias = Value | Polynomial  # a term's value in one row
Key = TypeVar("Key", bound=Hashable)


@dataclass(frozen=True)
class Space:
    """A table with a column for each of some terms, and a weight for each row.

    Whole weights count equally likely results. Float weights are chances, which are off by at
    most `error` in all.
    """

    columns: Mapping[Term, Sequence[Cell]]
    weights: Sequence[Weight]
    error: float = 0.0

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
