"""The Options tab shows the whole design, and a file brings it back."""

import base64
import random
from fractions import Fraction

import pytest

import slotwidget as sw
from slotwidget.catalog.presets import PRESETS, preset
from slotwidget.machine.machine import KEYS
from slotwidget.play.options import OPTIONS
from tests.screens.test_designs import COUNTS, MEANT, PAYS, run

TABLES = {"reels": "\n".join(COUNTS), "paytable": PAYS}
OWN = sw.Machine(
    [{"Owl": 1, "Fox": 3, "Hen": 6}] * 3,
    "Owl Owl Owl pays 90\nBird Bird Bird pays 2",
    name="Farm",
    groups={"Bird": ["Owl", "Hen"]},
    multipliers={"Owl": 2},
    max_bet=5,
    unit="egg",
)


def fields_of(browser):
    return browser.state["_description"]["fields"]


def shown_in(browser):
    """What each field holds or, if it is empty, stands for."""
    typed = {name: value for name, value in fields_of(browser).items() if value not in ("", None)}
    return browser.state["_description"]["defaults"] | typed


def saved(browser, kind="machine", **fields):
    return browser.send("download", kind=kind, fields=fields)["result"]["text"]


def opened(view, text):
    browser = view(sw.SlotWidget("spinner"))
    reply = browser.send("open", file="mine", data=base64.b64encode(text.encode()).decode())
    assert "error" not in reply
    return browser


def random_edit(rng, browser):
    """The fields after one thing that a designer might do. It need not be allowed."""
    machine = browser.widget.game.machine
    one, other = rng.choice(machine.symbols), rng.choice(machine.symbols)
    on = rng.choice([True, False, None])
    if rng.random() < 0.3:
        reels = rng.choice([[0], range(len(machine.reels))])
        weight = str(rng.randrange(4))
        moves = [[reel, [one, weight]] for reel in reels]
        prizes = rng.choice([[], [[0, rng.randrange(50)]]])
        reply = browser.send("slide", fields={}, prizes=prizes, weights=moves)
        assert "Python raised" not in reply.get("error", "")
        return reply["result"]["fields"] if "result" in reply else {}
    edits = [
        TABLES,
        {"reels": "", "paytable": ""},
        {"symbols": rng.choice(["cards", "", "Owl, Fox, Hen, Ant"])},
        {"weights": rng.choice(["5", "2(2),6(1),5(0)", f"{one}=2", f"{one}=0", ""])},
        {"paytable": rng.choice(["9", "1...7", f"all {one} pays 30"])},
        {"shuffle": str(rng.randrange(10**6))},
        {"lines": rng.choice(["1", "3", "222, 123", ""])},
        {"rows": rng.choice(["1", "3", ""])},
        {"stake": rng.choice(["3", ""])},
        {"wild": rng.choice([one, "none", ""]), "wild_multiplier": rng.choice(["2", ""])},
        {"free_spins": "3=1", "scatter": one, "nudge": False, "respin": False, "retrigger": on},
        {"free_spins": "none"},
        {"groups": rng.choice([f"Pair={one}/{other}", "none"])},
        {"multipliers": rng.choice([f"{one}=2", "none"])},
        {"max_bet": rng.choice(["7", "none"]), "unit": "pea"},
        {"name": "Mine", "credit": "80", "max_pulls": "30"},
        {rng.choice(["diagonals", "nudge", "respin", "returns_stake", "asks_bet"]): on},
        {rng.choice(["ways", "both_ways", "expanding_wild"]): on},
    ]
    return rng.choice(edits)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "start", ["fruit", "classic", "sevens", "near_miss", "three_stars", "many_ways", "coins", OWN]
)
def test_any_edits_reopen_as_the_same_fields_and_edit_on_alike(view, start, seed):
    rng, first = random.Random(f"{start} {seed}"), view(sw.SlotWidget(start))
    for _ in range(6):
        assert "result" in first.send("run", fields=random_edit(rng, first))
    second = opened(view, saved(first))
    for _ in range(4):
        assert fields_of(second) == fields_of(first)
        assert shown_in(second) == shown_in(first)
        assert second.widget.game.machine == first.widget.game.machine
        edit = random_edit(rng, first)
        assert second.send("run", fields=edit)["result"] == first.send("run", fields=edit)["result"]
    assert second.widget.game.machine == first.widget.game.machine

    # The fields are the whole design: typed afresh, with none of this history, they give it too.
    third = view(sw.SlotWidget(start))
    assert run(third, **fields_of(first)) == first.widget.game.machine


