"""Pearson's test of some pulls against a machine."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from slotwidget.catalog.mysteries import advertised
from slotwidget.classroom.observed import just_pulls, prizes_seen, symbols_seen
from slotwidget.classroom.pool import Pool
from slotwidget.common.arrays import Array
from slotwidget.common.checks import choice
from slotwidget.common.errors import SlotError
from slotwidget.common.plots import LUCK, THEORY, labelled_axes, name_ticks
from slotwidget.common.tables import html_table
from slotwidget.common.wording import counted, decimal, listed
from slotwidget.machine.machine import Machine, with_prizes
from slotwidget.machine.phrases import reel_columns
from slotwidget.machine.reel import weights_by_symbol
from slotwidget.play.game import Game
from slotwidget.results.odds import odds

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

_SAFE_EXPECTED = 10  # below this in any cell, the chi-square curve is not trusted
_LEAST_EXPECTED = 1
_REPLICAS = 9_999


def goodness_of_fit(
    pulls: Game | Pool | pd.DataFrame | pd.Series[Any],
    machine: Machine | None = None,
    *,
    by: Literal["reel", "prize"] = "reel",
) -> Fit:
    """Test whether some pulls could have come from a machine. Follow-ups are left out.

    Args:
        pulls: A game, a pool, a mystery's sample, or any frame with a row for each pull.
        machine: What they are tested against. For a game or a pool it is theirs, unless given.
        by: Count the symbols on each reel's middle row, or count the prizes.

    >>> puzzle = sw.mystery(sw.classic(), "NJMSV-BHXJN")
    >>> sw.goodness_of_fit(puzzle.sample(600), sw.classic()).p_value < 0.05
    True
    """
    if isinstance(pulls, Game | Pool):
        games = [pulls] if isinstance(pulls, Game) else pulls.games.values()
        machine = _machine_of(games) if machine is None else machine
        pulls = pulls.to_frame()
    machine = advertised(machine)
    by_reel = choice(by, ("reel", "prize"), "way to count") == "reel"
    if not by_reel:
        with_prizes(machine)
    frame = just_pulls(pulls, machine, by_reel=by_reel)
    parts = _reel_counts(frame, machine) if by_reel else [_prize_counts(frame, machine)]
    return Fit(machine.name, len(frame), parts)


@dataclass(frozen=True)
class _Counts:
    """One multinomial: a reel, or the prizes."""

    name: str
    outcomes: list[str]
    observed: Array
    expected: Array

    def statistic(self, observed: Array) -> Array:
        return np.asarray(((observed - self.expected) ** 2 / self.expected).sum(axis=-1))


class Fit:
    """Pearson's `statistic`, its `degrees` of freedom and the `p_value`, from so many `pulls`.

    If any count is expected to be small, the p-value comes from simulating the machine, with a
    fixed seed, and not from the chi-square curve. `method` says which.

    >>> puzzle = sw.mystery(sw.classic(), "NJMSV-BHXJN")
    >>> fit = sw.goodness_of_fit(puzzle.sample(600), sw.classic())
    >>> fit.pulls, fit.degrees, fit.method
    (600, 15, 'the chi-square curve')
    """

    def __init__(self, name: str = "", pulls: int = 0, parts: Sequence[_Counts] = ()) -> None:
        if not (isinstance(parts, list) and parts and all(isinstance(p, _Counts) for p in parts)):
            raise SlotError("A Fit is made by goodness_of_fit(pulls, machine). Call that instead.")
        self._name, self._parts, self.pulls = name, parts, pulls
        self.degrees = sum(int(np.count_nonzero(part.expected)) - 1 for part in parts)
        least = min(part.expected.min() for part in parts)
        if least == 0:
            self.statistic, self.p_value, self.method = float("inf"), 0.0, "an impossible result"
            return
        self.statistic = float(sum(part.statistic(part.observed) for part in parts))
        if least >= _SAFE_EXPECTED and self.degrees:
            from scipy import stats

            self.p_value = float(stats.chi2.sf(self.statistic, self.degrees))
            self.method = "the chi-square curve"
        else:
            rng = np.random.default_rng(1)
            replicas = sum(
                part.statistic(rng.multinomial(pulls, part.expected / pulls, _REPLICAS))
                for part in parts
            )
            as_extreme = int(np.sum(replicas >= self.statistic - 1e-9))
            self.p_value, self.method = (1 + as_extreme) / (1 + _REPLICAS), "simulation"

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
        """The observed counts as bars, with the expected ones marked.

        >>> puzzle = sw.mystery(sw.classic(), "NJMSV-BHXJN")
        >>> fit = sw.goodness_of_fit(puzzle.sample(600), sw.classic())
        >>> fit.plot().get_ylabel()
        'Count'
        """
        ax = labelled_axes(ax, f"{self._name}: p = {self._p_in_words}", "", "Count")
        counts = self.to_frame().reset_index()
        places = np.arange(len(counts)) + counts["of"].factorize()[0]  # a gap between reels
        ax.bar(places, counts["observed"], color=LUCK, alpha=0.7, label="observed")
        ax.hlines(counts["expected"], places - 0.45, places + 0.45, THEORY, lw=2, label="expected")
        for part in self._parts:
            middle = places[counts["of"] == part.name].mean()
            ax.text(middle, 0.95, part.name, ha="center", transform=ax.get_xaxis_transform())
        name_ticks(ax, places, counts["outcome"], rotation=90, fontsize=8)
        ax.margins(y=0.15)
        ax.legend(loc="lower right", bbox_to_anchor=(1, 1), borderaxespad=0, ncols=2, frameon=False)
        return ax

    def __repr__(self) -> str:
        return f"<Fit of {counted(self.pulls, 'pull')} to {self._name!r}: p = {self._p_in_words}>"

    def _repr_html_(self) -> str:
        rows = [
            ("Pearson's statistic", decimal(self.statistic)),
            ("Degrees of freedom", self.degrees),
            (f"p-value, from {self.method}", self._p_in_words),
        ]
        return html_table(f"{counted(self.pulls, 'pull')} against {self._name}", rows)

    @property
    def _p_in_words(self) -> str:
        return f"{self.p_value:.2g}"


def _machine_of(games: Iterable[Game]) -> Machine:
    machine, *others = dict.fromkeys(game.machine for game in games)
    if others:
        names = listed(each.name for each in (machine, *others))
        raise SlotError(f"These games are on different machines: {names}. Pool each kind apart.")
    return machine


def _reel_counts(frame: pd.DataFrame, machine: Machine) -> list[_Counts]:
    parts = []
    for number, (reel, column) in enumerate(zip(machine.reels, reel_columns(machine), strict=True)):
        seen = symbols_seen(frame, column, machine)
        weights = weights_by_symbol(reel)
        chances = {symbol: Fraction(w, sum(reel.weights)) for symbol, w in weights.items() if w}
        parts.append(_counts(f"reel {number + 1}", seen, chances))
    return parts


def _prize_counts(frame: pd.DataFrame, machine: Machine) -> _Counts:
    """The rarest prizes are counted together, or each would swamp the test when it came up."""
    distribution, least = odds(machine).distribution, Fraction(_LEAST_EXPECTED, len(frame))
    groups: list[list[int]] = []
    chances: list[Fraction] = []
    for prize, chance in distribution.items():
        if not groups or chances[-1] >= least:
            groups, chances = [*groups, []], [*chances, Fraction()]
        groups[-1].append(prize)
        chances[-1] += chance
    labels = [f"{g[0]:,}" + f" to {g[-1]:,}" * (len(g) > 1) for g in groups]
    label_of = {
        prize: label for group, label in zip(groups, labels, strict=True) for prize in group
    }
    grouped: Counter[str] = Counter()
    for prize, count in prizes_seen(frame).items():
        grouped[label_of.get(prize, str(prize))] += count
    return _counts("prize", grouped, dict(zip(labels, chances, strict=True)))


def _counts(name: str, seen: Counter[str], chances: Mapping[str, Fraction]) -> _Counts:
    outcomes = list(dict.fromkeys([*chances, *seen]))
    expected = [float(chances.get(outcome, 0) * seen.total()) for outcome in outcomes]
    return _Counts(name, outcomes, np.array([seen[each] for each in outcomes]), np.array(expected))
