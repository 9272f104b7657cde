"""`slotwidget lab`: hand the user the notebooks and open JupyterLab on them."""

import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import click

from slotwidget.terminal.course import (
    copy_missing,
    course_folder,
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
    course = course_folder(folder)
    _copy("Notebooks", packaged_notebooks(), course)
    _copy("Worksheets", packaged_worksheets(), course / "worksheets")
    _trust()
    if course != folder:
        click.secho(
            f"The new lessons are in {course.name}. "
            f"Those that you had from an earlier release, in {folder}, have not been touched.",
            fg="yellow",
            bold=True,
        )
    if not copy_only:
        _run([sys.executable, "-m", "jupyterlab", *_own_flags(folder, course), *jupyter_flags])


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


def _own_flags(folder: Path, course: Path) -> list[str]:
    tour = course.relative_to(folder) / packaged_notebooks()[0].name
    flags = [
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url=/lab/tree/{tour.as_posix()}",
    ]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags.append("--allow-root")
    return flags


def _run(command: list[str]) -> None:
    if os.name == "posix":  # become JupyterLab, so that Ctrl-C and signals are its own
        os.execv(command[0], command)
    sys.exit(subprocess.call(command))
