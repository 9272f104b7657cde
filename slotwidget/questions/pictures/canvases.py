"""A picture's shapes as SVG for a notebook's output, and on Matplotlib's axes."""

from __future__ import annotations

from base64 import b64encode
from html import escape
from typing import TYPE_CHECKING

from slotwidget.common.plots import keep_legible
from slotwidget.questions.pictures.colours import PAPER
from slotwidget.questions.pictures.lettering import FONT, SMALL
from slotwidget.questions.pictures.shapes import Picture, Shape

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.patches import Patch, Polygon, Rectangle

_MARGIN = 12
_SMALLEST_SCALE = 0.75  # an image scrolls rather than shrink further
_PHONE = 560  # the widest screen that is taken for one
_PIXELS_PER_INCH = 90
_TITLE_LINE = 20
_THIN = 3  # a box this thin would be hidden by an outline
_SIDES = {"start": "left", "middle": "center", "end": "right"}
_STYLE = (
    "polygon.ring{fill:none;stroke:currentColor;stroke-width:1.5}"
    "rect,polygon,text{fill:currentColor}line{stroke:currentColor;stroke-width:1.5}"
    "rect.edge,rect.outline{fill:none;stroke:currentColor}.edge{stroke-width:3}"
    f"text{{font:{FONT}px sans-serif;dominant-baseline:central}}"
    f".small{{font-size:{FONT * SMALL:.1f}px}}.bold{{font-weight:700}}"
)


def as_image(picture: Picture, for_phones: Picture | None = None) -> str:
    """A picture as an <img> that follows the theme. An untrusted notebook strips inline SVG."""
    narrowest = (for_phones or picture)["width"] + 2 * _MARGIN
    size = f"max-width:100%;min-width:{round(narrowest * _SMALLEST_SCALE)}px"
    image = f'<img src="{_svg_url(picture)}" alt="{escape(picture["label"])}" style="{size}">'
    if for_phones:
        source = f'<source media="(max-width: {_PHONE}px)" srcset="{_svg_url(for_phones)}">'
        image = f"<picture>{source}{image}</picture>"
    return f'<div style="overflow:auto">{image}</div>'


def _svg_url(picture: Picture) -> str:
    width, height = picture["width"] + 2 * _MARGIN, picture["height"] + 2 * _MARGIN
    shapes = picture["shapes"]
    colours = list(dict.fromkeys([PAPER, *(shape["colour"] for shape in shapes)]))
    in_light = "".join(f".c{at}{{color:{light}}}" for at, (light, _) in enumerate(colours))
    in_dark = "".join(f".c{at}{{color:{dark}}}" for at, (_, dark) in enumerate(colours))
    light_paper, dark_paper = PAPER
    style = (
        f"{_STYLE}rect{{stroke:{light_paper}}}{in_light}"
        f"@media(prefers-color-scheme:dark){{rect{{stroke:{dark_paper}}}{in_dark}}}"
    )
    elements = [_element(shape, f"c{colours.index(shape['colour'])}") for shape in shapes]
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="{-_MARGIN} {-_MARGIN} {width} {height}"><style>{style}</style>'
        f'<rect class="c0" x="{-_MARGIN}" y="{-_MARGIN}" width="{width}" height="{height}" rx="8"/>'
        f"{''.join(elements)}</svg>"
    )
    return f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"


def draw_on(ax: Axes | None, picture: Picture, title: str) -> Axes:
    """Draw a picture on Matplotlib's axes, or on new ones."""
    from matplotlib.collections import PatchCollection

    width, height = picture["width"], picture["height"]
    if ax is None:
        ax = _new_axes(width, height, title)
    # Text shrinks with the rest, so that it keeps to the room that it was given.
    inches_per_pixel = min(ax.bbox.width / width, ax.bbox.height / height) / ax.figure.dpi
    font_size = FONT * 72 * min(inches_per_pixel, 1 / _PIXELS_PER_INCH)
    boxes: list[Patch] = []
    for shape in picture["shapes"]:
        if shape["kind"] == "box":
            boxes.append(_rectangle(shape))
        elif shape["kind"] == "area":
            boxes.append(_polygon(shape))
        elif shape["kind"] == "line":
            _plot_line(ax, shape)
        else:
            _plot_text(ax, shape, font_size)
    ax.add_collection(PatchCollection(boxes, match_original=True))
    ax.set(xlim=(0, width), ylim=(height, 0))
    ax.set_axis_off()
    keep_legible(ax.set_title(title, loc="left", fontweight="bold", fontsize=11))
    return ax


