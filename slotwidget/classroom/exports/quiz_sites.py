"""The course sites that a bank can be written for."""

from collections.abc import Callable
from typing import NamedTuple

from slotwidget.classroom.exports.bank import Bank
from slotwidget.classroom.exports.canvas_qti import canvas_steps, canvas_zip
from slotwidget.classroom.exports.moodle_xml import moodle_steps, moodle_xml


class QuizSite(NamedTuple):
    name: str
    suffix: str  # of the file that it imports
    gives_half_points: bool
    write: Callable[[Bank], bytes]
    steps: Callable[[Bank], list[str]]


QUIZ_SITES = {
    "moodle": QuizSite("Moodle", ".xml", True, moodle_xml, moodle_steps),
    "canvas": QuizSite("Canvas", ".zip", False, canvas_zip, canvas_steps),
}
