"""What can be asked about, beside a machine: an urn, and one of several machines."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias

from slotwidget.catalog.mysteries import advertised
from slotwidget.catalog.presets import preset
from slotwidget.common.checks import flag, items, whole
from slotwidget.common.errors import SlotError, located
from slotwidget.common.names import distinct_names, labelled
from slotwidget.common.wording import counted, listed, shown
from slotwidget.machine import limits
from slotwidget.machine.machine import Machine
from slotwidget.machine.reel import Reel

MOST_DRAWS = 100
MOST_MACHINES = 100

_NUMERAL = re.compile(r"-?[0-9]{1,9}(\.[0-9]{1,6})?")


@dataclass(frozen=True, repr=False)
class Urn:
    """Some `draws` from the `balls`, whose weights say how many of each there are."""

    balls: Reel
    draws: int
    replace: bool

    rows = 1

    @property
    def name(self) -> str:
        pairs = zip(self.balls.strip, self.balls.weights, strict=True)
        how = f"{counted(self.draws, 'draw')} {'with' if self.replace else 'without'} replacement"
        return f"{listed(f'{copies:,} {name}' for name, copies in pairs)}, {how}"

    @property
    def reels(self) -> tuple[Reel, ...]:
        return (self.balls,) * self.draws

    @property
    def symbols(self) -> tuple[str, ...]:
        return self.balls.strip

    def __repr__(self) -> str:
        return f"<Urn of {self.name}>"


Device: TypeAlias = Machine | Urn


@dataclass(frozen=True, repr=False)
class Mixture:
    """One of some `devices` is picked, by the names and weights in `chances`, and played."""

    chances: Reel
    devices: tuple[Device, ...]

    @property
    def name(self) -> str:
        return f"One of {listed(self.chances.strip)}"

    def __repr__(self) -> str:
        return f"<{self.name}>"


Source: TypeAlias = Device | Mixture


def urn(balls: Mapping[Any, int], draws: int = 1, *, replace: bool = False) -> Urn:
    """An urn to `ask` about. Its terms are `draw 1`, `count(Red)`, `sum(draws)` and so on.

    >>> bag = sw.urn({"Red": 3, "Blue": 8}, draws=2)
    >>> print(sw.ask(bag, "P(draw 2 is Red | draw 1 is Blue)").value)
    3/10
    """
    if not (named := labelled(balls)) or len(named) > limits.SYMBOLS:
        raise SlotError(
            f"An urn needs how many there are of up to {limits.SYMBOLS} kinds, as in "
            f"{{'Red': 3, 'Blue': 8}}, not {shown(balls)}."
        )
    names = distinct_names(named)
    copies = [
        whole(number, f"The number of {name}", most=10**9)
        for name, number in zip(names, named.values(), strict=True)
    ]
    draws, replace = whole(draws, "The number of draws", 1, MOST_DRAWS), flag(replace, "replace")
    if sum(copies) < (1 if replace else draws):
        raise SlotError(f"The urn holds {sum(copies):,}, too few for {counted(draws, 'draw')}.")
    return Urn(Reel(names, copies), draws, replace)


def one_of(machines: Mapping[str, Any], weights: Iterable[Any] | None = None) -> Mixture:
    """One of several machines or urns, picked once and then played. Ask `machine is …`.

    >>> coin = sw.one_of({"fair": sw.coins(1), "rigged": sw.coins(1, heads=0.75)}, weights=[9, 1])
    >>> print(sw.ask(coin, "P(machine is rigged | total(reel 1 is H, 3) = 3)").value)
    3/11
    """
    if not isinstance(machines, Mapping) or not 2 <= len(machines) <= MOST_MACHINES:
        raise SlotError(
            f"Give from 2 to {MOST_MACHINES} machines by name: {{'fair': …, 'rigged': …}}."
        )
    names, devices = distinct_names(machines, "A machine's name"), []
    for name, each in zip(names, machines.values(), strict=True):
        with located(name):
            if isinstance(device := as_source(each), Mixture):
                raise SlotError("This is itself one of several. List all the machines together.")
            devices.append(device)
    if weights is not None and labelled(weights) is None:
        weights = items(weights, "The weights", MOST_MACHINES)
        if len(weights) != len(names):
            raise SlotError(
                f"There are {counted(len(weights), 'weight')} for {len(names)} machines."
            )
    return Mixture(Reel(names, weights), tuple(devices))


def as_source(source: object) -> Source:
    if isinstance(source, Urn | Mixture):
        return source
    return preset(source) if isinstance(source, str) else advertised(source)


def devices_of(source: Source) -> tuple[Device, ...]:
    return source.devices if isinstance(source, Mixture) else (source,)


def symbols_of(source: Source) -> list[str]:
    return list(dict.fromkeys(name for device in devices_of(source) for name in device.symbols))


def in_order(source: Source, weights: Mapping[tuple[Any, ...], Any]) -> dict[Any, Any]:
    """By rising numbers, and names in the source's own order. One variable's keys are made bare."""
    machines = source.chances.strip if isinstance(source, Mixture) else ()
    places = {name: at for at, name in enumerate([*machines, *symbols_of(source)])}

    def rank(key: tuple[Any, ...]) -> list[tuple[int, Any]]:
        return [(places.get(each, -1) if isinstance(each, str) else 0, each) for each in key]

    return {key if len(key) > 1 else key[0]: weights[key] for key in sorted(weights, key=rank)}


def has_free_spins(source: Source) -> bool:
    return any(isinstance(each, Machine) and each.free_spins for each in devices_of(source))


def is_an_urn(source: Source) -> bool:
    return all(isinstance(device, Urn) for device in devices_of(source))


def number_of(symbol: str) -> int | Fraction | None:
    """The number that a symbol is, if it is one."""
    return simplest(Fraction(symbol)) if _NUMERAL.fullmatch(symbol) else None


def simplest(number: Fraction) -> int | Fraction:
    """Whole numbers are kept as ints, which are many times quicker."""
    return number.numerator if number.denominator == 1 else number
