"""Machine files: TOML. A machine that needs nothing of format 2 is written as format 1."""

import tomllib
from collections.abc import Iterable
from decimal import Decimal
from inspect import signature
from typing import Any

from slotwidget.catalog.mysteries import advertised
from slotwidget.catalog.recognition import recognised
from slotwidget.common.checks import items, refuse_unknown
from slotwidget.common.errors import SlotError, located
from slotwidget.common.wording import listed
from slotwidget.files import disk
from slotwidget.machine import free_spins, limits
from slotwidget.machine.features import features_of
from slotwidget.machine.machine import KEYS, Machine, arguments_of, is_free
from slotwidget.machine.reel import Reel
from slotwidget.machine.reel_sets import reel_label

FORMAT = 2
MOST_BYTES = 4 * disk.MEGABYTE

_MOST_VALUES = 4 * limits.REELS * limits.STOPS + 20_000
_FILE_KEYS = ("format", "reel", *(key for key in KEYS if key != "reels"))
_ITEMS_PER_ROW = 8


def load_machine(path: disk.PathLike) -> Machine:
    """The machine in a TOML file. Loading never runs code.

    >>> sw.save_machine(sw.sevens(), "sevens.toml")
    >>> sw.load_machine("sevens.toml")
    <Machine 'Lucky sevens': 3 reels, 6 symbols, 1 line, 3 rules>
    """
    with disk.about_file(path) as file:
        return machine_from_toml(disk.decode(disk.read_bytes(file, MOST_BYTES)))


def save_machine(machine: Machine, path: disk.PathLike) -> None:
    """Write a machine as TOML. If writing fails, any old file is left as it was.

    >>> sw.save_machine(sw.classic(jackpot=36), "fair.toml")
    >>> sw.load_machine("fair.toml") == sw.classic(jackpot=36)
    True
    """
    text = machine_to_toml(advertised(machine))
    with disk.about_file(path) as file:
        disk.check_size(len(text.encode()), MOST_BYTES)
        disk.write_atomically(file, text)


def machine_from_toml(text: str) -> Machine:
    if text.lstrip().startswith("{"):
        raise SlotError("It is JSON, not TOML. If it is a saved game, use load_game.")
    # Parsing is slow enough that a file far past the limits must be refused before it.
    if max(map(text.count, ",\n=.")) > _MOST_VALUES:
        raise SlotError(f"It holds too much: a reel can have at most {limits.STOPS:,} stops.")
    try:
        keys = tomllib.loads(text.replace("\u00a0", " "), parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError) as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else error
        raise SlotError(f"It is not valid TOML: {cause}.") from None
    version = disk.check_format(keys.get("format"), FORMAT)
    check_fits_format(machine := machine_from_keys(keys), version)
    return machine


def format_for(machine: Machine) -> int:
    return 2 if features_of(machine) else 1


def check_fits_format(machine: Machine, version: int) -> None:
    if version < format_for(machine):
        raise SlotError(
            f"It has format {version}, which has no {listed(features_of(machine), 'or')}. "
            f"Set format to {format_for(machine)}."
        )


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
        own = {"reel": _reels_to_keys(terms.reels)} if terms.reels else {}
        awards = {"awards": {str(seen): spins for seen, spins in terms.awards.items()}}
        keys["free_spins"] = {key: terms[key] for key in terms if key != "reels"} | awards | own
    return {"name": machine.name} | keys | {"reel": _reels_to_keys(machine.reels)}


def machine_to_toml(machine: Machine) -> str:
    import tomlkit

    def wrapped(values: tuple[Any, ...]) -> object:
        if len(values) <= _ITEMS_PER_ROW:
            return values
        rows = (values[at : at + _ITEMS_PER_ROW] for at in range(0, len(values), _ITEMS_PER_ROW))
        # Array.add_line would take quadratic time over a long strip.
        body = "".join(f"  {tomlkit.item(list(row)).as_string()[1:-1]},\n" for row in rows)
        return tomlkit.array(f"[\n{body}]")

    keys = machine_to_keys(machine)
    if not is_free(machine):
        keys["paytable"] = tomlkit.string(keys["paytable"] + "\n", multiline=True)
    if terms := keys.pop("free_spins", None):
        keys["free_spins"] = terms | {"awards": tomlkit.inline_table()}
        keys["free_spins"]["awards"].update(terms["awards"])
    for table in (keys, keys.get("free_spins", {})):
        for reel in table.get("reel", ()):
            reel.update({key: wrapped(value) for key, value in reel.items()})
    if "lines" in keys:
        keys["lines"] = tomlkit.item(keys["lines"]).multiline(True)
    return tomlkit.dumps({"format": format_for(machine)} | keys)


def _free_spins_from_keys(keys: dict[str, Any]) -> dict[str, Any]:
    for key in keys:
        if key in _FILE_KEYS and key != "reel":
            raise SlotError(f"{key!r} belongs to the machine. Move it above [free_spins].")
    refuse_unknown(keys, ["reel" if key == "reels" else key for key in free_spins.KEYS], "key")
    own = {"reels": _reels_from_keys(keys["reel"])} if "reel" in keys else {}
    return {key: value for key, value in keys.items() if key != "reel"} | own


def _reels_to_keys(reels: Iterable[Reel]) -> list[dict[str, Any]]:
    return [
        {"strip": reel.strip} | ({"weights": reel.weights} if set(reel.weights) != {1} else {})
        for reel in reels
    ]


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
