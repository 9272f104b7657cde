"""The density of a continuous variable, with the event shaded between its cut points."""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from slotwidget.common.exact_numbers import Number, magnitude
from slotwidget.common.formatting import rounded
from slotwidget.questions.arithmetic import RELATIONS
from slotwidget.questions.laws import ContinuousLaw, Normal
from slotwidget.questions.pictures.focus import Focus, NoPictureError, Split, look_of
from slotwidget.questions.pictures.lettering import LINE, width_of, wrapped
from slotwidget.questions.pictures.setup_focus import SetupFocus
from slotwidget.questions.pictures.shapes import KeyEntry, Point, Sheet
from slotwidget.questions.polynomial import Polynomial
from slotwidget.questions.syntax import Span
from slotwidget.questions.terms import Constant, Operation, Term, joined, leaves, operands

_HEIGHT, _WIDEST, _SIDE = 170, 660, 6
_STEPS = 120
_MOST_PIECES = 60
_REACH = 3.7  # standard deviations, each side of the mean
_LONG_TAIL = 4.5  # the same, for a variable that has one end


class _Piece(NamedTuple):
    """The results on which the variable is `shift + scale × x`, for x in a range of one law."""

    law: ContinuousLaw
    low: float
    high: float
    shift: float
    scale: float
    chance: float
    look: str

    @property
    def ends(self) -> list[float]:
        return sorted(self.shift + self.scale * end for end in (self.low, self.high))

    @property
    def view(self) -> list[float]:
        """The range that holds nearly all of the law, whichever part of it this piece is."""
        least, most = self.law.support
        mean, square = (float(self.law.moment(power, least, most)) for power in (1, 2))
        spread = math.sqrt(max(square - mean**2, 0))
        if math.isfinite(most):
            ends = least - (most - least) / 8, most + (most - least) / 8
        elif math.isfinite(least):
            ends = least, mean + _LONG_TAIL * spread
        else:
            ends = mean - _REACH * spread, mean + _REACH * spread
        return sorted(self.shift + self.scale * float(end) for end in ends)

    def density(self, value: float) -> float:
        x = min(max((value - self.shift) / self.scale, self.low), self.high)
        within = self.law.chance_between(self.low, self.high)
        return float(self.law.density(x) * (self.chance / within) / abs(self.scale))


def draw_curve(sheet: Sheet, focus: Focus) -> None:
    measure, solver, event = focus.measure, focus.solver, focus.event
    if not (isinstance(focus, SetupFocus) and focus.is_continuous(*measure.terms)):
        raise NoPictureError("it takes a continuous variable, such as a normal one")
    if measure.name in ("median", "quantile"):
        limit = Constant("number", Span(), Fraction(solver.number(measure)))
        event = joined("<=", measure.subjects[0], limit)
    for variable in _candidates(focus):
        if found := _pieces(focus, variable, event):
            break
    else:
        raise NoPictureError("the density of this variable is not one that can be drawn")
    pieces, split = found
    if measure.given and not focus.event:
        sheet.caption(f"Given that {focus.clause(measure.given)}")
    elif measure.given:
        sheet.caption("The answer is the event's share of the area that is left.")
    curve = _Curve(sheet, pieces)
    curve.draw()
    marks, key = curve.cuts, [KeyEntry("miss", "the density, whose area is the chance")]
    if event:
        weights = split.by_look()
        key = [
            KeyEntry(x, f"{focus.share(weight, split.total)} {focus.meaning(x, weights, event)}")
            for x, weight in weights.items()
        ]
        curve.write_area(focus.share(split.hit, split.total))
    elif measure.name == "E" and variable == measure.subjects[0]:
        mean = solver.number(measure)
        marks = [float(mean), *marks]
        curve.draw_upright("mean", float(mean))
        meaning = f"the mean of {focus.phrase(variable)}: {rounded(mean)}"
        key.append(KeyEntry("mean", meaning, is_a_line=True))
    curve.draw_axis(marks, focus.phrase(variable))
    sheet.key(key)


