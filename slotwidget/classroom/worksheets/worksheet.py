"""A worksheet, a student's paper and a class's marks: the public classes, which hold one another.

The examples open the homework.toml that the example of `load_worksheet` writes.
"""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, cast

from slotwidget.classroom.faults import warn_of
from slotwidget.classroom.gradebooks.gradebook import Report, fill_gradebook
from slotwidget.classroom.gradebooks.placing import Score
from slotwidget.classroom.students import student_name
from slotwidget.classroom.worksheets.class_summary import plot_summaries, summarise
from slotwidget.classroom.worksheets.exporting import (
    USUAL_VARIANTS,
    Exported,
    SheetToExport,
    write_export,
)
from slotwidget.classroom.worksheets.feedback import feedback_zip
from slotwidget.classroom.worksheets.hand_ins import (
    HandIn,
    check_attempt,
    hand_in_file_name,
    hand_in_to_json,
    latest_hand_ins,
    new_hand_in,
)
from slotwidget.classroom.worksheets.machine_sheet import MachineSheet, Question
from slotwidget.classroom.worksheets.mark_tables import details_frame, marks_html, scores_frame
from slotwidget.classroom.worksheets.marking import MarkedHandIn, Marker
from slotwidget.classroom.worksheets.matching import match_replies
from slotwidget.classroom.worksheets.paper_html import paper_html
from slotwidget.classroom.worksheets.posed import NO_ANSWERS, PosedQuestion, each_part, total_points
from slotwidget.classroom.worksheets.word_problems import WordProblem, WordProblemSheet
from slotwidget.common.errors import SlotError, located
from slotwidget.common.names import name_key
from slotwidget.common.tables import html_table, html_text
from slotwidget.common.wording import counted, listed, shown
from slotwidget.files import disk
from slotwidget.machine.machine import Machine

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

MOST_BYTES = disk.MEGABYTE


@dataclass(frozen=True, repr=False)
class Worksheet:
    """A teacher's questions: a `title`, `intro`, `feedback`, `half_for` and `questions`.

    In format 1 it has a `machine` and `vary`, and each question has `ask`, `text`, `points` and
    `is_yes_or_no`. In format 2 a question has `id`, `text`, `points` and `parts`, which have those.
    `load_worksheet` makes one, and its example writes the files that are used here.

    >>> print(sw.load_worksheet("homework.toml").questions[0].text)
    What is the chance that the pull wins?
    """

    title: str
    machine: Machine | None
    vary: tuple[str, ...]
    feedback: bool
    questions: tuple[Question, ...] | tuple[WordProblem, ...]
    intro: str = field(default="", kw_only=True)
    half_for: tuple[str, ...] = field(default=(), kw_only=True)
    _inputs: disk.Inputs = field(default_factory=dict, compare=False, kw_only=True)

    @property
    def out_of(self) -> int | float:
        """The points of all the questions.

        >>> sw.load_worksheet("homework.toml").out_of
        1
        """
        return total_points(question.points for question in self.questions)

    def paper(self, student: str | int, attempt: int = 1) -> Paper:
        """One student's paper, the same on any computer. A later attempt has fresh numbers.

        Case and stray spaces in the name do not count.

        >>> sheet = sw.load_worksheet("homework.toml")
        >>> sheet.paper("Ann Lee").machine == sheet.paper(" ann  LEE").machine
        True
        """
        name, attempt = student_name(student), check_attempt(attempt)
        with located(f"The paper of {name}"):
            questions = kind_of(self).pose(self.title, name, attempt)
        machine = next((each.machine for each in questions if each.machine), None)
        return Paper(self, name, machine, attempt=attempt, _questions=questions)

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

    def mark(
        self, folder_or_zip: disk.PathLike | Iterable[disk.PathLike], attempt: int = 1
    ) -> Marks:
        """Mark every hand-in of one attempt in a folder, a zip, a file or a list of those.

        A file that cannot be used, or is of another attempt, is warned of. The rest are marked.

        >>> sheet = sw.load_worksheet("homework.toml")
        >>> sheet.paper("s1234567").hand_in(["0.228"], "mine.json")
        >>> sheet.mark("mine.json")
        <Marks for 'Homework 2': 1 student, 0 problems>
        """
        marked = mark_class(self, folder_or_zip, attempt)
        warn_of(marked.problems, "hand-ins")
        return Marks(
            self, marked.hand_ins, marked.problems, _inputs=marked.inputs, _attempt=attempt
        )

    def export(self, path: disk.PathLike, to: str, variants: int = USUAL_VARIANTS) -> None:
        """Write a quiz that a course site sets and marks: `to` is "moodle" or "canvas".

        Moodle takes an .xml file, and Canvas a .zip. Each question gets up to so many `variants`,
        each with its working. It prints what was written, and warns of a variant with no answer.

        >>> sw.load_worksheet("problems.toml").export("bank.xml", to="moodle", variants=5)
        Question 1 (coins), 1 point: 5 variants.
        """
        exported = export_sheet(self, path, to, variants)
        _print_safely("\n".join(exported.summary))
        warn_of(exported.problems, "export")

    def __repr__(self) -> str:
        return f"<Worksheet {self.title!r}: {kind_of(self).size_in_words}>"

    def _repr_html_(self) -> str:
        kind = kind_of(self)
        rows = [(f"{x.label}. {x.text}", x.ask or "", x.points) for x in kind.headings()]
        table = html_table(self.title, rows, ("Question", "Ask", "Points"))
        about = f"{kind.numbers_in_words} Feedback is {'on' if self.feedback else 'off'}."
        return f"{table}<p>{html_text(about)}</p>"


