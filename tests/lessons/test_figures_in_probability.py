"""The figures in the tour and in lessons 1 to 9, each beside the words that state it."""

import math
from fractions import Fraction as F
from itertools import combinations, permutations, product
from statistics import pvariance

import pytest

import slotwidget as sw
from tests import brute
from tests.lessons.by_hand import CLASSIC, DICE, DIE, PHI, PULLS, WINS, binomial, poisson, share
from tests.lessons.course import lesson


def test_the_tours_slider_rebuilds_its_machine():
    names = lesson(0).names
    for symbols in (names["slider"].min, names["slider"].max):
        names["slider"].value = symbols
        assert len(names["linked"].game.machine.symbols) == symbols
    assert lesson(0).typed("AskWidget", change=("3 Red", "5 Red")) == F(5, 10) * F(4, 9)


def test_counting():
    ran = lesson(1)
    assert "In 6 of those" in str(sw.ask(ran.result("AskWidget").setup, "P(sum(dice) = 7)").working)
    assert ran.typed("AskWidget", change=("7", "12")) == F(1, 36)
    ran.says("1 × 5 × 2 = 10 outcomes", "6 + 6 − 1 = 11", "the other 7 have at least one")
    assert ran.result("is not Lemon").value == F(10, 216)
    assert ran.result("or die 2 is 6").value == F(11, 36)
    assert ran.result("one head").value == F(7, 8)

    ran.says("1 × 1 × 6 = 6 outcomes", "pays on only 5", "43 of the 216 outcomes win")
    cherries = [prize for line, prize in PULLS.items() if line[:2] == ("CHERRY", "CHERRY")]
    assert sorted(cherries) == [5, 5, 5, 5, 5, 7]
    assert (len(WINS), len(PULLS)) == (43, 216)


def test_permutations_and_combinations():
    ran = lesson(2)
    orders = ["".join(order) for order in permutations("123")]
    handfuls = [handful.count("D") for handful in combinations("DDDDMMMMMM", 3)]
    ran.says(
        f"5 × 4 × 3 = {math.perm(5, 3)} equally",
        f"× 1 = {math.factorial(5)} orders",
        f"10! = {math.factorial(10):,} ways",
        ", ".join(orders[:-1]) + f" and {orders[-1]}",
        f"C(5, 3) = {math.comb(5, 3)},",
        f"{math.perm(10, 3)} orders, and so 720 ÷ 6 = {math.comb(10, 3)} sets",
        f"{handfuls.count(2)} handfuls will do, out of C(10, 3) = {len(handfuls)}",
        f"720 ÷ (6 × 2) = {len({*permutations('BANANA')})} different",
    )
    assert ran.typed("1..5") == F(1, 60)
    assert ran.typed("1..5", "P(all 1/2/3)") == F(1, 10)
    assert ran.typed("Dark", change=("exactly 2", "exactly 1")) == F(handfuls.count(1), 120)
    assert ran.typed("Dark", "C(49, 6)") == math.comb(49, 6)
    for people in (22, 23):
        shared = ran.typed("birthdays", change=("draw 10", f"draw {people}"))
        assert shared == 1 - F(math.perm(365, people), 365**people)


def test_conditional_probability():
    ran = lesson(3)
    ran.says("leaves only 36 outcomes, and 2 of those win", "out of the 43 that win")
    assert [line[0] for line in PULLS].count("BELL") == 36
    assert [line[0] for line in WINS].count("BELL") == 2
    assert ran.result("Bell | win").value == F(2, 43)
    assert ran.typed("SlotWidget", change=("Bell", "Cherry")) == 1
    ran.says(f"2/5 × 1/4 = {ran.result('2 Red, 3 Blue').value}")

    faulty, sound = 10 * 9 // 10, 990 // 10
    ran.says(
        f"| Faulty | {faulty} | {10 - faulty} | 10 |",
        f"| Sound | {sound} | {990 - sound} | 990 |",
        f"| All | {faulty + sound} | {1000 - faulty - sound} | 1,000 |",
        f"{faulty}/{faulty + sound} = {ran.typed('AskWidget')}",
        f"to about {faulty / (faulty + sound):.0%}",
        "provided that P(B) > 0",
    )
    assert ran.typed("AskWidget", change=("= 1%", "= 50%")) == F(9, 10)


