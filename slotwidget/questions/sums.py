"""The sum of many independent copies of one whole number."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from slotwidget.common import budgets
from slotwidget.common.arrays import Array

NEGLIGIBLE = 1e-30
FAR_TAILS = 1e-150  # whose square is still a float

_LONGEST_DIRECT = 20_000
_FFT_NOISE = 1e-15  # of the likeliest sum


class Sums(NamedTuple):
    """The sums that can happen, with whole ways or with chances that are off by `error` in all."""

    values: list[int]
    weights: list[int] | list[float]
    error: float = 0.0


def sums_of(
    values: Sequence[int], ways: Sequence[int], copies: int, least: float = NEGLIGIBLE
) -> Sums:
    """The sums of some `values`, which rise from 0, in whole ways unless the run is too long.

    In floats, chances below the `least` are dropped.
    """
    bits, places = copies * math.log2(sum(ways)), values[-1] * copies + 1
    if bits <= budgets.EXACT_BITS:
        effort = len(values) * (1 + bits / 1000)
        scattered = copies * min(math.comb(copies + len(values) - 1, copies), places)
        if min(places, scattered) * effort <= budgets.EXACT_SUM_WORK:
            method = _by_recurrence if places <= scattered else _one_at_a_time
            totals = method(dict(zip(values, ways, strict=True)), copies)
            return Sums(list(totals), list(totals.values()))
    return sums_in_floats(values, [each / sum(ways) for each in ways], copies, least)


def moments_of_sum(one: Sequence[Fraction], copies: int) -> list[Fraction]:
    """The moments of a sum, from as many of one copy, beginning with the 0th."""
    if copies == 1:
        return list(one)
    half = moments_of_sum(one, copies // 2)
    even = _added(half, half)
    return _added(even, one) if copies % 2 else even


def _added(x: Sequence[Fraction], y: Sequence[Fraction]) -> list[Fraction]:
    return [
        sum((math.comb(power, k) * x[k] * y[power - k] for k in range(power + 1)), Fraction())
        for power in range(len(x))
    ]


def _by_recurrence(ways: dict[int, int], copies: int) -> dict[int, int]:
    """A polynomial's power by J. C. P. Miller's rule: each coefficient from those before it."""
    first, top = ways.pop(0), max(ways, default=0)
    terms = [(value, (copies + 1) * value * count, count) for value, count in ways.items()]
    sums = [0] * top + [first**copies]
    for total in range(1, top * copies + 1):
        carried = 0
        for value, rising, count in terms:
            carried += (rising - total * count) * sums[-value]
        sums.append(carried // (total * first))
    return {total: count for total, count in enumerate(sums[top:]) if count}


def _one_at_a_time(ways: dict[int, int], copies: int) -> dict[int, int]:
    sums = {0: 1}
    for _ in range(copies):
        before, sums = sums, {}
        for total, count in before.items():
            for value, each in ways.items():
                sums[total + value] = sums.get(total + value, 0) + count * each
    return dict(sorted(sums.items()))


class _Spread(NamedTuple):
    low: int
    chances: Array
    error: float


def sums_in_floats(
    values: Sequence[int], chances: Sequence[float], copies: int, least: float
) -> Sums:
    _check_width(values[-1])
    one = _Spread(0, np.bincount(np.array(values, np.intp), np.array(chances)), 0.0)
    spread = one
    for bit in f"{copies:b}"[1:]:
        spread = _convolved(spread, spread, least)
        if bit == "1":
            spread = _convolved(spread, one, least)
    places = np.flatnonzero(spread.chances)
    totals = [spread.low + place for place in places.tolist()]
    return Sums(totals, spread.chances[places].tolist(), max(spread.error, least))


def _convolved(x: _Spread, y: _Spread, least: float) -> _Spread:
    _check_width(size := len(x.chances) + len(y.chances) - 1)
    if len(x.chances) * len(y.chances) <= _LONGEST_DIRECT**2:  # which keeps every digit of a tail
        chances, floor = np.convolve(x.chances, y.chances), least
    else:
        length = 1 << (size - 1).bit_length()
        spectrum = np.fft.rfft(x.chances, length) * np.fft.rfft(y.chances, length)
        chances = np.fft.irfft(spectrum, length)[:size]
        floor = _FFT_NOISE * float(chances.max())
    chances[chances < floor] = 0
    first, last = np.flatnonzero(chances)[[0, -1]].tolist()
    kept = chances[first : last + 1]
    return _Spread(x.low + y.low + first, kept / kept.sum(), x.error + y.error + floor * size)


def _check_width(places: int) -> None:
    if places > budgets.SUM_PLACES:
        raise budgets.too_large("the total takes too many different values")
