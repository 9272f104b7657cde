"""The values that terms of a single pull take: over every result, or on given stops."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import lcm, prod
from typing import Any, NamedTuple

import numpy as np

from slotwidget.analysis.counting.folding import (
    Feature,
    Joint,
    independent_reels,
    without_replacement,
)
from slotwidget.analysis.counting.many_spins import prizes_at
from slotwidget.analysis.counting.windows import joint_with_prize
from slotwidget.common import budgets
from slotwidget.common.arrays import Array, exact_array
from slotwidget.common.checks import exact
from slotwidget.common.errors import SlotError
from slotwidget.common.wording import shown
from slotwidget.machine.machine import Machine, scorer_of
from slotwidget.machine.reel import symbols_at
from slotwidget.machine.spin import Window
from slotwidget.questions.sources import Device, Source, Urn, devices_of, number_of, simplest
from slotwidget.questions.space import Space
from slotwidget.questions.terms import Across, Awarded, Count, Kind, Own, Payout, Place, Shows, Term


class _Reading(NamedTuple):
    """How a term is counted, and the value that each count stands for."""

    feature: Feature | None  # None for the prize
    value: Callable[[int], Any] = int


@lru_cache(maxsize=16)
def every_pull(device: Device, terms: tuple[Term, ...]) -> Space:
    readings = [_reading(device, term) for term in terms]
    features = [each.feature for each in readings if each.feature]
    if len(features) < len(readings) and isinstance(device, Machine):
        joint = joint_with_prize(device, features)
    elif isinstance(device, Urn) and not device.replace:
        joint = without_replacement(features, device.balls.weights, device.draws)
    else:
        total = prod(sum(reel.weights) for reel in device.reels)
        joint = independent_reels(features, [exact_array(r.weights, total) for r in device.reels])
    return _space(terms, readings, joint)


def these_pulls(device: Device, terms: Sequence[Term], stops: Sequence[Array]) -> Space:
    """A row for each pull, in order. `stops` has an array for each reel."""
    readings = [_reading(device, term) for term in terms]
    columns = [each.feature.at(stops) for each in readings if each.feature]
    if len(columns) < len(readings) and isinstance(device, Machine):
        columns.append(prizes_at(device, stops))
    return _space(terms, readings, Joint(columns, np.ones(len(stops[0]), np.int64)))


def kind_of_own(source: Source, name: str, function: Callable[[Window], Any]) -> Kind:
    """What a user's function gives, which is found by trying it."""
    values = {
        value for each in devices_of(source) for value in _answers(each, name, function).values()
    }
    kinds = {type(value) for value in values}
    if str in kinds and len(kinds) > 1:
        raise SlotError(f"{name} gives a symbol for some windows and a number for others.")
    return "symbol" if str in kinds else "event" if kinds == {bool} else "number"


def _space(terms: Sequence[Term], readings: list[_Reading], joint: Joint) -> Space:
    features, columns = iter(joint.columns), {}
    has_prizes = len(joint.columns) > sum(1 for each in readings if each.feature)
    prizes = joint.columns[-1] if has_prizes else np.zeros(len(joint.ways), np.int64)
    for term, (feature, value) in zip(terms, readings, strict=True):
        counts = (next(features) if feature else prizes).tolist()
        columns[term] = [*map({count: value(count) for count in set(counts)}.get, counts)]
    return Space(columns, joint.ways.tolist())


def _reading(device: Device, term: Term) -> _Reading:
    symbols = device.symbols
    match term:
        case Payout(what=what):
            stake = device.stake if isinstance(device, Machine) else 0
            return _Reading(
                None, lambda prize: {"prize": prize, "gain": prize - stake}.get(what, prize > 0)
            )
        case Place():
            values = [*map(number_of, symbols)] if term.kind == "number" else symbols
            return _Reading(
                _feature(device, symbols.index, term.reel, term.row), values.__getitem__
            )
        case Shows():
            return _Reading(_feature(device, term.symbols.__contains__, term.reel, term.row), bool)
        case Count():
            rows = range(device.rows) if term.in_view else [None]
            each_row = (_feature(device, term.symbols.__contains__, row=row).parts for row in rows)
            return _Reading(Feature([*map(sum, zip(*each_row, strict=True))]))  # type: ignore[list-item]
        case Awarded():
            if not isinstance(device, Machine):
                return _Reading(_feature(device, lambda _: 0))
            scorer = scorer_of(device)
            return _Reading(Feature(scorer.triggers_in_view), scorer.awards.__getitem__)
        case Across():
            return _across(device, term.how)
    assert isinstance(term, Own)
    answers = _answers(device, term.name, term.function)
    return _Reading(_window_numbers(device)[0], answers.__getitem__)


