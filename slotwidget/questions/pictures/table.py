"""A table of counts by one variable or two, with its margins."""

from slotwidget.questions.pictures.focus import Blocks, Focus, Group, Split, regrouped, share
from slotwidget.questions.pictures.shapes import LETTER, LINE, Sheet

_MOST_ROWS = 13
_ROW = 36
_WIDEST_COLUMN = 130
_ALL = Group("all", [])


def draw_table(sheet: Sheet, focus: Focus) -> None:
    cells = focus.cells(focus.variables)
    total = Split.sum(cells.values()).total
    down, across = focus.variables[0], focus.variables[-1]
    narrowest = max(LETTER * len(share(total, total)) + 12, 48)
    most_columns = max(int(sheet.width / narrowest) - 3, 2)
    columns = focus.groups(across, (values[-1] for values in cells), most_columns)
    rows: list[Group] = []
    left = 0.0  # the room for the rows' headings
    if len(focus.variables) > 1:
        rows = focus.groups(down, (values[0] for values in cells), _MOST_ROWS)
        longest = max(len(focus.heading(down)), *(len(row.label) for row in rows))
        left = min(LETTER * longest + 16, sheet.width * 0.34)
    blocks = regrouped(cells, [rows, columns] if rows else [columns])
    width = min((sheet.width - left - 2) / (len(columns) + 1), _WIDEST_COLUMN)

    sheet.text(focus.heading(across), left, LINE / 2, sheet.width - left, "start soft")
    for column, group in enumerate([*columns, _ALL]):
        _draw_heading(sheet, group, left + column * width, LINE, width)
    if rows:
        sheet.text(focus.heading(down), 0, LINE + _ROW / 2, left, "start soft")
    for row, group in enumerate([*rows, _ALL]):
        y = LINE + _ROW * (row + 1)
        if rows:
            _draw_heading(sheet, group, 0, y, left)
        for column in range(len(columns) + 1):
            every_row, every_column = row == len(rows), column == len(columns)
            split = _sum(blocks, None if every_row else row, None if every_column else column)
            look, ink = _looks(split, is_margin=every_column or (every_row and bool(rows)))
            x = left + column * width
            sheet.box(look, x, y, width, _ROW)
            sheet.text(share(split.total, total), x + width / 2, y + _ROW / 2, width + LETTER, ink)
    sheet.key(focus.key(cells))


def _draw_heading(sheet: Sheet, group: Group, x: float, y: float, room: float) -> None:
    if group.symbol:
        sheet.symbol(group.symbol, x, y + 2, room, _ROW - 4)
    else:
        sheet.text(group.label, x + room / 2, y + _ROW / 2, room)


def _sum(blocks: Blocks, row: int | None, column: int | None) -> Split:
    """The weight in one cell or, where the row or the column is None, in all of them."""
    return Split.sum(
        split
        for key, split in blocks.items()
        if row in (None, key[0]) and column in (None, key[-1])
    )


def _looks(split: Split, is_margin: bool) -> tuple[str, str]:
    """The looks of a cell and of its count."""
    if is_margin:
        return "margin", "bold"
    if not split.total:
        return "margin", "soft"
    return split.look, split.ink