def test_independence():
    ran = lesson(4)
    ran.says("once in 216 pulls", f"The chance is {F(len(WINS), 216)}")
    assert list(PULLS.values()).count(250) == 1
    assert ran.typed("die 2 is 6") is True
    assert ran.typed("die 2 is 6", change=("die 2 is 6", "sum(dice) = 11")) is False
    later = ran.typed("Loss", change=("11 | wait(pull is Win) > 10", "51 | wait(pull is Win) > 50"))
    assert ran.typed("Loss") == later == F(43, 216)

    ran.says(f"That leaves {share(product(DIE, repeat=3), lambda *rolls: 6 in rolls)}")
    ran.says(f"= {F(5, 6) ** 3}.", f"about {(215 / 216) ** 216:.0%}")
    chances = [ran.typed("1 Jackpot", change=("50", str(pulls))) for pulls in (149, 150)]
    assert chances[0] < F(1, 2) < chances[1]

    faulty, sound = 0.01 * 0.9**2, 0.99 * 0.1**2
    ran.says(f"× 0.9 = {faulty:.4f}", f"× 0.1 = {sound:.4f}", f"= {faulty / (faulty + sound):.0%}")
    one_red = 0.01 * 0.9 + 0.99 * 0.1
    assert (faulty + sound) / one_red > one_red


def test_expected_value():
    ran = lesson(5)
    ran.says("pays a chip on three pulls in four", "never takes you above where you began")
    cheerful, bandit = ran.result("machines=[cheerful").machines
    assert brute.distribution(cheerful) == {0: F(1, 4), cheerful.stake: F(3, 4)}
    assert min(cheerful.chips, bandit.chips) >= 1000  # so nobody runs out

    ran.says("about one pull in five", "about 1 player in 60 is behind")
    assert round(216 / len(WINS)) == 5
    assert round(1 / sw.ask(bandit, "P(total(gain, 1000) < 0)").value, -1) == 60

    paid = sum(PULLS.values())
    gain = ran.typed('question="E(prize)"', change=("prize", "gain"))
    ran.says(
        f"add up to {paid} chips",
        f"{paid / 216:.2f} chips",
        f"hands back {paid / 216:.0%}",
        f"supplies {250 / paid:.0%}",
        f"gains {gain} of a chip",
        f"about {1000 * float(gain):.0f} chips",
        f"only 50 chips, {sw.bankroll(CLASSIC, chips=50, pulls=1000).ruin:.0%} run out",
        f"Five cards hold {sw.ask('draw 5 from deck; E(count(Heart))').value} hearts",
        "100 × 1/200 + 20 × 5/200 = 1 coin",
    )
    assert ran.typed("1/200") == 1 - 2
    assert ran.typed("1/200", change=("100:", "300:")) == 0


def test_random_variables():
    ran = lesson(6)
    ran.says("its variance is 1.", "19² × 1/20 = 19")
    ran.says(f"typically about {ran.typed('Var(die)', change=('Var', 'SD')):.1f} away")
    machines = [ran.names["steady"], ran.names["bumpy"]]
    assert [brute.distribution(machine) for machine in machines] == [
        {0: F(1, 2), 2: F(1, 2)},
        {0: F(19, 20), 20: F(1, 20)},
    ]
    assert [(sw.odds(each).rtp, sw.odds(each).variance) for each in machines] == [(1, 1), (1, 19)]

    ran.says("the variance is 4 times as large", "only 2 times as large")
    assert ran.typed("Var(die)", "Var(2 * die)") == 4 * pvariance(DIE)
    two_rolls = ran.typed("Var(die)", "Var(total(die, 2))")
    assert two_rolls == pvariance([a + b for a, b in DICE]) == 2 * pvariance(DIE)


