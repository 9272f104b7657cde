"""A question answered by simulation, with the estimate settling."""

from __future__ import annotations

import math
from collections import Counter
from typing import TYPE_CHECKING, Any

import numpy as np

from slotwidget.common import budgets
from slotwidget.common.budgets import TooLargeError
from slotwidget.common.checks import whole
from slotwidget.common.draws import seed_in_use
from slotwidget.common.errors import SlotError
from slotwidget.common.formatting import rounded, written
from slotwidget.common.plots import LUCK, THEORY, add_legend, labelled_axes, name_ticks
from slotwidget.common.tables import html_table
from slotwidget.common.wording import counted
from slotwidget.questions.estimating import Experiment, Trials, simulated
from slotwidget.questions.solution import Posed, Solved
from slotwidget.questions.space import Space
from slotwidget.questions.terms import Measure, measures

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_FEWER = "Simulate fewer pulls, or ask a simpler question."
_MOST_POINTS = 600
_MOST_NAMED_BARS = 30


def estimate(
    source: Any,
    question: str,
    *,
    pulls: int,
    seed: int | None = None,
    seen: Any = None,
    **names: Any,
) -> Trial:
    """Simulate a question that is too large for `ask`, whose other arguments it takes.

    >>> trial = sw.estimate(sw.coins(1), "E(1 / wait(reel 1 is H))", pulls=10_000, seed=1)
    >>> round(trial.value, 1)
    0.7
    """
    return Trial(Posed(source, question, seen, names), pulls, seed)


class Trial:
    """An estimate from simulated pulls. A comparison is estimated as its left side less its right.

    >>> sw.ask(sw.coins(1), "P(reel 1 is H/T)").simulate(100, seed=1)
    <Trial of P(reel 1 is H/T): 1 ± ?, from 100 pulls>
    """

    def __init__(self, posed: Posed, pulls: int, seed: int | None) -> None:
        if not isinstance(posed, Posed):
            raise SlotError("A Trial is what an answer's simulate() gives. Call that.")
        self._posed, what = posed, "The number of pulls"
        self._pulls = budgets.within(whole(pulls, what, 1), budgets.SIMULATED_TRIALS, what)
        self._seed = seed_in_use(seed)
        self._value: Any
        self._error: Any
        try:
            self._run()
        except TooLargeError as error:
            raise TooLargeError(str(error).replace(budgets.SIMULATE, _FEWER)) from None

    def _run(self) -> None:
        posed = self._posed

        def space_of(measure: Measure) -> Space:
            return simulated(posed.solver, measure, self._pulls, self._seed)

        if posed.listed:
            columns = Trials(posed.solver, posed.listed, space_of(posed.listed)).columns
            counts = Counter(zip(*columns, strict=True))
            size = counts.total()
            self._value = {key: count / size for key, count in posed.in_order(counts).items()}
            self._error = {key: math.sqrt(p * (1 - p) / size) for key, p in self._value.items()}
        else:
            self._experiment = Experiment(posed.solver, posed.term, space_of)
            self._value = float(self._experiment.running[-1])
            self._error = self._experiment.standard_error

    @property
    def value(self) -> Any:
        """The estimate; NaN if no pull met the condition. For a distribution, each value's share.

        >>> sw.ask(sw.coins(1, heads=1), "reel 1").simulate(10, seed=1).value
        {'H': 1.0}
        """
        return self._value

    @property
    def standard_error(self) -> Any:
        """How far such an estimate typically is from the truth.

        >>> round(sw.ask(sw.coins(1), "P(reel 1 is H)").simulate(2500, seed=1).standard_error, 2)
        0.01
        """
        return self._error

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
        posed = self._posed
        if posed.listed:
            ax = labelled_axes(ax, posed.text, "", "Share")
            self._draw_shares(ax, posed.distribution if isinstance(posed, Solved) else None)
        else:
            ax = labelled_axes(
                ax, posed.text, f"{self._unit.capitalize()}s (log scale)", "Estimate so far"
            )
            times = np.unique(np.geomspace(1, self._pulls, _MOST_POINTS).round().astype(np.intp))
            ax.plot(times, self._experiment.running[times - 1], color=LUCK, label="simulated")
            if isinstance(posed, Solved):
                exact = posed.solver.value(self._experiment.question)
                ax.axhline(
                    float(exact), color=THEORY, linestyle="--", label=f"exact, {written(exact)}"
                )
            ax.set_xlim(1, max(self._pulls, 10))
            ax.set_xscale("log")
        add_legend(ax)
        return ax

    def __repr__(self) -> str:
        figures = (
            counted(len(self._value), "value")
            if self._posed.listed
            else " ± ".join(_figures(self._value, self._error))
        )
        return f"<Trial of {self._posed.text}: {figures}, from {counted(self._pulls, self._unit)}>"

    def _repr_html_(self) -> str:
        posed = self._posed
        values, errors = self._value, self._error
        if not posed.listed:
            values, errors = {posed.text: values}, {posed.text: errors}
        rows = [
            (written(key), *_figures(values[key], errors[key]))
            for key in [*values][:_MOST_NAMED_BARS]
        ]
        rows += [("…", "", "")] * (len(values) > _MOST_NAMED_BARS)
        return html_table(
            f"From {counted(self._pulls, self._unit)}", rows, ("", "Estimate", "Standard error")
        )

    @property
    def _unit(self) -> str:
        return "run" if any(each.repeat for each in measures(self._posed.term)) else "pull"

    def _draw_shares(self, ax: Axes, exact: dict[Any, Any] | None) -> None:
        keys = [*dict.fromkeys([*(exact or ()), *self._value])]
        is_named = len(keys) <= _MOST_NAMED_BARS or isinstance(keys[0], str | tuple)
        places = np.arange(len(keys)) if is_named else np.array(keys, np.float64)
        shares = [self._value.get(key, 0) for key in keys]
        if is_named:
            ax.bar(places, shares, color=LUCK, alpha=0.6, label="simulated")
            name_ticks(ax, places, map(written, keys), rotation=90 * (len(keys) > 12))
        else:
            seen = np.flatnonzero(shares)
            ax.vlines(
                places[seen], 0, np.take(shares, seen), color=LUCK, alpha=0.6, label="simulated"
            )
            ax.set_xlim(places[seen].min() - 1, places[seen].max() + 1)
        if exact:
            chances = [float(exact.get(key, 0)) for key in keys]
            ax.plot(
                places, chances, "o", color=THEORY, markersize=5 if is_named else 1.5, label="exact"
            )


def _figures(value: float, error: float) -> tuple[str, str]:
    """Trials that all agreed say nothing of how far off they may be."""
    spread = rounded(error, 2) if error > 0 else "?"
    return "none yet" if math.isnan(value) else rounded(value), spread
