"""A discrete distribution: of a pull's prize, a balance or any other number."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Generic, TypeVar, cast

import numpy as np

from slotwidget.common.arrays import Array, tally

Chance = TypeVar("Chance", Fraction, float)


@dataclass(frozen=True, eq=False)
class Distribution(Generic[Chance]):
    """Distinct values in rising order, each with a weight.

    Whole weights are equally likely ways, and give exact fractions. Float weights are the chances
    themselves, and may add up to less than 1 if a tail was cut off.
    """

    values: Array
    weights: Array

    @staticmethod
    def of(values: Array, weights: Array) -> Distribution[Any]:
        """The distribution of values in any order. Equal ones merge, and weightless ones go."""
        return Distribution(*tally(values, weights))

    def as_dict(self) -> dict[Any, Chance]:
        """The chance of each value."""
        total = self.weights.sum()
        chances = [self._share(weight, total) for weight in self.weights.tolist()]
        return dict(zip(self.values.tolist(), chances, strict=True))

    def chance(self, which: Array) -> Chance:
        """The chance of the values that a mask picks out."""
        return self._share(self.weights[which].sum(), self.weights.sum())

    def moment(self, power: int = 1) -> Chance:
        """The mean of the values to some power."""
        values = self.values if self.weights.dtype.kind == "f" else self.values.astype(object)
        return self._share((values**power * self.weights).sum(), self.weights.sum())

    @property
    def variance(self) -> Chance:
        return self.moment(2) - self.moment() ** 2

    def quantiles(self: Distribution[float], levels: Sequence[float]) -> Array:
        """For each level, the least value whose cumulative chance reaches it."""
        # The allowance keeps a level that is met exactly from falling to rounding.
        places = np.searchsorted(np.cumsum(self.weights), np.array(levels) - 1e-12)
        return np.asarray(self.values.take(places, mode="clip"))

    def _share(self, part: float, total: float) -> Chance:
        is_exact = self.weights.dtype.kind != "f"
        return cast(Chance, Fraction(int(part), int(total)) if is_exact else float(part))
