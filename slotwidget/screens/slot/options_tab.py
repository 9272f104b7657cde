"""The Options tab's fields, which hold text, and the options that they stand for."""

from collections.abc import Iterable, Mapping
from typing import Any, cast

from slotwidget.catalog.fruit import fruit_options, is_paytable_text
from slotwidget.common.checks import typed_whole
from slotwidget.common.errors import SlotError, about_option
from slotwidget.files.spreadsheets.cells import table_from_text
from slotwidget.files.spreadsheets.prize_tables import looks_like_cells, paytable_from_table
from slotwidget.files.spreadsheets.reel_tables import reels_from_table, reels_to_text
from slotwidget.machine.lines import lines_as_text
from slotwidget.machine.machine import Machine
from slotwidget.machine.phrases import amount
from slotwidget.machine.reel import BySymbol
from slotwidget.machine.reel_sets import check_reels
from slotwidget.play.design import build_machine
from slotwidget.play.options import (
    DESIGN_OPTIONS,
    FRUIT_ONLY_OPTIONS,
    OPTIONS,
    PLAIN_OPTIONS,
    CountedReels,
    CountedWeights,
    Options,
    check_option,
)
from slotwidget.screens.slot import free_spin_fields
from slotwidget.screens.slot.free_spin_fields import FreeSpinFields
from slotwidget.screens.slot.protocol import Fields

Changes = dict[str, Any]  # new values, by option
Errors = dict[str, str]  # messages, by field


def write_fields(options: Options) -> Fields:
    """The fields' contents for these options. An empty field means its default."""
    fields = {name: _write_field(name, options) for name in OPTIONS if OPTIONS[name].has_field}
    return {**fields, **free_spin_fields.write(options), "display": list(options.display)}


def _write_field(name: str, options: Options) -> str | bool:
    value = getattr(options, name)
    if OPTIONS[name].kind == "flag":
        return _own_flag(name, options.base) if value is None else bool(value)
    if value is None:
        return ""
    if name == "reels":
        return reels_to_text(value)
    if name == "lines" and not isinstance(value, str | int):
        return lines_as_text(value)
    if name == "seed" and (options.mystery or not options.seed_was_set):
        return ""
    return _as_text(value)


def _own_flag(name: str, machine: Machine) -> bool:
    """A flag's value on the machine, before any option is laid over it."""
    if name in FRUIT_ONLY_OPTIONS:
        own = fruit_options(machine)
        return own is not None and bool(getattr(own, name))
    return bool(getattr(machine, name))


def _as_text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, Mapping):
        return ", ".join(f"{name}={weight}" for name, weight in value.items())
    if isinstance(value, list | tuple | range):
        is_rules = is_paytable_text(value) and "pays" in str(value[0]).casefold()
        separator = "\n" if is_rules else ", "
        return separator.join(str(item) for item in value)
    return str(value)


def defaults(options: Options, built: Machine) -> Fields:
    """The values that the fields stand for when empty, given the machine that the rest build."""
    base = options.base
    fields: Fields = {"weights": "the machine's own", "paytable": base.paytable}
    if own := fruit_options(base):
        fields = {name: _as_text(value) for name, value in vars(own).items()}
        if not fields["weights"]:
            fields["weights"] = "7" if own.symbols in ("fruits", "cards") else "all"
    for name, option in OPTIONS.items():
        if option.kind == "flag":
            fields[name] = _own_flag(name, base)
        elif option.is_plain:
            fields[name] = str(getattr(built, name))
    return {
        **fields,
        **free_spin_fields.defaults(base),
        "name": base.name,
        "rows": str(built.rows),
        "lines": str(len(built.lines) or "none"),
        "wild": built.wild or "none",
        "credit": str(base.chips),
        "max_pulls": str(Options(options.machine).pull_limit or "no limit"),
        "seed": "hidden" if options.mystery else "fresh luck",
    }


def read_fields(fields: Fields, options: Options) -> tuple[Changes, Errors]:
    """The options that the fields change, and a message for each field that is bad."""
    changes, errors = _read_each_field(fields, options)
    try:
        _raise_first_error(errors, DESIGN_OPTIONS)
        build_machine(options.changed(changes))
    except SlotError as error:
        errors.setdefault(error.option or "paytable", str(error))
    return changes, errors


def typed_options(fields: Fields, options: Options) -> Options:
    """The options that Run would take. Only a bad field of the machine's design is refused."""
    changes, errors = _read_each_field(fields, options)
    _raise_first_error(errors, DESIGN_OPTIONS)
    return options.changed(changes)


def checked_options(fields: Fields, options: Options, needed: Iterable[str]) -> Options:
    """The options that Run would take, unless the machine or one of the needed fields is bad."""
    changes, errors = read_fields(fields, options)
    _raise_first_error(errors, needed)
    return options.changed(changes)


def typed_machine(fields: Fields, options: Options) -> Machine:
    """The machine that Run would start, with the credit as its opening balance."""
    typed = checked_options(fields, options, (*DESIGN_OPTIONS, "credit"))
    return build_machine(typed).replace(chips=typed.opening_chips)


def errors_for_continue(changes: Changes, options: Options, top_up: int | None) -> Errors:
    """A message for each field that stands in the way of Continue. A free game has no top-up."""
    errors = {
        name: "Continue keeps the running game. Press Run to start one with this change."
        for name in (*DESIGN_OPTIONS, "seed")
        if name in changes and changes[name] != getattr(options, name)
    }
    if top_up == 0:
        errors["credit"] = f"Give at least {amount(options.base, 1)} to add."
    return errors


def _raise_first_error(errors: Errors, names: Iterable[str]) -> None:
    for name in names:
        if name in errors:
            with about_option(name):
                raise SlotError(errors[name])


def _read_each_field(fields: Fields, options: Options) -> tuple[Changes, Errors]:
    changes: Changes = {}
    errors: Errors = {}
    before = write_fields(options)
    after = before | fields
    for name in before:
        # An untouched field keeps its value as Python set it, which text might not spell.
        if after[name] == before[name] or _is_locked(name, options):
            continue
        option = "free_spins" if name in free_spin_fields.NAMES else name
        try:
            changes[option] = _read_option(option, after, options)
        except SlotError as error:
            errors[option] = str(error)
    return changes, errors


def _is_locked(name: str, options: Options) -> bool:
    if name in FRUIT_ONLY_OPTIONS:
        return not options.is_fruit
    return name == "seed" and options.mystery is not None


def _read_option(name: str, fields: Fields, options: Options) -> object:
    if name == "free_spins":
        return free_spin_fields.read(cast(FreeSpinFields, fields), options)
    typed = fields[name]
    is_plain_flag = OPTIONS[name].kind == "flag" and name in PLAIN_OPTIONS
    if is_plain_flag and typed == _own_flag(name, options.base):
        return None  # a checkbox cannot be emptied, so this is the way back to the machine's own
    return check_option(name, _from_text(name, typed) if isinstance(typed, str) else typed)


def _from_text(name: str, typed: str) -> object:
    text = typed.strip()
    if not text:
        return None
    if name == "reels":
        reels = reels_from_table(table_from_text(typed))
        return CountedReels(check_reels(reels)[0]) if isinstance(reels[0], BySymbol) else reels
    if name == "paytable" and is_paytable_text(text) and looks_like_cells(text):
        return paytable_from_table(table_from_text(typed))
    if OPTIONS[name].kind == "number" or (name in ("weights", "paytable") and text.isdecimal()):
        return typed_whole(text)
    return CountedWeights(text) if name == "weights" else text
