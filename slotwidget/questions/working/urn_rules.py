"""The chance of an event in one draw, by counting: combinations and binomial terms."""

import math
from collections.abc import Sequence
from functools import partial
from typing import cast

from slotwidget.common.exact_numbers import ratio
from slotwidget.common.formatting import worked_out
from slotwidget.common.nouns import plural
from slotwidget.common.pen import Pen
from slotwidget.common.wording import counted, listed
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
from slotwidget.questions.working.derivation import (
    Case,
    Derivation,
    add_up,
    is_the_opposite_shorter,
)
from slotwidget.questions.working.pattern_rules import by_patterns, has_even_groups
from slotwidget.questions.working.selections import (
    MOST_FACTORS,
    MOST_SELECTIONS,
    in_any_order,
    is_one_branch,
    selection,
    so_many,
)
from slotwidget.questions.working.tutor import Tutor
from slotwidget.questions.working.value_rules import by_an_extreme, by_values

_MOST_KINDS = 6
_MOST_NAMED_CASES = 36  # ways for the items that an event names to come out
_MOST_LISTED = 12  # results that will do
_MOST_LISTED_FROM, _MOST_IF_ORDER_IS_ASKED = 36, 216  # results in all


def by_counting(tutor: Tutor, event: Term) -> Derivation | None:
    """The derivation for an event about the whole of one draw, if a rule of counting fits it."""
    variables = leaves(event)
    urn = tutor.urn_of(*variables)
    if urn is None or urn.size < 2:
        return None
    counts = [each for each in variables if isinstance(each, Count)]
    items = [each for each in variables if isinstance(each, ItemIs)]
    groupings = [each for each in variables if isinstance(each, Grouping)]
    aggregates = [each for each in variables if isinstance(each, Aggregate)]
    if counts == variables:
        return _of_counts(tutor, event, urn, counts)
    if counts and len(counts) + len(items) == len(variables):
        return _of_items_and_counts(tutor, event, urn, items, counts)
    if groupings == variables and len({each.groups for each in groupings}) == 1:
        if has_even_groups(urn, groupings[0]):
            return by_patterns(tutor, event, urn, groupings)
        return _of_each_group(tutor, event, urn, groupings[0])
    match variables:
        case [Position() as position]:
            return _of_a_position(tutor, event, urn, position)
        case [Aggregate(how="max" | "min") as extreme]:
            return by_an_extreme(tutor, event, urn, extreme)
    if aggregates != variables:
        return None
    is_like_two_dice = urn.size == 2 and urn.replace  # which a beginner lists
    listing = by_listing(tutor, event) if is_like_two_dice else None
    return listing or by_values(tutor, event, urn, aggregates)


def by_listing(tutor: Tutor, event: Term, given: Term | None = None) -> Derivation | None:
    """By naming the results that will do, where there are few and all are equally likely."""
    terms = [event, given] if given else [event]
    variables = leaves(*terms)
    urn = tutor.urn_of(*variables)
    if urn is None or not 2 <= urn.size <= 3 or len(set(urn.copies.values())) > 1:
        return None
    is_ordered = any(isinstance(each, Item | ItemIs) for each in variables)
    if len(urn.copies) ** urn.size > (_MOST_IF_ORDER_IS_ASKED if is_ordered else _MOST_LISTED_FROM):
        return None
    draw = cast(OfADraw, variables[0]).draw
    items = [Item("symbol", event.span, at, None, draw) for at in range(urn.size)]
    whole = tutor.solver.space(*terms, *items)
    kept = tutor.solver.given(whole, given)
    met = kept.where(tutor.solver.values_or_none(event, kept))
    if len(set(whole.weights)) > 1 or met.size > _MOST_LISTED or not (met.size or given):
        return None
    rows = tutor.solver.in_order(dict.fromkeys(zip(*(met.columns[x] for x in items), strict=True)))
    results = ", ".join(f"({', '.join(cast(tuple[str, ...], row))})" for row in rows)
    steps = []
    if not tutor.structure.counts_results:  # or else the working has already said so
        steps.append(f"There are {whole.size} equally likely results.")
    hint = f"List the results where {tutor.clause(event)}."
    if given:
        steps.append(f"In {kept.size} of them, {tutor.clause(given)}. Only those count now.")
        hint = f"Keep only the results where {tutor.clause(given)}. {hint}"
    if met.size:
        steps.append(f"In {met.size} of those, {tutor.clause(event)}: {results}.")
    else:
        steps.append(f"In every one of those, {tutor.clause(event, holds=False)}.")
    return Derivation(hint, [*steps, f"So the chance is {worked_out(met.size, kept.size)}."])


