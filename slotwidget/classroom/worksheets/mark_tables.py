"""A class's marks as tables: frames for a spreadsheet, and a summary for a notebook."""

from __future__ import annotations

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from slotwidget.classroom.worksheets.class_summary import summarise
from slotwidget.classroom.worksheets.marking import (
    UNREADABLE_HEADINGS,
    UNREADABLE_TITLE,
    MarkedAnswer,
    MarkedHandIn,
    typed_text,
    unreadable_answers,
)
from slotwidget.classroom.worksheets.posed import Heading, total_points
from slotwidget.common.formatting import as_typed, decimal, written
from slotwidget.common.tables import html_table, html_text
from slotwidget.common.wording import counted
from slotwidget.files.spreadsheets.cells import escape_formula

if TYPE_CHECKING:
    import pandas as pd

# A notebook typesets what follows $ or \ in a frame. `student_key` reads the wide forms as these.
_TO_WIDE_FORMS = str.maketrans("$\\", "\uff04\uff3c")
_DETAILS = ["student", "question", "typed", "answer", "points", "mistake"]


def scores_frame(headings: Sequence[Heading], hand_ins: Sequence[MarkedHandIn]) -> pd.DataFrame:
    import pandas as pd

    out_of = total_points(heading.points for heading in headings)
    rows = [
        [_as_text(each.student), each.score, out_of, *(answer.points for answer in each.answers)]
        for each in hand_ins
    ]
    parts = [f"Q{heading.label}" for heading in headings]
    return pd.DataFrame(rows, columns=["student", "score", "out_of", *parts])


def details_frame(hand_ins: Sequence[MarkedHandIn]) -> pd.DataFrame:
    import pandas as pd

    rows = []
    for hand_in in hand_ins:
        for each in hand_in.answers:
            student, typed = _as_text(hand_in.student), _as_text(typed_text(each))
            rows.append([student, each.label, typed, each.answer, each.points, _mistake_in(each)])
    frame = pd.DataFrame(rows, columns=_DETAILS, dtype=object)
    return frame.assign(points=pd.to_numeric(frame["points"]))


def details_csv(hand_ins: Sequence[MarkedHandIn]) -> bytes:
    """The details for a spreadsheet, which would take the fraction 3/28 for a date."""
    frame = details_frame(hand_ins)
    frame["typed"] = [f"'{text}" if _looks_like_a_date(text) else text for text in frame["typed"]]
    frame["answer"] = [_as_a_decimal(answer) for answer in frame["answer"]]
    return frame.to_csv(index=False).encode("utf-8-sig")  # without the mark, Excel spoils accents


def marks_html(
    title: str,
    headings: Sequence[Heading],
    hand_ins: Sequence[MarkedHandIn],
    problems: Sequence[str],
) -> str:
    title = f"{title}: {counted(len(hand_ins), 'student')}"
    if hand_ins:
        mean = sum(hand_in.score for hand_in in hand_ins) / len(hand_ins)
        out_of = total_points(heading.points for heading in headings)
        title += f", with a mean of {decimal(mean, 1)} out of {decimal(out_of)}"
    rows = [
        (each.label, each.right, each.wrong, each.blank, each.commonest_mistakes(2))
        for each in summarise(headings, hand_ins)
    ]
    html = html_table(title, rows, ("Question", "Right", "Wrong", "Blank", "Mistakes"))
    if unreadable := unreadable_answers(hand_ins):
        html += html_table(UNREADABLE_TITLE, unreadable, UNREADABLE_HEADINGS)
    if problems:
        bullets = "".join(f"<li>{html_text(problem)}</li>" for problem in problems)
        html += f"<p><strong>{counted(len(problems), 'problem')}</strong></p><ul>{bullets}</ul>"
    return html


def _as_text(text: str) -> str:
    """A student's text, which neither a notebook nor a spreadsheet will take for anything else."""
    if re.fullmatch(r"-[0-9.]+", text):  # a spreadsheet reads this as the number that it is
        return text
    return escape_formula(text.translate(_TO_WIDE_FORMS))


def _mistake_in(answer: MarkedAnswer) -> str | None:
    return "not marked" if answer.outcome == "outdated" else answer.mistake


def _looks_like_a_date(typed: str) -> bool:
    return bool(re.fullmatch(r"[0-9]+ ?[-/] ?[0-9]+([-/][0-9]+)?", typed))


def _as_a_decimal(answer: Fraction | float | bool | None) -> str:
    if answer is None:
        return ""
    if isinstance(answer, bool):
        return written(answer)
    return as_typed(answer if answer % 1 == 0 else float(answer), figures=9)
