import json
import re
from itertools import count

import pytest

import slotwidget as sw
from slotwidget.catalog.mysteries import new_code, rigging_of
from slotwidget.classroom.inspection import Inspection
from slotwidget.pages.inspector_page import InspectorPage
from tests.view import View

RIGGED = "NJMSV-BHXJN"  # ORANGE, on the third reel
CODES = (new_code(sw.classic(), str(number)) for number in count())
FAIR = next(code for code in CODES if not rigging_of(sw.mystery("classic", code)))


def inspecting(code, seed=1, is_practice=True, machine="classic"):
    """A view whose luck is fixed."""
    widget = sw.InspectorWidget(machine)
    game = sw.Game(sw.mystery(machine, code), chips=20_000, max_pulls=600, seed=seed)
    widget._screen.resume(Inspection(game, is_practice))
    return View(widget)


def do(view, name, **details):
    reply = view.send(name, **details)
    assert "error" not in reply, reply
    return view.snapshot["findings"]


def run_test(view, pulls):
    do(view, "pull_to", pulls=pulls)
    return do(view, "test")["test"]


def seed_for(code, pulls, is_wanted):
    """The first seed whose p-value is of the kind that is wanted."""

    def p_value(seed):
        game = sw.Game(sw.mystery("classic", code), chips=pulls, seed=seed)
        game.play(pulls)
        (inspection := Inspection(game, is_practice=True)).run_test()
        return inspection.test.result.p_value

    return next(seed for seed in count(1) if is_wanted(p_value(seed)))


@pytest.mark.parametrize("machine", ["classic", "fruit", "five_reel", "dice"])
@pytest.mark.parametrize("pulls", [1, 59, 60, 600])
def test_the_test_on_show_is_goodness_of_fit(machine, pulls):
    view = inspecting(sw.answer_key(machine, ["A"], "key")["code"][0], machine=machine)
    shown, fit = run_test(view, pulls), sw.goodness_of_fit(view.widget.game)
    result = view.widget._screen.inspection.test.result
    assert result == (fit.statistic, fit.degrees, fit.p_value, fit.method)
    assert re.search(rf"your {pulls} pulls?$", shown["title"])
    assert float(shown["statistic"]) == pytest.approx(fit.statistic, abs=0.0051)
    assert float(shown["pValue"]) == pytest.approx(fit.p_value, rel=0.05)


@pytest.mark.parametrize("width", [300, 780])
def test_the_bars_and_the_p_value_are_those_of_the_students_pulls(width):
    from scipy import stats

    view = inspecting(RIGGED, seed_for(RIGGED, 600, lambda p: p < 1e-7))
    shown, moves = run_test(view, 600), view.widget.game.moves
    counts = [
        sum(move.window[0][at] == symbol for move in moves)
        for at, reel in enumerate(sw.classic().reels)
        for symbol in reel.strip
    ]
    assert re.fullmatch(r"0\.0{7,}\d\d?", shown["pValue"])
    expected = stats.chisquare(counts, ddof=2).pvalue
    assert float(shown["pValue"]) == pytest.approx(expected, rel=0.05, abs=0)

    picture = view.send("picture", width=width)["result"]
    bars = [shape for shape in picture["shapes"] if shape["look"] == "observed bar"][:18]
    lines = [shape for shape in picture["shapes"] if shape["look"] == "expected"]
    heights = [
        100 * bar["h"] / (bar["y"] + bar["h"] - line["y"])
        for bar, line in zip(bars, lines, strict=True)
    ]
    assert heights == pytest.approx(counts, abs=0.1)
    assert not picture["isWide"]


def test_it_says_when_there_are_too_few_pulls_or_newer_ones():
    view = inspecting(RIGGED)
    assert "no pulls to test" in view.send("test")["error"]
    assert view.send("picture", width=300)["result"] is None
    shown = run_test(view, 60)
    assert "takes 600. With 60 pulls the test catches only about 1 rigged" in shown["caution"]
    assert shown["outdated"] == ""
    assert "already made 60 pulls" in view.send("pull_to", pulls=60)["error"]
    view.widget.game.pull()  # from Python
    assert "now made 61 pulls" in view.snapshot["findings"]["test"]["outdated"]
    assert "Test my pulls" in view.send("verdict", finding="fair")["error"]
    shown = run_test(view, 600)
    assert (shown["caution"], shown["outdated"]) == ("", "")


@pytest.mark.parametrize("machine", ["classic", "fruit", "many_ways", "coins"])
def test_nothing_that_a_view_sends_strands_a_student(machine):
    view = View(widget := sw.InspectorWidget(machine))
    game, needed = widget.game, view.snapshot["findings"]["needed"]
    assert game.chips == needed * game.machine.stake
    do(view, "machine/pull", bet=str(needed))
    assert game.moves[0].bet == 1
    for command in ("exit", "undo", "new_game", "nudge", "odds"):
        assert "Unknown command" in view.send(f"machine/{command}")["error"]
    for target in view.snapshot["findings"]["targets"]:
        assert do(view, "pull_to", pulls=target["pulls"])["pulls"] == target["pulls"]
    assert game.pulls == needed
    assert "maximum" in view.send("machine/pull")["error"]


