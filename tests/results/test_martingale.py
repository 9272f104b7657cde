"""Rounds taken on a guess, against the same rounds taken one at a time."""

import random

import numpy as np
import pytest

from slotwidget.analysis.simulated.changing_bets import ChangingBets
from slotwidget.analysis.strategy.plan import Plan
from tests import brute


class Script:
    """Gives the outcomes from round `now` on, however many are asked for."""

    def __init__(self, rounds, seed):
        picks = np.random.default_rng(seed).choice(len(rounds), 9000, p=rounds.chances)
        self.first, self.second, self.now = rounds.first[picks], rounds.second[picks], 0

    def rounds(self, count):
        return self.first[self.now :][:count], self.second[self.now :][:count]


@pytest.mark.parametrize("seed", range(60))
def test_a_martingale_on_a_guess_plays_as_the_rule_says(seed):
    rng = random.Random(seed)
    machine = brute.random_machine(seed, follow_ups=True).replace(max_bet=rng.choice([None, 5, 64]))
    chips, goal = rng.randint(5, 900), rng.choice([10**9, 1500])
    plan = Plan(machine, chips, goal, "martingale", "best")
    script = Script(plan.rounds, seed)

    balance, losses, made = chips, 0, 0
    while made < 300 and machine.stake <= balance < goal:
        bet = min(2**losses, machine.max_bet or balance, balance // machine.stake)
        won, second = bet * int(script.first[made]), int(script.second[made])
        balance += won - bet * machine.stake
        if second >= 0 and bet * machine.stake <= balance < goal:
            balance, won = balance + bet * (second - machine.stake), won + bet * second
        losses, made = 0 if won else losses + 1, made + 1

    betting, balances = ChangingBets(plan, script), np.array([float(chips)])
    betting.start(1)
    while script.now < 300 and not betting.stopped(balances)[0]:
        batch = betting.play(balances, 300 - script.now)
        balances, script.now = balances + batch.net, script.now + int(batch.played[0])
    assert (balances[0], script.now) == (balance, made)
