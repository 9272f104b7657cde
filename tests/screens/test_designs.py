"""A design means what its author meant, and is not lost."""

import base64
from fractions import Fraction

import pytest

import slotwidget as sw
from slotwidget.machine.lines import usual_lines

COUNTS = ["Cherry\t5\t4\t3", "Lemon\t8\t8\t9", "Bell\t4\t5\t5", "Bar\t2\t2\t2", "Seven\t1\t1\t1"]
PAYS = """Seven Seven Seven pays 1000
Bar Bar Bar pays 100
Bell Bell Bell pays 20
Cherry Cherry Cherry pays 10
Lemon Lemon Lemon pays 4
Cherry Cherry - pays 2"""
MEANT = Fraction(1000 + 8 * 100 + 100 * 20 + 60 * 10 + 576 * 4 + 20 * 17 * 2, 20**3)
STRAIGHT = [[0, 0, 0], [1, 1, 1], [2, 2, 2]]


def run(browser, **fields):
    assert browser.send("run", fields=fields)["result"] == {}
    return browser.widget.game.machine


@pytest.mark.parametrize("rows", [COUNTS, sorted(COUNTS)])
@pytest.mark.parametrize("start", ["fruit", "five_reel", "classic"])
def test_pasted_counts_give_the_return_that_was_meant(view, start, rows):
    browser = view(sw.SlotWidget(start))
    machine = run(browser, reels="\n".join(rows), paytable=PAYS)
    assert (len(machine.lines), sw.best_play(machine).rtp, float(MEANT)) == (1, MEANT, 0.923)
    machine = run(browser, lines="3", stake="3")
    assert (len(machine.lines), len(machine.reels[0]), sw.odds(machine).rtp) == (3, 20, MEANT)
    assert browser.state["_description"]["fields"]["reels"].endswith(rows[-1])


def test_python_keeps_weights_as_stops_but_warns_once_and_offers_the_strip(tmp_path):
    (tmp_path / "r.csv").write_text("Symbol,Reel 1,Reel 2,Reel 3\nOwl,1,1,1\nFox,3,3,3\nHen,6,6,6")
    pays = "all Owl pays 300\nall Fox pays 10\nall Hen pays 2"
    terms = {"rows": 3, "lines": STRAIGHT, "stake": 3}
    for reels in (sw.read_reels(tmp_path / "r.csv"), [{"Owl": 1, "Fox": 3, "Hen": 6}] * 3):
        with pytest.warns(UserWarning, match="Reel.from_counts"):
            stops = sw.Machine(reels, pays).replace(**terms)
        assert sw.odds(stops.replace(name="Again")).rtp == Fraction(25376, 1000)
        strips = sw.Machine(map(sw.Reel.from_counts, reels), pays, **terms)
        assert sw.odds(strips).rtp == Fraction(1002, 1000)


def test_the_grid_changes_the_copies_where_other_rows_pay(view):
    browser, fields = view(sw.SlotWidget()), {}
    for reel, (kiwis, apples) in enumerate([(0, 3), (0, 1), (0, 1)]):
        weights = [["Kiwi", str(kiwis)], ["Apple", str(apples)]]
        fields = browser.send("reweigh", fields=fields, reel=reel, weights=weights)["result"]
        if not reel:
            assert "Kiwi Kiwi Kiwi can never" in str(browser.send("preview", fields=fields))
    machine = run(browser, **fields)
    assert "Kiwi" not in machine.symbols
    assert sw.odds(machine).rtp == 3 * 5 * Fraction(3 + 5, 8 * 6 * 6)


@pytest.mark.parametrize(("typed", "bells", "others"), [("3", 3, 18), ("1", 1, 18), ("0.5", 1, 36)])
def test_a_weight_is_that_many_copies_however_many_there_were(view, typed, bells, others):
    browser = view(sw.SlotWidget("five_reel"))
    fields = browser.send("reweigh", fields={}, reel=0, weights=[["Bell", typed]])["result"]
    strip = run(browser, **fields).reels[0].strip
    assert (strip.count("Bell"), len(strip)) == (bells, bells + others)


@pytest.mark.parametrize("shape", [{"lines": "1"}, {"rows": "1"}, {"rows": "3"}])
@pytest.mark.parametrize("start", ["fruit", "five_reel"])
def test_counts_stay_one_line_until_more_lines_are_asked_for(view, start, shape):
    machine = run(view(sw.SlotWidget(start)), reels="\n".join(COUNTS), paytable=PAYS, **shape)
    assert (machine.rows, sw.best_play(machine).rtp) == (int(shape.get("rows", 1)), MEANT)


def test_typed_weights_are_copies_too_and_pythons_get_a_note(view):
    assert "Bell" not in run(view(sw.SlotWidget("five_reel")), weights="Bell=0").symbols
    notices = view(sw.SlotWidget("five_reel", weights={"Bell": 0})).snapshot["notices"]
    assert "Only the middle row" in notices[0]


def test_the_dialog_sets_name_rows_lines_stake_and_wild(view):
    browser = view(sw.SlotWidget("classic"))
    machine = run(browser, name="Mine", lines="222, 123", stake="2", wild="lemon")
    expected = {"name": "Mine", "rows": 3, "lines": [[1, 1, 1], [0, 1, 2]], "stake": 2}
    assert machine == sw.classic().replace(wild="LEMON", **expected)
    assert sw.SlotWidget("classic", wild="LEMON", **expected).game.machine == machine
    assert run(view(sw.SlotWidget("five_reel")), wild="none").wild is None
    for field, text, cause in [
        ("lines", "22, 11", "'22' is no line"),
        ("lines", "99", "the most is 17 lines"),
        ("wild", "Lemmon", "Did you mean 'LEMON'"),
        ("rows", "10", "at most 9"),
        ("stake", "0", "at least 1"),
    ]:
        assert cause in browser.send("run", fields={field: text})["result"][field]


