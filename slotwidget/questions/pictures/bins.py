"""Bins of equal width along a number line, each labelled with all that it holds."""

import math
from fractions import Fraction
from itertools import accumulate, compress, pairwise
from typing import NamedTuple

from slotwidget.common.exact_numbers import Exact, Number, magnitude
from slotwidget.common.formatting import rounded, written
from slotwidget.questions.pictures.focus import Cells, Focus, Group, Shown, Split, Tail, group_of
from slotwidget.questions.space import Weight
from slotwidget.questions.terms import Term
from slotwidget.questions.wide_counts import WideCount

MOST_BARS = 70

_MOST_NAMED = 16
_TAIL = 0.0005
_FINEST = 12  # decimal places of the whole range


class Scale(NamedTuple):
    start: Exact  # the lowest value of the first bin
    width: Exact  # of a bin
    step: Exact  # between neighbouring values
    bins: int

    def place_of(self, value: Number) -> float:
        """The distance of a value from the left edge, in bins."""
        return float((value - self.start + self.step / 2) / self.width)

    def text_of(self, value: Exact) -> str:
        """A value, with enough figures to tell one bin from the next."""
        if value % 1 == 0:
            return written(value)
        return rounded(value, max(magnitude(value) - magnitude(self.width) + 2, 3))


def scale_for(cells: Cells) -> Scale | None:
    """The scale for some numbers. A few uneven ones, such as prizes, get a bar each instead."""
    weights: dict[Exact, Weight] = {}
    for (value,), split in cells.items():
        if isinstance(value, float):
            weights[Fraction(value)] = split.total
        elif isinstance(value, int | Fraction):
            weights[value] = split.total
    numbers = sorted(weights)
    if len(numbers) < 2:
        return None
    step = _step(numbers)
    low, high = numbers[0], numbers[-1]
    if len(numbers) <= _MOST_NAMED < (high - low) / step:
        return None
    if (high - low) / step > 1.5 * _MOST_NAMED:  # far tails join the end bars
        low, high = _without_tails(numbers, [weights[number] for number in numbers])
        high = max(high, low + step)
    return scale_between(low, high, step, numbers[0])


def scale_between(low: Exact, high: Exact, step: Exact, lowest: Exact) -> Scale:
    """Bins of a round width that cover a range."""
    least_steps = (Fraction(high - low) / step + 1) / MOST_BARS
    power = 10 ** max(magnitude(least_steps), 0)
    width = step * next(n * power for n in (1, 2, 5, 10) if n * power >= least_steps)
    # Begin at a round number, but not below the lowest value: there is no wait of 0.
    start = max(low - low % width // step * step, lowest)
    return Scale(start, width, step, int((high - start) // width) + 1)


def in_bins(focus: Focus) -> tuple[Cells, Scale] | None:
    """The cells of a count that is too wide to list, with one value to stand for each bin."""
    solver, subject = focus.solver, focus.subject
    space = solver.given(solver.space(*focus.measure.terms, subject), focus.measure.given)
    values, total = solver.values_or_none(subject, space), space.total
    rows = list(zip(values, (weight / total for weight in space.weights), strict=True))
    count = WideCount.of(rows)
    if count is None or space.open_weights:
        return None
    low, high = count.least_leaving(1 - _TAIL), count.least_leaving(_TAIL)
    scale = scale_between(low, high, Fraction(1), count.lowest)
    # What lies beyond each end has a cell of its own, so that the end bars say that they hold it.
    edges = [int(scale.start + at * scale.width) for at in range(scale.bins + 1)]
    if count.lowest < edges[0]:
        edges.insert(0, count.lowest)
    happens = solver.values_or_none(focus.event, space) if focus.event else [False] * space.size
    cells: Cells = {}
    for outcome in (True, False):
        part = WideCount.of(compress(rows, (bool(each) is outcome for each in happens)))
        assert part
        beyond = [part.chance_from(edge) for edge in edges]
        for edge, (from_here, from_next) in zip(edges, pairwise([*beyond, 0.0]), strict=True):
            if from_here > from_next:
                split = cells.setdefault((edge,), Split())
                split.add(from_here - from_next, happens=outcome, meets=True)
    return cells, scale


def binned(variable: Term, cells: Cells, scale: Scale) -> list[Group]:
    """A group for each bin, and then one for each value that has no place on the line."""
    held: list[list[Shown]] = [[] for _ in range(scale.bins)]
    others: list[Group] = []
    has_lower = has_higher = False
    for (value,) in cells:
        if isinstance(value, int | float | Fraction):
            at = int((value - scale.start) // scale.width)
        elif isinstance(value, Tail) and value.is_of_the_variable:
            at = scale.bins
        else:
            others.append(group_of(variable, [value]))
            continue
        has_lower, has_higher = has_lower or at < 0, has_higher or at >= scale.bins
        held[min(max(at, 0), scale.bins - 1)].append(value)
    groups = []
    for at, values in enumerate(held):
        first = scale.start + at * scale.width
        low, high = scale.text_of(first), scale.text_of(first + scale.width - scale.step)
        if at == 0 and has_lower:
            label = f"{high} or less"
        elif at == scale.bins - 1 and has_higher:
            label = f"{low} or more"
        else:
            label = low if scale.width == scale.step else f"{low} to {high}"
        groups.append(Group(label, values))
    return groups + others


def _without_tails(numbers: list[Exact], weights: list[Weight]) -> tuple[Exact, Exact]:
    total = sum(weights)
    shares = list(zip(numbers, accumulate(weight / total for weight in weights), strict=True))
    low = next(number for number, up_to_it in shares if up_to_it > _TAIL)
    high = next(number for number, up_to_it in shares if up_to_it >= 1 - _TAIL)
    return low, high


def _step(numbers: list[Exact]) -> Fraction:
    """The widest step that reaches every number or, if that is too fine to see, a round one."""
    gaps = [number - numbers[0] for number in numbers]
    top, bottom = math.gcd(*(gap.numerator for gap in gaps)), 1
    for denominator in {gap.denominator for gap in gaps}:
        bottom = math.lcm(bottom, denominator)
        if gaps[-1] * bottom > top * 10**_FINEST:
            return Fraction(10) ** (magnitude(gaps[-1]) - _FINEST)
    return Fraction(top, bottom)
