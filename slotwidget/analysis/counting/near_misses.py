"""How often the top prize is missed by one place, against what the visible strip suggests."""

from fractions import Fraction
from math import prod
from typing import NamedTuple

from slotwidget.machine.machine import Machine, scorer_of
from slotwidget.machine.patterns import InOrder, Symbols
from slotwidget.machine.reel import Reel, symbols_at


class JackpotChances(NamedTuple):
    """The chances of the top line, and of it on all reels but one, where it is one place off."""

    jackpot: Fraction
    near_miss: Fraction


def near_misses(machine: Machine) -> tuple[int, JackpotChances, JackpotChances] | None:
    """The top rule, and how close the first line gets to it: truly, and were all stops equal.

    None if the stops are equal, or no rule needs several reels in order, or a wild that is one
    place off expands onto the line.
    """
    if machine.expanding_wild or all(len(set(reel.weights)) == 1 for reel in machine.reels):
        return None
    scorer = scorer_of(machine)
    for index, pattern in scorer.patterns.items():  # highest prize first
        if not isinstance(pattern, InOrder):
            continue
        line = zip(machine.reels, machine.lines[0], pattern.accepts, strict=True)
        needed = [(reel, scorer.offsets[row], symbols) for reel, row, symbols in line if symbols]
        if len(needed) > 1:
            unweighted = [(Reel(reel.strip), offset, symbols) for reel, offset, symbols in needed]
            return index, _chances(needed), _chances(unweighted)
    return None


def _chances(needed: list[tuple[Reel, int, Symbols]]) -> JackpotChances:
    """The chances for some reels, each with its line's offset and the symbols that it needs."""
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
    return JackpotChances(prod(hits, start=Fraction(1)), sum(near, Fraction()))
