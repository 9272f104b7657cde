"""Set-ups with too many results to list, against their formulas."""

import math
from fractions import Fraction

import pytest
from scipy import stats

import slotwidget as sw
from slotwidget.questions import matches

DAYS = "days = draw 23 from 1..1000 with replacement"


def test_two_items_of_a_large_bag_are_compared_without_listing_every_pair():
    answer = sw.ask(DAYS, "P(days 1 = days 2)")
    assert answer.value == Fraction(1, 1000)
    assert "1/1000" in answer.working
    assert sw.ask(DAYS, "E(wait(days 9 = days 2))").value == 1000


@pytest.mark.parametrize("replacement", ["", "with replacement"])
@pytest.mark.parametrize(
    ("bag", "question"),
    [
        ("3 Red, 5 Blue, 1 Green", "P(x 1 = x 3)"),
        ("3 Red, 5 Blue, 1 Green", "P(x 3 != x 1 | x 1 is Red/Green)"),
        ("3 Red, 5 Blue, 1 Green", "P(x 3 is Blue or x 1 = x 3)"),
        ("deck", "P(x 1 = x 2 | x 2 is Heart and x 1 is Red)"),
        ("1: 2, 2: 3, 5: 1", "E(x 1 + x 2 | x 1 != x 2)"),
        ("1: 2, 2: 3, 5: 1", "E(x 2 | x 1 = x 2)"),
        ("1: 2, 2: 3, 5: 1", "P(x 1 = x 2 and x 2 = x 3)"),
    ],
)
def test_a_match_agrees_with_the_list_of_pairs(monkeypatch, bag, question, replacement):
    setup = f"bag = {bag}; x = draw 3 from bag {replacement}"
    listed = sw.ask(setup, question).value
    monkeypatch.setattr(matches, "_FEW_LABELS", 0)
    assert sw.ask(setup, question).value == listed


def test_the_heads_and_the_tails_of_many_coins():
    chance = sw.ask("toss 10000 coins", "P(count(H) > count(T))").value
    assert chance == pytest.approx(stats.binom(10000, 0.5).sf(5000), rel=1e-9)


@pytest.mark.parametrize(
    ("name", "law"),
    [
        ("Poisson(100000)", stats.poisson(100000)),
        ("Geometric(0.000001)", stats.geom(0.000001)),
        ("NegativeBinomial(1000, 0.01)", stats.nbinom(1000, 0.01, loc=1000)),
    ],
)
def test_the_quantiles_of_a_wide_count(name, law):
    for share in (0.001, 0.5, 0.999):
        assert (
            sw.ask(f"X ~ {name}", f"quantile(2 * X + 1, {share})").value == 2 * law.ppf(share) + 1
        )


def test_the_tails_of_a_wide_count():
    for name, law, point in [
        ("Poisson(100000)", stats.poisson(100000), 101000),
        ("NegativeBinomial(200, 0.1)", stats.nbinom(200, 0.1, loc=200), 2300),
    ]:
        answer = sw.ask(f"X ~ {name}", f"P(X > {point})")
        assert answer.value == pytest.approx(law.sf(point), rel=1e-9)


def test_a_wait_for_what_is_all_but_certain():
    assert math.isclose(sw.ask("X ~ Poisson(100)", "E(wait(X != 3))").value, 1)
