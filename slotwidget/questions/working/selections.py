"""So many of each kind from an urn, in any order: its chance, its formula and its words."""

import math
from collections.abc import Sequence
from fractions import Fraction

from slotwidget.common.exact_numbers import ratio
from slotwidget.common.pen import Pen
from slotwidget.questions.structure import Urn

MOST_FACTORS = 5  # in a product that is written out in full
MOST_SELECTIONS = 500  # that a rule will go through


def selection(pen: Pen, urn: Urn, copies: Sequence[int], drawn: Sequence[int]) -> str:
    """The chance of so many of each kind, in any order, where the urn has `copies` of each."""
    if is_one_branch(urn, drawn):
        held = copies[drawn.index(urn.size)]
        return " × ".join(pen.out_of(held - at, urn.held - at) for at in range(urn.size))
    return in_any_order(pen, urn, copies, drawn)


def is_one_branch(urn: Urn, drawn: Sequence[int]) -> bool:
    """Whether a selection is a few of one kind, not put back, and so a short falling product."""
    return not urn.replace and 0 < urn.size <= MOST_FACTORS and urn.size in drawn


def in_any_order(pen: Pen, urn: Urn, copies: Sequence[int], drawn: Sequence[int]) -> str:
    """A selection's chance by combinations, or as a multinomial term."""
    kinds = [(held, count) for held, count in zip(copies, drawn, strict=True) if count]
    if not urn.replace:
        ways = " × ".join(f"C({held}, {count})" for held, count in kinds)
        return f"{ways} ÷ C({urn.held}, {urn.size})"
    factors, places = [], urn.size
    for _, count in kinds[:-1]:
        factors.append(f"C({places}, {count})")
        places -= count
    return " × ".join([*factors, *(pen.power(ratio(x, urn.held), count) for x, count in kinds)])


def chance_of_a_selection(urn: Urn, copies: Sequence[int], drawn: Sequence[int]) -> Fraction:
    if urn.replace:
        return Fraction(orders(drawn) * math.prod(map(pow, copies, drawn)), urn.held**urn.size)
    return Fraction(math.prod(map(math.comb, copies, drawn)), math.comb(urn.held, urn.size))


def orders(drawn: Sequence[int]) -> int:
    """The number of different rows that have so many of each kind."""
    return math.factorial(sum(drawn)) // math.prod(map(math.factorial, drawn))


def so_many(count: int, name: str) -> str:
    """A count of one kind: '2 Red', 'no Red', '3 showing 6'."""
    if not count:
        return f"no {name}"
    return f"{count:,} showing {name}" if name[0].isdigit() else f"{count:,} {name}"
