from fractions import Fraction

import numpy as np
import pytest

from slotwidget.common.distribution import Distribution


def test_whole_weights_are_merged_and_give_fractions_without_overflow():
    large = 10**12
    prizes = Distribution.of(np.array([large, 0, 7, 0]), np.array([1, 1, 0, 2]))
    assert prizes.as_dict() == {0: Fraction(3, 4), large: Fraction(1, 4)}
    assert prizes.chance(prizes.values > 0) == Fraction(1, 4)
    assert (prizes.moment(), prizes.variance) == (Fraction(large, 4), Fraction(3 * large**2, 16))


def test_chances_are_not_scaled_up_to_hide_what_was_cut_off():
    balances = Distribution(np.array([0.0, 2, 4]), np.array([0.25, 0.25, 0.4]))
    assert balances.chance(balances.values >= 0) == pytest.approx(0.9)
    assert list(balances.quantiles([0.25, 0.5, 0.51, 0.99])) == [0, 2, 4, 4]
