"""A picture's shapes as SVG for a notebook's output, and on Matplotlib's axes."""

from __future__ import annotations

from base64 import b64encode
from html import escape
from typing import TYPE_CHECKING, NamedTuple

from slotwidget.common.plots import keep_legible
from slotwidget.questions.pictures.shapes import Picture, Shape

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_FONT = 13
_MARGIN = 12
_STYLE = (
    "rect,text{fill:currentColor}line{stroke:currentColor;stroke-width:1.5}"
    f".edge{{fill:none;stroke-width:3}}text{{font:{_FONT}px sans-serif;dominant-baseline:central}}"
)


class _Colour(NamedTuple):
    light: str
    dark: str


_PAPER, _INK, _SOFT = (
    _Colour("#ffffff", "#13151b"),
    _Colour("#1b2233", "#edf0f8"),
    _Colour("#545e75", "#a7b0c4"),
)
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
    """An <img>, since a notebook that is not trusted strips inline SVG. It follows the theme."""
    width, height = picture["width"] + 2 * _MARGIN, picture["height"] + 2 * _MARGIN
    used = [*dict.fromkeys([_PAPER, *map(_colour, picture["shapes"])])]
    light, dark = (
        "".join(f".c{at}{{color:{each[side]}}}" for at, each in enumerate(used)) for side in (0, 1)
    )
    style = (
        f"{_STYLE}rect{{stroke:{_PAPER.light}}}{light}"
        f"@media(prefers-color-scheme:dark){{rect{{stroke:{_PAPER.dark}}}{dark}}}"
    )
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="{-_MARGIN} {-_MARGIN} {width} {height}"><style>{style}</style>'
        f'<rect class="c0" x="{-_MARGIN}" y="{-_MARGIN}" width="{width}" height="{height}" rx="8"/>'
        + "".join(_element(shape, f"c{used.index(_colour(shape))}") for shape in picture["shapes"])
        + "</svg>"
    )
    source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
    return f'<img src="{source}" alt="{escape(picture["label"])}" style="max-width:100%">'


def draw_on(ax: Axes | None, picture: Picture, title: str) -> Axes:
    from matplotlib.collections import PatchCollection
    from matplotlib.patches import Rectangle

    if ax is None:
        import matplotlib.pyplot as plt

        _, ax = plt.subplots(
            figsize=(picture["width"] / 90, picture["height"] / 90 + 0.45), layout="constrained"
        )
    points = (
        72
        * min(ax.bbox.width / picture["width"], ax.bbox.height / picture["height"])
        / ax.figure.dpi
    )
    size, boxes = min(max(points * 1.15, 0.4), 0.8) * _FONT * 0.92, []
    for shape in picture["shapes"]:
        x, y, w, h, colour, look = (
            shape["x"],
            shape["y"],
            shape["w"],
            shape["h"],
            _colour(shape).light,
            shape["look"],
        )
        if shape["kind"] == "box":
            edge = 2.2 if look == "edge" else 0.7 * (min(w, h) > 3)
            boxes.append(
                Rectangle(
                    (x, y), w, h, fc="none" if look == "edge" else colour, ec="white", lw=edge
                )
            )
        elif shape["kind"] == "line":
            ax.plot([x, x + w], [y, y + h], color=colour, lw=1.2, zorder=0 if look == "rule" else 2)
        else:
            words, scale = _words(shape)
            side = {"start": "left", "end": "right"}.get(_anchor(look), "center")
            weight = "bold" if "bold" in look else "normal"
            keep_legible(
                ax.text(
                    x + w / 2,
                    y + h / 2,
                    words,
                    color=colour,
                    size=size * scale,
                    ha=side,
                    va="center",
                    weight=weight,
                )
            )
    ax.add_collection(PatchCollection(boxes, match_original=True))
    ax.set(xlim=(0, picture["width"]), ylim=(picture["height"], 0))
    ax.set_axis_off()
    keep_legible(ax.set_title(title, loc="left", fontweight="bold", fontsize=11))
    return ax


def _colour(shape: Shape) -> _Colour:
    words = {shape["kind"].replace("symbol", "text"), *shape["look"].split()}
    return next(colour for name, colour in _COLOURS.items() if words.issuperset(name.split()))


def _anchor(look: str) -> str:
    return next((word for word in ("start", "end") if word in look.split()), "middle")


def _words(shape: Shape) -> tuple[str, float]:
    """A text, or as much of a symbol's name as fits, and its size beside the usual."""
    if (
        shape["kind"] == "text"
        or max(len(shape["text"]) * 9, 56 * (len(shape["text"]) > 2)) <= shape["w"]
    ):
        return shape["text"], 1
    return shape["text"][: max(int(shape["w"] / 8.4), 1)], 0.8


def _element(shape: Shape, colour: str) -> str:
    x, y, w, h, look = shape["x"], shape["y"], shape["w"], shape["h"], shape["look"]
    if shape["kind"] == "box":
        extra = ' rx="7"' * ("node" in look) + ' style="stroke:none"' * (min(w, h) < 3)
        return (
            f'<rect class="{colour}{" edge" * (look == "edge")}" x="{x}" y="{y}" width="{w}" '
            f'height="{h}"{extra}/>'
        )
    if shape["kind"] == "line":
        return f'<line class="{colour}" x1="{x}" y1="{y}" x2="{x + w:.2f}" y2="{y + h:.2f}"/>'
    words, scale = _words(shape)
    style = f"font-size:{_FONT * scale:.1f}px;" * (scale != 1) + "font-weight:700" * (
        "bold" in look
    )
    place = f'x="{x + w / 2:.1f}" y="{y + h / 2:.1f}" text-anchor="{_anchor(look)}"'
    return f'<text class="{colour}" {place} style="{style}">{escape(words)}</text>'
