"""The named distributions: their parameters, their values and their textbook formulas."""

import math
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from slotwidget.common import budgets
from slotwidget.common.arrays import Array
from slotwidget.common.errors import SlotError
from slotwidget.common.exact_numbers import Number, ratio
from slotwidget.common.formatting import written
from slotwidget.questions.laws import Exponential, NegativeBinomial, Normal, Poisson, Uniform
from slotwidget.questions.polynomial import Polynomial, Quantity
from slotwidget.questions.space import LEAST_FLOAT, Weight, whole_or_float

MOST_TRIALS = 100_000

_LARGEST = 10**100


class Family(NamedTuple):
    name: str
    parameters: tuple[str, ...]
    example: str
    weights: Callable[..., Mapping[Quantity, Weight]]  # of each value, given the parameters
    mean: str  # as a formula in the parameters, each in braces
    variance: str

    @property
    def is_a_count(self) -> bool:
        return self.name not in ("Bernoulli", "Uniform", "Exponential", "Normal")


def sample_of(weights: Mapping[Quantity, Weight], count: int, rng: np.random.Generator) -> Array:
    """So many values from a family's `weights`."""
    first, total = next(iter(weights)), sum(weights.values())
    if not isinstance(first, Polynomial):
        chances = [weight / total for weight in weights.values()]
        return np.array(list(weights), object)[rng.choice(len(weights), count, p=chances)]
    law = first.unknowns[0].law
    assert isinstance(law, Poisson | NegativeBinomial | Normal | Exponential | Uniform)
    values = law.sample(count, rng)
    return np.asarray(values + float(first.constant) if first.constant else values).astype(object)


