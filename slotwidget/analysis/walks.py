"""The exact distribution of the balance, carried forward one round at a time."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from slotwidget.analysis.arrays import EXACT_IN_FLOAT, Array, TooLargeError, tally
from slotwidget.analysis.plan import Plan

# Work is counted in multiply-adds, of which a laptop does about a billion a second.
MOST_WORK = 6e9
_STEP_OVERHEAD = 40_000
_FFT_COST = 60  # for each balance, in place of one for each prize
_SCATTER_COST = 30  # for each balance and outcome
_MOST_BALANCES = 5_000_000
_MOST_SCATTERED = 2_000_000
_LONGEST_KERNEL = 50_000
_LONGEST_ON_ONE_THREAD = 10_000  # in OpenBLAS, whose threads cost more than they save here

_NEGLIGIBLE = 1e-15  # of the likeliest balance: just above the noise of an FFT
_FINISHED = 1e-16
_TRIM_EVERY = 8


@dataclass(frozen=True)
class Outcome:
    """Where play stands. `balances` and `chances` include the players who have stopped."""

    balances: Array
    chances: Array
    ruin: float
    success: float
    duration: float
    cut_off: float = 0.0
    escape: float = 0.0  # the chance of growing for ever
    spent: float | None = None

    def quantiles(self, levels: Sequence[float]) -> Array:
        # The allowance keeps a level that is met exactly from falling to rounding.
        places = np.searchsorted(np.cumsum(self.chances), np.array(levels) - 1e-12)
        return np.asarray(self.balances.take(places, mode="clip"))


class Walk(ABC):
    """All the players of one plan after `pulls` rounds."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.pulls = 0
        self.work = 0.0
        self.playing = 1.0  # the chance of not having stopped
        self._duration = self._cut_off = 0.0

    def advance(self, pulls: int, most_work: float = math.inf) -> None:
        """Go on to this many rounds, unless the work done in all passes `most_work` first."""
        while self.pulls < pulls and self.work <= most_work:
            if self.playing < _FINISHED:
                self.pulls = pulls
                return
            self._duration += self.playing
            self.pulls += 1
            self.work += _STEP_OVERHEAD + self._step()

    @abstractmethod
    def outcome(self) -> Outcome: ...

    @abstractmethod
    def cost(self, width: float) -> float:
        """The work of a step, were the balances spread over so many chips."""

    @abstractmethod
    def _step(self) -> float:
        """Play one round, and return the work that it took."""


def start_walk(plan: Plan) -> Walk:
    """The quickest walk that suits a plan."""
    walk = _ScatterWalk(plan)
    convolves = walk.playing and _is_dense(plan) and not plan.rounds.has_follow_ups
    return _LatticeWalk(plan) if convolves else walk


def walk_for(plan: Plan, pulls: int, most_work: float = MOST_WORK) -> Walk:
    """A walk that has gone this many rounds. One that would take too long is refused early."""
    walk = start_walk(plan)
    too_long = TooLargeError(f"the balance takes too many values over {pulls:,} pulls")
    if _is_dense(plan):
        width, horizon = _reach(plan, pulls)
        if (walk.cost(width) + _STEP_OVERHEAD) * horizon > most_work:
            raise too_long
        walk.advance(pulls)
    else:
        # How far these balances spread is known only by trying, so the trial is kept short.
        walk.advance(pulls, most_work / 4)
        if walk.pulls < pulls:
            raise too_long
    return walk


def lattice_unit(plan: Plan) -> int:
    """With a fixed bet, the balance only ever changes by multiples of this."""
    assert plan.fixed_bet
    prizes = [*plan.rounds.first.tolist(), *np.maximum(plan.rounds.second, 0).tolist()]
    return plan.fixed_bet * math.gcd(plan.stake, *prizes)


def _is_dense(plan: Plan) -> bool:
    """Whether the balance will take most values in its range. A huge jackpot leaves wide gaps."""
    bet = plan.fixed_bet
    return bool(
        bet and int(np.abs(plan.rounds.net).max()) * bet < _LONGEST_KERNEL * lattice_unit(plan)
    )


def _reach(plan: Plan, pulls: int) -> tuple[float, float]:
    """Chernoff bounds on how widely the balance spreads, and on how long anyone plays."""
    net = plan.rounds.net * float(plan.fixed_bet or 1)
    surprise = -math.log(_FINISHED)
    tilts = np.geomspace(1e-7, 40, 80) / max(np.abs(net).max(), 1)
    up, down = (
        np.log((np.exp(sign * np.outer(tilts, net)) * plan.rounds.chances).sum(axis=1))
        for sign in (1, -1)
    )
    horizon = float(pulls)
    for logs, distance in ((up, plan.chips), (down, plan.goal - plan.chips)):
        if (falling := logs < -1e-14).any():
            horizon = min(horizon, ((tilts * max(distance, 0) + surprise) / -logs)[falling].min())
    times = np.geomspace(1, max(horizon, 1), 12)[:, None]
    highs = np.minimum(plan.chips + ((times * up + surprise) / tilts).min(axis=1), plan.goal)
    lows = np.maximum(plan.chips - ((times * down + surprise) / tilts).min(axis=1), 0)
    return max(float((highs - lows).max()), 0), horizon


