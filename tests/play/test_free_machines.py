import pickle
import re
from collections import Counter
from fractions import Fraction

import pytest
from click.testing import CliRunner

import slotwidget as sw
from slotwidget.analysis.counting.whole_pull import whole_pull
from slotwidget.catalog.presets import PRESETS, preset
from slotwidget.terminal.cli import main

MONEY = re.compile(r"chip|\bwin(?!dow)|\bwon\b|\blos[est]", re.IGNORECASE)
LEVELS = "summary lines reels transcript"


@pytest.mark.parametrize("name", PRESETS)
def test_any_machine_can_lose_its_prizes_and_gain_others(name, tmp_path):
    free = preset(name).replace(paytable=None)
    assert (free.rules, free.paytable, free.stake) == ((), "", 0)
    assert whole_pull(free).distribution.as_dict() == {0: 1}
    assert pickle.loads(pickle.dumps(free)) == free.replace() == free
    assert free.replace(paytable="any 1 alike pays 2").stake == 1
    sw.save_machine(free, path := tmp_path / "free.toml")
    assert 'paytable = ""\n' in path.read_text()
    assert sw.load_machine(path) == free


def test_no_pay_table_must_be_meant(tmp_path):
    with pytest.raises(sw.SlotError, match="paytable=None"):
        sw.Machine([["A"]], "")
    (path := tmp_path / "m.toml").write_text('format = 1\n[[reel]]\nstrip = ["A"]\n')
    with pytest.raises(sw.SlotError, match='paytable = ""'):
        sw.load_machine(path)


@pytest.mark.parametrize("term", [{"stake": 1}, {"nudge": True}, {"max_bet": 5}])
def test_terms_of_betting_need_a_pay_table(term):
    with pytest.raises(sw.SlotError, match="give a pay table"):
        sw.dice().replace(**term)


def test_dice_and_coins():
    assert sw.dice().symbols == tuple("123456")
    names = [each.name for each in (sw.dice(1), sw.dice(3, 8), sw.coins(), sw.coins(1))]
    assert names == ["One die", "Three 8-sided dice", "Three coins", "One coin"]
    weights = {0.5: (1, 1), 0.75: (3, 1), 1 / 3: (1, 2), Fraction(2, 5): (2, 3), 1: (1, 0)}
    assert {heads: sw.coins(1, heads).reels[0].weights for heads in weights} == weights
    for build in (sw.dice, sw.coins):
        assert isinstance(build(6), sw.Machine)
        assert build(7) == sw.experiment(build(7).text)
    with pytest.raises(sw.SlotError, match="from 0 to 1"):
        sw.coins(heads=75)


def test_a_free_game_goes_on_with_no_chips_and_never_mentions_them(tmp_path):
    game = sw.Game(sw.dice(), chips=0, seed=1)
    assert game.play(100) == sw.Summary(100, 0, 0, 0, 0)
    move = game.pull()
    assert move == game.undo()
    assert not game.over
    for refused in (game.pull, game.add_chips, game.set_chips):
        with pytest.raises(sw.SlotError, match="free"):
            refused(5)
    sw.save_game(game, tmp_path / "game.json")
    assert sw.load_game(tmp_path / "game.json") == game
    summary = game.quit()
    assert game.report() == "Summary: 100 rolls, 1 undo."
    assert "Roll 101\n  " + "  ".join(move.window[0]) in game.report("lines")
    pages = [each._repr_html_() for each in (game, move, summary, game.machine)]
    assert not MONEY.search(" ".join([repr(game), repr(summary), game.report(LEVELS), *pages]))


def test_the_plot_counts_symbols():
    game = sw.Game(sw.coins(2, heads=0.75), seed=1)
    game.play(40)
    seen, ax = Counter(game.to_frame()[["reel_0", "reel_1"]].to_numpy().flat), game.plot()
    assert [bar.get_height() for bar in ax.patches] == [seen["H"], seen["T"]]
    assert [line[0, 1] for line in ax.collections[0].get_segments()] == [60, 20]
    with pytest.raises(sw.SlotError, match="goodness_of_fit"):
        sw.pool_games({"Student 1": game}).plot()


