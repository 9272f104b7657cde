import numpy as np
import pandas as pd
import pytest
from scipy import stats

import slotwidget as sw


def played(machine, pulls, seed=1, bet=1):
    game = sw.Game(machine, chips=10**6, seed=seed)
    game.play(pulls, bet)
    return game


def test_by_reel_it_adds_up_scipys_tests_and_leaves_out_follow_ups():
    game = played(sw.fruit(), 700)
    counts = [game.to_frame()[f"reel_{reel}"].value_counts() for reel in range(3)]
    game.nudge([0])
    fit, expected = sw.goodness_of_fit(game), sum(stats.chisquare(c).statistic for c in counts)
    assert (fit.pulls, fit.degrees, fit.statistic) == (700, 18, pytest.approx(expected))
    assert fit.p_value == pytest.approx(stats.chi2.sf(expected, 18))


def test_with_a_rare_prize_it_is_the_exact_binomial_test():
    machine = sw.Machine([{"A": 1, "B": 999}], "A pays 900")
    fit = sw.goodness_of_fit(pd.DataFrame({"prize": [900] + [0] * 99}), machine, by="prize")
    assert stats.chi2.sf(fit.statistic, 1) < 0.005  # what the curve would wrongly say
    assert (fit.method, fit.p_value) == ("simulation", pytest.approx(1 - 0.999**100, abs=0.01))


def test_by_prize_a_fair_machine_is_rejected_at_the_nominal_rate():
    machine, rng = sw.classic(), np.random.default_rng(1)
    prizes, chances = zip(*sw.odds(machine).distribution.items(), strict=True)
    samples = rng.choice(prizes, (300, 60), p=list(map(float, chances)))
    fits = [sw.goodness_of_fit(pd.DataFrame({"prize": s}), machine, by="prize") for s in samples]
    assert 0.02 < np.mean([fit.p_value < 0.05 for fit in fits]) < 0.08


def test_bets_are_divided_out_and_a_wrong_machine_is_caught():
    game = played(sw.sevens(), 400, bet=7)
    assert sw.goodness_of_fit(game, by="prize").p_value > 0.01
    assert sw.goodness_of_fit(game, sw.sevens(returns_stake=False), by="prize").p_value == 0
    with pytest.raises(sw.SlotError, match="No reel has the symbol"):
        sw.goodness_of_fit(game, sw.classic())
    with pytest.raises(sw.SlotError, match="no pulls"):
        sw.goodness_of_fit(played(sw.classic(), 0))


def test_a_folder_of_games_is_pooled_and_undo_is_marked(tmp_path):
    machine = sw.fruit([r"$\oops$", "<b>"])
    games = {r"$\b$": played(machine, 30), "c": played(machine, 21), "d": played(machine, 0, 2)}
    games["c"].undo()
    for name, game in games.items():
        sw.save_game(game, tmp_path / f"{name}.json")
    (tmp_path / "._c.json").write_bytes(b"\0")
    pool = sw.pool_games(tmp_path)
    frame = pool.to_frame()
    assert pool.games == games
    assert frame.groupby("student").used_undo.agg(["size", "all"]).to_numpy().tolist() == [
        [30, False],
        [20, True],
    ]
    assert list(pool.summary().undos) == [0, 1, 0]
    fit = sw.goodness_of_fit(frame, machine)
    assert fit.pulls == 30  # the two games share a seed
    assert [line.get_linestyle() for line in pool.plot().lines] == ["-", "--", "-"]
    for result in (pool, fit):
        result.plot().figure.canvas.draw()
        assert "$\\" not in result._repr_html_()

    (tmp_path / "e.json").write_text("{")
    with pytest.raises(sw.SlotError, match="e.json: It is damaged"):
        sw.pool_games(tmp_path)
