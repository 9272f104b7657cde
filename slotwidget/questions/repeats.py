"""The sample space of a total, a mean or a wait, from the ways of each value in one pull."""

import math
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any

from slotwidget.common import budgets
from slotwidget.questions.polynomial import Unknown
from slotwidget.questions.sources import simplest
from slotwidget.questions.space import UNDERFLOW, Space
from slotwidget.questions.sums import moments_of_sum, sums_of
from slotwidget.questions.terms import Number, Repeat

Ways = Mapping[Any, int]


def every_total(repeat: Repeat, ways: Ways) -> Space:
    return _every_total(repeat, tuple(sorted(ways.items())))


@lru_cache(maxsize=4)
def _every_total(repeat: Repeat, ways: tuple[tuple[Any, int], ...]) -> Space:
    values, counts = zip(*ways, strict=True)
    if any(isinstance(value, float) for value in values):
        raise budgets.too_large("it adds up numbers that are not fractions")
    low, scale = values[0], math.lcm(*(value.denominator for value in values))
    steps = [int((value - low) * scale) for value in values]
    step, common = math.gcd(*steps) or 1, math.gcd(*counts)
    sums = sums_of(
        [each // step for each in steps], [each // common for each in counts], repeat.pulls
    )
    start = int(low * scale) * repeat.pulls
    scale *= repeat.pulls if repeat.how == "mean" else 1
    totals = [start + step * place for place in sums.values]
    column = totals if scale == 1 else [simplest(Fraction(total, scale)) for total in totals]
    return Space({repeat: column}, sums.weights, sums.error)


def any_total(repeat: Repeat, ways: Ways) -> Space:
    """One row that stands for every total, which is enough for a mean or a variance."""

    @cache
    def moment(power: int) -> Number:
        sums = (sum(Fraction(v) ** k * n for v, n in ways.items()) for k in range(power + 1))
        of_one = [Fraction(each, sum(ways.values())) for each in sums]
        total = moments_of_sum(of_one, repeat.pulls)[-1]
        return total / repeat.pulls**power if repeat.how == "mean" else total

    def compared(_: Number) -> None:
        raise budgets.too_large("it compares a total")

    return Space({repeat: [Unknown(moment, compared)]}, [1])


def waits(repeat: Repeat, ways: Ways, longest: int, beyond: Callable[[Number], None]) -> Space:
    """A row for each wait up to the longest, and one that stands for all the rest."""
    chance = Fraction(ways.get(True, 0), sum(ways.values()))
    hit, total = chance.as_integer_ratio()
    if longest > budgets.QUESTION_ROWS:
        raise budgets.too_large(f"it tells apart waits of over {budgets.QUESTION_ROWS:,} pulls")

    @cache
    def afresh(power: int) -> Fraction:
        """A wait is one pull and then, after a miss, a whole wait again."""
        if not chance:
            raise repeat.each.span.error("This may never happen, so the wait has no mean.")
        lower = sum(math.comb(power, k) * afresh(k) for k in range(power))
        return (chance + (1 - chance) * lower) / chance if power else Fraction(1)

    def moment(power: int) -> Number:
        ways = (
            math.comb(power, k) * longest ** (power - k) * afresh(k) for k in range(1, power + 1)
        )
        return sum(ways, Fraction(longest**power))

    weights: list[Any] = []
    is_exact = longest * math.log2(total) <= budgets.EXACT_BITS * 2
    if is_exact:
        left = total**longest
        for _ in range(longest):
            weights.append(left // total * hit)
            left -= weights[-1]
        weights.append(left)
    else:
        decay = math.log1p(-float(chance))
        weights = [float(chance) * math.exp(decay * misses) for misses in range(longest)]
        weights.append(math.exp(decay * longest))
    column = [*range(1, longest + 1), Unknown(moment, beyond)]
    return Space({repeat: column}, weights, 0 if is_exact else UNDERFLOW).where(weights)


def long_enough(ways: Ways, missed: float) -> int:
    """The wait that all but this share of waits end by."""
    chance = ways.get(True, 0) / sum(ways.values())
    return math.ceil(math.log(missed) / math.log1p(-chance)) if 0 < chance < 1 else 1
