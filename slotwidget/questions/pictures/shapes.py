"""The shapes that a picture is made of. Lengths are in pixels, from the top left."""

from collections.abc import Sequence
from typing import Literal, TypedDict

LETTER = 7.2  # the width of an average letter
LINE = 19  # the height of a line of text

ShapeKind = Literal["box", "line", "text", "symbol"]


class Shape(TypedDict):
    kind: ShapeKind
    look: str  # words such as "hit out", which each host gives a colour
    x: float
    y: float
    w: float
    h: float
    text: str  # of a box, what it stands for


class Picture(TypedDict):
    width: float
    height: float
    label: str
    shapes: Sequence[Shape]


def clipped(text: str, width: float) -> str:
    most = max(int(width / LETTER), 2)
    return text if len(text) <= most else text[: most - 1] + "…"


class Sheet:
    """Shapes, in the order in which they are drawn."""

    def __init__(self, width: float) -> None:
        self.width, self.height = width, 0.0
        self.shapes: list[Shape] = []

    def box(self, look: str, x: float, y: float, w: float, h: float, tip: str = "") -> None:
        self._add("box", look, (x, y, w, h), tip)

    def line(self, look: str, x: float, y: float, to_x: float, to_y: float) -> None:
        self._add("line", look, (x, y, to_x - x, to_y - y), "")

    def text(self, text: str, x: float, y: float, room: float, look: str = "") -> None:
        """Add text, centred on the point unless its look is "start" or "end"."""
        self._add("text", look, (x, y, 0, 0), clipped(text, room))
        self.height = max(self.height, y + LINE / 2)

    def symbol(self, name: str, x: float, y: float, w: float, h: float, look: str = "") -> None:
        """Add a symbol's drawing, or else its name, within a box."""
        self._add("symbol", look, (x, y, w, h), name)

    def key(self, entries: Sequence[tuple[str, str]]) -> None:
        """Add a key beneath everything else, which says what each look stands for."""
        x, y = 0.0, self.height + LINE
        for look, meaning in entries:
            needed = 34 + LETTER * len(meaning)
            if x and x + needed > self.width:
                x, y = 0, y + LINE
            if look in ("curve", "mean"):
                self.line(look, x + 1, y, x + 14, y)
            else:
                self.box(look, x + 1, y - 6.5, 13, 13)
            self.text(meaning, x + 20, y, self.width - 20, "start")
            x += needed

    def picture(self, label: str) -> Picture:
        return Picture(
            width=self.width, height=round(self.height + 2), label=label, shapes=self.shapes
        )

    def _add(
        self,
        kind: ShapeKind,
        look: str,
        place: Sequence[float],
        text: str,
    ) -> None:
        x, y, w, h = (round(float(each), 2) for each in place)
        self.shapes.append(Shape(kind=kind, look=look, x=x, y=y, w=w, h=h, text=text))
        self.height = max(self.height, y + h)
