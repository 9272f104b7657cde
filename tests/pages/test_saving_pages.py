import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

import slotwidget as sw
from slotwidget.pages.document import PYODIDE
from slotwidget.pages.worker import Worker
from slotwidget.terminal.cli import main
from tests.brute import SAMPLES
from tests.pyodide.distribution import ROOT

GRADED = """
format = 1
title = "Week 2"
machine = "classic"
feedback = false
question = [{ask = "P(win | reel 1 is Bell)", text = "A bell came. A prize?"}]
"""


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def contents(path="page.html"):
    text = Path(path).read_text(encoding="utf-8")
    return json.loads(re.search(r'id="contents">(.*?)</script>', text)[1])


def opened(path="page.html"):
    """The screen that the page's Python would have."""
    worker = Worker(contents(path)["kind"], contents(path)["recipe"], "", "", "", "")
    worker.open("", "")
    return worker._page.screen


def page(*arguments):
    return CliRunner().invoke(main, ["page", *arguments])


@pytest.mark.parametrize(
    ("machine", "options"),
    [
        ("classic", {"seed": 2**63 - 1, "chips": 7, "max_pulls": 9, "coach": True}),
        ("fruit", {"symbols": "cards", "weights": 5, "diagonals": True, "seed": 3}),
        (
            "dice",
            {"machines": ["dice", sw.coins(5)], "tabs": "Ask", "question": "reel 1", "seed": 1},
        ),
        (sw.load_machine(SAMPLES / "twenty-lines.toml"), {"seed": 4, "display": ["lines"]}),
    ],
)
def test_a_page_opens_as_the_widget_would(machine, options):
    sw.save_page(machine, "page.html", **options)
    ours, theirs = opened(), sw.SlotWidget(machine, **options)._screen
    assert ours.game.machine.replace(chips=1) == theirs.game.machine.replace(chips=1)
    assert (ours.showing, ours.switches) == (theirs.showing, theirs.switches)
    ours.game.play(20)
    theirs.game.play(20)
    assert ours.game.moves == theirs.game.moves
    assert Path("page.html").stat().st_size < 1_500_000


def test_with_no_seed_each_visitor_has_their_own_luck():
    sw.save_page("classic", "page.html")
    assert len({opened().game.seed for _ in range(3)}) > 1


def test_a_mystery_stays_one():
    code = sw.answer_key(sw.classic(), ["Ann"], "secret")["code"].iloc[0]
    sw.save_page(puzzle := sw.mystery(sw.classic(), code), "page.html")
    assert opened().session.options.mystery == puzzle


def test_a_name_is_never_markup():
    sw.save_page(sw.classic().replace(name="</title></script><!--<script>"), "page.html")
    text = Path("page.html").read_text(encoding="utf-8")
    assert [text.count(tag) for tag in ("</title>", "</script>", "<!--")] == [1, 3, 0]
    assert opened().game.machine.name == "</title></script><!--<script>"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_graded_page_holds_the_students_copy_alone(encoding):
    Path("week2.toml").write_text(GRADED, encoding=encoding)
    assert page("week2.toml").exit_code == 0
    held = json.dumps(contents("week2.html") | {"view": ""})
    assert "A bell came" in held
    assert not re.search(r"reel 1 is|1/18|43/216", held)
    assert opened("week2.html").sheet.questions[0].ask is None


def test_the_command_takes_names_files_and_flags():
    assert "Saved m.html" in page("classic", "--seed", "7", "-o", "m.html").stdout
    assert (opened("m.html").game.seed, contents("m.html")["pyodide"]) == (7, PYODIDE)
    page(str(SAMPLES / "twenty-lines.toml"), "--tabs", "Play,Ask")
    assert opened("twenty-lines.html").showing.tabs == ["Play", "Ask"]
    page("mancala", "--level", "hard")
    assert opened("mancala.html").game.level == "hard"


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        ("pyodide", "pyodide/"),
        ("../py/", "../py/"),
        ("https://example.edu/py/pyodide.js", "https://example.edu/py/"),
    ],
)
def test_another_copy_of_pyodide(given, kept):
    sw.save_page("coins", "page.html", pyodide=given)
    assert contents()["pyodide"] == kept
    assert PYODIDE not in Path("page.html").read_text(encoding="utf-8")


def test_the_page_and_the_tests_use_one_version_of_pyodide():
    package = json.loads((Path(__file__).parents[2] / "js/package.json").read_text())
    assert f"/v{package['devDependencies']['pyodide']}/" in PYODIDE


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("clasic", "neither a file nor a machine"),
        ("absent.toml", "No such file"),
        ("week2.toml -o week2.toml", "must end in .html"),
        ("week2.toml --seed 3", "Unknown option 'seed'"),
        ("classic --question P(pear)", "pear"),
        ("classic -o absent/page.html", "No such file"),
        ("classic --pyodide javascript:alert(1)", "not the web address of a folder"),
        ("classic --pyodide C:\\pyodide", "not the web address of a folder"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(arguments, cause, tmp_path):
    Path("week2.toml").write_text(GRADED)
    result = page(*arguments.split())
    assert (result.exit_code, cause in result.stderr) == (2, True)
    assert [path.read_text() for path in tmp_path.iterdir()] == [GRADED]


def test_the_button_saves_what_run_would_start(view):
    slot = view(sw.SlotWidget("classic", tabs=["Play", "Options"]))
    file = slot.send("save_page", fields={"seed": "7", "name": "Mine", "credit": "12"})["result"]
    Path(file["name"]).write_text(file["text"], encoding="utf-8")
    screen = opened("mine.html")
    assert (screen.game.seed, screen.game.chips) == (7, 12)
    assert screen.showing.tabs == ["Play", "Options"]
    assert slot.send("save_page", fields={"seed": "x"})["field"] == "seed"


URN = sw.urn({"Red": 3, "Blue": 5}, draws=2)


@pytest.mark.parametrize("make", [sw.exercise, sw.predict])
@pytest.mark.parametrize("source", [URN, "classic", sw.one_of({"urn": URN, "dice": "dice"})])
def test_an_exercise_opens_as_a_page_with_none_of_the_teachers_answer(make, source):
    task = make(source, "P(alike)", "Are the first two alike?", alike="reel 1 = reel 2")
    blank = dict(task._screen.state["_snapshot"])
    task.typed = "0.123"
    sw.save_page(task, "page.html")
    assert opened().state["_snapshot"] == blank
    assert "0.123" not in json.dumps(contents()["recipe"])
    (screen := opened()).configure({"typed": sw.ask(source, "P(reel 1 = reel 2)").value})
    assert screen.read("correct") is True


def test_an_exercise_that_cannot_be_a_page_says_why():
    with pytest.raises(sw.SlotError, match="alike is a Python function"):
        sw.save_page(sw.exercise(URN, "P(alike)", alike=lambda window: True), "page.html")
    with pytest.raises(sw.SlotError, match="Leave out seed"):
        sw.save_page(sw.exercise(URN, "P(draw 1 is Red)"), "page.html", seed=1)
    assert not Path("page.html").exists()


def test_pages_load_the_pyodide_that_is_tested():
    package = json.loads((ROOT / "js/package.json").read_text(encoding="utf-8"))
    assert f"/v{package['devDependencies']['pyodide']}/" in PYODIDE
