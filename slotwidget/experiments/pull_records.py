"""Pulls that were played, read from a game, a frame or the move log's CSV."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count, takewhile
from typing import TYPE_CHECKING, cast

import numpy as np

from slotwidget.common.arrays import Array
from slotwidget.common.checks import typed_whole, whole
from slotwidget.common.errors import SlotError, located
from slotwidget.common.frames import heading
from slotwidget.common.names import Names, clean_name
from slotwidget.common.wording import shown
from slotwidget.machine.machine import Machine
from slotwidget.play.game import Game
from slotwidget.questions.experiment import Observation
from slotwidget.questions.terms import Count, Item, ItemIs, Named, UserFunction, Variable

if TYPE_CHECKING:
    import pandas as pd

_ESCAPED_FORMULAS = ("'=", "'+", "'-", "'@")  # as the move log writes a symbol such as -1


class PullTable:
    """The rows of a user's table that are pulls, each once. Follow-ups are left out."""

    def __init__(self, table: pd.DataFrame) -> None:
        frame = table.rename(columns=heading)
        self.is_ambiguous = frame.columns.has_duplicates
        frame = frame.loc[:, ~frame.columns.duplicated()]
        if "kind" in frame:
            frame = frame[frame["kind"] == "pull"]
        if "seed" in frame and "pull" in frame:  # one seed on one machine gives the same pulls
            frame = frame.drop_duplicates([x for x in ("seed", "pull", "machine") if x in frame])
        self.frame = frame
        self.headings = _reel_headings(frame)  # [reel][row]

    def middle_row(self, reel: int) -> list[str]:
        """The symbol that a reel stopped at, on each pull."""
        headings = self.headings[reel]
        return self._symbols(headings[len(headings) // 2])

    def symbols_on(self, machine: Machine, reel: int) -> list[str]:
        """The `middle_row`, as a machine spells it. A symbol that it lacks is refused."""
        names, seen = Names(machine.symbols), self.middle_row(reel)
        with located(f"reel_{reel}"):
            spellings = {symbol: names.find(symbol) for symbol in dict.fromkeys(seen)}
        return [spellings[symbol] for symbol in seen]

    def prizes(self) -> list[int]:
        """Each pull's prize, as it would be at a bet of 1."""
        bets = self.frame["bet"] if "bet" in self.frame else [1] * len(self.frame)
        pairs = list(zip(self.frame["prize"], bets, strict=True))
        at_one = {
            (prize, bet): whole(typed_whole(prize), "A prize seen")
            // whole(typed_whole(bet), "A bet seen", 1)
            for prize, bet in dict.fromkeys(pairs)
        }
        return [at_one[pair] for pair in pairs]

    def observations(self) -> Iterator[Observation]:
        """Each pull, with as many rows of its window as the table has."""
        reels = [zip(*map(self._symbols, rows), strict=True) for rows in self.headings]
        prizes = self.prizes() if "prize" in self.frame else [None] * len(self.frame)
        return map(Observation, zip(*reels, strict=True), prizes)

    def stops(self, machine: Machine, variables: Sequence[Variable]) -> list[Array]:
        """For each reel, stops of a machine that give these variables the values that were seen."""
        seen = [self.symbols_on(machine, reel) for reel in range(len(machine.reels))]
        for at, (reel, symbols) in enumerate(zip(machine.reels, seen, strict=True)):
            if strays := set(symbols) - set(reel.strip):
                raise SlotError(
                    f"reel_{at}: This reel has no {min(strays)}. Is it the right machine?"
                )
        if recorded := self._recorded_stops(machine, seen):
            return recorded
        for variable in variables:
            if machine.rows > 1 and _needs_the_window(variable):
                raise variable.span.error(
                    "This needs the whole window, and these pulls give only the middle row. Give a "
                    'Game of this machine, or count the middle row, or use by="prize".'
                )
        return [
            np.array([reel.strip.index(symbol) for symbol in symbols], np.int64)
            for reel, symbols in zip(machine.reels, seen, strict=True)
        ]

    def shared_seeds(self) -> list[object]:
        """The seeds that were played on more than one machine, whose pulls are related."""
        if "seed" not in self.frame or "pull" not in self.frame:
            return []
        return list(self.frame.loc[self.frame.duplicated(["seed", "pull"]), "seed"].unique())

    def _recorded_stops(self, machine: Machine, seen: list[list[str]]) -> list[Array] | None:
        """The stops in a game's own frame, if they are this machine's."""
        if "stops" not in self.frame:
            return None
        pulls = self.frame["stops"].tolist()
        if not all(isinstance(x, tuple) and len(x) == len(machine.reels) for x in pulls):
            return None
        by_reel = list(zip(*pulls, strict=True))
        for reel, stops, symbols in zip(machine.reels, by_reel, seen, strict=True):
            symbol_at = dict(enumerate(reel.strip))
            if [symbol_at.get(stop) for stop in stops] != symbols:
                return None
        return [np.array(stops, np.int64) for stops in by_reel]

    def _symbols(self, column: str) -> list[str]:
        if self.frame[column].isna().any():
            raise SlotError("Some pulls have a blank reel. Fill those in, or drop those rows.")
        cells = self.frame[column].convert_dtypes().tolist()
        with located(column):
            names = {cell: _unescaped(clean_name(cell)) for cell in dict.fromkeys(cells)}
        return [names[cell] for cell in cells]


def observations_in(seen: object) -> tuple[Observation, ...]:
    """The pulls in the `seen` argument of `ask`."""
    if isinstance(seen, Game):
        return tuple(
            Observation(tuple(zip(*move.window, strict=True)), move.prize // move.bet)
            for move in seen.moves
            if move.kind == "pull"
        )
    table = PullTable(cast("pd.DataFrame", seen)) if hasattr(seen, "columns") else None
    if table is None or not table.headings or table.is_ambiguous:
        raise SlotError(
            f"seen must be a Game, or a frame with one column for each reel, from reel_0 or "
            f"'reel 1' onwards, not {shown(seen)}."
        )
    return tuple(table.observations())


def _reel_headings(frame: pd.DataFrame) -> list[list[str]]:
    """Frames count reels from 0. People and the move log count from 1, and it gives every row."""
    has = frame.columns.__contains__
    if not has("row 1 reel 1"):
        names = (f"reel {number}" for number in count(0 if has("reel 0") else 1))
        return [[name] for name in takewhile(has, names)]
    rows = list(takewhile(lambda row: has(f"row {row} reel 1"), count(1)))
    reels = ([f"row {row} reel {reel}" for row in rows] for reel in count(1))
    return list(takewhile(lambda names: all(map(has, names)), reels))


def _unescaped(symbol: str) -> str:
    return symbol[1:] if symbol.startswith(_ESCAPED_FORMULAS) else symbol


def _needs_the_window(variable: Variable) -> bool:
    if isinstance(variable, Item | ItemIs):
        return variable.row is not None
    if isinstance(variable, Count):
        return variable.in_view
    return isinstance(variable, Named | UserFunction)
