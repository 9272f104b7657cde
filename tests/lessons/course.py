"""Runs a lesson's cells in this process, so that tests can check its words against its objects."""

import ast
from contextlib import chdir
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import nbformat

import slotwidget as sw

FOLDER = Path(__file__).parents[2] / "notebooks"
NOTEBOOKS = sorted(FOLDER.glob("*.ipynb"))
LESSONS = NOTEBOOKS[1:]  # all but the tour
WORKSHEETS = sorted(FOLDER.glob("worksheets/[0-9][0-9]-*.toml"))


@dataclass
class Task:
    """What a cell gave to `sw.predict` or `sw.exercise`."""

    source: Any
    question: str
    text: str

    @property
    def value(self):
        return sw.ask(self.source, self.question).value

    def mistake(self, typed):
        """The name of the slip that a student who types this is told of."""
        return sw.check_answer(self.source, self.question, typed).mistake


@dataclass
class Lesson:
    cells: list[Any]
    names: dict[str, Any] = field(default_factory=dict)  # the namespace after the last cell
    results: dict[str, Any] = field(default_factory=dict)  # each code cell's value, by its source
    predictions: list[Task] = field(default_factory=list)
    exercises: list[Task] = field(default_factory=list)

    def source(self, fragment):
        """The one code cell that has this in it."""
        (found,) = (source for source in self.results if fragment in source)
        return found

    def result(self, fragment):
        return self.results[self.source(fragment)]

    def typed(self, fragment, question=None, change=("", "")):
        """What a widget answers, once a student has typed a question or changed its boxes."""
        widget = self.result(fragment)
        if question:
            self.says(f"`{question}`")
        question = question or widget.question
        if isinstance(widget, sw.SlotWidget):
            assert change[0] in question
            return sw.ask(widget.game.machine, question.replace(*change)).value
        problem = f"{widget.setup}\n{question}"
        assert change[0] in problem
        return sw.ask(problem.replace(*change)).value

    def says(self, *phrases):
        """Fail unless each phrase is in the prose or in a question's text. Bold is ignored."""
        texts = [cell.source for cell in self.cells if cell.cell_type == "markdown"]
        texts += [task.text for task in self.predictions + self.exercises]
        words = " ".join(" ".join(texts).replace("**", "").split())
        for phrase in phrases:
            assert phrase in words, f"The lesson does not say {phrase!r}"


def cells_of(path):
    return nbformat.read(path, as_version=4).cells


def is_notebook_only(cell):
    return "notebook-only" in cell.metadata.get("tags", [])


def run_cell(source, names):
    """Run a cell as a kernel would, and give the value of its last line."""
    body = ast.parse(source).body
    last = body.pop().value if isinstance(body[-1], ast.Expr) else ast.Constant(None)
    exec(compile(ast.Module(body, []), "<cell>", "exec"), names)
    return eval(compile(ast.fix_missing_locations(ast.Expression(last)), "<cell>", "eval"), names)


@cache
def lesson(number):
    """The notebook with this number, run once from top to bottom. The tour is 0."""
    (path,) = FOLDER.glob(f"{number:02}-*.ipynb")
    ran = Lesson(cells_of(path))
    with (
        TemporaryDirectory() as scratch,
        chdir(scratch),
        patch.object(sw, "predict", wraps=sw.predict) as predict,
        patch.object(sw, "exercise", wraps=sw.exercise) as exercise,
    ):
        for cell in ran.cells:
            if cell.cell_type == "code":
                ran.results[cell.source] = run_cell(cell.source, ran.names)
    for tasks, spy in ((ran.predictions, predict), (ran.exercises, exercise)):
        tasks += [Task(*call.args, **call.kwargs) for call in spy.call_args_list]
    return ran
