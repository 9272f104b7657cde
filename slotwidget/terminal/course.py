"""The notebooks and worksheets that come with the package, and a user's copies of them."""

import json
import os
from contextlib import closing, suppress
from pathlib import Path

from slotwidget.files import disk

_PACKAGE = Path(__file__).parent.parent


def _notebooks_folder() -> Path:
    """The notebooks' folder: inside an installed package, or beside it in a checkout."""
    inside = _PACKAGE / "notebooks"
    return inside if inside.is_dir() else _PACKAGE.parent / "notebooks"


def packaged_notebooks() -> list[Path]:
    """The notebooks, tour first."""
    return sorted(_notebooks_folder().glob("*.ipynb"))


def packaged_worksheets() -> list[Path]:
    """The worksheets, and any machine files that they name."""
    return sorted(_notebooks_folder().glob("worksheets/*.toml"))


def copy_missing(originals: list[Path], folder: Path) -> list[Path]:
    """Copy the files that the folder lacks, and return those. Nothing is overwritten."""
    folder.mkdir(parents=True, exist_ok=True)
    copied = []
    for original in originals:
        copy = folder / original.name
        if not os.path.lexists(copy):
            # Half a file would be kept next time, as if it held edits.
            disk.write_atomically(copy, original.read_bytes())
            copied.append(copy)
    return copied


def trust_notebooks() -> None:
    """Tell Jupyter to trust the notebooks as they are shipped.

    A notebook with one untrusted output is saved as untrusted, and after a reload shows none of
    its widgets. A signature is of the content, so it covers a fresh copy but never an edited one.
    """
    import nbformat
    from nbformat.sign import NotebookNotary

    notary = NotebookNotary()  # type: ignore[no-untyped-call]
    with closing(notary.store):
        for path in packaged_notebooks():
            notary.sign(nbformat.read(path, as_version=4))  # type: ignore[no-untyped-call]


def course_folder(folder: Path) -> Path:
    """Where the course goes: the folder itself or, beside an earlier release's lessons, inside it.

    Lessons link to each other and to their worksheets by name, so two editions cannot be mixed.
    """
    inside = folder / f"edition-{max(map(_edition, packaged_notebooks()))}"
    return inside if os.path.lexists(inside) or _has_older_lessons(folder) else folder


def _has_older_lessons(folder: Path) -> bool:
    for new in packaged_notebooks():
        topic = new.name.partition("-")[2]
        with suppress(OSError, ValueError, LookupError, TypeError):  # no notebook of ours
            if any(_edition(copy) < _edition(new) for copy in folder.glob(f"[0-9][0-9]-{topic}")):
                return True
    return False


def _edition(notebook: Path) -> int:
    """A notebook's edition, from 1. It is in the metadata, which outlives a student's edits."""
    metadata = json.loads(notebook.read_bytes())["metadata"]
    return int(metadata["slotwidget"]["edition"]) if "slotwidget" in metadata else 1
