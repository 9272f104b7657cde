"""Finding a student's row in a gradebook, by number, login, e-mail or name."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from slotwidget.classroom.rosters import STUDENT
from slotwidget.classroom.students import student_key
from slotwidget.common.frames import heading
from slotwidget.files.spreadsheets.cells import Row

# A whole heading, so that the marks under "Random number quiz" are not taken for students' numbers.
_IDENTIFIER = re.compile(
    r"(\w+ ){0,2}((s|u|net|user|student|org ?defined) ?)?(id|login|user ?name|e ?mail)"
    r"( ?(address|adresse|name|number|nummer|no))?|"
    r"((student|candidate|exam|reg\w*|matri\w*|roll) ?)?(number|nummer|no|nr)|"
    r"user|mail|numéro d identification|adresse de courriel|número de id|dirección de correo"
)
_FIRST_NAMES = ("first name", "firstname", "given name", "forename")
_LAST_NAMES = ("last name", "lastname", "family name", "surname")
_NAME_PARTS = _FIRST_NAMES + _LAST_NAMES


def identifies(label: str) -> bool:
    """Whether a column with this heading says who a student is."""
    words = heading(label)
    return words in STUDENT or words in _NAME_PARTS or bool(_IDENTIFIER.fullmatch(words))


class ClassList:
    """The students of a gradebook, by every column that says who they are."""

    def __init__(self, header: Row, rows: Sequence[Row]) -> None:
        row_numbers = [row[0].row for row in rows]
        self._columns = [
            _IdentifyingColumn(row_numbers, texts) for texts in _identifying_texts(header, rows)
        ]

    def rows_for(self, student: str) -> list[int]:
        """Every row that could be a student's. One person's number may be another's login."""
        key = student_key(student)
        return sorted({row for column in self._columns for row in column.rows_for(key)})


class _IdentifyingColumn:
    def __init__(self, row_numbers: Sequence[int], texts: Sequence[str]) -> None:
        self._keys = {row: student_key(text) for row, text in zip(row_numbers, texts, strict=True)}
        self._by_loose_key: dict[str, list[int]] = defaultdict(list)
        for row, key in self._keys.items():
            if key:
                self._by_loose_key[_loose_key(key)].append(row)

    def rows_for(self, key: str) -> list[int]:
        """The rows that match a student's key exactly or, failing any, loosely."""
        near = self._by_loose_key.get(_loose_key(key), [])
        exact = [row for row in near if self._keys[row] == key]
        if exact:
            return exact
        if "@" in key:  # an address fits a login, but not an address somewhere else
            return [row for row in near if "@" not in self._keys[row]]
        return near


def _identifying_texts(header: Row, rows: Sequence[Row]) -> Iterator[list[str]]:
    """The texts of each identifying column. First and last names count only together."""
    name_parts = []
    for label, *cells in zip(header, *rows, strict=True):
        texts = [cell.text for cell in cells]
        if heading(label.text) in _NAME_PARTS:
            name_parts.append(texts)
        elif identifies(label.text):
            yield texts
    if len(name_parts) > 1:
        yield [" ".join(parts) for parts in zip(*name_parts, strict=True)]


def _loose_key(key: str) -> str:
    """A key shared by '00123', '123.0' and '123@uni.edu', or by 'lee, ann' and 'ann lee'."""
    local = key.partition("@")[0]
    if number := re.fullmatch(r"0*([0-9]+)(\.0+)?", local.replace(" ", "")):
        return number[1]
    return " ".join(sorted(local.replace(",", " ").split()))
