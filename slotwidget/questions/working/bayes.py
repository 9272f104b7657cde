"""The working for one of several hypotheses: total probability, and Bayes' rule."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from slotwidget.common.exact_numbers import ratio
from slotwidget.common.formatting import rounded, scientific, worked_out, written
from slotwidget.common.nouns import plural
from slotwidget.common.wording import counted
from slotwidget.questions.evidence import Evidence
from slotwidget.questions.space import Space, Weight
from slotwidget.questions.terms import PICKED, Term, joined, leaves
from slotwidget.questions.working.equations import quotient
from slotwidget.questions.working.tutor import Tutor

_MOST_TRIES = 10**6
_MOST_LISTED = 8
_LEAST_LOG_OF_A_FLOAT = -700


class _Branch(NamedTuple):
    """One hypothesis's weight, the part of that which meets the condition, and the event too."""

    name: str
    picked: Weight
    met: Weight
    hits: Weight


def after_seeing(tutor: Tutor, evidence: Evidence) -> Iterator[str]:
    priors, trial = tutor.solver.experiment.hypotheses, tutor.words.trial
    seen, device = counted(evidence.trials, trial), tutor.words.device
    if not priors:
        yield f"Each {trial} is independent, so the {seen} seen cannot change the next."
        return
    yield (
        f"Bayes' rule: multiply each {device}'s chance by the chance that it gives the {seen} "
        f"seen, and scale those to add up to 1."
    )
    total_before = sum(each.weight for each in priors)
    total_after = sum(each.weight for each in evidence.posterior)
    for at, prior in enumerate(priors[:_MOST_LISTED]):
        before = written(ratio(prior.weight, total_before))
        after = written(ratio(evidence.posterior[at].weight, total_after))
        likelihood = _from_log(evidence.log_likelihoods[at])
        yield f"{prior.name}: {before} × {likelihood}, which scales to {after}."
    yield from _and_so_on(tutor, len(priors))


def chance_over_hypotheses(tutor: Tutor, event: Term, given: Term | None) -> Iterator[str]:
    both = joined("and", event, given) if given else event
    if _is_about_the_pick(both):
        condition = f", given that {tutor.clause(given)}," if given else ""
        chance = written(tutor.solver.chance(event, given))
        yield f"The chance that {tutor.clause(event)}{condition} is {chance}."
        return
    branches = _branches(tutor, tutor.solver.space(both, PICKED), both, given)
    if given and _is_about_the_pick(given):  # which is a plain choice of machines, and no evidence
        yield f"Only the tries where {tutor.clause(given)} count now."
        branches, given = [branch for branch in branches if branch.met], None
    if counts := _as_small_counts(branches):
        branches = counts
        yield from _in_counts(tutor, branches, event, given)
    else:
        yield from _in_chances(tutor, branches, event, given)
    yield from _and_so_on(tutor, len(branches))
    yield _conclusion(tutor, branches, event, given)


def _is_about_the_pick(event: Term) -> bool:
    return leaves(event) == [PICKED]


def _branches(tutor: Tutor, space: Space, both: Term, given: Term | None) -> list[_Branch]:
    branches, names = [], space.columns[PICKED]
    for name in dict.fromkeys(names):
        own = space.where([each == name for each in names])
        met = tutor.solver.weight(given, own) if given else own.total
        branches.append(_Branch(str(name), own.total, met, tutor.solver.weight(both, own)))
    return branches


def _as_small_counts(branches: list[_Branch]) -> list[_Branch] | None:
    """The branches in lowest terms, if that makes few enough tries to picture."""
    weights = [weight for each in branches for weight in (each.picked, each.met, each.hits)]
    if any(isinstance(weight, float) for weight in weights):
        return None
    common = math.gcd(*map(int, weights))
    if sum(branch.picked for branch in branches) // common > _MOST_TRIES:
        return None
    return [
        _Branch(name, picked // common, met // common, hits // common)
        for name, picked, met, hits in branches
    ]


def _in_counts(
    tutor: Tutor, branches: list[_Branch], event: Term, given: Term | None
) -> Iterator[str]:
    tries = counted(int(sum(branch.picked for branch in branches)), "try")
    if len(branches) > 1:
        yield f"Picture {tries}, each with a {tutor.words.device} picked afresh."
    else:
        yield f"Picture {tries}."
    for branch in branches[:_MOST_LISTED]:
        if given is None:
            happens = f"In {branch.hits:,} of them, {tutor.clause(event)}"
        else:
            happens = f"In {branch.met:,} of them, {tutor.clause(given)}"
            if not _is_about_the_pick(event):
                happens += f", and in {branch.hits:,} of those, {tutor.clause(event)}"
        yield f"The {tutor.words.device} is {branch.name} in {branch.picked:,}. {happens}."


def _in_chances(
    tutor: Tutor, branches: list[_Branch], event: Term, given: Term | None
) -> Iterator[str]:
    tries = sum(branch.picked for branch in branches)
    for branch in branches[:_MOST_LISTED]:
        then = ratio(branch.met if given else branch.hits, branch.picked or 1)
        yield (
            f"The {tutor.words.device} is {branch.name} "
            f"with chance {written(ratio(branch.picked, tries))}, "
            f"and then {tutor.clause(given or event)} with chance {written(then)}."
        )


def _and_so_on(tutor: Tutor, hypotheses: int) -> Iterator[str]:
    if hypotheses > _MOST_LISTED:
        yield f"And so on for {counted(hypotheses - _MOST_LISTED, f'more {tutor.words.device}')}."


def _conclusion(tutor: Tutor, branches: list[_Branch], event: Term, given: Term | None) -> str:
    tries = sum(branch.picked for branch in branches)
    met = sum(branch.met for branch in branches)
    hits = sum(branch.hits for branch in branches)
    if given is None and len(branches) == 1:
        return f"So the chance is {worked_out(hits, met)}."
    if given is None:
        devices = plural(tutor.words.device)
        return f"The law of total probability adds up over the {devices}: {worked_out(hits, met)}."
    if isinstance(met, int) and met <= _MOST_TRIES:
        share = worked_out(hits, met)
    else:
        share = quotient(ratio(hits, tries), ratio(met, tries), ratio(hits, met))
    rule = "Bayes' rule" if _is_about_the_pick(event) else "A conditional chance"
    return (
        f"{rule} keeps only the tries that meet the condition, and asks in what share of them "
        f"{tutor.clause(event)}: {share}."
    )


def _from_log(log: float) -> str:
    """A likelihood, which may be far too small for a float, from its natural logarithm."""
    if log > _LEAST_LOG_OF_A_FLOAT or log == -math.inf:
        return rounded(math.exp(log))
    power, rest = divmod(log / math.log(10), 1)
    return scientific(10**rest, int(power))
