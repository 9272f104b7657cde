"""`slotwidget export`."""

import warnings
from pathlib import Path

import click

from slotwidget.classroom.exports.quiz_sites import QUIZ_SITES
from slotwidget.classroom.faults import printable
from slotwidget.classroom.worksheets.exporting import MOST_VARIANTS, USUAL_VARIANTS
from slotwidget.classroom.worksheets.worksheet import export_sheet
from slotwidget.classroom.worksheets.worksheet_file import load_worksheet
from slotwidget.terminal.console import refusals_as_usage_errors


@click.command()
@click.argument("worksheet")
@click.option(
    "--to",
    type=click.Choice(list(QUIZ_SITES), case_sensitive=False),
    required=True,
    help="The course's site.",
)
@click.option(
    "--variants",
    type=click.IntRange(1, MOST_VARIANTS),
    default=USUAL_VARIANTS,
    show_default=True,
    help="How many sets of numbers each question gets.",
)
@click.option(
    "-o",
    "--output",
    metavar="FILE",
    help="By default, WORKSHEET's name with -moodle.xml or -canvas.zip.",
)
def export(worksheet: str, to: str, variants: int, output: str | None) -> None:
    """Write a worksheet as a quiz that Moodle or Canvas sets and marks.

    WORKSHEET is the teacher's file.
    """
    if output is None:
        output = f"{Path(worksheet).stem}-{to}{QUIZ_SITES[to].suffix}"
    with refusals_as_usage_errors(), warnings.catch_warnings(record=True, action="always") as notes:
        exported = export_sheet(load_worksheet(worksheet), output, to, variants)
    for note in [*(str(each.message) for each in notes), *map(printable, exported.problems)]:
        click.echo(f"Note: {note}", err=True)
    for line in exported.summary:
        click.echo(printable(line))
    click.echo(f"Saved {output}. It holds the answers, so keep it from students.")
    for number, step in enumerate(exported.steps, start=1):
        click.echo(f"{number}. {step}")
