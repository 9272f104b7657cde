"""The working of a chance in one pull."""

from collections.abc import Iterator

from slotwidget.common.formatting import equals, out_of, worked_out, written
from slotwidget.questions.solver import PICKED
from slotwidget.questions.space import Space, ratio
from slotwidget.questions.terms import Constant, Count, Place, Shows, Term, joined, leaves, operands
from slotwidget.questions.working.tutor import Tutor, number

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
    if steps := [*_by_rule(tutor, event, space, every, is_given=bool(given))]:
        yield from steps
    else:
        yield f"In {number(hits)} of {every}, {tutor.clause(event)}."
    yield f"So the chance is {worked_out(hits, space.total)}."
    if given:
        yield from _about_the_condition(tutor, event, given, whole)


def _by_rule(tutor: Tutor, event: Term, space: Space, every: str, is_given: bool) -> Iterator[str]:
    """Nothing, where plain counting is all that there is to it."""
    if operands(event, "not") or _is_at_least_one(event):
        hits, total = tutor.ways(event, space), space.total
        yield f"In {number(total - hits)} of {every}, {tutor.clause(event, holds=False)}."
        rest = f"{number(total)} − {number(total - hits)} = {number(hits)}"
        yield f"The complement is all the rest: {rest}."
    elif parts := operands(event, "or", "and"):
        if any(None in tutor.solver.values(each, space, strict=False) for each in parts):
            return
        if operands(event, "or"):
            yield from _either(tutor, parts, space, every)
        else:
            yield from _both(tutor, parts, space, every, is_given)


def _either(tutor: Tutor, parts: tuple[Term, ...], space: Space, every: str) -> Iterator[str]:
    one, other, both = (tutor.ways(each, space) for each in (*parts, joined("and", *parts)))
    first, second = map(tutor.clause, parts)
    yield f"In {number(one)} of {every}, {first}. In {number(other)}, {second}."
    added, hits = f"{number(one)} + {number(other)}", number(one + other - both)
    if both:
        yield (
            f"Both hold in {number(both)}, which would be counted twice, so the addition rule "
            f"takes the overlap off: {added} − {number(both)} = {hits}."
        )
    else:
        yield f"They cannot both happen, so the counts add: {added} = {hits}."


def _both(
    tutor: Tutor, parts: tuple[Term, ...], space: Space, every: str, is_given: bool
) -> Iterator[str]:
    one, other, both = (tutor.ways(each, space) for each in (*parts, joined("and", *parts)))
    if not one:
        return
    (first, second), total = map(tutor.clause, parts), space.total
    yield f"In {number(one)} of {every}, {first}. In {number(both)} of those, {second}."
    alone, after = written(ratio(other, total)), written(ratio(both, one))
    two = "Given the condition, the two" if is_given else "The two"
    product = f"{out_of(one, total)} × {after}"
    if one * other == both * total:
        yield f"{two} are independent, so their chances multiply: {product}."
    else:
        yield (
            f"{two} are not independent: the first changes the second's chance from {alone} to "
            f"{after}. The multiplication rule gives {product}."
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
        yield "It is the same without the condition, so event and condition are independent."
    elif alone and lateness(event) < lateness(given):
        a, b = event.span, given.span
        yield (
            f"Bayes' rule gives the same from the other side: P({b} | {a}) × P({a}) ÷ P({b}) = "
            f"({out_of(both, alone)}) × ({out_of(alone, total)}) ÷ ({out_of(condition, total)}) "
            f"{equals(ratio(both, condition))}."
        )
    else:
        yield (
            f"Without the condition the chance is {written(ratio(alone, total))}, "
            f"so event and condition are not independent."
        )
