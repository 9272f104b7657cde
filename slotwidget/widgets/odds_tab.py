"""The Odds tab, and the return as the menu and the dialog quote it."""

from __future__ import annotations

from contextlib import suppress
from fractions import Fraction

from slotwidget.analysis.bankroll import Bankroll
from slotwidget.analysis.best_play import best_play
from slotwidget.analysis.odds import odds
from slotwidget.analysis.plan import Plan
from slotwidget.common.errors import SlotError
from slotwidget.common.wording import percent
from slotwidget.machine.machine import Machine
from slotwidget.play.game import Game
from slotwidget.widgets.bridge import Json

_PULLS = 1000
_QUICK_WORK = 4e9
_LONGEST_FRACTION = 15


def odds_sheet(game: Game) -> Json:
    """The headline figures, the verdict and a row for each rule."""
    machine, chips = game.machine, game._opening.chips
    sheet = odds(machine)
    edge = "house edge" if sheet.rtp <= 1 else "player's edge"
    tiles = [(percent(sheet.rtp), "return" + _exactly(sheet.rtp))]
    verdict = "These are the odds as advertised. " * bool(game._mystery) + sheet._verdict
    # A figure that is too large to work out is left out, and the rest still show.
    with suppress(SlotError):
        tiles.append((percent(sheet.hit_rate), "of pulls win"))
    tiles.append((percent(abs(sheet.house_edge)), edge))
    with suppress(SlotError):
        ruin = Bankroll(Plan(machine, chips), _PULLS, _QUICK_WORK).ruin
        rounded = ">99.9%" if ruin > 0.999 else "<0.1%" if ruin < 0.001 else percent(ruin)
        tiles.append((rounded, f"broke by pull {_PULLS:,}, from {machine._amount(chips)}"))
    if (skilled := _best_return(machine)) is not None:
        tiles.append((percent(skilled), "return with best play"))
        if skilled > 1 >= sheet.rtp:
            verdict += " That is for pulls alone. With best play it favours the player."

    header, *rows = sheet._sheet()
    workings = [*(rule.working for rule in sheet.rules), "Every win also hands back the stake."]
    shares = [share for *_, share in sheet._rows()]
    return {
        "tiles": tiles,
        "verdict": verdict,
        "remarks": sheet._remarks(),
        "favoursPlayer": max(sheet.rtp, skilled or 0) > 1,
        "header": header,
        "rows": [
            {"cells": cells, "bar": float(share / (max(shares) or 1)), "working": working}
            for cells, share, working in zip(rows, shares, workings, strict=False)
        ],
    }


def short_return(machine: Machine) -> str:
    """'94.9%', or nothing if it cannot be worked out."""
    try:
        return percent(odds(machine).rtp)
    except SlotError:
        return ""


def return_in_words(machine: Machine) -> str:
    """'Returns 30.6% (15/49); 144.5% with best play'."""
    rtp, skilled = odds(machine).rtp, _best_return(machine)
    with_skill = "" if skilled is None else f"; {percent(skilled)} with best play"
    return f"Returns {percent(rtp)}{_exactly(rtp, ' ({})')}{with_skill}"


def rule_chances(machine: Machine) -> list[float | None]:
    """How often each rule is expected to pay in a pull."""
    try:
        return [float(rule.chance) for rule in odds(machine).rules]
    except SlotError:
        return [None] * len(machine.rules)


def _exactly(share: Fraction, form: str = ", {}") -> str:
    readable = share.denominator > 1 and len(str(share)) <= _LONGEST_FRACTION
    return form.format(share) if readable else ""


def _best_return(machine: Machine) -> Fraction | None:
    with suppress(SlotError):
        return best_play(machine).rtp if machine._follow_ups else None
    return None
