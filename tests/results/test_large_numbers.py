"""Answers that pass 32 bits on the way. They matter most under Pyodide, so they need only NumPy."""

import math
from fractions import Fraction

import pytest

import slotwidget as sw
from tests import brute

BILLION = 10**9
HEAVY = sw.Machine(
    [{"A": 3 * BILLION, "B": 5 * BILLION + 1, "C": 7}] * 3,
    ["A A A pays 7000000000", "C - - pays 3", "scatter 2 B pays 1"],
    rows=3,
)
RICH = sw.Machine(
    [list("ABBC")] * 5,
    ["A A A A A pays 1000000000000", "B B B - - pays 3000000000", "scatter 4 C pays 5000000000"],
    rows=3,
    lines=[[0] * 5, [1] * 5, [2] * 5],
    stake=BILLION,
)


@pytest.mark.parametrize("machine", [HEAVY, RICH])
def test_large_weights_and_prizes_agree_with_visiting_every_window(machine):
    expected = brute.distribution(machine)
    assert sw.odds(machine).distribution == sw.ask(machine, "prize").distribution == expected
    assert sw.odds(machine).rtp == brute.rtp(machine)
    run = sw.simulate(machine, pulls=1, players=50, chips=machine.stake, seed=1)
    assert set(run.final.tolist()) <= set(expected)


@pytest.mark.parametrize("jackpot", [20_000, 5 * BILLION])
def test_a_bankroll_with_a_large_jackpot_agrees_with_following_every_branch(jackpot):
    balances, ruin, _ = brute.walk(sw.classic(jackpot), 3, 5)
    exact = sw.bankroll(sw.classic(jackpot), chips=3, pulls=5)
    mean = sum(balance * chance for balance, chance in balances.items())
    assert (exact.ruin, exact.mean) == pytest.approx((ruin, mean))


@pytest.mark.parametrize("rule", [0, None])
def test_tuning_finds_a_prize_of_billions(rule):
    lottery = sw.Machine([{"WIN": 1, "LOSE": 10 * BILLION - 1}], "WIN pays 1")
    assert sw.tune(lottery, rtp=0.95, rule=rule).rules[0].pays == pytest.approx(9.5e9, rel=1e-4)


def test_a_simulation_of_trillions_of_pulls():
    run = sw.simulate(sw.classic(), pulls=10**13, chips=math.inf, seed=1)
    assert (run.duration, run.rtp) == (10**13, pytest.approx(215 / 108, rel=1e-4))


@pytest.mark.parametrize(
    ("source", "question", "value"),
    [
        (sw.Machine([[1, BILLION - 1]] * 5), "E(sum(reels))", 2_500_000_000),
        (sw.Machine([range(40)] * 2), "E(different(reels))", Fraction(79, 40)),
        (HEAVY, "E(wait(reel 1 is A))", Fraction(8 * BILLION + 8, 3 * BILLION)),
    ],
)
def test_questions(source, question, value):
    answer = sw.ask(source, question)
    trial = answer.simulate(2000, seed=1)
    assert answer.value == value
    assert abs(trial.value - value) < 4.5 * trial.standard_error
