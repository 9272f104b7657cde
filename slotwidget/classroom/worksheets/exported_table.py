"""A CSV file in which some cells can be changed while every other byte stays as it was."""

import re
from contextlib import suppress

from slotwidget.common.errors import SlotError
from slotwidget.files import disk
from slotwidget.files.spreadsheets.cells import table_from_text

# None of these adds or drops a byte-order mark.
_CODECS = ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be", "cp1252", "mac-roman")


class ExportedTable:
    """`rows` holds the tidied cells, whose own numbers say where to `put` new text."""

    def __init__(self, data: bytes) -> None:
        if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            raise SlotError("It is a workbook. Export the gradebook as CSV, or plain text.")
        text = disk.decode(data)
        table = table_from_text(text)
        if table.separator == "|" or (table.is_spaced and any(row[1:] for row in table.rows)):
            raise SlotError("Its columns must be divided by commas, semicolons or tabs.")
        self.rows, self.separator = table.rows, table.separator or ","
        self._codec = _codec_of(data, text)
        whole = data.decode(self._codec)
        body = whole.lstrip("\ufeff")
        self._mark = whole[: len(whole) - len(body)]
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
            return text.encode(self._codec)
        except UnicodeEncodeError as error:
            raise SlotError(
                f"Its encoding has no {text[error.start]!r}. Save it as UTF-8, or choose another "
                "name for the column."
            ) from None


def _codec_of(data: bytes, text: str) -> str:
    """The one by which the bytes were read as this text."""
    for codec in _CODECS:
        with suppress(UnicodeError, SlotError):
            if disk.decode(data.decode(codec).encode()) == text:
                return codec
    raise SlotError("Its encoding could not be kept. Save it again as UTF-8.")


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
