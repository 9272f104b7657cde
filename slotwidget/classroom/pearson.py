"""Pearson's test of some counts, and its power against a mystery. It needs only NumPy."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from slotwidget.catalog.mysteries import LEVEL, riggings_for
from slotwidget.common.arrays import Array
from slotwidget.common.chi_square import chi_square_tail, critical_value
from slotwidget.common.formatting import rounded
from slotwidget.machine.machine import Machine
from slotwidget.machine.reel import weights_by_symbol
from slotwidget.machine.spin import Stops

_SAFE_EXPECTED = 10  # below this in any cell, the chi-square curve is not trusted
_REPLICAS = 9_999
_REPLICAS_FOR_POWER = 40_000


@dataclass(frozen=True)
class Counts:
    """One multinomial: a reel, the prizes or another variable."""

    name: str
    outcomes: list[str]
    observed: Array
    expected: Array
    unit: str

    def statistic(self, observed: Array) -> Array:
        """Pearson's statistic, for one set of counts or for each row of many."""
        return np.asarray(((observed - self.expected) ** 2 / self.expected).sum(axis=-1))


class Pearson(NamedTuple):
    statistic: float
    degrees: int
    p_value: float
    method: str  # where the p-value comes from


def pearson(parts: Sequence[Counts], pulls: int) -> Pearson:
    """The test of several independent multinomials together, each of so many pulls."""
    degrees = _degrees(parts)
    if min(part.expected.min() for part in parts) == 0:
        return Pearson(float("inf"), degrees, 0.0, "an impossible result")
    statistic = float(sum(part.statistic(part.observed) for part in parts))
    if _suits_the_curve(parts):
        p_value = chi_square_tail(statistic, degrees)
        return Pearson(statistic, degrees, p_value, "the chi-square curve")
    p_value = float(_simulated_p_values(parts, pulls, np.array(statistic)))
    return Pearson(statistic, degrees, p_value, "simulation")


def is_sound(verdict: str, p_value: float) -> bool:
    """Whether a verdict, "fair" or "rigged", follows from a p-value."""
    if rounded(p_value, 2) == rounded(LEVEL, 2):
        return True  # shown as 0.05, it could be on either side
    return verdict == ("rigged" if p_value < LEVEL else "fair")


def counts_by_reel(machine: Machine, pulls: Sequence[Stops]) -> list[Counts]:
    """How often each reel stopped at each symbol, and how often it was expected to."""
    return _beside_expected(machine, len(pulls), pulls)


@lru_cache(maxsize=64)
def power(machine: Machine, pulls: int) -> float:
    """The share of a machine's rigged mysteries that the test by reel catches, by simulation."""
    parts, riggings = _beside_expected(machine, pulls, ()), riggings_for(machine)
    rng, replicas = np.random.default_rng(2), -(-_REPLICAS_FOR_POWER // len(riggings))
    statistics = np.zeros((len(riggings), replicas))
    for row, rigging in enumerate(riggings):
        for reel, part in enumerate(parts):
            chances = part.expected / pulls
            if reel == rigging.reel:
                chances = _halved(chances, part.outcomes.index(rigging.symbol))
            statistics[row] += part.statistic(rng.multinomial(pulls, chances, replicas))
    if _suits_the_curve(parts):
        return float(np.mean(statistics > critical_value(LEVEL, _degrees(parts))))
    return float(np.mean(_simulated_p_values(parts, pulls, statistics) < LEVEL))


def _beside_expected(machine: Machine, size: int, pulls: Sequence[Stops]) -> list[Counts]:
    """The counts in some pulls, beside those expected in `size` pulls."""
    parts = []
    for at, reel in enumerate(machine.reels):
        weights = {symbol: weight for symbol, weight in weights_by_symbol(reel).items() if weight}
        seen, total = Counter(reel.strip[stops[at]] for stops in pulls), sum(reel.weights)
        observed = np.array([seen[symbol] for symbol in weights], np.int64)
        expected = np.array([size * weight / total for weight in weights.values()])
        parts.append(Counts(f"reel {at + 1}", list(weights), observed, expected, "pull"))
    return parts


def _halved(chances: Array, at: int) -> Array:
    """Chances with one of them halved, and the others in the same proportions as before."""
    rigged: Array = chances * (1 - chances[at] / 2) / (1 - chances[at])
    rigged[at] = chances[at] / 2
    return rigged


def _degrees(parts: Sequence[Counts]) -> int:
    return sum(int(np.count_nonzero(part.expected)) - 1 for part in parts)


def _suits_the_curve(parts: Sequence[Counts]) -> bool:
    return _degrees(parts) > 0 and all(part.expected.min() >= _SAFE_EXPECTED for part in parts)


def _simulated_p_values(parts: Sequence[Counts], pulls: int, statistics: Array) -> Array:
    """For each statistic, the share of a fair machine's that are as large. The seed is fixed."""
    rng, replicas = np.random.default_rng(1), np.zeros(_REPLICAS)
    for part in parts:
        replicas += part.statistic(rng.multinomial(pulls, part.expected / pulls, _REPLICAS))
    as_extreme = _REPLICAS - np.searchsorted(np.sort(replicas), statistics - 1e-9)
    return np.asarray((1 + as_extreme) / (1 + _REPLICAS))
