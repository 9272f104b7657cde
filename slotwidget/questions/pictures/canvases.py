"""A picture's shapes as SVG for a notebook's output, and on Matplotlib's axes."""

from __future__ import annotations

from base64 import b64encode
from html import escape
from typing import TYPE_CHECKING, NamedTuple

from slotwidget.common.plots import keep_legible
from slotwidget.questions.pictures.shapes import Picture, Shape

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.patches import Rectangle

_FONT = 13
_MARGIN = 12
_PIXELS_PER_INCH = 90
_THIN = 3  # a box this thin would be hidden by an outline
_SIDES = {"start": "left", "middle": "center", "end": "right"}
_STYLE = (
    "rect,text{fill:currentColor}line{stroke:currentColor;stroke-width:1.5}"
    f".edge{{fill:none;stroke-width:3}}text{{font:{_FONT}px sans-serif;dominant-baseline:central}}"
)


class _Colour(NamedTuple):
    light: str
    dark: str


_PAPER = _Colour("#ffffff", "#13151b")
_INK = _Colour("#1b2233", "#edf0f8")
_SOFT = _Colour("#545e75", "#a7b0c4")
_COLOURS = {  # the first whose words a look has is its colour
    "box hit out": _Colour("#fdf0cb", "#332c17"),
    "box out": _Colour("#eceef3", "#1f232e"),
    "box hit": _Colour("#ffc21a", "#ffc21a"),
    "box part": _Colour("#ffe69a", "#6b5614"),
    "box miss bar": _Colour("#6f9bf2", "#6f9bf2"),
    "box miss": _Colour("#c5d7fb", "#33497a"),
    "box": _Colour("#e6eaf3", "#262b39"),
    "line rule": _Colour("#dde2ec", "#303646"),
    "line branch out": _Colour("#dde2ec", "#303646"),
    "line branch": _SOFT,
    "line": _Colour("#c2410c", "#ffa057"),
    "text out": _Colour("#8f98ad", "#596178"),
    "text dark": _Colour("#1b2233", "#1b2233"),
    "text soft": _SOFT,
    "text": _INK,
}


def as_image(picture: Picture) -> str:
    """A picture as an <img> that follows the theme. An untrusted notebook strips inline SVG."""
    width, height = picture["width"] + 2 * _MARGIN, picture["height"] + 2 * _MARGIN
    colours = list(dict.fromkeys([_PAPER, *map(_colour, picture["shapes"])]))
    light = "".join(f".c{at}{{color:{each.light}}}" for at, each in enumerate(colours))
    dark = "".join(f".c{at}{{color:{each.dark}}}" for at, each in enumerate(colours))
    style = (
        f"{_STYLE}rect{{stroke:{_PAPER.light}}}{light}"
        f"@media(prefers-color-scheme:dark){{rect{{stroke:{_PAPER.dark}}}{dark}}}"
    )
    elements = [_element(each, f"c{colours.index(_colour(each))}") for each in picture["shapes"]]
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="{-_MARGIN} {-_MARGIN} {width} {height}"><style>{style}</style>'
        f'<rect class="c0" x="{-_MARGIN}" y="{-_MARGIN}" width="{width}" height="{height}" rx="8"/>'
        f"{''.join(elements)}</svg>"
    )
    source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
    return f'<img src="{source}" alt="{escape(picture["label"])}" style="max-width:100%">'


