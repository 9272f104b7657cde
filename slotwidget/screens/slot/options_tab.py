"""The Options tab's fields, which hold text, and the options that they stand for."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, cast

from slotwidget.catalog.fruit import fruit_options, is_paytable_text
from slotwidget.common.checks import typed_whole
from slotwidget.common.errors import SlotError, about_option
from slotwidget.files.spreadsheets.cells import table_from_text
from slotwidget.files.spreadsheets.prize_tables import looks_like_cells, paytable_from_table
from slotwidget.machine.lines import lines_as_text
from slotwidget.machine.machine import Machine, is_free
from slotwidget.machine.neighbours import is_weighted, order_matters
from slotwidget.machine.phrases import amount
from slotwidget.play.design import build_machine, counts_replace_lines
from slotwidget.play.options import (
    DESIGN_OPTIONS,
    FRUIT_ONLY_OPTIONS,
    OPTIONS,
    CountedReels,
    CountedWeights,
    Options,
    check_option,
)
from slotwidget.screens.slot import free_spin_fields, reel_field
from slotwidget.screens.slot.free_spin_fields import FreeSpinFields
from slotwidget.screens.slot.protocol import Fields

Changes = dict[str, Any]  # new values, by option
Errors = dict[str, str]  # messages, by field

DESIGN_FIELDS = tuple(dict.fromkeys([*DESIGN_OPTIONS, *free_spin_fields.NAMES]))


def write_fields(options: Options) -> Fields:
    """The fields' contents for these options. An empty field means its default."""
    fields = {name: _write_field(name, options) for name in OPTIONS if OPTIONS[name].has_field}
    return {**fields, **free_spin_fields.write(options), "display": list(options.display)}


def _write_field(name: str, options: Options) -> str | bool | None:
    value = getattr(options, name)
    if OPTIONS[name].kind == "flag":
        return None if value is None else bool(value)
    if value is None:
        return ""
    if value is False:
        return "none"
    if name == "reels":
        return reel_field.write_table(value)
    if name == "groups" and isinstance(value, Mapping):
        return _groups_as_text(value)
    if name == "lines" and not isinstance(value, str | int):
        return lines_as_text(value)
    if name == "seed" and (options.mystery or not options.seed_was_set):
        return ""
    return _as_text(value)


def _untouched_flag(name: str, options: Options, built: Machine) -> bool:
    """The value that a flag has, or would have, with no option set for it."""
    if name in FRUIT_ONLY_OPTIONS:
        own = fruit_options(options.base)
        return own is not None and bool(getattr(own, name))
    if getattr(options, name) is None:
        return bool(getattr(built, name))
    if name in ("nudge", "respin") and counts_replace_lines(options):
        return False
    return bool(getattr(options.base, name))


def _groups_as_text(groups: Mapping[str, Iterable[object]]) -> str:
    return _as_text({name: "/".join(map(str, members)) for name, members in groups.items()})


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
    weights = "as they are" if is_free(base) else "the machine's own"
    fields: Fields = {"weights": weights, "paytable": base.paytable}
    if own := fruit_options(base):
        fields = {name: _as_text(value) for name, value in vars(own).items()}
        if not fields["weights"]:
            fields["weights"] = "7" if own.symbols in ("fruits", "cards") else "all"
        if options.reels is not None:
            fields |= {"symbols": "those in the table of reels", "weights": "as in the table"}
    for name, option in OPTIONS.items():
        if option.kind == "flag":
            fields[name] = _untouched_flag(name, options, built)
        elif option.is_plain:
            fields[name] = str(getattr(built, name))
    return {
        **fields,
        **free_spin_fields.defaults(base, built),
        "reels": reel_field.first_rows(reel_field.as_counts(built) or built.reels),
        "max_bet": str(base.max_bet or "none"),
        "groups": _groups_as_text(built.groups) or "none",
        "multipliers": _as_text(built.multipliers) or "none",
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
        _raise_first_error(errors, DESIGN_FIELDS)
        build_machine(options.changed(changes))
    except SlotError as error:
        errors.setdefault(error.option or "paytable", str(error))
    return changes, errors


def typed_options(fields: Fields, options: Options) -> Options:
    """The options that Run would take. Only a bad field of the machine's design is refused."""
    changes, errors = _read_each_field(fields, options)
    _raise_first_error(errors, DESIGN_FIELDS)
    return options.changed(changes)


def checked_options(fields: Fields, options: Options, needed: Iterable[str]) -> Options:
    """The options that Run would take, unless the machine or one of the needed fields is bad."""
    changes, errors = read_fields(fields, options)
    _raise_first_error(errors, (*DESIGN_FIELDS, *needed))
    return options.changed(changes)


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
            errors[error.option or option] = str(error)
    if not errors.keys() & DESIGN_FIELDS and (counts := _counts_to_lay_out(changes, options)):
        changes["reels"] = counts
    return changes, errors


def _counts_to_lay_out(changes: Changes, options: Options) -> CountedReels | None:
    """The counts that the empty Table of reels shows, if the changes make their order matter.

    They are then taken as if they had been typed. As weights of stops, they would give every
    other row the chances of the wrong symbols.
    """
    counts = reel_field.as_counts(options.base)
    if not counts or not any(is_weighted(reel) for reel in options.base.reels):
        return None
    if changes.get("reels", options.reels) is not None:
        return None
    with suppress(SlotError):  # whatever is wrong is reported when the machine is built
        mattered = options.reels is None and order_matters(build_machine(options))
        matters = order_matters(build_machine(options.changed(changes | {"reels": counts})))
        if matters and not mattered:  # if it did, that was Python's choice
            return counts
    return None


def _is_locked(name: str, options: Options) -> bool:
    if name in FRUIT_ONLY_OPTIONS:
        return not options.is_fruit
    return name == "seed" and options.mystery is not None


def _read_option(name: str, fields: Fields, options: Options) -> object:
    if name == "free_spins":
        return free_spin_fields.read(cast(FreeSpinFields, fields), options)
    typed = fields[name]
    return check_option(name, _from_text(name, typed) if isinstance(typed, str) else typed)


def _from_text(name: str, typed: str) -> object:
    text = typed.strip()
    if not text:
        return None
    if name == "reels":
        return reel_field.read_table(typed)
    if name == "paytable" and is_paytable_text(text) and looks_like_cells(text):
        return paytable_from_table(table_from_text(typed))
    if OPTIONS[name].kind == "number" or (name in ("weights", "paytable") and text.isdecimal()):
        return typed_whole(text)
    return CountedWeights(text) if name == "weights" else text
