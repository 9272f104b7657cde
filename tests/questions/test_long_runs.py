"""Each way of adding up a run, against plain convolution."""

import math
import random
from fractions import Fraction

import numpy as np
import pytest

import slotwidget as sw
from slotwidget.common import budgets
from slotwidget.questions import sums
from tests.questions import brute


@pytest.mark.parametrize("seed", range(12))
def test_every_method_gives_the_same_sums(seed, monkeypatch):
    rng = random.Random(seed)
    ways = {value: rng.randint(1, 9) for value in [0, *sorted(rng.sample(range(1, 30), seed % 4))]}
    copies = rng.randint(1, 25)
    expected = brute.totals(ways, copies)
    assert sums._by_recurrence(dict(ways), copies) == expected
    assert sums._one_at_a_time(dict(ways), copies) == expected
    chances = {total: each / sum(expected.values()) for total, each in expected.items()}
    monkeypatch.setattr(budgets, "EXACT_BITS", -1)
    for longest_direct in (10**6, 0):
        monkeypatch.setattr(sums, "_LONGEST_DIRECT", longest_direct)
        found = sums.sums_of([*ways], [*ways.values()], copies)
        by_total = dict(zip(found.values, found.weights, strict=True))
        assert all(abs(by_total.get(k, 0) - chances.get(k, 0)) < 1e-14 for k in by_total | chances)


def test_a_long_binomial():
    answer = sw.ask(sw.coins(1), "P(total(reel 1 is H, 10000) = 5040)")
    assert not answer.exact
    assert answer.value == pytest.approx(math.comb(10_000, 5040) / 2**10_000, rel=1e-9)


def test_a_long_total():
    prizes, chances = (
        brute.chances_of(brute.machine_world(sw.classic()).results, lambda r: r.prize),
        np.ones(1),
    )
    for _ in range(1000):
        before, chances = chances, np.zeros(len(chances) + 250)
        for prize, chance in prizes.items():
            chances[prize : prize + len(before)] += float(chance) * before
        chances = chances[:12_000]
    answer = sw.ask(sw.classic(), "P(total(gain, 1000) <= 500)")
    assert not answer.exact
    assert answer.value == pytest.approx(chances[:1501].sum(), rel=1e-9)


def test_a_long_wait():
    answer = sw.ask(sw.classic(), "P(wait(prize = 250) > 3000 | wait(prize = 250) > 2900)")
    assert answer.value == pytest.approx((215 / 216) ** 100, rel=1e-9)


def test_the_variance_of_any_total_is_exact():
    assert sw.ask(sw.dice(1), "Var(total(reel 1, 1000000))").value == Fraction(35, 12) * 10**6


def test_a_rounded_certainty_is_not_called_equal():
    assert repr(sw.ask(sw.classic(), "P(total(win, 5000) > 5)")).endswith("≈ 1>")


def test_a_fraction_too_long_to_print_is_rounded():
    answer = sw.ask(sw.dice(1, sides=100), "E(1 / (10^100 + reel 1)) * 10^100")
    assert (answer.exact, answer.value) == (False, pytest.approx(1))
    coins = sw.one_of({f"m{n}": sw.coins(1, heads=Fraction(1, n)) for n in range(2, 30)})
    answer = sw.ask(coins, "P(total(reel 1 is H, 500) = 0)")
    assert float(str(answer.value)) == pytest.approx(
        sum((1 - 1 / n) ** 500 for n in range(2, 30)) / 28
    )
