import base64

import pytest

import slotwidget as sw
from slotwidget.catalog.presets import PRESETS, preset
from tests.brute import SAMPLES

WITH_PRIZES = [name for name in PRESETS if preset(name).rules]


MACHINE_FILES = sorted(path.name for path in SAMPLES.glob("*.toml") if "worksheet" not in path.name)


@pytest.mark.parametrize("name", [*WITH_PRIZES, *MACHINE_FILES])
def test_every_machine_works_on_every_tab(view, name):
    browser = view(sw.SlotWidget(name if name in PRESETS else sw.load_machine(SAMPLES / name)))
    simulation = {"players": "50", "pulls": "20", "strategy": "plain"}
    for command, details in [
        *[("coach", {"on": True}), ("pull", {}), ("odds", {}), ("bands", {})],
        *[("simulate", simulation), ("preview", {"fields": {}}), ("download", {"kind": "moves"})],
    ]:
        reply = browser.send(command, **details)
        assert "error" not in reply


@pytest.mark.parametrize(
    ("machine", "remarks"),
    [
        ("near_miss", ["Near misses"]),
        ("five_reel", ["Losses disguised as wins"]),
        (sw.Machine([{"A": 1, "B": 9}] * 3, "A A A pays 9"), []),
    ],
)
def test_the_odds_tab_remarks_only_on_what_applies(view, machine, remarks):
    sheet = view(sw.SlotWidget(machine)).send("odds")["result"]
    assert [remark.split(":")[0] for remark in sheet["remarks"]] == remarks


def test_the_spinner_speaks_of_points(view):
    browser = view(sw.SlotWidget("spinner", display="summary transcript", seed=1))
    for command in ("pull", "add_chips", "exit"):
        browser.send(command)
    words = [browser.snapshot[key] for key in ("message", "summary", "log")]
    words += [browser.state["_description"]["howToPlay"], browser.send("odds")["result"]]
    assert "point" in str(words)
    assert "chip" not in str(words).lower()


def test_pasted_cells_become_the_machine(view):
    w = sw.SlotWidget()
    fields = {
        "reels": (SAMPLES / "reels-strips.tsv").read_text(encoding="utf-8"),
        "paytable": (SAMPLES / "paytable-clean.csv").read_text().replace(",", "\t"),
    }
    browser = view(w)
    assert browser.send("run", fields=fields)["result"] == {}
    assert w.game.machine.reels == tuple(sw.read_reels(SAMPLES / "reels-strips.tsv"))
    assert w.paytable == sw.read_paytable(SAMPLES / "paytable-clean.csv")
    errors = browser.send("run", fields={"reels": "Bell\t1\t5\nCherry\tx\t2\nOrange\t1\t1"})[
        "result"
    ]
    assert list(errors) == ["reels"]
    assert "Row 2, column 2" in errors["reels"]


def test_reels_of_another_number_keep_the_straight_lines():
    w = sw.SlotWidget(reels=[["A", "B"]] * 5, paytable="run 3 A pays 2", diagonals=True)
    assert w.game.machine.lines == ((0,) * 5, (1,) * 5, (2,) * 5)
    with pytest.raises(sw.SlotError, match="not to a table of reels"):
        w.symbols = "cards"


def test_editing_one_reels_weights_keeps_the_strips(view):
    w = sw.SlotWidget("near_miss")
    browser, before = view(w), w.game.machine
    fields = browser.send("reweigh", fields={}, reel=2, weights=[["7", "0"]])["result"]
    assert "7 7 7 can never pay" in browser.send("preview", fields=fields)["result"]["warnings"][0]
    browser.send("run", fields=fields)
    changed = sw.Reel(before.reels[2].strip, [0, *before.reels[2].weights[1:]])
    assert w.game.machine.reels == (*before.reels[:2], changed)
    assert "not 'x'" in browser.send("reweigh", fields={}, reel=0, weights=[["7", "x"]])["error"]


def test_the_tuner_reports_what_it_reached_or_why_it_cannot(view):
    browser = view(sw.SlotWidget("classic"))
    tuned = browser.send("tune", fields={}, target="100 %", rule=0)["result"]
    assert (tuned["paytable"], tuned["report"][:16]) == (
        sw.classic(36).paytable,
        "Tuned to 100.00%",
    )
    assert "out of reach" in browser.send("tune", fields={}, target="20", rule=None)["error"]


def upload(browser, text):
    return browser.send("open", file="mine.txt", data=base64.b64encode(text.encode()).decode())


def test_files_go_out_and_come_back(view):
    first, second = sw.SlotWidget("sevens", chips=70), sw.SlotWidget(weights=5)
    first.game.play(5)
    sender, receiver = view(first), view(second)
    game, machine = (sender.send("download", kind=kind)["result"] for kind in ("game", "machine"))
    assert (game["name"], machine["name"]) == ("lucky-sevens-game.json", "lucky-sevens.toml")
    upload(receiver, game["text"])
    assert (second.game, second.machine, receiver.snapshot["pulls"]) == (first.game, "sevens", "5")
    assert "mine.txt: It is damaged" in upload(receiver, game["text"][:-9])["error"]
    receiver.send("undo")
    assert second.game.pulls == 4
    upload(receiver, machine["text"])
    assert (second.game.machine, second.credit, second.chips) == (sw.sevens(), 70, 70)
