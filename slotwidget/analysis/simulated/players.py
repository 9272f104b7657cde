"""Many simulated players at once. Memory goes with the players, never with their pulls."""

from collections.abc import Iterator

import numpy as np

from slotwidget.analysis.simulated.changing_bets import ChangingBets
from slotwidget.analysis.simulated.fixed_bets import FixedBets
from slotwidget.analysis.simulated.samplers import ReelSampler, TableSampler
from slotwidget.analysis.simulated.stretch import Betting, Stretch
from slotwidget.analysis.strategy.plan import Plan
from slotwidget.common.arrays import Array
from slotwidget.common.budgets import TooLargeError
from slotwidget.machine.follow_ups import offered

PATHS_KEPT = 30
_GROUP_SIZE = 10_000  # past this, OpenBLAS starts threads for a dot product, and is slower


def checkpoints(pulls: int, players: int) -> Array:
    """When the players are looked at: evenly for the paths, and often early on for a log scale."""
    looks = 100 if players <= 2000 else 50  # each look costs a pass over the players
    gap = max(pulls / looks, 1)
    early = np.geomspace(1, gap, int(4 * np.log10(gap)) + 1)
    times = np.concatenate([np.linspace(0, pulls, looks + 1), early]).round().astype(np.int64)
    return np.unique(times[times <= pulls])


class Players:
    """Plays every player to the end, and keeps what the results need."""

    def __init__(self, plan: Plan, players: int, pulls: int, seed: int) -> None:
        self.plan, self._betting = plan, _betting_for(plan, np.random.default_rng(seed))
        self.times = checkpoints(pulls, players)
        self.gain = np.zeros(players)
        self.pulls_made = np.full(players, pulls, np.int64)
        self.paths = np.zeros((len(self.times), min(players, PATHS_KEPT)))
        self.spent, self.net = np.zeros((2, len(self.times)))  # between checkpoints, by everyone
        # Sums of net², net × spent and spent² over stretches of play, for the error of the return.
        self.moments = np.zeros(3)
        self.stretches = 0

    @property
    def capped(self) -> bool:
        return self._betting.capped

    def play(self) -> Iterator[int]:
        """Play a little at a time, yielding each further number of player-pulls done with."""
        for first in range(0, len(self.gain), _GROUP_SIZE):
            size, now = min(_GROUP_SIZE, len(self.gain) - first), 0
            self._who: Array = np.arange(first, first + size, dtype=np.intp)
            self._gain: Array = np.zeros(size)
            self._betting.start(size)
            self._retire(0, np.zeros(size, np.int64))
            for checkpoint, time in enumerate(self.times.tolist()):
                while now < time:
                    length = time - now
                    if self._who.size:
                        stretch = self._betting.play(self._balances, length)
                        self._record(stretch, checkpoint)
                        self._retire(now, stretch.made)
                        length = stretch.length
                    now += length
                    yield length * size
                if first == 0:
                    self.gain[self._who[:PATHS_KEPT]] = self._gain[:PATHS_KEPT]
                    self.paths[checkpoint] = self.gain[:PATHS_KEPT]
            self.gain[self._who] = self._gain

    def _record(self, stretch: Stretch, checkpoint: int) -> None:
        _, _, net, spent = stretch
        self._gain += net
        self.net[checkpoint] += net.sum()
        self.spent[checkpoint] += spent.sum()
        self.moments += (net @ net, net @ spent, spent @ spent)
        self.stretches += len(net)

    def _retire(self, before: int, made: Array) -> None:
        self._balances = self.plan.chips + self._gain
        stopped = self._betting.stopped(self._balances)
        if (done := stopped.nonzero()[0]).size:
            who, (playing,) = self._who[done], (~stopped).nonzero()
            self.gain[who], self.pulls_made[who] = self._gain[done], before + made[done]
            self._who, self._gain = self._who.take(playing), self._gain.take(playing)
            self._balances = self.plan.chips + self._gain


def _betting_for(plan: Plan, rng: np.random.Generator) -> Betting:
    rounds = None
    try:
        rounds = plan.rounds
    except TooLargeError:
        if plan.strategy == "best" and offered(plan.machine):
            raise
    sampler = TableSampler(rounds, rng) if rounds else ReelSampler(plan, rng)
    return FixedBets(plan, sampler, rounds, rng) if plan.fixed_bet else ChangingBets(plan, sampler)
