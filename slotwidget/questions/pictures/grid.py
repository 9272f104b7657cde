"""The whole sample space as a rectangle, in which each result's area is its chance."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from slotwidget.common.budgets import TooLargeError
from slotwidget.common.formatting import written
from slotwidget.common.wording import listed
from slotwidget.questions.pictures.focus import (
    Cells,
    Focus,
    Group,
    NoPictureError,
    Shown,
    Split,
    Tail,
    places_of,
    regrouped,
)
from slotwidget.questions.pictures.lettering import LINE, least_width_of, width_of, wrapped
from slotwidget.questions.pictures.setup_focus import SetupFocus
from slotwidget.questions.pictures.shapes import Sheet
from slotwidget.questions.space import Weight
from slotwidget.questions.terms import PICKED, Item, ItemIs, Term, leaves

_MOST_BLOCKS = 520
_MOST_ON_AN_AXIS = 20
_MOST_RESULTS_FOR_THREE_AXES = 100_000
_SMALLEST_SYMBOL = 12
_LABEL_HEIGHT = 2 * LINE
_DIRECTIONS = ("across", "down", "within each block")

Path = tuple[int, ...]  # a place on each of the first few axes


class _Area(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    def split(self, weights: Sequence[Weight], across: bool) -> Iterator[_Area]:
        """Strips side by side, or one above another, in proportion to the weights."""
        total, done = sum(weights), 0.0
        for weight in weights:
            part = weight / total
            if across:
                yield self._replace(x=self.x + done * self.w, w=part * self.w)
            else:
                yield self._replace(y=self.y + done * self.h, h=part * self.h)
            done += part

    def tile(self, weights: Sequence[Weight]) -> Iterator[_Area]:
        """Nearly square pieces, made by splitting into rows and then along each."""
        rows = max(1, round(math.sqrt(len(weights) * self.h / self.w))) if self.w else 1
        size = math.ceil(len(weights) / rows)
        bands = [weights[at : at + size] for at in range(0, len(weights), size)]
        areas = self.split([sum(band) for band in bands], across=False)
        for band, area in zip(bands, areas, strict=True):
            yield from area.split(band, across=True)


def draw_grid(sheet: Sheet, focus: Focus) -> None:
    if isinstance(focus, SetupFocus) and not _items_that_fit(focus):
        raise NoPictureError("it takes a draw of up to three items, with few labels")
    axes, cells = _axes(focus)
    grid = _Grid(sheet, focus, axes, cells)
    directions = zip(axes, _DIRECTIONS, strict=False)
    caption = ", ".join(f"{focus.phrase(axis)} {direction}" for axis, direction in directions)
    if grid.numbers:
        caption += f"; each number is {focus.phrase(focus.subject)}"
    sheet.caption(caption[0].upper() + caption[1:] if axes else "Every result")
    grid.draw()
    sheet.key(focus.key(cells))


def grid_shows_something(focus: Focus) -> bool:
    """Whether the grid has blocks, and they differ in something that the question is about."""
    pick, items = _pick(focus), _items_that_fit(focus)
    if isinstance(focus, SetupFocus):
        return bool(items)
    if focus.event or focus.measure.given:
        return bool(pick or items)
    if all(isinstance(leaf, Item | ItemIs) for leaf in leaves(*focus.variables)):
        return bool(items)
    if len(items) < len(focus.words.positions):
        return False
    axes, cells = _axes(focus)
    return bool(_numbers_in_blocks(focus, axes, _groups(focus, axes, cells)))


class _Grid:
    def __init__(self, sheet: Sheet, focus: Focus, axes: list[Term], cells: Cells) -> None:
        self.sheet, self.share, self.depth = sheet, focus.share, len(axes)
        self.groups = _groups(focus, axes, cells)
        self.blocks = regrouped(cells, self.groups)
        self.numbers = _numbers_in_blocks(focus, axes, self.groups)
        self.total = Split.sum(cells.values()).total
        self.rows_line_up = False

    def draw(self) -> None:
        sheet, labels_top = self.sheet, self.sheet.height
        top = labels_top + _LABEL_HEIGHT if self.depth else labels_top
        height = min(360, sheet.room * 0.85) if self.depth > 1 else 110
        whole = _Area(0, top, sheet.room - 2, height)
        self.rows_line_up = self.depth > 1 and self._has_the_same_rows_throughout(whole)
        if self.rows_line_up:  # so they can be labelled once, at the side
            widest_label = max(width_of(group.label) for group in self.groups[1])
            left = min(max(widest_label + 8, 36), sheet.room / 8)
            whole = whole._replace(x=left, w=whole.w - left)
            first_column, _ = self._pieces(whole, ())[0]
            for path, row in self._pieces(whole, first_column):
                self._draw_label(path, row._replace(x=0, w=left - 3))
        if self.depth:
            for path, column in self._pieces(whole, ()):
                self._draw_label(path, column._replace(y=labels_top, h=_LABEL_HEIGHT))
        self._fill(whole, ())

    def _has_the_same_rows_throughout(self, whole: _Area) -> bool:
        layouts = {
            tuple((path[-1], round(row.h, 3)) for path, row in self._pieces(area, column))
            for column, area in self._pieces(whole, ())
        }
        return len(layouts) == 1

    def _pieces(self, area: _Area, path: Path) -> list[tuple[Path, _Area]]:
        """An area divided along the next axis."""
        weights: dict[Path, Weight] = {}
        for key, split in self.blocks.items():
            if key[: len(path)] == path:
                piece = key[: len(path) + 1]
                weights[piece] = weights.get(piece, 0) + split.total
        paths = sorted(weights)
        sizes = [weights[each] for each in paths]
        areas = area.tile(sizes) if len(path) == 2 else area.split(sizes, across=not path)
        return list(zip(paths, areas, strict=True))

    def _fill(self, area: _Area, path: Path) -> None:
        if len(path) == self.depth:
            self._draw_block(area, path)
            return
        for inner, piece in self._pieces(area, path):
            self._fill(piece, inner)
        if len(path) == 2:
            self.sheet.box("edge", *area)

    def _draw_block(self, area: _Area, path: Path) -> None:
        split = self.blocks[path]
        labels = (groups[at].label for groups, at in zip(self.groups, path, strict=True))
        name = f"{listed(labels) or 'all'}: {self.share(split.total, self.total)}"
        weights = split.by_look()
        pieces = area.split(list(weights.values()), across=self.depth < 3 or area.w > area.h)
        for look, piece in zip(weights, pieces, strict=True):
            self.sheet.box(look, *piece, name)
        ink = split.ink if split.kept else "out"
        if self.numbers:  # a label among them could be taken for one
            self._write_if_it_fits(self.numbers[path], area, ink)
        elif self.depth > 2 or (self.depth == 2 and not self.rows_line_up):
            self._draw_label(path, area, ink)

    def _draw_label(self, path: Path, area: _Area, ink: str = "") -> None:
        group = self.groups[len(path) - 1][path[-1]]
        if not group.is_a_symbol:
            self._write_if_it_fits(group.label, area, ink)
        elif min(area.w, area.h) >= _SMALLEST_SYMBOL:
            self.sheet.symbol(group.label, *area, ink)

    def _write_if_it_fits(self, text: str, area: _Area, ink: str) -> None:
        lines, x, y = wrapped(text, area.w - 4), area.x + area.w / 2, area.y + area.h / 2
        if least_width_of(text) + 4 <= area.w and LINE * len(lines) <= area.h:
            self.sheet.lines(lines, x, y - LINE * len(lines) / 2, ink)
        elif width_of(text, "small") + 3 <= area.w and area.h >= _SMALLEST_SYMBOL:
            self.sheet.text(text, x, y, f"{ink} small")


def _axes(focus: Focus) -> tuple[list[Term], Cells]:
    """The grid's axes, as many as can be drawn and counted, and the weights along them."""
    pick, items = _pick(focus), _items_that_fit(focus)
    while items:
        with suppress(TooLargeError):
            axes = [*pick, *_in_order(items)]
            return axes, focus.cells(axes, keeps_all=True)
        items.pop()
    return pick, focus.cells(pick, keeps_all=True)


