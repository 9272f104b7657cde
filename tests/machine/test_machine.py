import copy
import itertools
import math
import pickle

import numpy as np
import pytest

import slotwidget as sw
from slotwidget.catalog.weights import reweighted
from tests.brute import random_machine


def test_a_reel_can_be_a_list_a_mapping_or_a_reel():
    machine = sw.Machine([["A", 7], {"a": 2, "7": 0}, sw.Reel(np.array(["7"]))], "A - 7 pays 1")
    assert [reel.strip for reel in machine.reels] == [("A", "7"), ("A", "7"), ("7",)]
    assert [reel.weights for reel in machine.reels] == [(1, 1), (2, 0), (1,)]


@pytest.mark.parametrize("weights", [[0.1, 0.2, 0.7], np.array([0.1, 0.2, 0.7], np.float32)])
def test_decimal_weights_are_read_through_their_text(weights):
    assert sw.Reel(list("ABC"), weights) == sw.Reel(list("ABC"), [1, 2, 7])


@pytest.mark.parametrize("weight", [math.nan, math.inf, -1, 0, "2", None, True])
def test_a_bad_weight_names_its_reel(weight):
    with pytest.raises(sw.SlotError, match=r"Reel 2 \(reels\[1\]\).*weight"):
        sw.Machine([["A"], {"A": weight}], "A A pays 1")


def test_the_stop_shows_on_the_middle_row_and_the_strip_wraps():
    machine = sw.Machine([list("ABCD")] * 2, "A A pays 1", rows=3)
    assert machine.window([0, 2]) == (("D", "B"), ("A", "C"), ("B", "D"))
    assert machine.replace(rows=2).window([0, 3]) == (("D", "C"), ("A", "D"))


@pytest.mark.parametrize("stops", [[0, 0], [0, 0, 6], [0, 0, -1], [0, 0, 0.5], "012", None])
def test_bad_stops_are_refused(stops):
    with pytest.raises(sw.SlotError, match="stop"):
        sw.classic().prize(stops)


@pytest.mark.parametrize("seed", range(20))
def test_a_machine_is_an_immutable_value(seed):
    machine = random_machine(seed)
    for twin in (machine.replace(), copy.deepcopy(machine), pickle.loads(pickle.dumps(machine))):
        assert twin == machine
        assert hash(twin) == hash(machine)
    assert machine.replace(stake=99) != machine
    with pytest.raises(AttributeError):
        machine.stake = 2
    with pytest.raises(TypeError):
        machine.groups["H"] = ("A",)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"steak": 2}, "Unknown machine key 'steak'. Did you mean 'stake'"),
        ({"reels": []}, "at least one reel"),
        ({"reels": [["A"]] * 7}, "at most 6"),
        ({"reels": ["AB", "AB"]}, "must be a list, not 'AB'"),
        ({"reels": [itertools.count()]}, "at most 10,000"),
        ({"reels": [range(101)]}, "at most 100 different symbols"),
        ({"reels": [["A" * 41]]}, "at most 40 characters"),
        ({"reels": [["\x1b[31m"]]}, "control characters"),
        ({"reels": [["A"]], "paytable": "A pays 1", "nudge": True}, "needs two"),
        ({"lines": [[0, 0]]}, "one row for each of the 3 reels"),
        ({"lines": [[0, 1, 0]]}, "counted from 0, must be at most 0"),
        ({"stake": 0}, "stake must be at least 1"),
        ({"nudge": "no"}, "True or False"),
        ({"wild": "BARR"}, "The wild.*Did you mean 'BAR'"),
        ({"groups": {"bar": ["BELL"]}}, "same name"),
        ({"multipliers": {"BAR": 0}}, "at least 1"),
    ],
)
def test_refusals_name_the_cause(changes, cause):
    with pytest.raises(sw.SlotError, match=cause):
        sw.classic().replace(**changes)


def test_names_stay_text_in_html():
    html = sw.Machine([["<b>"]], "<b> pays 1", name="<i>$x$")._repr_html_()
    assert not any(markup in html for markup in ("<b>", "<i>", "$x$"))
    assert "&lt;b&gt;" in html


@pytest.mark.parametrize("weights", [{"a": 3}, "A=3", '"a": 3;', [3, 4], "3 4"])
def test_weights_by_symbol_are_shared_among_its_stops(weights):
    machine = sw.Machine([sw.Reel(list("ABA"), [2, 4, 4])], "A pays 1")
    assert reweighted(machine, weights).reels[0].weights == (1, 4, 2)
