"""The computer's three levels. Each is given the board from its own side, and picks a hole."""

from collections.abc import Callable

from slotwidget.mancala.board import Board, Rules, flipped, is_finished, margin, sow
from slotwidget.mancala.search import TO_THE_END, Search

PERFECT_FROM = 16
_HARD_NODES = 25_000


def easy(board: Board, rules: Rules) -> int:
    """An extra move if there is one, else the first hole from A, which is next to its store."""
    holes = _holes_from_a(board)
    for hole in holes:
        _, again, _ = sow(board, hole, rules)
        if again:
            return hole
    return holes[0]


def medium(board: Board, rules: Rules) -> int:
    """The best hole, if the next move is chosen too and all others are played as easy would."""
    return max(_holes_from_a(board), key=lambda hole: _imagined_margin(board, hole, rules, 1))


def hard(board: Board, rules: Rules) -> int:
    """The best hole in a search of fixed size, so it is repeatable. Endings are perfect."""
    if sum(board) - board[len(board) // 2 - 1] - board[-1] <= PERFECT_FROM:
        return Search(rules).best(board, TO_THE_END)[1]
    return Search(rules, _HARD_NODES).deepest(board)


LEVELS: dict[str, Callable[[Board, Rules], int]] = {"easy": easy, "medium": medium, "hard": hard}


def _holes_from_a(board: Board) -> list[int]:
    return [hole for hole in reversed(range(len(board) // 2 - 1)) if board[hole]]


def _imagined_margin(board: Board, hole: int, rules: Rules, free_choices: int) -> int:
    """The mover's final margin, if easy makes every move but the mover's next few."""
    sign = 1
    while True:
        after, again, _ = sow(board, hole, rules)
        if is_finished(after):
            return sign * margin(after)
        if again:
            board = tuple(after)
        else:
            board, sign = flipped(after), -sign
        if sign > 0 and free_choices:
            holes = _holes_from_a(board)
            return max(_imagined_margin(board, each, rules, free_choices - 1) for each in holes)
        hole = easy(board, rules)
