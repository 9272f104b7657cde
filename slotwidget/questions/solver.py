"""Exact answers: the sample space that a measure needs, and the sums over it."""

import math
from collections.abc import Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import TypeAlias, TypeVar, cast

from slotwidget.common import budgets
from slotwidget.common.budgets import TooLargeError
from slotwidget.common.exact_numbers import Number, Value, ratio
from slotwidget.common.formatting import short_decimal
from slotwidget.questions import repeats, splitting
from slotwidget.questions.arithmetic import MOST_BITS, TOO_LONG, bits_in, calculate, without_noise
from slotwidget.questions.evaluation import ONE_ROW, Evaluator
from slotwidget.questions.experiment import Experiment, Hypothesis, hypotheses_of
from slotwidget.questions.matches import variables_for
from slotwidget.questions.mixing import mixed_space
from slotwidget.questions.polynomial import Polynomial, Quantity, UnsettledError, is_continuous
from slotwidget.questions.quantiles import is_a_quantile, quantile_of
from slotwidget.questions.repeats import Ways
from slotwidget.questions.space import Cell, Space, Weight
from slotwidget.questions.sums import FAR_TAILS, NEGLIGIBLE
from slotwidget.questions.syntax import OpenQuestionError
from slotwidget.questions.terms import (
    PICKED,
    Measure,
    Repeat,
    Term,
    Variable,
    measure_of,
    measures,
    repeat_in,
)

Outcome: TypeAlias = Value | tuple[Value, ...]  # the value of one variable, or of a pair
T = TypeVar("T")

_TOLERANCE = 1e-9
_UNLISTED_WAITS = 1e-12
_RARE = 1e-25
_FLOAT_ERROR = 1e-12
_MOST_SPACES_KEPT = 16


