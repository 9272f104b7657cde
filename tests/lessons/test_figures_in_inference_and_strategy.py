"""The figures in lessons 10 to 17, against their own objects and against plain counting."""

from fractions import Fraction as F
from functools import cache
from itertools import product
from math import sqrt

import numpy as np
import pytest
from scipy import stats

import slotwidget as sw
from slotwidget.mancala.board import Rules, flipped, is_finished, margin, sow
from slotwidget.mancala.opponents import easy
from tests import brute
from tests.lessons.by_hand import LOSS, PHI, PRIZES, binomial
from tests.lessons.course import lesson

BOARD = (2, 2, 2, 2, 2, 2, 0) * 2


def test_the_spread_of_a_prize_and_of_an_average():
    mean = brute.rtp(sw.classic())
    spread = sqrt(sum(p * (prize - mean) ** 2 for prize, p in PRIZES.items()))
    lesson(10).says(
        f"about {float(mean):.0f} chips a pull",
        f"(SD) of {spread:.1f} chips",
        f"{float(1 - PRIZES[250]) ** 30:.0%} of samples of 30 never meet it",
        f"has variance {sum((face - F(7, 2)) ** 2 for face in range(1, 7)) / 6}",
    )
    assert 250 * PRIZES[250] > mean / 2
    lesson(10).says(f"of {spread / 10:.2f} chips, and 400 pulls have {spread / 20:.2f}")


def test_the_central_limit_theorem_and_an_interval():
    ran, error = lesson(10), 15 / sqrt(100)
    margin = 1.96 * error
    ran.says(
        f"15 ÷ √100 = {error}",
        f"(23 − 20) ÷ {error} = {3 / error:.0f}",
        f"1 − Φ(2) = {1 - PHI(2):.4f}",
        f"within {stats.norm.ppf(0.975):.2f} SDs",
        f"1.96 × {error} = {margin:.2f}, so the interval runs from {21 - margin:.2f} to",
        f"to {21 + margin:.2f}.",
        *(f"Φ({z}) = {PHI(z):.4f}" for z in (0.5, 1, 1.5)),
    )
    thirty = ran.typed("mean(die, 2)", change=("die, 2", "die, 30"))
    assert thirty == pytest.approx(1 - PHI((120.5 - 105) / sqrt(30 * 35 / 12)), abs=0.001)


def intervals(pulls):
    """Of many t intervals on the bandit, which are too low, too high, and without a jackpot."""
    prizes, truth = np.array([*PRIZES]), 215 / 108
    counts = np.random.default_rng(1).multinomial(pulls, [*map(float, PRIZES.values())], 400_000)
    mean = counts @ prizes / pulls
    variance = (counts @ prizes**2 - pulls * mean**2) / (pulls - 1)
    reach = stats.t.ppf(0.975, pulls - 1) * np.sqrt(variance / pulls)
    return mean + reach < truth, mean - reach > truth, counts[:, prizes.argmax()] == 0


def test_how_many_intervals_miss():
    low, high, no_jackpot = intervals(30)
    held = [1 - np.mean(low | high) for low, high, _ in map(intervals, (300, 3000))]
    lesson(10).says(
        f"In the long run {np.mean(low | high):.0%} of these",
        f"With 300 pulls, {held[0]:.0%} of the intervals hold the truth",
        f"With 3,000 it is {held[1]:.0%}",
    )
    assert high.sum() < low.sum() / 100
    assert np.mean(low[no_jackpot]) == pytest.approx(2 / 3, abs=0.04)


def test_the_martingale_crowd():
    gain = lesson(13).names["crowd"].gain
    ahead, behind = gain[gain > 0], gain[gain < 0]
    lesson(13).says(
        f"{len(ahead) / len(gain):.0%} of them end ahead, by {ahead.mean():.0f} chips on average",
        f"{len(behind) / len(gain):.0%} end behind, by {-behind.mean():.0f} chips on average",
        f"they lose {-gain.mean():.1f} chips each",
    )


def test_one_attempt_at_the_martingale():
    ran, fails = lesson(13), round(float(LOSS**6), 6)
    gain = ran.typed("else -63")
    ran.says(
        f"You have {sum(2**bet for bet in range(6))} chips",
        f"(19/37)⁶ = {fails}",
        f"{1 - fails:.6f} × 1 − {fails} × 63 = −{63 * fails - (1 - fails):.4f}",
        f"= −{float(-gain):.4f}",
        f"With {sum(2**bet for bet in range(10)):,} chips",
        f"loses {1 - brute.rtp(ran.names['wheel'])} of itself",
    )
    assert gain == 1 - 64 * LOSS**6
    assert ran.typed("else -63", change=("6 else -63", "10 else -1023")) < gain


def test_the_seeded_martingale_ends_ahead():
    game, bet, losses = lesson(13).result("SlotWidget(wheel").game, 1, 0
    for _ in range(20):
        before = game.chips
        game.pull(bet)
        losses += game.chips < before
        bet = 2 * bet if game.chips < before else 1
    lesson(13).says(f"you lost {losses} of the 20 pulls", f"ended {game.chips - 63} chips ahead")


