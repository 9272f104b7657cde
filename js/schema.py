"""Prints each screen's protocol as JSON Schema, for build.mjs to turn into TypeScript."""

import inspect
import json
from typing import Any, get_type_hints

import msgspec

from slotwidget.play.options import OPTIONS
from slotwidget.screens.exercise_screen import ExerciseScreen
from slotwidget.screens.mancala_screen import MancalaScreen
from slotwidget.screens.slot.controller import SlotScreen
from slotwidget.screens.worksheet_screen import WorksheetScreen

SCREENS = {
    "slot": SlotScreen,
    "mancala": MancalaScreen,
    "exercise": ExerciseScreen,
    "worksheet": WorksheetScreen,
}


def protocol(screen: type) -> type:
    """What a screen publishes and, for each command, the details that it takes and its result."""
    details, results = [], []
    for name, handler in inspect.getmembers(screen, inspect.isfunction):
        if name.startswith("on_"):
            command, signature = name.removeprefix("on_"), inspect.signature(handler)
            fields = [
                (each.name, each.annotation, *[each.default] * (each.default is not each.empty))
                for each in list(signature.parameters.values())[1:]
            ]
            title = command.title().replace("_", "") + "Details"
            details.append((command, msgspec.defstruct(title, fields)))
            results.append((command, signature.return_annotation))
    state = get_type_hints(screen.changed_state)["return"]
    parts = {"details": details, "results": results}
    structs = [(key, msgspec.defstruct(key.title(), each)) for key, each in parts.items()]
    return msgspec.defstruct("Protocol", [("state", state), *structs])


def schema(screen: type) -> dict[str, Any]:
    _, types = msgspec.json.schema_components([protocol(screen)])
    return types.pop("Protocol") | {"$defs": types}


def option_fields() -> dict[str, Any]:
    """The part of the table of options from which the Options tab makes its fields."""
    return {
        name: {
            "kind": each.kind,
            "label": each.label,
            "hint": each.hint,
            "section": each.section,
            "fruitOnly": each.fruit_only,
        }
        for name, each in OPTIONS.items()
        if each.has_field
    }


if __name__ == "__main__":
    schemas = {name: schema(screen) for name, screen in SCREENS.items()}
    text = json.dumps({"schemas": schemas, "optionFields": option_fields()})
    # json-schema-to-typescript knows tuples by their name in draft 7.
    print(text.replace(', "items": false', "").replace('"prefixItems"', '"items"'))
