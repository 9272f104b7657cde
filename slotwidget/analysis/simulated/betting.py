"""The interface of a way of betting, which plays a group of players a batch of rounds at a time."""

from typing import NamedTuple, Protocol

from slotwidget.common.arrays import Array


class Batch(NamedTuple):
    """The rounds played between one look at a group and the next. Arrays are by player."""

    length: int
    played: Array  # the rounds that each played, which are fewer for one who stopped
    net: Array
    spent: Array


class Betting(Protocol):
    """A way of betting. It keeps whatever a group's next bets depend on."""

    capped: bool  # whether any bet was held down to the largest that can be followed

    def start(self, players: int) -> None:
        """Begin a new group of so many players."""

    def stopped(self, balances: Array) -> Array:
        """A mask of the players who cannot or need not go on. They leave the group."""

    def play(self, balances: Array, most: int) -> Batch:
        """Play one round or more, up to `most`."""
