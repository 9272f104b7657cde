"""Which row of a gradebook a student means by what they typed: a number, login, e-mail or name."""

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


def identifies(label: str) -> bool:
    """Whether a column with this heading says who a student is."""
    words = heading(label)
    return words in (*STUDENT, *_FIRST_NAMES, *_LAST_NAMES) or bool(_IDENTIFIER.fullmatch(words))


class ClassList:
    def __init__(self, header: Row, rows: Sequence[Row]) -> None:
        self._columns = [
            _Column({row[0].row: text for row, text in zip(rows, texts, strict=True)})
            for texts in _identities(header, rows)
        ]

    def rows_for(self, student: str) -> list[int]:
        """Every row that it could be. One person's number may be another's in another column."""
        key = student_key(student)
        return sorted({row for column in self._columns for row in column.rows_for(key)})


class _Column:
    def __init__(self, texts: dict[int, str]) -> None:
        self._exact, self._loose = defaultdict(list), defaultdict(list)
        for row, text in texts.items():
            if key := student_key(text):
                self._exact[key].append(row)
                self._loose[_loosened(key)].append((row, key))

    def rows_for(self, key: str) -> list[int]:
        near = self._loose.get(_loosened(key), [])
        # An address fits a login, but not an address somewhere else.
        return self._exact.get(key) or [row for row, its in near if not ("@" in its and "@" in key)]


def _identities(header: Row, rows: Sequence[Row]) -> Iterator[list[str]]:
    """The columns that identify, with first and last names as one: neither will do alone."""
    name_parts = []
    for label, *cells in zip(header, *rows, strict=True):
        texts = [cell.text for cell in cells]
        if heading(label.text) in (*_FIRST_NAMES, *_LAST_NAMES):
            name_parts.append(texts)
        elif identifies(label.text):
            yield texts
    if len(name_parts) > 1:
        yield [" ".join(parts) for parts in zip(*name_parts, strict=True)]


def _loosened(key: str) -> str:
    """What '00123', '123.0' and '123@uni.edu' have in common, as do 'lee, ann' and 'ann lee'."""
    local = key.partition("@")[0]
    if number := re.fullmatch(r"0*([0-9]+)(\.0+)?", local.replace(" ", "")):
        return number[1]
    return " ".join(sorted(local.replace(",", " ").split()))
