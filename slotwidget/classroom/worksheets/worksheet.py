"""A teacher's questions about one machine."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from slotwidget.classroom.faults import warn_of
from slotwidget.classroom.worksheets.marking import mark_hand_ins
from slotwidget.classroom.worksheets.marks import Marks
from slotwidget.classroom.worksheets.paper import Paper
from slotwidget.classroom.worksheets.question import Question
from slotwidget.classroom.worksheets.scripts import total
from slotwidget.classroom.worksheets.student_copy import MOST_BYTES, student_copy_text
from slotwidget.classroom.worksheets.students import student_name
from slotwidget.classroom.worksheets.varying import varied
from slotwidget.common.errors import SlotError
from slotwidget.common.tables import html_table, html_text
from slotwidget.common.wording import counted, listed
from slotwidget.files import disk
from slotwidget.machine.machine import Machine


@dataclass(frozen=True, repr=False)
class Worksheet:
    """What `load_worksheet` gives: a `title`, `machine`, `vary`, `feedback` and `questions`.

    Each question has `ask`, `text`, `points` and `is_yes_or_no`.

    >>> with open("homework.toml", "w") as file:
    ...     _ = file.write('''format = 1
    ...         title = "Homework 2"
    ...         machine = "classic"
    ...         vary = ["weights"]
    ...         question = [{ask = "P(win)"}]''')
    >>> print(sw.load_worksheet("homework.toml").questions[0].text)
    What is the chance that the pull wins?
    """

    title: str
    machine: Machine
    vary: tuple[str, ...]
    feedback: bool
    questions: tuple[Question, ...]

    @property
    def out_of(self) -> int | float:
        """The points of all the questions.

        >>> with open("homework.toml", "w") as file:
        ...     _ = file.write('''format = 1
        ...         title = "Homework 2"
        ...         machine = "classic"
        ...         vary = ["weights"]
        ...         question = [{ask = "P(win)"}]''')
        >>> sw.load_worksheet("homework.toml").out_of
        1
        """
        return total(question.points for question in self.questions)

    def paper(self, student: str | int) -> Paper:
        """One student's paper, the same on any computer. Case and stray spaces do not count.

        >>> with open("homework.toml", "w") as file:
        ...     _ = file.write('''format = 1
        ...         title = "Homework 2"
        ...         machine = "classic"
        ...         vary = ["weights"]
        ...         question = [{ask = "P(win)"}]''')
        >>> sheet = sw.load_worksheet("homework.toml")
        >>> sheet.paper("Ann Lee").machine == sheet.paper(" ann  LEE").machine
        True
        """
        name = student_name(student)
        return Paper(self, name, varied(self.machine, self.vary, self.title, name))

    def save_student_copy(self, path: disk.PathLike) -> None:
        """Write the one file that students need. With feedback off, it holds no `ask`.

        >>> with open("homework.toml", "w") as file:
        ...     _ = file.write('''format = 1
        ...         title = "Homework 2"
        ...         machine = "classic"
        ...         vary = ["weights"]
        ...         question = [{ask = "P(win)"}]''')
        >>> sw.load_worksheet("homework.toml").save_student_copy("for-students.toml")
        >>> sw.load_worksheet("for-students.toml")
        <Worksheet 'Homework 2': 1 question on 'Classic bandit'>
        """
        with disk.about_file(path) as file:
            if _is_a_teachers(file):
                raise SlotError(
                    "This is a teacher's worksheet, which marking needs. "
                    "Give the students' copy another name."
                )
            disk.write_atomically(file, student_copy_text(self))

    def mark(self, folder_or_zip: disk.PathLike) -> Marks:
        """Mark every hand-in. A file that cannot be used is warned of, and the rest are marked.

        >>> with open("homework.toml", "w") as file:
        ...     _ = file.write('''format = 1
        ...         title = "Homework 2"
        ...         machine = "classic"
        ...         vary = ["weights"]
        ...         question = [{ask = "P(win)"}]''')
        >>> sheet = sw.load_worksheet("homework.toml")
        >>> sheet.paper("s1234567").hand_in(["0.228"], "mine.json")
        >>> sheet.mark("mine.json")
        <Marks for 'Homework 2': 1 student, 0 problems>
        """
        marks = Marks(self, *mark_hand_ins(self, folder_or_zip))
        warn_of(marks.problems, "hand-ins")
        return marks

    def __repr__(self) -> str:
        size = counted(len(self.questions), "question")
        return f"<Worksheet {self.title!r}: {size} on {self.machine.name!r}>"

    def _repr_html_(self) -> str:
        numbers = f"has their own {listed(self.vary)}" if self.vary else "has the same machine"
        about = (
            f"{self.machine.name}. Each student {numbers}. "
            f"Feedback is {'on' if self.feedback else 'off'}."
        )
        rows = [
            (f"{number}. {each.text}", each.ask or "", each.points)
            for number, each in enumerate(self.questions, start=1)
        ]
        return html_table(self.title, rows, ("Question", "Ask", "Points")) + (
            f"<p>{html_text(about)}</p>"
        )


def _is_a_teachers(file: Path) -> bool:
    """Whether writing here would lose the only record of what was asked."""
    with suppress(SlotError, OSError):
        text = disk.decode(disk.read_bytes(file, MOST_BYTES))
        return bool(re.search(r"\bask *=", text)) and "student_copy" not in text
    return False
