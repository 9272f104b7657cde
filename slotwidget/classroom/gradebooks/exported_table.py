"""A CSV file in which some cells can be changed while every other byte stays as it was."""

import re

from slotwidget.common.errors import SlotError
from slotwidget.files import disk
from slotwidget.files.spreadsheets.cells import table_from_text


class ExportedTable:
    """`rows` holds the tidied cells, whose own numbers say where to `put` new text."""

    def __init__(self, data: bytes) -> None:
        if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            raise SlotError("It is a workbook. Export the gradebook as CSV, or plain text.")
        file = disk.decode_file(data)
        table = table_from_text(file.text)
        if table.separator == "|" or (table.is_spaced and any(row[1:] for row in table.rows)):
            raise SlotError("Its columns must be divided by commas, semicolons or tabs.")
        self.rows, self.separator = table.rows, table.separator or ","
        self._encoding = file.encoding
        body = file.characters.lstrip("\ufeff")
        self._mark = file.characters.removesuffix(body)
        self._fields, self._ends = _split(body, self.separator)

    @property
    def width(self) -> int:
        return max(map(len, self._fields))

    def put(self, row: int, column: int, text: str) -> None:
        fields = self._fields[row - 1]
        fields += [""] * (column - len(fields))
        needs_quotes = self.separator in text or '"' in text
        fields[column - 1] = '"' + text.replace('"', '""') + '"' if needs_quotes else text

    def to_bytes(self) -> bytes:
        records = zip(self._fields, self._ends, strict=True)
        text = self._mark + "".join(self.separator.join(fields) + end for fields, end in records)
        try:
            return text.encode(self._encoding)
        except UnicodeEncodeError as error:
            raise SlotError(
                f"Its encoding has no {text[error.start]!r}. Save it as UTF-8, or choose another "
                "name for the column."
            ) from None


def _split(text: str, separator: str) -> tuple[list[list[str]], list[str]]:
    """Each record's fields, quotes and all, and its line end. `csv` would keep neither."""
    between = re.escape(separator)
    field = rf'((?: *"(?:[^"]|"")*+")?[^{between}\r\n]*)({between}|\r\r\n|\r\n|\r|\n|\Z)'
    records, ends, fields = [], [], []
    for raw, after in re.findall(field, text):
        fields.append(raw)
        if after != separator:
            records.append(fields)
            ends.append(after)
            fields = []
    return records, ends
