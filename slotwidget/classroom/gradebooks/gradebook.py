"""Putting a class's scores into the CSV that Canvas, Moodle or the like exported."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from slotwidget.classroom.gradebooks.class_list import ClassList, identifies
from slotwidget.classroom.gradebooks.exported_table import ExportedTable
from slotwidget.common.errors import SlotError
from slotwidget.common.formatting import decimal
from slotwidget.common.frames import heading
from slotwidget.common.names import clean_name, name_key
from slotwidget.common.wording import listed, shown
from slotwidget.files import disk
from slotwidget.files.spreadsheets.cells import MOST_BYTES, Cell, Row, escape_formula

_LONGEST_HEADING = 300
_NO_MARK = ("", "-")  # Moodle writes a dash


class Score(NamedTuple):
    student: str  # as they typed it: a name, number, login or e-mail
    points: float
    file: str  # of the hand-in
    made: str  # the hand-in's time, written so that later times sort later


def fill_gradebook(
    scores: Sequence[Score], out_of: float, exported: object, out: object, column: object
) -> list[str]:
    """Write the filled copy, and give a line for each thing that needs a look."""
    name = clean_name(column, "The column's name", _LONGEST_HEADING)
    with disk.about_file(exported) as source:
        book = _Gradebook(ExportedTable(disk.read_bytes(source, MOST_BYTES)), name, out_of)
        book.enter(scores)
        data = book.table.to_bytes()
    with disk.about_file(out) as target:
        _refuse_overwriting(target, source)
        target.write_bytes(data)
    return book.problems


def _refuse_overwriting(target: Path, source: Path) -> None:
    if target.exists() and target.samefile(source):
        raise SlotError(
            "This is the exported gradebook, which is your way back if an import goes wrong. "
            "Give the filled one another name."
        )


class _Gradebook:
    """An exported table, with one column found or added for the scores."""

    def __init__(self, table: ExportedTable, name: str, out_of: float) -> None:
        self.table = table
        self.problems: list[str] = []
        self.header, *below = _rows_from_header(table.rows)
        # Canvas has this row under the headings. Its row of posting policies names nobody.
        self.maxima = next(
            (row for row in below if heading(row[0].text) == "points possible"), None
        )
        self.students = {row[0].row: row for row in below if row is not self.maxima}
        self.decimal_point = _decimal_point(table)
        if label := _find_heading(name, self.header):
            self._check_column(label, out_of)
            self.column = label.column
        else:
            self.column = self._add_column(name, out_of)

    def enter(self, scores: Sequence[Score]) -> None:
        for row, candidates in self._by_row(scores).items():
            *earlier, last = sorted(candidates, key=lambda score: score.made)
            for each in earlier:
                self.problems.append(
                    f"{each.file}: {each.student} and {last.student} are both row {row} of the "
                    f"gradebook, so the later hand-in, {last.file}, counts instead."
                )
            old = _text_in(self.students[row], self.column)
            new = self._written(last.points)
            if old not in _NO_MARK and not _spells(old, last.points):
                self.problems.append(
                    f"{last.file}: Row {row} of the gradebook had {shown(old)} for "
                    f"{last.student}, and now has {new}."
                )
            self.table.put(row, self.column, new)

    def _by_row(self, scores: Sequence[Score]) -> dict[int, list[Score]]:
        """The scores for each row. One that matches no row, or several, is a problem."""
        class_list = ClassList(self.header, list(self.students.values()))
        by_row = defaultdict(list)
        for score in scores:
            rows = class_list.rows_for(score.student)
            if len(rows) == 1:
                by_row[rows[0]].append(score)
            else:
                who = f"rows {listed(rows)} of" if rows else "nobody in"
                self.problems.append(
                    f"{score.file}: {score.student} matches {who} the gradebook. "
                    f"Enter the score, {self._written(score.points)}, by hand."
                )
        return by_row

    def _check_column(self, label: Cell, out_of: float) -> None:
        if identifies(label.text):
            raise label.error("This column says who the students are. Name another for the scores.")
        most = _text_in(self.maxima, label.column) if self.maxima else ""
        if most == "(read only)":
            raise label.error("Canvas works this column out itself. Name another for the scores.")
        if most and not _spells(most, out_of):
            self.problems.append(
                f"The gradebook has {label.text} out of {most}, but the worksheet is out of "
                f"{self._written(out_of)}. The scores were not scaled."
            )

    def _add_column(self, name: str, out_of: float) -> int:
        column = self.table.width + 1
        for row in self.students:
            self.table.put(row, column, "")
        self.table.put(self.header[0].row, column, escape_formula(name))
        if self.maxima:
            self.table.put(self.maxima[0].row, column, self._written(out_of))
        words = f" {heading(name)} "
        near = [cell.text for cell in self.header if words in f" {heading(cell.text)} "]
        if near:
            self.problems.append(
                f"A column was added for {name}. To fill {listed(map(repr, near), 'or')} instead, "
                "give its whole heading as the column."
            )
        return column

    def _written(self, points: float) -> str:
        """Points as this gradebook writes them, with no thousands mark."""
        return decimal(points, 6).replace(",", "").replace(".", self.decimal_point)


def _text_in(row: Row, column: int) -> str:
    return next((cell.text for cell in row if cell.column == column), "")


def _rows_from_header(rows: list[Row]) -> list[Row]:
    """The header and the rows below it, without any titles above."""
    for place, row in enumerate(rows):
        texts = [cell.text for cell in row if cell.text]
        is_a_title = len(texts) == 1 and len(row) > 1
        if not is_a_title and any(identifies(text) for text in texts):
            return rows[place:]
    raise SlotError(
        "No column says who the students are. Head one Student, ID, Login or Email, "
        "as Canvas and Moodle do."
    )


def _find_heading(name: str, header: Row) -> Cell | None:
    """The heading that is this name, or else is Canvas's or Moodle's form of it."""
    plain = re.escape(name_key(name))
    canvas = rf"{plain} \([0-9]+\)"  # Homework 2 (4711)
    moodle = rf"([^:]+: )?{plain} \(real\)"  # Assignment: Homework 2 (Real)
    for pattern in (plain, f"{canvas}|{moodle}"):
        found = [cell for cell in header if re.fullmatch(pattern, name_key(cell.text))]
        if len(found) > 1:
            raise SlotError(
                f"{name} could be {listed((repr(cell.text) for cell in found), 'or')}. "
                "Give one's whole heading as the column, or delete the other."
            )
        if found:
            return found[0]
    return None


def _decimal_point(table: ExportedTable) -> str:
    """The decimal point of a table's other marks, or else the one that goes with its separator."""
    for row in table.rows:
        for cell in row:
            if mark := re.fullmatch(r"[0-9]{1,3}([.,])[0-9]{1,2}", cell.text):
                return mark[1]
    return "," if table.separator == ";" else "."


def _spells(text: str, number: float) -> bool:
    digits = text.replace(",", ".")
    return bool(re.fullmatch(r"[0-9]+\.?[0-9]*", digits)) and float(digits) == number
