"""Well-known slips in counting: the ends of a range, the orders, and what is equally likely."""

import math
from collections.abc import Iterator
from dataclasses import replace

from slotwidget.common.exact_numbers import Number, ratio
from slotwidget.questions.experiment import Slip
from slotwidget.questions.terms import (
    Aggregate,
    Constant,
    Count,
    Grouping,
    Item,
    ItemIs,
    Operation,
    Repeat,
    Term,
    joined_by,
    leaves,
    operands,
    rewritten,
)
from slotwidget.questions.working.tutor import Tutor

_MOST_ORDERED = 20
_OTHER_END = {">": ">=", ">=": ">", "<": "<=", "<=": "<"}
_IN_WORDS = {">": "more than", ">=": "at least", "<": "less than", "<=": "at most"}


def slips_in_counting(tutor: Tutor, event: Term, given: Term | None) -> Iterator[Slip]:
    yield from _about_the_end(tutor, event, given)
    if given is None and not tutor.solver.experiment.hypotheses:
        yield from _about_the_orders(tutor, event)
        yield from _about_a_sequence(tutor, event)
        yield from _about_a_choice(tutor, event)
        yield from _about_sums(tutor, event)


def slips_in_formulas(tutor: Tutor, question: Term) -> Iterator[Slip]:
    """C(n, k) taken for nPr(n, k), or the other way round."""

    def answer_with(taken: str, asked: str) -> Number:
        def swap(term: Term) -> Term:
            is_asked = isinstance(term, Operation) and term.sign == asked
            return Operation(term.kind, term.span, taken, term.parts) if is_asked else term

        return tutor.solver.number(rewritten(question, swap))

    if any(operands(term, "C") for term in question.walk()):
        yield Slip(
            "order",
            "That counts every order of each choice. Here the order makes no difference, so "
            "divide by the number of orders.",
            lambda: answer_with("nPr", asked="C"),
        )
    if any(operands(term, "nPr") for term in question.walk()):
        yield Slip(
            "arrangements",
            "That counts each choice once. Here the order matters, so multiply by the number of "
            "orders.",
            lambda: answer_with("C", asked="nPr"),
        )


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
    kinds = [_kind_asked_for(tutor, part) for part in joined_by("and", event)]
    if None in kinds or not tutor.urn_of(*leaves(event)):
        return
    orders = math.factorial(len(kinds))
    for kind in set(kinds):
        orders //= math.factorial(kinds.count(kind))
    if orders > 1:
        yield Slip(
            "order",
            "That counts every order of them. The question asks for just this one.",
            lambda: orders * tutor.solver.chance(event),
        )


def _kind_asked_for(tutor: Tutor, event: Term) -> frozenset[str] | None:
    """The labels that an event such as `ball 1 is 2` or `ball 1 = 2` allows one item."""
    match operands(event, "="):
        case (Item(draw=draw), Constant(value=value)):
            labels = tutor.words.draw(draw).labels
            return frozenset(x for x in labels if value in (x, tutor.words.value_of(x)))
    return event.labels if isinstance(event, ItemIs) else None


def _about_a_choice(tutor: Tutor, event: Term) -> Iterator[Slip]:
    """A draw whose order makes no difference, with orders counted on just one side of the ÷."""
    variables = leaves(event)
    urn = tutor.urn_of(*variables)
    if not urn or urn.replace or not 2 <= urn.size <= _MOST_ORDERED:
        return
    if not all(isinstance(each, Count | Aggregate | Grouping) for each in variables):
        return
    orders, chance = math.factorial(urn.size), tutor.solver.chance(event)
    each_choice = f"each choice of {urn.size} can come in {urn.size}! orders"
    yield Slip(
        "arrangements",
        f"That allows just one order. Here any order will do, and {each_choice}.",
        lambda: ratio(chance, orders),
    )
    if orders * chance <= 1:
        yield Slip(
            "order",
            "That counts every order of the results that will do, but divides by the number of "
            f"choices. Count both in the same way: {each_choice}.",
            lambda: orders * chance,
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
