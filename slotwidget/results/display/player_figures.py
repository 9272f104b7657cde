"""A plan of play and what came of it, in words."""

import math

from slotwidget.analysis.simulated.estimates import Sample
from slotwidget.analysis.strategy.plan import Plan
from slotwidget.common import budgets
from slotwidget.common.formatting import estimate_text, percent, power_of_ten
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
BET_CAP = power_of_ten(budgets.BET)
ESTIMATES_HEADER = ("", "Simulated", "Standard error", "Exact")


def plan_terms(plan: Plan) -> str:
    """A plan in words: '50 chips, bets of 1, pulls only, goal 500'."""
    machine = plan.machine
    if plan.has_endless_chips:
        chips = f"endless {units(machine)}"
    else:
        chips = amount(machine, int(plan.chips))
    bets = f"bets of {plan.fixed_bet:,}" if plan.fixed_bet else f"{plan.system or 'own'} bets"
    parts = [chips, bets]
    if offered(machine):
        parts.append(_strategy_name(plan))
    if plan.has_goal:
        parts.append(f"goal {plan.goal:,}")
    return ", ".join(parts)


def _strategy_name(plan: Plan) -> str:
    if plan.strategy is None:
        return "pulls only"
    return "own strategy" if callable(plan.strategy) else "best play"


def sample_terms(sample: Sample) -> str:
    """A simulation's size and plan in words: '100 players × 50 pulls, 50 chips, bets of 1'."""
    size = f"{counted(len(sample.players.gain), 'player')} × {counted(sample.pulls, 'pull')}"
    return f"{size}, {played_terms(sample)}"


def played_terms(sample: Sample) -> str:
    """The plan, and any way in which the players had to depart from it."""
    terms = plan_terms(sample.plan)
    return f"{terms}, bets capped at {BET_CAP}" if sample.players.capped else terms


def estimate_rows(sample: Sample) -> list[list[str]]:
    """A table's row for each estimate, to go under ESTIMATES_HEADER."""
    return [
        [LABELS[name], *(figure(name, number) for number in estimate)]
        for name, estimate in sample.estimates.items()
    ]


def figure(name: str, number: float) -> str:
    """One of the figures that LABELS names, rounded."""
    if name in ("rtp", "ruin", "success") and math.isfinite(number):
        return percent(round(number, 10), 2)
    return estimate_text(number)
