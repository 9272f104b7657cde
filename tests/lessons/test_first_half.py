"""The figures in the tour and in lessons 1 to 7, each beside the words that state it."""

import math
from fractions import Fraction as F
from itertools import product
from statistics import pvariance

import pytest

import slotwidget as sw
from tests import brute
from tests.lessons.course import lesson, run_cell

DIE = [F(face) for face in range(1, 7)]
DICE = list(product(DIE, repeat=2))
CLASSIC = sw.classic()
PULLS = {CLASSIC.window(stops)[0]: CLASSIC.prize(stops) for stops, _ in brute.windows(CLASSIC)}
WINS = [line for line, prize in PULLS.items() if prize]
SPINNER = [F(prize) for prize in (5, 3, 1, 1, 0, 0, 0, 0, 0, 0)]


def share(outcomes, event):
    outcomes = list(outcomes)
    return F(sum(bool(event(*outcome)) for outcome in outcomes), len(outcomes))


def binomial(n, k, p):
    return math.comb(n, k) * p**k * (1 - p) ** (n - k)


def edited(number, fragment, old, new):
    """What a cell gives after the change that the text asks for."""
    (source,) = (source for source in lesson(number).results if fragment in source)
    assert old in source
    return run_cell(source.replace(old, new), {})


# For each notebook: its prediction's answer, and then those of its exercises.
ANSWERS = {
    0: [F(6 * 5 * 4, 216), share(DICE, lambda a, b: 6 in (a, b))],
    1: [
        F(list(PULLS.values()).count(2), 216),
        share(DICE, lambda a, b: a + b == 9),
        F(1 * 1 * 2, 216),
        share(DICE, lambda a, b: a == 6 or a + b >= 10),
        share(PULLS, lambda *line: "CHERRY" in line),
        share(product("SBBB", repeat=2), lambda a, b: a == b),
        share(product(range(2, 8), repeat=3), lambda *line: len(set(line)) == 2),
    ],
    2: [
        F(1 * 9, 1 * 9 + 99 * 1),
        share([(a, b) for a, b in DICE if a == 6], lambda a, b: a + b >= 9),
        share([(a, b) for a, b in DICE if a + b >= 8], lambda a, _: a == 5),
        F(1, 3),
        F(3, 8) * F(2, 7),
        F(9, 9 + 4 * 5),
        F(9**2, 9**2 + 4 * 5**2),
    ],
    3: [
        F(215, 216) ** 216,
        F(1, 6) * F(2, 6),
        True,
        share(DICE, lambda a, b: a == 6 and a + b >= 10),
        share(DICE, lambda a, b: a + b == 9),
        1 - F(5, 6) ** 4,
        1 - F(35, 36) ** 24,
    ],
    4: [
        1000 * (F(3, 4) - 1),
        sum(DIE) / 6,
        (sum(DIE) + 2 * 6) / 8,
        sum(SPINNER) / 10 - 1,
        430 - 250 + 25 - 216,
        F(430, len(WINS)),
        216 - (430 - 250),
    ],
    5: [
        math.sqrt(100 * pvariance(DIE)),
        share(DICE, lambda a, b: max(a, b) == 4),
        pvariance([F(sum(coins)) for coins in product((0, 1), repeat=3)]),
        pvariance([3 * face + 10 for face in DIE]),
        pvariance([a - b for a, b in product(DIE[:4], repeat=2)]),
        math.sqrt(pvariance(SPINNER)),
        math.sqrt(pvariance(SPINNER) / 25),
    ],
    6: [
        F(100 * 2**3 + 10 * 3**3 + 2 * 6**3, 11**3),
        F(2**3 + 3**3 + 5**3, 1000),
        F(2, 11) / 100,
        F(100 + 15 * 27 + 2 * 216, 1000) - 1,
        F(1 + 216 + 300, 1000),
        950 - 10 * 27 - 2 * 216,
    ],
    7: [
        binomial(10, 5, F(1, 2)),
        1 / share(DICE, lambda a, b: a + b == 4),
        binomial(4, 1, F(1, 6)),
        math.sqrt(400 / 4),
        1 - F(9, 10) ** 5,
        F(9, 10) ** 2,
        sum(binomial(8, k, F(1, 10)) for k in range(2, 9)),
    ],
}


@pytest.mark.parametrize("number", ANSWERS)
def test_each_question_asks_what_its_words_do(number):
    ran = lesson(number)
    values = [float(task.value) for task in ran.predictions + ran.exercises]
    assert values == pytest.approx([*map(float, ANSWERS[number])], rel=1e-12)


