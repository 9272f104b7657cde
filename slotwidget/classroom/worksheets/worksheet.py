"""A worksheet, a student's paper and a class's marks: the public classes, which hold one another.

The examples open the homework.toml that the example of `load_worksheet` writes.
"""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from slotwidget.catalog.machine_keys import machine_to_keys
from slotwidget.classroom.faults import warn_of
from slotwidget.classroom.gradebooks.gradebook import Report, fill_gradebook
from slotwidget.classroom.gradebooks.placing import Score
from slotwidget.classroom.students import student_name
from slotwidget.classroom.worksheets.class_summary import plot_summaries, summarise
from slotwidget.classroom.worksheets.hand_ins import (
    hand_in_file_name,
    hand_in_to_json,
    latest_hand_ins,
    new_hand_in,
)
from slotwidget.classroom.worksheets.marking import (
    UNREADABLE_HEADINGS,
    UNREADABLE_TITLE,
    MarkedHandIn,
    mark_hand_ins,
    unreadable_answers,
)
from slotwidget.classroom.worksheets.question import (
    NO_ANSWERS,
    Question,
    points_text,
    solved,
    total_points,
)
from slotwidget.classroom.worksheets.varying import fingerprint, varied
from slotwidget.common.errors import SlotError, located
from slotwidget.common.formatting import decimal
from slotwidget.common.tables import html_table, html_text
from slotwidget.common.wording import counted, listed
from slotwidget.experiments.machine_givens import givens_of
from slotwidget.files import disk
from slotwidget.files.spreadsheets.cells import escape_formula
from slotwidget.machine.machine import Machine

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

FORMAT = 1
MOST_BYTES = disk.MEGABYTE

# A notebook typesets what follows $ or \ in a frame. `student_key` reads the wide forms as these.
_TO_WIDE_FORMS = str.maketrans("$\\", "\uff04\uff3c")


@dataclass(frozen=True, repr=False)
class Worksheet:
    """A teacher's questions: a `title`, `machine`, `vary`, `feedback` and `questions`.

    Each question has `ask`, `text`, `points` and `is_yes_or_no`. `load_worksheet` makes one, and
    its example writes the `homework.toml` that is used here.

    >>> print(sw.load_worksheet("homework.toml").questions[0].text)
    What is the chance that the pull wins?
    """

    title: str
    machine: Machine
    vary: tuple[str, ...]
    feedback: bool
    questions: tuple[Question, ...]
    _inputs: disk.Inputs = field(default_factory=dict, compare=False, kw_only=True)

    @property
    def out_of(self) -> int | float:
        """The points of all the questions.

        >>> sw.load_worksheet("homework.toml").out_of
        1
        """
        return total_points(question.points for question in self.questions)

    def paper(self, student: str | int) -> Paper:
        """One student's paper, the same on any computer. Case and stray spaces do not count.

        >>> sheet = sw.load_worksheet("homework.toml")
        >>> sheet.paper("Ann Lee").machine == sheet.paper(" ann  LEE").machine
        True
        """
        name = student_name(student)
        return Paper(self, name, varied(self.machine, self.vary, self.title, name))

    def save_student_copy(self, path: disk.PathLike) -> None:
        """Write the one file that students need. With feedback off, it holds no `ask`.

        >>> sw.load_worksheet("homework.toml").save_student_copy("for-students.toml")
        >>> sw.load_worksheet("for-students.toml")
        <Worksheet 'Homework 2': 1 question on 'Classic bandit'>
        """
        with disk.about_file(path) as file:
            if _is_teachers_worksheet(file):
                raise SlotError(
                    "This is a teacher's worksheet, which marking needs. "
                    "Give the students' copy another name."
                )
            disk.write_atomically(file, student_copy_text(self), self._inputs)

    def mark(self, folder_or_zip: disk.PathLike | Iterable[disk.PathLike]) -> Marks:
        """Mark every hand-in in a folder, a zip, a file or a list of those.

        A file that cannot be used is warned of, and the rest are marked.

        >>> sheet = sw.load_worksheet("homework.toml")
        >>> sheet.paper("s1234567").hand_in(["0.228"], "mine.json")
        >>> sheet.mark("mine.json")
        <Marks for 'Homework 2': 1 student, 0 problems>
        """
        marked = mark_class(self, folder_or_zip)
        warn_of(marked.problems, "hand-ins")
        return Marks(self, marked.hand_ins, marked.problems, _inputs=marked.inputs)

    def __repr__(self) -> str:
        size = counted(len(self.questions), "question")
        return f"<Worksheet {self.title!r}: {size} on {self.machine.name!r}>"

    def _repr_html_(self) -> str:
        rows = [
            (f"{number}. {question.text}", question.ask or "", question.points)
            for number, question in enumerate(self.questions, start=1)
        ]
        table = html_table(self.title, rows, ("Question", "Ask", "Points"))
        numbers = f"has their own {listed(self.vary)}" if self.vary else "has the same machine"
        feedback = "on" if self.feedback else "off"
        about = f"{self.machine.name}. Each student {numbers}. Feedback is {feedback}."
        return f"{table}<p>{html_text(about)}</p>"


