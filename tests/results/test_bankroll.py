import math
import random
from functools import partial

import numpy as np
import pytest

import slotwidget as sw
from slotwidget.analysis.ruin import lattice, lattice_walk
from slotwidget.analysis.strategy.plan import Plan
from slotwidget.common import budgets
from tests import brute

close = partial(pytest.approx, rel=1e-9, abs=1e-9)


def coin(wins, losses):
    return sw.Machine([{"WIN": wins, "LOSE": losses}], "WIN pays 2")


def test_classic():
    thousand = sw.bankroll(sw.classic(), chips=50, pulls=1000)
    assert thousand.ruin == thousand.distribution[0] == close(0.363744396536)
    assert thousand.mean == close(742.990697568)
    assert 0 < thousand.cut_off < 1e-12
    assert thousand.distribution.sum() + thousand.cut_off == pytest.approx(1, abs=1e-12)
    assert sw.bankroll(sw.classic(), goal=500).success == close(0.634991226683)
    assert sw.bankroll(sw.classic(jackpot=25), pulls=1000).ruin == close(0.766670740833)
    endless = sw.bankroll(sw.classic())
    assert (endless.ruin, endless.duration) == (close(0.365020005073), math.inf)


def test_textbook_figures():
    four, even = brute.sample_machine("four-symbols"), brute.sample_machine("even-money")
    assert sw.bankroll(four, chips=10).duration == close(640 / 3)
    assert (sw.bankroll(four, chips=10, pulls=30).bands().ruin >= 0.5).idxmax() == 21
    assert sw.bankroll(even, chips=1, goal=8).success == close(128 / 6305)
    assert sw.bankroll(even, chips=1, goal=8, bet="bold").success == close(8 / 125)


def test_gamblers_ruin_in_closed_form():
    fair = sw.bankroll(coin(1, 1), chips=3000, goal=10_000)
    assert (fair.success, fair.duration) == (close(0.3), close(3000 * 7000))
    endless = sw.bankroll(coin(1, 1))
    assert (endless.ruin, endless.duration) == (1, math.inf)
    nearly_fair = sw.bankroll(coin(1_000_001, 1_000_000), chips=500_000)
    assert nearly_fair.ruin == close(math.exp(-500_000 * math.log1p(1e-6)))
    assert sw.bankroll(coin(2, 3), chips=10**12).duration == close(5e12)


@pytest.mark.parametrize("seed", range(120))
def test_a_limited_run_agrees_with_following_every_branch(seed):
    rng, machine = random.Random(seed), brute.random_machine(seed, follow_ups=seed % 3 == 0)
    chips, pulls, goal = rng.randint(15, 30), rng.randint(0, 9), rng.choice([None, 15, 40, 90])
    bet = rng.choice([1, 2, 3, lambda balance: 1 + balance % 3])
    strategy = "best" if seed % 3 == 0 else None
    exact = sw.bankroll(machine, chips=chips, pulls=pulls, goal=goal, bet=bet, strategy=strategy)
    balances, ruin, duration = brute.walk(
        *(machine, chips, pulls, goal or math.inf, bet if callable(bet) else lambda _: bet),
        partial(brute.best_follow_up, machine) if strategy else lambda _: None,
    )
    expected = np.bincount(list(balances), list(balances.values()), len(exact.distribution))
    assert np.abs(expected[: len(exact.distribution)] - exact.distribution).max() < 1e-12
    assert (exact.ruin, exact.duration) == (close(ruin), close(duration))
    assert exact.success == close(expected[goal:].sum() if goal else 0)
    assert exact.mean == close(expected @ np.arange(len(expected)))


def tuned_down(seed, follow_ups):
    """A random machine whose stake is near its mean prize, so that either side may win."""
    machine = brute.random_machine(seed, follow_ups=bool(follow_ups)).replace(returns_stake=False)
    mean = brute.rtp(machine) * machine.stake
    return machine.replace(stake=max(1, round(mean * random.Random(seed).choice([0.6, 2.2]))))


