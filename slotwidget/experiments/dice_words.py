"""The nouns for a machine that is just dice or coins, which should not sound like gambling."""

from typing import NamedTuple

from slotwidget.machine.machine import Machine, is_free


class Nouns(NamedTuple):
    item: str
    trial: str
    device: str


def nouns_of(machine: Machine) -> Nouns:
    """They go by what the reels show, so a saved machine has the nouns that it had."""
    strips = {reel.strip for reel in machine.reels}
    if is_free(machine) and machine.rows == 1 and len(strips) == 1:
        (strip,) = strips
        if strip == ("H", "T"):
            return Nouns("coin", "toss", "coin")
        if strip == tuple(str(side) for side in range(1, len(strip) + 1)) and len(strip) > 1:
            return Nouns("die", "roll", "die")
    return Nouns("reel", "paid spin" if machine.free_spins else "pull", "machine")
