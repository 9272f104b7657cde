"""The Options tab's sliders: the fields that a drag leads to, and a picture of its effect."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from slotwidget.analysis.ruin.finite_horizon import start_walk
from slotwidget.analysis.ruin.outlook import Outlook
from slotwidget.analysis.strategy.plan import Plan
from slotwidget.common import budgets
from slotwidget.common.budgets import TooLargeError
from slotwidget.common.checks import whole
from slotwidget.common.formatting import bounded_percent
from slotwidget.common.wording import counted, listed
from slotwidget.machine import limits
from slotwidget.machine.follow_ups import offered
from slotwidget.machine.machine import Machine, chooses_bet
from slotwidget.machine.paytable import Rule
from slotwidget.machine.phrases import amount
from slotwidget.play.design import build_machine
from slotwidget.play.options import Options
from slotwidget.screens.slot.odds_tab import return_in_words
from slotwidget.screens.slot.options_tab import typed_options
from slotwidget.screens.slot.protocol import Effect, Fields, Weight
from slotwidget.screens.slot.workshop import payment, reweigh

_TIMES = range(0, 101, 20)  # one block of pulls apart
_LEVELS = (0.05, 0.25, 0.75, 0.95, 0.5)


def slide(
    fields: Fields,
    options: Options,
    prizes: Sequence[tuple[int, int]],
    weights: Sequence[tuple[int, Weight]],
) -> Effect:
    """The effect of dragging some sliders.

    Each moves from where `fields` has it, so that a drag to 0 and back loses nothing.
    """
    typed = typed_options(fields, options)
    changes: Fields = {}
    if prizes:
        changes["paytable"] = payment(typed, _repriced(build_machine(typed), dict(prizes)))
        typed = replace(typed, paytable=changes["paytable"])
    if weights:
        by_reel: dict[int, dict[str, str]] = {}
        for reel, (symbol, weight) in weights:
            by_reel.setdefault(reel, {})[symbol] = weight
        typed, new_weights = reweigh(typed, by_reel)
        changes |= new_weights
    return _effect(typed, changes)


def _repriced(machine: Machine, prizes: Mapping[int, int]) -> list[Rule]:
    """The machine's rules, with new prizes for some."""
    return [
        replace(rule, pays=whole(prizes.get(index, rule.pays), "A prize", most=limits.PRIZE))
        for index, rule in enumerate(machine.rules)
    ]


def _outlooks(plan: Plan) -> Iterator[Outlook]:
    walk = start_walk(plan)
    for time in _TIMES:
        for _ in walk.steps(time):
            if walk.work > budgets.WALK_WORK_FOR_SLIDERS:
                raise budgets.too_large("a slider cannot wait for it")
        yield walk.outlook()


def _effect(options: Options, changes: Fields) -> Effect:
    machine, chips = build_machine(options), options.opening_chips
    effect = Effect(
        fields=changes,
        summary=return_in_words(machine),
        caption="The balances of all players are too large to work out.",
        leftOut="",
        bands=None,
    )
    with suppress(TooLargeError):
        outlooks = list(_outlooks(Plan(machine, chips)))
        edges = np.transpose([outlook.balances.quantiles(_LEVELS) for outlook in outlooks])
        ruin = bounded_percent(outlooks[-1].ruin)
        effect["bands"] = {"pulls": list(_TIMES), "edges": edges.tolist()}
        effect["caption"] = f"From {amount(machine, chips)}, {ruin} are broke by pull {_TIMES[-1]}."
        effect["leftOut"] = _left_out(machine, options.pull_limit)
    return effect


def _left_out(machine: Machine, pull_limit: int | None) -> str:
    """A sentence on what the picture does not show."""
    omitted = [f"{kind}s" for kind in offered(machine)]
    if chooses_bet(machine):
        omitted.append("bets above 1")
    if pull_limit is not None and pull_limit < _TIMES[-1]:
        omitted.append(f"the maximum of {counted(pull_limit, 'pull')}")
    omitted.append("the top and bottom 5% of players, so a rare prize may not move it")
    return f"The picture is exact at every {_TIMES.step}th pull. It leaves out {listed(omitted)}."
