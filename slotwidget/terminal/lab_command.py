"""`slotwidget lab`: hand the user the notebooks and open JupyterLab on them."""

import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import click

from slotwidget.terminal.course import (
    copy_missing,
    older_lessons,
    packaged_notebooks,
    packaged_worksheets,
    trust_notebooks,
)


class _LabCommand(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # Otherwise the first of JupyterLab's flags would be taken for the folder.
        if args and args[0].startswith("-"):
            args = ["slotwidget-notebooks", *args]
        return super().parse_args(ctx, args)


@click.command(cls=_LabCommand, context_settings={"ignore_unknown_options": True})
@click.argument(
    "folder", default="slotwidget-notebooks", type=click.Path(file_okay=False, path_type=Path)
)
@click.argument("jupyter_flags", nargs=-1, type=click.UNPROCESSED)
@click.option("--copy-only", is_flag=True, help="Copy the files without opening JupyterLab.")
def lab(folder: Path, jupyter_flags: tuple[str, ...], copy_only: bool) -> None:
    """Copy the notebooks and worksheets to FOLDER and open JupyterLab there.

    FOLDER is ./slotwidget-notebooks unless given, and comes first. A file that is already there
    is never overwritten. Other flags, such as --port=9000, go to JupyterLab.
    """
    if not copy_only and find_spec("jupyterlab") is None:
        raise click.ClickException("JupyterLab is not installed. Run: pip install jupyterlab")
    folder = folder.resolve()
    _copy("Notebooks", packaged_notebooks(), folder)
    _copy("Worksheets", packaged_worksheets(), folder / "worksheets")
    _trust()
    _tell_of_older_lessons(folder)
    if not copy_only:
        _run([sys.executable, "-m", "jupyterlab", *_own_flags(folder), *jupyter_flags])


def _copy(kind: str, originals: list[Path], folder: Path) -> None:
    try:
        copied = len(copy_missing(originals, folder))
    except OSError as error:
        raise click.ClickException(f"Cannot write to {folder}: {error.strerror}.") from None
    kept = len(originals) - copied
    click.echo(f"{kind} in {folder}: {copied} copied, {kept} already there and kept.")


def _trust() -> None:
    try:
        trust_notebooks()
    except OSError as error:  # the lessons still work
        click.echo(
            f"Jupyter could not be told to trust the notebooks: {error}. "
            "Reloading the page may lose a game.",
            err=True,
        )


def _tell_of_older_lessons(folder: Path) -> None:
    if older := [f"  {sentence}" for sentence in older_lessons(folder)]:
        lines = [
            "This folder also holds lessons from an earlier release. They have not been touched.",
            *older,
            "Move them elsewhere when you no longer need them. For the new course alone, run: "
            "slotwidget lab NEW-FOLDER",
        ]
        click.secho("\n".join(lines), fg="yellow", bold=True)


def _own_flags(folder: Path) -> list[str]:
    flags = [
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url=/lab/tree/{packaged_notebooks()[0].name}",
    ]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags.append("--allow-root")
    return flags


def _run(command: list[str]) -> None:
    if os.name == "posix":  # become JupyterLab, so that Ctrl-C and signals are its own
        os.execv(command[0], command)
    sys.exit(subprocess.call(command))
