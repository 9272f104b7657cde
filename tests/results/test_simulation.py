import math
import tracemalloc

import numpy as np
import pytest

import slotwidget as sw
from slotwidget.analysis.counting import many_spins
from slotwidget.analysis.strategy import rounds
from slotwidget.common import progress
from slotwidget.common.budgets import TooLargeError
from tests import brute

COIN = sw.Machine([["WIN", "LOSE"]], "WIN pays 2")


def chase(window):
    if window[1][0] == window[1][1]:
        return "respin", [2]
    return ("nudge", [0]) if window[0][0] == window[1][1] else None


def assert_near(run, exact_run=None):
    exact = (exact_run or run)._sample.estimates
    for name, (estimate, error, _) in run._sample.estimates.items():
        assert abs(estimate - exact[name].exact) <= 4.5 * error + 2e-3, name


@pytest.mark.parametrize(
    ("machine", "terms"),
    [
        (sw.classic(), {"pulls": 1000}),
        (sw.classic(25), {"pulls": 300, "goal": 80, "bet": 3}),
        (sw.classic(), {"pulls": 20_000, "chips": math.inf, "bet": 2}),
        (COIN, {"pulls": 8000, "chips": 150, "goal": 400}),
        (sw.sevens(), {"pulls": 6, "bet": "kelly"}),
        (sw.classic(25), {"pulls": 50, "bet": "bold", "goal": 200}),
        (sw.fruit(), {"pulls": 300, "chips": 3, "strategy": "best"}),
        (sw.fruit(), {"pulls": 1000, "chips": math.inf, "strategy": "best"}),
        (sw.fruit(weights=4), {"pulls": 40, "chips": 5, "goal": 20, "strategy": chase}),
        (brute.sample_machine("virtual-reels"), {"pulls": 300}),
        (brute.sample_machine("twenty-lines"), {"pulls": 60, "chips": 300}),
    ],
)
def test_estimates_agree_with_the_exact_values(machine, terms):
    assert_near(sw.simulate(machine, players=20_000, seed=1, **terms))


@pytest.mark.parametrize("seed", range(20))
def test_random_machines_agree_with_the_exact_values(seed):
    machine = brute.random_machine(seed, follow_ups=True)
    terms = {"chips": 10, "goal": 60, "pulls": 25, "strategy": "best" if seed % 2 else None}
    assert_near(sw.simulate(machine, players=4000, seed=seed + 1, **terms))


@pytest.mark.parametrize(("strategy", "scorer_only"), [(None, False), (chase, False), (None, True)])
def test_spinning_the_reels_themselves_gives_the_same(strategy, scorer_only, monkeypatch):
    terms = {"machine": sw.fruit(weights=4), "chips": 6, "pulls": 15, "strategy": strategy}
    exact = sw.simulate(**terms)
    assert exact._sample.estimates  # worked out while it still can be

    def refuse(*_):
        raise TooLargeError("for the test")

    monkeypatch.setattr(rounds, "whole_pull", refuse)
    monkeypatch.setattr(rounds, "_policy_of", refuse)
    if scorer_only:
        monkeypatch.setattr(many_spins, "prize_table", refuse)
    assert_near(sw.simulate(players=1500, seed=1, **terms), exact)


@pytest.mark.parametrize(("players", "pulls"), [(1, 2000), (60, 40)])
def test_the_standard_error_of_the_return_is_its_true_spread(players, pulls):
    terms = {"players": players, "pulls": pulls, "chips": math.inf}
    errors = [sw.simulate(COIN, seed=n, **terms).to_frame().standard_error.rtp for n in range(1, 9)]
    assert np.mean(errors) == pytest.approx(1 / math.sqrt(players * pulls), rel=0.1)


def test_a_martingale_doubles_as_far_as_the_table_and_the_balance_allow():
    never = sw.Machine([["A"]], "A pays 0", max_bet=6)
    left = [sw.simulate(never, pulls=n, chips=22, bet="martingale").final[0] for n in range(1, 8)]
    assert left == [21, 19, 15, 9, 3, 0, 0]
    three = sw.simulate(COIN, pulls=3, players=500, chips=7, bet="martingale", seed=1)
    assert set(three.final) == {0, 5, 7, 8, 9, 10}


def test_a_seed_repeats_a_run_and_zero_warns():
    with pytest.warns(UserWarning, match="seed=0"):
        first = sw.simulate(sw.classic(), pulls=50, players=20, seed=0)
    again = sw.simulate(sw.classic(), pulls=50, players=20, seed=first.seed)
    assert (list(again.gain), repr(again)) == (list(first.final - 50), repr(first))


