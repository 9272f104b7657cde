"""What traitlets and ipywidgets offer on any widget works on these."""

import copy
import pickle

import ipywidgets
import pytest
import traitlets

import slotwidget as sw


class Capped(sw.SlotWidget):
    cap = traitlets.Int(100).tag(sync=True)

    def __init__(self, *machine, **traits):
        self.heard = []
        super().__init__(*machine, **traits)

    @traitlets.validate("chips")
    def _clamp(self, proposal):
        return min(proposal.value, self.cap)

    @traitlets.validate("max_pulls", "cap")
    def _refuse_13(self, proposal):
        if proposal.value == 13 + self.game.pulls:
            raise traitlets.TraitError("Unlucky")
        return proposal.value

    @traitlets.observe("chips", "cap")
    def _hear(self, change):
        self.heard.append((change.name, change.old, change.new))


def changes_of(widget, *names):
    heard = []
    widget.observe(lambda change: heard.append((change.name, change.old, change.new)), names)
    return heard


@pytest.mark.parametrize("hold", ["hold_sync", "hold_trait_notifications"])
@pytest.mark.parametrize(
    ("kind", "name", "value"), [(sw.SlotWidget, "seed", 3), (sw.MancalaWidget, "level", "hard")]
)
def test_a_held_block_sends_one_message_at_its_end(hold, kind, name, value):
    w, sent = kind(), []
    w.comm.send = lambda data, buffers: sent.append(data["state"])
    with getattr(w, hold)():
        setattr(w, name, value)
        w.animate = False
        assert (getattr(w, name), sent) == (value, [])
    (state,) = sent
    assert (state[name], state["animate"], state["_snapshot"]["animate"]) == (value, False, False)


def test_held_notifications_are_merged_and_values_are_checked_together():
    w = sw.SlotWidget()
    heard = changes_of(w, "credit", "weights")
    with w.hold_trait_notifications():
        w.weights = [1, 2]  # too few for the fruits
        w.symbols = ["A", "B"]
        w.credit = 1
        w.configure(credit=2)
        assert heard == []
    assert heard == [("weights", None, [1, 2]), ("credit", None, 2)]
    assert sorted(w.game.machine.reels[0].strip) == ["A", "B", "B"]


def test_a_held_block_plays_the_game_that_it_has_set_up():
    w = sw.SlotWidget()
    heard = changes_of(w, "chips")
    with w.hold_trait_notifications():
        w.seed = 4
        w.game.play(3)
        w.game.play(4)
        assert heard == []
    assert (w.game.seed, w.game.pulls) == (4, 7)
    assert heard == [("chips", 50, w.chips)]


@pytest.mark.parametrize(
    ("bad", "error"),
    [
        ({"max_pulls": 13}, traitlets.TraitError),
        ({"cap": 13}, traitlets.TraitError),
        ({"cap": "x"}, traitlets.TraitError),
        ({"credit": -1}, sw.SlotError),
    ],
)
def test_a_refusal_rolls_everything_back(bad, error, view):
    w, traits = Capped(), {"seed": 5, "cap": 70, "chips": 60} | bad
    game, state, browser = w.game, w.get_state(), view(w)

    def set_each():
        with w.hold_trait_notifications():
            for name, value in traits.items():
                setattr(w, name, value)

    for attempt in (set_each, lambda: w.configure(**traits), lambda: Capped(**traits)):
        with pytest.raises(error):
            attempt()
    browser.replies.clear()
    browser.state |= traits
    browser.set(**traits)
    assert browser.replies[-1]["error"]
    assert w.game is game
    assert (w.get_state(), w.heard) == (state, [])
    assert {name: browser.state[name] for name in traits} == {name: state[name] for name in traits}


def test_a_validator_mends_a_value_wherever_it_comes_from(view):
    w = Capped(chips=500, cap=80)
    assert (w.game.chips, len(w.game.moves), w.cap) == (80, 0, 80)
    assert sorted(w.heard) == [("cap", 100, 80), ("chips", 50, 80)]
    w.configure(chips=500, cap=90)
    assert w.game.chips == 90
    w.cap = 95
    w.chips = 500
    browser = view(w)
    browser.state["chips"] = 500
    browser.set(chips=500)
    assert w.game.chips == browser.state["chips"] == 95


def test_mancala_takes_validators_too():
    class Gentle(sw.MancalaWidget):
        @traitlets.validate("level")
        def _never_hard(self, proposal):
            return proposal.value.replace("hard", "medium")

    assert Gentle(level="hard").game.level == "medium"


