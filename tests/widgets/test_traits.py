import gc
import json
import sys
import threading
import weakref

import ipywidgets
import numpy as np
import pytest

import slotwidget as sw


def test_defaults():
    w = sw.SlotWidget()
    assert (w.game.machine, w.chips, w.game.max_pulls) == (sw.fruit(), 50, 999)
    assert (w.credit, w.seed, w.display) == (None, 0, ["summary"])
    assert sw.SlotWidget("sevens").game.max_pulls is None


def test_a_seed_gives_the_same_spins_as_a_game():
    assert sw.SlotWidget(seed=4).game.play(30) == sw.Game(sw.fruit(), seed=4).play(30)


def test_chips_is_the_live_balance_and_credit_opens_each_game():
    w = sw.SlotWidget(chips=20)
    w.chips = 5
    w.credit = 30
    assert [(move.kind, move.added) for move in w.game.moves] == [("set_chips", -15)]
    assert (w.chips, w.new_game().chips, w.chips) == (5, 30, 30)
    assert sw.SlotWidget(chips=20).credit == 20


@pytest.mark.parametrize(
    "change",
    [
        {"machine": "classic"},
        {"seed": 2},
        {"symbols": "cards"},
        {"weights": np.arange(13)},
        {"paytable": "any 2 alike pays 1"},
        {"shuffle": 2},
    ],
)
def test_design_options_start_a_new_game_and_keep_the_old_one(change):
    w = sw.SlotWidget()
    old = w.game
    old.pull()
    w.configure(**change)
    assert w.games == (old, w.game)
    assert w.game.pulls == 0


def test_max_pulls_and_display_apply_at_once(view):
    w = sw.SlotWidget("classic")
    game, browser = w.game, view(w)
    game.play(2)
    w.configure(max_pulls=2, display=["lines"])
    assert w.game is game
    assert browser.snapshot["over"]
    assert "Pull 2" in browser.snapshot["log"]


def test_switching_machines_resets_their_options():
    w = sw.SlotWidget(symbols="cards", credit=9, seed=3)
    w.machine = "sevens"
    assert (w.symbols, w.credit, w.chips, w.seed) == (None, None, 2000, 3)


def test_options_are_laid_over_any_machine():
    w = sw.SlotWidget("classic", weights={"bar": 5}, paytable="BAR - - pays 2")
    assert w.game.machine.reels[0].weights == (1, 1, 1, 1, 1, 5)
    assert w.game.machine.paytable == "BAR - - pays 2"
    own = sw.SlotWidget(sw.fruit(diagonals=True), symbols="cards")
    assert own.game.machine == sw.fruit("cards", diagonals=True)


def test_seed_zero_carries_on_from_the_last_game():
    def next_seed(pulls):
        w = sw.SlotWidget(seed=1)
        w.game.play(pulls)
        w.seed = 0
        return w.game.seed

    assert next_seed(3) == next_seed(3) != next_seed(4)


@pytest.mark.parametrize(
    ("traits", "cause"),
    [
        ({"credits": 5}, "Did you mean 'credit'"),
        ({"machine": "clasic"}, "Did you mean 'classic'"),
        ({"machine": sw.classic}, "add brackets"),
        ({"machine": "classic", "symbols": "cards"}, "applies to the fruit machine"),
        ({"machine": "classic", "paytable": 5}, "takes pay table text"),
        ({"weights": "999999999(999999999(1))"}, "at most 10,000"),
        ({"chips": -1}, "at least 0"),
        ({"seed": 1.5}, "whole number"),
        ({"display": ["everything"]}, "display level"),
        ({"animate": "yes"}, "True or False"),
    ],
)
def test_a_bad_option_changes_nothing(traits, cause, view):
    w = sw.SlotWidget(seed=1)
    game, state, browser = w.game, w.get_state(), view(w)
    with pytest.raises(sw.SlotError, match=cause):
        w.configure(max_pulls=5, **traits)
    assert (w.game, w.get_state(), game.max_pulls) == (game, state, 999)
    assert browser.replies[-1]["error"]
    game.pull()
    assert browser.snapshot["pulls"] == "1"
    with pytest.raises(sw.SlotError, match=cause):
        sw.SlotWidget(**traits)


