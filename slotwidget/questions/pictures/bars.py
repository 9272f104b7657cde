"""A distribution, with the event shaded. A long run also shows its normal curve."""

import math
from fractions import Fraction
from itertools import accumulate, pairwise
from statistics import NormalDist
from typing import Any

from slotwidget.common.formatting import percent, rounded, written
from slotwidget.questions.pictures.focus import LOOKS, Cells, Focus, Group, added, regrouped
from slotwidget.questions.pictures.shapes import LETTER, LINE, Sheet
from slotwidget.questions.terms import Measure, Term

_TOP, _HEIGHT, _LEFT = 22, 210, 44
_MOST_NAMED, _MOST_BARS = 16, 70
_LONG_RUN = 30
_TAIL = 0.0005
_FINEST = 12  # decimal places of the whole range


def draw_bars(sheet: Sheet, focus: Focus) -> None:
    subject = focus.subject
    cells = focus.cells([subject])
    total = sum(added(cells.values()))
    numbers = sorted(
        key for (key,) in cells if isinstance(key, int | Fraction) and subject.kind == "number"
    )
    scale = _scale(numbers, cells, total) if len(numbers) > 1 else None
    if scale is None:
        groups = focus.groups(subject, (key for (key,) in cells), _MOST_BARS)
    else:
        groups = _bins(cells, *scale)
    bars = regrouped(cells, [groups])
    tallest = max(sum(parts) / total for parts in bars.values())
    curve = _normal(focus, subject, scale) if scale else None
    unit = _HEIGHT / max(tallest, curve.pdf(curve.mean) if curve else 0)
    width, floor = min((sheet.width - _LEFT - 8) / len(groups), 90), _TOP + _HEIGHT

    step = 10 ** math.floor(math.log10(_HEIGHT / unit / 2))
    step *= next(each for each in (1, 2, 5, 10) if _HEIGHT / unit / (step * each) <= 5)
    for level in (at * step for at in range(int(_HEIGHT / unit / step + 1e-9) + 1)):
        sheet.line(
            "rule", _LEFT, floor - level * unit, _LEFT + width * len(groups), floor - level * unit
        )
        sheet.text(
            f"{rounded(100 * level)}%", _LEFT - 5, floor - level * unit, _LEFT + 20, "end soft"
        )
    every = (
        math.ceil((LETTER * max(len(group.label) for group in groups) + 14) / width) if scale else 1
    )
    for at, group in enumerate(groups):
        x, y, parts, inset = (
            _LEFT + at * width,
            float(floor),
            bars.get((at,), []),
            width * 0.12 * (width > 14),
        )
        chance = sum(parts) / total
        for look, weight in zip(LOOKS, parts, strict=False):
            if weight:
                y -= (tall := max(weight / total * unit, 1.0 * (width > 14)))
                sheet.box(
                    f"{look} bar",
                    x + inset,
                    y,
                    width - 2 * inset,
                    tall,
                    f"{group.label}: {percent(chance)}",
                )
        if chance and LETTER * len(percent(chance)) <= width + 2:
            sheet.text(percent(chance), x + width / 2, y - 10, width + LETTER)
        if group.symbol and not scale:
            sheet.symbol(group.symbol, x, floor + 3, width, 28)
        elif not (at + (round(scale[0] / scale[1]) if scale else 0)) % every:
            at_its_value = float(scale[2] / scale[1]) / 2 if scale else 0.5
            sheet.text(group.label, x + width * at_its_value, floor + 13, width * every)
    sheet.text(
        focus.heading(subject),
        _LEFT + width * len(groups) / 2,
        sheet.height + LINE / 2 + 2,
        sheet.width - _LEFT,
        "soft",
    )

    key = focus.key(cells, "bar")
    if curve:
        points = [
            (_LEFT + width * at / 2, floor - unit * curve.pdf(at / 2))
            for at in range(2 * len(groups) + 1)
        ]
        for start, end in pairwise(points):
            sheet.line("curve", *start, *end)
        key.append(("curve", "the normal curve"))
    if scale and focus.measure.name == "E":
        mean = focus.solver.value(focus.measure)
        x = _LEFT + width * min(max(_place(mean, *scale), 0), len(groups))
        sheet.line("mean", x, _TOP - 6, x, floor)
        key.append(("mean", f"the mean: {rounded(mean)}"))
    sheet.key(key)


def _scale(numbers: list[Any], cells: Cells, total: Any) -> tuple[Any, Any, Any, int] | None:
    """The first bin's lowest value, the width of a bin, the step between values, and the bins.

    None if there are a few uneven values, such as prizes, which each get a bar of their own.
    """
    step = _step(numbers)
    if len(numbers) <= _MOST_NAMED < (numbers[-1] - numbers[0]) / step:
        return None
    low, high = numbers[0], numbers[-1]
    if (high - low) / step > 1.5 * _MOST_NAMED:  # far tails join the end bars
        below = [*accumulate(sum(cells[each,]) / total for each in numbers)]
        low = next(
            each for each, share in zip(numbers, below, strict=True) if share > _TAIL * below[-1]
        )
        high = next(
            each
            for each, share in zip(numbers, below, strict=True)
            if share >= (1 - _TAIL) * below[-1]
        )
    rough = ((high - low) / step + 1) / _MOST_BARS
    power = 10 ** max(math.floor(math.log10(rough)), 0)
    width = step * next(each * power for each in (1, 2, 5, 10) if each * power >= rough)
    start = low if width == step else low // width * width
    return start, width, step, int((high - start) // width) + 1


def _step(numbers: list[Any]) -> Fraction:
    """The widest step that reaches every number or, if that is too fine to see, a round one."""
    gaps = [each - numbers[0] for each in numbers]
    span, common = gaps[-1], 1
    top = math.gcd(*(gap.numerator for gap in gaps))
    for bottom in {gap.denominator for gap in gaps}:
        common = math.lcm(common, bottom)
        if span * common > top * 10**_FINEST:
            size = math.floor(math.log10(span.numerator) - math.log10(span.denominator))
            return Fraction(10) ** (size - _FINEST)
    return Fraction(top, common)


def _bins(cells: Cells, start: Any, width: Any, _step: Any, count: int) -> list[Group]:
    edges = [start + at * width for at in range(count)]
    groups = [
        Group(written(edge) if edge.denominator == 1 else rounded(edge, 3), []) for edge in edges
    ]
    beyond = Group("more", [])
    for (value,) in cells:
        if value is None or value == math.inf:
            beyond.values.append(value)
        else:
            groups[min(max(int((value - start) // width), 0), count - 1)].values.append(value)
    return groups + [beyond] * bool(beyond.values)


def _place(value: Any, start: Any, width: Any, step: Any, _count: int) -> float:
    return float((value - start + step / 2) / width)


def _normal(focus: Focus, subject: Term, scale: tuple[Any, Any, Any, int]) -> NormalDist | None:
    """With a bar's width for its unit."""
    measure, repeat = focus.measure, focus.measure.repeat
    is_plain = len(focus.solver.devices) == 1 and (focus.event or not measure.given)
    if subject != repeat or not repeat or repeat.pulls < _LONG_RUN or not is_plain:
        return None
    mean, spread = (
        focus.solver.value(Measure("number", measure.span, name, (repeat,))) for name in ("E", "SD")
    )
    return NormalDist(_place(mean, *scale), spread / float(scale[1]))