def _candidates(focus: SetupFocus) -> list[Term]:
    """The variables whose density would show the question, best first."""
    subjects = focus.measure.subjects[:1]
    if not focus.event:
        return [*subjects, *leaves(*subjects)]
    changing = leaves(*subjects)
    candidates = list(changing) if len(changing) == 1 else []
    for term in focus.event.walk():
        sides = operands(term, *RELATIONS)
        if sides and all(map(leaves, sides)):
            candidates.append(Operation("number", term.span, "-", sides))
        elif term.kind == "number" and leaves(term):
            candidates.append(term)
    return [*candidates, *leaves(*focus.measure.terms)]


def _pieces(focus: Focus, variable: Term, event: Term | None) -> tuple[list[_Piece], Split] | None:
    """A variable's pieces and their weights, if it is continuous and of a known law throughout."""
    solver, given = focus.solver, focus.measure.given
    space = solver.space(*(term for term in (event, given, variable) if term))
    if not focus.event:
        space = solver.given(space, given)
    if space.size > _MOST_PIECES:
        return None
    solver.check_settled(space, range(space.size), focus.measure)
    happens = solver.values_or_none(event, space) if event else [False] * space.size
    meets = solver.values_or_none(given, space) if given else [True] * space.size
    pieces, split = [], Split()
    for row, cell in enumerate(solver.values_or_none(variable, space)):
        weight, fate = space.weights[row], {"happens": happens[row] is True}
        fate["meets"] = meets[row] is True
        piece = _piece_of(cell, weight / space.total, look_of(**fate))
        if piece is None:
            return None
        pieces.append(piece)
        split.add(weight, **fate)
    return pieces, split


def _piece_of(cell: object, chance: float, look: str) -> _Piece | None:
    if not isinstance(cell, Polynomial) or not cell.is_linear:
        return None
    first, *others = cell.unknowns
    shift = float(cell.constant)
    if not others and isinstance(first.law, ContinuousLaw):
        ends, scale = (float(first.low), float(first.high)), float(cell.slope(first))
        return _Piece(first.law, *ends, shift, scale, chance, look)
    variance: Number = 0
    for each in cell.unknowns:
        if not isinstance(each.law, Normal) or (each.low, each.high) != each.law.support:
            return None
        variance += cell.slope(each) ** 2 * each.law.variance
    return _Piece(Normal(variance), -math.inf, math.inf, shift, 1, chance, look)


class _Band(NamedTuple):
    """The area that has one look between two cuts, by its edges from left to right."""

    look: str
    lower: list[Point]
    upper: list[Point]


