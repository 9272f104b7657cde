"""The Options tab's fields, which hold text, and the options that they stand for."""

from collections.abc import Mapping
from typing import Any, cast

from slotwidget.catalog.fruit import fruit_options, is_paytable_text
from slotwidget.common.checks import typed_whole
from slotwidget.common.errors import SlotError, about_option
from slotwidget.files.spreadsheets.cells import table_from_text
from slotwidget.files.spreadsheets.prize_tables import is_written_out, paytable_from_table
from slotwidget.files.spreadsheets.reel_tables import reels_from_table, reels_to_text
from slotwidget.machine.machine import Machine
from slotwidget.machine.phrases import amount
from slotwidget.play.options import FRUIT_ONLY, SHAPING, Options, check_option
from slotwidget.screens.slot.protocol import Fields

_NUMBERS = ("shuffle", "credit", "max_pulls", "seed")
_TEXTS = ("symbols", "weights", "paytable", *_NUMBERS)
_NEED_RUN = (*SHAPING, "seed")

MACHINE_OPTIONS = (*SHAPING, "credit", "max_pulls")


def write_fields(options: Options) -> Fields:
    """What the fields hold for these options. An empty one means its default."""
    own = fruit_options(options.base)
    diagonals = own.diagonals if own and options.diagonals is None else options.diagonals
    fields = cast(Fields, {name: _as_text(getattr(options, name)) for name in _TEXTS})
    return fields | {
        "seed": _as_text(options.seed or None),
        "reels": reels_to_text(options.reels) if options.reels else "",
        "diagonals": bool(diagonals),
        "display": list(options.display),
    }


def defaults(options: Options) -> Fields:
    """What each field stands for when it is empty."""
    machine, blank = options.base, Options(options.machine)
    design: Fields = {"weights": "the machine's own", "paytable": machine.paytable}
    if own := fruit_options(machine):
        design = cast(Fields, {name: _as_text(value) for name, value in vars(own).items()})
        usual = "7" if own.symbols in ("fruits", "cards") else "all"
        design["weights"] = design["weights"] or usual
    return design | {
        "credit": str(machine.chips),
        "max_pulls": str(blank.pull_limit or "no limit"),
        "seed": "0",
        "diagonals": bool(own and own.diagonals),
    }


def read_fields(fields: Fields, options: Options) -> tuple[dict[str, Any], dict[str, str]]:
    """The options that the fields change, and a message for each field that is bad."""
    changes, errors = _changes(fields, options)
    try:
        _build(options, changes, errors)
    except SlotError as error:
        errors.setdefault(error.option or "paytable", str(error))
    return changes, errors


def typed_machine(fields: Fields, options: Options) -> Machine:
    """The machine that Run would start, whatever the fields for the game hold."""
    return _build(options, *_changes(fields, options))


def _build(options: Options, changes: dict[str, Any], errors: dict[str, str]) -> Machine:
    for name in SHAPING:
        if name in errors:
            with about_option(name):
                raise SlotError(errors[name])
    return options.changed(changes).build(notify=lambda _: None)


def cannot_continue(changes: dict[str, Any], options: Options, top_up: int) -> dict[str, str]:
    """A message for each field that stands in the way of Continue."""
    errors = {
        name: "Continue keeps the running game. Press Run to start one with this change."
        for name in _NEED_RUN
        if name in changes and changes[name] != getattr(options, name)
    }
    if not top_up:
        errors["credit"] = f"Give at least {amount(options.base, 1)} to add."
    return errors


def _changes(fields: Fields, options: Options) -> tuple[dict[str, Any], dict[str, str]]:
    changes: dict[str, Any] = {}
    errors: dict[str, str] = {}
    for name, current in write_fields(options).items():
        typed = fields.get(name, current)
        # An untouched field keeps its value as Python set it, which text might not spell.
        if typed != current and (options.is_fruit or name not in FRUIT_ONLY):
            try:
                changes[name] = check_option(name, _from_text(name, typed))
            except SlotError as error:
                errors[name] = str(error)
    return changes, errors


def _from_text(name: str, typed: Any) -> Any:
    if not isinstance(typed, str):
        return typed
    text = typed.strip()
    if not text:
        return 0 if name == "seed" else None
    if name == "reels":
        return reels_from_table(table_from_text(typed))
    if name == "paytable" and is_paytable_text(text) and _are_cells(text):
        return paytable_from_table(table_from_text(typed))
    if name in _NUMBERS or (name != "symbols" and text.isdecimal()):
        return typed_whole(text)
    return text


def _are_cells(text: str) -> bool:
    """Mistyped pay table text must get the language's own message, so cells need a clear sign."""
    return "\t" in text and not is_written_out(text)


def _as_text(value: Any) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{name}={weight}" for name, weight in value.items())
    if isinstance(value, list | tuple | range):
        rows = is_paytable_text(value) and "pays" in str(value[0]).casefold()
        return ("\n" if rows else ", ").join(map(str, value))
    return "" if value is None else str(value)
