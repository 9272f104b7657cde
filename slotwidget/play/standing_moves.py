"""A game's moves as a tuple that is copied out of the journal only if that is needed."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import Any, overload

from slotwidget.play.moves import Move
from slotwidget.play.state import Entry

_RECENT = 100  # so many of the latest moves are found by stepping back


class StandingMoves(Sequence[Move]):
    """The moves that stood at one moment. A journal only grows, so they never change."""

    def __init__(self, journal: list[Entry]) -> None:
        self._journal, self._last = journal, journal[-1]

    def __len__(self) -> int:
        return self._last.standing

    def __reversed__(self) -> Iterator[Move]:
        entry = self._last
        while entry.earlier is not None and entry.position.move:
            yield entry.position.move
            entry = self._journal[entry.earlier]

    @overload
    def __getitem__(self, index: int) -> Move: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Move, ...]: ...
    def __getitem__(self, index: int | slice) -> Move | tuple[Move, ...]:
        places = range(len(self))[index]
        if isinstance(places, range):
            return tuple(map(self._at, places))
        return self._at(places)

    def __iter__(self) -> Iterator[Move]:
        return iter(self._all)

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
        return tuple(reversed(self))[::-1]

    def _at(self, place: int) -> Move:
        back = len(self) - 1 - place
        return next(islice(reversed(self), back, None)) if back < _RECENT else self._all[place]
