"""Distributions whose values cannot all be listed: endless counts, and continuous variables."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from slotwidget.common import budgets
from slotwidget.common.arrays import Array
from slotwidget.common.exact_numbers import Number, ratio
from slotwidget.questions.sums import moments_of_sum

_NEGLIGIBLE_TERM = 1e-18
_LARGE_RATE = 1000
_FEW_CHOSEN = 50


class Law(ABC):
    """The distribution of a variable, which can be cut down to the values from `low` to `high`."""

    @property
    def support(self) -> tuple[Number, Number]:
        return -math.inf, math.inf

    @abstractmethod
    def moment(self, power: int, low: Number, high: Number) -> Number:
        """The mean of a power of the variable, given that it is in a range."""


class CountingLaw(Law):
    """A law on the whole numbers from some least one. It is only ever cut from below."""

    @abstractmethod
    def chance_of(self, value: int) -> Number: ...

    @abstractmethod
    def tail(self, least: int) -> Number:
        """The chance of this value or more."""

    @abstractmethod
    def sample(self, count: int, rng: np.random.Generator) -> Array: ...

    @property
    def least_listed(self) -> int:
        """The value below which every chance is 0, or is too small for a float."""
        return int(self.support[0])

    def up_to(self, last: int) -> CountingLaw:
        """This law in the arithmetic that suits listing its values so far."""
        return self


class ContinuousLaw(Law):
    @abstractmethod
    def chance_between(self, low: Number, high: Number) -> Number: ...

    @abstractmethod
    def density(self, at: float) -> float: ...

    @abstractmethod
    def sample(self, count: int, rng: np.random.Generator) -> Array: ...


@dataclass(frozen=True)
class Poisson(CountingLaw):
    rate: Number

    @property
    def support(self) -> tuple[Number, Number]:
        return 0, math.inf

    def chance_of(self, value: int) -> float:
        rate = float(self.rate)
        return math.exp(value * math.log(rate) - rate - math.lgamma(value + 1))

    @property
    def least_listed(self) -> int:
        return max(math.floor(self.rate - 40 * math.sqrt(self.rate)), 0)

    def tail(self, least: int) -> Number:
        if least == 0:
            return 1
        if self.rate < _LARGE_RATE or least > self._middle[-1]:
            return self._tail_sum(0, least)
        return self._middle_tails[max(least, self._middle[0])]

    def moment(self, power: int, low: Number, high: Number) -> Number:
        if low > 0:
            return self._tail_sum(power, int(low)) / self._tail_sum(0, int(low))
        moments: list[Number] = [1]
        for n in range(power):  # Touchard's recurrence
            moments.append(self.rate * sum(math.comb(n, k) * moments[k] for k in range(n + 1)))
        return moments[-1]

    def sample(self, count: int, rng: np.random.Generator) -> Array:
        return rng.poisson(float(self.rate), count)

    @cached_property
    def _middle(self) -> range:
        """The values that have all but 1e-20 of the chance, for a large rate."""
        reach = 10 * math.sqrt(self.rate)
        return range(math.floor(self.rate - reach), math.ceil(self.rate + reach))

    @cached_property
    def _middle_tails(self) -> dict[int, float]:
        """The tail from each of those. Each would take long to add up by itself."""
        tails, tail = {}, self._tail_sum(0, self._middle.stop)
        for value in reversed(self._middle):
            tail += self.chance_of(value)
            tails[value] = tail
        return tails

    def _tail_sum(self, power: int, least: int) -> float:
        """The sum of value^power × chance from a value on. Adding keeps a far tail's digits."""
        value, rate = max(least, self.least_listed), float(self.rate)
        total = 0.0
        while True:
            term = value**power * self.chance_of(value)
            total += term
            if value > rate + power and term <= total * _NEGLIGIBLE_TERM:
                return float(total)
            value += 1


@dataclass(frozen=True)
class NegativeBinomial(CountingLaw):
    """The number of trials up to and including some success. For the first, it is geometric."""

    successes: int
    chance: Number

    @property
    def support(self) -> tuple[Number, Number]:
        return self.successes, math.inf

    def chance_of(self, value: int) -> Number:
        return self.chance * binomial_chance(value - 1, self.successes - 1, self.chance)

    def tail(self, least: int) -> Number:
        return sum(_chances_of_too_few(self, least - 1))

    def moment(self, power: int, low: Number, high: Number) -> Number:
        """After low − 1 trials, the wait for the successes that are still to come starts afresh."""
        done = int(low) - 1 if low > self.successes else 0
        chances: list[Number] = [1]
        if self.successes > 1:
            chances = _chances_of_too_few(self.up_to(done), done)
        one_wait = _geometric_moments(Fraction(self.chance), power)
        total: Number = 0
        for so_far, chance in enumerate(chances):
            if chance:
                rest = moments_of_sum(one_wait, self.successes - so_far)
                terms = (
                    math.comb(power, k) * done ** (power - k) * rest[k] for k in range(power + 1)
                )
                total += chance * sum(terms)
        mean = ratio(total, sum(chances))
        return float(mean) if isinstance(self.chance, float) else mean

    def sample(self, count: int, rng: np.random.Generator) -> Array:
        return rng.negative_binomial(self.successes, float(self.chance), count) + self.successes

    def up_to(self, last: int) -> NegativeBinomial:
        bits = last * math.log2(Fraction(self.chance).denominator)
        if bits <= budgets.EXACT_BITS:
            return self
        return NegativeBinomial(self.successes, float(self.chance))


