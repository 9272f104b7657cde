"""The pictures of set-ups, read by what is printed in them and where."""

import math
from statistics import NormalDist

import pytest
from scipy import stats

import slotwidget as sw
from slotwidget.experiments.sources import problem_from
from slotwidget.questions.solution import Solution
from slotwidget.screens.answer_view import answer_for
from tests.questions.test_picture_figures import check_layout, extent, words_within
from tests.questions.test_pictures import picture, texts

LUPUS = "P(ill) = 2%; P(pos | ill) = 98%; P(pos | not ill) = 26%"
HEIGHT = "X ~ Normal(170, sd=8)"
BAG = "bag = 3 Red, 5 Blue; hand = draw 2 from bag"
OPEN = "P(A) = 0.7; P(A and B) = 0.55"
THREE = (
    "P(G) = 0.16; P(F) = 0.26; P(S) = 0.29; P(G and F) = 0.06; P(G and S) = 0.03; "
    "P(F and S) = 0.12; P(G and F and S) = 0.02"
)
FOUR_SUITS = "count(Spade) = 4 and count(Heart) = 3 and count(Club) = 3 and count(Diamond) = 3"
USUAL = [
    (LUPUS, "P(ill | pos)", "tree"),
    (BAG, "P(all Red)", "tree"),
    ("N = roll a die; flips = toss N coins", "P(flips 3 is H)", "tree"),
    (
        "doors = 2, 3; car ~ 1..3; opened = draw from doors - car",
        "P(car is 2 | opened is 3)",
        "tree",
    ),
    (OPEN, "P(B | A)", "venn"),
    ("P(A) = 0.5; P(B | A) = 0.4", "P(A and B)", "venn"),
    (THREE, "P(G or F | not S)", "venn"),
    ("roll 2 dice", "P(sum(dice) = 8 | die 1 is 3)", "grid"),
    ("card = draw from deck", "P(card is Heart | card is Face)", "table"),
    ("days = draw 23 from 1..365 with replacement", "P(different(days) < 23)", "bars"),
    ("x = draw all from 1..5000", "P(x 1 is 7)", "bars"),
    ("X ~ Poisson(2); Y ~ Poisson(3)", "P(X + Y = 4)", "bars"),
    ("X ~ Poisson(100000)", "P(X < 99500)", "bars"),
    ("X ~ Poisson(100000); Y ~ Poisson(50000)", "E(X + Y)", "bars"),
    ("X ~ Geometric(0.0001)", "median(X)", "bars"),
    ("X ~ NegativeBinomial(1000, 0.01)", "E(X)", "bars"),
    ("days = draw 23 from 1..365 with replacement", "P(days 1 = days 2)", "bars"),
    ("draw 13 from deck", f"P({FOUR_SUITS})", "bars"),
    (HEIGHT, "P(169.9 < X < 170.1)", "curve"),
    (HEIGHT, "P(X > 215)", "curve"),
    ("X ~ Normal(0, sd=1.3)", "E(X)", "curve"),
    (HEIGHT, "E(X | X > 175)", "curve"),
    (HEIGHT + "; Y ~ Normal(160, sd=6)", "P(X > Y)", "curve"),
    ("X ~ Exponential(mean=5)", "P(X > 5 | X > 3)", "curve"),
    ("X ~ Uniform(0, 10)", "median(X)", "curve"),
]


def corners(shape):
    return [tuple(map(float, point.split(","))) for point in shape["points"].split()]


def edges(shape):
    points = corners(shape)
    return zip(points, [*points[1:], points[0]], strict=True)


def area(shape):
    return abs(sum(x * to_y - to_x * y for (x, y), (to_x, to_y) in edges(shape))) / 2


def is_inside(text, shape):
    x, y = text["x"], text["y"]
    turns = [(bx - ax) * (y - ay) - (by - ay) * (x - ax) for (ax, ay), (bx, by) in edges(shape)]
    return min(turns) >= 0


def regions(source, question):
    """Each figure of a Venn diagram and the look beneath it, by the circles that it is in."""
    shapes = picture(source, question, "venn")[1]["shapes"]
    rings = [each for each in shapes if each["look"] == "ring"]
    fills = [each for each in shapes if each["kind"] == "area" and each not in rings]
    found = {}
    for text in shapes:
        if "bold" in text["look"]:
            circles = "".join(str(at) for at, ring in enumerate(rings) if is_inside(text, ring))
            beneath = [shapes[0], *(fill for fill in fills if is_inside(text, fill))]
            found[circles] = text["text"], beneath[-1]["look"]
    return found


