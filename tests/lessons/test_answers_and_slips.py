"""Each prediction and exercise, against an answer that is worked from its words."""

import math
from fractions import Fraction as F
from itertools import combinations, permutations, product
from statistics import NormalDist, pvariance

import pytest

import slotwidget as sw
from tests.lessons.by_hand import (
    DICE,
    DIE,
    LOSS,
    PHI,
    PULLS,
    SPINNER,
    WIN,
    WINS,
    binomial,
    poisson,
    share,
    totals,
)
from tests.lessons.course import lesson

# For each notebook: its prediction's answer, and then those of its exercises.
ANSWERS = {
    0: [F(6 * 5 * 4, 216), share(DICE, lambda a, b: 6 in (a, b))],
    1: [
        F(list(PULLS.values()).count(2), 216),
        share(DICE, lambda a, b: a + b == 9),
        F(2 * 5 * 2, 216),
        share(DICE, lambda a, b: a == 6 or a + b >= 10),
        share(PULLS, lambda *line: "CHERRY" in line),
        share(product("SBBB", repeat=2), lambda a, b: a == b),
        F(13 + 12 - 3, 52),
    ],
    2: [
        F(1, math.comb(10, 3)),
        F(1, 8 * 7 * 6),
        F(6 * 5 * 4 * 3, 6**4),
        share(permutations("LEVEL"), lambda *tiles: "".join(tiles) == "LEVEL"),
        share(combinations("WWWWWMMMM", 4), lambda *team: team.count("W") == 2),
        share(combinations(range(1, 11), 3), lambda *balls: len({*balls} & {2, 5, 7}) == 2),
        F(math.comb(4, 2) * math.comb(48, 3), math.comb(52, 5)),
    ],
    3: [
        F(1 * 9, 1 * 9 + 99 * 1),
        share([(a, b) for a, b in DICE if a == 6], lambda a, b: a + b >= 9),
        share([(a, b) for a, b in DICE if a + b >= 8], lambda a, _: a == 5),
        F(1, 3),
        F(3, 8) * F(2, 7),
        0.3 * 0.4 + 0.7 * 0.1,
        F(9, 9 + 4 * 5),
    ],
    4: [
        F(215, 216) ** 216,
        True,
        share(DICE, lambda a, b: a == 6 and a + b >= 10),
        share(DICE, lambda a, b: a + b == 9),
        F(9**2, 9**2 + 4 * 5**2),
        1 - F(5, 6) ** 4,
        1 - F(35, 36) ** 24,
    ],
    5: [
        1000 * (F(3, 4) - 1),
        sum(DIE) / 6,
        (sum(DIE) + 2 * 6) / 8,
        F(8 + 3 + 1 + 1, 10) - 2,
        F(6 * 30 + 30 * 3, 36),
        430 - 250 + 25 - 216,
        F(430, len(WINS)),
    ],
    6: [
        math.sqrt(100 * pvariance(DIE)),
        share(DICE, lambda a, b: max(a, b) == 4),
        pvariance([F(sum(coins)) for coins in product((0, 1), repeat=3)]),
        pvariance([3 * face + 10 for face in DIE]),
        pvariance([a - b for a, b in product(DIE[:4], repeat=2)]),
        math.sqrt(pvariance(SPINNER)),
        math.sqrt(pvariance(SPINNER) / 25),
    ],
    7: [
        binomial(10, F(1, 2), [5]),
        1 / share(DICE, lambda a, b: a + b == 5),
        binomial(4, F(1, 6), [1]),
        math.sqrt(400 / 4),
        1 - F(9, 10) ** 5,
        F(9, 10) ** 2,
        binomial(8, F(1, 10), range(2, 9)),
    ],
    8: [
        1 - poisson(2, range(5)) ** 12,
        poisson(1.5, [0]),
        poisson(4, [3]),
        1 - poisson(3, [0, 1]),
        sum(poisson(1.5, [home]) * poisson(1, [3 - home]) for home in range(4)),
        math.sqrt(7 * 28),
        poisson(1.2, [0, 1]),
    ],
    9: [
        PHI(0.5 / 8) - PHI(-0.5 / 8),
        F(5, 12),
        F(3, 8),
        1 - math.exp(-3 / 4),
        PHI(-1),
        PHI(2) - PHI(-0.5),
        800 + 20 * NormalDist().inv_cdf(0.05),
    ],
    10: [
        totals(30)[45:76].sum(),
        math.sqrt(35 / 12 / 100),
        10 + 45,
        1 - PHI(0.5 / (4 / 8)),
        1 - PHI(75 / (5 * 10)),
        NormalDist().inv_cdf(0.975) * 12 / 6,
        0.95**20,
    ],
    11: [
        binomial(60, F(1, 12), range(5)),
        F(5, 6) ** 20,
        F(11, 1024),
        binomial(10, F(4, 5), [9, 10]),
        1 - F(19, 20) ** 20,
        F(90, 90 + 495),
    ],
    12: [
        F(100 * 2**3 + 10 * 3**3 + 2 * 6**3, 11**3),
        F(2**3 + 3**3 + 5**3, 1000),
        F(2, 11) / 100,
        F(100 + 15 * 27 + 2 * 216, 1000) - 1,
        F(1 + 216 + 300, 1000),
        F(100 + 10 * 27 + 2 * 64, 8**3),
    ],
    13: [
        (1 - LOSS**6) ** 50,
        F(-100, 37),
        1 - LOSS**4,
        1 - 16 * LOSS**4,
        WIN,
        1 - F(4, 9) ** 5,
        WIN**2 / (WIN**2 + LOSS**2),
    ],
    14: [
        F(5, 7) - 1,
        F(1, 7),
        F(2 * 20, 6) - 1,
        F(30 * 2 + 5 * 5 + 7, 36) - 1,
        F(250 + 6 * 2, 36) - 1,
        F(3 * 5, 49) - 1,
        F(4, 7),
    ],
    15: [
        F(64**3, 5 * 4 * 1),
        F(5, 64),
        F(3, 64),
        F(5 * 4 * 24, 64**3),
        F(3, 4),
        F(1200 + 370 + 185 + 75 + 8 * 120 + 8 * 40 + 3 * 4 * 14 * 7 + 3 * 2 * 14**2, 16**3),
    ],
    16: [
        1 - F(26, 27) ** 9,
        F(1, 3),
        1 / (1 - F(1, 6)),
        (4 * 0.2) ** 2,
        F(6 * 2 + 1 * 5, 27),
        F(104, 216) / (1 - F(17, 27)),
    ],
    17: [
        binomial(11, F(11, 20), range(6, 12)),
        2,
        F(2, 5),
        F(2, 5) * 5 - F(3, 5) * 10,
        binomial(3, F(3, 5), [2, 3]),
        F(512, 512 + 9 * 125),
    ],
}


