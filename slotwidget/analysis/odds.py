"""A machine's PAR sheet, in exact fractions."""

from __future__ import annotations

from contextlib import suppress
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from slotwidget.analysis.arrays import TooLargeError
from slotwidget.analysis.near_misses import NearMisses, near_misses
from slotwidget.analysis.rule_odds import RuleCounts, RuleOdds
from slotwidget.analysis.windows import prize_ways, total_ways
from slotwidget.common.plots import THEORY, labelled_axes
from slotwidget.common.tables import html_table, html_text
from slotwidget.common.wording import decimal, one_in, percent
from slotwidget.machine.machine import Machine, check_machine

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

STAKE_ROW = "stake back on any win"
_MOST_BARS = 24


def odds(machine: Machine) -> Odds:
    """The exact odds of one pull, with no follow-ups."""
    return _odds(check_machine(machine))


@lru_cache(maxsize=32)
def _odds(machine: Machine) -> Odds:
    return Odds(machine)


class Odds:
    """A PAR sheet. Figures that need whole windows are worked out when first asked for."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._counts = RuleCounts(machine)

    @property
    def machine(self) -> Machine:
        return self._machine

    @property
    def rules(self) -> tuple[RuleOdds, ...]:
        """For each rule: pattern, pays, ways, chance, one_in, share and working."""
        return self._counts.rows

    @property
    def total_ways(self) -> int:
        """The number of equally likely results of a pull."""
        return total_ways(self._machine)

    @cached_property
    def rtp(self) -> Fraction:
        """The return to player: the chips expected back for each chip staked."""
        prizes = sum((rule.share for rule in self.rules), Fraction())
        return prizes + self.hit_rate if self._machine.returns_stake else prizes

    @property
    def house_edge(self) -> Fraction:
        """The share of each stake that the machine expects to keep."""
        return 1 - self.rtp

    @property
    def distribution(self) -> dict[int, Fraction]:
        """The chance of each number of chips that a pull can hand back, 0 included."""
        total = self.total_ways
        return {prize: Fraction(ways, total) for prize, ways in prize_ways(self._machine).items()}

    @property
    def hit_rate(self) -> Fraction:
        """The chance of any prize."""
        return 1 - Fraction(prize_ways(self._machine).get(0, 0), self.total_ways)

    @property
    def variance(self) -> Fraction:
        """The variance of the chips handed back for each chip staked."""
        squares = sum(prize**2 * ways for prize, ways in prize_ways(self._machine).items())
        return Fraction(squares, self.total_ways * self._machine.stake**2) - self.rtp**2

    @property
    def disguised_losses(self) -> Fraction:
        """The chance of a loss disguised as a win: a prize below the stake."""
        stake, ways = self._machine.stake, prize_ways(self._machine)
        return Fraction(sum(ways[prize] for prize in ways if 0 < prize < stake), self.total_ways)

    @cached_property
    def near_misses(self) -> NearMisses | None:
        """The top prize's near misses, against what the strip suggests. None if stops are equal."""
        return near_misses(self._machine)

    def to_frame(self) -> pd.DataFrame:
        """A row for each rule, in exact fractions. The shares add up to the return."""
        import pandas as pd

        columns = ["rule", "pays", "ways", "chance", "one_in", "share"]
        return pd.DataFrame(self._rows(), columns=columns).set_index("rule")

    def plot(self, ax: Axes | None = None) -> Axes:
        """The chance of each prize, on a logarithmic scale."""
        title = f"{self._machine.name}: the prize of one pull"
        handed_back = f"{self._machine._units_heading} handed back"
        ax = labelled_axes(ax, title, handed_back, "Chance (log scale)")
        distribution = self.distribution
        prizes, chances = list(distribution), [*map(float, distribution.values())]
        if len(prizes) <= _MOST_BARS:
            bars = ax.bar([f"{prize:,}" for prize in prizes], chances, color=THEORY)
            ax.bar_label(bars, [percent(chance) for chance in chances], padding=2, fontsize=9)
        else:
            ax.plot(prizes, chances, ".", color=THEORY, markersize=4)
            ax.set_xscale("symlog")
            ax.set_xlim(left=-0.5)
        ax.set_yscale("log")
        ax.set_ylim(min(chances) / 2, 2)
        return ax

    def __repr__(self) -> str:
        return f"<Odds of {self._machine.name!r}: return {self.rtp} = {percent(self.rtp, 2)}>"

    def _repr_html_(self) -> str:
        header, *rows = self._sheet()
        return (
            html_table(f"{self._machine.name}: exact odds of one pull", rows, header)
            + html_table("", self._figures())
            + "".join(f"<p>{html_text(text)}</p>" for text in (self._verdict, *self._remarks()))
        )

    @property
    def _verdict(self) -> str:
        if self.rtp == 1:
            return "This machine is exactly fair: on average a pull gives back what it costs."
        side, moves = ("player", "gains") if self.rtp > 1 else ("house", "loses")
        amount = decimal(abs(self.house_edge) * 100, 1 if abs(self.house_edge) > 0.001 else 6)
        return (
            f"This machine favours the {side}: "
            f"on average a player {moves} {amount} of every 100 {self._machine._units} staked."
        )

    def _remarks(self) -> list[str]:
        """Whichever apply of bred near misses, disguised losses and rules that never pay."""
        near = self.near_misses
        remarks = [f"Near misses: {near}"] if near and near.chance > near.apparent_chance else []
        with suppress(TooLargeError):
            if self._machine.stake > 1 and (share := self.disguised_losses):
                remarks.append(
                    f"Losses disguised as wins: {percent(share, 2)} of pulls win less than they "
                    f"cost, which is {percent(share / self.hit_rate, 0)} of all wins."
                )
        return remarks + self._dead_rules()

    def _dead_rules(self) -> list[str]:
        return [
            f"{rule.pattern} can never pay: the reels cannot show it, or another prize always wins."
            for rule in self.rules
            if rule.pays and not rule.ways
        ]

    def _rows(self) -> list[tuple[str, int, int, Fraction, Fraction | None, Fraction]]:
        rows = [(r.pattern, r.pays, r.ways, r.chance, r.one_in, r.share) for r in self.rules]
        if self._machine.returns_stake and (hits := self.hit_rate):
            ways = int(hits * self.total_ways)
            rows.append((STAKE_ROW, self._machine.stake, ways, hits, 1 / hits, hits))
        return rows

    def _sheet(self) -> list[tuple[str, ...]]:
        """The table in words, header first."""
        how_often = "Chance" if len(self._machine.lines) == 1 else "Wins per pull"
        header: tuple[str, ...] = ("Line", "Pays", how_often, "That is", "Return")
        return [header] + [
            (
                *(pattern, f"{pays:,}", f"{ways:,}/{self.total_ways:,}"),
                one_in(chance),
                percent(share),
            )
            for pattern, pays, ways, chance, _, share in self._rows()
        ]

    def _figures(self) -> list[tuple[str, str, str]]:
        """The totals in words: name, rounded, exact."""
        shares = {"Return": self.rtp, "House edge": self.house_edge}
        rest = []
        try:
            shares["Hit rate"] = self.hit_rate
            rest.append(("Variance", decimal(self.variance), str(self.variance)))
        except TooLargeError:
            rest.append(("Hit rate and variance", "too large to count", "use simulate()"))
        return [(name, percent(share, 2), str(share)) for name, share in shares.items()] + rest
