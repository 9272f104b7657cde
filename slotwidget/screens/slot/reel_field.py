"""The Table of reels, whose text must say whether it holds counts of symbols or stops in order."""

from collections.abc import Sequence

from slotwidget.files.spreadsheets.cells import table_from_text
from slotwidget.files.spreadsheets.reel_tables import reels_from_table, reels_to_text
from slotwidget.machine.machine import Machine
from slotwidget.machine.neighbours import order_matters
from slotwidget.machine.reel import BySymbol, Reel, stops_of, weights_by_symbol
from slotwidget.machine.reel_sets import check_reels
from slotwidget.play.options import CountedReels

_ROWS_IN_A_PLACEHOLDER = 40


def read_table(text: str) -> tuple[Reel, ...]:
    reels = reels_from_table(table_from_text(text))
    checked, _symbols = check_reels(reels)
    return CountedReels(checked) if isinstance(reels[0], BySymbol) else checked


def write_table(reels: Sequence[Reel]) -> str:
    """Text that reads back as these reels, and as counts only if that is what they are."""
    return reels_to_text(reels) if isinstance(reels, CountedReels) else stops_as_text(reels)


def stops_as_text(reels: Sequence[Reel]) -> str:
    return reels_to_text([stops_of(reel) for reel in reels])


def first_rows(reels: Sequence[Reel]) -> str:
    """The table for some reels, cut short if they are long."""
    rows = write_table(reels).split("\n", _ROWS_IN_A_PLACEHOLDER)
    if len(rows) > _ROWS_IN_A_PLACEHOLDER:
        rows[-1] = "…"
    return "\n".join(rows)


def as_counts(machine: Machine) -> CountedReels | None:
    """A machine's reels as a table of counts, if they say no more than such a table does."""
    has_repeats = any(len(set(reel.strip)) < len(reel) for reel in machine.reels)
    if has_repeats or order_matters(machine):
        return None
    _reels, symbols = check_reels(machine.reels)
    totals = [weights_by_symbol(reel) for reel in machine.reels]
    return CountedReels(
        BySymbol(symbols.all, [each.get(name, 0) for name in symbols.all]) for each in totals
    )
