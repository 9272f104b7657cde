import math

import pytest

import slotwidget as sw
from slotwidget.catalog.mysteries import pulls_needed, riggings_for
from slotwidget.catalog.presets import PRESETS, preset
from slotwidget.classroom.pearson import power
from slotwidget.common.chi_square import chi_square_tail, critical_value, noncentral_tail


@pytest.mark.parametrize("degrees", [1, 2, 3, 15, 30, 101, 5000])
def test_the_chi_square_distribution_is_scipys(degrees):
    from scipy import stats

    for statistic in (0, 1e-9, 0.5, degrees / 2, degrees, 1.2 * degrees + 5, degrees + 400, 1e9):
        expected = stats.chi2.sf(statistic, degrees)
        assert chi_square_tail(statistic, degrees) == pytest.approx(expected, rel=1e-9, abs=1e-300)
    critical = critical_value(0.05, degrees)
    assert critical == pytest.approx(stats.chi2.isf(0.05, degrees), rel=1e-9)
    for shift in (1, 28, 400):
        expected = stats.ncx2.sf(critical, degrees, shift)
        assert noncentral_tail(critical, degrees, shift) == pytest.approx(expected, rel=1e-8)


@pytest.mark.parametrize("name", PRESETS)
def test_the_pulls_needed_are_those_that_scipy_gives(name):
    from scipy import stats

    machine = preset(name)
    degrees = sum(len(set(reel.strip)) - 1 for reel in machine.reels)
    powers = stats.ncx2.sf(stats.chi2.isf(0.05, degrees), degrees, range(1, 100))
    shift = 1 + int((powers >= 0.95).argmax())
    weakest = min(rigging.effect for rigging in riggings_for(machine))
    assert pulls_needed(machine) == 100 * math.ceil(shift / weakest / 100)


@pytest.mark.parametrize("tosses", [10, 20, 45])  # the first is too few for the curve
def test_the_power_against_a_rigged_coin_is_that_of_the_tests_own_alarms(tosses):
    def is_alarm(heads):
        counts = {"H": heads, "T": tosses - heads}
        return sw.goodness_of_fit(counts, sw.coins(1)).p_value < 0.05

    exact = sum(
        math.comb(tosses, heads) * 0.25**heads * 0.75 ** (tosses - heads)
        for heads in filter(is_alarm, range(tosses + 1))
    )
    assert power(sw.coins(1), tosses) == pytest.approx(exact, abs=0.008)


def test_a_game_that_was_ended_does_not_pass_for_a_longer_one():
    game = sw.Game(sw.classic(), chips=600, seed=1)
    game.play(60), game.quit(), game.play(0)
    with pytest.warns(UserWarning, match="No pulls were made, because this game ended after 60"):
        assert game.play(540).pulls == 60
    fit = sw.goodness_of_fit(game)
    assert fit.plot().get_title("left").startswith("Classic bandit, 60 pulls: p = ")
    assert "60 pulls" in repr(fit)
    assert "60 pulls" in fit._repr_html_()
