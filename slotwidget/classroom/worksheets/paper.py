"""A worksheet as one student gets it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from slotwidget.classroom.exercises.givens import givens_of
from slotwidget.classroom.worksheets.hand_ins import hand_in_file
from slotwidget.classroom.worksheets.question import solved
from slotwidget.common.errors import located
from slotwidget.common.tables import html_table, html_text
from slotwidget.files import disk
from slotwidget.machine.machine import Machine

if TYPE_CHECKING:
    from slotwidget.classroom.worksheets.worksheet import Worksheet


@dataclass(frozen=True, repr=False)
class Paper:
    """What `Worksheet.paper` gives: the `worksheet`, the `student` and their own `machine`.

    In a notebook it shows the reels, the pay table and the questions, but no answer.

    >>> with open("homework.toml", "w") as file:
    ...     _ = file.write('''format = 1
    ...         title = "Homework 2"
    ...         machine = "classic"
    ...         vary = ["weights"]
    ...         question = [{ask = "P(win)"}]''')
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

        >>> with open("homework.toml", "w") as file:
        ...     _ = file.write('''format = 1
        ...         title = "Homework 2"
        ...         machine = "classic"
        ...         vary = ["weights"]
        ...         question = [{ask = "P(win)"}]''')
        >>> sw.load_worksheet("homework.toml").paper("s1234567").answers
        [Fraction(73, 320)]
        """
        values = []
        for number, question in enumerate(self.worksheet.questions, start=1):
            with located(f"Question {number} on the paper of {self.student}"):
                values.append(solved(question, self.machine).value)
        return values

    def hand_in(self, typed: Sequence[str], path: disk.PathLike) -> None:
        """Write what the Hand in button downloads. Give "" for a question with no answer.

        >>> with open("homework.toml", "w") as file:
        ...     _ = file.write('''format = 1
        ...         title = "Homework 2"
        ...         machine = "classic"
        ...         vary = ["weights"]
        ...         question = [{ask = "P(win)"}]''')
        >>> sheet = sw.load_worksheet("homework.toml")
        >>> sheet.paper("s1234567").hand_in(["1/2"], "mine.json")
        >>> import json, pathlib
        >>> json.loads(pathlib.Path("mine.json").read_text())["answers"]
        [{'question': 'What is the chance that the pull wins?', 'typed': '1/2'}]
        """
        _, text = hand_in_file(self, typed)
        with disk.about_file(path) as file:
            disk.write_atomically(file, text)

    def __repr__(self) -> str:
        return f"<Paper of {self.student!r} for {self.worksheet.title!r}>"

    def _repr_html_(self) -> str:
        givens = "".join(
            html_table(given["title"], given["rows"][1:], given["rows"][0])
            + f"<p>{html_text(given['note'])}</p>"
            for given in givens_of(self.machine)
        )
        questions = "".join(
            f"<li>{html_text(each.text)} ({each.points:g} point{'s' * (each.points != 1)})</li>"
            for each in self.worksheet.questions
        )
        title = html_text(f"{self.worksheet.title}: {self.student}")
        return f"<h3>{title}</h3>{givens}<ol>{questions}</ol>"
