"""Files that go between the widget and the user's own computer."""

import base64
import re
from typing import Any

from slotwidget.common.checks import choice
from slotwidget.common.errors import located
from slotwidget.common.watched import state_of
from slotwidget.files import disk, game_file, machine_file
from slotwidget.machine.machine import Machine
from slotwidget.play.game import Game
from slotwidget.play.options import Options
from slotwidget.screens.slot import saved_fields
from slotwidget.screens.slot.protocol import Download


def machine_download(options: Options) -> Download:
    """The machine that the options would start, with the credit as its opening balance."""
    machine = saved_fields.machine_to_save(options)
    text = machine_file.machine_to_toml(machine) + saved_fields.as_comment(options)
    return {"name": f"{_stem(machine)}.toml", "text": text}


def game_download(game: Game, kind: object) -> Download:
    if choice(kind, ("game", "moves"), "kind of file") == "game":
        return {"name": f"{_stem(game.machine)}-game.json", "text": game_file.game_to_json(game)}
    return {"name": f"{_stem(game.machine)}-moves.csv", "text": game_file.moves_to_csv(game)}


def page_download(machine: Machine, html: str) -> Download:
    return {"name": f"{_stem(machine)}.html", "text": html}


def _stem(machine: Machine) -> str:
    return "-".join(re.findall(r"\w+", machine.name.lower())) or "machine"


def read_upload(name: str, encoded: str) -> tuple[Game | None, dict[str, Any]]:
    """The game in a file from the browser, if it holds one, and the settings for its machine."""
    with located(name):
        text = disk.decode(base64.b64decode(encoded))
        if text.lstrip().startswith("{"):
            game = game_file.game_from_json(text)
            return game, saved_fields.worked_out(state_of(game).mystery or game.machine)
        machine = machine_file.machine_from_toml(text)
    return None, saved_fields.from_comment(text, machine) or saved_fields.worked_out(machine)