def test_bold_play_follows_the_formula_for_ruin():
    ran = lesson(13)
    chances = {
        bet: sw.bankroll(ran.names["wheel"], chips=50, goal=100, bet=bet).success
        for bet in (1, 10, 50)
    }
    for bet, chance in chances.items():
        assert ran.typed("steps", change=("bet = 10", f"bet = {bet}")) == pytest.approx(chance)
    ran.says(
        f"Bets of 1 succeed {chances[1]:.1%} of the time, bets of 10 succeed {chances[10]:.1%}, "
        f"and one bet of everything {chances[50]:.1%}"
    )


def test_the_kelly_bet():
    prizes, shares = brute.distribution(sw.sevens()), np.arange(100) / 100
    growth = sum(float(p) * np.log(1 + shares * (prize - 1)) for prize, p in prizes.items())
    lesson(13).says(f"Here it is {growth.argmax()}%", "At 65%", "wins 4 times in 9")
    assert growth[65] < 0
    assert prizes[0] == F(5, 9)


def test_holds_on_the_small_machine():
    ran = lesson(14)
    ran.says(f"6 × 1/9 − 1 = −{1 - F(6, 9)}", "6 × 1/3 − 1 = 1 chip")
    assert ran.typed("small =", change=(" | reel 1 = reel 2", "")) == F(6, 9) - 1
    assert ran.typed("small =") == 1
    poorer = sw.Machine(ran.names["small"].reels, "any 3 alike pays 2")
    assert sw.ask(poorer, ran.result("small =").question).value == F(2, 3) - 1


def test_the_questions_about_holds_are_the_coachs_sums():
    fruit, ran = sw.fruit(), lesson(14)
    best, worths = sw.best_play(fruit), {(2,): set(), (1, 2): set()}
    for stops, _ in brute.windows(fruit):
        first, second, _ = fruit.window(stops)[1]
        respins = {c.reels: c.worth for c in best.advise(stops) if c.kind == "respin"}
        worths[1, 2].add(respins[1, 2])
        if first == second:
            worths[2,].add(respins[2,])
    assert worths == {(2,): {ran.predictions[0].value}, (1, 2): {ran.exercises[4].value}}
    ran.says(
        f"{len([*brute.windows(fruit)])} windows",
        f"With pulls alone it is {float(brute.rtp(fruit)):.1%}",
        f"With best play it is {float(best.rtp):.1%}",
    )


def test_a_nudge_brings_down_the_row_above():
    game = sw.Game(sw.fruit(), seed=1)
    above = game.pull().window[0][2]
    assert game.nudge(2).window[1][2] == above


def test_the_inspector_has_a_practice_mystery_and_the_chips_for_600_pulls():
    inspector = lesson(11).result("InspectorWidget")
    assert inspector.code is None
    assert inspector.game.play(600).pulls == 600
    lesson(11).says(f"{sw.goodness_of_fit(inspector.game).degrees} degrees of freedom")
    lesson(11).says("Pull to 600", f"(6 − 10)² ÷ 10 = {(6 - 10) ** 2 / 10}")


@pytest.mark.parametrize("pulls", [60, 200, 600])
def test_the_table_of_power(pulls):
    rng, fair, rigged = np.random.default_rng(1), [1 / 6] * 6, [1 / 12] + [11 / 60] * 5

    def alarms(*reels):
        counts = np.hstack([rng.multinomial(pulls, reel, 400_000) for reel in reels])
        return np.mean(((counts - pulls / 6) ** 2).sum(1) / (pulls / 6) > stats.chi2.isf(0.05, 15))

    power = alarms(fair, fair, rigged)
    lesson(11).says(f"| {pulls} | {alarms(fair, fair, fair):.0%} | {power:.0%} |")
    if pulls == 60:
        lesson(11).says(f"about {10 - 5 * (power + 0.05):.0f} students in 10")
    assert (power < lesson(11).predictions[0].value) == (pulls == 60)


def test_a_p_value_is_not_the_chance_of_fairness():
    fair, rigged = (binomial(60, F(1, stops), range(6)) for stops in (6, 12))
    chance = 9 * fair / (9 * fair + rigged)
    assert lesson(11).typed("P(fair)") == chance
    assert lesson(11).typed("P(fair)", change=("90%", "50%")) == fair / (fair + rigged)
    lesson(11).says(f"only about {float(fair):.0%} of the time", f"is fair is {float(chance):.0%}")


def test_the_near_misses():
    machine, ran = sw.near_miss(), lesson(15)
    assert {(len(r.strip), r.strip.count("7"), sum(r.weights)) for r in machine.reels} == {
        (16, 1, 64)
    }
    above, on, below = (machine.reels[2].weights[stop] for stop in (-1, 0, 1))
    chances = dict(brute.windows(machine))
    near = [stops for stops in product((15, 0, 1), repeat=3) if stops.count(0) == 2]
    ran.says(
        f"| Weight | {above} | {on} | {below} |",
        f"just misses {(above + below) // on} times",
        f"there would be {len(near)} for each jackpot",
        f"This machine gives {round(sum(map(chances.get, near)) / chances[0, 0, 0])}.",
        f"returns {float(brute.rtp(machine)):.1%}",
    )
    ran.says(f"still {F(on, 64)}")
    assert brute.rtp(ran.names["equal"]) == ran.exercises[-1].value


