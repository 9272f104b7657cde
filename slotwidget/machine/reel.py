"""A reel: an ordered strip of symbols, and how often it stops at each."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import gcd, lcm
from typing import Any, TypeAlias

import numpy as np

from slotwidget.common.arrays import Array
from slotwidget.common.checks import exact, items
from slotwidget.common.errors import SlotError
from slotwidget.common.names import Names, clean_name, labelled
from slotwidget.common.wording import counted, shown
from slotwidget.machine import limits


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Reel:
    """Symbols from top to bottom, wrapping round, with a weight for each stop.

    Weights are equal unless given. They are kept as whole numbers, and a pandas Series of them is
    read by its labels if those are the symbols.

    >>> sw.Reel(["Owl", "Fox", "Hen"], [0.1, 0.2, 0.7])
    Reel(strip=('Owl', 'Fox', 'Hen'), weights=(1, 2, 7))
    """

    strip: tuple[str, ...]
    weights: tuple[int, ...]

    def __init__(self, strip: Iterable[str | int], weights: Iterable[Any] | None = None) -> None:
        names = tuple(map(clean_name, items(strip, "A reel's strip", limits.STOPS)))
        if not names:
            raise SlotError("A reel needs at least one symbol.")
        named = labelled(weights)
        if named:
            symbols = Names(names)
            if any(str(label) in symbols for label in named):
                weights = _in_order(named, names)
        given = [1] * len(names) if weights is None else items(weights, "Weights", limits.STOPS)
        if len(given) != len(names):
            raise SlotError(
                f"There are {counted(len(given), 'weight')} for {counted(len(names), 'stop')}. "
                "Give one weight for each stop."
            )
        checked = [check_weight(name, weight) for name, weight in zip(names, given, strict=True)]
        object.__setattr__(self, "strip", names)
        object.__setattr__(self, "weights", _whole_weights(checked))

    @staticmethod
    def from_counts(counts: ReelLike) -> Reel:
        """A strip with so many copies of each symbol, evenly spread, so that every row has them.

        >>> sw.Reel.from_counts({"Owl": 1, "Fox": 2}).strip
        ('Fox', 'Owl', 'Fox')
        """
        copies = weights_by_symbol(as_reel(counts))
        if (total := sum(copies.values())) > limits.STOPS:
            raise SlotError(
                f"These counts need {total:,} stops, and a reel has at most {limits.STOPS:,}. "
                "Use smaller whole numbers."
            )
        places = [
            (Fraction(2 * index + 1, count), name)  # the middle of each of `count` equal parts
            for name, count in copies.items()
            for index in range(count)
        ]
        return Reel([name for _, name in sorted(places)])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Reel):
            return NotImplemented
        return (self.strip, self.weights) == (other.strip, other.weights)

    def __hash__(self) -> int:
        return hash((self.strip, self.weights))

    def __repr__(self) -> str:
        return f"Reel(strip={self.strip!r}, weights={self.weights!r})"

    def __len__(self) -> int:
        return len(self.strip)


class BySymbol(Reel):
    """A reel that was given as a weight for each symbol, with no thought for their order."""


def stops_of(reel: Reel) -> Reel:
    """The same reel, with its order taken as meant."""
    return Reel(reel.strip, reel.weights) if isinstance(reel, BySymbol) else reel


def row_offsets(rows: int) -> range:
    """The distance of each row of the window below the stop."""
    return range(-(rows // 2), rows - rows // 2)


def symbols_at(reel: Reel, stop: int, offsets: Iterable[int]) -> tuple[str, ...]:
    """The symbols at some distances below a stop."""
    return tuple([reel.strip[(stop + offset) % len(reel.strip)] for offset in offsets])


def counts_in_view(symbols: frozenset[str], reel: Reel, rows: int) -> Array:
    """The number of these symbols that a reel shows in the window, for each of its stops."""
    if not symbols:  # as for the trigger of a machine with no free spins
        return np.zeros(len(reel), np.int64)
    matches = np.array([symbol in symbols for symbol in reel.strip], np.int64)
    places = np.arange(len(reel))[:, None] + row_offsets(rows)
    return np.asarray(matches.take(places, mode="wrap").sum(axis=1))


def in_view_ways(symbols: frozenset[str], reels: Iterable[Reel], rows: int) -> list[int]:
    """The number of ways in which a window shows 0, 1, 2, … of these symbols."""
    ways = [1]
    for reel in reels:
        reel_ways = [0] * (rows + 1)
        counts = counts_in_view(symbols, reel, rows).tolist()
        for count, weight in zip(counts, reel.weights, strict=True):
            reel_ways[count] += weight
        before, ways = ways, [0] * (len(ways) + rows)
        for seen, earlier_ways in enumerate(before):
            for count, weight in enumerate(reel_ways):
                ways[seen + count] += earlier_ways * weight
    return ways


def weights_by_symbol(reel: Reel) -> dict[str, int]:
    """The total weight of each symbol's stops."""
    totals = dict.fromkeys(reel.strip, 0)
    for symbol, weight in zip(reel.strip, reel.weights, strict=True):
        totals[symbol] += weight
    return totals


ReelLike: TypeAlias = Reel | Mapping[Any, Any] | Iterable[str | int]


def as_reel(reel: ReelLike) -> Reel:
    """A Reel from a list of symbols or a {symbol: weight} mapping."""
    if isinstance(reel, Reel):
        return reel
    if hasattr(reel, "items"):  # a mapping or a pandas Series
        weights = dict(reel.items())
        if not isinstance(reel, Mapping) and all(isinstance(w, str) for w in weights.values()):
            return Reel(weights.values())  # a Series of symbols
        return BySymbol(list(weights), weights.values())
    return Reel(reel)


def _in_order(weights: Mapping[Any, Any], strip: tuple[str, ...]) -> list[Any]:
    """Weights that were given by name, in the order of the strip."""
    names = Names(strip)
    found = {names.find(label): weight for label, weight in weights.items()}
    if len(found) != len(strip):
        raise SlotError("Weights by name need a strip that has each of those symbols, once.")
    return [found[names.find(symbol)] for symbol in strip]


def check_weight(symbol: str, weight: object) -> Fraction:
    """A symbol's weight as an exact number."""
    number = exact(weight)
    if number is None or number < 0:
        raise SlotError(
            f"The weight of {symbol!r} must be a finite number, 0 or more, not {shown(weight)}."
        )
    return number


def _whole_weights(weights: list[Fraction]) -> tuple[int, ...]:
    """Whole numbers in the same proportions as some weights."""
    if not any(weights):
        raise SlotError("Every weight is 0, so the reel could never stop. Raise at least one.")
    too_fine = SlotError("The weights are too large or too finely divided. Round them.")
    scale = 1
    for weight in weights:
        scale = lcm(scale, weight.denominator)
        if scale > limits.TOTAL_WEIGHT:
            raise too_fine
    scaled = [weight.numerator * (scale // weight.denominator) for weight in weights]
    # Whole weights are a designer's virtual stops, and the counts should show them unreduced.
    common = gcd(*scaled) if scale > 1 else 1
    if sum(scaled) // common > limits.TOTAL_WEIGHT:
        raise too_fine
    return tuple(weight // common for weight in scaled)
