"""The working for one of several machines: total probability, and Bayes' rule."""

import math
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any, NamedTuple

from slotwidget.common.formatting import equals, factor, rounded, worked_out, written
from slotwidget.common.wording import counted
from slotwidget.questions.evidence import Evidence
from slotwidget.questions.solver import PICKED
from slotwidget.questions.sources import Mixture
from slotwidget.questions.space import ratio
from slotwidget.questions.terms import Term, joined, leaves
from slotwidget.questions.working.tutor import Tutor

_MOST_TRIES = 10**6
_MOST_MACHINES = 8


def after_seeing(tutor: Tutor, evidence: Evidence) -> Iterator[str]:
    source, seen = tutor.solver.source, counted(evidence.pulls, tutor.pull)
    if not isinstance(source, Mixture):
        yield f"Each {tutor.pull} is independent, so the {seen} seen cannot change the next."
        return
    yield (
        f"Bayes' rule: multiply each machine's chance by the chance that it gives the {seen} seen, "
        f"and scale those to add up to 1."
    )
    names, priors = source.chances.strip, source.chances.weights
    for at, name in enumerate(names[:_MOST_MACHINES]):
        before = written(ratio(priors[at], sum(priors)))
        after = written(ratio(evidence.weights[at], sum(evidence.weights)))
        likelihood = _from_log(evidence.log_likelihoods[at])
        yield f"{name}: {before} × {likelihood}, which scales to {after}."
    yield from _and_so_on(len(names))


class _Row(NamedTuple):
    """The weight of a machine, of the condition on it, and of the event too."""

    used: Any
    met: Any
    hits: Any


def chance_over_machines(tutor: Tutor, event: Term, given: Term | None) -> Iterator[str]:
    both = joined("and", event, given) if given else event
    space, chance = tutor.solver.space(both, PICKED), tutor.chance(event, given)
    if leaves(both) == [PICKED]:
        condition = f", given that {tutor.clause(given)}," if given else ""
        yield f"The chance that {tutor.clause(event)}{condition} is {written(chance)}."
        return
    rows = {}
    for name in dict.fromkeys(space.columns[PICKED]):
        own = space.where([each == name for each in space.columns[PICKED]])
        met = tutor.ways(given, own) if given else own.total
        rows[name] = _Row(own.total, met, tutor.ways(both, own))
    if given and leaves(given) == [PICKED]:  # which is a plain choice of machines, and no evidence
        yield f"Only the tries where {tutor.clause(given)} count now."
        rows, given = {name: row for name, row in rows.items() if row.met}, None
    is_whole = isinstance(space.total, int)
    common = math.gcd(*chain(*rows.values())) if is_whole else 1
    if is_whole and sum(row.used for row in rows.values()) // common <= _MOST_TRIES:
        rows = {name: _Row(*(each // common for each in row)) for name, row in rows.items()}
        yield from _in_counts(tutor, rows, event, given)
    else:
        yield from _in_chances(tutor, rows, event, given)
    yield from _and_so_on(len(rows))
    tries, kept, hits = map(sum, zip(*rows.values(), strict=True))
    if given:
        rule = "Bayes' rule" if leaves(event) == [PICKED] else "A conditional chance"
        yield (
            f"{rule} keeps only the tries that meet the condition, and asks in what share of them "
            f"{tutor.clause(event)}: {_divided(hits, kept, tries)}."
        )
    elif len(rows) > 1:
        yield f"The law of total probability adds up over the machines: {worked_out(hits, kept)}."
    else:
        yield f"So the chance is {worked_out(hits, kept)}."


def _in_counts(
    tutor: Tutor, rows: dict[str, _Row], event: Term, given: Term | None
) -> Iterator[str]:
    tries = counted(sum(row.used for row in rows.values()), "try")
    yield f"Picture {tries}{', each with a machine picked afresh' * (len(rows) > 1)}."
    for name, row in islice(rows.items(), _MOST_MACHINES):
        happens = f"In {row.met if given else row.hits:,} of them, {tutor.clause(given or event)}"
        if given and leaves(event) != [PICKED]:
            happens += f", and in {row.hits:,} of those, {tutor.clause(event)}"
        yield f"The machine is {name} in {row.used:,}. {happens}."


def _in_chances(
    tutor: Tutor, rows: dict[str, _Row], event: Term, given: Term | None
) -> Iterator[str]:
    tries = sum(row.used for row in rows.values())
    for name, row in islice(rows.items(), _MOST_MACHINES):
        picked, then = ratio(row.used, tries), ratio(row.met if given else row.hits, row.used or 1)
        yield (
            f"The machine is {name} with chance {written(picked)}, "
            f"and then {tutor.clause(given or event)} with chance {written(then)}."
        )


def _and_so_on(machines: int) -> Iterator[str]:
    if machines > _MOST_MACHINES:
        yield f"And so on for {counted(machines - _MOST_MACHINES, 'more machine')}."


def _divided(hits: Any, kept: Any, tries: Any) -> str:
    if isinstance(kept, int) and kept <= _MOST_TRIES:
        return worked_out(hits, kept)
    top, bottom = (factor(ratio(each, tries)) for each in (hits, kept))
    return f"{top} ÷ {bottom} {equals(ratio(hits, kept))}"


def _from_log(log: float) -> str:
    if log > -700 or log == -math.inf:
        return rounded(math.exp(log))
    power, rest = divmod(log / math.log(10), 1)
    return f"{rounded(10**rest)}e−{-power:.0f}"
