"""The chance of an event in one draw, by counting: combinations, binomial terms and patterns."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import combinations_with_replacement
from typing import cast

from slotwidget.common.exact_numbers import Number, ratio
from slotwidget.common.formatting import count_text, worked_out, written
from slotwidget.common.nouns import plural, singular
from slotwidget.common.wording import counted, listed
from slotwidget.questions.space import Cell, Space
from slotwidget.questions.structure import Urn
from slotwidget.questions.terms import (
    Aggregate,
    Count,
    Grouping,
    Item,
    ItemIs,
    OfADraw,
    Position,
    Term,
    leaves,
)
from slotwidget.questions.working.derivation import MOST_CASES, Case, Derivation, add_up
from slotwidget.questions.working.equations import Pen
from slotwidget.questions.working.tutor import Tutor

_MOST_FACTORS = 5  # in a product that is written out in full
_MOST_KINDS = 6
_TWO_DICE, _MOST_LISTED_FROM, _MOST_LISTED = 36, 216, 12
_MOST_SELECTIONS = 500
_MOST_WITH_EVERY_PATTERN = 13
_MOST_WITH_PAIRS = 400
_AGGREGATES: dict[str, Callable[[Sequence[Number]], Number]] = {
    "sum": sum,
    "product": math.prod,
    "max": max,
    "min": min,
}


def by_counting(tutor: Tutor, event: Term) -> Derivation | None:
    """The derivation for an event about the whole of one draw, if a rule of counting fits it."""
    variables = leaves(event)
    urn = tutor.urn_of(*variables)
    if urn is None or urn.size < 2:
        return None
    if counts := [each for each in variables if isinstance(each, Count)]:
        return _of_counts(tutor, event, urn, counts) if counts == variables else None
    if groupings := [each for each in variables if isinstance(each, Grouping)]:
        return _of_patterns(tutor, event, urn, groupings) if groupings == variables else None
    match variables:
        case [Position() as position]:
            return _of_a_position(tutor, event, urn, position)
        case [Aggregate(how="max" | "min") as extreme]:
            return _of_an_extreme(tutor, event, urn, extreme)
    aggregates = [each for each in variables if isinstance(each, Aggregate)]
    return _of_values(tutor, event, urn, aggregates) if aggregates == variables else None


def by_listing(tutor: Tutor, event: Term, given: Term | None = None) -> Derivation | None:
    """By naming the results that will do, where there are few and all are equally likely."""
    terms = [event, given] if given else [event]
    variables = leaves(*terms)
    urn = tutor.urn_of(*variables)
    if urn is None or not 2 <= urn.size <= 3 or len(set(urn.copies.values())) > 1:
        return None
    is_ordered = any(isinstance(each, Item | ItemIs) for each in variables)
    if len(urn.copies) ** urn.size > (_MOST_LISTED_FROM if is_ordered else _TWO_DICE):
        return None
    draw = cast(OfADraw, variables[0]).draw
    items = [Item("symbol", event.span, at, None, draw) for at in range(urn.size)]
    whole = tutor.solver.space(*terms, *items)
    kept = tutor.solver.given(whole, given)
    met = kept.where(tutor.solver.values_or_none(event, kept))
    if len(set(whole.weights)) > 1 or not 0 < met.size <= _MOST_LISTED:
        return None
    rows = tutor.solver.in_order(dict.fromkeys(zip(*(met.columns[x] for x in items), strict=True)))
    results = ", ".join(f"({', '.join(cast(tuple[str, ...], row))})" for row in rows)
    steps = (
        []
        if tutor.structure.counts_results
        else [f"There are {whole.size} equally likely results."]
    )
    hint = f"List the results where {tutor.clause(event)}."
    if given:
        steps.append(f"In {kept.size} of them, {tutor.clause(given)}. Only those count now.")
        hint = f"Keep only the results where {tutor.clause(given)}. {hint}"
    steps.append(f"In {met.size} of those, {tutor.clause(event)}: {results}.")
    return Derivation(hint, [*steps, f"So the chance is {worked_out(met.size, kept.size)}."])


def selection(pen: Pen, urn: Urn, copies: Sequence[int], drawn: Sequence[int]) -> str:
    """The chance of so many of each kind, in any order, where the urn has `copies` of each."""
    kinds = [(held, count) for held, count in zip(copies, drawn, strict=True) if count]
    if not urn.replace:
        if len(kinds) == 1 and urn.size <= _MOST_FACTORS:
            return " × ".join(pen.out_of(kinds[0][0] - at, urn.held - at) for at in range(urn.size))
        ways = " × ".join(f"C({held}, {count})" for held, count in kinds)
        return f"{ways} ÷ C({urn.held}, {urn.size})"
    factors, places = [], urn.size
    for _, count in kinds[:-1]:
        factors.append(f"C({places}, {count})")
        places -= count
    return " × ".join([*factors, *(pen.power(ratio(x, urn.held), count) for x, count in kinds)])


def _of_counts(tutor: Tutor, event: Term, urn: Urn, counts: list[Count]) -> Derivation | None:
    kinds = _kinds_told_apart(urn, counts)
    if len(kinds) > _MOST_KINDS:
        return None
    *counted_kinds, _ = kinds
    space = tutor.solver.space(event, *counted_kinds)
    happens, total = tutor.solver.values_or_none(event, space), space.total
    copies, names = [urn.count(kind.labels) for kind in kinds], [kind.names[0] for kind in kinds]
    cases = {}
    for row, weight in enumerate(space.weights):
        drawn = [cast(int, space.columns[kind][row]) for kind in counted_kinds]
        drawn.append(urn.size - sum(drawn))
        parts = [_so_many(count, name) for count, name in zip(drawn, names, strict=True)]
        if len(parts) > len(counts):  # the last kind was not asked about
            parts.pop()
        formula = partial(selection, urn=urn, copies=copies, drawn=drawn)
        cases[tuple(drawn)] = Case(
            f"For {listed(parts)}", formula, ratio(weight, total), bool(happens[row])
        )
    item = tutor.words.draw(counts[0].draw).item
    if urn.replace and len(kinds) == 2:
        p = tutor.number(ratio(copies[0], urn.held))
        rule = (
            f"Each {item} is {names[0]} with chance {p}, independently. Multiply the chances "
            "along one order, and then by the number of orders."
        )
    elif urn.replace:
        chances = [tutor.number(ratio(held, urn.held)) for held in copies]
        each = listed(f"{x} with chance {p}" for x, p in zip(names, chances, strict=True))
        rule = (
            f"Each {item} is {each}, independently. Multiply the chances along one order, and "
            "then by the number of orders."
        )
    else:
        there_are = listed(map(_so_many, copies, names))
        rule = (
            f"Of the {urn.held:,}, there are {there_are}. Every choice of {urn.size:,} is equally "
            "likely, and none is put back."
        )
    return add_up(tutor, event, rule, [cases[drawn] for drawn in sorted(cases)])


def _so_many(count: int, name: str) -> str:
    if not count:
        return f"no {name}"
    return f"{count:,} showing {name}" if name[0].isdigit() else f"{count:,} {name}"


def _kinds_told_apart(urn: Urn, counts: list[Count]) -> list[Count]:
    """The sorts of item that some counts tell apart. Those that are in no count come last."""
    sorts: dict[tuple[bool, ...], list[str]] = {}
    for label, copies in urn.copies.items():
        if copies:
            sorts.setdefault(tuple(label in count.labels for count in counts), []).append(label)
    kinds = []
    for marks, labels in sorted(sorts.items(), reverse=True):
        inside = [listed(x.names, "or") for x, mark in zip(counts, marks, strict=True) if mark]
        name = " ".join(inside) or "other"
        if len(labels) == 1:
            name = labels[0]
        elif len(inside) == 1 and sum(x[marks.index(True)] for x in sorts) > 1:
            name = f"other {name}"
        kinds.append(
            Count("number", counts[0].span, frozenset(labels), (name,), False, counts[0].draw)
        )
    return kinds


def _of_patterns(
    tutor: Tutor, event: Term, urn: Urn, groupings: list[Grouping]
) -> Derivation | None:
    """By patterns such as a full house's 3 + 2, where every group is of one size."""
    groups = groupings[0].groups
    copies = [urn.count(group) for group in groups] if groups else list(urn.copies.values())
    is_even = len(set(copies)) == 1 and sum(copies) == urn.held
    if urn.size > _MOST_WITH_PAIRS or any(x.groups != groups for x in groupings):
        return None
    if not is_even:
        return _of_each_group(tutor, event, urn, groupings[0])
    largest = urn.size if urn.size <= _MOST_WITH_EVERY_PATTERN else 2
    largest = largest if urn.replace else min(largest, copies[0])
    patterns = list(_patterns(urn.size, largest, len(copies)))[::-1]  # the plainest first
    columns: dict[Term, Sequence[Cell]] = {
        each: [len(x) if each.how == "different" else x[0] for x in patterns] for each in groupings
    }
    cells = tutor.solver.values_or_none(event, Space(columns, [1] * len(patterns)))
    happens = dict(zip(patterns, map(bool, cells), strict=True))
    met = [pattern for pattern in patterns if happens[pattern]]
    unmet = [pattern for pattern in patterns if not happens[pattern]]
    # Either side may lack its larger patterns, unless the draw is small.
    shown = min(met, unmet, key=len) if urn.size <= _MOST_WITH_EVERY_PATTERN else patterns
    cases = [
        Case(
            f"For {_name_of_a_pattern(pattern)}",
            partial(_pattern_formula, urn=urn, groups=len(copies), pattern=pattern),
            _pattern_chance(urn, len(copies), pattern),
            happens[pattern],
        )
        for pattern in shown
    ]
    name = groupings[0].name
    nouns = plural(singular(name)) if name and "/" not in name else "results"
    if [(1,) * urn.size] in ((met, unmet) if shown is patterns else (shown,)):
        rule = f"To be all different, each must avoid the {nouns} that came before it."
    else:
        then = "their places in the row" if urn.replace else f"which of the {copies[0]} in each"
        rule = f"Choose which of the {len(copies):,} {nouns} come, and how often; then {then}."
    return add_up(tutor, event, rule, cases)


