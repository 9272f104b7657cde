"""The argument and the flags that choose a machine, for `play`, `odds`, `ask` and `page`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from slotwidget.catalog.presets import PRESETS
from slotwidget.common.checks import typed_whole
from slotwidget.common.errors import SlotError
from slotwidget.common.wording import suggestion
from slotwidget.files.machine_file import load_machine
from slotwidget.machine.machine import Machine
from slotwidget.play.design import build_machine
from slotwidget.play.options import Options

Command = TypeVar("Command", bound=Callable[..., None])

MACHINES_HELP = f"MACHINE is a machine file, or one of: {', '.join(PRESETS)}."
_DESIGN = (
    click.argument("machine"),
    click.option("--symbols", help="fruits, cards, or your own names with commas between."),
    click.option("--weights", help="The number of symbols, or a list such as '2(2),6(1),5(0)'."),
    click.option(
        "--paytable", "--payment", help="One prize, one for each symbol, or pay table text."
    ),
    click.option("--shuffle", type=int, help="Fixes the order of the fruit machine's strips."),
    click.option("--diagonals", is_flag=True, default=None, help="The diagonals pay too."),
)


def machine_flags(command: Command) -> Command:
    """Give a command the MACHINE argument and the flags that change its design."""
    for decorate in reversed(_DESIGN):
        command = decorate(command)
    return command


def chosen(flags: dict[str, Any]) -> tuple[Options, Machine]:
    """The options that the flags give, and the machine that they make."""
    given = {name: value for name, value in flags.items() if value is not None}
    given["machine"] = find_machine(given["machine"])
    if "credit" in given:
        given["credit"] = typed_whole(given["credit"])
    options = Options().changed(given)
    return options, build_machine(options, lambda notice: click.echo(f"Note: {notice}", err=True))


def find_machine(name: str) -> str | Machine:
    """The built-in name, or the machine in the file, that the MACHINE argument gives."""
    if name.casefold() in PRESETS:
        return name.casefold()
    if Path(name).suffix or Path(name).name != name or Path(name[:200]).is_file():
        return load_machine(name)
    raise SlotError(f"{name!r} is neither a file nor a machine. {suggestion(name, PRESETS)}")
