"""A machine's PAR sheet, in exact fractions."""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any

from slotwidget.analysis.counting.near_misses import near_misses
from slotwidget.analysis.counting.rule_counts import RuleCounts, rule_counts
from slotwidget.analysis.counting.whole_pull import whole_pull
from slotwidget.catalog.mysteries import MachineLike, advertised
from slotwidget.common.formatting import one_in, percent
from slotwidget.common.plots import labelled_axes
from slotwidget.common.tables import html_table, html_text
from slotwidget.machine.machine import Machine, with_prizes
from slotwidget.machine.phrases import units_heading
from slotwidget.results.display import charts, par_sheet
from slotwidget.results.display.rule_working import rule_working
from slotwidget.results.free_spin_odds import FreeSpinOdds, free_spin_odds

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


def odds(machine: MachineLike) -> Odds:
    """The exact odds of one pull, with its free spins but with no follow-ups.

    The machine may be a `Machine`, a mystery, or a built-in machine's name.

    >>> sw.odds("classic")
    <Odds of 'Classic bandit': return 215/108 = 199.07%>
    """
    return Odds(machine)


@dataclass(frozen=True)
class RuleOdds:
    """A rule on the paid spin. With several lines, `ways` and `chance` add up over the lines."""

    pattern: str
    pays: int
    ways: int
    chance: Fraction
    share: Fraction  # of each chip staked, how much comes back through this rule
    _counts: RuleCounts = field(repr=False, compare=False)
    _index: int = field(repr=False)

    @property
    def one_in(self) -> Fraction | None:
        """N in "1 in N", or None if the rule never pays."""
        return 1 / self.chance if self.chance else None

    @property
    def working(self) -> str:
        """The count of the ways in words, with what higher prizes take away."""
        return rule_working(self._counts, self._index)


@dataclass(frozen=True)
class NearMisses:
    """A near miss has the top line on all reels but one, where it is just above or below.

    The apparent chances are those if every stop on the visible strip were equally likely.
    """

    pattern: str
    chance: Fraction
    apparent_chance: Fraction
    jackpot_chance: Fraction
    apparent_jackpot_chance: Fraction

    def __str__(self) -> str:
        return (
            f"{self.pattern} comes {one_in(self.jackpot_chance)}, though the strip suggests "
            f"{one_in(self.apparent_jackpot_chance)}. It is missed by one place "
            f"{one_in(self.chance)}, against {one_in(self.apparent_chance)}."
        )