@pytest.mark.parametrize("seed", range(40))
def test_play_to_a_goal_is_the_limit_of_long_runs(seed, monkeypatch):
    machine, strategy = tuned_down(seed, seed % 2), "best" if seed % 2 else None
    bet = [1, 2, "bold", "kelly"][seed // 2 % 4]
    terms = {"chips": 4 * machine.stake + 1, "goal": 9 * machine.stake, "bet": bet}
    answer = partial(sw.bankroll, machine, strategy=strategy, **terms)
    answers, long_run = [answer()], answer(pulls=3000)
    if long_run.duration == 3000:
        assert answers[0].duration == math.inf
        return
    for limit in ("CHAIN_FILL", "CHAIN_CELLS"):  # the two ways round a system too large to solve
        monkeypatch.setattr(budgets, limit, -1)
        answers.append(answer())
    for name in ("ruin", "success", "mean", "duration"):
        assert [getattr(each, name) for each in answers] == close([getattr(long_run, name)] * 3)


@pytest.mark.parametrize("seed", range(80))
def test_endless_play_is_the_limit_of_distant_goals(seed):
    machine = tuned_down(seed, seed % 2)
    terms = {"chips": 3 * machine.stake + 1, "strategy": "best" if seed % 2 else None}
    endless, distant = sw.bankroll(machine, **terms), sw.bankroll(machine, goal=8000, **terms)
    drift = sw.best_play(machine).gain
    if drift == 0:  # a fair game creeps to its limit
        assert endless.ruin == pytest.approx(distant.ruin, abs=0.02)
        return
    assert endless.ruin == close(distant.ruin)
    if drift < 0:
        assert (endless.duration, endless.mean) == close((distant.duration, distant.mean))
    else:
        assert endless.duration == endless.mean == math.inf


def test_the_fft_agrees_with_plain_convolution(monkeypatch):
    run = partial(sw.bankroll, brute.sample_machine("twenty-lines"), chips=200, pulls=25)
    monkeypatch.setattr(lattice_walk, "BLOCK_SIZES", ())
    quick = run()
    monkeypatch.setattr(lattice, "FFT_COST", 10**6)
    plain = run()
    assert (quick.ruin, quick.mean) == close((plain.ruin, plain.mean))
    assert quick.distribution[:5000] == pytest.approx(plain.distribution[:5000], abs=1e-14)


def test_a_huge_jackpot_needs_no_huge_array():
    lottery = sw.Machine([{"WIN": 1, "LOSE": 10**9 - 1}], "WIN pays 1000000000")
    result = sw.bankroll(lottery, chips=50, pulls=50)
    assert result.mean == close(50)
    with pytest.raises(sw.SlotError, match="to_frame"):
        _ = result.distribution


def test_a_strategy_function_is_given_each_window():
    machine = sw.fruit(weights=4)

    def chase(window):
        return ("respin", [2]) if window[1][0] == window[1][1] else None

    _, ruin, _ = brute.walk(machine, 3, 12, choose=lambda stops: chase(machine.window(stops)))
    assert sw.bankroll(machine, chips=3, pulls=12, strategy=chase).ruin == close(ruin)


@pytest.mark.parametrize(
    "machine", [sw.sevens(), sw.classic().replace(stake=2, max_bet=9), coin(2, 3)]
)
def test_kelly_and_bold_bets_agree_with_trying_every_bet(machine):
    chances, goal = brute.distribution(machine), 400
    nets = {prize - machine.stake: float(chance) for prize, chance in chances.items()}
    for balance in range(machine.stake, goal, 7):
        legal = range(1, min(balance // machine.stake, machine.max_bet or balance) + 1)

        def growth(bet, balance=balance):
            return sum(c * math.log(max(balance + bet * net, 1e-300)) for net, c in nets.items())

        least_win = min(net for net in nets if net > 0)
        bold = next((bet for bet in legal if balance + bet * least_win >= goal), legal[-1])
        for system, bet in (("kelly", max(legal, key=growth)), ("bold", bold)):
            assert Plan(machine, goal=goal, bet=system).bets(np.array([float(balance)])) == bet


def test_bands_are_the_quantiles_at_each_pull():
    bands = sw.bankroll(sw.classic(), chips=5, pulls=12).bands([0.25, 0.9])
    for pull in (0, 7, 12):
        balances, ruin, _ = brute.walk(sw.classic(), 5, pull)
        below = np.cumsum(np.bincount(list(balances), list(balances.values())))
        assert list(bands.loc[pull]) == close([*np.searchsorted(below, [0.25, 0.9]), ruin, 0])


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"pulls": 10**7}, "too large.*simulate"),
        ({"goal": 10**12}, "too large.*simulate"),
        ({"bet": "martingale", "pulls": 5}, "simulate"),
        ({"chips": math.inf}, "simulate"),
        ({"bet": "bold"}, "Give one"),
        ({"bet": "kelly"}, "needs an end"),
        ({"bet": "kely"}, "Did you mean 'kelly'"),
        ({"bet": 0}, "at least 1"),
        ({"bet": lambda balance: balance / 3, "pulls": 5}, "given 50: The bet must be a whole"),
        ({"bet": lambda balance: balance + 1, "pulls": 5}, "cannot pay"),
        ({"strategy": "worst"}, "Unknown strategy"),
        ({"strategy": lambda _: ("nudge", [0])}, "must return None"),
        ({"pulls": -1}, "at least 0"),
    ],
)
def test_refusals_name_the_cause(terms, cause):
    with pytest.raises(sw.SlotError, match=cause):
        sw.bankroll(sw.classic(), **terms)


def test_a_very_long_game_needs_only_plain_floats(monkeypatch):
    monkeypatch.setattr(np, "longdouble", np.float64)  # as on Windows and Apple silicon
    fair = sw.bankroll(sw.classic(36), chips=50_000, goal=100_000)
    assert (round(fair.success, 8), fair.mean) == (0.49996214, close(50_000))
    thirds = sw.Machine([["WIN", "DRAW", "LOSE"]], "WIN pays 2\nDRAW pays 1")
    walk = sw.bankroll(thirds, chips=100_000, goal=400_000)
    assert (walk.success, walk.duration) == (close(0.25), close(1.5 * 100_000 * 300_000))


def test_balances_past_the_integers_of_numpy():
    assert sw.bankroll(sw.classic(36), chips=2**31 - 100, pulls=50).mean == close(2**31 - 100)
    lottery = sw.Machine([["WIN", "LOSE"]], "WIN pays 1000000000000")
    once = sw.bankroll(lottery, chips=10**12, bet=10**12, pulls=1)
    assert once.to_frame().index[-1] == once.bands()[0.95][1] == 1e24
