"""Play with a fixed bet, no goal and no limit on pulls: the chance of ever being ruined.

Well above ruin the balance is a random walk, which falls in a series of new lows. Once the
distribution of the drop to the next new low (the ladder height) is known, so is where a walk from
any height first lands below a floor. No ceiling is needed, so nothing is cut off.
"""

import math

import numpy as np

from slotwidget.analysis.ruin.lattice import lattice_unit
from slotwidget.analysis.ruin.outlook import Outlook
from slotwidget.analysis.strategy.plan import Plan
from slotwidget.common import budgets
from slotwidget.common.arrays import Array, sum_by
from slotwidget.common.distribution import Distribution


def play_for_ever(plan: Plan) -> Outlook:
    """The outlook of endless play: the chance of ruin, and the balances that it leaves."""
    assert plan.fixed_bet
    rounds, unit = plan.rounds, lattice_unit(plan)
    scale = unit // plan.fixed_bet
    start, remainder = divmod(int(plan.chips), unit)
    cost, drift = plan.stake // scale, float(rounds.drift / scale)
    # From here up, every follow-up can be paid for.
    floor = 2 * cost if rounds.has_follow_ups else cost
    if floor > budgets.LADDER_DEPTH:
        raise budgets.too_large("the stake is too large beside the smallest step of the balance")
    drops = _ladder_heights(rounds.net // scale, rounds.chances, floor, drift)

    def descend(place: int) -> Array:
        """The chance of first landing at each place below the floor, then the mean pulls taken."""
        if place < floor:
            return np.eye(1, floor + 1, place).ravel()
        landing = _landing(drops, place - floor)[::-1]
        # Wald's identity: the time is the distance over the drift.
        distance = landing @ np.arange(floor, dtype=np.float64) - place
        return np.append(landing, distance / drift if drift < 0 else 0)

    arrival = descend(start)
    if floor > cost:  # between ruin and the floor, a player may have to pass a follow-up by
        edge = np.arange(cost, floor, dtype=np.float64) * unit + remainder
        following, _ = plan.outcomes(edge, plan.bets(edge))
        places = (following // unit).astype(np.int64)
        descents = {place: descend(place) for place in np.unique(places).tolist()}
        steps = np.array([rounds.chances @ [descents[p] for p in row] for row in places.tolist()])
        steps[:, floor] += 1
        visits = np.linalg.solve(np.eye(cost) - steps[:, cost:floor].T, arrival[cost:floor])
        arrival = arrival + visits @ steps
    chances = arrival[:cost].clip(0)
    ruin = 1.0 if drift <= 0 else float(chances.sum())
    balances = np.arange(cost, dtype=np.float64) * unit + remainder
    duration = float(arrival[floor]) if drift < 0 else math.inf
    return Outlook(Distribution(balances, chances), ruin, 0.0, duration, escape=1 - ruin)


def _ladder_heights(steps: Array, chances: Array, depth: int, drift: float) -> Array:
    """The chance that the first new low is 1, 2, … `depth` below the start, by Newton's method."""
    if steps.min() >= 0:
        return np.zeros(depth)
    if steps.min() == -1 and drift <= 0:
        return np.eye(1, depth).ravel()
    top = max(int(steps.max()), 0)
    if (top + depth) * depth > budgets.LADDER_CELLS:
        raise budgets.too_large("the top prize is too large")
    kernel = sum_by(steps + depth, chances, top + depth + 1)
    drops = np.zeros(depth)
    # From zero the method climbs to the least solution, but slowly if the machine is near fair.
    for _ in range(200):
        errors, slopes = _linearised(drops, kernel)
        change = np.linalg.solve(slopes[:depth], -errors[:depth])
        drops += change
        if np.abs(change).max() < 1e-7:
            break
    # One more equation tells that solution from its close neighbour, and settles the last digits.
    for _ in range(4):
        errors, slopes = _linearised(drops, kernel)
        if drift <= 0:
            errors[depth], slopes[depth] = drops.sum() - 1, 1
        drops += np.linalg.lstsq(slopes, -errors)[0]
    return drops.clip(0)


def _linearised(drops: Array, kernel: Array) -> tuple[Array, Array]:
    """The errors of a guess at the ladder heights after one step, and their derivatives.

    A last equation is added, which holds if the walk drifts up: the expected number of new lows
    before it falls below its start, taken after one step, is 1.
    """
    from scipy.signal import lfilter

    depth, heights = len(drops), len(kernel) - len(drops)
    recurrence = np.append(1, -drops)
    # Row x of `landings` is for a start at height x − depth; its last column counts the lows.
    direct = np.zeros((heights, depth + 1))
    for height in range(min(depth, heights)):
        direct[height, : depth - height] = drops[height:]
    direct[:, depth] = 1
    landings = np.vstack([np.eye(depth, depth + 1)[::-1], lfilter([1], recurrence, direct, axis=0)])
    visits = lfilter([1], recurrence, kernel[: depth - 1 : -1])[::-1]
    slopes = np.array([visits @ landings[depth - drop :][:heights] for drop in range(1, depth + 1)])
    return kernel @ landings - np.append(drops, 1), slopes.T - np.eye(depth + 1, depth)


def _landing(drops: Array, height: int) -> Array:
    """The chance of first landing 1, 2, … below a floor from this height above it."""
    descent = np.eye(len(drops), k=-1)
    descent[0] = drops
    landing: Array = np.linalg.matrix_power(descent, height + 1)[0]
    return landing / landing.sum() if abs(drops.sum() - 1) < 1e-13 else landing
