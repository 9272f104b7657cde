"""The Options tab's fields for a machine from a file, as they were when it was saved.

Many sets of fields give one machine, and a further edit can tell them apart. So Save machine adds
the fields to the file, as a comment that every other reader skips. The machine comes first: a
comment that no longer gives it, as after an edit by hand, is ignored.
"""

import json
import re
from contextlib import suppress
from typing import Any

from slotwidget.catalog.machine_keys import machine_from_keys, machine_to_keys
from slotwidget.catalog.mysteries import Mystery
from slotwidget.catalog.presets import preset_name
from slotwidget.catalog.recognition import fruit_on_same_reels
from slotwidget.common.errors import SlotError
from slotwidget.machine.machine import Machine, arguments_of
from slotwidget.play.design import build_machine
from slotwidget.play.options import DESIGN_OPTIONS, PER_MACHINE_OPTIONS, Options, settings_for
from slotwidget.screens.slot.options_tab import DESIGN_FIELDS, checked_options, write_fields
from slotwidget.screens.slot.protocol import Fields

Settings = dict[str, Any]  # `machine`, and every option that goes with one

_FIELDS = (*DESIGN_FIELDS, "credit", "max_pulls")
_HEADING = "# The widget's Options tab, as it was. It is ignored if the machine above is edited."
_COMMENT = re.compile(r"^# options = (.*)$", re.MULTILINE)
_LONGEST_COMMENT = 200_000  # which keeps the largest machine within the limits of a file


def machine_to_save(options: Options) -> Machine:
    return build_machine(options).replace(chips=options.opening_chips)


def as_comment(options: Options) -> str:
    """The lines that keep the fields, or nothing if they are all empty."""
    written = write_fields(options)
    fields = {name: written[name] for name in _FIELDS if written[name] not in (None, "")}
    if not fields:
        return ""
    base = preset_name(options.base) or machine_to_keys(options.base)
    text = json.dumps({"machine": base, "fields": fields})
    return f"\n{_HEADING}\n# options = {text}\n" if len(text) <= _LONGEST_COMMENT else ""


def from_comment(text: str, machine: Machine) -> Settings | None:
    """The settings in a file's comment, if it has one that still gives its machine."""
    match = _COMMENT.search(text)
    if not match:
        return None
    with suppress(ValueError, RecursionError):  # a SlotError is a ValueError
        match json.loads(match[1]):
            case {"machine": base, "fields": dict(fields)}:
                start = Options(base if isinstance(base, str) else machine_from_keys(base))
                options = checked_options(_well_formed(fields, start), start, ())
                if machine_to_save(options) == machine:
                    return {
                        name: getattr(options, name) for name in ("machine", *PER_MACHINE_OPTIONS)
                    }
    return None


def _well_formed(fields: dict[str, object], start: Options) -> Fields:
    """Those of a comment's fields that hold what their text box or checkbox could."""
    blank = write_fields(start)
    kinds = {name: bool if blank[name] is None else str for name in _FIELDS}
    return {name: fields[name] for name in _FIELDS if isinstance(fields.get(name), kinds[name])}


def worked_out(machine: Machine | Mystery) -> Settings:
    """Settings from the machine alone. A fruit machine on other terms is still a fruit machine."""
    settings = settings_for(machine)
    if isinstance(machine, Mystery) or isinstance(settings["machine"], str):
        return settings
    fruit = fruit_on_same_reels(machine)
    if fruit is None:
        return settings
    edited = settings_for(fruit)
    for name, value in arguments_of(machine).items():
        if name in DESIGN_OPTIONS and getattr(machine, name) != getattr(fruit, name):
            edited[name] = machine.lines if name == "lines" else value
    if machine.ways:
        edited["lines"] = None
    with suppress(SlotError):
        if machine_to_save(Options().changed(edited)) == machine:
            return edited
    return settings
