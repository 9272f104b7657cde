"""A class's marks for one worksheet."""

from __future__ import annotations

from typing import TYPE_CHECKING

from slotwidget.classroom.faults import warn_of
from slotwidget.classroom.worksheets.gradebook import fill_gradebook
from slotwidget.classroom.worksheets.marks_plot import plot_marks
from slotwidget.classroom.worksheets.scripts import Script
from slotwidget.classroom.worksheets.tallies import tallies
from slotwidget.common.formatting import decimal
from slotwidget.common.tables import html_table, html_text
from slotwidget.common.wording import counted
from slotwidget.files import disk
from slotwidget.files.game_file import _as_text

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

    from slotwidget.classroom.worksheets.worksheet import Worksheet

# A notebook typesets what follows these in a frame. `student_key` reads the wide forms as the same.
_NOT_MATHS = str.maketrans("$\\", "\uff04\uff3c")


class Marks:
    """What `Worksheet.mark` gives. `problems` has a line for each file that needs a look.

    >>> with open("homework.toml", "w") as file:
    ...     _ = file.write('''format = 1
    ...         title = "Homework 2"
    ...         machine = "classic"
    ...         vary = ["weights"]
    ...         question = [{ask = "P(win)"}]''')
    >>> sheet = sw.load_worksheet("homework.toml")
    >>> sheet.paper("s1234567").hand_in(["1/2"], "mine.json")
    >>> sheet.mark("mine.json").problems
    []
    """

    def __init__(self, worksheet: Worksheet, scripts: list[Script], problems: list[str]) -> None:
        self.worksheet, self.problems, self._scripts = worksheet, problems, scripts

    def to_frame(self) -> pd.DataFrame:
        """A row for each student: `student`, `score`, `out_of`, then the points for `Q1`, `Q2`….

        A name that a spreadsheet would run as a formula gets an apostrophe before it.

        >>> with open("homework.toml", "w") as file:
        ...     _ = file.write('''format = 1
        ...         title = "Homework 2"
        ...         machine = "classic"
        ...         vary = ["weights"]
        ...         question = [{ask = "P(win)"}]''')
        >>> sheet = sw.load_worksheet("homework.toml")
        >>> sheet.paper("s1234567").hand_in(["73/320"], "mine.json")
        >>> sheet.mark("mine.json").to_frame()
            student  score  out_of  Q1
        0  s1234567      1       1   1
        """
        import pandas as pd

        numbers = range(1, len(self.worksheet.questions) + 1)
        rows = [
            [
                _as_text(script.student.translate(_NOT_MATHS)),
                script.score,
                self.worksheet.out_of,
                *(result.points for result in script.results),
            ]
            for script in self._scripts
        ]
        return pd.DataFrame(
            rows, columns=["student", "score", "out_of", *(f"Q{n}" for n in numbers)]
        )

    def plot(self, ax: Axes | None = None) -> Axes:
        """How the class did on each question, and its commonest mistakes. It names no student.

        >>> with open("homework.toml", "w") as file:
        ...     _ = file.write('''format = 1
        ...         title = "Homework 2"
        ...         machine = "classic"
        ...         vary = ["weights"]
        ...         question = [{ask = "P(win)"}]''')
        >>> sheet = sw.load_worksheet("homework.toml")
        >>> sheet.paper("s1234567").hand_in(["247/320"], "mine.json")
        >>> sheet.mark("mine.json").plot().get_title("left")
        'Homework 2: how 1 student did'
        """
        return plot_marks(self.worksheet, self._scripts, ax)

    def fill_gradebook(
        self, exported_csv: disk.PathLike, out_csv: disk.PathLike, column: str | None = None
    ) -> list[str]:
        """Copy a course's gradebook with the scores in one column, by default the title's.

        Every other cell is left as it was. What needs a look, such as a hand-in that matches
        nobody, is warned of and handed back.

        >>> with open("homework.toml", "w") as file:
        ...     _ = file.write('''format = 1
        ...         title = "Homework 2"
        ...         machine = "classic"
        ...         vary = ["weights"]
        ...         question = [{ask = "P(win)"}]''')
        >>> sheet = sw.load_worksheet("homework.toml")
        >>> sheet.paper("s1234567").hand_in(["73/320"], "mine.json")
        >>> with open("grades.csv", "w") as file:
        ...     print("Student,Login", "Ann Lee,s1234567", "Bo Chen,s7654321", sep="\\n", file=file)
        >>> sheet.mark("mine.json").fill_gradebook("grades.csv", "filled.csv")
        []
        >>> with open("filled.csv") as file:
        ...     print(file.read())
        Student,Login,Homework 2
        Ann Lee,s1234567,1
        Bo Chen,s7654321,
        """
        heading = self.worksheet.title if column is None else column
        problems = fill_gradebook(
            self._scripts, self.worksheet.out_of, exported_csv, out_csv, heading
        )
        warn_of(problems, "gradebook")
        return problems

    def __repr__(self) -> str:
        students, problems = len(self._scripts), len(self.problems)
        sizes = f"{counted(students, 'student')}, {counted(problems, 'problem')}"
        return f"<Marks for {self.worksheet.title!r}: {sizes}>"

    def _repr_html_(self) -> str:
        title = f"{self.worksheet.title}: {counted(len(self._scripts), 'student')}"
        if self._scripts:
            mean = sum(script.score for script in self._scripts) / len(self._scripts)
            title += f", with a mean of {decimal(mean, 1)} out of {decimal(self.worksheet.out_of)}"
        rows = [
            (each.label, each.right, each.wrong, each.blank, "; ".join(each.commonest))
            for each in tallies(self.worksheet.questions, self._scripts)
        ]
        table = html_table(title, rows, ("Question", "Right", "Wrong", "Blank", "Mistakes"))
        problems = "".join(f"<li>{html_text(problem)}</li>" for problem in self.problems)
        heading = f"<p><strong>{counted(len(self.problems), 'problem')}</strong></p>"
        return table + f"{heading}<ul>{problems}</ul>" * bool(problems)
