"""The Ask panel's tally: a question put to the student's own trials."""

import math
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from typing import TypedDict

import numpy as np

from slotwidget.common.budgets import TooLargeError
from slotwidget.common.exact_numbers import Number
from slotwidget.common.formatting import percent, places_for, rounded, written
from slotwidget.common.nouns import plural
from slotwidget.common.wording import counted
from slotwidget.questions.english import English
from slotwidget.questions.estimating import Estimator, Record, Sample, observed
from slotwidget.questions.quantiles import is_a_quantile, level_of
from slotwidget.questions.solution import Solution
from slotwidget.questions.solver import Solver
from slotwidget.questions.terms import Constant, Measure, joined, measures
from slotwidget.questions.words import Words

_MOST_POINTS = 250
_MOST_ROWS = 12
_MOST_PLACES = 4


class Settling(TypedDict):
    pulls: Sequence[float]
    values: Sequence[float]
    exact: float
    inPercent: bool
    trial: str  # the noun for one


class Tally(TypedDict):
    headline: str
    detail: str
    caveat: str  # what the tally leaves out
    table: Sequence[Sequence[str]]
    settling: Settling | None


def tally_of(solution: Solution, pulls: int, record: Record, as_advertised: bool) -> Tally:
    """The estimate from a record of so many pulls, beside the exact answer."""
    if not pulls:
        return _in_words(f"No {plural(solution.experiment.words.trial)} yet")
    if not measures(solution.term):
        return _in_words("")
    solver = solution.solver
    if solution.variables:
        sample = Sample(solver, solution.variables, observed(solver, solution.variables, record))
        return _shares(solution, sample, "advertised" if as_advertised else "exact")
    estimator = Estimator(solver, solution.term, lambda each: observed(solver, each, record))
    return _estimate(solution, estimator, pulls, "as advertised" if as_advertised else "in theory")


def verb_for(words: Words) -> str:
    """The word on the button that plays one trial: 'Pull', 'Roll', 'Draw'."""
    if words.trial == "paid spin":
        return "Pull"
    if words.trial == "trial":
        return "Draw" if words.draws and not words.variables else "Run"
    return words.trial.capitalize()


def _in_words(headline: str, detail: str = "") -> Tally:
    return Tally(headline=headline, detail=detail, caveat="", table=[], settling=None)


def _estimate(solution: Solution, estimator: Estimator, pulls: int, basis: str) -> Tally:
    term, running = solution.term, estimator.running
    exact = float(solution.solver.number(estimator.question))
    sample = estimator.samples[term] if isinstance(term, Measure) else None
    words = solution.experiment.words
    trials = _trials_counted(sample) if sample else counted(pulls, words.trial)
    if not running.size or math.isnan(running[-1]):
        so_far = trials if sample and not sample.meets.any() else counted(pulls, words.trial)
        return _in_words(f"{so_far} so far", f"{verb_for(words)} more to get an estimate.")
    is_a_share = sample is not None and sample.measure.name == "P"
    if sample and is_a_share:
        headline = f"{sample.columns[0].count(True):,} of your {trials}"
        comparison = f"That is {_percent(running[-1])}, beside {_percent(exact)}"
    else:
        headline = f"Your {trials}"
        what = "The left side less the right" if term.kind == "event" else "Your estimate"
        comparison = f"{what} is {rounded(running[-1])}, beside {rounded(exact)}"
    times = np.unique(np.linspace(0, running.size - 1, _MOST_POINTS).astype(np.intp))
    times = times[~np.isnan(running[times])]
    scale = 100 if is_a_share else 1
    settling = Settling(
        pulls=((times + 1) * (pulls / running.size)).tolist(),
        values=(scale * running[times]).tolist(),
        exact=scale * exact,
        inPercent=is_a_share,
        trial=words.trial,
    )
    detail = f"{comparison} {basis}."
    if estimator.interval:
        detail += f" From these alone: {estimator.interval}."
    ties = [_on_a_tie(solution.solver, each) for each in measures(term) if is_a_quantile(each)]
    caveat = " ".join(sentence for sentence in (words.caveat, *ties) if sentence)
    return Tally(headline=headline, detail=detail, caveat=caveat, table=[], settling=settling)


def _on_a_tie(solver: Solver, quantile: Measure) -> str:
    """A warning for a quantile that no number of trials can settle, as a die's median is."""
    subject, value, level = (
        quantile.subjects[0],
        solver.number(quantile),
        level_of(solver, quantile),
    )
    if isinstance(value, float):
        return ""
    limit = Constant("number", subject.span, Fraction(value))
    with suppress(TooLargeError):
        at_most = solver.chance(joined("<=", subject, limit), quantile.given)
        if at_most == level and solver.chance(joined("=", subject, limit), quantile.given):
            return (
                f"The chance of {written(value)} or less is exactly {written(level)}, so "
                f"{quantile.span} will go on hopping between {written(value)} and the next value."
            )
    return ""


def _shares(solution: Solution, sample: Sample, basis: str) -> Tally:
    seen, chances = sample.counts(), solution.distribution or {}
    likeliest = set(sorted(chances, key=chances.__getitem__)[-_MOST_ROWS:])
    table = [["", "seen", "share", basis]]
    for value, chance in chances.items():
        if value in likeliest:
            share = _percent(seen[value] / seen.total()) if seen.total() else "–"
            table.append([written(value), f"{seen[value]:,}", share, _percent(chance)])
    detail = f"The {_MOST_ROWS} likeliest values." if len(chances) > _MOST_ROWS else ""
    headline, caveat = f"Your {_trials_counted(sample)}", solution.experiment.words.caveat
    return Tally(headline=headline, detail=detail, caveat=caveat, table=table, settling=None)


def _trials_counted(sample: Sample) -> str:
    """The trials that meet the condition: '41 wins', '9 runs of 10 pulls'."""
    english = English(sample.solver.experiment.words)
    number, given, repeat = int(sample.meets.sum()), sample.measure.given, sample.measure.repeat
    if given and english.noun(given):
        return counted(number, english.noun(given))
    if repeat is None:
        trials = counted(number, english.words.trial)
    elif repeat.how == "wait":
        trials = counted(number, "wait")
    else:
        trials = f"{counted(number, 'run')} of {counted(repeat.trials, english.words.trial)}"
    return f"{trials} where {english.clause(given)}" if given else trials


def _percent(share: Number) -> str:
    """A share with two figures at least, or a chance of 0.061% would read as 0.1%."""
    places = places_for(100 * share, figures=2)
    return percent(share, min(max(places, 1), _MOST_PLACES))
