"""What students type: what it means, or where it went wrong and what to type instead."""

from fractions import Fraction

import pytest

import slotwidget as sw
from slotwidget.questions.syntax import QuestionError
from slotwidget.questions.vocabulary import spelling

CLASSIC, DICE, COIN = sw.classic(), sw.dice(2), sw.coins(1)
AWKWARD = ["Bar-Bar", "Lucky 7", "not", "win", "reels", "2BAR", "🍒", "<b>", "$x$", "50%", "?", "P"]
AWKWARD += ["Jo's", 'a"b', "-1", "reel1", "1/2", "given"]
ODD = sw.Machine([AWKWARD] * 2)


@pytest.mark.parametrize(
    ("source", "question", "value"),
    [
        (CLASSIC, "P(win | reel 1 is Bell)", "1/18"),
        (CLASSIC, "P(reel 1 is Bell | win)", "2/43"),
        (CLASSIC, "P(reel 1 is Cherry or reel 2 is Cherry)", "11/36"),
        (CLASSIC, "E(prize | win)", "10"),
        (CLASSIC, "P(win')", "173/216"),
        (CLASSIC, "P(prize is at least 250)", "1/216"),
        (DICE, "P(sum(reels) is 7/11)", "2/9"),
        (CLASSIC, "E(gain)", "107/108"),
        (CLASSIC, "Var(prize)", "3419819/11664"),
        (CLASSIC, "Cov(count(Cherry), prize)", "-37/108"),
        (CLASSIC, "E(wait(prize = 250))", "216"),
        (CLASSIC, "P(wait(win) = 6 | wait(win) > 5) = P(win)", "True"),
        ("near_miss", "P(reel 3 is 7 | reel 1 is 7 and reel 2 is 7)", "1/64"),
        (sw.dice(3), "P(sum(reels) = 9)", "25/216"),
        (sw.dice(3), "P(sum(reels) = 10)", "1/8"),
        (sw.urn({"Red": 3, "Blue": 8}, 2), "P(draw 2 is Red | draw 1 is Blue)", "3/10"),
        (
            sw.one_of({"fair": COIN, "rigged": sw.coins(1, heads=0.75)}, [9, 1]),
            "P(machine is rigged | total(reel 1 is H, 3) = 3)",
            "3/11",
        ),
        (CLASSIC, " p( WIN|Reel1\tIS bell )? ", "1/18"),
        (CLASSIC, "P(win given reel 1 is “Bell”) = ?", "1/18"),
        (CLASSIC, "P(‘Bell’ is reel 1).", "1/6"),
        (CLASSIC, "P(reel 1 is not 'Bell'/Bar)", "2/3"),
        (CLASSIC, "P(win) > 19% and P(win) < 20%", "True"),
        (CLASSIC, "P(prize > 0 and 1/prize < 0.1)", "5/216"),
        (CLASSIC, "P(wait(win) > -10^9)", "1"),
        (DICE, "P(reel 1 ≤ 2 ∩ reel 2 ≥ 6 ∪ reel 1 == 6)", "2/9"),
        (DICE, "P(reel 1 => 5 && ¬ reel 2 ≠ 1)", "1/18"),
        (DICE, "E(2 × reel 1 − 1 ÷ 2)", "13/2"),
        (DICE, "-2^2 + 2^3^2 / 4 / 2 - 1 - 1", "58"),
        (DICE, "0.1 + 0.2 = 0.3", "True"),
        (DICE, "P(" + " or ".join(f"sum(reels) = {2 * n}" for n in range(60)) + ")", "1/2"),
        (DICE, "E(" + " + ".join(["reel 1"] * 100) + ")", "350"),
        (sw.Machine([["-1", "1", "2"]]), "P(reel 1 is -1/1) + E(count(−1))", "1"),
        (sw.Machine([["7", "Bar"]]), "P(7 = reel 1)", "1/2"),
        (sw.urn({f"c{n}": 1 for n in range(52)}, 13), "P(count(c1/c2/c3/c4) = 2)", "4446/20825"),
    ],
)
def test_values(source, question, value):
    answer = sw.ask(source, question)
    assert str(answer.value) == value
    assert answer.working
    assert answer._repr_html_()


