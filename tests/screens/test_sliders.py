import pytest

import slotwidget as sw


def slid(shown, prizes=(), weights=()):
    return shown.send("slide", fields={}, prizes=prizes, weights=weights)


@pytest.mark.parametrize("name", ["classic", "fruit", "near_miss", "three_stars"])
def test_the_picture_is_of_the_machine_that_run_then_starts(view, name):
    shown = view(w := sw.SlotWidget(name))
    symbol = w.game.machine.rules[1].terms[0][0]
    effect = slid(shown, [[0, 77]], [[reel, [symbol, "2"]] for reel in range(3)])["result"]
    assert shown.send("run", fields=effect["fields"])["result"] == {}
    machine = w.game.machine
    assert machine.rules[0].pays == 77
    for reel in machine.reels:
        assert sw.ask(sw.Machine([reel]), f"P(reel 1 is {symbol})").value == pytest.approx(
            2 / sum(reel.weights)
        )
    fate = sw.bankroll(machine, chips=w.chips, pulls=100)
    bands = fate.bands([0.05, 0.25, 0.75, 0.95, 0.5]).loc[effect["bands"]["pulls"]]
    assert effect["bands"]["edges"] == bands.to_numpy().T[:5].tolist()
    assert f"{float(sw.odds(machine).rtp):.1%}" in effect["summary"]


@pytest.mark.parametrize("name", ["fruit", "five_reel", "classic"])
@pytest.mark.parametrize("lines", ["", "3"])
def test_a_slider_over_a_table_of_counts_gives_the_return_that_run_does(view, name, lines):
    shown = view(w := sw.SlotWidget(name))
    table = "Symbol\tReel 1\tReel 2\tReel 3\nA\t5\t4\t3\nB\t2\t2\t2"
    fields = {"reels": table, "paytable": "A A A pays 2\nB B B pays 9", "lines": lines}
    effect = shown.send("slide", fields=fields, prizes=[], weights=[[1, ["B", "7"]]])["result"]
    assert shown.send("run", fields=fields | effect["fields"])["result"] == {}
    assert f"({sw.odds(w.game.machine).rtp})" in effect["summary"]


def test_a_prize_changes_only_the_pay_table(view):
    effect = slid(view(sw.SlotWidget("classic")), [[0, 36]])["result"]
    assert effect["fields"] == {"paytable": sw.classic(36).paytable}
    assert effect["summary"] == "Returns 100.0%"


def test_a_drag_to_something_impossible_says_why(view):
    shown = view(sw.SlotWidget("three_stars"))
    assert "would not end" in slid(shown, weights=[[at, ["Star", "6"]] for at in range(3)])["error"]


def on_every_reel(shown, symbol, weight):
    reels = range(len(shown.widget.game.machine.reels))
    return slid(shown, weights=[[reel, [symbol, weight]] for reel in reels])["result"]["fields"]


@pytest.mark.parametrize("payment", ["", "1...7"])
def test_the_fruit_machines_sliders_leave_its_symbols_free(view, payment):
    shown = view(w := sw.SlotWidget(paytable=payment))
    assert shown.send("run", fields=on_every_reel(shown, "Peach", "3"))["result"] == {}
    assert shown.send("run", fields=slid(shown, [[0, 40]])["result"]["fields"])["result"] == {}
    before = sw.odds(w.game.machine).rtp
    assert shown.send("run", fields={"symbols": "cards"})["result"] == {}
    machine = w.game.machine
    assert (str(machine.rules[0]), sw.odds(machine).rtp) == ("Ace Ace Ace pays 40", before)
    assert machine.reels[0].strip.count("8") == 3


@pytest.mark.parametrize(
    ("name", "fields", "symbol", "weight"),
    [
        ("fruit", {}, "Kiwi", "1"),
        ("five_reel", {}, "Bell", "2"),
        ("classic", {}, "BAR", "1"),
        (
            "classic",
            {"reels": "A\t5\t5\nB\t2\t2", "paytable": "B B pays 9\nA A pays 1", "lines": "3"},
            "B",
            "2",
        ),
    ],
)
def test_a_symbol_dragged_to_nothing_can_be_dragged_back(view, name, fields, symbol, weight):
    shown = view(w := sw.SlotWidget(name))
    assert shown.send("run", fields=fields)["result"] == {}
    before = sw.odds(w.game.machine).rtp
    assert shown.send("run", fields=on_every_reel(shown, symbol, "0"))["result"] == {}
    assert sw.odds(w.game.machine).rtp != before
    assert symbol in shown.send("preview", fields={})["result"]["symbols"]
    assert shown.send("run", fields=on_every_reel(shown, symbol, weight))["result"] == {}
    assert sw.odds(w.game.machine).rtp == before


@pytest.mark.parametrize(
    ("traits", "words"),
    [
        ({"machine": "fruit"}, "nudges, respins and the top"),
        ({"machine": "sevens"}, "bets above 1 and the top"),
        ({"machine": "classic", "max_pulls": 30}, "the maximum of 30 pulls and the top"),
        ({"machine": "classic"}, "the top and bottom 5% of players"),
    ],
)
def test_the_picture_says_what_it_leaves_out(view, traits, words):
    assert f"It leaves out {words}" in slid(view(sw.SlotWidget(**traits)))["result"]["leftOut"]
