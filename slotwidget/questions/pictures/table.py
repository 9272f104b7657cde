"""A two-way table of counts, with margins."""

from slotwidget.questions.pictures.focus import Focus, Group, added, look_of, regrouped, share
from slotwidget.questions.pictures.shapes import LETTER, LINE, Sheet

_MOST_ROWS = 13
_ROW = 36


def draw_table(sheet: Sheet, focus: Focus) -> None:
    cells = focus.cells(variables := focus.variables)
    total = sum(added(cells.values()))
    narrowest = max(LETTER * len(share(total, total)) + 12, 48)
    most = [_MOST_ROWS, max(int(sheet.width / narrowest) - 3, 2)][-len(variables) :]
    *down, across = groups = [
        focus.groups(each, (key[at] for key in cells), most[at])
        for at, each in enumerate(variables)
    ]
    counts, rows = regrouped(cells, groups), down[0] if down else [Group("", [])]
    longest = max(
        len(text) for text in [*(row.label for row in rows), *map(focus.heading, variables[:-1])]
    )
    left = min(LETTER * longest + 16, sheet.width * 0.34) if down else 0
    width = min((sheet.width - left - 2) / (len(across) + 1), 130)

    def heading(group: Group, x: float, y: float, room: float) -> None:
        if group.symbol:
            sheet.symbol(group.symbol, x, y + 2, room, _ROW - 4)
        else:
            sheet.text(group.label, x + room / 2, y + _ROW / 2, room)

    sheet.text(focus.heading(variables[-1]), left, LINE / 2, sheet.width - left, "start soft")
    for at, group in enumerate([*across, Group("all", [])]):
        heading(group, left + at * width, LINE, width)
    if down:
        sheet.text(focus.heading(variables[0]), 0, LINE + _ROW / 2, left, "start soft")
    for row, group in enumerate([*rows, *[Group("all", [])] * len(down)]):
        y = LINE + _ROW * (row + 1)
        if down:
            heading(group, 0, y, left)
        for column in range(len(across) + 1):
            parts = added(
                each
                for (*above, beside), each in counts.items()
                if (row == len(rows) or above in ([row], [])) and column in (beside, len(across))
            )
            is_margin = row == len(rows) or column == len(across)
            look = "margin" if is_margin or not sum(parts) else look_of(parts)
            sheet.box(look, left + column * width, y, width, _ROW)
            ink = (
                "bold"
                if is_margin
                else "soft"
                if "out" in look or not sum(parts)
                else "dark" * (look == "hit")
            )
            sheet.text(
                share(sum(parts), total),
                left + (column + 0.5) * width,
                y + _ROW / 2,
                width + LETTER,
                ink,
            )
    sheet.key(focus.key(cells))
