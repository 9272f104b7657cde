"""The PAR sheet's working names every multiplier, and adds up as it is printed."""

import re
from fractions import Fraction

import pytest

import slotwidget as sw

WILD = sw.Machine([["A", "W", "B"]] * 2, "A A pays 5", wild="W", wild_multiplier=3)
FLAT = sw.Machine(
    [["A", "A", "S", "B"]] * 2,
    ["A A pays 2", "B B pays 8 flat"],
    free_spins={"scatter": "S", "awards": {2: 4}, "multiplier": 3},
)
NUMBER = r"\d(?:[\d,./]*\d)?"
EQUATION = re.compile(rf"({NUMBER}(?: [×÷+−] {NUMBER})+) ([=≈]) ({NUMBER})(%?)")


def worked_by_hand(text):
    text = re.sub(NUMBER, lambda number: f"Fraction('{number[0].replace(',', '')}')", text)
    return eval(text.translate(str.maketrans("×÷−", "*/-")), {"Fraction": Fraction})


def test_the_working_shows_the_wilds_multiplier():
    assert sw.odds(WILD).rules[0].working == (
        "2 × 2 = 4 ways match. In 3 of them W stands in and multiplies the prize by 3, "
        "so they count as 1 + 3 × 3 = 10. It returns 5 × 10 ÷ 9 ≈ 555.6%."
    )
    both = sw.odds(WILD.replace(multipliers={"A": 2})).rules[0].working
    assert "×2 for each A and ×3 if W stands in, those 4 count as 19." in both


def test_the_working_shows_the_free_spins_multiplier():
    working = sw.odds(sw.three_stars()).free_spins.working
    assert "13/27 on average before its multiplier of 2. That makes 13/27 × 2 = 26/27." in working
    assert "1/2 in flat prizes. That makes 1/2 × 3 + 1/2 = 2." in sw.odds(FLAT).free_spins.working


@pytest.mark.parametrize("award", range(2, 22))
def test_each_step_adds_up_as_printed(award):
    terms = {"scatter": "Star", "awards": {3: award}, "multiplier": 3, "retrigger": award % 5 > 0}
    base = sw.many_ways() if award % 2 else sw.five_reel().replace(wild_multiplier=2)
    odds = sw.odds(base.replace(free_spins=terms))
    working = " ".join(each.working for each in (*odds.rules, odds.free_spins))
    steps = EQUATION.findall(working)
    assert len(steps) > len(odds.rules)
    for offspring, result in re.findall(rf"m ≈ ({NUMBER}) more.*?m\) ≈ ({NUMBER})", working):
        steps.append((str(1 / (1 - Fraction(offspring))), "≈", result, ""))
    for left, sign, right, is_percent in steps:
        value = worked_by_hand(left) * (100 if is_percent else 1)
        if sign == "≈":
            value = round(value, len(right.partition(".")[2]))
        assert value == worked_by_hand(right), (left, right)


def test_the_odds_tab_says_when_its_rounded_rows_miss_the_total(view):
    def footnote(machine):
        return view(sw.SlotWidget(machine)).send("odds")["result"]["rounding"]

    assert "add up to 96.2%. Before rounding they make 96.3%." in footnote("three_stars")
    assert footnote("classic") == ""
