"""Confidence intervals from many samples, against the mean that they are meant to catch."""

from __future__ import annotations

import math
import textwrap
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

import numpy as np

from slotwidget.common import budgets
from slotwidget.common.checks import exact, whole
from slotwidget.common.draws import seed_in_use
from slotwidget.common.errors import SlotError
from slotwidget.common.exact_numbers import Number
from slotwidget.common.formatting import decimal, equals, percent, written
from slotwidget.common.nouns import plural
from slotwidget.common.plots import LUCK, THEORY, add_legend, labelled_axes
from slotwidget.common.tables import html_table
from slotwidget.common.wording import counted, shown
from slotwidget.questions.estimating import simulated
from slotwidget.questions.solution import ParsedProblem
from slotwidget.questions.terms import Measure
from slotwidget.questions.vocabulary import Vocabulary

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

_MOST_RUNGS = 200
_HIGHEST_LEVEL = Fraction("0.999999")
_LARGEST_VALUE = 1e100  # its square must still fit in a float
_CAUGHT = "#64748b"


class Intervals:
    """The result of `intervals`: a t interval from each sample, and how many hold the exact mean.

    >>> sw.intervals(sw.coins(1, heads=1), "count(H)", pulls=10)
    <Intervals for E(count(H)): 100 of 100 hold 1, at a level of 95%, from 10 tosses each>
    """

    def __init__(
        self, parsed: ParsedProblem, pulls: int, samples: int, level: float, seed: int | None
    ) -> None:
        from scipy import stats

        if not isinstance(parsed, ParsedProblem):
            raise SlotError("Intervals are what sw.intervals(source, variable) gives. Call that.")
        pulls = whole(pulls, "The number of pulls in a sample", 2)
        samples = whole(samples, "The number of samples", 1)
        budgets.within(pulls * samples, budgets.SIMULATED_TRIALS, "Pulls × samples")
        self._level, self._seed = _checked_level(level), seed_in_use(seed)
        measure = _mean_of(parsed)
        (subject,) = measure.subjects
        self._target = f"{measure.name}({subject.span})"
        self._size = counted(pulls, "run" if measure.repeat else parsed.experiment.words.trial)
        with budgets.advising("The intervals need the exact mean, so choose a simpler variable."):
            self._mean = parsed.solver.number(measure)

        space = simulated(parsed.solver, measure, pulls * samples, self._seed)
        values = parsed.solver.numbers(subject, space)
        if not all(-_LARGEST_VALUE <= each <= _LARGEST_VALUE for each in {*values, self._mean}):
            raise subject.span.error("This can pass 10^100. Scale it down.")
        # Measured from the mean, a variable that never varies is not a miss by a rounding.
        errors = np.array(values, np.float64).reshape(samples, pulls) - float(self._mean)
        t = stats.t.ppf((1 + self._level) / 2, pulls - 1)
        self._margins = t * errors.std(axis=1, ddof=1) / math.sqrt(pulls)
        self._estimates = errors.mean(axis=1) + float(self._mean)
        self._covers = np.abs(errors.mean(axis=1)) <= self._margins

    @property
    def coverage(self) -> float:
        """The share of the intervals that hold the exact mean. A rare jackpot makes it poor.

        >>> sw.intervals(sw.classic(), "prize", pulls=50, samples=1000, seed=1).coverage < 0.7
        True
        """
        return float(self._covers.mean())

    @property
    def mean(self) -> Number:
        """The exact mean of the variable, or the chance of the event.

        >>> sw.intervals(sw.classic(), "win", pulls=50).mean
        Fraction(43, 216)
        """
        return self._mean

    @property
    def seed(self) -> int:
        """The seed in use, which repeats the samples under one version of NumPy.

        >>> sw.intervals(sw.classic(), "win", pulls=50, seed=7).seed
        7
        """
        return self._seed

    def to_frame(self) -> pd.DataFrame:
        """A row for each sample: its estimate, its interval, and whether that holds the mean.

        >>> list(sw.intervals(sw.classic(), "win", pulls=50).to_frame())
        ['estimate', 'low', 'high', 'covers']
        """
        import pandas as pd

        columns = {
            "estimate": self._estimates,
            "low": self._estimates - self._margins,
            "high": self._estimates + self._margins,
            "covers": self._covers,
        }
        return pd.DataFrame(columns, pd.RangeIndex(1, len(self._covers) + 1, name="sample"))

    def plot(self, ax: Axes | None = None) -> Axes:
        """A ladder of the first 200 intervals against the exact mean, with the misses marked.

        >>> sw.intervals(sw.classic(), "win", pulls=50).plot().get_ylabel()
        'Sample'
        """
        frame = self.to_frame()
        rungs = frame.head(_MOST_RUNGS)
        if ax is None:
            import matplotlib.pyplot as plt

            _, ax = plt.subplots(figsize=(7, 6), layout="constrained")  # a ladder needs height
        ax = labelled_axes(
            ax,
            textwrap.fill(f"{self._score} intervals hold {self._target}", 60),
            f"{self._level_in_words} t intervals, from {self._size} each",
            f"Sample (the first {_MOST_RUNGS})" if len(rungs) < len(frame) else "Sample",
        )
        for covers, colour, marker, size, label in (
            (True, _CAUGHT, "o", 2, "holds it"),
            (False, LUCK, "x", 5, "misses"),
        ):
            some = rungs[rungs["covers"] == covers]
            ax.hlines(some.index, some["low"], some["high"], colour, lw=1 if covers else 1.8)
            ax.plot(some["estimate"], some.index, marker, color=colour, ms=size, label=label)
        ax.axvline(float(self._mean), color=THEORY, label=f"exact, {written(self._mean)}")
        ax.set_ylim(len(rungs) + 1, 0)
        ax.locator_params(axis="y", integer=True)
        ax.grid(visible=False)
        add_legend(ax, loc="upper left", bbox_to_anchor=(1, 1))
        return ax

    def __repr__(self) -> str:
        return (
            f"<Intervals for {self._target}: {self._score} hold {written(self._mean)}, "
            f"at a level of {self._level_in_words}, from {self._size} each>"
        )

    def _repr_html_(self) -> str:
        misses = self._estimates[~self._covers]
        too_low = int((misses < float(self._mean)).sum())
        rows = [
            ("Exact value", equals(self._mean).removeprefix("= ")),
            ("Confidence claimed", self._level_in_words),
            ("Intervals that hold it", f"{self._score}, {percent(self.coverage)}"),
            ("Too low", f"{too_low:,}"),
            ("Too high", f"{len(misses) - too_low:,}"),
        ]
        return html_table(f"t intervals for {self._target}, from {self._size} each", rows)

    @property
    def _score(self) -> str:
        return f"{self._covers.sum():,} of {len(self._covers):,}"

    @property
    def _level_in_words(self) -> str:
        return f"{decimal(100 * self._level, 4)}%"


