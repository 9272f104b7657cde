"""The keys of format 2, and the mixes of them that have no clear meaning."""

from __future__ import annotations

from itertools import combinations
from typing import TYPE_CHECKING, Any, NoReturn

from slotwidget.common.errors import SlotError, about_option
from slotwidget.machine.patterns import members
from slotwidget.machine.spin import Window

if TYPE_CHECKING:
    from slotwidget.machine.machine import Machine

PLAIN: dict[str, Any] = {
    "ways": False,
    "both_ways": False,
    "wild_multiplier": 1,
    "expanding_wild": False,
    "free_spins": None,
}


def features_of(machine: Machine) -> list[str]:
    """The keys of format 2 that it uses."""
    return [key for key, plain in PLAIN.items() if getattr(machine, key) != plain]


def covered_reels(machine: Machine, window: Window) -> list[int]:
    """Those that an expanding wild fills."""
    columns = enumerate(zip(*window, strict=True)) if machine.expanding_wild else ()
    return [reel for reel, column in columns if machine.wild in column]


def check_features(machine: Machine) -> None:
    used = features_of(machine)
    for key in ("wild_multiplier", "expanding_wild"):
        if key in used and machine.wild is None:
            _refuse(key, f"{key} needs a wild. Name the symbol that is wild, or leave this out.")
    if machine.free_spins:
        for kind in ["nudge"] * machine.nudge + ["respin"] * machine.respin:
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
        _check_ways(machine, used + ["multipliers"] * bool(machine.multipliers))


def _check_ways(machine: Machine, used: list[str]) -> None:
    for key in ("both_ways", "wild_multiplier", "multipliers"):
        if key in used:
            _refuse("ways", f"{key} applies to lines, and a machine with ways to win has none.")
    for rule in machine.rules:
        if rule.kind not in ("run", "scatter"):
            _refuse("paytable", f"'{rule}' needs a line. Ways to win use only run and scatter.")
    runs = {members(machine, rule.terms[0]) for rule in machine.rules if rule.kind == "run"}
    if shared := {symbol for pair in combinations(runs, 2) for symbol in pair[0] & pair[1]}:
        _refuse(
            "paytable",
            f"With ways to win each symbol has one run, but {min(shared)} is in two of them.",
        )
    for reels in (machine.reels, machine.free_spins and machine.free_spins.reels):
        if reels and machine.wild in reels[0].strip:
            _refuse(
                "ways",
                f"With ways to win, the wild cannot be on the first reel: it would start a run of "
                f"every symbol. Take {machine.wild} off that reel.",
            )


def _refuse(option: str, reason: str) -> NoReturn:
    with about_option(option):
        raise SlotError(reason)
