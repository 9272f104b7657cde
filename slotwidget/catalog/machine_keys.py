"""A machine as plain keys and values, which files, pages and links all carry."""

from collections.abc import Iterable
from inspect import signature
from typing import Any

from slotwidget.catalog.recognition import recognised
from slotwidget.common.checks import items, refuse_unknown
from slotwidget.common.errors import SlotError, located
from slotwidget.machine import free_spins, limits
from slotwidget.machine.machine import KEYS, Machine, arguments_of, is_free
from slotwidget.machine.reel import Reel
from slotwidget.machine.reel_sets import reel_label

_FILE_KEYS = ("format", "reel", *(key for key in KEYS if key != "reels"))


def machine_from_keys(keys: object) -> Machine:
    """The machine that a file's keys describe."""
    if not isinstance(keys, dict):
        raise SlotError("The machine is missing.")
    refuse_unknown(keys, _FILE_KEYS, "key")
    if not isinstance(keys.get("reel"), list):
        raise SlotError("It has no reels. Begin each one with a line that says [[reel]].")
    reels = _reels_from_keys(keys["reel"])
    if "paytable" not in keys:
        raise SlotError(
            "It has no paytable. That goes above the first line in square brackets. "
            'For a machine with no prizes, write paytable = "".'
        )
    arguments = {key: keys[key] for key in KEYS if key in keys}
    if arguments["paytable"] == "":  # TOML has no None
        del arguments["paytable"]
    if isinstance(terms := arguments.get("free_spins"), dict):
        with located("The free spins"):
            arguments["free_spins"] = _free_spins_from_keys(terms)
    return recognised(Machine(reels, **arguments))


def machine_to_keys(machine: Machine) -> dict[str, Any]:
    """A file's keys for a machine, less those that have their default."""
    defaults = {key: each.default for key, each in signature(Machine).parameters.items()}
    defaults["stake"] = 0 if is_free(machine) else 1
    arguments = arguments_of(machine) | {"paytable": machine.paytable, "stake": machine.stake}
    keys = {
        key: value
        for key, value in arguments.items()
        if key != "reels" and value not in (defaults[key], {})
    }
    if terms := machine.free_spins:
        keys["free_spins"] = _free_spins_to_keys(terms)
    return {"name": machine.name} | keys | {"reel": _reels_to_keys(machine.reels)}


def _free_spins_to_keys(terms: free_spins.FreeSpins) -> dict[str, Any]:
    keys = {key: value for key, value in terms.items() if key != "reels"}
    keys["awards"] = {str(in_view): spins for in_view, spins in terms.awards.items()}
    if terms.reels:
        keys["reel"] = _reels_to_keys(terms.reels)
    return keys


def _free_spins_from_keys(keys: dict[str, Any]) -> dict[str, Any]:
    for key in keys:
        if key in _FILE_KEYS and key != "reel":
            raise SlotError(f"{key!r} belongs to the machine. Move it above [free_spins].")
    refuse_unknown(keys, ["reel" if key == "reels" else key for key in free_spins.KEYS], "key")
    own = {"reels": _reels_from_keys(keys["reel"])} if "reel" in keys else {}
    return {key: value for key, value in keys.items() if key != "reel"} | own


def _reels_to_keys(reels: Iterable[Reel]) -> list[dict[str, Any]]:
    tables = []
    for reel in reels:
        table: dict[str, Any] = {"strip": reel.strip}
        if set(reel.weights) != {1}:
            table["weights"] = reel.weights
        tables.append(table)
    return tables


def _reels_from_keys(tables: object) -> list[Reel]:
    reels = []
    for index, reel in enumerate(items(tables, "The list of reels", limits.REELS)):
        with located(reel_label(index)):
            reels.append(_reel_from_keys(reel))
    return reels


def _reel_from_keys(keys: object) -> Reel:
    if not isinstance(keys, dict):
        raise SlotError("Begin it with a line that says [[reel]], and give its strip below that.")
    for key in keys:
        if key in _FILE_KEYS:
            raise SlotError(f"{key!r} belongs to the machine. Move it above the first [[reel]].")
    refuse_unknown(keys, ("strip", "weights"), "key")
    if "strip" not in keys:
        raise SlotError("It has no strip.")
    return Reel(**keys)
