"""The Play tab says what happened, and keeps the games that were played."""

import re

import pytest

import slotwidget as sw
from tests.brute import seed_showing


def send_all(browser, *commands):
    for command in commands:
        assert "error" not in browser.send(command)


def test_a_game_that_is_taken_up_again_is_not_announced_as_new_pulls(view):
    browser = view(w := sw.SlotWidget("classic", seed=1))
    send_all(browser, "pull", "undo", "pull", "undo", "pull", "exit", "back")
    assert browser.snapshot["message"]["headline"] == "Carrying on after 1 pull"
    w.game.play(4)
    assert browser.snapshot["message"]["headline"].startswith("4 pulls: ")

    w.game = sw.Game("classic", seed=1)
    assert browser.snapshot["message"]["headline"] == "Ready to play"
    (other := sw.Game("classic", seed=1)).pull()
    w.game = other
    assert (browser.snapshot["pulls"], browser.snapshot["spins"]) == ("1", None)


@pytest.mark.parametrize("first", ["classic", sw.classic()])
def test_each_machine_in_the_menu_keeps_its_game_until_it_is_ended(view, first):
    browser, games = view(w := sw.SlotWidget(first, credit=70)), {}
    for pulls, name in enumerate(["classic", "sevens", "dice"], start=1):
        browser.send("machine", machine=name)
        w.game.play(pulls)
        games[name] = w.game
    for name in ("classic", "dice", "sevens", "classic", "classic"):
        browser.send("machine", machine=name)
        assert w.game is games[name]
    assert (w.credit, len(w.games)) == (70, 3)

    browser.send("exit")
    browser.send("machine", machine="dice")
    browser.send("machine", machine="classic")
    assert (w.game.pulls, w.game.over) == (0, False)


def test_a_design_and_the_machine_that_it_edits_keep_their_own_games(view):
    browser = view(w := sw.SlotWidget("classic", stake=2, name="Mine"))
    w.game.play(3)
    browser.send("machine", machine="classic")
    assert w.game.pulls == 0
    browser.send("machine", machine="Mine")
    assert (w.game.pulls, w.stake) == (3, 2)


@pytest.mark.parametrize(
    "idling", [["exit"], ["exit", "new_game"], ["add_chips", "new_game"], ["pull", "undo", "exit"]]
)
def test_an_empty_game_never_displaces_one_that_was_played(view, idling):
    browser = view(w := sw.SlotWidget("classic"))
    w.game.play(5)
    played = w.game
    send_all(browser, "new_game", *idling, "back")
    assert w.game is played


def test_an_empty_game_can_be_gone_back_to_if_there_is_no_other(view):
    send_all(view(sw.SlotWidget()), "exit", "back", "pull")


def test_a_ways_prize_is_shown_as_a_sum(view):
    reels = [["A", "A", "B"]] * 2
    machine = sw.Machine(reels, ["run 2 A pays 15", "run 2 B pays 10"], rows=3, ways=True)
    browser = view(sw.SlotWidget(machine.replace(asks_bet=True)))
    terms = "15 × 4 ways (2 A) + 10 × 1 way (2 B)"
    browser.send("pull")
    assert browser.snapshot["message"]["detail"] == f"{terms} = 70"
    browser.send("pull", bet="3")
    assert browser.snapshot["message"]["detail"] == f"[{terms}] × a bet of 3 = 210"


def test_a_long_sum_gathers_its_least_prizes_and_counts_a_returned_stake(view):
    rules = [f"run 2 {symbol} pays {pays}" for pays, symbol in enumerate("ABCD", start=1)]
    machine = sw.Machine([list("ABCD")] * 2, rules, rows=4, ways=True, returns_stake=True)
    browser = view(sw.SlotWidget(machine))
    browser.send("pull")
    assert browser.snapshot["message"]["detail"] == (
        "4 × 1 way (2 D) + 3 × 1 way (2 C) + 3 (2 other wins) + 1 (the stake) = 11"
    )


def test_every_sum_of_ways_adds_up_to_the_prize_that_is_announced(view):
    machine = sw.many_ways().replace(asks_bet=True)
    browser, messages = view(sw.SlotWidget(machine, seed=1, chips=10**6)), []
    for _ in range(150):
        browser.send("pull", bet="2")
        free_spins = browser.snapshot["freeSpins"] or {"spins": []}
        messages += [each["message"] for each in (browser.snapshot, *free_spins["spins"])]
    sums = [message for message in messages if " = " in message["detail"]]
    assert any("ways × 2 (" in message["detail"] for message in sums)
    for message in sums:
        left, right = message["detail"].split(" = ")
        left = re.sub(r"\(.*?\)|ways?|a bet of|,", "", left).translate(str.maketrans("[]×", "()*"))
        assert f"{eval(left):,}" == right
        assert f"{right} chips" in message["headline"]


def test_scatters_of_a_single_row_are_on_the_line(view):
    seed = seed_showing(sw.three_stars(), "Star", "Star", "Star")
    browser = view(sw.SlotWidget("three_stars", seed=seed))
    browser.send("pull")
    assert "3× Star on the line" in browser.state["_description"]["howToPlay"]
    assert "in view" not in str([browser.state["_description"], browser.snapshot])
    assert "3× Star in view" in view(sw.SlotWidget("many_ways")).state["_description"]["howToPlay"]
