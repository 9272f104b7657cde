"""A slot machine that lives in a Jupyter cell and teaches probability.

>>> import slotwidget as sw
>>> sw.SlotWidget()  # doctest: +SKIP
"""

import importlib
from typing import TYPE_CHECKING, Any

from slotwidget.catalog.designs import five_reel, many_ways, near_miss, spinner, three_stars
from slotwidget.catalog.fruit import fruit
from slotwidget.catalog.mysteries import Mystery, mystery
from slotwidget.catalog.presets import classic, sevens
from slotwidget.classroom.exercises.checking import Verdict, check_answer
from slotwidget.classroom.fit import Fit, goodness_of_fit
from slotwidget.classroom.mystery_key import answer_key
from slotwidget.classroom.mystery_marking import mark
from slotwidget.classroom.pool import Pool, pool_games
from slotwidget.classroom.worksheets.worksheet import Marks, Paper, Worksheet
from slotwidget.classroom.worksheets.worksheet_file import load_worksheet
from slotwidget.common.budgets import TooLargeError
from slotwidget.common.errors import SlotError
from slotwidget.experiments.asking import ask, estimate, intervals
from slotwidget.experiments.many_dice import coins, dice
from slotwidget.experiments.setups.setup import experiment
from slotwidget.experiments.sources import one_of
from slotwidget.experiments.staged_draws import urn
from slotwidget.files.game_file import load_game, save_game
from slotwidget.files.machine_file import load_machine, save_machine
from slotwidget.files.spreadsheets.readers import read_paytable, read_reels
from slotwidget.machine.machine import Machine
from slotwidget.machine.reel import Reel
from slotwidget.mancala.mancala_game import Mancala
from slotwidget.mancala.search import solve_mancala
from slotwidget.pages.saving import save_page
from slotwidget.play.game import Game
from slotwidget.play.moves import Move, Summary
from slotwidget.questions.answer import Answer
from slotwidget.questions.intervals import Intervals
from slotwidget.questions.trial import Trial
from slotwidget.results.bankroll import Bankroll, bankroll
from slotwidget.results.best_play import BestPlay, best_play
from slotwidget.results.odds import Odds, odds
from slotwidget.results.simulation import Simulation, simulate
from slotwidget.results.tuning import tune

if TYPE_CHECKING:
    from slotwidget.widgets.ask_widget import AskWidget
    from slotwidget.widgets.exercise_widget import exercise, predict
    from slotwidget.widgets.inspector_widget import InspectorWidget
    from slotwidget.widgets.mancala_widget import MancalaWidget
    from slotwidget.widgets.slot_widget import SlotWidget
    from slotwidget.widgets.worksheet_widget import WorksheetWidget

__version__ = "0.1.0"

__all__ = [
    "Answer",
    "AskWidget",
    "Bankroll",
    "BestPlay",
    "Fit",
    "Game",
    "InspectorWidget",
    "Intervals",
    "Machine",
    "Mancala",
    "MancalaWidget",
    "Marks",
    "Move",
    "Mystery",
    "Odds",
    "Paper",
    "Pool",
    "Reel",
    "Simulation",
    "SlotError",
    "SlotWidget",
    "Summary",
    "TooLargeError",
    "Trial",
    "Verdict",
    "Worksheet",
    "WorksheetWidget",
    "answer_key",
    "ask",
    "bankroll",
    "best_play",
    "check_answer",
    "classic",
    "coins",
    "dice",
    "estimate",
    "exercise",
    "experiment",
    "five_reel",
    "fruit",
    "goodness_of_fit",
    "intervals",
    "load_game",
    "load_machine",
    "load_worksheet",
    "many_ways",
    "mark",
    "mystery",
    "near_miss",
    "odds",
    "one_of",
    "pool_games",
    "predict",
    "read_paytable",
    "read_reels",
    "save_game",
    "save_machine",
    "save_page",
    "sevens",
    "simulate",
    "solve_mancala",
    "spinner",
    "three_stars",
    "tune",
    "urn",
]


_WIDGETS = {
    "AskWidget": "ask",
    "InspectorWidget": "inspector",
    "MancalaWidget": "mancala",
    "SlotWidget": "slot",
    "WorksheetWidget": "worksheet",
    "exercise": "exercise",
    "predict": "exercise",
}


def __getattr__(name: str) -> Any:
    # anywidget brings IPython with it, which scripts and the terminal should not wait for.
    if module := _WIDGETS.get(name):
        return getattr(importlib.import_module(f"slotwidget.widgets.{module}_widget"), name)
    raise AttributeError(f"module 'slotwidget' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
