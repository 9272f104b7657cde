"""Two items of a large bag that are asked only whether they are the same, as two birthdays are.

That is then a variable of its own, so that every pair of labels need not be listed.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from slotwidget.questions.experiment import Experiment
from slotwidget.questions.terms import Item, ItemIs, Term, Variable, operands, variables_in

_FEW_LABELS = 60


@dataclass(frozen=True, kw_only=True)
class Match(Item):
    """The event that this item is the same as a later one, by their labels or their values."""

    other: int  # the later one's position
    by_value: bool


def match_in(term: Term) -> Match | None:
    """The match that a comparison such as `days 1 = days 2` or `days 1 != days 2` is about."""
    sides = [side for side in operands(term, "=", "!=") if isinstance(side, Item)]
    if len(sides) != 2:
        return None
    one, other = sorted(sides, key=lambda item: item.position)
    if one.position == other.position or (one.draw, one.kind) != (other.draw, other.kind):
        return None
    by_value = one.kind == "number"
    return Match(
        "event", term.span, one.position, None, one.draw, other=other.position, by_value=by_value
    )


def variables_for(experiment: Experiment, terms: Sequence[Term]) -> tuple[Variable, ...]:
    """The variables that a space needs for some terms, with a match in place of its two items."""
    variables, words = variables_in(*terms), experiment.words
    if words.named_draws is None or len(words.labels) <= _FEW_LABELS:
        return variables
    matches = {match_in(part) for term in terms for part in term.walk()} - {None}
    match = matches.pop() if len(matches) == 1 else None
    if match is None:
        return variables
    draw = words.draw(match.draw)
    if draw.key not in experiment.structure.urns or len(draw.labels) <= _FEW_LABELS:
        return variables
    for variable in variables:  # nothing may be asked about but those two items
        if not isinstance(variable, Item | ItemIs) or words.draw(variable.draw) != draw:
            return variables
        if variable.position not in (match.position, match.other):
            return variables
    apart = (part for term in terms for part in _outside_matches(term))
    return (*variables_in(*apart), match)


def _outside_matches(term: Term) -> Iterator[Term]:
    if isinstance(term, Variable):
        yield term
    elif match_in(term) is None:
        for part in term.parts:
            yield from _outside_matches(part)
