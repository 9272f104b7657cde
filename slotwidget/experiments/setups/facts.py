"""Given probabilities, and every joint distribution that fits them.

The unknowns are the chances of the regions: one for each way that the events can come out,
together with each result of any draws that the facts mention. Each fact is an equation in those.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import combinations, product
from typing import TypeAlias, cast

from slotwidget.common import budgets
from slotwidget.common.errors import SlotError
from slotwidget.common.exact_numbers import Number
from slotwidget.common.wording import listed
from slotwidget.experiments.setups.simplex import Polytope, Vector, dot
from slotwidget.questions.evaluation import Evaluator
from slotwidget.questions.space import Cell, Space, Weight, whole_or_float
from slotwidget.questions.splitting import has_unknowns
from slotwidget.questions.syntax import Span
from slotwidget.questions.terms import Named, Term, Variable

MOST_EVENTS = 8
REGION = Named("number", Span(), "\0region")  # the column that says which region a row is in

_MOST_REGIONS = 2048
_ROUND_TOTALS = (100, 1000, 10_000, 100_000, 1_000_000)

Region: TypeAlias = frozenset[int]
_Equation: TypeAlias = tuple[Vector, Fraction]


@dataclass(frozen=True)
class Chance:
    """P(event | given) = value."""

    line: int
    event: Term
    given: Term | None
    value: Number

    @property
    def events(self) -> tuple[Term, ...]:
        return (self.event, self.given) if self.given else (self.event,)


@dataclass(frozen=True)
class Linear:
    """A weighted sum of the chances of some events is `value`, as in P(A) = 2 * P(B)."""

    line: int
    events: tuple[Term, ...]
    factors: tuple[Number, ...]
    value: Number


@dataclass(frozen=True)
class Disjoint:
    line: int
    events: tuple[Term, ...]


@dataclass(frozen=True)
class Independent:
    line: int
    events: tuple[Term, ...]


Fact: TypeAlias = Chance | Linear | Disjoint | Independent


class Regions:
    """The regions for some events beside a `base` space, and all that the facts say of them."""

    def __init__(
        self, facts: Sequence[Fact], events: Sequence[Named], base: Space, evaluator: Evaluator
    ) -> None:
        if has_unknowns(base):
            raise SlotError(
                "Given probabilities cannot be about an endless or a continuous variable. Write "
                "a stage instead, as in late ~ Bernoulli(0.9 if T > 5 else 0.1)."
            )
        self.facts, self._base, self._evaluator = facts, base, evaluator
        outcomes = list(product((True, False), repeat=len(events)))
        self._per_result, self.size = len(outcomes), base.size * len(outcomes)
        if self.size > _MOST_REGIONS:
            raise budgets.too_large("the facts are about too many different cases", remedy="")
        columns: dict[Term, Sequence[Cell]] = {
            term: [cell for cell in cells for _ in outcomes] for term, cells in base.columns.items()
        }
        for at, event in enumerate(events):
            columns[event] = [outcome[at] for outcome in outcomes] * base.size
        self.table = Space(columns, [1] * self.size)
        polytope = self._fitted(facts)
        if polytope is None:
            raise self._contradiction()
        self._polytope = polytope

    def where(self, event: Term) -> Region:
        """The regions in which an event happens."""
        happens = self._evaluator.values(event, self.table)
        return frozenset(at for at, each in enumerate(happens) if each)

    @cached_property
    def inside(self) -> Vector:
        """One distribution that fits, and gives some chance to every region that can have any."""
        corners, unseen = [self._polytope.point], set(range(self.size))
        while True:  # each new corner gives some chance to a region that had none so far
            unseen -= corners[-1].keys()
            if not unseen or not self._polytope.maximise(_sum_of(unseen)):
                break
            corners.append(self._polytope.point)
        point: Vector = defaultdict(Fraction)
        for corner in corners:
            for region, chance in corner.items():
                point[region] += chance / len(corners)
        return dict(sorted(point.items()))

    def space(self, variables: Sequence[Variable]) -> Space:
        """The regions that can happen. If these variables' chances are left open, it says so."""
        possible = self.table.where([at in self.inside for at in range(self.size)])
        space = replace(possible, weights=self._weights())
        rows = list(zip(*(space.columns[each] for each in variables), strict=True))
        by_values = defaultdict(list)
        for region, values in zip(self.inside, rows, strict=False):
            by_values[values].append(region)
        if all(_settled(self._polytope, frozenset(x)) is not None for x in by_values.values()):
            return space
        return replace(
            space, columns={**space.columns, REGION: list(self.inside)}, open_weights=self
        )

    def range_of(self, space: Space, values: Sequence[Number]) -> tuple[Number, Number]:
        """The least and the most that the mean of a value in each row can be."""
        top: Vector = defaultdict(Fraction)
        bottom: Vector = defaultdict(Fraction)
        regions = cast(Sequence[int], space.columns[REGION])
        for region, weight, value in zip(regions, space.weights, values, strict=True):
            share = Fraction(weight) / self.inside[region]  # of the region, that is in this row
            top[region] += share * Fraction(value)
            bottom[region] += share
        start = dot(top, self.inside) / dot(bottom, self.inside)
        least, most = self._polytope.range_of_ratio(top, bottom, start)
        has_floats = float in map(type, (*space.weights, *values))
        return (float(least), float(most)) if has_floats else (least, most)

    def _weights(self) -> list[Weight]:
        """The chances as counts out of a round number, if they can be: 2% is 200 in 10,000."""
        chances: list[Number] = list(self.inside.values())
        values = [fact.value for fact in self.facts if isinstance(fact, Chance | Linear)]
        if float in map(type, (*values, *self._base.weights)):
            return [float(chance) for chance in chances]
        weights = whole_or_float(chances)
        total = sum(weights)
        scale = next((int(each // total) for each in _ROUND_TOTALS if each % total == 0), 1)
        return [weight * scale for weight in weights]

    def _fitted(self, facts: Sequence[Fact]) -> Polytope | None:
        """The distributions that fit some facts, or None if there are none."""
        polytope, equations = Polytope(), list(self._about_the_base())
        for fact in facts:
            equations += self._equations(fact)
        if not polytope.require(equations):
            return None
        waiting = [fact for fact in facts if isinstance(fact, Independent)]
        while waiting:  # one independence may give the chance that makes another linear
            usable, linear = self._first_usable(polytope, waiting)
            waiting.remove(usable)
            if not polytope.require(linear):
                return None
        conditions = (fact.given for fact in facts if isinstance(fact, Chance) and fact.given)
        if all(polytope.maximise(_sum_of(self.where(given))) for given in conditions):
            return polytope
        return None

    def _first_usable(
        self, polytope: Polytope, facts: Sequence[Independent]
    ) -> tuple[Independent, list[_Equation]]:
        """The first independence that can be made linear, with its equations."""
        for fact in facts:
            equations = self._independence(polytope, fact)
            if equations is not None:
                return fact, equations
        raise SlotError(
            f"Line {facts[0].line}: Independence can be used only where the chances of "
            "all but one of its events follow from the other facts. Give those chances."
        )

    def _about_the_base(self) -> Iterator[_Equation]:
        """Facts never change a draw's distribution."""
        total = sum(map(Fraction, self._base.weights))
        for row, weight in enumerate(self._base.weights):
            regions = range(row * self._per_result, (row + 1) * self._per_result)
            yield _sum_of(set(regions)), Fraction(weight) / total

    def _equations(self, fact: Fact) -> Iterator[_Equation]:
        regions = [self.where(event) for event in fact.events]
        match fact:
            case Chance(given=None):
                yield _sum_of(regions[0]), Fraction(fact.value)
            case Chance():
                yield _share_is(regions[0], regions[1], Fraction(fact.value))
            case Disjoint():
                overlap = {at for one, other in combinations(regions, 2) for at in one & other}
                yield from ((_sum_of({at}), Fraction(0)) for at in sorted(overlap))
            case Linear():
                left: Vector = defaultdict(Fraction)
                for region, factor in zip(regions, fact.factors, strict=True):
                    for at in region:
                        left[at] += Fraction(factor)
                yield left, Fraction(fact.value)

    def _independence(self, polytope: Polytope, fact: Independent) -> list[_Equation] | None:
        """The equations that say each event has its one chance, whatever those before it do."""
        regions, everything = [self.where(x) for x in fact.events], frozenset(range(self.size))
        chances = {region: _settled(polytope, region) for region in regions}
        for one, other in combinations(regions, 2):  # the chance given another is its own chance
            for event, given in ((one, other), (other, one)):
                if chances[event] is None:
                    chances[event] = _settled_share(polytope, event, given)
        regions.sort(key=lambda region: chances[region] is not None)  # only the first may be open
        cases, equations = [everything], list[_Equation]()
        for at, region in enumerate(regions):
            if (chance := chances[region]) is not None:
                equations += [_share_is(region, case, chance) for case in cases]
            elif at > 0:
                return None
            cases = [part for case in cases for part in (case & region, case - region) if part]
        return equations[::-1]  # the smallest first, which keeps the tableau sparse

    def _contradiction(self) -> SlotError:
        """The error that names a few facts which cannot all be true, and none that is blameless."""
        needed = list(self.facts)
        for fact in self.facts:
            others = [each for each in needed if each is not fact]
            with suppress(SlotError):
                if self._fitted(others) is None:
                    needed = others
        lines = list(dict.fromkeys(fact.line for fact in needed))
        statements = dict.fromkeys(fact.events[0].span.whole for fact in needed)
        texts = "".join(f"\n  {statement}" for statement in statements)
        if len(lines) == 1:
            return SlotError(f"Line {lines[0]}: This cannot be true of the set-up.{texts}")
        return SlotError(f"Lines {listed(lines)} contradict each other.{texts}")


def _sum_of(regions: Region | set[int]) -> Vector:
    """The coefficients that add up the chances of some regions."""
    return dict.fromkeys(regions, Fraction(1))


def _share_is(event: Region, given: Region, share: Fraction) -> _Equation:
    """P(event | given) = share, as P(event and given) − share × P(given) = 0."""
    return {at: 1 - share if at in event else -share for at in given}, Fraction(0)


def _settled(polytope: Polytope, event: Region) -> Fraction | None:
    """An event's chance, if it is the same in every distribution that fits."""
    most = polytope.maximise(_sum_of(event))
    least = -polytope.maximise(dict.fromkeys(event, Fraction(-1)))
    return most if least == most else None


def _settled_share(polytope: Polytope, event: Region, given: Region) -> Fraction | None:
    """A conditional chance, if it is settled and its condition surely can happen."""
    top, bottom = _sum_of(event & given), _sum_of(given)
    if not polytope.maximise(bottom):
        return None
    start = dot(top, polytope.point) / dot(bottom, polytope.point)
    least, most = polytope.range_of_ratio(top, bottom, start)
    return most if least == most else None
