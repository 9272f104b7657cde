"""Finds the header and the body among a table's titles, notes and totals.

A row is left out only if it is plainly not data. One that might be is kept, and so is refused with
its place if it cannot be read.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from slotwidget.common.errors import SlotError
from slotwidget.files.spreadsheets import headings
from slotwidget.files.spreadsheets.cell_numbers import is_number
from slotwidget.files.spreadsheets.cells import Cell, Row
from slotwidget.files.spreadsheets.headings import Role, role

ROWS_SEARCHED = 30
_RULED_LINE = re.compile(r"[-=_:+ ]{3,}|```\w*")
_COMMENT = re.compile(r"(#|//) \w")
_SENTENCE = re.compile(r"\w[:.!](\s|$)")
_YES = re.compile(r"(?i)yes|y|true|1|x|[✓✔]")
_COUNTING_RULE = re.compile(r"(?i)(any|run|scatter) \d")


def filled(row: Row) -> Row:
    return [cell for cell in row if cell.text]


@dataclass(frozen=True, eq=False)
class Column:
    heading: Cell | None
    cells: list[Cell]
    total: Cell | None = None

    @property
    def role(self) -> Role | None:
        return role(self.heading) if self.heading else None

    @property
    def is_extra(self) -> bool:
        """Whether its heading is one that a pay table can do without."""
        return self.role in ("stop", "weight") or bool(
            self.heading and self.role != "reel" and headings.is_extra(self.heading)
        )

    @property
    def label(self) -> Cell:
        """The cell by which a message points at it."""
        return self.heading if self.heading and self.heading.text else filled(self.cells)[0]

    @property
    def share_of_numbers(self) -> float:
        cells = filled(self.cells)
        return sum(map(is_number, cells)) / max(len(cells), 1)

    @property
    def first_miscount(self) -> Cell | None:
        """Where it stops running 1, 2, 3 or 0, 1, 2; None if it never does."""
        numbers = [*map(_stop_number, self.cells)]
        pairs = enumerate(zip(self.cells, numbers, strict=True), start=numbers[0] != 0)
        return next((cell for expected, (cell, number) in pairs if number != expected), None)


def find_header(rows: list[Row]) -> int | None:
    """The place of the row that is made of known headings, if there is one."""
    best, most, full_rows_above = None, 0, 0
    for place, row in enumerate(rows[:ROWS_SEARCHED]):
        cells = filled(row)
        roles = [name for name in map(role, cells) if name]
        numbers = [cell.text for cell in cells if is_number(cell)]
        reels_by_number = len(numbers) > 1 and numbers == [*map(str, range(1, len(numbers) + 1))]
        if reels_by_number and (roles or (place == 0 and len(numbers) == len(cells) < len(row))):
            return place
        is_full = len(cells) >= len(filled(rows[-1])) > 1
        if numbers and roles.count("reel") < 2:
            if is_full:
                break  # the data has begun
        elif len(roles) > most and _is_header(rows, place, roles, full_rows_above):
            best, most = place, len(roles)
        full_rows_above += is_full
    return best


def columns_of(rows: list[Row], header: int | None) -> list[Column]:
    """The columns below a header, or of a whole table, less any titles, notes and totals."""
    names = None if header is None else rows[header]
    body = [row for row in rows[0 if header is None else header + 1 :] if not is_decoration(row)]
    if names:
        body = [row for row in body if [c.text for c in row] != [c.text for c in names]]
    sums = [row for row in body if _is_summary(row, headings.labels_a_sum)]
    left_out = {id(row) for row in body if _is_summary(row, headings.labels_a_statistic)}
    body = [row for row in body if id(row) not in left_out | {*map(id, sums)}]
    body = _without_remarks(body, has_header=names is not None)
    columns = [
        Column(names[place] if names else None, list(cells), sums[-1][place] if sums else None)
        for place, cells in enumerate(zip(*body, strict=True))
    ]
    columns = [
        column
        for column in columns
        if column.role in ("reel", "prize", "symbol")
        or (filled(column.cells) and column.role not in ("note", "total"))
    ]
    if not columns:
        raise SlotError("The table has no rows of data.")
    return columns


def symbol_column(columns: list[Column]) -> Column | None:
    """The one column that names a symbol in each row, if the headings leave no doubt."""
    named = [column for column in columns if column.role == "symbol"]
    if len({column.label.text.casefold() for column in named}) < len(named):
        return None
    columns = [column for column in columns if filled(column.cells)]
    if named := [column for column in named if column in columns]:
        # Of Symbol, Name and Icon, the reels are likeliest to use the first
        return min(named, key=lambda c: not c.label.text.casefold().startswith(("symbol", "name")))
    words = [column for column in columns if column.share_of_numbers <= 0.5]
    likely = [column for column in words if not column.is_extra] or words
    return likely[0] if len(likely) == 1 else None


def remarks_beside(symbols: Column, rows: list[Row]) -> list[Row]:
    """The other cells in each symbol's row. A tick stands for the heading above it."""
    place = next(row.index(symbols.cells[0]) for row in rows if symbols.cells[0] in row)
    row_of = {row[place]: row for row in rows}
    header = row_of.get(symbols.heading or symbols.cells[0], rows[0])
    return [
        [
            heading if _YES.fullmatch(cell.text) and headings.is_extra(heading) else cell
            for heading, cell in zip(header, row_of[symbol], strict=True)
            if cell is not symbol
        ]
        for symbol in symbols.cells
    ]


