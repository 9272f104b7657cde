"""The sample space of a total, a mean or a wait, from the weight of each value in one trial."""

import math
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache, lru_cache
from typing import TypeAlias, cast

from slotwidget.common import budgets
from slotwidget.common.exact_numbers import Exact, Number, ratio, simplest
from slotwidget.questions.arithmetic import MOST_BITS
from slotwidget.questions.laws import Law, NegativeBinomial, Normal, Poisson
from slotwidget.questions.polynomial import Polynomial, Quantity
from slotwidget.questions.space import UNDERFLOW, Cell, Space, Weight
from slotwidget.questions.sums import moments_of_sum, sums_in_floats, sums_of
from slotwidget.questions.terms import Repeat

Ways: TypeAlias = Mapping[Quantity, Weight]  # the weight of each value in one trial


class _Moments(Law):
    """A variable of which only the moments are known."""

    def __init__(self, moment: Callable[[int], Number]) -> None:
        self._moment = cache(moment)

    def moment(self, power: int, low: Number, high: Number) -> Number:
        return self._moment(power)


def every_total(repeat: Repeat, ways: Ways, least: float) -> Space:
    """A row for each total, or each mean, that a run can have with at least some chance."""
    if Polynomial in map(type, ways):
        return Space({repeat: [_total_of_a_law(repeat, ways)]}, [1])
    exact = {value: weight for value, weight in ways.items() if isinstance(value, int | Fraction)}
    if len(exact) < len(ways):
        raise budgets.too_large("it adds up numbers that are not fractions")
    return _every_total(repeat, tuple(sorted(exact.items())), least)


def _total_of_a_law(repeat: Repeat, ways: Ways) -> Quantity:
    """The total of a variable whose sums are of its own family, as a normal's are."""
    (each, *others), n = ways, repeat.trials
    if others or not isinstance(each, Polynomial) or not each.is_linear:
        raise budgets.too_large("it adds up a variable whose values cannot be listed")
    total: Quantity = each.constant * n
    for unknown in each.unknowns:
        match unknown.law if (unknown.low, unknown.high) == unknown.law.support else None:
            case Normal(variance):
                law: Law = Normal(n * variance)
            case Poisson(rate):
                law = Poisson(n * rate)
            case NegativeBinomial(successes, chance):
                law = NegativeBinomial(n * successes, chance)
            case _:
                raise budgets.too_large("it adds up continuous variables that are not normal")
        total += Polynomial.of(law) * each.slope(unknown)
    return total * Fraction(1, n) if repeat.how == "mean" else total


@lru_cache(maxsize=4)
def _every_total(repeat: Repeat, ways: tuple[tuple[Exact, Weight], ...], least: float) -> Space:
    values = [value for value, _ in ways]
    counts = [count for _, count in ways]
    # The sums are found for whole numbers of steps above the lowest value, and then scaled back.
    lowest, scale = values[0], math.lcm(*(value.denominator for value in values))
    heights = [int((value - lowest) * scale) for value in values]
    step = math.gcd(*heights) or 1
    steps = [height // step for height in heights]
    if isinstance(counts[0], float):
        sums = sums_in_floats(
            steps, [count / sum(counts) for count in counts], repeat.trials, least
        )
    else:
        common = math.gcd(*map(int, counts))
        sums = sums_of(steps, [int(count) // common for count in counts], repeat.trials, least)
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
        weighted = Fraction(0)
        for value, weight in ways.items():
            exact = value if isinstance(value, Polynomial) else Fraction(value)
            raised = math.prod([exact] * power, start=cast(Quantity, 1))
            mean = raised.mean if isinstance(raised, Polynomial) else raised
            weighted += Fraction(mean) * Fraction(weight)
        return weighted / Fraction(sum(ways.values()))

    def moment(power: int) -> Number:
        of_one = [moment_of_one(each) for each in range(power + 1)]
        of_total = moments_of_sum(of_one, repeat.trials)[-1]
        if repeat.how == "mean":
            of_total /= repeat.trials**power
        return float(of_total) if float in map(type, (*ways, *ways.values())) else of_total

    return Space({repeat: [Polynomial.of(_Moments(moment))]}, [1])


def waits(repeat: Repeat, ways: Ways, longest: int) -> Space:
    """A row for each wait up to the longest, and one that stands for all the rest."""
    if longest > budgets.QUESTION_ROWS:
        raise budgets.too_large(f"it tells apart waits of over {budgets.QUESTION_ROWS:,}")
    chance = _chance_of_success(ways)

    def never(_: int) -> Number:
        raise repeat.each.span.error("This may never happen, so the wait has no mean.")

    law = NegativeBinomial(1, chance) if chance else _Moments(never)
    column: list[Cell] = [*range(1, longest + 1), Polynomial.of(law, low=longest + 1)]
    if isinstance(chance, Fraction) and longest * math.log2(chance.denominator) <= MOST_BITS:
        space = Space({repeat: column}, _geometric_counts(chance, longest))
    else:
        space = Space({repeat: column}, _geometric_chances(float(chance), longest), UNDERFLOW)
    return space.where(space.weights)


def long_enough(ways: Ways, missed: float) -> int:
    """The wait by which all but this share of waits have ended."""
    chance = float(_chance_of_success(ways))
    return math.ceil(math.log(missed) / math.log1p(-chance)) if 0 < chance < 1 else 1


def _chance_of_success(ways: Ways) -> Fraction | float:
    return ratio(ways.get(True, 0), sum(ways.values()))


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
    if chance == 1:  # or so near that a float cannot tell
        return [1.0] + [0.0] * longest
    decay = math.log1p(-chance)
    ending = [chance * math.exp(decay * misses) for misses in range(longest)]
    return [*ending, math.exp(decay * longest)]
