from fractions import Fraction

import pytest

import slotwidget as sw
from slotwidget.machine.phrases import amount, signed_amount


@pytest.mark.parametrize(
    ("unit", "one", "two"),
    [
        ("chip", "1 chip", "2 chips"),
        ("penny", "1 penny", "2 pennies"),
        ("pennies", "1 penny", "2 pennies"),
        ("pence", "1 penny", "2 pence"),
        ("coins", "1 coin", "2 coins"),
        ("COIN", "1 COIN", "2 COINS"),
        ("Gold Stars", "1 Gold Star", "2 Gold Stars"),
        ("key", "1 key", "2 keys"),
        ("cookies", "1 cookie", "2 cookies"),
        ("match", "1 match", "2 matches"),
        ("boxes", "1 box", "2 boxes"),
        ("kiss", "1 kiss", "2 kisses"),
        ("Life", "1 Life", "2 Lives"),
        ("piece of eight", "1 piece of eight", "2 pieces of eight"),
        ("yen", "1 yen", "2 yen"),
        ("USD", "1 USD", "2 USD"),
        ("元", "1 元", "2 元"),
        ("🍬", "1 🍬", "2 🍬"),
        ("£", "£1", "£2"),
    ],
)
def test_an_amount_reads_as_english(unit, one, two):
    machine = sw.classic().replace(unit=unit)
    assert (amount(machine, 1), amount(machine, 2)) == (one, two)


def test_a_small_gain_never_looks_like_none():
    assert signed_amount(sw.classic(), Fraction(1, 30_000)) == "+0.000033 chips"
    assert signed_amount(sw.classic(), Fraction()) == "0 chips"
    assert signed_amount(sw.classic().replace(unit="£"), Fraction(-1, 20)) == "−£0.05"
