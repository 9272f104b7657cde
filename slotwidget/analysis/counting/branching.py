"""The distribution of a pull with free spins, which are a branching process.

If G(z) is the generating function of all that one free spin and its descendants win, then
G = Σ fₐ(z) Gᵃ, where fₐ is that of a free spin's own prize when it awards a more. Newton's method
solves this at the roots of unity, and one inverse FFT gives the chances.
"""

import math
from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from slotwidget.analysis.counting.windows import SpinOutcomes
from slotwidget.common import budgets
from slotwidget.common.arrays import Array
from slotwidget.common.distribution import Distribution

_TAIL = 1e-14  # the most chance that may lie past the last total
_NOISE = 2e-15  # of an FFT, over all its places
_NEWTON_STEPS = 60

_Series: TypeAlias = dict[int, Array]  # fₐ for each award a, at some points z


def total_with_descendants(paid: SpinOutcomes, free: SpinOutcomes) -> Distribution[float]:
    """The distribution of all that a paid spin and its free spins win.

    The chances that are left out add up to less than 1e-11.
    """
    ends = paid.awards == 0
    prizes, chances = paid.prizes[ends], paid.chances[ends]
    if ends.all():
        return Distribution.of(prizes, chances)
    unit = math.gcd(*paid.prizes[~ends].tolist(), *free.prizes.tolist()) or 1
    size = _places_needed(paid, free, unit)

    def spectrum(values: Array, weights: Array) -> Array:
        return np.fft.rfft(np.bincount((values // unit % size).astype(np.intp), weights, size))

    descendants, _ = _fixed_point(_series(free, spectrum))
    whole, _ = _composed(_series(paid, spectrum, least=1), descendants)
    totals = np.fft.irfft(whole, size)
    real = np.flatnonzero(totals > _NOISE / math.sqrt(size))
    values = np.concatenate([prizes, real.astype(np.int64) * unit])
    return Distribution.of(values, np.concatenate([chances, totals[real]]))


def _places_needed(paid: SpinOutcomes, free: SpinOutcomes, unit: int) -> int:
    """The length of FFT that holds every likely total, by Chernoff's bound with z real.

    What lay further out would wrap round onto the rest.
    """
    top = max(int(paid.prizes[paid.awards > 0].max()), int(free.prizes.max()), 1)
    tilts = np.geomspace(1e-9, 60, 120) / top

    def transform(values: Array, weights: Array) -> Array:
        return np.asarray(np.exp(np.outer(tilts, values)) @ weights)

    with np.errstate(all="ignore"):  # past some tilt there is no solution, and no bound
        descendants, is_solved = _fixed_point(_series(free, transform))
        whole, _ = _composed(_series(paid, transform, least=1), descendants)
        bounds = (np.log(whole) - math.log(_TAIL)) / tilts
    places = bounds[is_solved & (descendants >= 1 - 1e-9)].min(initial=math.inf) / unit + 2
    if not places <= budgets.FREE_SPIN_TOTALS:
        raise budgets.too_large("the free spins can add up to too many different totals")
    return 1 << max(math.ceil(places) - 1, 1).bit_length()


def _series(
    spin: SpinOutcomes, transform: Callable[[Array, Array], Array], least: int = 0
) -> _Series:
    """The transform fₐ of a spin's own prize, for each award a from `least` upwards."""
    awards = np.unique(spin.awards[spin.awards >= least]).tolist()
    return {
        award: transform(spin.prizes[spin.awards == award], spin.chances[spin.awards == award])
        for award in awards
    }


def _composed(series: _Series, inner: Array) -> tuple[Array, Array]:
    """The value of Σ fₐ Gᵃ where G is `inner`, and its derivative by G."""
    value, slope = np.zeros_like(inner), np.zeros_like(inner)
    for award, own in series.items():
        if award:
            lower = own * inner ** (award - 1)
            value, slope = value + lower * inner, slope + lower * award
        else:
            value = value + own
    return value, slope


def _fixed_point(series: _Series) -> tuple[Array, Array]:
    """The least solution G, by Newton's method from 0, and the points where it was reached."""
    guess = np.zeros_like(series[0])
    for _ in range(_NEWTON_STEPS):
        value, slope = _composed(series, guess)
        change = (value - guess) / (1 - slope)
        guess += change
        is_solved = np.abs(change) < 1e-11
        if is_solved.all():
            break
    return guess, is_solved & (np.abs(slope) < 1)
