"""A pay table from a table: a row for each rule, a column for each reel and one for the prize."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import pairwise

from slotwidget.common.errors import SlotError
from slotwidget.files.spreadsheets.cell_numbers import NumberReader, is_number
from slotwidget.files.spreadsheets.cells import Cell, Row, Table
from slotwidget.files.spreadsheets.headings import is_usual_symbol, role
from slotwidget.files.spreadsheets.layout import (
    Column,
    columns_of,
    filled,
    find_header,
    in_reel_order,
)
from slotwidget.machine import limits
from slotwidget.machine.paytable import quoted

_ANYTHING = re.compile(r"(?i)[-–—−_*?]*|\(?any(thing| symbol| fruit)?\)?|n/a")
_COUNTING = re.compile(r"(?i)(any|run|scatter) (\d+) (.+)")
_OR = re.compile(r"(?i)\s*[/|]\s*|\s+or\s+")
_SPLIT_NUMBER = " If it is part of a number, remove the comma."
_FLAT = re.compile(r"(?i)\s+flat$")
_WRITTEN_OUT = re.compile(r"(?i)\spays\s[^\w\n]{0,20}\d")


def is_written_out(text: str) -> bool:
    """Whether every line is already a rule of the pay table language."""
    lines = [line for line in text.splitlines() if line.strip()]
    return bool(lines) and all(map(_WRITTEN_OUT.search, lines))


def paytable_from_table(table: Table) -> str:
    """Pay table text. Its symbols are checked when a machine is built from it."""
    if len(table.rows) > limits.RULES + 100:
        raise SlotError(f"A pay table can have at most {limits.RULES} rules.")
    cells_of_one_column = [row[0].text for row in table.rows if len(row) == 1]
    for text in ("\n".join(cells_of_one_column), table.source):
        untitled = re.sub(r"\A\s*[^\d\n]+\n", "", text)  # with no prize, it is no rule
        if is_written_out(untitled) and not is_usual_symbol(text.split()[0] * (untitled != text)):
            return untitled.strip()
    columns = [c for c in _columns(table) if c.role not in ("stop", "weight")]
    prizes = _prize_column(columns)
    terms = [column for column in columns if column is not prizes and not _is_filler(column)]
    if len(terms) > 1 and not terms[0].role and len(prizes.cells) > 2 and _numbers_the_rules(terms):
        del terms[0]
    if not terms:
        raise prizes.cells[0].error("The table has prizes but no symbols.")
    terms = in_reel_order(terms)
    cells = [replace(cell, text=_FLAT.sub("", cell.text)) for cell in prizes.cells]
    numbers = NumberReader(cells, table.separator, "prize", whole=True)
    whole_patterns = len(terms) == 1 and terms[0].role not in ("reel", "symbol")
    rules = []
    for place, prize in enumerate(cells):
        row = [column.cells[place] for column in terms]
        pattern = _written_pattern(row[0]) if whole_patterns else _pattern(row)
        rules.append(
            f"{pattern} pays {numbers.read(prize)}{' flat' * (prize != prizes.cells[place])}"
        )
    return "\n".join(rules)


def _columns(table: Table) -> list[Column]:
    rows = table.rows
    header = find_header(rows)
    columns = columns_of(rows, header)
    if header is None:
        # Rows of words above the first rule are a title or a header in another language.
        first = next((at for at, row in enumerate(rows) if _is_rule(row, rows[at + 1 :])), 0)
        return columns_of(rows[first:], None)
    if table.separator == ",":
        _refuse_split_prizes(rows[header], rows[header + 1 :])
    for column in columns:
        headed = column.heading and column.heading.text
        if not headed and column.cells[0].column > filled(rows[header])[-1].column:
            raise filled(column.cells)[0].error(
                "This is past the last heading." + _SPLIT_NUMBER * (table.separator == ",")
            )
    return columns


def _refuse_split_prizes(header: Row, body: list[Row]) -> None:
    """An unquoted $1,000 spills into the next column, which may be one that is not read."""
    for place, (heading, following) in enumerate(pairwise(header), start=1):
        if role(heading) == "prize":
            spilt = r"\d{3}(\.\d+)?" if role(following) == "note" else r"0\d\d(\.\d+)?"
            for row in body:
                if re.fullmatch(spilt, row[place].text):
                    raise row[place].error(f"This follows a prize.{_SPLIT_NUMBER}")


def _is_rule(row: Row, later: list[Row]) -> bool:
    cells = filled(row)
    known = {cell.text.casefold() for each in later for cell in filled(each)}
    repeats = len({cell.text for cell in cells}) < len(cells)
    return len(cells) > 1 and (
        repeats
        or any(is_number(c) or c.text.casefold() in known or is_usual_symbol(c.text) for c in cells)
    )


def _prize_column(columns: list[Column]) -> Column:
    named = [column for column in columns if column.role == "prize"]
    if len(named) > 1 and named[1].heading:
        raise named[1].heading.error("This is a second column of prizes. Keep just one.")
    if not columns:
        raise SlotError("The table has no rules.")
    if named:
        return named[0]
    first, last = columns[0], columns[-1]
    return first if last.share_of_numbers == 0 and first.share_of_numbers > 0.5 else last


def _numbers_the_rules(terms: list[Column]) -> bool:
    return not terms[0].first_miscount and terms[1].share_of_numbers < 0.5


def _is_filler(column: Column) -> bool:
    return all(cell.text.casefold() in ("pays", "=", "->", "→") for cell in column.cells)


def _pattern(row: Row) -> str:
    if not filled(row):
        raise row[0].error("This row has a prize but no symbols. Write - for anything.")
    counting = _COUNTING.fullmatch(filled(row)[0].content)
    if counting and sum(not _ANYTHING.fullmatch(cell.text) for cell in row) == 1:
        what = "alike" if counting[3].casefold() == "alike" else _alternatives(counting[3])
        return f"{counting[1]} {counting[2]} {what}"
    return " ".join("-" if _ANYTHING.fullmatch(c.content) else _alternatives(c.text) for c in row)


def _written_pattern(cell: Cell) -> str:
    """A whole rule's left side in one cell, such as 'Cherry, Cherry, any'."""
    if not cell.text or _COUNTING.fullmatch(cell.text):
        return _pattern([cell])
    text = _OR.sub("/", cell.content)
    terms = text.split(",") if "," in text else re.findall(r'(?:"[^"]*"|\S)+', text)
    return _pattern([replace(cell, text=term.strip()) for term in terms])


def _alternatives(text: str) -> str:
    return "/".join(quoted(name.strip('"')) for name in _OR.split(text))
