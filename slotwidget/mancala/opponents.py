"""The computer's three levels. Each is given the board from its own side, and picks a hole."""

from __future__ import annotations

from collections.abc import Callable

from slotwidget.mancala.board import Board, Rules, flipped, is_finished, margin, sow
from slotwidget.mancala.search import TO_THE_END, Search

PERFECT_FROM = 16
_HARD_NODES = 25_000
_EXTRA_MOVES_TRIED = 3


def easy(board: Board, rules: Rules) -> int:
    """An extra move if there is one, else the first hole from A, which is next to its store."""
    holes = [hole for hole in reversed(range(len(board) // 2 - 1)) if board[hole]]
    return next((hole for hole in holes if sow(board, hole, rules)[1]), holes[0])


def medium(board: Board, rules: Rules) -> int:
    """Tries each way to play its turn, and imagines both sides finishing the game as easy would."""
    return _best_turn(board, rules, _EXTRA_MOVES_TRIED)[1]


def hard(board: Board, rules: Rules) -> int:
    """Searches a fixed number of positions, so it is repeatable, and plays endings perfectly."""
    if sum(board) - board[len(board) // 2 - 1] - board[-1] <= PERFECT_FROM:
        return Search(rules).best(board, TO_THE_END)[1]
    return Search(rules, _HARD_NODES).deepest(board)


LEVELS: dict[str, Callable[[Board, Rules], int]] = {"easy": easy, "medium": medium, "hard": hard}


def _best_turn(board: Board, rules: Rules, extra_moves: int) -> tuple[int, int]:
    outcomes = []
    for hole in range(len(board) // 2 - 1):
        if board[hole]:
            after, again, _ = sow(board, hole, rules)
            if again and extra_moves and not is_finished(after):
                result = _best_turn(tuple(after), rules, extra_moves - 1)[0]
            else:
                result = _easy_ending(tuple(after), again, rules)
            outcomes.append((result, hole))
    return max(outcomes)


def _easy_ending(board: Board, to_move: bool, rules: Rules) -> int:
    """The final margin of the side that the board is seen from."""
    while not is_finished(board):
        view = board if to_move else flipped(board)
        after, again, _ = sow(view, easy(view, rules), rules)
        board, to_move = tuple(after) if to_move else flipped(after), to_move == again
    return margin(board)
