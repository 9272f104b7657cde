import csv
import io
import json
import os
from fractions import Fraction

import pytest

import slotwidget as sw
from slotwidget.files.game_file import moves_to_csv
from tests.brute import SAMPLES, random_machine

MACHINE_TEXT = (SAMPLES / "format-1-machine.toml").read_text(encoding="utf-8")
GAME_TEXT = (SAMPLES / "format-1-game.json").read_text(encoding="utf-8")


def test_format_1_files_open_whole():
    """These two files stand for what users have stored. They must never be edited."""
    game = sw.load_game(SAMPLES / "format-1-game.json")
    assert game.machine == sw.load_machine(SAMPLES / "format-1-machine.toml")
    assert (game.machine.unit, sw.odds(game.machine).rtp) == ("coin", Fraction(2641, 400))
    assert (game.summary(), game.max_pulls) == (sw.Summary(6, 7, 0, 102, 1), 50)
    assert [game.pull().stops for _ in range(2)] == [(1, 1, 0), (3, 3, 0)]


@pytest.mark.parametrize(
    "machine",
    [
        *(random_machine(seed, follow_ups=True) for seed in range(15)),
        *(sw.sevens(), sw.near_miss(), sw.five_reel(), sw.spinner(), sw.classic().replace(chips=0)),
        sw.fruit(['"""', "back\\slash", "it's", "🐱", "=1+1", "a.b"]).replace(name='"\\'),
        sw.Machine([{"A": 1 / 3, "B": 10**20}], "A pays 1"),
    ],
)
def test_a_machine_is_equal_after_a_round_trip(machine, tmp_path):
    sw.save_machine(machine, tmp_path / "m.toml")
    assert sw.load_machine(str(tmp_path / "m.toml")) == machine


@pytest.mark.parametrize("ended", [False, True])
def test_a_game_keeps_its_future_and_its_undo_history(tmp_path, ended):
    game = sw.Game(sw.fruit(), chips=500)
    game.play(30)
    game.respin([0])
    game.undo()
    game.nudge([1])
    game.max_pulls = 10 if ended else 99
    if ended:
        game.quit()
    sw.save_game(game, tmp_path / "g.json")
    loaded = sw.load_game(tmp_path / "g.json")
    assert (loaded, loaded.report("transcript")) == (game, game.report("transcript"))
    if not ended:
        assert loaded.undo().kind == "nudge"
        assert loaded != game
        assert loaded.pull().stops == game.pull().stops


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_machine_file_saved_by_notepad(tmp_path, encoding):
    (tmp_path / "m.toml").write_bytes(MACHINE_TEXT.replace("\n", "\r\n").encode(encoding))
    assert sw.load_machine(tmp_path / "m.toml") == sw.load_machine(
        SAMPLES / "format-1-machine.toml"
    )


@pytest.mark.parametrize(
    ("load", "text", "cause"),
    [
        (sw.load_machine, MACHINE_TEXT.replace("format = 1", "format = 3"), "newer.*Upgrade"),
        (sw.load_machine, MACHINE_TEXT.replace("format = 1", ""), "no format number"),
        (sw.load_machine, MACHINE_TEXT[:70], "not valid TOML"),
        (sw.load_machine, MACHINE_TEXT.replace("stake = 2", "steak = 2"), "Did you mean 'stake'"),
        (sw.load_machine, MACHINE_TEXT + "chips = 5", "Reel 3.*Move it above"),
        (sw.load_machine, MACHINE_TEXT.replace("[1, 2, 3, 4]", "[1, 2, nan, 4]"), "Reel 1.*weight"),
        (sw.load_machine, "format = 1\nx = " + "[" * 5000, "nested too deeply"),
        (sw.load_machine, "format = 1\nx = [" + "1," * 500_000 + "]", "holds too much"),
        (sw.load_machine, "#" * 5_000_000, "at most 4 MB"),
        (sw.load_machine, GAME_TEXT, "use load_game"),
        (sw.load_game, MACHINE_TEXT, "use load_machine"),
        (sw.load_game, GAME_TEXT.replace('"format": 1', '"format": 7'), "newer.*Upgrade"),
        (sw.load_game, GAME_TEXT[:-40], "damaged"),
        (sw.load_game, GAME_TEXT.replace("102", "9102"), "do not lead to the balance"),
        (sw.load_game, GAME_TEXT.replace('"undo", null', '"__init__", null'), "Unknown move"),
        (sw.load_game, GAME_TEXT.replace("2, 5]", "2, 999999999999]"), "at most 1,000,000 moves"),
        (sw.load_game, GAME_TEXT.replace("[0], 1]", "[0], 2]"), "Entry 2.*Only one nudge"),
    ],
    ids=lambda value: value[-25:] if isinstance(value, str) else value.__name__,
)
def test_a_bad_file_is_named_with_the_cause(tmp_path, load, text, cause):
    (tmp_path / "mine.txt").write_text(text, encoding="utf-8")
    with pytest.raises(sw.SlotError, match=f"mine.txt: .*{cause}"):
        load(tmp_path / "mine.txt")


