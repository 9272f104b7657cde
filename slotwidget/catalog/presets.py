"""The built-in machines."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from slotwidget.catalog.designs import five_reel, many_ways, near_miss, spinner, three_stars
from slotwidget.catalog.dice_and_coins import coins, dice
from slotwidget.catalog.fruit import fruit
from slotwidget.common.checks import choice, whole
from slotwidget.machine import limits
from slotwidget.machine.machine import Machine

_USUAL_JACKPOT = 250


def classic(jackpot: int = _USUAL_JACKPOT) -> Machine:
    """The classic one-armed bandit. It favours the player; a jackpot of 36 makes it fair.

    >>> print(sw.odds(sw.classic(jackpot=25)).rtp)
    205/216
    """
    jackpot = whole(jackpot, "The jackpot", most=limits.PRIZE)
    return Machine(
        [["CHERRY", "LEMON", "ORANGE", "PLUM", "BELL", "BAR"]] * 3,
        f"""
        BAR     BAR     BAR         pays {jackpot}
        BELL    BELL    BELL/BAR    pays 20
        PLUM    PLUM    PLUM/BAR    pays 14
        ORANGE  ORANGE  ORANGE/BAR  pays 10
        CHERRY  CHERRY  CHERRY      pays 7
        CHERRY  CHERRY  -           pays 5
        CHERRY  -       -           pays 2
        """,
        name="Classic bandit" if jackpot == _USUAL_JACKPOT else f"Classic, jackpot {jackpot:,}",
    )


def sevens(returns_stake: bool = True) -> Machine:
    """Lucky sevens, where the player picks each bet and, by default, a winner keeps it.

    >>> print(sw.odds(sw.sevens(returns_stake=False)).rtp)
    305/216
    """
    return Machine(
        [range(2, 8)] * 3,
        """
        7 7 7        pays 10
        any 3 alike  pays 5
        any 2 alike  pays 3
        """,
        name="Lucky sevens",
        chips=2000,
        asks_bet=True,
        returns_stake=returns_stake,
    )


class Preset(NamedTuple):
    build: Callable[[], Machine]
    blurb: str


PRESETS = {
    "fruit": Preset(fruit, "Three paying rows, with nudge and respin"),
    "classic": Preset(classic, "One line and a jackpot of 250"),
    "classic25": Preset(lambda: classic(25), "The same bandit with a house edge"),
    "sevens": Preset(sevens, "Choose your bet and match the numbers"),
    "near_miss": Preset(near_miss, "Weighted reels that keep just missing the jackpot"),
    "five_reel": Preset(five_reel, "Ten lines, a wild and a scatter"),
    "three_stars": Preset(three_stars, "Free spins that can award more"),
    "many_ways": Preset(many_ways, "Ways to win, an expanding wild and free spins"),
    "spinner": Preset(spinner, "Plain shapes and points"),
    "dice": Preset(dice, "Fair dice to roll"),
    "coins": Preset(coins, "Heads or tails"),
}


def preset(name: object) -> Machine:
    """The built-in machine of this name."""
    return _built(choice(name, PRESETS, "machine"))


def preset_name(machine: Machine) -> str | None:
    """The name of the built-in machine that this one equals, if any."""
    return next((name for name in PRESETS if preset(name) == machine), None)


@cache
def _built(name: str) -> Machine:
    return PRESETS[name].build()
