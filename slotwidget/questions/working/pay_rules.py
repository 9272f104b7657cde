"""A chance about a slot machine's prize, from a line for each rule of its pay table."""

import math
from collections.abc import Sequence
from itertools import compress
from typing import cast

from slotwidget.common.exact_numbers import ratio
from slotwidget.common.formatting import count_text, product_of_counts, worked_out, written
from slotwidget.common.pen import Pen
from slotwidget.common.wording import listed
from slotwidget.questions.structure import PayLine, PayTable
from slotwidget.questions.syntax import Span
from slotwidget.questions.terms import ItemIs, Measure, Named, Term, joined, joined_by, leaves
from slotwidget.questions.working.derivation import Derivation
from slotwidget.questions.working.tutor import Tutor

_PRIZE = Named("number", Span(), "prize")
_WIN = Named("event", Span(), "win")
_OF_THE_PRIZE = ("prize", "gain", "win")
_MOST_LINES, _MOST_SHOWN = 12, 6  # of a longer list, just the first few are shown
_MOST_TERMS = 24  # in a sum that is written out
_HINT = "Go down the pay table. Count the results that each rule pays on, less any that pay more."
_OVERLAP_HINT = f"{_HINT} One result can have several wins, so their sum is too large."
_OWN_PRIZE_HINT = (
    "Start with the rules whose own prize will do, and count the results that each pays on. "
    "That is only a start, as a result need not pay just one rule's prize."
)


def by_the_pay_table(tutor: Tutor, event: Term, given: Term | None = None) -> Derivation | None:
    table = _table_for(tutor, event, given)
    if table is None:
        return None
    total = math.prod(table.sizes)
    wins, met = _ways_to_each_prize(tutor, event, given, total)
    by_complement = 0 in met  # since no rule counts what wins nothing
    prizes = f"{min(wins):,} to {max(wins):,}"
    wins.pop(0, None)
    counted = {prize: ways for prize, ways in wins.items() if (prize in met) != by_complement}
    if not counted:
        always = tutor.clause(event, holds=by_complement)
        step = f"The prizes that can come run from {prizes}, and with every one of them {always}."
        ending = f"So the chance is {written(tutor.solver.chance(event, given))}."
        return Derivation("Look at which prizes can come at all.", [step, ending])
    hint, steps = _counting(table, wins, counted)
    if given:
        known = f"Keep only the results where {tutor.clause(given)}"
        steps.insert(0, f"{known}: there are {product_of_counts(table.sizes)}.")
        hint = f"{known}. {hint}"
    ways = sum(counted.values())
    if by_complement:
        opposite = f"The opposite is easier: that {tutor.clause(event, holds=False)}."
        rest = f"In the rest, {tutor.clause(event)}: {total:,} − {ways:,} = {total - ways:,}."
        hint, steps, ways = f"{opposite} {hint}", [opposite, *steps, rest], total - ways
    return Derivation(hint, [*steps, f"So the chance is {worked_out(ways, total)}."])


def given_the_prize(tutor: Tutor, event: Term, given: Term) -> Derivation | None:
    """One event about the prize, given another: a share of the results that are kept."""
    table = _table_for(tutor, event, None) and _table_for(tutor, given, None)
    if table is None:
        return None
    total = math.prod(table.sizes)
    ways, allowed = _ways_to_each_prize(tutor, given, None, total)
    _, met = _ways_to_each_prize(tutor, joined("and", given, event), None, total)
    kept = sum(ways[prize] for prize in allowed)
    hint = f"Keep only the results where {tutor.clause(given)}."
    if causes := _why_not_one_rule(table, ways):
        steps = [f"Here {causes}. So each result's prize is worked out, by computer."]
        hint += " Of those, count the results with each prize that will do."
    else:
        condition = by_the_pay_table(tutor, given)
        assert condition
        steps, hint = condition.steps[:-1], f"{hint} {_HINT}"  # all but its chance
    steps.append(f"In {kept:,} results, {tutor.clause(given)}. Only those count now.")
    counted = {prize: ways[prize] for prize in ways if prize in met}
    if counted:
        steps.append(f"Of those, {tutor.clause(event)} in {_so_many_of_each_prize(counted)}.")
    else:
        steps.append(f"In every one of those, {tutor.clause(event, holds=False)}.")
    ending = f"So the chance is {worked_out(sum(counted.values()), kept)}."
    return Derivation(hint, [*steps, ending])


