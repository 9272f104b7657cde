"""The exact distribution of the balance after so many pulls, and on the way there."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace
from itertools import chain

import numpy as np

from slotwidget.analysis.counting.kernel import SURPRISE
from slotwidget.analysis.ruin.lattice import is_dense
from slotwidget.analysis.ruin.lattice_walk import LatticeWalk
from slotwidget.analysis.ruin.outlook import Outlook
from slotwidget.analysis.ruin.scatter_walk import ScatterWalk
from slotwidget.analysis.ruin.walk import Walk
from slotwidget.analysis.strategy.plan import Plan
from slotwidget.common import budgets
from slotwidget.common.arrays import Array

_CELLS_OF_AN_OBJECT = 100


def start_walk(plan: Plan) -> Walk:
    """The quickest walk that suits a plan."""
    walk = ScatterWalk(plan)
    return LatticeWalk(plan) if walk.playing and is_dense(plan) else walk


def fate_after(plan: Plan, pulls: int, most_work: float = budgets.WALK_WORK) -> Outlook:
    """It comes with a trail of the steps that led to it, or of as many as fit."""
    trail, room = [copy(walk := start_walk(plan))], budgets.TRAIL_CELLS
    for _ in _steps_within(walk, pulls, most_work):
        if (room := room - walk.cells - _CELLS_OF_AN_OBJECT) > 0:
            trail.append(copy(walk))
    return replace(walk.fate(), trail=trail)


def bands_of(plan: Plan, known: Outlook, times: Sequence[int], levels: Sequence[float]) -> Array:
    """For each time from 0: the quantiles of the balance, then the chances of ruin and success.

    They are read off a known fate's trail, and the walk goes on only from where that ends.
    """
    before, *rest = known.trail or [start_walk(plan)]
    onward = copy((rest or [before])[-1])
    further = (copy(onward) for _ in _steps_within(onward, times[-1], budgets.WALK_WORK))
    rows = [_row(before.fate(), levels)]
    for after in chain(rest, further):
        if len(rows) == len(times):
            break
        within = times[len(rows) : bisect_left(times, after.pulls)]
        rows += (
            _row(f, levels) for f in before.fates_before(after, within, max(levels, default=0))
        )
        if len(rows) < len(times) and times[len(rows)] == after.pulls:
            rows.append(_row(after.fate(), levels))
        before = after
    return np.array(rows)


def _row(fate: Outlook, levels: Sequence[float]) -> list[float]:
    return [*fate.balances.quantiles(levels).tolist(), fate.ruin, fate.success]


def _steps_within(walk: Walk, pulls: int, most_work: float) -> Iterator[None]:
    """A walk that would take too long is refused early."""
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
    up, down = (
        np.log(np.exp(sign * np.outer(tilts, net)) @ plan.rounds.chances) for sign in (1, -1)
    )
    horizon = float(pulls)
    for logs, distance in ((up, plan.chips), (down, plan.goal - plan.chips)):
        if (falling := logs < -1e-14).any():
            horizon = min(horizon, ((tilts * max(distance, 0) + SURPRISE) / -logs)[falling].min())
    times = np.geomspace(1, max(horizon, 1), 12)[:, None]
    highs = np.minimum(plan.chips + ((times * up + SURPRISE) / tilts).min(axis=1), plan.goal)
    lows = np.maximum(plan.chips - ((times * down + SURPRISE) / tilts).min(axis=1), 0)
    return max(float((highs - lows).max()), 0), math.ceil(horizon)
