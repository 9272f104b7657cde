import base64
import json
import random
import zlib

import pytest

import slotwidget as sw
from slotwidget.pages.recipes import recipe_of
from slotwidget.pages.worker import Worker
from slotwidget.screens.slot.controller import SlotScreen


class Visit:
    """A page's Python, as its worker drives it."""

    def __init__(self, fragment="", kept="", kind="slot", **settings):
        recipe = recipe_of(SlotScreen(settings)) if kind == "slot" else settings
        self.worker = Worker(kind, json.dumps(recipe), "", "", "", "")
        self.notice = json.loads(self.worker.open(fragment, kept))["notice"]
        self.screen = self.worker._page.screen

    def send(self, name, **details):
        command = {"name": name, "revision": self.screen.revision, **details}
        news = json.loads(self.worker.receive(json.dumps(command)))
        assert "error" not in news["reply"]
        return news

    def says(self, method):
        return json.loads(getattr(self.worker, method)())


def packed(text):
    return "v1." + base64.urlsafe_b64encode(zlib.compress(text.encode())).decode()


def test_a_link_of_version_1_opens_for_ever():
    game = Visit("v1.eNqrVspNTM7IzEtVslJKKyrNLFHSUSpOTU1RsjKvBQCKhAk8", machine="dice").screen.game
    assert (game.machine, game.seed) == (sw.fruit(), 7)


def test_a_link_brings_its_machine_seed_and_question_but_not_its_tabs():
    theirs = Visit(machine=sw.classic(jackpot=36), question="P(win)", credit=9)
    ours = Visit(
        theirs.says("link")["link"], machine="dice", tabs="Play Ask", question="reel 1"
    ).screen
    assert (ours.showing.question, ours.showing.tabs) == ("P(win)", ["Play", "Ask"])
    assert ours.game.play(5) == theirs.screen.game.play(5)


def test_a_mysterys_link_keeps_its_seed_back():
    code = sw.answer_key(sw.classic(), ["Ann"], "secret")["code"].iloc[0]
    theirs = Visit(machine=sw.mystery(sw.classic(), code))
    ours = Visit(theirs.says("link")["link"]).screen
    assert ours.session.options.mystery.code == code
    assert not ours.session.options.seed


def test_no_link_that_was_cut_short_opens():
    link = Visit(machine="classic", seed=1234).says("link")["link"]
    for end in range(1, len(link)):
        assert "cut short" in Visit(link[:end], machine="coins").notice


@pytest.mark.parametrize(
    ("fragment", "cause"),
    [
        ("v1.é%20", "damaged"),
        ("v1." + "A" * 8_000, "at most 8,000 characters"),
        (packed(" " * 5_000_000), "holds too much"),
        (packed("[" * 100_000), "damaged"),
        (packed("[1]"), "damaged"),
        (packed('{"machine": "dice", "tabs": ["Odds"]}'), "damaged"),
        (packed('{"seed": 3}'), "machine is missing"),
        (packed('{"machine": "../secret.toml"}'), "Unknown machine"),
        (packed('{"machine": {"reel": [{"strip": 3}], "paytable": ""}}'), "Reel 1"),
        (packed('{"machine": "dice", "seed": [1]}'), "seed"),
        (packed('{"machine": "dice", "question": "__import__(1)"}'), "__import__"),
    ],
    ids=range(11),
)
def test_a_bad_link_says_why_and_leaves_the_pages_own_machine(fragment, cause):
    visit = Visit(fragment, machine="sevens")
    assert cause in visit.notice
    assert visit.screen.game.machine == sw.sevens()


def test_a_machine_too_large_for_a_link():
    weights = random.Random(1).sample(range(1, 10**6), 3000)
    machine = sw.Machine([sw.Reel(["A", "B"] * 1500, weights)], paytable="A pays 1")
    assert "too large for a link" in Visit(machine=machine).says("link")["notice"]


def test_a_kept_game_goes_on_with_its_undo_its_switches_and_its_seed():
    first = Visit(machine="classic", seed=123_456_789)
    assert first.says("keep") == {}
    assert list(first.send("pull")["state"]) == ["_snapshot"]
    first.send("machine", machine="fruit")
    first.send("coach", on=True)
    first.send("play", pulls=5)
    second = Visit(kept=first.says("keep")["kept"], machine="classic", seed=123_456_789)
    for name in ("undo", "pull", "new_game", "pull"):
        ours, theirs = (visit.send(name)["state"]["_snapshot"] for visit in (second, first))
        assert [ours[key] == theirs[key] for key in ("columns", "chips", "coach")] == [True] * 3


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_mancala_is_kept_move_for_move(level):
    first = Visit(kind="mancala", level=level)
    for _ in range(4):
        first.send("move", hole=first.screen.game.moves[-1])
    second = Visit(kept=first.says("keep")["kept"], kind="mancala")
    assert (repr(second.screen.game), second.screen.game.level) == (repr(first.screen.game), level)


@pytest.mark.parametrize("kept", ["{", "[]", "{}", '{"game": "{}"}', '{"game": 3}'])
def test_a_damaged_store_gives_a_new_game(kept):
    visit = Visit(kept=kept, machine="classic")
    assert "damaged" in visit.notice
    assert visit.send("pull")["state"]["_snapshot"]["pulls"] == "1"