@dataclass(frozen=True, repr=False)
class Paper:
    """A worksheet as one student gets it: the `worksheet`, the `student` and their own `machine`.

    `Worksheet.paper` makes one. In a notebook it shows the reels, the pay table and the questions,
    but no answer. The example of `load_worksheet` writes the `homework.toml` that is used here.

    >>> paper = sw.load_worksheet("homework.toml").paper(" s1234567 ")
    >>> paper.student, paper.machine.reels[0].weights
    ('s1234567', (3, 2, 2, 2, 3, 3))
    """

    worksheet: Worksheet
    student: str
    machine: Machine

    @property
    def answers(self) -> list[Fraction | float | bool]:
        """The exact answer to each question. A student's copy with feedback off has none.

        >>> sw.load_worksheet("homework.toml").paper("s1234567").answers
        [Fraction(73, 320)]
        """
        values = []
        for number, question in enumerate(self.worksheet.questions, start=1):
            with located(f"Question {number} on the paper of {self.student}"):
                values.append(solved(question, self.machine).single_value)
        return values

    def hand_in(self, typed: Sequence[str], path: disk.PathLike) -> None:
        """Write the file that the Hand in button downloads. Give "" for a question left blank.

        >>> sheet = sw.load_worksheet("homework.toml")
        >>> sheet.paper("s1234567").hand_in(["1/2"], "mine.json")
        >>> import json, pathlib
        >>> json.loads(pathlib.Path("mine.json").read_text())["answers"]
        [{'question': 'What is the chance that the pull wins?', 'typed': '1/2'}]
        """
        _, text = hand_in_file(self, typed)
        with disk.about_file(path) as file:
            disk.write_atomically(file, text, inputs_of(self.worksheet))

    def __repr__(self) -> str:
        return f"<Paper of {self.student!r} for {self.worksheet.title!r}>"

    def _repr_html_(self) -> str:
        title = html_text(f"{self.worksheet.title}: {self.student}")
        givens = ""
        for given in givens_of(self.machine):
            header, *rows = given["rows"]
            givens += html_table(given["title"], rows, header)
            givens += f"<p>{html_text(given['note'])}</p>"
        questions = "".join(
            f"<li>{html_text(question.text)} ({points_text(question.points)})</li>"
            for question in self.worksheet.questions
        )
        return f"<h3>{title}</h3>{givens}<ol>{questions}</ol>"


