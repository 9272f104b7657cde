"""Reels and pay tables from CSV, TSV and xlsx files."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import nullcontext
from typing import TypeVar

from slotwidget.common.errors import SlotError, located
from slotwidget.common.wording import listed, shown, suggestion
from slotwidget.files import disk
from slotwidget.files.spreadsheets import cells
from slotwidget.files.spreadsheets.prize_tables import paytable_from_table
from slotwidget.files.spreadsheets.reel_tables import reels_from_table
from slotwidget.machine.reel import Reel

T = TypeVar("T")


def read_reels(path: disk.PathLike, *, sheet: str | None = None) -> list[Reel]:
    """Reels for `Machine`, from a row of weights for each symbol or a row of symbols for each stop.

    In a workbook of several sheets, the one with "reel" in its name is read unless `sheet` says.

    >>> from pathlib import Path
    >>> _ = Path("reels.csv").write_text("Symbol,Reel 1\\nOwl,1\\nFox,3")
    >>> sw.read_reels("reels.csv")
    [Reel(strip=('Owl', 'Fox'), weights=(1, 3))]
    """
    return _read(path, sheet, "reel|strip|weight", reels_from_table)


def read_paytable(path: disk.PathLike, *, sheet: str | None = None) -> str:
    """Pay table text for `Machine`, from a row for each symbol or for each rule.

    In a workbook of several sheets, the one with "pay" or "prize" in its name is read unless
    `sheet` says.

    >>> from pathlib import Path
    >>> _ = Path("pays.csv").write_text("Reel 1,Reel 2,Pays\\nOwl,any,$5")
    >>> sw.read_paytable("pays.csv")
    'Owl - pays 5'
    """
    return _read(path, sheet, "pay|prize", paytable_from_table)


def _read(
    path: disk.PathLike, sheet: str | None, usual_names: str, parse: Callable[[cells.Table], T]
) -> T:
    with disk.about_file(path) as file:
        if file.name.startswith("~$"):
            raise SlotError(
                "This is the lock file that Excel keeps beside an open workbook. "
                "Read the workbook itself, whose name has no ~$."
            )
        tables = cells.tables_from_bytes(disk.read_bytes(file, cells.MOST_BYTES))
        title = _choose_sheet(list(tables), sheet, usual_names)
        with located(f"Sheet {title!r}") if title else nullcontext():
            return parse(tables[title])


def _choose_sheet(titles: list[str], wanted: str | None, usual_names: str) -> str:
    if not titles:
        raise SlotError("The workbook is empty.")
    if wanted is not None:
        if wanted not in titles:
            hint = suggestion(wanted, titles) if any(titles) else "It is not a workbook."
            raise SlotError(f"It has no sheet called {shown(wanted)}. {hint}")
        return wanted
    likely = [title for title in titles if re.search(usual_names, title, re.IGNORECASE)]
    if not likely:
        likely = titles
    if len(likely) > 1:
        raise SlotError(f"Say which sheet to read, {listed(map(repr, likely), 'or')}, with sheet=.")
    return likely[0]
