"""A game's moves as a tuple whose members are made from the journal when they are asked for."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, overload

from slotwidget.play.moves import Move
from slotwidget.play.state import GameState

_RECENT = 100  # so many of the latest moves are found by stepping back


class StandingMoves(Sequence[Move]):
    """The moves that stood at one moment. A journal only grows, so they never change."""

    def __init__(self, game: GameState) -> None:
        self._game = game
        self._journal = game.journal
        self._place = len(game.journal) - 1  # of the entry that was then the last

    def __len__(self) -> int:
        return self._journal[self._place].standing

    @overload
    def __getitem__(self, index: int) -> Move: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Move, ...]: ...
    def __getitem__(self, index: int | slice) -> Move | tuple[Move, ...]:
        chosen = range(len(self))[index]  # a range reads the index just as a tuple would
        if isinstance(chosen, range):
            return tuple(self._at(number) for number in chosen)
        return self._at(chosen)

    def __iter__(self) -> Iterator[Move]:
        return map(self._move, self._places)

    def __eq__(self, other: object) -> bool:
        return self._all == other

    def __hash__(self) -> int:
        return hash(self._all)

    def __add__(self, other: tuple[Any, ...]) -> tuple[Any, ...]:
        return self._all + other

    def __radd__(self, other: tuple[Any, ...]) -> tuple[Any, ...]:
        return other + self._all

    def __mul__(self, times: int) -> tuple[Move, ...]:
        return self._all * times

    __rmul__ = __mul__

    def __repr__(self) -> str:
        return repr(self._all)

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (self._all,)

    @cached_property
    def _all(self) -> tuple[Move, ...]:
        return tuple(self)

    @cached_property
    def _places(self) -> list[int]:
        return self._journal.standing(self._place)[1:]

    def _at(self, number: int) -> Move:
        back = len(self) - 1 - number
        if back >= _RECENT:
            return self._move(self._places[number])
        place = self._place
        for _ in range(back):
            place = self._journal[place].earlier
        return self._move(place)

    def _move(self, place: int) -> Move:
        return self._game.move_to(self._journal[place])