def test_memory_does_not_grow_with_the_pulls():
    tracemalloc.start()
    huge = sw.simulate(sw.classic(), pulls=10**9, chips=math.inf, seed=1)
    sw.simulate(sw.classic(36), pulls=10_000, players=5000, seed=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20e6
    assert (huge.rtp, huge.ruin) == (pytest.approx(215 / 108, abs=0.003), 0)


def test_balances_that_outgrow_64_bits_do_not_wrap_round():
    assert sw.simulate(sw.sevens(), pulls=1500, players=20, bet="kelly", seed=1).final.min() > 2**63


def test_a_long_run_shows_a_bar_and_can_be_interrupted(monkeypatch, capsys):
    monkeypatch.setattr(progress, "_PATIENCE_SECONDS", 0)
    calls = iter(range(50))

    def bet(_):
        if next(calls, None) is None:
            raise KeyboardInterrupt
        return 1

    with pytest.raises(KeyboardInterrupt):
        sw.simulate(COIN, pulls=10**9, chips=1000, bet=bet)
    assert "1.00G" in capsys.readouterr().err


NAMED = sw.fruit(weights=4).replace(name=r"<b>$\oops$")


@pytest.mark.parametrize(
    ("result", "kinds"),
    [
        (lambda: sw.odds(NAMED), [None]),
        (lambda: sw.best_play(NAMED), [None]),
        (lambda: sw.bankroll(NAMED, goal=60), ["bands", "final"]),
        (lambda: sw.bankroll(NAMED, chips=0), ["bands", "final"]),
        (lambda: sw.simulate(NAMED, pulls=30, players=9), ["paths", "return", "final"]),
        (lambda: sw.simulate(NAMED, pulls=0), ["paths", "return", "final"]),
        (lambda: sw.simulate(NAMED, pulls=9, chips=math.inf), ["paths", "return", "final"]),
    ],
)
def test_every_result_shows_itself_with_names_as_text(result, kinds):
    shown = result()
    assert " at 0x" not in repr(shown)
    assert "&lt;b&gt;" in shown._repr_html_()
    assert len(shown.to_frame())
    for kind in kinds:
        ax = shown.plot(kind=kind) if kind else shown.plot()
        ax.figure.canvas.draw()
        assert ax.get_title("left").startswith(NAMED.name)


def drawn(ax, label):
    (artist,) = (each for each in ax.get_children() if each.get_label() == label)
    return artist


def test_the_paths_plot_draws_each_player_over_the_exact_bands():
    run = sw.simulate(COIN, pulls=4, players=7, chips=10, seed=1)
    ax = run.plot(kind="paths")
    median, *paths = (line.get_ydata() for line in ax.lines)
    assert list(median) == [10, 9, 10, 9, 10]
    assert [path[-1] for path in paths] == list(run.final)
    assert all(path[0] == 10 and set(np.abs(np.diff(path))) == {1} for path in paths)
    for label, ends in {"middle 90%, exact": {6, 14}, "middle 50%, exact": {8, 12}}.items():
        assert {y for x, y in drawn(ax, label).get_paths()[0].vertices if x == 4} == ends


def test_the_return_plot_runs_to_the_simulated_return_beside_the_exact_one():
    run = sw.simulate(sw.classic(), pulls=300, players=5, seed=1)
    ax = run.plot(kind="return")
    assert list(drawn(ax, "simulated").get_xydata()[-1]) == pytest.approx([300, 100 * run.rtp])
    assert drawn(ax, "exact, 199.1%").get_ydata() == pytest.approx([21500 / 108] * 2)


def test_the_final_plot_gives_each_balance_its_share():
    run = sw.simulate(COIN, pulls=3, players=400, chips=10, seed=1)
    ax = run.plot(kind="final")
    (seen, edges, _), (exact, _, _) = (
        drawn(ax, name).get_data() for name in ("simulated", "exact")
    )
    balances = range(7, 14)
    assert list(edges[:-1] + 0.5) == list(balances)
    assert list(seen) == pytest.approx([np.mean(run.final == each) for each in balances])
    assert list(exact * 8) == pytest.approx([1, 0, 3, 0, 3, 0, 1])


def test_the_plots_of_odds_and_best_play_have_bars_of_the_exact_heights():
    chances = [bar.get_height() * 216 for bar in sw.odds(sw.classic()).plot().patches]
    assert chances == pytest.approx([173, 30, 5, 1, 2, 2, 2, 1])
    returns = [bar.get_height() for bar in sw.best_play(sw.fruit()).plot().patches]
    assert returns == pytest.approx([1500 / 49, 144.5], abs=0.05)
