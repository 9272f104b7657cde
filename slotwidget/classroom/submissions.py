"""Finding each student's saved game among files and folders."""

import os
from collections import Counter
from pathlib import Path

from slotwidget.classroom.faults import noting
from slotwidget.common.checks import items
from slotwidget.files.disk import about_file

_MOST_FILES = 10_000
# Hidden files, Office's lock files, and what a Mac or Windows leaves in a folder or a zip.
_NOBODYS = (".", "~$", "__MACOSX", "Thumbs.db", "desktop.ini")


def find_games(places: object, problems: list[str]) -> list[tuple[str, Path]]:
    """Each student and their file, from a path or a list of them."""
    one = isinstance(places, str | os.PathLike)
    found: list[tuple[str, Path]] = []
    for place in [places] if one else items(places, "Games", _MOST_FILES):
        with noting(problems), about_file(place) as path:
            found += _in_folder(path, problems) if path.is_dir() else [(path.stem, path)]
    if len({name for name, _ in found}) < len(found):
        return [(str(path), path) for _, path in found]
    return found


def _in_folder(top: Path, problems: list[str]) -> list[tuple[str, Path]]:
    """A game alone in a subfolder takes the folder's name, which is how courses hand them over."""
    paths = _json_files(top, problems)
    in_folder = Counter(path.parent for path in paths)

    def student(path: Path) -> str:
        alone = path.parent != top and in_folder[path.parent] == 1
        return (path.parent if alone else path.with_suffix("")).relative_to(top).as_posix()

    return [(student(path), path) for path in paths]


def _json_files(folder: Path, problems: list[str]) -> list[Path]:
    inside = sorted(path for path in folder.iterdir() if not path.name.startswith(_NOBODYS))
    found = []
    if not inside:
        problems.append(f"{folder}: This folder is empty.")
    for path in inside:
        with noting(problems), about_file(path):
            if not path.is_dir() and path.suffix.lower() == ".json":
                found.append(path)
            elif not path.is_dir():
                problems.append(f"{path}: It was not read, since a saved game ends in .json.")
            elif path.is_symlink():  # it could lead in a circle
                problems.append(f"{path}: This link to a folder was not followed.")
            else:
                found += _json_files(path, problems)
    return found
