import random
from fractions import Fraction

import pytest

import slotwidget as sw

DIE, CLASSIC = sw.dice(1), sw.classic()
SIX = "P(reel 1 is 6)"
URN = sw.urn({"Red": 3, "Blue": 8}, draws=2)
COIN = sw.one_of({"fair": sw.coins(1), "rigged": sw.coins(1, heads=0.75)}, weights=[9, 1])


@pytest.mark.parametrize(
    "typed",
    [
        *(
            "1/6",
            "6/36",
            "1 in 6",
            "0.167",
            ".167",
            "0,167",
            "16.7%",
            "1 - 5/6",
            "0.166",
            " 1 / 6 ",
        ),
        *("16,7 %", "1 − 5/6", "⅙", "6/36 = 1/6", "≈ 0.1667", "1 out of 6", "1.67e-1", "(1/6)^1"),
        *("1,000/6,000", "1 000 / 6 000", "6⁻¹", "16.7 percent", "C(6, 1) × (1/6)²", "sqrt(1/36)"),
        *(1 / 6, Fraction(1, 6)),
    ],
)
def test_what_counts_as_a_sixth(typed):
    assert sw.check_answer(DIE, SIX, typed) == sw.Verdict(True, None, "Correct.")


@pytest.mark.parametrize(
    ("question", "typed", "correct"),
    [
        ("E(wait(prize = 250))", "216 pulls", True),
        ("E(wait(prize = 250))", "216.0", True),
        ("E(wait(prize = 250))", "215.9", False),
        ("E(prize | win)", "10 chips", True),
        ("E(prize)", "1,991", True),
        ("E(prize)", "1 107/108", True),
        ("E(total(prize, 1080))", "2,150", True),
        ("E(total(prize, 1080))", "2151", False),
        ("Cov(count(Cherry), prize)", "−0.343", True),
        ("Cov(count(Cherry), prize)", "0.343", False),
        ("SD(prize)", "17.1", True),
        ("P(prize = 3)", "0", True),
        ("P(prize = 3)", "0.0001", False),
        ("P(win | reel 1 is Bell) = P(win)", "No", True),
        ("P(win | reel 1 is Bell) = P(win)", "true", False),
    ],
)
def test_whole_numbers_are_exact_and_others_good_to_three_figures(question, typed, correct):
    verdict = sw.check_answer(CLASSIC, question, typed)
    assert (verdict.correct, verdict.tried) == (correct, True)


@pytest.mark.parametrize("seed", range(40))
def test_the_tolerance_is_one_unit_of_the_third_figure(seed):
    rng = random.Random(seed)
    figures, unit = rng.randrange(100, 1000), Fraction(10) ** rng.randrange(-8, 3)
    value = (figures + Fraction(1, 7)) * unit
    for off, correct in [
        (1, True),
        (-1, True),
        (Fraction(101, 100), False),
        (Fraction(-101, 100), False),
    ]:
        assert sw.check_answer(DIE, str(value), str(value + off * unit)).correct == correct


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "no idea",
        "1/0",
        "9^9^9",
        "1/6)",
        "__import__('os')",
        "1" * 201,
        "(" * 99 + "1",
        "C(10^9, 5)",
        "(-8)^0.5",
        "1:6",
        None,
        "1e999^99",
    ],
)
def test_text_that_is_no_number_is_not_a_try(typed):
    verdict = sw.check_answer(DIE, SIX, typed)
    assert (verdict.correct, verdict.mistake, verdict.tried) == (False, None, False)
    assert verdict.message.endswith(".")


@pytest.mark.parametrize(
    ("source", "question", "typed", "mistake", "said"),
    [
        (CLASSIC, "P(win | reel 1 is Bell)", "2/43", "reversed", "where reel 1 is BELL"),
        (CLASSIC, "P(win | reel 1 is Bell)", "0.0465", "reversed", "other way round"),
        (CLASSIC, "P(win | reel 1 is Bell)", "2/216", "joint", "reel 1 is BELL"),
        (CLASSIC, "P(win | reel 1 is Bell)", "43/216", "unconditional", "reel 1 is BELL"),
        (CLASSIC, "P(win | reel 1 is Bell)", "17/18", "complement", "does not win"),
        (CLASSIC, "E(prize | win)", "215/108", "unconditional", "the pull wins"),
        (CLASSIC, "P(reel 1 is Bar or reel 2 is Bar)", "1/3", "overlap", "reel 2 is BAR"),
        (CLASSIC, "P(count(Bar) >= 1)", "1/2", "overlap", "each reel"),
        (CLASSIC, "P(win)", "50/216", "overlap", "each prize"),
        (DIE, "P(total(reel 1 is 6, 4) >= 1)", "4/6", "overlap", "each pull"),
        (DIE, "P(wait(reel 1 is 6) <= 6)", "1", "overlap", "each pull"),
        (CLASSIC, "P(reel 1 is Cherry and win)", "1/6 * 43/216", "independent", "CHERRY"),
        (URN, "P(count(Red) = 2)", "9/121", "independent", "put back"),
        (sw.near_miss(), "P(reel 3 is 7)", "1/16", "unweighted", "out of 64"),
        (COIN, "P(machine is rigged | reel 1 is H)", "0.6", "unweighted", "being picked"),
        (CLASSIC, "E(gain)", "215/108", "stake", "stake of 1 chip"),
        (CLASSIC, "E(total(prize, 108))", "107", "stake", "stake of 1 chip"),
        (CLASSIC, "SD(prize)", "293", "spread", "square root"),
        (CLASSIC, "Var(prize)", "17.1", "spread", "its square"),
        (DIE, SIX, "0.17", "rounding", "another figure"),
        (DIE, SIX, "17%", "rounding", "another figure"),
        (CLASSIC, "E(wait(prize = 250))", "220", "rounding", "exactly"),
        (DIE, SIX, "0.16", "rounding", "another figure"),
        (DIE, SIX, "0.1", None, "Not yet"),
        (DIE, SIX, "16.7", None, "add a %"),
        (DIE, SIX, "0.25", None, "Not yet"),
    ],
)
def test_a_slip_is_named(source, question, typed, mistake, said):
    verdict = sw.check_answer(source, question, typed)
    assert (verdict.correct, verdict.mistake) == (False, mistake)
    assert said in verdict.message


def test_a_slip_that_gives_the_right_answer_is_never_named():
    assert sw.check_answer(sw.dice(2), "P(reel 1 is 6 | reel 2 is 6)", "1/6").mistake is None
    nearly = sw.Machine([{"A": 5001, "B": 4999}], "A pays 1")  # its complement counts as right too
    assert sw.check_answer(nearly, "P(win)", "0.499").mistake is None


def test_a_distribution_is_no_exercise():
    with pytest.raises(sw.SlotError, match="one number"):
        sw.check_answer(DIE, "reel 1", "1")
