"""Who uploaded a file, from the name that Canvas or Moodle gave it in a download."""

import re
from pathlib import PurePath, PurePosixPath
from typing import Literal, NamedTuple

# Ann Lee_501_assignsubmission_file, as a folder or as the start of a file's name
_MOODLE = re.compile(r"(?P<name>.*?)_(?P<number>[0-9]+)_assignsubmission_")
# leeann_LATE_101_9001_homework.json, where 9001 numbers the file
_CANVAS = re.compile(r"(?P<name>[\w-]*?)_(LATE_|late_)?(?P<number>[0-9]+)_[0-9]+_.")


class Uploader(NamedTuple):
    """The account that a file came from, which a student cannot mistype."""

    site: Literal["Canvas", "Moodle"]
    name: str  # Canvas runs it together, surname first
    number: str  # Canvas's user id, or Moodle's participant

    def __str__(self) -> str:
        kind = "ID" if self.site == "Canvas" else "participant"
        return f"{self.name} ({self.site} {kind} {self.number})"


def uploader_of(path: PurePath) -> Uploader | None:
    """The uploader that a path names, if any. A zip counts as one of the path's folders."""
    for part in path.parts:
        if found := _MOODLE.match(part):
            return Uploader("Moodle", found["name"], found["number"])
    # Canvas makes no folders, but what a student uploaded may be a zip.
    zips = [part for part in path.parts if part.casefold().endswith(".zip")]
    for part in [path.name, *zips]:
        if found := _CANVAS.match(part):
            return Uploader("Canvas", found["name"], found["number"])
    return None


def from_own_folder(path: PurePosixPath) -> PurePosixPath:
    """A path without any folders above the one that Moodle made for its uploader."""
    for place, part in enumerate(path.parts):
        if _MOODLE.match(part):
            return PurePosixPath(*path.parts[place:])
    return path
