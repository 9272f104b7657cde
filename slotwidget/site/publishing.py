"""Writing a site to its folder, or a lesson to one file."""

import json
import os
from collections.abc import Callable, Iterator, Sequence
from hashlib import shake_256
from itertools import zip_longest
from pathlib import Path

from slotwidget.common.errors import SlotError
from slotwidget.files import disk
from slotwidget.pages.archive import packed_code, packed_view, zipped_code
from slotwidget.pages.saving import check_page_name, pyodide_url
from slotwidget.screens.bundles import bundle
from slotwidget.site import layout
from slotwidget.site.course_pages import read_lesson, read_lessons, tool_pages
from slotwidget.site.lesson import Lesson

_GENERATOR = "slotwidget site"
_SIGNATURE = f'<meta name="generator" content="{_GENERATOR}">'.encode()
_SCRIPT_SIGNATURE = "// Part of a slotwidget site.\n"


def save_site(
    notebooks: Sequence[Path],
    folder: Path,
    title: str,
    pyodide: str | None,
    on_start: Callable[[Path], None],
) -> list[str]:
    """Write a site, or nothing if any notebook fails. Returns notes on what it could not carry."""
    url = pyodide_url(pyodide)
    _refuse_replacing(folder / layout.HOME)  # before the long wait
    _refuse_unwritable(folder)
    lessons = read_lessons(notebooks, on_start)
    files = dict(_site_files(lessons, title, url))
    for name in files:
        _refuse_replacing(folder / name)
    with disk.about_file(folder):
        (folder / "assets").mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            disk.write_atomically(folder / name, text)
        for old in [*folder.glob("*.html"), *folder.glob("assets/*.js")]:
            is_current = any(old.samefile(folder / name) for name in files)
            if not is_current and _is_ours(old):
                old.unlink()
    return [note for lesson in lessons for note in lesson.notes]


def save_lesson(notebook: Path, path: Path, pyodide: str | None) -> list[str]:
    """Write a lesson as one file. Returns notes on what it could not carry."""
    url = pyodide_url(pyodide)
    with disk.about_file(path) as file:
        check_page_name(file)
    lesson = read_lesson(notebook, {notebook.resolve(): file.name})
    parts = _parts([lesson], packed_code)
    # Python starts while the bulk of the file is still arriving.
    scripts = [f"<script>{bundle('site.js')}</script>"]
    for name, text in parts.items():
        scripts.append(f'<script type="text/plain" id="part-{name}">{text}</script>')
    frame = layout.Frame("slotwidget", "", url if parts else "", "\n".join(scripts))
    with disk.about_file(path) as file:
        disk.write_atomically(file, frame.around(lesson.title, layout.lesson_main(lesson)))
    return lesson.notes


def _site_files(lessons: Sequence[Lesson], title: str, pyodide: str) -> Iterator[tuple[str, str]]:
    """Each file's name and text. The home page comes last, when all that it links to is there."""
    tools = tool_pages()
    sheets = [lesson.practice for lesson in lessons if lesson.practice]
    scripts = {"site": bundle("site.js")}
    for name, text in _parts([*lessons, *sheets, *tools], zipped_code).items():
        scripts[name] = f"slotwidgetParts.{name} = {json.dumps(text)};"
    for name, script in scripts.items():
        yield f"assets/{name}.js", _SCRIPT_SIGNATURE + script

    build = shake_256(json.dumps([scripts, bundle("site.css"), pyodide]).encode()).hexdigest(5)
    frame = layout.Frame(
        _GENERATOR, build, pyodide, f'<script src="assets/site.js?{build}"></script>'
    )

    def page(lesson: Lesson, end: str = "") -> tuple[str, str]:
        top = layout.header(title, lesson.file)
        return lesson.file, frame.around(lesson.title, top, layout.lesson_main(lesson), end)

    for lesson, following in zip_longest(lessons, lessons[1:]):
        yield page(lesson, layout.onward(following, practice=lesson.practice))
        if lesson.practice:
            yield page(lesson.practice, layout.onward(following, back=lesson))
    yield from map(page, tools)
    home = layout.header(title, layout.HOME), layout.home_main(title, lessons)
    yield layout.HOME, frame.around(title, *home)


def _parts(lessons: Sequence[Lesson], pack: Callable[..., str]) -> dict[str, str]:
    """The large texts that these pages' widgets need, by the names that js/src/site/ asks for."""
    kinds = sorted({exhibit["kind"] for lesson in lessons for exhibit in lesson.exhibits})
    parts: dict[str, str] = {kind: packed_view(kind) for kind in kinds}
    if "slot" in kinds:  # whose Options tab saves a page
        parts["page"] = bundle("page.js")
    if kinds:
        parts["code"] = pack(*kinds)
    return parts


def _refuse_replacing(path: Path) -> None:
    with disk.about_file(path):
        if path.exists() and not _is_ours(path):
            raise SlotError(
                "This file is not from a slotwidget site, and would be lost. "
                "Move it, or choose another folder."
            )


def _refuse_unwritable(folder: Path) -> None:
    with disk.about_file(folder):
        nearest = next(each for each in (folder, *folder.absolute().parents) if each.exists())
        if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
            raise SlotError("Nothing can be written there. Choose another folder.")


def _is_ours(path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(200)
    return _SIGNATURE in start or start.startswith(_SCRIPT_SIGNATURE.encode())
