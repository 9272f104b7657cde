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
from slotwidget.machine import limits
from slotwidget.machine.machine import Machine
from slotwidget.machine.phrases import amount
from slotwidget.play.design import build_machine
from slotwidget.play.options import Options
from slotwidget.screens.slot.odds_tab import return_in_words, share_ruined
from slotwidget.screens.slot.options_tab import typed_options
from slotwidget.screens.slot.protocol import Effect, Fields, Weight
from slotwidget.screens.slot.workshop import reweigh

_TIMES = range(0, 101, 20)  # one block of pulls apart
_LEVELS = (0.05, 0.25, 0.75, 0.95, 0.5)


def slide(
    fields: Fields,
    options: Options,
    prizes: Sequence[tuple[int, int]],
    weights: Sequence[tuple[int, Weight]],
) -> Effect:
    """Each slider moves from where `fields` has it, so that a drag to 0 and back loses nothing."""
    typed, changes = typed_options(fields, options), Fields()
    if prizes:
        changes["paytable"] = _paytable(build_machine(typed), dict(prizes))
        typed = replace(typed, paytable=changes["paytable"])
    if weights:
        by_reel = {at: dict(w for reel, w in weights if reel == at) for at, _ in weights}
        typed, table = reweigh(typed, by_reel)
        changes |= table
    return _effect(build_machine(typed), typed.opening_chips, changes)


def _paytable(machine: Machine, prizes: Mapping[int, int]) -> str:
    return "\n".join(
        str(replace(rule, pays=whole(prizes.get(at, rule.pays), "A prize", most=limits.PRIZE)))
        for at, rule in enumerate(machine.rules)
    )


def _fates(plan: Plan) -> Iterator[Outlook]:
    walk = start_walk(plan)
    for time in _TIMES:
        for _ in walk.steps(time):
            if walk.work > budgets.WALK_WORK_FOR_SLIDERS:
                raise budgets.too_large("a slider cannot wait for it")
        yield walk.outlook()


def _effect(machine: Machine, chips: int, changes: Fields) -> Effect:
    effect = Effect(
        fields=changes,
        summary=return_in_words(machine),
        caption="The balances of all players are too large to work out.",
        bands=None,
    )
    with suppress(TooLargeError):
        fates = [*_fates(Plan(machine, chips))]
        edges = np.transpose([fate.balances.quantiles(_LEVELS) for fate in fates])
        ruin = share_ruined(fates[-1].ruin)
        effect["bands"] = {"pulls": [*_TIMES], "edges": edges.tolist()}
        effect["caption"] = f"From {amount(machine, chips)}, {ruin} are broke by pull {_TIMES[-1]}."
    return effect
