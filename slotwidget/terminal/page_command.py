"""`slotwidget page`."""

import re
import warnings
from pathlib import Path
from typing import Any

import click

from slotwidget.catalog.mysteries import MachineLike
from slotwidget.classroom.worksheets.worksheet import Worksheet
from slotwidget.classroom.worksheets.worksheet_file import load_worksheet
from slotwidget.common.errors import SlotError
from slotwidget.common.wording import listed
from slotwidget.files import disk, machine_file
from slotwidget.pages.saving import save_page
from slotwidget.terminal.console import refusals_as_usage_errors
from slotwidget.terminal.machines import MACHINES_HELP, find_machine, machine_flags
from slotwidget.terminal.setup_files import setup_text

_WORKSHEET_LINE = re.compile(r"(?m)^\s*(\[\[\s*question\s*\]\]|(question|machine)\s*=)")


@click.command(epilog=f"{MACHINES_HELP} It may also be a worksheet, a notebook, mancala or ask.")
@machine_flags
@click.option("-o", "--output", metavar="HTML", help="By default, MACHINE's name with .html.")
@click.option("--credit", "--chips", type=int, help="The opening balance.")
@click.option("--max-pulls", type=int, help="The game ends after this many pulls.")
@click.option("--seed", type=int, help="Gives every visitor the same spins.")
@click.option("--question", help="Opens on the Ask tab, with this question.")
@click.option("--setup", metavar="TEXT|FILE", help="The set-up that the ask page opens on.")
@click.option("--tabs", help="Which tabs show, such as Play,Ask.")
@click.option("--machines", help="Which built-in machines are in the menu, such as dice,coins.")
@click.option("--level", help="Mancala's opponent: easy, medium or hard.")
@click.option("--attempt", type=int, help="2 makes a worksheet's resit, with fresh numbers.")
@click.option("--pyodide", metavar="URL", help="Your own copy of Pyodide, in place of its CDN.")
def page(machine: str, output: str | None, **flags: Any) -> None:
    """Save a machine, a worksheet, a lesson, Mancala or the ask page as one web page."""
    given = {name: value for name, value in flags.items() if value is not None}
    if output is None:  # a resit must not replace the page of the first attempt
        resit = f"-attempt-{given['attempt']}" if given.get("attempt", 1) > 1 else ""
        output = f"{Path(machine).stem}{resit}.html"
    with refusals_as_usage_errors(), warnings.catch_warnings(record=True, action="always") as notes:
        if "setup" in given:
            if machine.casefold() != "ask":
                raise SlotError("--setup is for the ask page: slotwidget page ask --setup …")
            given["setup"] = setup_text(given["setup"])
        with disk.about_file(output) as file:
            if file.suffix.lower() in (".html", ".htm"):  # save_page refuses any other
                disk.refuse_overwriting(file, {Path(machine).expanduser(): "the page's source"})
        if Path(machine).suffix.lower() == ".ipynb":
            _save_lesson(Path(machine), Path(output), given)
        else:
            save_page(_source(machine), output, **given)
    for note in notes:
        click.echo(f"Note: {note.message}", err=True)
    click.echo(f"Saved {output}. Open it in a browser, or put it on any web site.")


def _save_lesson(notebook: Path, output: Path, flags: dict[str, Any]) -> None:
    from slotwidget.site.publishing import save_lesson  # it brings Jupyter with it

    if others := [f"--{name.replace('_', '-')}" for name in flags if name != "pyodide"]:
        raise SlotError(f"A notebook's cells choose its settings. Leave out {listed(others)}.")
    for note in save_lesson(notebook, output, flags.get("pyodide")):
        click.echo(f"Note: {note}", err=True)


def _source(name: str) -> Worksheet | MachineLike:
    """The worksheet, machine or game that the command's argument names."""
    if name.casefold() in ("mancala", "ask"):
        return name
    if Path(name).suffix:
        with disk.about_file(name) as file:
            text = disk.read_text(file, machine_file.MOST_BYTES)
        if _WORKSHEET_LINE.search(text):
            return load_worksheet(name)
    return find_machine(name)
