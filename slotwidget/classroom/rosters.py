"""A teacher's pandas tables, read by their labels and never by position."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING, Any

from slotwidget.common.errors import SlotError, warn
from slotwidget.common.frames import columns_of, heading
from slotwidget.common.wording import shown

if TYPE_CHECKING:
    import pandas as pd

STUDENT = ("student", "students", "name", "names", "student name", "full name", "pupil")
STUDENT_OR_INDEX = (*STUDENT, "index")  # `flat` gives that heading to an index with no name


def has_labels(table: pd.DataFrame | pd.Series[Any]) -> bool:
    """Whether the index says something, and is not just the numbers of the rows."""
    return any(table.index.names) or table.index.inferred_type not in ("integer", "empty")


def flat(frame: pd.DataFrame) -> pd.DataFrame:
    """A frame without its empty rows, and with any labels in its index as columns."""
    if has_labels(frame) and not set(frame.index.names) & set(frame.columns):
        frame = frame.reset_index(names=[name or "index" for name in frame.index.names])
    return frame.dropna(how="all")


def column(frame: pd.DataFrame, headings: Collection[str]) -> pd.Series[Any] | None:
    """The column with one of these headings, if there is one. Two are refused."""
    found = frame.loc[:, [heading(label) in headings for label in frame.columns]]
    if len(found.columns) > 1:
        raise SlotError(f"Only one of the columns {columns_of(found)} can be used. Drop the rest.")
    return None if found.columns.empty else found.iloc[:, 0].convert_dtypes()


def students_and(
    frame: pd.DataFrame, headings: Collection[str], what: str
) -> list[tuple[object, object]]:
    """Each student, with the cell under one of these headings or in the only other column."""
    names = column(frame, STUDENT_OR_INDEX)
    cells = column(frame, headings)
    if len(frame.columns) == 2:
        if names is None and cells is not None:
            names = _other_column(frame, cells)
        elif cells is None and names is not None:
            cells = _other_column(frame, names)
    if names is None or cells is None:
        raise SlotError(
            f"Which columns hold the students and their {what}s? The table has "
            f"{columns_of(frame)}. Rename two of them 'student' and {what!r}."
        )
    return list(zip(names, cells, strict=True))


def roster(students: object) -> object:
    """The names in a frame or a series. Anything else is handed back for checking."""
    import pandas as pd

    if isinstance(students, pd.DataFrame):
        return _name_column(flat(students))
    if not isinstance(students, pd.Series):
        return students
    names = students.dropna().convert_dtypes()
    labels_may_be_names = heading(names.index.name) in STUDENT or (
        names.index.inferred_type == "string" and names.dtype != "string"
    )
    if labels_may_be_names and heading(names.name) not in STUDENT:
        raise SlotError(
            f"Are the students this series' labels, {shown(list(names.index))}, or its values, "
            f"{shown(names.tolist())}? Pass its .index or its .values."
        )
    return names


def is_blank(cell: Any) -> bool:
    """Whether this is an empty cell, in any of the ways that pandas has of showing one."""
    import pandas as pd

    if isinstance(cell, str):
        return not cell.strip()
    return pd.isna(cell) is True  # of a list, isna gives an array


def _other_column(frame: pd.DataFrame, known: pd.Series[Any]) -> pd.Series[Any]:
    return frame.drop(columns=[known.name]).iloc[:, 0].convert_dtypes()


def _name_column(frame: pd.DataFrame) -> pd.Series[Any]:
    if (names := column(frame, STUDENT)) is not None:
        return names
    if len(frame.columns) != 1:
        raise SlotError(
            f"Which column holds the students' names? The table has {columns_of(frame)}. "
            "Pass just that one, or rename it 'student'."
        )
    label = frame.columns[0]
    if isinstance(label, str):
        warn(
            f"{shown(label)} was taken for a heading. If it is a student, read the list again "
            "with header=None."
        )
    return frame.iloc[:, 0].convert_dtypes()
