"""A table of cells, from CSV, TSV, xlsx or text pasted from a spreadsheet."""

from __future__ import annotations

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from slotwidget.common.errors import SlotError
from slotwidget.common.wording import shown
from slotwidget.files import disk
from slotwidget.files.spreadsheets import markdown

if TYPE_CHECKING:
    from openpyxl.worksheet.worksheet import Worksheet

MOST_BYTES = 4 * disk.MEGABYTE
XLSX_SIGNATURE = b"PK\x03\x04"  # the first bytes of any zip
OLD_EXCEL_SIGNATURE = b"\xd0\xcf\x11\xe0"  # of .xls, and of .xlsx with a password

_MOST_ROWS = 10_100
_MOST_COLUMNS = 16_384  # as in Excel; openpyxl's letters run out soon after
_MOST_CELLS = 200_000
_MOST_UNPACKED = 5 * disk.MEGABYTE
_SEPARATORS = "\t;|,"  # the later ones are the likelier to turn up inside a cell
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\ufeff\u00ad]")
_KEPT_AS_TEXT = re.compile(r"""="(.*)"|'([-=+@\d].*)(?<!')""")  # as ="007" or '=x
_SPREADSHEET_ERROR = re.compile(r"#(N/A|[A-Z/0]{3,}[!?]|#{3,})")
_NEVER_CALCULATED = "This formula has no saved value. Open the file in a spreadsheet and save it."
_MADE_A_DATE = "The spreadsheet made this a date. Format the cell as text and type it again."
_FORMAT_LITERAL = re.compile(r'"[^"]*"|\\.')
_NUMBERS = re.compile(r"[\d.,%\s]+")
_LABEL = re.compile(r"(?m)^([^,;:\t\n]{1,40}):[ \t]+(?=\S)")
_DECLARED_SEPARATOR = re.compile(r'"?sep=(.)"?[,;\t]*', re.IGNORECASE)  # Excel's first line
_DIVIDING_TAB = re.compile(r"[^,;\t ] *\t+ *[^,;\s]|^\t")
_WORDS = re.compile(r'"[^"]*"|(?:[^\s/]|\s*/\s*)+')


@dataclass(frozen=True)
class Cell:
    """A cell's tidied text, and where it was, counting from 1."""

    text: str
    row: int
    column: int
    is_numeric: bool = False  # a workbook's own number, whose spelling is beyond doubt
    fault: str = ""  # why it cannot be used, which matters only if it is needed

    @property
    def content(self) -> str:
        """The text of a cell whose value is needed."""
        if self.fault or _SPREADSHEET_ERROR.fullmatch(self.text):
            raise self.error(self.fault or "The spreadsheet shows an error here.")
        return self.text

    def error(self, problem: str) -> SlotError:
        from openpyxl.utils.cell import get_column_letter

        content = shown(self.text) if self.text else "empty"
        place = f"{get_column_letter(self.column)}{self.row}"
        return SlotError(f"Row {self.row}, column {self.column} ({place}, {content}): {problem}")


Row = list[Cell]


@dataclass(frozen=True)
class Table:
    """Rows of equal length, with no empty row or column."""

    rows: list[Row]
    separator: str = ""
    source: str = ""  # the text that it was split from

    @property
    def is_spaced(self) -> bool:
        """Whether only spaces divided its cells, so that an empty one left no trace."""
        return bool(self.source) and not self.separator


def table_from_text(text: str) -> Table:
    """The cells of CSV, TSV or text lined up with spaces."""
    disk.check_size(len(text), MOST_BYTES)
    lines = text.splitlines()
    used = [line for line in lines if line.strip()]
    _check_shape(len(used), max(text.count(each) for each in _SEPARATORS))
    declared = _DECLARED_SEPARATOR.fullmatch(lines[0]) if lines else None
    if declared:
        separator = declared[1]
        text = text.removeprefix(lines[0])
    else:
        separator = _guess_separator(used)
    if len(_LABEL.findall(text)) > max(len(used) / 2, 1):  # as in "Cherry: 5, 2, 3"
        return table_from_text(_LABEL.sub(lambda match: match[1] + (separator or "  "), text))
    try:
        if separator == "|":
            marked_up = _split(markdown.ready_to_split(text), separator)
            rows = [[markdown.without_markup(cell) for cell in row] for row in marked_up]
        elif separator:
            rows = _split(text, separator)
        elif sum(bool(re.search(r"\S\s{2,}\S", line)) for line in used) > len(used) / 2:
            rows = [_split_on_wide_gaps(line) for line in lines]
        else:
            rows = [_split_into_words(line) for line in lines]
    except csv.Error as error:
        raise SlotError(f"It cannot be read as a table: {error}.") from None
    return replace(_table(rows, separator), source=text)


def tables_from_bytes(data: bytes) -> dict[str, Table]:
    """The table in a text file, or those of a workbook by sheet."""
    if data.startswith(OLD_EXCEL_SIGNATURE):
        raise SlotError("It is an old or a locked Excel file. Save it as .xlsx or CSV.")
    if data.startswith(XLSX_SIGNATURE):
        return _workbook_tables(data)
    return {"": table_from_text(disk.decode(data))}


def escape_formula(text: str) -> str:
    """Text for a cell, with an apostrophe before it if a spreadsheet would run it as a formula."""
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text


def _check_shape(rows: int, cells: int) -> None:
    if rows > _MOST_ROWS or cells > _MOST_CELLS:
        raise SlotError(f"A table can have at most {_MOST_ROWS:,} rows and {_MOST_CELLS:,} cells.")


