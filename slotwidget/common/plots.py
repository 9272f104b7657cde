"""One look for every Matplotlib plot, matching the widget's graph."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.text import Text
    from numpy.typing import ArrayLike

LUCK = "#c2410c"  # what happened
THEORY = "#2563eb"  # what was to be expected

_LEGEND_STYLE = {"framealpha": 0.85, "edgecolor": "none"}


def labelled_axes(ax: Axes | None, title: str, x: str, y: str) -> Axes:
    """The given axes, or new ones, with labels that may hold a user's words."""
    if ax is None:
        import matplotlib.pyplot as plt

        _, ax = plt.subplots(figsize=(7, 3.6), layout="constrained")
    keep_legible(
        ax.set_title(title, loc="left", fontweight="bold"), ax.set_xlabel(x), ax.set_ylabel(y)
    )
    ax.spines[["top", "right"]].set_visible(False)
    ax.grid(axis="y", alpha=0.25)
    ax.set_axisbelow(True)
    return ax


def add_legend(ax: Axes, *entries: Any, **style: Any) -> None:
    """`ax.legend`, for any names, and readable where lines run behind it."""
    legend = ax.legend(*entries, **(_LEGEND_STYLE | style))
    keep_legible(*legend.get_texts())


def name_ticks(ax: Axes, places: ArrayLike, names: Iterable[str], **style: Any) -> None:
    """`ax.set_xticks`, for any names."""
    from slotwidget.common.fonts import drawable

    # An axis rewrites its ticks from these names, so they must be drawable already.
    ax.set_xticks(places, [drawable(name) for name in names], **style)
    keep_legible(*ax.get_xticklabels())


def keep_legible(*texts: Text) -> None:
    """Have a user's words drawn as words: never as a formula, and never as empty boxes."""
    from slotwidget.common.fonts import drawable, extra_families

    for text in texts:
        text.set(text=drawable(text.get_text()), parse_math=False)
        if extra := extra_families(text.get_text()):  # such a font seldom has a bold face
            text.set(fontfamily=[*text.get_fontfamily(), *extra], fontweight="normal")
