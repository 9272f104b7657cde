"""Seeded random pictures, read as a student would read them: by what is printed, and where."""

import random
import re
from fractions import Fraction
from functools import cache
from itertools import combinations
from typing import NamedTuple

import pytest
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

import slotwidget as sw
from slotwidget.common.wording import listed
from slotwidget.experiments.sources import problem_from
from slotwidget.questions.pictures.drawing import picture_of
from slotwidget.questions.pictures.focus import _UNLISTED_WAITS, Focus
from slotwidget.questions.pictures.grid import _axes
from slotwidget.questions.polynomial import Polynomial
from slotwidget.questions.solution import Solution
from slotwidget.questions.terms import ItemIs
from tests.questions import brute

NUMBER = re.compile(r"−?[\d,]+(\.\d+)?(/\d+)?(e−?\d+)?")
AWKWARD = [
    (sw.fruit(), "wait(win)"),
    (sw.fruit(), "P(wait(win) > 5 | wait(win) > 2)"),
    (sw.classic(), "E(2 * wait(win) + 1)"),
    (sw.classic(), "mean(count(Cherry), 300)"),
    (sw.classic(), "E(1 / (1 + total(prize, 4)))"),
    (sw.classic(), "P(total(win, 100) >= 25)"),
    (sw.classic(), "reel 1, prize | win"),
    (sw.five_reel(), "E(prize)"),
    (sw.five_reel(), "P(prize > 20 | count(Cherry) >= 2)"),
    (sw.dice(2), "reel 1, sum(reels)"),
    (sw.dice(2), "E(sqrt(reel 1 * reel 2))"),
    (sw.dice(2), "P(1 / (reel 1 - 1) > 0.3 | reel 1 > 1)"),
    (sw.dice(2, sides=25), "P(sum(reels) > 35 | reel 2 > 16)"),
    (sw.dice(2, sides=25), "reel 1, 2000 * reel 2 + 1"),
    (sw.urn({"1000": 1, "25000": 30, "2.25": 4}, draws=3), "P(draw 3 > draw 1)"),
    (sw.urn({"Not at all likely": 1_257_984, "WWW": 9_999}, draws=1), "draw 1"),
]


def random_questions(seed):
    world = brute.random_world(seed)
    write = brute.Writer(world, seed)
    (a, _), (b, holds), (x, _), (y, _) = (
        write.event(),
        write.event(),
        write.number(),
        write.number(),
    )
    given = f" | {b}" if any(map(holds, world.results)) else ""
    run = f"total({x}, {seed % 5 + 1})"
    questions = [f"P({a}{given})", f"P(({a}) or ({b}))", f"{x}, {y}{given}", f"E({y}{given})"]
    questions += [write.place()[0], f"P({write.of_a_run(run)[0]})"]
    return [(world.source, question) for question in questions]


class Row(NamedTuple):
    chance: float
    look: str
    values: dict


class Truth:
    """A question's results one by one, which know nothing of groups, bins or shapes."""

    def __init__(self, focus, variables, is_narrowed):
        solver, given = focus.solver, focus.measure.given
        space = solver.listed_space(focus.measure, 1e-9, *variables)
        counted = solver.listed_space(focus.measure, _UNLISTED_WAITS, *variables)  # fewer waits
        if is_narrowed:
            space, counted = solver.given(space, given), solver.given(counted, given)
        terms = [term for term in (focus.event, given, *variables) if term]
        columns = {term: solver.values_or_none(term, space) for term in terms}
        self.names, self.repeat, self.rows = solver.names_in_order(), focus.measure.repeat, []
        self.total, total = counted.total, space.total
        self.places_of = cache(self.places_of)
        for at, weight in enumerate(space.weights):
            values = {term: column[at] for term, column in columns.items()}
            values[self.repeat] = space.columns[self.repeat][at] if self.repeat else None
            look = "hit" if values.get(focus.event) and focus.event else "miss"
            if given and not values[given]:
                look += " out"
            is_unlisted = any(isinstance(values[each], Polynomial) for each in variables)
            if not is_unlisted:  # those are a billionth of the waits at most
                self.rows.append(Row(weight / total, look, values))

    def rows_of(self, labels, slack):
        places = set(range(len(self.rows)))
        for variable, label in labels:
            places &= self.places_of(variable, label, slack)
        return [self.rows[at] for at in places]

    def places_of(self, variable, label, slack):
        if label.startswith("waits over "):
            variable, label = self.repeat, f"{number(label.split()[-1]) + 1} or more"
        holds = self.reading_of(label, variable, slack)
        return {at for at, row in enumerate(self.rows) if holds(row.values[variable])}

    def reading_of(self, label, variable, slack):
        """The test for the values that a label covers. A rounded end is given some slack."""
        if label == "all":
            return lambda _: True
        if label == "no value":
            return lambda value: value is None
        if variable.kind == "event":
            yes = listed(variable.names, "or") if isinstance(variable, ItemIs) else "yes"
            assert label in (yes, "no", f"not {yes}")
            return lambda value: value is not None and value == (label == yes)
        first, *others = re.split(" to | or |, ", label)
        if variable.kind == "symbol":
            if " to " in label:
                span = self.names[self.names.index(first) : self.names.index(others[0]) + 1]
                return lambda value: value in span
            return lambda value: value in (first, *others)
        last = others[0] if " to " in label else first
        low = -1e99 if label.endswith("less") else number(first) - slack * rounding(first)
        high = 1e99 if label.endswith("more") else number(last) + slack * rounding(last)
        return lambda value: value is not None and low <= value <= high

    def bounds(self, labels, look=None):
        """The least and the most that the chance of some labels can be."""
        return [
            sum(row.chance for row in self.rows_of(labels, slack) if look in (None, row.look))
            for slack in (-1, 1)
        ]

    def check(self, printed, labels=(), look=None):
        least, most = self.bounds(labels, look)
        if printed.endswith("%"):
            figure = printed.strip("<>%")
            share, error = number(figure) / 100, rounding(figure) / 100 + 1e-6
        else:
            share, error = number(printed) / self.total, 1e-12
        assert least - error <= share <= most + error, (printed, labels, look, least, most)


