"""The Ask tab's tally: a question put to the student's own pulls."""

import math
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from slotwidget.common.formatting import percent, rounded, written
from slotwidget.common.watched import state_of
from slotwidget.common.wording import counted
from slotwidget.machine.spin import Stops
from slotwidget.play.game import Game
from slotwidget.questions.english import English
from slotwidget.questions.estimating import Experiment, Trials, observed
from slotwidget.questions.solution import Solved
from slotwidget.questions.terms import Measure, Payout, measures
from slotwidget.screens.slot.protocol import Settling, Tally

_MOST_POINTS = 250
_MOST_ROWS = 12
_MOST_PLACES = 4


def pull_more(game: Game, pulls: int, lifts_limit: bool) -> None:
    """A tally needs more pulls than the chips or the usual limit would allow."""
    state, wanted = state_of(game), game.pulls + pulls
    if game.max_pulls and wanted > game.max_pulls:
        if lifts_limit:
            game.max_pulls = None
        else:
            wanted = game.max_pulls
    if wanted <= game.pulls or state.has_quit:
        state.check_allowed("pull")
    game.play(wanted - game.pulls)
    if short := wanted - game.pulls:
        game.add_chips(short * game.machine.stake)
        game.play(short)


def tally_of(answer: Solved, pulls: Sequence[Stops], as_advertised: bool = False) -> Tally:
    if not pulls or not measures(answer.term):
        return _in_words("No pulls yet" * (not pulls))
    solver, stops = answer.solver, list(np.array(pulls, np.intp).T)
    if answer.listed:
        trials = Trials(solver, answer.listed, observed(solver, answer.listed, stops))
        return _shares(answer, trials, "advertised" if as_advertised else "exact")
    experiment = Experiment(solver, answer.term, lambda each: observed(solver, each, stops))
    return _estimate(
        answer, experiment, len(pulls), "as advertised" if as_advertised else "in theory"
    )


def _in_words(headline: str, detail: str = "") -> Tally:
    return Tally(headline=headline, detail=detail, table=[], settling=None)


def _estimate(answer: Solved, experiment: Experiment, pulls: int, basis: str) -> Tally:
    exact, running = float(answer.solver.value(experiment.question)), experiment.running
    trials = experiment.trials.get(answer.term) if isinstance(answer.term, Measure) else None
    is_a_share = trials is not None and trials.measure.name == "P"
    whose = _counted(answer, trials) if trials else counted(pulls, "pull")
    if not running.size or math.isnan(running[-1]):
        so_far = whose if trials and not trials.meets.any() else counted(pulls, "pull")
        return _in_words(f"{so_far} so far", "Pull more to get an estimate.")
    if trials and is_a_share:
        headline = f"{sum(trials.columns[0]):,} of your {whose}"
        comparison = f"That is {_percent(running[-1])}, beside {_percent(exact)}"
    else:
        headline = f"Your {whose}"
        what = "The left side less the right" if answer.term.kind == "event" else "Your estimate"
        comparison = f"{what} is {rounded(running[-1])}, beside {rounded(exact)}"
    times = np.unique(np.linspace(0, running.size - 1, _MOST_POINTS).astype(np.intp))
    times = times[~np.isnan(running[times])]
    scale = 100 if is_a_share else 1
    settling = Settling(
        pulls=((times + 1) * (pulls / running.size)).tolist(),
        values=(scale * running[times]).tolist(),
        exact=scale * exact,
        inPercent=is_a_share,
    )
    return Tally(headline=headline, detail=f"{comparison} {basis}.", table=[], settling=settling)


def _percent(share: float | Fraction) -> str:
    """With two figures at least, or a chance of 0.061% would read as 0.1%."""
    places = 1 - math.floor(math.log10(100 * float(share))) if float(share) else 1
    return percent(share, min(max(places, 1), _MOST_PLACES))


def _counted(answer: Solved, trials: Trials) -> str:
    """'41 wins', '9 runs of 10 pulls'."""
    number, given, repeat = int(trials.meets.sum()), trials.measure.given, trials.measure.repeat
    if isinstance(given, Payout):
        return counted(number, "win")
    noun = "pull" if not repeat else "wait" if repeat.how == "wait" else "run"
    length = f" of {counted(repeat.pulls, 'pull')}" if repeat and repeat.pulls else ""
    where = f" where {English(answer.source).clause(given)}" if given else ""
    return counted(number, noun) + length + where


def _shares(answer: Solved, trials: Trials, basis: str) -> Tally:
    seen = Counter(answer.in_order(Counter(zip(*trials.columns, strict=True))))
    chances = answer.distribution or {}
    likeliest = set(sorted(chances, key=chances.__getitem__)[-_MOST_ROWS:])
    rows = [
        [
            written(value),
            f"{seen[value]:,}",
            _percent(seen[value] / (seen.total() or 1)),
            _percent(chance),
        ]
        for value, chance in chances.items()
        if value in likeliest
    ]
    detail = f"The {_MOST_ROWS} likeliest values." * (len(chances) > _MOST_ROWS)
    table = [["", "seen", "share", basis], *rows]
    return Tally(
        headline=f"Your {_counted(answer, trials)}", detail=detail, table=table, settling=None
    )
