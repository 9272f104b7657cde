"""Files that go between the widget and the user's own computer."""

import base64
import re
from collections.abc import Callable

from slotwidget.common.checks import choice
from slotwidget.common.errors import located
from slotwidget.files import disk, game_file, machine_file
from slotwidget.machine.machine import Machine
from slotwidget.play.game import Game
from slotwidget.screens.slot.protocol import Download

_KINDS: dict[str, tuple[str, Callable[[Game], str]]] = {
    "machine": (".toml", lambda game: machine_file.machine_to_toml(game.machine)),
    "game": (".json", game_file.game_to_json),
    "moves": (".csv", game_file.moves_to_csv),
}


def download(game: Game, kind: object) -> Download:
    """The name and the text of a file for the browser to save."""
    word = choice(kind, _KINDS, "kind of file")
    suffix, write = _KINDS[word]
    stem = "-".join(re.findall(r"\w+", game.machine.name.lower())) or "machine"
    return {"name": stem + f"-{word}" * (word != "machine") + suffix, "text": write(game)}


def opened(name: str, encoded: str) -> Game | Machine:
    """What a file from the browser holds."""
    with located(name):
        text = disk.decode(base64.b64decode(encoded))
        is_game = text.lstrip().startswith("{")
        return game_file.game_from_json(text) if is_game else machine_file.machine_from_toml(text)
