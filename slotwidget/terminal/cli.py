"""The `slotwidget` command."""

from __future__ import annotations

import click

from slotwidget.terminal.lab import lab


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="slotwidget")
def main() -> None:
    """A slot machine that teaches probability."""


main.add_command(lab)
