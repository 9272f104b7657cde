from contextlib import suppress
from fractions import Fraction
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import slotwidget as sw
from tests.brute import prize_of, rtp

SYMBOLS = ["Cherry", "Lemon", "W", "Star", "Red 7"]


def machine(paytable, **keys):
    return sw.Machine([SYMBOLS] * 3, paytable, **keys)


def test_overlapping_rules_count_once_in_any_order():
    for rules in permutations(["C - - pays 2", "C C - pays 5", "C C C pays 10"]):
        assert rtp(sw.Machine([["C", "X"]] * 3, rules)) == Fraction(19, 8)


def test_a_wild_takes_the_higher_prize_in_either_order():
    for rules in permutations(["W W - pays 20", "Lemon Lemon Lemon pays 5"]):
        assert prize_of(machine(rules, wild="W"), "W", "W", "Lemon") == 20


def test_a_wild_joins_a_group_in_every_place():
    fruity = machine("F F F pays 4", wild="w", groups={"F": ["cherry", "lemon"]})
    assert {prize_of(fruity, *line) for line in permutations(["W", "Cherry", "Lemon"])} == {4}
    assert prize_of(fruity, "W", "Star", "Lemon") == 0


@pytest.mark.parametrize(
    ("rule", "line", "prize"),
    [
        ("any 2 Cherry pays 5", "Cherry Lemon Cherry", 5),
        ("any 2 Cherry pays 5", "W Lemon Cherry", 5),
        ("any 2 Cherry pays 5", "W W Lemon", 0),
        ("any 2 Cherry/Lemon pays 5", "Lemon Star Cherry", 5),
        ("any 2 alike pays 3", "Lemon Cherry Lemon", 3),
        ("any 2 alike pays 3", "Star Cherry Star", 3),
        ("any 3 alike pays 3", "Star W Star", 0),
        ("any 3 alike pays 3", "W W W", 3),
        ("run 2 Cherry pays 4", "W W Lemon", 4),
        ("run 2 Cherry pays 4", "Cherry Cherry Cherry", 4),
        ("run 2 Cherry pays 4", "Lemon Cherry Cherry", 0),
        ("Star - - pays 4", "W Lemon Lemon", 0),
    ],
)
def test_counting_rules_with_a_wild_and_a_scatter(rule, line, prize):
    assert prize_of(machine([rule, "scatter 3 Star pays 9"], wild="W"), *line.split()) == prize


def test_a_scatter_pays_its_best_prize_once_on_top_of_the_lines():
    rules = ["scatter 2 Star pays 10", "scatter 3 Star pays 100", "- - Star pays 1"]
    scattered = machine(rules, rows=3, lines=[[0, 0, 0], [1, 1, 1]])
    assert prize_of(scattered, "W", "Red 7", "Star") == 101
    assert prize_of(scattered, "W", "Red 7", "Cherry") == 10


def test_the_highest_prize_is_chosen_after_multipliers():
    doubled = machine(["W W - pays 7 flat", "- - Lemon pays 2"], multipliers={"W": 2})
    assert prize_of(doubled, "W", "W", "Lemon") == 8
    assert prize_of(doubled, "W", "W", "Cherry") == 7


@pytest.mark.parametrize(
    "typed",
    [
        '"Red 7" Cherry/Lemon - pays 1000',
        '\ufeff\r\n  "red  7"\tCHERRY / lemon  –  PAYS $ 1,000 \r\n',
        "“Red 7” cherry/lemon - pays £1 000.00",
        '"Red 7" Cherry/Lemon - pays 1000 chips',
    ],
)
def test_spellings_of_one_rule(typed):
    assert machine(typed).paytable == '"Red 7" Cherry/Lemon - pays 1000'


@pytest.mark.parametrize("reels", [1, 2, 3, 6])
@pytest.mark.parametrize("term", ["A", "7", "A/7", '"Red 7"'])
def test_all_is_short_for_a_term_on_every_reel(reels, term):
    built = sw.Machine([["A", "7", "Red 7"]] * reels, f"All {term} pays 4 flat")
    assert built.paytable == f"{term} " * reels + "pays 4 flat"


@pytest.mark.parametrize(
    ("reels", "typed", "read"),
    [
        (1, "all", "all"),
        (2, "all A", "all A"),
        (3, "all A A", "all A A"),
        (3, "all all", "all all all"),
    ],
)
def test_a_symbol_called_all(reels, typed, read):
    assert sw.Machine([["all", "A"]] * reels, f"{typed} pays 4").paytable == f"{read} pays 4"


@pytest.mark.parametrize("name", ["any", "pays", "-", "a/b", 'say "hi"', "alike", "flat", "“", "$"])
def test_awkward_names_survive_the_round_trip(name):
    awkward = sw.fruit([name, "other"])
    assert awkward.replace() == awkward
    assert prize_of(awkward, name, name, name) >= 5


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Chery - - pays 2", "row 1.*'Chery'. Did you mean 'Cherry'"),
        ("W - - pays 1\n\nW - pays 2", "row 3.*2 terms for 3 reels"),
        ("Red 7 - - pays 2", "neither a keyword nor a symbol"),
        ("scater 3 Star pays 2", "Did you mean 'scatter'"),
        ("W W W 5", "the word 'pays'"),
        ("W W W pays", "prize is missing"),
        ("W W W pays 2.5", "whole number, not '2.5'"),
        ("W W W pays 1.000", "whole number, not '1.000'"),
        ("W W W pays 1,00", "whole number"),
        ("W W W pays -1", "at least 0"),
        ("any 4 W pays 1", "at most 3"),
        ("run 0 W pays 1", "at least 1"),
        ("W any any pays 1", "Write - for any symbol"),
        ('"W W W pays 1', "quotation mark"),
        ("W W W/ pays 1", "symbol on each side"),
        (" \n", "empty"),
        ("W W W pays 1\n" * 501, "at most 500 rules"),
        ("W" * 200_000, "at most 100,000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(sw.SlotError, match=cause):
        machine(text)


WORDS = [
    *[
        "any",
        "run",
        "scatter",
        "alike",
        "pays",
        "flat",
        "W",
        "Cherry",
        "-",
        "/",
        '"',
        "2",
        "٢",
        "0",
        "$",
        "1,000",
    ],
    "\n",
    "9" * 5000,
]


@given(st.text() | st.lists(st.sampled_from(WORDS), max_size=8).map(" ".join), st.booleans())
def test_any_text_gives_a_machine_that_round_trips_or_a_slot_error(text, with_prize):
    built = None
    with suppress(sw.SlotError):
        built = machine(text + " pays 3" * with_prize)
    assert built is None or machine(built.paytable) == built
