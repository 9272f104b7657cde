import random
from collections import Counter
from fractions import Fraction
from importlib.util import find_spec

import numpy as np
import pytest

import slotwidget as sw
from slotwidget.analysis.counting.prize_table import prize_table
from slotwidget.common.formatting import percent
from slotwidget.machine.machine import scorer_of
from tests import brute


def test_classic():
    odds = sw.odds(sw.classic())
    assert (odds.rtp, odds.hit_rate) == (Fraction(215, 108), Fraction(43, 216))
    assert (odds.variance, odds.house_edge) == (Fraction(3419819, 11664), Fraction(-107, 108))
    assert list(odds.to_frame().ways) == [1, 2, 2, 2, 1, 5, 30]
    assert odds.rules[-1].one_in == Fraction(36, 5)
    assert "favours the player" in odds._repr_html_()


@pytest.mark.parametrize(
    ("name", "rtp", "hit_rate"),
    [
        ("even-money", "4/5", "2/5"),
        ("four-symbols", "61/64", "19/64"),
        ("virtual-reels", "61961/65536", "21683/131072"),
        ("wild-diamonds", "233589/250000", "57537/500000"),
        ("twenty-lines", "23634157/33554432", "15537869/33554432"),
    ],
)
def test_published_figures(name, rtp, hit_rate):
    odds = sw.odds(brute.sample_machine(name))
    assert (odds.rtp, odds.hit_rate) == (Fraction(rtp), Fraction(hit_rate))


def test_twenty_lines_in_detail():
    odds = sw.odds(brute.sample_machine("twenty-lines"))
    assert (len(odds.distribution), max(odds.distribution)) == (969, 5722)
    assert sum(rule.share for rule in odds.rules[-3:]) == Fraction(1170315, 16777216)


@pytest.mark.parametrize("seed", range(150))
def test_every_count_agrees_with_visiting_every_window(seed):
    machine = brute.random_machine(seed)
    odds, expected, rtp = sw.odds(machine), brute.distribution(machine), brute.rtp(machine)
    assert odds.distribution == expected
    assert odds.rtp == rtp
    assert odds.hit_rate == 1 - expected.get(0, 0)
    assert odds.variance == sum(
        c * (Fraction(p, machine.stake) - rtp) ** 2 for p, c in expected.items()
    )

    by_rule, every = Counter(), [stops for stops, _ in brute.windows(machine)]
    for stops, chance in brute.windows(machine):
        for win in scorer_of(machine).spin(stops).wins:
            by_rule[win.rule] += chance
    assert [rule.chance for rule in odds.rules] == [by_rule[n] for n in range(len(odds.rules))]
    assert all(f"{rule.ways:,}" in rule.working for rule in odds.rules if rule.pays)
    assert list(prize_table(machine).prizes_at(list(np.array(every).T))) == list(
        map(machine.prize, every)
    )
    if find_spec("pandas"):  # which Pyodide lacks
        assert odds.to_frame().share.sum() == rtp


@pytest.mark.parametrize(
    ("machine", "working"),
    [
        (
            sw.classic(),
            "1 × 6 × 6 = 36 ways match. A prize at least as high takes 6 of them "
            "(1 by CHERRY CHERRY CHERRY and 5 by CHERRY CHERRY -): 36 − 6 = 30.",
        ),
        (sw.sevens(), "216 in all − 120 without = 96 ways match."),
        (sw.fruit(), "On each line, 1 × 1 × 1 = 1 way matches. 3 lines make 3."),
        (
            sw.classic().replace(paytable="any 2 BAR pays 1"),
            "15 with 2 on the line + 1 with 3 on the line = 16 ways match.",
        ),
    ],
)
def test_the_working_of_the_last_rule(machine, working):
    assert sw.odds(machine).rules[-1].working.startswith(working)


def test_counts_do_not_overflow():
    rules = ["A A A A A A pays 1000000000", "scatter 6 B pays 1"]
    odds = sw.odds(sw.Machine([{"A": 1, "B": 3999}] * 6, rules))
    assert odds.hit_rate == Fraction(1 + 3999**6, 4000**6)
    assert odds.rtp == Fraction(10**9 + 3999**6, 4000**6)


def test_a_machine_with_too_many_windows_still_has_its_return_and_can_be_simulated():
    rng = random.Random(1)
    machine = sw.Machine(
        [rng.choices("ABCDEFGH", k=200) for _ in range(6)],
        "any 5 alike pays 500",
        rows=3,
        lines=[[0] * 6, [1] * 6, [2] * 6],
    )
    odds = sw.odds(machine)
    with pytest.raises(sw.SlotError, match="too large.*simulate"):
        _ = odds.hit_rate
    assert "too large to count" in odds._repr_html_()
    row = sw.simulate(machine, pulls=200, players=500, chips=200, seed=1).to_frame().loc["rtp"]
    assert row.exact == float(odds.rtp)
    assert abs(row.estimate - row.exact) < 4 * row.standard_error


@pytest.mark.parametrize(
    ("share", "text"),
    [(1, "100.0%"), (0.99996, "99.996%"), (1e-12, ">0%"), (1 - 1e-12, "<100%"), (-0.5, "−50.0%")],
)
def test_a_percentage_never_looks_certain_unless_it_is(share, text):
    assert percent(share) == text


def test_losses_disguised_as_wins():
    share = sw.odds(brute.sample_machine("twenty-lines")).disguised_losses
    assert round(float(share), 4) == 0.2573
    assert sw.odds(sw.classic()).disguised_losses == 0


@pytest.mark.parametrize("machine", [sw.near_miss(), brute.sample_machine("virtual-reels")])
def test_near_misses_agree_with_looking_at_every_window(machine):
    top = machine.rules[0].terms[0][0]

    def chance_of_near_miss(reels):
        tall, total = machine.replace(reels=reels, rows=3), 0
        for stops, chance in brute.windows(tall):
            columns = list(zip(*tall.window(stops), strict=True))
            if all(top in each for each in columns) and sum(c[1] != top for c in columns) == 1:
                total += chance
        return total

    found = sw.odds(machine).near_misses
    assert found.chance == chance_of_near_miss(machine.reels) > 1.5 * found.apparent_chance
    assert found.apparent_chance == chance_of_near_miss([reel.strip for reel in machine.reels])
    assert found.jackpot_chance == sw.odds(machine).rules[0].chance < found.apparent_jackpot_chance
    assert sw.odds(sw.classic()).near_misses is None


def test_the_returns_of_the_designed_machines():
    returns = [percent(sw.odds(build()).rtp) for build in (sw.near_miss, sw.five_reel, sw.spinner)]
    assert returns == ["92.7%", "94.2%", "100.0%"]


def test_the_sheet_says_what_each_figure_is():
    sheet = sw.odds(sw.Machine([["H", "T"]], "H pays 16", stake=10, unit="penny"))
    assert (sheet.gain, sheet.prize_variance, sheet.variance) == (-2, 64, Fraction(16, 25))
    for words in ("−2 pennies", "Variance of the prize, in pennies²", "Variance per penny staked"):
        assert words in sheet._repr_html_()