def test_every_part_of_a_machine_has_an_option():
    assert set(KEYS) - set(OPTIONS) == {"chips"}  # which is the credit


@pytest.mark.parametrize("start", [*PRESETS, OWN])
def test_typing_what_an_empty_field_stands_for_changes_nothing(view, start):
    browser = view(sw.SlotWidget(start))
    machine, shown = browser.widget.game.machine, shown_in(browser)
    names = ["paytable", "nudge", "respin", "returns_stake", "asks_bet", "max_bet", "unit"]
    names += ["groups", "multipliers", "free_spins", "scatter", "free_reels", "wild", "rows"]
    typed = {name: shown[name] for name in names}
    if start != "fruit":
        typed["reels"] = shown["reels"]
    assert run(browser, **typed) == machine


def test_the_terms_can_be_changed_and_taken_away(view):
    browser = view(sw.SlotWidget(OWN))
    typed = {"groups": "Bird=owl/fox", "multipliers": "none", "max_bet": "none", "unit": "pea"}
    terms = {"groups": {"Bird": ["Owl", "Fox"]}, "multipliers": {}, "max_bet": None, "unit": "pea"}
    assert run(browser, **typed) == OWN.replace(**terms)
    traits = {"groups": {"Bird": ["Fox"]}, "multipliers": {"Hen": 3}, "max_bet": 9, "nudge": True}
    browser = view(sw.SlotWidget("classic"))
    browser.widget.configure(machine=OWN, **traits)
    assert browser.widget.game.machine == OWN.replace(**traits)
    assert (fields_of(browser)["groups"], fields_of(browser)["multipliers"]) == (
        "Bird=Fox",
        "Hen=3",
    )


def test_free_spins_go_on_the_fruit_machine_once_its_follow_ups_are_off(view):
    browser = view(sw.SlotWidget())
    free = {"free_spins": "3=5", "scatter": "Kiwi"}
    assert "Switch nudge off" in browser.send("run", fields=free)["result"]["free_spins"]
    machine = run(
        browser, **free, nudge=False, respin=False, free_reels="Kiwi\t1\t1\t1\nX\t9\t9\t9"
    )
    assert (machine.free_spins.awards, len(machine.free_spins.reels[0])) == ({3: 5}, 10)


def test_the_switches_show_what_a_table_of_counts_turns_off(view):
    browser = view(sw.SlotWidget())
    assert shown_in(browser)["nudge"] is True
    assert not run(browser, **TABLES).nudge
    assert shown_in(browser)["nudge"] is False
    assert run(browser, nudge=True).nudge
    assert browser.state["_description"]["defaults"]["nudge"] is False


def test_a_returned_stake_is_shown_and_can_be_switched_off(view):
    browser = view(sw.SlotWidget("sevens"))
    preview = browser.send("preview", fields=TABLES)["result"]
    assert preview["summary"].startswith("Returns 105.9%")
    assert preview["notices"] == ["That includes the stake that a win returns."]
    assert preview["defaults"]["returns_stake"] is True
    assert sw.odds(run(browser, **TABLES, returns_stake=False)).rtp == MEANT


def without_comments(text):
    return text.partition("\n#")[0]


