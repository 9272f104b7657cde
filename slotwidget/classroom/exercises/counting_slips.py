"""Well-known slips in counting: the ends of a range, the orders, and what is equally likely."""

import math
from collections.abc import Iterator
from dataclasses import replace

from slotwidget.common.exact_numbers import Number, ratio
from slotwidget.questions.experiment import Slip
from slotwidget.questions.terms import (
    Aggregate,
    Count,
    ItemIs,
    Operation,
    Repeat,
    Term,
    joined_by,
    leaves,
    operands,
)
from slotwidget.questions.working.tutor import Tutor

_OTHER_END = {">": ">=", ">=": ">", "<": "<=", "<=": "<"}
_IN_WORDS = {">": "more than", ">=": "at least", "<": "less than", "<=": "at most"}


def slips_in_counting(tutor: Tutor, event: Term, given: Term | None) -> Iterator[Slip]:
    yield from _about_the_end(tutor, event, given)
    if given is None and not tutor.solver.experiment.hypotheses:
        yield from _about_the_orders(tutor, event)
        yield from _about_a_sequence(tutor, event)
        yield from _about_sums(tutor, event)


def _about_the_end(tutor: Tutor, event: Term, given: Term | None) -> Iterator[Slip]:
    if isinstance(event, Operation) and event.sign in _OTHER_END:
        asked, taken = event.sign, _OTHER_END[event.sign]
        effect = "includes" if "=" in asked else "leaves out"
        yield Slip(
            "boundary",
            f"That is for '{_IN_WORDS[taken]}'. The question says '{_IN_WORDS[asked]}', which "
            f"{effect} the value itself.",
            lambda: tutor.solver.chance(replace(event, sign=taken), given),
        )


def _about_the_orders(tutor: Tutor, event: Term) -> Iterator[Slip]:
    """Exactly k in n, taken as one particular order of them."""
    sides = operands(event, "=")
    size = _trials_behind(tutor, sides[0]) if sides and not leaves(sides[1]) else 0
    times = tutor.solver.number(sides[1]) if size else 0
    if 0 < times < size and times % 1 == 0:
        yield Slip(
            "arrangements",
            "That is the chance of one particular order. Multiply by the number of orders, "
            f"C({size}, {times}).",
            lambda: ratio(tutor.solver.chance(event), math.comb(size, int(times))),
        )


def _trials_behind(tutor: Tutor, count: Term) -> int:
    """The n of a count that is binomial or hypergeometric, or else 0."""
    if isinstance(count, Repeat) and count.how == "total" and count.each.kind == "event":
        return count.trials
    if isinstance(count, Count) and (urn := tutor.urn_of(count)):
        return urn.size
    named = tutor.distribution_of(count)
    return int(named.parameters.get("n", named.parameters.get("draws", 0))) if named else 0


def _about_a_sequence(tutor: Tutor, event: Term) -> Iterator[Slip]:
    """Red and then Blue, taken as those two in either order."""
    parts = joined_by("and", event)
    items = [part for part in parts if isinstance(part, ItemIs)]
    if len(items) < len(parts) or not tutor.urn_of(*items):
        return
    kinds = [item.labels for item in items]
    orders = math.factorial(len(kinds))
    for kind in set(kinds):
        orders //= math.factorial(kinds.count(kind))
    if orders > 1:
        yield Slip(
            "order",
            "That counts every order of them. The question asks for just this one.",
            lambda: orders * tutor.solver.chance(event),
        )


def _about_sums(tutor: Tutor, event: Term) -> Iterator[Slip]:
    def share_of_the_sums() -> Number:
        space = tutor.solver.space(event)
        return ratio(sum(map(bool, tutor.solver.values_or_none(event, space))), space.size)

    match leaves(event):
        case [Aggregate(how="sum")]:
            yield Slip(
                "sums",
                "That takes every sum to be equally likely. Some can be made in more ways than "
                "others, so count the results behind each.",
                share_of_the_sums,
            )
