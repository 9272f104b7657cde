"""The exact outlook of a plan, by whichever method suits it."""

import math
from dataclasses import replace

import numpy as np

from slotwidget.analysis.ruin.absorbing_chain import play_to_goal
from slotwidget.analysis.ruin.finite_horizon import outlook_after, start_walk
from slotwidget.analysis.ruin.infinite_horizon import play_for_ever
from slotwidget.analysis.ruin.outlook import Outlook
from slotwidget.analysis.strategy.plan import Plan
from slotwidget.common import budgets
from slotwidget.common.errors import SlotError


def forecast(plan: Plan, pulls: int | None, most_work: float = budgets.WALK_WORK) -> Outlook:
    """A plan's outlook after so many pulls or, for None, at the end of play."""
    if plan.system == "martingale":
        raise SlotError("A martingale depends on past results as well. Use simulate() for it.")
    if plan.has_endless_chips:
        raise SlotError("bankroll() needs a whole number of chips. simulate() takes math.inf.")
    outlook = _endless(plan) if pulls is None else outlook_after(plan, pulls, most_work)
    ruin, success = np.clip([outlook.ruin, outlook.success], 0.0, 1.0).tolist()
    cut_off = outlook.cut_off
    if plan.machine.free_spins and 0 < outlook.duration < math.inf:
        cut_off += outlook.duration * plan.rounds.cut_off  # each round's rarest prizes are left out
    return replace(outlook, ruin=ruin, success=success, cut_off=cut_off)


def _endless(plan: Plan) -> Outlook:
    """The outlook with no limit on pulls."""
    if not plan.has_goal and not plan.fixed_bet:
        raise SlotError("A bet that changes needs an end. Give pulls= or goal=.")
    walk = start_walk(plan)
    if not walk.playing:
        return walk.outlook()
    if not plan.rounds.net.any():  # every round hands back just what it cost
        return replace(walk.outlook(), duration=math.inf)
    return play_to_goal(plan) if plan.has_goal else play_for_ever(plan)
