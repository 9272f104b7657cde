"""How often the top prize is missed by one place, against what the visible strip suggests."""

from fractions import Fraction
from math import prod
from typing import NamedTuple

from slotwidget.machine.machine import Machine, scorer_of
from slotwidget.machine.patterns import InOrder, Symbols
from slotwidget.machine.reel import Reel, symbols_at


class Closeness(NamedTuple):
    """The chances of the top line, and of it on all reels but one, where it is one place off."""

    jackpot: Fraction
    near_miss: Fraction


def near_misses(machine: Machine) -> tuple[int, Closeness, Closeness] | None:
    """The top rule, and how close the first line gets to it: truly, and were all stops equal.

    None if the stops are equal, or no rule needs several reels in order, or a wild that is one
    place off expands onto the line.
    """
    if machine.expanding_wild or all(len(set(reel.weights)) == 1 for reel in machine.reels):
        return None
    for index, pattern in scorer_of(machine).patterns.items():  # highest prize first
        if isinstance(pattern, InOrder) and sum(map(bool, pattern.accepts)) > 1:
            needed = [
                (reel, scorer_of(machine).offsets[row], accepted)
                for reel, row, accepted in zip(
                    machine.reels, machine.lines[0], pattern.accepts, strict=True
                )
                if accepted
            ]
            return index, _chances(needed), _chances([(Reel(r.strip), o, a) for r, o, a in needed])
    return None


def _chances(needed: list[tuple[Reel, int, Symbols]]) -> Closeness:
    hits, misses = [], []
    for reel, offset, accepted in needed:
        hit = miss = 0
        for stop, weight in enumerate(reel.weights):
            above, on_line, below = symbols_at(reel, stop + offset, (-1, 0, 1))
            if on_line in accepted:
                hit += weight
            elif above in accepted or below in accepted:
                miss += weight
        hits.append(Fraction(hit, sum(reel.weights)))
        misses.append(Fraction(miss, sum(reel.weights)))
    near = (miss * prod(hits[:at] + hits[at + 1 :]) for at, miss in enumerate(misses))
    return Closeness(prod(hits, start=Fraction(1)), sum(near, Fraction()))
