"""A chance about a slot machine's prize, from a line for each rule of its pay table."""

import math
from collections.abc import Sequence

from slotwidget.common.exact_numbers import ratio
from slotwidget.common.formatting import count_text, product_of_counts, worked_out
from slotwidget.questions.structure import PayLine, PayTable
from slotwidget.questions.syntax import Span
from slotwidget.questions.terms import ItemIs, Measure, Named, Term, joined_by, leaves
from slotwidget.questions.working.derivation import Derivation
from slotwidget.questions.working.equations import Pen
from slotwidget.questions.working.tutor import Tutor

_PRIZE = Named("number", Span(), "prize")
_WIN = Named("event", Span(), "win")
_OF_THE_PRIZE = ("prize", "gain", "win")
_MOST_LINES = 12
_HINT = "Go down the pay table. Count the results that each rule pays on, less any that pay more."


def by_the_pay_table(tutor: Tutor, event: Term, given: Term | None = None) -> Derivation | None:
    table = _table_for(tutor, event, given)
    if table is None:
        return None
    solver, total = tutor.solver, math.prod(table.sizes)
    space = solver.space(event, _PRIZE)
    happens = dict(zip(space.columns[_PRIZE], solver.values_or_none(event, space), strict=True))
    by_complement = bool(happens.pop(0, False))  # since no rule counts what wins nothing
    if all(bool(each) != by_complement for each in happens.values()):  # so any win will do
        lines = list(table.lines)
    elif all(line.paid == line.prize * line.ways for line in table.lines):
        lines = [line for line in table.lines if bool(happens.get(line.prize)) != by_complement]
    else:
        return None
    ways, chance = sum(line.ways for line in lines), solver.chance(event, given)
    # The ways do not add up where one pull can win several prizes.
    if not lines or ratio(ways, total) != (1 - chance if by_complement else chance):
        return None
    steps, hint = _steps_for(lines), _HINT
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


def mean_prize(tutor: Tutor, measure: Measure) -> Derivation | None:
    """What each rule pays adds up, even where one pull can win several prizes."""
    subject = measure.subjects[0]
    table = _table_for(tutor, subject, None) if measure.name == "E" and subject == _PRIZE else None
    if table is None or not table.lines:
        return None
    total, mean = math.prod(table.sizes), tutor.solver.number(measure)
    if ratio(sum(line.paid for line in table.lines), total) != mean:
        return None

    def formula(pen: Pen) -> str:
        if len(table.lines) > _MOST_LINES:
            return f"{sum(line.paid for line in table.lines):,} ÷ {total:,}"
        return f"({' + '.join(map(_paid, table.lines))}) ÷ {total:,}"

    worked = tutor.equation(formula, mean)
    ending = f"Add up all that the rules pay, and divide by the number of results: {worked}."
    return Derivation(_HINT, [*_steps_for(table.lines), ending])


def steps_to_the_prizes(tutor: Tutor, subject: Term) -> list[str]:
    """The count of each rule, if those give the chance of each prize."""
    table = _table_for(tutor, subject, None)
    if table is None or any(line.paid != line.prize * line.ways for line in table.lines):
        return []
    wins = ratio(sum(line.ways for line in table.lines), math.prod(table.sizes))
    return _steps_for(table.lines) if wins == tutor.solver.chance(_WIN) else []


def _paid(line: PayLine) -> str:
    is_plain = line.paid == line.prize * line.ways
    return f"{line.prize:,} × {line.ways:,}" if is_plain else f"{line.paid:,}"


def _step(line: PayLine) -> str:
    step = f"{line.pattern} pays {line.prize:,}: {line.counting}"
    if line.paid == line.prize * line.ways:
        return step
    return f"{step} Some are multiplied, so they pay {line.paid:,} in all."


def _steps_for(lines: Sequence[PayLine]) -> list[str]:
    steps = list(map(_step, lines))
    if len(steps) <= _MOST_LINES:
        return steps
    shown = _MOST_LINES // 2
    return [*steps[:shown], f"And so on for {len(steps) - shown:,} more rules."]


def _table_for(tutor: Tutor, subject: Term, given: Term | None) -> PayTable | None:
    """The pay table under a condition, if a term is about the prize alone."""
    variables = leaves(subject)
    conditions = joined_by("and", given) if given else []
    known = [each for each in conditions if isinstance(each, ItemIs)]
    is_about_the_prize = all(isinstance(x, Named) and x.name in _OF_THE_PRIZE for x in variables)
    if not variables or not is_about_the_prize or len(known) < len(conditions):
        return None
    return tutor.structure.pay_table(known)
