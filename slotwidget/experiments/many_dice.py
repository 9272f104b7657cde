"""Any number of dice or coins: a machine while they fit on one, and otherwise a set-up."""

from fractions import Fraction

from slotwidget.catalog import dice_and_coins
from slotwidget.common.checks import whole
from slotwidget.experiments.setups.inventory import MOST_ITEMS
from slotwidget.experiments.setups.setup import Setup, experiment
from slotwidget.experiments.setups.stages import MOST_IN_A_DRAW
from slotwidget.machine import limits
from slotwidget.machine.machine import Machine


def dice(number: int = 2, sides: int = 6) -> Machine | Setup:
    """Fair dice, numbered from 1. Up to six are a machine with no prizes, and more an experiment.

    >>> sw.dice()
    <Machine 'Two dice': 2 reels, 6 symbols>
    >>> sw.dice(100)
    <Set-up: roll 100 dice>
    """
    number = whole(number, "The number of dice", 1, MOST_IN_A_DRAW)
    sides = whole(sides, "The number of sides", 2, MOST_ITEMS)
    if number <= limits.REELS and sides <= limits.SYMBOLS:
        return dice_and_coins.dice(number, sides)
    return experiment(f"roll {number} dice" if sides == 6 else f"roll {number} d{sides}")


def coins(number: int = 3, heads: float | Fraction = 0.5) -> Machine | Setup:
    """Coins that each show H with the chance `heads`, or else T. Up to six are a machine.

    >>> sw.coins(1, heads=0.75).reels
    (Reel(strip=('H', 'T'), weights=(3, 1)),)
    >>> print(sw.ask(sw.coins(10), "P(exactly 5 heads)").value)
    63/256
    """
    number = whole(number, "The number of coins", 1, MOST_IN_A_DRAW)
    if number <= limits.REELS:
        return dice_and_coins.coins(number, heads)
    chance = dice_and_coins.chance_of_heads(heads)
    if chance == Fraction(1, 2):
        return experiment(f"toss {number} coins")
    return experiment(f"coin = H: {chance}, T: {1 - chance}; toss {number} coins")
