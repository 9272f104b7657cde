"""Collecting the files that a class handed in, from folders, zips and lists of paths."""

import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath

from slotwidget.classroom.faults import collect_errors
from slotwidget.classroom.uploaders import Uploader, uploader_of
from slotwidget.common.checks import items
from slotwidget.common.errors import SlotError, located
from slotwidget.files import disk

MOST_ENTRIES = 20_000  # files and folders, as Moodle gives each file a folder
MOST_UNPACKED = 200 * disk.MEGABYTE

# Only what programs are known to leave about is passed over, since a student's name, and so
# their folder's, can begin with a dot too.
_IGNORED = re.compile(
    r"__MACOSX|\.(DS_Store|localized|fseventsd|Spotlight-V100|TemporaryItems|Trash(es|-\d+)?)|"
    r"\._(?!\d+_assignsubmission_).*|"  # a Mac's notes on a file, but not a student named "."
    r"Thumbs\.db|desktop\.ini|\.directory|"
    r"~\$.*|\.~.*|\..*\.(swp|tmp)|"  # locks and drafts
    r"\.(git|gitattributes|gitignore|gitkeep|hg|svn|idea|vscode|env|venv|tox|\w*cache)|"
    r"\.(config|conda|local|ipynb_checkpoints|ipython|jupyter|virtual_documents)"
)
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeError)


@dataclass(frozen=True)
class SubmittedFile:
    """One file that was handed in. Read it before asking for the next, while its zip is open."""

    label: str  # its name in messages
    # Its path inside the folder or zip that was given, where 'a.zip' counts as a folder 'a'.
    # None for a file that was given by itself.
    inner_path: PurePosixPath | None
    read: Callable[[], bytes]
    uploader: Uploader | None


def submitted_files(
    places: object,
    most_bytes: int,
    problems: list[str],
    *,
    full_paths: bool = False,
    found: list[Path] | None = None,
) -> Iterator[SubmittedFile]:
    """Each file in a folder or a zip, or in a list of files, folders and zips.

    Whatever cannot be opened is added to `problems`, unless it is the one place given, which is
    refused. Labels are relative to that place, unless `full_paths` is set or there is a list.
    Each file on the disk, usable or not, is added to `found`.
    """
    if found is None:
        found = []
    if isinstance(places, str) or not isinstance(places, Iterable):
        with disk.about_file(places) as path:
            path.stat()  # refuses a path that leads nowhere
        yield from _Collector(most_bytes, problems, full_paths, found).files_at(places)
        return
    collector = _Collector(most_bytes, problems, full_paths=True, found=found)
    for place in items(places, "The files", MOST_ENTRIES):
        with collect_errors(problems):
            yield from collector.files_at(place)


