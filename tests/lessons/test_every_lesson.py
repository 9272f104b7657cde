"""What holds for every notebook: a student who has never programmed can do all of it."""

import ast
import html
import json
import re
from fractions import Fraction
from itertools import pairwise

import pytest

import slotwidget as sw
from tests.lessons.course import (
    FOLDER,
    LESSONS,
    NOTEBOOKS,
    cells_of,
    is_notebook_only,
    lesson,
    run_cell,
)

PROGRAMMING = (ast.For, ast.While, ast.comprehension, ast.Lambda, ast.FunctionDef, ast.Assert)
RAW_REPR = r"^\w+\(\w+=|^<Axes|^\[<| at 0x"
NOTEBOOK_TALK = (
    r"\bcells?\b|Shift\+|Ctrl\+|notebook|Jupyter|Python|\bsw\.|\.ipynb|the code\b|## Next"
)

every_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
every_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)


def code_of(path):
    return [cell.source for cell in cells_of(path) if cell.cell_type == "code"]


def on_the_site(path):
    return [cell for cell in cells_of(path) if not is_notebook_only(cell)]


def words_in(cell):
    """What a reader sees of a cell that they have not run, its code apart."""
    if cell.cell_type == "markdown":
        return cell.source
    pages = (each.get("data", {}).get("text/html", each.get("text", "")) for each in cell.outputs)
    return html.unescape(re.sub(r"<[^>]*>", " ", " ".join(pages)))


def shown_by(ran, cell):
    """The answer and the working that a cell's widget opens on, if it has a question."""
    widget = ran.results.get(cell.source)
    if not isinstance(widget, sw.AskWidget | sw.SlotWidget) or not widget.question:
        return ""
    source = widget.setup if isinstance(widget, sw.AskWidget) else widget.game.machine
    return re.sub(r"<[^>]*>", " ", sw.ask(source, widget.question)._repr_html_())


def spellings(value):
    """The ways to write an answer that could hardly be there by chance."""
    if isinstance(value, bool) or len(f"{float(value):.3g}".strip("-0.").replace(".", "")) < 2:
        return []
    fraction = [str(abs(value))] * (isinstance(value, Fraction) and 10 < value.denominator < 10**6)
    percent = [f"{100 * float(value):.3g}%"] * (0 < value < 1)
    return [*fraction, *percent, f"{abs(float(value)):.3g}", f"{abs(float(value)):.4g}"]


def test_the_notebooks_are_numbered_without_a_gap():
    assert [int(path.name[:2]) for path in NOTEBOOKS] == list(range(len(NOTEBOOKS)))


@every_notebook
def test_it_stores_no_widget_state_and_skips_no_check(path):
    text = path.read_text(encoding="utf-8")
    assert "widgets" not in json.loads(text)["metadata"]
    assert "widget-view" not in text
    assert "nbval" not in text.lower(), "Tag a cell own-luck, and it is run but stored unrun."


@every_notebook
def test_it_stores_no_raw_repr_and_no_warning(path):
    for output in (output for cell in cells_of(path) for output in cell.get("outputs", [])):
        assert output.output_type != "error"
        assert output.get("name") != "stderr"
        if list(data := output.get("data", {})) == ["text/plain"]:
            assert not re.search(RAW_REPR, data["text/plain"])


@every_notebook
def test_it_shows_no_programming(path):
    for source in code_of(path):
        assert not any(isinstance(node, PROGRAMMING) for node in ast.walk(ast.parse(source)))
        assert not re.search(r"pandas|numpy|matplotlib|to_frame", source)


@every_notebook
def test_each_cell_on_the_site_works_by_itself(path):
    for cell in on_the_site(path):
        if cell.cell_type == "code":
            nodes = [node for node in ast.walk(ast.parse(cell.source)) if type(node) is ast.Name]
            made = {node.id for node in nodes if type(node.ctx) is ast.Store}
            assert {node.id for node in nodes} - made == {"sw"}, cell.source
            assert "import slotwidget as sw" in cell.source


@every_notebook
def test_what_the_site_shows_never_speaks_of_a_notebook(path):
    for cell in on_the_site(path):
        if cell.cell_type == "markdown":
            assert not re.search(NOTEBOOK_TALK, cell.source, re.IGNORECASE), cell.source
        assert "ipywidgets" not in cell.source


