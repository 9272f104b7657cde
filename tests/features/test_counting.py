from fractions import Fraction
from itertools import product

import pytest

import slotwidget as sw
from slotwidget.machine.features import PLAIN, features_of
from tests import brute
from tests.features import plain
from tests.features.plain import TWO_REELS

SEEDS = range(120)


def test_two_reels_by_hand():
    odds = sw.odds(TWO_REELS)
    assert [*map(str, (odds.rtp, odds.variance, odds.hit_rate))] == ["5/6", "41/12", "5/16"]
    assert odds.distribution[0] == pytest.approx(0.70274283, abs=1e-8)
    assert odds.distribution[4] == pytest.approx(0.02375119, abs=1e-8)
    assert sum(odds.distribution.values()) + odds.cut_off == pytest.approx(1, abs=1e-14)
    assert odds.to_frame()["share"].tolist() == [Fraction(1, 2), Fraction(1, 3)]
    assert "m = 1/4 more" in odds.free_spins.working
    assert "1 + m + m² + … = 1 ÷ (1 − m) = 4/3" in odds.free_spins.working
    assert odds.free_spins.working.endswith("1/16 × 16/3 × 1 = 1/3.")


def test_ways_by_hand():
    rules = ["run 2 A pays 1", "run 3 A pays 5", "run 2 B pays 2"]
    machine = sw.Machine([["A", "B"], ["A", "W"], ["B", "A"]], rules, rows=2, wild="W", ways=True)
    assert machine.window([1, 1, 1]) == (("A", "A", "B"), ("B", "W", "A"))
    assert machine.prize([1, 1, 1]) == 12
    assert "A longer run takes 8 of them" in sw.odds(machine).rules[0].working
    assert "2 ways to win at once" in sw.odds(machine).rules[1].working


def test_shacklefords_twenty_lines_with_free_spins():
    terms = {"scatter": "SCALE", "awards": {3: 10}, "multiplier": 3}
    machine = brute.sample_machine("twenty-lines").replace(free_spins=terms)
    assert round(float(sw.odds(machine).rtp), 5) == 0.97046


@pytest.mark.parametrize(
    ("line", "keys", "prize"),
    [
        ("AABAA", {"both_ways": True}, 4),
        ("AAAAA", {"both_ways": True}, 50),
        ("AAWBB", {"both_ways": True, "wild_multiplier": 2}, 2 + 7 * 2),
        ("AWWBB", {"wild_multiplier": 3}, 6),
        ("AABWB", {"wild_multiplier": 3}, 2),
        ("AABWB", {"wild_multiplier": 3, "multipliers": {"W": 2}}, 4),
        ("WWWWW", {"wild_multiplier": 3}, 200),
    ],
)
def test_a_line_with_modern_wilds(line, keys, prize):
    rules = ["run 5 W pays 200", "run 5 A pays 50", "run 2 A pays 2", "run 3 B pays 7"]
    rules[3] += " flat" * (line == "AWWBB")
    machine = sw.Machine([list("ABW")] * 5, rules, wild="W", **keys)
    assert brute.prize_of(machine, *line) == prize


def test_the_random_machines_mix_every_pair_of_keys_that_can_go_together():
    used = [features_of(plain.random_machine(seed)) for seed in SEEDS]
    mixed = {frozenset(pair) for keys in used for pair in product(keys, keys)}
    unmixed = {frozenset(pair) for pair in product(PLAIN, PLAIN)} - mixed
    assert unmixed == {frozenset({"ways", key}) for key in ("both_ways", "wild_multiplier")}


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_machine_agrees_with_brute_force(seed):
    odds = sw.odds(machine := plain.random_machine(seed))
    for stops, _ in brute.windows(machine):
        assert machine.prize(stops) == plain.spin(machine, stops)[0]
    mean, square = plain.moments(machine)
    assert (odds.rtp * machine.stake, odds.prize_variance) == (mean, square - mean**2)
    assert odds.hit_rate == 1 - plain.outcomes(machine)[0, 0]
    assert odds.to_frame()["share"].sum() == odds.rtp
    chances = odds.distribution
    assert [chances.get(total, 0) for total in range(13)] == pytest.approx(
        plain.low_totals(machine, 12), abs=1e-10
    )
    assert sum(total * chance for total, chance in chances.items()) == pytest.approx(float(mean))
    assert odds.cut_off < 1e-10
    assert all(rule.working for rule in odds.rules)
    assert machine.name in odds._repr_html_()


def test_a_machine_too_large_to_list_still_plays_simulates_and_gives_its_return():
    machine = TWO_REELS.replace(paytable=["run 2 A pays 1000000007", "run 2 B pays 1"], chips=10**6)
    with pytest.raises(sw.TooLargeError, match="too many different totals"):
        _ = sw.odds(machine).distribution
    assert sw.odds(machine).rtp == plain.moments(machine)[0]
    assert sw.Game(machine, seed=1).play(50).pulls == 50
    rtp = sw.simulate(machine, pulls=200, players=2000, seed=1).to_frame().loc["rtp"]
    assert abs(rtp.estimate - rtp.exact) < 4 * rtp.standard_error < 0.03 * rtp.exact


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"free_spins": {"scatter": "S", "awards": {2: 16}}}, "would not end"),
        ({"nudge": True}, "cannot go with a nudge"),
        ({"respin": True}, "cannot go with a respin"),
        ({"returns_stake": True}, "no stake to hand back"),
        ({"free_spins": {"scatter": "Z", "awards": {2: 1}}}, "'Z'"),
        ({"free_spins": {"scatter": "S"}}, "no 'awards'"),
        ({"free_spins": {"scatter": "S", "awards": {3: 1}}}, "at most 2"),
        ({"free_spins": {"scatter": "S", "awards": {2: 1}, "retriger": True}}, "'retrigger'"),
        ({"free_spins": {"scatter": "S", "awards": {2: 1}, "reels": [["A"]]}}, "Give 2 reels"),
        ({"free_spins": True}, "must be a mapping"),
        ({"expanding_wild": True}, "needs a wild"),
        ({"wild_multiplier": 2}, "needs a wild"),
        ({"ways": True, "lines": [[0, 0]]}, "has no lines"),
        ({"ways": True, "both_ways": True}, "applies to lines"),
        ({"ways": True, "wild": "B"}, "first reel"),
        ({"ways": True, "paytable": "A B pays 1"}, "only run and scatter"),
    ],
)
def test_a_mix_with_no_clear_meaning_is_refused(keys, cause):
    with pytest.raises(sw.SlotError, match=cause):
        TWO_REELS.replace(**keys)
