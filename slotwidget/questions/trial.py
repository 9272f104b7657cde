"""A question answered by simulation, with the estimate settling."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from slotwidget.common import budgets
from slotwidget.common.checks import whole
from slotwidget.common.draws import seed_in_use
from slotwidget.common.errors import SlotError
from slotwidget.common.formatting import rounded, written
from slotwidget.common.plots import LUCK, THEORY, add_legend, labelled_axes, name_ticks
from slotwidget.common.tables import html_table
from slotwidget.common.wording import counted
from slotwidget.questions.estimating import Estimator, Sample, simulated
from slotwidget.questions.solution import ParsedProblem, Solution
from slotwidget.questions.solver import Outcome
from slotwidget.questions.space import Space
from slotwidget.questions.terms import Measure, measures

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_FEWER = "Simulate fewer pulls, or ask a simpler question."
_MOST_POINTS = 600
_MOST_NAMED_BARS = 30


class _Estimate(NamedTuple):
    value: float
    error: float

    def figures(self) -> tuple[str, str]:
        """Both as text. Trials that all agreed say nothing of how far off they may be."""
        value = "none yet" if math.isnan(self.value) else rounded(self.value)
        return value, rounded(self.error, 2) if self.error > 0 else "?"


class Trial:
    """An estimate from simulated pulls. A comparison is estimated as its left side less its right.

    >>> sw.ask(sw.coins(1), "P(reel 1 is H/T)").simulate(100, seed=1)
    <Trial of P(reel 1 is H/T): 1 ± ?, from 100 tosses>
    """

    def __init__(self, parsed: ParsedProblem, pulls: int, seed: int | None) -> None:
        if not isinstance(parsed, ParsedProblem):
            raise SlotError("A Trial is what an answer's simulate() gives. Call that.")
        self._parsed, what = parsed, "The number of pulls"
        self._pulls = budgets.within(whole(pulls, what, 1), budgets.SIMULATED_TRIALS, what)
        self._seed = seed_in_use(seed)
        # One estimate for each value of a distribution, or else just one, under the question.
        self._estimates: dict[Outcome, _Estimate] = {}
        with budgets.advising(_FEWER):
            if parsed.variables:
                self._estimate_shares(parsed.variables)
            else:
                self._estimate_value()

    @property
    def value(self) -> Any:
        """The estimate; NaN if no pull met the condition. For a distribution, each value's share.

        >>> sw.ask(sw.coins(1, heads=1), "reel 1").simulate(10, seed=1).value
        {'H': 1.0}
        """
        values = {outcome: each.value for outcome, each in self._estimates.items()}
        return values if self._parsed.variables else values[self._parsed.question]

    @property
    def standard_error(self) -> Any:
        """The typical distance of such an estimate from the truth.

        >>> round(sw.ask(sw.coins(1), "P(reel 1 is H)").simulate(2500, seed=1).standard_error, 2)
        0.01
        """
        errors = {outcome: each.error for outcome, each in self._estimates.items()}
        return errors if self._parsed.variables else errors[self._parsed.question]

    @property
    def seed(self) -> int:
        """The seed in use, which repeats the run under one version of NumPy.

        >>> sw.ask(sw.coins(1), "P(reel 1 is H)").simulate(10, seed=7).seed
        7
        """
        return self._seed

    def plot(self, ax: Axes | None = None) -> Axes:
        """The estimate settling, or a distribution's shares, beside any exact answer.

        >>> sw.ask(sw.dice(1), "E(reel 1)").simulate(1000, seed=1).plot().get_ylabel()
        'Estimate so far'
        """
        if self._parsed.variables:
            ax = labelled_axes(ax, self._parsed.question, "", "Share")
            self._draw_shares(ax)
        else:
            across = f"{self._unit.capitalize()}s (log scale)"
            ax = labelled_axes(ax, self._parsed.question, across, "Estimate so far")
            self._draw_settling(ax)
        add_legend(ax)
        return ax

    def __repr__(self) -> str:
        question = self._parsed.question
        if self._parsed.variables:
            figures = counted(len(self._estimates), "value")
        else:
            value, error = self._estimates[question].figures()
            interval = self._estimator.interval
            figures = f"{value} ({interval})" if interval else f"{value} ± {error}"
        return f"<Trial of {question}: {figures}, from {counted(self._pulls, self._unit)}>"

    def _repr_html_(self) -> str:
        first = list(self._estimates.items())[:_MOST_NAMED_BARS]
        rows = [(written(outcome), *estimate.figures()) for outcome, estimate in first]
        if len(self._estimates) > _MOST_NAMED_BARS:
            rows.append(("…", "", ""))
        title = f"From {counted(self._pulls, self._unit)}"
        if not self._parsed.variables and self._estimator.interval:
            title += f": {self._estimator.interval}"
        return html_table(title, rows, ("", "Estimate", "Standard error"))

    @property
    def _unit(self) -> str:
        is_a_run = any(each.repeat for each in measures(self._parsed.term))
        return "run" if is_a_run else self._parsed.experiment.words.trial

    def _simulated(self, measure: Measure) -> Space:
        return simulated(self._parsed.solver, measure, self._pulls, self._seed)

    def _estimate_value(self) -> None:
        self._estimator = Estimator(self._parsed.solver, self._parsed.term, self._simulated)
        value, error = float(self._estimator.running[-1]), self._estimator.standard_error
        self._estimates[self._parsed.question] = _Estimate(value, error)

    def _estimate_shares(self, variables: Measure) -> None:
        counts = Sample(self._parsed.solver, variables, self._simulated(variables)).counts()
        size = counts.total()
        for outcome, count in counts.items():
            share = count / size
            self._estimates[outcome] = _Estimate(share, math.sqrt(share * (1 - share) / size))

    def _draw_settling(self, ax: Axes) -> None:
        times = np.unique(np.geomspace(1, self._pulls, _MOST_POINTS).round().astype(np.intp))
        ax.plot(times, self._estimator.running[times - 1], color=LUCK, label="simulated")
        if isinstance(self._parsed, Solution):
            exact = self._parsed.solver.number(self._estimator.question)
            ax.axhline(float(exact), color=THEORY, linestyle="--", label=f"exact, {written(exact)}")
        ax.set_xlim(1, max(self._pulls, 10))
        ax.set_xscale("log")

    def _draw_shares(self, ax: Axes) -> None:
        exact = self._parsed.distribution if isinstance(self._parsed, Solution) else None
        outcomes = list(dict.fromkeys([*(exact or ()), *self._estimates]))
        shares = [self._estimates.get(each, _Estimate(0, 0)).value for each in outcomes]
        if len(outcomes) <= _MOST_NAMED_BARS or isinstance(outcomes[0], str | tuple):
            places, dot = np.arange(len(outcomes), dtype=np.float64), 5.0
            ax.bar(places, shares, color=LUCK, alpha=0.6, label="simulated")
            name_ticks(ax, places, map(written, outcomes), rotation=90 if len(places) > 12 else 0)
        else:
            places, dot = np.array(outcomes, np.float64), 1.5
            seen = np.flatnonzero(shares)
            heights = np.take(shares, seen)
            ax.vlines(places[seen], 0, heights, color=LUCK, alpha=0.6, label="simulated")
            ax.set_xlim(places[seen].min() - 1, places[seen].max() + 1)
        if exact:
            chances = [float(exact.get(each, 0)) for each in outcomes]
            ax.plot(places, chances, "o", color=THEORY, markersize=dot, label="exact")
