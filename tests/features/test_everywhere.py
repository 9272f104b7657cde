"""A whole pull is the same thing to every part of the package."""

import json
import pickle
from collections import Counter
from fractions import Fraction

import pytest
from click.testing import CliRunner

import slotwidget as sw
from slotwidget.terminal.cli import main
from tests.brute import SAMPLES, seed_showing
from tests.features import plain
from tests.features.plain import TWO_REELS

STARS = seed_showing(sw.three_stars(), "Star", "Star", "Star")


@pytest.mark.parametrize("seed", range(25))
def test_a_pull_plays_all_its_free_spins_and_is_saved_whole(seed, tmp_path):
    machine = plain.random_machine(seed)
    game = sw.Game(machine, seed=seed + 1, chips=1000)
    game.play(20, bet=2)
    for move in (*game.moves, game.pull(2)):
        prize, due = plain.spin(machine, move.stops)
        for spin in move.free_spins:
            assert due
            won, more = plain.spin(machine, spin.stops, free=True)
            assert (spin.prize, spin.awarded) == (2 * won, more)
            prize, due = prize + won, due - 1 + more
        assert (move.prize, due) == (2 * prize, 0)
    assert game.chips == 1000 + sum(move.prize - move.cost for move in game.moves)

    sw.save_game(game, tmp_path / "game.json")
    sw.save_machine(machine, tmp_path / "machine.toml")
    assert sw.load_game(tmp_path / "game.json") == game == pickle.loads(pickle.dumps(game))
    assert sw.load_machine(tmp_path / "machine.toml") == machine


def test_one_undo_takes_back_the_lot():
    game = sw.Game(sw.three_stars(), seed=STARS)
    move = game.pull()
    assert len(move.free_spins) >= 9
    assert (game.undo(), game.chips, game.pull()) == (move, 50, move)
    assert f"Free spin {len(move.free_spins)} of {len(move.free_spins)}" in game.report("lines")


def test_files_of_format_2_keep_their_meaning():
    machine = sw.load_machine(SAMPLES / "format-2-machine.toml")
    assert machine.free_spins["awards"] == {2: 2, 3: 4}
    assert sw.odds(machine).rtp * machine.stake == plain.moments(machine)[0]
    game = sw.load_game(SAMPLES / "format-2-game.json")  # which checks its recorded balance
    assert game.machine == machine
    assert sum(len(move.free_spins) for move in game.moves) > 20


def test_only_a_machine_that_needs_format_2_is_saved_in_it(tmp_path):
    for machine, version in ((sw.five_reel(), 1), (sw.many_ways(), 2)):
        sw.save_machine(machine, path := tmp_path / "machine.toml")
        sw.save_game(sw.Game(machine), tmp_path / "game.json")
        assert path.read_text().startswith(f"format = {version}\n")
        assert json.loads((tmp_path / "game.json").read_text())["format"] == version
    path.write_text(path.read_text().replace("format = 2", "format = 1"))
    with pytest.raises(sw.SlotError, match="Set format to 2"):
        sw.load_machine(path)


def test_bankroll_and_simulate_take_the_whole_pull():
    prizes, balances = plain.low_totals(TWO_REELS, 120), {3: 1.0}
    for _ in range(12):
        following = Counter({0: balances.pop(0, 0)})
        for balance, chance in balances.items():
            for prize, then in enumerate(prizes):
                following[balance - 1 + prize] += chance * then
        balances = following
    fate = sw.bankroll(TWO_REELS, chips=3, pulls=12)
    assert fate.distribution[:40] == pytest.approx([balances[n] for n in range(40)], abs=1e-10)
    assert sw.bankroll(TWO_REELS, chips=3).duration == pytest.approx(3 / (1 - 5 / 6))
    for terms in ({}, {"goal": 9}, {"goal": 9, "bet": "bold"}):
        run = sw.simulate(TWO_REELS, chips=3, pulls=12, players=20_000, seed=1, **terms).to_frame()
        assert ((run.estimate - run.exact).abs() < 4 * run.standard_error).all()


@pytest.mark.parametrize("rule", [None, 0])
def test_tune_counts_the_free_spins(rule):
    tuned = sw.tune(sw.three_stars(), rtp=1.5, rule=rule)
    assert tuned.free_spins == sw.three_stars().free_spins
    assert float(sw.odds(tuned).rtp) == pytest.approx(1.5, abs=0.005)


def test_ask_is_about_the_paid_spin_and_says_so():
    answer = sw.ask(TWO_REELS, "E(prize)")
    assert answer.value == Fraction(1, 2)
    assert "of the paid spin" in answer._repr_html_()
    assert "paid spin alone" in answer._repr_html_()
    assert sw.ask(TWO_REELS, "P(win or free_spins > 0)").value == sw.odds(TWO_REELS).hit_rate
    assert (
        sw.ask(sw.many_ways(), "P(free_spins > 0)").value
        == sw.odds(sw.many_ways()).free_spins.chance
    )
    with pytest.raises(sw.SlotError, match="no free spins here"):
        sw.ask(sw.classic(), "E(free_spins)")


@pytest.mark.parametrize("seed", range(15))
def test_ask_agrees_with_brute_force(seed):
    if (machine := plain.random_machine(seed)).free_spins:
        assert sw.ask(machine, "prize, free_spins").distribution == +plain.outcomes(machine)
    else:
        assert sw.ask(machine, "E(prize)").value == plain.moments(machine)[0]


def test_the_test_of_fit_takes_the_whole_pull():
    game = sw.Game(TWO_REELS, seed=1, chips=10**4)
    game.play(3000)
    assert sw.goodness_of_fit(game, by="prize").p_value > 0.05
    assert sw.goodness_of_fit(game, by="free_spins").p_value > 0.05
    meaner = TWO_REELS.replace(free_spins={**TWO_REELS.free_spins, "awards": {2: 2}})
    assert sw.goodness_of_fit(game, meaner, by="prize").p_value < 0.01


def test_no_students_free_spins_go_on_for_ever(tmp_path):
    sw.save_machine(
        TWO_REELS.replace(free_spins={"scatter": "S", "awards": {2: 15}}), tmp_path / "m.toml"
    )
    (tmp_path / "w.toml").write_text(
        'format = 1\ntitle = "T"\nmachine = "m.toml"\nvary = ["weights"]\n'
        'question = [{ask = "E(free_spins)"}]'
    )
    sheet = sw.load_worksheet(tmp_path / "w.toml")
    assert max(sheet.paper(f"s{number}").answers[0] for number in range(20)) > 1


def test_the_terminal_shows_each_free_spin():
    move = sw.Game(sw.three_stars(), seed=STARS).pull()
    shown = CliRunner().invoke(main, f"play three_stars --seed {STARS}", input="p\nx\n").output
    assert shown.count("prizes ×2") == len(move.free_spins)
    assert f"0 left, {move.prize} chips so far." in shown
    sheet = json.loads(CliRunner().invoke(main, "odds three_stars --json").output)
    assert sheet["free_spins"]["share"] == "13/27"
