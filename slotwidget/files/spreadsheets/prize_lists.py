"""A pay table with one symbol in each row, one column of prizes, and perhaps one of counts."""

from __future__ import annotations

import re
from itertools import accumulate

from slotwidget.common.names import name_key
from slotwidget.files.spreadsheets.cell_numbers import is_number
from slotwidget.files.spreadsheets.cells import Cell, Table
from slotwidget.files.spreadsheets.headings import count_named, heads_counts
from slotwidget.files.spreadsheets.layout import (
    Column,
    filled,
    has_repeats,
    remarks_beside,
    symbol_column,
)
from slotwidget.files.spreadsheets.rule_text import (
    ANYTHING,
    Award,
    counting_pattern,
    counting_rules,
    read_prizes,
    scatter_mark,
    split_terms,
    term,
)
from slotwidget.machine import limits

_CAPTION = re.compile(r"(?i)(symbol )?name|icon|picture")


def lone_symbols(terms: list[Column]) -> Column | None:
    """The column of symbols, if each row is about just one, and so is not a line."""
    if any(column.role == "reel" for column in terms):
        return None
    columns = [
        column for column in terms if not (_spells_counts(column) or _is_headed_counts(column))
    ]
    if not any(column.role == "symbol" for column in columns):
        return columns[0] if len(columns) == 1 and _is_one_name_each(columns[0]) else None
    symbols = symbol_column(columns)
    for column in columns:
        if column is not symbols and filled(column.cells) and _could_be_a_reel(column):
            return None
    return symbols


def listed_rules(symbols: Column, prizes: Column, others: list[Column], table: Table) -> str:
    """Rules for so many of each symbol or, with no counts, for the symbol on every reel."""
    counts = next((column for column in others if _holds_counts(column, symbols)), None)
    for column in others:
        if column is not counts and column.is_mostly_numbers and not column.is_extra:
            raise column.label.error(
                "It is not clear what these numbers are. Head them 'In a row' for counts, "
                "'3 of a kind' for prizes, 'Reel 2' for symbols, or 'Note' to have them ignored."
            )
    remarks = remarks_beside(symbols, table.rows)
    if counts:
        names = accumulate(symbols.cells, _or_above)
        rows = zip(names, counts.cells, prizes.cells, remarks, strict=True)
        return counting_rules([Award(*row) for row in rows], table)

    patterns: dict[str, str] = {}
    for symbol, beside in zip(symbols.cells, remarks, strict=True):
        if not symbol.content:
            raise symbol.error("This row has a prize but no symbols. Write - for anything.")
        if name_key(symbol.text) in patterns:
            raise symbol.error("This symbol has two prizes. Add a column of counts, 'In a row'.")
        counting = counting_pattern(symbol.text)
        if not counting and (mark := scatter_mark(symbol, beside)):
            raise mark.error("A scatter's prize needs a count. Write 'scatter 3' before its name.")
        patterns[name_key(symbol.text)] = counting or f"all {term(symbol.text)}"
    amounts = read_prizes(prizes.cells, [cell.text for cell in symbols.cells], table.separator)
    return "\n".join(
        f"{each} {pays}" for each, pays in zip(patterns.values(), amounts, strict=True)
    )


def _could_be_a_reel(column: Column) -> bool:
    """Whether a column beside the symbols is neither their captions nor some headed figures."""
    is_headed_figures = column.label is column.heading and column.is_mostly_numbers
    return not (_CAPTION.fullmatch(column.label.text) or is_headed_figures)


def _is_headed_counts(column: Column) -> bool:
    return column.heading is not None and heads_counts(column.heading)


def _or_above(above: Cell, cell: Cell) -> Cell:
    """A cell, or the one above if it is empty: a symbol is often named only in its first row."""
    return cell if cell.text else above


def _holds_counts(column: Column, symbols: Column) -> bool:
    if _spells_counts(column):
        return True
    if not _is_headed_counts(column):
        return False
    if column.role not in ("weight", "stop"):
        return True
    # Count may also be how often a symbol is on a reel, and Number may number the rows.
    names = {name_key(cell.text) for cell in filled(symbols.cells)}
    if len(names) < len(symbols.cells):
        return True
    if column.role == "stop" and not column.first_miscount:
        return False
    counts = {count_named(cell) for cell in filled(column.cells)}
    if any(count is None or count > limits.REELS for count in counts):
        return False
    if len(counts) > 1:
        raise column.label.error(
            "This could be how many win or how many are on a reel. Head it 'In a row' or 'Weight'."
        )
    return True


def _spells_counts(column: Column) -> bool:
    """Whether its cells are such as '3 of a kind', which is a count under any heading."""
    cells = filled(column.cells)
    return bool(cells) and all(
        count_named(cell) and " " in cell.text and not is_number(cell) for cell in cells
    )


def _is_one_name_each(column: Column) -> bool:
    """Whether each cell names one symbol. Red 7 may, but Bar Bar and Bar - never do."""
    rows = [split_terms(cell) for cell in filled(column.cells) if not counting_pattern(cell.text)]
    for terms in rows:
        if len(terms) > 1 and (has_repeats(terms) or any(map(ANYTHING.fullmatch, terms))):
            return False
    return any(len(terms) == 1 for terms in rows)
