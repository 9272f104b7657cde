"""Putting a class's scores into the CSV that Canvas, Moodle or the like exported."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from slotwidget.classroom.gradebooks import sites
from slotwidget.classroom.gradebooks.class_list import ClassList, identifies
from slotwidget.classroom.gradebooks.exported_table import ExportedTable
from slotwidget.classroom.gradebooks.placing import Placing, Score
from slotwidget.common.checks import choice
from slotwidget.common.errors import SlotError
from slotwidget.common.formatting import count_text, decimal
from slotwidget.common.frames import heading
from slotwidget.common.names import clean_name
from slotwidget.common.wording import counted, listed, shown
from slotwidget.files import disk
from slotwidget.files.spreadsheets.cells import MOST_BYTES, Cell, Row, escape_formula

KEEP = ("new", "best")

_LONGEST_HEADING = 300
_NO_MARK = ("", "-")  # Moodle writes a dash


class Report(NamedTuple):
    summary: list[str]  # what was done, which is always said
    problems: list[str]  # what needs a look


def fill_gradebook(
    scores: Sequence[Score],
    out_of: float,
    exported: object,
    out: object,
    column: object,
    inputs: disk.Inputs,
    keep: object,
) -> Report:
    """Write the filled copy, but never over the export or the `inputs` that gave the scores."""
    name = clean_name(column, "The column's name", _LONGEST_HEADING)
    keeps_best = choice(keep, KEEP, "mark to keep") == "best"
    with disk.about_file(exported) as source:
        original = disk.read_bytes(source, MOST_BYTES)
        book = _Gradebook(ExportedTable(original), name, out_of)
        summary = book.enter(scores, keeps_best)
        data = book.table.to_bytes()
    with disk.about_file(out) as target:
        kept = {source: "the exported gradebook, which is your way back if an import goes wrong"}
        # An earlier filled copy may lie among the hand-ins, and is there to be replaced.
        if not _has_same_headings(target, original):
            kept = {**inputs, **kept}
        disk.write_atomically(target, data, kept)
    return Report(summary, book.problems)


def _has_same_headings(file: Path, gradebook: bytes) -> bool:
    if not file.is_file():
        return False
    first_line = next(line for line in gradebook.splitlines() if line.strip())
    with file.open("rb") as opened:
        return opened.read(len(first_line)) == first_line


class _Gradebook:
    """An exported table, with one column found or added for the scores."""

    def __init__(self, table: ExportedTable, name: str, out_of: float) -> None:
        self.table = table
        self.out_of = out_of
        self.problems: list[str] = []
        self.header, *below = _rows_from_header(table.rows)
        # Canvas has this row under the headings. Its row of posting policies names nobody.
        self.maxima = next((row for row in below if _is_points_possible(row)), None)
        self.rows = {row[0].row: row for row in below if row is not self.maxima}
        self.site = sites.site_of(self.header, has_points_possible=self.maxima is not None)
        self.class_list = ClassList(self.header, list(self.rows.values()), self.site)
        self.decimal_point = _decimal_point(table, self.site)
        found = sites.find_heading(name, self.header, self.site)
        self.is_added = found is None
        self.label = found or self._add_column(name)
        if found:
            self._check_column()
        if sites.is_ignored_on_import(self.label.text, self.site):
            self.problems.append(
                f"Canvas does not import a column named like its own totals, as "
                f"{self.label.text!r} is. Give the assignment and the column another name."
            )

    def enter(self, scores: Sequence[Score], keeps_best: bool) -> list[str]:
        """Put each score in its student's row, and say what was done."""
        placing = Placing(scores, self.class_list, self.problems)
        kept = []
        for row, score in placing.by_row.items():
            old = "" if self.is_added else _text_in(self.rows[row], self.label.column)
            new, old_points = self._written(score.points), _number_in(old)
            had = f"{score.file}: Row {row} of the gradebook had {shown(old)} for {score.student}"
            if old not in _NO_MARK and keeps_best:
                if old_points is None:
                    self.problems.append(
                        f"{had}, which is no number. It was left, in place of {new}."
                    )
                    continue
                if old_points >= score.points:
                    kept.append(self.class_list.names[row])
                    continue
            elif old not in _NO_MARK and old_points != score.points:
                self.problems.append(f"{had}, and now has {new}.")
            self.table.put(row, self.label.column, new)
        lines = self._about_column(placing)
        if kept:
            lines.append(f"Kept an earlier mark that was at least as good: {'; '.join(kept)}.")
        return lines + self._about_students(placing)

    def _about_column(self, placing: Placing) -> list[str]:
        verb = "Added" if self.is_added else "Filled"
        out_of = decimal(self.out_of, 6)
        students = counted(len(self.class_list.names), "student")
        lines = [
            f"{verb} the column {self.label.text!r}, with scores out of {out_of}, "
            f"for {count_text(len(placing.by_row))} of {students}."
        ]
        if self.site == "Moodle":
            lines.append(
                "Moodle's export gives no maximum, and a new activity's is 100. Set its Maximum "
                f"grade to {out_of} before you import, or full marks will be {out_of} of 100."
            )
        return lines

    def _about_students(self, placing: Placing) -> list[str]:
        """Lines that name everyone who got no score, and say if uploaders went unchecked."""
        absent, in_doubt = [], []
        for row, name in self.class_list.names.items():
            if row in placing.by_row:
                continue
            if row in placing.in_doubt:
                in_doubt.append(name)
            else:
                absent.append(name)
        lines = []
        if in_doubt:
            lines.append(f"Left unchanged, with a hand-in in doubt: {'; '.join(in_doubt)}.")
        if absent:
            lines.append(f"Left unchanged, with no marked hand-in: {'; '.join(absent)}.")
        uploaders = [score.uploader for score in placing.by_row.values() if score.uploader]
        if not self.class_list.has_names and not all(map(self.class_list.rows_of, uploaders)):
            lines.append("The gradebook has no names, so who uploaded each file was not checked.")
        return lines

    def _check_column(self) -> None:
        label = self.label
        if identifies(label.text):
            raise label.error("This column says who the students are. Name another for the scores.")
        most = self._maximum()
        if most == "(read only)":
            raise label.error("Canvas works this column out itself. Name another for the scores.")
        if most and _number_in(most) != self.out_of:
            out_of = decimal(self.out_of, 6)
            self.problems.append(
                f"The gradebook has {label.text} out of {most}, but the worksheet is out of "
                f"{out_of}. The scores were not scaled, so set the maximum to {out_of} on the "
                "course's site before you import them."
            )

    def _maximum(self) -> str:
        """The most that the gradebook says its column is worth, or "" if it does not say."""
        if self.maxima:
            return _text_in(self.maxima, self.label.column)
        if maxima := sites.headed(self.header, sites.MAXIMUM_GRADE):
            texts = (_text_in(row, maxima.column) for row in self.rows.values())
            return next((text for text in texts if text), "")
        return sites.stated_maximum(self.label.text)

    def _add_column(self, name: str) -> Cell:
        """Add a column at the end, or before the one with which Brightspace ends each line."""
        last = sites.headed(self.header, sites.END_OF_LINE)
        column = last.column if last else self.table.width + 1
        out_of = self._written(self.out_of)
        label = Cell(sites.new_heading(name, out_of, self.site), self.header[0].row, column)
        self.table.insert(label.row, column, escape_formula(label.text))
        for row in self.rows:
            self.table.insert(row, column, "")
        if self.maxima:
            self.table.insert(self.maxima[0].row, column, out_of)
        words = f" {heading(name)} "
        near = [cell.text for cell in self.header if words in f" {heading(cell.text)} "]
        if near:
            self.problems.append(
                f"A column was added for {name}. To fill {listed(map(repr, near), 'or')} instead, "
                "give its whole heading as the column."
            )
        return label

    def _written(self, points: float) -> str:
        """Points as this gradebook writes them, with no thousands mark."""
        return decimal(points, 6).replace(",", "").replace(".", self.decimal_point)


def _is_points_possible(row: Row) -> bool:
    return any(cell.text.casefold().rstrip(":") == "points possible" for cell in row)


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


def _decimal_point(table: ExportedTable, site: sites.Site) -> str:
    """The decimal point of a table's other marks, or else the one that goes with its separator."""
    if site in ("Moodle", "Moodle's grading worksheet"):
        return "."  # a comma stops an import in English, and a point works in any language
    for row in table.rows:
        for cell in row:
            if mark := re.fullmatch(r"[0-9]{1,3}([.,])[0-9]{1,2}", cell.text):
                return mark[1]
    return "," if table.separator == ";" else "."


def _number_in(text: str) -> float | None:
    digits = text.replace(",", ".")
    return float(digits) if re.fullmatch(r"[0-9]+\.?[0-9]*", digits) else None
