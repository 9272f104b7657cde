"""A distribution as bars, with the event shaded. A long run also shows its normal curve."""

import math
from fractions import Fraction
from itertools import accumulate, pairwise
from statistics import NormalDist
from typing import NamedTuple

from slotwidget.common.exact_numbers import Exact, Number, magnitude
from slotwidget.common.formatting import percent, rounded, written
from slotwidget.questions.pictures.focus import Cells, Focus, Group, Split, regrouped
from slotwidget.questions.pictures.shapes import LETTER, LINE, Sheet
from slotwidget.questions.space import Weight
from slotwidget.questions.terms import Term, measure_of

_TOP, _HEIGHT, _LEFT = 22, 210, 44
_FLOOR = _TOP + _HEIGHT
_WIDEST_BAR, _THIN_BAR = 90, 14
_MOST_NAMED, _MOST_BARS, _MOST_RULES = 16, 70, 5
_LONG_RUN = 30
_TAIL = 0.0005
_FINEST = 12  # decimal places of the whole range


class _Scale(NamedTuple):
    """Bins of equal width along a number line."""

    start: Exact  # the lowest value of the first bin
    width: Exact  # of a bin
    step: Exact  # between neighbouring values
    bins: int

    def place_of(self, value: Number) -> float:
        """The distance of a value from the left edge, in bins."""
        return float((value - self.start + self.step / 2) / self.width)


def draw_bars(sheet: Sheet, focus: Focus) -> None:
    subject = focus.subject
    cells = focus.cells([subject])
    scale = _scale(cells) if subject.kind == "number" else None
    if scale:
        groups = _bins(cells, scale)
    else:
        groups = focus.groups(subject, (value for (value,) in cells), _MOST_BARS)
    curve = _normal_curve(focus, subject, scale) if scale else None
    chart = _Chart(sheet, cells, groups, peak=curve.pdf(curve.mean) if curve else 0)
    chart.draw_rules()
    for at in range(len(groups)):
        chart.draw_bar(at)
        chart.draw_label(at, scale)
    middle, bottom = chart.x(len(groups) / 2), sheet.height + LINE / 2 + 2
    sheet.text(focus.heading(subject), middle, bottom, sheet.width - _LEFT, "soft")

    key = focus.key(cells, "bar")
    if curve:
        chart.draw_curve(curve)
        key.append(("curve", "the normal curve"))
    if scale and focus.measure.name == "E":
        mean = focus.solver.number(focus.measure)
        x = chart.x(min(max(scale.place_of(mean), 0), len(groups)))
        sheet.line("mean", x, _TOP - 6, x, _FLOOR)
        key.append(("mean", f"the mean: {rounded(mean)}"))
    sheet.key(key)


