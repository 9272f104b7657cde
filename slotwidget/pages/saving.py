"""Making a page from an installed slotwidget."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from slotwidget.catalog.mysteries import MachineLike
from slotwidget.classroom.worksheets.hand_ins import check_attempt
from slotwidget.classroom.worksheets.worksheet import Worksheet, inputs_of, student_copy_text
from slotwidget.common.checks import refuse_unknown
from slotwidget.common.errors import SlotError, about_option, warn
from slotwidget.common.wording import listed, shown
from slotwidget.experiments.setups.setup import Setup
from slotwidget.files import disk
from slotwidget.mancala.mancala_game import Mancala
from slotwidget.pages.document import PYODIDE, Parts, document
from slotwidget.pages.from_screens import page_for_screen
from slotwidget.pages.mancala_page import terms_of
from slotwidget.pages.page import Page
from slotwidget.pages.setup_page import problem_on
from slotwidget.pages.worksheet_page import WorksheetPage
from slotwidget.screens.bundles import bundle
from slotwidget.screens.mancala_screen import MancalaScreen
from slotwidget.screens.screen import ShowsScreen, screen_of
from slotwidget.screens.setup_screen import SetupScreen
from slotwidget.screens.slot.controller import SlotScreen


def save_page(
    machine_or_worksheet: MachineLike | Worksheet | Mancala | Setup | ShowsScreen,
    path: disk.PathLike,
    *,
    pyodide: str | None = None,
    **options: Any,
) -> None:
    """Write one HTML file that plays in a browser, with nothing to install.

    Args:
        machine_or_worksheet: A Machine, a mystery, a Worksheet, a Mancala, an `experiment` or any
            widget; or the name of a built-in machine, "mancala" or "ask".
        path: Where to write it. Its name ends in .html.
        pyodide: The URL, relative or absolute, of a folder that holds a copy of Pyodide with
            NumPy. By default, the page loads them from Pyodide's CDN.
        **options: Any traits of `SlotWidget`, `MancalaWidget` or `AskWidget`, such as `seed`.
            For a worksheet, `attempt=2` makes a resit with fresh numbers.

    >>> sw.save_page("classic", "machine.html", seed=7)
    >>> open("machine.html", encoding="utf-8").readline()
    '<!doctype html>\\n'
    """
    url = pyodide_url(pyodide)
    page = page_from(machine_or_worksheet, options)
    with disk.about_file(path) as file:
        check_page_name(file)
        if isinstance(machine_or_worksheet, Worksheet):
            disk.refuse_overwriting(file, inputs_of(machine_or_worksheet))
        disk.write_atomically(file, document(page, _parts(page, url)))


def pyodide_url(given: object) -> str:
    with about_option("pyodide"):
        return PYODIDE if given is None else _folder_url(given)


def check_page_name(file: Path) -> None:
    if file.suffix.lower() not in (".html", ".htm"):  # nor can a slip then lose the source
        raise SlotError("A page's name must end in .html, or no browser will open it.")


def page_like(screen: SlotScreen) -> str:
    """The page that the button on the Options tab saves."""
    page = page_for_screen(screen)
    return document(page, _parts(page, PYODIDE))


def _parts(page: Page[Any], pyodide: str) -> Parts:
    from slotwidget.pages.archive import packed_code, packed_view  # slow, and seldom wanted

    return Parts(bundle("page.js"), packed_view(page.KIND), packed_code(page.KIND), pyodide)


def page_from(source: object, options: Mapping[str, Any]) -> Page[Any]:
    if (problem := _problem_in(source)) is not None:
        return page_for_screen(SetupScreen(problem | dict(options)))
    if isinstance(source, ShowsScreen):
        if options:
            raise SlotError(f"This widget's page has no options. Leave out {listed(options)}.")
        return page_for_screen(screen_of(source))
    if isinstance(source, Worksheet):
        refuse_unknown(options, ("animate", "attempt"), "option")
        settings = dict(options)
        if "attempt" in settings:
            settings["attempt"] = check_attempt(settings["attempt"])
        return WorksheetPage({"sheet": student_copy_text(source), "settings": settings})
    if isinstance(source, str) and source.casefold() == "mancala":
        source = Mancala()
    if isinstance(source, Mancala):
        return page_for_screen(MancalaScreen(terms_of(source) | dict(options)))
    if not isinstance(source, MachineLike):
        raise SlotError(
            f"A page is made from a machine, a worksheet, an exercise or Mancala, not "
            f"{shown(source)}. For a file, use load_machine or load_worksheet."
        )
    settings = {"machine": source, **options}
    if (chips := settings.pop("chips", None)) is not None:
        settings["credit"] = chips
    screen = SlotScreen(settings)
    for notice in screen.opening_notices:
        warn(notice)
    return page_for_screen(screen)


def _problem_in(source: object) -> dict[str, Any] | None:
    """The settings of the `AskWidget` that a source stands for, if it stands for one."""
    if isinstance(source, ShowsScreen) and isinstance(shows := screen_of(source), SetupScreen):
        return problem_on(shows)
    if isinstance(source, Setup):
        return {"setup": source}
    if isinstance(source, str) and source.casefold() == "ask":
        return {}
    return None


def _folder_url(given: object) -> str:
    """The address of Pyodide's folder. Its guide gives that of its script, so that will do too."""
    text = given.strip() if isinstance(given, str) else ""
    folder = text.removesuffix("pyodide.js").removesuffix("pyodide.mjs")
    try:
        url = urlsplit(folder)
    except ValueError:
        url = None
    if not (text and url and url.scheme in ("", "http", "https")) or url.query or url.fragment:
        raise SlotError(
            f"{shown(given)} is not the web address of a folder, such as pyodide/ or "
            "https://example.edu/pyodide/."
        )
    return f"{folder.removesuffix('/')}/" if folder else "./"
