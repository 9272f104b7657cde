"""A walk for a fixed bet: in blocks of rounds where they are quicker, and else one at a time."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

import numpy as np

from slotwidget.analysis.counting.kernel import TAIL_EXPONENT
from slotwidget.analysis.ruin.blocks import Blocks, block_costs, block_width
from slotwidget.analysis.ruin.lattice import FFT_COST, Lattice
from slotwidget.analysis.ruin.outlook import Outlook
from slotwidget.analysis.ruin.walk import FINISHED, OUTCOME_COST, STEP_OVERHEAD, Walk
from slotwidget.analysis.strategy.plan import Plan
from slotwidget.common import budgets
from slotwidget.common.arrays import Array
from slotwidget.common.distribution import Distribution

BLOCK_SIZES = (4, 8, 16, 32, 64, 128, 256)

_NOISE = 5e-16  # of an FFT, as a share of the likeliest balance
_TRIM_EVERY = 8
_LONGEST_FORESEEN = 10_000


class LatticeWalk(Walk):
    """A walk that holds the chance of every place on the lattice."""

    def __init__(self, plan: Plan) -> None:
        super().__init__(plan)
        self._lattice = lattice = Lattice(plan)
        self._low = lattice.start
        self._live: Array = np.ones(1)  # the chances of the places from `_low` upwards
        self._ruined: Array = np.zeros(lattice.floor)  # from 0
        past_the_goal = lattice.kernel.top + lattice.drop if plan.has_goal else 0
        self._reached: Array = np.zeros(past_the_goal)  # from the goal
        self._saved = 0.0  # chips, on follow-ups that were passed by
        self._blocks: Blocks | None = None
        self._size, self._chosen_for = 1, 0

    @property
    def cells(self) -> int:
        return len(self._live) + len(self._reached)

    def cost(self, width: float, pulls: int) -> float:
        """The work of so many rounds, were the balances spread over so many chips."""
        places = width / self._lattice.unit
        if places + self._lattice.kernel.top > budgets.WALK_BALANCES:
            return math.inf
        return self._cheapest(places, self._low + places, pulls, pulls)[0]

    def outlook(self) -> Outlook:
        (outlook,) = self._outlooks(self._low, self._live[None], self._ruined[None])
        weights, rounds = outlook.balances.weights, self.plan.rounds
        spread = Distribution[float](outlook.balances.values[weights > 0], weights[weights > 0])
        each = float(rounds.spent @ rounds.chances) * (self.plan.fixed_bet or 1)
        spent = self._duration * each - self._saved
        ruin, success = outlook.ruin, outlook.success
        return Outlook(spread, ruin, success, self._duration, self._cut_off, spent=spent)

    def outlooks_before(self, after: Walk, times: Sequence[int], level: float) -> Iterator[Outlook]:
        if self.playing < FINISHED or not times:
            return super().outlooks_before(after, times, level)
        assert isinstance(after, LatticeWalk)
        blocks, lattice = after.blocks, self._lattice
        # No quantile can fall faster than a player can, so the one at the end bounds them all.
        highest = after.outlook().balances.quantiles([level])[0] // lattice.unit
        top = max(int(highest) + (after.pulls - self.pulls) * lattice.drop, self._low) + 1
        result = blocks.after(
            self._low, self._live, np.array(times) - self.pulls, top, is_bound=False
        )
        return self._outlooks(result.low, result.live, self._ruined + result.ruined)

    @property
    def blocks(self) -> Blocks:
        """The tables that the last block of rounds was taken with."""
        assert self._blocks
        return self._blocks

    def _outlooks(self, low: int, live: Array, ruined: Array) -> Iterator[Outlook]:
        """An outlook for each row of `live`, which starts at place `low`, and of `ruined`."""
        goal = int(self._lattice.goal) if self.plan.has_goal else 0
        reached = np.tile(self._reached, (len(live), 1))
        places = [
            first + np.arange(part.shape[1], dtype=np.int64)
            for first, part in ((0, ruined), (low, live), (goal, reached))
        ]
        balances, success = self._lattice.balances(np.concatenate(places)), self._reached.sum()
        rows = zip(np.hstack([ruined, live, reached]), ruined.sum(axis=1), strict=True)
        return (Outlook(Distribution(balances, row), ruin, success, math.nan) for row, ruin in rows)

    def _cheapest(self, places: float, top: float, pulls: int, longest: int) -> tuple[float, int]:
        """The least work of so many rounds, and the size of block that gives it."""
        lattice = self._lattice
        size_made = self._blocks.size if self._blocks else 0
        choices = [(pulls * self._cost_of_one_round(places), 1)]
        for size in {min(size, longest) for size in BLOCK_SIZES} - {0, 1}:
            if top + block_width(lattice, size) < lattice.goal:
                making, each = block_costs(lattice, size, places)
                if size <= size_made:
                    making = 0
                choices.append((making + each * math.ceil(pulls / size), size))
        return min(choices)

    def _cost_of_one_round(self, places: float) -> float:
        rounds = self.plan.rounds
        if rounds.has_follow_ups:
            return places * len(rounds) * OUTCOME_COST + 3 * STEP_OVERHEAD
        return (places + self._lattice.kernel.top) * min(len(rounds), FFT_COST) + STEP_OVERHEAD

    def _step(self, until: int) -> None:
        lattice, top, left = self._lattice, self._low + len(self._live), until - self.pulls
        if self._chosen_for != until:
            # A caller who goes a little at a time is likely to go as far again.
            places = max(len(self._live), lattice.kernel.reach(min(until, _LONGEST_FORESEEN)) / 2)
            _, self._size = self._cheapest(places, top, until, left)
            self._chosen_for = until
            if self._size > (self._blocks.size if self._blocks else 1):
                self._blocks = Blocks(lattice, self._size)
                self.work += block_costs(lattice, self._size, 0)[0]
        if self._size > 1 and top + self.blocks.width < lattice.goal:
            self._take_a_block(min(self._size, left))
        else:
            self._take_one_round()

    def _take_a_block(self, rounds: int) -> None:
        self.work += block_costs(self._lattice, rounds, len(self._live))[1]
        noise = _NOISE * self._live.max()
        lattice, pulls = self._lattice, self.pulls + rounds
        top = max(
            lattice.start + lattice.kernel.reach(pulls) - self.pulls * lattice.drop, self._low + 1
        )
        result = self.blocks.after(self._low, self._live, np.array([rounds]), top, is_bound=True)
        low, live, ruined, unplayed, saved = result
        self._low, self._live, self._ruined = low, live[0], self._ruined + ruined[0]
        self._duration += rounds * self.playing - unplayed[0]
        self._saved += saved[0]
        # The chance past the top, and the chance past the block's sums, are both left out.
        self._cut_off += 2 * math.exp(-TAIL_EXPONENT)
        self._trim(noise)
        self.pulls, self.playing = pulls, float(self._live.sum())

    def _take_one_round(self) -> None:
        self.work += self._cost_of_one_round(len(self._live))
        lattice, low = self._lattice, self._low - self._lattice.drop
        if self.plan.rounds.has_follow_ups:  # which a player who stops passes by
            ends, saved = lattice.outcomes(self._low, len(self._live))
            flows = np.outer(self._live, lattice.kernel.chances)
            live = np.bincount((ends - low).astype(np.intp).ravel(), flows.ravel())
            self._saved += float((flows * saved).sum())
        else:
            live = lattice.convolved(self._live)
        self._stop_players(low, live)
        self._duration += self.playing
        self.pulls += 1
        if self._live.size and (self.pulls % _TRIM_EVERY == 0 or lattice.kernel.top > 1000):
            self._trim(_NOISE * self._live.max())
        self.playing = float(self._live.sum())

    def _stop_players(self, low: int, live: Array) -> None:
        """Move those who have reached the goal, or are ruined, out of the live places."""
        floor = self._lattice.floor
        if self.plan.has_goal and (short_of_it := int(self._lattice.goal) - low) < len(live):
            self._reached = _added(self._reached, 0, live[short_of_it:])
            live = live[:short_of_it]
        if low < floor:
            self._ruined = _added(self._ruined, max(low, 0), live[max(-low, 0) : floor - low])
            live, low = live[floor - low :], floor
        self._low, self._live = low, live

    def _trim(self, noise: float) -> None:
        """Drop the chances that are no more than noise, and count them as cut off."""
        live = self._live
        kept = live > noise
        self._cut_off += abs(float(live[~kept].sum()))
        first, end = int(kept.argmax()), len(live) - int(kept[::-1].argmax())
        self._live, self._low = live[first:end] * kept[first:end], self._low + first


def _added(chances: Array, first: int, arrivals: Array) -> Array:
    total = chances.copy()
    total[first : first + len(arrivals)] += arrivals
    return total
