"""The Ask tab's tally: a question put to the student's own pulls."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from slotwidget.common.wording import counted, percent
from slotwidget.machine.spin import Stops
from slotwidget.questions.terms import Measure, Payout, measures
from slotwidget.questions.trials import Experiment, Trials, observed
from slotwidget.results.display.english import English
from slotwidget.results.display.numbers import rounded, written
from slotwidget.results.solved import Solved
from slotwidget.screens.slot.protocol import Settling, Tally

_MOST_POINTS = 250
_MOST_ROWS = 12


def tally_of(answer: Solved, pulls: Sequence[Stops]) -> Tally:
    if not pulls or not measures(answer.term):
        return Tally(headline="No pulls yet" * (not pulls), detail="", table=[], settling=None)
    stops = list(np.array(pulls, np.intp).T)
    if answer.listed:
        return _shares(
            answer,
            Trials(answer.solver, answer.listed, observed(answer.solver, answer.listed, stops)),
        )
    experiment = Experiment(
        answer.solver, answer.term, lambda each: observed(answer.solver, each, stops)
    )
    exact, running = float(answer.solver.value(experiment.question)), experiment.running
    trials = experiment.trials.get(answer.term) if isinstance(answer.term, Measure) else None
    is_a_share = trials is not None and trials.measure.name == "P"
    headline = f"Your {_counted(answer, trials) if trials else counted(len(pulls), 'pull')}"
    if trials and is_a_share:
        headline = f"{sum(trials.columns[0]):,} of your {_counted(answer, trials)}"
    if not running.size or math.isnan(running[-1]):
        return Tally(
            headline=headline, detail="Pull more to get an estimate.", table=[], settling=None
        )
    so_far, truth = (
        percent(each) if is_a_share else rounded(each) for each in (running[-1], exact)
    )
    what = (
        "The left side less the right"
        if answer.term.kind == "event"
        else "That"
        if is_a_share
        else "Your estimate"
    )
    times = np.unique(np.linspace(0, running.size - 1, _MOST_POINTS).astype(np.intp))
    times = times[~np.isnan(running[times])]
    scale = 100 if is_a_share else 1
    settling = Settling(
        pulls=((times + 1) * (len(pulls) / running.size)).tolist(),
        values=(scale * running[times]).tolist(),
        exact=scale * exact,
        inPercent=is_a_share,
    )
    return Tally(
        headline=headline,
        detail=f"{what} is {so_far}, beside {truth} in theory.",
        table=[],
        settling=settling,
    )


def _counted(answer: Solved, trials: Trials) -> str:
    """'41 wins', '9 runs of 10 pulls'."""
    number, given, repeat = int(trials.meets.sum()), trials.measure.given, trials.measure.repeat
    if isinstance(given, Payout):
        return counted(number, "win")
    noun = "pull" if not repeat else "wait" if repeat.how == "wait" else "run"
    length = f" of {counted(repeat.pulls, 'pull')}" if repeat and repeat.pulls else ""
    where = f" where {English(answer.source).clause(given)}" if given else ""
    return counted(number, noun) + length + where


def _shares(answer: Solved, trials: Trials) -> Tally:
    seen = Counter(answer.in_order(Counter(zip(*trials.columns, strict=True))))
    chances = answer.distribution or {}
    likeliest = set(sorted(chances, key=chances.__getitem__)[-_MOST_ROWS:])
    rows = [
        [
            written(value),
            f"{seen[value]:,}",
            percent(seen[value] / (seen.total() or 1)),
            percent(chance),
        ]
        for value, chance in chances.items()
        if value in likeliest
    ]
    detail = f"The {_MOST_ROWS} likeliest values." * (len(chances) > _MOST_ROWS)
    table = [["", "seen", "share", "exact"], *rows]
    return Tally(
        headline=f"Your {_counted(answer, trials)}", detail=detail, table=table, settling=None
    )