@pytest.mark.parametrize("way", ["machine", "bare machine", "game"])
def test_reopened_counts_are_still_counts(view, way):
    first = view(sw.SlotWidget())
    run(first, **TABLES)
    text = saved(first, way.split()[-1])
    second = opened(view, without_comments(text) if way == "bare machine" else text)
    assert "Cherry\t5\t4\t3" in shown_in(second)["reels"]
    assert sw.odds(run(second, lines="3")).rtp == 3 * MEANT == Fraction(2769, 1000)


def test_weights_from_the_grid_are_counts_when_more_lines_follow(view):
    browser = view(sw.SlotWidget("classic"))
    fields = browser.send("reweigh", fields={}, reel=0, weights=[["BAR", "4"]])["result"]
    one_line = sw.odds(run(browser, **fields)).rtp
    assert sw.odds(run(browser, lines="3")).rtp == 3 * one_line


def test_a_trait_still_keeps_weights_as_stops(view):
    with pytest.warns(UserWarning, match="weights of its neighbours"):
        assert run(view(sw.SlotWidget(OWN, lines=3)), name="Renamed").reels == OWN.reels


@pytest.mark.parametrize("way", ["machine", "bare machine", "game"])
def test_a_fruit_machine_on_other_terms_reopens_as_one(view, way):
    first = view(sw.SlotWidget())
    machine = run(first, symbols="cards", stake="3", nudge=False)
    text = saved(first, way.split()[-1])
    second = opened(view, without_comments(text) if way == "bare machine" else text)
    assert second.state["_description"]["isFruit"]
    assert second.widget.game.machine == machine
    assert [fields_of(second)[name] for name in ("symbols", "stake")] == ["cards", "3"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("pays 250", "pays 25"),
        ('"stake": "2"', '"stake": 2'),
        ('"classic"', '"gone"'),
        ('"classic"', "[]"),
        ("# options = {", "# options = ["),
    ],
)
def test_a_files_machine_comes_before_its_comment(view, tmp_path, old, new):
    text = saved(view(sw.SlotWidget("classic")), stake="2")
    assert old in text
    (tmp_path / "m.toml").write_text(text.replace(old, new))
    machine = opened(view, text.replace(old, new)).widget.game.machine
    assert (machine, machine.stake) == (sw.load_machine(tmp_path / "m.toml"), 2)


@pytest.mark.parametrize(
    ("name", "fields", "field", "cause"),
    [
        ("three_stars", {"scatter": "Stra"}, "scatter", "Did you mean 'Star'"),
        ("three_stars", {"free_multiplier": "x"}, "free_multiplier", "whole number"),
        ("three_stars", {"free_reels": "Symbol\tReel 1\nB\tx\nC\t2"}, "free_reels", "Row 2"),
        ("classic", {"groups": "BAR/BELL"}, "groups", "Write groups as"),
        ("classic", {"groups": "BAR=BELL"}, "groups", "Rename the group"),
        ("classic", {"multipliers": "BAR=0"}, "multipliers", "at least 1"),
        ("classic", {"max_bet": "lots"}, "max_bet", "whole number"),
    ],
)
def test_a_message_goes_to_the_field_at_fault(view, name, fields, field, cause):
    browser = view(sw.SlotWidget(name))
    errors = browser.send("run", fields=fields)["result"]
    assert list(errors) == [field]
    assert cause in errors[field]
    assert browser.widget.game.machine == preset(name)


@pytest.mark.parametrize("heading", ["Count {}", "Length {}", "{} count"])
def test_a_pay_table_can_head_its_columns_with_counts(view, heading):
    header = "\t".join(["Symbol", heading.format(3), heading.format(4)])
    machine = run(view(sw.SlotWidget("five_reel")), paytable=f"{header}\nBell\t5\t20\nMelon\t2\t9")
    assert sorted(map(str, machine.rules))[0] == "run 3 Bell pays 5"
    assert len(machine.rules) == 4
