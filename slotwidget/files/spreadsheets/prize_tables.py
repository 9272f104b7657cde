"""A pay table from a table: telling its shape, and reading the one with a row for each rule."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import pairwise

from slotwidget.common.errors import SlotError
from slotwidget.files.spreadsheets.cell_numbers import is_number
from slotwidget.files.spreadsheets.cells import Cell, Row, Table, table_from_text
from slotwidget.files.spreadsheets.headings import is_usual_symbol, role
from slotwidget.files.spreadsheets.layout import (
    Column,
    columns_under,
    filled,
    find_header,
    has_repeats,
    in_reel_order,
    texts_of,
    without_extras,
)
from slotwidget.files.spreadsheets.prize_grids import find_grid, grid_awards
from slotwidget.files.spreadsheets.prize_lists import listed_rules, lone_symbols
from slotwidget.files.spreadsheets.rule_text import (
    ANYTHING,
    NO_PRIZE,
    counting_pattern,
    counting_rules,
    read_prizes,
    split_terms,
    term,
)
from slotwidget.machine import limits

_SPLIT_NUMBER = " If it is part of a number, remove the comma."
_PAYS = re.compile(r"(?i)\bpa[iy]\w?\b")
_DIVIDER = re.compile(r"[|;]|(?<!\d),|,(?!\d{3}\b)|\S {2,}\S")
_WRITTEN_OUT = re.compile(r"(?i)\spays\s[^\w\n]{0,20}\d")


def is_written_out(text: str) -> bool:
    """Whether every line is already a rule of the pay table language."""
    lines = [line for line in text.splitlines() if line.strip()]
    return bool(lines) and all(map(_WRITTEN_OUT.search, lines))


def looks_like_cells(text: str) -> bool:
    """Whether text is plainly a table. A mistyped rule is not, and gets the language's message."""
    if is_written_out(text):
        return False
    if "\t" in text:
        return True
    try:
        table = table_from_text(text)
    except SlotError:
        return False
    if find_grid(table):
        return True
    lines = [line for line in text.splitlines() if line.strip()]
    if table.is_spaced and any(map(_WRITTEN_OUT.search, lines)):
        return False
    divided = [line for line in lines if _DIVIDER.search(line) and not _PAYS.search(line)]
    return _has_header(table) or 0 < len(divided) == len(lines)


def paytable_from_table(table: Table) -> str:
    """Pay table text. Its symbols are checked when a machine is built from it."""
    if len(table.rows) > limits.RULES + 100:
        raise SlotError(f"A pay table can have at most {limits.RULES} rules.")
    if rules := _written_out_rules(table):
        return rules
    if grid := find_grid(table):
        return counting_rules(grid_awards(grid, table), table)
    columns = _columns(table)
    prizes = _prize_column([column for column in columns if column.role not in ("stop", "weight")])
    others = [column for column in columns if column is not prizes and not _is_filler(column)]
    terms = _term_columns(others)
    if not terms:
        raise prizes.cells[0].error("The table has prizes but no symbols.")
    if symbols := lone_symbols(terms):
        rest = [
            column
            for column in others
            if column is not symbols and (column.heading or column in terms)
        ]
        return listed_rules(symbols, prizes, rest, table)
    if prizes.role != "prize":
        _refuse_unheaded_counts(terms, prizes)
    if len(terms) == 1 and terms[0].role != "reel":
        patterns = [_written_pattern(cell) for cell in terms[0].cells]
    else:
        rows = zip(*(column.cells for column in in_reel_order(terms)), strict=True)
        patterns = [_pattern(list(row)) for row in rows]
    amounts = read_prizes(prizes.cells, patterns, table.separator)
    return "\n".join(f"{each} {pays}" for each, pays in zip(patterns, amounts, strict=True))


def _written_out_rules(table: Table) -> str | None:
    """The text of a table whose lines, below any title, are already in the pay table language."""
    only_column = "\n".join(row[0].text for row in table.rows if len(row) == 1)
    for text in (only_column, table.source):
        untitled = re.sub(r"\A\s*[^\d\n]+\n", "", text)  # with no prize, it is no rule
        if not is_written_out(untitled):
            continue
        # A first line that begins with a symbol is no title, but a rule that lacks its prize.
        if untitled == text or not is_usual_symbol(text.split()[0]):
            return untitled.strip()
    return None


def _has_header(table: Table) -> bool:
    """Whether a table has a header of several headings. One, Pays, may end a rule with no prize."""
    header = find_header(table.rows)
    return header is not None and sum(bool(role(cell)) for cell in table.rows[header]) > 1


