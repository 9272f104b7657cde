"""A question put to actual trials, simulated or a student's own, and the estimates they give."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import TypeAlias, cast

import numpy as np

from slotwidget.common import budgets
from slotwidget.common.arrays import Array
from slotwidget.common.exact_numbers import Number, Value, ratio, simplest
from slotwidget.questions.arithmetic import RELATIONS
from slotwidget.questions.experiment import Hypothesis
from slotwidget.questions.mixing import mixed_sample
from slotwidget.questions.polynomial import Polynomial
from slotwidget.questions.quantiles import is_a_quantile, level_of
from slotwidget.questions.sample_quantiles import (
    Interval,
    interval_for,
    running_quantiles,
    weighted_quantile,
)
from slotwidget.questions.solver import Outcome, Solver
from slotwidget.questions.space import Space
from slotwidget.questions.terms import (
    PICKED,
    Measure,
    Operation,
    Repeat,
    Term,
    Variable,
    measures,
    variables_in,
)

# Trials that have been played: it gives a row for each, with the variables that it is asked for.
Record: TypeAlias = Callable[[Sequence[Variable]], Space]
# Turns a number for each trial into a sum for each set of trials, such as the first k.
Summing: TypeAlias = Callable[[Array], Array]

_LARGEST = 1e70  # whose fourth power, in a variance's standard error, still fits in a float
_NOISE = 1e-12
_RESAMPLES = 200
_MOST_BLOCKS = 1000  # trials are resampled in blocks, which is quicker and loses little


def _sum(one: Array, other: Array) -> Array:
    """A sum that is 0 where its parts cancel, so that dividing by it gives no estimate."""
    total = one + other
    return np.asarray(np.where(abs(total) <= _NOISE * abs(one), 0.0, total))


_ON_ARRAYS: dict[str, Callable[..., Array]] = {
    "+": _sum,
    "-": lambda one, other: _sum(one, -other),
    "*": np.multiply,
    "/": np.divide,
    "^": np.power,
    "negative": np.negative,
    "sqrt": np.sqrt,
    "exp": np.exp,
    "ln": np.log,
    "abs": np.abs,
    "max": np.maximum,
    "min": np.minimum,
}


class Sample:
    """The trials of one measure, in order. Here a whole run or a wait counts as one trial."""

    def __init__(self, solver: Solver, measure: Measure, space: Space) -> None:
        self.solver, self.measure, self.size = solver, measure, space.size
        meets = solver.values(measure.given, space) if measure.given else [True] * self.size
        self.meets = np.array(meets, bool)  # whether each trial meets the condition
        kept = space.where(meets)
        self.columns = [solver.values(subject, kept) for subject in measure.subjects]

    def counts(self) -> Counter[Outcome]:
        """How often each value of the subjects came up."""
        rows = cast(Sequence[tuple[Value, ...]], zip(*self.columns, strict=True))
        return Counter(self.solver.in_order(Counter(rows)))

    def running(self) -> Array:
        """The measure after each trial."""
        return self._from_sums(np.cumsum)

    def leaving_one_out(self) -> Array:
        """The measure without each trial in turn."""
        return self._from_sums(lambda each: each.sum() - each)

    def resampled(self, times: Array) -> Array:
        """The measure in each resample. `times[resample][block]` is how often a block counts."""
        blocks = np.arange(self.size) % times.shape[1]
        return self._from_sums(lambda each: times @ np.bincount(blocks, each))

    def _from_sums(self, summing: Summing) -> Array:
        """The measure over each of the sets of trials that a way of summing adds up."""
        (x, x_mean), (y, _) = self._centred[0], self._centred[-1]
        count = summing(self.meets.astype(np.float64))

        def covariance(one: Array, other: Array) -> Array:
            products = summing(one * other) - summing(one) * summing(other) / count
            return np.asarray(products / (count - 1))

        match self.measure.name:
            case "P" | "E":
                return np.asarray(np.where(count > 0, summing(x) / count + x_mean, math.nan))
            case "Corr":
                return np.asarray(covariance(x, y) / np.sqrt(covariance(x, x) * covariance(y, y)))
            case "SD":
                return np.asarray(np.sqrt(covariance(x, x).clip(0)))
        return covariance(x, y)

    @cached_property
    def _centred(self) -> list[tuple[Array, float]]:
        """Each subject less its mean, with 0 for trials that miss the condition; and that mean."""
        pairs = []
        for subject, column in zip(self.measure.subjects, self.columns, strict=True):
            values = _floats(subject, cast(Sequence[Number], column))
            mean = float(values.mean()) if column else 0.0
            centred = np.zeros(self.size)
            centred[self.meets] = values - mean
            pairs.append((centred, mean))
        return pairs


class QuantileSample(Sample):
    """The trials of a median or a quantile, which goes by their order and not by sums."""

    def __init__(self, solver: Solver, measure: Measure, space: Space) -> None:
        super().__init__(solver, measure, space)
        self._level = Fraction(level_of(solver, measure))
        self._values = _floats(measure.subjects[0], cast(Sequence[Number], self.columns[0]))

    @cached_property
    def interval(self) -> Interval:
        return interval_for(np.sort(self._values), self._level)

    def running(self) -> Array:
        quantiles = running_quantiles(self._values.tolist(), self._level)
        return np.asarray(np.array([math.nan, *quantiles])[np.cumsum(self.meets)])

    def resampled(self, times: Array) -> Array:
        order = np.argsort(self._values)
        in_order, blocks = self._values[order], np.flatnonzero(self.meets)[order] % times.shape[1]
        return np.array([weighted_quantile(in_order, row[blocks], self._level) for row in times])


class Estimator:
    """Estimates a whole question. A comparison is estimated as its left side less its right."""

    def __init__(
        self, solver: Solver, question: Term, trials_of: Callable[[Measure], Space]
    ) -> None:
        if isinstance(question, Operation) and question.sign in RELATIONS:
            question = replace(question, kind="number", sign="-")
        if not measures(question) or not all(map(_can_be_estimated, question.walk())):
            raise question.span.error(
                "Only a number such as P(…), or one comparison, can be estimated."
            )
        self.solver, self.question = solver, question
        self.samples: dict[Measure, Sample] = {}
        for measure in measures(question):
            kind = QuantileSample if is_a_quantile(measure) else Sample
            self.samples[measure] = kind(solver, measure, trials_of(measure))
        self._size = min(sample.size for sample in self.samples.values())

    @cached_property
    def running(self) -> Array:
        """The estimate after each trial; NaN until there is one."""
        return self._estimates(lambda sample: self._in_step(sample.running()))

    @property
    def interval(self) -> Interval | None:
        """The interval for a question that is just a median or a quantile."""
        sample = self.samples[self.question] if isinstance(self.question, Measure) else None
        return sample.interval if isinstance(sample, QuantileSample) else None

    @property
    def standard_error(self) -> float:
        """The jackknife's, which for a plain mean or share is the textbook's s/√n.

        The jackknife is wrong for a quantile, so a question with one gets the bootstrap's.
        """
        if self._size < 2:
            return math.nan
        quantiles = [each for each in self.samples.values() if isinstance(each, QuantileSample)]
        if not quantiles:
            estimates = self._estimates(lambda sample: self._in_step(sample.leaving_one_out()))
            return math.sqrt((self._size - 1) * np.var(estimates))
        if not all(sample.interval.is_closed for sample in quantiles):
            return math.nan  # the true value may well lie beyond every trial
        blocks = min(self._size, _MOST_BLOCKS)
        times = np.random.default_rng(0).multinomial(blocks, [1 / blocks] * blocks, _RESAMPLES)
        estimates = self._estimates(lambda sample: sample.resampled(times))
        return float(np.std(estimates - estimates[0], ddof=1))  # just 0, if they all agree

    def _in_step(self, estimates: Array) -> Array:
        """A sample's estimates, thinned to the smallest's: a game makes fewer runs than pulls."""
        steps = np.arange(1, self._size + 1, dtype=np.int64) * len(estimates) // max(self._size, 1)
        return np.asarray(estimates[steps - 1])

    def _estimates(self, of_sample: Callable[[Sample], Array]) -> Array:
        """Estimates of the question, from the estimates of each measure in it."""

        def estimates_of(term: Term) -> Array:
            if isinstance(term, Measure):
                return of_sample(self.samples[term])
            if isinstance(term, Operation) and measures(term):
                return np.asarray(_ON_ARRAYS[term.sign](*map(estimates_of, term.operands)))
            return _floats(term, [self.solver.number(term)])

        with np.errstate(all="ignore"):
            estimates = estimates_of(self.question)
        return np.asarray(np.where(np.isfinite(estimates), estimates, math.nan))


def simulated(solver: Solver, measure: Measure, trials: int, seed: int) -> Space:
    """Simulated trials for a measure. With one seed, all measures of one trial get the same."""
    rng, repeat = np.random.default_rng(seed), measure.repeat
    _check_settled(solver, measure)

    def sample_of(hypothesis: Hypothesis, count: int) -> Space:
        if repeat is None:
            return hypothesis.experiment.sample(variables_in(*measure.terms), count, rng)
        return Space({repeat: _simulated_runs(solver, hypothesis, repeat, count, rng)}, [1] * count)

    return mixed_sample(solver.hypotheses, sample_of, trials, rng)


def _check_settled(solver: Solver, measure: Measure) -> None:
    """Refuse what given facts leave open. Trials would show just one of the possible answers."""
    if any(each.experiment.structure.facts.events for each in solver.hypotheses):
        with suppress(budgets.TooLargeError):
            if measure.name:
                solver.number(measure)
            else:
                solver.distribution(measure)


def observed(solver: Solver, measure: Measure, record: Record) -> Space:
    """The trials that were played, cut into runs or waits if the measure needs those."""
    repeat = measure.repeat
    if repeat is None:
        return record(variables_in(*measure.terms))
    values = solver.numbers(repeat.each, record(variables_in(repeat.each)))
    runs: list[Number]
    if repeat.how == "wait":
        runs = np.diff(np.flatnonzero(np.array(values, bool)), prepend=-1).tolist()
    else:
        length = repeat.trials
        ends = range(length, len(values) + 1, length)
        runs = [_total_or_mean(repeat, sum(values[end - length : end])) for end in ends]
    return Space({repeat: runs}, [1] * len(runs))


def _can_be_estimated(term: Term) -> bool:
    if isinstance(term, Operation) and measures(term):
        return term.sign in _ON_ARRAYS
    return term.kind != "event"


def _floats(term: Term, values: Sequence[Number]) -> Array:
    if values and max(max(values), -min(values)) > _LARGEST:
        raise term.span.error("This is too large a number to be estimated. Use a smaller one.")
    return np.array(values, np.float64)


def _total_or_mean(repeat: Repeat, total: Number) -> Number:
    if repeat.how == "total":
        return total
    mean = ratio(total, repeat.trials)
    return mean if isinstance(mean, float) else simplest(mean)


def _simulated_runs(
    solver: Solver, hypothesis: Hypothesis, repeat: Repeat, count: int, rng: np.random.Generator
) -> list[Number]:
    try:
        ways = solver.ways_in_one_trial(repeat.each, hypothesis)
    except budgets.TooLargeError:
        if repeat.how == "wait":
            raise
        return _runs_trial_by_trial(solver, hypothesis, repeat, count, rng)
    total = sum(ways.values())
    if repeat.how == "wait":
        if not ways.get(True):
            raise repeat.each.span.error("This may never happen, so the wait might never end.")
        return list(rng.geometric(ways[True] / total, count).tolist())
    if any(isinstance(value, Polynomial) for value in ways):  # so its values cannot be listed
        return _runs_trial_by_trial(solver, hypothesis, repeat, count, rng)
    budgets.within(count * len(ways), budgets.SIMULATED_CELLS, "Runs × the values of one trial")
    times = rng.multinomial(repeat.trials, [each / total for each in ways.values()], count)
    totals = times.astype(object) @ np.array(list(ways), object)
    return [_total_or_mean(repeat, each) for each in totals]


def _runs_trial_by_trial(
    solver: Solver, hypothesis: Hypothesis, repeat: Repeat, count: int, rng: np.random.Generator
) -> list[Number]:
    trials = budgets.within(count * repeat.trials, budgets.SIMULATED_TRIALS, "Runs × trials")
    sample = hypothesis.experiment.sample(variables_in(repeat.each), trials, rng)
    values = solver.numbers(repeat.each, sample.with_constant(PICKED, hypothesis.name))
    starts = range(0, trials, repeat.trials)
    return [_total_or_mean(repeat, sum(values[at : at + repeat.trials])) for at in starts]
