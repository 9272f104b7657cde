"""Bayes' rule on trials that were seen: how likely each hypothesis is to have given them."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from slotwidget.common import budgets
from slotwidget.common.errors import SlotError
from slotwidget.common.nouns import plural
from slotwidget.questions.experiment import Experiment, Hypothesis, Observation, hypotheses_of
from slotwidget.questions.space import Weight

_MOST_BITS_UNREDUCED = 20 * budgets.EXACT_BITS


class Evidence(NamedTuple):
    trials: int
    log_likelihoods: list[float]  # of each hypothesis
    posterior: list[Hypothesis]


def weigh(experiment: Experiment, observations: Iterable[Observation]) -> Evidence:
    hypotheses, heights = hypotheses_of(experiment), experiment.words.heights
    seen = Counter(_comparable(each, heights) for each in observations)
    # Observations that every hypothesis rates the same as each other are counted together.
    likelihoods: Counter[tuple[Fraction, ...]] = Counter()
    for observation, times in seen.items():
        likelihoods[tuple(each.experiment.likelihood(observation) for each in hypotheses)] += times
    logs = [
        math.fsum(times * _log(row[at]) for row, times in likelihoods.items())
        for at in range(len(hypotheses))
    ]
    priors = [Fraction(each.weight) for each in hypotheses]
    scores = [log + _log(prior) for log, prior in zip(logs, priors, strict=True)]
    if max(scores) == -math.inf:
        raise SlotError(
            f"These {plural(experiment.words.trial)} cannot have come from {experiment.name}. "
            f"Is it the right {experiment.words.device}?"
        )
    weights: Sequence[Weight] | None = _exact_weights(priors, likelihoods)
    if weights is None:
        weights = [math.exp(score - max(scores)) for score in scores]
    pairs = zip(hypotheses, weights, strict=True)
    return Evidence(seen.total(), logs, [each._replace(weight=weight) for each, weight in pairs])


def _comparable(observation: Observation, heights: frozenset[int]) -> Observation:
    """Every hypothesis must be judged on the same facts: whole windows, or else middle rows."""
    if heights == {len(observation.columns[0])}:
        return observation
    middles = tuple((column[len(column) // 2],) for column in observation.columns)
    return Observation(middles, observation.prize if heights == {1} else None)


def _exact_weights(
    priors: Sequence[Fraction], likelihoods: Counter[tuple[Fraction, ...]]
) -> list[int] | None:
    """The posterior as whole numbers, unless they would be too long to work with."""
    ratios = [(_lowest_terms(row), times) for row, times in likelihoods.items()]
    if sum(times * math.log2(max(row)) for row, times in ratios) > _MOST_BITS_UNREDUCED:
        return None
    products = [
        prior * math.prod(row[at] ** times for row, times in ratios)
        for at, prior in enumerate(priors)
    ]
    weights = _lowest_terms(products)
    return weights if max(weights).bit_length() <= budgets.EXACT_BITS else None


def _lowest_terms(numbers: Sequence[Fraction]) -> list[int]:
    """The smallest whole numbers in the same proportions."""
    scale = math.lcm(*(each.denominator for each in numbers))
    whole = [each.numerator * (scale // each.denominator) for each in numbers]
    common = math.gcd(*whole)
    return [each // common for each in whole]


def _log(chance: Fraction) -> float:
    return math.log(chance.numerator) - math.log(chance.denominator) if chance else -math.inf
