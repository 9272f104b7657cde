"""The fruit machine, built from the options of Genstat's Fruit Machine dialog."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from slotwidget.catalog.number_lists import as_numbers
from slotwidget.catalog.weights import by_symbol
from slotwidget.common.checks import flag, items, whole
from slotwidget.common.draws import shuffled
from slotwidget.common.errors import SlotError, about_option, warn
from slotwidget.common.names import distinct_names, labelled
from slotwidget.common.wording import counted, shown
from slotwidget.machine import limits
from slotwidget.machine.machine import Machine
from slotwidget.machine.paytable import Rule

FRUITS = (
    "Apple",
    "Banana",
    "Cherry",
    "Grape",
    "Kiwi",
    "Lemon",
    "Orange",
    "Peach",
    "Pear",
    "Pineapple",
    "Strawberry",
    "Tomato",
    "Melon",
)
CARDS = ("Ace", *map(str, range(2, 11)), "Jack", "Queen", "King")
SETS = {"fruits": FRUITS, "cards": CARDS}

_REELS = 3
_ROWS = ((0, 0, 0), (1, 1, 1), (2, 2, 2))
_DIAGONALS = ((0, 1, 2), (2, 1, 0))
_FEWEST, _USUAL = 4, 7
_LONG_RUN = 8
_SHUFFLE_TRIES = 20


@dataclass(frozen=True)
class FruitOptions:
    """The arguments of `fruit`."""

    symbols: Any = "fruits"
    weights: Any = None
    paytable: Any = 5
    shuffle: Any = 1
    diagonals: Any = False


class FruitMachine(Machine):
    """A machine that remembers the options it came from, so that a dialog can change one."""

    built_from: FruitOptions | None = None


def fruit(
    symbols: str | Iterable[str] = "fruits",
    *,
    weights: int | str | Iterable[int] | Mapping[str, int] | None = None,
    paytable: int | str | Iterable[int] = 5,
    shuffle: int = 1,
    diagonals: bool = False,
) -> Machine:
    """Genstat's fruit machine: three reels, three paying rows, nudge and respin.

    Args:
        symbols: "fruits", "cards" or your own names.
        weights: How many symbols are in use (7, or all of your own); or how often each is on a
            reel, as a list, a Genstat number list such as "2(2),6(1),5(0)", or a mapping.
        paytable: One prize for every winning row; or one for each symbol; or pay table text.
        shuffle: Fixes the order of the strips.
        diagonals: Whether the two diagonals pay as well.

    >>> sw.fruit("cards", weights=5, diagonals=True)
    <Machine 'Fruit machine': 3 reels, 5 symbols, 5 lines, 5 rules>
    """
    return build_fruit(FruitOptions(symbols, weights, paytable, shuffle, diagonals), warn)


def build_fruit(
    options: FruitOptions,
    notify: Callable[[str], None],
    name: str = "Fruit machine",
    chips: int = 50,
) -> Machine:
    """The machine for some options. `notify` hears of any list that had to be mended."""
    with about_option("symbols"):
        names = symbol_names(options.symbols)
    with about_option("weights"):
        copies = copies_of(names, options.weights)
    with about_option("shuffle"):
        shuffle = whole(options.shuffle, "The shuffle")
    with about_option("diagonals"):
        lines = _ROWS + _DIAGONALS if flag(options.diagonals, "diagonals") else _ROWS
    with about_option("paytable"):
        paytable = options.paytable
        if labelled(paytable) and (named := by_symbol(paytable, names)):
            paytable = [named.get(each, FruitOptions.paytable) for each in names]
        if not is_paytable_text(paytable):
            numbers = as_numbers(paytable, "The payment")
            paytable = _row_prizes(numbers, names, list(copies), notify)
        machine = FruitMachine(
            _strips(copies, shuffle),
            paytable,
            name=name,
            chips=chips,
            rows=3,
            lines=lines,
            nudge=True,
            respin=True,
        )
    machine.built_from = options
    return machine


def fruit_options(machine: Machine) -> FruitOptions | None:
    """The options that a fruit machine was built from, or None for any other machine."""
    return machine.built_from if isinstance(machine, FruitMachine) else None


def is_paytable_text(payment: object) -> bool:
    """Whether a payment is a pay table, which always has words, and not a list of numbers."""
    if isinstance(payment, list | tuple):
        if not payment:
            return False
        return isinstance(payment[0], Rule) or is_paytable_text(str(payment[0]))
    return isinstance(payment, str) and re.search(r"[^\W\d]", payment) is not None


def symbol_names(symbols: object) -> tuple[str, ...]:
    """Every symbol that the argument `symbols` offers, whether or not it is in use."""
    if isinstance(symbols, str):
        text = symbols.strip()
        if text.casefold() in SETS:
            return SETS[text.casefold()]
        parts = re.split("[,\n]", text) if "," in text else text.split()
        symbols = [part for part in parts if part.strip()]
    names = distinct_names(items(symbols, "The symbols", limits.SYMBOLS))
    if len(names) < 2:
        raise SlotError(
            "The symbols must be 'fruits', 'cards' or at least two names of your own, "
            f"not {shown(', '.join(names))}."
        )
    return tuple(names)


def _in_use(names: tuple[str, ...], number: int) -> tuple[str, ...]:
    """The symbols that are in use when only so many of a set are."""
    if names is CARDS:  # the Ace stays and the low cards go
        return (names[0], *names[len(names) - number + 1 :])
    return names[:number]


def copies_of(names: tuple[str, ...], weights: object) -> dict[str, int]:
    """The number of copies on a reel of each symbol in use."""
    usual = dict.fromkeys(_in_use(names, _USUAL) if names is FRUITS or names is CARDS else names, 1)
    if weights is None:
        return usual
    if (named := by_symbol(weights, names)) is not None:
        numbers = [named.get(name, usual.get(name, 0)) for name in names]
    else:
        numbers = as_numbers(weights, "The weights")
    if len(numbers) == 1:
        number = whole(numbers[0], "The number of symbols", min(_FEWEST, len(names)), len(names))
        return dict.fromkeys(_in_use(names, number), 1)
    if len(numbers) != len(names):
        raise SlotError(
            f"There are {counted(len(numbers), 'weight')} for {len(names)} symbols. "
            "Give one for each symbol, 0 to drop it, or just the number of symbols."
        )
    copies = {
        name: whole(number, f"The weight of {name!r}")
        for name, number in zip(names, numbers, strict=True)
    }
    if not any(copies.values()):
        raise SlotError("Every weight is 0, so the reels would be empty. Raise at least one.")
    if sum(copies.values()) > limits.STOPS:
        raise SlotError(f"The weights can add up to at most {limits.STOPS:,}, a full reel.")
    return {name: number for name, number in copies.items() if number}


def _strips(copies: Mapping[str, int], shuffle: int) -> list[list[str]]:
    """A strip for each reel and, where the symbols allow it, none a mere rotation of another."""
    pool = [name for name, number in copies.items() for _ in range(number)]
    tries = _SHUFFLE_TRIES if len(copies) > 1 else 1
    strips: list[list[str]] = []
    for reel in range(_REELS):
        for attempt in range(tries):
            strip = shuffled(pool, shuffle, "strip", reel, attempt)
            if not any(_as_text(strip) in _as_text(other * 2) for other in strips):
                break
        strips.append(strip)
    return strips


def _as_text(strip: list[str]) -> str:
    """A strip as text, which a rotation of it is found in if it is written out twice."""
    return "\n".join(["", *strip, ""])


def _row_prizes(
    numbers: list[Any], names: Sequence[str], in_use: list[str], notify: Callable[[str], None]
) -> list[Rule]:
    """A rule for three of each symbol in use, from a list of payments."""
    prizes = [whole(number, "A payment", most=limits.PRIZE) for number in numbers]
    if mended := _shortened(prizes, len(names)):
        notify(
            f"The payment list has {len(prizes)} numbers for {len(names)} symbols, "
            f"so it was read as {','.join(map(str, mended))}."
        )
        prizes = mended
    if len(prizes) == 1:
        prizes *= len(names)
    if len(prizes) not in (len(names), len(in_use)):
        or_in_use = f" or for each of the {len(in_use)} in use" if len(in_use) != len(names) else ""
        raise SlotError(
            f"The payment list has {counted(len(prizes), 'number')}. "
            f"Give just one, or one for each of the {len(names)} symbols{or_in_use}."
        )
    pays = dict(zip(names if len(prizes) == len(names) else in_use, prizes, strict=True))
    return [row_rule(name, pays[name]) for name in in_use]


def row_rule(symbol: str, prize: int) -> Rule:
    """The rule that three of one symbol pay a prize."""
    return Rule("reels", ((symbol,),) * _REELS, 0, prize)


def _shortened(prizes: list[int], wanted: int) -> list[int] | None:
    """Mend a list that miscounts its one long run, as two examples in Genstat's help do."""
    extra = len(prizes) - wanted
    runs = [list(run) for _, run in groupby(prizes)]
    long_runs = [run for run in runs if len(run) >= _LONG_RUN]
    if extra not in (1, 2) or len(long_runs) != 1:
        return None
    del long_runs[0][:extra]
    return [prize for run in runs for prize in run]
