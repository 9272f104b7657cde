"""The whole pulls that a seed fixes."""

from collections.abc import Sequence

from slotwidget.machine.machine import Machine, scorer_of
from slotwidget.machine.reel import Reel
from slotwidget.machine.spin import SeededReels, Spin


class Dealer:
    """`reels` are those of paid spins, which in a mystery are not the machine's own."""

    def __init__(self, machine: Machine, reels: Sequence[Reel], seed: int) -> None:
        self.reels, self._paid = SeededReels(reels, seed), scorer_of(machine)
        self._free = scorer_of(machine, free=True)
        self._free_reels = SeededReels(self._free.reels, seed)

    def pull(self, number: int) -> tuple[Spin, list[Spin]]:
        """The paid spin, and every free spin that it leads to."""
        paid, free = self._paid.spin(self.reels.stops("pull", number)), list[Spin]()
        due = paid.awarded
        while len(free) < due:
            free.append(self._free.spin(self._free_reels.stops("free", number, len(free) + 1)))
            due += free[-1].awarded
        return paid, free
