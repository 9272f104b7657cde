"""Putting a class's scores into the CSV that Canvas, Moodle or the like exported."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from slotwidget.classroom.gradebooks.class_list import ClassList, identifies
from slotwidget.classroom.gradebooks.exported_table import ExportedTable
from slotwidget.common.errors import SlotError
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
        _check_is_another(target, source)
        target.write_bytes(data)
    return book.problems


def _check_is_another(target: Path, source: Path) -> None:
    if target.exists() and target.samefile(source):
        raise SlotError(
            "This is the exported gradebook, which is your way back if an import goes wrong. "
            "Give the filled one another name."
        )


class _Gradebook:
    def __init__(self, table: ExportedTable, name: str, out_of: float) -> None:
        self.table, self.problems = table, list[str]()
        self.header, *below = _from_the_header(table.rows)
        # Canvas has this row under the headings. Its row of posting policies names nobody.
        self.maxima = next((r for r in below if heading(r[0].text) == "points possible"), None)
        self.students = {row[0].row: row for row in below if row is not self.maxima}
        self.point = _decimal_point(table)
        found = _column_called(name, self.header)
        self.column = self._check(found, out_of) if found else self._add(name, out_of)

    def enter(self, scores: Sequence[Score]) -> None:
        for row, claims in self._by_row(scores).items():
            *earlier, last = sorted(claims, key=lambda score: score.made)
            self.problems += [
                f"{each.file}: {each.student} and {last.student} are both row {row} of the "
                f"gradebook, so the later hand-in, {last.file}, counts instead."
                for each in earlier
            ]
            old = self._text_in(self.students[row])
            if old not in _NO_MARK and not _says(old, last.points):
                self.problems.append(
                    f"{last.file}: Row {row} of the gradebook had {shown(old)} for "
                    f"{last.student}, and now has {self._written(last.points)}."
                )
            self.table.put(row, self.column, self._written(last.points))

    def _by_row(self, scores: Sequence[Score]) -> dict[int, list[Score]]:
        people, by_row = ClassList(self.header, [*self.students.values()]), defaultdict(list)
        for score in scores:
            if len(rows := people.rows_for(score.student)) == 1:
                by_row[rows[0]].append(score)
            else:
                who = f"rows {listed(rows)} of" if rows else "nobody in"
                self.problems.append(
                    f"{score.file}: {score.student} matches {who} the gradebook. "
                    f"Enter the score, {self._written(score.points)}, by hand."
                )
        return by_row

    def _check(self, label: Cell, out_of: float) -> int:
        if identifies(label.text):
            raise label.error("This column says who the students are. Name another for the scores.")
        most = self._text_in(self.maxima, label.column) if self.maxima else ""
        if most == "(read only)":
            raise label.error("Canvas works this column out itself. Name another for the scores.")
        if most and not _says(most, out_of):
            self.problems.append(
                f"The gradebook has {label.text} out of {most}, but the worksheet is out of "
                f"{self._written(out_of)}. The scores were not scaled."
            )
        return label.column

    def _add(self, name: str, out_of: float) -> int:
        column = self.table.width + 1
        for row in self.students:
            self.table.put(row, column, "")
        self.table.put(self.header[0].row, column, escape_formula(name))
        if self.maxima:
            self.table.put(self.maxima[0].row, column, self._written(out_of))
        if near := [c.text for c in self.header if f" {heading(name)} " in f" {heading(c.text)} "]:
            self.problems.append(
                f"A column was added for {name}. To fill {listed(map(repr, near), 'or')} instead, "
                "give its whole heading as the column."
            )
        return column

    def _text_in(self, row: Row, column: int | None = None) -> str:
        return next((cell.text for cell in row if cell.column == (column or self.column)), "")

    def _written(self, score: float) -> str:
        return f"{score:.6f}".rstrip("0").rstrip(".").replace(".", self.point)


def _from_the_header(rows: list[Row]) -> list[Row]:
    for at, row in enumerate(rows):
        is_a_title = sum(bool(cell.text) for cell in row) == 1 < len(row)
        if not is_a_title and any(identifies(cell.text) for cell in row):
            return rows[at:]
    raise SlotError(
        "No column says who the students are. Head one Student, ID, Login or Email, "
        "as Canvas and Moodle do."
    )


def _column_called(name: str, header: Row) -> Cell | None:
    """The heading that is this name, or else is it as Canvas or Moodle dresses it."""
    plain = re.escape(name_key(name))
    for pattern in (plain, rf"{plain} \([0-9]+\)|([^:]+: )?{plain} \(real\)"):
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
    """The one that its other marks have or, failing those, that goes with its separator."""
    texts = (cell.text for row in table.rows for cell in row)
    decimals = (re.fullmatch(r"[0-9]{1,3}([.,])[0-9]{1,2}", text) for text in texts)
    return next((found[1] for found in decimals if found), "," if table.separator == ";" else ".")


def _says(text: str, number: float) -> bool:
    digits = text.replace(",", ".")
    return bool(re.fullmatch(r"[0-9]+\.?[0-9]*", digits)) and float(digits) == number
