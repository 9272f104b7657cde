"""The game never freezes, is not lost, and gives each student their own luck."""

import base64
import time

import pytest

import slotwidget as sw
from slotwidget.screens.slot import simulate_tab, snapshot
from slotwidget.screens.slot.ledger import Ledger


@pytest.mark.parametrize(
    ("make", "play", "move"),
    [
        (sw.SlotWidget, lambda w: w.configure(machine="classic"), {"name": "pull"}),
        (sw.MancalaWidget, lambda w: w.game.move("A"), {"name": "move", "hole": "B"}),
    ],
)
def test_a_view_that_missed_an_update_is_sent_the_state(view, make, play, move):
    browser, details = view(w := make()), dict(move)
    name = details.pop("name")
    browser.is_deaf = True
    play(w)
    browser.is_deaf = False
    assert "moved on" in browser.send(name, **details)["error"]
    assert "error" not in browser.send(name, **details)
    assert browser.snapshot["revision"] == w._snapshot["revision"]


@pytest.mark.parametrize(("owner", "name"), [(Ledger, "_count"), (snapshot, "_message")])
def test_an_interrupt_while_publishing_is_made_good(view, monkeypatch, owner, name):
    browser, real = view(w := sw.SlotWidget(weights="1,12(0)")), getattr(owner, name)

    def interrupted(*arguments):
        real(*arguments)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):  # noqa: PT012
        patch.setattr(owner, name, interrupted)
        w.game.pull()
    browser.send("sync")
    assert (browser.snapshot["pulls"], browser.snapshot["seen"]) == ("1", [3])
    assert "error" not in browser.send("pull")


def test_a_command_that_sat_in_the_queue_is_not_carried_out(view):
    browser = view(w := sw.SlotWidget())
    assert browser.send("pull", expires=time.monotonic() - 1)["late"]
    browser.send("pull", expires=time.monotonic() + 600)
    assert w.game.pulls == 1


def test_a_simulation_comes_in_slices_that_change_nothing_in_it(view, monkeypatch):
    terms = {"players": "200", "pulls": "30", "strategy": "kelly"}
    browser = view(sw.SlotWidget("five_reel", seed=1))
    whole = browser.simulate(**terms)
    monkeypatch.setattr(simulate_tab, "_SECONDS_IN_A_SLICE", -1)
    assert browser.send("simulate", **terms)["result"] == {"done": 1 / 30, "run": None}
    assert browser.simulate(**terms) == whole
    assert "cut short" in browser.send("simulate_more", run=7)["error"]


@pytest.mark.parametrize(
    ("command", "details"), [("exit", {}), ("new_game", {}), ("machine", {"machine": "sevens"})]
)
def test_there_is_a_way_back_to_a_game_that_was_ended(view, command, details):
    browser = view(w := sw.SlotWidget(seed=5, weights=5))
    twin = sw.Game(sw.fruit(weights=5), seed=5, max_pulls=999)
    assert w.game.play(7) == twin.play(7)
    assert "no earlier game" in browser.send("back")["error"]
    browser.send(command, **details)
    browser.send("new_game")
    assert browser.snapshot["wayBack"] == f"Fruit machine, {twin.chips} chips after 7 pulls"
    browser.send("back")
    browser.send("pull")
    twin.pull()
    assert (w.games, w.weights, browser.snapshot["wayBack"]) == ((twin,), 5, None)


@pytest.mark.parametrize(
    ("command", "details"), [("exit", {}), ("new_game", {"terms": {"level": "hard"}})]
)
def test_there_is_a_way_back_in_mancala(view, command, details):
    browser = view(w := sw.MancalaWidget())
    w.game.move("E")
    board = w.board
    browser.send(command, **details)
    assert browser.snapshot["wayBack"] == "easy, turn 2"
    browser.send("back")
    assert (w.board, w.level, w.game.over, browser.snapshot["wayBack"]) == (
        board,
        "easy",
        False,
        None,
    )


def test_an_emptied_seed_is_fresh_luck_and_a_typed_zero_carries_on(view):
    def seeds_after(typed):
        browsers = [view(sw.SlotWidget(seed=4)) for _ in range(3)]
        for each in browsers:
            each.send("run", fields={"seed": typed})
            assert each.state["_description"]["fields"]["seed"] == typed
        return {each.widget.game.seed for each in browsers}

    assert (len(seeds_after("")), len(seeds_after("0"))) == (3, 1)


@pytest.mark.parametrize(("seed", "field"), [(None, ""), (12, "12")])
def test_opening_a_game_fills_in_only_a_seed_that_was_chosen(view, seed, field):
    text = view(sw.SlotWidget(seed=seed)).send("download", kind="game")["result"]["text"]
    browser = view(sw.SlotWidget(seed=3))
    browser.send("open", file="g.json", data=base64.b64encode(text.encode()).decode())
    assert browser.state["_description"]["fields"]["seed"] == field


def test_a_mysterys_seed_is_neither_shown_nor_carried_to_a_fair_copy(view):
    puzzle = sw.mystery(sw.classic(), "NJMSV-BHXJN")
    browser = view(w := sw.SlotWidget(puzzle, seed=8))
    assert (w.game.seed, browser.snapshot["seed"]) == (8, None)
    browser.send("run", fields={"seed": "77"})
    assert w.game.seed == 8
    browser.send("machine", machine="classic")
    assert w.game.seed != 8
    browser.send("run", fields={"seed": "77"})
    browser.send("machine", machine="Mystery NJMSV-BHXJN")
    assert (w.machine, w.game.seed != 77) == (puzzle, True)


def test_figures_say_what_they_are(view):
    machine = sw.Machine(
        [["A"], ["A"]], "A A pays 3", returns_stake=True, nudge=True, asks_bet=True
    )
    browser = view(w := sw.SlotWidget(machine, chips=1000))
    browser.send("pull", bet="250")
    assert browser.snapshot["message"]["headline"] == "You win 750 chips, plus your stake of 250!"
    w.game.nudge(0)
    assert browser.send("advice", bet="10")["result"]["advice"] == (
        "A pull at a bet of 10 is worth +30 chips on average."
    )
    browser.send("exit")
    assert browser.snapshot["summary"].startswith("1 pull and 1 follow-up, 2 wins, 0 losses")
