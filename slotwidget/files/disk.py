"""Reading users' files whatever their encoding, and writing them without ever half-doing it."""

from __future__ import annotations

import codecs
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeAlias

from slotwidget.common.checks import typed_whole, whole
from slotwidget.common.errors import SlotError, located
from slotwidget.common.wording import shown

PathLike: TypeAlias = str | os.PathLike[str]

MEGABYTE = 1_000_000
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)


@contextmanager
def about_file(path: object) -> Iterator[Path]:
    """Name the file in any refusal inside the block, the operating system's included."""
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise SlotError(f"This needs the path of a file, not {shown(path)}.")
    with located(os.fspath(path)):
        try:
            yield Path(path).expanduser()
        except OSError as error:
            raise SlotError(f"{error.strerror or error}.") from error


def check_size(size: int, most_bytes: int) -> None:
    if size > most_bytes:
        raise SlotError(f"This kind of file can be at most {most_bytes // MEGABYTE} MB.")


def read_bytes(path: Path, most_bytes: int) -> bytes:
    """A file's contents. One that is too large is refused without being read to its end."""
    with path.open("rb") as file:
        data = file.read(most_bytes + 1)
    check_size(len(data), most_bytes)
    return data


def decode(data: bytes) -> str:
    """Text as Excel, Notepad or anything else saves it, with plain line ends."""
    if not data.strip():
        raise SlotError("It is empty.")
    for encoding in _likely_encodings(data):
        with suppress(UnicodeDecodeError):
            text = data.decode(encoding).lstrip("\ufeff").rstrip("\x1a")
            if "\0" not in text:
                return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    raise SlotError("It is not a text file, or it is damaged.")


def _likely_encodings(data: bytes) -> list[str]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return [encoding]
    if data.count(0) > len(data) / 4:
        return ["utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"]
    from_old_mac = b"\r" in data and b"\n" not in data
    # Windows leaves these bytes rare or unused, and a Mac spends them on accented letters.
    if from_old_mac and any(
        0x81 <= byte <= 0x9F for byte in set(data) - set(b"\x91\x92\x93\x94\x96")
    ):
        return ["utf-8", "mac-roman"]
    return ["utf-8", "cp1252", "mac-roman"]


def write_atomically(path: Path, text: str) -> None:
    """Replace a file in one step, so that a failure leaves the old one whole."""
    path = path.resolve()
    draft = path.with_name(f".slotwidget-{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
        if path.is_file():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def check_format(version: object, newest: int) -> None:
    """Refuse a file whose format this version cannot know."""
    if version is None:
        raise SlotError(f"It has no format number. Begin it by setting format to {newest}.")
    if (number := whole(typed_whole(version), "Its format", 1)) > newest:
        raise SlotError(
            f"It has format {number}, which is newer than this slotwidget's {newest}. "
            "Upgrade slotwidget to open it."
        )
