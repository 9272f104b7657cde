"""The nouns for a machine that is just dice or coins, which should not sound like gambling."""

from typing import NamedTuple

from slotwidget.common.nouns import plural
from slotwidget.common.wording import counted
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


def pull_name(machine: Machine) -> str:
    """What a player's pull is called: 'pull', 'roll' or 'toss'. Each is a verb too."""
    return nouns_of(machine).trial if is_free(machine) else "pull"


def so_many_pulls(machine: Machine, pulls: int) -> str:
    """'12 pulls', '1 roll', '3 tosses'."""
    name = pull_name(machine)
    return counted(pulls, name, plural(name))
