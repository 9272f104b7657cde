"""`slotwidget site` and `slotwidget page LESSON.ipynb`, with real kernels."""

import json
import os
import re
import signal
import subprocess
import sys
from io import BytesIO
from pathlib import Path

import pytest
from lark import Lark
from nbformat.v4 import new_markdown_cell, new_raw_cell

import slotwidget as sw
from slotwidget.pages.worker import Worker
from slotwidget.questions import syntax
from slotwidget.site import running
from tests.site.notebooks import code, run, write

SHEET = """format = 2
title = "Sheet"
feedback = {}
question = [{{id = "a", setup = "roll 2 dice", ask = "E(sum(dice))"}}]
"""
CONTROLS = """import ipywidgets
ipywidgets.VBox([ipywidgets.IntSlider(), sw.MancalaWidget(level="hard")])"""


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def text(path):
    return Path(path).read_text(encoding="utf-8")


def screens(path):
    """The screens that the page's Python would have."""
    for carried in map(json.loads, re.findall(r'application/json">(.*?)</script>', text(path))):
        worker = Worker(carried["kind"], carried["recipe"], "", "", "", "")
        worker.open("", "")
        yield worker._page.screen


def test_a_teachers_folder_becomes_a_site():
    write(
        Path("mine/week2.ipynb"),
        "# Dice & <b>coins</b>\n\nRoll them, Dr. Watt says. Then [go on](week10.ipynb).",
        new_markdown_cell("Press Shift+Enter.", metadata={"tags": ["notebook-only"]}),
        code("secret = open('number.txt').read(); 'unseen'", tags=["notebook-only"]),
        code("print('<i>' + secret)"),
        code("sw.SlotWidget('classic', seed=7, chips=20, tabs=['Play'])"),
        code("sw.exercise('roll 2 dice', 'P(sum(dice) = 7)', 'A </script> seven?')"),
        code("sw.ask('roll 2 dice', 'sum(dice)').plot()", alt='A "peak" at 7'),
        code("sw.ask('roll 2 dice', 'P(sum(dice) = 7)').to_frame()"),
        code(CONTROLS),
        code("sw.exercise('dice', 'P(low)', low=lambda window: True)"),
    )
    write(Path("mine/week10.ipynb"), "No title")
    Path("mine/number.txt").write_text("42")
    Path("mine/worksheets").mkdir()
    Path("mine/worksheets/week2.toml").write_text(SHEET.format("true"))
    Path("mine/worksheets/week10.toml").write_text(SHEET.format("false"))

    result = run("site", "mine", "-o", "out", "--title", "Stats <1>", "--pyodide", "py")
    assert result.exit_code == 0, result.output
    names = ["ask", "index", "machine", "week10", "week2", "week2-practice"]
    assert sorted(path.stem for path in Path("out").glob("*.html")) == names

    page, home = text("out/week2.html"), text("out/index.html")
    for shown in ("<pre>&lt;i&gt;42</pre>", 'alt="A &quot;peak&quot; at 7"', "<td>1/6</td>"):
        assert shown in page
    for hidden in ("sw.", "secret", "unseen", "Shift+Enter", "Axes", "A </script>"):
        assert hidden not in page
    assert 'data-pyodide="py/"' in page
    assert '<a href="week10.html" class="card" rel="next">' in page
    assert home.index(">Dice &amp; coins<") < home.index(">week10<")
    assert "<p>Roll them, Dr. Watt says.</p>" in home
    assert "<title>Stats &lt;1&gt;</title>" in home

    slot, exercise, mancala = screens("out/week2.html")
    assert slot.game.play(5) == sw.Game(sw.classic(), chips=20, seed=7).play(5)
    assert f'data-exercises="{exercise.state["_snapshot"]["key"]}"' in home
    assert mancala.game.level == "hard"
    first, second = result.stderr.splitlines()
    assert re.search(r"week2.ipynb: Cell 9 .*The IntSlider is left out", first)
    assert re.search(r"week2.ipynb: Cell 10 .*low is a Python function", second)


