"""Machine files: TOML. A machine that needs nothing of format 2 is written as format 1."""

from slotwidget.catalog.machine_keys import machine_from_keys, machine_to_keys
from slotwidget.catalog.mysteries import MachineLike, advertised
from slotwidget.common.errors import SlotError
from slotwidget.common.wording import listed
from slotwidget.files import disk
from slotwidget.files.toml_text import parse_toml
from slotwidget.machine import limits
from slotwidget.machine.features import features_of
from slotwidget.machine.machine import Machine, is_free

FORMAT = 2
MOST_BYTES = 4 * disk.MEGABYTE

_MOST_VALUES = 4 * limits.REELS * limits.STOPS + 20_000
_ITEMS_PER_ROW = 8


def load_machine(path: disk.PathLike) -> Machine:
    """The machine in a TOML file. Loading never runs code.

    >>> sw.save_machine(sw.sevens(), "sevens.toml")
    >>> sw.load_machine("sevens.toml")
    <Machine 'Lucky sevens': 3 reels, 6 symbols, 1 line, 3 rules>
    """
    with disk.about_file(path) as file:
        return machine_from_toml(disk.read_text(file, MOST_BYTES))


def save_machine(machine: MachineLike, path: disk.PathLike) -> None:
    """Write a machine as TOML. If writing fails, any old file is left as it was.

    `machine` can be a built-in machine's name. A mystery is written as it is advertised.

    >>> sw.save_machine(sw.classic(jackpot=36), "fair.toml")
    >>> sw.load_machine("fair.toml") == sw.classic(jackpot=36)
    True
    """
    text = machine_to_toml(advertised(machine))
    with disk.about_file(path) as file:
        disk.check_size(len(text.encode()), MOST_BYTES)
        disk.write_atomically(file, text)


def machine_from_toml(text: str) -> Machine:
    # Parsing is slow enough that a file far past the limits must be refused before it.
    if any(text.count(mark) > _MOST_VALUES for mark in ",\n=."):
        raise SlotError(f"It holds too much: a reel can have at most {limits.STOPS:,} stops.")
    keys = parse_toml(text, if_json="It is JSON, not TOML. If it is a saved game, use load_game.")
    version = disk.check_format(keys.get("format"), FORMAT)
    machine = machine_from_keys(keys)
    check_fits_format(machine, version)
    return machine


def format_for(machine: Machine) -> int:
    return 2 if features_of(machine) else 1


def check_fits_format(machine: Machine, version: int) -> None:
    if version < format_for(machine):
        raise SlotError(
            f"It has format {version}, which has no {listed(features_of(machine), 'or')}. "
            f"Set format to {format_for(machine)}."
        )


def machine_to_toml(machine: Machine) -> str:
    import tomlkit

    keys = machine_to_keys(machine)
    reels = list(keys["reel"])
    if not is_free(machine):
        keys["paytable"] = tomlkit.string(keys["paytable"] + "\n", multiline=True)
    if free_spins := keys.pop("free_spins", None):  # popped, so that it comes last
        awards = tomlkit.inline_table()
        awards.update(free_spins["awards"])
        keys["free_spins"] = free_spins | {"awards": awards}
        reels += free_spins.get("reel", [])
    for reel in reels:
        for key, values in reel.items():
            reel[key] = _wrapped_array(values)
    if "lines" in keys:
        keys["lines"] = tomlkit.item(keys["lines"]).multiline(True)
    return tomlkit.dumps({"format": format_for(machine)} | keys)


def _wrapped_array(values: tuple[object, ...]) -> object:
    """An array for TOML Kit to write with a few items on each line."""
    import tomlkit

    if len(values) <= _ITEMS_PER_ROW:
        return values
    # Array.add_line would take quadratic time over a long strip.
    lines = []
    for start in range(0, len(values), _ITEMS_PER_ROW):
        row = tomlkit.item(list(values[start : start + _ITEMS_PER_ROW])).as_string()
        lines.append(f"  {row[1:-1]},\n")  # without its brackets
    return tomlkit.array(f"[\n{''.join(lines)}]")
