"""Small notebooks for the tests of sites."""

import nbformat
from click.testing import CliRunner
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from slotwidget.terminal.cli import main


def code(source, **metadata):
    return new_code_cell(f"import slotwidget as sw\n{source}", metadata=metadata)


def write(path, *cells):
    """Saves a notebook. A cell that is given as text is Markdown."""
    made = [new_markdown_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=made), path)
    return path


def run(*arguments):
    return CliRunner().invoke(main, [str(argument) for argument in arguments])
