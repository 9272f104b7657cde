"""A test's picture: for each reel, a bar for each symbol's count, and a line where it should be."""

import math
from collections.abc import Sequence

from slotwidget.catalog.mysteries import Rigging
from slotwidget.classroom.pearson import Counts
from slotwidget.common.formatting import decimal
from slotwidget.questions.pictures.lettering import LINE, width_of
from slotwidget.questions.pictures.shapes import KeyEntry, Picture, Sheet

_HEIGHT, _STACKED_HEIGHT = 120, 76
_NARROWEST_BAR, _WIDEST_BAR = 30, 72
_SYMBOL, _GAP = 30, 24


def count_bars(reels: Sequence[Counts], rigging: Rigging | None, room: float) -> Picture:
    """The reels stand side by side as far as there is room, all on one scale."""
    highest = max(max(reel.observed.max(), reel.expected.max()) for reel in reels)
    bars = max(len(reel.outcomes) for reel in reels)
    least = bars * max(_NARROWEST_BAR, width_of(f"{highest:,.0f}", "bold") + 6)
    rows = math.ceil(len(reels) / max(1, (room + _GAP) // (least + _GAP)))
    across = math.ceil(len(reels) / rows)
    width = min(max(least, (room + _GAP) / across - _GAP), bars * _WIDEST_BAR)
    height = _HEIGHT if rows == 1 else _STACKED_HEIGHT

    sheet, top = Sheet(room), 0.0
    for at, reel in enumerate(reels):
        if at and at % across == 0:
            top = sheet.height + 12
        left, floor = at % across * (width + _GAP), top + LINE + 8 + height
        sheet.text(reel.name.capitalize(), left, top + LINE / 2, "start bold")
        rigged = rigging.symbol if rigging and rigging.reel == at else None
        _draw_reel(sheet, reel, rigged, (left, floor), width / bars, height / highest)
    sheet.key(_key(reels, rigging))
    return sheet.picture(" ".join(map(_in_words, reels)))


def _draw_reel(
    sheet: Sheet,
    reel: Counts,
    rigged: str | None,
    corner: tuple[float, float],
    width: float,
    scale: float,
) -> None:
    left, floor = corner
    sheet.line("rule", left, floor, left + width * len(reel.outcomes), floor)
    for at, symbol in enumerate(reel.outcomes):
        x, height = left + at * width, reel.observed[at] * scale
        look = "hit bar" if symbol == rigged else "observed bar"
        sheet.box(look, x + 0.16 * width, floor - height, 0.68 * width, height, _cell(reel, at))
        level = floor - reel.expected[at] * scale
        sheet.line("expected", x + 0.04 * width, level, x + 0.96 * width, level)
        sheet.symbol(symbol, x, floor + 3, width, _SYMBOL)
        sheet.text(f"{reel.observed[at]:,}", x + width / 2, floor + _SYMBOL + 4 + LINE / 2, "bold")


def _key(reels: Sequence[Counts], rigging: Rigging | None) -> list[KeyEntry]:
    levels = {float(count) for reel in reels for count in reel.expected}
    each = f": {decimal(levels.pop())} each" if len(levels) == 1 else ""
    key = [
        KeyEntry("observed bar", "observed"),
        KeyEntry("expected", f"expected if fair{each}", is_a_line=True),
    ]
    return [*key, KeyEntry("hit bar", "the rigged symbol")] if rigging else key


def _cell(reel: Counts, at: int) -> str:
    expected = decimal(reel.expected[at])
    return f"{reel.outcomes[at]}: {reel.observed[at]:,} observed, {expected} expected"


def _in_words(reel: Counts) -> str:
    cells = "; ".join(_cell(reel, at) for at in range(len(reel.outcomes)))
    return f"{reel.name.capitalize()}. {cells}."
