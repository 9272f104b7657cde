import copy
import os
import subprocess
import sys
from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import slotwidget as sw
from tests.brute import random_machine, seed_showing

ALWAYS_TWO = sw.Machine([["A"]], "A pays 2")
NEVER = sw.Machine([["A"], ["A", "B"]], "B - pays 2", nudge=True)
SEED_ONE_STOPS = [(0, 0, 6), (5, 2, 6), (4, 6, 4), (3, 5, 5), (5, 5, 2), (4, 5, 2)]


def test_classic_worked_example():
    game = sw.Game(
        sw.classic(), chips=47, seed=seed_showing(sw.classic(), "CHERRY", "CHERRY", "ORANGE")
    )
    move = game.pull()
    assert (move.kind, move.cost, move.prize, move.chips, game.chips) == ("pull", 1, 5, 51, 51)


@pytest.mark.parametrize(
    ("returns_stake", "line", "left"),
    [(True, "424", 2300), (False, "424", 2200), (True, "777", 3000), (True, "234", 1900)],
)
def test_sevens_worked_examples(returns_stake, line, left):
    machine = sw.sevens(returns_stake)
    assert sw.Game(machine, seed=seed_showing(machine, *line)).pull(100).chips == left


def test_exactly_the_stake_is_enough():
    assert sw.Game(ALWAYS_TWO, chips=1).pull().chips == 2


def test_a_prize_below_the_stake_is_a_win():
    assert sw.Game(ALWAYS_TWO.replace(stake=5)).play(1) == sw.Summary(1, 1, 0, 47, 0)


def test_play_stops_when_the_chips_run_out_and_a_top_up_revives_the_game():
    game = sw.Game(NEVER, chips=3)
    assert game.play(100) == game.play(5) == sw.Summary(3, 0, 3, 0, 0)
    assert game.over
    game.add_chips(1)
    assert not game.over


def test_a_nudge_moves_the_chosen_reels_down_one_place():
    game = sw.Game(sw.fruit(), seed=1)
    before = list(zip(*game.window, strict=True))
    after = list(zip(*game.nudge([2, 0]).window, strict=True))
    assert (after[0][1:], after[1], after[2][1:]) == (before[0][:2], before[1], before[2][:2])


def test_a_respin_holds_the_other_reels():
    landings = Counter()
    for seed in range(1, 200):
        game = sw.Game(sw.fruit(), seed=seed)
        pulled, respun = game.pull().stops, game.respin([1]).stops
        assert respun[::2] == pulled[::2]
        landings[(respun[1] - pulled[1]) % 7] += 1
    assert len(landings) == 7


def test_the_opening_window_pays_nothing_but_every_winning_row_pays_after_a_follow_up():
    game = sw.Game(sw.fruit(weights="1,12(0)"))
    assert game.chips == 50
    assert game.nudge(0).prize == 15


def test_a_follow_up_keeps_its_pulls_bet():
    game = sw.Game(sw.fruit(weights="1,12(0)"))
    game.pull(4)
    move = game.respin([0])
    assert (move.cost, move.prize) == (4, 60)


def test_the_last_pull_still_has_its_follow_up():
    game = sw.Game(sw.fruit(), max_pulls=2)
    game.play(5)
    assert (game.pulls, game.over) == (2, False)
    game.nudge([0])
    assert game.over


@pytest.mark.parametrize(
    ("before", "move", "cause"),
    [
        ("pass", "g.pull(0)", "at least 1"),
        ("pass", "g.pull(1.5)", "whole number"),
        ("pass", "g.pull(True)", "whole number"),
        ("pass", "g.pull(10**5000)", "at most"),
        ("pass", "g.pull(11)", "table limit of 10"),
        ("g.set_chips(4)", "g.pull(5)", "Bet 4 at most"),
        ("g.set_chips(4)", "g.play(3, 5)", "Bet 4 at most"),
        ("g.set_chips(0)", "g.pull()", "Add chips"),
        ("g.pull(5); g.set_chips(4)", "g.nudge([0])", "costs 5 chips"),
        ("g.play(3)", "g.pull()", "maximum of 3 pulls"),
        ("g.nudge([0])", "g.nudge([0])", "Only one nudge or respin"),
        ("g.respin([0]); g.add_chips(1)", "g.nudge([0])", "Only one nudge or respin"),
        ("pass", "g.nudge([])", "at least one reel"),
        ("pass", "g.nudge([0, 1, 2])", "every reel"),
        ("pass", "g.nudge([0, 0])", "twice"),
        ("pass", "g.respin([3])", "no reel 3"),
        ("pass", "g.respin([-1])", "no reel -1"),
        ("pass", "g.add_chips(-1)", "at least 1"),
        ("pass", "g.undo()", "nothing to undo"),
        ("g.pull(); g.quit()", "g.pull()", "has ended"),
        ("g.pull(); g.quit()", "g.undo()", "has ended"),
    ],
)
def test_a_refused_move_says_why_and_changes_nothing(before, move, cause):
    game = sw.Game(sw.fruit().replace(max_bet=10), seed=1, max_pulls=3)
    exec(before, {"g": game})
    state = (game.summary(), game.moves, game.stops)
    with pytest.raises(sw.SlotError, match=cause):
        exec(move, {"g": game})
    assert (game.summary(), game.moves, game.stops) == state