@dataclass(frozen=True, repr=False)
class Paper:
    """A worksheet as one student gets it: the `worksheet`, the `student` and the `attempt`.

    `machine` is their own, of the first question that has one. `Worksheet.paper` makes a paper. In
    a notebook it shows the questions and their numbers, but no answer. The example of
    `load_worksheet` writes the files that are used here.

    >>> paper = sw.load_worksheet("homework.toml").paper(" s1234567 ")
    >>> paper.student, paper.machine.reels[0].weights
    ('s1234567', (3, 2, 2, 2, 3, 3))
    """

    worksheet: Worksheet
    student: str
    machine: Machine | None
    attempt: int = field(default=1, kw_only=True)
    _questions: tuple[PosedQuestion, ...] = field(default=(), compare=False, kw_only=True)

    @property
    def answers(self) -> list[Fraction | float | bool]:
        """The exact answer to each part, in order. A student's copy with feedback off has none.

        >>> sw.load_worksheet("homework.toml").paper("s1234567").answers
        [Fraction(73, 320)]
        """
        values = []
        for question, part in each_part(questions_on(self)):
            with located(f"Question {part.label} on the paper of {self.student}"):
                values.append(question.solution(part).single_value)
        return values

    @property
    def texts(self) -> list[str]:
        """What each part asks, as Markdown, with its question's text in front.

        >>> sw.load_worksheet("problems.toml").paper("s1234567").texts
        ['You toss 8 coins. What is the chance of just one head?']
        """
        return [question.whole_text(part) for question, part in each_part(questions_on(self))]

    def hand_in(self, typed: Sequence[str], path: disk.PathLike) -> None:
        """Write the file that the Hand in button downloads. Give "" for a part left blank.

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
        return f"<Paper of {self.student!r} for {titled(self.worksheet, self.attempt)!r}>"

    def _repr_html_(self) -> str:
        title = f"{titled(self.worksheet, self.attempt)}: {self.student}"
        return paper_html(title, self.worksheet.intro, questions_on(self))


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
        _attempt: int = 1,
    ) -> None:
        self.worksheet = worksheet
        self.problems = problems
        self._class = MarkedClass(scripts, problems, _inputs or inputs_of(worksheet), _attempt)

    def to_frame(self) -> pd.DataFrame:
        """A row for each student: `student`, `score`, `out_of`, then the points for `Q1`, `Q2a`….

        A name that a spreadsheet would run as a formula gets an apostrophe before it.

        >>> sheet = sw.load_worksheet("homework.toml")
        >>> sheet.paper("s1234567").hand_in(["73/320"], "mine.json")
        >>> sheet.mark("mine.json").to_frame()
            student  score  out_of  Q1
        0  s1234567      1       1   1
        """
        return scores_frame(kind_of(self.worksheet).headings(), self._class.hand_ins)

    def details(self) -> pd.DataFrame:
        """A row for every answer: `student`, `question`, `typed`, `answer`, `points`, `mistake`.

        Text that a spreadsheet would run as a formula gets an apostrophe before it.

        >>> sheet = sw.load_worksheet("homework.toml")
        >>> sheet.paper("s1234567").hand_in(["247/320"], "mine.json")
        >>> sheet.mark("mine.json").details()
            student question    typed  answer  points     mistake
        0  s1234567        1  247/320  73/320       0  complement
        """
        return details_frame(self._class.hand_ins)

    def save_feedback(self, path: disk.PathLike) -> None:
        """Write a zip with a web page for each student: their answers, slips and the working.

        It has the folders of the download that was marked, so that Moodle takes it back.

        >>> sheet = sw.load_worksheet("homework.toml")
        >>> sheet.paper("s1234567").hand_in(["247/320"], "mine.json")
        >>> sheet.mark("mine.json").save_feedback("feedback.zip")
        >>> import zipfile
        >>> zipfile.ZipFile("feedback.zip").namelist()
        ['mine-feedback.html']
        """
        write_feedback(self.worksheet, self._class, path)

    def plot(self, ax: Axes | None = None) -> Axes:
        """The class's results on each question, with the commonest mistake. It names no student.

        >>> sheet = sw.load_worksheet("homework.toml")
        >>> sheet.paper("s1234567").hand_in(["247/320"], "mine.json")
        >>> sheet.mark("mine.json").plot().get_title("left")
        'Homework 2: how 1 student did'
        """
        return plot_class(self.worksheet, self._class, ax)

    def fill_gradebook(
        self,
        exported_csv: disk.PathLike,
        out_csv: disk.PathLike,
        column: str | None = None,
        keep: str = "new",
    ) -> list[str]:
        """Copy a course's gradebook with the scores in one column, by default the title's.

        Every other cell is left as it was. It prints which column was filled, and who has no score.
        What needs a look, such as a hand-in that matches nobody, is warned of and handed back.
        With `keep="best"`, a higher mark that is already there stays.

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
        report = enter_scores(self.worksheet, self._class, exported_csv, out_csv, column, keep)
        _print_safely("\n".join(report.summary))
        warn_of(report.problems, "gradebook")
        return report.problems

    def __repr__(self) -> str:
        students = counted(len(self._class.hand_ins), "student")
        problems = counted(len(self.problems), "problem")
        title = titled(self.worksheet, self._class.attempt)
        return f"<Marks for {title!r}: {students}, {problems}>"

    def _repr_html_(self) -> str:
        title, headings = (
            titled(self.worksheet, self._class.attempt),
            kind_of(self.worksheet).headings(),
        )
        return marks_html(title, headings, self._class.hand_ins, self.problems)


