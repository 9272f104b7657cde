"""A fixed bet. Whoever cannot stop within a batch draws its sum at once; the rest, each round."""

from functools import lru_cache

import numpy as np

from slotwidget.analysis.counting.kernel import Kernel
from slotwidget.analysis.simulated.betting import Batch
from slotwidget.analysis.simulated.guide_table import GuideTable
from slotwidget.analysis.simulated.samplers import Sampler
from slotwidget.analysis.strategy.plan import Plan
from slotwidget.analysis.strategy.rounds import Rounds
from slotwidget.analysis.strategy.window_grid import NO_FOLLOW_UP
from slotwidget.common.arrays import Array

_DRAWS_AT_ONCE = 2**17
_DRAWS_PER_BINOMIAL = 20
_USUAL_LENGTH = 32
_TABLED_LENGTHS = range(6, 513)
_DRAWS_WORTH_A_TABLE = 2**14
_LONGEST_TABLE = 2**19


class FixedBets:
    """The `Betting` of a fixed bet. `rounds` is None if the outcomes are too many to list."""

    capped = False

    def __init__(
        self, plan: Plan, sampler: Sampler, rounds: Rounds | None, rng: np.random.Generator
    ) -> None:
        self._plan, self._sampler, self._rounds, self._rng = plan, sampler, rounds, rng
        self._bet = float(plan.fixed_bet or 1)
        self._cost = self._bet * plan.stake
        self._most_lost = 2 * self._cost if sampler.has_follow_ups else self._cost
        self._most_won = self._bet * max(int(rounds.won.max()), 1) if rounds else np.inf
        self._tables = lru_cache(maxsize=4)(self._table_of_sums)

    def start(self, players: int) -> None:
        """A fixed bet depends on nothing."""

    def stopped(self, balances: Array) -> Array:
        ruined = balances < self._cost
        return ruined | self._plan.reached(balances) if self._plan.has_goal else ruined

    def play(self, balances: Array, most: int) -> Batch:
        length = self._length(balances, most)
        could_stop = balances < length * self._most_lost
        if self._plan.has_goal:
            could_stop |= balances + length * self._most_won >= self._plan.goal
        (at_risk,) = could_stop.nonzero()
        sums = self._sums(length, len(balances), len(balances) - len(at_risk))
        if sums is None:
            return self._in_order(balances, length)
        batch = Batch(length, np.full(len(balances), length, np.int64), *sums)
        if at_risk.size:
            in_order = self._in_order(balances[at_risk], length)
            batch.played[at_risk] = in_order.played
            batch.net[at_risk] = in_order.net
            batch.spent[at_risk] = in_order.spent
        return batch

    def _length(self, balances: Array, most: int) -> int:
        """The number of rounds in the next batch: many, if nobody can stop within them."""
        # A power of two, so that few tables are needed.
        usual = max(_USUAL_LENGTH, _DRAWS_AT_ONCE >> (len(balances) - 1).bit_length())
        if most > _USUAL_LENGTH and self._rounds:
            safe = balances.min() / self._most_lost
            if self._plan.has_goal:
                safe = min(safe, (self._plan.goal - 1 - balances.max()) / self._most_won)
            length = int(min(safe, most))
            if length >= max(_DRAWS_PER_BINOMIAL * len(self._rounds), usual):
                return length
        return min(most, usual)

    def _sums(self, length: int, count: int, wanted: int) -> tuple[Array, Array] | None:
        """The net and the spending of whole batches, unless single rounds would be quicker."""
        rounds = self._rounds
        if not rounds:
            return None
        is_worth_a_table = 2 * wanted > count and wanted * length >= _DRAWS_WORTH_A_TABLE
        table = self._tables(length) if is_worth_a_table and length in _TABLED_LENGTHS else None
        if table is None:
            is_long = length >= _DRAWS_PER_BINOMIAL * len(rounds)
            return self._by_counts(rounds, length, count) if is_long and wanted else None
        won, spent = table.draw(count), np.full(count, length * self._cost)
        if rounds.has_follow_ups:
            won, follow_ups = np.divmod(won, length + 1)
            spent += follow_ups * self._cost
        return won * (rounds.unit * self._bet) - spent, spent

    def _by_counts(self, rounds: Rounds, length: int, count: int) -> tuple[Array, Array]:
        """The net and the spending of long batches, from how often each outcome came."""
        amounts = np.array([rounds.net, rounds.spent], np.float64) * self._bet
        size = max(1, _DRAWS_AT_ONCE // len(rounds))
        parts = (
            self._rng.multinomial(length, rounds.chances, min(size, count - first))
            for first in range(0, count, size)
        )
        net, spent = np.hstack([np.einsum("ko,po->kp", amounts, counts) for counts in parts])
        return net, spent

    def _table_of_sums(self, length: int) -> GuideTable | None:
        """A table to draw the sum of so many rounds from, unless it would be too long.

        One whole number holds both what is won and, below that, how many follow-ups are made.
        """
        rounds = self._plan.rounds
        radix = length + 1 if rounds.has_follow_ups else 1
        if int(rounds.won.max()) // rounds.unit * radix > _LONGEST_TABLE:
            return None
        codes = rounds.won // rounds.unit * radix + (rounds.second != NO_FOLLOW_UP)
        kernel = Kernel(codes, rounds.chances)
        if kernel.reach(length) > _LONGEST_TABLE:
            return None
        chances = kernel.sum_of(length)
        possible = np.flatnonzero(chances)
        return GuideTable(chances[possible], self._rng, possible.astype(np.int32))

    def _in_order(self, balances: Array, length: int) -> Batch:
        """A batch that is played move by move, so that players can stop within it."""
        count, stake = len(balances), self._plan.stake
        if not self._sampler.has_follow_ups:
            steps = self._sampler.pulls(length * count).reshape(length, count) - stake
            net, last = self._until_stopped(balances, steps)
            return Batch(length, last + 1, net, (last + 1) * self._cost)
        # A pull and its follow-up are two moves: whoever cannot pay for one has stopped anyway.
        first, second = self._sampler.rounds(length * count)
        first, second = first.reshape(length, 1, count), second.reshape(length, 1, count)
        paid = np.hstack([np.ones(first.shape, bool), second != NO_FOLLOW_UP]).reshape(-1, count)
        steps = (np.hstack([first, second]).reshape(-1, count) - stake) * paid
        net, last = self._until_stopped(balances, steps)
        moves = (paid & (np.arange(len(steps))[:, None] <= last)).sum(axis=0)
        return Batch(length, last // 2 + 1, net, moves * self._cost)

    def _until_stopped(self, balances: Array, steps: Array) -> tuple[Array, Array]:
        """The change in each balance, and each last move, from [move, player] at a bet of 1."""
        plan, worst = self._plan, len(steps) * self._cost
        net = steps.sum(axis=0, dtype=steps.dtype) * self._bet
        last, at_risk = np.full(len(net), len(steps) - 1, np.int64), balances < worst
        if plan.has_goal:  # no peak is above the end plus all that could have been lost since
            at_risk |= balances + (net + worst) >= plan.goal
        (near,) = at_risk.nonzero()
        if near.size:
            paths = steps.take(near, axis=1).cumsum(axis=0, dtype=steps.dtype)
            stops = paths < (self._cost - balances[near]) / self._bet
            if plan.has_goal:
                stops |= paths >= (plan.goal - balances[near]) / self._bet
            (stopped,) = np.nonzero(stops.any(axis=0))
            at, who = stops.take(stopped, axis=1).argmax(axis=0), near[stopped]
            last[who], net[who] = at, paths[at, stopped] * self._bet
        return net, last