@pytest.mark.parametrize(
    "analyse",
    [
        *(sw.odds, sw.bankroll, sw.best_play),
        lambda machine: sw.simulate(machine, pulls=10),
        lambda machine: sw.tune(machine, rtp=1, rule=0),
        lambda machine: sw.goodness_of_fit(sw.Game(machine), by="prize"),
    ],
)
def test_what_needs_prizes_points_to_ask(analyse):
    with pytest.raises(sw.SlotError, match=r"sw\.ask"):
        analyse(sw.dice())


def test_a_loaded_die_is_caught():
    key = sw.answer_key(sw.dice(1), [f"Student {n}" for n in range(10)], "a secret")
    puzzle = sw.mystery(sw.dice(1), key[key["answer"] == "rigged"]["code"].iloc[0])
    game = sw.Game(puzzle, seed=1)
    game.play(3000)
    assert sw.goodness_of_fit(game).p_value < 0.001


def test_the_terminal():
    flags = ["play", "dice", "--max-pulls", "2", "--display", LEVELS]
    played = CliRunner().invoke(main, flags, input="p\nu\np\np\n")
    assert played.output.endswith("Summary: 2 rolls, 1 undo.\n")
    assert not MONEY.search(played.output)
    refused = CliRunner().invoke(main, ["odds", "coins"])
    assert refused.exit_code == 2
    assert "sw.ask" in refused.output


def test_the_widget_plays_and_refuses_what_needs_prizes(view):
    widget = sw.SlotWidget("dice", coach=True, display=LEVELS, seed=1)
    browser = view(widget)
    browser.send("pull")
    assert (browser.snapshot["spins"], browser.snapshot["moved"]) == ("pull", [0, 1])
    assert browser.snapshot["message"]["headline"] == " and ".join(widget.game.window[0])
    assert browser.snapshot["coach"] is None
    browser.send("play", pulls=10)
    assert browser.snapshot["message"]["headline"] == "10 rolls"
    for command, details in [
        *[("odds", {}), ("bands", {}), ("bands", {}), ("advice", {"bet": "1"})],
        ("simulate", {"players": "5", "pulls": "5", "strategy": "plain"}),
        ("tune", {"fields": {}, "target": "95", "rule": 0}),
    ]:
        assert browser.send(command, **details)["error"].startswith("Two dice has no pay table")
    assert browser.send("continue", fields={"max_pulls": "11"})["result"] == {}
    assert browser.snapshot["summary"] == "11 rolls."
    description = browser.state["_description"]
    assert [(each["key"], each["rtp"]) for each in description["menu"][-2:]] == [
        ("dice", ""),
        ("coins", ""),
    ]
    texts = [repr(widget), widget._still(), description["howToPlay"], *browser.snapshot["log"]]
    assert not MONEY.search(" ".join(texts))


@pytest.mark.parametrize(("name", "symbol"), [("dice", "6"), ("coins", "T")])
def test_the_options_reweigh_it_and_give_it_prizes(view, name, symbol):
    widget = sw.SlotWidget(name)
    browser = view(widget)
    preview = browser.send("preview", fields={})["result"]
    assert (preview["summary"], preview["warnings"]) == ("No prizes: pulls are free", [])
    fields = browser.send("reweigh", fields={}, reel=0, weights=[[symbol, "3"]])["result"]
    assert browser.send("run", fields=fields)["result"] == {}
    machine = widget.game.machine
    assert (machine.reels[0].weights[-1], machine.reels[1].weights[-1], machine.stake) == (3, 1, 0)
    assert machine.symbols == preset(name).symbols
    assert "pay table text" in browser.send("run", fields={"paytable": "5"})["result"]["paytable"]
    assert "free" in browser.send("run", fields={"stake": "5"})["result"]["stake"]
    assert browser.send("run", fields={"paytable": f"all {symbol} pays 9"})["result"] == {}
    assert widget.game.pull().cost == 1
    assert browser.send("run", fields={"paytable": ""})["result"] == {}
    assert widget.game.pull().cost == 0
