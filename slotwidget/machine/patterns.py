"""The patterns that rules look for, with their groups and the wild spelt out."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from slotwidget.machine.paytable import Term

if TYPE_CHECKING:
    from slotwidget.machine.machine import Machine

Line: TypeAlias = tuple[str, ...]
Symbols: TypeAlias = frozenset[str]


def members(machine: Machine, term: Term) -> Symbols:
    """The symbols that a term names, with each group spelt out."""
    return frozenset(each for name in term for each in machine.groups.get(name, [name]))


@dataclass(frozen=True)
class InOrder:
    """A pattern in which each reel shows a symbol that it accepts. None accepts all."""

    accepts: tuple[Symbols | None, ...]
    stand_ins: tuple[Symbols, ...]  # those that each reel accepts only as the wild

    def match(self, line: Line) -> list[int] | None:
        """The reels that make a line match, or None if it does not."""
        reels = []
        for reel, accepted in enumerate(self.accepts):
            if accepted is not None:
                if line[reel] not in accepted:
                    return None
                reels.append(reel)
        return reels

    def has_a_stand_in(self, line: Line) -> bool:
        """Whether a wild on this line stands in for another symbol."""
        return any(symbol in wilds for symbol, wilds in zip(line, self.stand_ins, strict=True))

    def mirrored(self) -> InOrder:
        """The same pattern, read from the right."""
        return InOrder(self.accepts[::-1], self.stand_ins[::-1])


@dataclass(frozen=True)
class Anywhere:
    """A pattern in which enough reels show one target. A wild counts once a real one does."""

    count: int
    targets: tuple[tuple[Symbols, Symbols], ...]  # (the real ones, those and their stand-ins)

    def match(self, line: Line) -> list[int] | None:
        """The reels that make a line match, or None if it does not."""
        for real, accepted in self.targets:
            if not real.isdisjoint(line):
                reels = [reel for reel, symbol in enumerate(line) if symbol in accepted]
                if len(reels) >= self.count:
                    return reels
        return None

    def has_a_stand_in(self, line: Line) -> bool:
        """Whether the line matches a target for which a wild on it stands in."""
        helped = tuple(
            (real, accepted)
            for real, accepted in self.targets
            if (accepted - real).intersection(line)
        )
        return Anywhere(self.count, helped).match(line) is not None


class Scatter(NamedTuple):
    """Symbols that pay anywhere in view, and their rules."""

    symbols: Symbols
    rules: list[int]
    winners: list[int | None]  # the rule that pays, for each number in view


class Run(NamedTuple):
    """One symbol of a machine with ways to win."""

    accepts: Symbols
    every_rule: list[int]
    rules: dict[int, int]  # the one that pays, by length

    def longest(self, counts: Sequence[int]) -> int:
        """The longest of its rules that is met, given how many places match on each reel."""
        return max((length for length in self.rules if all(counts[:length])), default=0)