class Odds:
    """A PAR sheet. Figures that need whole windows are worked out when first asked for.

    >>> sheet = sw.odds(sw.classic())
    >>> print(sheet.rtp, sheet.hit_rate)
    215/108 43/216
    """

    def __init__(self, machine: MachineLike) -> None:
        self._machine = with_prizes(advertised(machine))
        self._counts, self._pull = rule_counts(self._machine), whole_pull(self._machine)

    @property
    def machine(self) -> Machine:
        """The machine that was counted.

        >>> sw.odds(sw.classic()).machine.name
        'Classic bandit'
        """
        return self._machine

    @cached_property
    def rules(self) -> tuple[RuleOdds, ...]:
        """For each rule: pattern, pays, ways, chance, one_in, share and working.

        >>> rule = sw.odds(sw.classic()).rules[-1]
        >>> rule.pays, rule.ways, rule.chance
        (2, 30, Fraction(5, 36))
        """
        counts, total = self._counts, self.total_ways
        rows = enumerate(zip(self._machine.rules, counts.ways, counts.shares, strict=True))
        return tuple(
            RuleOdds(rule.pattern, rule.pays, ways, Fraction(ways, total), share, counts, index)
            for index, (rule, ways, share) in rows
        )

    @cached_property
    def free_spins(self) -> FreeSpinOdds | None:
        """The free spins' chance, award, offspring, length, prize, share and working, or None.

        >>> spins = sw.odds(sw.three_stars()).free_spins
        >>> print(spins.chance, spins.length, spins.share)
        1/27 27/2 13/27
        """
        return free_spin_odds(self._pull) if self._machine.free_spins else None

    @property
    def total_ways(self) -> int:
        """The number of equally likely results of a pull.

        >>> sw.odds(sw.classic()).total_ways
        216
        """
        return self._counts.total_ways

    @property
    def rtp(self) -> Fraction:
        """The return to player: the chips expected back for each chip staked.

        >>> sw.odds(sw.classic()).rtp
        Fraction(215, 108)
        """
        return self._pull.rtp

    @property
    def house_edge(self) -> Fraction:
        """The share of each stake that the machine expects to keep.

        >>> sw.odds(sw.classic(jackpot=25)).house_edge
        Fraction(11, 216)
        """
        return 1 - self.rtp

    @property
    def gain(self) -> Fraction:
        """The chips that a pull is expected to gain, at a bet of 1. A loss is negative.

        >>> sw.odds(sw.classic(jackpot=25)).gain
        Fraction(-11, 216)
        """
        return -self.house_edge * self._machine.stake

    @property
    def distribution(self) -> dict[int, Any]:
        """The chance of each number of chips that a pull can hand back, 0 included.

        They are fractions or, with free spins, floats that are good to 1e-9.

        >>> sw.odds(sw.classic()).distribution[250]
        Fraction(1, 216)
        """
        return self._pull.distribution.as_dict()

    @property
    def cut_off(self) -> float:
        """The total chance of the prizes that were too unlikely to keep in `distribution`.

        >>> sw.odds(sw.classic()).cut_off, sw.odds(sw.three_stars()).cut_off < 1e-11
        (0.0, True)
        """
        return self._pull.cut_off

    @property
    def hit_rate(self) -> Fraction:
        """The chance that the paid spin gives a prize or free spins.

        >>> sw.odds(sw.classic()).hit_rate
        Fraction(43, 216)
        """
        return self._pull.hit_rate

    @property
    def variance(self) -> Fraction:
        """The variance of the chips handed back for each chip staked.

        >>> round(float(sw.odds(sw.classic()).variance), 1)
        293.2
        """
        return self.prize_variance / self._machine.stake**2

    @property
    def prize_variance(self) -> Fraction:
        """The variance of the chips that a pull hands back, at a bet of 1.

        >>> coin = sw.Machine([["HEADS", "TAILS"]], "HEADS pays 20", stake=10)
        >>> print(sw.odds(coin).prize_variance, sw.odds(coin).variance)
        100 1
        """
        return self._pull.variance

    @property
    def disguised_losses(self) -> Fraction | float:
        """The chance of a loss disguised as a win: a prize below the stake. As in `distribution`.

        >>> round(float(sw.odds(sw.five_reel()).disguised_losses), 3)
        0.175
        """
        prizes = self._pull.distribution
        return prizes.chance((prizes.values > 0) & (prizes.values < self._machine.stake))

    @cached_property
    def near_misses(self) -> NearMisses | None:
        """The top prize's near misses, against what the strip suggests. None if stops are equal.

        >>> near = sw.odds(sw.near_miss()).near_misses
        >>> near.jackpot_chance, near.apparent_jackpot_chance
        (Fraction(5, 65536), Fraction(1, 4096))
        """
        if not (found := near_misses(self._machine)):
            return None
        rule, true, apparent = found
        chances = true.near_miss, apparent.near_miss, true.jackpot, apparent.jackpot
        return NearMisses(self._machine.rules[rule].pattern, *chances)

    def to_frame(self) -> pd.DataFrame:
        """A row for each rule and for any free spins, in fractions. The shares make the return.

        >>> sw.odds(sw.classic()).to_frame()["share"].sum()
        Fraction(215, 108)
        """
        import pandas as pd

        columns = ["rule", "pays", "ways", "chance", "one_in", "share"]
        rows = [row[: len(columns)] for row in par_sheet.rows(self)]
        return pd.DataFrame(rows, columns=columns).set_index("rule")

    def plot(self, ax: Axes | None = None) -> Axes:
        """The chance of each prize, on a logarithmic scale.

        >>> sw.odds(sw.classic()).plot().get_xlabel()
        'Chips handed back'
        """
        title = f"{self._machine.name}: the prize of one pull"
        handed_back = f"{units_heading(self._machine)} handed back"
        ax = labelled_axes(ax, title, handed_back, "Chance (log scale)")
        charts.draw_prizes(ax, self.distribution)
        return ax

    def __repr__(self) -> str:
        return f"<Odds of {self._machine.name!r}: return {self.rtp} = {percent(self.rtp, 2)}>"

    def _repr_html_(self) -> str:
        title = f"{self._machine.name}: exact odds of one pull"
        rows = [row.cells(self.total_ways) for row in par_sheet.rows(self)]
        prose = par_sheet.verdict(self), *par_sheet.remarks(self)
        return (
            html_table(title, rows, par_sheet.header(self))
            + html_table("", par_sheet.figures(self))
            + "".join(f"<p>{html_text(text)}</p>" for text in prose)
        )
