"""Exact answers: the sample space that a measure needs, and the sums over it."""

import math
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import compress
from operator import mul
from typing import Any

from slotwidget.common import budgets
from slotwidget.common.budgets import TooLargeError
from slotwidget.questions import repeats
from slotwidget.questions.polynomial import Unknown
from slotwidget.questions.pulls import every_pull
from slotwidget.questions.sources import Mixture, Source, devices_of
from slotwidget.questions.space import Space, mixed, ratio
from slotwidget.questions.syntax import Span
from slotwidget.questions.terms import Measure, Number, Picked, Repeat, Seen, Term, leaves
from slotwidget.questions.values import TOO_LONG, bits_in, values_of

PICKED = Picked("symbol", Span("machine", 0, 7))

_TOLERANCE = 1e-9
_ONE_ROW = Space({}, [1])


class Solver:
    """Answers questions about one source. `weights` are its machines', if it has several."""

    def __init__(self, source: Source, weights: Sequence[Number] | None = None) -> None:
        self.source, self.devices = source, devices_of(source)
        self.names = source.chances.strip if isinstance(source, Mixture) else ("",)
        self.weights = weights or (source.chances.weights if isinstance(source, Mixture) else (1,))
        self.is_exact = True  # until an answer has rested on floats
        self._measured: dict[Measure, Number] = {}

    def value(self, term: Term) -> Any:
        """Of a term that is the same on every result."""
        return self.values(term, _ONE_ROW)[0]

    def values(self, term: Term, space: Space, *, strict: bool = True) -> list[Any]:
        return values_of(term, space, self._measure, strict)

    def space(self, *terms: Term, longest_wait: int = 0) -> Space:
        """Every result, as far as these terms tell results apart."""
        every = leaves(*terms)
        repeat = next((leaf for leaf in every if isinstance(leaf, Repeat)), None)
        if repeat is None:
            return self._together([self.one_pull(at, *terms) for at in range(len(self.devices))])
        ways = self.ways_in_one_pull(repeat.each)
        if repeat.how != "wait":
            return self._together([repeats.every_total(repeat, each) for each in ways])
        if not any(each.get(True) for each in ways):
            raise repeat.each.span.error("This can never happen, so the wait would never end.")
        while True:  # a comparison says how far the waits must be listed for it to be settled
            needed: list[Number] = [longest_wait]
            space = self._together(
                [repeats.waits(repeat, w, longest_wait, needed.append) for w in ways]
            )
            for term in terms:
                self.values(term, space, strict=False)
            if max(needed) < longest_wait + 1:
                return space
            longest_wait = math.floor(max(needed))

    def given(self, space: Space, condition: Term | None) -> Space:
        """The rows that meet a condition."""
        if condition is None:
            return space
        kept = space.where(self.values(condition, space))
        if kept.error and kept.total * _TOLERANCE < kept.error:
            raise budgets.too_large(
                "the condition is too rare, or impossible, in so long a run", ""
            )
        if not kept.weights:
            raise condition.span.error("This condition can never happen. Give one that can.")
        return kept

    def one_pull(self, device: int, *terms: Term) -> Space:
        seen = tuple(leaf for leaf in leaves(*terms) if isinstance(leaf, Seen))
        return self.labelled(every_pull(self.devices[device], seen), device)

    def labelled(self, space: Space, device: int) -> Space:
        return replace(
            space, columns=space.columns | {PICKED: [self.names[device]] * len(space.weights)}
        )

    def ways_in_one_pull(self, term: Term) -> list[dict[Any, int]]:
        """On each machine, the ways of each value."""
        spaces = (self.one_pull(device, term) for device in range(len(self.devices)))
        return [space.tally(self.values(term, space)) for space in spaces]

    def distribution(self, measure: Measure) -> dict[tuple[Any, ...], Fraction | float]:
        """The chance of each value of the subjects. An endless list is cut where 1e-12 is left."""
        space = self.given(self.listed_space(measure, 1e-12), measure.given)
        rows = zip(*(self.values(each, space) for each in measure.subjects), strict=True)
        ways, total = space.tally(rows), space.total
        chances = {
            key: ratio(each, total) for key, each in ways.items() if Unknown not in map(type, key)
        }
        if (repeat := measure.repeat) and 1 - sum(map(float, chances.values())) > _TOLERANCE:
            raise repeat.each.span.error("This may never happen, so the waits cannot be listed.")
        self.is_exact &= len(chances) == len(ways) and not isinstance(total, float)
        return chances

    def listed_space(self, measure: Measure, missed: float, *more: Term) -> Space:
        """A measure's space, with all waits listed one by one but for a share that is missed."""
        space, repeat = self.space(*measure.terms, *more), measure.repeat
        kept = self.given(space, measure.given)
        columns = (self.values(each, kept, strict=False) for each in (*measure.subjects, *more))
        if repeat and repeat.how == "wait" and any(Unknown in map(type, each) for each in columns):
            listed = max(
                (each for each in space.columns[repeat] if isinstance(each, int)), default=0
            )
            further = max(
                repeats.long_enough(w, missed) for w in self.ways_in_one_pull(repeat.each)
            )
            return self.space(*measure.terms, *more, longest_wait=listed + further)
        return space

    def _together(self, spaces: list[Space]) -> Space:
        if len(spaces) == 1:
            return self.labelled(spaces[0], 0)
        possible = [self.labelled(space, at) for at, space in enumerate(spaces) if self.weights[at]]
        return mixed(possible, [weight for weight in self.weights if weight])

    def _measure(self, measure: Measure) -> Number:
        if measure not in self._measured:
            try:
                if (value := self._by_moments(measure)) is None:
                    value = self._over(measure, self.space(*measure.terms))
                if bits_in(value) > budgets.EXACT_BITS * 2:  # which Python would not print
                    value, self.is_exact = float(value), False
                if bits_in(value) == math.inf:
                    raise OverflowError
            except OverflowError:
                raise measure.span.error(TOO_LONG) from None
            self._measured[measure] = value
        return self._measured[measure]

    def _by_moments(self, measure: Measure) -> Number | None:
        """A mean or a variance of a total needs no list of the totals."""
        if (repeat := measure.repeat) and repeat.how != "wait" and measure.name != "P":
            with suppress(TooLargeError):
                ways = self.ways_in_one_pull(repeat.each)
                totals = [repeats.any_total(repeat, each) for each in ways]
                return self._over(measure, self._together(totals))
        return None

    def _over(self, measure: Measure, whole: Space) -> Number:
        space = self.given(whole, measure.given)
        self.is_exact &= not isinstance(total := space.total, float)
        columns = [self.values(subject, space) for subject in measure.subjects]
        if measure.name == "P":
            return ratio(sum(compress(space.weights, columns[0])), total)

        x, y = columns[0], columns[-1]
        if measure.name == "E":
            return self._mean(space, x)
        if measure.name in ("Var", "Cov"):
            return self._covariance(space, x, y)
        spreads = [math.sqrt(max(self._covariance(space, each, each), 0)) for each in columns]
        if measure.name == "SD":
            return spreads[0]
        for subject, spread in zip(measure.subjects, spreads, strict=True):
            if not spread:
                raise subject.span.error("This never varies, so it has no correlation. Try Cov.")
        return max(-1.0, min(self._covariance(space, x, y) / math.prod(spreads), 1.0))

    def _mean(self, space: Space, values: Iterable[Any]) -> Number:
        total, ways = space.total, space.tally(values).items()
        parts = [(v.mean if isinstance(v, Unknown) else v, weight) for v, weight in ways]
        if not isinstance(total, float) and _have_a_short_sum(v for v, _ in parts):
            return ratio(sum(value * weight for value, weight in parts), total)
        self.is_exact &= any(isinstance(value, float) for value, _ in parts)
        return math.fsum(value * (weight / total) for value, weight in parts)

    def _covariance(self, space: Space, x: list[Any], y: list[Any]) -> Number:
        means = self._mean(space, x), self._mean(space, y)
        if not any(isinstance(each, float) for each in means):
            return self._mean(space, map(mul, x, y)) - means[0] * means[1]
        if any(len({*each}) == 1 and not isinstance(each[0], Unknown) for each in (x, y)):
            return 0.0
        # In floats, that short cut would lose digits.
        pairs = zip(x, y, strict=True)
        return self._mean(space, ((one - means[0]) * (other - means[1]) for one, other in pairs))


def _have_a_short_sum(values: Iterable[Number]) -> bool:
    """Whether these are fractions whose common denominator can be worked with."""
    common = 1
    for value in values:
        if isinstance(value, float):
            return False
        if (common := math.lcm(common, value.denominator)).bit_length() > budgets.EXACT_BITS * 2:
            return False
    return True
