from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import slotwidget as sw
from slotwidget.common.watched import state_of
from slotwidget.screens.slot.ledger import Ledger


def test_a_command_from_a_view_that_is_behind_is_refused(view):
    w = sw.SlotWidget()
    browser = view(w)
    seen = browser.snapshot["revision"]
    browser.send("pull")
    browser.send("undo")
    assert "moved on" in browser.send("pull", revision=seen)["error"]
    assert w.game.pulls == 0


@pytest.mark.parametrize(
    ("name", "details", "cause"),
    [
        ("pull", {"bet": "lots"}, "whole number, not 'lots'"),
        ("pull", {"bet": "1,000"}, "Bet 50 at most"),
        ("nudge", {"reels": []}, "at least one reel"),
        ("add_chips", {"chips": "-4"}, "at least 1"),
        ("machine", {"machine": "nope"}, "Unknown machine"),
        ("cheat", {}, "Unknown command"),
    ],
)
def test_a_failed_command_says_why_and_changes_nothing(view, name, details, cause):
    browser = view(sw.SlotWidget())
    before = browser.snapshot
    assert cause in browser.send(name, **details)["error"]
    assert browser.snapshot == before


def test_a_broken_observer_is_reported_and_the_next_move_works(view):
    w = sw.SlotWidget(paytable=0)
    browser = view(w)
    w.observe(lambda change: 1 / (change.new - 49), "chips")
    assert "ZeroDivisionError" in browser.send("pull")["error"]
    assert browser.snapshot["chips"] == "49"
    assert "error" not in browser.send("pull")


def test_only_a_single_new_move_is_animated(view):
    browser = view(sw.SlotWidget())
    commands = [("pull", {}), ("nudge", {"reels": [1]}), ("undo", {}), ("play", {"pulls": 5})]
    spins = [browser.send(name, **args) and browser.snapshot["spins"] for name, args in commands]
    assert spins == ["pull", "nudge", None, None]


def test_the_menu_keeps_a_users_own_machine(view):
    own = sw.classic(jackpot=36)
    w = sw.SlotWidget(own)
    browser = view(w)
    browser.send("machine", machine="sevens")
    browser.send("machine", machine=browser.state["_description"]["menu"][-1]["key"])
    assert w.machine == own


def test_run_applies_every_field_and_an_empty_one_is_its_default(view):
    w = sw.SlotWidget(credit=7)
    fields = {"symbols": "cards", "weights": "5", "paytable": "1...5", "credit": " ", "seed": "9"}
    assert view(w).send("run", fields=fields | {"max_pulls": "1,500"})["result"] == {}
    assert w.game.machine == sw.fruit("cards", weights=5, paytable=[1, 2, 3, 4, 5])
    assert (w.chips, w.weights, w.game.seed, w.game.max_pulls) == (50, 5, 9, 1500)


def test_run_keeps_a_value_that_its_field_cannot_spell(view):
    w = sw.SlotWidget(symbols=["a, b", "c"])
    browser = view(w)
    browser.send("run", fields=browser.state["_description"]["fields"] | {"credit": "5"})
    assert (w.symbols, w.chips) == (["a, b", "c"], 5)


def test_each_bad_field_gets_its_message_and_the_game_is_untouched(view):
    w = sw.SlotWidget()
    game = w.game
    reply = view(w).send("run", fields={"weights": "(" * 5000, "credit": "ten", "seed": "3"})
    assert set(reply["result"]) == {"weights", "credit"}
    assert (w.game, w.seed) == (game, 0)


def test_continue_adds_the_credit_but_will_not_change_the_machine(view):
    w = sw.SlotWidget()
    game, browser = w.game, view(w)
    assert browser.send("continue", fields={"credit": "10"})["result"] == {}
    assert "Press Run" in browser.send("continue", fields={"weights": "5"})["result"]["weights"]
    assert (w.game, w.chips) == (game, 60)


def test_a_mended_payment_list_is_a_notice_in_the_dialog_and_a_warning_in_python(view):
    browser = view(sw.SlotWidget())
    browser.send("run", fields={"paytable": "5,5,20,12(5)"})
    assert "read as 5,5,20,5" in browser.snapshot["notices"][0]
    with pytest.warns(UserWarning, match="read as") as caught:
        sw.SlotWidget(paytable="5,5,20,12(5)")
    assert len(caught) == 1


@given(st.lists(st.lists(st.sampled_from(["pull()", "undo()", "nudge(0)", "add_chips(3)"]))))
def test_the_ledger_agrees_with_a_fresh_look_at_the_moves(batches):
    game = sw.Game(sw.fruit(weights=4), seed=1)
    ledger = Ledger(state_of(game))
    for batch in batches:
        for move in batch:
            with suppress(sw.SlotError):
                eval(f"game.{move}")
        ledger.catch_up()
        frame = game.to_frame()
        balances = {0: 50} | dict(zip(frame.pull, frame.chips, strict=True))
        assert ledger.points() == (list(balances), list(balances.values()))
