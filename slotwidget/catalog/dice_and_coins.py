"""The textbook's dice and coins, as machines with no prizes."""

from fractions import Fraction

from slotwidget.common.checks import exact
from slotwidget.common.errors import SlotError
from slotwidget.common.wording import shown
from slotwidget.machine.machine import Machine
from slotwidget.machine.reel import Reel

_IN_WORDS = ("One", "Two", "Three", "Four", "Five", "Six")
_USUAL_SIDES = 6


def dice(number: int = 2, sides: int = _USUAL_SIDES) -> Machine:
    """Up to six fair dice, one to a reel, numbered from 1. There are no prizes."""
    noun = "die" if number == 1 else "dice"
    if sides != _USUAL_SIDES:
        noun = f"{sides}-sided {noun}"
    return Machine([range(1, sides + 1)] * number, name=f"{_IN_WORDS[number - 1]} {noun}")


def coins(number: int = 3, heads: float | Fraction = 0.5) -> Machine:
    """Up to six coins, each showing H with the chance `heads`, or else T."""
    chance = chance_of_heads(heads)
    coin = Reel(["H", "T"], [chance, 1 - chance])
    noun = "coin" if number == 1 else "coins"
    return Machine([coin] * number, name=f"{_IN_WORDS[number - 1]} {noun}")


def chance_of_heads(heads: object) -> Fraction:
    chance = exact(heads)
    if chance is None or not 0 <= chance <= 1:
        raise SlotError(f"heads must be a chance from 0 to 1, such as 0.75, not {shown(heads)}.")
    return Fraction(chance)