@every_notebook
def test_it_has_what_the_sites_index_needs(path):
    opening = next(cell for cell in cells_of(path) if cell.cell_type == "markdown")
    title, summary = opening.source.split("\n\n")
    assert title.startswith("# ")
    assert summary.endswith(".")
    number = int(path.name[:2])
    part = "Casinos and Mancala" if number > 11 else "The core course" if number else None
    assert json.loads(path.read_bytes())["metadata"]["slotwidget"].get("part") == part


@every_notebook
def test_each_plot_is_described(path):
    for cell in cells_of(path):
        has_plot = any("image/png" in each.get("data", {}) for each in cell.get("outputs", []))
        assert has_plot == cell.metadata.get("alt", "").endswith("."), cell.source


@every_notebook
def test_the_code_of_a_question_is_folded_under_its_name(path):
    cells = [cell for cell in cells_of(path) if re.search(r"sw\.(predict|exercise)", cell.source)]
    names = ["# Prediction", *(f"# Exercise {number}" for number in range(1, len(cells)))]
    assert [cell.source.splitlines()[0] for cell in cells] == names
    assert all(cell.metadata.jupyter.source_hidden for cell in cells)


def test_unfolded_code_only_restates_a_problem():
    """It asks for one chance, mean or the like, or compares two. It does no sum on them."""
    formulas = []
    for number in range(len(NOTEBOOKS)):
        for task in lesson(number).predictions + lesson(number).exercises:
            outline, brackets = task.question, 1
            while brackets:
                outline, brackets = re.subn(r"\([^()]*\)", "", outline)
            if outline not in ("P", "E", "Var", "SD", "quantile", "P = P"):
                formulas.append((number, task.question))
    assert formulas == [(16, "E(prize) / (1 - E(free_spins))")]  # no term covers a whole pull


@every_notebook
def test_no_chart_or_answer_stands_under_a_question_in_the_prose(path):
    for above, cell in pairwise(cells_of(path)):
        if re.search(r"sw\.ask\(|\.plot\(", cell.source):
            assert "?" not in above.source.split("\n\n")[-1], above.source


@every_notebook
def test_its_links_lead_somewhere_and_one_to_the_next_lesson(path):
    prose = [cell.source for cell in cells_of(path) if cell.cell_type == "markdown"]
    for target in re.findall(r"\]\((?!http)([^)#]+)", " ".join(prose)):
        assert (FOLDER / target).exists(), target
    for following in NOTEBOOKS[NOTEBOOKS.index(path) + 1 :][:1]:
        assert f"]({following.name})" in prose[-1]


@every_lesson
def test_it_starts_with_a_prediction_and_ends_in_exercises(path):
    cells, code = cells_of(path), code_of(path)
    assert cells[0].source.startswith(f"# {int(path.name[:2])}. ")
    assert "Run All Cells" in cells[1].source
    assert "sw.predict(" in code[0]
    assert "Widget(" in code[1]
    exercises = [source for source in code if "sw.exercise(" in source]
    assert 4 <= len(exercises) <= 6
    assert code[-len(exercises) :] == exercises
    assert any("## In the textbook's words" in cell.source for cell in cells)


@every_lesson
def test_the_code_that_it_gives_for_its_worksheet_opens_it(path, monkeypatch):
    monkeypatch.chdir(FOLDER)
    (code,) = re.findall(r"```python\n(.*?)```", cells_of(path)[-1].source, re.DOTALL)
    assert f"Worksheet {int(path.name[:2])}:" in repr(run_cell(code, {}))


@every_lesson
def test_no_stored_output_or_nearby_text_gives_an_answer_away(path):
    ran = lesson(int(path.name[:2]))
    for call, tasks in (("sw.predict(", ran.predictions), ("sw.exercise(", ran.exercises)):
        places = [at for at, cell in enumerate(ran.cells) if call in cell.source]
        for at, task in zip(places, tasks, strict=True):
            cells = ran.cells[max(at - 2, 0) : at + 4]
            nearby = " ".join([*map(words_in, cells), *(shown_by(ran, cell) for cell in cells)])
            for answer in spellings(task.value):
                alone = rf"(?<![\d.,/]){re.escape(answer)}(?![.,/]?\d)"
                assert not re.search(alone, nearby), (task.question, answer)