@pytest.mark.parametrize(
    ("code", "pulls", "p_from", "p_to", "finding", "phrases"),
    [
        (RIGGED, 600, 0, 0.04, "rigged", ["is right", "reel 3, ORANGE", "verdict followed", "99%"]),
        (RIGGED, 60, 0.06, 1, "fair", ["is wrong", "verdict followed", "want of pulls", "in 8."]),
        (RIGGED, 60, 0.06, 1, "rigged", ["is right", "did not follow", "right by luck"]),
        (RIGGED, 60, 0, 0.04, "fair", ["is wrong", "did not follow", "below", "lucky to catch"]),
        (RIGGED, 60, 0.0496, 0.0504, "fair", ["either verdict follows"]),
        (FAIR, 60, 0, 0.04, "rigged", ["wrong. This machine is fair", "followed", "bad luck"]),
        (FAIR, 60, 0.06, 1, "fair", ["right. This machine is fair", "above", "weak evidence"]),
        (FAIR, 600, 0.06, 1, "fair", ["is right", "strong evidence"]),
    ],
)
def test_a_practice_verdict_brings_the_truth(code, pulls, p_from, p_to, finding, phrases):
    view = inspecting(code, seed_for(code, pulls, lambda p: p_from < p < p_to))
    run_test(view, pulls)
    assert "hit" not in json.dumps(view.send("picture", width=500))
    verdict = do(view, "verdict", finding=finding)["verdict"]
    words = " ".join([verdict["headline"], *verdict["remarks"]])
    assert [phrase for phrase in phrases if phrase not in words] == []
    assert "verdict stands" in view.send("verdict", finding="fair")["error"]
    shapes = view.send("picture", width=500)["result"]["shapes"]
    marked = [shape["name"].partition(":")[0] for shape in shapes if shape["look"] == "hit bar"]
    assert marked == (["ORANGE"] if code == RIGGED else [])


def test_a_teachers_code_sends_nothing_that_depends_on_the_truth(monkeypatch):
    def everything_sent(rigging):
        monkeypatch.setattr("slotwidget.classroom.inspection.rigging_of", lambda _: rigging)
        view = inspecting(RIGGED, is_practice=False)
        run_test(view, 600)
        for finding in ("rigged", "fair"):  # it can be changed
            assert do(view, "verdict", finding=finding)["verdict"]["finding"] == finding
        view.send("picture", width=500), view.send("save")
        return view.state["_snapshot"], view.state["_description"], view.replies

    assert everything_sent(rigging_of(sw.mystery("classic", RIGGED))) == everything_sent(None)


def test_a_teachers_game_is_marked_and_outlives_a_practice(tmp_path):
    view = View(widget := sw.InspectorWidget())
    assert "nothing to hand in" in view.send("save")["error"]
    assert "ten characters" in view.send("code", code=" ")["error"]
    assert "not a code for Classic bandit" in view.send("code", code="NJMSV-BHXJM")["error"]
    do(view, "code", code="njmsv bhxjn")
    run_test(view, 60)
    assert do(view, "verdict", finding="fair")["verdict"]
    assert do(view, "machine/pull")["verdict"] is None
    assert (do(view, "another")["pulls"], widget.code) == (0, None)
    assert (do(view, "code", code=RIGGED)["pulls"], view.state["code"]) == (61, RIGGED)

    shown, file = run_test(view, 600), view.send("save")["result"]
    (tmp_path / file["name"]).write_text(file["text"])
    key = sw.answer_key("classic", ["Student 1"], "a secret")
    marked = sw.mark(key, {"Student 1": "rigged"}, evidence=tmp_path)
    assert marked["tested"][0] == 600
    assert marked["p_value"][0] == pytest.approx(float(shown["pValue"]), rel=0.05, abs=0)


def test_each_practice_mystery_is_new_but_the_notebooks_output_is_not():
    widgets = [sw.InspectorWidget(), sw.InspectorWidget(code="")]
    view = View(widgets[0])
    codes = [each._screen.inspection.mystery.code for each in widgets]
    assert codes[0] not in json.dumps(view.state)
    do(view, "another")
    assert len({*codes, widgets[0]._screen.inspection.mystery.code}) == 3
    assert len({(repr(each), each._still()) for each in widgets}) == 1
    assert sw.InspectorWidget(sw.mystery("classic", RIGGED)).code == RIGGED


def test_a_view_that_missed_the_verdict_is_sent_it():
    view = inspecting(RIGGED)
    run_test(view, 60)
    view.is_deaf = True
    view.widget._screen.on_verdict("fair")
    view.is_deaf = False
    assert do(view, "sync")["verdict"]["finding"] == "fair"


def test_a_page_keeps_every_game_and_verdict():
    view = inspecting(RIGGED, is_practice=False)
    run_test(view, 600)
    homework = do(view, "verdict", finding="rigged")
    do(view, "another")
    run_test(view, 60)
    do(view, "verdict", finding="fair")
    run_test(view, 100)
    practice = do(view, "machine/pull")
    page, reloaded = (InspectorPage.like(view.widget._screen) for _ in range(2))
    assert page.screen.game.pulls == 0
    page.screen = view.widget._screen
    reloaded.restore(json.loads(json.dumps(page.kept())))
    assert reloaded.screen.state["_snapshot"]["findings"] == practice
    reloaded.screen.on_code(RIGGED)
    assert reloaded.screen.state["_snapshot"]["findings"] == homework