def test_the_disguised_losses():
    five = sw.five_reel()
    odds, share = sw.odds(five), lesson(15).result('sw.ask("five_reel"').value
    assert (share, len(five.lines)) == (odds.disguised_losses / odds.hit_rate, 10)
    lesson(15).says(
        f"costs {five.stake} chips a pull",
        f"even one of {min(rule.pays for rule in five.rules)} chips",
        f"celebrates {float(odds.hit_rate):.0%} of its pulls, but {float(share):.0%} of those",
    )


def test_an_opponent_who_looks_further():
    worths = [lesson(17).typed("6, -2", change=("draw 1", f"draw {n}")) for n in (1, 2, 3, 4)]
    assert worths == [4, 2, 0, -2]
    lesson(17).says("the move wins by 4", "worth 2, then 0, then −2")


RULES = Rules(empty_capture=False, sow_both_stores=False)


def perfect_margin(hole):
    board, again, _ = sow(BOARD, hole, RULES)
    return sw.solve_mancala(board) if again else -sw.solve_mancala(flipped(board))


@cache
def random_margin(board, hole):
    """The exact mean margin of sowing this hole, and going on at random against easy."""
    board, again, _ = sow(board, hole, RULES)
    if not again:
        board, again = flipped(board), True
        while again and not is_finished(board):
            board, again, _ = sow(board, easy(tuple(board), RULES), RULES)
        board = flipped(board)
    if is_finished(board):
        return margin(board)
    margins = [random_margin(tuple(board), hole) for hole in range(6) if board[hole]]
    return sum(margins) / len(margins)


def test_the_table_of_first_moves():
    perfect = [perfect_margin(hole) for hole in range(6)]
    rows = (
        f"| {'ABCDEF'[at]} | {perfect[at]} | {random_margin(BOARD, at):.1f} |" for at in range(6)
    )
    lesson(17).says(
        *(row.replace("-", "−") for row in rows),
        f"force a win by {max(perfect)} seeds",
        f"the same board is worth {sw.solve_mancala(BOARD, empty_capture=True)}.",
    )


def test_the_best_win_with_one_seed_a_hole():
    board = sw.Mancala("11111101111110").board
    assert sum(board) <= 16  # so the hard computer is perfect
    lesson(17).says("`11111101111110`", f"win by {sw.solve_mancala(board)}, and never by more")


def test_the_worth_of_a_free_spin():
    ran = lesson(16)
    game = ran.result('tabs=["Play"]').game
    game.play(4)
    assert [len(move.free_spins) for move in game.moves] == [0, 0, 0, 18]
    ran.says("on the fourth pull", "It went up once")

    def awarding(spins):
        terms = {"scatter": "Star", "awards": {3: spins}, "multiplier": 2}
        return sw.odds(sw.three_stars().replace(free_spins=terms)).free_spins

    free = awarding(9)
    ran.says(
        f"pays {ran.result('sw.ask(').value} of a chip",
        f"9 × {free.chance} = {free.offspring}",
        f"lasts {float(free.length)} spins",
        f"{free.prize} × {free.length / 9} = {free.prize * free.length / 9} chips",
        *(f"| {F(1, 3**n)} | {sum(3**-k for k in range(n + 1)):.3f} |" for n in (1, 2, 3)),
        f"lasts {awarding(26).length} spins",
    )
    assert awarding(18).share == 4 * free.share
    with pytest.raises(sw.SlotError, match="would not end"):
        awarding(27)


def test_design_a_machine():
    ran = lesson(12)
    first = ran.result("machines=[design]").game.machine

    def rtp(stars=100, bells=10):
        prizes = [f"all Star pays {stars}", f"all Bell pays {bells}", "all Cherry pays 2"]
        return brute.rtp(sw.Machine(first.reels, prizes))

    assert ran.result("sw.ask(").value == rtp()
    ran.says(
        f"{float(rtp())} chips",
        f"lift that to {float(rtp(stars=200))}",
        f"adds {rtp(bells=11) - rtp()} to",
        f"from 27/1000 to {F(6**3, 13**3)}, which is {6**3 / 13**3 / 0.027:.1f} times",
        f"{float(F(95, 100) - rtp())} more",
        "a jackpot of 248",
    )
    assert rtp(stars=248) == F(95, 100)


def test_the_design_task_is_not_yet_done_but_can_be():
    def is_done(machine):
        odds = sw.odds(machine)
        return len(odds.rules) == 4 and odds.hit_rate >= 0.25 and 0.945 <= odds.rtp <= 0.955

    start = lesson(12).result("My design").game.machine
    prizes = ["all Star pays 100", "all Bell pays 10", "all Cherry pays 2", "Star - - pays 1"]
    assert not is_done(start)
    assert is_done(sw.tune(sw.Machine(start.reels, prizes), rtp=0.95))
