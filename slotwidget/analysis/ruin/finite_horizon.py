"""The exact distribution of the balance, carried forward one round at a time."""

import math
from abc import ABC, abstractmethod

import numpy as np

from slotwidget.analysis import budgets
from slotwidget.analysis.ruin.fate import Fate
from slotwidget.analysis.strategy.plan import Plan
from slotwidget.common.arrays import EXACT_IN_FLOAT, Array, tally
from slotwidget.common.distribution import Distribution

_STEP_OVERHEAD = 40_000
_FFT_COST = 60  # for each balance, in place of one for each prize
_SCATTER_COST = 30  # for each balance and outcome
_LONGEST_KERNEL = 50_000
_CELLS_IN_CACHE = 2**16
_CELLS_IN_A_VIEW = np.iinfo(np.intp).max // 8  # even one that copies nothing; 2**28 in a web page

_NEGLIGIBLE = 1e-15  # of the likeliest balance: just above the noise of an FFT
_FINISHED = 1e-16
_TRIM_EVERY = 8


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
    def fate(self) -> Fate: ...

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


def walk_for(plan: Plan, pulls: int, most_work: float = budgets.WALK_WORK) -> Walk:
    """A walk that has gone this many rounds. One that would take too long is refused early."""
    walk = start_walk(plan)
    too_long = budgets.too_large(f"the balance takes too many values over {pulls:,} pulls")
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
        self._shifts = prizes.max() - prizes
        self._kernel = np.bincount(prizes.astype(np.intp), plan.rounds.chances)
        self._spectrum: tuple[int, Array] = (0, self._kernel)
        self._goal = -((self._remainder - int(plan.goal)) // self._unit) if plan.has_goal else None
        self._live: Array = np.ones(1)  # the chances of the places from `_low` upwards
        self._ruined = np.zeros(self._cost)  # from 0
        self._reached = np.zeros(len(self._kernel) * plan.has_goal)  # from the goal

    def cost(self, width: float) -> float:
        places = width / self._unit + len(self._kernel)
        fits = places < budgets.WALK_BALANCES
        return places * min(len(self._shifts), _FFT_COST) if fits else math.inf

    def fate(self) -> Fate:
        parts = ((0, self._ruined), (self._low, self._live), (self._goal or 0, self._reached))
        places = np.concatenate([low + np.arange(len(part), dtype=np.int64) for low, part in parts])
        chances = np.concatenate([part for _, part in parts])
        balances = places[chances > 0] * float(self._unit) + self._remainder
        ruin, success = self._ruined.sum(), self._reached.sum()
        spread = Distribution[float](balances, chances[chances > 0])
        return Fate(spread, ruin, success, self._duration, self._cut_off)

    def _step(self) -> float:
        self._live, self._low = self._convolved(), self._low - self._cost
        work = len(self._live) * min(len(self._shifts), _FFT_COST)
        self._stop_players()
        if self._live.size and (self.pulls % _TRIM_EVERY == 0 or len(self._kernel) > 1000):
            self._trim()
        return work

    def _convolved(self) -> Array:
        live, size = self._live, len(self._live) + len(self._kernel) - 1
        if len(self._shifts) > _FFT_COST:
            length = 1 << (size - 1).bit_length()
            if self._spectrum[0] != length:
                self._spectrum = (length, np.fft.rfft(self._kernel, length))
            return np.fft.irfft(np.fft.rfft(live, length) * self._spectrum[1], length)[:size]
        # With few prizes, a copy of the balances is shifted for each, and one product sums them.
        margin = len(self._kernel) - 1
        padded, result = np.zeros(size + margin), np.empty(size)
        padded[margin:size] = live
        if (margin + 1) * size > _CELLS_IN_A_VIEW:
            copies = zip(self.plan.rounds.chances, self._shifts, strict=True)
            return np.asarray(sum(chance * padded[shift:][:size] for chance, shift in copies))
        shifted: Array = np.ndarray((margin + 1, size), buffer=padded, strides=padded.strides * 2)
        width = _CELLS_IN_CACHE // len(self._shifts)
        for first in range(0, size, width):
            part = slice(first, first + width)
            np.dot(self.plan.rounds.chances, shifted[self._shifts, part], out=result[part])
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
        cells = (width / lattice_unit(self.plan) + 1) * len(self.plan.rounds)
        return cells * _SCATTER_COST + 2 * _STEP_OVERHEAD

    def fate(self) -> Fate:
        reached = self.plan.reached(self._balances)
        ruin = self._chances[(self._bets == 0) & ~reached].sum()
        success, spread = (
            self._chances[reached].sum(),
            Distribution[float](self._balances, self._chances),
        )
        return Fate(spread, ruin, success, self._duration, self._cut_off, spent=self._spent)

    def _step(self) -> float:
        live, rounds = self._bets > 0, self.plan.rounds
        cells = int(live.sum()) * len(rounds)
        if cells > budgets.WALK_SCATTERED_CELLS or self._balances[-1] > EXACT_IN_FLOAT:
            raise budgets.too_large(f"the balance takes too many values after {self.pulls:,} pulls")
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
