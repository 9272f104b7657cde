"""The whole sample space, each result's area its chance."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from slotwidget.common.budgets import TooLargeError
from slotwidget.common.formatting import written
from slotwidget.common.wording import listed
from slotwidget.questions import terms
from slotwidget.questions.pictures.focus import LOOKS, Cells, Focus, Group, added, regrouped, share
from slotwidget.questions.pictures.shapes import LETTER, LINE, Sheet
from slotwidget.questions.solver import PICKED
from slotwidget.questions.sources import Mixture
from slotwidget.questions.terms import Term, leaves

_MOST_BLOCKS = 520
_MOST_ON_AN_AXIS = 20
_MOST_WINDOWS_FOR_THREE_AXES = 100_000
_SMALLEST_SYMBOL = 12
_LABEL = 30


class _Area(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    def split(self, weights: Sequence[Any], across: bool) -> Iterator["_Area"]:
        total, done = sum(weights), 0.0
        for part in (weight / total for weight in weights):
            if across:
                yield self._replace(x=self.x + done * self.w, w=part * self.w)
            else:
                yield self._replace(y=self.y + done * self.h, h=part * self.h)
            done += part

    def tile(self, weights: Sequence[Any]) -> Iterator["_Area"]:
        """Split into rows and then along each, so that the pieces are nearly square."""
        rows = max(1, round(math.sqrt(len(weights) * self.h / self.w))) if self.w else 1
        size = math.ceil(len(weights) / rows)
        bands = [weights[at : at + size] for at in range(0, len(weights), size)]
        for band, area in zip(bands, self.split([*map(sum, bands)], across=False), strict=True):
            yield from area.split(band, across=True)


def draw_grid(sheet: Sheet, focus: Focus) -> None:
    axes, cells = _axes(focus)
    groups = [
        focus.groups(axis, (key[at] for key in cells), _MOST_ON_AN_AXIS)
        for at, axis in enumerate(axes)
    ]
    blocks, values = regrouped(cells, groups), _values(focus, axes, groups)
    total = sum(added(cells.values()))
    names = [*map(focus.phrase, axes)]
    ways = [
        f"{name} {how}"
        for name, how in zip(names, ("across", "down", "within each block"), strict=False)
    ]
    sheet.text(
        ", ".join(ways).capitalize() or "Every result", 0, LINE / 2, sheet.width, "start soft"
    )

    def weight(*start: int) -> Any:
        return sum(sum(parts) for key, parts in blocks.items() if key[: len(start)] == start)

    def within(area: _Area, *start: int) -> Iterator[tuple[int, _Area]]:
        places = sorted({key[len(start)] for key in blocks if key[: len(start)] == start})
        weights = [
            sum(blocks[*start, at]) if len(start) == len(axes) - 1 else weight(*start, at)
            for at in places
        ]
        pieces = area.tile(weights) if len(start) == 2 else area.split(weights, across=not start)
        return zip(places, pieces, strict=True)

    def fill(area: _Area, *start: int) -> None:
        if len(start) < len(axes):
            for at, piece in within(area, *start):
                fill(piece, *start, at)
            if len(start) == 2:
                sheet.box("edge", *area)
            return
        parts, shown = blocks[start], [axis[at] for axis, at in zip(groups, start, strict=True)]
        tip = f"{listed(group.label for group in shown)}: {share(sum(parts), total)}"
        for look, piece in zip(
            LOOKS, area.split(parts, across=len(axes) < 3 or area.w > area.h), strict=True
        ):
            if piece.w and piece.h:
                sheet.box(look, *piece, tip)
        faded = "out" * (not parts[0] and not parts[1]) or "dark" * (not parts[1])
        if start in values and min(area.w / len(values[start]) * 2, area.h) >= 2 * LETTER:
            sheet.text(values[start], area.x + area.w / 2, area.y + area.h / 2, area.w, faded)
        elif len(start) > 2 or (len(start) == 2 and not in_line):
            _label(sheet, shown[-1], area, faded)

    has_rows = len(axes) > 1
    height = min(360, sheet.width * 0.85) if has_rows else 110
    whole = _Area(0, LINE + 4 + _LABEL * bool(axes), sheet.width - 2, height)
    columns = (
        [
            [(at, round(row.h, 3)) for at, row in within(area, place)]
            for place, area in within(whole)
        ]
        if has_rows
        else []
    )
    in_line = has_rows and all(each == columns[0] for each in columns)
    if in_line:
        whole = whole._replace(x=(left := min(54, sheet.width / 11)), w=whole.w - left)
        for at, row in within(whole, next(within(whole))[0]):
            _label(sheet, groups[1][at], row._replace(x=0, w=left - 3))
    for at, column in within(whole) if axes else ():
        _label(sheet, groups[0][at], column._replace(y=LINE + 2, h=_LABEL))
    fill(whole)
    sheet.key(focus.key(cells))


def _label(sheet: Sheet, group: Group, area: _Area, look: str = "") -> None:
    if min(area.w, area.h) < _SMALLEST_SYMBOL:
        return
    if group.symbol:
        sheet.symbol(group.symbol, *area, look)
    elif area.w > 3 * LETTER:
        sheet.text(group.label, area.x + area.w / 2, area.y + area.h / 2, area.w, look)


def _axes(focus: Focus) -> tuple[list[Term], Cells]:
    """The places that the question names, then other reels, as many as can be drawn and counted."""
    source, devices, measure = focus.solver.source, focus.solver.devices, focus.measure
    named = [
        (x.reel, x.row) for x in leaves(*measure.terms) if isinstance(x, terms.Place | terms.Shows)
    ]
    reels = range(0 if measure.repeat else min(len(each.reels) for each in devices))
    axes: list[Term] = [PICKED] if isinstance(source, Mixture) else []
    is_large = any(
        math.prod(map(len, each.reels)) > _MOST_WINDOWS_FOR_THREE_AXES for each in devices
    )
    places: list[terms.Place] = []
    blocks = len(devices)
    for reel, row in dict.fromkeys([*named, *((reel, None) for reel in reels)]):
        blocks *= min(max(len({*each.reels[reel].strip}) for each in devices), _MOST_ON_AN_AXIS)
        if len(axes) + len(places) < 3 - is_large and blocks <= _MOST_BLOCKS:
            places.append(terms.Place("symbol", measure.span, reel, row))
    while places:
        with suppress(TooLargeError):
            chosen = [*axes, *sorted(places, key=lambda place: place.reel)]
            return chosen, focus.cells(chosen, keeps_all=True)
        places.pop()
    return axes, focus.cells(axes, keeps_all=True)


def _values(
    focus: Focus, axes: list[Term], groups: list[list[Group]]
) -> dict[tuple[int, ...], str]:
    """The question's number, such as the sum of two dice, in each block where it has just one."""
    if focus.subject.kind != "number" or focus.measure.repeat or (focus.event and len(axes) > 2):
        return {}
    places = [
        {value: at for at, group in enumerate(axis) for value in group.values} for axis in groups
    ]
    found: dict[tuple[int, ...], set[Any]] = {}
    for *key, value in focus.cells([*axes, focus.subject], keeps_all=True):
        found.setdefault(tuple(map(dict.__getitem__, places, key)), set()).add(value)
    return {
        key: written(*each) for key, each in found.items() if len(each) == 1 and None not in each
    }
