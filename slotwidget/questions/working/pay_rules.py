"""A chance about a slot machine's prize, from a line for each rule of its pay table."""

import math
from collections import Counter

from slotwidget.common.exact_numbers import ratio
from slotwidget.common.formatting import count_text, product_of_counts, worked_out
from slotwidget.questions.structure import PayLine, PayTable
from slotwidget.questions.syntax import Span
from slotwidget.questions.terms import ItemIs, Named, Term, joined_by, leaves
from slotwidget.questions.working.derivation import Derivation
from slotwidget.questions.working.tutor import Tutor

_PRIZE = Named("number", Span(), "prize")
_OF_THE_PRIZE = ("prize", "gain", "win")
_MOST_LINES = 12
_HINT = "Go down the pay table. Count the results that each rule pays on, less any that pay more."


def by_the_pay_table(tutor: Tutor, event: Term, given: Term | None = None) -> Derivation | None:
    table = checked_table(tutor, event, given)
    if table is None:
        return None
    solver, total = tutor.solver, math.prod(table.sizes)
    space = solver.space(event, _PRIZE)
    happens = dict(zip(space.columns[_PRIZE], solver.values_or_none(event, space), strict=True))
    by_complement = bool(happens.get(0))  # since no rule counts the results that win nothing
    lines = [line for line in table.lines if bool(happens.get(line.prize)) != by_complement]
    if not lines:
        return None
    steps, hint, ways = pay_steps(lines), _HINT, sum(line.ways for line in lines)
    if given:
        known = f"Keep only the results where {tutor.clause(given)}"
        steps.insert(0, f"{known}: there are {product_of_counts(table.sizes)}.")
        hint = f"{known}. {hint}"
    if len(lines) > _MOST_LINES:
        steps.append(f"No result is counted twice, so the counts add up to {ways:,}.")
    elif len(lines) > 1:
        added = " + ".join(count_text(line.ways) for line in lines)
        steps.append(f"No result is counted twice, so the counts add: {added} = {ways:,}.")
    if by_complement:
        steps.append(
            f"In the rest, {tutor.clause(event)}: {total:,} − {ways:,} = {total - ways:,}."
        )
        ways = total - ways
    return Derivation(hint, [*steps, f"So the chance is {worked_out(ways, total)}."])


def pay_steps(lines: list[PayLine]) -> list[str]:
    steps = [f"{line.pattern} pays {line.prize:,}: {line.counting}" for line in lines]
    if len(steps) <= _MOST_LINES:
        return steps
    shown = _MOST_LINES // 2
    return [*steps[:shown], f"And so on for {len(steps) - shown:,} more rules."]


def checked_table(tutor: Tutor, subject: Term, given: Term | None) -> PayTable | None:
    """The pay table under a condition, if a term is about the prize and the rules give all of it.

    They do not where prizes are multiplied, or where several are paid on one pull.
    """
    variables = leaves(subject)
    conditions = joined_by("and", given) if given else []
    known = [each for each in conditions if isinstance(each, ItemIs)]
    is_about_the_prize = all(isinstance(x, Named) and x.name in _OF_THE_PRIZE for x in variables)
    if not variables or not is_about_the_prize or len(known) < len(conditions):
        return None
    table = tutor.structure.pay_table(known)
    if table is None:
        return None
    space = tutor.solver.given(tutor.solver.space(_PRIZE, *known), given)
    ways: Counter[object] = Counter()
    for line in table.lines:
        ways[line.prize] += line.ways
    total = math.prod(table.sizes)
    for prize, weight in space.tally(space.columns[_PRIZE]).items():
        if prize and ratio(ways.pop(prize, 0), total) != ratio(weight, space.total):
            return None
    return None if ways else table