def _binomial(n: Number, p: Number) -> Mapping[Quantity, Weight]:
    n, p = _whole(n, "n", 0, MOST_TRIALS), _chance(p)
    if p in (0, 1):
        return {n if p else 0: 1}
    if isinstance(p, float) or n * math.log2(p.denominator) > budgets.EXACT_BITS:
        odds = math.log(p) - math.log1p(-p)
        return _from_ratios(0, [math.log((n - k) / (k + 1)) + odds for k in range(n)])
    hit, miss = p.numerator, p.denominator - p.numerator
    weights = [miss**n]
    for k in range(n):
        weights.append(weights[-1] * (n - k) * hit // ((k + 1) * miss))
    return dict(enumerate(weights))


def hypergeometric(population: Number, good: Number, draws: Number) -> Mapping[Quantity, Weight]:
    everything = _whole(population, "The population", 1, 10**12)
    marked = _whole(good, "The number of good ones", 0, everything)
    n = _whole(draws, "The number of draws", 0, min(everything, MOST_TRIALS))
    others = everything - marked
    values = range(max(n - others, 0), min(marked, n) + 1)
    if min(n, everything - n) * math.log2(everything) <= 2 * budgets.EXACT_BITS:
        return {k: math.comb(marked, k) * math.comb(others, n - k) for k in values}
    steps = ((marked - k) * (n - k) / ((k + 1) * (others - n + k + 1)) for k in values[:-1])
    return _from_ratios(values[0], [math.log(step) for step in steps])


def _from_ratios(first: int, log_ratios: list[float]) -> Mapping[Quantity, Weight]:
    """Chances from the logarithm of each over the one before, summed outwards from the mode."""
    ratios = np.array(log_ratios)
    mode = int((ratios > 0).sum())
    logs = np.concatenate([-np.cumsum(ratios[:mode][::-1])[::-1], [0], np.cumsum(ratios[mode:])])
    chances = whole_or_float([math.exp(log) for log in logs.tolist()])
    return {first + at: chance for at, chance in enumerate(chances) if chance >= LEAST_FLOAT}


def _negative_binomial(r: Number, p: Number) -> Mapping[Quantity, Weight]:
    r, p = _whole(r, "r", 1, 1000), _chance(p)
    if p == 0:
        raise SlotError("With a chance of 0, the wait would never end.")
    return {r if p == 1 else Polynomial.of(NegativeBinomial(r, p)): 1}


def _poisson(rate: Number) -> Mapping[Quantity, Weight]:
    if not 0 <= rate <= MOST_TRIALS:
        raise SlotError(f"The rate must be from 0 to {MOST_TRIALS:,}, not {written(rate)}.")
    return {Polynomial.of(Poisson(rate)) if rate else 0: 1}


def _uniform(a: Number, b: Number) -> Mapping[Quantity, Weight]:
    _positive(b - a, "The upper end less the lower")
    return {Polynomial.of(Uniform(a, b)): 1}


def _exponential(rate: Number) -> Mapping[Quantity, Weight]:
    return {Polynomial.of(Exponential(_positive(rate, "The rate"))): 1}


def _exponential_by_mean(mean: Number) -> Mapping[Quantity, Weight]:
    return _exponential(ratio(1, _positive(mean, "The mean")))


def _normal(mean: Number, variance: Number) -> Mapping[Quantity, Weight]:
    if not -_LARGEST < mean < _LARGEST:
        raise SlotError("The mean is too large. Use other units.")
    return {Polynomial.of(Normal(_positive(variance, "The variance"))) + mean: 1}


def _normal_by_sd(mean: Number, sd: Number) -> Mapping[Quantity, Weight]:
    return _normal(mean, _positive(sd, "The standard deviation") ** 2)


def _whole(number: Number, what: str, least: int, most: int) -> int:
    if number % 1 or not least <= number <= most:
        raise SlotError(
            f"{what} must be a whole number from {least:,} to {most:,}, not {written(number)}."
        )
    return int(number)


def _chance(number: Number) -> Fraction | float:
    if not 0 <= number <= 1:
        raise SlotError(f"p must be a chance from 0 to 1, such as 30%, not {written(number)}.")
    return number if isinstance(number, float) else Fraction(number)


def _positive(number: Number, what: str) -> Number:
    if number <= 0:
        raise SlotError(f"{what} must be above 0, not {written(number)}.")
    if not Fraction(1, _LARGEST) < number < _LARGEST:
        raise SlotError(f"{what} is too large or too small. Use other units.")
    return number


# Where two have one name, the names of the parameters choose between them.
FAMILIES = (
    Family("Binomial", ("n", "p"), "10, 0.3", _binomial, "{n} × {p}", "{n} × {p} × (1 − {p})"),
    Family("Bernoulli", ("p",), "0.3", lambda p: _binomial(1, p), "{p}", "{p} × (1 − {p})"),
    Family(
        "Geometric",
        ("p",),
        "1/6",
        lambda p: _negative_binomial(1, p),
        "1 ÷ {p}",
        "(1 − {p}) ÷ {p}^2",
    ),
    Family(
        "NegativeBinomial",
        ("r", "p"),
        "3, 1/6",
        _negative_binomial,
        "{r} ÷ {p}",
        "{r} × (1 − {p}) ÷ {p}^2",
    ),
    Family(
        "Hypergeometric",
        ("population", "good", "draws"),
        "52, 4, 5",
        hypergeometric,
        "{draws} × {good} ÷ {population}",
        "{draws} × {good} × ({population} − {good}) × ({population} − {draws}) ÷ "
        "({population}^2 × ({population} − 1))",
    ),
    Family("Poisson", ("rate",), "2.5", _poisson, "{rate}", "{rate}"),
    Family("Uniform", ("a", "b"), "0, 10", _uniform, "({a} + {b}) ÷ 2", "({b} − {a})^2 ÷ 12"),
    Family("Exponential", ("rate",), "rate=0.2", _exponential, "1 ÷ {rate}", "1 ÷ {rate}^2"),
    Family("Exponential", ("mean",), "mean=5", _exponential_by_mean, "{mean}", "{mean}^2"),
    Family("Normal", ("mean", "sd"), "170, sd=8", _normal_by_sd, "{mean}", "{sd}^2"),
    Family("Normal", ("mean", "var"), "170, var=64", _normal, "{mean}", "{var}"),
)
