"""A bar for each question, to go through with the class."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from slotwidget.classroom.worksheets.scripts import Script
from slotwidget.classroom.worksheets.tallies import Tally, tallies
from slotwidget.common.errors import SlotError
from slotwidget.common.plots import LUCK, THEORY, add_legend, keep_legible
from slotwidget.common.wording import counted

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from slotwidget.classroom.worksheets.worksheet import Worksheet

# Each part of a bar, with its colour and that of its count.
_PARTS = {
    "Right": (THEORY, "white"),
    "A known slip": (LUCK, "white"),
    "Otherwise wrong": ("#fdba74", "black"),
    "Blank": ("#d4d4d8", "black"),
}
_WIDTH, _ROW_HEIGHT, _MARGINS = 11, 0.62, 1.1  # in inches
_BAR = 0.44  # of a row
_NOTES = 0.5  # the room for the mistakes, as a share of a bar
_LONGEST_LABEL = 104
_NARROWEST_COUNTED = 0.04


def plot_marks(sheet: Worksheet, scripts: Sequence[Script], ax: Axes | None) -> Axes:
    if not scripts:
        raise SlotError("No hand-in was marked, so there is nothing to plot. See .problems.")
    rows = len(sheet.questions)
    if ax is None:
        import matplotlib.pyplot as plt

        _, ax = plt.subplots(figsize=(_WIDTH, _MARGINS + _ROW_HEIGHT * rows), layout="constrained")
    title = f"{sheet.title}: how {counted(len(scripts), 'student')} did"
    keep_legible(ax.set_title(title, loc="left", size=16, weight="bold"))
    for row, tally in enumerate(tallies(sheet.questions, scripts)):
        _draw(ax, row, tally, len(scripts))
    ax.set(xlim=(0, len(scripts) * (1 + _NOTES)), ylim=(rows - 0.6, -0.85))
    ax.set_axis_off()
    add_legend(
        ax,
        ax.patches[: len(_PARTS)],
        list(_PARTS),
        loc="upper left",
        bbox_to_anchor=(0, 0),
        borderaxespad=0,
        ncols=len(_PARTS),
        fontsize=12,
    )
    return ax


def _draw(ax: Axes, row: int, tally: Tally, students: int) -> None:
    slips = tally.mistakes.total() - tally.mistakes["unreadable"]
    counts, left = (tally.right, slips, tally.wrong - slips, tally.blank), 0
    for count, (colour, ink) in zip(counts, _PARTS.values(), strict=True):
        ax.barh(row, count, _BAR, left, color=colour)
        if count >= students * _NARROWEST_COUNTED:
            middle = left + count / 2
            ax.text(
                middle, row, f"{count:,}", color=ink, size=12, ha="center", va="center_baseline"
            )
        left += count
    label = tally.label
    if len(label) > _LONGEST_LABEL:
        label = label[: _LONGEST_LABEL - 1].rstrip() + "…"
    question = ax.text(0, row - _BAR / 2 - 0.03, label, size=13, va="bottom", in_layout=False)
    keep_legible(question)
    note = "; ".join(tally.commonest[:1])
    ax.text(students * 1.015, row, note, color=LUCK, size=13, weight="bold", va="center_baseline")
