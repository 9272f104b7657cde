"""Each student's own slot machine.

Hand-ins are marked by drawing the numbers again, perhaps releases later, so nothing that decides
them may ever change: not a constant, nor a label, nor the order of the arithmetic.
"""

import json
import re
from collections.abc import Collection
from dataclasses import replace
from hashlib import shake_256
from typing import Any

from slotwidget.catalog.machine_keys import machine_to_keys
from slotwidget.common.draws import draw_below
from slotwidget.machine.features import features_of
from slotwidget.machine.machine import Machine
from slotwidget.machine.reel import Reel, weights_by_symbol

VARIABLE = ("weights", "prizes")

# How many values any one weight or prize can take.
_FEWEST_CHOICES = 3
_MOST_WEIGHTS = 9
_MOST_PRIZES = 20
_PLENTY = 20_000  # of machines, among which a class of 150 has one pair alike or none


def varied(machine: Machine, vary: Collection[str], seed: int) -> Machine:
    """The machine on one student's paper."""
    choices = _choices(machine, vary)
    changes: dict[str, Any] = {}
    if "weights" in vary:
        free_spins = machine.free_spins
        if free_spins and free_spins.retrigger and not free_spins.reels:
            # On new weights they might never end, and then that student would have no paper.
            changes["free_spins"] = {**free_spins, "reels": machine.reels}
        changes["reels"] = [
            _reweighted(reel, min(choices, _MOST_WEIGHTS), seed, number)
            for number, reel in enumerate(machine.reels)
        ]
    if "prizes" in vary:
        prizes = _new_prizes(prize_levels(machine), choices, seed)
        changes["paytable"] = [replace(rule, pays=prizes[rule.pays]) for rule in machine.rules]
        if re.search("jackpot [0-9]", machine.name, re.IGNORECASE):  # which is no longer so
            changes["name"] = "Your machine"
    return machine.replace(**changes) if changes else machine


def possibilities(machine: Machine, vary: Collection[str]) -> int:
    """How many machines a student might get. All are equally likely."""
    return _count_machines(machine, vary, _choices(machine, vary))


def fingerprint(machine: Machine, vary: Collection[str]) -> str:
    """Short text that changes with anything that could change an answer, and with nothing else."""
    return short_digest(
        [
            sorted(vary),
            [[reel.strip, reel.weights] for reel in machine.reels],
            [[rule.kind, rule.terms, rule.count, rule.pays, rule.flat] for rule in machine.rules],
            [machine.rows, machine.lines, machine.stake, machine.returns_stake, machine.wild],
            [sorted(machine.groups.items()), sorted(machine.multipliers.items())],
            *([key, machine_to_keys(machine)[key]] for key in features_of(machine)),
        ]
    )


def prize_levels(machine: Machine) -> list[int]:
    """The different prizes above 0, rising."""
    return sorted({rule.pays for rule in machine.rules} - {0})


def seed_from(facts: list[object]) -> int:
    """The seed for a student's numbers, from the facts that decide them."""
    return int.from_bytes(_digest(facts))


def short_digest(facts: list[object]) -> str:
    return _digest(facts).hex()[:12]


def _digest(facts: list[object]) -> bytes:
    return shake_256(json.dumps(facts, separators=(",", ":")).encode()).digest(16)


def _choices(machine: Machine, vary: Collection[str]) -> int:
    """How many values each number can take: as few as make plenty of machines."""
    for choices in range(_FEWEST_CHOICES, _MOST_PRIZES):
        if _count_machines(machine, vary, choices) >= _PLENTY:
            return choices
    return _MOST_PRIZES


def _count_machines(machine: Machine, vary: Collection[str], choices: int) -> int:
    count = 1
    if "weights" in vary:
        weights = sum(len(_weighted_symbols(reel)) for reel in machine.reels)
        count *= min(choices, _MOST_WEIGHTS) ** weights
    if "prizes" in vary:
        count *= choices ** len(prize_levels(machine))
    return count


def _weighted_symbols(reel: Reel) -> list[str]:
    """The symbols whose weights matter: those that can come up, unless only one can."""
    possible = [symbol for symbol, weight in weights_by_symbol(reel).items() if weight]
    return possible if len(possible) > 1 else []


def _reweighted(reel: Reel, choices: int, seed: int, number: int) -> Reel:
    """The same strip, with each symbol's stops some steps heavier. A weight of 0 stays 0."""
    steps = {
        symbol: draw_below(choices, seed, "weight", number, place)
        for place, symbol in enumerate(_weighted_symbols(reel))
    }
    weights = []
    for symbol, weight in zip(reel.strip, reel.weights, strict=True):
        # A step grows with the weight, or a large one's change would be lost in three figures.
        step = max(weight // 4, 1) if weight else 0
        weights.append(weight + steps.get(symbol, 0) * step)
    return Reel(reel.strip, weights)


def _new_prizes(levels: list[int], choices: int, seed: int) -> dict[int, int]:
    """Each prize's new value. The gaps are drawn, so that order and ties are kept."""
    prizes, below = {0: 0}, 0
    for place, prize in enumerate(levels):
        gap = prize - below
        step = max(gap // (2 * choices), 1)
        least = max(gap - choices // 2 * step, 1)
        prizes[prize] = prizes[below] + least + draw_below(choices, seed, "prize", place) * step
        below = prize
    return prizes
