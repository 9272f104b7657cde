"""A board, and what sowing a hole does to it.

A board is 2n + 2 numbers in sowing order: the mover's holes, the mover's store, the other's holes
and the other's store. `flipped` gives the other player's view.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from slotwidget.common.checks import flag, items, typed_whole, whole
from slotwidget.common.errors import SlotError
from slotwidget.common.wording import counted, shown

Board: TypeAlias = tuple[int, ...]

HOLES = "ABCDEF"
OPENING: Board = (3, 3, 3, 3, 3, 3, 0) * 2
MOST_SEEDS = 500
_MOST_NUMBERS = 42


class Rules(NamedTuple):
    """The two rules that differ between variants of the game."""

    empty_capture: bool = False
    sow_both_stores: bool = False


def check_rules(empty_capture: object, sow_both_stores: object) -> Rules:
    return Rules(flag(empty_capture, "empty_capture"), flag(sow_both_stores, "sow_both_stores"))


def parse_board(board: object, *, any_size: bool = False) -> Board:
    """A board from numbers, from digits, or from text with commas or spaces."""
    if isinstance(board, str):
        text = board[:1000].strip().strip("[]()")
        parts = re.split(r"\s*,\s*|\s+", text.rstrip(", ")) if re.search(r"[,\s]", text) else text
        board = [typed_whole(part) for part in parts]
    elif isinstance(board, int):
        raise SlotError(f"Give the board as text, in quotes, or as a list, not {shown(board)}.")
    given = items(board, "A board", 1000)
    numbers = tuple(
        whole(number, f"Number {place} of the board") for place, number in enumerate(given, start=1)
    )
    if any_size and (len(numbers) % 2 or not 4 <= len(numbers) <= _MOST_NUMBERS):
        raise SlotError(
            f"A board is an even count of numbers from 4 to {_MOST_NUMBERS}, not {len(numbers)}."
        )
    if not any_size and len(numbers) != len(OPENING):
        raise SlotError(
            f"This board has {counted(len(numbers), 'number')}, and needs 14: your holes A to F, "
            "your store, the computer's holes F to A and its store. Use commas for counts above 9."
        )
    if sum(numbers) > MOST_SEEDS:
        raise SlotError(f"A board can hold at most {MOST_SEEDS} seeds.")
    return numbers


def flipped(board: Sequence[int]) -> Board:
    """The board from the other player's side."""
    half = len(board) // 2
    return (*board[half:], *board[:half])


def path(board: Sequence[int], hole: int, rules: Rules) -> list[int]:
    """The places that a hole's seeds drop into, in order."""
    ring = len(board) if rules.sow_both_stores else len(board) - 1
    return [place % ring for place in range(hole + 1, hole + 1 + board[hole])]


def sow(board: Sequence[int], hole: int, rules: Rules) -> tuple[list[int], bool, int]:
    """The board after a sowing, whether the mover goes again, and the seeds that were captured."""
    after, store = list(board), len(board) // 2 - 1
    after[hole] = 0
    last = hole
    for last in path(board, hole, rules):
        after[last] += 1
    captured = 0
    if last < store and after[last] == 1:  # the last seed fell in an empty hole of the mover's
        opposite = 2 * store - last
        if after[opposite] or rules.empty_capture:
            captured = 1 + after[opposite]
            after[last] = after[opposite] = 0
            after[store] += captured
    return after, last == store, captured


def is_finished(board: Sequence[int]) -> bool:
    """Whether either row is empty."""
    half = len(board) // 2
    return not (any(board[: half - 1]) and any(board[half:-1]))


def swept(board: Sequence[int]) -> Board:
    """The board once each side's remaining seeds have gone to its own store."""
    half = len(board) // 2
    empty = (0,) * (half - 1)
    return (*empty, sum(board[:half]), *empty, sum(board[half:]))


def margin(board: Sequence[int]) -> int:
    """The number of seeds that the mover would lead by if the game ended here."""
    half = len(board) // 2
    return sum(board[:half]) - sum(board[half:])