@pytest.mark.parametrize(
    ("source", "question", "value"),
    [
        (CLASSIC, "P(total(win, 10) >= 3)", 0.319405913),
        (CLASSIC, "P(total(gain, 100) > 0)", 0.528280359),
        (DICE, "P(total(sum(reels) = 12, 24) >= 1)", 0.491403876),
        (sw.dice(1, sides=100), "P(wait(reel 1 = 1)^2 > 1000000) * 10^4", 0.99**1000 * 1e4),
    ],
)
def test_long_fractions(source, question, value):
    assert float(sw.ask(source, question).value) == pytest.approx(value, abs=1e-9)


def test_a_distribution_is_in_order():
    chances = sw.ask(CLASSIC, "count(Cherry)").distribution
    assert [*chances.items()] == [(k, Fraction(n, 216)) for k, n in enumerate([125, 75, 15, 1])]


@pytest.mark.parametrize(
    ("source", "question", "place", "advice"),
    [
        (CLASSIC, "P(reel 1 is Bel)", "Bel", "Did you mean 'BELL'"),
        (CLASSIC, "P(reel 4 is Bell)", "reel 4", "from 1 to 3"),
        (CLASSIC, "P(reel 0 is Bell)", "reel 0", "counted from 1"),
        (CLASSIC, "P(win | prize = 3)", "prize = 3", "can never happen"),
        (CLASSIC, "E(1 + 1/prize)", "1/prize", "divide by 0"),
        (CLASSIC, "P(prize)", "prize", "prize > 2"),
        (CLASSIC, "Cherry + 1", "Cherry", "count(Cherry)"),
        (CLASSIC, "P(win and (prize > 2)", "(", "never closed"),
        (CLASSIC, "P(win))", ")", "never opened"),
        (CLASSIC, "P(win | win | win)", "|", "only one |"),
        (CLASSIC, "P(win || win)", "|", "write or"),
        (CLASSIC, "E{prize}", "{", "round brackets"),
        (CLASSIC, "P(prize > 1,000)", ",", "no comma"),
        (CLASSIC, "prize > 1,000", ",", "no comma"),
        (CLASSIC, "P(prize is > 5)", ">", "Write it as P(prize > 5)"),
        (CLASSIC, "P(reel one is Bell)", "one", "in figures"),
        (CLASSIC, "P(reel 1 is Bell or Bar)", "Bar", "P(reel 1 is Bell/Bar)"),
        (CLASSIC, "Bell = Bar", "Bell = Bar", "Say where"),
        (CLASSIC, "P(win) | win", "P(win)", "goes inside"),
        (CLASSIC, "P(win | total(win, 3) > 1)", "win", "which pulls they share"),
        (CLASSIC, "E(wait(prize = 3))", "prize = 3", "never happen"),
        (CLASSIC, "E(total(win, 0))", "0", "from 1 to 1,000,000"),
        (DICE, "P(win)", "win", "no prizes"),
        (DICE, "P(sum(reels) = 7 or 11)", "11", "is (7 or 11)"),
        (DICE, "Corr(reel 1, 0 * reel 2)", "0 * reel 2", "never varies"),
        (ODD, "P(reel 1 is lucky 7)", "lucky 7", '"Lucky 7"'),
        (ODD, "E(count(Bar-Bar))", "Bar-Bar", '"Bar-Bar"'),
        (ODD, "P(reel 1 is not)", "not", '"not"'),
        (sw.one_of({"a": COIN, "b": sw.coins(1, heads=0)}), "wait(reel 1=H)", "reel 1=H", "never"),
    ],
)
def test_a_bad_question_is_pointed_at(source, question, place, advice):
    with pytest.raises(QuestionError) as caught:
        sw.ask(source, question)
    assert str(caught.value.span) == place
    assert advice in caught.value.problem


