"""The figures in the tour and in lessons 1 to 7, each beside the words that state it."""

import math
from fractions import Fraction as F
from itertools import product
from statistics import pvariance

import pytest

import slotwidget as sw
from tests import brute
from tests.lessons.by_hand import CLASSIC, DICE, DIE, PULLS, WINS, binomial, share
from tests.lessons.course import lesson


def test_the_tours_slider_rebuilds_its_machine():
    names = lesson(0).names
    for symbols in (names["slider"].min, names["slider"].max):
        names["slider"].value = symbols
        assert len(names["linked"].game.machine.symbols) == symbols
    assert lesson(0).edited("sw.ask", "Bell", "Bar").value == F(1, 36)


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
    ran = lesson(3)
    ran.says("leaves only 36 outcomes, and 2 of those win", "out of the 43 that win")
    assert [line[0] for line in PULLS].count("BELL") == 36
    assert [line[0] for line in WINS].count("BELL") == 2
    assert ran.result("Bell | win").value == F(2, 43)

    ran.says("2/5 × 1/4 = 1/10")
    assert lesson(3).edited('"tree"', '.plot(kind="tree")', "\npicture").value == F(1, 10)

    ran.says("36 pick a fair coin, and 18", "4 pick a rigged coin, and 3", "from 1/10 to 1/7")
    coin = ran.result("heads=0.75")
    assert coin.value == F(3, 18 + 3) == F(1, 7)
    assert all(words in coin.working for words in ("40 tries", "36. In 18", "4. In 3"))
    assert lesson(3).edited("heads=0.75", "weights=[9, 1]", "weights=[1, 1]").value == F(3, 5)


def test_independence():
    ran = lesson(4)
    ran.says("once in 216 pulls", "It is still one in six", "The chance is 43/216")
    assert list(PULLS.values()).count(250) == 1
    assert ran.result("reel 2 is Bar").value == F(1, 6)
    assert ran.result("= P(win)").value is False
    assert lesson(4).edited("= P(win)", "Bar", "Cherry").value is False
    assert ran.result("wait(win)").value == F(43, 216)
    later = lesson(4).edited("wait(win)", "11 | wait(win) > 10", "51 | wait(win) > 50")
    assert later.value == F(43, 216)
    assert ran.result("pack").value == F(1, 5)

    ran.says("= 125/216. That leaves 91/216")
    assert share(product(DIE, repeat=3), lambda *rolls: 6 in rolls) == F(91, 216)
    chances = [lesson(4).edited("250, 50)", ", 50)", f", {pulls})").value for pulls in (149, 150)]
    assert chances[0] < F(1, 2) < chances[1]


def test_expected_value():
    ran = lesson(5)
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
    ran.says("it can be 0.1 off")
    two_standard_errors = 2 * math.sqrt(pvariance(PULLS.values()) / 100_000)
    assert round(two_standard_errors, 1) == 0.1
    assert round(abs(ran.names["player"].value - 430 / 216), 1) <= 0.1

    ran.says("only 50 chips, 36% run out")
    assert round(100 * sw.bankroll(CLASSIC, chips=50, pulls=1000).ruin) == 36


def test_random_variables():
    ran = lesson(6)
    ran.says("typically about 1.7 away", "its variance is 1.", "19² × 1/20 = 19")
    assert round(lesson(6).edited('"Var(reel 1)"', "Var", "SD").value, 1) == 1.7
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
    ran = lesson(12)
    ran.says("0.802 chips", "lift that to 0.902", "3 × 3 × 3 = 27", "adds 27/1000")
    assert ran.result('sw.ask(design, "E').value == F(802, 1000)
    assert lesson(12).edited('sw.ask(design, "E', "pays 100", "pays 200").value == F(902, 1000)
    assert lesson(12).edited('sw.ask(design, "E', "Bell pays 10", "Bell pays 11").value == F(
        829, 1000
    )

    ran.says("8 times as many", "from 27/1000 to 216/2197, which is 3.6 times")
    assert ran.result("Six bells").value == F(8 * 27, 13**3) == F(216, 2197)
    assert round(216 / 2197 / 0.027, 1) == 3.6
    assert ran.result("sw.tune").rtp == pytest.approx(0.95, abs=0.0005)


def test_the_design_task_is_not_yet_done_but_can_be():
    def is_done(widget):
        odds = sw.odds(widget.game.machine)
        return len(odds.rules) == 4 and odds.hit_rate >= 0.25 and 0.945 <= odds.rtp <= 0.955

    assert not is_done(lesson(12).result("My design"))
    solved = lesson(12).edited("My design", "Star Star - pays 3", "Star - - pays 1").game.machine
    assert is_done(sw.SlotWidget(sw.tune(solved, rtp=0.95)))


def test_binomial_and_waiting():
    ran = lesson(7)
    orders = ["".join(coins) for coins in product("HT", repeat=4) if coins.count("H") == 2]
    ran.says(", ".join(orders[:-1]) + f" and {orders[-1]}", f"chance {len(orders)}/16")
    ran.says(f"(3 × 2 × 1) = {math.comb(7, 3)}", f"C(5, 2) = {math.comb(5, 2)}")
    p = F(len(WINS), 216)
    assert ran.result("total(win, 5)").value == binomial(5, p, [2])
    at_least_two = binomial(5, p, range(2, 6))
    assert lesson(7).edited("total(win, 5)", "= 2", ">= 2").value == at_least_two
    ran.says(f"= {float(100 * p):.1f} wins", f"deviation of {math.sqrt(100 * p * (1 - p)):.1f}")

    ran.says("= 25/216", "about 1 player in 9", "18 in all")
    assert share(product(DIE, repeat=3), lambda a, b, c: 6 not in (a, b) and c == 6) == F(25, 216)
    assert round(1 / ran.result("P(wait(reel 1 is 6) > 12)").value) == 9
    assert ran.result("E(wait(reel 1 is 6) |").value == 18
