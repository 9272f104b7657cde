"""The exact best nudge or respin for every window."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Literal

import numpy as np

from slotwidget.analysis.arrays import Array
from slotwidget.analysis.grid import Grid, window_grid
from slotwidget.analysis.odds import odds
from slotwidget.common.plots import LUCK, THEORY, labelled_axes
from slotwidget.common.tables import html_table
from slotwidget.common.wording import decimal, percent
from slotwidget.machine.follow_ups import follow_up_name
from slotwidget.machine.machine import Machine, check_machine

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


@dataclass(frozen=True)
class Choice:
    """A follow-up, or "pass" for none. Its worth is its expected prize less its cost."""

    kind: Literal["nudge", "respin", "pass"]
    reels: tuple[int, ...]
    worth: Fraction

    def __str__(self) -> str:
        return "No follow-up" if self.kind == "pass" else follow_up_name(self.kind, self.reels)


def best_play(machine: Machine) -> BestPlay:
    """Play that takes a follow-up only if its expected prize is above its cost."""
    return _best_play(check_machine(machine))


@lru_cache(maxsize=4)
def _best_play(machine: Machine) -> BestPlay:
    return BestPlay(machine)


class BestPlay:
    """The best choice in every window, and what it earns, at a bet of 1."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._taken = self._worth = Fraction()
        if machine._follow_ups:
            grid = self._grid
            best = np.zeros(grid.prizes.shape, grid.ways.dtype)
            # An index into the grid's follow-ups, or -1. A tie goes to the earlier.
            self._policy: Array = np.full(grid.prizes.shape, -1, np.int16)
            for number, follow_up in enumerate(grid.follow_ups):
                worth = grid.scaled_worth(follow_up)
                self._policy[worth > best] = number
                best = np.maximum(best, worth)
            self._taken = Fraction(int(grid.ways[self._policy >= 0].sum()), grid.total)
            self._worth = Fraction(int((grid.ways * best).sum()), grid.total**2)

    @cached_property
    def _grid(self) -> Grid:
        return window_grid(self._machine)

    @property
    def machine(self) -> Machine:
        return self._machine

    @property
    def rtp_without_skill(self) -> Fraction:
        """The return of pulls alone."""
        return odds(self._machine).rtp

    @property
    def follow_up_rate(self) -> Fraction:
        """The share of rounds in which a follow-up is worth taking."""
        return self._taken

    @property
    def gain(self) -> Fraction:
        """The chips gained in a round, on average. A loss is negative."""
        return (self.rtp_without_skill - 1) * self._machine.stake + self._worth

    @property
    def rtp(self) -> Fraction:
        """Chips won over chips spent, follow-ups included."""
        return 1 + self.gain / (self._machine.stake * (1 + self._taken))

    def advise(self, stops: Sequence[int]) -> list[Choice]:
        """Every choice in this window, best first."""
        at = self._machine._check_stops(stops)
        choices = [Choice("pass", (), Fraction())]
        if self._machine._follow_ups:
            grid = self._grid
            choices += [Choice(*each, grid.worth_at(each, at)) for each in grid.follow_ups]
        return sorted(choices, key=lambda choice: -choice.worth)

    def to_frame(self) -> pd.DataFrame:
        """For each choice, the chance that a pull leaves a window in which it is the best."""
        import pandas as pd

        chances = self._chances()
        return pd.DataFrame({"chance": list(chances.values())}, pd.Index([*chances], name="choice"))

    def plot(self, ax: Axes | None = None) -> Axes:
        """The return with and without skill."""
        ax = labelled_axes(ax, f"{self._machine.name}: what skill is worth", "", "Return, %")
        returns = [self.rtp_without_skill, self.rtp]
        heights = [100 * float(each) for each in returns]
        bars = ax.bar(["Pulls only", "Best play"], heights, color=[THEORY, LUCK], width=0.5)
        ax.bar_label(bars, [percent(each) for each in returns], padding=2)
        ax.axhline(100, color="grey", linewidth=0.8, linestyle="--")
        ax.margins(y=0.12)
        return ax

    def __repr__(self) -> str:
        without = f"{percent(self.rtp_without_skill)} without skill"
        return f"<BestPlay of {self._machine.name!r}: return {percent(self.rtp)}, {without}>"

    def _repr_html_(self) -> str:
        rows = [
            ("Return, pulls only", percent(self.rtp_without_skill), self.rtp_without_skill),
            ("Return, best play", percent(self.rtp), self.rtp),
            ("Rounds with a follow-up", percent(self._taken), self._taken),
            ("Gain in a round", decimal(self.gain, 3, signed=True), self.gain),
        ]
        return html_table(f"{self._machine.name}: best play", rows)

    def _chances(self) -> dict[str, Fraction]:
        chances = {str(Choice("pass", (), Fraction())): 1 - self._taken}
        if self._machine._follow_ups:
            grid = self._grid
            for number, follow_up in enumerate(grid.follow_ups):
                ways = int(grid.ways[self._policy == number].sum())
                chances[follow_up_name(*follow_up)] = Fraction(ways, grid.total)
        return chances
