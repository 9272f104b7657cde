"""`slotwidget odds`."""

import json
from contextlib import suppress
from typing import Any

import click
from rich import box
from rich.cells import cell_len
from rich.table import Table

from slotwidget.common.budgets import TooLargeError
from slotwidget.results.display import par_sheet
from slotwidget.results.odds import Odds
from slotwidget.terminal.console import Terminal, refusals_as_usage_errors
from slotwidget.terminal.machines import MACHINES_HELP, chosen, machine_flags

_COSTLY_FIGURES = (
    "gain",
    "hit_rate",
    "variance",
    "prize_variance",
    "disguised_losses",
    "distribution",
    "cut_off",
)
_RULE_FIGURES = ("pattern", "pays", "ways", "chance", "share", "working")
_FREE_SPIN_FIGURES = ("chance", "award", "offspring", "length", "prize", "share", "working")


@click.command(epilog=MACHINES_HELP)
@machine_flags
@click.option("--working", is_flag=True, help="Show how each count is made.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with exact fractions as text.")
def odds(working: bool, as_json: bool, **flags: Any) -> None:
    """Print a machine's exact odds."""
    with refusals_as_usage_errors():
        _options, machine = chosen(flags)
        sheet = Odds(machine)
        if as_json:
            click.echo(json.dumps(_for_scripts(sheet), indent=2, default=str))
        else:
            _show(Terminal(), sheet, working)


def _for_scripts(sheet: Odds) -> dict[str, object]:
    """The figures for --json. One that is too large to work out is None."""
    figures: dict[str, object] = {
        "name": sheet.machine.name,
        "rtp": sheet.rtp,
        "house_edge": sheet.house_edge,
    }
    for name in _COSTLY_FIGURES:
        figures[name] = None
        with suppress(TooLargeError):
            figures[name] = getattr(sheet, name)
    free_spins, near_misses = sheet.free_spins, sheet.near_misses
    return figures | {
        "free_spins": _picked(free_spins, _FREE_SPIN_FIGURES) if free_spins else None,
        "total_ways": sheet.total_ways,
        "rules": [_picked(rule, _RULE_FIGURES) for rule in sheet.rules],
        "near_misses": vars(near_misses) if near_misses else None,
    }


def _picked(result: object, names: tuple[str, ...]) -> dict[str, object]:
    return {name: getattr(result, name) for name in names}


def _show(terminal: Terminal, sheet: Odds, working: bool) -> None:
    table = Table(box=box.SIMPLE_HEAD)
    for place, heading in enumerate(par_sheet.header(sheet)):
        table.add_column(heading, justify="right" if place else "left", overflow="fold")
    for row in par_sheet.rows(sheet):
        table.add_row(*row.cells(sheet.total_ways))
    terminal.say((f"{sheet.machine.name}: exact odds of one pull", "bold"))
    terminal.console.print(table)
    figures = par_sheet.figures(sheet)
    width = max(cell_len(name + rounded) for name, rounded, _ in figures) + 2
    for name, rounded, exact in figures:
        gap = " " * (width - cell_len(name + rounded))
        terminal.say(f"  {name}{gap}{rounded}   {exact}")
    workings = [
        f"{row.pattern}: {row.working}" for row in par_sheet.rows(sheet) if row.rule and working
    ]
    for paragraph in (par_sheet.verdict(sheet), *par_sheet.remarks(sheet), *workings):
        terminal.say()
        terminal.explain(paragraph)
