"""Finding a student's row in a gradebook, by number, login, e-mail, name or uploader."""

import re
from collections import defaultdict
from collections.abc import Sequence

from slotwidget.classroom.gradebooks.sites import Site, headed, participant_heading
from slotwidget.classroom.rosters import STUDENT
from slotwidget.classroom.students import student_key
from slotwidget.classroom.uploaders import Uploader
from slotwidget.common.frames import heading
from slotwidget.files.spreadsheets.cells import Row

# A whole heading, so that the marks under "Random number quiz" are not taken for students' numbers.
_IDENTIFIER = re.compile(
    r"(\w+ ){0,2}((s|u|net|user|student|org ?defined) ?)?(id|login|user ?name|e ?mail)"
    r"( ?(address|adresse|name|number|nummer|no))?|"
    r"((student|candidate|exam|reg\w*|matri\w*|roll) ?)?(number|nummer|no|nr)|"
    r"user|mail|identifier|anmeldename|"
    r"identifiant|numéro d identification|(adresse de )?courriel|nom d utilisateur|"
    r"identificador|número de id|(dirección de )?correo( electrónico)?|nombre de usuario"
)
_FULL_NAMES = (*STUDENT, "vollständiger name", "nom complet", "nombre completo")
_NAME_PARTS = (
    *("first name", "firstname", "given name", "forename", "vorname", "prénom", "nombre"),
    *("last name", "lastname", "family name", "surname", "nachname", "nom", "nom de famille"),
    *("apellido", "apellidos", "apellido s"),
)
# Accented Latin letters, dashes and quotes. In other scripts, different names can sound alike.
_ACCENTED = re.compile("[\u0080-\u036f\u1e00-\u1eff\u2010-\u201f]")

Column = dict[int, str]  # the text in each row, by the row's number


def identifies(label: str) -> bool:
    """Whether a column with this heading says who a student is."""
    words = heading(label)
    return words in _FULL_NAMES or words in _NAME_PARTS or bool(_IDENTIFIER.fullmatch(words))


class ClassList:
    """The students of a gradebook, by every column that says who they are."""

    def __init__(self, header: Row, rows: Sequence[Row], site: Site) -> None:
        names, identifiers = _identifying_columns(header, rows)
        self._columns = [_IdentifyingColumn(column) for column in names + identifiers]
        self._accounts = _accounts(header, rows, site)
        self._by_plain_name: dict[str, set[int]] = defaultdict(set)
        for column in names:
            for row, name in column.items():
                for spelling in _plain_spellings(name):
                    self._by_plain_name[spelling].add(row)
        # Each student's name or, failing that, their first number or login, in order of row.
        self.names: Column = {}
        for row in (cells[0].row for cells in rows):
            texts = [column[row] for column in names + identifiers if column[row]]
            if texts:
                self.names[row] = texts[0]

    @property
    def has_names(self) -> bool:
        return bool(self._by_plain_name)

    def has_numbers_of(self, uploader: Uploader) -> bool:
        """Whether the gradebook holds the kind of number that names this uploader."""
        return uploader.site in self._accounts

    def rows_for(self, student: str) -> list[int]:
        """Every row that could be a student's. One person's number may be another's login."""
        key = _key(student)
        rows = {row for column in self._columns for row in column.rows_for(key)}
        return sorted(rows) or self._rows_named(student)

    def rows_of(self, uploader: Uploader) -> list[int]:
        """The row with an uploader's number or, failing that, every row with their name."""
        row = self._accounts.get(uploader.site, {}).get(uploader.number)
        return self._rows_named(uploader.name) if row is None else [row]

    def _rows_named(self, name: str) -> list[int]:
        return sorted(self._by_plain_name.get("".join(_plain_words(name)), ()))


class _IdentifyingColumn:
    def __init__(self, column: Column) -> None:
        self._keys = {row: _key(text) for row, text in column.items()}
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


def _identifying_columns(header: Row, rows: Sequence[Row]) -> tuple[list[Column], list[Column]]:
    """The columns of names, and of other identifiers. First and last names count only together."""
    names, name_parts, identifiers = [], [], []
    for label, *cells in zip(header, *rows, strict=True):
        column = {cell.row: cell.text for cell in cells}
        if heading(label.text) in _FULL_NAMES:
            names.append(column)
        elif heading(label.text) in _NAME_PARTS:
            name_parts.append(column)
        elif identifies(label.text):
            identifiers.append(column)
    if len(name_parts) > 1:
        joined = {row: " ".join(part[row] for part in name_parts).strip() for row in name_parts[0]}
        names.append(joined)
    return names, identifiers


def _accounts(header: Row, rows: Sequence[Row], site: Site) -> dict[str, dict[str, int]]:
    """The row for each number that a site puts in its downloads, under the site's name."""
    if site == "Moodle's grading worksheet" and (label := participant_heading(header)):
        place = header.index(label)
        return {"Moodle": {re.sub("[^0-9]", "", row[place].text): row[place].row for row in rows}}
    if site == "Canvas" and (label := headed(header, ("id",))):
        place = header.index(label)
        return {"Canvas": {_loose_key(row[place].text): row[place].row for row in rows}}
    return {}


def _key(text: str) -> str:
    return student_key(text).removeprefix("#")  # Brightspace puts # before each id


def _loose_key(key: str) -> str:
    """A key shared by '00123', '123.0' and '123@uni.edu', or by 'lee, ann' and 'ann lee'."""
    local = key.partition("@")[0]
    if number := re.fullmatch(r"0*([0-9]+)(\.0+)?", local.replace(" ", "")):
        return number[1]
    return " ".join(sorted(local.replace(",", " ").split()))


def _plain_words(name: str) -> list[str]:
    """A name's words, in lower case and without accents or punctuation."""
    from anyascii import anyascii  # a saved page imports this module, but has no anyascii

    plain = _ACCENTED.sub(lambda letter: anyascii(letter[0]), student_key(name)).casefold()
    return re.findall(r"""[^\s,.'`"()_-]+""", plain)


def _plain_spellings(name: str) -> list[str]:
    """A name run together from each of its words: 'Núñez, José' is nunezjose or josenunez."""
    words = _plain_words(name)
    return ["".join(words[start:] + words[:start]) for start in range(len(words))]
