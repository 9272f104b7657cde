"""What free spins add to a PAR sheet."""

from dataclasses import dataclass, field
from fractions import Fraction

from slotwidget.analysis.counting.whole_pull import WholePull
from slotwidget.common.formatting import decimal, one_in, percent
from slotwidget.machine.machine import Machine
from slotwidget.machine.phrases import units

_LONGEST_FRACTION = 9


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
        chance, award, prize, length = map(
            _figure, (self.chance, self.award, self.prize, self.length)
        )
        steps = [
            f"A paid spin awards free spins with chance {chance}, and then {award} on average."
        ]
        if self.offspring:
            steps.append(
                f"Each of them awards m = {_figure(self.offspring)} more on average, so one leads "
                f"to 1 + m + m² + … = 1 ÷ (1 − m) = {_figure(1 / (1 - self.offspring))} in all, "
                f"and {award} lead to {length}."
            )
        share = _figure(self.share)
        sign = "≈" if "." in chance + length + prize + share else "="
        per_stake = f" ÷ {self._machine.stake:,}" * (self._machine.stake > 1)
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
    chance, prize = pull.trigger_chance, sum(pull.free_shares, Fraction()) * pull.machine.stake
    award = pull.awarded / chance if chance else Fraction()
    return FreeSpinOdds(chance, award, pull.offspring, prize, pull.machine)


def _figure(number: Fraction) -> str:
    """A fraction that a student could work with, or else five figures."""
    return str(number) if len(str(number)) <= _LONGEST_FRACTION else f"{float(number):#,.5g}"
