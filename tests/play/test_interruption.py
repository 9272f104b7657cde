"""Ctrl-C at every instruction of every kind of move."""

import linecache
import sys
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from itertools import count

import pytest

import slotwidget as sw
from slotwidget.common.watched import state_of
from slotwidget.files.game_file import game_from_json, game_to_json
from slotwidget.play import batches

MACHINE = sw.Machine([["A", "B"]] * 2, "A A pays 3", nudge=True, respin=True)
MOVES = {
    "pull": lambda game: game.pull(),
    "nudge": lambda game: game.nudge([0]),
    "respin": lambda game: game.respin([1]),
    "play": lambda game: game.play(2),
    "run": lambda game: game.play(3),
    "add_chips": lambda game: game.add_chips(5),
    "set_chips": lambda game: game.set_chips(5),
    "undo": lambda game: game.undo(),
    "quit": lambda game: game.quit(),
    "max_pulls": lambda game: setattr(game, "max_pulls", 9),
}


def interrupt(move, game, instruction):
    """The interruption, with its frames kept alive as in a notebook; None if it came too late."""
    steps = count()

    def trace(frame, event, _):
        frame.f_trace_opcodes = True
        line = linecache.getline(frame.f_code.co_filename, frame.f_lineno or 0).strip()
        # The interpreter handles no signal while it enters or leaves a lock's own `with`.
        in_lock = line.startswith("with ") and line.endswith(".lock:")
        if event == "opcode" and not in_lock and next(steps) == instruction:
            raise KeyboardInterrupt
        return trace

    before = sys.gettrace()
    sys._getframe().f_trace_opcodes = True  # Python 3.12 needs this before tracing starts
    sys.settrace(trace)
    try:
        move(game)
    except KeyboardInterrupt as interruption:
        return interruption
    finally:
        sys.settrace(before)
    return None


def is_free(lock):
    if free := lock.acquire(blocking=False):
        lock.release()
    return free


# An interruption that lands in a generator as it is discarded is reported, and not raised.
@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize("move", MOVES.values(), ids=MOVES)
def test_a_move_is_all_or_nothing(move, monkeypatch):
    monkeypatch.setattr(batches, "_SMALLEST_BATCH", 3)
    start = sw.Game(MACHINE, seed=1)
    start.pull()
    done, halfway = copy(start), copy(start)
    move(done)
    halfway.pull()
    wholes = [start, done, *[halfway] * (move is MOVES["play"])]
    seen = set()
    with ThreadPoolExecutor(1) as another_thread:
        for instruction in count():
            interruption = interrupt(move, game := copy(start), instruction)
            if interruption is None and game == done:
                break
            assert another_thread.submit(is_free, state_of(game).lock).result()
            seen.add(wholes.index(game))
            assert game_from_json(game_to_json(game)) == game
    assert seen == set(range(len(wholes)))
