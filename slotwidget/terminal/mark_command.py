"""`slotwidget mark`."""

import io
import warnings
from collections import Counter
from pathlib import Path

import click
from rich import box
from rich.table import Table

from slotwidget.classroom.faults import printable
from slotwidget.classroom.gradebooks.gradebook import KEEP, Report
from slotwidget.classroom.students import student_key
from slotwidget.classroom.worksheets.mark_tables import details_csv
from slotwidget.classroom.worksheets.marking import (
    UNREADABLE_HEADINGS,
    UNREADABLE_TITLE,
    MarkedHandIn,
    unreadable_answers,
)
from slotwidget.classroom.worksheets.worksheet import (
    MarkedClass,
    Worksheet,
    enter_scores,
    mark_class,
    plot_class,
    titled,
    write_feedback,
)
from slotwidget.classroom.worksheets.worksheet_file import load_worksheet
from slotwidget.common.formatting import decimal
from slotwidget.common.wording import counted, listed
from slotwidget.files import disk
from slotwidget.terminal.console import Terminal, refusals_as_usage_errors


@click.command()
@click.argument("worksheet")
@click.argument("hand_ins")
@click.option("--attempt", type=int, default=1, help="Which to mark: 2 is the first resit.")
@click.option("--details", metavar="CSV", help="Where to write every answer, with its slip.")
@click.option("--feedback", metavar="ZIP", help="Where to write a feedback file for each student.")
@click.option("--picture", "--plot", metavar="PNG", help="Where to draw how the class did.")
@click.option("--gradebook", metavar="CSV", help="The gradebook, as the course's site exported it.")
@click.option("-o", "--output", metavar="CSV", help="Where to write the filled gradebook.")
@click.option("--column", help="The column to fill or add. By default, the worksheet's title.")
@click.option(
    "--keep",
    type=click.Choice(KEEP, case_sensitive=False),
    default="new",
    help="Which mark stays, where the gradebook has one already.",
)
def mark(
    worksheet: str,
    hand_ins: str,
    attempt: int,
    details: str | None,
    feedback: str | None,
    picture: str | None,
    gradebook: str | None,
    output: str | None,
    column: str | None,
    keep: str,
) -> None:
    """Mark a class's homework, write their feedback, and fill in the gradebook.

    WORKSHEET is the teacher's file, and HAND_INS is a folder or a zip.
    """
    wants_gradebook = gradebook is not None or output is not None or bool(column)
    if wants_gradebook and (gradebook is None or output is None):
        raise click.UsageError("To fill a gradebook, give both --gradebook and -o.")
    _check_names(details, feedback, picture, gradebook, output)
    with refusals_as_usage_errors(), warnings.catch_warnings(record=True, action="always") as notes:
        sheet = load_worksheet(worksheet)
        marked = mark_class(sheet, hand_ins, attempt)
        if not marked.hand_ins:
            reasons = [printable(problem) for problem in marked.problems]
            raise click.UsageError("\n".join(["No hand-in could be marked.", *reasons]))
        report = Report(summary=[], problems=[])
        if gradebook is not None:
            report = enter_scores(sheet, marked, gradebook, output, column or None, keep)
        elif keep == "best":
            report.summary.append(
                "No gradebook was given, so --keep had no marks to choose between."
            )
        if details is not None:
            with disk.about_file(details) as file:
                disk.write_atomically(file, details_csv(marked.hand_ins), marked.inputs)
        if feedback is not None:
            write_feedback(sheet, marked, feedback)
        if picture is not None:
            _save_picture(sheet, marked, picture)
    terminal = Terminal()
    terminal.say((f"{titled(sheet, attempt)}: {counted(len(marked.hand_ins), 'student')}", "bold"))
    terminal.console.print(_score_table(sheet, marked.hand_ins))
    if unreadable := unreadable_answers(marked.hand_ins):
        terminal.say((UNREADABLE_TITLE, "bold"))
        terminal.console.print(_unreadable_table(unreadable))
    for line in report.summary:
        terminal.say(printable(line))
    written = {
        "The filled gradebook is": output,
        "Every answer is in": details,
        "The feedback is in": feedback,
        "The class's picture is": picture,
    }
    for words, name in written.items():
        if name:
            terminal.say(f"{words} {name}.")
    for note in notes:
        click.echo(f"Note: {note.message}", err=True)
    for problem in marked.problems + report.problems:
        click.echo(f"Problem: {printable(problem)}", err=True)


def _check_names(
    details: str | None,
    feedback: str | None,
    picture: str | None,
    gradebook: str | None,
    output: str | None,
) -> None:
    """Refuse a wrong name before anything is written, so that none can cost another file."""
    outputs = [
        ("--details", details, [".csv"]),
        ("--feedback", feedback, [".zip"]),
        ("--picture", picture, [".png", ".svg", ".pdf"]),
    ]
    for flag, name, endings in outputs:
        if name is not None and Path(name).suffix.lower() not in endings:
            raise click.UsageError(f"The name after {flag} must end in {listed(endings, 'or')}.")
    gradebooks = [Path(name).expanduser().resolve() for name in (gradebook, output) if name]
    if details and Path(details).expanduser().resolve() in gradebooks:
        raise click.UsageError("--details names the gradebook. Give the new file another name.")


def _save_picture(sheet: Worksheet, marked: MarkedClass, name: str) -> None:
    import matplotlib
    import matplotlib.pyplot as plt

    matplotlib.use("agg")  # no window is wanted
    plot_class(sheet, marked)
    with disk.about_file(name) as file:
        content = io.BytesIO()
        plt.savefig(content, format=file.suffix[1:].lower(), dpi=150)
        plt.close()
        disk.write_atomically(file, content.getvalue(), marked.inputs)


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
            each.label for each in hand_in.answers if each.outcome not in ("right", "excused")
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
