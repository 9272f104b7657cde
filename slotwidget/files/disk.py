"""Reading users' files whatever their encoding, and writing them without ever half-doing it."""

import codecs
import os
import secrets
import shutil
import stat
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, TypeAlias

from slotwidget.common.checks import typed_whole, whole
from slotwidget.common.errors import SlotError, located
from slotwidget.common.wording import shown

PathLike: TypeAlias = str | os.PathLike[str]
# The files that an output is made from, each with what it is, such as "the worksheet".
Inputs: TypeAlias = Mapping[Path, str]

MEGABYTE = 1_000_000
# Given every encoding to choose from, chardet takes a short Western table for Baltic or Cyrillic.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "cp1252"),
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
)


class DecodedFile(NamedTuple):
    """A text file's characters, which its encoding turns back into exactly its bytes."""

    characters: str  # with any byte-order mark, and the file's own line ends
    encoding: str

    @property
    def text(self) -> str:
        """The text with plain line ends, and no mark at its start or its end."""
        text = self.characters.lstrip("\ufeff").rstrip("\x1a")
        return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


@contextmanager
def about_file(path: object) -> Iterator[Path]:
    """Name the file in any refusal inside the block, the operating system's included."""
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise SlotError(f"This needs the path of a file, not {shown(path)}.")
    with located(os.fspath(path)), refusing_os_errors():
        yield Path(path).expanduser()


@contextmanager
def refusing_os_errors() -> Iterator[None]:
    """Turn an error of the operating system's inside the block into a refusal."""
    try:
        yield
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


def read_text(path: Path, most_bytes: int) -> str:
    return decode(read_bytes(path, most_bytes))


def decode(data: bytes) -> str:
    """Text as Excel, Notepad or anything else saves it, with plain line ends."""
    return decode_file(data).text


def decode_file(data: bytes) -> DecodedFile:
    """A file's characters and its encoding, for a caller that will write it back."""
    import chardet

    if not data.strip():
        raise SlotError("It is empty.")
    candidates = list(_ENCODINGS)
    # One accent is too little to tell Windows-1252 from Mac Roman by, but programs that write the
    # latter end lines with \r alone.
    if b"\r" in data and b"\n" not in data:
        candidates.append("mac-roman")
    body = data.rstrip(b"\x1a")  # the mark with which DOS ends a file looks binary
    # It must see every byte, since the only accent may come last.
    detected = chardet.detect(body, max_bytes=len(data), include_encodings=candidates)["encoding"]
    if detected:
        encoding = _codec_that_keeps_the_mark(detected, data)
        with suppress(UnicodeDecodeError):
            characters = data.decode(encoding)
            if "\0" not in characters:
                return DecodedFile(characters, encoding)
    raise SlotError("It is not a text file, or it is damaged. Save it again as UTF-8.")


def _codec_that_keeps_the_mark(encoding: str, data: bytes) -> str:
    """Python's codec for an encoding that neither drops a byte-order mark nor adds one."""
    name = codecs.lookup(encoding).name
    if name in ("ascii", "utf-8-sig"):
        return "utf-8"
    if name in ("utf-16", "utf-32"):
        is_little_endian = data.startswith(codecs.BOM_LE)
        return f"{name}-le" if is_little_endian else f"{name}-be"
    return name


def refuse_overwriting(path: Path, inputs: Inputs) -> None:
    """Refuse an output that is one of its own inputs, by whatever path or link."""
    if not path.exists():
        return
    for file, what in inputs.items():
        if os.path.exists(file) and path.samefile(file):  # noqa: PTH110 (it never raises)
            raise SlotError(f"This is {what}. Give the new file another name.")


def write_atomically(path: Path, content: str | bytes, inputs: Inputs | None = None) -> None:
    """Replace a file in one step, so that a failure leaves the old one whole.

    Text is written as UTF-8. None of the `inputs` is ever replaced.
    """
    refuse_overwriting(path, inputs or {})
    data = content.encode() if isinstance(content, str) else content
    if path.is_char_device() or path.is_fifo():  # a terminal or a pipe has no contents to lose
        path.write_bytes(data)
        return
    path = path.resolve()
    # Replacing a file needs only the folder's permission, so check the file's own.
    if path.exists() and not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
        raise SlotError("It is read-only. Choose another name, or make it writable.")
    draft = path.with_name(f".slotwidget-{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.is_file():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def check_format(version: object, newest: int) -> int:
    """Refuse a file whose format this version cannot know."""
    if version is None:
        raise SlotError(f"It has no format number. Begin it by setting format to {newest}.")
    number = whole(typed_whole(version), "Its format", 1)
    if number > newest:
        raise SlotError(
            f"It has format {number}, which is newer than this slotwidget's {newest}. "
            "Upgrade slotwidget to open it."
        )
    return number
