"""Reading a notebook, and running it in a kernel of this Python."""

import re
from pathlib import Path

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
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
    cells = list(notebook.cells)
    notebook.cells.insert(0, nbformat.v4.new_code_cell(_PREPARATION))  # type: ignore[no-untyped-call]
    begun: list[int] = []
    # With no folders to look in, the only kernel is this Python's, which has slotwidget.
    kernel = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(
        notebook,
        kernel,
        timeout=MOST_SECONDS,
        coalesce_streams=True,
        store_widget_state=False,
        extra_arguments=["--log-level=ERROR"],
        resources={"metadata": {"path": str(folder)}},
        on_cell_start=lambda cell, cell_index: begun.append(cell_index),
    )
    try:
        client.execute(cleanup_kc=True)
    except CellExecutionError as error:
        cause = f"failed with {error.ename}: {without_colours(error.evalue)}"
    except CellTimeoutError:
        cause = f"did not finish in {MOST_SECONDS} seconds."
    except DeadKernelError:
        cause = "stopped Python."
    else:
        notebook.cells = cells
        return
    raise SlotError(f"{name_of_cell(notebook.cells[begun[-1]], begun[-1])} {cause}")


def name_of_cell(cell: NotebookNode, number: int) -> str:
    """Its number from the top and its last line, since the first is so often an import."""
    last_line = cell.source.strip().rpartition("\n")[2]
    return f"Cell {number} ({shown(last_line)})"


def without_colours(text: str) -> str:
    return _COLOURS.sub("", text)
