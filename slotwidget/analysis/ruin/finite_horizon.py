"""The exact distribution of the balance after so many pulls, and on the way there."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace
from itertools import chain

import numpy as np

from slotwidget.analysis.counting.kernel import TAIL_EXPONENT
from slotwidget.analysis.ruin.lattice import is_dense
from slotwidget.analysis.ruin.lattice_walk import LatticeWalk
from slotwidget.analysis.ruin.outlook import Outlook
from slotwidget.analysis.ruin.sparse_walk import SparseWalk
from slotwidget.analysis.ruin.walk import Walk
from slotwidget.analysis.strategy.plan import Plan
from slotwidget.common import budgets
from slotwidget.common.arrays import Array

_CELLS_OF_AN_OBJECT = 100


def start_walk(plan: Plan) -> Walk:
    """The quickest walk that suits a plan."""
    walk = SparseWalk(plan)
    return LatticeWalk(plan) if walk.playing and is_dense(plan) else walk


def outlook_after(plan: Plan, pulls: int, most_work: float = budgets.WALK_WORK) -> Outlook:
    """The outlook after so many pulls, with a snapshot of as many steps of the walk as fit."""
    walk = start_walk(plan)
    snapshots, room = [copy(walk)], budgets.SNAPSHOT_CELLS
    for _ in _steps_within(walk, pulls, most_work):
        room -= walk.cells + _CELLS_OF_AN_OBJECT
        if room > 0:
            snapshots.append(copy(walk))
    return replace(walk.outlook(), snapshots=snapshots)


def bands_of(plan: Plan, known: Outlook, times: Sequence[int], levels: Sequence[float]) -> Array:
    """For each time from 0: the quantiles of the balance, then the chances of ruin and success.

    They are read off a known outlook's snapshots, and the walk goes on only from where they end.
    """
    snapshots = known.snapshots or [start_walk(plan)]
    before, onward = snapshots[0], copy(snapshots[-1])
    further = (copy(onward) for _ in _steps_within(onward, times[-1], budgets.WALK_WORK))
    rows = [_row(before.outlook(), levels)]
    for after in chain(snapshots[1:], further):
        if len(rows) == len(times):
            break
        within = times[len(rows) : bisect_left(times, after.pulls)]
        for outlook in before.outlooks_before(after, within, max(levels, default=0)):
            rows.append(_row(outlook, levels))
        if len(rows) < len(times) and times[len(rows)] == after.pulls:
            rows.append(_row(after.outlook(), levels))
        before = after
    return np.array(rows)


def _row(outlook: Outlook, levels: Sequence[float]) -> list[float]:
    return [*outlook.balances.quantiles(levels).tolist(), outlook.ruin, outlook.success]


def _steps_within(walk: Walk, pulls: int, most_work: float) -> Iterator[None]:
    """The steps of a walk up to so many pulls. One that would take too long is refused early."""
    too_long = budgets.too_large(f"the balance takes too many values over {pulls:,} pulls")
    if isinstance(walk, LatticeWalk):
        if walk.cost(*_reach(walk.plan, pulls)) > most_work:
            raise too_long
        most_work = math.inf
    for step in walk.steps(pulls):
        # How far other balances spread is known only by trying, so the trial is kept short.
        if walk.work > most_work / 4 and walk.pulls < pulls:
            raise too_long
        yield step


def _reach(plan: Plan, pulls: int) -> tuple[float, int]:
    """Chernoff bounds on how widely the balance spreads, and on how long anyone plays."""
    net = plan.rounds.net * float(plan.fixed_bet or 1)
    tilts = np.geomspace(1e-7, 40, 80) / max(np.abs(net).max(), 1)
    # The logarithm of one round's moment generating function, tilted each way.
    up = np.log(np.exp(np.outer(tilts, net)) @ plan.rounds.chances)
    down = np.log(np.exp(-np.outer(tilts, net)) @ plan.rounds.chances)
    horizon = float(pulls)
    for logs, distance in ((up, plan.chips), (down, plan.goal - plan.chips)):
        falling = logs < -1e-14
        if falling.any():
            bounds = (tilts * max(distance, 0) + TAIL_EXPONENT) / -logs
            horizon = min(horizon, bounds[falling].min())
    times = np.geomspace(1, max(horizon, 1), 12)[:, None]
    highs = np.minimum(plan.chips + ((times * up + TAIL_EXPONENT) / tilts).min(axis=1), plan.goal)
    lows = np.maximum(plan.chips - ((times * down + TAIL_EXPONENT) / tilts).min(axis=1), 0)
    return max(float((highs - lows).max()), 0), math.ceil(horizon)
