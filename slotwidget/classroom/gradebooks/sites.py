"""How Canvas, Moodle, Blackboard and Brightspace head the columns of their gradebooks."""

import re
from typing import Literal

from slotwidget.common.errors import SlotError
from slotwidget.common.frames import heading
from slotwidget.common.names import name_key
from slotwidget.common.wording import listed
from slotwidget.files.spreadsheets.cells import Cell, Row

Site = Literal["Canvas", "Moodle", "Moodle's grading worksheet", "Brightspace", "other"]

# Moodle's words are in English, German, French and Spanish.
_MOODLE_POINTS = "real|punkte|brut"
_MOODLE_HEADING = re.compile(
    rf".+ \(({_MOODLE_POINTS})\)|.+:.+ \((percentage|letter)\)|last downloaded from this course"
)
_PARTICIPANT = ("identifier", "identifiant", "identificador")
_GRADE = ("grade", "bewertung", "note", "calificación")
MAXIMUM_GRADE = (
    "maximum grade",
    "bestwertung",
    "maximale bewertung",
    "note maximale",
    "calificación máxima",
)
_SCALE = ("scale", "skala", "barème", "escala")
END_OF_LINE = ("end of line indicator",)

# The headings of a column of points, in lower case, where NAME is the assignment's.
_FORMS = (
    r"NAME \([0-9]+\)",  # Canvas: Homework 2 (4711)
    rf"([^:]+: ?)?NAME \(({_MOODLE_POINTS})\)",  # Moodle: Assignment: Homework 2 (Real)
    r"NAME \[total pts:[^\]]*([0-9]|score)\] ?\|[0-9]+",  # Blackboard
    r"NAME points grade( <.*>)?",  # Brightspace
)
_STATED_MAXIMUM = re.compile(r"(?:\[total pts: ?(?:up to )?|<.*\bmaxpoints: ?)([0-9][0-9.,]*)")
_IGNORED_BY_CANVAS = re.compile("Final Grade|Final Score|Current Score")


def site_of(header: Row, has_points_possible: bool) -> Site:
    """The site that exported a gradebook, as far as that changes how it is filled."""
    if has_points_possible or headed(header, ("sis login id", "sis user id")):
        return "Canvas"
    if headed(header, END_OF_LINE):
        return "Brightspace"
    has_a_grade = headed(header, _GRADE) and headed(header, MAXIMUM_GRADE + _SCALE)
    if has_a_grade and participant_heading(header):
        return "Moodle's grading worksheet"
    if any(_MOODLE_HEADING.fullmatch(name_key(cell.text)) for cell in header):
        return "Moodle"
    return "other"


def headed(header: Row, headings: tuple[str, ...]) -> Cell | None:
    """The first cell that has one of these headings, whatever its case or punctuation."""
    return next((cell for cell in header if heading(cell.text) in headings), None)


def participant_heading(header: Row) -> Cell | None:
    """The heading over "Participant 501" in Moodle's grading worksheet."""
    is_in_german = headed(header, ("bewertung",))
    return headed(header, ("id",) if is_in_german else _PARTICIPANT)


def find_heading(name: str, header: Row, site: Site) -> Cell | None:
    """The heading that is this name, or else is a site's form of it."""
    plain = re.escape(name_key(name))
    for pattern in (plain, "|".join(_FORMS).replace("NAME", plain)):
        found = [cell for cell in header if re.fullmatch(pattern, name_key(cell.text))]
        if len(found) > 1:
            raise SlotError(
                f"{name} could be {listed((repr(cell.text) for cell in found), 'or')}. "
                "Give one's whole heading as the column, or delete the other."
            )
        if found:
            return found[0]
    if site != "Moodle's grading worksheet":
        return None
    if not headed(header, MAXIMUM_GRADE):
        raise SlotError(
            "This assignment is graded on a scale. Set its grade's type to Point in Moodle, and "
            "download the grading worksheet again."
        )
    return headed(header, _GRADE)  # the only one that Moodle reads


def new_heading(name: str, out_of: str, site: Site) -> str:
    """The heading for a column that is added."""
    if site == "Brightspace":
        return f"{name} Points Grade <Numeric MaxPoints:{out_of}>"
    return name


def stated_maximum(label: str) -> str:
    """The maximum in one of Blackboard's or Brightspace's headings, or ""."""
    found = _STATED_MAXIMUM.search(name_key(label))
    return found[1] if found else ""


def is_ignored_on_import(label: str, site: Site) -> bool:
    return site == "Canvas" and bool(_IGNORED_BY_CANVAS.search(label))