@dataclass(frozen=True)
class Normal(ContinuousLaw):
    """A normal with mean 0. The mean is added outside, so that it never costs digits."""

    variance: Number

    def chance_between(self, low: Number, high: Number) -> Number:
        if (low, high) == self.support:
            return 1
        if high <= 0:  # so that a far tail is never a difference of numbers near 1
            low, high = -high, -low
        scale = math.sqrt(2 * self.variance)
        if low < scale:
            return (math.erf(high / scale) - math.erf(low / scale)) / 2
        return (math.erfc(low / scale) - math.erfc(high / scale)) / 2

    def density(self, at: float) -> float:
        return math.exp(-at * at / (2 * self.variance)) / math.sqrt(2 * math.pi * self.variance)

    def moment(self, power: int, low: Number, high: Number) -> Number:
        if power == 0:
            return 1
        inner = (power - 1) * self.moment(power - 2, low, high) if power > 1 else 0
        for end, sign in ((low, 1), (high, -1)):
            if math.isfinite(end):
                at_the_end = float(end) ** (power - 1) * self.density(float(end))
                inner += sign * at_the_end / self.chance_between(low, high)
        return self.variance * inner

    def sample(self, count: int, rng: np.random.Generator) -> Array:
        return rng.normal(0, math.sqrt(self.variance), count)


@dataclass(frozen=True)
class Exponential(ContinuousLaw):
    rate: Number

    @property
    def support(self) -> tuple[Number, Number]:
        return 0, math.inf

    def chance_between(self, low: Number, high: Number) -> Number:
        if (low, high) == self.support:
            return 1
        return math.exp(-self.rate * low) * -math.expm1(-self.rate * (high - low))

    def density(self, at: float) -> float:
        return self.rate * math.exp(-self.rate * at) if at >= 0 else 0.0

    def moment(self, power: int, low: Number, high: Number) -> Number:
        if power == 0:
            return 1
        ends: Number = low**power
        if math.isfinite(high):
            decay = -self.rate * (high - low)
            ends = (ends - high**power * math.exp(decay)) / -math.expm1(decay)
        return ends + ratio(power, self.rate) * self.moment(power - 1, low, high)

    def sample(self, count: int, rng: np.random.Generator) -> Array:
        return rng.exponential(1 / float(self.rate), count)


@dataclass(frozen=True)
class Uniform(ContinuousLaw):
    start: Number
    end: Number

    @property
    def support(self) -> tuple[Number, Number]:
        return self.start, self.end

    def chance_between(self, low: Number, high: Number) -> Number:
        return ratio(high - low, self.end - self.start)

    def density(self, at: float) -> float:
        return 1 / float(self.end - self.start) if self.start <= at <= self.end else 0.0

    def moment(self, power: int, low: Number, high: Number) -> Number:
        return ratio(sum(low**k * high ** (power - k) for k in range(power + 1)), power + 1)

    def sample(self, count: int, rng: np.random.Generator) -> Array:
        return rng.uniform(float(self.start), float(self.end), count)


def binomial_chance(trials: int, successes: int, chance: Number) -> Number:
    """The chance of so many successes. In floats it goes by logarithms, which cannot overflow."""
    failures = trials - successes
    if not isinstance(chance, float) or chance in (0, 1):
        return math.comb(trials, successes) * chance**successes * (1 - chance) ** failures
    ways = _log_of_ways(trials, min(successes, failures))
    return math.exp(ways + successes * math.log(chance) + failures * math.log1p(-chance))


def _chances_of_too_few(law: NegativeBinomial, trials: int) -> list[Number]:
    """The chance of each number of successes that is too few, in so many trials."""
    counts, chance = min(law.successes, trials + 1), law.chance
    if counts <= _FEW_CHOSEN or not isinstance(chance, float) or chance == 1:
        return [binomial_chance(trials, so_far, chance) for so_far in range(counts)]
    so_far = np.arange(counts - 1.0)
    log_steps = np.log((trials - so_far) / (so_far + 1) * chance / (1 - chance))
    logs = trials * math.log1p(-chance) + np.concatenate([[0], np.cumsum(log_steps)])
    return list(np.exp(logs).tolist())


def _log_of_ways(items: int, chosen: int) -> float:
    """The logarithm of C(items, chosen). That is slow to find once it has hundreds of digits."""
    if chosen <= _FEW_CHOSEN:
        return math.log(math.comb(items, chosen))
    # A difference of two large log-gammas would lose digits.
    return float(np.log(items - np.arange(float(chosen))).sum()) - math.lgamma(chosen + 1)


def _geometric_moments(chance: Fraction, highest: int) -> list[Fraction]:
    """A wait is one trial and then, after a miss, a whole wait again."""
    moments = [Fraction(1)]
    for power in range(1, highest + 1):
        lower = sum(math.comb(power, k) * moments[k] for k in range(power))
        moments.append((chance + (1 - chance) * lower) / chance)
    return moments
