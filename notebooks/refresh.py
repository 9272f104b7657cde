"""Runs the notebooks (all, or those named) and stores their outputs, without any widget state."""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

LIVE_VIEW = "application/vnd.jupyter.widget-view+json"


def _is_stored_unrun(cell: nbformat.NotebookNode) -> bool:
    """Whether it is tagged `own-luck`, as an unseeded game is, or shows a control with no still.

    The first differs on every run, and the second would be stored as `VBox(children=…)`.
    """
    shown = (output.get("data", {}) for output in cell.get("outputs", []))
    return "own-luck" in cell.metadata.get("tags", []) or any(
        LIVE_VIEW in data and "text/html" not in data for data in shown
    )


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(
        notebook, store_widget_state=False, record_timing=False, coalesce_streams=True
    ).execute()
    del notebook.metadata["language_info"]["version"]
    for cell in notebook.cells:
        if _is_stored_unrun(cell):
            cell.outputs, cell.execution_count = [], None
        for output in list(cell.get("outputs", [])):
            if "application/javascript" in output.get("data", {}):  # for nbconvert alone
                cell.outputs.remove(output)
            # A stored view has no model behind it, and would show an error and not the fallback.
            output.get("data", {}).pop(LIVE_VIEW, None)
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for path in [*map(Path, sys.argv[1:])] or sorted(Path(__file__).parent.glob("*.ipynb")):
        refresh(path)
        print("Refreshed", path.name)
