"""Many pulls at once are the same pulls as one at a time."""

import random
import tracemalloc
from contextlib import suppress

import pytest

import slotwidget as sw
from slotwidget.common import draws
from tests import brute
from tests.features import plain

HUGE = sw.Machine([{"A": 10**30, "B": 2 * 10**30 + 1}] * 2, "A A pays 1000000000000", chips=10**25)
MACHINES = [
    *map(plain.random_machine, range(20)),
    *(brute.random_machine(seed, follow_ups=True) for seed in range(10)),
    *(sw.classic(25), sw.many_ways(), sw.dice(), HUGE),
]


@pytest.mark.parametrize("seed", range(len(MACHINES)))
def test_play_is_so_many_pulls(seed):
    rng, machine = random.Random(seed), MACHINES[seed]
    bet = 10**20 if machine is HUGE else rng.randint(1, 3) if machine.rules else 1
    quick, slow = (sw.Game(machine, seed=seed + 1, max_pulls=230 + seed % 2 * 999) for _ in "ab")
    made = []
    for pulls in (130, 40, 90):
        quick.play(pulls, bet)
        with suppress(sw.SlotError):
            for _ in range(pulls):
                made.append(slow.pull(bet))
        assert quick == slow
        assert quick.undo() == slow.undo() == made.pop()
    assert list(quick.moves) == made


def test_many_draws_try_again_where_one_would(monkeypatch):
    monkeypatch.setattr(draws, "_bytes_and_limit", lambda _: (1, 60))
    one_by_one = [draws.draw_below(6, 1, "pull", number, 2) for number in range(50)]
    assert draws.draws_below(6, 1, "pull", range(50), 2) == one_by_one


def test_a_pull_takes_under_200_bytes():
    game = sw.Game(sw.fruit(), chips=10**6, seed=1)
    game.play(100)
    tracemalloc.start()
    game.play(20_000)
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held < 200 * 20_000
