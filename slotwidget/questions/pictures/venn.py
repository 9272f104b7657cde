"""A Venn diagram of two events or three, with the chance of each region that is settled."""

import math
from collections.abc import Mapping, Sequence
from itertools import product
from typing import NamedTuple, TypeAlias

from slotwidget.questions.pictures.categories import simple_events
from slotwidget.questions.pictures.focus import Focus, NoPictureError, look_of
from slotwidget.questions.pictures.lettering import LINE, width_of, wrapped
from slotwidget.questions.pictures.setup_focus import SetupFocus
from slotwidget.questions.pictures.shapes import KeyEntry, Point, Sheet
from slotwidget.questions.syntax import OpenQuestionError
from slotwidget.questions.terms import Operation, Term, leaves

_WIDEST = 440
_LARGEST_RADIUS = 105
_PADDING = 8
_CORNERS = 72  # of the polygon that stands for a circle

Region: TypeAlias = tuple[bool, ...]  # whether it is inside each circle


class _Plan(NamedTuple):
    """The places of the circles and of the regions' figures, in radii from the middle."""

    centres: Sequence[Point]
    figures: Mapping[Region, Point]


_PLANS = {
    2: _Plan(
        [(-0.5, 0), (0.5, 0)],
        {(True, False): (-1, 0), (True, True): (0, 0), (False, True): (1, 0)},
    ),
    3: _Plan(
        [(-0.5, 0), (0.5, 0), (0, 0.866)],
        {
            (True, False, False): (-0.95, -0.2),
            (False, True, False): (0.95, -0.2),
            (False, False, True): (0, 1.38),
            (True, True, False): (0, -0.35),
            (True, False, True): (-0.6, 0.66),
            (False, True, True): (0.6, 0.66),
            (True, True, True): (0, 0.27),
        },
    ),
}


def circles_of(focus: Focus) -> list[Term]:
    """The events that get a circle. There are none unless two or three make up the question."""
    if not focus.event:
        return []
    events = simple_events(*focus.measure.terms)
    story = focus.story if isinstance(focus, SetupFocus) else None
    if story and story.has_facts and not focus.measure.repeat:
        named = simple_events(*(event for fact in story.facts for event in fact))
        if len(events) == 1:  # show the events that its chance follows from
            related = (x for fact in story.facts if events[0] in simple_events(*fact) for x in fact)
            events = simple_events(*events, *related)[: max(_PLANS)]
        events.sort(key=lambda event: named.index(event) if event in named else len(named))
    return events if len(events) in _PLANS else []


def draw_venn(sheet: Sheet, focus: Focus) -> None:
    events = circles_of(focus)
    if not events:
        raise NoPictureError("it takes a chance about two or three events, such as P(A or B)")
    _Venn(sheet, focus, events).draw()


