"""Deciding whose row each score goes in, from the name that was typed and from who uploaded it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from slotwidget.classroom.gradebooks.class_list import ClassList
from slotwidget.classroom.uploaders import Uploader
from slotwidget.common.formatting import decimal
from slotwidget.common.wording import listed


class Score(NamedTuple):
    student: str  # as they typed it: a name, number, login or e-mail
    points: float
    file: str  # of the hand-in
    made: str  # the hand-in's time, written so that later times sort later
    uploader: Uploader | None


class Placing:
    """The score that counts in each row. Any other score gets a line in `problems`."""

    def __init__(self, scores: Sequence[Score], class_list: ClassList, problems: list[str]) -> None:
        self._class_list = class_list
        self._problems = problems
        self.in_doubt: set[int] = set()  # the rows that a score which was left out may belong in
        candidates = defaultdict(list)
        for score in scores:
            row = self._row_for(score)
            if row is not None:
                candidates[row].append(score)
        self.by_row: dict[int, Score] = {}
        for row, rivals in candidates.items():
            if own := self._without_other_peoples(row, rivals):
                self.by_row[row] = self._latest(row, own)

    def _row_for(self, score: Score) -> int | None:
        typed = self._class_list.rows_for(score.student)
        if score.uploader is None:
            return self._only_row(score, typed)
        uploaded = self._class_list.rows_of(score.uploader)
        if not uploaded:
            return self._row_for_unknown_uploader(score, score.uploader, typed)
        if both := [row for row in typed if row in uploaded]:
            return self._only_row(score, both)
        if typed:
            self._leave_out(
                score,
                uploaded,
                f"It was uploaded by {self._who(uploaded)}, but the name in it, {score.student}, "
                f"is that of {self._who(typed)}.",
            )
            return None
        fault = f"{score.student} matches nobody in the gradebook"
        if len(uploaded) > 1:
            reason = f"{fault}, and its uploader could be {self._who(uploaded)}."
            self._leave_out(score, uploaded, reason)
            return None
        self._report(score, f"{fault}, so it counts for its uploader, {self._who(uploaded)}.")
        return uploaded[0]

    def _row_for_unknown_uploader(
        self, score: Score, uploader: Uploader, typed: list[int]
    ) -> int | None:
        """A number that is missing is somebody else's, but a name may just be spelt otherwise."""
        if typed and self._class_list.has_numbers_of(uploader):
            self._leave_out(
                score,
                [],
                f"It was uploaded by {uploader}, who is not in the gradebook, but the name in it, "
                f"{score.student}, is that of {self._who(typed)}.",
            )
            return None
        row = self._only_row(score, typed)
        if row is not None and self._class_list.has_names:
            self._report(
                score,
                f"No name in the gradebook is that of its uploader, {uploader}. "
                f"Check that this is {self._who(typed)}.",
            )
        return row

    def _only_row(self, score: Score, rows: list[int]) -> int | None:
        if len(rows) == 1:
            return rows[0]
        who = f"rows {listed(rows)} of" if rows else "nobody in"
        self.in_doubt.update(rows)
        self._report(
            score,
            f"{score.student} matches {who} the gradebook. "
            f"Enter the score, {decimal(score.points, 6)}, by hand.",
        )
        return None

    def _without_other_peoples(self, row: int, scores: list[Score]) -> list[Score]:
        """If several people uploaded a row's scores, keep only those known to be its student's."""
        uploaders = dict.fromkeys(score.uploader for score in scores if score.uploader)
        if len(uploaders) < 2:
            return scores
        own = []
        for score in scores:
            if score.uploader and self._class_list.rows_of(score.uploader) == [row]:
                own.append(score)
            else:
                reason = f"{listed(uploaders)} each uploaded a hand-in as {self._who([row])}."
                self._leave_out(score, [row], reason)
        return own

    def _latest(self, row: int, scores: list[Score]) -> Score:
        *earlier, last = sorted(scores, key=lambda score: score.made)
        for score in earlier:
            self._report(
                score,
                f"{score.student} and {last.student} are both row {row} of the gradebook, so the "
                f"later hand-in, {last.file}, counts instead.",
            )
        return last

    def _leave_out(self, score: Score, rows: list[int], reason: str) -> None:
        self.in_doubt.update(rows)
        self._report(
            score,
            f"{reason} Its score, {decimal(score.points, 6)}, was not entered. "
            "Find out whose work it is, and enter it by hand.",
        )

    def _report(self, score: Score, problem: str) -> None:
        self._problems.append(f"{score.file}: {problem}")

    def _who(self, rows: list[int]) -> str:
        """'Ann Lee (row 3)'."""
        return listed((f"{self._class_list.names[row]} (row {row})" for row in rows), "or")
