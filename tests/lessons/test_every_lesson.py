"""What holds for every notebook: a student who has never programmed can do all of it."""

import ast
import html
import json
import re
from fractions import Fraction

import pytest

from tests.lessons.course import FOLDER, LESSONS, NOTEBOOKS, cells_of, lesson, run_cell

PROGRAMMING = (ast.For, ast.While, ast.comprehension, ast.Lambda, ast.FunctionDef, ast.Assert)
RAW_REPR = r"^\w+\(\w+=|^<Axes|^\[<| at 0x"

every_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
every_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)


def code_of(path):
    return [cell.source for cell in cells_of(path) if cell.cell_type == "code"]


def words_in(cell):
    """What a reader sees of a cell that they have not run, its code apart."""
    if cell.cell_type == "markdown":
        return cell.source
    pages = (each.get("data", {}).get("text/html", each.get("text", "")) for each in cell.outputs)
    return html.unescape(re.sub(r"<[^>]*>", " ", " ".join(pages)))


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
def test_each_cell_works_by_itself_or_the_text_says_what_it_needs(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    prose = ""
    for cell in cells_of(path):
        if cell.cell_type == "markdown":
            prose = cell.source
            continue
        try:
            run_cell(cell.source, {})
        except NameError:
            assert "works by itself" not in cells_of(path)[0].source
            assert re.search(r"\byour\b[^.]*\babove\b", prose, re.IGNORECASE), cell.source


@every_notebook
def test_its_links_lead_somewhere_and_one_to_the_next_lesson(path):
    prose = [cell.source for cell in cells_of(path) if cell.cell_type == "markdown"]
    for target in re.findall(r"\]\((?!http)([^)#]+)", " ".join(prose)):
        assert (FOLDER / target).exists(), target
    for following in NOTEBOOKS[NOTEBOOKS.index(path) + 1 :][:1]:
        assert f"]({following.name})" in prose[-1]


@every_lesson
def test_its_cells_are_short(path):
    for source in code_of(path):
        assert len([line for line in source.splitlines() if line]) <= 4, source


@every_lesson
def test_it_starts_with_a_prediction_and_ends_in_exercises(path):
    cells, code = cells_of(path), code_of(path)
    assert cells[0].source.startswith(f"# {int(path.name[:2])}. ")
    assert "Shift+Enter" in cells[0].source
    assert "sw.predict(" in code[0]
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
            nearby = " ".join(map(words_in, ran.cells[max(at - 2, 0) : at + 4]))
            for answer in spellings(task.value):
                alone = rf"(?<![\d.,/]){re.escape(answer)}(?![.,/]?\d)"
                assert not re.search(alone, nearby), (task.question, answer)
