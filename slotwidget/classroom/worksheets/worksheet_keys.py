"""Reading the values that worksheet files of both formats have."""

from collections.abc import Collection, Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any

from slotwidget.catalog.machine_keys import machine_from_keys
from slotwidget.catalog.presets import PRESETS, preset
from slotwidget.classroom.worksheets.varying import VARIABLE, prize_levels
from slotwidget.common.checks import choice, exact, items, refuse_unknown
from slotwidget.common.errors import SlotError, located
from slotwidget.common.names import clean_name
from slotwidget.common.wording import shown, suggestion
from slotwidget.files.machine_file import load_machine
from slotwidget.machine.machine import Machine

SHEET_KEYS = ("format", "title", "intro", "feedback", "half_for", "question", "student_copy")
NO_ASK = 'It has no ask. Add a line such as ask = "{}".'

_MOST_POINTS = 1_000


class Machines:
    """Reads the machines that a worksheet names, and notes the files that they came from."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder  # with none, a machine must be built in or inside the worksheet
        self.inputs: dict[Path, str] = {}

    def read(self, given: object) -> Machine:
        if isinstance(given, dict):
            with located("The machine"):
                return machine_from_keys(given)
        if not isinstance(given, str):
            raise SlotError(f'The machine must be a name, such as "classic", not {shown(given)}.')
        name = given.strip()
        if name.casefold() in PRESETS:
            return preset(name)
        if not Path(name).suffix:
            raise SlotError(
                f"Unknown machine {shown(name)}. {suggestion(name, PRESETS)} "
                'For your own, give its whole file name, such as "mine.toml".'
            )
        if self._folder is None:
            raise SlotError(
                f"Its machine is in another file, {shown(name)}. Use the students' copy, which has "
                "the machine inside."
            )
        file = self._folder / name
        self.inputs[file.absolute()] = "the worksheet's machine"
        return load_machine(file)


def check_keys(keys: object, known: Collection[str], for_the_sheet: Collection[str]) -> None:
    """Refuse a question's table if it is none, or has a key that does not belong in it."""
    if not isinstance(keys, dict):
        raise SlotError("Begin it with a line that says [[question]], and give its ask below that.")
    for key in keys:
        if key in for_the_sheet and key != "question":
            raise SlotError(f"{key!r} is for the whole worksheet. Move it above the questions.")
        if key in ("answer", "solution"):
            raise SlotError(f"Leave out {key!r}: each student's is worked out from the ask.")
    refuse_unknown(keys, known, "key")


def read_flag(keys: Mapping[str, Any], key: str, default: bool) -> bool:
    value = keys.get(key, default)
    if not isinstance(value, bool):
        raise SlotError(f"{key} must be true or false, with no quotes, not {shown(value)}.")
    return value


def read_text(keys: Mapping[str, Any], key: str, longest: int) -> str:
    given = keys.get(key, "")
    if not isinstance(given, str):
        raise SlotError(f"Its {key} goes in quotation marks, unlike {shown(given)}.")
    if len(given) > longest:
        raise SlotError(f"Its {key} can have at most {longest:,} characters.")
    return given


def read_id(keys: Mapping[str, Any]) -> str:
    return clean_name(keys["id"], "Its id") if "id" in keys else ""


def read_words(keys: Mapping[str, Any], key: str, known: Collection[str], what: str) -> set[str]:
    """A list of some known words. One alone needs no brackets."""
    given = keys.get(key, [])
    words = [given] if isinstance(given, str) else items(given, key, 5 * len(known))
    return {choice(word, known, what) for word in words}


def read_vary(keys: Mapping[str, Any], machine: Machine) -> tuple[str, ...]:
    chosen = read_words(keys, "vary", VARIABLE, "thing to vary")
    if "prizes" in chosen and not prize_levels(machine):
        raise SlotError(f'{machine.name} has no prizes to vary. Write vary = ["weights"].')
    return tuple(each for each in VARIABLE if each in chosen)


def read_points(keys: Mapping[str, Any]) -> int | float:
    given = keys.get("points", 1)
    number = exact(given)
    if number is None or not 0 <= number <= _MOST_POINTS:
        raise SlotError(
            f"Its points must be a number from 0 to {_MOST_POINTS:,}, with no quotes, not "
            f"{shown(float(given) if isinstance(given, Decimal) else given)}."
        )
    return int(number) if number.denominator == 1 else float(number)
