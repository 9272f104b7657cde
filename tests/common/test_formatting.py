import math
from fractions import Fraction

import pytest

from slotwidget.common import formatting


@pytest.mark.parametrize(
    ("write", "number", "text"),
    [
        (formatting.nonzero_decimal, Fraction(107, 108), "0.991"),
        (formatting.nonzero_decimal, Fraction(-1, 30_000), "−0.000033"),
        (formatting.nonzero_decimal, 0, "0"),
        (formatting.estimate_text, 1234.567, "1,234.57"),
        (formatting.estimate_text, 1.234e15, "1.23e+15"),
        (formatting.estimate_text, math.inf, "infinite"),
        (formatting.estimate_text, math.nan, "–"),
        (formatting.power_of_ten, 1e100, "10^100"),
        (formatting.upper_bound, 3e-8, "under 1e-7"),
        (formatting.upper_bound, 3e-18, "under 1e-10"),
    ],
)
def test_a_number_as_text(write, number, text):
    assert write(number) == text


def test_a_half_is_rounded_up_as_at_school():
    assert formatting.equals(Fraction(1, 64)) == "= 1/64 ≈ 0.01563"
    assert formatting.rounded(Fraction(-12625, 10000)) == "−1.263"
    assert formatting.percent(Fraction(1, 16)) == "6.3%"
    assert formatting.rounded(Fraction(12345, 10**14)) == "1.235e−10"
