"""Prints each screen's protocol as JSON Schema, for build.mjs to turn into TypeScript."""

import inspect
import json
from typing import Any, get_type_hints

import msgspec

from slotwidget.play.options import OPTIONS
from slotwidget.screens.ask_panel import AskPanel
from slotwidget.screens.exercise_screen import ExerciseScreen
from slotwidget.screens.inspector.inspector_screen import InspectorScreen
from slotwidget.screens.mancala_screen import MancalaScreen
from slotwidget.screens.setup_screen import SetupScreen
from slotwidget.screens.slot.controller import SlotScreen
from slotwidget.screens.worksheet_screen import WorksheetScreen

SCREENS = {
    "ask": AskPanel,  # first, since the others' bundles hold it
    "slot": SlotScreen,
    "mancala": MancalaScreen,
    "exercise": ExerciseScreen,
    "worksheet": WorksheetScreen,
    "setup": SetupScreen,
    "inspector": InspectorScreen,
}


def field(parameter: inspect.Parameter) -> tuple[Any, ...]:
    """A command's parameter, as msgspec takes a field."""
    if parameter.default is parameter.empty:
        return parameter.name, parameter.annotation
    return parameter.name, parameter.annotation, parameter.default


def protocol(screen: type) -> type:
    """A screen's state and, for each command, the details that it takes and its result."""
    details, results = [], []
    for name, handler in inspect.getmembers(screen, inspect.isfunction):
        if name.startswith("on_"):
            command, signature = name.removeprefix("on_"), inspect.signature(handler)
            fields = [field(each) for each in list(signature.parameters.values())[1:]]
            title = command.title().replace("_", "") + "Details"
            details.append((command, msgspec.defstruct(title, fields)))
            results.append((command, signature.return_annotation))
    publisher = getattr(screen, "changed_state", None)  # a plain part has no state of its own
    state = get_type_hints(publisher)["return"] if publisher else msgspec.defstruct("State", [])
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
            "isDesign": each.scope == "design",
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
