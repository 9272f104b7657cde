"""What a machine's money, reels and moves are called."""

from slotwidget.common.wording import counted, listed
from slotwidget.machine.machine import Machine


def amount(machine: Machine, chips: int) -> str:
    """'1 chip', '2,000 points'."""
    return counted(chips, machine.unit)


def units(machine: Machine) -> str:
    return f"{machine.unit}s"


def units_heading(machine: Machine) -> str:
    return units(machine)[0].upper() + units(machine)[1:]


def reel_columns(machine: Machine) -> list[str]:
    """What frames call the symbols on the middle row."""
    return [f"reel_{index}" for index in range(len(machine.reels))]


def follow_up_name(kind: str, reels: tuple[int, ...]) -> str:
    """'Nudge reels 1 and 3', counting from 1 as the screen does."""
    return f"{kind.capitalize()} reel{'s' * (len(reels) > 1)} {listed(reel + 1 for reel in reels)}"
