"""The odds of a machine's free spins, for its PAR sheet."""

from dataclasses import dataclass, field
from fractions import Fraction

from slotwidget.analysis.counting.whole_pull import WholePull
from slotwidget.common.formatting import decimal, fraction_or_decimal, one_in, percent
from slotwidget.machine.machine import Machine
from slotwidget.machine.phrases import units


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
        chance, award = fraction_or_decimal(self.chance), fraction_or_decimal(self.award)
        prize, length = fraction_or_decimal(self.prize), fraction_or_decimal(self.length)
        steps = [
            f"A paid spin awards free spins with chance {chance}, and then {award} on average."
        ]
        if self.offspring:
            offspring = fraction_or_decimal(self.offspring)
            descendants = fraction_or_decimal(1 / (1 - self.offspring))
            steps.append(
                f"Each of them awards m = {offspring} more on average, so one leads "
                f"to 1 + m + m² + … = 1 ÷ (1 − m) = {descendants} in all, "
                f"and {award} lead to {length}."
            )
        share = fraction_or_decimal(self.share)
        sign = "≈" if "." in chance + length + prize + share else "="
        per_stake = f" ÷ {self._machine.stake:,}" if self._machine.stake > 1 else ""
        steps += [
            f"In {units(self._machine)}, a free spin pays {prize} on average.",
            f"Their share is {chance} × {length} × {prize}{per_stake} {sign} {share}.",
        ]
        return " ".join(steps)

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
