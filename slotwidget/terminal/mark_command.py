"""`slotwidget mark`."""

import warnings
from collections import Counter

import click
from rich import box
from rich.table import Table

from slotwidget.classroom.faults import printable
from slotwidget.classroom.gradebooks.gradebook import Report
from slotwidget.classroom.students import student_key
from slotwidget.classroom.worksheets.marking import (
    UNREADABLE_HEADINGS,
    UNREADABLE_TITLE,
    MarkedHandIn,
    unreadable_answers,
)
from slotwidget.classroom.worksheets.worksheet import Worksheet, enter_scores, mark_class
from slotwidget.classroom.worksheets.worksheet_file import load_worksheet
from slotwidget.common.formatting import decimal
from slotwidget.common.wording import counted
from slotwidget.terminal.console import Terminal, refusals_as_usage_errors


@click.command()
@click.argument("worksheet")
@click.argument("hand_ins")
@click.option("--gradebook", metavar="CSV", help="The gradebook, as the course's site exported it.")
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
        marked = mark_class(sheet, hand_ins)
        if not marked.hand_ins:
            reasons = [printable(problem) for problem in marked.problems]
            raise click.UsageError("\n".join(["No hand-in could be marked.", *reasons]))
        report = Report(summary=[], problems=[])
        if gradebook is not None:
            report = enter_scores(sheet, marked, gradebook, output, column or None)
    terminal = Terminal()
    terminal.say((f"{sheet.title}: {counted(len(marked.hand_ins), 'student')}", "bold"))
    terminal.console.print(_score_table(sheet, marked.hand_ins))
    if unreadable := unreadable_answers(marked.hand_ins):
        terminal.say((UNREADABLE_TITLE, "bold"))
        terminal.console.print(_unreadable_table(unreadable))
    for line in report.summary:
        terminal.say(printable(line))
    if output:
        terminal.say(f"The filled gradebook is {output}.")
    for note in notes:
        click.echo(f"Note: {note.message}", err=True)
    for problem in marked.problems + report.problems:
        click.echo(f"Problem: {printable(problem)}", err=True)


def _score_table(sheet: Worksheet, marked: list[MarkedHandIn]) -> Table:
    table = Table(box=box.SIMPLE_HEAD)
    table.add_column("Student", overflow="fold")
    table.add_column(f"Out of {decimal(sheet.out_of)}", justify="right")
    table.add_column("Questions missed")
    typed_by = Counter(student_key(hand_in.student) for hand_in in marked)
    for hand_in in marked:
        student = hand_in.student
        if hand_in.uploader and typed_by[student_key(student)] > 1:
            student += printable(f", from {hand_in.uploader}")
        missed = [
            str(number)
            for number, answer in enumerate(hand_in.answers, start=1)
            if answer.outcome in ("wrong", "blank")
        ]
        table.add_row(student, decimal(hand_in.score), " ".join(missed))
    return table


def _unreadable_table(rows: list[tuple[str, str, str]]) -> Table:
    table = Table(box=box.SIMPLE_HEAD)
    for heading in UNREADABLE_HEADINGS:
        table.add_column(heading, overflow="fold")
    for row in rows:
        table.add_row(*row)
    return table
