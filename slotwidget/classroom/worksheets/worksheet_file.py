"""Loading a worksheet file, which is TOML of format 1 or 2."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from slotwidget.classroom.exercises.slips import MISTAKES
from slotwidget.classroom.worksheets import format_1, format_2
from slotwidget.classroom.worksheets.cautions import cautions_on_a_machine, cautions_on_a_problem
from slotwidget.classroom.worksheets.hand_ins import MOST_QUESTIONS
from slotwidget.classroom.worksheets.rehearsal import rehearse
from slotwidget.classroom.worksheets.worksheet import MOST_BYTES, Worksheet, inputs_of
from slotwidget.classroom.worksheets.worksheet_keys import Machines, read_flag, read_words
from slotwidget.common.checks import items
from slotwidget.common.errors import SlotError, located, warn
from slotwidget.common.markup import markdown_html
from slotwidget.common.names import clean_name
from slotwidget.files import disk
from slotwidget.files.toml_text import parse_toml
from slotwidget.machine import limits

NEWEST_FORMAT = 2

_SLIPS = (*MISTAKES, "rounding")


def load_worksheet(path: disk.PathLike) -> Worksheet:
    """The worksheet in a TOML file. Every question is tried, and loading never runs code.

    >>> from pathlib import Path
    >>> _ = Path("homework.toml").write_text('''
    ... format = 1
    ... title = "Homework 2"
    ... machine = "classic"
    ... vary = ["weights"]
    ...
    ... [[question]]
    ... ask = "P(win)"
    ... ''')
    >>> sw.load_worksheet("homework.toml")
    <Worksheet 'Homework 2': 1 question on 'Classic bandit'>
    >>> _ = Path("problems.toml").write_text('''
    ... format = 2
    ... title = "Homework 3"
    ...
    ... [[question]]
    ... id = "coins"
    ... numbers = { n = "4..12" }
    ... text = "You toss {{n}} coins. What is the chance of just one head?"
    ... setup = "toss {{n}} coins"
    ... ask = "P(exactly one head)"
    ... ''')
    >>> sw.load_worksheet("problems.toml")
    <Worksheet 'Homework 3': 1 question>
    """
    with disk.about_file(path) as file:
        sheet = worksheet_from_toml(disk.read_text(file, MOST_BYTES), file.parent)
        return replace(sheet, _inputs={file.absolute(): "the worksheet", **inputs_of(sheet)})


def worksheet_from_toml(text: str, folder: Path | None = None) -> Worksheet:
    """The worksheet in TOML text. With no `folder`, its machine must be built in or inside it."""
    disk.check_size(len(text), MOST_BYTES)
    keys = parse_toml(text, if_json="It is JSON, perhaps a hand-in. A worksheet is a TOML file.")
    version = disk.check_format(keys.get("format"), NEWEST_FORMAT)
    if "reel" in keys:
        raise SlotError("It is a machine, not a worksheet. Name it in a worksheet's machine key.")
    tables = keys.get("question")
    if isinstance(tables, list):
        items(tables, "A worksheet's list of questions", MOST_QUESTIONS)
    else:
        tables = []
    (format_1 if version == 1 else format_2).check_layout(keys, tables)
    if not tables:
        raise SlotError("It has no questions. Begin each one with a line that says [[question]].")

    sheet = _read_top(keys)
    machines, is_a_copy = Machines(folder), read_flag(keys, "student_copy", False)
    read = _with_a_machine if version == 1 else _with_word_problems
    sheet, cautions = read(sheet, keys, machines, is_a_copy)
    for caution in cautions:
        warn(caution)
    return replace(sheet, _inputs=machines.inputs)


def _read_top(keys: dict[str, Any]) -> Worksheet:
    """A worksheet with all but its questions."""
    if "title" not in keys:
        raise SlotError('It has no title. Add a line such as title = "Homework 2" at the top.')
    title = clean_name(keys["title"], "The title", limits.TITLE_LENGTH)
    intro = format_2.read_markdown(keys, "intro")
    if intro:
        with located("Its intro"):
            markdown_html(intro)
    slips = read_words(keys, "half_for", _SLIPS, "slip in half_for")
    half_for = tuple(slip for slip in _SLIPS if slip in slips)
    feedback = read_flag(keys, "feedback", True)
    return Worksheet(title, None, (), feedback, (), intro=intro, half_for=half_for)


def _with_a_machine(
    sheet: Worksheet, keys: dict[str, Any], machines: Machines, is_a_copy: bool
) -> tuple[Worksheet, list[str]]:
    read = format_1.read_questions(keys, machines, needs_ask=sheet.feedback or not is_a_copy)
    cautions = [] if is_a_copy else list(cautions_on_a_machine(read, sheet.title))
    return replace(sheet, machine=read.machine, vary=read.vary, questions=read.questions), cautions


def _with_word_problems(
    sheet: Worksheet, keys: dict[str, Any], machines: Machines, is_a_copy: bool
) -> tuple[Worksheet, list[str]]:
    read = format_2.read_questions(keys, machines, needs_ask=sheet.feedback or not is_a_copy)
    if is_a_copy:  # it was tried before it was saved, and a page should open quickly
        return replace(sheet, questions=read.questions), []
    questions, cautions = [], list[str]()
    for number, question in enumerate(read.questions, start=1):
        rehearsal = rehearse(question, number)
        questions.append(rehearsal.question)
        cautions += cautions_on_a_problem(rehearsal, number)
    return replace(sheet, questions=tuple(questions)), cautions
