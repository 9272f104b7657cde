"""Cautions for a question that has a value, but may not mean what the student meant."""

from collections.abc import Iterator

from slotwidget.common.formatting import written
from slotwidget.questions.arithmetic import RELATIONS
from slotwidget.questions.terms import (
    Constant,
    Item,
    Measure,
    Operation,
    Term,
    leaves,
    measures,
    operands,
)


def doubts_about(question: Term) -> list[str]:
    found = (doubt for measure in measures(question) for doubt in _about_a_measure(measure))
    return list(dict.fromkeys(found))


def _about_a_measure(measure: Measure) -> Iterator[str]:
    subject = measure.subjects[0]
    if measure.name == "P" and not leaves(subject):
        yield f"Nothing in {subject.span} is random, so its chance can only be 0 or 1."
    for term in measure.terms:
        for part in term.walk():
            sides = operands(part, *RELATIONS)
            if sides and sides[0] == sides[1] and str(sides[0].span) != str(sides[1].span):
                yield from _about_two_spellings(*(str(side.span) for side in sides))
            match operands(part, "=", "!="):
                case (Item() as item, Constant(value=value) as number) if "/" in str(number.span):
                    yield (
                        f"After =, {number.span} is the number {written(value)}. For either of "
                        f"them, write {item.span} is {number.span}."
                    )
    if measure.name == "P" and measure.given is None and _has_a_slash_for_given(subject):
        yield "A / divides. For 'given', write | in its place."


def _about_two_spellings(one: str, other: str) -> Iterator[str]:
    if one.casefold() == other.casefold():
        yield (
            f"{other} is the same as {one}, as capitals make no difference. For the value that "
            f"has a chance of 0.9 below it, ask quantile({one}, 0.9)."
        )


def _has_a_slash_for_given(event: Term) -> bool:
    """Whether an event is divided, or a division stands between two comparisons: X = 6 / Y = 6."""
    for part in event.walk():
        if any(side.kind == "event" for side in operands(part, "/")):
            return True
        links = [operands(link, *RELATIONS) for link in operands(part, "and")]
        if links and all(links) and links[0][1].span == links[1][0].span:
            middle = links[0][1]
            if isinstance(middle, Operation) and middle.sign == "/" and leaves(middle.operands[1]):
                return True
    return False
