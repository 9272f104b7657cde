"""Pearson's test of some pulls, or a table of counts, against a machine."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from slotwidget.catalog.mysteries import advertised
from slotwidget.classroom.fit_counts import counts_in_pulls, counts_in_table, is_counts
from slotwidget.classroom.pearson import Counts, pearson
from slotwidget.classroom.pool import Pool
from slotwidget.common.errors import SlotError
from slotwidget.common.formatting import decimal, rounded
from slotwidget.common.plots import LUCK, THEORY, keep_legible, labelled_axes, name_ticks
from slotwidget.common.tables import html_table
from slotwidget.common.wording import counted, listed
from slotwidget.experiments.sources import Source
from slotwidget.machine.machine import Machine
from slotwidget.play.game import Game
from slotwidget.questions.answer import Answer
from slotwidget.questions.problem import Definition

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

_LETTERS_ALONG_AN_AXIS = 40


def goodness_of_fit(
    pulls: object, machine: Source | Answer | None = None, *, by: str = "reel", **names: Definition
) -> Fit:
    """Test whether some pulls could have come from a machine. Follow-ups are left out.

    Args:
        pulls: A game, a pool, a mystery's sample, or any frame with a row for each pull. Or how
            often each value came up: a mapping, a Series, or a list in the distribution's order.
        machine: A machine, or a built-in one's name. For a game or a pool, theirs by default.
            Counts can also be tested against an urn, or an Answer that is a distribution.
        by: What is counted: "reel" for the symbols on each reel's middle row, "prize", or any
            other variable in the language of `ask`.
        **names: Words of your own for `by`, as for `ask`.

    >>> puzzle = sw.mystery(sw.classic(), "NJMSV-BHXJN")
    >>> sw.goodness_of_fit(puzzle.sample(600), sw.classic()).p_value < 0.05
    True
    >>> fit = sw.goodness_of_fit({0: 20, 1: 57, 2: 23}, sw.coins(2), by="count(H)")
    >>> round(fit.statistic, 2), round(fit.p_value, 3)
    (2.14, 0.343)
    """
    if isinstance(by, str) and (word := by.strip().casefold()) in ("reel", "prize"):
        by = word
    if names and by in ("reel", "prize"):
        raise SlotError(
            f"Nothing here is called {listed(names, 'or')}. Say what to count with by=."
        )
    if is_counts(pulls):
        name, parts = counts_in_table(pulls, machine, by, names)
    elif isinstance(machine, Answer):
        raise SlotError(
            "An answer is tested against a table of counts. For pulls, give the machine and the "
            'variable: goodness_of_fit(pulls, machine, by="sum(reels)").'
        )
    else:
        if isinstance(pulls, Game | Pool):
            games = [pulls] if isinstance(pulls, Game) else pulls.games.values()
            machine = _machine_of(games) if machine is None else machine
            pulls = pulls.to_frame()
        tested = advertised(machine)
        name, parts = tested.name, counts_in_pulls(pulls, tested, by, names)
    return Fit(name, int(parts[0].observed.sum()), parts)


class Fit:
    """Pearson's `statistic`, its `degrees` of freedom and the `p_value`, from so many `pulls`.

    If any count is expected to be small, the p-value comes from simulating the machine, with a
    fixed seed, and not from the chi-square curve. `method` says which.

    >>> puzzle = sw.mystery(sw.classic(), "NJMSV-BHXJN")
    >>> fit = sw.goodness_of_fit(puzzle.sample(600), sw.classic())
    >>> fit.pulls, fit.degrees, fit.method
    (600, 15, 'the chi-square curve')
    """

    def __init__(self, name: str = "", pulls: int = 0, parts: Sequence[Counts] = ()) -> None:
        if not (isinstance(parts, list) and parts and all(isinstance(p, Counts) for p in parts)):
            raise SlotError("A Fit is made by goodness_of_fit(pulls, machine). Call that instead.")
        self._name, self._parts, self.pulls = name, parts, pulls
        self.statistic, self.degrees, self.p_value, self.method = pearson(parts, pulls)

    def to_frame(self) -> pd.DataFrame:
        """The observed and the expected count of each outcome.

        >>> puzzle = sw.mystery(sw.classic(), "NJMSV-BHXJN")
        >>> fit = sw.goodness_of_fit(puzzle.sample(600), sw.classic())
        >>> fit.to_frame().loc["reel 3", "expected"].tolist()
        [100.0, 100.0, 100.0, 100.0, 100.0, 100.0]
        """
        import pandas as pd

        rows = [
            (part.name, *cell)
            for part in self._parts
            for cell in zip(part.outcomes, part.observed, part.expected, strict=True)
        ]
        columns = ["of", "outcome", "observed", "expected"]
        return pd.DataFrame(rows, columns=columns).set_index(["of", "outcome"])

    def plot(self, ax: Axes | None = None) -> Axes:
        """The observed counts as bars, with the expected ones marked. The title gives the pulls.

        >>> puzzle = sw.mystery(sw.classic(), "NJMSV-BHXJN")
        >>> fit = sw.goodness_of_fit(puzzle.sample(600), sw.classic())
        >>> fit.plot().get_title("left").partition(":")[0]
        'Classic bandit, 600 pulls'
        """
        title = f"{self._name}, {self._size}: p = {self._p_in_words}"
        ax = labelled_axes(ax, title, "", "Count")
        counts = self.to_frame().reset_index()
        places = np.arange(len(counts)) + counts["of"].factorize()[0]  # a gap between reels
        ax.bar(places, counts["observed"], color=LUCK, alpha=0.7, label="observed")
        ax.hlines(counts["expected"], places - 0.45, places + 0.45, THEORY, lw=2, label="expected")
        for part in self._parts:
            middle = places[counts["of"] == part.name].mean()
            along_the_top = ax.get_xaxis_transform()
            keep_legible(ax.text(middle, 0.95, part.name, ha="center", transform=along_the_top))
        is_crowded = len(counts) * counts["outcome"].str.len().max() > _LETTERS_ALONG_AN_AXIS
        style = {"rotation": 90, "fontsize": 8} if is_crowded else {}
        name_ticks(ax, places, counts["outcome"], **style)
        ax.margins(y=0.15)
        ax.legend(loc="upper left", bbox_to_anchor=(1, 1), borderaxespad=0, frameon=False)
        return ax

    def __repr__(self) -> str:
        return f"<Fit of {self._size} to {self._name!r}: p = {self._p_in_words}>"

    def _repr_html_(self) -> str:
        rows = [
            ("Pearson's statistic", decimal(self.statistic)),
            ("Degrees of freedom", self.degrees),
            (f"p-value, from {self.method}", self._p_in_words),
        ]
        return html_table(f"{self._size} against {self._name}", rows)

    @property
    def _size(self) -> str:
        return counted(self.pulls, self._parts[0].unit)

    @property
    def _p_in_words(self) -> str:
        return rounded(self.p_value, 2)


def _machine_of(games: Iterable[Game]) -> Machine:
    machine, *others = dict.fromkeys(game.machine for game in games)
    if others:
        names = listed(each.name for each in (machine, *others))
        raise SlotError(f"These games are on different machines: {names}. Pool each kind apart.")
    return machine