def test_links_work_both_ways(view):
    w = sw.SlotWidget(seed=1)
    balance, number = ipywidgets.IntText(), ipywidgets.IntSlider(5, min=4, max=13)
    ipywidgets.link((w, "chips"), (balance, "value"))
    ipywidgets.link((number, "value"), (w, "weights"))
    balance.value = 70
    view(w).send("pull")
    assert balance.value == w.game.chips == 69 + w.game.moves[-1].prize
    w.weights = 9
    assert (number.value, balance.value, len(w.game.machine.symbols)) == (9, 50, 9)
    w.machine = "sevens"
    assert (number.value, balance.value) == (9, 2000)


def test_interact_drives_the_options():
    w = sw.SlotWidget()
    controls = ipywidgets.interactive(w.configure, weights=(4, 13))
    controls.children[0].value = 11
    assert len(w.game.machine.symbols) == 11


def test_observers_see_each_change_once_and_may_change_things_themselves():
    w, seen = sw.SlotWidget(sw.Machine([["A"]], "A pays 0"), chips=1), []
    w.observe(lambda change: seen.append((change.old, change.new)), "chips")
    w.observe(lambda change: change.new or w.game.add_chips(5), "chips")
    w.game.pull()
    assert seen == [(1, 0), (0, 5)]


def test_a_list_changed_in_place_counts_when_it_is_assigned_back():
    w = sw.SlotWidget(weights=[1] * 13)
    weights = w.weights
    weights[0] = 5
    w.weights = weights
    assert len(w.game.machine.reels[0].strip) == 17


def test_traits_set_in_the_browser(view):
    w = sw.SlotWidget()
    browser = view(w)
    browser.set(symbols="cards")
    browser.set(chips=7)
    browser.set(weights=99)
    assert ("Ace" in browser.state["_description"]["symbols"], w.game.chips) == (True, 7)
    assert (w.weights, browser.state["weights"]) == (None, None)
    assert "at most 13" in browser.replies[-1]["error"]


def test_large_integers_travel_as_text(view):
    big = 2**60 + 1
    w = sw.SlotWidget("sevens", chips=big, seed=big)
    browser = view(w)
    assert browser.state["chips"] == browser.state["seed"] == browser.snapshot["seed"] == str(big)
    browser.send("pull", bet=str(big))
    assert w.game.moves[0].cost == big


def test_synced_state_is_bounded():
    w = sw.SlotWidget(chips=10**6, max_pulls=10**6, display="summary lines reels transcript")
    w.game.play(10_000)
    state = w.get_state()
    assert len(state.pop("_esm").encode()) < 120_000
    assert len(json.dumps(state)) < 16_000


def test_the_repr_is_stable_and_the_fallback_shows_reels_and_chips():
    w = sw.SlotWidget(symbols=["<b>", "<i>"], seed=1, chips=42)
    shown, _ = w._repr_mimebundle_()
    assert shown["text/plain"] == "<SlotWidget 'Fruit machine': 42 chips after 0 pulls>"
    assert "42 chips" in shown["text/html"]
    assert shown["text/html"].count("&lt;") == 9


def test_a_closed_widget_is_freed_though_its_game_lives_on():
    w = sw.SlotWidget()
    game, reference = w.game, weakref.ref(w)
    w.close()
    del w
    gc.collect()
    assert reference() is None
    assert game.pull().cost == 1


def test_the_chips_balance_with_two_threads_in_one_game(view):
    w = sw.SlotWidget("classic", chips=10_000)
    browser, interval = view(w), sys.getswitchinterval()
    clicks = threading.Thread(target=lambda: [browser.send("pull") for _ in range(300)])
    sys.setswitchinterval(1e-5)
    try:
        clicks.start()
        for _ in range(300):
            w.game.play(3)
        clicks.join()
    finally:
        sys.setswitchinterval(interval)
    frame = w.game.to_frame()
    assert len(frame) == 900 + sum("error" not in reply for reply in browser.replies)
    assert browser.state["chips"] == w.chips == 10_000 + (frame.prize - frame.cost).sum()
