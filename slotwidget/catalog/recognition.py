"""Recognition of the fruit machine from its reels, since a file does not say what made them."""

from collections import Counter
from contextlib import suppress
from functools import lru_cache
from itertools import groupby

from slotwidget.catalog import fruit
from slotwidget.common.draws import shuffled
from slotwidget.common.errors import SlotError
from slotwidget.machine.machine import Machine

_MOST_DRAWS = 30_000  # a fifth of a second, and the first 4,000 reel orders of seven symbols


@lru_cache(maxsize=16)
def recognised(machine: Machine) -> Machine:
    """An equal machine that knows its fruit options, if there are any that build it."""
    first, shape = machine.reels[0], (len(machine.reels), machine.rows, machine.nudge)
    alike = all(Counter(reel.strip) == Counter(first.strip) for reel in machine.reels)
    if shape != (3, 3, True) or not alike or set(first.weights) != {1}:
        return machine
    for shuffle in range(_MOST_DRAWS // len(first)):
        places = shuffled(range(len(first)), shuffle, "strip", 0, 0)
        pool = [name for _, name in sorted(zip(places, first.strip, strict=True))]
        copies = {name: len(list(run)) for name, run in groupby(pool)}
        if sum(copies.values()) == len(pool) and _could_be_listed(machine, list(copies)):
            with suppress(SlotError):
                options = _options(machine, copies, shuffle)
                built = fruit.build_fruit(options, lambda _: None, machine.name, machine.chips)
                if built == machine:
                    return built
    return machine


def fruit_on_same_reels(machine: Machine) -> Machine | None:
    """The fruit machine with this one's reels, pay table, name and chips, if there is one."""
    if len(set(machine.reels)) == 1:  # shuffled strips differ, and the search is slow to fail
        return None
    with suppress(SlotError):
        shape = fruit.fruit(diagonals=True)
        if machine.lines != shape.lines:
            shape = fruit.fruit()
        found = recognised(
            shape.replace(
                reels=machine.reels, paytable=machine.rules, name=machine.name, chips=machine.chips
            )
        )
        if fruit.fruit_options(found):
            return found
    return None


def _row_prizes(machine: Machine) -> dict[str, int] | None:
    """The prize for three of each symbol, if the pay table says just that."""
    prizes = {}
    for rule in machine.rules:
        if rule.terms and rule.terms[0]:
            prizes[rule.terms[0][0]] = rule.pays
    plain_rules = tuple(fruit.row_rule(symbol, prize) for symbol, prize in prizes.items())
    return prizes if plain_rules == machine.rules and len(prizes) == len(machine.symbols) else None


def _could_be_listed(machine: Machine, names: list[str]) -> bool:
    """Whether the symbols could have been given to `fruit` in this order."""
    prizes = _row_prizes(machine)
    return prizes is None or list(prizes) == names or _set_of(names) is not None


def _set_of(names: list[str]) -> str | None:
    """The name of the built-in set that has these symbols, in this order."""
    for key, symbols in fruit.SETS.items():
        if [symbol for symbol in symbols if symbol in names] == names:
            return key
    return None


def _options(machine: Machine, copies: dict[str, int], shuffle: int) -> fruit.FruitOptions:
    """The simplest options that give so many copies of each symbol, and this pay table."""
    key = _set_of(list(copies))
    names = fruit.SETS[key] if key else tuple(copies)
    weights: list[int] | int | None = [copies.get(name, 0) for name in names]
    for simpler in (len(copies), None):
        with suppress(SlotError):
            if fruit.copies_of(names, simpler) == copies:
                weights = simpler
    prizes = _row_prizes(machine) or {}
    payment: str | list[int] | int = machine.paytable
    if list(prizes) == list(copies):
        payment = list(prizes.values()) if len(set(prizes.values())) > 1 else max(prizes.values())
    diagonals = len(machine.lines) > 3
    return fruit.FruitOptions(key or list(names), weights, payment, shuffle, diagonals)
