import math
from fractions import Fraction
from statistics import stdev

import pytest
from scipy import stats

import slotwidget as sw


def t_interval(values, level):
    return stats.t.interval(level, len(values) - 1, sum(values) / len(values), stats.sem(values))


@pytest.mark.parametrize(("pulls", "level"), [(5, 0.95), (12, 0.8), (40, 0.99)])
def test_coverage_of_an_event_is_what_the_binomial_says(pulls, level):
    chance, samples, theory = 43 / 216, 8000, 0
    for wins in range(1, pulls):
        low, high = t_interval([1] * wins + [0] * (pulls - wins), level)
        theory += stats.binom.pmf(wins, pulls, chance) * (low <= chance <= high)
    found = sw.intervals("classic", "win", pulls=pulls, samples=samples, level=level, seed=1)
    assert found.mean == Fraction(43, 216)
    assert abs(found.coverage - theory) < 4 * math.sqrt(theory * (1 - theory) / samples)


@pytest.mark.parametrize("level", [0.5, 0.95])
def test_a_nearly_normal_variable_is_covered_as_claimed_even_in_samples_of_three(level):
    found = sw.intervals("dice", "total(reel 1, 200)", pulls=3, samples=8000, level=level, seed=1)
    assert abs(found.coverage - level) < 4 * math.sqrt(level * (1 - level) / 8000)
    assert "3 runs" in repr(found)


def test_each_interval_is_scipys():
    frame = sw.intervals(sw.coins(1), "count(H)", pulls=30, level=0.9, seed=2).to_frame()
    for row in frame.itertuples():
        heads = round(row.estimate * 30)
        values = [1] * heads + [0] * (30 - heads)
        assert stdev(values)
        assert (row.low, row.high) == pytest.approx(t_interval(values, 0.9))
        assert row.covers == (row.low <= 0.5 <= row.high)


def test_coverage_is_poor_on_the_classic_prize_because_most_samples_miss_the_jackpot():
    found = sw.intervals("classic", "prize", pulls=100, samples=2000, seed=1)
    sees_the_jackpot = 1 - (215 / 216) ** 100
    assert sees_the_jackpot - 0.04 < found.coverage < 0.5
    assert (found.to_frame().query("not covers")["high"] < 215 / 108).mean() > 0.99


def test_a_variable_that_never_varies_is_always_covered():
    assert sw.intervals(sw.coins(1, heads=1), "count(H) / 10", pulls=7).coverage == 1


def test_a_seed_repeats_the_samples_however_the_variable_is_spelt():
    bag = sw.urn({"Red": 3, "Blue": 8}, draws=2)
    first = sw.intervals(bag, "draw 2 is Red", pulls=20)
    again = sw.intervals(bag, "P(A)", pulls=20, seed=first.seed, A="draw 2 is Red")
    assert first.to_frame().equals(again.to_frame())
    assert not first.to_frame().equals(sw.intervals(bag, "draw 2 is Red", pulls=20).to_frame())


def test_the_plot_marks_just_the_misses_and_a_name_stays_text():
    found = sw.intervals(sw.Machine([["<u>$x$", "b"]]), 'reel 1 is "<u>$x$"', pulls=9, seed=1)
    ax = found.plot()
    _, misses, mean = ax.lines
    assert [*misses.get_ydata()] == found.to_frame().query("not covers").index.tolist() != []
    assert mean.get_xdata()[0] == 0.5
    assert "&lt;u&gt;" in found._repr_html_()
    assert "<u>" not in found._repr_html_()


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"pulls": 1}, "at least 2"),
        ({"samples": 0}, "at least 1"),
        ({"pulls": 10_001}, "at most 1,000,000"),
        *(({"level": level}, "such as 0.95") for level in (95, 1, 0, math.nan, "95%", True)),
        ({"variable": "reel 1"}, "a symbol, not a number"),
        ({"variable": "prize | win"}, "different sizes"),
        *(({"variable": text}, "one variable") for text in ("Var(prize)", "win, prize", "3")),
        ({"variable": "(prize + 10) ^ 400"}, "Scale it down"),
        ({"variable": "1 / wait(win)"}, "need the exact mean"),
        ({"source": sw.one_of({"a": "classic", "b": "classic25"})}, "picked once"),
    ],
)
def test_refusals(changes, cause):
    with pytest.raises(sw.SlotError, match=cause):
        sw.intervals(**{"source": "classic", "variable": "prize", "pulls": 10} | changes)