class MarkedClass(NamedTuple):
    hand_ins: list[MarkedHandIn]  # one for each student, in order of name
    problems: list[str]
    inputs: disk.Inputs
    attempt: int


def kind_of(sheet: Worksheet) -> MachineSheet | WordProblemSheet:
    """A worksheet's questions, as the class that knows their format."""
    if sheet.machine is None:
        return WordProblemSheet(cast(tuple[WordProblem, ...], sheet.questions))
    return MachineSheet(sheet.machine, sheet.vary, cast(tuple[Question, ...], sheet.questions))


def questions_on(paper: Paper) -> tuple[PosedQuestion, ...]:
    return paper._questions  # noqa: SLF001


def inputs_of(sheet: Worksheet) -> disk.Inputs:
    """The files that a worksheet was loaded from, which nothing made from it may replace."""
    return sheet._inputs  # noqa: SLF001


def titled(sheet: Worksheet, attempt: int) -> str:
    """A worksheet's title, with the attempt if that is a resit."""
    return f"{sheet.title} (attempt {attempt})" if attempt > 1 else sheet.title


def check_has_answers(sheet: Worksheet) -> None:
    """Refuse a graded students' copy."""
    if any(heading.ask is None for heading in kind_of(sheet).headings()):
        raise SlotError(NO_ANSWERS)


def hand_in_file(paper: Paper, typed: Sequence[str]) -> tuple[str, str]:
    """The name and the text of the file that hands in a paper's typed answers."""
    title, questions = paper.worksheet.title, questions_on(paper)
    hand_in = new_hand_in(title, paper.student, paper.attempt, questions, typed)
    return hand_in_file_name(hand_in), hand_in_to_json(hand_in)


