"""Files that go between the widget and the user's own computer."""

import base64
import re

from slotwidget.common.checks import choice
from slotwidget.common.errors import located
from slotwidget.files import disk, game_file, machine_file
from slotwidget.machine.machine import Machine
from slotwidget.play.game import Game
from slotwidget.screens.slot.protocol import Download


def machine_download(machine: Machine) -> Download:
    return {"name": f"{_stem(machine)}.toml", "text": machine_file.machine_to_toml(machine)}


def game_download(game: Game, kind: object) -> Download:
    if choice(kind, ("game", "moves"), "kind of file") == "game":
        return {"name": f"{_stem(game.machine)}-game.json", "text": game_file.game_to_json(game)}
    return {"name": f"{_stem(game.machine)}-moves.csv", "text": game_file.moves_to_csv(game)}


def page_download(machine: Machine, html: str) -> Download:
    return {"name": f"{_stem(machine)}.html", "text": html}


def _stem(machine: Machine) -> str:
    return "-".join(re.findall(r"\w+", machine.name.lower())) or "machine"


def read_upload(name: str, encoded: str) -> Game | Machine:
    """The game or the machine in a file from the browser."""
    with located(name):
        text = disk.decode(base64.b64decode(encoded))
        is_game = text.lstrip().startswith("{")
        return game_file.game_from_json(text) if is_game else machine_file.machine_from_toml(text)
