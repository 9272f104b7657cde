"""The odds of a machine's free spins, for its PAR sheet."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from operator import mul

from slotwidget.analysis.counting.whole_pull import WholePull, whole_pull
from slotwidget.common.formatting import decimal, fraction_or_decimal, one_in, percent, places_for
from slotwidget.machine.machine import Machine
from slotwidget.machine.phrases import units

_FIGURES = range(5, 15)  # how many a rounded number in the working may have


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
        # From the result backwards, so that each step has the figures that the next one needs.
        stake = self._machine.stake
        share = _Printed.of(self.share)
        chance, length, prize = _operands(
            share, lambda p, n, x: p * n * x / stake, self.chance, self.length, self.prize
        )
        if self.offspring:
            award, descendants = _operands(length, mul, self.award, 1 / (1 - self.offspring))
            (offspring,) = _operands(descendants, lambda m: 1 / (1 - m), self.offspring)
            series = [
                f"Each of them awards m {offspring.equals} more on average, so one leads "
                f"to 1 + m + m² + … = 1 ÷ (1 − m) {descendants.equals} in all, "
                f"and {award} lead to {award} × {descendants} {length.equals}."
            ]
        else:
            award, series = length, []
        per_stake = f" ÷ {stake:,}" if stake > 1 else ""
        steps = [
            f"A paid spin awards free spins with chance {chance}, and then {award} on average.",
            *series,
            self._prize_working(prize),
            f"Their share is {chance} × {length} × {prize}{per_stake} {share.equals}.",
        ]
        return " ".join(steps)

    def _prize_working(self, prize: _Printed) -> str:
        """The mean prize of a free spin, before and after the multiplier."""
        machine, terms = self._machine, self._machine.free_spins
        assert terms
        start = f"In {units(machine)}, a free spin"
        if terms.reels:
            start += " on its own reels"
        if terms.multiplier == 1:
            return f"{start} pays {prize} on average."
        shares = zip(machine.rules, whole_pull(machine).free_shares, strict=True)
        flat = sum((share for rule, share in shares if rule.flat), Fraction()) * machine.stake
        plain = (self.prize - flat) / terms.multiplier
        before, unmultiplied = _operands(
            prize, lambda before, flat: before * terms.multiplier + flat, plain, flat
        )
        aside = f", and {unmultiplied} in flat prizes" if flat else ""
        added = f" + {unmultiplied}" if flat else ""
        return (
            f"{start} pays {before} on average before its multiplier of {terms.multiplier:,}"
            f"{aside}. That makes {before} × {terms.multiplier:,}{added} {prize.equals}."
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


@dataclass(frozen=True)
class _Printed:
    """A number as the working prints it: a short fraction, or else rounded to some places."""

    exact: Fraction
    places: int

    @classmethod
    def of(cls, number: Fraction, figures: int = _FIGURES[0]) -> _Printed:
        return cls(number, max(places_for(number, figures), 0) if number else 0)

    @property
    def value(self) -> Fraction:
        """The number that a reader sees."""
        return self.exact if self._is_fraction else round(self.exact, self.places)

    @property
    def equals(self) -> str:
        return f"= {self}" if self.value == self.exact else f"≈ {self}"

    @property
    def _is_fraction(self) -> bool:
        return fraction_or_decimal(self.exact) == str(self.exact)

    def __str__(self) -> str:
        if self._is_fraction:
            return fraction_or_decimal(self.exact)
        return decimal(self.value, self.places)


def _operands(result: _Printed, step: Callable[..., Fraction], *exact: Fraction) -> list[_Printed]:
    """The numbers of a step, with enough figures that working it by hand gives its result."""
    for figures in _FIGURES:
        operands = [_Printed.of(number, figures) for number in exact]
        by_hand = step(*(operand.value for operand in operands))
        if round(by_hand, result.places) == round(result.exact, result.places):
            break
    return operands
