"""One look for every Matplotlib plot, matching the widget's graph."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.axes import Axes

LUCK = "#c2410c"  # what happened
THEORY = "#2563eb"  # what was to be expected


def labelled_axes(ax: Axes | None, title: str, x: str, y: str) -> Axes:
    """The given axes, or new ones, with labels that are never read as formulas."""
    if ax is None:
        import matplotlib.pyplot as plt

        _, ax = plt.subplots(figsize=(7, 3.6), layout="constrained")
    ax.set_title(title, loc="left", fontweight="bold", parse_math=False)
    ax.set_xlabel(x, parse_math=False)
    ax.set_ylabel(y, parse_math=False)
    ax.spines[["top", "right"]].set_visible(False)
    ax.grid(axis="y", alpha=0.25)
    ax.set_axisbelow(True)
    return ax


def add_legend(ax: Axes) -> None:
    """A legend that stays readable where lines run behind it."""
    ax.legend(framealpha=0.85, edgecolor="none")