class _Curve:
    def __init__(self, sheet: Sheet, pieces: Sequence[_Piece]) -> None:
        self.sheet, self.pieces = sheet, pieces
        low, high = min(x.view[0] for x in pieces), max(x.view[1] for x in pieces)
        # A cut far out in a tail widens the view, unless that would squeeze the curve to a spike.
        width = high - low
        ends = sorted({end for piece in pieces for end in piece.ends})
        self.cuts = [end for end in ends if low - width <= end <= high + width]
        self.low = min([low, *(cut - width / 12 for cut in self.cuts if cut < low)])
        self.high = max([high, *(cut + width / 12 for cut in self.cuts if cut > high)])
        self.width = min(sheet.room, _WIDEST) - 2 * _SIDE
        self.floor = sheet.height + 2 * LINE + _HEIGHT
        if not math.isfinite(width) or width <= 1e-9 * max(abs(low), abs(high)):
            raise NoPictureError("this variable varies too little beside its size")
        self.stretches = self._stretches()
        self.peak = max(
            sum(piece.density(value) for piece in within)
            for values, within in self.stretches
            for value in values
        )
        self.bands = [band for stretch in self.stretches for band in self._bands(*stretch)]

    def x(self, value: float) -> float:
        return _SIDE + self.width * (value - self.low) / (self.high - self.low)

    def y(self, density: float) -> float:
        return self.floor - _HEIGHT * density / self.peak

    def draw(self) -> None:
        for look, lower, upper in self.bands:
            self.sheet.area(look, [*upper, *reversed(lower)])
        outline = [
            (self.x(value), self.y(sum(piece.density(value) for piece in within)))
            for values, within in self.stretches
            for value in values
        ]
        for start, end in pairwise(outline):
            self.sheet.line("branch", *start, *end)
        for cut in self.cuts:
            self.draw_upright("tick", cut)

    def draw_upright(self, look: str, value: float) -> None:
        """Draw a line from the floor to the curve."""
        x = self.x(value)
        tops = (y for band in self.bands for at, y in band.upper if abs(at - x) < 3)
        self.sheet.line(look, x, min(tops, default=self.floor), x, self.floor)

    def write_area(self, text: str) -> None:
        """Write the event's chance in its area or else above it, if it has just one."""
        hits = [band for band in self.bands if band.look == "hit"]
        if len(hits) != 1:
            return
        _, lower, upper = hits[0]
        heights = [bottom - top for (_, bottom), (_, top) in zip(lower, upper, strict=True)]
        if sum(heights) <= 0:
            return
        x = sum(at * height for (at, _), height in zip(upper, heights, strict=True)) / sum(heights)
        half = width_of(text, "bold") / 2 + 3
        near = [at for at, point in enumerate(upper) if abs(point[0] - x) <= half + 3]
        top, bottom = max(upper[at][1] for at in near), min(lower[at][1] for at in near)
        if upper[0][0] <= x - half and x + half <= upper[-1][0] and bottom - top > LINE + 4:
            self.sheet.text(text, x, (top + bottom) / 2, "bold on-gold")
            return
        middle = min(max(x, half), self.width + 2 * _SIDE - half)
        beneath = (y for band in self.bands for at, y in band.upper if abs(at - middle) <= half + 3)
        y = min(beneath, default=self.floor) - LINE - 6
        nearest = min(near, key=lambda at: abs(upper[at][0] - x))
        self.sheet.line("tick", x, y + LINE / 2, x, (upper[nearest][1] + lower[nearest][1]) / 2)
        self.sheet.text(text, middle, y, "bold")

    def draw_axis(self, marks: Sequence[float], heading: str) -> None:
        """Label some marks and, where there is room, round numbers."""
        sheet, span = self.sheet, self.high - self.low
        sheet.line("tick", _SIDE, self.floor, _SIDE + self.width, self.floor)
        power = Fraction(10) ** magnitude(span / 10)
        step = next(n * power for n in (1, 2, 5, 10, 20) if span / (n * power) <= 9)
        counts = range(math.ceil(self.low / step), math.floor(self.high / step) + 1)
        labels = [(mark, "bold") for mark in marks] + [(float(n * step), "soft") for n in counts]
        taken: list[tuple[float, float]] = []
        for value, look in labels:
            if abs(value) < span * 1e-12:
                value = 0
            text = rounded(value, max(magnitude(value) - magnitude(span) + 4, 4))
            x, half = self.x(value), width_of(text, look) / 2
            middle = min(max(x, half), self.width + 2 * _SIDE - half)
            rows = (0, 1) if look == "bold" else (0,)  # a mark that does not fit goes lower
            for row in rows:
                if row or all(abs(middle - at) >= half + reach + 6 for at, reach in taken):
                    if row and sheet.height > self.floor + 2 * LINE:
                        break
                    taken.append((middle, half))
                    sheet.line("tick", x, self.floor, x, self.floor + 4)
                    sheet.lines([text], middle, self.floor + 5 + row * LINE, look)
                    break
        sheet.lines(wrapped(heading, self.width), _SIDE + self.width / 2, sheet.height + 3, "soft")

    def _stretches(self) -> list[tuple[list[float], list[_Piece]]]:
        """From each cut to the next: the values to plot, and the pieces that cover them."""
        stretches = []
        for start, end in pairwise(sorted({self.low, *self.cuts, self.high})):
            steps = math.ceil(_STEPS * (end - start) / (self.high - self.low))
            values = [start + (end - start) * step / steps for step in range(steps + 1)]
            within = [x for x in self.pieces if x.ends[0] < (start + end) / 2 < x.ends[1]]
            stretches.append((values, within))
        return stretches

    def _bands(self, values: list[float], within: list[_Piece]) -> list[_Band]:
        """The areas of one stretch, stacked from the floor up."""
        bands, so_far = [], [0.0] * len(values)
        for look in sorted({piece.look for piece in within}):
            lower = [(self.x(x), self.y(y)) for x, y in zip(values, so_far, strict=True)]
            for at, value in enumerate(values):
                so_far[at] += sum(x.density(value) for x in within if x.look == look)
            upper = [(self.x(x), self.y(y)) for x, y in zip(values, so_far, strict=True)]
            bands.append(_Band(look, lower, upper))
        return bands
