"""The working for one of several machines: total probability, and Bayes' rule."""

import math
from collections.abc import Iterator
from typing import Any

from slotwidget.common.wording import counted
from slotwidget.questions.evidence import Evidence
from slotwidget.questions.solver import PICKED
from slotwidget.questions.sources import Mixture
from slotwidget.questions.space import ratio
from slotwidget.questions.terms import Term, joined, leaves
from slotwidget.results.display.numbers import equals, factor, out_of, rounded, worked_out, written
from slotwidget.results.working.tutor import Tutor

_MOST_TRIES = 10**6
_MOST_MACHINES = 8


def after_seeing(tutor: Tutor, evidence: Evidence) -> Iterator[str]:
    source, seen = tutor.solver.source, counted(evidence.pulls, tutor.pull)
    if not isinstance(source, Mixture):
        yield (
            f"Each {tutor.pull} is independent, so the {seen} seen make no difference to the next."
        )
        return
    yield (
        f"Bayes' rule: multiply each machine's chance by the chance that it gives the {seen} seen, "
        f"and scale those to add up to 1."
    )
    rows = zip(
        source.chances.strip,
        source.chances.weights,
        evidence.log_likelihoods,
        evidence.weights,
        strict=True,
    )
    for name, prior, log, weight in list(rows)[:_MOST_MACHINES]:
        before, after = (
            ratio(prior, sum(source.chances.weights)),
            ratio(weight, sum(evidence.weights)),
        )
        yield f"{name}: {written(before)} × {_from_log(log)}, which scales to {written(after)}."


def chance_over_machines(tutor: Tutor, event: Term, given: Term | None) -> Iterator[str]:
    both = joined("and", event, given) if given else event
    space, result = tutor.solver.space(both, PICKED), equals(tutor.chance(event, given))
    if leaves(both) == [PICKED]:
        yield (
            f"The chance that "
            f"{tutor.clause(event)}{f', given that {tutor.clause(given)},' if given else ''} "
            f"{result}."
        )
        return
    rows = {}
    for name in dict.fromkeys(space.columns[PICKED]):
        own = space.where([each == name for each in space.columns[PICKED]])
        rows[name] = (
            own.total,
            tutor.ways(given, own) if given else own.total,
            tutor.ways(both, own),
        )
    tries, kept, hits = map(sum, zip(*rows.values(), strict=True))
    common = math.gcd(*(n for row in rows.values() for n in row)) if isinstance(tries, int) else 0
    shown = list(rows.items())[:_MOST_MACHINES]
    if common and tries // common <= _MOST_TRIES:
        yield f"Picture {tries // common:,} tries, each with a machine picked afresh."
        for name, row in shown:
            used, meet, hit = (each // common for each in row)
            happens = f"In {meet if given else hit:,} of them, {tutor.clause(given or event)}"
            also = f", and in {hit:,} of those, {tutor.clause(event)}" * bool(
                given and leaves(event) != [PICKED]
            )
            yield f"{used:,} use {name}. {happens}{also}."
        kept, hits = kept // common, hits // common
    else:
        for name, (used, meet, hit) in shown:
            chance = written(ratio(meet if given else hit, used))
            yield (
                f"{name} is picked with chance {written(ratio(used, tries))}, "
                f"and then {tutor.clause(given or event)} with chance {chance}."
            )
    if given:
        rule = "Bayes' rule keeps only the tries that meet the condition"
        yield (
            f"{rule}, and asks in how many of them {tutor.clause(event)}: "
            f"{_divided(hits, kept, tries)} {result}."
        )
    else:
        yield f"The law of total probability adds up over the machines: {worked_out(hits, kept)}."


def _divided(hits: Any, kept: Any, tries: Any) -> str:
    if isinstance(kept, int) and kept <= _MOST_TRIES:
        return out_of(hits, kept)
    return f"{factor(ratio(hits, tries))} ÷ {factor(ratio(kept, tries))}"


def _from_log(log: float) -> str:
    if log > -700 or log == -math.inf:
        return rounded(math.exp(log))
    power, rest = divmod(log / math.log(10), 1)
    return f"{rounded(10**rest)}e−{-power:.0f}"
