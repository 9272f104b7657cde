"""The Options tab's fields, which hold text, and the options that they stand for."""

from collections.abc import Iterable, Mapping
from typing import Any, cast

from slotwidget.catalog.fruit import fruit_options, is_paytable_text
from slotwidget.common.checks import typed_whole
from slotwidget.common.errors import SlotError, about_option
from slotwidget.files.spreadsheets.cells import table_from_text
from slotwidget.files.spreadsheets.prize_tables import (
    looks_like_cells,
    paytable_from_table,
)
from slotwidget.files.spreadsheets.reel_tables import reels_from_table, reels_to_text
from slotwidget.machine.lines import lines_as_text
from slotwidget.machine.machine import Machine
from slotwidget.machine.phrases import amount
from slotwidget.machine.reel import BySymbol
from slotwidget.machine.reel_sets import check_reels
from slotwidget.play.design import build_machine
from slotwidget.play.options import (
    FRUIT_ONLY,
    SHAPING,
    CountedReels,
    CountedWeights,
    Options,
    check_option,
)
from slotwidget.screens.slot import free_spin_fields
from slotwidget.screens.slot.protocol import Fields

_FLAGS = ("ways", "both_ways", "expanding_wild")
_NUMBERS = ("shuffle", "rows", "stake", "wild_multiplier", "credit", "max_pulls", "seed")
_TEXTS = ("symbols", "weights", "paytable", "name", "lines", "wild", *_NUMBERS)
_NEED_RUN = (*SHAPING, "seed")


def write_fields(options: Options) -> Fields:
    """What the fields hold for these options. An empty one means its default."""
    own = fruit_options(options.base)
    diagonals = own.diagonals if own and options.diagonals is None else options.diagonals
    fields = cast(Fields, {name: _as_text(getattr(options, name)) for name in _TEXTS})
    for name in _FLAGS:
        chosen = getattr(options, name)
        fields |= cast(Fields, {name: getattr(options.base, name) if chosen is None else chosen})
    return fields | {
        **free_spin_fields.written(options),
        "lines": _as_text(options.lines)
        if _is_scalar(options.lines)
        else lines_as_text(options.lines),
        "seed": _as_text(options.seed) if options.seed_was_set and not options.mystery else "",
        "reels": reels_to_text(options.reels) if options.reels else "",
        "diagonals": bool(diagonals),
        "display": list(options.display),
    }


def defaults(options: Options, built: Machine) -> Fields:
    """What each field stands for when it is empty, given the machine that the others build."""
    machine, blank = options.base, Options(options.machine)
    design: Fields = {"weights": "the machine's own", "paytable": machine.paytable}
    if own := fruit_options(machine):
        design = cast(Fields, {name: _as_text(value) for name, value in vars(own).items()})
        usual = "7" if own.symbols in ("fruits", "cards") else "all"
        design["weights"] = design["weights"] or usual
    return design | {
        **cast(Fields, {name: getattr(machine, name) for name in _FLAGS}),
        **free_spin_fields.defaults(machine),
        "wild_multiplier": str(built.wild_multiplier),
        "credit": str(machine.chips),
        "max_pulls": str(blank.pull_limit or "no limit"),
        "seed": "hidden" if options.mystery else "fresh luck",
        "name": machine.name,
        "rows": str(built.rows),
        "lines": str(len(built.lines) or "none"),
        "stake": str(built.stake),
        "wild": built.wild or "none",
        "diagonals": bool(own and own.diagonals),
    }


def read_fields(fields: Fields, options: Options) -> tuple[dict[str, Any], dict[str, str]]:
    """The options that the fields change, and a message for each field that is bad."""
    changes, errors = _changes(fields, options)
    try:
        build_machine(_typed(options, changes, errors), lambda _: None)
    except SlotError as error:
        errors.setdefault(error.option or "paytable", str(error))
    return changes, errors


def typed_options(fields: Fields, options: Options) -> Options:
    """The options that Run would take, whatever the fields for the game hold."""
    return _typed(options, *_changes(fields, options))


def typed_machine(fields: Fields, options: Options) -> Machine:
    """The machine that Run would start, with the credit as its opening balance."""
    typed = sound_options(fields, options, (*SHAPING, "credit"))
    return build_machine(typed, lambda _: None).replace(chips=typed.opening_chips)


def sound_options(fields: Fields, options: Options, needed: Iterable[str]) -> Options:
    """The options that Run would take, unless the machine or one of the needed fields is bad."""
    return _typed(options, *read_fields(fields, options), needed)


def _typed(
    options: Options,
    changes: dict[str, Any],
    errors: dict[str, str],
    needed: Iterable[str] = SHAPING,
) -> Options:
    for name in needed:
        if name in errors:
            with about_option(name):
                raise SlotError(errors[name])
    return options.changed(changes)


def cannot_continue(
    changes: dict[str, Any], options: Options, top_up: int | None
) -> dict[str, str]:
    """A message for each field that stands in the way of Continue. A free game has no top-up."""
    errors = {
        name: "Continue keeps the running game. Press Run to start one with this change."
        for name in _NEED_RUN
        if name in changes and changes[name] != getattr(options, name)
    }
    if top_up == 0:
        errors["credit"] = f"Give at least {amount(options.base, 1)} to add."
    return errors


def _changes(fields: Fields, options: Options) -> tuple[dict[str, Any], dict[str, str]]:
    changes: dict[str, Any] = {}
    errors: dict[str, str] = {}
    held = write_fields(options)
    for name, current in held.items():
        typed = fields.get(name, current)
        # An untouched field keeps its value as Python set it, which text might not spell.
        locked = (name in FRUIT_ONLY and not options.is_fruit) or (
            name == "seed" and options.mystery
        )
        if typed != current and not locked:
            try:
                if name in free_spin_fields.NAMES:
                    changes["free_spins"] = free_spin_fields.read(held | fields, options)
                elif name in _FLAGS and typed == getattr(options.base, name):
                    changes[name] = None
                else:
                    changes[name] = check_option(name, _from_text(name, typed))
            except SlotError as error:
                errors["free_spins" if name in free_spin_fields.NAMES else name] = str(error)
    return changes, errors


def _from_text(name: str, typed: Any) -> Any:
    if not isinstance(typed, str):
        return typed
    text = typed.strip()
    if not text:
        return None
    if name == "reels":
        reels = reels_from_table(table_from_text(typed))
        return CountedReels(check_reels(reels)[0]) if isinstance(reels[0], BySymbol) else reels
    if name == "paytable" and is_paytable_text(text) and looks_like_cells(text):
        return paytable_from_table(table_from_text(typed))
    if name in _NUMBERS or (name in ("weights", "paytable") and text.isdecimal()):
        return typed_whole(text)
    return CountedWeights(text) if name == "weights" else text


def _is_scalar(value: object) -> bool:
    return value is None or isinstance(value, str | int)


def _as_text(value: Any) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{name}={weight}" for name, weight in value.items())
    if isinstance(value, list | tuple | range):
        rows = is_paytable_text(value) and "pays" in str(value[0]).casefold()
        return ("\n" if rows else ", ").join(map(str, value))
    return "" if value is None else str(value)
