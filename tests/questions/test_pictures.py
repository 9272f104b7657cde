import base64
import re
from fractions import Fraction
from xml.etree import ElementTree

import pytest

import slotwidget as sw
from slotwidget.experiments.sources import problem_from
from slotwidget.questions.pictures.drawing import picture_of
from slotwidget.questions.solution import Solution
from tests import brute

URN = sw.urn({"Red": 3, "Blue": 8}, draws=2)
COIN = sw.one_of({"fair": sw.coins(1), "rigged": sw.coins(1, heads=0.75)}, weights=[9, 1])
CONDITIONAL = [
    (sw.classic(), "reel 1 is Bell", "win"),
    (sw.near_miss(), "win", "reel 1 is 7/Cherry"),
    (sw.five_reel(), "prize > 20", "count(Cherry) >= 2"),
    (sw.dice(2, sides=100), "sum(reels) > 150", "reel 2 > 60"),
    (URN, "draw 1 is Red", "draw 2 is Red"),
    (COIN, "machine is rigged", "total(reel 1 is H, 3) = 3"),
    *((brute.random_machine(seed), "win", "different(reels) >= 1") for seed in range(8)),
]


def picture(source, question, kind=None, width=640):
    solved = Solution(problem_from(source, question))
    return picture_of(solved.solver, solved.term, kind, width)


def texts(source, question, kind=None):
    return [
        each["text"]
        for each in picture(source, question, kind)[1]["shapes"]
        if each["kind"] == "text"
    ]


@pytest.mark.parametrize(("source", "event", "given"), CONDITIONAL)
def test_an_area_of_the_grid_is_its_chance(source, event, given):
    areas = dict.fromkeys(["hit", "miss", "hit out", "miss out"], 0)
    for shape in picture(source, f"P({event} | {given})", "grid")[1]["shapes"]:
        if shape["kind"] == "box" and shape["name"]:
            areas[shape["look"]] += shape["w"] * shape["h"]
    asked = [f"{a}({event}) and {b}({given})" for b in ("", "not ") for a in ("", "not ")]
    chances = [float(sw.ask(source, f"P({each})").value) for each in asked]
    assert [area / sum(areas.values()) for area in areas.values()] == pytest.approx(
        chances, abs=2e-3
    )


def test_the_table_has_counts_and_margins():
    shown = " ".join(texts(sw.classic(), "P(win | reel 1 is Bell)", "table"))
    assert "BELL 2 34 36 not BELL 41 139 180 all 43 173 216" in shown


@pytest.mark.parametrize("width", [300, 590])
def test_two_dice_get_the_textbooks_table(width):
    _, drawn = picture(sw.dice(2), "reel 1, sum(reels)", None, width)
    shown = " ".join(each["text"] for each in drawn["shapes"] if each["text"])
    assert "2 3 4 5 6 7 8 9 10 11 12 all" in shown
    assert "all 1 2 3 4 5 6 5 4 3 2 1 36" in shown
    assert drawn["isWide"] == (width == 300)


def bar_names(source, question):
    shapes = picture(source, question, "bars")[1]["shapes"]
    return [each["name"] for each in shapes if each["kind"] == "box" and each["name"]]


def test_a_merged_bar_says_what_it_holds():
    waits = bar_names(sw.fruit(), "wait(win)")
    assert (waits[0], waits[-1]) == ("1 to 2: 11.9%", "87 or more: 0.4%")
    assert bar_names(sw.five_reel(), "prize")[0] == "0 to 9: 74.8%"


def test_bars_are_chances_given_the_condition():
    assert bar_names(sw.classic(), "P(win | reel 1 is Bell)") == ["yes: 5.6%", "no: 94.4%"]


def test_the_key_has_the_event_that_is_ruled_out():
    assert texts(sw.classic(), "P(win | reel 1 is Bell)", "grid")[-4:] == [
        "2 left, where the pull wins",
        "34 left, where not",
        "41 ruled out, as reel 1 is not BELL, though the pull wins",
        "139 also ruled out",
    ]


def test_a_picture_of_one_part_of_a_question_says_so():
    shown = texts(sw.dice(2), "9 / (1 - E(sum(reels)))")
    assert shown[0] == "This shows one part of the question: E(sum(reels)) = 7"
    assert shown[-1] == "the mean of the sum of the dice: 7"


def test_the_tree_has_counts_in_its_nodes_and_chances_on_its_branches():
    shown = texts(COIN, "P(machine is rigged | total(reel 1 is H, 3) = 3)")
    assert {"640", "576", "64", "72", "504", "27", "37", "9/10", "1/10", "1/8", "27/64"} <= {*shown}


def test_bars_are_as_tall_as_their_chances_and_a_long_run_has_its_curve():
    shapes = picture(sw.coins(1), "P(total(reel 1 is H, 4) >= 3)")[1]["shapes"]
    bars = [each for each in shapes if "bar" in each["look"] and each["name"]]
    assert [bar["h"] / bars[0]["h"] for bar in bars] == pytest.approx([1, 4, 6, 4, 1], rel=1e-3)
    assert [bar["look"] for bar in bars] == ["miss bar"] * 3 + ["hit bar"] * 2
    assert "curve" not in {each["look"] for each in shapes}
    shapes = picture(sw.coins(1), "P(total(reel 1 is H, 100) >= 60)")[1]["shapes"]
    top = min((each for each in shapes if each["look"] == "curve"), key=lambda each: each["y"])
    tallest = max((each for each in shapes if "bar" in each["look"]), key=lambda each: each["h"])
    assert (top["x"], top["y"]) == pytest.approx(
        (tallest["x"] + tallest["w"] / 2, tallest["y"]), abs=1
    )


@pytest.mark.parametrize(
    ("source", "question", "kind"),
    [
        (sw.classic(), "P(win)", "grid"),
        (sw.classic(), "E(prize)", "bars"),
        (sw.classic(), "count(Cherry), win", "table"),
        (sw.classic(), "P(wait(win) > 3)", "bars"),
        (URN, "P(draw 2 is Red)", "tree"),
    ],
)
def test_each_question_picks_a_kind(source, question, kind):
    assert picture(source, question)[0] == kind


def test_names_stay_text_in_the_image_and_the_plot():
    answer = sw.ask(sw.Machine([["<b>", r"$\x$"]]), 'P(reel 1 is "<b>")')
    svg = base64.b64decode(re.search(r'base64,([^"]+)', answer._repr_html_())[1])
    assert "<b>" in [each.text for each in ElementTree.fromstring(svg)]
    ax = answer.plot()
    ax.figure.canvas.draw()
    assert (answer.value, r"$\x$" in [each.get_text() for each in ax.texts]) == (
        Fraction(1, 2),
        True,
    )


@pytest.mark.parametrize("question", ["E(1/(1+total(prize,10)))", "2/(7+total(prize,20))"])
def test_values_with_no_step_between_them_are_binned(question):
    _, drawn = picture(sw.classic(), question)
    bars = [each for each in drawn["shapes"] if "bar" in each["look"] and each["name"]]
    assert 1 < len(bars) < 80
