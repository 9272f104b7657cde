"""A class's results on each question, counted and drawn as bars."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from slotwidget.classroom.worksheets.marking import MarkedHandIn
from slotwidget.classroom.worksheets.posed import Heading
from slotwidget.common.formatting import count_text
from slotwidget.common.plots import LUCK, THEORY, add_legend, keep_legible
from slotwidget.common.wording import counted

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Each follows a number of students: "3 reversed the condition".
MISTAKE_PHRASES = {
    "reversed": "reversed the condition",
    "joint": "gave the chance of both",
    "unconditional": "ignored the condition",
    "overlap": "counted an overlap twice",
    "independent": "assumed independence",
    "complement": "gave the opposite chance",
    "unweighted": "ignored the weights",
    "stake": "mixed up prize and gain",
    "spread": "mixed up variance and SD",
    "replacement": "mixed up with and without replacement",
    "boundary": "mixed up at least and more than",
    "arrangements": "left out the number of orders",
    "order": "counted every order",
    "sums": "took sums as equally likely",
    "sample": "missed the √n in a sample's spread",
    "rounding": "gave too few figures",
    "unreadable": "could not be read",
}

# Each part of a bar, with its colour and that of its count.
_BAR_PARTS = {
    "Right": (THEORY, "white"),
    "A known slip": (LUCK, "white"),
    "Otherwise wrong": ("#fdba74", "black"),
    "Blank": ("#d4d4d8", "black"),
}
_WIDTH, _ROW_HEIGHT, _MARGINS = 11, 0.62, 1.1  # in inches
_BAR_HEIGHT = 0.44  # as a share of a row
_NOTE_WIDTH = 0.5  # the room for the commonest mistake, as a share of a bar
_NARROWEST_COUNTED = 0.04  # a part narrower than this share of a bar has no room for its count
_LONGEST_LABEL = 104


class QuestionSummary(NamedTuple):
    label: str
    right: int
    wrong: int
    blank: int
    mistakes: Counter[str]  # among the wrong

    def commonest_mistakes(self, most: int) -> str:
        """'3 reversed the condition; 1 could not be read'."""
        return "; ".join(
            f"{count_text(count)} {MISTAKE_PHRASES[name]}"
            for name, count in self.mistakes.most_common(most)
        )


def summarise(
    headings: Sequence[Heading], hand_ins: Sequence[MarkedHandIn]
) -> list[QuestionSummary]:
    """A summary of each part. It leaves out a student for whom that could not be marked."""
    summaries = []
    for index, heading in enumerate(headings):
        answers = [hand_in.answers[index] for hand_in in hand_ins]
        outcomes = Counter(answer.outcome for answer in answers)
        summaries.append(
            QuestionSummary(
                label=f"{heading.label}. {heading.text}",
                right=outcomes["right"],
                wrong=outcomes["wrong"],
                blank=outcomes["blank"],
                mistakes=Counter(answer.mistake for answer in answers if answer.mistake),
            )
        )
    return summaries


def plot_summaries(
    title: str, summaries: Sequence[QuestionSummary], students: int, ax: Axes | None
) -> Axes:
    """A bar for each question, to go through with the class."""
    rows = len(summaries)
    if ax is None:
        import matplotlib.pyplot as plt

        _, ax = plt.subplots(figsize=(_WIDTH, _MARGINS + _ROW_HEIGHT * rows), layout="constrained")
    heading = f"{title}: how {counted(students, 'student')} did"
    keep_legible(ax.set_title(heading, loc="left", size=16, weight="bold"))
    for row, summary in enumerate(summaries):
        _draw_bar(ax, row, summary, students)
        _label_bar(ax, row, summary, students)
    ax.set(xlim=(0, students * (1 + _NOTE_WIDTH)), ylim=(rows - 0.6, -0.85))
    ax.set_axis_off()
    add_legend(
        ax,
        ax.patches[: len(_BAR_PARTS)],
        list(_BAR_PARTS),
        loc="upper left",
        bbox_to_anchor=(0, 0),
        borderaxespad=0,
        ncols=len(_BAR_PARTS),
        fontsize=12,
    )
    return ax


def _draw_bar(ax: Axes, row: int, summary: QuestionSummary, students: int) -> None:
    slips = summary.mistakes.total() - summary.mistakes["unreadable"]
    counts = (summary.right, slips, summary.wrong - slips, summary.blank)
    left = 0
    for count, (colour, ink) in zip(counts, _BAR_PARTS.values(), strict=True):
        ax.barh(row, count, _BAR_HEIGHT, left, color=colour)
        if count >= students * _NARROWEST_COUNTED:
            middle = left + count / 2
            text = count_text(count)
            ax.text(middle, row, text, color=ink, size=12, ha="center", va="center_baseline")
        left += count


def _label_bar(ax: Axes, row: int, summary: QuestionSummary, students: int) -> None:
    """Write the question above its bar, and its commonest mistake beside it."""
    label = summary.label
    if len(label) > _LONGEST_LABEL:
        label = label[: _LONGEST_LABEL - 1].rstrip() + "…"
    above = row - _BAR_HEIGHT / 2 - 0.03
    keep_legible(ax.text(0, above, label, size=13, va="bottom", in_layout=False))
    note = summary.commonest_mistakes(1)
    ax.text(students * 1.015, row, note, color=LUCK, size=13, weight="bold", va="center_baseline")
