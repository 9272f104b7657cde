"""The contents of a site: its lessons, their practice sheets, the machine and the Ask page."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count
from pathlib import Path

from slotwidget.classroom.worksheets.worksheet import Worksheet
from slotwidget.classroom.worksheets.worksheet_file import load_worksheet
from slotwidget.common.errors import SlotError
from slotwidget.files import disk
from slotwidget.pages.document import exhibit_of
from slotwidget.pages.saving import page_from
from slotwidget.site.layout import ASK, HOME, MACHINE
from slotwidget.site.lesson import Lesson
from slotwidget.site.notebook_lesson import lesson_from
from slotwidget.site.running import read_notebook, run_notebook


def read_lessons(paths: Sequence[Path], on_start: Callable[[Path], None]) -> list[Lesson]:
    """Run each notebook. Every one that fails is named in one refusal."""
    sheets = {path: sheet for path in paths if (sheet := _practice_sheet(path))}
    names = _PageNames()
    pages = {path.resolve(): names.take(path.stem) for path in paths}
    for path in sheets:
        pages[_sheet_file(path).resolve()] = names.take(f"{path.stem}-practice")

    lessons, failures = [], []
    for path in paths:
        on_start(path)
        try:
            lesson = read_lesson(path, pages)
        except SlotError as error:
            failures.append(str(error))
            continue
        if sheet := sheets.get(path):
            lesson.practice = _one_widget(pages[_sheet_file(path).resolve()], sheet.title, sheet)
        lessons.append(lesson)
    if failures:
        raise SlotError("\n".join(failures))
    return lessons


def read_lesson(path: Path, pages: Mapping[Path, str]) -> Lesson:
    with disk.about_file(path) as file:
        notebook = read_notebook(file)
        run_notebook(notebook, file.parent)
    lesson = lesson_from(notebook, file, pages)
    lesson.notes = [f"{path}: {note}" for note in lesson.notes]
    return lesson


def tool_pages() -> list[Lesson]:
    return [
        _one_widget(MACHINE, "The machine", "fruit"),
        _one_widget(ASK, "Ask any question", "ask"),
    ]


def notebooks_in(places: Iterable[Path]) -> list[Path]:
    """The notebooks that are named, in that order, and those in any folder, by name."""
    found: dict[Path, Path] = {}
    for place in places:
        inside = sorted(place.glob("[!.]*.ipynb"), key=_numbers_in_order)
        if place.is_dir() and not inside:
            raise SlotError(f"{place}: There is no notebook in this folder.")
        for path in inside or [place]:
            found.setdefault(path.resolve(), path)
    return list(found.values())


def _numbers_in_order(path: Path) -> list[str]:
    """Puts week2 before week10."""
    pieces = re.split(r"(\d+)", path.name.casefold())
    return [piece.zfill(9) if piece.isdigit() else piece for piece in pieces]


def _one_widget(file: str, title: str, source: str | Worksheet) -> Lesson:
    return Lesson(file, title, [exhibit_of(page_from(source, {}))])


def _sheet_file(notebook: Path) -> Path:
    return notebook.parent / "worksheets" / f"{notebook.stem}.toml"


def _practice_sheet(notebook: Path) -> Worksheet | None:
    """The worksheet of a notebook's name. One that is graded is for its teacher to give out."""
    if not _sheet_file(notebook).is_file():
        return None
    sheet = load_worksheet(_sheet_file(notebook))
    return sheet if sheet.feedback else None


class _PageNames:
    """Gives each page a name of its own, even on a disk that ignores capitals."""

    def __init__(self) -> None:
        self._taken = {HOME, MACHINE, ASK}

    def take(self, stem: str) -> str:
        name, numbers = f"{stem}.html", count(2)
        while name.casefold() in self._taken:
            name = f"{stem}-{next(numbers)}.html"
        self._taken.add(name.casefold())
        return name
