"""The odds of a machine's free spins, for its PAR sheet."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from operator import mul

from slotwidget.analysis.counting.whole_pull import WholePull, whole_pull
from slotwidget.common.formatting import (
    decimal,
    one_in,
    percent,
    rounded,
)
from slotwidget.common.pen import Pen, fine_enough
from slotwidget.machine.machine import Machine
from slotwidget.machine.phrases import units

_LONGEST_FRACTION = 9  # characters, in one that a student could work with


@dataclass(frozen=True)
class FreeSpinOdds:
    """How often free spins come, how long they last and what they return, all exactly."""

    chance: Fraction  # that a paid spin awards some
    award: Fraction  # how many, on average, when it does
    offspring: Fraction  # how many more each free spin awards, on average
    prize: Fraction  # of one free spin, on average, at a bet of 1
    _machine: Machine = field(repr=False, compare=False)

    @property
    def length(self) -> Fraction:
        """How many are played from one award, on average."""
        return self.award / (1 - self.offspring)

    @property
    def share(self) -> Fraction:
        """Of each chip staked, how much comes back through free spins."""
        return self.chance * self.length * self.prize / self._machine.stake

    @property
    def working(self) -> str:
        """The share, step by step, with its geometric series."""
        if not self.chance:
            return "The reels never show enough scatters to award any."
        stake = self._machine.stake
        pen, ending = _step(
            self.share, lambda p, n, x: p * n * x / stake, self.chance, self.length, self.prize
        )
        chance, length, prize = map(pen.number, (self.chance, self.length, self.prize))
        award = pen.number(self.award)
        steps = [
            f"A paid spin awards free spins with chance {chance}, and then {award} on average."
        ]
        if self.offspring:
            steps.append(self._series_working())
        per_stake = f" ÷ {stake:,}" if stake > 1 else ""
        steps.append(self._prize_working())
        steps.append(f"Their share is {chance} × {length} × {prize}{per_stake} {ending}.")
        return " ".join(steps)

    def _series_working(self) -> str:
        """How many free spins come of one award, when each can award more."""
        descendants = 1 / (1 - self.offspring)
        pen, in_all = _step(descendants, lambda m: 1 / (1 - m), self.offspring)
        m = pen.number(self.offspring)
        sign = "≈" if pen.has_rounded else "="
        pen, length = _step(self.length, mul, self.award, descendants)
        award = pen.number(self.award)
        return (
            f"Each of them awards m {sign} {m} more on average, so one leads "
            f"to 1 + m + m² + … = 1 ÷ (1 − m) {in_all} in all, "
            f"and {award} lead to {award} × {pen.number(descendants)} {length}."
        )

    def _prize_working(self) -> str:
        """The mean prize of a free spin, before and after the multiplier."""
        machine, terms = self._machine, self._machine.free_spins
        assert terms
        start = f"In {units(machine)}, a free spin"
        if terms.reels:
            start += " on its own reels"
        if terms.multiplier == 1:
            return f"{start} pays {Pen(longest=_LONGEST_FRACTION).number(self.prize)} on average."
        shares = zip(machine.rules, whole_pull(machine).free_shares, strict=True)
        flat = sum((share for rule, share in shares if rule.flat), Fraction()) * machine.stake
        plain = (self.prize - flat) / terms.multiplier
        pen, ending = _step(self.prize, lambda x, y: x * terms.multiplier + y, plain, flat)
        before = pen.number(plain)
        aside = f", and {pen.number(flat)} in flat prizes" if flat else ""
        added = f" + {pen.number(flat)}" if flat else ""
        return (
            f"{start} pays {before} on average before its multiplier of {terms.multiplier:,}"
            f"{aside}. That makes {before} × {terms.multiplier:,}{added} {ending}."
        )

    def __str__(self) -> str:
        if not self.chance:
            return f"Free spins never come. {self.working}"
        return (
            f"Free spins come on {one_in(self.chance)} pulls, last {decimal(self.length, 1)} "
            f"spins on average, and return {percent(self.share)} of all that is staked."
        )


def free_spin_odds(pull: WholePull) -> FreeSpinOdds:
    """The free spins' part of a whole pull's odds."""
    chance, prize = pull.trigger_chance, sum(pull.free_shares, Fraction()) * pull.machine.stake
    award = pull.awarded / chance if chance else Fraction()
    return FreeSpinOdds(chance, award, pull.offspring, prize, pull.machine)


def _step(
    result: Fraction, by_hand: Callable[..., Fraction], *numbers: Fraction
) -> tuple[Pen, str]:
    """The pen for the numbers of one step, and the step's ending: '= 4/3' or '≈ 1.333'."""

    def misleads(pen: Pen) -> bool:
        return rounded(by_hand(*map(pen.as_read, numbers))) != rounded(result)

    pen = fine_enough(Pen(longest=_LONGEST_FRACTION), misleads)
    if all(pen.as_read(number) == number for number in (*numbers, result)):
        return pen, f"= {pen.number(result)}"
    return pen, f"≈ {rounded(result)}"
