"""`slotwidget mark`."""

import warnings

import click
from rich import box
from rich.table import Table

from slotwidget.classroom.worksheets.gradebook import fill_gradebook
from slotwidget.classroom.worksheets.marking import mark_hand_ins
from slotwidget.classroom.worksheets.scripts import Script
from slotwidget.classroom.worksheets.worksheet import Worksheet
from slotwidget.classroom.worksheets.worksheet_file import load_worksheet
from slotwidget.common.formatting import decimal
from slotwidget.common.wording import counted
from slotwidget.terminal.console import Terminal, refusals_as_usage_errors


@click.command()
@click.argument("worksheet")
@click.argument("hand_ins")
@click.option("--gradebook", metavar="CSV", help="The gradebook, as Canvas or Moodle exported it.")
@click.option("-o", "--output", metavar="CSV", help="Where to write the filled gradebook.")
@click.option("--column", help="The column to fill or add. By default, the worksheet's title.")
def mark(
    worksheet: str, hand_ins: str, gradebook: str | None, output: str | None, column: str | None
) -> None:
    """Mark a class's homework, and fill in the gradebook.

    WORKSHEET is the teacher's file, and HAND_INS is a folder or a zip.
    """
    if (gradebook is None) != (output is None) or (column and gradebook is None):
        raise click.UsageError("To fill a gradebook, give both --gradebook and -o.")
    with refusals_as_usage_errors(), warnings.catch_warnings(record=True, action="always") as notes:
        sheet = load_worksheet(worksheet)
        scripts, problems = mark_hand_ins(sheet, hand_ins)
        if not scripts:
            raise click.UsageError(
                "\n".join(["No hand-in could be marked.", *map(_plain, problems)])
            )
        if gradebook is not None:
            heading = column or sheet.title
            problems += fill_gradebook(scripts, sheet.out_of, gradebook, output, heading)
    _show(Terminal(), sheet, scripts, output)
    for note in notes:
        click.echo(f"Note: {note.message}", err=True)
    for problem in problems:
        click.echo(f"Problem: {_plain(problem)}", err=True)


def _show(terminal: Terminal, sheet: Worksheet, scripts: list[Script], output: str | None) -> None:
    terminal.say((f"{sheet.title}: {counted(len(scripts), 'student')}", "bold"))
    table = Table(box=box.SIMPLE_HEAD)
    table.add_column("Student", overflow="fold")
    table.add_column(f"Out of {decimal(sheet.out_of)}", justify="right")
    table.add_column("Questions missed")
    for script in scripts:
        results = enumerate(script.results, start=1)
        missed = (str(n) for n, result in results if result.outcome in ("wrong", "blank"))
        table.add_row(script.student, decimal(script.score), " ".join(missed))
    terminal.console.print(table)
    if output:
        terminal.say(f"The filled gradebook is {output}.")


def _plain(problem: str) -> str:
    """A student chose the file's name, and a terminal would obey a control character in it."""
    return "".join(letter if letter.isprintable() else "?" for letter in problem)