def test_moves_that_a_game_does_not_offer():
    game = sw.Game(sw.classic(), allow_undo=False)
    game.pull()
    with pytest.raises(sw.SlotError, match="has no nudge"):
        game.nudge([0])
    with pytest.raises(sw.SlotError, match="switched off"):
        game.undo()


def test_a_seed_keeps_its_spins():
    game = sw.Game(sw.fruit(), seed=1)
    stops = [game.stops, *(game.pull().stops for _ in range(4)), game.respin([0, 1]).stops]
    assert stops == SEED_ONE_STOPS


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_a_seed_keeps_its_spins_under_any_hash_seed(hash_seed):
    code = (
        "import slotwidget as sw; g = sw.Game(sw.fruit(), seed=1);"
        "print([g.stops, *(g.pull().stops for _ in range(4)), g.respin([0, 1]).stops])"
    )
    env = os.environ | {"PYTHONHASHSEED": hash_seed}
    printed = subprocess.check_output([sys.executable, "-c", code], env=env, text=True)
    assert printed.strip() == str(SEED_ONE_STOPS)


def test_neither_undo_nor_follow_ups_change_later_pulls():
    game = sw.Game(sw.fruit(), seed=5)
    first = [game.pull().stops for _ in range(3)]
    assert [game.undo().stops for _ in range(3)] == first[::-1]
    again = []
    for _ in range(3):
        game.respin([0, 2])
        again.append(game.pull().stops)
    assert again == first
    assert game.summary().undos == 3


def test_a_game_that_seeds_itself_can_be_replayed_and_zero_warns():
    with pytest.warns(UserWarning, match="seed=0"):
        game = sw.Game(sw.classic(), seed=0)
    assert game.seed > 0
    assert sw.Game(sw.classic(), seed=game.seed).play(40) == game.play(40)
    assert len({sw.Game(sw.classic()).seed for _ in range(3)}) > 1


def test_a_long_game_follows_the_weights_and_can_be_copied():
    weights = {"A": 0.1, "B": 0, "C": 0.2, "D": 0.7}
    game = sw.Game(sw.Machine([weights] * 2, "- - pays 1"), seed=1)
    game.play(100_000)
    frame = game.to_frame()
    shares = frame.value_counts(["reel_0", "reel_1"], normalize=True)
    assert len(frame) == 100_000
    assert len(shares) == 9
    for (first, second), share in shares.items():
        assert share == pytest.approx(weights[first] * weights[second], rel=0.1)


def test_a_copy_goes_its_own_way():
    game = sw.Game(ALWAYS_TWO)
    game.play(3000)
    twin = copy.deepcopy(game)
    twin.undo()
    assert (game.pulls, twin.pulls) == (3000, 2999)


MOVES = st.one_of(
    st.tuples(st.sampled_from(["pull", "add_chips", "set_chips", "play"]), st.integers(-1, 9)),
    st.tuples(st.sampled_from(["nudge", "respin"]), st.lists(st.integers(0, 2), max_size=2)),
    st.just(("undo",)),
)


@given(st.integers(1, 500), st.lists(MOVES, max_size=30))
def test_the_chips_always_balance(seed, moves):
    machine = random_machine(seed, follow_ups=True)
    game = sw.Game(machine, chips=20, seed=seed)
    for name, *arguments in moves:
        with suppress(sw.SlotError):
            getattr(game, name)(*arguments)
    frame, summary = game.to_frame(), game.summary()
    assert game.chips == 20 + frame.added.sum() - frame.cost.sum() + frame.prize.sum() >= 0
    assert summary.wins + summary.losses == (frame.cost > 0).sum()
    assert summary.pulls == (frame.kind == "pull").sum()
    assert all(move.prize == machine.prize(move.stops) * move.bet for move in game.moves)


def test_the_plot_shows_each_balance_under_a_title_that_stays_text():
    game = sw.Game(ALWAYS_TWO.replace(name=r"$\oops$"))
    game.play(2)
    ax = game.plot()
    ax.figure.canvas.draw()
    assert list(ax.lines[-1].get_ydata()) == [50, 51, 52]
