"""A plan of play and what came of it, in words."""

import math

from slotwidget.analysis.simulated.estimates import Sample
from slotwidget.analysis.strategy.plan import Plan
from slotwidget.common import budgets
from slotwidget.common.formatting import decimal, percent
from slotwidget.common.wording import counted
from slotwidget.machine.follow_ups import offered
from slotwidget.machine.phrases import amount, units

LABELS = {
    "rtp": "Return",
    "ruin": "Ruined",
    "success": "Reached the goal",
    "mean": "Mean balance",
    "gain": "Mean gain",
    "duration": "Mean pulls",
}
BET_CAP = f"10^{math.log10(budgets.BET):.0f}"
ESTIMATES_HEADER = ("", "Simulated", "Standard error", "Exact")


def plan_terms(plan: Plan) -> str:
    """'50 chips, bets of 1, pulls only, goal 500'."""
    machine = plan.machine
    chips = f"endless {units(machine)}" if plan.is_bottomless else amount(machine, int(plan.chips))
    bets = f"bets of {plan.fixed_bet:,}" if plan.fixed_bet else f"{plan.system or 'own'} bets"
    named = {None: "pulls only", "best": "best play"}
    strategy = "own strategy" if callable(plan.strategy) else named[plan.strategy]
    parts = [chips, bets, *[strategy] * bool(offered(machine))]
    return ", ".join(parts) + f", goal {plan.goal:,}" * plan.has_goal


def sample_terms(sample: Sample) -> str:
    size = f"{counted(len(sample.players.gain), 'player')} × {counted(sample.pulls, 'pull')}"
    return f"{size}, {played_terms(sample)}"


def played_terms(sample: Sample) -> str:
    """The plan, and any way in which the players had to depart from it."""
    return plan_terms(sample.plan) + f", bets capped at {BET_CAP}" * sample.players.capped


def estimate_rows(sample: Sample) -> list[list[str]]:
    return [
        [LABELS[name], *(figure(name, number) for number in estimate)]
        for name, estimate in sample.estimates.items()
    ]


def figure(name: str, number: float) -> str:
    """One of the figures that LABELS names, rounded."""
    if not math.isfinite(number):
        return "infinite" if number == math.inf else "–"
    if name in ("rtp", "ruin", "success"):
        return percent(round(number, 10), 2)
    return f"{number:.3g}" if abs(number) >= 1e12 else decimal(number)
