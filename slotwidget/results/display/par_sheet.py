"""A PAR sheet in words, for the notebook, the Odds tab and the terminal alike."""

from __future__ import annotations

from contextlib import suppress
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from slotwidget.analysis.counting.whole_pull import whole_pull
from slotwidget.common.budgets import TooLargeError
from slotwidget.common.formatting import decimal, one_in, percent
from slotwidget.machine.phrases import amount, one_unit, signed_amount, units

if TYPE_CHECKING:
    from slotwidget.results.free_spin_odds import FreeSpinOdds
    from slotwidget.results.odds import Odds, RuleOdds


class Row(NamedTuple):
    """One row of a PAR sheet: a rule, the returned stake or the free spins."""

    pattern: str
    pays: int | Fraction  # for free spins, on average
    ways: int
    chance: Fraction
    one_in: Fraction | None
    share: Fraction
    rule: RuleOdds | FreeSpinOdds | None  # None for the returned stake

    @property
    def working(self) -> str:
        return self.rule.working if self.rule else "Every win also hands back the stake."

    def cells(self, total_ways: int) -> list[str]:
        """The row as text, to go under `header`."""
        often = f"{self.ways:,}/{total_ways:,}", one_in(self.chance)
        pays = f"{self.pays:,}" if isinstance(self.pays, int) else f"mean {decimal(self.pays, 1)}"
        return [self.pattern, pays, *often, percent(self.share)]


def header(odds: Odds) -> list[str]:
    """The headings of the sheet's columns."""
    machine = odds.machine
    how_often = "Wins per pull" if len(machine.lines) > 1 or machine.both_ways else "Chance"
    what = ["Run", "Pays each way"] if machine.ways else ["Line", "Pays"]
    return [*what, how_often, "That is", "Return"]


def rows(odds: Odds) -> list[Row]:
    """A row for each rule, and for any returned stake and free spins."""
    found = [
        Row(rule.pattern, rule.pays, rule.ways, rule.chance, rule.one_in, rule.share, rule)
        for rule in odds.rules
    ]
    if odds.machine.returns_stake and odds.hit_rate:
        hits = odds.hit_rate
        ways, stake = int(hits * odds.total_ways), odds.machine.stake
        found.append(Row("stake back on any win", stake, ways, hits, 1 / hits, hits, None))
    free = odds.free_spins
    if free and free.chance:
        ways, pays = int(free.chance * odds.total_ways), free.length * free.prize
        found.append(Row("free spins", pays, ways, free.chance, 1 / free.chance, free.share, free))
    return found


def figures(odds: Odds) -> list[tuple[str, str, str]]:
    """The totals: name, rounded, exact."""
    machine = odds.machine

    def share(name: str, value: Fraction) -> tuple[str, str, str]:
        return name, percent(value, 2), str(value)

    def spread(name: str, value: Fraction) -> tuple[str, str, str]:
        return name, decimal(value), str(value)

    gain = ("Expected gain of a pull", signed_amount(machine, odds.gain), str(odds.gain))
    means = [share("Return", odds.rtp), share("House edge", odds.house_edge), gain]
    try:
        return [
            *means,
            share("Hit rate", odds.hit_rate),
            spread(f"Variance of the prize, in {units(machine)}²", odds.prize_variance),
            spread(f"Variance per {one_unit(machine)} staked", odds.variance),
        ]
    except TooLargeError:
        return [*means, ("Hit rate and variance", "too large to count", "use simulate()")]


def verdict(odds: Odds) -> str:
    """A sentence on whom the machine favours, and by how much."""
    if odds.rtp == 1:
        return "This machine is exactly fair: on average a pull gives back what it costs."
    side, moves = ("player", "gains") if odds.rtp > 1 else ("house", "loses")
    edge = decimal(abs(odds.house_edge) * 100, 1 if abs(odds.house_edge) > 0.001 else 6)
    return (
        f"This machine favours the {side}: "
        f"on average a player {moves} {edge} of every {amount(odds.machine, 100)} staked."
    )


def remarks(odds: Odds) -> list[str]:
    """Remarks on any free spins, weighted near misses, disguised losses and dead rules."""
    found = [str(odds.free_spins)] if odds.free_spins else []
    if (near := odds.near_misses) and near.chance > near.apparent_chance:
        found.append(f"Near misses: {near}")
    with suppress(TooLargeError):
        if odds.machine.stake > 1 and (share := odds.disguised_losses):
            prizes = whole_pull(odds.machine).distribution
            wins = prizes.chance(prizes.values > 0)
            found.append(
                f"Losses disguised as wins: {percent(share, 2)} of pulls win less than they "
                f"cost, which is {percent(share / wins, 0)} of all wins."
            )
    return found + dead_rules(odds)


def dead_rules(odds: Odds) -> list[str]:
    """A warning for each rule that has a prize but can never pay it."""
    return [
        f"{rule.pattern} can never pay: the reels cannot show it, or another prize always wins."
        for rule, share in zip(odds.rules, whole_pull(odds.machine).shares, strict=True)
        if rule.pays and not share
    ]
