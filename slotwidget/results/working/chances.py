"""The working of a chance in one pull."""

from collections.abc import Iterator

from slotwidget.questions.solver import PICKED
from slotwidget.questions.space import Space, ratio
from slotwidget.questions.terms import Constant, Count, Place, Shows, Term, joined, leaves, operands
from slotwidget.results.display.numbers import out_of, worked_out, written
from slotwidget.results.working.tutor import Tutor, number

_LAST = 1000


def lateness(term: Term) -> int:
    """When a term is settled: the machine first, then each reel, and then what depends on all."""
    times = (
        leaf.reel if isinstance(leaf, Place | Shows) else -1 if leaf == PICKED else _LAST
        for leaf in leaves(term)
    )
    return max(times, default=_LAST)


def chance_in_one_pull(tutor: Tutor, event: Term, given: Term | None) -> Iterator[str]:
    whole = tutor.solver.space(event, *filter(None, [given]))
    space = tutor.solver.given(whole, given)
    every = f"the {number(whole.total)} equally likely results"
    if given:
        yield f"In {number(space.total)} of {every}, {tutor.clause(given)}. Only those count now."
        every = f"those {number(space.total)}"
    hits = tutor.ways(event, space)
    if steps := [*_by_rule(tutor, event, space, every)]:
        yield from steps
    else:
        yield f"In {number(hits)} of {every}, {tutor.clause(event)}."
    yield f"{worked_out(hits, space.total)}."
    if given:
        yield from _about_the_condition(tutor, event, given, whole)


def _by_rule(tutor: Tutor, event: Term, space: Space, every: str) -> Iterator[str]:
    hits, total = tutor.ways(event, space), space.total
    if parts := operands(event, "or", "and"):
        one, other = (tutor.ways(each, space) for each in parts)
        both = tutor.ways(joined("and", *parts), space)
        first, second = map(tutor.clause, parts)
    if operands(event, "or"):
        yield f"In {number(one)} of {every}, {first}. In {number(other)}, {second}."
        if both:
            yield (
                f"Both hold in {number(both)}, which would be counted twice, so take the overlap "
                f"off: {number(one)} + {number(other)} − {number(both)} = {number(hits)}."
            )
        else:
            yield (
                f"They cannot both happen, so the counts add: "
                f"{number(one)} + {number(other)} = {number(hits)}."
            )
    elif operands(event, "and") and one:
        yield (
            f"In {number(one)} of {every}, {first}. In {number(hits)} of those {number(one)}, "
            f"{second}."
        )
        product = f"{out_of(one, total)} × {written(ratio(hits, one))}"
        if one * other == both * total:
            yield f"The two are independent, so their chances multiply: {product}."
        else:
            yield (
                f"The two are not independent: the first changes the second's chance from "
                f"{written(ratio(other, total))} to {written(ratio(hits, one))}. "
                f"The multiplication rule gives {product}."
            )
    elif operands(event, "not") or _is_at_least_one(event):
        yield f"In {number(total - hits)} of {every}, {tutor.clause(event, holds=False)}."
        yield (
            f"The complement is all the rest: "
            f"{number(total)} − {number(total - hits)} = {number(hits)}."
        )


def _is_at_least_one(event: Term) -> bool:
    for sign, least in ((">=", 1), (">", 0)):
        match operands(event, sign):
            case (Count(), Constant(value=value)):
                return bool(value == least)
    return False


def _about_the_condition(tutor: Tutor, event: Term, given: Term, whole: Space) -> Iterator[str]:
    if None in tutor.solver.values(event, whole, strict=False):
        return
    alone, condition, total = tutor.ways(event, whole), tutor.ways(given, whole), whole.total
    both = tutor.ways(joined("and", event, given), whole)
    if alone * condition == both * total:
        yield "The chance is the same without the condition, so the two are independent."
    elif alone and lateness(event) < lateness(given):
        a, b = event.span, given.span
        yield (
            f"Bayes' rule gives the same from the other side: P({b} | {a}) × P({a}) ÷ P({b}) = "
            f"{out_of(both, alone)} × {out_of(alone, total)} ÷ {out_of(condition, total)}."
        )
    else:
        yield (
            f"Without the condition the chance is {written(ratio(alone, total))}, "
            f"so the two are not independent."
        )
