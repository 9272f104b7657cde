from collections import Counter
from fractions import Fraction

import pytest

import slotwidget as sw
from tests.brute import prize_of, rtp


@pytest.mark.parametrize(
    ("machine", "expected"),
    [
        (sw.classic(), "215/108"),
        (sw.classic(jackpot=36), "1"),
        (sw.classic(jackpot=25), "205/216"),
        (sw.sevens(), "401/216"),
        (sw.sevens(returns_stake=False), "305/216"),
        (sw.fruit(), "15/49"),
        (sw.fruit(weights=13), "15/169"),
        (sw.fruit(diagonals=True), "25/49"),
    ],
)
def test_returns(machine, expected):
    assert rtp(machine) == Fraction(expected)


def test_classic_prizes():
    lines = {
        "LEMON LEMON LEMON": 0,
        "BELL BELL BAR": 20,
        "BAR BELL BELL": 0,
        "CHERRY BAR CHERRY": 2,
    }
    assert {line: prize_of(sw.classic(), *line.split()) for line in lines} == lines


@pytest.mark.parametrize(
    ("options", "strip"),
    [
        ({}, "Apple Banana Cherry Grape Kiwi Lemon Orange"),
        ({"weights": "4"}, "Apple Banana Cherry Grape"),
        ({"symbols": "Cards", "weights": 5}, "Ace 10 Jack Queen King"),
        ({"weights": "2,3(1),8(0),1"}, "Apple Apple Banana Cherry Grape Melon"),
        ({"weights": {"kiwi": 0, "Apple": 0, "Pear": 1}}, "Banana Cherry Grape Lemon Orange Pear"),
        ({"symbols": list("abcdefghi")}, "a b c d e f g h i"),
        ({"symbols": "🐱, 🐶,", "weights": [2, 1]}, "🐱 🐱 🐶"),
    ],
)
def test_the_symbols_on_each_fruit_reel(options, strip):
    assert all(Counter(reel.strip) == Counter(strip.split()) for reel in sw.fruit(**options).reels)


@pytest.mark.parametrize("shuffle", range(10))
def test_each_reel_has_an_order_of_its_own(shuffle):
    strips = [reel.strip for reel in sw.fruit(weights=4, shuffle=shuffle).reels]
    assert len({(s * 2)[s.index("Apple") :][:4] for s in strips}) == 3


def test_the_strips_depend_on_the_shuffle_alone():
    assert sw.fruit(paytable=9).reels == sw.fruit().reels != sw.fruit(shuffle=2).reels
    assert " ".join(sw.fruit().reels[0].strip) == "Apple Orange Lemon Kiwi Cherry Grape Banana"


def prizes(machine):
    return {rule.terms[0][0]: rule.pays for rule in machine.rules}


def test_a_payment_for_all_thirteen_or_for_those_in_use():
    expected = {"Ace": 1, "Jack": 11, "Queen": 12, "King": 13}
    assert prizes(sw.fruit("cards", weights=4, paytable="1...13")) == expected
    assert prizes(sw.fruit("cards", weights=4, paytable=[1, 11, 12, 13])) == expected


@pytest.mark.parametrize(
    ("symbols", "typed", "special"),
    [
        ("fruits", "5,5,20,5,5,5,5,5,5,5,5,5,5,5,5", {"Cherry": 20}),
        (
            "cards",
            "10,5,5,5,5,5,5,5,5,5,5,10,10,10",
            {"Ace": 10, "Jack": 10, "Queen": 10, "King": 10},
        ),
    ],
)
def test_the_miscounted_lists_in_genstats_help_are_mended_with_one_warning(symbols, typed, special):
    with pytest.warns(UserWarning, match="was read as") as caught:
        machine = sw.fruit(symbols, weights=13, paytable=typed)
    assert [warning.filename for warning in caught] == [__file__]
    assert {name: prize for name, prize in prizes(machine).items() if prize != 5} == special


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"paytable": "16(5)"}, "16 numbers.*13 symbols.*7 in use"),
        ({"paytable": "7(5),7(6)"}, "14 numbers"),
        ({"paytable": "12(5)"}, "12 numbers"),
        ({"paytable": -5}, "at least 0"),
        ({"paytable": "Pear Pear Pear pays 5"}, "No reel has the symbol 'Pear'"),
        ({"weights": 3}, "at least 4"),
        ({"weights": 14}, "at most 13"),
        ({"weights": "1,2"}, "2 weights for 13 symbols"),
        ({"weights": "13(0)"}, "Every weight is 0"),
        ({"weights": "13(999999999)"}, "at most 10,000"),
        ({"weights": "13(0.5)"}, "whole number"),
        ({"symbols": "fruit"}, "'fruits', 'cards' or at least two names"),
        ({"symbols": ["a", "A"]}, "named twice"),
    ],
)
def test_refusals_name_the_cause(options, cause):
    with pytest.raises(sw.SlotError, match=cause):
        sw.fruit(**options)
