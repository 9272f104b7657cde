"""A slot machine that lives in a Jupyter cell and teaches probability.

>>> import slotwidget as sw
>>> sw.SlotWidget()  # doctest: +SKIP
"""

import importlib
from typing import TYPE_CHECKING, Any

from slotwidget.analysis.bankroll import Bankroll, bankroll
from slotwidget.analysis.best_play import BestPlay, best_play
from slotwidget.analysis.odds import Odds, odds
from slotwidget.analysis.simulation import Simulation, simulate
from slotwidget.analysis.tuning import tune
from slotwidget.common.errors import SlotError
from slotwidget.files.game_file import load_game, save_game
from slotwidget.files.machine_file import load_machine, save_machine
from slotwidget.files.spreadsheets import read_paytable, read_reels
from slotwidget.machine.designs import five_reel, near_miss, spinner
from slotwidget.machine.genstat import fruit
from slotwidget.machine.machine import Machine
from slotwidget.machine.presets import classic, sevens
from slotwidget.machine.reel import Reel
from slotwidget.mancala.game import Mancala
from slotwidget.mancala.search import solve_mancala
from slotwidget.play.game import Game
from slotwidget.play.moves import Move, Summary

if TYPE_CHECKING:
    from slotwidget.widgets.mancala import MancalaWidget
    from slotwidget.widgets.slot import SlotWidget

__version__ = "0.1.0"

__all__ = [
    "Bankroll",
    "BestPlay",
    "Game",
    "Machine",
    "Mancala",
    "MancalaWidget",
    "Move",
    "Odds",
    "Reel",
    "Simulation",
    "SlotError",
    "SlotWidget",
    "Summary",
    "bankroll",
    "best_play",
    "classic",
    "five_reel",
    "fruit",
    "load_game",
    "load_machine",
    "near_miss",
    "odds",
    "read_paytable",
    "read_reels",
    "save_game",
    "save_machine",
    "sevens",
    "simulate",
    "solve_mancala",
    "spinner",
    "tune",
]


def __getattr__(name: str) -> Any:
    # anywidget brings IPython with it, which scripts and the terminal should not wait for.
    if module := {"SlotWidget": "slot", "MancalaWidget": "mancala"}.get(name):
        return getattr(importlib.import_module(f"slotwidget.widgets.{module}"), name)
    raise AttributeError(f"module 'slotwidget' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