def _term_columns(columns: list[Column]) -> list[Column]:
    """The columns that say what wins."""
    terms = [column for column in columns if not column.is_extra]
    if any(column.role == "reel" for column in terms):  # then Combination only names the rule
        terms = [column for column in terms if column.role != "pattern"]
    elif not any(column.role in ("symbol", "pattern") for column in terms):
        # Nothing else is headed as symbols, so a Colour or a Rank may be just that.
        terms = [
            column
            for column in columns
            if column in terms or (not column.role and column.share_of_numbers < 0.5)
        ]
    if len(terms) > 1 and not terms[0].role and _numbers_the_rules(terms):
        del terms[0]
    return terms


def _refuse_unheaded_counts(terms: list[Column], prizes: Column) -> None:
    """Refuse a name and then numbers that all differ: they are likelier prizes than a line."""
    first, *rest = terms
    numeric = [column for column in rest if any(map(is_number, column.cells))]
    if len(numeric) < 2 or first.is_mostly_numbers or first.role == "reel":
        return
    for row in zip(*(column.cells for column in (*rest, prizes)), strict=True):
        given = [cell for cell in row if not NO_PRIZE.fullmatch(cell.text)]
        if not all(map(is_number, given)) or has_repeats(texts_of(given)):
            return
    raise rest[0].label.error(
        "These numbers could be symbols or prizes. Add a header row: "
        "'Symbol, x3, x4, x5' for prizes by count, or 'Reel 1, Reel 2, …, Pays' for lines."
    )


def _columns(table: Table) -> list[Column]:
    rows = table.rows
    header = find_header(rows)
    columns = columns_under(rows, header)
    if header is None:
        # Rows of words above the first rule are a title or a header in another language.
        first = next(
            (place for place, row in enumerate(rows) if _is_rule(row, rows[place + 1 :])), 0
        )
        return columns_under(rows[first:], None)
    if table.separator == ",":
        _refuse_split_prizes(rows[header], rows[header + 1 :])
    for column in columns:
        headed = column.heading and column.heading.text
        if not headed and column.cells[0].column > filled(rows[header])[-1].column:
            advice = _SPLIT_NUMBER if table.separator == "," else ""
            raise filled(column.cells)[0].error(f"This is past the last heading.{advice}")
    return columns


def _refuse_split_prizes(header: Row, body: list[Row]) -> None:
    """Refuse an unquoted $1,000 that spills into the next column, which may not be read."""
    for place, (heading, following) in enumerate(pairwise(header), start=1):
        if role(heading) == "prize":
            spilt = r"\d{3}(\.\d+)?" if role(following) == "note" else r"0\d\d(\.\d+)?"
            for row in body:
                if re.fullmatch(spilt, row[place].text):
                    raise row[place].error(f"This follows a prize.{_SPLIT_NUMBER}")


def _is_rule(row: Row, later: list[Row]) -> bool:
    """Whether a row has a prize or a symbol in it, and so is no title or header."""
    cells = filled(row)
    if len(cells) < 2:
        return False
    later_texts = {cell.text.casefold() for each in later for cell in filled(each)}
    return has_repeats(texts_of(cells)) or any(
        is_number(cell) or cell.text.casefold() in later_texts or is_usual_symbol(cell.text)
        for cell in cells
    )


def _prize_column(columns: list[Column]) -> Column:
    """The column headed as prizes (Pays before Win chance), or else the last or the first."""
    named = without_extras([column for column in columns if column.role == "prize"])
    if len(named) > 1 and named[1].heading:
        raise named[1].heading.error("This is a second column of prizes. Keep just one.")
    if not columns:
        raise SlotError("The table has no rules.")
    if named:
        return named[0]
    if columns[0].role == "symbol" and columns[-1].role == "reel":
        raise columns[-1].label.error("This is a reel, and no column is headed Pays.")
    columns = without_extras(columns)
    first, last = columns[0], columns[-1]
    return first if last.share_of_numbers == 0 and first.is_mostly_numbers else last


def _numbers_the_rules(terms: list[Column]) -> bool:
    first, second = terms[:2]
    return len(first.cells) > 2 and not first.first_miscount and second.share_of_numbers < 0.5


def _is_filler(column: Column) -> bool:
    return all(cell.text.casefold() in ("pays", "=", "->", "→") for cell in column.cells)


def _pattern(row: Row) -> str:
    """A rule's left side, from a cell for each reel."""
    if not filled(row):
        raise row[0].error("This row has a prize but no symbols. Write - for anything.")
    counting = counting_pattern(filled(row)[0].content)
    if counting and sum(not ANYTHING.fullmatch(cell.text) for cell in row) == 1:
        return counting
    return " ".join(term(cell.content) for cell in row)


def _written_pattern(cell: Cell) -> str:
    """A whole rule's left side in one cell, such as 'Cherry, Cherry, any'."""
    if not cell.text or counting_pattern(cell.text):
        return _pattern([cell])
    return _pattern([replace(cell, text=each) for each in split_terms(cell)])