def draw_on(ax: Axes | None, picture: Picture, title: str) -> Axes:
    """Draw a picture on Matplotlib's axes, or on new ones."""
    from matplotlib.collections import PatchCollection

    width, height = picture["width"], picture["height"]
    if ax is None:
        import matplotlib.pyplot as plt

        inches = (width / _PIXELS_PER_INCH, height / _PIXELS_PER_INCH + 0.45)
        _, ax = plt.subplots(figsize=inches, layout="constrained")
    points_per_pixel = 72 * min(ax.bbox.width / width, ax.bbox.height / height) / ax.figure.dpi
    font_size = min(max(points_per_pixel * 1.15, 0.4), 0.8) * _FONT * 0.92
    boxes = []
    for shape in picture["shapes"]:
        if shape["kind"] == "box":
            boxes.append(_rectangle(shape))
        elif shape["kind"] == "line":
            _plot_line(ax, shape)
        else:
            _plot_text(ax, shape, font_size)
    ax.add_collection(PatchCollection(boxes, match_original=True))
    ax.set(xlim=(0, width), ylim=(height, 0))
    ax.set_axis_off()
    keep_legible(ax.set_title(title, loc="left", fontweight="bold", fontsize=11))
    return ax


def _rectangle(box: Shape) -> Rectangle:
    from matplotlib.patches import Rectangle

    if box["look"] == "edge":
        fill, outline = "none", 2.2
    else:
        fill, outline = _colour(box).light, 0.7 if min(box["w"], box["h"]) > _THIN else 0
    return Rectangle((box["x"], box["y"]), box["w"], box["h"], fc=fill, ec="white", lw=outline)


def _plot_line(ax: Axes, line: Shape) -> None:
    xs, ys = [line["x"], line["x"] + line["w"]], [line["y"], line["y"] + line["h"]]
    ax.plot(xs, ys, color=_colour(line).light, lw=1.2, zorder=0 if line["look"] == "rule" else 2)


def _plot_text(ax: Axes, shape: Shape, font_size: float) -> None:
    words, scale = _words(shape)
    text = ax.text(
        shape["x"] + shape["w"] / 2,
        shape["y"] + shape["h"] / 2,
        words,
        color=_colour(shape).light,
        size=font_size * scale,
        ha=_SIDES[_anchor(shape)],
        va="center",
        weight="bold" if "bold" in shape["look"] else "normal",
    )
    keep_legible(text)


def _element(shape: Shape, colour: str) -> str:
    """A shape as an element of SVG, given the class of its colour."""
    x, y, w, h, look = shape["x"], shape["y"], shape["w"], shape["h"], shape["look"]
    if shape["kind"] == "line":
        return f'<line class="{colour}" x1="{x}" y1="{y}" x2="{x + w:.2f}" y2="{y + h:.2f}"/>'
    if shape["kind"] == "box":
        classes = f"{colour} edge" if look == "edge" else colour
        corners = ' rx="7"' if "node" in look else ""
        outline = ' style="stroke:none"' if min(w, h) < _THIN else ""
        place = f'x="{x}" y="{y}" width="{w}" height="{h}"'
        return f'<rect class="{classes}" {place}{corners}{outline}/>'
    words, scale = _words(shape)
    size = f"font-size:{_FONT * scale:.1f}px;" if scale != 1 else ""
    weight = "font-weight:700" if "bold" in look else ""
    place = f'x="{x + w / 2:.1f}" y="{y + h / 2:.1f}" text-anchor="{_anchor(shape)}"'
    return f'<text class="{colour}" {place} style="{size}{weight}">{escape(words)}</text>'


def _colour(shape: Shape) -> _Colour:
    kind = "text" if shape["kind"] == "symbol" else shape["kind"]
    words = {kind, *shape["look"].split()}
    return next(colour for name, colour in _COLOURS.items() if words.issuperset(name.split()))


def _anchor(shape: Shape) -> str:
    return next((word for word in shape["look"].split() if word in _SIDES), "middle")


def _words(shape: Shape) -> tuple[str, float]:
    """A text, or as much of a symbol's name as fits, and its size beside the usual."""
    text = shape["text"]
    # Longer names all shrink at the same width, so that neighbours match.
    needed = 9 * len(text) if len(text) <= 2 else max(9 * len(text), 56)
    if shape["kind"] == "text" or needed <= shape["w"]:
        return text, 1
    return text[: max(int(shape["w"] / 8.4), 1)], 0.8
