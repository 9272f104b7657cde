"""A worksheet, as a widget."""

from functools import partial
from os import PathLike

from slotwidget.classroom.worksheets.worksheet import Worksheet
from slotwidget.classroom.worksheets.worksheet_file import load_worksheet
from slotwidget.common.wording import counted
from slotwidget.play.game import Game
from slotwidget.screens.bundles import bundle
from slotwidget.screens.worksheet_screen import WorksheetScreen
from slotwidget.widgets.bridge import GameWidget
from slotwidget.widgets.still import prompt_still
from slotwidget.widgets.traits import Published, Setting


class WorksheetWidget(GameWidget[WorksheetScreen, Game]):
    """A student's own paper: the questions, any machine that they use, and a Hand in button.

    Args:
        sheet: A Worksheet, or the path of one.
        student: Their name or number. Without it, the widget asks.
        attempt: 2 for a resit, which has fresh numbers, and so on.

    The browser keeps what is typed, by worksheet, student and question. The example of
    `load_worksheet` writes the `homework.toml` that is used here.

    >>> sw.WorksheetWidget("homework.toml", student="s1234567")
    <WorksheetWidget 'Homework 2' for 's1234567'>
    """

    _esm = bundle("worksheet.js")

    student = Setting("Whose paper is on show; None until they have said.")
    question = Setting("The question on the Ask tab, which shows if there is feedback.")
    animate = Setting("Whether the reels spin, or just show the result.")

    _description = Published()
    _sheet = Published()

    def __init__(
        self, sheet: Worksheet | str | PathLike[str], student: str | None = None, attempt: int = 1
    ) -> None:
        sheet = sheet if isinstance(sheet, Worksheet) else load_worksheet(sheet)
        super().__init__(partial(WorksheetScreen, sheet, attempt=attempt), {"student": student})

    @property
    def game(self) -> Game:
        """The game in play, on this student's machine.

        >>> sw.WorksheetWidget("homework.toml", student="s1234567").game.pulls
        0
        """
        return self._game

    def __repr__(self) -> str:
        whose = f" for {self.student!r}" if self.student else ""
        return f"<WorksheetWidget {self._screen.sheet.title!r}{whose}>"

    def _still(self) -> str:
        sheet = self._screen.sheet
        return prompt_still(sheet.title, f"{counted(len(sheet.questions), 'question')}.")