def _in_order(items: list[Item]) -> list[Item]:
    draws = [item.draw for item in items]
    return sorted(items, key=lambda item: (draws.index(item.draw), item.position))


def _groups(focus: Focus, axes: list[Term], cells: Cells) -> list[list[Group]]:
    """The groups along each axis."""
    return [
        focus.groups(axis, (values[at] for values in cells), _MOST_ON_AN_AXIS)
        for at, axis in enumerate(axes)
    ]


def _pick(focus: Focus) -> list[Term]:
    """The axis for the experiment that was picked, if there are several."""
    return [PICKED] if focus.solver.experiment.hypotheses else []


def _items_that_fit(focus: Focus) -> list[Item]:
    """The items that the question names, and then others, while their blocks are not too many."""
    if isinstance(focus, SetupFocus):
        sizes = [len(focus.words.draw(item.draw).labels) for item in focus.few_items]
        do_fit = max(sizes, default=0) <= _MOST_ON_AN_AXIS and math.prod(sizes) <= _MOST_BLOCKS
        return list(focus.few_items) if do_fit else []
    measure, most = focus.measure, len(_DIRECTIONS) - len(_pick(focus))
    layouts = [each.experiment.words.positions for each in focus.solver.hypotheses]
    if any(math.prod(map(len, layout)) > _MOST_RESULTS_FOR_THREE_AXES for layout in layouts):
        most -= 1
    named = (leaf for leaf in leaves(*measure.terms) if isinstance(leaf, Item | ItemIs))
    places = [(leaf.position, leaf.row) for leaf in named]
    if not measure.repeat:
        places += [(position, None) for position in range(len(focus.words.positions))]
    items: list[Item] = []
    blocks = len(layouts)
    for position, row in dict.fromkeys(places):
        blocks *= min(max(len(set(layout[position])) for layout in layouts), _MOST_ON_AN_AXIS)
        if len(items) < most and blocks <= _MOST_BLOCKS:
            items.append(Item("symbol", measure.span, position, row))
    return items


def _numbers_in_blocks(
    focus: Focus, axes: list[Term], groups: list[list[Group]]
) -> dict[Path, str]:
    """The question's number, such as the sum of two dice, in each block, if each has just one."""
    if focus.subject.kind != "number" or focus.measure.repeat or (focus.event and len(axes) > 2):
        return {}
    places = [places_of(each) for each in groups]
    found: dict[Path, set[Shown]] = {}
    for *values, number in focus.cells([*axes, focus.subject], keeps_all=True):
        path = tuple(place[value] for place, value in zip(places, values, strict=True))
        found.setdefault(path, set()).add(number)
    texts = {}
    for path, (number, *others) in found.items():
        if others or isinstance(number, Tail):
            return {}
        texts[path] = "" if number is None else written(number)
    return texts
