"""Play with no limit on pulls, until ruin or a goal: an absorbing Markov chain."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from slotwidget.analysis.arrays import Array, TooLargeError, sum_by, tally
from slotwidget.analysis.plan import MOST_PULLS, Plan
from slotwidget.analysis.walks import Outcome, lattice_unit, walk_for

_MOST_CELLS = 8_000_000
_MOST_FILL = 40_000_000
_MOST_STEP_WORK = 2_000_000_000
_TOLERANCE = 1e-9


def play_to_goal(plan: Plan) -> Outcome:
    """Solve for the expected visits to each balance; the endings follow from those."""
    unit = lattice_unit(plan) if plan.fixed_bet else 1
    lowest = int(plan.chips) % unit
    size = (plan.goal - lowest) / unit
    reach = np.ptp(plan.rounds.net) * float(plan.fixed_bet or 0) / unit
    if size * len(plan.rounds.ways) > _MOST_CELLS or size * min(reach, size) > _MOST_FILL:
        return _by_walking(plan)
    balances = np.arange(lowest, plan.goal, unit, dtype=np.float64)
    bets = plan.bets(balances)
    balances, bets = balances[bets > 0], bets[bets > 0]
    following, _ = plan.outcomes(balances, bets)
    targets = np.minimum(np.searchsorted(balances, following), len(balances) - 1)
    goes_on = balances[targets] == following
    sources = np.broadcast_to(np.arange(len(balances))[:, None], targets.shape)[goes_on]
    jumps = targets[goes_on] - sources
    banded = len(balances) * int(jumps.max(initial=0) - jumps.min(initial=0)) <= _MOST_FILL

    exact = [np.longdouble(ways) / np.longdouble(plan.rounds.total) for ways in plan.rounds.ways]
    chances = np.broadcast_to(np.array(exact), targets.shape)
    visits = _visits(sources, targets[goes_on], chances[goes_on], balances == plan.chips, banded)
    ends, weights = tally(following[~goes_on], (visits[:, None] * chances)[~goes_on])
    weights, reached = weights.astype(np.float64).clip(0), ends >= plan.goal
    if not abs(1 - weights.sum()) < _TOLERANCE:
        raise TooLargeError("play lasts too long")
    ruin, success = weights[~reached].sum(), weights[reached].sum()
    return Outcome(ends, weights, ruin, success, float(visits.sum()))


def _visits(sources: Array, targets: Array, chances: Array, start: Array, banded: bool) -> Array:
    from scipy import sparse
    from scipy.sparse.linalg import splu

    size = len(start)
    steps = sparse.csc_array((chances.astype(np.float64), (targets, sources)), shape=(size, size))
    if not banded:
        # Large bets would fill in the factors, but they also end the game soon.
        here, total = start.astype(np.float64), np.zeros(size)
        for _ in range(_MOST_STEP_WORK // (steps.nnz + 10 * size)):
            total += here
            if (here := np.asarray(steps @ here)).sum() < 1e-15:
                break
        return total
    system = sparse.csc_array(sparse.eye_array(size) - steps)
    solve = splu(system, permc_spec="NATURAL", diag_pivot_thresh=0).solve
    # A long game magnifies the rounding of its chances, so the error is measured more finely.
    visits = np.zeros(size, np.longdouble)
    for _ in range(3):
        error = start - visits + sum_by(targets, visits[sources] * chances, size)
        visits += solve(error.astype(np.float64))
    return visits


def _by_walking(plan: Plan) -> Outcome:
    """With too many balances to list, follow just those that players get to."""
    try:
        walk = walk_for(plan, MOST_PULLS)
    except TooLargeError:
        raise TooLargeError(f"there are too many balances below a goal of {plan.goal:,}") from None
    outcome = walk.outcome()
    return replace(outcome, cut_off=outcome.cut_off + walk.playing)