class Marks:
    """A class's marks for one `worksheet`. `problems` has a line for each file that needs a look.

    In a notebook they show a summary, and every answer that could not be read. `Worksheet.mark`
    makes them. The example of `load_worksheet` writes the `homework.toml` that is used here.

    >>> sheet = sw.load_worksheet("homework.toml")
    >>> sheet.paper("s1234567").hand_in(["1/2"], "mine.json")
    >>> sheet.mark("mine.json").problems
    []
    """

    def __init__(
        self,
        worksheet: Worksheet,
        scripts: list[MarkedHandIn],
        problems: list[str],
        *,
        _inputs: disk.Inputs | None = None,
    ) -> None:
        self.worksheet = worksheet
        self.problems = problems
        self._hand_ins = scripts
        self._inputs = _inputs or inputs_of(worksheet)

    def to_frame(self) -> pd.DataFrame:
        """A row for each student: `student`, `score`, `out_of`, then the points for `Q1`, `Q2`….

        A name that a spreadsheet would run as a formula gets an apostrophe before it.

        >>> sheet = sw.load_worksheet("homework.toml")
        >>> sheet.paper("s1234567").hand_in(["73/320"], "mine.json")
        >>> sheet.mark("mine.json").to_frame()
            student  score  out_of  Q1
        0  s1234567      1       1   1
        """
        import pandas as pd

        rows = []
        for hand_in in self._hand_ins:
            student = escape_formula(hand_in.student.translate(_TO_WIDE_FORMS))
            points = [answer.points for answer in hand_in.answers]
            rows.append([student, hand_in.score, self.worksheet.out_of, *points])
        questions = [f"Q{index + 1}" for index in range(len(self.worksheet.questions))]
        return pd.DataFrame(rows, columns=["student", "score", "out_of", *questions])

    def plot(self, ax: Axes | None = None) -> Axes:
        """The class's results on each question, with the commonest mistake. It names no student.

        >>> sheet = sw.load_worksheet("homework.toml")
        >>> sheet.paper("s1234567").hand_in(["247/320"], "mine.json")
        >>> sheet.mark("mine.json").plot().get_title("left")
        'Homework 2: how 1 student did'
        """
        if not self._hand_ins:
            raise SlotError("No hand-in was marked, so there is nothing to plot. See .problems.")
        summaries = summarise(self.worksheet.questions, self._hand_ins)
        return plot_summaries(self.worksheet.title, summaries, len(self._hand_ins), ax)

    def fill_gradebook(
        self, exported_csv: disk.PathLike, out_csv: disk.PathLike, column: str | None = None
    ) -> list[str]:
        """Copy a course's gradebook with the scores in one column, by default the title's.

        Every other cell is left as it was. It prints which column was filled, and who has no score.
        What needs a look, such as a hand-in that matches nobody, is warned of and handed back.

        >>> sheet = sw.load_worksheet("homework.toml")
        >>> sheet.paper("s1234567").hand_in(["73/320"], "mine.json")
        >>> with open("grades.csv", "w") as file:
        ...     print("Student,Login", "Ann Lee,s1234567", "Bo Chen,s7654321", sep="\\n", file=file)
        >>> sheet.mark("mine.json").fill_gradebook("grades.csv", "filled.csv")
        Added the column 'Homework 2', with scores out of 1, for 1 of 2 students.
        Left unchanged, with no marked hand-in: Bo Chen.
        []
        >>> with open("filled.csv") as file:
        ...     print(file.read())
        Student,Login,Homework 2
        Ann Lee,s1234567,1
        Bo Chen,s7654321,
        """
        marked = MarkedClass(self._hand_ins, self.problems, self._inputs)
        report = enter_scores(self.worksheet, marked, exported_csv, out_csv, column)
        _print_safely("\n".join(report.summary))
        warn_of(report.problems, "gradebook")
        return report.problems

    def __repr__(self) -> str:
        students = counted(len(self._hand_ins), "student")
        problems = counted(len(self.problems), "problem")
        return f"<Marks for {self.worksheet.title!r}: {students}, {problems}>"

    def _repr_html_(self) -> str:
        title = f"{self.worksheet.title}: {counted(len(self._hand_ins), 'student')}"
        if self._hand_ins:
            mean = sum(hand_in.score for hand_in in self._hand_ins) / len(self._hand_ins)
            title += f", with a mean of {decimal(mean, 1)} out of {decimal(self.worksheet.out_of)}"
        rows = [
            (each.label, each.right, each.wrong, each.blank, each.commonest_mistakes(2))
            for each in summarise(self.worksheet.questions, self._hand_ins)
        ]
        html = html_table(title, rows, ("Question", "Right", "Wrong", "Blank", "Mistakes"))
        if unreadable := unreadable_answers(self._hand_ins):
            html += html_table(UNREADABLE_TITLE, unreadable, UNREADABLE_HEADINGS)
        if self.problems:
            bullets = "".join(f"<li>{html_text(problem)}</li>" for problem in self.problems)
            html += f"<p><strong>{counted(len(self.problems), 'problem')}</strong></p>"
            html += f"<ul>{bullets}</ul>"
        return html