@pytest.mark.parametrize(
    ("number", "exercise", "typed", "mistake"),
    [
        (0, 1, "1/3", "overlap"),
        (1, 3, "6/36 + 6/36", "overlap"),
        (1, 4, "3/6", "overlap"),
        (1, 4, "125/216", "complement"),
        (1, 5, "1/2", "unweighted"),
        (2, 1, "4/10", "reversed"),
        (2, 1, "4/36", "joint"),
        (2, 2, "1/6", "unconditional"),
        (2, 4, "9/64", "independent"),
        (2, 5, "0.9", "reversed"),
        (2, 5, "9/14", "unweighted"),
        (3, 3, "1/36", "independent"),
        (3, 5, "4/6", "overlap"),
        (3, 6, "24/36", "overlap"),
        (4, 2, "3.5", "unweighted"),
        (4, 3, "1", "stake"),
        (4, 4, "205", "stake"),
        (4, 5, "430/216", "unconditional"),
        (5, 2, "0.866", "spread"),
        (5, 5, "2.6", "spread"),
        (6, 1, "1/9", "unweighted"),
        (6, 3, "0.937", "stake"),
        (6, 4, "0.544", "overlap"),
        (7, 3, "100", "spread"),
        (7, 4, "5/10", "overlap"),
        (7, 5, "0.9^12", "joint"),
    ],
)
def test_a_classic_slip_is_named(number, exercise, typed, mistake):
    assert lesson(number).exercises[exercise - 1].mistake(typed) == mistake


def test_the_tours_slider_rebuilds_its_machine():
    names = lesson(0).names
    for symbols in (names["slider"].min, names["slider"].max):
        names["slider"].value = symbols
        assert len(names["linked"].game.machine.symbols) == symbols
    assert edited(0, "sw.ask", "Bell", "Bar").value == F(1, 36)


def test_counting():
    ran = lesson(1)
    ran.says("1 × 5 × 2 = 10 outcomes", "6 + 6 − 1 = 11", "the other 7 have at least one")
    assert ran.result("Lemon").value == F(10, 216)
    assert ran.result("or reel 2 is 6").value == F(11, 36)
    assert ran.result("count(H)").value == F(7, 8)

    ran.says("1 × 1 × 6 = 6 outcomes", "pays on only 5", "43 of the 216 outcomes win")
    cherries = [prize for line, prize in PULLS.items() if line[:2] == ("CHERRY", "CHERRY")]
    assert sorted(cherries) == [5, 5, 5, 5, 5, 7]
    assert (len(WINS), len(PULLS)) == (43, 216)


def test_conditional_probability():
    ran = lesson(2)
    ran.says("leaves only 36 outcomes, and 2 of those win", "out of the 43 that win")
    assert [line[0] for line in PULLS].count("BELL") == 36
    assert [line[0] for line in WINS].count("BELL") == 2
    assert ran.result("Bell | win").value == F(2, 43)

    ran.says("2/5 × 1/4 = 1/10")
    assert edited(2, '"tree"', '.plot(kind="tree")', "\npicture").value == F(1, 10)

    ran.says("36 pick a fair coin, and 18", "4 pick a rigged coin, and 3", "from 1/10 to 1/7")
    coin = ran.result("heads=0.75")
    assert coin.value == F(3, 18 + 3) == F(1, 7)
    assert all(words in coin.working for words in ("40 tries", "36. In 18", "4. In 3"))
    assert edited(2, "heads=0.75", "weights=[9, 1]", "weights=[1, 1]").value == F(3, 5)


def test_independence():
    ran = lesson(3)
    ran.says("once in 216 pulls", "It is still one in six", "The chance is 43/216")
    assert list(PULLS.values()).count(250) == 1
    assert ran.result("reel 2 is Bar").value == F(1, 6)
    assert ran.result("= P(win)").value is False
    assert edited(3, "= P(win)", "Bar", "Cherry").value is False
    assert ran.result("wait(win)").value == F(43, 216)
    later = edited(3, "wait(win)", "11 | wait(win) > 10", "51 | wait(win) > 50")
    assert later.value == F(43, 216)
    assert ran.result("pack").value == F(1, 5)

    ran.says("= 125/216. That leaves 91/216")
    assert share(product(DIE, repeat=3), lambda *rolls: 6 in rolls) == F(91, 216)
    chances = [edited(3, "250, 50)", ", 50)", f", {pulls})").value for pulls in (149, 150)]
    assert chances[0] < F(1, 2) < chances[1]