@pytest.mark.parametrize("key", list(json.loads(GAME_TEXT)))
@pytest.mark.parametrize("junk", ["x", [[]], {"a": 1}, -1.5])
def test_junk_under_any_key_of_a_game_is_refused(tmp_path, key, junk):
    (tmp_path / "g.json").write_text(json.dumps(json.loads(GAME_TEXT) | {key: junk}))
    with pytest.raises(sw.SlotError, match="g.json"):
        sw.load_game(tmp_path / "g.json")


def test_a_missing_file_or_folder(tmp_path):
    with pytest.raises(sw.SlotError, match="nothing.toml: No such file"):
        sw.load_machine(tmp_path / "nothing.toml")
    with pytest.raises(sw.SlotError, match="m.toml: No such file"):
        sw.save_machine(sw.classic(), tmp_path / "nowhere" / "m.toml")


def test_a_failed_save_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    sw.save_machine(sw.classic(), tmp_path / "m.toml")
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(sw.SlotError, match="No space left"):
        sw.save_machine(sw.sevens(), tmp_path / "m.toml")
    assert [sw.load_machine(path) for path in tmp_path.iterdir()] == [sw.classic()]


def test_names_stay_text_in_the_move_log():
    game = sw.Game(sw.Machine([["=1+1"], ["@a, b"], ["7"]], "- - 7 pays 3"))
    game.pull()
    (row,) = csv.DictReader(io.StringIO(moves_to_csv(game)))
    assert [row[name] for name in ("reel 1", "reel 2", "reel 3", "chips")] == [
        *("'=1+1", "'@a, b", "7", "52")
    ]


def test_a_read_only_file_is_not_replaced(tmp_path):
    path = tmp_path / "kept"
    path.write_text("mine")
    path.chmod(0o444)
    for save, thing in ((sw.save_machine, sw.classic()), (sw.save_game, sw.Game(sw.classic()))):
        with pytest.raises(sw.SlotError, match="kept: It is read-only"):
            save(thing, path)
    assert path.read_text() == "mine"


def test_a_built_in_machine_is_saved_by_its_name(tmp_path):
    sw.save_machine("sevens", tmp_path / "mine.toml")
    assert sw.load_machine(tmp_path / "mine.toml") == sw.sevens()
    with pytest.raises(sw.SlotError, match="Did you mean 'sevens'"):
        sw.save_machine("seven", tmp_path / "mine.toml")


@pytest.mark.parametrize("load", [sw.load_machine, sw.load_worksheet])
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("format = 1\nname = “Mine”", "curly quotation marks"),
        ("format = 1\nname = Mine", "Text goes in quotation marks"),
        ("x = " + "[" * 5000, "nested too deeply"),
        ('{"format": 1}', "It is JSON"),
    ],
    ids=["curly", "bare", "deep", "json"],
)
def test_machines_and_worksheets_give_the_same_advice_on_toml(tmp_path, load, text, cause):
    (tmp_path / "bad.toml").write_text(text, encoding="utf-8")
    with pytest.raises(sw.SlotError, match=cause):
        load(tmp_path / "bad.toml")
