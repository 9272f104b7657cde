"""A pull's free spins as a player meets them, one at a time."""

from collections.abc import Iterator
from typing import NamedTuple

from slotwidget.common.wording import counted
from slotwidget.machine.machine import Machine
from slotwidget.machine.phrases import amount
from slotwidget.play.moves import FreeSpin, Move


class Step(NamedTuple):
    """How things stand once a free spin has stopped."""

    spin: FreeSpin
    number: int
    left: int
    total: int  # of the whole pull so far

    def title(self, machine: Machine) -> str:
        """'Free spin 3 of 9, prizes ×2', which does not give away what this one awards."""
        factor = machine.free_spins.multiplier if machine.free_spins else 1
        due = self.number + self.left - self.spin.awarded
        return f"Free spin {self.number:,} of {due:,}" + f", prizes ×{factor}" * (factor > 1)

    def news(self, machine: Machine) -> str:
        """'4 chips and 9 more free spins!', or 'No win'."""
        won = [amount(machine, self.spin.prize)] * bool(self.spin.prize)
        won += [counted(self.spin.awarded, "more free spin")] * bool(self.spin.awarded)
        return f"{' and '.join(won)}!" if won else "No win"

    def result(self, machine: Machine) -> str:
        news = self.news(machine).replace("No win", "No win.")
        return f"{news} {self.left:,} left, {amount(machine, self.total)} so far."


def free_spin_steps(move: Move) -> Iterator[Step]:
    left = len(move.free_spins) - sum(spin.awarded for spin in move.free_spins)
    total = move.prize - sum(spin.prize for spin in move.free_spins)
    for number, spin in enumerate(move.free_spins, start=1):
        left, total = left - 1 + spin.awarded, total + spin.prize
        yield Step(spin, number, left, total)
