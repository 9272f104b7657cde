"""How often the top prize is missed by one place, against what the visible strip suggests."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from math import prod

from slotwidget.common.wording import one_in
from slotwidget.machine.machine import Machine
from slotwidget.machine.reel import Reel
from slotwidget.machine.scoring import InOrder, Symbols


@dataclass(frozen=True)
class NearMisses:
    """A near miss has the top line on all reels but one, where it is just above or below.

    The apparent chances are those if every stop on the visible strip were equally likely.
    """

    pattern: str
    chance: Fraction
    apparent_chance: Fraction
    jackpot_chance: Fraction
    apparent_jackpot_chance: Fraction

    def __str__(self) -> str:
        return (
            f"{self.pattern} comes {one_in(self.jackpot_chance)}, though the strip suggests "
            f"{one_in(self.apparent_jackpot_chance)}. It is missed by one place "
            f"{one_in(self.chance)}, against {one_in(self.apparent_chance)}."
        )


def near_misses(machine: Machine) -> NearMisses | None:
    """On the first line. None if the stops are equal, or no rule needs several reels in order."""
    if all(len(set(reel.weights)) == 1 for reel in machine.reels):
        return None
    for index, pattern in machine._scorer.patterns.items():  # highest prize first
        if isinstance(pattern, InOrder) and sum(map(bool, pattern.accepts)) > 1:
            needed = [
                (reel, machine._offsets[row], accepted)
                for reel, row, accepted in zip(
                    machine.reels, machine.lines[0], pattern.accepts, strict=True
                )
                if accepted
            ]
            jackpot, near = _chances(needed)
            apparent_jackpot, apparent = _chances([(Reel(r.strip), o, a) for r, o, a in needed])
            return NearMisses(
                machine.rules[index].pattern, near, apparent, jackpot, apparent_jackpot
            )
    return None


def _chances(needed: list[tuple[Reel, int, Symbols]]) -> tuple[Fraction, Fraction]:
    hits, misses = [], []
    for reel, offset, accepted in needed:
        hit = miss = 0
        for stop, weight in enumerate(reel.weights):
            above, on_line, below = reel._symbols_at(stop + offset, (-1, 0, 1))
            if on_line in accepted:
                hit += weight
            elif above in accepted or below in accepted:
                miss += weight
        hits.append(Fraction(hit, sum(reel.weights)))
        misses.append(Fraction(miss, sum(reel.weights)))
    near = (miss * prod(hits[:at] + hits[at + 1 :]) for at, miss in enumerate(misses))
    return prod(hits, start=Fraction(1)), sum(near, Fraction())
