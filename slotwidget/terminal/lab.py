"""`slotwidget lab`: hand the user the notebooks and open JupyterLab on them."""

import os
import subprocess
import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import click

_PACKAGE = Path(__file__).parent.parent


def packaged_notebooks() -> list[Path]:
    """The notebooks, tour first: inside an installed package, or beside it in a checkout."""
    inside = _PACKAGE / "notebooks"
    return sorted((inside if inside.is_dir() else _PACKAGE.parent / "notebooks").glob("*.ipynb"))


def copy_notebooks(folder: Path) -> list[Path]:
    """Copy the notebooks that the folder lacks, and return those. Nothing is overwritten."""
    folder.mkdir(parents=True, exist_ok=True)
    copied = []
    for notebook in packaged_notebooks():
        with suppress(FileExistsError):
            _write_new(folder / notebook.name, notebook.read_bytes())
            copied.append(folder / notebook.name)
    return copied


def _write_new(path: Path, content: bytes) -> None:
    path.touch(exist_ok=False)
    try:
        path.write_bytes(content)
    except OSError:  # half a notebook would be kept next time, as if it held edits
        path.unlink()
        raise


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
@click.option("--copy-only", is_flag=True, help="Copy the notebooks without opening JupyterLab.")
def lab(folder: Path, jupyter_flags: tuple[str, ...], copy_only: bool) -> None:
    """Copy the notebooks to FOLDER and open JupyterLab there.

    FOLDER is ./slotwidget-notebooks unless given, and comes first. A notebook that is already
    there is never overwritten. Other flags, such as --port=9000, go to JupyterLab.
    """
    if not copy_only and find_spec("jupyterlab") is None:
        raise click.ClickException("JupyterLab is not installed. Run: pip install jupyterlab")
    folder = folder.resolve()
    try:
        copied = copy_notebooks(folder)
    except OSError as error:
        raise click.ClickException(f"Cannot write to {folder}: {error.strerror}.") from None
    kept = len(packaged_notebooks()) - len(copied)
    click.echo(f"Notebooks in {folder}: {len(copied)} copied, {kept} already there and kept.")
    if not copy_only:
        _run([sys.executable, "-m", "jupyterlab", *_own_flags(folder), *jupyter_flags])


def _own_flags(folder: Path) -> list[str]:
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    return [
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url=/lab/tree/{packaged_notebooks()[0].name}",
        *["--allow-root"] * as_root,
    ]


def _run(command: list[str]) -> None:
    if os.name == "posix":  # become JupyterLab, so that Ctrl-C and signals are its own
        os.execv(command[0], command)
    sys.exit(subprocess.call(command))