def test_expected_value():
    ran = lesson(4)
    ran.says("pays a chip on three pulls in four", "never takes you above where you began")
    cheerful, bandit = ran.result("SlotWidget").machines
    assert brute.distribution(cheerful) == {0: F(1, 4), cheerful.stake: F(3, 4)}
    assert min(cheerful.chips, bandit.chips) >= 1000  # so nobody runs out

    ran.says("about one pull in five", "about 1 player in 60 is behind")
    assert round(216 / len(WINS)) == 5
    assert round(1 / sw.ask(bandit, "P(total(gain, 1000) < 0)").value, -1) == 60

    ran.says("add up to 430 chips", "1.99 chips", "199%", "supplies 58%", "107/108 of a chip")
    assert sum(PULLS.values()) == 430
    assert (round(100 * 430 / 216), round(100 * 250 / 430)) == (199, 58)
    assert ran.result('"classic", "E(total').value == 1000 * F(107, 108)
    assert ran.names["player"].value == pytest.approx(430 / 216, abs=0.1)

    ran.says("only 50 chips, 36% run out")
    assert round(100 * sw.bankroll(CLASSIC, chips=50, pulls=1000).ruin) == 36


def test_random_variables():
    ran = lesson(5)
    ran.says("typically about 1.7 away", "its variance is 1.", "19² × 1/20 = 19")
    assert round(edited(5, '"Var(reel 1)"', "Var", "SD").value, 1) == 1.7
    machines = [ran.names["steady"], ran.names["bumpy"]]
    assert [brute.distribution(machine) for machine in machines] == [
        {0: F(1, 2), 2: F(1, 2)},
        {0: F(19, 20), 20: F(1, 20)},
    ]
    assert [(sw.odds(each).rtp, sw.odds(each).variance) for each in machines] == [(1, 1), (1, 19)]

    ran.says("the variance is 4 times as large", "only 2 times as large")
    assert ran.result("Var(2 * reel 1)").value is False
    assert pvariance([2 * face for face in DIE]) == 4 * pvariance(DIE)
    assert pvariance([a + b for a, b in DICE]) == 2 * pvariance(DIE)


def test_design_a_machine():
    ran = lesson(6)
    ran.says("0.802 chips", "lift that to 0.902", "3 × 3 × 3 = 27", "adds 27/1000")
    assert ran.result('sw.ask(design, "E').value == F(802, 1000)
    assert edited(6, 'sw.ask(design, "E', "pays 100", "pays 200").value == F(902, 1000)
    assert edited(6, 'sw.ask(design, "E', "Bell pays 10", "Bell pays 11").value == F(829, 1000)

    ran.says("8 times as many", "from 27/1000 to 216/2197, which is 3.6 times")
    assert ran.result("Six bells").value == F(8 * 27, 13**3) == F(216, 2197)
    assert round(216 / 2197 / 0.027, 1) == 3.6
    assert ran.result("sw.tune").rtp == pytest.approx(0.95, abs=0.0005)


def test_the_design_task_is_not_yet_done_but_can_be():
    def is_done(widget):
        odds = sw.odds(widget.game.machine)
        return len(odds.rules) == 4 and odds.hit_rate >= 0.25 and 0.945 <= odds.rtp <= 0.955

    assert not is_done(lesson(6).result("My design"))
    solved = edited(6, "My design", "Star Star - pays 3", "Star - - pays 1").game.machine
    assert is_done(sw.SlotWidget(sw.tune(solved, rtp=0.95)))


def test_binomial_and_waiting():
    ran = lesson(7)
    orders = ["".join(coins) for coins in product("HT", repeat=4) if coins.count("H") == 2]
    ran.says(", ".join(orders[:-1]) + f" and {orders[-1]}", f"chance {len(orders)}/16")
    ran.says(f"(3 × 2 × 1) = {math.comb(7, 3)}", f"C(5, 2) = {math.comb(5, 2)}")
    p = F(len(WINS), 216)
    assert ran.result("total(win, 5)").value == binomial(5, 2, p)
    at_least_two = sum(binomial(5, k, p) for k in range(2, 6))
    assert edited(7, "total(win, 5)", "= 2", ">= 2").value == at_least_two
    ran.says(f"= {float(100 * p):.1f} wins", f"deviation of {math.sqrt(100 * p * (1 - p)):.1f}")

    ran.says("= 25/216", "about 1 player in 9", "18 in all")
    assert share(product(DIE, repeat=3), lambda a, b, c: 6 not in (a, b) and c == 6) == F(25, 216)
    assert round(1 / ran.result("P(wait(reel 1 is 6) > 12)").value) == 9
    assert ran.result("E(wait(reel 1 is 6) |").value == 18
