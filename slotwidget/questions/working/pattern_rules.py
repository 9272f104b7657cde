"""The chance of a pattern in one draw, such as a full house or a shared birthday."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import TypeAlias

from slotwidget.common.nouns import plural, singular
from slotwidget.common.pen import Pen
from slotwidget.common.wording import counted, listed
from slotwidget.questions.space import Cell, Space
from slotwidget.questions.structure import Urn
from slotwidget.questions.terms import (
    Grouping,
    Term,
)
from slotwidget.questions.working.derivation import Case, Derivation, add_up, sum_of_cases
from slotwidget.questions.working.selections import (
    MOST_FACTORS,
    orders,
    selection,
)
from slotwidget.questions.working.tutor import Tutor

Pattern: TypeAlias = tuple[int, ...]  # how many fall in each group, most first: (3, 2)

_MOST_WITH_EVERY_PATTERN = 13  # a larger draw gets only its patterns of pairs and singles
_MOST_WITH_PAIRS = 400


def has_even_groups(urn: Urn, grouping: Grouping) -> bool:
    """Whether the groups are all of one size, and hold the whole urn, as the suits do."""
    sizes = _group_sizes(urn, grouping)
    return len(set(sizes)) == 1 and sum(sizes) == urn.held


def by_patterns(
    tutor: Tutor, event: Term, urn: Urn, groupings: list[Grouping]
) -> Derivation | None:
    """A line for each pattern that will do. The groups must be even."""
    if urn.size > _MOST_WITH_PAIRS:
        return None
    sizes = _group_sizes(urn, groupings[0])
    groups, has_every_pattern = len(sizes), urn.size <= _MOST_WITH_EVERY_PATTERN
    if derivation := _by_a_majority(tutor, event, urn, groupings, groups):
        return derivation
    largest = urn.size if has_every_pattern else 2
    if not urn.replace:
        largest = min(largest, sizes[0])
    patterns = list(_patterns(urn.size, largest, groups))[::-1]  # the plainest first
    met = _those_that_will_do(tutor, event, groupings, patterns)
    unmet = [pattern for pattern in patterns if pattern not in met]
    # Where patterns are missing, only `add_up` can tell which side is complete.
    sides = [min(met, unmet, key=len)] if has_every_pattern else [met, unmet]
    cases = [
        Case(
            f"For {_name_of_a_pattern(pattern)}",
            partial(_pattern_formula, urn=urn, groups=groups, pattern=pattern),
            _pattern_chance(urn, groups, pattern),
            happens=side is met,
        )
        for side in sides
        for pattern in side
    ]
    nouns = _nouns_for(groupings[0])
    if [(1,) * urn.size] in sides:
        rule = f"To be all different, each must avoid the {nouns} that came before it."
    else:
        then = "their places in the row" if urn.replace else f"which of the {sizes[0]} in each"
        rule = f"Choose which of the {groups:,} {nouns} come, and how often; then {then}."
    return add_up(tutor, event, rule, cases)


def _by_a_majority(
    tutor: Tutor, event: Term, urn: Urn, groupings: list[Grouping], groups: int
) -> Derivation | None:
    """More than half of a draw in one group, when the pattern of the rest does not matter."""
    if [grouping.how for grouping in groupings] != ["most"]:
        return None
    values = tutor.whole_values(groupings[0], event)
    met = {most: chance for most, chance, happens in values if happens}
    if not met or not urn.size / 2 < min(met) < urn.size - 1:
        return None
    copies = [urn.held // groups, urn.held - urn.held // groups]

    def formula(pen: Pen, most: int) -> str:
        return f"{groups} × {selection(pen, urn, copies, [most, urn.size - most])}"

    cases = [Case(f"For {x} alike", partial(formula, most=x), chance) for x, chance in met.items()]
    rule = (
        f"Only one of the {groups:,} {_nouns_for(groupings[0])} can come in more than half of the "
        f"{urn.size} places. So find the chance for a named one, and multiply by {groups:,}."
    )
    return Derivation(rule, [rule, *sum_of_cases(tutor, cases)])


def _nouns_for(grouping: Grouping) -> str:
    name = grouping.name
    return plural(singular(name)) if name and "/" not in name else "results"


def _group_sizes(urn: Urn, grouping: Grouping) -> list[int]:
    if grouping.groups:
        return [urn.count(group) for group in grouping.groups]
    return list(urn.copies.values())


def _those_that_will_do(
    tutor: Tutor, event: Term, groupings: list[Grouping], patterns: list[Pattern]
) -> list[Pattern]:
    columns: dict[Term, Sequence[Cell]] = {}
    for grouping in groupings:
        if grouping.how == "different":
            columns[grouping] = [len(pattern) for pattern in patterns]
        else:
            columns[grouping] = [max(pattern) for pattern in patterns]
    happens = tutor.solver.values_or_none(event, Space(columns, [1] * len(patterns)))
    return [pattern for pattern, is_met in zip(patterns, happens, strict=True) if is_met]


def _patterns(size: int, largest: int, most_parts: int) -> Iterator[Pattern]:
    """The ways to write a number as a sum of falling parts, with the largest parts first."""
    if size > largest * most_parts:
        return
    if largest == 1 or size == 0:
        yield (1,) * size
        return
    for times in range(min(size // largest, most_parts), -1, -1):
        for rest in _patterns(size - times * largest, largest - 1, most_parts - times):
            yield (largest,) * times + rest


def _name_of_a_pattern(pattern: Pattern) -> str:
    if pattern[0] == 1:
        return "all different"
    if len(pattern) == 1:
        return "all alike"
    nouns = {1: "single", 2: "pair", 3: "triple"}
    return listed(
        counted(times, nouns[size]) if size in nouns else f"{counted(times, 'set')} of {size}"
        for size, times in Counter(pattern).items()
    )


def _pattern_chance(urn: Urn, groups: int, pattern: Pattern) -> Fraction:
    repeats = math.prod(map(math.factorial, Counter(pattern).values()))
    choices = math.perm(groups, len(pattern)) // repeats
    if urn.replace:
        return Fraction(choices * orders(pattern), groups**urn.size)
    within = math.prod(math.comb(urn.held // groups, size) for size in pattern)
    return Fraction(choices * within, math.comb(urn.held, urn.size))


def _pattern_formula(pen: Pen, urn: Urn, groups: int, pattern: Pattern) -> str:
    each, size = urn.held // groups, urn.size
    if pattern[0] == 1:
        factors = [
            f"{groups - at}/{groups}" if urn.replace else f"{(groups - at) * each}/{urn.held - at}"
            for at in range(size)
        ]
        return " × ".join(factors if size <= MOST_FACTORS else [*factors[:3], "…", factors[-1]])
    factors, left, sets = [], groups, Counter(pattern)
    for times in sets.values():
        factors.append(f"C({left}, {times})")
        left -= times
    if urn.replace:
        alike = [_raised(f"{part}!", times) for part, times in sets.items() if part > 1]
        return " ÷ ".join([f"{' × '.join(factors)} × {size}!", *alike, f"{groups}^{size}"])
    factors += [_raised(f"C({each}, {part})", times) for part, times in sets.items()]
    return f"{' × '.join(factors)} ÷ C({urn.held}, {size})"


def _raised(base: str, power: int) -> str:
    return base if power == 1 else f"({base})^{power}"
