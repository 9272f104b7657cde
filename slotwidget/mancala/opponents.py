"""The computer's three levels. Each is given the board from its own side, and picks a hole."""

from __future__ import annotations

from collections.abc import Callable

from slotwidget.mancala.board import Board, Rules, flipped, is_finished, margin, sow
from slotwidget.mancala.search import TO_THE_END, Search

PERFECT_FROM = 16
_HARD_NODES = 25_000


def easy(board: Board, rules: Rules) -> int:
    """An extra move if there is one, else the first hole from A, which is next to its store."""
    holes = _holes_from_a(board)
    return next((hole for hole in holes if sow(board, hole, rules)[1]), holes[0])


def medium(board: Board, rules: Rules) -> int:
    """Tries each hole, and imagines both sides finishing the game as easy would."""
    return max(_holes_from_a(board), key=lambda hole: _easy_ending(board, hole, rules))


def hard(board: Board, rules: Rules) -> int:
    """Searches a fixed number of positions, so it is repeatable, and plays endings perfectly."""
    if sum(board) - board[len(board) // 2 - 1] - board[-1] <= PERFECT_FROM:
        return Search(rules).best(board, TO_THE_END)[1]
    return Search(rules, _HARD_NODES).deepest(board)


LEVELS: dict[str, Callable[[Board, Rules], int]] = {"easy": easy, "medium": medium, "hard": hard}


def _holes_from_a(board: Board) -> list[int]:
    return [hole for hole in reversed(range(len(board) // 2 - 1)) if board[hole]]


def _easy_ending(board: Board, hole: int, rules: Rules) -> int:
    """The mover's final margin."""
    sign = 1
    while True:
        after, again, _ = sow(board, hole, rules)
        if is_finished(after):
            return sign * margin(after)
        board, sign = (tuple(after), sign) if again else (flipped(after), -sign)
        hole = easy(board, rules)
