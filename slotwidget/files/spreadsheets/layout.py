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
    """The cells that are not empty."""
    return [cell for cell in row if cell.text]


def texts_of(row: Row) -> list[str]:
    return [cell.text for cell in row]


def counts_from_one(texts: list[str]) -> bool:
    """Whether some texts are 1, 2, 3 and so on."""
    return texts == [str(number) for number in range(1, len(texts) + 1)]


def has_repeats(texts: list[str]) -> bool:
    return len(set(texts)) < len(texts)


def share_of_numbers(cells: Row) -> float:
    """The share of the filled cells that hold numbers."""
    cells = filled(cells)
    return sum(is_number(cell) for cell in cells) / max(len(cells), 1)


@dataclass(frozen=True, eq=False)
class Column:
    """A column's cells of data, with its heading and its total if it has them."""

    heading: Cell | None
    cells: list[Cell]
    total: Cell | None = None

    @property
    def role(self) -> Role | None:
        return role(self.heading) if self.heading else None

    @property
    def is_extra(self) -> bool:
        """Whether its heading is one that a pay table can do without."""
        if not self.heading or self.role == "reel":
            return False
        return self.role in ("stop", "weight") or headings.is_extra(self.heading)

    @property
    def label(self) -> Cell:
        """The cell by which a message points at it."""
        return self.heading if self.heading and self.heading.text else filled(self.cells)[0]

    @property
    def share_of_numbers(self) -> float:
        return share_of_numbers(self.cells)

    @property
    def is_mostly_numbers(self) -> bool:
        return self.share_of_numbers > 0.5

    @property
    def first_miscount(self) -> Cell | None:
        """The cell where it stops running 1, 2, 3 or 0, 1, 2; None if it never does."""
        start = 0 if _stop_number(self.cells[0]) == 0 else 1
        for expected, cell in enumerate(self.cells, start=start):
            if _stop_number(cell) != expected:
                return cell
        return None


def find_header(rows: list[Row]) -> int | None:
    """The place of the row that is made of known headings, if there is one."""
    best_place = None
    most_roles = 0
    is_below_full_row = False
    for place, row in enumerate(rows[:ROWS_SEARCHED]):
        cells = filled(row)
        roles = [name for name in map(role, cells) if name]
        numbers = [cell.text for cell in cells if is_number(cell)]
        # Reels may be headed just 1, 2, 3, beside a known heading or an empty top corner.
        has_empty_corner = place == 0 and len(numbers) == len(cells) < len(row)
        if len(numbers) > 1 and counts_from_one(numbers) and (roles or has_empty_corner):
            return place
        is_full = len(cells) >= len(filled(rows[-1])) > 1
        if numbers and roles.count("reel") < 2:
            if is_full:
                break  # the data has begun
        elif len(roles) > most_roles and _is_header(rows, place, roles, is_below_full_row):
            best_place, most_roles = place, len(roles)
        if is_full:
            is_below_full_row = True
    return best_place


def columns_under(rows: list[Row], header_place: int | None) -> list[Column]:
    """The columns below a header, or of a whole table, less any titles, notes and totals."""
    header = None
    if header_place is not None:
        header, rows = rows[header_place], rows[header_place + 1 :]
    body = []
    totals = None
    for row in rows:
        if is_decoration(row) or (header and texts_of(row) == texts_of(header)):
            continue
        if _is_summary(row, headings.labels_a_sum):
            totals = row
        elif not _is_summary(row, headings.labels_a_statistic):
            body.append(row)
    body = _without_remarks(body, has_header=header is not None)
    columns = []
    for place, cells in enumerate(zip(*body, strict=True)):
        heading = header[place] if header else None
        total = totals[place] if totals else None
        column = Column(heading, list(cells), total)
        is_needed = column.role in ("reel", "prize", "symbol")
        if is_needed or (filled(column.cells) and column.role not in ("note", "total")):
            columns.append(column)
    if not columns:
        raise SlotError("The table has no rows of data.")
    return columns


def symbol_column(columns: list[Column]) -> Column | None:
    """The one column that names a symbol in each row, if the headings leave no doubt."""
    named = [column for column in columns if column.role == "symbol"]
    if has_repeats([column.label.text.casefold() for column in named]):
        return None
    named = [column for column in named if filled(column.cells)]
    # Of Symbol, Name and Icon, the reels are likelier to use either of the first two.
    for column in named:
        if column.label.text.casefold().startswith(("symbol", "name")):
            return column
    if named:
        return named[0]
    words = [column for column in columns if filled(column.cells) and not column.is_mostly_numbers]
    likely = without_extras(words)
    return likely[0] if len(likely) == 1 else None


def without_extras(columns: list[Column]) -> list[Column]:
    """The columns that are not extras or, if they all are, all of them."""
    return [column for column in columns if not column.is_extra] or columns