def number(text):
    assert NUMBER.fullmatch(text), text
    return Fraction(text.replace(",", "").replace("−", "-"))


def rounding(text):
    """Half a unit in the last place of a decimal."""
    digits, _, power = text.replace("−", "-").partition("e")
    if "." not in digits and not power:
        return 0
    return Fraction(10) ** (int(power or 0) - len(digits.partition(".")[2])) / 2


@cache
def width_in_a_real_font(text, size, weight):
    font = FontProperties(family="DejaVu Sans", size=size, weight=weight)
    return text_to_path.get_text_width_height_descent(text, font, ismath=False)[0]


def extent(shape):
    """The left, top, right and bottom of a box, or of the ink of a text."""
    x, y, w, h, look = (shape[key] for key in ("x", "y", "w", "h", "look"))
    if shape["kind"] in ("box", "line"):
        return min(x, x + w), min(y, y + h), max(x, x + w), max(y, y + h)
    size = 10.4 if "small" in look else 13
    width = width_in_a_real_font(shape["text"], size, "bold" if "bold" in look else "normal")
    left = x + w / 2 - width / 2
    if "start" in look:
        left = x
    elif "end" in look:
        left = x - width
    return left, y + h / 2 - size / 2, left + width, y + h / 2 + size / 2


def words_within(shapes, left, top, right, bottom):
    """The texts and symbols whose place is in a rectangle."""
    return [
        each["name"] or each["text"]
        for each in shapes
        if each["kind"] in ("text", "symbol")
        and left <= each["x"] + each["w"] / 2 <= right
        and top <= each["y"] + each["h"] / 2 <= bottom
    ]


def check_layout(drawn, room):
    texts = [(each["text"], *extent(each)) for each in drawn["shapes"] if each["text"]]
    for left, top, right, bottom in map(extent, drawn["shapes"]):
        assert -1 <= left <= right <= drawn["width"] + 1
        assert 0 <= top <= bottom <= drawn["height"]
    assert drawn["isWide"] == (drawn["width"] > room + 1)
    for one, other in combinations(texts, 2):
        is_beside = one[3] + 1 <= other[1] or other[3] + 1 <= one[1]
        assert is_beside or one[4] <= other[2] or other[4] <= one[2], (one, other)
    for shape in drawn["shapes"]:
        assert "…" not in shape["text"]
        if shape["kind"] == "symbol" and re.search(r"\d", shape["name"]):
            assert shape["text"] in ("", shape["name"])


def colouring(shape):
    return " ".join(word for word in shape["look"].split() if word not in ("node", "swatch"))


def check_key(shapes, truth):
    swatches = [at for at, each in enumerate(shapes) if "swatch" in each["look"]]
    body = [each for each in shapes[: swatches[0]] if each["kind"] in ("box", "line")]
    frame = {"outline", "edge", "rule", "tick", "branch", "branch out"}
    assert sorted(colouring(shapes[at]) for at in swatches) == sorted(
        set(map(colouring, body)) - frame
    )
    for at in swatches:
        figure = shapes[at + 1]["text"].split()[0]
        if figure != "the":
            truth.check(figure, look=colouring(shapes[at]).removesuffix(" bar"))
    return shapes[: swatches[0]]


def check_fill(shapes, cell, truth, labels):
    """A cell or a node has the colours of its results."""
    left, top, right, _ = extent(cell)
    boxes = [each for each in shapes if each["kind"] == "box" and each["y"] == top]
    looks = {colouring(each) for each in boxes if left <= each["x"] < right - 0.1} - {"outline"}
    assert looks <= {row.look for row in truth.rows_of(labels, slack=1)}


def check_table(shapes, truth, variables):
    cells = [each for each in shapes if each["look"] == "outline"]
    table_left, table_top = cells[0]["x"], cells[0]["y"]
    labels_only = [each for each in shapes if "start" not in each["look"]]
    for cell in cells:
        left, top, right, bottom = extent(cell)
        labels = [(variables[-1], " ".join(words_within(labels_only, left, 0, right, table_top)))]
        if len(variables) > 1:
            side = words_within(labels_only, 0, top, table_left, bottom)
            labels.append((variables[0], " ".join(side)))
        (count,) = words_within(shapes, left, top, right, bottom)
        truth.check(count, labels)
        check_fill(shapes, cell, truth, labels)