@pytest.mark.parametrize(
    ("question", "limit"),
    [
        ("1" * 2001, "2,000 characters"),
        ("(" * 900 + "1" + ")" * 900, "40 deep"),
        ("not " * 400 + "win", "40 deep"),
        ("2^" * 500 + "1", "40 deep"),
        ("1+" * 900 + "1", "100 terms"),
        ("1<" * 900 + "1", "100 terms"),
        ("+".join(["(1+1+1+1+1+1+1+1+1)"] * 80), "500 terms"),
        ("9^9^9", "at most 10,000"),
        ("9^9000", "too many digits"),
        ("SD(prize^200)", "too many digits"),
        ("Var(prize^1000)", "too many digits"),
        ("10^3000 * SD(prize)", "too many digits"),
        ("P(wait(win) > 10^9)", "sw.estimate"),
        ("E(1 / wait(win))", "sw.estimate"),
        ("P(total(prize^3, 1000) > 5)", "sw.estimate"),
        ("P(wait(win) > 2 | wait(win) > 50000)", "too rare"),
    ],
    ids=lambda each: each[:20],
)
def test_limits(question, limit):
    with pytest.raises(sw.SlotError, match=limit):
        sw.ask(CLASSIC, question)


@pytest.mark.parametrize("name", AWKWARD)
def test_any_symbol_can_be_spelt(name):
    chance = Fraction(1, len(AWKWARD))
    assert sw.ask(ODD, f"reel 1 is {spelling(name)}").distribution[True] == chance
    assert sw.ask(ODD, f"E(count({spelling(name)}))").value == 2 * chance


def test_symbols_stay_text():
    for question in ('P(reel 1 is "<b>")', "reel 1"):
        answer = sw.ask(sw.Machine([["<b>", "$x^$"]]), question)
        assert "<b>" not in answer._repr_html_() + answer.simulate(9, seed=1)._repr_html_()
        assert "&lt;b&gt;" in answer._repr_html_()


def test_a_function_is_tried_afresh_for_each_question():
    faces = {"6"}

    def is_wanted(window):
        return window[0][0] in faces

    assert sw.ask(DICE, "P(A)", A=is_wanted).value == Fraction(1, 6)
    faces.add("5")
    assert sw.ask(DICE, "P(A)", A=is_wanted).value == Fraction(1, 3)


@pytest.mark.parametrize(
    ("names", "problem"),
    [
        ({"A": "not B", "B": "A"}, "in terms of itself"),
        ({"A": "reel 3 is 1"}, "In A: There are 2 dice"),
        ({"A": "reel 1 | reel 2 = 1"}, "one term"),
        ({"A": 3}, "text or a function"),
        ({"A": lambda _: None}, "must give a number"),
        ({"win": "reel 1 is 1"}, "word of the language"),
    ],
)
def test_bad_names(names, problem):
    with pytest.raises(sw.SlotError, match=problem):
        sw.ask(DICE, "P(A)", **names)


def test_machines_of_different_heights_are_judged_on_the_same_facts():
    tall, short = (sw.Machine([["A", "B", "A", "C"]], rows=rows) for rows in (3, 1))
    game = sw.Game(tall, seed=1)
    for _ in range(10):
        game.pull()
    source = sw.one_of({"tall": tall, "short": short})
    assert sw.ask(source, "P(machine is tall)", seen=game).value == Fraction(1, 2)


@pytest.mark.parametrize(
    ("seen", "problem"),
    [
        ([1], "a Game, or a frame"),
        ({"reel_0": [1, None], "reel_1": [3, 4]}, "blank reel"),
        ({"reel_0": [1], "reel_1": [3], "prize": ["lots"]}, "A prize seen"),
        ({"reel_0": [1], "reel_1": [7]}, "cannot have come from"),
    ],
)
def test_bad_evidence(seen, problem):
    import pandas as pd

    seen = pd.DataFrame(seen) if isinstance(seen, dict) else seen
    with pytest.raises(sw.SlotError, match=problem):
        sw.ask(DICE, "P(reel 1 is 1)", seen=seen)
