"""The sample space of a total, a mean or a wait, from the weight of each value in one trial."""

import math
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache, lru_cache
from typing import TypeAlias

from slotwidget.common import budgets
from slotwidget.common.exact_numbers import Exact, Number, simplest
from slotwidget.questions.polynomial import Polynomial
from slotwidget.questions.space import UNDERFLOW, Cell, Space, Weight
from slotwidget.questions.sums import moments_of_sum, sums_of
from slotwidget.questions.terms import Repeat

Ways: TypeAlias = Mapping[Number, int]  # how many equally likely results give each value


def every_total(repeat: Repeat, ways: Ways, least: float) -> Space:
    """A row for each total, or each mean, that a run can have with at least some chance."""
    exact = [(value, count) for value, count in ways.items() if not isinstance(value, float)]
    if len(exact) < len(ways):
        raise budgets.too_large("it adds up numbers that are not fractions")
    return _every_total(repeat, tuple(sorted(exact)), least)


@lru_cache(maxsize=4)
def _every_total(repeat: Repeat, ways: tuple[tuple[Exact, int], ...], least: float) -> Space:
    values = [value for value, _ in ways]
    counts = [count for _, count in ways]
    # The sums are found for whole numbers of steps above the lowest value, and then scaled back.
    lowest, scale = values[0], math.lcm(*(value.denominator for value in values))
    heights = [int((value - lowest) * scale) for value in values]
    step, common = math.gcd(*heights) or 1, math.gcd(*counts)
    steps = [height // step for height in heights]
    sums = sums_of(steps, [count // common for count in counts], repeat.trials, least)
    start = int(lowest * scale) * repeat.trials
    totals: list[Exact] = [start + step * each for each in sums.values]
    if repeat.how == "mean":
        scale *= repeat.trials
    if scale != 1:
        totals = [simplest(Fraction(total, scale)) for total in totals]
    return Space({repeat: totals}, sums.weights, sums.error)


def any_total(repeat: Repeat, ways: Ways) -> Space:
    """One row that stands for every total, which is enough for a mean or a variance."""

    def moment_of_one(power: int) -> Fraction:
        weighted = sum(Fraction(value) ** power * count for value, count in ways.items())
        return Fraction(weighted, sum(ways.values()))

    @cache
    def moment(power: int) -> Number:
        of_one = [moment_of_one(each) for each in range(power + 1)]
        of_total = moments_of_sum(of_one, repeat.trials)[-1]
        return of_total / repeat.trials**power if repeat.how == "mean" else of_total

    def refuse_comparison(_: Number) -> None:
        raise budgets.too_large("it compares a total")

    return Space({repeat: [Polynomial(moment, refuse_comparison)]}, [1])


def waits(
    repeat: Repeat, ways: Ways, longest: int, on_threshold: Callable[[Number], None]
) -> Space:
    """A row for each wait up to the longest, and one that stands for all the rest."""
    if longest > budgets.QUESTION_ROWS:
        raise budgets.too_large(f"it tells apart waits of over {budgets.QUESTION_ROWS:,} pulls")
    chance = _chance_of_success(ways)

    @cache
    def moment_of_a_wait(power: int) -> Fraction:
        """A wait is one trial and then, after a miss, a whole wait again."""
        if not chance:
            raise repeat.each.span.error("This may never happen, so the wait has no mean.")
        if power == 0:
            return Fraction(1)
        lower = sum(math.comb(power, k) * moment_of_a_wait(k) for k in range(power))
        return (chance + (1 - chance) * lower) / chance

    def moment_of_the_rest(power: int) -> Number:
        """A wait past the longest is the longest and then a whole wait again."""
        moment = Fraction(longest**power)
        for k in range(1, power + 1):
            moment += math.comb(power, k) * longest ** (power - k) * moment_of_a_wait(k)
        return moment

    column: list[Cell] = [*range(1, longest + 1), Polynomial(moment_of_the_rest, on_threshold)]
    if longest * math.log2(chance.denominator) <= 2 * budgets.EXACT_BITS:
        space = Space({repeat: column}, _geometric_counts(chance, longest))
    else:
        space = Space({repeat: column}, _geometric_chances(float(chance), longest), UNDERFLOW)
    return space.where(space.weights)


def long_enough(ways: Ways, missed: float) -> int:
    """The wait by which all but this share of waits have ended."""
    chance = float(_chance_of_success(ways))
    return math.ceil(math.log(missed) / math.log1p(-chance)) if 0 < chance < 1 else 1


def _chance_of_success(ways: Ways) -> Fraction:
    return Fraction(ways.get(True, 0), sum(ways.values()))


def _geometric_counts(chance: Fraction, longest: int) -> list[Weight]:
    """Of all the runs of the longest wait: those that end at each trial, and those left."""
    counts: list[Weight] = []
    left = chance.denominator**longest
    for _ in range(longest):
        ending = left // chance.denominator * chance.numerator
        counts.append(ending)
        left -= ending
    return [*counts, left]


def _geometric_chances(chance: float, longest: int) -> list[Weight]:
    decay = math.log1p(-chance)
    ending = [chance * math.exp(decay * misses) for misses in range(longest)]
    return [*ending, math.exp(decay * longest)]