@dataclass(frozen=True)
class _Collector:
    most_bytes: int  # of any one file
    problems: list[str]
    full_paths: bool
    found: list[Path]

    def files_at(self, place: object) -> Iterator[SubmittedFile]:
        with disk.about_file(place) as path:
            label = str(path) if self.full_paths else path.name
            if path.is_dir():
                yield from self._files_in_folder(path)
            elif _is_zip(path.name):
                yield from self._files_in_zip(path, label, PurePosixPath())
            else:
                yield self._plain_file(path, label, None)

    def _files_in_folder(self, top: Path) -> Iterator[SubmittedFile]:
        if _is_empty(top):
            self.problems.append(f"{top}: It holds no files.")
        for path in _entries_under(top):
            inner_path = PurePosixPath(path.relative_to(top).as_posix())
            label = str(path if self.full_paths else inner_path)
            with collect_errors(self.problems), located(label), disk.refusing_os_errors():
                if path.is_file() and _is_zip(path.name):
                    yield from self._files_in_zip(path, label, inner_path.with_suffix(""))
                elif path.is_file():
                    yield self._plain_file(path, label, inner_path)
                elif path.is_symlink():  # it could lead in a circle
                    raise SlotError("This link was not followed.")
                elif _is_empty(path):
                    raise SlotError("This folder is empty.")

    def _plain_file(
        self, path: Path, label: str, inner_path: PurePosixPath | None
    ) -> SubmittedFile:
        whole_path = path.absolute()
        self.found.append(whole_path)
        read = partial(self._read_file, path)
        return SubmittedFile(label, inner_path, read, uploader_of(whole_path))

    def _files_in_zip(
        self, path: Path, zip_label: str, folder: PurePosixPath
    ) -> Iterator[SubmittedFile]:
        self.found.append(path.absolute())
        try:
            archive = zipfile.ZipFile(path)
        except _ZIP_ERRORS:
            raise SlotError("This zip is damaged. Download it again.") from None
        with archive:
            members = self._members_of(archive)
            if not members:
                self.problems.append(f"{zip_label}: It holds no files.")
            for member in members:
                label = f"{zip_label}/{member.filename}"
                if _is_zip(member.filename):
                    self.problems.append(
                        f"{label}: A zip inside a zip is not opened. Unpack the outer one, and "
                        "give its folder."
                    )
                else:
                    read = partial(self._read_member, archive, member)
                    inside = _member_path(member)
                    yield SubmittedFile(label, folder / inside, read, uploader_of(path / inside))

    def _members_of(self, archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
        """The files of a zip that are not ignored, in order of name."""
        _check_count(len(archive.infolist()))
        members = [
            member
            for member in archive.infolist()
            if not member.is_dir() and not any(map(_is_ignored, _member_path(member).parts))
        ]
        # A file that is too large, such as a scan of the working, is never unpacked.
        sizes = [member.file_size for member in members if member.file_size <= self.most_bytes]
        if sum(sizes) > MOST_UNPACKED:
            raise SlotError(
                f"A zip can unpack to at most {MOST_UNPACKED // disk.MEGABYTE} MB. "
                "Make one of just the hand-ins."
            )
        return sorted(members, key=lambda member: member.filename)

    def _read_file(self, path: Path) -> bytes:
        with disk.refusing_os_errors():
            return disk.read_bytes(path, self.most_bytes)

    def _read_member(self, archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
        disk.check_size(member.file_size, self.most_bytes)
        # Other methods cannot be stopped part-way, should the size above be untrue.
        is_plain = member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        is_encrypted = member.flag_bits & 1
        if is_encrypted or not is_plain:
            raise SlotError(
                "It has a password, or is packed in an unusual way. Unpack the zip first."
            )
        try:
            with archive.open(member) as file:
                return file.read(self.most_bytes)
        except (*_ZIP_ERRORS, OSError):
            raise SlotError("This part of the zip is damaged. Download it again.") from None


def _entries_under(top: Path) -> list[Path]:
    """The files and folders at any depth that are not ignored, in order of path."""
    entries: list[Path] = []
    for folder, subfolders, files in os.walk(top):
        subfolders[:] = [name for name in subfolders if not _is_ignored(name)]
        entries += [Path(folder, name) for name in subfolders + files if not _is_ignored(name)]
        _check_count(len(entries))
    return sorted(entries)


def _member_path(member: zipfile.ZipInfo) -> PurePosixPath:
    """A member's path inside its zip. Some Windows programs write it with backslashes."""
    return PurePosixPath(member.filename.replace("\\", "/").lstrip("/"))


def _is_empty(folder: Path) -> bool:
    return all(_is_ignored(path.name) for path in folder.iterdir())


def _is_ignored(name: str) -> bool:
    return bool(_IGNORED.fullmatch(name))


def _is_zip(name: str) -> bool:
    return name.casefold().endswith(".zip")


def _check_count(entries: int) -> None:
    if entries > MOST_ENTRIES:
        raise SlotError(
            f"It holds more than {MOST_ENTRIES:,} files and folders. "
            "Give one with just the hand-ins."
        )
