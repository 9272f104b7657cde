from collections import Counter
from itertools import permutations

from slotwidget.common.draws import draw_below, shuffled


def test_a_bound_just_past_a_power_of_two_is_not_biased():
    bound = 2**70 + 2**69  # taking a 71-bit number modulo this would favour the low third
    low = sum(draw_below(bound, 1, n) < bound // 3 for n in range(6000))
    assert 1850 < low < 2150


def test_every_order_is_about_equally_likely():
    orders = Counter(tuple(shuffled("abc", seed)) for seed in range(6000))
    assert set(orders) == set(permutations("abc"))
    assert all(880 < count < 1120 for count in orders.values())
