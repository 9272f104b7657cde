"""A game's history, in columns. An undo adds to it, and never shortens it."""

from __future__ import annotations

import operator
from array import array
from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple, get_args

import numpy as np

from slotwidget.common.arrays import Array
from slotwidget.machine.spin import Stops
from slotwidget.play.moves import MoveKind

Kind = Literal["open", "move", "undo", "quit"]

NOWHERE = -1
_KINDS: tuple[Kind, ...] = get_args(Kind)
_ACTIONS: tuple[MoveKind | None, ...] = (None, *get_args(MoveKind))
_COUNTS = 10  # the fields of an entry that are small whole numbers, before its stops


class Entry(NamedTuple):
    """The state of a game after one action. It is all that the game's future depends on."""

    kind: Kind
    action: MoveKind | None  # the last move that stands
    moved: int  # its reels, as bits
    follow_up_open: bool
    earlier: int  # the entry that an undo would bring back
    undos: int
    standing: int  # how many moves stand
    pulls: int
    wins: int
    losses: int
    stops: Stops
    bet: int
    amount: int  # the last move's prize, or what it added by hand
    chips: int

    @property
    def reels(self) -> tuple[int, ...]:
        """The reels that the last move turned."""
        return tuple(reel for reel in range(self.moved.bit_length()) if self.moved >> reel & 1)

    @property
    def is_spin(self) -> bool:
        return bool(self.moved)


class Journal:
    """A list of entries, stored compactly: a row of small numbers and three amounts for each.

    Whatever is written counts only once `_end` moves, so an interrupted write is no write.
    """

    def __init__(self, opening: Entry) -> None:
        self._width = _COUNTS + len(opening.stops)
        self._numbers = array("i")  # the rows, end to end
        # The bets, the amounts and the balances, which may be too large for an array.
        self._amounts: tuple[list[int], ...] = ([], [], [])
        self._end = (0, opening)  # the length and the last entry, which change in one step
        self.append(opening)

    @property
    def last(self) -> Entry:
        return self._end[1]

    def __len__(self) -> int:
        return self._end[0]

    def __getitem__(self, place: int) -> Entry:
        row = self._numbers[place * self._width : (place + 1) * self._width]
        kind, action, moved, is_open, earlier, undos, standing, pulls, wins, losses, *stops = row
        bets, amounts, chips = self._amounts
        return Entry(
            _KINDS[kind],
            _ACTIONS[action],
            moved,
            bool(is_open),
            earlier,
            undos,
            standing,
            pulls,
            wins,
            losses,
            tuple(stops),
            bets[place],
            amounts[place],
            chips[place],
        )

    def since(self, first: int) -> Iterator[Entry]:
        return (self[place] for place in range(first, len(self)))

    def standing(self, last: int) -> list[int]:
        """The places of the opening and of each move that stood at this entry."""
        earlier = self._numbers[Entry._fields.index("earlier") :: self._width]
        places = []
        place = last
        while place != NOWHERE:
            places.append(place)
            place = earlier[place]
        return places[::-1]

    def changes(self) -> list[int]:
        """The places after the opening, less those of a pull that repeats the one before."""
        table, bets = self._table(), self._amounts[0]
        kinds, actions = table[:, 0], table[:, 1]
        is_pull = (kinds == _KINDS.index("move")) & (actions == _ACTIONS.index("pull"))
        same_bet = np.fromiter(map(operator.eq, bets[1 : len(self)], bets), bool)
        is_new = ~(is_pull[1:] & is_pull[:-1] & same_bet)
        return list((np.flatnonzero(is_new) + 1).tolist())

    def append(self, entry: Entry) -> None:
        codes = _KINDS.index(entry.kind), _ACTIONS.index(entry.action)
        counts: tuple[Any, ...] = entry[2:_COUNTS]
        self._write(
            array("i", codes + counts + entry.stops), [entry.bet], [entry.amount], [entry.chips]
        )
        self._end = len(self) + 1, entry

    def append_pulls(
        self, stops: Array, bet: int, prizes: list[int], chips: list[int], is_paid: bool
    ) -> None:
        """Append many pulls at once. `stops` is indexed by [reel, pull]."""
        last = self.last
        made = np.arange(1, len(chips) + 1)
        wins = np.cumsum([prize > 0 for prize in prizes])
        losses = made - wins if is_paid else 0
        columns = (
            _KINDS.index("move"),
            _ACTIONS.index("pull"),
            2 ** len(stops) - 1,  # moved: every reel
            True,  # follow_up_open
            len(self) - 2 + made,  # earlier: the entry just before
            last.undos,
            last.standing + made,
            last.pulls + made,
            last.wins + wins,
            last.losses + losses,
            *stops,
        )
        rows = np.column_stack(np.broadcast_arrays(*columns)).astype(np.intc)
        self._write(array("i", rows.tobytes()), [bet] * len(chips), prizes, chips)
        length = len(self) + len(chips)
        self._end = length, self[length - 1]

    def pop(self) -> None:
        """Drop the last entry. Readers rely on a journal's growing, so use it on a new copy."""
        self._end = len(self) - 1, self[len(self) - 2]

    def __copy__(self) -> Journal:
        twin = Journal(self[0])
        twin._numbers = self._numbers[:]
        twin._amounts = tuple(column.copy() for column in self._amounts)
        twin._end = self._end
        return twin

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Journal) and self._columns() == other._columns()

    __hash__ = None  # type: ignore[assignment]  # it grows

    def _columns(self) -> list[Sequence[int]]:
        amounts = (each[: len(self)] for each in self._amounts)
        return [self._numbers[: len(self) * self._width], *amounts]

    def _table(self) -> Array:
        return np.array(self._columns()[0]).reshape(-1, self._width)

    def _write(self, numbers: array[int], *amounts: Sequence[int]) -> None:
        length = self._end[0]
        self._numbers[length * self._width :] = numbers
        for column, new in zip(self._amounts, amounts, strict=True):
            column[length:] = new