class _LatticeWalk(Walk):
    """A fixed bet with no follow-ups: each round is one convolution."""

    def __init__(self, plan: Plan) -> None:
        super().__init__(plan)
        bet, self._unit = plan.fixed_bet or 1, lattice_unit(plan)
        self._low, self._remainder = divmod(int(plan.chips), self._unit)
        self._cost = plan.stake * bet // self._unit
        prizes = plan.rounds.first // (self._unit // bet)
        self._terms = list(zip(prizes.tolist(), plan.rounds.chances.tolist(), strict=True))
        self._kernel = np.bincount(prizes, plan.rounds.chances)
        self._spectrum: tuple[int, Array] = (0, self._kernel)
        self._goal = -((self._remainder - int(plan.goal)) // self._unit) if plan.has_goal else None
        self._live: Array = np.ones(1)  # the chances of the places from `_low` upwards
        self._ruined = np.zeros(self._cost)  # from 0
        self._reached = np.zeros(len(self._kernel) * plan.has_goal)  # from the goal

    def cost(self, width: float) -> float:
        places = width / self._unit + len(self._kernel)
        return places * min(len(self._terms), _FFT_COST) if places < _MOST_BALANCES else math.inf

    def outcome(self) -> Outcome:
        parts = ((0, self._ruined), (self._low, self._live), (self._goal or 0, self._reached))
        places = np.concatenate([low + np.arange(len(part)) for low, part in parts])
        chances = np.concatenate([part for _, part in parts])
        balances = places[chances > 0] * float(self._unit) + self._remainder
        ruin, success = self._ruined.sum(), self._reached.sum()
        return Outcome(balances, chances[chances > 0], ruin, success, self._duration, self._cut_off)

    def _step(self) -> float:
        self._live, self._low = self._convolved(), self._low - self._cost
        work = len(self._live) * min(len(self._terms), _FFT_COST)
        self._stop_players()
        if self._live.size and (self.pulls % _TRIM_EVERY == 0 or len(self._kernel) > 1000):
            self._trim()
        return work

    def _convolved(self) -> Array:
        live, size = self._live, len(self._live) + len(self._kernel) - 1
        if len(self._terms) > _FFT_COST:
            length = 1 << (size - 1).bit_length()
            if self._spectrum[0] != length:
                self._spectrum = (length, np.fft.rfft(self._kernel, length))
            return np.fft.irfft(np.fft.rfft(live, length) * self._spectrum[1], length)[:size]
        from scipy.linalg.blas import daxpy  # y += a·x in one pass, where NumPy would take two

        result = np.zeros(size)
        for first in range(0, len(live), _LONGEST_ON_ONE_THREAD):
            count = min(_LONGEST_ON_ONE_THREAD, len(live) - first)
            for prize, chance in self._terms:
                result = daxpy(live, result, n=count, a=chance, offx=first, offy=first + prize)
        return result

    def _stop_players(self) -> None:
        if self._goal and (over := self._low + len(self._live) - self._goal) > 0:
            arrivals = self._live[-over:]
            self._reached[over - len(arrivals) : over] += arrivals
            self._live = self._live[:-over]
        if (short := self._cost - self._low) > 0:
            arrivals = self._live[:short]
            self._ruined[self._low : self._low + len(arrivals)] += arrivals
            self._live, self._low = self._live[short:], self._cost
        self.playing = float(self._live.sum())

    def _trim(self) -> None:
        live = self._live
        kept = live >= live.max() * _NEGLIGIBLE
        first, end = int(kept.argmax()), len(live) - int(kept[::-1].argmax())
        self._cut_off += abs(float(live[:first].sum() + live[end:].sum()))
        self._live, self._low = live[first:end], self._low + first


class _ScatterWalk(Walk):
    """Any plan: each balance is sent to each outcome, and equal balances are merged."""

    def __init__(self, plan: Plan) -> None:
        super().__init__(plan)
        self._spent = 0.0
        self._move_to(np.array([float(plan.chips)]), np.ones(1))

    def cost(self, width: float) -> float:
        cells = (width / lattice_unit(self.plan) + 1) * len(self.plan.rounds.ways)
        return cells * _SCATTER_COST + 2 * _STEP_OVERHEAD

    def outcome(self) -> Outcome:
        reached = self.plan.reached(self._balances)
        ruin = self._chances[(self._bets == 0) & ~reached].sum()
        return Outcome(
            *(self._balances, self._chances, ruin, self._chances[reached].sum()),
            *(self._duration, self._cut_off),
            spent=self._spent,
        )

    def _step(self) -> float:
        live, rounds = self._bets > 0, self.plan.rounds
        cells = int(live.sum()) * len(rounds.ways)
        if cells > _MOST_SCATTERED or self._balances[-1] > EXACT_IN_FLOAT:
            raise TooLargeError(f"the balance takes too many values after {self.pulls:,} pulls")
        following, spent = self.plan.outcomes(self._balances[live], self._bets[live])
        flows = np.outer(self._chances[live], rounds.chances)
        self._spent += float((flows * spent).sum())
        balances, chances = tally(
            np.concatenate([self._balances[~live], following.ravel()]),
            np.concatenate([self._chances[~live], flows.ravel()]),
        )
        # A rare balance is kept if it is large enough to matter to the mean.
        weight = chances * np.maximum(balances / max(self.plan.chips, 1), 1)
        kept = weight > _NEGLIGIBLE * 1e-6
        self._cut_off += float(chances[~kept].sum())
        self._move_to(balances[kept], chances[kept])
        asking = 0 if self.plan.fixed_bet or self.plan.system else 2000 * len(balances)
        return (cells + len(balances)) * _SCATTER_COST + asking + 2 * _STEP_OVERHEAD

    def _move_to(self, balances: Array, chances: Array) -> None:
        self._balances, self._chances, self._bets = balances, chances, self.plan.bets(balances)
        self.playing = float(chances[self._bets > 0].sum())