def test_a_number_of_lines_takes_the_usual_ones_first():
    assert usual_lines(5, 3, 3) == ((1, 1, 1), (0, 0, 0), (2, 2, 2), (0, 1, 2), (2, 1, 0))
    assert usual_lines(5, 5, 3)[3:] == ((0, 1, 2, 1, 0), (2, 1, 0, 1, 2))


def test_a_symbol_that_no_rule_pays_is_named(view):
    browser = view(sw.SlotWidget())
    as_text = browser.send("preview", fields={})["result"]["paytable"]
    preview = browser.send("preview", fields={"paytable": as_text, "weights": "9"})["result"]
    (warning,) = preview["warnings"]
    assert set(warning.split()[:3]) == {"Peach", "and", "Pear"}
    assert "never pay" in warning
    assert view(sw.SlotWidget("classic")).send("preview", fields={})["result"]["warnings"] == []


def test_a_series_is_read_by_its_labels():
    import pandas as pd

    weights = pd.Series({"D": 9, "C": 1, "B": 1, "A": 2})
    assert sw.Reel(list("ABCD"), weights).weights == (2, 1, 1, 9)
    assert sw.Reel(list("AB"), pd.Series([3, 4])).weights == (3, 4)
    assert sw.fruit(list("ABCD"), weights=weights).reels[0].strip.count("D") == 9
    assert sw.fruit(list("ABCD"), paytable=weights).rules[3].pays == 9
    own = sw.Machine([pd.Series(list("ABCD"))], "A pays 1", multipliers=weights)
    assert own.multipliers["D"] == 9
    assert sw.SlotWidget(own, weights=weights).game.machine.reels[0].weights == (2, 1, 1, 9)
    sevens = sw.SlotWidget("sevens", weights=pd.Series({7: 5, 2: 0}))
    assert sevens.game.machine.reels[0].weights == (0, 1, 1, 1, 1, 5)
    with pytest.raises(sw.SlotError, match="No reel has the symbol 'D'"):
        sw.Reel(list("ABCE"), weights)


def menu(browser):
    return {entry["name"]: entry for entry in browser.state["_description"]["menu"]}


def test_a_design_stays_in_the_menu_under_its_own_name(view):
    browser = view(sw.SlotWidget("classic"))
    run(browser, weights="BAR=3")
    first = run(browser, weights="BAR=2", credit="9")
    assert browser.state["_description"]["name"] == "Classic bandit, edited"
    browser.send("machine", machine="classic")
    assert browser.widget.game.machine == sw.classic()
    run(browser, stake="2")
    browser.send("machine", machine="sevens")
    assert list(menu(browser))[-2:] == ["Classic bandit, edited", "Classic bandit, edited (2)"]
    browser.send("machine", machine=menu(browser)["Classic bandit, edited"]["key"])
    assert (browser.widget.game.machine, browser.widget.chips) == (first, 9)
    assert [name for name, entry in menu(browser).items() if entry["current"]] == [
        "Classic bandit, edited"
    ]


def test_a_named_design_is_kept_when_the_next_takes_another_name(view):
    browser = view(sw.SlotWidget("classic"))
    run(browser, weights="BAR=3")
    mine = run(browser, name="Mine")
    run(browser, name="Yours", weights="BAR=2")
    assert list(menu(browser))[-3:] == ["Three coins", "Mine", "Yours"]
    browser.send("machine", machine="Mine")
    assert browser.widget.game.machine == mine


@pytest.mark.parametrize(
    "fields",
    [
        {"symbols": "cards", "weights": "5", "paytable": "1, 2, 3, 4, 5", "credit": "80"},
        {"weights": "2, 2, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 3", "shuffle": "2024", "diagonals": True},
        {"symbols": "Owl, Fox, Hen, Ant", "paytable": "any 2 alike pays 1", "name": "Zoo"},
        {},
    ],
)
def test_a_fruit_machine_saved_before_run_reopens_as_it_was(view, fields):
    first, second = view(sw.SlotWidget()), view(sw.SlotWidget("sevens"))
    blank = first.state["_description"]["fields"]
    text = first.send("download", kind="machine", fields=fields)["result"]["text"]
    assert text.startswith("format = 1")
    second.send("open", file="m.toml", data=base64.b64encode(text.encode()).decode())
    assert second.state["_description"]["fields"] == blank | fields
    assert (second.widget.game.machine, second.widget.chips) == (
        run(first, **fields),
        first.widget.chips,
    )


def test_a_machine_that_only_looks_like_the_fruit_machine_is_left_as_it_is(tmp_path):
    for machine in (
        sw.fruit().replace(stake=2),
        sw.fruit().replace(reels=[list("ABCDEFG")] * 3, paytable="A A A pays 5"),
    ):
        sw.save_machine(machine, tmp_path / "m.toml")
        w = sw.SlotWidget(sw.load_machine(tmp_path / "m.toml"))
        assert (w.game.machine, w.game.max_pulls) == (machine, None)