@pytest.mark.parametrize("number", ANSWERS)
def test_each_question_asks_what_its_words_do(number):
    ran = lesson(number)
    values = [float(task.value) for task in ran.predictions + ran.exercises]
    assert values == pytest.approx([*map(float, ANSWERS[number])], rel=1e-9)


@pytest.mark.parametrize(
    ("number", "exercise", "typed", "mistake"),
    [
        (0, 1, "1/3", "overlap"),
        (1, 3, "6/36 + 6/36", "overlap"),
        (1, 4, "3/6", "overlap"),
        (1, 4, "125/216", "complement"),
        (1, 5, "1/2", "unweighted"),
        (1, 6, "25/52", "overlap"),
        (2, 1, "1/56", "order"),
        (3, 1, "4/10", "reversed"),
        (3, 1, "4/36", "joint"),
        (3, 2, "1/6", "unconditional"),
        (3, 4, "9/64", "replacement"),
        (3, 6, "0.9", "reversed"),
        (4, 2, "1/36", "independent"),
        (4, 5, "4/6", "overlap"),
        (4, 6, "24/36", "overlap"),
        (5, 2, "3.5", "unweighted"),
        (5, 5, "205", "stake"),
        (5, 6, "430/216", "unconditional"),
        (6, 2, "0.866", "spread"),
        (6, 5, "2.6", "spread"),
        (7, 2, "1/6 * (5/6)^3", "arrangements"),
        (7, 3, "100", "spread"),
        (7, 4, "5/10", "overlap"),
        (7, 5, "0.9^12", "joint"),
        (8, 3, "1 - 8.5 * exp(-3)", "boundary"),
        (8, 5, "196", "spread"),
        (9, 2, "1/4", "joint"),
        (9, 4, "0.8413", "complement"),
        (10, 1, "35/1200", "spread"),
        (10, 3, "0.8413", "complement"),
        (11, 4, "20 * 5%", "overlap"),
        (11, 5, "90%", "reversed"),
        (12, 1, "1/9", "unweighted"),
        (12, 3, "0.937", "stake"),
        (12, 4, "0.544", "overlap"),
        (13, 1, "3600/37", "stake"),
        (13, 2, "(19/37)^4", "complement"),
        (13, 4, "(19/37)^5 * 18/37", "joint"),
        (13, 6, "(18/37)^2", "joint"),
        (14, 1, "1/49", "joint"),
        (14, 1, "1", "reversed"),
        (14, 2, "40/6", "stake"),
        (15, 1, "1/16", "unweighted"),
        (15, 4, "3/10", "joint"),
        (16, 1, "1/27", "joint"),
        (17, 2, "1 - (4/5)^2", "replacement"),
        (17, 5, "0.8^3", "reversed"),
    ],
)
def test_a_classic_slip_is_named(number, exercise, typed, mistake):
    assert lesson(number).exercises[exercise - 1].mistake(typed) == mistake


@pytest.mark.parametrize(
    ("number", "exercise", "typed"),
    [
        (9, 4, "1 - 0.8413"),
        (9, 5, "0.9772 - (1 - 0.6915)"),
        (9, 6, "800 - 1.645 * 20"),
        (10, 3, "1 - 0.8413"),
        (10, 4, "1 - 0.9332"),
        (10, 5, "1.96 * 12 / sqrt(36)"),
    ],
)
def test_the_lessons_rounded_table_is_enough(number, exercise, typed):
    task = lesson(number).exercises[exercise - 1]
    assert sw.check_answer(task.source, task.question, typed).correct
