"""Reading worksheet files: TOML, format 1."""

from dataclasses import replace
from decimal import Decimal
from pathlib import Path
from typing import Any

from slotwidget.catalog.machine_keys import machine_from_keys
from slotwidget.catalog.presets import PRESETS, preset
from slotwidget.classroom.exercises.checking import markable
from slotwidget.classroom.worksheets.cautions import cautions
from slotwidget.classroom.worksheets.hand_ins import MOST_QUESTIONS
from slotwidget.classroom.worksheets.question import Question
from slotwidget.classroom.worksheets.varying import VARIABLE, prize_levels
from slotwidget.classroom.worksheets.worksheet import FORMAT, MOST_BYTES, Worksheet, inputs_of
from slotwidget.common.checks import choice, exact, items, refuse_unknown
from slotwidget.common.errors import SlotError, located, warn
from slotwidget.common.names import clean_name
from slotwidget.common.wording import shown, suggestion
from slotwidget.experiments.sources import problem_from
from slotwidget.files import disk
from slotwidget.files.machine_file import load_machine
from slotwidget.files.toml_text import parse_toml
from slotwidget.machine import limits
from slotwidget.machine.machine import Machine

_KEYS = ("format", "title", "machine", "vary", "feedback", "question", "student_copy")
_QUESTION_KEYS = ("ask", "text", "points", "yes_or_no")
_LONGEST_TEXT = 1_000
_MOST_POINTS = 1_000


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
    """
    with disk.about_file(path) as file:
        sheet = worksheet_from_toml(disk.read_text(file, MOST_BYTES), file.parent)
        return replace(sheet, _inputs={file.absolute(): "the worksheet", **inputs_of(sheet)})


def worksheet_from_toml(text: str, folder: Path | None = None) -> Worksheet:
    """The worksheet in TOML text. With no `folder`, its machine must be built in or inside it."""
    disk.check_size(len(text), MOST_BYTES)
    keys = parse_toml(text, if_json="It is JSON, perhaps a hand-in. A worksheet is a TOML file.")
    disk.check_format(keys.get("format"), FORMAT)
    if "reel" in keys:
        raise SlotError("It is a machine, not a worksheet. Name it in a worksheet's machine key.")
    refuse_unknown(keys, _KEYS, "key")
    tables = keys.get("question")
    if not isinstance(tables, list) or not tables:
        raise SlotError("It has no questions. Begin each one with a line that says [[question]].")
    tables = items(tables, "A worksheet's list of questions", MOST_QUESTIONS)
    for number, table in enumerate(tables, start=1):
        with located(f"Question {number}"):
            _check_question_keys(table)
    for key, example in {"title": "Homework 2", "machine": "classic"}.items():
        if key not in keys:
            raise SlotError(f'It has no {key}. Add a line such as {key} = "{example}" at the top.')

    title = clean_name(keys["title"], "The title", limits.TITLE_LENGTH)
    machine, inputs = _read_machine(keys["machine"], folder)
    feedback = _read_flag(keys, "feedback", True)
    is_a_copy = _read_flag(keys, "student_copy", False)
    questions = []
    for number, table in enumerate(tables, start=1):
        with located(f"Question {number}"):
            questions.append(_read_question(table, machine, needs_ask=feedback or not is_a_copy))
    vary = _read_vary(keys, machine)
    sheet = Worksheet(title, machine, vary, feedback, tuple(questions), _inputs=inputs)
    if not is_a_copy:
        for caution in cautions(sheet):
            warn(caution)
    return sheet


def _read_flag(keys: dict[str, Any], key: str, default: bool) -> bool:
    value = keys.get(key, default)
    if not isinstance(value, bool):
        raise SlotError(f"{key} must be true or false, with no quotes, not {shown(value)}.")
    return value


def _read_machine(given: object, folder: Path | None) -> tuple[Machine, disk.Inputs]:
    """A worksheet's machine, and the file that it came from if it has one."""
    if isinstance(given, dict):
        with located("The machine"):
            return machine_from_keys(given), {}
    if not isinstance(given, str):
        raise SlotError(f'The machine must be a name, such as "classic", not {shown(given)}.')
    name = given.strip()
    if name.casefold() in PRESETS:
        return preset(name), {}
    if not Path(name).suffix:
        raise SlotError(
            f"Unknown machine {shown(name)}. {suggestion(name, PRESETS)} "
            'For your own, give its whole file name, such as "mine.toml".'
        )
    if folder is None:
        raise SlotError(
            f"Its machine is in another file, {shown(name)}. Use the students' copy, which has "
            "the machine inside."
        )
    file = folder / name
    return load_machine(file), {file.absolute(): "the worksheet's machine"}


def _read_vary(keys: dict[str, Any], machine: Machine) -> tuple[str, ...]:
    given = keys.get("vary", [])
    words = [given] if isinstance(given, str) else items(given, "vary", 10)
    chosen = {choice(word, VARIABLE, "thing to vary") for word in words}
    if "prizes" in chosen and not prize_levels(machine):
        raise SlotError(f'{machine.name} has no prizes to vary. Write vary = ["weights"].')
    return tuple(each for each in VARIABLE if each in chosen)


def _check_question_keys(keys: object) -> None:
    if not isinstance(keys, dict):
        raise SlotError("Begin it with a line that says [[question]], and give its ask below that.")
    for key in keys:
        if key in _KEYS and key != "question":
            raise SlotError(f"{key!r} is for the whole worksheet. Move it above the questions.")
        if key in ("answer", "solution"):
            raise SlotError(f"Leave out {key!r}: each student's is worked out from the ask.")
    refuse_unknown(keys, _QUESTION_KEYS, "key")


def _read_question(keys: dict[str, Any], machine: Machine, *, needs_ask: bool) -> Question:
    text = _read_text(keys.get("text", ""))
    points = _read_points(keys.get("points", 1))
    if "ask" in keys:
        answer = markable(problem_from(machine, keys["ask"]))
        text = text or answer.english
        return Question(keys["ask"], text, points, isinstance(answer.value, bool))
    if needs_ask or not text:
        raise SlotError('It has no ask. Add a line such as ask = "P(reel 1 = reel 2)".')
    return Question(None, text, points, _read_flag(keys, "yes_or_no", False))


def _read_text(given: object) -> str:
    if not isinstance(given, str):
        raise SlotError(f"Its text goes in quotation marks, unlike {shown(given)}.")
    if len(given) > _LONGEST_TEXT:
        raise SlotError(f"Its text can have at most {_LONGEST_TEXT:,} characters.")
    return " ".join(given.split())


def _read_points(given: object) -> int | float:
    number = exact(given)
    if number is None or not 0 <= number <= _MOST_POINTS:
        raise SlotError(
            f"Its points must be a number from 0 to {_MOST_POINTS:,}, with no quotes, not "
            f"{shown(float(given) if isinstance(given, Decimal) else given)}."
        )
    return int(number) if number.denominator == 1 else float(number)
