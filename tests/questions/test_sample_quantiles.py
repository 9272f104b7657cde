"""Medians and quantiles, estimated from trials."""

import math
from fractions import Fraction

import numpy as np
import pytest
from scipy import stats

import slotwidget as sw
from slotwidget.questions.sample_quantiles import interval_for, running_quantiles
from tests.view import View

HEIGHT = "X ~ Normal(170, sd=8)"


@pytest.mark.parametrize("level", [Fraction(1, 2), Fraction(1, 8), Fraction(15, 16)])
def test_the_running_quantile_is_that_of_the_values_so_far(level):
    values = np.random.default_rng(1).integers(20, size=100).tolist()
    expected = [np.quantile(values[:n], float(level), method="inverted_cdf") for n in range(1, 101)]
    assert running_quantiles(values, level) == expected


@pytest.mark.parametrize(("size", "level"), [(6, 0.5), (100, 0.5), (50, 0.9), (20_000, 0.01)])
def test_the_interval_is_scipys(size, level):
    values = np.arange(size, dtype=float)
    expected = stats.quantile_test(values, p=level).confidence_interval(0.95)
    assert interval_for(values, Fraction(level)) == tuple(expected)


@pytest.mark.parametrize(
    ("question", "exact", "spread"),
    [
        ("median(X)", 170, 8 * math.sqrt(math.pi / 2)),
        ("median(X | X > 170)", 175.3959, 8 * 1.1125),
        ("quantile(X, 0.75) - quantile(X, 0.25)", 10.7918, 8 * 1.5734),
        ("median(X) - E(X)", 0, 8 * math.sqrt(math.pi / 2 - 1)),
    ],
)
def test_an_estimate_has_the_standard_error_that_theory_gives(question, exact, spread):
    trial = sw.estimate(HEIGHT, question, pulls=40_000, seed=1)
    assert trial.standard_error == pytest.approx(spread / 200, rel=0.35)
    assert trial.value == pytest.approx(exact, abs=4 * spread / 200)


def test_a_trial_shows_its_interval_or_says_that_it_has_none():
    trial = sw.estimate("roll 2 dice", "median(sum(dice))", pulls=2000, seed=1)
    assert "7 (95% interval 7 to 7)" in repr(trial)
    assert "95% interval 7 to 7" in trial._repr_html_()
    few = sw.estimate(HEIGHT, "quantile(X, 0.99)", pulls=50, seed=1)
    assert "too few for an interval" in repr(few)
    assert math.isnan(few.standard_error)
    assert math.isnan(sw.estimate(HEIGHT, "median(X | X > 300)", pulls=50, seed=1).value)
    with pytest.raises(sw.SlotError, match="between 0 and 1"):
        sw.estimate(HEIGHT, "quantile(X, 90)", pulls=10)


def test_the_tally_settles_or_says_why_it_cannot():
    view = View(sw.AskWidget("roll 2 dice", "median(sum(dice))"))
    view.send("play", trials=10_000)
    tally = view.send("ask/tally", question="median(sum(dice))")["result"]
    assert tally["detail"] == (
        "Your estimate is 7, beside 7 in theory. From these alone: 95% interval 7 to 7."
    )
    assert (tally["settling"]["values"][-1], tally["caveat"]) == (7, "")
    tie = view.send("ask/tally", question="median(die 1)")["result"]
    assert "3 or less is exactly 1/2" in tie["caveat"]