def nodes(source, question):
    shapes = picture(source, question, "tree")[1]["shapes"]
    boxes = [each for each in shapes if each["look"] == "outline node"]
    boxes.sort(key=lambda box: (box["x"], box["y"]))
    return [" ".join(words_within(shapes, *extent(box))) for box in boxes]


@pytest.mark.parametrize(("setup", "question", "kind"), USUAL)
def test_each_set_up_gets_a_picture_that_suits_it_and_is_clear(setup, question, kind):
    for room in (300, 900):
        chosen, drawn = picture(setup, question, width=room)
        assert chosen == kind
        check_layout(drawn, room)
    printed = " ".join(each["text"] for each in drawn["shapes"]).casefold()
    assert not any(word in printed for word in ("reel", "pull", "machine"))
    solution = Solution(problem_from(setup, question))
    offered = answer_for(solution, None, 640)["kinds"]
    assert kind in offered
    assert [answer_for(solution, each, 640)["kind"] for each in offered] == offered


@pytest.mark.parametrize("question", ["P(ill | pos)", "P(pos)"])
def test_a_tree_goes_from_cause_to_effect_with_the_given_chances(question):
    assert nodes(LUPUS, question) == [
        "all 100%",
        *("ill 2%", "not ill 98%"),
        *("pos 1.96%", "not pos 0.04%", "pos 25.48%", "not pos 72.52%"),
    ]
    assert {"26%", "74%"} <= set(texts(LUPUS, question))


def test_disjoint_causes_share_a_level():
    setup = "P(A) = 0.6; P(B) = 0.4; A and B are disjoint; P(C | A) = 0.3; P(C | B) = 0.2"
    assert nodes(setup, "P(A | C)")[:4] == ["all 1", "A 0.6", "B 0.4", "C 0.18"]


def test_only_equally_likely_results_are_counted():
    assert nodes("toss 2 coins", "P(all H)")[:2] == ["all 4", "H 2"]
    assert nodes(BAG, "P(all Red)")[:4] == ["all 1", "Red 3/8", "Blue 5/8", "Red 3/28"]
    spinner = "s = Red: 0.3, Blue: 0.7; hand = draw 2 from s"
    assert nodes(spinner, "P(all Red)")[:4] == ["all 1", "Red 0.3", "Blue 0.7", "Red 0.09"]


def test_each_region_of_a_venn_diagram_has_its_chance_and_its_look():
    assert regions(THREE, "P(G or F | not S)") == {
        "": ("0.48", "miss"),
        "0": ("0.09", "hit"),
        "1": ("0.1", "hit"),
        "2": ("0.16", "miss out"),
        "01": ("0.04", "hit"),
        "02": ("0.01", "hit out"),
        "12": ("0.1", "hit out"),
        "012": ("0.02", "hit out"),
    }
    assert regions(sw.dice(2), "P(reel 1 is 6 and sum(reels) > 9)") == {
        "": ("27", "miss"),
        "0": ("3", "miss"),
        "1": ("3", "miss"),
        "01": ("3", "hit"),
    }


def test_nothing_that_the_facts_leave_open_is_printed():
    assert regions(OPEN, "P(B | A)") == {"0": ("0.15", "miss"), "01": ("0.55", "hit")}
    words = " ".join(texts(OPEN, "P(B | A)")).split()
    assert {word for word in words if "0" in word} == {"(0.7)", "0.15", "0.55"}
    with pytest.raises(sw.SlotError, match=r'facts do not settle .* Try kind=.*"venn"'):
        picture(OPEN, "P(B | A)", "tree")


@pytest.mark.parametrize(
    ("setup", "question", "chance", "printed"),
    [
        (HEIGHT, "P(X > 180)", 1 - NormalDist(170, 8).cdf(180), {"180", "0.1056"}),
        (HEIGHT, "P(mean(X, 16) > 173)", 1 - NormalDist(170, 2).cdf(173), {"173", "0.06681"}),
        (HEIGHT, "quantile(X, 0.9)", 0.9, {"180.25", "0.9"}),
        (HEIGHT, "P(abs(X - 170) > 16)", 2 * NormalDist().cdf(-2), {"154", "186"}),
        ("X ~ Exponential(mean=5)", "P(X < 5 | X > 3)", math.exp(-0.6) - math.exp(-1), {"3", "5"}),
        ("X ~ Uniform(0, 10)", "P(10 - 2 * X > 4)", 0.3, {"3", "3/10"}),
    ],
)
def test_the_shaded_area_of_a_curve_is_the_chance(setup, question, chance, printed):
    areas = [each for each in picture(setup, question)[1]["shapes"] if each["kind"] == "area"]
    shaded = sum(area(each) for each in areas if each["look"] == "hit")
    assert shaded / sum(map(area, areas)) == pytest.approx(chance, abs=0.003)
    assert printed <= set(texts(setup, question))


