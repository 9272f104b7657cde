"""Reading a notebook, and running it in a kernel of this Python."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbclient.util import run_sync
from nbformat import NotebookNode

from slotwidget.common.errors import SlotError
from slotwidget.common.wording import shown
from slotwidget.files import disk

MOST_BYTES = 50 * disk.MEGABYTE
MOST_SECONDS = 300  # for one cell

_PREPARATION = "__import__('slotwidget.site.in_kernel', fromlist='*').prepare(get_ipython())"
_COLOURS = re.compile(r"\x1b\[[\d;]*m")


def read_notebook(path: Path) -> NotebookNode:
    text = disk.read_text(path, MOST_BYTES)
    try:
        notebook: NotebookNode = nbformat.reader.reads(text)  # type: ignore[no-untyped-call]
        notebook = nbformat.convert(notebook, 4)  # type: ignore[no-untyped-call]
        nbformat.validate(notebook, relax_add_props=True)
    except Exception:  # nbformat takes the shape of the JSON on trust
        raise SlotError(
            "It is not a notebook, or it is damaged. Open it in JupyterLab and save it again."
        ) from None
    return notebook


def run_notebook(notebook: NotebookNode, folder: Path) -> None:
    """Give every cell its outputs afresh. The first cell that fails is named in a refusal."""
    language = str(notebook.metadata.get("kernelspec", {}).get("language", "python"))
    cells = list(notebook.cells)
    notebook.cells.insert(0, nbformat.v4.new_code_cell(_PREPARATION))  # type: ignore[no-untyped-call]
    # With no folders to look in, the only kernel is this Python's, which has slotwidget.
    kernel = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(
        notebook,
        kernel,
        timeout=MOST_SECONDS,
        extra_arguments=["--log-level=CRITICAL"],
        resources={"metadata": {"path": str(folder)}},
    )
    # Cell by cell, since nbclient's own loop takes Ctrl-C for the death of the kernel.
    with _ending_at_ctrl_c(kernel), client.setup_kernel(cleanup_kc=True):
        for number, cell in enumerate(notebook.cells):
            if cause := _failure(client, cell, number):
                if not language.casefold().startswith("python"):
                    cause += f"\nThe notebook is in {language}, and only Python can be run."
                raise SlotError(f"{name_of_cell(cell, number)} {cause}")
    notebook.cells = cells


@contextmanager
def _ending_at_ctrl_c(kernel: AsyncKernelManager) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        logging.getLogger("asyncio").disabled = True  # it would report the work that was cut off
        if kernel.has_kernel:  # nbclient leaves one that was still starting
            run_sync(kernel.shutdown_kernel)(now=True)
        raise


def _failure(client: NotebookClient, cell: NotebookNode, number: int) -> str:
    """Run a cell, and say how it failed if it did."""
    try:
        client.execute_cell(cell, number)
    except CellExecutionError as error:
        if error.ename == "StdinNotImplementedError":
            return "asks for input, which nobody can give on a page. Put a value in its place."
        return f"failed with {error.ename}: {without_colours(error.evalue)}"
    except CellTimeoutError:
        return f"did not finish in {MOST_SECONDS} seconds."
    except DeadKernelError:
        return "stopped Python."
    return ""


def name_of_cell(cell: NotebookNode, number: int) -> str:
    """Its number from the top and its last line, since the first is so often an import."""
    last_line = cell.source.strip().rpartition("\n")[2]
    return f"Cell {number} ({shown(last_line)})"


def without_colours(text: str) -> str:
    return _COLOURS.sub("", text)
