"""The chi-square distribution, for whole degrees of freedom. A saved page has no SciPy."""

import math
from collections.abc import Iterator
from itertools import count, islice


def chi_square_tail(statistic: float, degrees: int) -> float:
    """The chance of a statistic at least this large."""
    return next(_tails(statistic, degrees)) if statistic > 0 else 1.0


def critical_value(level: float, degrees: int) -> float:
    """The statistic whose tail is this level."""
    low, high = 0.0, float(degrees)
    while chi_square_tail(high, degrees) > level:
        high *= 2
    while high - low > 1e-12 * high:
        middle = (low + high) / 2
        low, high = (middle, high) if chi_square_tail(middle, degrees) > level else (low, middle)
    return high


def noncentral_tail(statistic: float, degrees: int, shift: float) -> float:
    """The tail when the statistic's mean is raised by `shift`: a Poisson mixture of plain tails."""
    mean = shift / 2
    terms = int(mean + 10 * math.sqrt(mean)) + 20  # the Poisson has next to nothing beyond
    tails = islice(_tails(statistic, degrees), terms)
    return sum(_poisson_term(number, mean) * tail for number, tail in enumerate(tails))


def _tails(statistic: float, degrees: int) -> Iterator[float]:
    """The tail for these degrees, for two more, and so on. Each is the last and one more term."""
    half = statistic / 2
    tail = math.erfc(math.sqrt(half)) if degrees % 2 else 0.0
    for reached in count(degrees % 2, 2):
        if reached >= degrees:
            yield min(tail, 1.0)
        tail += _poisson_term(reached / 2, half)


def _poisson_term(number: float, mean: float) -> float:
    return math.exp(number * math.log(mean) - mean - math.lgamma(number + 1))
