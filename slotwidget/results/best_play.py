"""The exact best nudge or respin for every window."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Literal

from slotwidget.analysis.counting.whole_pull import whole_pull
from slotwidget.analysis.strategy.best_follow_ups import best_follow_ups
from slotwidget.catalog.mysteries import MachineLike, advertised
from slotwidget.common.formatting import percent
from slotwidget.common.plots import LUCK, THEORY, labelled_axes
from slotwidget.common.tables import html_table
from slotwidget.machine.follow_ups import offered
from slotwidget.machine.machine import Machine, check_stops, with_prizes
from slotwidget.machine.phrases import follow_up_name, signed_amount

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


_PASS = Choice("pass", (), Fraction())


def best_play(machine: MachineLike) -> BestPlay:
    """Play that takes a follow-up only if its expected prize is above its cost.

    The machine may be a `Machine`, a mystery, or a built-in machine's name.

    >>> sw.best_play("fruit")
    <BestPlay of 'Fruit machine': return 144.5%, 30.6% without skill>
    """
    return BestPlay(machine)


class BestPlay:
    """The best choice in every window, and what it earns, at a bet of 1.

    >>> best = sw.best_play(sw.fruit())
    >>> best.rtp > 1 > best.rtp_without_skill
    True
    """

    def __init__(self, machine: MachineLike) -> None:
        self._machine = machine = with_prizes(advertised(machine))
        self._best = best_follow_ups(machine) if offered(machine) else None

    @property
    def machine(self) -> Machine:
        """The machine that is played.

        >>> sw.best_play(sw.fruit()).machine.name
        'Fruit machine'
        """
        return self._machine

    @property
    def rtp_without_skill(self) -> Fraction:
        """The return of pulls alone.

        >>> sw.best_play(sw.fruit()).rtp_without_skill
        Fraction(15, 49)
        """
        return whole_pull(self._machine).rtp

    @property
    def follow_up_rate(self) -> Fraction:
        """The share of rounds in which a follow-up is worth taking.

        >>> round(float(sw.best_play(sw.fruit()).follow_up_rate), 3)
        0.388
        """
        return self._best.rate if self._best else Fraction()

    @property
    def gain(self) -> Fraction:
        """The chips gained in a round, on average. A loss is negative.

        >>> round(float(sw.best_play(sw.fruit()).gain), 3)
        0.618
        """
        skill = self._best.worth if self._best else 0
        return (self.rtp_without_skill - 1) * self._machine.stake + skill

    @property
    def rtp(self) -> Fraction:
        """Chips won over chips spent, follow-ups included.

        >>> round(float(sw.best_play(sw.fruit()).rtp), 3)
        1.445
        """
        return 1 + self.gain / (self._machine.stake * (1 + self.follow_up_rate))

    def advise(self, stops: Sequence[int]) -> list[Choice]:
        """Every choice in this window, best first.

        >>> print(sw.best_play(sw.fruit()).advise([0, 0, 0])[0])
        Nudge reels 1 and 2
        """
        at, choices = check_stops(self._machine, stops), [_PASS]
        if self._best:
            grid = self._best.grid
            choices += [Choice(*each, grid.worth_at(each, at)) for each in grid.follow_ups]
        return sorted(choices, key=lambda choice: -choice.worth)

    def to_frame(self) -> pd.DataFrame:
        """For each choice, the chance that a pull leaves a window in which it is the best.

        >>> sw.best_play(sw.fruit()).to_frame()["chance"].sum()
        Fraction(1, 1)
        """
        import pandas as pd

        chances = {str(_PASS): 1 - self.follow_up_rate}
        if best := self._best:
            for number, (kind, reels) in enumerate(best.grid.follow_ups):
                chances[follow_up_name(kind, reels)] = best.chance_of(number)
        index = pd.Index(list(chances), name="choice")
        return pd.DataFrame({"chance": list(chances.values())}, index)

    def plot(self, ax: Axes | None = None) -> Axes:
        """The return with and without skill.

        >>> sw.best_play(sw.fruit()).plot().get_ylabel()
        'Return, %'
        """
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
            ("Rounds with a follow-up", percent(self.follow_up_rate), self.follow_up_rate),
            ("Gain in a round", signed_amount(self._machine, self.gain), self.gain),
        ]
        return html_table(f"{self._machine.name}: best play", rows)
