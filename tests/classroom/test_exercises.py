import random
from fractions import Fraction

import pytest

import slotwidget as sw
from slotwidget.classroom.exercises.checking import how_it_is_read
from slotwidget.classroom.exercises.typed import meanings_of
from slotwidget.experiments.sources import as_experiment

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
        (DIE, "P(total(reel 1 is 6, 4) >= 1)", "4/6", "overlap", "each roll"),
        (DIE, "P(wait(reel 1 is 6) <= 6)", "1", "overlap", "each roll"),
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


def verdict_for(value, typed):
    """The verdict on an answer to a chance, or to a plain sum, that has this value."""
    if 0 < (chance := Fraction(value)) < 1:
        return sw.check_answer(sw.coins(1, heads=chance), "P(reel 1 is H)", typed)
    return sw.check_answer(DIE, value, typed)


@pytest.mark.parametrize(
    ("value", "forms"),
    [
        ("1/3", ["⅙ ÷ ½", "1/6 ÷ 1/2", "1/6÷1/2", "1/6 / 1/2", "1 ÷ 6 ÷ 1/2", "1 over 3"]),
        ("4/9", ["⅔²", "(2/3)(2/3)", "[2/3]^2", "2/3 x 2/3", "2/3·2/3", "4/3^2"]),
        ("1/6", ["0·167", "0.1666...", "0.1666…", "0.167.", "16·7%", "(1/2)(1/3)", "1/2 × 1/3"]),
        ("1/6", ["1/6 = 0.17", "1/6 ≈ 17%", "0.17 = 1/6", "P(X = 6) = 1/6", "P(X >= 6) = 1/6"]),
        ("1/6", ["1/6 (0.167)", "0.167 (3 s.f.)", "0.167 to 3dp", "0.167 (16.7%)", "1/3!"]),
        ("3/8", ["3(1/2)^3", "3 (1/2)^3", "C(3,1)(1/2)(1/2)^2", "3 choose 1 / 8", "0.5 (0.75)"]),
        ("63/256", ["10C5/1024", "10!/(5!*5!)/2^10", "10!/(5!5!) ÷ 2^10", "nCr(10, 5)/1024"]),
        ("-1/37", ["‐1/37", "−0.0270", "1 ÷ -37"]),
        ("9", ["9 rolls", "9 tosses.", "about 9 tries", "3·3·1", "3P2 + 3"]),
        ("3/2", ["1½", "1 ½", "1 1/2", "1·5", "€1,50"]),
        ("120", ["5!", "5!=120", "5! = 120"]),
        ("3500", ["$3,500", "3 500", "3.5e3"]),
        ("0.1353", ["e^-2", "exp(-2)", "2e^(-2)/2"]),
        ("1023/1024", ["0.999", "1 - 1/1024"]),
    ],
)
def test_forms_that_students_type(value, forms):
    assert [form for form in forms if not verdict_for(value, form).correct] == []


@pytest.mark.parametrize(
    ("value", "typed", "said"),
    [
        ("1/500", "2x10-3", "power of ten"),
        ("1000", "1.000", "marks thousands"),
        ("1/1728", "1 in 1.728", "marks thousands"),
        ("1234567", "1.234.567", "marks thousands"),
        ("36", "6·6", "decimal point, or times"),
        ("5/36", "1/6(5/6)", "Add brackets"),
        ("252", "10!/5!5!", "Add brackets"),
        ("1/6", "1/2 = 1/6", "sides differ"),
        ("1/6", "!=1/6", "cannot be read"),
        ("1/6", "P(A) != 1/6", "cannot be read"),
        ("1/6", "<= 1/6", "cannot be read"),
        ("1/6", "1/6 or 1/3", "cannot be read"),
        ("9", "9 million", "cannot be read"),
        ("4095/4096", "1.0005", "between 0 and 1"),
        ("1/5", "20", "add a %"),
    ],
)
def test_what_could_be_misread_is_not_a_try(value, typed, said):
    verdict = verdict_for(value, typed)
    assert (verdict.correct, verdict.tried) == (False, False)
    assert said in verdict.message


@pytest.mark.parametrize(
    ("value", "typed", "mistake"),
    [
        ("7/2", "$3,500", None),
        ("1023/1024", "1", "rounding"),
        ("1023/1024", "100%", "rounding"),
        ("1/9", "1/10", None),
        ("1/9", "1 in 10", None),
        ("1/9", "0.11", "rounding"),
        ("1/216", "0.167^3", "rounding"),
        ("1/36", "0.17 × 0.17", "rounding"),
        ("1/36", "0.19 × 0.19", None),
        ("1/6", "0.5 × 0.3", None),
        ("1/6", "0.83", "complement"),
        ("1/6", "0.8", None),
    ],
)
def test_a_wrong_answer_is_called_rounding_only_if_it_is(value, typed, mistake):
    verdict = verdict_for(value, typed)
    assert (verdict.correct, verdict.tried, verdict.mistake) == (False, True, mistake)


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("1/6 ÷ 1/2", "Read as 1/3 ≈ 0.333333."),
        ("16.7%", "Read as 0.167."),
        ("1,167", "Read as 1,167 or 1.167."),
        ("sqrt(2)", "Read as about 1.41421."),
        ("1/0", "That divides by 0."),
    ],
)
def test_how_text_is_read(typed, text):
    assert how_it_is_read(as_experiment(DIE), typed, False) == (text.startswith("Read"), text)


@pytest.mark.parametrize(
    ("source", "question", "right", "wrong"),
    [
        (sw.coins(1), "P(total(reel 1 is H, 10000) >= 5600)", "1.69e-33", "0"),
        (sw.coins(1), "P(total(reel 1 is H, 10000) < 5600)", "1 - 1.69e-33", "1"),
        (sw.coins(1), "P(total(reel 1 is H, 10000) <= 10000)", "1", "0.999"),
        (sw.coins(1), "P(total(reel 1 is H, 10000) > 10000)", "0", "1e-33"),
        (sw.coins(1), "1 - P(total(reel 1 is H, 10000) < 5600)", "1.69e-33", "1e-6"),
        (DIE, "SD(mean(reel 1, 100)) - SD(reel 1)/10", "0", "0.001"),
        (sw.dice(2), "Cov(sqrt(reel 1), ln(reel 2))", "0", "0.001"),
    ],
)
def test_float_noise_decides_no_mark(source, question, right, wrong):
    assert sw.check_answer(source, question, right).correct
    assert not sw.check_answer(source, question, wrong).correct


def test_a_slip_blames_the_events_that_depend_on_each_other():
    verdict = sw.check_answer(sw.dice(2), "P(reel 1 is 6 and reel 2 is 6 and reel 2 > 3)", "1/72")
    assert "that die 2 is 6 changes the chance that die 2 is more than 3" in verdict.message
    pairwise = "P(reel 1 is H and reel 2 is H and reel 1 = reel 2)"
    verdict = sw.check_answer(sw.coins(2), pairwise, "1/8")
    assert "Knowing that coin 1 is H and coin 2 is H changes" in verdict.message


def test_a_slip_about_weights_names_a_reel_that_was_asked_about():
    assert "On reel 3" in sw.check_answer(sw.near_miss(), "P(reel 3 is 7)", "1/16").message


@pytest.mark.parametrize("text", ["0", "007", "12345", "0.250", "1.5", "3/28", "0/5", "06/10"])
def test_a_bare_number_means_what_the_parser_makes_of_it(text):
    assert meanings_of(text) == meanings_of(f"({text})")
