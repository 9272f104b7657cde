"""A pay table as games publish it: a row for each symbol and a column for each count."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import pairwise

from slotwidget.files.spreadsheets import headings
from slotwidget.files.spreadsheets.cell_numbers import is_number
from slotwidget.files.spreadsheets.cells import Cell, Row, Table
from slotwidget.files.spreadsheets.headings import count_named, role
from slotwidget.files.spreadsheets.layout import (
    ROWS_SEARCHED,
    Column,
    columns_under,
    filled,
    has_repeats,
    is_decoration,
    remarks_beside,
    share_of_numbers,
    symbol_column,
)
from slotwidget.files.spreadsheets.rule_text import NO_PRIZE, Award

_NOT_A_COUNT = re.compile(r"(?i)(coins?|credits?|lines?) (bet|played)|(bet|stake|reel|wheel)s?$")
_ALSO_A_SYMBOL = re.compile(r"(?i)coins?|chips?")
_SUBSTITUTES = re.compile(r"(?i)\D*substitut\D*")


def find_grid(table: Table) -> list[Row] | None:
    """The grid in a table, upright and with its header first, if the table is of this shape."""
    rows = [row for row in table.rows if not is_decoration(row)]
    return _from_header(rows) or _from_its_side(rows)


def grid_awards(grid: list[Row], table: Table) -> list[Award]:
    """The awards in a grid: one for each symbol and count."""
    prizes_by_count: dict[Cell, Row] = {}
    others = []
    for column in columns_under(grid, 0):
        if column.heading and count_named(column.heading):
            prizes_by_count[column.heading] = column.cells
        else:
            others.append(column)
    symbols = symbol_column(others)
    if not symbols:
        raise grid[0][0].error("Put the heading Symbol over the one column that names the symbols.")
    for column in others:
        if column is not symbols and column.is_mostly_numbers and not column.is_extra:
            raise column.label.error(
                "These numbers are under no count. Head them like '3 of a kind', or 'Note' to have "
                "them ignored, and write prizes with no thousands comma."
            )
    awards = []
    for place, remarks in enumerate(remarks_beside(symbols, grid)):
        symbol = symbols.cells[place]
        prizes = [cells[place] for cells in prizes_by_count.values()]
        if _has_prizes(symbol, prizes, table):
            awards += [
                Award(symbol, count, prize, remarks)
                for count, prize in zip(prizes_by_count, prizes, strict=True)
            ]
    return awards


def _has_prizes(symbol: Cell, prizes: Row, table: Table) -> bool:
    given = filled(prizes)
    if not given and re.search(r"\s\d", symbol.text):
        raise symbol.error("Give each prize a cell of its own, or write - for none.")
    if all(_SUBSTITUTES.fullmatch(cell.text) for cell in given):
        return False
    if table.is_spaced and len(given) < len(prizes):
        raise symbol.error("Spaces do not show which prize this row lacks. Write - for none.")
    return bool(symbol.text) or any(re.search(r"\d", cell.text) for cell in given)


def _from_header(rows: list[Row]) -> list[Row] | None:
    """A grid with a column for each count, from its header down."""
    for place, row in enumerate(rows[:-1][:ROWS_SEARCHED]):
        body = rows[place + 1 :]
        header = _aligned_header(row, body)
        if place > 0 and _is_second_tier(header):
            header = _merged_header(rows[place - 1], header)
        if _is_header(header, body):
            return [header, *body]
        if _is_past_the_titles(row):
            break
    return None


def _from_its_side(rows: list[Row]) -> list[Row] | None:
    """A grid with a row for each count, stood upright."""
    wide = [row for row in rows if len(filled(row)) > 1 or count_named(row[0])]
    # The symbols are in the last row before any that could be data.
    first_data = next((place for place, row in enumerate(wide) if _has_count_or_is_data(row)), 0)
    if first_data == 0:
        return None
    wide = wide[first_data - 1 :]
    columns = [list(cells) for cells in zip(*wide, strict=True) if filled(list(cells))]
    header = next((column for column in columns if headings.heads_counts(column[0])), columns[0])
    body = [
        column for column in columns if column is not header and not _is_extra_heading(column[0])
    ]
    if not all(_could_be_symbol(column[0]) for column in body):
        return None
    is_labelled = headings.heads_counts(header[0])
    if not is_labelled and (len(body) < 2 or not all(map(count_named, header[1:]))):
        return None  # as with a die's faces and their prizes
    if is_labelled or role(header[0]) == "prize":
        header[0] = replace(header[0], text="Symbol")
    return [header, *body] if _is_header(header, body) else None


def _is_past_the_titles(row: Row) -> bool:
    """Whether a row is data, or the header of a table with a column for each reel."""
    if any(is_number(cell) for cell in row) and len(filled(row)) >= min(len(row), 3):
        return True
    symbol_headings = [cell.text for cell in row if role(cell) == "symbol"]
    reel_headings = [cell for cell in row if role(cell) == "reel"]
    return has_repeats(symbol_headings) or len(reel_headings) > 1


def _has_count_or_is_data(row: Row) -> bool:
    if count_named(row[0]):
        return True
    return _is_past_the_titles(row) and not headings.heads_counts(row[0])


def _could_be_symbol(cell: Cell) -> bool:
    return bool(cell.text) and (not role(cell) or bool(_ALSO_A_SYMBOL.fullmatch(cell.text)))


def _is_extra_heading(heading: Cell) -> bool:
    is_symbol = heading.text.casefold() in ("wild", "scatter")
    return role(heading) in ("note", "total") or (headings.is_extra(heading) and not is_symbol)


def _is_second_tier(row: Row) -> bool:
    """Whether a row has counts, and nothing else but headings."""
    counts = [cell for cell in row if count_named(cell)]
    rest = [cell for cell in filled(row) if cell not in counts]
    return len(counts) > 1 and all(role(cell) or _is_extra_heading(cell) for cell in rest)


def _aligned_header(row: Row, body: list[Row]) -> Row:
    """A header moved back over its columns: lined up by spaces, its empty corner is lost."""
    *counts, last = row
    if not last.text and all(map(count_named, counts)) and not is_number(body[0][0]):
        return [last, *counts]
    return row


def _merged_header(upper: Row, lower: Row) -> Row:
    """One header from two rows, of which the upper spans several counts with each heading."""
    header, span = [], upper[0]
    for above, cell in zip(upper, lower, strict=True):
        if above.text:
            span = above
        if not cell.text:
            header.append(above)
        elif count_named(cell) and not headings.heads_counts(span):
            is_other = headings.is_extra(span) or _NOT_A_COUNT.match(span.text)
            header.append(replace(cell, text=f"{span.text} {cell.text}") if is_other else cell)
        else:
            header.append(cell)
    return header


def _is_header(header: Row, body: list[Row]) -> bool:
    """Whether a row heads counts, and is not a rule whose symbols or prize are small numbers."""
    counts: dict[Cell, int] = {}  # by heading
    prizes: Row = []
    others: list[Column] = []
    for place, heading in enumerate(header):
        cells = [row[place] for row in body]
        if count := count_named(heading):
            counts[heading] = count
            prizes += [cell for cell in cells if not NO_PRIZE.fullmatch(cell.text)]
        else:
            others.append(Column(heading, cells))
    if not others or max(counts.values(), default=0) < 2:
        return False
    if share_of_numbers(prizes) < 0.5 or any(column.role == "prize" for column in others[1:]):
        return False
    if any(column.role in ("symbol", "pattern") for column in others):
        return True
    # With no heading over the symbols, the counts must leave no doubt.
    corner = header[0]
    if not _is_consecutive(list(counts.values())):
        return False
    if count_named(corner) or others[0].is_mostly_numbers:
        return False
    if not all(column.is_extra or not filled(column.cells) for column in others[1:]):
        return False
    counts_stand_out = _affixes(list(counts)).isdisjoint(_affixes(prizes))
    return counts_stand_out or not corner.text or _is_extra_heading(corner)


def _is_consecutive(numbers: list[int]) -> bool:
    """Whether two or more numbers rise or fall by ones."""
    steps = {after - before for before, after in pairwise(numbers)}
    return steps in ({1}, {-1})


def _affixes(cells: Row) -> set[str]:
    """The text around the cells' numbers, such as the x of x3 and the $ of $5."""
    return {re.sub(r"[\d.,\s]", "", cell.text) for cell in cells}