class MarkedClass(NamedTuple):
    hand_ins: list[MarkedHandIn]  # one for each student, in order of name
    problems: list[str]
    inputs: disk.Inputs


def inputs_of(sheet: Worksheet) -> disk.Inputs:
    """The files that a worksheet was loaded from, which nothing made from it may replace."""
    return sheet._inputs  # noqa: SLF001


def hand_in_file(paper: Paper, typed: Sequence[str]) -> tuple[str, str]:
    """The name and the text of the file that hands in a paper's typed answers."""
    sheet = paper.worksheet
    hand_in = new_hand_in(
        sheet.title, fingerprint(sheet.machine, sheet.vary), paper.student, sheet.questions, typed
    )
    return hand_in_file_name(hand_in), hand_in_to_json(hand_in)


def mark_class(sheet: Worksheet, places: object) -> MarkedClass:
    """Mark the hand-ins in some files, folders and zips, without warning of the problems."""
    if any(question.ask is None for question in sheet.questions):
        raise SlotError(NO_ANSWERS)
    problems: list[str] = []
    found: list[Path] = []
    latest = latest_hand_ins(
        places, sheet.title, fingerprint(sheet.machine, sheet.vary), problems, found
    )
    marked = mark_hand_ins(
        latest, sheet.questions, lambda student: sheet.paper(student).machine, problems
    )
    if not marked and not problems:
        problems.append("No files were given.")
    handed_in = dict.fromkeys(found, "among the files that were given to be marked")
    return MarkedClass(marked, problems, {**inputs_of(sheet), **handed_in})


def enter_scores(
    sheet: Worksheet, marked: MarkedClass, exported: object, out: object, column: str | None
) -> Report:
    """Write a gradebook's copy with a class's scores in it."""
    scores = [
        Score(each.student, each.score, each.file, each.made, each.uploader)
        for each in marked.hand_ins
    ]
    heading = sheet.title if column is None else column
    return fill_gradebook(scores, sheet.out_of, exported, out, heading, marked.inputs)


def student_copy_text(sheet: Worksheet) -> str:
    """The TOML of the one file that a class is given: the worksheet, with its machine inside."""
    import tomlkit

    machine = machine_to_keys(sheet.machine)
    if sheet.machine.rules:
        machine["paytable"] = tomlkit.string(sheet.machine.paytable + "\n", multiline=True)
    text = tomlkit.dumps(
        {
            "format": FORMAT,
            "title": sheet.title,
            "student_copy": True,
            "vary": sheet.vary,
            "feedback": sheet.feedback,
            "question": [_question_keys(each, sheet.feedback) for each in sheet.questions],
            "machine": machine,
        }
    )
    disk.check_size(len(text.encode()), MOST_BYTES)
    return text


def _question_keys(question: Question, feedback: bool) -> dict[str, object]:
    if feedback:
        return {"ask": question.ask, "text": question.text, "points": question.points}
    keys: dict[str, object] = {"text": question.text, "points": question.points}
    if question.is_yes_or_no:
        keys["yes_or_no"] = True
    return keys


def _print_safely(text: str) -> None:
    """Print text, even if the output's encoding lacks a letter of someone's name."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    print(text.encode(encoding, "replace").decode(encoding))


def _is_teachers_worksheet(file: Path) -> bool:
    """Whether writing over a file would lose the only record of what was asked."""
    try:
        text = disk.read_text(file, MOST_BYTES)
    except (SlotError, OSError):
        return False
    return bool(re.search(r"\bask *=", text)) and "student_copy" not in text
