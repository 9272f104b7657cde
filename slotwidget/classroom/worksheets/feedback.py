"""A feedback file for each student, in a zip that the course's site can take back."""

import io
import zipfile
from collections.abc import Sequence
from fractions import Fraction
from html import escape
from pathlib import PurePosixPath

from slotwidget.classroom.exercises.checking import NOT_A_CHANCE
from slotwidget.classroom.uploaders import from_own_folder
from slotwidget.classroom.worksheets.marking import (
    MarkedAnswer,
    MarkedHandIn,
    typed_text,
)
from slotwidget.classroom.worksheets.paper_html import part_title, question_heading, story_html
from slotwidget.classroom.worksheets.posed import (
    POINT_PLACES,
    PosedPart,
    PosedQuestion,
    each_part,
    points_text,
    total_points,
)
from slotwidget.common.formatting import decimal, equals, written
from slotwidget.common.markup import markdown_html

_DOCUMENT = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{title}: feedback for {student}</title>
<style>
body {{ font: 17px/1.45 system-ui, sans-serif; max-width: 44em; margin: 1em auto; padding: 0 1em;
  overflow-wrap: anywhere }}
h2 {{ margin-top: 1.6em; padding-top: .8em; border-top: 1px solid #8886; font-size: 1.2em }}
h3 {{ margin: 0; font-size: 1em }}
section {{ margin: 1em 0; padding: .1em 0 .1em .9em; border-left: 5px solid #d9480f;
  break-inside: avoid }}
.right, .excused {{ border-color: #2b8a3e }}
.blank, .outdated {{ border-color: #888 }}
p, ol {{ margin: .5em 0 }}
table {{ display: block; overflow-x: auto; border-collapse: collapse; overflow-wrap: normal }}
td, th {{ padding: .2em .7em; border-bottom: 1px solid #8886 }}
img {{ max-width: 100% }}
@supports (display: math) {{
  .overlined > :first-child {{ padding-top: .1em; border-top: 1px solid }}
  .overlined > :last-child {{ visibility: hidden }}
}}
</style>
</head>
<body>
<main>
<h1>{title}</h1>
<p>Feedback for {student}: <b>{score}</b></p>
{questions}
</main>
</body>
</html>
"""

# A verdict's own message would ask for another try.
_REMARKS = {
    "right": "That is right.",
    "wrong": "That is not right. Follow the working, to find where yours parted from it.",
    "blank": "",
    "excused": "With your numbers this had no answer, so you have its points.",
    "outdated": (
        "This question's numbers were changed after you answered it, so it was not marked. "
        "Ask your teacher about it."
    ),
    "rounding": (
        "That is close, but it was rounded too far. It needed a fraction or three significant "
        "figures, and a whole number had to be exact."
    ),
    "unreadable": "That could not be read as an answer to this question.",
}


def feedback_zip(title: str, hand_ins: Sequence[MarkedHandIn]) -> bytes:
    buffer = io.BytesIO()
    taken: set[str] = set()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for hand_in in hand_ins:
            name = _file_name(hand_in.path, taken)
            taken.add(name.casefold())
            archive.writestr(name, feedback_html(title, hand_in))
    return buffer.getvalue()


def feedback_html(title: str, hand_in: MarkedHandIn) -> str:
    answers, pieces = iter(hand_in.answers), []
    for question in hand_in.questions:
        marked = [(part, next(answers)) for part in question.parts]
        pieces.append(question_heading(question, "h2"))
        if marked[0][1].outcome == "outdated":  # its text now has numbers that they never saw
            typed = ", ".join(typed_text(answer) or "nothing" for _, answer in marked)
            remark = f"<p>You typed: {escape(typed)}</p><p>{_REMARKS['outdated']}</p>"
            pieces.append(f'<section class="outdated">{remark}</section>')
        else:
            pieces.append(story_html(question))
            pieces += [_part_html(question, part, answer) for part, answer in marked]
    out_of = total_points(part.points for _, part in each_part(hand_in.questions))
    return _DOCUMENT.format(
        title=escape(title),
        student=escape(hand_in.student),
        score=_score_text(hand_in.score, out_of),
        questions="\n".join(pieces),
    )


def answer_text(answer: Fraction | float | bool) -> str:
    """'3/28 ≈ 0.107143', '0.0668072' or 'yes'."""
    if isinstance(answer, bool):
        return written(answer)
    return equals(answer, figures=6).removeprefix("= ").removeprefix("≈ ")


def _part_html(question: PosedQuestion, part: PosedPart, marked: MarkedAnswer) -> str:
    title, score = part_title(question, part), _score_text(marked.points, part.points)
    typed = f"<b>{escape(typed_text(marked))}</b>" if marked.typed.strip() else "nothing"
    pieces = [
        f"<h3>{title}: {score}</h3>" if title else f"<h3>{score}</h3>",
        markdown_html(part.text),
        f"<p>You typed: {typed}</p>",
    ]
    if remark := _remark_on(marked):
        pieces.append(f"<p>{escape(remark)}</p>")
    if marked.solution:
        steps = "".join(f"<li>{escape(step)}</li>" for step in marked.solution.steps)
        answer = answer_text(marked.solution.single_value)
        pieces.append(f"<p>The answer: <b>{answer}</b></p><ol>{steps}</ol>")
    return f'<section class="{marked.outcome}">{"".join(pieces)}</section>'


def _remark_on(marked: MarkedAnswer) -> str:
    if marked.mistake is None:
        return _REMARKS[marked.outcome]
    if marked.advice == NOT_A_CHANCE:
        return "That cannot be a chance, which is between 0 and 1. A percentage needs its % sign."
    remark = _REMARKS.get(marked.mistake, marked.advice)
    return f"{remark} This slip earns half the points." if marked.points else remark


def _score_text(points: int | float, out_of: int | float) -> str:
    return f"{decimal(points, POINT_PLACES)} of {points_text(out_of)}"


def _file_name(hand_in: PurePosixPath, taken: set[str]) -> str:
    """A name beside the hand-in's own, whose start is how Moodle and Canvas know the student."""
    path = PurePosixPath(*(part for part in from_own_folder(hand_in).parts if part != ".."))
    stem = str(path).removesuffix(".json").removesuffix(".txt")
    name, number = f"{stem}-feedback.html", 1
    while name.casefold() in taken:
        number += 1
        name = f"{stem}-feedback-{number}.html"
    return name
