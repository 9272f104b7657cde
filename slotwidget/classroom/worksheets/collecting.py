"""The files in a folder or a zip, wherever in it a course's site put them."""

import zipfile
import zlib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from slotwidget.classroom.faults import noting
from slotwidget.classroom.submissions import _NOBODYS
from slotwidget.classroom.worksheets.hand_ins import MOST_BYTES
from slotwidget.common.errors import SlotError, located
from slotwidget.files import disk

MOST_ENTRIES = 20_000  # files and folders, as Moodle gives each file a folder
MOST_UNPACKED = 200 * disk.MEGABYTE

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeError)


class Found(NamedTuple):
    name: str  # within what was given
    data: bytes


def files_in(place: object, problems: list[str]) -> Iterator[Found]:
    """One at a time. A file that cannot be read is a problem, but a bad `place` is refused."""
    with disk.about_file(place) as top:
        if not top.is_dir():
            yield from _contents(top, top.name, problems)
            return
        inside = [*islice(top.rglob("*"), MOST_ENTRIES + 1)]
        _check_count(len(inside))
        for path in sorted(inside):
            name = path.relative_to(top).as_posix()
            if _is_wanted(name):
                with noting(problems), located(name):
                    yield from _in_folder(path, name, problems)


def _in_folder(path: Path, name: str, problems: list[str]) -> Iterator[Found]:
    try:
        if path.is_file():
            yield from _contents(path, name, problems)
        elif path.is_symlink():  # it could lead in a circle
            raise SlotError("This link was not followed.")
        elif not any(path.iterdir()):
            raise SlotError("This folder is empty.")
    except OSError as error:
        raise SlotError(f"{error.strerror or error}.") from error


def _contents(path: Path, name: str, problems: list[str]) -> Iterator[Found]:
    if not _is_a_zip(name):
        yield Found(name, disk.read_bytes(path, MOST_BYTES))
        return
    try:
        archive = zipfile.ZipFile(path)
    except _DAMAGE:
        raise SlotError("This zip is damaged. Download it again.") from None
    with archive:
        _check_count(len(archive.infolist()))
        members = [each for each in archive.infolist() if _is_wanted(each.filename)]
        # What is too large for a hand-in, such as a scan of the working, is never unpacked.
        if sum(each.file_size for each in members if each.file_size <= MOST_BYTES) > MOST_UNPACKED:
            raise SlotError(
                f"A zip can unpack to at most {MOST_UNPACKED // disk.MEGABYTE} MB. "
                "Make one of just the hand-ins."
            )
        for member in sorted(members, key=lambda each: each.filename):
            if not member.is_dir():
                with noting(problems), located(inner := f"{name}/{member.filename}"):
                    yield Found(inner, _unpacked(archive, member))


def _unpacked(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if _is_a_zip(member.filename):
        raise SlotError("A zip inside a zip is not opened. Unpack the outer one, and mark that.")
    disk.check_size(member.file_size, MOST_BYTES)
    # Other methods cannot be stopped part-way, should the size above be untrue.
    is_plain = member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
    if not is_plain or member.flag_bits & 1:
        raise SlotError("It has a password, or is packed in an unusual way. Unpack the zip first.")
    try:
        with archive.open(member) as file:
            return file.read(MOST_BYTES)
    except (*_DAMAGE, OSError):
        raise SlotError("This part of the zip is damaged. Download it again.") from None


def _is_a_zip(name: str) -> bool:
    return name.casefold().endswith(".zip")


def _is_wanted(name: str) -> bool:
    parts = PurePosixPath(name.replace("\\", "/")).parts
    return not any(part.startswith(_NOBODYS) for part in parts if part != "..")


def _check_count(entries: int) -> None:
    if entries > MOST_ENTRIES:
        raise SlotError(
            f"It holds more than {MOST_ENTRIES:,} files and folders. "
            "Give one with just the hand-ins."
        )
