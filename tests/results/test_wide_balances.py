import math

import numpy as np
import pytest

import slotwidget as sw
from slotwidget.results.display.charts import histogram

COIN = sw.Machine([{"WIN": 3, "LOSE": 1}], "WIN pays 2", chips=1000)  # Kelly bets half


def test_kelly_grows_at_its_textbook_rate():
    run = sw.simulate(COIN, pulls=1000, players=400, bet="kelly", seed=1)
    rate = 0.75 * math.log(1.5) + 0.25 * math.log(0.5)
    assert np.median(np.log(run.final / 1000)) == pytest.approx(1000 * rate, rel=0.03)
    assert "capped" not in repr(run)


@pytest.mark.parametrize("bet", ["kelly", lambda balance: max(balance // 2, 1)])
def test_a_cap_on_bets_is_reported(bet):
    with pytest.warns(UserWarning, match=r"capped at 10\^100"):
        run = sw.simulate(COIN, pulls=7000, players=3, bet=bet, seed=1)
    assert np.isfinite(run.to_frame()[["estimate", "standard_error"]]).all(axis=None)
    assert "capped at 10^100" in repr(run)
    assert "capped at 10^100" in run.plot().get_title("left")


@pytest.mark.parametrize(("bet", "scale"), [("kelly", "log"), (1, "linear")])
def test_kelly_is_plotted_on_a_log_scale(bet, scale):
    run = sw.simulate(COIN, pulls=300, players=50, bet=bet, seed=1)
    for result in (run, sw.bankroll(COIN, pulls=8, bet=bet)):
        assert result.plot().get_yscale().endswith(scale)
        assert result.plot(kind="final").get_xscale() == scale


@pytest.mark.parametrize("sample", [[0, 0, 7, 1e60], [50], [0], [3, 4e17], [49, 51]])
def test_log_bins_hold_every_player(sample):
    edges, seen, _ = histogram(50, np.array(sample, np.float64), None, log=True)
    assert (np.diff(edges, prepend=0) > 0).all()
    assert seen.sum() == pytest.approx(1)


@pytest.mark.parametrize(("machine", "ruin"), [(sw.sevens(), 0), (sw.classic(), 0.36502)])
def test_endless_play_shows_who_is_never_ruined(machine, ruin):
    bars = sw.bankroll(machine).plot(kind="final").patches
    assert [bar.get_height() for bar in bars] == pytest.approx([ruin, 1 - ruin], abs=1e-6)
