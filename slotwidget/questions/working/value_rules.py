"""The chance of an event about the values in one draw: their sum, product, highest or lowest."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import partial
from itertools import combinations_with_replacement, product
from typing import cast

from slotwidget.common.exact_numbers import Number, ratio
from slotwidget.common.formatting import count_text, written
from slotwidget.common.pen import Pen
from slotwidget.common.wording import listed
from slotwidget.questions.space import Cell, Space
from slotwidget.questions.structure import Urn
from slotwidget.questions.terms import (
    Aggregate,
    Term,
)
from slotwidget.questions.working.derivation import (
    MOST_CASES,
    Case,
    Derivation,
    add_up,
    is_the_opposite_shorter,
)
from slotwidget.questions.working.selections import (
    MOST_SELECTIONS,
    chance_of_a_selection,
    orders,
    selection,
)
from slotwidget.questions.working.tutor import Tutor

_AGGREGATES: dict[str, Callable[[Sequence[Number]], Number]] = {
    "sum": sum,
    "product": math.prod,
    "max": max,
    "min": min,
}
_MOST_VALUES = 10  # for which the ways to a sum are written out


def by_an_extreme(tutor: Tutor, event: Term, urn: Urn, extreme: Aggregate) -> Derivation | None:
    """The highest is at most some value when every item is. The lowest is the mirror image."""
    is_max, space = extreme.how == "max", tutor.solver.space(event)
    rows = zip(space.columns[extreme], tutor.solver.values_or_none(event, space), strict=True)
    met = [cast(Number, value) for value, happens in rows if happens]
    values = _copies_by_value(tutor, urn)
    in_order = sorted(values, reverse=not is_max)
    places = sorted(map(in_order.index, met))
    if not places or places[-1] - places[0] >= len(places):  # the values must be side by side
        return None
    bound = "at most" if is_max else "at least"
    steps = []

    def all_within(place: int) -> Fraction:
        """The chance that no item is past the value at this place. It adds its step."""
        within = sum(values[value] for value in in_order[: place + 1])
        chance = chance_of_a_selection(urn, [within], [urn.size])
        if 0 < chance < 1:
            formula = partial(selection, urn=urn, copies=[within], drawn=[urn.size])
            worked = tutor.equation(formula, chance)
            steps.append(f"For all {bound} {written(in_order[place])}: {worked}.")
        return chance

    wider, narrower = all_within(places[-1]), all_within(places[0] - 1)
    if narrower:
        less = tutor.equation(
            lambda pen: f"{pen.number(wider)} − {pen.number(narrower)}", wider - narrower
        )
        steps.append(f"The chance is the difference: {less}.")
    which = "highest" if is_max else "lowest"
    rule = f"The {which} is {bound} some value exactly when they all are."
    return Derivation(rule, [rule, *steps]) if steps else None


def by_values(
    tutor: Tutor, event: Term, urn: Urn, aggregates: list[Aggregate]
) -> Derivation | None:
    """By listing the sets of values that will do, such as 1, 3, 6 for a sum of 10."""
    copies = _copies_by_value(tutor, urn)
    if math.comb(len(copies) + urn.size - 1, urn.size) > MOST_SELECTIONS:
        return _by_running_totals(tutor, event, urn, aggregates)
    selections = list(combinations_with_replacement(sorted(copies), urn.size))
    columns: dict[Term, Sequence[Cell]] = {
        each: [_AGGREGATES[each.how](values) for values in selections] for each in aggregates
    }
    happens = tutor.solver.values_or_none(event, Space(columns, [1] * len(selections)))
    cases = []
    for values, is_met in zip(selections, happens, strict=True):
        times = Counter(values)
        held, drawn = [copies[value] for value in times], list(times.values())
        formula = partial(_values_formula, urn=urn, copies=held, drawn=drawn)
        chance = chance_of_a_selection(urn, held, drawn)
        cases.append(Case(f"For {listed(map(written, values))}", formula, chance, bool(is_met)))
    met = sum(case.happens for case in cases if case.chance)
    if min(met, sum(bool(case.chance) for case in cases) - met) > MOST_CASES:
        return _by_running_totals(tutor, event, urn, aggregates)
    rule = "List the sets of values that will do."
    if urn.replace:
        rule += " Multiply the chance of one order by the number of orders."
    return add_up(tutor, event, rule, cases)


def _values_formula(pen: Pen, urn: Urn, copies: list[int], drawn: list[int]) -> str:
    if not urn.replace or len(set(copies)) > 1:
        return selection(pen, urn, copies, drawn)
    one_order = pen.power(ratio(copies[0], urn.held), urn.size)
    return f"{orders(drawn):,} × {one_order}" if len(drawn) > 1 else one_order


def _by_running_totals(
    tutor: Tutor, event: Term, urn: Urn, aggregates: list[Aggregate]
) -> Derivation | None:
    """A line for each sum that will do, where the sets of values are too many to list."""
    if len(aggregates) > 1 or aggregates[0].how != "sum":
        return None
    total, copies = aggregates[0], _copies_by_value(tutor, urn)
    results = urn.held**urn.size if urn.replace else math.comb(urn.held, urn.size)
    of_all = f"{urn.held}^{urn.size}" if urn.replace else f"C({urn.held}, {urn.size})"
    is_like_dice = urn.replace and set(copies.values()) == {1} and len(copies) <= _MOST_VALUES
    lists_pairs = is_like_dice and urn.size == 2
    shows_last_step = is_like_dice and 2 < urn.size <= _MOST_VALUES
    before = _ways_to_each_sum(copies, urn.size - 1) if shows_last_step else Counter()

    def name(value: int) -> str:
        if not lists_pairs:
            return f"For a sum of {value:,}"
        pairs = (written((x, value - x)) for x in sorted(copies) if value - x in copies)
        return f"For a sum of {value:,}, from {listed(pairs)}"

    def formula(pen: Pen, value: int, chance: Number) -> str:
        parts = [before[value - last] for last in sorted(copies) if before[value - last]]
        if len(parts) > 1:
            return f"({' + '.join(map(pen.count, parts))}) ÷ {of_all}"
        return f"{pen.count(round(Fraction(chance) * results))} ÷ {of_all}"

    cases = [
        Case(name(value), partial(formula, value=value, chance=chance), chance, happens)
        for value, chance, happens in _sums_to_show(tutor, event, total)
    ]
    if lists_pairs:
        rule = "List the pairs that make each sum. Their order counts."
    elif urn.replace:
        item = tutor.words.draw(total.draw).noun
        rule = (
            f"Count the ways to each sum, one {item} at a time. For each value that the last "
            f"{item} can have, add the ways for the others to make up the rest."
        )
    else:
        rule = (
            f"Count the choices of {count_text(urn.size)} with each sum, one value v at a time: "
            "those that leave v out, and those that have it and make up the rest without it."
        )
    return add_up(tutor, event, rule, cases)


def _sums_to_show(tutor: Tutor, event: Term, total: Aggregate) -> list[tuple[int, Number, bool]]:
    """The whole sums that will do, with their chances; or those that will not, if they are few."""
    space = tutor.solver.space(event, total)
    happens, results = tutor.solver.values_or_none(event, space), space.total
    met = sum(map(bool, happens))
    side = not is_the_opposite_shorter(met, space.size - met)
    shown = space.where([bool(each) == side for each in happens])
    ways = shown.tally(shown.columns[total])
    return sorted((x, ratio(ways[x], results), side) for x in ways if isinstance(x, int))


def _ways_to_each_sum(values: Iterable[Number], dice: int) -> Counter[Number]:
    ways: Counter[Number] = Counter({0: 1})
    for _ in range(dice):
        before, ways = ways, Counter()
        for (so_far, count), value in product(before.items(), values):
            ways[so_far + value] += count
    return ways


def _copies_by_value(tutor: Tutor, urn: Urn) -> Counter[Number]:
    copies: Counter[Number] = Counter()
    for label, count in urn.copies.items():
        copies[cast(Number, tutor.words.value_of(label))] += count
    return +copies
