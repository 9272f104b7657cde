"""A table of counts by one variable or two, with its margins."""

from slotwidget.questions.pictures.focus import Blocks, Focus, Group, Split, regrouped
from slotwidget.questions.pictures.lettering import LINE, least_width_of, width_of, wrapped
from slotwidget.questions.pictures.shapes import Sheet

_MOST_ROWS, _MOST_COLUMNS = 20, 21
_WIDEST_TABLE = 800  # columns merge only past this; a narrower screen scrolls
_ROW = 32
_NARROWEST_COLUMN, _WIDEST_COLUMN = 24, 130
_PADDING = 8
_MOST_LINES_IN_THE_CORNER = 2
_ALL = Group("all", [])


def draw_table(sheet: Sheet, focus: Focus) -> None:
    cells = focus.cells(focus.variables, keeps_all=bool(focus.event))
    total = Split.sum(cells.values()).total
    down, across = focus.variables[0], focus.variables[-1]
    widest_count = width_of(focus.share(total, total), "bold") + _PADDING
    most_columns = min(int(_WIDEST_TABLE / widest_count), _MOST_COLUMNS)
    columns = focus.groups(across, (values[-1] for values in cells), most_columns)
    rows: list[Group] = []
    if len(focus.variables) > 1:
        rows = focus.groups(down, (values[0] for values in cells), _MOST_ROWS)
    if focus.measure.given and not focus.event:
        sheet.caption(f"Given that {focus.clause(focus.measure.given)}")
    blocks = regrouped(cells, [rows, columns] if rows else [columns])
    table = _Table(sheet, focus, rows, columns, blocks)
    table.draw(focus.heading(down) if rows else "", focus.heading(across))
    sheet.key(focus.key(cells))


class _Table:
    def __init__(
        self, sheet: Sheet, focus: Focus, rows: list[Group], columns: list[Group], blocks: Blocks
    ) -> None:
        self.sheet, self.share, self.blocks = sheet, focus.share, blocks
        self.rows, self.columns = [*rows, _ALL], [*columns, _ALL]
        self.total = Split.sum(blocks.values()).total

    def draw(self, down: str, across: str) -> None:
        """Draw the table under its variables' headings. With one variable, `down` is empty."""
        sheet, has_rows = self.sheet, len(self.rows) > 1
        least_widths = [self._least_width(column) for column in range(len(self.columns))]
        left = self._side_width(down, sheet.room - sum(least_widths)) if has_rows else 1
        widths = _widened(least_widths, sheet.room - left - 1)
        lefts = [left + sum(widths[:column]) for column in range(len(widths))]

        corner = wrapped(down, left - _PADDING)
        if len(corner) > _MOST_LINES_IN_THE_CORNER:
            corner = []
            sheet.caption(f"Rows: {down}")
            sheet.caption(f"Columns: {across}")
        else:
            sheet.lines(wrapped(across, sheet.room - left), left, sheet.height, "start soft")
        top = sheet.height
        height = max(LINE * len(corner), *map(_height_of, self.columns, widths))
        sheet.lines(corner, 0, top + (height - LINE * len(corner)) / 2, "start soft")
        for group, x, width in zip(self.columns, lefts, widths, strict=True):
            self._draw_label(group, x, top, width, height)
        for row, group in enumerate(self.rows):
            top, height = top + height, _height_of(group, left)
            if has_rows:
                self._draw_label(group, 0, top, left, height)
            for column, (x, width) in enumerate(zip(lefts, widths, strict=True)):
                self._draw_cell(row, column, x, top, width, height)

    def _least_width(self, column: int) -> float:
        splits = (self._split(row, column) for row in range(len(self.rows)))
        counts = (width_of(self.share(split.total, self.total), "bold") for split in splits)
        return max(max(counts) + _PADDING, _least_width(self.columns[column]), _NARROWEST_COLUMN)

    def _side_width(self, heading: str, spare: float) -> float:
        """The room for the rows' labels, which wrap if there is little to spare."""
        least = max(least_width_of(heading) + _PADDING, *map(_least_width, self.rows))
        whole = max(width_of(heading), *(width_of(row.label) for row in self.rows)) + _PADDING + 1
        return max(least, min(whole, spare - 1, self.sheet.room / 3))

    def _split(self, row: int, column: int) -> Split:
        """The weight in a cell. The last row and the last column are the margins."""
        every_row, every_column = self.rows[row] is _ALL, self.columns[column] is _ALL
        return Split.sum(
            split
            for key, split in self.blocks.items()
            if (every_row or key[0] == row) and (every_column or key[-1] == column)
        )

    def _draw_label(self, group: Group, x: float, y: float, w: float, h: float) -> None:
        if group.is_a_symbol:
            self.sheet.symbol(group.label, x, y, w, h)
        else:
            lines = wrapped(group.label, w - _PADDING)
            self.sheet.lines(lines, x + w / 2, y + (h - LINE * len(lines)) / 2)

    def _draw_cell(self, row: int, column: int, x: float, y: float, w: float, h: float) -> None:
        split, has_rows = self._split(row, column), len(self.rows) > 1
        is_a_margin = self.columns[column] is _ALL or (has_rows and self.rows[row] is _ALL)
        if is_a_margin:
            ink = "bold"
        else:
            ink = split.ink
            split.paint(self.sheet, x, y, w, h)
        self.sheet.box("outline", x, y, w, h)
        self.sheet.text(self.share(split.total, self.total), x + w / 2, y + h / 2, ink)


def _least_width(group: Group) -> float:
    if group.is_a_symbol:
        return width_of(group.label, "small") + _PADDING
    return least_width_of(group.label) + _PADDING


def _height_of(group: Group, width: float) -> float:
    if group.is_a_symbol:
        return _ROW
    return max(_ROW, LINE * len(wrapped(group.label, width - _PADDING)) + 4)


def _widened(widths: list[float], room: float) -> list[float]:
    """Columns of one width, if that fits. If not, they share any room that is spare."""
    even = min(room / len(widths), _WIDEST_COLUMN)
    if even >= max(widths):
        return [even] * len(widths)
    spare = max(room - sum(widths), 0)
    return [width + spare / len(widths) for width in widths]