def check_tree(shapes, truth, variables):
    nodes = [each for each in shapes if each["look"] == "outline node"]
    lines = [each for each in shapes if each["kind"] == "line"]
    branches = list(zip(lines[::2], lines[1::2], strict=True))

    def is_at(x, y, to_x, to_y):
        return abs(x - to_x) + abs(y - to_y) < 0.1

    def check_from(node, labels):
        left, top, right, bottom = extent(node)
        truth.check(words_within(shapes, left, top, right, bottom)[-1], labels)
        check_fill(shapes, node, truth, labels)
        checked = 1
        for slope, flat in branches:
            if is_at(slope["x"], slope["y"], right, (top + bottom) / 2):
                end, y = flat["x"] + flat["w"], flat["y"]
                (child,) = (n for n in nodes if is_at(n["x"], n["y"] + n["h"] / 2, end, y))
                label = " ".join(words_within(shapes, *extent(child))[:-1])
                further = [*labels, (variables[len(labels)], label)]
                (text,) = words_within(shapes, flat["x"], y - 16, end, y)
                (least, most), (low, high) = truth.bounds(further), truth.bounds(labels)
                error = rounding(text) + 1e-6
                assert least <= (number(text) + error) * high
                assert (number(text) - error) * low <= most
                checked += check_from(child, further)
        return checked

    assert check_from(nodes[-1], []) == len(nodes)


def check_bars(shapes, truth, variables):
    bars = [each for each in shapes if each["kind"] == "box"]
    rules = [each for each in shapes if each["look"] == "rule"]
    words = [each for each in shapes if "soft" not in each["look"]]
    for bar in bars:
        label, chance = bar["name"].rsplit(": ", 1)
        labels = [(variables[0], label)]
        truth.check(chance, labels)
        left, top, right, bottom = extent(bar)
        if not rules:  # the bars lie down
            assert (
                " ".join(words_within(words, 0, top - 9, 9999, bottom + 9)) == f"{label} {chance}"
            )
            continue
        middle, floor, highest_rule = (left + right) / 2, rules[0]["y"], rules[-1]["y"]
        assert words_within(words, middle - 1, 0, middle + 1, floor) in ([], [chance])
        if any(each["look"] == "tick" and left < each["x"] < right for each in shapes):
            under = words_within(words, middle - 0.5, floor, middle + 0.5, 9999)
            assert " ".join(under) == label
        (mark,) = words_within(shapes, 0, highest_rule - 1, rules[0]["x"], highest_rule + 1)
        pixels = (floor - highest_rule) * 100 / number(mark.removesuffix("%"))
        least, most = truth.bounds(labels, bar["look"].removesuffix(" bar"))
        assert least * pixels - 1.1 <= bar["h"] <= most * pixels + 1.1
    chances = [number(name.split()[-1].strip("<>%")) for name in {each["name"] for each in bars}]
    assert sum(chances) == pytest.approx(100, abs=0.05 * len(chances))


def check_grid(shapes, truth, variables):
    *axes, subject = variables
    blocks = [each for each in shapes if each["kind"] == "box" and each["name"]]
    has_numbers = "each number is" in " ".join(each["text"] for each in shapes)
    for block in random.Random(0).sample(blocks, min(len(blocks), 12)):
        names, count = block["name"].rsplit(": ", 1)
        labels = list(zip(axes, re.split(", | and ", names), strict=False))
        truth.check(count, labels)
        for text in words_within(shapes, *extent(block)):
            if has_numbers:
                truth.check(count, [*labels, (subject, text)])
            else:
                assert text in labels[-1][1]


CHECKS = {"grid": check_grid, "table": check_table, "tree": check_tree, "bars": check_bars}


def check_pictures(source, question, rooms):
    solved = Solution(problem_from(source, question))
    focus = Focus(solved.solver, solved.term)
    for kind in CHECKS:
        variables, is_narrowed = focus.variables, not focus.event
        if kind == "grid":
            variables, is_narrowed = [*_axes(focus)[0], focus.subject], False
        elif kind == "bars":
            variables, is_narrowed = [focus.subject], True
        truth = Truth(focus, variables, is_narrowed)
        for room in rooms:
            _, drawn = picture_of(solved.solver, solved.term, kind, room)
            print(question, kind, room)  # for a failure's report
            check_layout(drawn, room)
            CHECKS[kind](check_key(drawn["shapes"], truth), truth, variables)


@pytest.mark.parametrize("seed", range(1, 25))
def test_every_figure_is_true_whole_and_clear_and_every_look_is_in_the_key(seed):
    rng = random.Random(seed)
    for source, question in random_questions(seed):
        check_pictures(source, question, [rng.choice([300, rng.randint(300, 900)])])


@pytest.mark.parametrize(("source", "question"), AWKWARD, ids=[each[1] for each in AWKWARD])
def test_the_same_holds_for_awkward_questions(source, question):
    check_pictures(source, question, [300, 900])
