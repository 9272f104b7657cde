"""Many simulated players at once. Memory goes with the players, never with their pulls."""

from collections.abc import Iterator

import numpy as np

from slotwidget.analysis import budgets
from slotwidget.analysis.budgets import TooLargeError
from slotwidget.analysis.simulated.samplers import ReelSampler, TableSampler
from slotwidget.analysis.strategy.plan import Plan
from slotwidget.analysis.strategy.rounds import Rounds
from slotwidget.common.arrays import Array
from slotwidget.machine.follow_ups import offered

PATHS_KEPT = 30
_GROUP_SIZE = 2**14
_DRAWS_AT_ONCE = 2**18
_DRAWS_PER_BINOMIAL = 20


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
        self.plan, self._rng = plan, (rng := np.random.default_rng(seed))
        self._rounds: Rounds | None = None
        try:
            self._rounds = plan.rounds
        except TooLargeError:
            if plan.strategy == "best" and offered(plan.machine):
                raise
        self._sampler = TableSampler(self._rounds, rng) if self._rounds else ReelSampler(plan, rng)
        self._follows_up = self._rounds.has_follow_ups if self._rounds else callable(plan.strategy)

        self.times = checkpoints(pulls, players)
        self.gain = np.zeros(players)
        self.pulls_made = np.full(players, pulls, np.int64)
        self.paths = np.zeros((len(self.times), min(players, PATHS_KEPT)))
        self.spent, self.net = np.zeros((2, len(self.times)))  # between checkpoints, by everyone
        # Sums of net², net × spent and spent² over stretches of play, for the error of the return.
        self.moments = np.zeros(3)
        self.stretches = 0
        self.capped = False  # whether any bet was held down to the largest that can be followed

    def play(self) -> Iterator[int]:
        """Play a little at a time, yielding each further number of player-pulls done with."""
        for first in range(0, len(self.gain), _GROUP_SIZE):
            size = min(_GROUP_SIZE, len(self.gain) - first)
            self._who: Array = np.arange(first, first + size, dtype=np.intp)
            self._gain, self._losing_runs = np.zeros((2, size))
            self._retire(np.zeros(size, np.int64))
            now = 0
            for checkpoint, time in enumerate(self.times.tolist()):
                while now < time:
                    length = self._advance(now, time - now, checkpoint)
                    now += length
                    yield length * size
                self.gain[self._who] = self._gain
                if first == 0:
                    self.paths[checkpoint] = self.gain[:PATHS_KEPT]

    def _advance(self, now: int, most: int, checkpoint: int) -> int:
        """Play up to `most` rounds in the quickest way that is exact, and return how many."""
        if not self._who.size:
            return most
        bet = self.plan.fixed_bet
        length = min(most, self._safe_rounds(bet)) if bet else 0
        made: Array | int
        if bet and self._rounds and length >= self._shortest_leap(self._rounds):
            made, (net, spent) = length, self._leap(self._rounds, length, bet)
        elif bet and not self._follows_up:
            length = min(most, _DRAWS_AT_ONCE // len(self._who))
            made, net = self._stride(length, bet)
            spent = made * float(bet * self.plan.stake)
        else:
            length, made, (net, spent) = 1, 1, self._step()
        self._gain += net
        self.net[checkpoint] += net.sum()
        self.spent[checkpoint] += spent.sum()
        self.moments += [
            np.einsum("i,i", *pair) for pair in ((net, net), (net, spent), (spent, spent))
        ]
        self.stretches += len(net)
        self._retire(now + made)
        return length

    def _shortest_leap(self, rounds: Rounds) -> int:
        return 2 if self._follows_up else _DRAWS_PER_BINOMIAL * len(rounds)

    def _safe_rounds(self, bet: int) -> int:
        """How many rounds can pass before anyone could be short of chips or reach the goal."""
        plan, rounds = self.plan, self._rounds
        if rounds is None:
            return 0
        room = (plan.chips + self._gain.min()) / (bet * int(rounds.spent.max()))
        if plan.has_goal:
            best = max(int((rounds.first + np.maximum(rounds.second, 0)).max()), 1)
            room = min(room, (plan.goal - 1 - plan.chips - self._gain.max()) / (bet * best))
        return int(min(room, self.times[-1]))

    def _leap(self, rounds: Rounds, length: int, bet: int) -> tuple[Array, Array]:
        """When the order of the rounds cannot matter, draw just how often each outcome came."""
        sums = np.array([rounds.net, rounds.spent], np.float64) * bet
        size, players = max(1, _DRAWS_AT_ONCE // len(rounds)), len(self._who)
        parts = (
            self._rng.multinomial(length, rounds.chances, min(size, players - first))
            for first in range(0, players, size)
        )
        net, spent = np.hstack([np.einsum("ko,po->kp", sums, counts) for counts in parts])
        return net, spent

    def _stride(self, length: int, bet: int) -> tuple[Array, Array]:
        """Draw a block of pulls, and follow in order only the players who might stop in it."""
        plan, cost = self.plan, bet * self.plan.stake
        steps = self._sampler.net((length, len(self._who)))
        net = steps.sum(axis=0, dtype=steps.dtype) * float(bet)
        made, balances = np.full(len(net), length, np.int64), plan.chips + self._gain
        # Nobody's peak can be higher than their end plus all that they could have lost since.
        near = np.flatnonzero(
            (balances < length * cost) | plan.reached(balances + (net + length * cost))
        )
        if near.size:
            paths = steps[:, near].cumsum(axis=0, dtype=steps.dtype) * float(bet)
            stops = paths < cost - balances[near]
            if plan.has_goal:
                stops |= paths >= plan.goal - balances[near]
            stopped = np.flatnonzero(stops.any(axis=0))
            last = stops[:, stopped].argmax(axis=0)
            made[near[stopped]], net[near[stopped]] = last + 1, paths[last, stopped]
        return made, net

    def _step(self) -> tuple[Array, Array]:
        balances, rounds = self.plan.chips + self._gain, self._sampler.rounds(len(self._who))
        spent, won = self.plan.settle(balances, self._bets, *rounds)
        self._losing_runs = (self._losing_runs + 1) * (won == 0)
        return won - spent, spent

    def _retire(self, pulls_made: Array | int) -> None:
        self._bets = self.plan.bets(self.plan.chips + self._gain, self._losing_runs)
        if not self.plan.fixed_bet:
            self.capped |= bool((self._bets >= budgets.BET).any())
        if (done := np.flatnonzero(self._bets == 0)).size:
            self.gain[self._who[done]] = self._gain[done]
            self.pulls_made[self._who[done]] = np.broadcast_to(pulls_made, self._who.shape)[done]
            playing = self._bets > 0
            self._who, self._gain = self._who[playing], self._gain[playing]
            self._bets, self._losing_runs = self._bets[playing], self._losing_runs[playing]