def test_binomial_and_waiting():
    ran = lesson(7)
    orders = ["".join(coins) for coins in product("HT", repeat=4) if coins.count("H") == 2]
    ran.says(", ".join(orders[:-1]) + f" and {orders[-1]}", f"chance {len(orders)}/16")
    ran.says(f"{2**10:,} orders, and C(10, 5) = {math.comb(10, 5)}", f"C(5, 2) = {math.comb(5, 2)}")
    p = F(3, 10)
    assert ran.typed("hits") == binomial(5, p, [2])
    assert ran.typed("hits", change=("= 2", ">= 2")) == binomial(5, p, range(2, 6))
    assert ran.typed("hits", "P(hits = 30)", ("(5,", "(100,")) == binomial(100, p, [30])
    ran.says(f"= {100 * p} hits", f"deviation of {math.sqrt(100 * p * (1 - p)):.1f}")

    third = share(product(DIE, repeat=3), lambda a, b, c: 6 not in (a, b) and c == 6)
    assert ran.typed("Geometric") == third
    ran.says(
        f"= {third}",
        f"about 1 player in {round(1 / ran.typed('Geometric', 'P(rolls > 12)'))}.",
        f"{ran.typed('Geometric', 'E(rolls | rolls > 12)')} in all",
    )


def test_the_poisson():
    ran, box, calm = lesson(8), "P(fires >= 5)", poisson(2, range(5))
    rows = {
        "30 days": [binomial(30, 2 / 30, [k]) for k in range(5)],
        "720 hours": [binomial(720, 2 / 720, [k]) for k in range(5)],
        "Poisson": [poisson(2, [k]) for k in range(5)],
    }
    ran.says(
        *(f"| {name} | {' | '.join(f'{p:.3f}' for p in row)} |" for name, row in rows.items()),
        f"Only {poisson(2, [2]):.0%} of months",
        f"e⁻² = {math.exp(-2):.3f}",
        f"÷ 3! = {poisson(2, [3]):.3f}",
        f"only {ran.typed(box):.1%} of the time",
        f"{calm:.3f}¹², which is {calm**12:.0%}",
        f"the other {1 - calm**12:.0%} of years",
        f"standard deviation of {ran.typed(box, 'SD(fires)', ('(2)', '(100)')):.0f}.",
    )
    assert round(0.947**12, 2) == round(calm**12, 2)
    quarter = ran.typed(box, "P(fires >= 15)", ("(2)", "(6)"))
    assert quarter == pytest.approx(1 - poisson(6, range(15)))


def test_uniform_and_exponential_waits():
    ran = lesson(9)
    ranges = ("4 < minutes < 6", "4.9 < minutes < 5.1", "4.99 < minutes < 5.01")
    chances = [ran.typed("Uniform(0, 10)", change=(ranges[0], each)) for each in ranges]
    assert chances == [F(1, 5), F(1, 50), F(1, 500)]
    assert ran.typed("Uniform(0, 10)", "P(minutes = 5)") == 0
    ran.says(f"2 × 0.1 = {float(chances[0])}", f"e⁻² = {ran.typed('mean=15'):.3f}")
    assert ran.typed("mean=15", "P(days > 40 | days > 10)") == pytest.approx(poisson(2, [0]))


def test_the_normal_curve():
    ran, box = lesson(9), "height > 182"
    within = [ran.typed(box, change=(box, f"{170 - d} < height < {170 + d}")) for d in (8, 16, 24)]
    ran.says(
        *(f"| {z} | {PHI(z):.4f} |" for z in (0, 0.5, 1, 1.2816, 1.5, 1.645, 1.96, 2)),
        f"1 − {PHI((182 - 170) / 8):.4f} = {ran.typed(box):.4f}",
        f"{within[0]:.0%}, {within[1]:.0%} and {within[2]:.1%}",
        f"about {1 / (8 * math.sqrt(2 * math.pi)):.2f} per centimetre",
        f"just {ran.predictions[0].value:.0%} of the crowd",
        f"170 + 1.2816 × 8 = {170 + 1.2816 * 8:.1f} cm",
        f"= {ran.typed(box, 'quantile(height, 0.9)'):.1f} cm",
    )