def _of_each_group(tutor: Tutor, event: Term, urn: Urn, grouping: Grouping) -> Derivation | None:
    groups = grouping.groups or [frozenset({label}) for label in urn.copies]
    if len(groups) > _MOST_KINDS or math.comb(urn.size + len(groups), urn.size) > _MOST_SELECTIONS:
        return None
    counts = [
        Count("number", event.span, group, tuple(sorted(group)), False, grouping.draw)
        for group in groups
    ]
    return _of_counts(tutor, event, urn, counts)


def _patterns(size: int, largest: int, most_parts: int) -> Iterator[tuple[int, ...]]:
    """The ways to write a number as a sum of falling parts, with the largest parts first."""
    if size > largest * most_parts:
        return
    if largest == 1 or size == 0:
        yield (1,) * size
        return
    for times in range(min(size // largest, most_parts), -1, -1):
        for rest in _patterns(size - times * largest, largest - 1, most_parts - times):
            yield (largest,) * times + rest


def _name_of_a_pattern(pattern: tuple[int, ...]) -> str:
    if pattern[0] == 1:
        return "all different"
    if len(pattern) == 1:
        return "all alike"
    nouns = {1: "single", 2: "pair", 3: "triple"}
    return listed(
        counted(times, nouns[size]) if size in nouns else f"{counted(times, 'set')} of {size}"
        for size, times in Counter(pattern).items()
    )


def _pattern_chance(urn: Urn, groups: int, pattern: tuple[int, ...]) -> Fraction:
    repeats = math.prod(map(math.factorial, Counter(pattern).values()))
    choices = math.perm(groups, len(pattern)) // repeats
    if urn.replace:
        return Fraction(choices * _orders(pattern), groups**urn.size)
    within = math.prod(math.comb(urn.held // groups, size) for size in pattern)
    return Fraction(choices * within, math.comb(urn.held, urn.size))


def _pattern_formula(pen: Pen, urn: Urn, groups: int, pattern: tuple[int, ...]) -> str:
    each, size = urn.held // groups, urn.size
    if pattern[0] == 1:
        factors = [
            f"{groups - at}/{groups}" if urn.replace else f"{(groups - at) * each}/{urn.held - at}"
            for at in range(size)
        ]
        return " × ".join(factors if size <= _MOST_FACTORS else [*factors[:3], "…", factors[-1]])
    factors, left, sets = [], groups, Counter(pattern)
    for times in sets.values():
        factors.append(f"C({left}, {times})")
        left -= times
    if urn.replace:
        alike = [_raised(f"{part}!", times) for part, times in sets.items() if part > 1]
        return " ÷ ".join([f"{' × '.join(factors)} × {size}!", *alike, f"{groups}^{size}"])
    factors += [_raised(f"C({each}, {part})", times) for part, times in sets.items()]
    return f"{' × '.join(factors)} ÷ C({urn.held}, {size})"


def _raised(base: str, power: int) -> str:
    return base if power == 1 else f"({base})^{power}"


def _of_a_position(tutor: Tutor, event: Term, urn: Urn, position: Position) -> Derivation | None:
    good, name = urn.count(position.labels), listed(position.names, "or")

    def formula(pen: Pen, place: int) -> str:
        if urn.replace:
            p = ratio(good, urn.held)
            return f"{pen.power(1 - p, place - 1)} × {pen.factor(p)}".removeprefix("1 × ")
        if place > _MOST_FACTORS:
            return f"C({urn.held - place}, {good - 1}) ÷ C({urn.held}, {good})"
        misses = [pen.out_of(urn.held - good - at, urn.held - at) for at in range(place - 1)]
        return " × ".join([*misses, pen.out_of(good, urn.held - place + 1)])

    cases = [
        Case(f"At position {place}", partial(formula, place=place), chance, happens)
        for place, chance, happens in tutor.whole_values(position, event)
    ]
    rule = f"The first {name} is at a position if all before it miss, and that one does not."
    return add_up(tutor, event, rule, cases)


def _of_an_extreme(tutor: Tutor, event: Term, urn: Urn, extreme: Aggregate) -> Derivation | None:
    """The highest is at most some value just if every item is. The lowest is the mirror image."""
    is_max, space = extreme.how == "max", tutor.solver.space(event)
    rows = zip(space.columns[extreme], tutor.solver.values_or_none(event, space), strict=True)
    met = [cast(Number, value) for value, happens in rows if happens]
    values = _copies_by_value(tutor, urn)
    in_order = sorted(values, reverse=not is_max)
    places = sorted(map(in_order.index, met))
    if not places or places[-1] - places[0] >= len(places):  # the values must be side by side
        return None
    bound = "at most" if is_max else "at least"
    steps, chances = [], []
    for place in (places[-1], places[0] - 1):
        within = sum(values[value] for value in in_order[: place + 1])
        chances.append(_chance_of_a_selection(urn, [within], [urn.size]))
        if 0 < chances[-1] < 1:
            formula = partial(selection, urn=urn, copies=[within], drawn=[urn.size])
            worked = tutor.equation(formula, chances[-1])
            steps.append(f"For all {bound} {written(in_order[place])}: {worked}.")
    wider, narrower = chances
    if narrower:
        less = tutor.equation(lambda pen: " − ".join(map(pen.number, chances)), wider - narrower)
        steps.append(f"The event is the difference: {less}.")
    rule = f"The {'highest' if is_max else 'lowest'} is {bound} some value just if they all are."
    return Derivation(rule, [rule, *steps]) if steps else None


def _of_values(
    tutor: Tutor, event: Term, urn: Urn, aggregates: list[Aggregate]
) -> Derivation | None:
    """By listing the sets of values that will do, such as 1, 3, 6 for a sum of 10."""
    copies = _copies_by_value(tutor, urn)
    if math.comb(len(copies) + urn.size - 1, urn.size) > _MOST_SELECTIONS:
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
        chance = _chance_of_a_selection(urn, held, drawn)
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
    return f"{_orders(drawn):,} × {one_order}" if len(drawn) > 1 else one_order


def _by_running_totals(
    tutor: Tutor, event: Term, urn: Urn, aggregates: list[Aggregate]
) -> Derivation | None:
    if len(aggregates) > 1 or aggregates[0].how != "sum":
        return None
    total = aggregates[0]
    results = urn.held**urn.size if urn.replace else math.comb(urn.held, urn.size)
    of_all = f"{urn.held}^{urn.size}" if urn.replace else f"C({urn.held}, {urn.size})"

    def formula(pen: Pen, chance: Number) -> str:
        return f"{pen.count(round(Fraction(chance) * results))} ÷ {of_all}"

    cases = [
        Case(f"For a sum of {value:,}", partial(formula, chance=chance), chance, happens)
        for value, chance, happens in tutor.whole_values(total, event)
    ]
    if urn.replace:
        item = tutor.words.draw(total.draw).item
        rule = (
            f"Count the ways to each sum, one {item} at a time: the ways to reach s add up those "
            f"to reach s − v without the last {item}, over each value v that it can have."
        )
    else:
        rule = (
            f"Count the choices of {count_text(urn.size)} with each sum, one value v at a time: "
            "those that leave v out, and those that have it and make s − v from the rest."
        )
    return add_up(tutor, event, rule, cases)


def _copies_by_value(tutor: Tutor, urn: Urn) -> Counter[Number]:
    copies: Counter[Number] = Counter()
    for label, count in urn.copies.items():
        copies[cast(Number, tutor.words.value_of(label))] += count
    return +copies


def _chance_of_a_selection(urn: Urn, copies: Sequence[int], drawn: Sequence[int]) -> Fraction:
    if urn.replace:
        return Fraction(_orders(drawn) * math.prod(map(pow, copies, drawn)), urn.held**urn.size)
    return Fraction(math.prod(map(math.comb, copies, drawn)), math.comb(urn.held, urn.size))


def _orders(drawn: Sequence[int]) -> int:
    return math.factorial(sum(drawn)) // math.prod(map(math.factorial, drawn))
