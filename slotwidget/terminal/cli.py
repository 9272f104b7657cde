"""The `slotwidget` command."""

from typing import Any

import click

from slotwidget.terminal.ask_command import ask
from slotwidget.terminal.export_command import export
from slotwidget.terminal.lab_command import lab
from slotwidget.terminal.mancala_command import mancala
from slotwidget.terminal.mark_command import mark
from slotwidget.terminal.odds_command import odds
from slotwidget.terminal.page_command import page
from slotwidget.terminal.play_command import play
from slotwidget.terminal.site_command import site
from slotwidget.terminal.streams import sturdy_streams


class _Program(click.Group):
    def main(self, *args: Any, **kwargs: Any) -> Any:
        with sturdy_streams():
            return super().main(*args, **kwargs)


@click.group(cls=_Program, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="slotwidget", message="slotwidget %(version)s")
def main() -> None:
    """A slot machine that teaches probability."""


for command in (lab, play, odds, ask, page, site, mark, export, mancala):
    main.add_command(command)
