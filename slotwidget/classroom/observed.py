"""The pulls in a table, as a test of fit needs them."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, Any

from slotwidget.common import frames
from slotwidget.common.checks import typed_whole, whole
from slotwidget.common.errors import SlotError, located, warn
from slotwidget.common.names import Names
from slotwidget.common.wording import listed
from slotwidget.machine.machine import Machine
from slotwidget.machine.phrases import reel_columns

if TYPE_CHECKING:
    import pandas as pd


def just_pulls(table: Any, machine: Machine, *, by_reel: bool) -> pd.DataFrame:
    """The rows that are pulls, each once, with the columns named as in a game's frame."""
    import pandas as pd

    needed = reel_columns(machine) if by_reel else ["prize"]
    request = f"This needs a Game, or a row for each pull with the columns {listed(needed)}."
    if not isinstance(table, pd.DataFrame | pd.Series):
        raise SlotError(request)
    frame = _with_usual_headings(pd.DataFrame(table), machine)
    if not set(needed) <= set(frame.columns) or frame.columns.has_duplicates:
        raise SlotError(f"{request} This table has {frames.columns_of(pd.DataFrame(table))}.")
    if "kind" in frame:
        frame = frame[frame["kind"] == "pull"]
    if {"seed", "pull"} <= set(frame.columns):
        frame = _without_replays(frame)
    if frame.empty:
        raise SlotError("There are no pulls to test.")
    return frame


def symbols_seen(frame: pd.DataFrame, column: str, machine: Machine) -> Counter[str]:
    seen: Counter[str] = Counter()
    names = Names(machine.symbols)
    with located(column):
        for symbol, count in Counter(frame[column].convert_dtypes()).items():
            seen[names.find(symbol)] += count
    return seen


def prizes_seen(frame: pd.DataFrame) -> Counter[int]:
    """The prizes as they would be at a bet of 1."""
    seen: Counter[int] = Counter()
    bets = frame["bet"] if "bet" in frame else [1] * len(frame)
    for (prize, bet), count in Counter(zip(frame["prize"], bets, strict=True)).items():
        seen[whole(typed_whole(prize), "A prize") // whole(typed_whole(bet), "A bet", 1)] += count
    return seen


def _with_usual_headings(frame: pd.DataFrame, machine: Machine) -> pd.DataFrame:
    """Frames count reels from 0. The move log and people count from 1, and have no reel 0."""
    frame = frame.rename(columns=frames.heading)
    row = f"row {machine.rows // 2 + 1} " * ("row 1 reel 1" in frame)
    first = 0 if "reel 0" in frame else 1
    reels = enumerate(reel_columns(machine), start=first)
    return frame.rename(columns={f"{row}reel {number}": usual for number, usual in reels})


def _without_replays(frame: pd.DataFrame) -> pd.DataFrame:
    """One seed on one machine gives the same pulls. On another machine they are only related."""
    frame = frame.drop_duplicates([key for key in ("seed", "pull", "machine") if key in frame])
    if len(seeds := frame.loc[frame.duplicated(["seed", "pull"]), "seed"].unique()):
        warn(
            f"Games on different machines or mysteries share a seed ({listed(seeds)}). All their "
            "pulls were counted, but they are not independent, so the p-value may be far too "
            "small. Test each game by itself, or give each student a different seed."
        )
    return frame
