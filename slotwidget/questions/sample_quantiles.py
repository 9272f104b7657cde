"""A quantile of the values that were seen, and an interval for the true one."""

import heapq
import math
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from slotwidget.common.arrays import Array
from slotwidget.common.formatting import percent, rounded, told_apart

_MISSES_AT_EACH_END = 0.025


class Interval(NamedTuple):
    """Holds the true quantile at least 95% of the time. Too few values leave an end infinite."""

    low: float
    high: float

    @property
    def is_closed(self) -> bool:
        return math.isfinite(self.low) and math.isfinite(self.high)

    def __str__(self) -> str:
        if not self.is_closed:
            return "too few for an interval"
        low = high = rounded(self.low)
        if self.low < self.high:
            low, high = told_apart(self.low, self.high)
        return f"{percent(1 - 2 * _MISSES_AT_EACH_END, 0)} interval {low} to {high}"


def running_quantiles(values: Iterable[float], level: Fraction) -> list[float]:
    """The quantile of the first value, of the first two, and so on."""
    lower: list[float] = []  # a heap of the values up to the quantile, negated to put it on top
    upper: list[float] = []  # a heap of the rest
    quantiles, (top, bottom) = [], level.as_integer_ratio()
    for count, value in enumerate(values, start=1):
        if len(lower) * bottom < count * top:
            heapq.heappush(lower, -heapq.heappushpop(upper, value))
        else:
            heapq.heappush(upper, -heapq.heappushpop(lower, -value))
        quantiles.append(-lower[0])
    return quantiles


def weighted_quantile(in_order: Array, times: Array, level: Fraction) -> float:
    """The quantile of some rising values that each count so many times. NaN if none counts."""
    so_far = np.cumsum(times)
    if not so_far.size or not so_far[-1]:
        return math.nan
    return float(in_order[so_far.searchsorted(math.ceil(level * int(so_far[-1])))])


def interval_for(in_order: Array, level: Fraction) -> Interval:
    """The interval between two of some rising values, which assumes nothing of their law.

    The number of values that fall below the true quantile is binomial, so its two tails say how
    far along the values each end must be.
    """
    size, hit, miss = len(in_order), float(level), float(1 - level)
    if not (hit and miss):  # the level is too near an end for floats
        return Interval(-math.inf, math.inf)
    below = np.arange(size)
    log_steps = np.log((size - below) / (below + 1)) + math.log(hit) - math.log(miss)
    log_chances = size * math.log(miss) + np.concatenate([[0], np.cumsum(log_steps)])
    at_most = np.cumsum(np.exp(log_chances))
    low, high = at_most.searchsorted([_MISSES_AT_EACH_END, 1 - _MISSES_AT_EACH_END])
    ends = np.concatenate([[-math.inf], in_order, [math.inf]])
    return Interval(float(ends[low]), float(ends[high + 1]))
