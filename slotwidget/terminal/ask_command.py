"""`slotwidget ask`."""

import json
from typing import Any

import click
from rich import box
from rich.table import Table

from slotwidget.experiments.sources import problem_from
from slotwidget.questions.solution import Solution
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
        solution = Solution(problem_from(chosen(flags)[1], question))
        if as_json:
            click.echo(json.dumps(_for_scripts(solution), indent=2, default=str))
        else:
            _show(Terminal(), solution)


def _for_scripts(solution: Solution) -> dict[str, object]:
    distribution = None
    if solution.distribution:
        distribution = [
            {"value": x, "chance": chance} for x, chance in solution.distribution.items()
        ]
    return {
        "name": solution.experiment.name,
        "question": solution.question,
        "english": solution.english,
        "value": solution.value,
        "exact": solution.is_exact,
        "distribution": distribution,
        "working": solution.steps,
    }


def _show(terminal: Terminal, solution: Solution) -> None:
    steps = solution.steps  # first, so that a refusal comes before any of the answer
    terminal.explain(f"{solution.experiment.name}. {solution.english}")
    if solution.distribution:
        header, *rows = solution.table()
        table = Table(box=box.SIMPLE_HEAD)
        for heading in header:
            table.add_column(heading, justify="right", overflow="fold")
        for row in rows:
            table.add_row(*row)
        terminal.console.print(table)
    else:
        terminal.say()
        terminal.say((f"{solution.question} {solution.headline}", "bold"))
        terminal.say()
    for number, step in enumerate(steps, start=1):
        terminal.explain(step, label=f"{number}. ")
