"""The reels as a view draws them: after the paid spin, and after each free spin in turn."""

from itertools import islice

from slotwidget.common.wording import counted
from slotwidget.machine.features import covered_reels
from slotwidget.machine.machine import Machine, scorer_of
from slotwidget.machine.phrases import amount, prize_as_a_product
from slotwidget.machine.reel import symbols_at
from slotwidget.machine.scoring import cells_of
from slotwidget.machine.spin import Spin
from slotwidget.play.free_spin_steps import Step, free_spin_steps
from slotwidget.play.moves import Move
from slotwidget.screens.slot.protocol import FreeSpin, FreeSpins, Meter, ReelView

MARGIN = 2  # symbols beyond the window at each end, which show as a reel slides
_MOST_FREE_SPINS_SHOWN = 100
_MOST_TERMS = 3


def reel_view(
    machine: Machine, spin: Spin, *, free: bool = False, is_paid_for: bool = True
) -> ReelView:
    """The reels at rest after a spin. The opening window is not paid for, so it wins nothing."""
    scorer = scorer_of(machine, free)
    offsets = range(scorer.offsets.start - MARGIN, scorer.offsets.stop + MARGIN)
    columns = [
        symbols_at(reel, stop, offsets) for reel, stop in zip(scorer.reels, spin.stops, strict=True)
    ]
    if not is_paid_for:
        return {"columns": columns, "prizes": [], "covered": [], "scatters": ()}
    return {
        "columns": columns,
        "prizes": [{"rule": win.rule, "line": win.line, "cells": win.cells} for win in spin.wins],
        "covered": covered_reels(machine, spin.window),
        "scatters": cells_of(scorer.trigger, spin.window) if spin.awarded else (),
    }


def ways_as_a_sum(machine: Machine, spin: Spin, bet: int, factor: int = 1) -> str:
    """'15 × 4 ways (3 Bell) + 10 × 1 way (4 Plum) = 70', on a machine that has ways to win.

    `factor` is the multiplier of a free spin.
    """
    if not (machine.ways and spin.wins):
        return ""
    wins = sorted(spin.wins, key=lambda win: -win.prize)
    named = wins if len(wins) <= _MOST_TERMS else wins[: _MOST_TERMS - 1]
    terms = [prize_as_a_product(machine, win, factor) for win in named]
    if others := wins[len(named) :]:
        terms.append(f"{sum(win.prize for win in others):,} ({counted(len(others), 'other win')})")
    if machine.returns_stake:
        terms.append(f"{machine.stake:,} (the stake)")
    text = " + ".join(terms)
    if bet > 1:
        text = f"[{text}]" if len(terms) > 1 else text
        text += f" × a bet of {bet:,}"
    return f"{text} = {spin.prize * bet:,}"


def free_spins_of(machine: Machine, move: Move, paid: Spin) -> FreeSpins:
    """A pull's free spins, for a view to show one by one."""
    assert machine.free_spins
    factor = machine.free_spins.multiplier

    def meter(left: int, total: int) -> Meter:
        return {"left": f"{left:,}", "multiplier": f"×{factor:,}", "total": f"{total:,}"}

    def step_view(step: Step) -> FreeSpin:
        free, spin = step.spin, scorer_of(machine, free=True).spin(step.spin.stops)
        return {
            **reel_view(machine, spin, free=True),
            "message": {
                "headline": step.news(machine),
                "detail": ways_as_a_sum(machine, spin, move.bet, factor) or step.title(machine),
                "won": bool(free.prize or free.awarded),
            },
            "meter": meter(step.left, step.total),
            "meterInMotion": meter(step.left - free.awarded, step.total - free.prize),
        }

    won = paid.prize * move.bet
    detail = "Press Next to take them one at a time."
    if paid_sum := ways_as_a_sum(machine, paid, move.bet):
        detail = f"And {paid_sum}"
    elif won:
        detail = f"And {amount(machine, won)}. {detail}"
    headline = f"{counted(paid.awarded, 'free spin')}!"
    return {
        "message": {"headline": headline, "detail": detail, "won": True},
        "meter": meter(paid.awarded, won),
        "spins": [
            step_view(step) for step in islice(free_spin_steps(move), _MOST_FREE_SPINS_SHOWN)
        ],
    }
