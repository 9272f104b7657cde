"""`slotwidget ask`."""

import json
from typing import Any

import click
from rich import box
from rich.table import Table

from slotwidget.questions.solution import Solved
from slotwidget.terminal.console import Terminal, refusals_as_usage_errors
from slotwidget.terminal.machines import MACHINES_HELP, chosen, machine_flags


@click.command(epilog=MACHINES_HELP)
@machine_flags
@click.argument("question")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with exact fractions as text.")
def ask(question: str, as_json: bool, **flags: Any) -> None:
    """Answer a question of probability, with its working.

    Put the QUESTION in quotes, as in: slotwidget ask classic "P(reel 1 is Bell | win)"
    """
    with refusals_as_usage_errors():
        solved = Solved(chosen(flags)[1], question, None, {})
        if as_json:
            click.echo(json.dumps(_for_scripts(solved), indent=2, default=str))
        else:
            _show(Terminal(), solved)


def _for_scripts(solved: Solved) -> dict[str, object]:
    distribution = solved.distribution and [
        {"value": value, "chance": chance} for value, chance in solved.distribution.items()
    ]
    return {
        "name": solved.source.name,
        "question": solved.text,
        "english": solved.english,
        "value": solved.value,
        "exact": solved.is_exact,
        "distribution": distribution,
        "working": solved.steps,
    }


def _show(terminal: Terminal, solved: Solved) -> None:
    steps = solved.steps  # first, so that a refusal comes before any of the answer
    terminal.explain(f"{solved.source.name}. {solved.english}")
    if solved.distribution:
        header, *rows = solved.table()
        table = Table(box=box.SIMPLE_HEAD)
        for heading in header:
            table.add_column(heading, justify="right", overflow="fold")
        for row in rows:
            table.add_row(*row)
        terminal.console.print(table)
    else:
        terminal.say()
        terminal.say((f"{solved.text} {solved.headline}", "bold"))
        terminal.say()
    for number, step in enumerate(steps, start=1):
        terminal.explain(step, label=f"{number}. ")
