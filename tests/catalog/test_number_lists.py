from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slotwidget import SlotError
from slotwidget.catalog.number_lists import parse_numbers


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("2(5),20,10(5)", [5, 5, 20, *[5] * 10]),
        ("2(2),6(1),5(0)", [2, 2, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0]),
        ("3(1,2)", [1, 1, 1, 2, 2, 2]),
        ("(1,2)3", [1, 2, 1, 2, 1, 2]),
        ("2(1,2)2", [1, 1, 2, 2, 1, 1, 2, 2]),
        ("1...4", [1, 2, 3, 4]),
        ("1…4", [1, 2, 3, 4]),
        ("4...1", [4, 3, 2, 1]),
        ("2,4...10", [2, 4, 6, 8, 10]),
        ("2, 4, ..., 9", [2, 4, 6, 8]),
        ("1...4,1...4", [1, 2, 3, 4, 1, 2, 3, 4]),
        ("2(7),1...2", [7, 7, 1, 2]),
        ("2(1...2,(9)2)", [1, 1, 2, 2, 9, 9, 9, 9]),
        (" 1  2,\t3 ,\n", [1, 2, 3]),
        ("0(5),1", [1]),
        ("0.1 .5", [Fraction(1, 10), Fraction(1, 2)]),
    ],
)
def test_forms(text, numbers):
    assert parse_numbers(text) == numbers


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("999999999(999999999(1))", "at most 10,000 numbers"),
        ("1...99999999999999", "at most 10,000 numbers"),
        ("9999(1),9999(1)", "at most 10,000 numbers"),
        ("(" * 5000, "nested at most 20 deep"),
        ("1," * 6000, "at most 10,000 characters"),
        ("2(5", "closing bracket"),
        ("5)", "never opened"),
        ("1,,2", "needs a number at ',2'"),
        ("1;2", "needs a comma at ';2'"),
        ("", "needs a number"),
        ("1...", "number to count to"),
        ("5,1...4", "step of -4"),
        ("1,1...4", "step of 0"),
        ("1.5(2)", "whole number, not 1.5"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(SlotError, match=cause):
        parse_numbers(text)


@given(st.text() | st.lists(st.sampled_from([*"0129(),. -…", "...", "9" * 25])).map("".join))
def test_any_text_gives_a_bounded_list_or_a_slot_error(text):
    with suppress(SlotError):
        assert len(parse_numbers(text)) <= 10_000