def test_an_untidy_notebook_keeps_its_order_and_its_outline():
    write(
        Path("a.ipynb"),
        r"# Is it $\frac{1}{2}$?",
        "Toss it. Then count.\n\n#### Deep\n\n# Again\n\n### Under",
        new_raw_cell("Raw"),
        code("import ipywidgets\nfrom IPython.display import HTML, JSON, Image, Latex"),
        code("for n in 'AB': print('1%\\rSay', end=' ', flush=True); print(n); display(HTML(n))"),
        code("out = ipywidgets.Output()\nwith out: print('Inside')\nout"),
        code("Image(b'GIF89a', width='50%')"),
        code("import matplotlib.pyplot as plt\nplt.hist([1, 2])"),
        code(r"display(JSON({'key': 1}), Latex(r'\[\sqrt{2}\]'))"),
        code("slot = sw.SlotWidget(); slot"),
        code("slot.game.play(2);"),
        code("slot.credit = 20"),
    )
    result = run("site", "a.ipynb", "-o", "out")
    notes = ["3 .*raw cell", "6 .*Output is left", "9 .*application/json", "12 .*after it is shown"]
    assert re.fullmatch("".join(f".*Cell {note}.*\n" for note in notes), result.stderr)
    page = text("out/a.html")
    assert re.search("<title>Is it 1/2[?]</title>.*<h1[^>]*>Is it .*<mfrac>", page, re.DOTALL)
    assert "<p>Toss it.</p>" in text("out/index.html")
    assert re.findall(r"<h(\d)", page) == ["1", "2", "2", "3"]
    assert re.findall('(?:<pre>|"output">)([^<]*)', page) == ["Say A", "A", "Say B", "B"]
    assert "<msqrt>" in page
    assert page.count('<div class="plot"') == 2


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGINT to send")
def test_ctrl_c_ends_the_whole_build_and_its_kernel():
    stop = "open('pid', 'w').write(str(os.getpid())); os.kill(os.getppid(), {}); time.sleep(30)"
    write(Path("a.ipynb"), code("import os, time\n" + stop.format(int(signal.SIGINT))))
    write(Path("b.ipynb"), "# B")
    done = subprocess.run(
        [sys.executable, "-m", "slotwidget", "site", "."],
        capture_output=True,
        text=True,
        check=False,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a job may ignore it
    )
    assert (done.stdout, done.stderr.strip()) == ("Running a.ipynb\n", "Aborted!")
    with pytest.raises(ProcessLookupError):
        os.kill(int(text("pid")), 0)


def test_a_failing_cell_is_named_and_the_old_site_stays_until_it_is_mended():
    write(Path("index.ipynb"), "# One")
    write(Path("old.ipynb"), "# Old")
    assert run("site", ".", "-o", "out").exit_code == 0
    Path("out/mine.html").write_text("Mine")
    before = {path: text(path) for path in Path("out").rglob("*.*")}

    write(Path("old.ipynb"), "# Old", code("sw.ask('roll 2 dice', 'P(seven)')"))
    Path("cut.ipynb").write_text('{"cells": [')
    result = run("site", "old.ipynb", "cut.ipynb", "-o", "out")
    assert result.exit_code == 2
    assert re.search(r"old.ipynb: Cell 2 .*P\(seven\).* failed with QuestionError", result.output)
    assert "  P(seven)\n    ^^^^^" in result.output
    assert "cut.ipynb: It is not a notebook" in result.output
    assert {path: text(path) for path in Path("out").rglob("*.*")} == before

    assert run("site", "index.ipynb", "-o", "out").exit_code == 0
    names = ["ask", "index", "index-2", "machine", "mine"]
    assert sorted(path.stem for path in Path("out").glob("*.html")) == names


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("input()", "asks for input"),
        ("import os; os._exit(1)", "stopped Python"),
        ("while True: pass", "did not finish in 2"),
    ],
)
def test_a_cell_that_never_ends_is_named(source, cause, monkeypatch):
    monkeypatch.setattr(running, "MOST_SECONDS", 2 if "while" in source else 300)
    write(Path("a.ipynb"), "# A", code(source))
    assert re.search(rf"a.ipynb: Cell 2 .* {cause}", run("page", "a.ipynb").output)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["site", "a.ipynb", "-o", "."], "index.html: This file is not from a slotwidget site"),
        (["site", "a.ipynb", "-o", "index.html/site"], "Nothing can be written there"),
        (["site", "empty"], "There is no notebook in this folder"),
        (["site", "index.html"], "It is not a notebook"),
        (["site", "a.ipynb", "--pyodide", "ftp://x"], "--pyodide: "),
        (["page", "a.ipynb", "-o", "a.ipynb"], "must end in .html"),
        (["page", "a.ipynb", "--max-pulls", "3"], "Leave out --max-pulls"),
        (["page", "b.ipynb"], "b.ipynb: No such file"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(arguments, cause):
    write(Path("a.ipynb"), "# A")
    Path("index.html").write_text("Mine")
    Path("empty").mkdir()
    assert cause in run(*arguments).output
    assert sorted(path.name for path in Path().iterdir()) == ["a.ipynb", "empty", "index.html"]
    assert text("index.html") == "Mine"


@pytest.mark.parametrize(
    "question", ["P(reel 1 is Bell/Bar | not win)", "-2^2 * E(total(gain, 3))", "P(1 < prize <= 5)"]
)
def test_the_parser_that_a_site_saves_reads_as_the_grammar_does(question):
    saved = Lark.load(BytesIO(syntax.saved_parser()))
    ours, theirs = saved.parse(question), syntax._parser().parse(question)
    assert ours == theirs
    spans = [
        [(t.meta.start_pos, t.meta.end_pos) for t in x.iter_subtrees()] for x in (ours, theirs)
    ]
    assert spans[0] == spans[1]