class Solver:
    """Answers questions about one experiment. Evidence may have reweighted its `hypotheses`."""

    def __init__(
        self, experiment: Experiment, hypotheses: Sequence[Hypothesis] | None = None
    ) -> None:
        self.experiment = experiment
        self.hypotheses = hypotheses or hypotheses_of(experiment)
        self.is_exact = True  # until an answer has rested on floats
        self._measured: dict[Measure, Number] = {}
        self._distributions: dict[Measure, dict[Outcome, Fraction | float]] = {}
        self._errors: dict[Measure, float] = {}  # of the chances that rest on floats
        self._least_chance = NEGLIGIBLE  # that a long run's space keeps
        self._spaces: dict[tuple[tuple[Variable, ...], tuple[Term, ...]], Space] = {}

    def value(self, term: Term) -> Value:
        """The value of a term that is the same on every result, such as a whole question."""
        return cast(Value, self.values(term, ONE_ROW)[0])

    def number(self, term: Term) -> Number:
        """The `value` of a term that is no symbol."""
        return cast(Number, self.value(term))

    def chance(self, event: Term, given: Term | None = None) -> Number:
        return self.number(measure_of("P", event, given))

    def noise_in(self, question: Term) -> float:
        """The most that floats may have moved a question's value. It is 0 for an exact one."""
        value, noise = self.number(question), 0.0
        for measure in measures(question):
            measured = self._measure(measure)
            if isinstance(measured, float):
                error = self._errors.get(measure, 0.0) + abs(measured) * _FLOAT_ERROR
                moved = self._measured | {measure: measured + error}
                (changed,) = Evaluator(moved.__getitem__).values_or_none(question, ONE_ROW)
                if isinstance(changed, float):
                    noise += abs(changed - value)
        return noise

    def values(self, term: Term, space: Space) -> Sequence[Cell]:
        """A term's value in each row. One that lacks a value in any row is refused."""
        return Evaluator(self._measure).values(term, space)

    def values_or_none(self, term: Term, space: Space) -> Sequence[Cell | None]:
        return Evaluator(self._measure).values_or_none(term, space)

    def numbers(self, term: Term, space: Space) -> Sequence[Number]:
        """The `values` of a term that is no symbol, where each row is a single value."""
        return cast(Sequence[Number], self.values(term, space))

    def weight(self, event: Term, space: Space) -> Weight:
        """The weight of the rows in which an event happens."""
        return space.weight_where(self.values_or_none(event, space))

    def space(self, *terms: Term, longest_wait: int = 0) -> Space:
        """Every result, as far as these terms tell results apart."""
        repeat = repeat_in(*terms)
        if repeat is None:
            variables = variables_for(self.experiment, terms)
            # A bare variable splits nothing, so terms with and without it share a space.
            splitters = tuple(dict.fromkeys(term for term in terms if term not in variables))
            return self._space_of_one_trial(variables, splitters)
        if repeat.how == "wait":
            return self._waits(repeat, terms, longest_wait)
        least = self._least_chance
        spaces = [repeats.every_total(repeat, each, least) for each in self._ways(repeat)]
        return self._settled(self._mixed(spaces), terms)

    def given(self, space: Space, condition: Term | None) -> Space:
        """The rows that meet a condition."""
        if condition is None:
            return space
        kept = space.where(self.values(condition, space))
        if kept.error and kept.total * _TOLERANCE < kept.error:
            cause = "the condition is too rare, or impossible"
            raise budgets.too_large(cause, remedy="")
        if not kept.size:
            raise condition.span.error("This condition can never happen. Give one that can.")
        return kept

    def ways_in_one_trial(self, term: Term, hypothesis: Hypothesis) -> Ways:
        """The number of equally likely results that give each value of a term."""
        space = hypothesis.experiment.space(variables_for(hypothesis.experiment, [term]))
        space = self._settled(space.with_constant(PICKED, hypothesis.name), [term])
        values = self.numbers(term, space)
        self.check_settled(space, values, term)
        return cast(Ways, space.tally(values))

    def check_settled(self, space: Space, outcomes: Sequence[Hashable], subject: Term) -> None:
        """Refuse to give the chances of some outcomes, if given facts leave any of them open."""
        if space.open_weights:
            for outcome in dict.fromkeys(outcomes):
                _check_mean(
                    space, [each == outcome for each in outcomes], subject, "a chance in it"
                )

    def distribution(self, measure: Measure) -> dict[Outcome, Fraction | float]:
        """The chance of each value of the subjects. An endless list of waits is cut short."""
        if measure not in self._distributions:
            self._distributions[measure] = self._distribution(measure)
        return self._distributions[measure]

    def _distribution(self, measure: Measure) -> dict[Outcome, Fraction | float]:
        space = self.given(self.listed_space(measure, _UNLISTED_WAITS), measure.given)
        columns = [self.values(subject, space) for subject in measure.subjects]
        for subject, column in zip(measure.subjects, columns, strict=True):
            if any(map(is_continuous, column)):
                raise subject.span.error(
                    "This is continuous, so no one value has any chance. Ask for a range, as in "
                    f"P({subject.span} > 2), or for E({subject.span})."
                )
        rows = list(zip(*columns, strict=True))
        self.check_settled(space, rows, measure)
        weights, total = space.tally(rows), space.total
        chances = {
            cast(tuple[Value, ...], values): ratio(weight, total)
            for values, weight in weights.items()
            if Polynomial not in map(type, values)
        }
        repeat = measure.repeat
        if repeat and 1 - sum(map(float, chances.values())) > _TOLERANCE:
            raise repeat.each.span.error("This may never happen, so the waits cannot be listed.")
        if len(chances) < len(weights) or isinstance(total, float):
            self.is_exact = False
        return self.in_order(chances)

    def listed_space(self, measure: Measure, missed: float, *more: Term) -> Space:
        """A measure's space, with endless counts listed one by one, but for a small share."""
        terms, repeat = (*measure.terms, *more), measure.repeat
        space = self.space(*terms)
        if not splitting.has_unknowns(space):
            return space
        kept = self.given(space, measure.given)
        columns = (self.values_or_none(each, kept) for each in (*measure.subjects, *more))
        if not any(Polynomial in map(type, column) for column in columns):
            return space
        if repeat is None or repeat.how != "wait":
            return splitting.listed(space, missed * min(kept.total / space.total, 1))
        listed = max((wait for wait in space.columns[repeat] if isinstance(wait, int)), default=0)
        further = max(repeats.long_enough(ways, missed) for ways in self._ways(repeat))
        return self.space(*terms, longest_wait=listed + further)

    def names_in_order(self) -> list[str]:
        """Every symbol that a term can be, in the experiment's own order."""
        return [*(each.name for each in self.hypotheses), *self.experiment.words.labels]

    def in_order(self, by_values: Mapping[tuple[Value, ...], T]) -> dict[Outcome, T]:
        """A table sorted by its keys: numbers rise, and names keep the experiment's order.

        A key of just one value becomes that value.
        """
        places = {name: place for place, name in enumerate(self.names_in_order())}

        def rank(values: tuple[Value, ...]) -> list[tuple[int, Value]]:
            return [(places.get(each, -1) if isinstance(each, str) else 0, each) for each in values]

        return {
            values if len(values) > 1 else values[0]: by_values[values]
            for values in sorted(by_values, key=rank)
        }

    def _space_of_one_trial(
        self, variables: tuple[Variable, ...], terms: tuple[Term, ...]
    ) -> Space:
        """The last few that had to be split are kept, as the working and each picture ask again."""
        if (variables, terms) in self._spaces:
            return self._spaces[variables, terms]
        space = self._mixed([each.experiment.space(variables) for each in self.hypotheses])
        if splitting.has_unknowns(space):
            if len(self._spaces) == _MOST_SPACES_KEPT:
                self._spaces.clear()
            space = self._spaces[variables, terms] = self._settled(space, terms)
        return space

    def _mixed(self, spaces: Sequence[Space]) -> Space:
        return mixed_space(self.hypotheses, spaces)

    def _ways(self, repeat: Repeat) -> list[Ways]:
        """For each hypothesis, the ways of each value that one trial of a run can bring."""
        return [self.ways_in_one_trial(repeat.each, each) for each in self.hypotheses]

    def _waits(self, repeat: Repeat, terms: Sequence[Term], longest: int) -> Space:
        """The waits, listed far enough that every comparison in the terms is settled."""
        ways = self._ways(repeat)
        if not any(each.get(True) for each in ways):
            raise repeat.each.span.error("This can never happen, so the wait would never end.")
        while True:
            space = self._mixed([repeats.waits(repeat, each, longest) for each in ways])
            try:
                for term in terms:
                    self.values_or_none(term, space)
            except UnsettledError as error:
                if not error.is_a_comparison:
                    raise
                longest = math.floor(next(error.polynomial.roots_in_range()))
            else:
                return space

    def _settled(self, space: Space, terms: Sequence[Term]) -> Space:
        """A space whose endless and continuous variables are split as far as the terms need."""
        if not splitting.has_unknowns(space):
            return space
        return splitting.settled(space, lambda row: [self.values_or_none(x, row) for x in terms])

    def _measure(self, measure: Measure) -> Number:
        if measure not in self._measured:
            try:
                self._measured[measure] = self._printable(self._work_out(measure))
            except OverflowError:
                raise measure.span.error(TOO_LONG) from None
        return self._measured[measure]

    def _printable(self, value: Number) -> Number:
        if bits_in(value) > MOST_BITS:
            value, self.is_exact = float(value), False
        if bits_in(value) == math.inf:
            raise OverflowError
        return value

    def _work_out(self, measure: Measure) -> Number:
        if is_a_quantile(measure):
            return quantile_of(self, measure)
        repeat = measure.repeat
        if repeat and repeat.how != "wait" and measure.name != "P":
            with suppress(TooLargeError):  # most means and variances need no list of the totals
                spaces = [repeats.any_total(repeat, each) for each in self._ways(repeat)]
                return self._over(measure, self._mixed(spaces))
        value = self._over(measure, self.space(*measure.terms))
        is_lost_in_a_tail = measure in self._errors and value < self._errors[measure] / _TOLERANCE
        if is_lost_in_a_tail and self._least_chance > FAR_TAILS:
            return self._with_far_tails(measure, value)
        return value

    def _with_far_tails(self, measure: Measure, estimate: Number) -> Number:
        """A tiny chance worked out again, more slowly, if that can be done and is any better."""
        error, self._least_chance = self._errors[measure], FAR_TAILS
        with suppress(TooLargeError):
            value = self._over(measure, self.space(*measure.terms))
            if self._errors[measure] < error:
                return value
        self._errors[measure], self._least_chance = error, NEGLIGIBLE
        return estimate

    def _over(self, measure: Measure, whole: Space) -> Number:
        space = self.given(whole, measure.given)
        total = space.total
        if isinstance(total, float):
            self.is_exact = False
        columns = [cast(Sequence[Quantity], self.values(each, space)) for each in measure.subjects]
        x, y = columns[0], columns[-1]
        if space.open_weights:
            _check_measure(space, measure, x, y)
        match measure.name:
            case "P":
                if space.error:
                    self._errors[measure] = space.error / total
                return ratio(space.weight_where(x), total)
            case "E":
                return self._mean(space, x)
            case "Var" | "Cov":
                return self._covariance(space, x, y)
            case "SD":
                return self._standard_deviation(space, x)
        spreads = [self._standard_deviation(space, column) for column in columns]
        for subject, spread in zip(measure.subjects, spreads, strict=True):
            if not spread:
                raise subject.span.error("This never varies, so it has no correlation. Try Cov.")
        correlation = self._covariance(space, x, y) / math.prod(spreads)
        return max(-1.0, min(correlation, 1.0))

    def _mean(self, space: Space, values: Iterable[Quantity]) -> Number:
        total = space.total
        parts = [
            (value.mean if isinstance(value, Polynomial) else value, weight)
            for value, weight in space.tally(values).items()
        ]
        if not isinstance(total, float) and _have_a_short_sum(value for value, _ in parts):
            return ratio(sum(value * weight for value, weight in parts), total)
        if not any(isinstance(value, float) for value, _ in parts):  # a root is no approximation
            self.is_exact = False
        terms = [value * (weight / total) for value, weight in parts]
        if space.error >= splitting.LEFT_OUT:  # the rarest values must not be what matters
            rarest = (
                x for x, (_, weight) in zip(terms, parts, strict=True) if weight < _RARE * total
            )
            if math.fsum(map(abs, rarest)) > _TOLERANCE * math.fsum(map(abs, terms)):
                raise budgets.too_large("the mean rests on very rare values, and may be infinite")
        return without_noise(math.fsum(terms), size=math.fsum(map(abs, terms)))

    def _covariance(self, space: Space, x: Sequence[Quantity], y: Sequence[Quantity]) -> Number:
        x_mean, y_mean = self._mean(space, x), self._mean(space, y)
        pairs = zip(x, y, strict=True)
        if not isinstance(x_mean, float) and not isinstance(y_mean, float):
            return self._mean(space, (one * other for one, other in pairs)) - x_mean * y_mean
        if _is_constant(x) or _is_constant(y):
            return 0.0
        # In floats, the short cut above would lose digits.
        return self._mean(space, ((one - x_mean) * (other - y_mean) for one, other in pairs))

    def _standard_deviation(self, space: Space, x: Sequence[Quantity]) -> float:
        return math.sqrt(max(self._covariance(space, x, x), 0))


