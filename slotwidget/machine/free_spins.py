"""The terms of a machine's free spins."""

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
from slotwidget.machine.reel import Reel, in_view_ways, stops_of
from slotwidget.machine.reel_sets import check_reels


@dataclass(frozen=True, eq=False, repr=False)
class FreeSpins(Mapping[str, Any]):
    """The terms of free spins, read by attribute or as the mapping that `Machine` takes."""

    scatter: str
    awards: Mapping[int, int]  # by the least number in view, rising
    multiplier: int
    retrigger: bool
    reels: tuple[Reel, ...] | None  # None for the machine's own

    def award(self, in_view: int) -> int:
        """The number of free spins that so many scatters in view award."""
        awarded = 0
        for least, spins in self.awards.items():
            if in_view >= least:
                awarded = spins
        return awarded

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
    own_reels = None
    if given.get("reels") is not None:
        checked, symbols = check_reels(given["reels"], symbols.all)
        if len(checked) != len(reels):
            raise SlotError(f"Give {counted(len(reels), 'reel')}, as the machine has, or none.")
        own_reels = tuple(stops_of(reel) for reel in checked)
    terms = FreeSpins(
        scatter,
        MappingProxyType(_check_awards(given["awards"], len(reels) * rows)),
        whole(given.get("multiplier", 1), "The multiplier", 1, limits.MULTIPLIER),
        flag(given.get("retrigger", True), "retrigger"),
        own_reels,
    )
    if terms.retrigger:
        _check_that_they_end(terms, mean_award(terms, terms.reels or reels, rows))
    return terms, symbols


def mean_award(terms: FreeSpins, reels: Sequence[Reel], rows: int) -> Fraction:
    """The mean number of free spins that one spin of these reels awards."""
    ways = in_view_ways(frozenset([terms.scatter]), reels, rows)
    return Fraction(sum(terms.award(seen) * count for seen, count in enumerate(ways)), sum(ways))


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
    """Refuse free spins that never end. Each awards `offspring` more, on average."""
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
