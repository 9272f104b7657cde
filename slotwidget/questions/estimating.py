"""A question put to actual pulls, simulated or a student's own, and the estimates they give."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from slotwidget.common import budgets
from slotwidget.common.arrays import Array
from slotwidget.questions.pulls import these_pulls
from slotwidget.questions.solver import Solver
from slotwidget.questions.sources import Device, Urn, simplest
from slotwidget.questions.space import Space, ratio
from slotwidget.questions.terms import Measure, Operation, Repeat, Seen, Term, leaves, measures
from slotwidget.questions.values import RELATIONS

Summing = Callable[[Array], Array]

_LARGEST = 1e70  # whose fourth power, in a variance's standard error, still fits in a float
_ARITHMETIC: dict[str, Callable[..., Any]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": np.power,
    "negative": np.negative,
}


class Trials:
    """The trials of one measure, in order. A trial is a pull, a run of pulls or a wait."""

    def __init__(self, solver: Solver, measure: Measure, space: Space) -> None:
        self.measure, self.size = measure, len(space.weights)
        meets = solver.values(measure.given, space) if measure.given else [True] * self.size
        self.meets = np.array(meets, bool)
        self.columns = [solver.values(subject, space.where(meets)) for subject in measure.subjects]

    def estimates(self, summing: Summing) -> Array:
        """The measure over whichever sets of trials a way of summing adds up."""
        (x, centre), (y, _) = self._centred[0], self._centred[-1]
        count = summing(self.meets.astype(np.float64))

        def covariance(one: Array, other: Array) -> Array:
            return np.asarray(
                (summing(one * other) - summing(one) * summing(other) / count) / (count - 1)
            )

        if self.measure.name in ("P", "E"):
            return np.asarray(np.where(count > 0, summing(x) / count + centre, math.nan))
        if self.measure.name == "Corr":
            return np.asarray(covariance(x, y) / np.sqrt(covariance(x, x) * covariance(y, y)))
        return np.sqrt(covariance(x, x).clip(0)) if self.measure.name == "SD" else covariance(x, y)

    @cached_property
    def _centred(self) -> list[tuple[Array, float]]:
        """Each subject less its mean, with 0 for trials that miss the condition; and that mean."""
        pairs = []
        for subject, column in zip(self.measure.subjects, self.columns, strict=True):
            values, every = _floats(subject, column), np.zeros(self.size)
            centre = float(values.mean()) if column else 0.0
            every[self.meets] = values - centre
            pairs.append((every, centre))
        return pairs


class Experiment:
    """Estimates a whole question. A comparison is estimated as its left side less its right."""

    def __init__(
        self, solver: Solver, question: Term, space_of: Callable[[Measure], Space]
    ) -> None:
        if isinstance(question, Operation) and question.sign in RELATIONS:
            question = replace(question, kind="number", sign="-")
        if not measures(question) or any(each.kind == "event" for each in question.walk()):
            raise question.span.error(
                "Only a number such as P(…), or one comparison, can be estimated."
            )
        self.solver, self.question = solver, question
        self.trials = {each: Trials(solver, each, space_of(each)) for each in measures(question)}

    @cached_property
    def running(self) -> Array:
        """The estimate after each trial; NaN until there is one."""
        return self._estimates(np.cumsum)

    @property
    def standard_error(self) -> float:
        """By the jackknife, which for a plain mean or share is the textbook's s/√n."""
        left_out = self._estimates(lambda each: each.sum() - each)
        return math.sqrt((len(left_out) - 1) * np.var(left_out)) if len(left_out) > 1 else math.nan

    def _estimates(self, summing: Summing) -> Array:
        size = min(each.size for each in self.trials.values())

        def of(term: Term) -> Any:
            if isinstance(term, Measure):
                each = self.trials[term]  # a game makes fewer runs than pulls
                steps = np.arange(1, size + 1, dtype=np.int64) * each.size // max(size, 1)
                return each.estimates(summing)[steps - 1]
            if isinstance(term, Operation) and measures(term):
                return _ARITHMETIC[term.sign](*map(of, term.operands))
            return _floats(term, [self.solver.value(term)])[0]

        with np.errstate(all="ignore"):
            estimates = of(self.question)
        return np.asarray(np.where(np.isfinite(estimates), estimates, math.nan))


