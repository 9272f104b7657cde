"""Alpha-beta search with a transposition table: to a depth for the opponents, or to the end."""

import math
from collections.abc import Iterable, Sequence
from contextlib import suppress

from slotwidget.common.errors import SlotError
from slotwidget.mancala.board import (
    Board,
    Rules,
    check_rules,
    is_finished,
    margin,
    parse_board,
    sow,
)

_BANKED = 16  # a seed in the store is worth this many that are merely on one's side
TO_THE_END = 10**6
# The hole that was best before is tried first, then extra moves, then the rest by their gain.
_FAVOURITE_RANK = 10**5
_EXTRA_MOVE_RANK = 10**4

_SOLVER_NODES = 600_000
_MOST_POSITIONS = 5 * 10**9


class _OutOfNodesError(Exception):
    pass


class Search:
    """A search, whose values are the mover's margin from the seeds in holes, times _BANKED."""

    def __init__(self, rules: Rules, most_nodes: float = math.inf) -> None:
        self._rules, self._nodes_left = rules, most_nodes
        # For each position: the depth searched, bounds on its value, and the best hole found.
        self._table: dict[Board, tuple[int, int, int, int]] = {}

    def best(self, board: Sequence[int], depth: int, guess: int = 0) -> tuple[int, int]:
        """The value and the best hole, closed in on by searches with no width (MTD(f))."""
        holes, value, hole = _without_stores(board), guess, -1
        low, high = -TO_THE_END, TO_THE_END
        while low < high:
            bar = max(value, low + 1)
            value = self._test(holes, bar, depth)
            if value >= bar:
                low, hole = value, -1
                if holes in self._table:
                    *_, hole = self._table[holes]
            else:
                high = value
        if hole < 0:  # the bounds alone settled it, so any move will do
            _, hole, *_ = self._moves(holes, -1)[0]
        return value, hole

    def deepest(self, board: Sequence[int]) -> int:
        """The best hole at the greatest depth that the nodes allow."""
        value, hole = self.best(board, 1)
        with suppress(_OutOfNodesError):
            for depth in range(2, 60):
                value, hole = self.best(board, depth, value)
        return hole

    def _test(self, holes: Board, bar: int, depth: int) -> int:
        """A lower bound on the value if that is at least `bar`, and otherwise an upper bound."""
        half = len(holes) // 2
        mine, theirs = sum(holes[:half]), sum(holes[half:])
        if not (mine and theirs):
            return _BANKED * (mine - theirs)
        if depth == 0:
            return mine - theirs
        high = _BANKED * (mine + theirs)
        low, favourite = -high, -1
        if known := self._table.get(holes):
            known_depth, known_low, known_high, favourite = known
            if known_depth >= depth:
                low, high = known_low, known_high
        if low >= bar or high < bar:
            return low if low >= bar else high
        self._nodes_left -= 1
        if self._nodes_left < 0:
            raise _OutOfNodesError

        best = -TO_THE_END
        deeper = depth if depth == TO_THE_END else depth - 1
        for _, hole, gain, again, after in self._moves(holes, favourite):
            if again:
                value = gain + self._test(after, bar - gain, depth)
            else:
                value = gain - self._test(after, gain - bar + 1, deeper)
            best = max(best, value)
            if value >= bar:
                self._table[holes] = (depth, value, high, hole)
                return value
        self._table[holes] = (depth, low, best, favourite)
        return best

    def _moves(self, holes: Board, favourite: int) -> list[tuple[int, int, int, bool, Board]]:
        """Each move, likeliest first: rank, hole, gain, whether it earns another, result."""
        store, moves = len(holes) // 2 - 1, []
        for hole in range(store):
            if holes[hole]:
                after, again, _ = sow(holes, hole, self._rules)
                gain = _BANKED * (after[store] - after[-1])
                after[store] = after[-1] = 0
                following = after if again else after[store + 1 :] + after[: store + 1]
                rank = gain
                if again:
                    rank += _EXTRA_MOVE_RANK
                if hole == favourite:
                    rank += _FAVOURITE_RANK
                moves.append((rank, hole, gain, again, tuple(following)))
        return sorted(moves, reverse=True)


def solve_mancala(
    board: str | Iterable[int], *, empty_capture: bool = False, sow_both_stores: bool = False
) -> int:
    """The human's final margin, stores included, if both sides play perfectly from here.

    The board is any 2n + 2 numbers in sowing order, and the human is to move. One that would take
    more than several seconds is refused.

    >>> sw.solve_mancala([1, 1, 0, 1, 1, 0])  # two holes a side, with one seed in each
    2
    """
    numbers, rules = parse_board(board, any_size=True), check_rules(empty_capture, sow_both_stores)
    if is_finished(numbers):
        return margin(numbers)
    store, seeds = len(numbers) // 2 - 1, sum(_without_stores(numbers))
    if math.comb(seeds + 2 * store - 1, seeds) <= _MOST_POSITIONS:
        with suppress(_OutOfNodesError, RecursionError):
            value, _ = Search(rules, _SOLVER_NODES).best(numbers, TO_THE_END)
            return numbers[store] - numbers[-1] + value // _BANKED
    raise SlotError(
        f"A board with {seeds} seeds in {2 * store} holes is beyond the solver's budget. "
        "Try fewer: it can do six holes of 2 a side, or five of 3."
    )


def _without_stores(board: Sequence[int]) -> Board:
    half = len(board) // 2
    return (*board[: half - 1], 0, *board[half:-1], 0)