def test_an_endless_count_ends_in_a_bar_for_all_the_rest():
    names = [each["name"] for each in picture("X ~ Poisson(2)", "E(X)")[1]["shapes"]]
    assert [name for name in names if name][::7] == ["0: 13.5%", "7 or more: 0.5%"]


@pytest.mark.parametrize(
    ("source", "question", "kind", "cause"),
    [
        (sw.classic(), "P(win)", "curve", "continuous variable"),
        (sw.classic(), "E(prize)", "venn", "two or three events"),
        (HEIGHT, "E(X)", "bars", 'X is continuous. Try kind="curve"'),
        (LUPUS, "P(pos)", "grid", "up to three items"),
    ],
)
def test_a_kind_that_does_not_fit_is_refused(source, question, kind, cause):
    with pytest.raises(sw.SlotError, match=f"does not fit this question: .*{cause}"):
        sw.ask(source, question).plot(kind=kind)


def test_an_answer_with_no_picture_still_shows():
    html = sw.ask("X ~ Poisson(100000)", "E(X^2)")._repr_html_()
    assert "10,000,100,000" in html
    assert "<img" not in html


@pytest.mark.parametrize(("setup", "question"), [(OPEN, "P(B | A)"), (HEIGHT, "P(X > 180)")])
def test_areas_reach_the_notebook_and_the_plot(setup, question):
    answer = sw.ask(setup, question)
    assert "<img" in answer._repr_html_()
    shapes = picture(setup, question)[1]["shapes"]
    (patches,) = answer.plot().collections
    assert len(patches.get_paths()) == sum(each["kind"] in ("box", "area") for each in shapes)


def bar_names(setup, question):
    shapes = picture(setup, question)[1]["shapes"]
    return list(dict.fromkeys(each["name"] for each in shapes if each["look"].endswith("bar")))


@pytest.mark.parametrize(
    ("setup", "question", "law"),
    [
        ("X ~ Poisson(100000)", "E(X)", stats.poisson(100000)),
        ("X ~ Poisson(100000)", "P(X < 99510)", stats.poisson(100000)),
        ("X ~ Geometric(0.0001)", "P(X > 2500)", stats.geom(0.0001)),
        ("X ~ NegativeBinomial(100, 0.01)", "Var(X)", stats.nbinom(100, 0.01, loc=100)),
    ],
)
def test_each_bar_of_a_wide_count_holds_what_its_label_says(setup, question, law):
    names = [name for name in bar_names(setup, question) if ": " in name]
    assert len(names) > 20
    for name in names:
        label, chance = name.replace(",", "").split(": ")
        first, _, last = label.split()
        low = -1 if last == "less" else int(first)
        high = int({"less": first, "more": 10**9}.get(last, last))
        printed = float(chance.strip("<%"))
        assert 100 * (law.cdf(high) - law.cdf(low - 1)) == pytest.approx(printed, abs=0.0501), name


def test_a_long_row_of_events_is_shown_by_how_many_of_them_happen():
    heads = " and ".join(f"coin {n} is H" for n in range(1, 5))
    names = bar_names("toss 6 coins", f"P({heads})")
    chances = [float(name.split(": ")[1].strip("%")) for name in names if ": " in name]
    assert chances == pytest.approx([6.25, 25, 37.5, 25, 6.25], abs=0.0501)


@pytest.mark.parametrize(
    ("setup", "question", "kind", "entry"),
    [
        ("W ~ Uniform(1, 10)", "P(W > 9 | W > 2)", "curve", "1/9 ruled out, as W is at most 2"),
        ("roll 2 dice", "P(sum(dice) > 9 | sum(dice) > 2)", "grid", "dice is at most 2"),
        ("roll 2 dice", "P(sum(dice) > 9 | sum(dice) > 2)", "table", "dice is at most 2"),
        (LUPUS, "P(ill | pos)", "tree", "ruled out, as pos does not hold, though ill holds"),
        (LUPUS, "P(ill | pos)", "venn", "ruled out, as pos does not hold, though ill holds"),
    ],
)
def test_a_key_gives_the_condition_as_the_reason_for_ruling_out(setup, question, kind, entry):
    assert entry in " ".join(texts(setup, question, kind))
