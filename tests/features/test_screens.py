import pytest

import slotwidget as sw
from tests.features.test_everywhere import STARS


def test_a_view_is_sent_each_free_spin_and_the_final_balance(view):
    shown = view(w := sw.SlotWidget("three_stars", seed=STARS))
    shown.send("pull")
    move, run = w.game.moves[0], shown.snapshot["freeSpins"]
    assert run["meter"] == {"left": "9", "multiplier": "×2", "total": "0"}
    rows = [tuple(column[2] for column in spin["columns"]) for spin in run["spins"]]
    assert rows == [spin.window[0] for spin in move.free_spins]
    assert run["spins"][-1]["meter"] == {"left": "0", "multiplier": "×2", "total": str(move.prize)}
    assert shown.snapshot["chips"] == str(49 + move.prize)
    shown.send("coach", on=True)
    assert shown.snapshot["freeSpins"] is None


def test_a_very_long_run_is_sent_in_part(view):
    machine = sw.Machine(
        [["S"]], "S pays 1", free_spins={"scatter": "S", "awards": {1: 999}, "retrigger": False}
    )
    shown = view(sw.SlotWidget(machine, display="lines"))
    shown.send("pull")
    assert len(shown.snapshot["freeSpins"]["spins"]) == 100
    assert len(shown.snapshot["log"]) < 100
    assert shown.snapshot["message"]["headline"] == "You win 1,000 chips with 999 free spins!"


@pytest.mark.parametrize("name", ["three_stars", "many_ways"])
def test_every_tab_answers(view, name):
    shown, machine = view(sw.SlotWidget(name, seed=1)), getattr(sw, name)()
    shown.send("play", pulls=100)
    sheet = shown.send("odds")["result"]
    assert sheet["rows"][-1]["cells"][0] == "free spins"
    assert any("broke by pull" in caption for _, caption in sheet["tiles"])
    while not (bands := shown.send("bands")["result"])["done"]:
        pass
    exact = sw.bankroll(machine, pulls=bands["pulls"][-1]).bands([0.05, 0.25, 0.75, 0.95])
    assert [edge[-1] for edge in bands["edges"]] == exact.iloc[-1, :4].tolist()
    assert shown.simulate(players="50", pulls="50", strategy="plain")["table"]
    for question in shown.send("ask/prompts")["result"]["questions"]:
        assert "answer" in shown.send("ask/answer", question=question, width=600)["result"]
        assert shown.send("ask/tally", question=question)["result"]["headline"]


@pytest.mark.parametrize(
    ("name", "fields", "changes"),
    [
        (
            "five_reel",
            {"both_ways": True, "wild_multiplier": "2"},
            {"both_ways": True, "wild_multiplier": 2},
        ),
        ("five_reel", {"expanding_wild": True}, {"expanding_wild": True}),
        (
            "five_reel",
            {"free_spins": "3=5, 4 = 8", "scatter": "star", "retrigger": False},
            {"free_spins": {"scatter": "Star", "awards": {3: 5, 4: 8}, "retrigger": False}},
        ),
        ("three_stars", {"free_spins": "none"}, {"free_spins": None}),
        (
            "three_stars",
            {"free_multiplier": "5"},
            {"free_spins": {"scatter": "Star", "awards": {3: 9}, "multiplier": 5}},
        ),
        ("many_ways", {"ways": False}, {"ways": False}),
        ("many_ways", {"wild": "none"}, {"wild": None, "expanding_wild": False}),
        ("many_ways", {"rows": "2"}, {"rows": 2}),
    ],
)
def test_the_dialog_sets_each_feature(view, name, fields, changes):
    shown = view(w := sw.SlotWidget(name))
    assert shown.send("run", fields=fields)["result"] == {}
    assert w.game.machine == getattr(sw, name)().replace(**changes)
    assert shown.send("run", fields=shown.state["_description"]["fields"])["result"] == {}
    assert w.game.machine == getattr(sw, name)().replace(**changes)


@pytest.mark.parametrize(
    ("name", "fields", "field", "cause"),
    [
        ("classic", {"free_spins": "3=5"}, "scatter", "need both"),
        ("three_stars", {"free_spins": "ten"}, "free_spins", "Cannot read"),
        ("three_stars", {"free_spins": "3=27"}, "free_spins", "would not end"),
        ("many_ways", {"lines": "5"}, "lines", "has no lines"),
        ("five_reel", {"ways": True}, "ways", "first reel"),
        ("classic", {"wild_multiplier": "2"}, "wild_multiplier", "needs a wild"),
        (
            "fruit",
            {"free_spins": "3=1", "scatter": "Apple"},
            "free_spins",
            "cannot go with a nudge",
        ),
    ],
)
def test_the_dialog_says_which_field_is_wrong(view, name, fields, field, cause):
    shown = view(w := sw.SlotWidget(name))
    assert cause in shown.send("run", fields=fields)["result"][field]
    assert w.game.machine == getattr(sw, name)()


def test_the_weights_grid_keeps_the_features(view):
    shown = view(w := sw.SlotWidget("many_ways"))
    fields = shown.send("reweigh", fields={}, reel=0, weights=[["Star", "4"]])["result"]
    assert shown.send("run", fields=fields)["result"] == {}
    assert w.game.machine.reels[0].strip.count("Star") == 4
    assert w.game.machine.replace(reels=sw.many_ways().reels) == sw.many_ways()