def _check_measure(
    space: Space, measure: Measure, x: Sequence[Quantity], y: Sequence[Quantity]
) -> None:
    """Refuse a measure that differs between distributions which all fit the given facts."""
    if measure.name in ("P", "E"):
        _check_mean(space, x, measure, "it")
        return
    products = [one * other for one, other in zip(x, y, strict=True)]
    for values in (x, y, products, [each * each for each in x], [each * each for each in y]):
        _check_mean(space, values, measure, "a mean in it")


def _check_mean(space: Space, values: Sequence[Quantity], subject: Term, what: str) -> None:
    assert space.open_weights
    means = [each.mean if isinstance(each, Polynomial) else each for each in values]
    least, most = space.open_weights.range_of(space, means)
    if calculate("!=", (least, most)):
        ends = f"from {short_decimal(least)} to {short_decimal(most)}"
        raise subject.span.error(
            f"These facts do not settle it: {what} can be anything {ends}. If the problem says "
            "more, such as that two events are independent, add that as a line.",
            kind=OpenQuestionError,
        )


def _is_constant(column: Sequence[Quantity]) -> bool:
    return len(set(column)) == 1 and not isinstance(column[0], Polynomial)


def _have_a_short_sum(values: Iterable[Number]) -> bool:
    """Whether these are fractions whose common denominator can be worked with."""
    common = 1
    for value in values:
        if isinstance(value, float):
            return False
        common = math.lcm(common, value.denominator)
        if common.bit_length() > MOST_BITS:
            return False
    return True