def _of_counts(tutor: Tutor, event: Term, urn: Urn, counts: list[Count]) -> Derivation | None:
    kinds = _kinds_told_apart(urn, counts)
    if len(kinds) > _MOST_KINDS:
        return None
    *counted_kinds, _ = kinds
    space = tutor.solver.space(event, *counted_kinds)
    happens, total = tutor.solver.values_or_none(event, space), space.total
    copies = [urn.count(kind.labels) for kind in kinds]
    rows = {}
    for row in range(space.size):
        numbers = [cast(int, space.columns[kind][row]) for kind in counted_kinds]
        rows[(*numbers, urn.size - sum(numbers))] = row
    met = [drawn for drawn, row in rows.items() if happens[row]]
    unmet = [drawn for drawn, row in rows.items() if not happens[row]]
    shown = unmet if is_the_opposite_shorter(len(met), len(unmet)) else met
    by_branches = all(is_one_branch(urn, drawn) for drawn in shown)
    formula = selection if by_branches else in_any_order
    cases = [
        Case(
            f"For {_so_many_of_each(tutor, drawn, kinds, counts)}",
            partial(formula, urn=urn, copies=copies, drawn=drawn),
            ratio(space.weights[row], total),
            bool(happens[row]),
        )
        for drawn, row in sorted(rows.items())
    ]
    has_one_order = all(urn.size in drawn for drawn in shown)
    rule = _rule_for_counts(tutor, urn, kinds, by_branches, has_one_order)
    return add_up(tutor, event, rule, cases)


def _rule_for_counts(
    tutor: Tutor, urn: Urn, kinds: list[Count], by_branches: bool, has_one_order: bool
) -> str:
    copies = {kind: urn.count(kind.labels) for kind in kinds}
    if not urn.replace:
        how = f"find what share of the equally likely choices of {urn.size:,} will do"
        if by_branches:
            how = "multiply along the branch, with one fewer each time"
        return f"{_contents(tutor, urn, kinds)} None is put back, so {how}."
    named = kinds[:1] if len(kinds) == 2 else kinds  # of two kinds, the second goes without saying
    chances = listed(
        f"{kind.names[0]} with chance {tutor.number(ratio(copies[kind], urn.held))}"
        for kind in named
    )
    orders = "" if has_one_order else " along one order, and then by the number of orders"
    noun = tutor.words.draw(kinds[0].draw).noun
    return f"Each {noun} is {chances}, independently. Multiply the chances{orders}."


def _contents(tutor: Tutor, urn: Urn, kinds: list[Count]) -> str:
    """A sentence such as 'Of the 52 cards, 4 are Aces, and the other 48 are not.'"""
    noun, parts = tutor.words.draw(kinds[0].draw).item, []
    is_by_number = kinds[0].names[0][0].isdigit()
    for kind in kinds:
        copies, name = urn.count(kind.labels), kind.names[0]
        is_one = copies == 1
        if name == "other":
            verbs = ("does", "do") if is_by_number else ("is", "are")
            others = "other" if is_one else f"other {copies:,}"
            denial = "not" if len(kinds) == 2 or is_by_number else "none of those"
            parts.append(f"and the {others} {verbs[not is_one]} {denial}")
        else:
            verbs = ("shows", "show") if name[0].isdigit() else ("is", "are")
            parts.append(f"{copies:,} {verbs[not is_one]} {_name_for(tutor, kind, copies)}")
    has_others = kinds[-1].names == ("other",)
    things = f"{urn.held:,} in all" if noun == "draw" else counted(urn.held, noun)
    return f"Of the {things}, {', '.join(parts) if has_others else listed(parts)}."


