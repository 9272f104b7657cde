"""A slot machine's settings as JSON, which is how a page and a link carry them."""

from collections.abc import Mapping
from typing import Any

from slotwidget.catalog.machine_keys import machine_from_keys, machine_to_keys
from slotwidget.catalog.mysteries import Mystery, mystery
from slotwidget.catalog.presets import preset, preset_name
from slotwidget.machine.machine import Machine
from slotwidget.play.options import settings_for
from slotwidget.screens.slot.controller import SlotScreen


def recipe_of(screen: SlotScreen) -> dict[str, Any]:
    """The recipe that opens a screen like this one, on a new game."""
    options, showing = screen.session.options, screen.showing
    return {
        "machine": _packed(options.mystery or screen.game.machine),
        "credit": options.credit,
        "max_pulls": options.max_pulls,
        **({"seed": options.seed} if options.seed else {}),
        "display": list(options.display),
        "question": showing.question,
        "tabs": showing.tabs,
        "machines": None if showing.machines is None else [_packed(x) for x in showing.machines],
        **screen.switches,
    }


def settings_from(recipe: Mapping[str, Any]) -> dict[str, Any]:
    given = {name: value for name, value in recipe.items() if value is not None}
    if "machines" in given:
        given["machines"] = [_unpacked(each) for each in given["machines"]]
    machine = _unpacked(given.pop("machine", None))
    return settings_for(preset(machine) if isinstance(machine, str) else machine) | given


def _packed(machine: str | Machine | Mystery) -> object:
    if isinstance(machine, Mystery):
        return machine_to_keys(machine.machine) | {"mystery": machine.code}
    if isinstance(machine, str):
        return machine
    return preset_name(machine) or machine_to_keys(machine)


def _unpacked(packed: Any) -> str | Machine | Mystery:
    if isinstance(packed, dict) and "mystery" in packed:
        keys = {key: value for key, value in packed.items() if key != "mystery"}
        return mystery(machine_from_keys(keys), packed["mystery"])
    return packed if isinstance(packed, str) else machine_from_keys(packed)
