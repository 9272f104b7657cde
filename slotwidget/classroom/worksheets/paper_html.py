"""A paper as plain HTML, for a notebook's output, a feedback file and a course site's question."""

from collections.abc import Sequence

from slotwidget.classroom.worksheets.posed import PosedPart, PosedQuestion, points_text
from slotwidget.common.markup import markdown_html
from slotwidget.common.tables import html_table, html_text


def paper_html(title: str, intro: str, questions: Sequence[PosedQuestion]) -> str:
    """The questions, with no answer."""
    pieces = [f"<h3>{html_text(title)}</h3>", markdown_html(intro)]
    for question in questions:
        pieces += [question_heading(question, "h4"), story_html(question)]
        for part in question.parts:
            heading = f"<strong>{part_title(question, part)}</strong> [{points_text(part.points)}]"
            pieces += [f"<p>{heading}</p>", markdown_html(part.text)]
    return "".join(pieces)


def story_html(question: PosedQuestion) -> str:
    """All that a question's parts share: its text, and any tables that they need."""
    pieces = [markdown_html(question.text)]
    for given in question.givens:
        header, *rows = given["rows"]
        pieces.append(html_table(given["title"], rows, header if any(header) else ()))
        if given["note"]:
            pieces.append(f"<p>{html_text(given['note'])}</p>")
    return "".join(pieces)


def question_heading(question: PosedQuestion, tag: str) -> str:
    return f"<{tag}>Question {question.label}</{tag}>" if question.label else ""


def part_title(question: PosedQuestion, part: PosedPart) -> str:
    """'(a)' under a question's heading, 'Question 3' if there is none, or "" for an only part."""
    if not question.label:
        return f"Question {part.label}"
    letter = part.label.removeprefix(question.label)
    return f"({letter})" if letter else ""