def in_reel_order(columns: list[Column]) -> list[Column]:
    """Columns sorted by the numbers in their headings, which must then be 1, 2, 3 and so on."""
    numbered = []
    for column in columns:
        if (
            not column.heading
            or (number := headings.reel_number(column.heading, len(columns))) is None
        ):
            return columns
        numbered.append((number, column.heading, column))
    numbered.sort(key=lambda entry: entry[0])
    first = 0 if numbered and numbered[0][0] == 0 else 1
    for expected, (found, heading, _) in enumerate(numbered, start=first):
        if found != expected:
            raise heading.error(f"This should be reel {expected}. Is one missing or doubled?")
    return [column for *_, column in numbered]


def is_decoration(row: Row) -> bool:
    """Whether a row is a comment or a ruled line."""
    cells = filled(row)
    return bool(_COMMENT.match(cells[0].text)) or all(_RULED_LINE.fullmatch(c.text) for c in cells)


def _stop_number(cell: Cell) -> float | None:
    try:
        return float(cell.text.casefold().removeprefix("stop").replace(",", "."))
    except ValueError:
        return None


def _is_header(rows: list[Row], place: int, roles: list[Role], full_rows_above: int) -> bool:
    """A symbol may be called Note or Coin, so a few known words are not enough."""
    cells = filled(rows[place])
    telling = [
        c for c in cells if role(c) or not (headings.is_extra(c) or headings.heads_counts(c))
    ]
    if (len(cells) == 1 and len(rows[place]) > 1) or 3 * len(roles) < len(telling):
        return False
    if roles.count("reel") > 1:
        return True
    texts = [cell.text.casefold() for cell in cells]
    below = {c.text.casefold() for row in rows[place + 1 :] for c in row if not role(c)}
    is_data = any(map(headings.is_usual_symbol, texts)) or not below.isdisjoint(texts)
    repeats = len(set(texts)) == 1 < len(texts)
    return not (is_data or repeats or (full_rows_above and len(roles) == 1))


def _is_summary(row: Row, is_label: Callable[[Cell], bool]) -> bool:
    """Whether a row is a label such as Total, with numbers and at most one remark beside it."""
    words = [cell for cell in filled(row) if not is_number(cell)]
    numbers = len(filled(row)) - len(words)
    return 0 < len(words) <= min(numbers, 2) and is_label(words[0])


def _without_remarks(body: list[Row], has_header: bool) -> list[Row]:
    """The body less the lone cells before and after it that are titles and notes."""
    wide = [place for place, row in enumerate(body) if len(filled(row)) > 1]
    if not wide:
        return body
    known = {word.casefold() for at in wide for cell in body[at] for word in cell.text.split()}

    def could_be_data(cell: Cell) -> bool:
        word = cell.text.split()[0].casefold()
        is_symbol = word in known or headings.is_usual_symbol(word)
        return bool(_COUNTING_RULE.match(cell.text)) or (is_symbol and not _is_prose(cell, known))

    first, last = wide[0], wide[-1]
    above = [
        row
        for row in body[:first]
        if could_be_data(cell := filled(row)[0]) or (has_header and not _is_prose(cell, known))
    ]
    below, previous = [], body[last][0].row
    for row in body[last + 1 :]:
        (cell,) = filled(row)
        set_apart = cell.row > previous + 1
        is_note = _SENTENCE.search(cell.text) or (set_apart and " " in cell.text)
        if could_be_data(cell) or not is_note:
            if set_apart and not could_be_data(cell):
                raise cell.error("This could be a note or a symbol. Begin a note with '# '.")
            below.append(row)
            previous = cell.row
    kept = [*above, *body[first : last + 1], *below]
    _refuse_second_table(kept)
    return kept


def _is_prose(cell: Cell, known: set[str]) -> bool:
    """Whether it has two or more words that are neither numbers nor anywhere in the table."""
    words = (word for word in re.findall(r"[^\W\d]{2,}", cell.text.casefold()) if word not in known)
    return sum(not headings.is_usual_symbol(w) and w not in ("any", "pays") for w in words) > 1


def _refuse_second_table(body: list[Row]) -> None:
    for before, row in pairwise(body):
        cells = filled(row)
        if row[0].row > before[0].row + 1 and len(cells) > 1 and all(map(role, cells)):
            raise cells[0].error("A second table begins here. Give each its own file or sheet.")