def _checked_level(level: object) -> float:
    share = exact(level)
    if share is None or not 0 < share <= _HIGHEST_LEVEL:
        raise SlotError(
            f"The level must be above 0 and at most {float(_HIGHEST_LEVEL)}, such as 0.95 for 95%, "
            f"not {shown(level)}."
        )
    return float(share)


def _mean_of(parsed: ParsedProblem) -> Measure:
    """The measure E(X) or P(A), whether that was typed or just X or A."""
    term, words = parsed.term, Vocabulary(parsed.experiment)
    if parsed.experiment.hypotheses:
        raise SlotError(
            "One of several is picked once, so a sample would estimate that one's mean, and not "
            f"the mean of them all. Give one of the {plural(parsed.experiment.words.device)}."
        )
    if not isinstance(term, Measure) or term.name not in ("", "E", "P") or len(term.subjects) > 1:
        raise term.span.error(
            f"An interval is for a mean or a chance. Give one variable or one event, as in "
            f"{words.example('E')} or {words.example('P')}."
        )
    if term.given:
        raise term.given.span.error(
            "A condition would leave the samples with different sizes. Leave it out."
        )
    (subject,) = term.subjects
    if subject.kind == "symbol":
        raise subject.span.error(words.not_a_number(subject))
    return replace(term, name="P" if subject.kind == "event" else "E")
