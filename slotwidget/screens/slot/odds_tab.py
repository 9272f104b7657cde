"""The Odds tab, and the return as the menu and the dialog quote it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

from slotwidget.analysis.ruin.forecast import forecast
from slotwidget.analysis.strategy.plan import Plan
from slotwidget.common import budgets
from slotwidget.common.budgets import TooLargeError
from slotwidget.common.formatting import bounded_percent, percent
from slotwidget.machine.follow_ups import offered
from slotwidget.machine.machine import Machine, is_free
from slotwidget.machine.phrases import amount
from slotwidget.play.state import GameState
from slotwidget.results.best_play import best_play
from slotwidget.results.display import par_sheet
from slotwidget.results.odds import odds
from slotwidget.screens.slot.protocol import OddsSheet

_PULLS = 1000
_LONGEST_FRACTION = 15


def odds_sheet(game: GameState) -> OddsSheet:
    """The headline figures, the verdict and a row for each rule."""
    machine, chips = game.machine, game.opening.chips
    sheet = odds(machine)
    edge = "house edge" if sheet.rtp <= 1 else "player's edge"
    caption = f"return, {sheet.rtp}" if _is_worth_quoting(sheet.rtp) else "return"
    tiles = [(percent(sheet.rtp), caption)]
    verdict = par_sheet.verdict(sheet)
    if game.mystery:
        verdict = f"These are the odds as advertised. {verdict}"
    # A figure that is too large to work out is left out, and the rest still show.
    with suppress(TooLargeError):
        caption = "of pulls win or give free spins" if sheet.free_spins else "of pulls win"
        tiles.append((percent(sheet.hit_rate), caption))
    tiles.append((percent(abs(sheet.house_edge)), edge))
    with suppress(TooLargeError):
        ruin = forecast(Plan(machine, chips), _PULLS, budgets.WALK_WORK_FOR_ODDS_TAB).ruin
        caption = f"broke by pull {_PULLS:,}, from {amount(machine, chips)}"
        tiles.append((bounded_percent(ruin), caption))
    skilled = _best_return(machine)
    if skilled is not None:
        tiles.append((percent(skilled), "return with best play"))
        if skilled > 1 >= sheet.rtp:
            verdict += " That is for pulls alone. With best play it favours the player."

    rows = par_sheet.rows(sheet)
    longest = max(row.share for row in rows) or 1
    return {
        "tiles": tiles,
        "figures": par_sheet.figures(sheet),
        "verdict": verdict,
        "remarks": par_sheet.remarks(sheet),
        "rounding": _about_rounding(rows, sheet.rtp),
        "favoursPlayer": max(sheet.rtp, skilled or 0) > 1,
        "header": par_sheet.header(sheet),
        "rows": [
            {
                "cells": row.cells(sheet.total_ways),
                "bar": float(row.share / longest),
                "working": row.working,
            }
            for row in rows
        ],
    }


def _about_rounding(rows: Sequence[par_sheet.Row], rtp: Fraction) -> str:
    """A remark if the rows' returns, as they are printed, do not add up to the whole."""
    printed = sum(Fraction(re.sub(r"[^\d.]", "", percent(row.share))) for row in rows) / 100
    if percent(printed) == percent(rtp):
        return ""
    return (
        f"These returns are rounded, so they add up to {percent(printed)}. "
        f"Before rounding they make {percent(rtp)}."
    )


def short_return(machine: Machine) -> str:
    """'94.9%', or nothing if there is none or it cannot be worked out."""
    if is_free(machine):
        return ""
    try:
        return percent(odds(machine).rtp)
    except TooLargeError:
        return ""


def return_in_words(machine: Machine) -> str:
    """'Returns 30.6% (15/49); 144.5% with best play'."""
    if is_free(machine):
        return "No prizes: pulls are free"
    rtp, skilled = odds(machine).rtp, _best_return(machine)
    words = f"Returns {percent(rtp)}"
    if _is_worth_quoting(rtp):
        words += f" ({rtp})"
    if skilled is not None:
        words += f"; {percent(skilled)} with best play"
    return words


def rule_chances(machine: Machine) -> list[float | None]:
    """How often each rule is expected to pay in a pull."""
    if is_free(machine):
        return []
    try:
        return [float(rule.chance) for rule in odds(machine).rules]
    except TooLargeError:
        return [None] * len(machine.rules)


def _is_worth_quoting(share: Fraction) -> bool:
    """Whether the exact fraction is short, and says more than its percentage."""
    return share.denominator > 1 and len(str(share)) <= _LONGEST_FRACTION


def _best_return(machine: Machine) -> Fraction | None:
    """The return with best play, if there are follow-ups and it can be worked out."""
    if not offered(machine):
        return None
    try:
        return best_play(machine).rtp
    except TooLargeError:
        return None
