"""The `slotwidget` command."""

from typing import Any

import click

from slotwidget.terminal.ask import ask
from slotwidget.terminal.lab import lab
from slotwidget.terminal.mancala import mancala
from slotwidget.terminal.mark import mark
from slotwidget.terminal.odds import odds
from slotwidget.terminal.page import page
from slotwidget.terminal.play import play
from slotwidget.terminal.streams import sturdy_streams


class _Program(click.Group):
    def main(self, *args: Any, **kwargs: Any) -> Any:
        with sturdy_streams():
            return super().main(*args, **kwargs)


@click.group(cls=_Program, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="slotwidget", message="slotwidget %(version)s")
def main() -> None:
    """A slot machine that teaches probability."""


for command in (lab, play, odds, ask, page, mark, mancala):
    main.add_command(command)
