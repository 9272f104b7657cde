"""Saved games: JSON, in its machine's format. The machine, the seed and the moves to replay."""

import csv
import io
import json
from itertools import groupby, pairwise
from typing import Any

from slotwidget.catalog.machine_keys import machine_from_keys, machine_to_keys
from slotwidget.catalog.mysteries import mystery
from slotwidget.common.checks import choice, flag, items, refuse_unknown, typed_whole, whole
from slotwidget.common.errors import SlotError, located
from slotwidget.common.watched import state_of
from slotwidget.common.wording import shown
from slotwidget.files import disk
from slotwidget.files.machine_file import FORMAT, check_fits_format, format_for
from slotwidget.files.spreadsheets.cells import escape_formula
from slotwidget.machine.machine import Machine, scorer_of
from slotwidget.play.game import Game
from slotwidget.play.journal import Entry, Journal
from slotwidget.play.records import move_row

MOST_BYTES = 20 * disk.MEGABYTE
MOST_ACTIONS = 1_000_000

_KEYS = ("format", "machine", "seed", "chips", "max_pulls", "allow_undo", "moves", "end")
_ACTIONS = ("pull", "nudge", "respin", "add_chips", "set_chips", "undo", "quit")


def load_game(path: disk.PathLike) -> Game:
    """A saved game, which goes on with the same future pulls and can still be undone.

    >>> game = sw.Game(sw.classic(), seed=1)
    >>> sw.save_game(game, "mine.json")
    >>> sw.load_game("mine.json").pull() == game.pull()
    True
    """
    with disk.about_file(path) as file:
        return game_from_json(disk.read_text(file, MOST_BYTES))


def save_game(game: Game, path: disk.PathLike) -> None:
    """Write a game as JSON. If writing fails, any old file is left as it was.

    >>> sw.save_game(sw.Game(sw.classic(), chips=20), "mine.json")
    >>> sw.load_game("mine.json")
    <Game of 'Classic bandit': 20 chips after 0 pulls>
    """
    if not isinstance(game, Game):
        raise SlotError(f"This needs a Game, such as a widget's .game, not {shown(game)}.")
    with disk.about_file(path) as file:
        disk.write_atomically(file, game_to_json(game))


def game_to_json(game: Game) -> str:
    with (state := state_of(game)).lock:
        _check_length(len(state.journal) - 1)
        saved = {
            "format": format_for(game.machine),
            "machine": machine_to_keys(game.machine),
            **({"mystery": state.mystery.code} if state.mystery else {}),
            "seed": str(game.seed),  # as text, which no other program will round
            "chips": state.opening.chips,
            "max_pulls": game.max_pulls,
            "allow_undo": game.allow_undo,
            "moves": _runs(state.journal),
            "end": _end(game),
        }
    rows = (f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in saved.items())
    text = "{\n" + ",\n".join(rows) + "\n}\n"
    disk.check_size(len(text), MOST_BYTES)
    return text


def game_from_json(text: str) -> Game:
    if not text.lstrip().startswith("{"):
        raise SlotError("It is not a saved game. If it is a machine file, use load_machine.")
    if text.count("[") > MOST_ACTIONS * 2:
        _check_length(text.count("["))
    try:
        saved = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise SlotError(f"It is damaged: {error}.") from None
    version = disk.check_format(saved.get("format"), FORMAT)
    with located("It is damaged"):
        refuse_unknown(saved, (*_KEYS, "mystery"), "key")
        for key in _KEYS:
            if key not in saved:
                raise SlotError(f"It has no {key!r}.")
        moves = [_check_move(each) for each in items(saved["moves"], "The moves", MOST_ACTIONS)]
    _check_length(sum(times for *_, times in moves))
    with located("It is damaged"):
        check_fits_format(machine := machine_from_keys(saved["machine"]), version)
        return _replay(saved, machine, moves)


def moves_to_csv(game: Game) -> str:
    """The move log for a spreadsheet. Reels count from 1, as on screen."""
    reels, rows = range(len(game.machine.reels)), range(game.machine.rows)
    cells = [f"row {row + 1} " * (len(rows) > 1) + f"reel {r + 1}" for row in rows for r in reels]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(
        ["move", "pull", "kind", "reels", "bet", "cost", "prize", "added", "chips", *cells]
    )
    state, scorer = state_of(game), scorer_of(game.machine)
    for number, entry in enumerate(state.positions()[1:], start=1):
        pull, kind, moved, *money = move_row(state, entry)
        symbols = (escape_formula(symbol) for row in scorer.window(entry.stops) for symbol in row)
        writer.writerow([number, pull, kind, " ".join(str(r + 1) for r in moved), *money, *symbols])
    return "\ufeff" + text.getvalue()  # without the mark, Excel guesses another encoding


def _runs(journal: Journal) -> list[list[object]]:
    """Each action, with how many times it came in a row."""
    runs = pairwise([*journal.changes(), len(journal)])
    alike = groupby(runs, key=lambda run: _action(journal[run[0]]))
    return [[*action, sum(end - first for first, end in each)] for action, each in alike]


def _action(entry: Entry) -> tuple[str, object]:
    if entry.kind != "move" or entry.action is None:
        return entry.kind, None
    arguments = {"pull": entry.bet, "add_chips": entry.amount, "set_chips": entry.chips}
    return entry.action, arguments.get(entry.action, entry.reels)


def _end(game: Game) -> dict[str, object]:
    return {"chips": game.chips, "pulls": game.pulls, "stops": list(game.stops)}


def _check_length(actions: int) -> None:
    if actions > MOST_ACTIONS:
        raise SlotError(f"A saved game can hold at most {MOST_ACTIONS:,} moves.")


def _check_move(move: object) -> tuple[str, Any, int]:
    if not isinstance(move, list) or len(move) != 3:
        raise SlotError(f"{shown(move)} is not a move.")
    return choice(move[0], _ACTIONS, "move"), move[1], whole(move[2], "A number of repeats", 1)


def _replay(saved: dict[str, Any], machine: Machine, moves: list[tuple[str, Any, int]]) -> Game:
    game = Game(
        mystery(machine, saved["mystery"]) if "mystery" in saved else machine,
        chips=whole(saved["chips"], "The opening balance"),
        seed=whole(typed_whole(saved["seed"]), "The seed", 1, 10**40),
        allow_undo=flag(saved["allow_undo"], "allow_undo"),
    )
    for number, (action, argument, times) in enumerate(moves, start=1):
        with located(f"Entry {number} of its moves"):
            arguments = () if action in ("undo", "quit") else (argument,)
            if action == "pull" and times > 1:  # any that are left are refused, with the reason
                times += game.pulls - game.play(times, argument).pulls
            for _ in range(times):
                getattr(game, action)(*arguments)
    game.max_pulls = saved["max_pulls"]
    if _end(game) != saved["end"]:
        raise SlotError("Its moves do not lead to the balance and the window that it records.")
    return game
