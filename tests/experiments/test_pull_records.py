"""`ask(seen=…)` and `goodness_of_fit` read the same records of pulls."""

import io

import pandas as pd
import pytest

import slotwidget as sw
from slotwidget.files.game_file import moves_to_csv

SIGNED = sw.Machine([{"-1": 1, "+2": 3}] * 2, name="Signed")  # which the move log escapes


def rival_of(machine):
    first = machine.reels[0]
    heavier = sw.Reel(first.strip, [weight + at % 2 for at, weight in enumerate(first.weights)])
    return machine.replace(reels=[heavier, *machine.reels[1:]])


@pytest.mark.parametrize(
    "machine", [sw.classic(), sw.fruit(), sw.three_stars(), SIGNED], ids=lambda each: each.name
)
def test_the_move_log_is_as_good_as_the_game(machine):
    game = sw.Game(machine, chips=5000, seed=1)
    game.play(150)
    if machine.nudge:
        game.nudge([0])
    assert any(move.free_spins for move in game.moves) == bool(machine.free_spins)
    log = pd.read_csv(io.StringIO(moves_to_csv(game)))
    source = sw.one_of({"ours": machine, "rival": rival_of(machine)})
    from_the_game = sw.ask(source, "P(machine is ours)", seen=game).value
    assert 0.5 < from_the_game < 1
    assert sw.ask(source, "P(machine is ours)", seen=log).value == from_the_game
    assert sw.goodness_of_fit(log, machine).statistic == sw.goodness_of_fit(game).statistic


def test_a_pool_that_holds_one_game_twice_counts_its_pulls_once():
    game = sw.Game(sw.coins(1), seed=1)
    game.play(7)
    pulls = sw.Pool({"Student 1": game, "Student 2": game}).to_frame()
    coin = sw.one_of({"fair": sw.coins(1), "bent": sw.coins(1, heads=0.75)})
    once, twice = (sw.ask(coin, "P(machine is bent)", seen=each) for each in (game, pulls))
    assert twice.value == once.value
