"""The terms of a machine's free spins."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from fractions import Fraction
from types import MappingProxyType
from typing import Any

from slotwidget.common.checks import flag, refuse_unknown, typed_whole, whole
from slotwidget.common.errors import SlotError, located
from slotwidget.common.formatting import decimal
from slotwidget.common.names import Names
from slotwidget.common.wording import counted, shown
from slotwidget.machine import limits
from slotwidget.machine.reel import Reel, row_offsets, stops_of, symbols_at
from slotwidget.machine.reel_sets import check_reels


@dataclass(frozen=True, eq=False, repr=False)
class FreeSpins(Mapping[str, Any]):
    """Reads as the mapping that `Machine` takes, and by attribute too."""

    scatter: str
    awards: Mapping[int, int]  # by the least number in view, rising
    multiplier: int
    retrigger: bool
    reels: tuple[Reel, ...] | None  # None for the machine's own

    def award(self, in_view: int) -> int:
        met = (spins for least, spins in reversed([*self.awards.items()]) if in_view >= least)
        return next(met, 0)

    def __getitem__(self, key: str) -> Any:
        return dict(self.awards) if key == "awards" else vars(self)[key]

    def __iter__(self) -> Iterator[str]:
        return iter(KEYS)

    def __len__(self) -> int:
        return len(KEYS)

    def __repr__(self) -> str:
        return repr(dict(self))


KEYS = tuple(field.name for field in fields(FreeSpins))


def check_free_spins(
    given: object, reels: Sequence[Reel], rows: int, symbols: Names
) -> tuple[FreeSpins, Names]:
    """The terms, and the machine's symbols with any that only the free spins show."""
    example = '{"scatter": "Star", "awards": {3: 10}}'
    if not isinstance(given, Mapping):
        raise SlotError(f"They must be a mapping, such as {example}, not {shown(given)}.")
    refuse_unknown(given, KEYS, "key")
    for key in ("scatter", "awards"):
        if key not in given:
            raise SlotError(f"They have no {key!r}. Give both, as in {example}.")
    scatter = symbols.find(given["scatter"])
    if (own := given.get("reels")) is not None:
        own, symbols = check_reels(own, symbols.all)
        if len(own) != len(reels):
            raise SlotError(f"Give {counted(len(reels), 'reel')}, as the machine has, or none.")
    terms = FreeSpins(
        scatter,
        MappingProxyType(_check_awards(given["awards"], len(reels) * rows)),
        whole(given.get("multiplier", 1), "The multiplier", 1, limits.MULTIPLIER),
        flag(given.get("retrigger", True), "retrigger"),
        own and tuple(map(stops_of, own)),
    )
    if terms.retrigger:
        _check_that_they_end(terms, mean_award(terms, terms.reels or reels, rows))
    return terms, symbols


def in_view_ways(symbol: str, reels: Sequence[Reel], rows: int) -> Counter[int]:
    """The ways in which a window shows each number of a symbol."""
    ways = Counter({0: 1})
    for reel in reels:
        here, before, ways = Counter[int](), ways, Counter()
        for stop, weight in enumerate(reel.weights):
            here[symbols_at(reel, stop, row_offsets(rows)).count(symbol)] += weight
        for seen, count in before.items():
            for more, weight in here.items():
                ways[seen + more] += count * weight
    return +ways


def mean_award(terms: FreeSpins, reels: Sequence[Reel], rows: int) -> Fraction:
    ways = in_view_ways(terms.scatter, reels, rows)
    return Fraction(sum(terms.award(seen) * count for seen, count in ways.items()), ways.total())


def _check_awards(given: object, places: int) -> dict[int, int]:
    if not isinstance(given, Mapping) or not given:
        raise SlotError(
            f"awards must say how many scatters give how many spins, as 3 = 10 does in a file and "
            f"{{3: 10}} in Python, not {shown(given)}."
        )
    awards = {}
    for key, spins in given.items():
        with located("The awards"):
            least = whole(typed_whole(key), "A number of scatters in view", 1, places)
            if least in awards:
                raise SlotError(f"There are two for {least} in view.")
            awards[least] = whole(spins, "A number of spins", 1, limits.SPINS_AWARDED)
    return dict(sorted(awards.items()))


def _check_that_they_end(terms: FreeSpins, offspring: Fraction) -> None:
    remedy = f"Award fewer, make {terms.scatter} rarer, or switch retrigger off."
    if offspring >= 1:
        raise SlotError(
            f"They would not end: each free spin awards {decimal(offspring)} more on average, "
            f"and that must be below 1. {remedy}"
        )
    if (length := max(terms.awards.values()) / (1 - offspring)) > limits.MEAN_FREE_SPINS:
        raise SlotError(
            f"They would go on for {round(length):,} spins on average, and the most is "
            f"{limits.MEAN_FREE_SPINS:,}. {remedy}"
        )