class _Venn:
    def __init__(self, sheet: Sheet, focus: Focus, events: list[Term]) -> None:
        self.sheet, self.focus, self.events = sheet, focus, events
        self.plan = _PLANS[len(events)]
        self.regions = sorted(product((True, False), repeat=len(events)), key=sum)
        self.space = focus.solver.space(*events)
        columns = [focus.solver.values_or_none(event, self.space) for event in events]
        if any(None in column for column in columns):
            raise NoPictureError("on some results, one of its events is neither true nor false")
        self.region_of_row = list(zip(*columns, strict=True))
        self.width = min(sheet.room, _WIDEST) - 2
        self.radius = min((self.width - 2 * _PADDING) / 3, _LARGEST_RADIUS)
        self.names = [wrapped(self._name(at), self._room_for_name(at)) for at in range(len(events))]
        self.top = sheet.height + 1
        self.above = LINE * max(map(len, self.names[:2])) + 2 * _PADDING

    def draw(self) -> None:
        sheet, figures = self.sheet, {region: self._figure([region]) for region in self.regions}
        _, bottom = self._at((0, self.plan.centres[-1][1] + 1))
        below = LINE * sum(map(len, self.names[2:])) + _PADDING
        frame = 1, self.top, self.width, bottom + max(below, LINE) + _PADDING - self.top
        outside, *inside = self.regions
        sheet.box(self._look(outside), *frame)
        sheet.box("outline", *frame)
        for region in inside:  # each covers a part of those before it
            centres = [x for x, is_in in zip(self.plan.centres, region, strict=True) if is_in]
            sheet.area(self._look(region), [self._at(point) for point in _overlap(centres)])
        for centre in self.plan.centres:
            sheet.area("ring", [self._at(point) for point in _overlap([centre])])
        self._write_names(bottom)
        for region in inside:
            self._write_figure(figures[region], region, *self._at(self.plan.figures[region]))
        corner = self.width - _PADDING, self.top + frame[3] - _PADDING - LINE / 2
        self._write_figure(figures[outside], outside, *corner, "end")
        if "" in figures.values():
            sheet.height += 6
            sheet.caption("The facts do not settle the regions that are blank.")
        sheet.key(self._key())

    def _write_names(self, bottom: float) -> None:
        ink, top = self._ink(self.regions[0]), self.top + _PADDING
        for lines, side in zip(self.names, (-1, 1), strict=False):
            half = max(map(width_of, lines)) / 2
            shift = max(min(0.7 * self.radius, self.width / 2 - half - _PADDING), half + _PADDING)
            self.sheet.lines(lines, 1 + self.width / 2 + side * shift, top, ink)
        for lines in self.names[2:]:
            self.sheet.lines(lines, 1 + self.width / 2, bottom + _PADDING, ink)

    def _write_figure(self, text: str, region: Region, x: float, y: float, side: str = "") -> None:
        if text:
            size = "bold" if width_of(text, "bold") < 0.75 * self.radius else "small"
            self.sheet.text(text, x, y, f"{size} {side} {self._ink(region)}")

    def _key(self) -> list[KeyEntry]:
        by_look: dict[str, list[Region]] = {"hit": [], "miss": [], "hit out": [], "miss out": []}
        for region in self.regions:
            by_look[self._look(region)].append(region)
        looks = [look for look, regions in by_look.items() if regions]
        return [
            KeyEntry(look, f"{self._figure(by_look[look])} {self.focus.meaning(look, looks)}")
            for look in looks
        ]

    def _name(self, at: int) -> str:
        name = self.focus.notation(self.events[at])
        figure = self._figure([region for region in self.regions if region[at]])
        return f"{name} ({figure})" if figure else name

    def _room_for_name(self, at: int) -> float:
        return self.width / 2 - 2 * _PADDING if at < 2 else self.width / 2

    def _figure(self, regions: Sequence[Region]) -> str:
        """The chance of some regions together, or nothing if the facts leave it open."""
        are_in = [region in regions for region in self.region_of_row]
        try:
            self.focus.solver.check_settled(self.space, are_in, self.focus.measure)
        except OpenQuestionError:
            return ""
        return self.focus.share(self.space.weight_where(are_in), self.space.total)

    def _look(self, region: Region) -> str:
        event, given = self.focus.measure.subjects[0], self.focus.measure.given
        meets = given is None or self._holds(given, region)
        return look_of(happens=self._holds(event, region), meets=meets)

    def _ink(self, region: Region) -> str:
        look = self._look(region)
        if "out" in look:
            return "soft"
        return "on-gold" if look == "hit" else ""

    def _holds(self, event: Term, region: Region) -> bool:
        if event in self.events:
            return region[self.events.index(event)]
        if not leaves(event):
            return bool(self.focus.solver.value(event))
        assert isinstance(event, Operation)
        parts = [self._holds(part, region) for part in event.operands]
        if event.sign == "not":
            return not parts[0]
        return all(parts) if event.sign == "and" else any(parts)

    def _at(self, point: Point) -> Point:
        x, y = point
        return 1 + self.width / 2 + x * self.radius, self.top + self.above + (y + 1) * self.radius


def _overlap(centres: Sequence[Point]) -> list[Point]:
    """The outline of what some circles of radius 1 share.

    The centres are a radius apart, so the circles cross at corners of their polygons.
    """
    turns = [math.tau * corner / _CORNERS for corner in range(_CORNERS)]
    rims = [(x + math.cos(turn), y + math.sin(turn)) for x, y in centres for turn in turns]
    shared = [point for point in rims if all(math.dist(point, x) < 1.001 for x in centres)]
    x, y = (sum(each) / len(centres) for each in zip(*centres, strict=True))
    return sorted(shared, key=lambda point: math.atan2(point[1] - y, point[0] - x))
