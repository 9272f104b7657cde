"""Play with no limit on pulls, until ruin or a goal: an absorbing Markov chain."""

from dataclasses import replace

import numpy as np

from slotwidget.analysis.ruin.finite_horizon import outlook_after
from slotwidget.analysis.ruin.lattice import Lattice, is_dense, lattice_unit
from slotwidget.analysis.ruin.outlook import Outlook
from slotwidget.analysis.ruin.walk import FINISHED
from slotwidget.analysis.strategy.plan import Plan
from slotwidget.common import budgets
from slotwidget.common.arrays import Array, sum_by, tally
from slotwidget.common.budgets import TooLargeError
from slotwidget.common.distribution import Distribution

_TOLERANCE = 1e-9
_REFINEMENTS = 3


def play_to_goal(plan: Plan) -> Outlook:
    """The outlook of play until ruin or the goal, from the expected visits to each balance."""
    unit = lattice_unit(plan) if plan.fixed_bet else 1
    lowest = int(plan.chips) % unit
    size = (plan.goal - lowest) / unit
    reach = np.ptp(plan.rounds.net) * float(plan.fixed_bet or 0) / unit
    told_apart = _outcomes_told_apart(plan)
    if size * told_apart > budgets.CHAIN_CELLS or size * min(reach, size) > budgets.CHAIN_FILL:
        return _by_walking(plan)
    balances = np.arange(lowest, plan.goal, unit, dtype=np.float64)
    bets = plan.bets(balances)
    balances, bets = balances[bets > 0], bets[bets > 0]
    following, _ = plan.outcomes(balances, bets, told_apart)
    targets = np.minimum(np.searchsorted(balances, following), len(balances) - 1)
    goes_on = balances[targets] == following
    chances = np.add.reduceat(plan.rounds.chances, np.arange(told_apart))
    visits = _visits(targets, goes_on, chances, balances == plan.chips)
    if told_apart < len(plan.rounds):
        ends, weights = _endings_on_a_lattice(plan, visits)
    else:
        ends, weights = tally(following[~goes_on], (visits[:, None] * chances)[~goes_on])
    weights, reached = weights.clip(0), ends >= plan.goal
    if not abs(1 - weights.sum()) < _TOLERANCE:
        raise budgets.too_large("play lasts too long")
    ruin, success = weights[~reached].sum(), weights[reached].sum()
    return Outlook(Distribution(ends, weights), ruin, success, float(visits.sum()))


def _outcomes_told_apart(plan: Plan) -> int:
    """The number of a round's outcomes that the chain must tell apart.

    Prizes come in rising order, and all that reach the goal from anywhere can count as one.
    """
    rounds = plan.rounds
    if rounds.has_follow_ups or not is_dense(plan):
        return len(rounds)
    return min(int((rounds.net * float(plan.fixed_bet or 1) < plan.goal).sum()) + 1, len(rounds))


def _endings_on_a_lattice(plan: Plan, visits: Array) -> tuple[Array, Array]:
    """The balances at which play with a fixed bet ends, and their chances."""
    lattice = Lattice(plan)
    places, chances = lattice.kernel.places.astype(np.intp), lattice.kernel.chances
    arrivals = np.convolve(visits, np.bincount(places, chances))
    balances = lattice.balances(np.arange(len(arrivals), dtype=np.int64))
    is_an_end = (plan.bets(balances) == 0) & (arrivals != 0)
    return balances[is_an_end], arrivals[is_an_end]


def _cost_of_elimination(targets: Array, goes_on: Array) -> tuple[float, float]:
    """The most cells that Gaussian elimination can fill in, in this order, and its work."""
    own = np.arange(len(targets), dtype=np.int64)[:, None]
    reached = np.hstack([own, np.where(goes_on, targets, own)])
    lowest = reached.min(axis=1).astype(np.float64)
    widths = np.maximum.accumulate(reached.max(axis=1)) - lowest
    return float(widths.sum()), float((widths * (own[:, 0] - lowest)).sum())


def _visits(targets: Array, goes_on: Array, chances: Array, start: Array) -> Array:
    """The expected number of visits to each balance.

    `targets` and `goes_on` are indexed by [balance, outcome of the round].
    """
    from scipy import sparse
    from scipy.sparse.linalg import splu

    fill, work = _cost_of_elimination(targets, goes_on)
    sources, outcomes = np.nonzero(goes_on)
    size, targets = len(start), targets[goes_on]
    steps = sparse.csc_array((chances[outcomes], (targets, sources)), shape=(size, size))
    if fill > budgets.CHAIN_FILL or work > budgets.CHAIN_STEP_WORK:
        # Large bets would fill in the factors, but they also end the game soon.
        here, total = start.astype(np.float64), np.zeros(size)
        for _ in range(budgets.CHAIN_STEP_WORK // (steps.nnz + 10 * size)):
            total += here
            here = np.asarray(steps @ here)
            if here.sum() < 1e-15:
                return total
        if fill > budgets.CHAIN_FILL:
            return total
    system = sparse.csc_array(sparse.eye_array(size) - steps)
    solve = splu(system, permc_spec="NATURAL", diag_pivot_thresh=0).solve
    # A long game magnifies any leak, and rounded chances do not add up to exactly 1. So the error
    # is measured on flows, each of which leaves one balance and arrives whole at another.
    visits = solve(start.astype(np.float64))
    for _ in range(_REFINEMENTS):
        coarse, fine = (
            sum_by(targets, flows[goes_on], size) - flows.sum(axis=1)
            for flows in _split(np.outer(visits, chances), np.abs(visits).max())
        )
        visits += solve(start + coarse + fine)
    return np.asarray(visits)


def _split(numbers: Array, largest_sum: float) -> tuple[Array, Array]:
    """Parts coarse enough to be added with no rounding, and the tiny remainders."""
    coarse = (numbers + 4 * largest_sum) - 4 * largest_sum
    return coarse, numbers - coarse


def _by_walking(plan: Plan) -> Outlook:
    """The outlook when balances are too many to list, from just those that players get to."""
    try:
        outlook = outlook_after(plan, budgets.PULLS)
    except TooLargeError:
        raise budgets.too_large(
            f"there are too many balances below a goal of {plan.goal:,}"
        ) from None
    return replace(outlook, cut_off=outlook.cut_off + FINISHED)