def _split(text: str, separator: str) -> list[list[str]]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    rows: list[list[str]] = []
    for row in reader:
        rows.append(row)
        # An opening quote with no partner would quietly swallow the rest of the table.
        if any(cell.count("\n") > 1 and separator in cell for cell in row) and text.count('"') % 2:
            raise csv.Error(f"a quotation mark in row {len(rows)} has no partner")
    return rows


def _guess_separator(lines: list[str]) -> str:
    """The first separator that is in enough of the lines, or "" for a table lined up by spaces."""
    unquoted = [re.sub(r'"[^"]*"', "", line) for line in lines]
    lines_with = {each: sum(each in line for line in unquoted) for each in _SEPARATORS}
    if not any(_DIVIDING_TAB.search(line) for line in unquoted):
        lines_with["\t"] = 0  # the tabs only pad what another separator has already split
    enough = max(0.6 * max(lines_with.values()), 0.3 * len(lines), 1)
    return next((each for each in _SEPARATORS if lines_with[each] >= enough), "")


def _split_on_wide_gaps(line: str) -> list[str]:
    cells: list[str] = []
    for part in re.split(r"\s{2,}", line.strip()):
        if _NUMBERS.fullmatch(part):
            cells += part.split()  # a space separates, so it cannot also group a number's digits
        else:
            cells.append(part)
    return cells


def _split_into_words(line: str) -> list[str]:
    """A line's words, of which 'Reel 1', 'Bar / Bell' and a quoted name are one each."""
    words = _WORDS.findall(re.sub(r"(?i)\b(reel) (\d)\b", r"\1\2", line))
    return [word.strip('"') for word in words]


def _tidy(text: str) -> str:
    text = unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", text).split()))
    if kept := _KEPT_AS_TEXT.fullmatch(text):
        return kept[1] or kept[2] or ""
    return text


def _table(rows: Iterable[Iterable[str]], separator: str) -> Table:
    cells = (
        Cell(_tidy(text), row, column)
        for row, texts in enumerate(rows, start=1)
        for column, text in enumerate(texts, start=1)
        if text
    )
    return _from_cells(cells, separator)


def _from_cells(cells: Iterable[Cell], separator: str = "") -> Table:
    filled = {(cell.row, cell.column): cell for cell in cells if cell.text}
    rows = sorted({row for row, _ in filled})
    columns = sorted({column for _, column in filled})
    _check_shape(len(rows), len(rows) * len(columns))
    if columns and columns[-1] > _MOST_COLUMNS:
        raise SlotError(f"A table can have at most {_MOST_COLUMNS:,} columns.")
    grid = [
        [filled.get((row, column)) or Cell("", row, column) for column in columns] for row in rows
    ]
    return Table(grid, separator)


def _workbook_tables(data: bytes) -> dict[str, Table]:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = [part for part in archive.infolist() if "/media/" not in part.filename]
            if sum(part.file_size for part in parts) > _MOST_UNPACKED:
                raise SlotError(f"A workbook can unpack to at most {_MOST_UNPACKED:,} bytes.")
            sheets = [archive.read(part) for part in parts if "worksheets/" in part.filename]
        # Loading is slow, so what is plainly too long is refused from the raw XML.
        for xml in sheets:
            _check_shape(xml.count(b"</row>"), xml.count(b"</c>"))
        with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
            # Only a read-only sheet skips its gaps, and only a full one knows its merged cells.
            values = openpyxl.load_workbook(io.BytesIO(data), data_only=True, read_only=True)
            full = openpyxl.load_workbook(io.BytesIO(data))
            visible = (sheet for sheet in values.worksheets if sheet.sheet_state == "visible")
            tables = {sheet.title: _sheet_table(sheet, full[sheet.title]) for sheet in visible}
    except SlotError:
        raise
    except Exception as error:  # openpyxl has no one error for a bad file
        raise SlotError("It is damaged, or is not .xlsx. Save it again as .xlsx or CSV.") from error
    return {title: table for title, table in tables.items() if table.rows}


def _sheet_table(values: Any, full: Worksheet) -> Table:
    """A sheet's table, from its read-only `values` and the `full` sheet with its formulas."""
    from openpyxl.cell.read_only import EMPTY_CELL

    cells = {}
    values.reset_dimensions()  # or every row is padded out to the farthest formatted cell
    for source in (cell for row in values.rows for cell in row if cell is not EMPTY_CELL):
        value, row, column = source.value, source.row, source.column
        if isinstance(value, int | float) and not isinstance(value, bool):
            digits = _spelling(value, source.number_format)
            cells[row, column] = Cell(digits, row, column, is_numeric=True)
        elif value is not None:
            fault = _MADE_A_DATE if source.data_type == "d" else ""
            cells[row, column] = Cell(_tidy(str(value)), row, column, fault=fault)
        elif source.data_type != "str" and full.cell(row, column).data_type == "f":
            formula = str(full.cell(row, column).value)
            cells[row, column] = Cell(formula, row, column, fault=_NEVER_CALCULATED)
    filled_rows = [row for (row, _), cell in cells.items() if cell.text]
    for merged in full.merged_cells.ranges:
        first = cells.get((merged.min_row, merged.min_col))
        if first and filled_rows.count(merged.min_row) > 1:  # a title is alone on its row
            for row, column in merged.cells:
                cells[row, column] = replace(first, row=row, column=column)
    return _from_cells(cells.values())


def _spelling(value: float, number_format: str) -> str:
    """A workbook's number, with the percent sign that the sheet shows."""
    number = Decimal(f"{value:.15g}")  # as many digits as a spreadsheet itself trusts
    if "%" in _FORMAT_LITERAL.sub("", number_format):
        return f"{number.scaleb(2):f}%"
    if "%" in number_format:  # a quoted sign is shown, but does not scale the number
        return f"{number:f}%"
    return f"{number:f}"
