"""Weights given by symbol, which can be laid over any machine's reels."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from slotwidget.catalog.number_lists import as_numbers
from slotwidget.common.draws import draw_below
from slotwidget.common.errors import SlotError, located
from slotwidget.common.names import Names, distinct_names, labelled
from slotwidget.common.wording import counted, listed, shown
from slotwidget.machine import limits
from slotwidget.machine.machine import Machine, is_free
from slotwidget.machine.neighbours import is_weighted, order_matters
from slotwidget.machine.reel import Reel, check_weight, weights_by_symbol
from slotwidget.machine.reel_sets import check_reels, reel_label

NO_WILD: dict[str, Any] = {"wild": None, "wild_multiplier": 1, "expanding_wild": False}

_PAIR = re.compile(
    r"""
    [,;\s]*+
    (?: "(?P<quoted>(?:[^"]|"")*+)"\s* | (?P<bare>[^=:,;"]++) )  # a symbol
    [=:]\s*
    (?P<weight>[0-9.-]++)
    [,;\s]*+
    """,
    re.VERBOSE,
)


def by_symbol(weights: object, symbols: Sequence[str]) -> dict[str, object] | None:
    """The weights in a mapping, or in text such as 'Cherry=3, Bar=1'; None for any other form."""
    if (named := labelled(weights)) is not None:
        pairs = list(named.items())
    elif isinstance(weights, str) and ("=" in weights or ":" in weights):
        pairs = _typed_pairs(weights)
    else:
        return None
    known = Names(symbols)
    names = distinct_names(name for name, _ in pairs)
    return {known.find(name): weight for name, (_, weight) in zip(names, pairs, strict=True)}


def reweighted(machine: Machine, weights: object, as_copies: bool = False) -> Machine:
    """The machine with these weights on every reel. A symbol that is not named keeps its own."""
    named = by_symbol(weights, machine.symbols)
    if named is None:
        numbers = as_numbers(weights, "The weights")
        if len(numbers) != len(machine.symbols):
            raise SlotError(
                f"{machine.name} has {counted(len(machine.symbols), 'symbol')} "
                f"({listed(machine.symbols)}), but there are {counted(len(numbers), 'weight')}. "
                f"Give one for each, or name them: {machine.symbols[0]}=2"
            )
        named = dict(zip(machine.symbols, numbers, strict=True))
    checked = {symbol: check_weight(symbol, weight) for symbol, weight in named.items()}
    reels = []
    for index, reel in enumerate(machine.reels):
        with located(reel_label(index)):
            reels.append(reweighted_reel(reel, checked, as_copies and order_matters(machine)))
    return with_reels(machine, reels)


def with_reels(machine: Machine, reels: Sequence[Reel]) -> Machine:
    """The machine on these reels, less whatever it said of symbols that are on none of them."""
    keys = without_lost_symbols(machine, reels)
    symbols = _symbols_with(reels, keys["free_spins"])
    known = Names([*symbols.all, *keys["groups"]])
    rules = []
    for rule in machine.rules:
        terms = tuple(tuple(name for name in term if name in known) for term in rule.terms)
        lost_a_term = any(old and not new for old, new in zip(rule.terms, terms, strict=True))
        if not lost_a_term:
            rules.append(replace(rule, terms=terms))
    return machine.replace(reels=reels, paytable=None if is_free(machine) else rules, **keys)


def without_lost_symbols(machine: Machine, reels: Sequence[Reel]) -> dict[str, Any]:
    """The wild, the groups, the multipliers and the free spins, as far as these reels allow."""
    free_spins = None
    if machine.free_spins and machine.free_spins.scatter in check_reels(reels)[1]:
        free_spins = dict(machine.free_spins)
        if len(reels) != len(machine.reels):
            free_spins["reels"] = None
    symbols = _symbols_with(reels, free_spins)
    groups = {}
    for group, members in machine.groups.items():
        remaining = [name for name in members if name in symbols]
        if remaining and group not in symbols:
            groups[group] = remaining
    multipliers = {name: factor for name, factor in machine.multipliers.items() if name in symbols}
    keys = {"free_spins": free_spins, "groups": groups, "multipliers": multipliers}
    keeps_wild = machine.wild and machine.wild in symbols
    return keys if keeps_wild else keys | NO_WILD


def _symbols_with(reels: Sequence[Reel], free_spins: Mapping[str, Any] | None) -> Names:
    """The symbols on these reels, and on any that the free spins have of their own."""
    if free_spins and free_spins["reels"]:
        reels = [*reels, *free_spins["reels"]]
    return Names(dict.fromkeys(symbol for reel in reels for symbol in reel.strip))


def reweighted_reel(reel: Reel, totals: Mapping[str, Fraction], as_copies: bool = False) -> Reel:
    """The reel with new weights for some symbols or, where it can, with that many copies."""
    if not as_copies or (is_weighted(reel) and len(set(reel.strip)) < len(reel)):
        return _shared_out(reel, totals)
    spare = Counter(Reel.from_counts({**weights_by_symbol(reel), **totals}).strip)
    strip = []
    for symbol in reel.strip:  # what is there stays in its place
        if spare[symbol]:
            spare[symbol] -= 1
            strip.append(symbol)
    for number, symbol in enumerate(spare.elements()):
        strip.insert(draw_below(len(strip) + 1, 1, "copy", number, symbol), symbol)
    return Reel(strip)


def _shared_out(reel: Reel, totals: Mapping[str, Fraction]) -> Reel:
    """A symbol's stops share its new weight as they shared its old one, or else equally."""
    old = weights_by_symbol(reel)

    def new_weight(symbol: str, weight: int) -> Fraction | int:
        if symbol not in totals:
            return weight
        if old[symbol]:
            return totals[symbol] * weight / old[symbol]
        return totals[symbol] / reel.strip.count(symbol)

    return Reel(reel.strip, map(new_weight, reel.strip, reel.weights))


def _typed_pairs(text: str) -> list[tuple[str, object]]:
    if len(text) > limits.LIST_TEXT_LENGTH:
        raise SlotError(f"Weights can have at most {limits.LIST_TEXT_LENGTH:,} characters.")
    pairs: list[tuple[str, object]] = []
    at = 0
    while at < len(text):
        match = _PAIR.match(text, at)
        numbers = as_numbers(match["weight"], "A weight") if match else []
        if not match or len(numbers) != 1:
            raise SlotError(f"Cannot read {shown(text[at:])}. Write weights as: Cherry=3, Lemon=1")
        name = match["bare"] or match["quoted"].replace('""', '"')
        pairs.append((name, numbers[0]))
        at = match.end()
    return pairs