class _Chart:
    def __init__(self, sheet: Sheet, cells: Cells, groups: list[Group], peak: float) -> None:
        self.sheet, self.groups = sheet, groups
        self.bars = regrouped(cells, [groups])
        self.total = Split.sum(cells.values()).total
        self.highest = max(peak, *(bar.total / self.total for bar in self.bars.values()))
        self.width = min((sheet.width - _LEFT - 8) / len(groups), _WIDEST_BAR)
        longest_label = max(len(group.label) for group in groups)
        self.bars_per_label = math.ceil((LETTER * longest_label + 14) / self.width)

    def x(self, bars: float) -> float:
        return _LEFT + self.width * bars

    def height(self, chance: float) -> float:
        return chance * (_HEIGHT / self.highest)

    def draw_rules(self) -> None:
        power = 10 ** math.floor(math.log10(self.highest / 2))
        step = next(n * power for n in (1, 2, 5, 10) if self.highest / (n * power) <= _MOST_RULES)
        for number in range(int(self.highest / step + 1e-9) + 1):
            y = _FLOOR - self.height(number * step)
            self.sheet.line("rule", _LEFT, y, self.x(len(self.groups)), y)
            label = f"{rounded(100 * number * step)}%"
            self.sheet.text(label, _LEFT - 5, y, _LEFT + 20, "end soft")

    def draw_bar(self, at: int) -> None:
        split = self.bars.get((at,))
        if split is None:
            return
        chance = percent(split.total / self.total)
        inset, least_height = (self.width * 0.12, 1) if self.width > _THIN_BAR else (0, 0)
        x, top = self.x(at) + inset, float(_FLOOR)
        for look, weight in split.by_look().items():
            if weight:
                height = max(self.height(weight / self.total), least_height)
                top -= height
                tip = f"{self.groups[at].label}: {chance}"
                self.sheet.box(f"{look} bar", x, top, self.width - 2 * inset, height, tip)
        if split.total / self.total and LETTER * len(chance) <= self.width + 2:
            self.sheet.text(chance, self.x(at + 0.5), top - 10, self.width + LETTER)

    def draw_label(self, at: int, scale: _Scale | None) -> None:
        group, y = self.groups[at], _FLOOR + 13
        if scale is None and group.symbol:
            self.sheet.symbol(group.symbol, self.x(at), _FLOOR + 3, self.width, 28)
        elif scale is None:
            self.sheet.text(group.label, self.x(at + 0.5), y, self.width)
        elif (at + round(scale.start / scale.width)) % self.bars_per_label == 0:
            x = self.x(at + scale.place_of(scale.start))  # under the bin's lowest value
            self.sheet.text(group.label, x, y, self.width * self.bars_per_label)

    def draw_curve(self, curve: NormalDist) -> None:
        places = [halves / 2 for halves in range(2 * len(self.groups) + 1)]
        points = [(self.x(place), _FLOOR - self.height(curve.pdf(place))) for place in places]
        for start, end in pairwise(points):
            self.sheet.line("curve", *start, *end)


def _scale(cells: Cells) -> _Scale | None:
    """The bins for some numbers. A few uneven ones, such as prizes, get a bar each and no scale."""
    weights = {
        value: split.total for (value,), split in cells.items() if isinstance(value, int | Fraction)
    }
    numbers = sorted(weights)
    if len(numbers) < 2:
        return None
    step = _step(numbers)
    low, high = numbers[0], numbers[-1]
    if len(numbers) <= _MOST_NAMED < (high - low) / step:
        return None
    if (high - low) / step > 1.5 * _MOST_NAMED:  # far tails join the end bars
        low, high = _without_tails(numbers, [weights[number] for number in numbers])
    least_steps = ((high - low) / step + 1) / _MOST_BARS
    power = 10 ** max(magnitude(least_steps), 0)
    width = step * next(n * power for n in (1, 2, 5, 10) if n * power >= least_steps)
    start = low if width == step else low // width * width
    return _Scale(start, width, step, int((high - start) // width) + 1)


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


def _bins(cells: Cells, scale: _Scale) -> list[Group]:
    edges = [scale.start + at * scale.width for at in range(scale.bins)]
    bins = [Group(written(edge) if edge % 1 == 0 else rounded(edge, 3), []) for edge in edges]
    beyond = Group("more", [])
    for (value,) in cells:
        if value is None or isinstance(value, str) or value == math.inf:
            beyond.values.append(value)
        else:
            at = int((value - scale.start) // scale.width)
            bins[min(max(at, 0), scale.bins - 1)].values.append(value)
    return [*bins, beyond] if beyond.values else bins


def _normal_curve(focus: Focus, subject: Term, scale: _Scale) -> NormalDist | None:
    """The curve that a long run's total is near to, with a bar's width for its unit."""
    solver, repeat = focus.solver, focus.measure.repeat
    if repeat is None or subject != repeat or repeat.trials < _LONG_RUN:
        return None
    if solver.experiment.hypotheses or (focus.measure.given and not focus.event):
        return None
    mean, spread = (solver.number(measure_of(name, repeat)) for name in ("E", "SD"))
    return NormalDist(scale.place_of(mean), spread / float(scale.width))