def remarks_beside(symbols: Column, rows: list[Row]) -> list[Row]:
    """The other cells in each symbol's row. A tick stands for the heading above it."""
    first = symbols.cells[0]
    place = next(row.index(first) for row in rows if first in row)
    row_of = {row[place]: row for row in rows}
    header = row_of.get(symbols.heading or first, rows[0])
    remarks = []
    for symbol in symbols.cells:
        beside = []
        for heading, cell in zip(header, row_of[symbol], strict=True):
            if cell is not symbol:
                is_tick = _YES.fullmatch(cell.text) and headings.is_extra(heading)
                beside.append(heading if is_tick else cell)
        remarks.append(beside)
    return remarks


def in_reel_order(columns: list[Column]) -> list[Column]:
    """Columns sorted by the numbers in their headings, which must then be 1, 2, 3 and so on."""
    numbers: dict[Column, int] = {}
    for column in columns:
        number = headings.reel_number(column.heading, len(columns)) if column.heading else None
        if number is None:
            return columns
        numbers[column] = number
    ordered = sorted(columns, key=lambda column: numbers[column])
    start = 0 if 0 in numbers.values() else 1
    for expected, column in enumerate(ordered, start=start):
        if numbers[column] != expected:
            raise column.label.error(f"This should be reel {expected}. Is one missing or doubled?")
    return ordered


def is_decoration(row: Row) -> bool:
    """Whether a row is a comment or a ruled line."""
    cells = filled(row)
    if _COMMENT.match(cells[0].text):
        return True
    return all(_RULED_LINE.fullmatch(cell.text) for cell in cells)


def _stop_number(cell: Cell) -> float | None:
    try:
        return float(cell.text.casefold().removeprefix("stop").replace(",", "."))
    except ValueError:
        return None


def _is_header(rows: list[Row], place: int, roles: list[Role], is_below_full_row: bool) -> bool:
    """Whether a row with some known headings is a header. A symbol may be called Note or Coin."""
    cells = filled(rows[place])
    if len(cells) == 1 and len(rows[place]) > 1:
        return False  # a title
    unknown = [
        cell
        for cell in cells
        if not (role(cell) or headings.is_extra(cell) or headings.heads_counts(cell))
    ]
    if len(unknown) > 2 * len(roles):
        return False
    if roles.count("reel") > 1:
        return True
    if is_below_full_row and len(roles) == 1:
        return False
    texts = {cell.text.casefold() for cell in cells}
    if len(cells) > 1 and len(texts) == 1:
        return False  # a line of one symbol
    below = {cell.text.casefold() for row in rows[place + 1 :] for cell in row if not role(cell)}
    return not any(text in below or headings.is_usual_symbol(text) for text in texts)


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
    first, last = wide[0], wide[-1]
    known_words = set()
    for place in wide:
        known_words.update(" ".join(texts_of(body[place])).casefold().split())
    kept = []
    for row in body[:first]:
        (cell,) = filled(row)
        if _could_be_data(cell, known_words) or (has_header and not _is_prose(cell, known_words)):
            kept.append(row)
    kept += body[first : last + 1]
    previous = body[last][0]
    for row in body[last + 1 :]:
        (cell,) = filled(row)
        is_set_apart = cell.row > previous.row + 1
        if not _could_be_data(cell, known_words):
            if _SENTENCE.search(cell.text) or (is_set_apart and " " in cell.text):
                continue  # a note
            if is_set_apart:
                raise cell.error("This could be a note or a symbol. Begin a note with '# '.")
        kept.append(row)
        previous = cell
    _refuse_second_table(kept)
    return kept


def _could_be_data(cell: Cell, known_words: set[str]) -> bool:
    """Whether a lone cell begins as a rule does, or with a symbol."""
    if _COUNTING_RULE.match(cell.text):
        return True
    word = cell.text.split()[0].casefold()
    is_symbol = word in known_words or headings.is_usual_symbol(word)
    return is_symbol and not _is_prose(cell, known_words)


def _is_prose(cell: Cell, known_words: set[str]) -> bool:
    """Whether a cell has two or more words that are neither numbers nor anywhere in the table."""
    new_words = [
        word
        for word in re.findall(r"[^\W\d]{2,}", cell.text.casefold())
        if not (word in known_words or word in ("any", "pays") or headings.is_usual_symbol(word))
    ]
    return len(new_words) > 1


def _refuse_second_table(body: list[Row]) -> None:
    for before, row in pairwise(body):
        cells = filled(row)
        if row[0].row > before[0].row + 1 and len(cells) > 1 and all(map(role, cells)):
            raise cells[0].error("A second table begins here. Give each its own file or sheet.")
