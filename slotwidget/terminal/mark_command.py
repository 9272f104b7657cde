"""`slotwidget mark`."""

import warnings

import click
from rich import box
from rich.table import Table

from slotwidget.classroom.worksheets.marking import MarkedHandIn
from slotwidget.classroom.worksheets.worksheet import Worksheet, enter_scores, mark_class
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
    wants_gradebook = gradebook is not None or output is not None or bool(column)
    if wants_gradebook and (gradebook is None or output is None):
        raise click.UsageError("To fill a gradebook, give both --gradebook and -o.")
    with refusals_as_usage_errors(), warnings.catch_warnings(record=True, action="always") as notes:
        sheet = load_worksheet(worksheet)
        marked, problems = mark_class(sheet, hand_ins)
        if not marked:
            reasons = [_printable(problem) for problem in problems]
            raise click.UsageError("\n".join(["No hand-in could be marked.", *reasons]))
        if gradebook is not None:
            problems += enter_scores(sheet, marked, gradebook, output, column or None)
    terminal = Terminal()
    terminal.say((f"{sheet.title}: {counted(len(marked), 'student')}", "bold"))
    terminal.console.print(_score_table(sheet, marked))
    if output:
        terminal.say(f"The filled gradebook is {output}.")
    for note in notes:
        click.echo(f"Note: {note.message}", err=True)
    for problem in problems:
        click.echo(f"Problem: {_printable(problem)}", err=True)


def _score_table(sheet: Worksheet, marked: list[MarkedHandIn]) -> Table:
    table = Table(box=box.SIMPLE_HEAD)
    table.add_column("Student", overflow="fold")
    table.add_column(f"Out of {decimal(sheet.out_of)}", justify="right")
    table.add_column("Questions missed")
    for hand_in in marked:
        missed = [
            str(number)
            for number, answer in enumerate(hand_in.answers, start=1)
            if answer.outcome in ("wrong", "blank")
        ]
        table.add_row(hand_in.student, decimal(hand_in.score), " ".join(missed))
    return table


def _printable(problem: str) -> str:
    """A problem without control characters, which a student could put in a file's name."""
    return "".join(letter if letter.isprintable() else "?" for letter in problem)