def mark_class(sheet: Worksheet, places: object, attempt: int) -> MarkedClass:
    """Mark the hand-ins in some files, folders and zips, without warning of the problems."""
    check_has_answers(sheet)
    paper_of = cache(partial(sheet.paper, attempt=check_attempt(attempt)))
    problems: list[str] = []
    found: list[Path] = []

    def check(hand_in: HandIn) -> None:
        if name_key(hand_in.title) != name_key(sheet.title):
            raise SlotError(f"It is for another worksheet, {shown(hand_in.title)}.")
        if hand_in.attempt != attempt:
            raise SlotError(
                f"It is attempt {hand_in.attempt} by {hand_in.student}, and attempt {attempt} is "
                f"being marked. If you set attempt {hand_in.attempt}, mark that one separately."
            )
        _check_its_numbers(hand_in, questions_on(paper_of(hand_in.student)))

    marker = Marker(sheet.half_for, problems)
    marked = [
        marker.mark(received, questions_on(paper_of(received.hand_in.student)))
        for received in latest_hand_ins(places, check, problems, found)
    ]
    if not marked and not problems:
        problems.append("No files were given.")
    handed_in = dict.fromkeys(found, "among the files that were given to be marked")
    return MarkedClass(marked, problems, {**inputs_of(sheet), **handed_in}, attempt)


def enter_scores(
    sheet: Worksheet,
    marked: MarkedClass,
    exported: object,
    out: object,
    column: str | None,
    keep: str,
) -> Report:
    """Write a gradebook's copy with a class's scores in it."""
    scores = [
        Score(each.student, each.score, each.file, each.made, each.uploader)
        for each in marked.hand_ins
    ]
    heading = sheet.title if column is None else column
    return fill_gradebook(scores, sheet.out_of, exported, out, heading, marked.inputs, keep)


def write_feedback(sheet: Worksheet, marked: MarkedClass, path: object) -> None:
    _check_some_were_marked(marked, "no feedback to give")
    with disk.about_file(path) as file:
        if file.suffix.lower() != ".zip":
            raise SlotError("The feedback is a zip, so its name must end in .zip.")
        content = feedback_zip(titled(sheet, marked.attempt), marked.hand_ins)
        disk.write_atomically(file, content, marked.inputs)


def export_sheet(sheet: Worksheet, path: object, to: object, variants: object) -> Exported:
    """Write a course site's file, without printing or warning."""
    check_has_answers(sheet)
    contents = SheetToExport(
        sheet.title, sheet.intro, sheet.feedback, sheet.half_for, kind_of(sheet), inputs_of(sheet)
    )
    return write_export(contents, path, to, variants)


def plot_class(sheet: Worksheet, marked: MarkedClass, ax: Axes | None = None) -> Axes:
    _check_some_were_marked(marked, "nothing to plot")
    summaries = summarise(kind_of(sheet).headings(), marked.hand_ins)
    return plot_summaries(titled(sheet, marked.attempt), summaries, len(marked.hand_ins), ax)


def student_copy_text(sheet: Worksheet) -> str:
    """The TOML of the one file that a class is given: the worksheet, with any machine inside."""
    import tomlkit

    keys = kind_of(sheet).to_keys(sheet.feedback)
    top = {"format": keys["format"], "title": sheet.title, "student_copy": True}
    if sheet.intro:
        top["intro"] = sheet.intro
    if sheet.half_for:
        top["half_for"] = sheet.half_for
    text = tomlkit.dumps(top | {"feedback": sheet.feedback} | keys)
    disk.check_size(len(text.encode()), MOST_BYTES)
    return text


def _check_its_numbers(hand_in: HandIn, questions: Sequence[PosedQuestion]) -> None:
    """Refuse a hand-in of which no answer is to a question as it now stands."""
    matched = match_replies(questions, hand_in.replies)
    if any(
        reply and not matched.is_outdated(question)
        for (question, _), reply in zip(each_part(questions), matched.replies, strict=True)
    ):
        return
    changed = [f"question {each.label} ({each.id})" for each in matched.outdated if each.id]
    if changed:
        difference = f"other numbers in {listed(changed)}"
    else:
        difference = "another machine or vary" if matched.outdated else "other questions"
    raise SlotError(
        f"{hand_in.student} answered a worksheet of this title with {difference}. "
        "Mark it with the worksheet as it was given out."
    )


def _check_some_were_marked(marked: MarkedClass, lack: str) -> None:
    if not marked.hand_ins:
        raise SlotError(f"No hand-in was marked, so there is {lack}. See .problems.")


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
