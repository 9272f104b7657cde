"""The `slotwidget` command."""

import click

from slotwidget.terminal.lab import lab
from slotwidget.terminal.mancala import mancala
from slotwidget.terminal.odds import odds
from slotwidget.terminal.play import play


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="slotwidget", message="slotwidget %(version)s")
def main() -> None:
    """A slot machine that teaches probability."""


for command in (lab, play, odds, mancala):
    main.add_command(command)
