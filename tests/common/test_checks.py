import math
import random
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import slotwidget as sw
from slotwidget.common.checks import exact, items


@pytest.mark.parametrize(
    ("number", "meant"),
    [
        (1 - 5 / 6, "1/6"),
        (1 - 215 / 216, "1/216"),
        (1 - 0.9999, "1/10000"),
        (0.1 + 0.2, "3/10"),
        (-100 / 3, "-100/3"),
        (1 / 13_983_816, "1/13983816"),
        (0.333, "0.333"),
        (0.123456789, "0.123456789"),
        (0.333333333333333, "0.333333333333333"),
        (math.pi, "3.141592653589793"),
        (1e15 + 0.5, "1000000000000000.5"),
        (1.2345678901234567e-20, "1.2345678901234567e-20"),
        (np.float32(0.333), "0.333"),
        (np.float32(0.1), "0.1"),
        (0.0, "0"),
    ],
)
def test_a_float_is_the_number_that_was_meant(number, meant):
    assert exact(number) == Fraction(meant)


@pytest.mark.parametrize("kind", [float, np.float64, np.float32])
def test_every_simple_fraction_is_recovered(kind):
    for below in range(1, 100):
        for above in range(below + 1):
            assert exact(kind(above / below)) == Fraction(above, below)


def test_so_is_what_is_left_of_one():
    for below in range(1, 250):
        for above in range(max(below - 20, 0), below):
            assert exact(1 - above / below) == 1 - Fraction(above, below)


def test_a_typed_decimal_is_kept():
    rng = random.Random(1)
    for _ in range(5000):
        text = f"{rng.randrange(10 ** rng.randint(1, 15))}e{rng.randint(-20, 3)}"
        assert exact(float(text)) == Fraction(text)


def test_a_fair_die_is_fair():
    assert sw.odds(sw.Machine([{"SIX": 1 / 6, "OTHER": 5 / 6}], "SIX pays 6")).rtp == 1


def test_a_table_is_not_read_as_its_headings():
    table = pd.DataFrame({"name": ["Ann", "Bo"]})
    assert items(table["name"], "The roster", 9) == ["Ann", "Bo"]
    with pytest.raises(sw.SlotError, match="not a whole table. Give one of its columns"):
        items(table, "The roster", 9)
