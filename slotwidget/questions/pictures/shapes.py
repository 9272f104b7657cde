"""The shapes that a picture is made of. Lengths are in pixels, from the top left."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, NotRequired, TypeAlias, TypedDict

from slotwidget.questions.pictures.colours import Colour, colour_of
from slotwidget.questions.pictures.lettering import FONT, LINE, shortened, width_of, wrapped

ShapeKind = Literal["box", "line", "text", "symbol", "area"]
Point: TypeAlias = tuple[float, float]

_SWATCH = 13
_COLOURED_AS = {"symbol": "text", "area": "box"}


class Shape(TypedDict):
    kind: ShapeKind
    look: str  # words such as "hit out" or "start bold"
    colour: Colour
    x: float
    y: float
    w: float
    h: float
    text: str  # as it is printed; of a symbol, by a host that has no drawing of it
    name: str  # what a box or a symbol stands for
    points: NotRequired[str]  # an area's corners, as SVG lists them: "0,0 5,0 5,5"


class Picture(TypedDict):
    width: float
    height: float
    isWide: bool  # whether it needs more room than it was given, and so may scroll
    label: str
    shapes: Sequence[Shape]


class KeyEntry(NamedTuple):
    look: str
    meaning: str
    is_a_line: bool = False


class Sheet:
    """Shapes, in the order in which they are drawn. It grows to hold them, and cuts nothing."""

    def __init__(self, room: float) -> None:
        self.room = room  # the width to keep to, if that can be done
        self.width, self.height = room, 0.0
        self.shapes: list[Shape] = []

    def box(self, look: str, x: float, y: float, w: float, h: float, name: str = "") -> None:
        self._add("box", look, (x, y, w, h), name=name)

    def line(self, look: str, x: float, y: float, to_x: float, to_y: float) -> None:
        self._add("line", look, (x, y, to_x - x, to_y - y))

    def area(self, look: str, corners: Sequence[Point]) -> None:
        """Add a polygon. It is coloured as a box is, or is just an edge if its look is "ring"."""
        xs, ys = zip(*corners, strict=True)
        self._add("area", look, (min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)))
        self.shapes[-1]["points"] = " ".join(f"{x:.1f},{y:.1f}" for x, y in corners)

    def text(self, text: str, x: float, y: float, look: str = "") -> None:
        """Add a line of text, centred on the point unless its look is "start" or "end"."""
        self._add("text", look, (x, y, 0, 0), text)
        if "start" in look:
            self._reach(x + width_of(text, look), y + LINE / 2)
        elif "end" in look:
            self._reach(x, y + LINE / 2)
        else:
            self._reach(x + width_of(text, look) / 2, y + LINE / 2)

    def lines(self, lines: Sequence[str], x: float, top: float, look: str = "") -> None:
        """Add lines of text, from the top down."""
        for at, line in enumerate(lines):
            self.text(line, x, top + LINE * (at + 0.5), look)

    def caption(self, text: str) -> None:
        """Add words beneath everything so far."""
        self.lines(wrapped(text, self.room), 0, self.height, "start soft")
        self.height += 4

    def symbol(self, name: str, x: float, y: float, w: float, h: float, look: str = "") -> None:
        """Add a symbol's drawing, or else as much of its name as fits, within a box."""
        # Longer names all shrink at the same width, so that neighbours match.
        needed = width_of(name) if len(name) <= 2 else max(width_of(name), 60)
        if needed + 2 <= w and h > FONT:
            self._add("symbol", look, (x, y, w, h), name, name)
        else:
            self._add("symbol", f"{look} small", (x, y, w, h), shortened(name, w - 3), name)

    def key(self, entries: Sequence[KeyEntry]) -> None:
        """Add a key beneath everything else, which says what each look stands for."""
        x, top, indent = 0.0, self.height + 10, _SWATCH + 7
        for look, meaning, is_a_line in entries:
            needed = indent + width_of(meaning)
            if x and x + needed > self.room:
                x, top = 0, self.height + 3
            middle = top + LINE / 2
            if is_a_line:
                self.line(f"{look} swatch", x + 1, middle, x + 1 + _SWATCH, middle)
            else:
                self.box(f"{look} swatch", x + 1, middle - _SWATCH / 2, _SWATCH, _SWATCH)
            self.lines(wrapped(meaning, self.room - indent), x + indent, top, "start")
            x += needed + 12

    def picture(self, label: str) -> Picture:
        width, height = round(self.width), round(self.height + 2)
        is_wide = width > self.room + 1
        return Picture(width=width, height=height, isWide=is_wide, label=label, shapes=self.shapes)

    def _add(
        self, kind: ShapeKind, look: str, place: Sequence[float], text: str = "", name: str = ""
    ) -> None:
        x, y, w, h = (round(float(each), 2) for each in place)
        colour = colour_of(_COLOURED_AS.get(kind, kind), look)
        self.shapes.append(
            Shape(kind=kind, look=look, colour=colour, x=x, y=y, w=w, h=h, text=text, name=name)
        )
        self._reach(x + w, y + h)

    def _reach(self, x: float, y: float) -> None:
        self.width, self.height = max(self.width, x), max(self.height, y)