def _of_items_and_counts(
    tutor: Tutor, event: Term, urn: Urn, items: list[ItemIs], counts: list[Count]
) -> Derivation | None:
    """The items that an event names, one at a time, and then the counts among the others."""
    places, draw = sorted({item.position for item in items}), counts[0].draw
    kinds = _kinds_told_apart(urn, counts)
    as_counts = [Count("number", x.span, x.labels, x.names, False, draw) for x in items]
    item_kinds = _kinds_told_apart(urn, list(dict.fromkeys([*counts, *as_counts])))
    others = urn.size - len(places)
    if (
        not others
        or len(item_kinds) > _MOST_KINDS
        or len(item_kinds) ** len(places) > _MOST_NAMED_CASES
    ):
        return None
    if math.comb(others + len(kinds) - 1, others) > MOST_SELECTIONS:
        return None
    choices = [
        ItemIs("event", event.span, place, None, kind.labels, kind.names, draw)
        for place in places
        for kind in item_kinds
    ]
    space = tutor.solver.space(event, *kinds, *choices)
    happens, cases = tutor.solver.values_or_none(event, space), {}
    for row, weight in enumerate(space.weights):
        named = [choice for choice in choices if space.columns[choice][row]]
        taken = [sum(item.labels <= kind.labels for item in named) for kind in kinds]
        drawn = [cast(int, space.columns[kind][row]) - taken[at] for at, kind in enumerate(kinds)]
        copies = [urn.count(kind.labels) for kind in kinds]
        if not urn.replace:
            copies = [held - gone for held, gone in zip(copies, taken, strict=True)]
        rest = _so_many_of_each(tutor, drawn, kinds, counts)
        cases[tuple(map(choices.index, named)), tuple(drawn)] = Case(
            f"If {listed(map(tutor.clause, named))}, with {rest} among the rest",
            partial(_items_then_the_rest, urn=urn, named=named, copies=copies, drawn=drawn),
            ratio(weight, space.total),
            bool(happens[row]),
        )
    first = listed(tutor.phrase(Item("symbol", event.span, at, None, draw)) for at in places)
    rule = f"Take {first} first. Multiply by the chance of what the other {others:,} must then be."
    return add_up(tutor, event, rule, [cases[key] for key in sorted(cases)])


def _items_then_the_rest(
    pen: Pen, urn: Urn, named: list[ItemIs], copies: list[int], drawn: list[int]
) -> str:
    factors = []
    for at, item in enumerate(named):
        if urn.replace:
            factors.append(pen.number(ratio(urn.count(item.labels), urn.held)))
        else:
            gone = sum(earlier.labels == item.labels for earlier in named[:at])
            factors.append(pen.out_of(urn.count(item.labels) - gone, urn.held - at))
    rest = Urn({"": sum(copies)}, sum(drawn), urn.replace)
    return " × ".join([*factors, selection(pen, rest, copies, drawn)])


def _so_many_of_each(
    tutor: Tutor, drawn: Sequence[int], kinds: list[Count], counts: list[Count]
) -> str:
    pairs = zip(drawn, kinds, strict=True)
    parts = [so_many(count, _name_for(tutor, kind, count)) for count, kind in pairs]
    if len(parts) > len(counts):  # the last kind was not asked about
        parts.pop()
    return listed(parts)


def _name_for(tutor: Tutor, kind: Count, count: int) -> str:
    """A kind's name after a number. Only a rank or a suit is known to have a plural."""
    name, families = kind.names[0], tutor.words.families
    is_a_noun = name.isalpha() and name in (*families.get("rank", ()), *families.get("suit", ()))
    return plural(name) if is_a_noun and count != 1 else name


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


def _of_each_group(tutor: Tutor, event: Term, urn: Urn, grouping: Grouping) -> Derivation | None:
    groups = grouping.groups or [frozenset({label}) for label in urn.copies]
    if len(groups) > _MOST_KINDS or math.comb(urn.size + len(groups), urn.size) > MOST_SELECTIONS:
        return None
    counts = [
        Count("number", event.span, group, tuple(sorted(group)), False, grouping.draw)
        for group in groups
    ]
    return _of_counts(tutor, event, urn, counts)


def _of_a_position(tutor: Tutor, event: Term, urn: Urn, position: Position) -> Derivation | None:
    good, name = urn.count(position.labels), listed(position.names, "or")

    def formula(pen: Pen, place: int) -> str:
        if urn.replace:
            p = ratio(good, urn.held)
            return f"{pen.power(1 - p, place - 1)} × {pen.factor(p)}".removeprefix("1 × ")
        if place > MOST_FACTORS:
            return f"C({urn.held - place}, {good - 1}) ÷ C({urn.held}, {good})"
        misses = [pen.out_of(urn.held - good - at, urn.held - at) for at in range(place - 1)]
        return " × ".join([*misses, pen.out_of(good, urn.held - place + 1)])

    cases = [
        Case(f"At position {place}", partial(formula, place=place), chance, happens)
        for place, chance, happens in tutor.whole_values(position, event)
    ]
    rule = f"The first {name} is at a position if all before it miss, and that one does not."
    return add_up(tutor, event, rule, cases)
