"""Whatever takes a source takes a set-up."""

import math
from fractions import Fraction

import pytest

import slotwidget as sw

BAG = "bag = 3 Red, 5 Blue; hand = draw 2 from bag"
BALLS = "balls = draw 3 from 1..10"
LOADED = "die = 1: 0.1, 2: 0.1, 3: 0.1, 4: 0.1, 5: 0.1, 6: 0.5"
LUPUS = sw.experiment("P(ill) = 2%; P(pos | ill) = 98%; P(pos | not ill) = 26%")


@pytest.mark.parametrize(
    ("source", "question", "typed", "mistake"),
    [
        (LUPUS, "P(ill | pos)", "0.98", "reversed"),
        (BAG, "P(all Red)", "9/64", "replacement"),
        (f"{BAG} with replacement", "P(all Red)", "3/28", "replacement"),
        (sw.urn({"Red": 3, "Blue": 5}, 2, replace=True), "P(all Red)", "3/28", "replacement"),
        ("toss 10 coins", "P(exactly 3 heads)", "1/1024", "arrangements"),
        ("X ~ Binomial(4, 1/3)", "P(X = 2)", "(1/3)^2 * (2/3)^2", "arrangements"),
        ("roll 2 dice", "P(sum(dice) > 9)", "10/36", "boundary"),
        ("roll 2 dice", "P(sum(dice) = 7)", "1/11", "sums"),
        (BAG, "P(hand 1 is Red and hand 2 is Blue)", "15/28", "order"),
        (f"{LOADED}; roll a die", "E(die)", "3.5", "unweighted"),
        (f"{LOADED}; a = roll a die; b = roll a die", "E(a + b)", "7", "unweighted"),
        ("X ~ 0: 0.5, 1: 0.3, 5: 0.2, 9: 0", "E(X)", "2", "unweighted"),
        ("ball = draw from 1 Red, 2 Blue, 4 Green", "P(Red)", "1/3", "unweighted"),
        ("X ~ Binomial(4, 0.1)", "P(X >= 1)", "4 * 0.1", "overlap"),
        ("X ~ Binomial(20, 0.1)", "P(X > 0)", "2", "overlap"),
        ("X ~ Binomial(4, 0.1)", "P(X >= 2)", "4 * 0.1", None),
        ("X ~ Hypergeometric(52, 4, 5)", "P(X >= 1)", "5 * 4/52", "overlap"),
        ("X ~ Geometric(0.1)", "P(X < 4)", "0.3", "overlap"),
        (BALLS, "P(all 2/5/7)", "1/720", "arrangements"),
        (BALLS, "P(all 2/5/7)", "6/120", "order"),
        (BALLS, "P(ball 1 is 2 and ball 2 is 5 and ball 3 is 7)", "1/120", "order"),
        (BALLS, "P(ball 1 = 2 and ball 2 = 5 and ball 3 = 7)", "1/120", "order"),
        (BALLS, "C(10, 3)", "720", "order"),
        (BALLS, "1 / nPr(10, 3)", "1/120", "arrangements"),
        ("X ~ Normal(50, sd=2)", "P(X < 53)", "Phi(3/4)", "spread"),
        ("X ~ Normal(50, sd=10)", "P(mean(X, 25) < 53)", "Φ(3/10)", "sample"),
        ("X ~ Normal(50, sd=10)", "P(total(X, 4) > 220)", "0.3085", "sample"),
    ],
)
def test_an_exercise_names_the_slip(source, question, typed, mistake):
    assert sw.check_answer(source, question, typed).mistake == mistake
    assert sw.check_answer(source, question, str(sw.ask(source, question).value)).correct


def test_one_of_several_set_ups():
    bags = sw.one_of({"a": "ball = draw from 3 Red, 1 Blue", "b": "x = draw from 1 Red, 3 Green"})
    answer = sw.ask(bags, "P(machine is a | ball is Red)")
    assert answer.value == Fraction(3, 4)
    assert "machine" not in answer.working
    assert sw.ask(bags, "P(ball is Green)").value == Fraction(3, 8)
    laws = sw.one_of({"a": "X ~ Binomial(2, 1/2)", "b": "Y ~ Binomial(4, 1/2); X = Y + 1"})
    assert sw.ask(laws, "E(X)").value == 2
    assert sw.ask(laws, "E(X)").simulate(2000, seed=1).value == pytest.approx(2, abs=0.15)


def test_intervals_and_a_fit():
    assert "of 100 hold 5," in repr(sw.intervals("X ~ Exponential(mean=5)", "X", pulls=50, seed=1))
    fit = sw.goodness_of_fit({0: 10, 1: 15, 2: 3}, BAG, by="count(Red)")
    assert fit.statistic == pytest.approx(0)


def test_what_facts_leave_open_is_not_estimated():
    assert sw.estimate(LUPUS, "P(pos)", pulls=4000, seed=1).value == pytest.approx(0.27, abs=0.03)
    with pytest.raises(sw.SlotError, match="do not settle"):
        sw.estimate("P(A) = 0.3; P(B) = 0.4", "P(A and B)", pulls=10)


def test_two_items_from_a_large_bag():
    two = "days = draw 2 from 1..365"
    assert sw.ask(f"{two} with replacement", "P(days 1 = days 2)").value == Fraction(1, 365)
    assert sw.ask(two, "P(days 1 < days 2)").value == Fraction(1, 2)


def test_a_run_with_no_exact_answer_is_estimated():
    square = "X ~ Uniform(0, 1); Y ~ Uniform(0, 1)"
    trial = sw.estimate(square, "E(total(X * Y > 0.5, 3))", pulls=5000, seed=1)
    assert trial.value == pytest.approx(3 * (1 - math.log(2)) / 2, abs=4 * trial.standard_error)


def test_an_exercise_may_end_with_its_question():
    task = sw.exercise(f"{BAG}; P(all Red)")
    task.typed = "3/28"
    assert task.correct


def test_an_error_shows_in_a_notebook_as_just_its_message():
    with pytest.raises(sw.SlotError) as caught:
        sw.ask("roll 2 dice", "P(die 3 is 6)")
    shown = "\n".join(caught.value._render_traceback_())
    assert "There are 2 dice" in shown
    assert ".py" not in shown


def test_more_dice_and_coins_than_a_machine_holds():
    assert sw.ask(sw.dice(10), "E(sum(dice))").value == 35
    assert sw.ask(sw.dice(2, sides=1000), "E(die 1)").value == 500.5
    assert sw.ask(sw.coins(8, heads=0.25), "E(count(heads))").value == 2
    with pytest.raises(sw.SlotError, match="AskWidget"):
        sw.SlotWidget(sw.dice(10))