def _feature(
    device: Device, part: Callable[[str], int], reel: int | None = None, row: int | None = None
) -> Feature:
    """The sum of a part from the symbol on one row, of one reel or of each."""
    parts = {symbol: int(part(symbol)) for symbol in device.symbols}
    shift, largest = 0 if row is None else device.rows // 2 - row, max(parts.values())
    return Feature(
        [
            np.roll(exact_array(map(parts.__getitem__, each.strip), largest), shift)
            * (reel in (None, at))
            for at, each in enumerate(device.reels)
        ]
    )


def _across(device: Device, how: str) -> _Reading:
    if how == "different":
        bits = _feature(device, lambda symbol: 1 << device.symbols.index(symbol))
        return _Reading(bits._replace(combine=np.bitwise_or), int.bit_count)
    numbers = {symbol: Fraction(symbol) for symbol in device.symbols}
    if how == "sum":
        low, scale = min(numbers.values()), lcm(*(each.denominator for each in numbers.values()))
        steps = _feature(device, lambda symbol: int((numbers[symbol] - low) * scale))
        return _Reading(
            steps, lambda count: simplest(Fraction(count, scale) + low * len(device.reels))
        )
    ranked = sorted(numbers, key=numbers.__getitem__, reverse=how == "min")
    ranks = _feature(device, ranked.index)._replace(combine=np.maximum)
    return _Reading(ranks, lambda rank: simplest(numbers[ranked[rank]]))


def _window_numbers(device: Device) -> tuple[Feature, list[list[tuple[str, ...]]]]:
    """A number for each different window, and the different columns that each reel shows."""
    offsets = range(-(device.rows // 2), device.rows - device.rows // 2)
    parts, different, size = [], [], 1
    for reel in reversed(device.reels):
        shown_at = [symbols_at(reel, stop, offsets) for stop in range(len(reel))]
        possible = [column for column, weight in zip(shown_at, reel.weights, strict=True) if weight]
        numbers = {column: at for at, column in enumerate(dict.fromkeys(possible))}
        parts.append(np.array([numbers.get(each, 0) * size for each in shown_at], np.int64))
        different.append(list(numbers))
        if (size := size * len(numbers)) > budgets.WINDOWS_PUT_TO_A_STRATEGY:
            remedy = "Write it in the language of questions."
            raise budgets.too_large(
                "your function would have to be tried on too many windows", remedy
            )
    return Feature(parts[::-1]), different[::-1]


@lru_cache(maxsize=8)
def _answers(device: Device, name: str, function: Callable[[Window], Any]) -> dict[int, Any]:
    answers = {}
    for number, columns in enumerate(product(*_window_numbers(device)[1])):
        window = tuple(zip(*columns, strict=True))
        if not (isinstance(device, Urn) and not device.replace and _overdraws(device, window[0])):
            answers[number] = _checked(name, function(window), window)
    return answers


def _overdraws(urn: Urn, drawn: Sequence[str]) -> bool:
    return any(
        drawn.count(kind) > most for kind, most in zip(urn.symbols, urn.balls.weights, strict=True)
    )


def _checked(name: str, answer: object, window: Window) -> Any:
    if isinstance(answer, str):
        return str(answer)
    if isinstance(answer, bool | np.bool_):
        return bool(answer)
    if (number := exact(answer)) is None:
        raise SlotError(
            f"{name} gave {shown(answer)} for {window}. It must give a number, a bool or a symbol."
        )
    return simplest(number)
