"""Paylines as people give them: how many, or the row on each reel."""

import re
from collections.abc import Sequence
from itertools import pairwise, product
from typing import TypeAlias

from slotwidget.common.checks import items, typed_whole, whole
from slotwidget.common.errors import SlotError, located
from slotwidget.common.wording import counted, shown
from slotwidget.machine import limits

Lines: TypeAlias = tuple[tuple[int, ...], ...]


def check_lines(lines: object, reels: int, rows: int) -> Lines:
    """Lines from lists of rows, counted from 0. None is the middle row."""
    if lines is None:
        return ((rows // 2,) * reels,)
    checked = []
    for index, line in enumerate(items(lines, "The list of lines", limits.LINES)):
        with located(f"Line {index + 1} (lines[{index}])"):
            path = items(line, "A line", limits.STOPS)
            if len(path) != reels:
                raise SlotError(f"Give one row for each of the {counted(reels, 'reel')}.")
            checked.append(tuple(whole(row, "A row, counted from 0,", 0, rows - 1) for row in path))
    if not checked:
        raise SlotError("A machine needs at least one line.")
    return tuple(checked)


def typed_lines(text: str, reels: int, rows: int) -> int | Lines:
    """A number of lines, or paths such as '222, 111, 123', whose rows count from 1."""
    paths = re.findall(r"[^\s,;]+", text)
    if len(paths) == 1 and (reels == 1 or len(paths[0]) != reels):
        return whole(typed_whole(paths[0]), "The number of lines", 1, limits.LINES)
    for path in paths:
        if not re.fullmatch(f"[1-{rows}]{{{reels}}}", path):
            raise SlotError(
                f"{shown(path)} is no line. Give a row from 1 to {rows} for each of the "
                f"{counted(reels, 'reel')}, as in {str(rows // 2 + 1) * reels}."
            )
    return tuple(tuple(int(row) - 1 for row in path) for path in paths)


def lines_as_text(lines: Sequence[Sequence[int]]) -> str:
    """Lines as they are typed, with rows counted from 1: '222, 111, 123'."""
    return ", ".join("".join(str(row + 1) for row in line) for line in lines)


def usual_lines(number: int, reels: int, rows: int) -> Lines:
    """The rows from the middle out, then the diagonals or Vs, then other paths without a jump."""

    def rank(path: tuple[int, ...]) -> tuple[object, ...]:
        slopes = [after - before for before, after in pairwise(path)]
        turns = sum(one != other for one, other in pairwise(slopes))
        return any(slopes), slopes.count(0), turns, abs(path[0] - rows // 2), path

    every = product(range(rows), repeat=reels)
    smooth = [path for path in every if all(abs(a - b) <= 1 for a, b in pairwise(path))]
    if number > len(smooth):
        size = f"{counted(reels, 'reel')} and {counted(rows, 'row')}"
        raise SlotError(f"With {size}, the most is {counted(len(smooth), 'line')}. Add rows.")
    return tuple(sorted(smooth, key=rank)[:number])
