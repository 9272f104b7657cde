"""A machine's special features, and the mixes of them that have no clear meaning."""

from __future__ import annotations

from itertools import combinations
from typing import TYPE_CHECKING, Any, NoReturn

from slotwidget.common.errors import SlotError, about_option
from slotwidget.machine.patterns import members
from slotwidget.machine.spin import Window

if TYPE_CHECKING:
    from slotwidget.machine.machine import Machine

# Each feature's value when it is not in use. A machine file needs format 2 for any other.
PLAIN: dict[str, Any] = {
    "ways": False,
    "both_ways": False,
    "wild_multiplier": 1,
    "expanding_wild": False,
    "free_spins": None,
}


def features_of(machine: Machine) -> list[str]:
    """The keys of the features that a machine uses."""
    return [key for key, plain in PLAIN.items() if getattr(machine, key) != plain]


def covered_reels(machine: Machine, window: Window) -> list[int]:
    """The reels that an expanding wild fills in this window."""
    if not machine.expanding_wild:
        return []
    columns = zip(*window, strict=True)
    return [reel for reel, column in enumerate(columns) if machine.wild in column]


def check_features(machine: Machine) -> None:
    """Refuse a machine whose features do not go together."""
    used = features_of(machine)
    for key in ("wild_multiplier", "expanding_wild"):
        if key in used and machine.wild is None:
            _refuse(key, f"{key} needs a wild. Name the symbol that is wild, or leave this out.")
    if machine.free_spins:
        if machine.nudge or machine.respin:
            kind = "nudge" if machine.nudge else "respin"
            _refuse(
                "free_spins",
                f"Free spins cannot go with a {kind}: a pull plays them at once, so a follow-up "
                f"could win them twice. Switch {kind} off.",
            )
        if machine.returns_stake:
            _refuse(
                "free_spins",
                "Free spins cannot go with returns_stake: a free spin has no stake to hand back.",
            )
    if machine.ways:
        _check_ways(machine, used)


def _check_ways(machine: Machine, used: list[str]) -> None:
    if machine.multipliers:
        used = [*used, "multipliers"]
    for key in ("both_ways", "wild_multiplier", "multipliers"):
        if key in used:
            _refuse("ways", f"{key} applies to lines, and a machine with ways to win has none.")
    for rule in machine.rules:
        if rule.kind not in ("run", "scatter"):
            _refuse("paytable", f"'{rule}' needs a line. Ways to win use only run and scatter.")
    runs = {members(machine, rule.terms[0]) for rule in machine.rules if rule.kind == "run"}
    shared = {symbol for one, other in combinations(runs, 2) for symbol in one & other}
    if shared:
        _refuse(
            "paytable",
            f"With ways to win each symbol has one run, but {min(shared)} is in two of them.",
        )
    free_reels = machine.free_spins.reels if machine.free_spins else None
    for reels in (machine.reels, free_reels):
        if reels and machine.wild in reels[0].strip:
            _refuse(
                "ways",
                f"With ways to win, the wild cannot be on the first reel: it would start a run of "
                f"every symbol. Take {machine.wild} off that reel.",
            )


def _refuse(option: str, reason: str) -> NoReturn:
    with about_option(option):
        raise SlotError(reason)
