"""A pull's free spins as a player meets them, one at a time."""

from collections.abc import Iterator
from typing import NamedTuple

from slotwidget.common.wording import counted
from slotwidget.machine.machine import Machine
from slotwidget.machine.phrases import amount
from slotwidget.play.moves import FreeSpin, Move


class Step(NamedTuple):
    """The state of a pull once one of its free spins has stopped."""

    spin: FreeSpin
    number: int
    left: int
    total: int  # of the whole pull so far

    def title(self, machine: Machine) -> str:
        """'Free spin 3 of 9, prizes ×2', which does not give away what this one awards."""
        factor = machine.free_spins.multiplier if machine.free_spins else 1
        due = self.number + self.left - self.spin.awarded
        title = f"Free spin {self.number:,} of {due:,}"
        return f"{title}, prizes ×{factor}" if factor > 1 else title

    def news(self, machine: Machine) -> str:
        """'4 chips and 9 more free spins!', or 'No win'."""
        won = []
        if self.spin.prize:
            won.append(amount(machine, self.spin.prize))
        if self.spin.awarded:
            won.append(counted(self.spin.awarded, "more free spin"))
        return f"{' and '.join(won)}!" if won else "No win"

    def result(self, machine: Machine) -> str:
        """'No win. 6 left, 12 chips so far.'"""
        news = self.news(machine) if self.spin.prize or self.spin.awarded else "No win."
        return f"{news} {self.left:,} left, {amount(machine, self.total)} so far."


def free_spin_steps(move: Move) -> Iterator[Step]:
    """A step for each of the move's free spins."""
    left = len(move.free_spins) - sum(spin.awarded for spin in move.free_spins)
    total = move.prize - sum(spin.prize for spin in move.free_spins)
    for number, spin in enumerate(move.free_spins, start=1):
        left += spin.awarded - 1
        total += spin.prize
        yield Step(spin, number, left, total)
