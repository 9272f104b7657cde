"""A distribution as bars, with the event shaded. A long run also shows its normal curve."""

import math
from itertools import pairwise
from statistics import NormalDist

from slotwidget.common.formatting import percent, rounded
from slotwidget.questions.pictures.bins import MOST_BARS, Scale, binned, in_bins, scale_for
from slotwidget.questions.pictures.focus import (
    Cells,
    Focus,
    Group,
    Split,
    TooManyValuesError,
    regrouped,
)
from slotwidget.questions.pictures.lettering import LINE, least_width_of, width_of, wrapped
from slotwidget.questions.pictures.shapes import KeyEntry, Sheet
from slotwidget.questions.quantiles import is_a_quantile
from slotwidget.questions.terms import Term, measure_of

_HEIGHT, _LEFT, _RIGHT = 210, 44, 8
_WIDEST_BAR, _THIN_BAR = 90, 14
_ROW = 26
_MOST_RULES = 5
_LONG_RUN = 30


def draw_bars(sheet: Sheet, focus: Focus) -> None:
    """The bars are chances given any condition, so the shaded ones add up to the answer."""
    given = focus.measure.given
    cells, scale = _cells_and_scale(focus)
    if given:
        sheet.caption(f"Given that {focus.clause(given)}")
    if scale:
        lines = _draw_on_a_scale(sheet, focus, cells, scale)
    else:
        lines = []
        _draw_one_by_one(sheet, focus, cells)
    if focus.event:
        sheet.key([*focus.key(cells, as_bars=True), *lines])
    else:
        sheet.key([KeyEntry("miss bar", "the chance"), *lines])


def _cells_and_scale(focus: Focus) -> tuple[Cells, Scale | None]:
    is_a_number = focus.subject.kind == "number"
    try:
        cells = focus.cells([focus.subject], keeps_all=False)
    except TooManyValuesError:
        if is_a_number and (found := in_bins(focus)):
            return found
        raise
    return cells, scale_for(cells) if is_a_number else None


def _draw_on_a_scale(sheet: Sheet, focus: Focus, cells: Cells, scale: Scale) -> list[KeyEntry]:
    """Draw bars along a number line, and return the key to the lines that are drawn over them."""
    subject, key = focus.subject, []
    curve = _normal_curve(focus, subject, scale)
    bars = _Bars(cells, binned(subject, cells, scale))
    chart = _Chart(sheet, bars, curve.pdf(curve.mean) if curve else 0, ends_stick_out=True)
    chart.draw_bars(with_chances=curve is None)
    chart.draw_some_labels(round(scale.start / scale.width))
    chart.draw_heading(focus.heading(subject))
    if curve:
        chart.draw_curve(curve)
        key.append(KeyEntry("curve", "the normal curve", is_a_line=True))
    if focus.measure.name == "E" or is_a_quantile(focus.measure):
        answer = focus.solver.number(focus.measure)
        if 0 <= scale.place_of(answer) < scale.bins:
            chart.draw_mean(scale.place_of(answer))
            name = "mean" if focus.measure.name == "E" else focus.measure.name
            meaning = f"the {name} of {focus.phrase(subject)}: {rounded(answer)}"
            key.append(KeyEntry("mean", meaning, is_a_line=True))
    return key


def _draw_one_by_one(sheet: Sheet, focus: Focus, cells: Cells) -> None:
    """Draw bars that each have a label and a chance. If those do not fit, the bars lie down."""
    subject = focus.subject
    bars = _Bars(cells, focus.groups(subject, (value for (value,) in cells), MOST_BARS))
    chart = _Chart(sheet, bars, peak=0, ends_stick_out=False)
    labels = [least_width_of(group.label) for group in bars.groups]
    if max(*labels, *map(width_of, bars.texts)) + 4 <= chart.width:
        chart.draw_bars(with_chances=True)
        chart.draw_every_label()
        chart.draw_heading(focus.heading(subject))
    else:
        sheet.caption(focus.heading(subject))
        _draw_lying_down(sheet, bars, max(labels))


class _Bars:
    """What each bar stands for."""

    def __init__(self, cells: Cells, groups: list[Group]) -> None:
        blocks = regrouped(cells, [groups])
        self.groups = groups
        self.splits = [blocks.get((at,), Split()) for at in range(len(groups))]
        self.total = Split.sum(self.splits).total
        self.chances = [split.total / self.total for split in self.splits]
        self.texts = [percent(chance) for chance in self.chances]

    def name(self, at: int) -> str:
        return f"{self.groups[at].label}: {self.texts[at]}"

    def label_lines(self, at: int) -> list[str]:
        """The label of a bar on a scale, such as "10" over "to 19"."""
        return self.groups[at].label.split(" ", 1)

    def label_width(self, at: int) -> float:
        return max(map(width_of, self.label_lines(at)))

    def pieces(self, at: int) -> list[tuple[str, float]]:
        """The look and the chance of each piece of a bar."""
        weights = self.splits[at].by_look()
        return [(f"{look} bar", weight / self.total) for look, weight in weights.items()]


def _draw_lying_down(sheet: Sheet, bars: _Bars, least_label: float) -> None:
    widest_label = max(width_of(group.label) for group in bars.groups)
    left = max(least_label, min(widest_label, sheet.room / 3)) + 8
    longest = max(sheet.room - left - max(map(width_of, bars.texts)) - 8, 60)
    for at, group in enumerate(bars.groups):
        lines, top = wrapped(group.label, left - 7), sheet.height
        height = max(_ROW, LINE * len(lines) + 4)
        middle = top + height / 2
        if group.is_a_symbol and len(lines) == 1:
            sheet.symbol(group.label, 0, top, left - 4, height)
        else:
            sheet.lines(lines, left - 6, middle - LINE * len(lines) / 2, "end")
        x = left
        for look, chance in bars.pieces(at):
            length = max(longest * chance / max(bars.chances), 1)
            sheet.box(look, x, middle - 9, length, 18, bars.name(at))
            x += length
        sheet.text(bars.texts[at], x + 5, middle, "start")
        sheet.height = top + height