def _floats(term: Term, values: list[Any]) -> Array:
    if max(map(abs, values), default=0) > _LARGEST:
        raise term.span.error("This is too large a number to be estimated. Use a smaller one.")
    return np.array(values, np.float64)


def simulated(solver: Solver, measure: Measure, trials: int, seed: int) -> Space:
    """With one seed, every measure of a single pull is given the same pulls."""
    rng = np.random.default_rng(seed)
    picks = _drawn(rng, solver.weights, trials)
    spaces = []
    for device in np.unique(picks).tolist():
        count = int((picks == device).sum())
        if repeat := measure.repeat:
            space = Space({repeat: _repeated(solver, device, repeat, count, rng)}, [1] * count)
        else:
            stops = _spun(solver.devices[device], count, rng)
            space = _on_stops(solver, device, measure.terms, stops)
        spaces.append(solver.labelled(space, device))
    order = np.argsort(np.argsort(picks, kind="stable")).tolist()
    columns = {}
    for term in spaces[0].columns:
        by_machine = [value for space in spaces for value in space.columns[term]]
        columns[term] = [by_machine[at] for at in order]
    return Space(columns, [1] * trials)


def observed(solver: Solver, measure: Measure, stops: Sequence[Array]) -> Space:
    """A game's pulls, cut into runs or waits if the measure needs those."""
    if not (repeat := measure.repeat):
        return _on_stops(solver, 0, measure.terms, stops)
    each = solver.values(repeat.each, _on_stops(solver, 0, [repeat.each], stops))
    if repeat.how == "wait":
        values = np.diff(np.flatnonzero(each), prepend=-1).tolist()
    else:
        ends = range(repeat.pulls, len(each) + 1, repeat.pulls)
        values = [_as_asked(repeat, sum(each[end - repeat.pulls : end])) for end in ends]
    return Space({repeat: values}, [1] * len(values))


def _on_stops(solver: Solver, device: int, terms: Sequence[Term], stops: Sequence[Array]) -> Space:
    seen = [leaf for leaf in leaves(*terms) if isinstance(leaf, Seen)]
    return solver.labelled(these_pulls(solver.devices[device], seen, stops), device)


def _as_asked(repeat: Repeat, total: Any) -> Any:
    if repeat.how != "mean":
        return total
    share = ratio(total, repeat.pulls)
    return share if isinstance(share, float) else simplest(share)


def _repeated(
    solver: Solver, device: int, repeat: Repeat, count: int, rng: np.random.Generator
) -> list[Any]:
    space = solver.one_pull(device, repeat.each)
    ways = space.tally(solver.values(repeat.each, space))
    if repeat.how == "wait":
        if not ways.get(True):
            raise repeat.each.span.error("This may never happen, so the wait might never end.")
        return list(rng.geometric(ways[True] / space.total, count).tolist())
    budgets.within(count * len(ways), budgets.SIMULATED_CELLS, "Runs × the values of one pull")
    times = rng.multinomial(repeat.pulls, [each / space.total for each in ways.values()], count)
    return [_as_asked(repeat, total) for total in times.astype(object) @ np.array([*ways], object)]


def _spun(device: Device, count: int, rng: np.random.Generator) -> list[Array]:
    if not isinstance(device, Urn) or device.replace:
        return [_drawn(rng, reel.weights, count) for reel in device.reels]
    budgets.within(count * len(device.symbols), budgets.SIMULATED_CELLS, "Pulls × kinds of ball")
    left, draws = np.tile(np.array(device.balls.weights, np.int64), (count, 1)), []
    for _ in range(device.draws):
        edges = left.cumsum(axis=1)
        draws.append((rng.integers(edges[:, -1:], dtype=np.int64) >= edges).sum(axis=1))
        left[np.arange(count), draws[-1]] -= 1
    return draws


def _drawn(rng: np.random.Generator, weights: Sequence[Any], count: int) -> Array:
    total = sum(weights)
    return rng.choice(len(weights), count, p=[float(each / total) for each in weights])
