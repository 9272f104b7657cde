"""What a machine's money, reels and moves are called."""

import math
import unicodedata
from fractions import Fraction

from slotwidget.common.formatting import decimal
from slotwidget.common.nouns import plural, singular
from slotwidget.common.wording import counted, listed
from slotwidget.machine.machine import Machine
from slotwidget.machine.spin import Win


def amount(machine: Machine, chips: int) -> str:
    """'1 chip', '2,000 pennies', '£5'."""
    return _with_unit(machine, "−" * (chips < 0), f"{abs(chips):,}")


def signed_amount(machine: Machine, chips: Fraction) -> str:
    """'+0.991 chips', '−£0.05'. What is not 0 gets enough places never to look it."""
    places = max(3, 1 - math.floor(math.log10(abs(chips) or 1)))
    return _with_unit(machine, "−" if chips < 0 else "+" * (chips > 0), decimal(abs(chips), places))


def _with_unit(machine: Machine, sign: str, digits: str) -> str:
    if unicodedata.category(machine.unit[-1]) == "Sc" and machine.unit != "¢":  # a currency sign
        return f"{sign}{machine.unit}{digits}"
    return f"{sign}{digits} {one_unit(machine) if digits == '1' else units(machine)}"


def one_unit(machine: Machine) -> str:
    """'chip', as in 'for each chip staked'."""
    return singular(machine.unit)


def units(machine: Machine) -> str:
    return plural(machine.unit)


def stake_included(machine: Machine, stake_back: int) -> str:
    """What follows the words for a win, if some of it is only the stake coming back."""
    return f" That includes your stake of {amount(machine, stake_back)}." if stake_back else ""


def ways_won(machine: Machine, win: Win) -> str:
    """'3 Bell, 4 ways'."""
    rule = machine.rules[win.rule]
    how = f", {counted(win.ways, 'way')}" if win.ways else " in view"
    return f"{rule.count} {'/'.join(rule.terms[0])}{how}"


def units_heading(machine: Machine) -> str:
    return units(machine)[0].upper() + units(machine)[1:]


def reel_columns(machine: Machine) -> list[str]:
    """What frames call the symbols on the middle row."""
    return [f"reel_{index}" for index in range(len(machine.reels))]


def follow_up_name(kind: str, reels: tuple[int, ...]) -> str:
    """'Nudge reels 1 and 3', counting from 1 as the screen does."""
    return f"{kind.capitalize()} reel{'s' * (len(reels) > 1)} {listed(reel + 1 for reel in reels)}"
