"""Play with no limit on pulls, until ruin or a goal: an absorbing Markov chain."""

from dataclasses import replace

import numpy as np

from slotwidget.analysis import budgets
from slotwidget.analysis.budgets import TooLargeError
from slotwidget.analysis.ruin.fate import Fate
from slotwidget.analysis.ruin.finite_horizon import lattice_unit, walk_for
from slotwidget.analysis.strategy.plan import Plan
from slotwidget.common.arrays import Array, sum_by, tally
from slotwidget.common.distribution import Distribution

_TOLERANCE = 1e-9


def play_to_goal(plan: Plan) -> Fate:
    """Solve for the expected visits to each balance; the endings follow from those."""
    unit = lattice_unit(plan) if plan.fixed_bet else 1
    lowest = int(plan.chips) % unit
    size = (plan.goal - lowest) / unit
    reach = np.ptp(plan.rounds.net) * float(plan.fixed_bet or 0) / unit
    if (
        size * len(plan.rounds.ways) > budgets.CHAIN_CELLS
        or size * min(reach, size) > budgets.CHAIN_FILL
    ):
        return _by_walking(plan)
    balances = np.arange(lowest, plan.goal, unit, dtype=np.float64)
    bets = plan.bets(balances)
    balances, bets = balances[bets > 0], bets[bets > 0]
    following, _ = plan.outcomes(balances, bets)
    targets = np.minimum(np.searchsorted(balances, following), len(balances) - 1)
    goes_on = balances[targets] == following
    sources = np.broadcast_to(np.arange(len(balances))[:, None], targets.shape)[goes_on]
    jumps = targets[goes_on] - sources
    banded = len(balances) * int(jumps.max(initial=0) - jumps.min(initial=0)) <= budgets.CHAIN_FILL

    exact = [np.longdouble(ways) / np.longdouble(plan.rounds.total) for ways in plan.rounds.ways]
    chances = np.broadcast_to(np.array(exact), targets.shape)
    visits = _visits(sources, targets[goes_on], chances[goes_on], balances == plan.chips, banded)
    ends, weights = tally(following[~goes_on], (visits[:, None] * chances)[~goes_on])
    weights, reached = weights.astype(np.float64).clip(0), ends >= plan.goal
    if not abs(1 - weights.sum()) < _TOLERANCE:
        raise budgets.too_large("play lasts too long")
    ruin, success = weights[~reached].sum(), weights[reached].sum()
    return Fate(Distribution(ends, weights), ruin, success, float(visits.sum()))


def _visits(sources: Array, targets: Array, chances: Array, start: Array, banded: bool) -> Array:
    from scipy import sparse
    from scipy.sparse.linalg import splu

    size = len(start)
    steps = sparse.csc_array((chances.astype(np.float64), (targets, sources)), shape=(size, size))
    if not banded:
        # Large bets would fill in the factors, but they also end the game soon.
        here, total = start.astype(np.float64), np.zeros(size)
        for _ in range(budgets.CHAIN_STEP_WORK // (steps.nnz + 10 * size)):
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


def _by_walking(plan: Plan) -> Fate:
    """With too many balances to list, follow just those that players get to."""
    try:
        walk = walk_for(plan, budgets.PULLS)
    except TooLargeError:
        raise budgets.too_large(
            f"there are too many balances below a goal of {plan.goal:,}"
        ) from None
    fate = walk.fate()
    return replace(fate, cut_off=fate.cut_off + walk.playing)