def _ways_to_each_prize(
    tutor: Tutor, event: Term, given: Term | None, total: int
) -> tuple[dict[int, int], set[int]]:
    """How many of the results give each prize, lowest first; and the prizes that will do."""
    solver = tutor.solver
    whole = solver.space(event, _PRIZE, given) if given else solver.space(event, _PRIZE)
    space = solver.given(whole, given)
    prizes, weight_of_all = cast(Sequence[int], space.columns[_PRIZE]), space.total
    ways = {
        prize: int(weight * total // weight_of_all)
        for prize, weight in sorted(space.tally(prizes).items())
    }
    return ways, set(compress(prizes, solver.values_or_none(event, space)))


def _counting(table: PayTable, wins: dict[int, int], counted: dict[int, int]) -> Derivation:
    """The steps that count the results with some prizes. `wins` has the ways to every prize."""
    lines = _lines_that_will_do(table, wins, counted)
    steps = _cut_short([_step_to_the_ways(line) for line in lines])
    is_any_win = counted == wins
    if is_any_win and _has_overlaps(table, wins):
        return Derivation(_OVERLAP_HINT, [*steps, *_less_the_overlap(lines, sum(wins.values()))])
    if not is_any_win and (causes := _why_not_one_rule(table, wins)):
        steps += _by_each_prize(lines, counted, causes)
        return Derivation(_OWN_PRIZE_HINT, steps)
    if len(lines) > 1:
        steps.append(f"No result is counted twice, so the counts add: {_sum_of_ways(lines)}.")
    return Derivation(_HINT, steps)


def _lines_that_will_do(
    table: PayTable, wins: dict[int, int], counted: dict[int, int]
) -> list[PayLine]:
    """The rules whose own prize will do. On a machine with many lines, it may never come alone."""
    if counted == wins:
        return list(table.lines)
    least = min(counted)
    if all(prize in counted for prize in wins if prize >= least):
        return [line for line in table.lines if line.prize + table.stake_back >= least]
    return [line for line in table.lines if line.prize + table.stake_back in counted]


def _less_the_overlap(lines: Sequence[PayLine], results: int) -> list[str]:
    wins = sum(line.ways for line in lines)
    return [
        f"The number of wins in all is {_sum_of_ways(lines)}.",
        "But one result can have several wins. They share the reels, so they are not independent, "
        "and no short formula gives their overlap.",
        f"A check of every result, by computer, finds {wins - results:,} wins in results that are "
        f"already counted. Take those off: {wins:,} − {wins - results:,} = {results:,}.",
    ]


def _by_each_prize(lines: Sequence[PayLine], counted: dict[int, int], causes: str) -> list[str]:
    """The steps where a result's prize need not be that of one rule."""
    if lines:
        start = f"The number of wins whose own prize will do is {_sum_of_ways(lines)}."
    else:
        start = "No rule's own prize will do."
    found = _so_many_of_each_prize(counted)
    return [
        f"{start} But {causes}.",
        f"So each result's prize is worked out, by computer. That finds {found}.",
    ]


def _why_not_one_rule(table: PayTable, ways: dict[int, int]) -> str:
    """Why a result's prize need not be that of one rule, or "" if it always is."""
    causes = []
    if _has_overlaps(table, ways):
        causes.append("one result can have several wins, whose prizes add up")
    if _has_multipliers(table):
        causes.append("a prize can be multiplied")
    return ", and ".join(causes)


def _has_overlaps(table: PayTable, ways: dict[int, int]) -> bool:
    return sum(line.ways for line in table.lines) > sum(ways[prize] for prize in ways if prize)


def _so_many_of_each_prize(counted: dict[int, int]) -> str:
    prizes, ways = list(counted), list(counted.values())
    parts = [f"{counted[prize]:,} with a prize of {prize:,}" for prize in prizes[:_MOST_SHOWN]]
    if len(prizes) > _MOST_SHOWN:
        ways[_MOST_SHOWN:] = [sum(ways[_MOST_SHOWN:])]
        parts.append(f"{ways[-1]:,} with a higher one that will do")
    return f"{listed(parts)}: {_added(ways)}" if len(ways) > 1 else parts[0]


def _sum_of_ways(lines: Sequence[PayLine]) -> str:
    ways = [line.ways for line in lines]
    if len(ways) > _MOST_TERMS:
        return count_text(sum(ways))
    return _added(ways)


def _added(counts: Sequence[int]) -> str:
    added = " + ".join(f"{count:,}" for count in counts)
    return f"{added} = {sum(counts):,}" if len(counts) > 1 else added


def _has_multipliers(table: PayTable) -> bool:
    return any(map(_is_multiplied, table.lines))


def _is_multiplied(line: PayLine) -> bool:
    return line.paid != line.prize * line.ways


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
    if table is None or _has_multipliers(table):
        return []
    wins = ratio(sum(line.ways for line in table.lines), math.prod(table.sizes))
    return _steps_for(table.lines) if wins == tutor.solver.chance(_WIN) else []


def _paid(line: PayLine) -> str:
    return f"{line.paid:,}" if _is_multiplied(line) else f"{line.prize:,} × {line.ways:,}"


def _step_to_the_ways(line: PayLine) -> str:
    return f"{line.pattern} pays {line.prize:,}: {line.counting}"


def _steps_for(lines: Sequence[PayLine]) -> list[str]:
    """The count of each rule, and what it pays if that is not plain."""
    steps = []
    for line in lines:
        step = _step_to_the_ways(line)
        if _is_multiplied(line):
            step += f" Some are multiplied, so they pay {line.paid:,} in all."
        steps.append(step)
    return _cut_short(steps)


def _cut_short(steps: list[str]) -> list[str]:
    if len(steps) <= _MOST_LINES:
        return steps
    return [*steps[:_MOST_SHOWN], f"And so on for {len(steps) - _MOST_SHOWN:,} more rules."]


def _table_for(tutor: Tutor, subject: Term, given: Term | None) -> PayTable | None:
    """The pay table under a condition, if a term is about the prize alone."""
    variables = leaves(subject)
    conditions = joined_by("and", given) if given else []
    known = [each for each in conditions if isinstance(each, ItemIs)]
    is_about_the_prize = all(isinstance(x, Named) and x.name in _OF_THE_PRIZE for x in variables)
    if not variables or not is_about_the_prize or len(known) < len(conditions):
        return None
    return tutor.structure.pay_table(known)
