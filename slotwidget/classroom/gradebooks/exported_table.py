"""A CSV file in which some cells can be changed while every other byte stays as it was."""

import re
from typing import NamedTuple

from slotwidget.common.errors import SlotError
from slotwidget.files import disk
from slotwidget.files.spreadsheets.cells import OLD_EXCEL_SIGNATURE, XLSX_SIGNATURE, table_from_text


class _Record(NamedTuple):
    fields: list[str]  # as they were written, quotes and all
    line_end: str


class ExportedTable:
    """A CSV file. `rows` holds its tidied cells, whose own numbers say where to `put` new text."""

    def __init__(self, data: bytes) -> None:
        if data.startswith((XLSX_SIGNATURE, OLD_EXCEL_SIGNATURE)):
            raise SlotError("It is a workbook. Export the gradebook as CSV, or plain text.")
        file = disk.decode_file(data)
        table = table_from_text(file.text)
        has_several_columns = any(len(row) > 1 for row in table.rows)
        if table.separator == "|" or (table.is_spaced and has_several_columns):
            raise SlotError("Its columns must be divided by commas, semicolons or tabs.")
        self.rows = table.rows
        self.separator = table.separator or ","
        self._encoding = file.encoding
        body = file.characters.lstrip("\ufeff")
        self._byte_order_mark = file.characters.removesuffix(body)
        self._records = _split_records(body, self.separator)

    @property
    def width(self) -> int:
        return max(len(record.fields) for record in self._records)

    def put(self, row: int, column: int, text: str) -> None:
        """Change one cell, counting from 1. A short row is padded out to it."""
        if self.separator in text or '"' in text:
            text = '"' + text.replace('"', '""') + '"'
        fields = self._records[row - 1].fields
        while len(fields) < column:
            fields.append("")
        fields[column - 1] = text

    def insert(self, row: int, column: int, text: str) -> None:
        """Add one cell, moving any from that column on to the right."""
        self._records[row - 1].fields.insert(column - 1, "")
        self.put(row, column, text)

    def to_bytes(self) -> bytes:
        lines = [self.separator.join(each.fields) + each.line_end for each in self._records]
        text = self._byte_order_mark + "".join(lines)
        try:
            return text.encode(self._encoding)
        except UnicodeEncodeError as error:
            raise SlotError(
                f"Its encoding has no {text[error.start]!r}. Save it as UTF-8, or choose another "
                "name for the column."
            ) from None


def _split_records(text: str, separator: str) -> list[_Record]:
    """The records of CSV text, with their quotes and line ends. `csv` would keep neither."""
    quoted = r' *"(?:[^"]|"")*+"'
    unquoted = rf"[^{re.escape(separator)}\r\n]*"
    ending = rf"{re.escape(separator)}|\r\r\n|\r\n|\r|\n|\Z"
    records, fields = [], []
    for field, after in re.findall(rf"((?:{quoted})?{unquoted})({ending})", text):
        fields.append(field)
        if after != separator:
            records.append(_Record(fields, after))
            fields = []
    return records
