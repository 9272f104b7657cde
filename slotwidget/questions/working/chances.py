"""The working of a chance in one trial."""

import re
from collections.abc import Iterator

from slotwidget.common.exact_numbers import ratio
from slotwidget.common.formatting import count_text, rounded, told_apart, worked_out, written
from slotwidget.common.pen import Pen
from slotwidget.questions.space import Space
from slotwidget.questions.terms import Constant, Count, Term, joined, lateness, operands
from slotwidget.questions.working.equations import LONGEST_EASY_FRACTION, equation
from slotwidget.questions.working.tutor import Tutor, all_results


def chance_in_one_trial(tutor: Tutor, event: Term, given: Term | None) -> Iterator[str]:
    solver = tutor.solver
    whole = solver.space(event, given) if given else solver.space(event)
    space = solver.given(whole, given)
    results = all_results(whole)
    if given:
        yield tutor.narrowing(given, whole)
        results = f"those {count_text(space.total)}"
    yield from _counting(tutor, event, space, results, is_conditional=bool(given))
    yield f"So the chance is {worked_out(solver.weight(event, space), space.total)}."
    if given:
        yield from about_the_condition(tutor, event, given)


def about_the_condition(tutor: Tutor, event: Term, given: Term) -> Iterator[str]:
    """A remark on whether the condition mattered."""
    whole = tutor.solver.space(event, given)
    if _always_has_a_value(tutor, event, whole):
        yield _effect_of_the_condition(tutor, event, given, whole)


def _counting(
    tutor: Tutor, event: Term, space: Space, results: str, is_conditional: bool
) -> list[str]:
    """The steps that count an event's results: by a rule if one applies, or else plainly."""
    if operands(event, "not") or _is_at_least_one(event):
        return _by_the_complement(tutor, event, space, results)
    parts = operands(event, "or", "and")
    if parts and all(_always_has_a_value(tutor, part, space) for part in parts):
        if operands(event, "or"):
            return _by_addition(tutor, parts, space, results)
        if tutor.solver.weight(parts[0], space):
            return _by_multiplication(tutor, parts, space, results, is_conditional)
    hits = tutor.solver.weight(event, space)
    return [f"In {count_text(hits)} of {results}, {tutor.clause(event)}."]


def _by_the_complement(tutor: Tutor, event: Term, space: Space, results: str) -> list[str]:
    hits, total = tutor.solver.weight(event, space), space.total
    misses = count_text(total - hits)
    rest = equation(lambda pen: f"{pen.count(total)} − {pen.count(total - hits)}", hits)
    return [
        f"In {misses} of {results}, {tutor.clause(event, holds=False)}.",
        f"The complement is all the rest: {rest}.",
    ]


def _by_addition(tutor: Tutor, parts: tuple[Term, ...], space: Space, results: str) -> list[str]:
    one, other = (tutor.solver.weight(part, space) for part in parts)
    both = tutor.solver.weight(joined("and", *parts), space)
    first, second = map(tutor.clause, parts)
    counts = f"In {count_text(one)} of {results}, {first}. In {count_text(other)}, {second}."

    def formula(pen: Pen) -> str:
        added = f"{pen.count(one)} + {pen.count(other)}"
        return f"{added} − {pen.count(both)}" if both else added

    sums = equation(formula, one + other - both)
    if not both:
        return [counts, f"They cannot both happen, so the counts add: {sums}."]
    return [
        counts,
        f"Both hold in {count_text(both)}, which would be counted twice, so the addition rule "
        f"takes the overlap off: {sums}.",
    ]


def _by_multiplication(
    tutor: Tutor, parts: tuple[Term, ...], space: Space, results: str, is_conditional: bool
) -> list[str]:
    one, other = (tutor.solver.weight(part, space) for part in parts)
    both, total = tutor.solver.weight(joined("and", *parts), space), space.total
    first, second = map(tutor.clause, parts)
    counts = (
        f"In {count_text(one)} of {results}, {first}. In {count_text(both)} of those, {second}."
    )
    alone, after = told_apart(ratio(other, total), ratio(both, one))
    the_two = "Given the condition, the two" if is_conditional else "The two"
    product = equation(
        lambda pen: f"{pen.out_of(one, total)} × {pen.number(ratio(both, one))}", ratio(both, total)
    )
    product = re.split(" [=≈] ", product)[0]  # the next step gives the result
    if one * other == both * total:
        return [counts, f"{the_two} are independent, so their chances multiply: {product}."]
    return [
        counts,
        f"{the_two} are not independent: the first changes the second's chance from {alone} to "
        f"{after}. The multiplication rule gives {product}.",
    ]


def _effect_of_the_condition(tutor: Tutor, event: Term, given: Term, whole: Space) -> str:
    solver, total = tutor.solver, whole.total
    alone, condition = solver.weight(event, whole), solver.weight(given, whole)
    both = solver.weight(joined("and", event, given), whole)
    if alone * condition == both * total:
        return "It is the same without the condition, so event and condition are independent."
    if alone and lateness(event) < lateness(given):
        a, b = event.span, given.span

        def formula(pen: Pen) -> str:
            top = f"({pen.out_of(both, alone)}) × ({pen.out_of(alone, total)})"
            return f"{top} ÷ ({pen.out_of(condition, total)})"

        return (
            f"Bayes' rule gives the same from the other side: P({b} | {a}) × P({a}) ÷ P({b}) = "
            f"{equation(formula, ratio(both, condition))}."
        )
    without = ratio(alone, total)
    chance = written(without)
    if len(chance) > LONGEST_EASY_FRACTION and rounded(without) != rounded(ratio(both, condition)):
        chance = f"about {rounded(without)}"
    return (
        f"Without the condition the chance is {chance}, so event and condition are not independent."
    )


def _is_at_least_one(event: Term) -> bool:
    for sign, least in ((">=", 1), (">", 0)):
        match operands(event, sign):
            case (Count(), Constant(value=value)):
                return value == least
    return False


def _always_has_a_value(tutor: Tutor, term: Term, space: Space) -> bool:
    return None not in tutor.solver.values_or_none(term, space)
