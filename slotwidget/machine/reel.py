"""A reel: an ordered strip of symbols, and how often it stops at each."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import gcd, lcm
from typing import Any, TypeAlias

from slotwidget.common.checks import exact, items
from slotwidget.common.errors import SlotError
from slotwidget.common.wording import counted, shown
from slotwidget.machine import limits
from slotwidget.machine.names import clean_name


@dataclass(frozen=True, init=False)
class Reel:
    """Symbols from top to bottom, wrapping round, with a weight for each stop.

    Weights are equal unless given. They are kept as whole numbers: 0.1, 0.2, 0.7 become 1, 2, 7.
    """

    strip: tuple[str, ...]
    weights: tuple[int, ...]

    def __init__(self, strip: Iterable[str | int], weights: Iterable[Any] | None = None) -> None:
        names = tuple(map(clean_name, items(strip, "A reel's strip", limits.STOPS)))
        if not names:
            raise SlotError("A reel needs at least one symbol.")
        given = [1] * len(names) if weights is None else items(weights, "Weights", limits.STOPS)
        if len(given) != len(names):
            raise SlotError(
                f"There are {counted(len(given), 'weight')} for {counted(len(names), 'stop')}. "
                "Give one weight for each stop."
            )
        object.__setattr__(self, "strip", names)
        object.__setattr__(self, "weights", _whole_weights(list(map(check_weight, names, given))))

    def __len__(self) -> int:
        return len(self.strip)


def symbols_at(reel: Reel, stop: int, offsets: Iterable[int]) -> tuple[str, ...]:
    """The symbols at some distances below a stop."""
    return tuple([reel.strip[(stop + offset) % len(reel.strip)] for offset in offsets])


def weights_by_symbol(reel: Reel) -> dict[str, int]:
    totals = dict.fromkeys(reel.strip, 0)
    for symbol, weight in zip(reel.strip, reel.weights, strict=True):
        totals[symbol] += weight
    return totals


ReelLike: TypeAlias = Reel | Mapping[Any, Any] | Iterable[str | int]


def as_reel(reel: ReelLike) -> Reel:
    """A Reel from a list of symbols or a {symbol: weight} mapping."""
    if isinstance(reel, Reel):
        return reel
    if hasattr(reel, "items"):  # a mapping, or a pandas Series of weights
        weights = dict(reel.items())
        return Reel(list(weights), list(weights.values()))
    return Reel(reel)


def check_weight(symbol: str, weight: object) -> Fraction:
    """A symbol's weight as an exact number."""
    number = exact(weight)
    if number is None or number < 0:
        raise SlotError(
            f"The weight of {symbol!r} must be a finite number, 0 or more, not {shown(weight)}."
        )
    return number


def _whole_weights(weights: list[Fraction]) -> tuple[int, ...]:
    if not any(weights):
        raise SlotError("Every weight is 0, so the reel could never stop. Raise at least one.")
    too_fine = SlotError("The weights are too large or too finely divided. Round them.")
    scale = 1
    for weight in weights:
        if (scale := lcm(scale, weight.denominator)) > limits.TOTAL_WEIGHT:
            raise too_fine
    scaled = [weight.numerator * (scale // weight.denominator) for weight in weights]
    # Whole weights are a designer's virtual stops, and the counts should show them unreduced.
    common = gcd(*scaled) if scale > 1 else 1
    if sum(scaled) // common > limits.TOTAL_WEIGHT:
        raise too_fine
    return tuple(weight // common for weight in scaled)
