import warnings
from fractions import Fraction
from itertools import combinations

import pytest

import slotwidget as sw
from tests import brute


def prizes(machine):
    return [rule.pays for rule in machine.rules]


def assert_same_order(old, new):
    for (a, b), (c, d) in zip(*(combinations(prizes(m), 2) for m in (old, new)), strict=True):
        assert (a > b, a == b) == (c > d, c == d)


@pytest.mark.parametrize("points", range(38, 260, 3))
def test_the_classic_machine_comes_within_half_a_point(points):
    tuned = sw.tune(sw.classic(), rtp=points / 100)
    assert abs(brute.rtp(tuned) * 100 - points) <= 0.5
    assert_same_order(sw.classic(), tuned)
    if points > 85:
        scale = points / 199
        pairs = zip(prizes(tuned), prizes(sw.classic()), strict=True)
        assert all(0.65 < new / (old * scale) < 1.5 for new, old in pairs)


@pytest.mark.parametrize("name", ["twenty-lines", "wild-diamonds", "virtual-reels", "four-symbols"])
def test_real_designs_are_tuned_and_the_name_reports_it(name):
    machine = brute.sample_machine(name)
    tuned = sw.tune(sw.tune(machine, rtp=1), rtp=Fraction(7, 8))
    assert sw.odds(tuned).rtp == pytest.approx(0.875, abs=2e-4)
    assert (tuned.name, tuned.reels) == (f"{machine.name}, tuned to 87.5%", machine.reels)
    assert_same_order(machine, tuned)


@pytest.mark.parametrize("rule", [0, "bar bar  bar"])
def test_a_jackpot_of_36_is_fair(rule):
    assert sw.tune(sw.classic(), rtp=1, rule=rule).paytable == sw.classic(36).paytable


@pytest.mark.parametrize("seed", range(25))
def test_one_prize_is_the_best_of_all_whole_numbers(seed):
    machine = brute.random_machine(seed)
    first, *rest = machine.rules
    returns = [
        brute.rtp(
            machine.replace(paytable=[f"{first.pattern} pays {n}{' flat' * first.flat}", *rest])
        )
        for n in range(1, 15)
    ]
    target = (2 * returns[10] + returns[11]) / 3
    if returns[0] < target <= 10:
        with warnings.catch_warnings(action="ignore"):
            tuned = sw.tune(machine, rtp=target, rule=0)
        assert abs(brute.rtp(tuned) - target) == min(abs(each - target) for each in returns)
        assert tuned.rules[1:] == tuple(rest)


def test_a_wide_miss_is_reported():
    with pytest.warns(UserWarning, match="95.0% is 98.0%"):
        assert set(prizes(sw.tune(sw.fruit(), rtp=0.95))) == {16}


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"rtp": 0.3}, "smallest prizes in this order return 37.0%"),
        ({"rtp": 0.5, "rule": 0}, "even if BAR BAR BAR pays 1, it is 83.8%"),
        ({"rtp": 95}, "Write 0.95"),
        ({"rtp": 1, "rule": 7}, "at most 6"),
        ({"rtp": 1, "rule": "BAR BAR BARR"}, "Did you mean 'BAR BAR BAR'"),
    ],
)
def test_refusals_name_the_cause(terms, cause):
    with pytest.raises(sw.SlotError, match=cause):
        sw.tune(sw.classic(), **terms)


def test_a_rule_that_never_comes_up_cannot_be_tuned():
    with pytest.raises(sw.SlotError, match="never comes up"):
        sw.tune(sw.Machine([{"A": 1, "B": 0}], "B pays 1"), rtp=1, rule=0)
