"""The whole pulls that a seed fixes."""

from collections.abc import Sequence

from slotwidget.machine.machine import Machine, scorer_of
from slotwidget.machine.reel import Reel
from slotwidget.machine.spin import SeededReels, Spin


class Dealer:
    """A machine's seeded pulls. `reels` are for paid spins, and differ in a rigged mystery."""

    def __init__(self, machine: Machine, reels: Sequence[Reel], seed: int) -> None:
        self.machine, self.reels = machine, SeededReels(reels, seed)
        self.free_reels = SeededReels(scorer_of(machine, free=True).reels, seed)

    def pull(self, number: int) -> tuple[Spin, list[Spin]]:
        """The paid spin, and every free spin that it leads to."""
        paid = scorer_of(self.machine).spin(self.reels.stops("pull", number))
        return paid, self.free_spins(number, paid.awarded)

    def free_spins(self, number: int, due: int) -> list[Spin]:
        """The free spins of the pull with this number: those due, and all that they award."""
        free: list[Spin] = []
        while len(free) < due:
            stops = self.free_reels.stops("free", number, len(free) + 1)
            free.append(scorer_of(self.machine, free=True).spin(stops))
            due += free[-1].awarded
        return free
