import pytest

import slotwidget as sw
from slotwidget.analysis.counting import prize_table
from slotwidget.analysis.strategy.plan import Plan
from slotwidget.common import budgets
from tests import brute


def test_the_odds_tab(view):
    sheet = view(sw.SlotWidget("classic25")).send("odds")["result"]
    assert [figure for figure, _ in sheet["tiles"]] == ["94.9%", "19.9%", "5.1%", "76.7%"]
    assert sheet["rows"][-1]["cells"] == ["CHERRY - -", "2", "30/216", "1 in 7.2", "27.8%"]
    assert "favours the house" in sheet["verdict"]
    fruit = view(sw.SlotWidget()).send("odds")["result"]
    assert ["144.5%", "return with best play"] in fruit["tiles"]
    assert "With best play it favours the player" in fruit["verdict"]


def test_the_menu_and_the_preview_give_returns_and_leave_the_game_alone(view):
    w = sw.SlotWidget()
    game, browser = w.game, view(w)
    returns = {entry["key"]: entry["rtp"] for entry in browser.state["_description"]["menu"]}
    assert (returns["classic"], returns["sevens"]) == ("199.1%", "185.6%")
    typed = browser.send("preview", fields={"weights": "13", "credit": "junk"})["result"]
    assert typed["summary"].startswith("Returns 8.9% (15/169); 54.3% with best play")
    assert "closing bracket" in browser.send("preview", fields={"weights": "2(3"})["error"]
    assert w.game is game


def finished_bands(browser):
    while not (bands := browser.send("bands")["result"])["done"]:
        pass
    return bands


@pytest.mark.parametrize(("coach", "label"), [(False, "pulls only"), (True, "best play")])
def test_the_bands_are_those_of_bankroll(view, coach, label):
    w = sw.SlotWidget(chips=400, coach=coach, seed=1)
    browser = view(w)
    finished_bands(browser)
    w.game.play(300)
    bands = finished_bands(browser)
    exact = sw.bankroll(sw.fruit(), chips=400, pulls=500, strategy="best" if coach else None)
    expected = exact.bands().loc[bands["pulls"], [0.05, 0.25, 0.75, 0.95]]
    assert (bands["pulls"][-1], bands["edges"]) == (500, expected.T.to_numpy().tolist())
    assert bands["label"].endswith(label)


def test_bands_come_in_slices_and_say_where_they_stop(view, monkeypatch):
    monkeypatch.setattr(budgets, "WALK_WORK_FOR_BANDS", 5e7)
    w = sw.SlotWidget("classic", chips=10_000, seed=1)
    w.game.play(21_000)
    browser = view(w)
    assert browser.send("bands")["result"]["pulls"][-1] < 2000
    bands = finished_bands(browser)
    assert bands["label"].endswith(f"to pull {bands['pulls'][-1]:,.0f}")


def test_prize_counts_follow_pulls_and_undos_but_not_follow_ups(view):
    w = sw.SlotWidget(weights="1,12(0)")
    browser = view(w)
    w.game.play(3)
    w.game.undo()
    w.game.nudge([0])
    assert browser.snapshot["seen"] == [6]
    assert browser.state["_description"]["rules"][0]["chance"] == 3


def test_the_coach_gives_each_worth_and_the_cost_of_the_last_choice(view):
    machine = sw.Machine([["A", "B"], ["A"]], "A A pays 6", nudge=True, respin=True)
    w = sw.SlotWidget(machine, seed=brute.seed_showing(machine, "B", "A"))
    browser = view(w)
    assert browser.snapshot["coach"] is None
    browser.send("coach", on=True)
    w.game.pull(2)
    coach = browser.snapshot["coach"]
    assert coach["advice"] == "Nudge reel 1: a sure +10 chips."
    assert [move["worth"] for move in coach["worths"]] == ["+10", "+4", "−2", "−2"]
    for move, review in [
        ("respin(0)", "cost 6 chips; best was nudge reel 1."),
        ("pull()", "cost 10 chips; best was nudge reel 1."),
        ("nudge(0)", "was the best."),
    ]:
        eval(f"w.game.{move}")
        assert browser.snapshot["coach"]["review"] == f"Your last choice {review}"
        w.game.undo()


@pytest.mark.parametrize("strategy", ["plain", "best", "martingale", "kelly", "bold"])
def test_the_simulate_tab_leaves_the_game_alone(view, strategy):
    browser = view(sw.SlotWidget(seed=1))
    before = browser.snapshot
    run = browser.simulate(players="1,000", pulls="40", strategy=strategy)
    assert sum(run["seen"]) == pytest.approx(100, abs=0.1)
    assert (run["bands"] is None) == (run["expected"] is None) == (strategy == "martingale")
    assert browser.snapshot == before


def test_a_simulation_too_large_for_the_tab_is_refused_at_its_field(view):
    reply = view(sw.SlotWidget()).send("simulate", players="100000", pulls="999", strategy="plain")
    assert "at most 20,000,000" in reply["error"]
    assert reply["field"] == "players"


@pytest.mark.parametrize("command", ["odds", "bands"])
def test_a_fault_is_not_passed_off_as_too_large(view, monkeypatch, command):
    def broken(*_):
        raise sw.SlotError("A fault.")

    browser = view(sw.SlotWidget("classic"))
    monkeypatch.setattr(Plan, "bets", broken)
    assert browser.send(command)["error"] == "A fault."


def test_a_balance_too_large_to_follow_leaves_the_other_figures(view):
    browser = view(sw.SlotWidget("classic", chips=10**20))
    assert len(browser.send("odds")["result"]["tiles"]) == 3
    assert "too large" in browser.send("bands")["result"]["label"]


def test_the_coach_does_not_try_again_what_was_too_large(monkeypatch):
    machine = sw.Machine([range(60)] * 6, "any 3 alike pays 3")
    w = sw.SlotWidget(machine, coach=True)
    monkeypatch.setattr(prize_table, "line_automaton", lambda *_: pytest.fail("Built again."))
    w.game.pull()
    assert "too large" in w._snapshot["coach"]["advice"]
    with pytest.raises(sw.TooLargeError, match=r"^This is too large to work out exactly: the pay"):
        sw.odds(machine)