def _new_axes(width: float, height: float, title: str) -> Axes:
    """Axes of just the picture's size, with a margin and room for the title."""
    import matplotlib.pyplot as plt

    across = width + 2 * _MARGIN
    down = height + 2 * _MARGIN + _TITLE_LINE * len(title.splitlines())
    figure = plt.figure(figsize=(across / _PIXELS_PER_INCH, down / _PIXELS_PER_INCH))
    return figure.add_axes((_MARGIN / across, _MARGIN / down, width / across, height / down))


def _rectangle(box: Shape) -> Rectangle:
    from matplotlib.patches import Rectangle

    colour, _ = box["colour"]
    corner, w, h = (box["x"], box["y"]), box["w"], box["h"]
    if "edge" in box["look"]:
        return Rectangle(corner, w, h, fc="none", ec=colour, lw=2.2)
    if "outline" in box["look"]:
        return Rectangle(corner, w, h, fc="none", ec=colour, lw=0.7)
    paper, _ = PAPER
    return Rectangle(corner, w, h, fc=colour, ec=paper, lw=0.7 if min(w, h) > _THIN else 0)


def _polygon(area: Shape) -> Polygon:
    from matplotlib.patches import Polygon

    colour, _ = area["colour"]
    corners = [[float(each) for each in point.split(",")] for point in area["points"].split()]
    if "ring" in area["look"]:
        return Polygon(corners, fc="none", ec=colour, lw=1.2)
    return Polygon(corners, fc=colour, lw=0)


def _plot_line(ax: Axes, line: Shape) -> None:
    colour, _ = line["colour"]
    xs, ys = [line["x"], line["x"] + line["w"]], [line["y"], line["y"] + line["h"]]
    ax.plot(xs, ys, color=colour, lw=1.2, zorder=0 if line["look"] == "rule" else 2)


def _plot_text(ax: Axes, shape: Shape, font_size: float) -> None:
    colour, _ = shape["colour"]
    text = ax.text(
        shape["x"] + shape["w"] / 2,
        shape["y"] + shape["h"] / 2,
        shape["text"],
        color=colour,
        size=font_size * SMALL if "small" in shape["look"] else font_size,
        ha=_SIDES[_anchor(shape)],
        va="center",
        weight="bold" if "bold" in shape["look"] else "normal",
    )
    keep_legible(text)


def _element(shape: Shape, colour: str) -> str:
    """A shape as an element of SVG, given the class of its colour."""
    x, y, w, h, look = shape["x"], shape["y"], shape["w"], shape["h"], shape["look"]
    classes = f'class="{colour} {look}"'
    if shape["kind"] == "line":
        return f'<line {classes} x1="{x}" y1="{y}" x2="{x + w:.2f}" y2="{y + h:.2f}"/>'
    if shape["kind"] == "area":
        return f'<polygon {classes} points="{shape["points"]}"/>'
    if shape["kind"] == "box":
        corners = ' rx="7"' if "node" in look else ""
        outline = ' style="stroke:none"' if min(w, h) < _THIN else ""
        return f'<rect {classes} x="{x}" y="{y}" width="{w}" height="{h}"{corners}{outline}/>'
    place = f'x="{x + w / 2:.1f}" y="{y + h / 2:.1f}" text-anchor="{_anchor(shape)}"'
    return f"<text {classes} {place}>{escape(shape['text'])}</text>"


def _anchor(shape: Shape) -> str:
    return next((word for word in shape["look"].split() if word in _SIDES), "middle")