class _Chart:
    """Upright bars. Places along the floor are counted in bars."""

    def __init__(self, sheet: Sheet, bars: _Bars, peak: float, ends_stick_out: bool) -> None:
        self.sheet, self.bars, self.count = sheet, bars, len(bars.groups)
        self.top = sheet.height + 22
        self.floor = self.top + _HEIGHT
        self.highest = max(peak, *bars.chances)
        self.left, right = float(_LEFT), float(_RIGHT)
        if ends_stick_out:  # as the label of a thin bar does
            self.left = max(self.left, bars.label_width(0) / 2)
            right = max(right, bars.label_width(-1) / 2)
        self.width = min(max(sheet.room - self.left - right, 100) / self.count, _WIDEST_BAR)
        self.chance_heights: dict[int, float] = {}  # of the chances that are written over bars

    def x(self, place: float) -> float:
        return self.left + self.width * place

    def height(self, chance: float) -> float:
        return chance * (_HEIGHT / self.highest)

    def draw_bars(self, with_chances: bool) -> None:
        self._draw_rules()
        inset, least_height = (self.width * 0.12, 1) if self.width > _THIN_BAR else (0, 0)
        for at, text in enumerate(self.bars.texts):
            x, top = self.x(at) + inset, self.floor
            for look, chance in self.bars.pieces(at):
                height = max(self.height(chance), least_height)
                top -= height
                self.sheet.box(look, x, top, self.width - 2 * inset, height, self.bars.name(at))
            if with_chances and self.bars.chances[at] and width_of(text) + 2 <= self.width:
                self.chance_heights[at] = top - 10
                self.sheet.text(text, self.x(at + 0.5), top - 10)

    def draw_every_label(self) -> None:
        for at, group in enumerate(self.bars.groups):
            lines = wrapped(group.label, self.width - 4)
            if group.is_a_symbol and len(lines) == 1:
                self.sheet.symbol(group.label, self.x(at), self.floor + 3, self.width, 28)
            else:
                self.sheet.lines(lines, self.x(at + 0.5), self.floor + 5)

    def draw_some_labels(self, first_number: int) -> None:
        """Label the end bars and, where there is room, those whose number is a round one."""
        widths = [self.bars.label_width(at) + 8 for at in range(self.count)]
        usual_width = max(widths[1:-1] or widths)
        spacing = next((n for n in (1, 2, 5, 10) if n * self.width >= usual_width), 20)
        round_ones = [at for at in range(self.count) if (first_number + at) % spacing == 0]
        labelled: list[int] = []

        def is_clear(at: int, other: int) -> bool:
            return abs(at - other) * self.width + 1 >= (widths[at] + widths[other]) / 2

        for at in [0, self.count - 1, *round_ones]:
            if all(is_clear(at, other) for other in labelled):
                labelled.append(at)
                x = self.x(at + 0.5)
                self.sheet.line("tick", x, self.floor, x, self.floor + 4)
                self.sheet.lines(self.bars.label_lines(at), x, self.floor + 5)

    def draw_heading(self, heading: str) -> None:
        lines = wrapped(heading, self.sheet.room - self.left)
        middle = max(self.x(self.count / 2), max(map(width_of, lines), default=0) / 2)
        self.sheet.lines(lines, middle, self.sheet.height + 3, "soft")

    def draw_curve(self, curve: NormalDist) -> None:
        places = [halves / 2 for halves in range(2 * self.count + 1)]
        points = [(self.x(place), self.floor - self.height(curve.pdf(place))) for place in places]
        for start, end in pairwise(points):
            self.sheet.line("curve", *start, *end)

    def draw_mean(self, place: float) -> None:
        """Draw an upright line, with a gap for any chance that is written in its way."""
        x, top = self.x(place), self.top - 6
        gap = self.chance_heights.get(int(place))
        if gap is None:
            self.sheet.line("mean", x, top, x, self.floor)
            return
        if gap - LINE / 2 > top:
            self.sheet.line("mean", x, top, x, gap - LINE / 2)
        self.sheet.line("mean", x, gap + LINE / 2, x, self.floor)

    def _draw_rules(self) -> None:
        power = 10 ** math.floor(math.log10(self.highest / 2))
        step = next(n * power for n in (1, 2, 5, 10) if self.highest / (n * power) <= _MOST_RULES)
        for number in range(int(self.highest / step + 1e-9) + 1):
            y = self.floor - self.height(number * step)
            self.sheet.line("rule", self.left, y, self.x(self.count), y)
            self.sheet.text(f"{rounded(100 * number * step)}%", self.left - 5, y, "end soft")


def _normal_curve(focus: Focus, subject: Term, scale: Scale) -> NormalDist | None:
    """The curve that a long run's total is near to, with a bar's width for its unit."""
    solver, repeat = focus.solver, focus.measure.repeat
    if repeat is None or subject != repeat or repeat.trials < _LONG_RUN:
        return None
    if solver.experiment.hypotheses or focus.measure.given:
        return None
    mean, spread = (solver.number(measure_of(name, repeat)) for name in ("E", "SD"))
    return NormalDist(scale.place_of(mean), spread / float(scale.width))
