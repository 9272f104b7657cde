"""Many simulated players at once. Memory goes with the players, never with their pulls."""

from collections.abc import Iterator

import numpy as np

from slotwidget.analysis.simulated.betting import Batch, Betting
from slotwidget.analysis.simulated.changing_bets import ChangingBets
from slotwidget.analysis.simulated.fixed_bets import FixedBets
from slotwidget.analysis.simulated.samplers import ReelSampler, TableSampler
from slotwidget.analysis.strategy.plan import Plan
from slotwidget.common.arrays import Array
from slotwidget.common.budgets import TooLargeError
from slotwidget.machine.follow_ups import offered

PATHS_KEPT = 30
_GROUP_SIZE = 10_000  # past this, OpenBLAS starts threads for a dot product, and is slower


def checkpoints(pulls: int, players: int) -> Array:
    """The pulls after which the players are looked at: evenly, and early on for a log scale."""
    looks = 100 if players <= 2000 else 50  # each look costs a pass over the players
    gap = max(pulls / looks, 1)
    early = np.geomspace(1, gap, int(4 * np.log10(gap)) + 1)
    times = np.concatenate([np.linspace(0, pulls, looks + 1), early]).round().astype(np.int64)
    return np.unique(times[times <= pulls])


class Players:
    """A simulation's players. It plays each to the end, and keeps what the results need."""

    def __init__(self, plan: Plan, players: int, pulls: int, seed: int) -> None:
        self.plan, self._betting = plan, _betting_for(plan, np.random.default_rng(seed))
        self.times = checkpoints(pulls, players)
        self.gain = np.zeros(players)
        self.pulls_made = np.full(players, pulls, np.int64)
        self.paths = np.zeros((len(self.times), min(players, PATHS_KEPT)))
        self.spent, self.net = np.zeros((2, len(self.times)))  # between checkpoints, by everyone
        # Sums of net², net × spent and spent² over batches of play, for the error of the return.
        self.moments = np.zeros(3)
        self.batches = 0

    @property
    def capped(self) -> bool:
        """Whether any bet was held down to the largest that can be followed."""
        return self._betting.capped

    def play(self) -> Iterator[int]:
        """Play a little at a time, yielding each further number of player-pulls done with."""
        for first in range(0, len(self.gain), _GROUP_SIZE):
            size, now = min(_GROUP_SIZE, len(self.gain) - first), 0
            self._playing: Array = np.arange(first, first + size, dtype=np.intp)
            self._gain: Array = np.zeros(size)
            self._betting.start(size)
            self._retire(0, np.zeros(size, np.int64))
            for checkpoint, time in enumerate(self.times.tolist()):
                while now < time:
                    length = time - now
                    if self._playing.size:
                        batch = self._betting.play(self._balances, length)
                        self._record(batch, checkpoint)
                        self._retire(now, batch.played)
                        length = batch.length
                    now += length
                    yield length * size
                if first == 0:
                    self.gain[self._playing[:PATHS_KEPT]] = self._gain[:PATHS_KEPT]
                    self.paths[checkpoint] = self.gain[:PATHS_KEPT]
            self.gain[self._playing] = self._gain

    def _record(self, batch: Batch, checkpoint: int) -> None:
        _, _, net, spent = batch
        self._gain += net
        self.net[checkpoint] += net.sum()
        self.spent[checkpoint] += spent.sum()
        self.moments += (net @ net, net @ spent, spent @ spent)
        self.batches += len(net)

    def _retire(self, before: int, played: Array) -> None:
        """Take those who have stopped out of the group. `before` rounds preceded this batch."""
        self._balances = self.plan.chips + self._gain
        stopped = self._betting.stopped(self._balances)
        (done,) = stopped.nonzero()
        if done.size:
            who = self._playing[done]
            self.gain[who] = self._gain[done]
            self.pulls_made[who] = before + played[done]
            (kept,) = (~stopped).nonzero()
            self._playing, self._gain = self._playing.take(kept), self._gain.take(kept)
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
