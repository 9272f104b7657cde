"""Many rounds in one step, against one round at a time."""

import math
import random

import numpy as np
import pytest

import slotwidget as sw
from slotwidget.analysis.ruin import finite_horizon
from slotwidget.analysis.ruin.lattice_walk import LatticeWalk
from slotwidget.common import budgets
from tests import brute
from tests.features import plain


def random_terms(seed):
    """Any stake and bet, with follow-ups or free spins, and sometimes a goal."""
    rng = random.Random(seed)
    machine = (
        plain.random_machine(seed)
        if seed % 3 == 0
        else brute.random_machine(seed, follow_ups=seed % 3 == 1)
    )
    bet = rng.choice([1, 1, 3])
    chips = rng.randint(1, 25) * machine.stake * bet + rng.randint(0, 2)
    goal = rng.choice([None, None, chips * 3, chips + 300 * bet, 10**6])
    return {"machine": machine, "chips": chips, "bet": bet, "goal": goal, "strategy": "best"}


@pytest.mark.parametrize("seed", range(90))
def test_blocks_agree_with_sending_each_balance_to_each_outcome(seed, monkeypatch):
    terms, levels = random_terms(seed) | {"pulls": 23}, [0.03, 0.41, 0.93]
    if terms["machine"].free_spins and len(sw.odds(terms["machine"]).distribution) > 300:
        terms["machine"] = plain.TWO_REELS
    with monkeypatch.context() as patch:
        patch.setattr(LatticeWalk, "_cheapest", lambda *_: (0, 2 + seed % 8))
        quick = sw.bankroll(**terms)
        bands = quick.bands(levels)
    monkeypatch.setattr(finite_horizon, "is_dense", lambda _: False)
    monkeypatch.setattr(budgets, "SPARSE_WALK_CELLS", math.inf)
    slow = sw.bankroll(**terms)
    for name in ("ruin", "success", "mean", "duration"):
        assert getattr(quick, name) == pytest.approx(getattr(slow, name), rel=1e-10, abs=1e-11)
    assert quick._outlook.spent == pytest.approx(slow._outlook.spent)
    assert quick.to_frame().sub(slow.to_frame(), fill_value=0).abs().sum().item() < 1e-10
    assert bands.to_numpy() == pytest.approx(slow.bands(levels).to_numpy(), abs=1e-11)
    assert quick.cut_off < 1e-10


@pytest.mark.parametrize(
    ("machine", "terms", "most_steps"),
    [
        (sw.classic(), {}, 100),
        (sw.classic(), {"goal": 100_000}, 100),
        (sw.fruit(), {"strategy": "best"}, 100),
        (sw.five_reel(), {}, 200),
        (sw.three_stars(), {}, 100),
    ],
)
def test_a_long_walk_takes_blocks_and_loses_nothing(machine, terms, most_steps):
    outlook = sw.bankroll(machine, pulls=1000, **terms)
    assert len(outlook._outlook.snapshots) < most_steps
    assert outlook.distribution.sum() == pytest.approx(1, abs=1e-10)
    if "strategy" not in terms:  # Wald's identity
        assert outlook.mean - machine.chips == pytest.approx(
            outlook.duration * sw.odds(machine).gain
        )


@pytest.mark.parametrize("terms", [{}, {"goal": 300}, {"goal": 300, "bet": "bold"}])
def test_bands_take_no_step_that_has_been_taken(terms, monkeypatch):
    outlook = sw.bankroll(sw.classic(), pulls=300, **terms)
    further = outlook.bands(pulls=320)
    monkeypatch.setattr(type(outlook._outlook.snapshots[0]), "_step", None)
    assert outlook.bands().to_numpy() == pytest.approx(further.to_numpy()[:301])
    assert outlook.bands(pulls=7).to_numpy() == pytest.approx(further.to_numpy()[:8])


def test_bands_go_on_from_the_end_of_snapshots_that_did_not_fit(monkeypatch):
    whole = sw.bankroll(sw.classic(), pulls=600).bands()
    monkeypatch.setattr(budgets, "SNAPSHOT_CELLS", 8000)
    assert sw.bankroll(sw.classic(), pulls=600).bands().to_numpy() == pytest.approx(
        whole.to_numpy()
    )


@pytest.mark.parametrize(
    ("machine", "terms"),
    [
        (sw.three_stars(), {"chips": 11, "goal": 30, "bet": 2}),
        (sw.five_reel(), {"chips": 33, "goal": 77}),
        (sw.many_ways(), {"chips": 50, "goal": 150}),
    ],
)
def test_play_to_a_goal_that_many_prizes_pass_is_a_very_long_walk(machine, terms):
    ended, long = (sw.bankroll(machine, pulls=pulls, **terms) for pulls in (None, 3000))
    assert ended.to_frame().sub(long.to_frame(), fill_value=0).abs().sum().item() < 1e-10
    assert ended.duration == pytest.approx(long.duration)


def test_kelly_reaches_a_goal_of_ten_thousand():
    terms = {"machine": sw.classic(), "goal": 10_000, "bet": "kelly"}
    outlook = sw.bankroll(**terms)
    assert (outlook.ruin, outlook.duration) == pytest.approx(
        (0.407110517392, 693.14679893), abs=1e-8
    )
    assert sw.simulate(**terms, pulls=2500, players=1000, seed=1).ruin == pytest.approx(
        0.407, abs=0.05
    )


@pytest.mark.parametrize("seed", range(36))
def test_simulated_batches_are_unbiased(seed):
    terms = random_terms(seed) | {"pulls": 400}
    terms["chips"] *= 1 + 2 * (seed % 2)
    if sw.odds(terms["machine"]).rtp > 2:
        terms["machine"] = sw.fruit() if seed % 2 else sw.three_stars()
    run = sw.simulate(players=8000, seed=1, **terms).to_frame().dropna()
    assert (
        (run.estimate - run.exact).abs() <= 4 * run.standard_error + 5e-4 * (1 + run.exact.abs())
    ).all()


def test_simulated_paths_follow_the_exact_bands():
    bands = sw.bankroll(sw.classic(), pulls=1000).bands([0.5, 0.75])
    runs = [
        sw.simulate(sw.classic(), pulls=1000, players=3000, seed=n)._sample for n in range(1, 41)
    ]
    paths, edges = np.hstack([run.paths for run in runs]), bands.loc[runs[0].players.times]
    assert (paths[10:] <= edges[[0.75]].to_numpy()[10:]).mean(axis=1) == pytest.approx(
        0.75, abs=0.05
    )
    assert (paths == 0).mean(axis=1) == pytest.approx(edges["ruin"].to_numpy(), abs=0.05)
