"""`slotwidget ask`."""

import json
from typing import Any

import click
from rich import box
from rich.table import Table

from slotwidget.common.errors import SlotError
from slotwidget.experiments.sources import problem_from
from slotwidget.questions.problem import Problem
from slotwidget.questions.solution import Solution
from slotwidget.screens.setup_screen import setup_and_question
from slotwidget.terminal.console import Terminal, refusals_as_usage_errors
from slotwidget.terminal.machines import MACHINES_HELP, chosen, machine_flags
from slotwidget.terminal.setup_files import names_a_machine, setup_text


@click.command(epilog=f"{MACHINES_HELP} It may also be a set-up's text or file.")
@machine_flags
@click.argument("question", required=False)
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with exact fractions as text.")
def ask(question: str | None, as_json: bool, **flags: Any) -> None:
    """Answer a question of probability, with its working.

    Put the QUESTION in quotes, as in: slotwidget ask classic "P(reel 1 is Bell | win)"

    A set-up's last line may be the question: slotwidget ask "roll 2 dice; P(sum(dice) = 7)"
    """
    with refusals_as_usage_errors():
        solution = Solution(_problem(flags, question))
        if as_json:
            click.echo(json.dumps(_for_scripts(solution), indent=2, default=str))
        else:
            _show(Terminal(), solution)


def _problem(flags: dict[str, Any], question: str | None) -> Problem:
    source = flags["machine"]
    if names_a_machine(source):
        machine = chosen(flags)[1]
        if question is None:
            raise click.UsageError("Missing argument 'QUESTION'.")
        return problem_from(machine, question)
    for name, value in flags.items():
        if name != "machine" and value is not None:
            raise SlotError(f"--{name} changes a machine, and this is a set-up. Leave it out.")
    text = setup_text(source)
    if question is None:
        return problem_from(text, None)
    setup, _ = setup_and_question(text)  # the argument takes the place of the text's own question
    return Problem(setup, question)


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
        "cautions": solution.cautions,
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
    for caution in solution.cautions:
        terminal.explain(caution, label="Caution: ")
        terminal.say()
    for number, step in enumerate(steps, start=1):
        terminal.explain(step, label=f"{number}. ")