def interrupt(*_, **__):
    raise KeyboardInterrupt


def test_an_update_cut_short_goes_out_with_the_next(view):
    w = sw.SlotWidget()
    browser, heard = view(w), changes_of(w, "symbols")
    send, w.comm.send = w.comm.send, interrupt
    with pytest.raises(KeyboardInterrupt):
        w.symbols = "cards"
    w.comm.send = send
    w.game.pull()
    assert browser.state["symbols"] == "cards"
    assert "Ace" in browser.state["_description"]["symbols"]
    assert heard == [("symbols", None, "cards")]


def test_observers_cut_short_hear_with_the_next_change():
    w = sw.SlotWidget()
    w.observe(interrupt, "credit")
    heard = changes_of(w, "credit", "max_pulls")
    with pytest.raises(KeyboardInterrupt):
        w.configure(credit=7, max_pulls=9)
    w.unobserve(interrupt, "credit")
    w.game.play(2)
    w.game.pull()
    assert heard == [("credit", None, 7), ("max_pulls", None, 9)]


@pytest.mark.parametrize(
    ("traits", "change", "remedy"),
    [
        ({"weights": {"BAR": 2}}, lambda w: w.weights.update(BAR=5), "weights = {'BAR': 5}"),
        ({"weights": [1] * 6}, lambda w: w.weights.__setitem__(0, 5), r"weights = \[5, 1,"),
        ({}, lambda w: w.display.append("lines"), r"display = \['summary', 'lines'\]"),
    ],
)
def test_a_change_in_place_that_is_lost_warns_at_the_users_line(traits, change, remedy):
    w = sw.SlotWidget("classic", **traits)
    state = w.get_state()
    with pytest.warns(UserWarning, match=remedy) as caught:
        change(w)
    assert [warning.filename for warning in caught] == [__file__]
    assert w.get_state() == state


def test_a_changed_copy_that_is_put_to_use_is_silent(recwarn):
    w = sw.SlotWidget("classic", weights={"BAR": 2})
    weights = w.weights
    weights["BAR"] = -1
    weights["BAR"] = 5
    w.weights = weights
    w.display += ["lines"]
    fruit = sw.SlotWidget(weights=[1] * 13).weights
    fruit[0] = 5
    assert len(sw.fruit(weights=fruit).reels[0].strip) == 17
    del weights, fruit
    assert (w.weights, w.display) == ({"BAR": 5}, ["summary", "lines"])
    assert type(pickle.loads(pickle.dumps(w.display))) is list
    assert [each for each in recwarn if each.category is UserWarning] == []


def test_a_linked_control_with_no_place_for_a_value_stays_put(view):
    w = sw.SlotWidget()
    prize, symbols = ipywidgets.IntSlider(5), ipywidgets.Dropdown(options=["fruits", "cards"])
    link = ipywidgets.link((prize, "value"), (w, "paytable"))
    ipywidgets.link((symbols, "value"), (w, "symbols"))
    heard, fields = (
        changes_of(w, "paytable"),
        {"paytable": "any 3 alike pays 9", "symbols": "Cards"},
    )
    assert view(w).send("run", fields=fields) == {"id": "1", "result": {}}
    assert (prize.value, symbols.value, len(heard)) == (5, "fruits", 1)
    prize.value, symbols.value = 6, "cards"
    assert (w.paytable, w.symbols) == (6, "cards")
    w.paytable = 7
    link.unlink()
    w.paytable = 8
    assert prize.value == 7


@pytest.mark.parametrize("observed", ["widget", "control"])
def test_a_students_own_trait_error_is_still_reported(observed, view):
    w, balance = sw.SlotWidget(), ipywidgets.IntText()
    ipywidgets.link((w, "chips"), (balance, "value"))
    owner, name = (w, "chips") if observed == "widget" else (balance, "value")
    owner.observe(lambda _: ipywidgets.IntSlider("many"), name)
    assert "TraitError" in view(w).send("add_chips", chips="5")["error"]


@pytest.mark.parametrize("kind", [sw.SlotWidget, sw.MancalaWidget])
@pytest.mark.parametrize("duplicate", [pickle.dumps, copy.copy, copy.deepcopy])
def test_copying_a_widget_points_to_its_game(kind, duplicate):
    w = kind()
    with pytest.raises(sw.SlotError, match="use widget.game"):
        duplicate(w)
    assert duplicate(w.game)
