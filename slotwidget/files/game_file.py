"""Saved games: JSON, in its machine's format. The machine, the seed and the moves to replay."""

import csv
import io
import json
from itertools import pairwise
from typing import Any, NamedTuple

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


class _Run(NamedTuple):
    """An action that was taken some times in a row: one entry of a saved game's moves."""

    action: str
    argument: Any  # a bet, some reels or some chips, which the game itself checks
    times: int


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
    state = state_of(game)
    with state.lock:
        _check_length(len(state.journal) - 1)
        saved: dict[str, object] = {
            "format": format_for(game.machine),
            "machine": machine_to_keys(game.machine),
        }
        if state.mystery:
            saved["mystery"] = state.mystery.code
        saved |= {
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
    # A move has at most two lists, so a file far past the limit is refused before it is parsed.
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
        moves = [_read_run(each) for each in items(saved["moves"], "The moves", MOST_ACTIONS)]
    _check_length(sum(run.times for run in moves))
    with located("It is damaged"):
        machine = machine_from_keys(saved["machine"])
        check_fits_format(machine, version)
        return _replay(saved, machine, moves)


def moves_to_csv(game: Game) -> str:
    """The move log for a spreadsheet. Reels count from 1, as on screen."""
    cells = _cell_headings(game.machine)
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


def _cell_headings(machine: Machine) -> list[str]:
    reels = [f"reel {index + 1}" for index in range(len(machine.reels))]
    if machine.rows == 1:
        return reels
    return [f"row {row + 1} {reel}" for row in range(machine.rows) for reel in reels]


def _runs(journal: Journal) -> list[_Run]:
    """Each action, with how many times it came in a row."""
    runs: list[_Run] = []
    for start, end in pairwise([*journal.changes(), len(journal)]):
        action, argument = _action(journal[start])
        times = end - start
        if runs and runs[-1].action == action and runs[-1].argument == argument:
            times += runs.pop().times
        runs.append(_Run(action, argument, times))
    return runs


def _action(entry: Entry) -> tuple[str, object]:
    """The name of the game's method that made an entry, and its argument."""
    if entry.kind != "move" or entry.action is None:
        return entry.kind, None
    arguments = {"pull": entry.bet, "add_chips": entry.amount, "set_chips": entry.chips}
    return entry.action, arguments.get(entry.action, entry.reels)


def _end(game: Game) -> dict[str, object]:
    return {"chips": game.chips, "pulls": game.pulls, "stops": list(game.stops)}


def _check_length(actions: int) -> None:
    if actions > MOST_ACTIONS:
        raise SlotError(f"A saved game can hold at most {MOST_ACTIONS:,} moves.")


def _read_run(move: object) -> _Run:
    if not isinstance(move, list) or len(move) != 3:
        raise SlotError(f"{shown(move)} is not a move.")
    action, argument, times = move
    return _Run(choice(action, _ACTIONS, "move"), argument, whole(times, "A number of repeats", 1))


def _replay(saved: dict[str, Any], machine: Machine, moves: list[_Run]) -> Game:
    game = Game(
        mystery(machine, saved["mystery"]) if "mystery" in saved else machine,
        chips=whole(saved["chips"], "The opening balance"),
        seed=whole(typed_whole(saved["seed"]), "The seed", 1, 10**40),
        allow_undo=flag(saved["allow_undo"], "allow_undo"),
    )
    for number, run in enumerate(moves, start=1):
        with located(f"Entry {number} of its moves"):
            _play_run(game, run)
    game.max_pulls = saved["max_pulls"]
    if _end(game) != saved["end"]:
        raise SlotError("Its moves do not lead to the balance and the window that it records.")
    return game


def _play_run(game: Game, run: _Run) -> None:
    times_left = run.times
    if run.action == "pull" and run.times > 1 and not game.over:
        # Playing is quicker, but stops early in silence. Any pull that is left is refused below.
        pulls_before = game.pulls
        game.play(run.times, run.argument)
        times_left -= game.pulls - pulls_before
    arguments = () if run.action in ("undo", "quit") else (run.argument,)
    for _ in range(times_left):
        getattr(game, run.action)(*arguments)
