"""What an answer says, and how far its simulation can be trusted."""

import math
import statistics
from fractions import Fraction
from functools import partial

import numpy as np
import pytest

import slotwidget as sw
from slotwidget.common.formatting import rounded
from slotwidget.experiments.sources import problem_from
from slotwidget.questions.estimating import observed
from slotwidget.questions.solution import ParsedProblem
from slotwidget.questions.terms import measures
from tests.questions.equations import check_working

DICE, URN = sw.dice(2), sw.urn({"Red": 3, "Blue": 8}, 2)
COIN = sw.one_of({"fair": sw.coins(1), "rigged": sw.coins(1, heads=0.75)}, [9, 1])


@pytest.mark.parametrize(
    ("question", "english"),
    [
        ("P(not (win or reel 1 is Bell))", "the pull does not win and reel 1 is not BELL"),
        ("P(win and not (prize > 2 and gain < 9))", "and (the prize is at most 2 or the gain is"),
        ("P(win or not (prize > 2 and gain < 9))", "wins or the prize is at most 2 or the gain"),
        ("P(reel 1 is not Bell/Bar)", "reel 1 is neither BELL nor BAR"),
        ("P(2 < prize)", "the prize is more than 2"),
        ("P(total(win, 10) >= 3)", "there is a win on at least 3 of 10 pulls"),
        ("E(prize / (1/2) - (gain - 0.5))", "the prize ÷ (1/2) − (the gain − 0.5)"),
    ],
)
def test_the_read_back(question, english):
    assert english in ParsedProblem(problem_from("classic", question)).english


@pytest.mark.parametrize(
    ("source", "question", "step"),
    [
        (
            DICE,
            "P(reel 1 = 6 or reel 2 = 6)",
            "addition rule takes the overlap off: 6 + 6 − 1 = 11",
        ),
        (
            DICE,
            "P(count(6) >= 1)",
            "none of the dice is 6.\nThe complement is all the rest: 36 − 25",
        ),
        (DICE, "P(reel 1 = 1 and reel 2 = 1 | max(reels) < 3)", "Given the condition, the two are"),
        (DICE, "P(reel 1 = 6 | sum(reels) = 11)", "= (1/6) × (6/36) ÷ (2/36) = 1/2"),
        (DICE, "P(total(reel 1 = 6, 5) = 2)", "binomial term is C(5, 2) × (1/6)^2 × (5/6)^3"),
        (DICE, "Var(total(reel 1 = 6, 9))", "independent: 9 × (1/6) × (5/6) = 5/4"),
        (DICE, "P(wait(reel 1 = 6) <= 3)", "1 − (5/6)^3 = 91/216"),
        (URN, "P(draw 1 is Red and draw 2 is Red)", "Multiply along the branch: 3/11 × 2/10"),
        (URN, "draw 2", "30 for Red; 80 for Blue"),
        (COIN, "P(machine is rigged | reel 1 is H)", "Bayes' rule"),
        (COIN, "P(reel 1 is H)", "total probability adds up over the coins: 21/40"),
        (COIN, "P(reel 1 is H | machine is rigged)", "So the chance is 3/4"),
    ],
)
def test_the_working_names_its_rule(source, question, step):
    assert step in sw.ask(source, question).working


def test_rounding_carries_into_the_power():
    assert rounded(99_999 * 10**20) == "1e25"


@pytest.mark.parametrize(
    ("source", "question"),
    [
        (URN, "P(draw 2 is Red | draw 1 is Blue)"),
        (COIN, "P(machine is rigged | total(reel 1 is H, 3) = 3)"),
        (DICE, "Var(max(reels))"),
        (DICE, "Corr(reel 1, sum(reels))"),
        (DICE, "E(wait(reel 1 = 6))"),
        (DICE, "P(reel 1 > 2) - P(sum(reels) > 5)"),
    ],
)
def test_estimates_are_unbiased_and_their_errors_are_true(source, question):
    answer = sw.ask(source, question)
    trials = [answer.simulate(400, seed=seed) for seed in range(1, 201)]
    values = [trial.value for trial in trials]
    spread = statistics.stdev(values)
    assert abs(statistics.mean(values) - answer.value) < 4 * spread / len(trials) ** 0.5
    assert statistics.mean(each.standard_error for each in trials) == pytest.approx(spread, rel=0.2)


def test_an_estimate_answers_what_ask_cannot():
    trial = sw.estimate(sw.coins(1), "E(1 / wait(reel 1 is H))", pulls=5000, seed=1)
    assert abs(trial.value - np.log(2)) < 4 * trial.standard_error


def test_an_estimate_refuses_what_floats_cannot_hold():
    with pytest.raises(sw.SlotError, match="too large a number"):
        sw.estimate(DICE, "E(reel 1^1000)", pulls=50, seed=1)


def test_too_long_a_simulation_is_not_told_to_simulate():
    with pytest.raises(sw.TooLargeError, match="fewer pulls"):
        sw.estimate(DICE, f"E({'+'.join(['reel 1'] * 90)})", pulls=50_000, seed=1)


@pytest.mark.parametrize(
    ("question", "values"),
    [("E(wait(reel 1 = 6))", [2, 1, 3]), ("E(total(reel 1, 3))", [13, 11])],
)
def test_a_game_is_cut_into_runs(question, values):
    parsed, faces = ParsedProblem(problem_from(sw.dice(1), question)), [1, 6, 6, 2, 3, 6, 4]
    (measure,) = measures(parsed.term)
    stops = np.array([sw.dice(1).reels[0].strip.index(str(face)) for face in faces])
    record = partial(parsed.experiment.at_stops, [stops])
    assert observed(parsed.solver, measure, record).columns[measure.repeat] == values


LOPSIDED = sw.Machine([{1000: 1_000_003, 1001: 2_000_029, 1003: 7}] * 3)


@pytest.mark.parametrize(
    ("source", "question"),
    [
        (LOPSIDED, "SD(sum(reels))"),
        (LOPSIDED, "Corr(reel 1, max(reels))"),
        (LOPSIDED, "P(total(sum(reels) > 3001, 200) = 150)"),
        (LOPSIDED, "P(wait(max(reels) = 1003) <= 500)"),
        (LOPSIDED, "P(reel 1 = 1003 | max(reels) = 1003)"),
        (LOPSIDED, "P(count(1003) >= 1)"),
        (LOPSIDED, "Var(total(reel 1 = reel 2, 30))"),
        ("classic", "P(total(win, 30) >= 6) - P(total(win, 31) >= 6)"),
        ("classic", "P(total(win, 30) = 6 | total(win, 30) >= 6)"),
        ("five_reel", "SD(prize) / E(prize)"),
    ],
)
def test_rounded_working_adds_up_as_printed(source, question):
    assert check_working(sw.ask(source, question).working)


def test_a_comparison_shows_enough_figures_to_be_seen():
    answer = sw.ask(DICE, "SD(reel 1) > 1.70782")
    assert repr(answer).endswith("is true: 1.70783 > 1.70782>")


def test_a_far_tail_is_not_lost():
    exact = Fraction(sum(math.comb(10_000, k) for k in range(5600, 6000)), 2**10_000)
    answer = sw.ask(sw.coins(1), "P(total(reel 1 is H, 10000) >= 5600)")
    assert answer.value == pytest.approx(float(exact), rel=1e-9, abs=0)
