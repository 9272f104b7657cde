"""What a group of players did between one look at them and the next."""

from typing import NamedTuple, Protocol

from slotwidget.common.arrays import Array


class Stretch(NamedTuple):
    length: int
    made: Array  # the rounds that each played
    net: Array
    spent: Array


class Betting(Protocol):
    """Plays a group on, and keeps whatever their next bets depend on."""

    capped: bool  # whether any bet was held down to the largest that can be followed

    def start(self, players: int) -> None: ...

    def stopped(self, balances: Array) -> Array:
        """Which cannot or need not go on. They are forgotten."""

    def play(self, balances: Array, most: int) -> Stretch: ...
