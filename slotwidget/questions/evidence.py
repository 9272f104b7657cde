"""Bayes on pulls that were seen: how likely each machine is to have given them."""

import math
from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from slotwidget.common import budgets
from slotwidget.common.errors import SlotError
from slotwidget.common.names import name_key
from slotwidget.machine.machine import Machine, scorer_of
from slotwidget.machine.reel import symbols_at
from slotwidget.questions.sources import Device, Mixture, Source, Urn, devices_of
from slotwidget.questions.terms import Number


class Sight(NamedTuple):
    """What was seen of one pull."""

    columns: tuple[tuple[str, ...], ...]  # each reel's whole column, or just its middle symbol
    prize: int | None = None


class Evidence(NamedTuple):
    pulls: int
    log_likelihoods: list[float]  # of each machine
    weights: list[Number]  # of each machine, afterwards


def weigh(source: Source, sights: Iterable[Sight]) -> Evidence:
    devices = devices_of(source)
    heights = {device.rows for device in devices}
    seen = Counter(_comparable(sight, heights) for sight in sights)
    priors = source.chances.weights if isinstance(source, Mixture) else (1,)
    factors = [_factors(device, seen) for device in devices]
    logs = [sum(times * _log(chance) for chance, times in each.items()) for each in factors]
    scores = [log + _log(Fraction(prior)) for log, prior in zip(logs, priors, strict=True)]
    if max(scores) == -math.inf:
        raise SlotError(
            f"These pulls cannot have come from {source.name}. Is it the right machine?"
        )
    # What all the machines agree on cancels, and would only make the fractions long.
    shared = Counter({c: min(each[c] for each in factors) for c in factors[0]})
    own = [each - shared for each in factors]
    bits = sum(n * math.log2(c.denominator) for each in own for c, n in each.items())
    if bits > budgets.EXACT_BITS:
        return Evidence(seen.total(), logs, [math.exp(score - max(scores)) for score in scores])
    exact = [
        math.prod((chance**times for chance, times in each.items()), start=Fraction(prior))
        for each, prior in zip(own, priors, strict=True)
    ]
    scale = math.lcm(*(each.denominator for each in exact))
    whole = [int(each * scale) for each in exact]
    return Evidence(seen.total(), logs, [each // math.gcd(*whole) for each in whole])


def _comparable(sight: Sight, heights: set[int]) -> Sight:
    """Every machine must be judged on the same facts: whole windows, or else middle rows."""
    if heights == {len(sight.columns[0])}:
        return sight
    middles = tuple((each[len(each) // 2],) for each in sight.columns)
    return Sight(middles, sight.prize if heights == {1} else None)


def _log(chance: Fraction) -> float:
    return math.log(chance.numerator) - math.log(chance.denominator) if chance else -math.inf


def _factors(device: Device, seen: Counter[Sight]) -> Counter[Fraction]:
    """The chances that multiply to the likelihood, and how often each does."""
    factors: Counter[Fraction] = Counter()
    views = {height: _views(device, height) for height in {1, device.rows}}
    for (columns, prize), times in seen.items():
        keys = [tuple(map(name_key, each)) for each in columns]
        found = [view.get(key) for view, key in zip(views[len(keys[0])], keys, strict=False)]
        if len(columns) != len(device.reels) or not all(found):
            return Counter({Fraction(): 1})
        stops, weights = zip(*filter(None, found), strict=True)
        if prize is not None and isinstance(device, Machine) and device.rules:
            factors[Fraction(scorer_of(device).spin(stops).prize == prize)] += times
        for at, (reel, weight) in enumerate(zip(device.reels, weights, strict=True)):
            gone = keys[:at] if isinstance(device, Urn) and not device.replace else []
            left = max(weight - gone.count(keys[at]), 0)
            factors[Fraction(left, sum(reel.weights) - len(gone))] += times
    return factors


def _views(device: Device, height: int) -> list[dict[tuple[str, ...], tuple[int, int]]]:
    """For each reel and each column that it can show: one such stop, and the weight of them all."""
    offsets, views = range(-(height // 2), height - height // 2), []
    for reel in device.reels:
        view: dict[tuple[str, ...], tuple[int, int]] = {}
        for stop, weight in enumerate(reel.weights):
            key = tuple(map(name_key, symbols_at(reel, stop, offsets)))
            view[key] = stop, view.get(key, (0, 0))[1] + weight
        views.append(view)
    return views
