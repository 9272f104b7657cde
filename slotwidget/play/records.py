"""A game's positions as a frame and as a plot."""

from __future__ import annotations

import math
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from slotwidget.common.plots import LUCK, labelled_axes
from slotwidget.machine.phrases import reel_columns, units, units_heading
from slotwidget.play.state import GameState

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

_COLUMNS = ("pull", "kind", "reels", "bet", "cost", "prize", "added", "chips", "stops")


def moves_frame(game: GameState) -> pd.DataFrame:
    """A row for each move. The last columns, reel_0 onwards, are the window's middle row."""
    import pandas as pd

    rows = [
        (
            *(position.pulls, move.kind, move.reels, move.bet),
            *(move.cost, move.prize, move.added, move.chips, move.stops),
            *move.window[game.machine.rows // 2],
        )
        for position in game.positions()
        if (move := position.move)
    ]
    moves = pd.RangeIndex(1, len(rows) + 1, name="move")
    return pd.DataFrame(rows, columns=[*_COLUMNS, *reel_columns(game.machine)], index=moves)


class BalancePath(NamedTuple):
    """A balance, with a gap wherever it was changed by hand."""

    points: tuple[tuple[int, float], ...]
    top_ups: tuple[tuple[int, float, float], ...]  # the pull, and the balance before and after


def balance_path(game: GameState) -> BalancePath:
    points, top_ups = [(0, float(game.opening.chips))], []
    for before, after in pairwise(game.positions()):
        if after.move and after.move.added:
            top_ups.append((after.pulls, float(before.chips), float(after.chips)))
            points.append((after.pulls, math.nan))
        points.append((after.pulls, float(after.chips)))
    return BalancePath(tuple(points), tuple(top_ups))


def plot_balance(game: GameState, ax: Axes | None) -> Axes:
    """The balance against the number of pulls."""
    title = f"{game.machine.name}: {units(game.machine)}, pull by pull"
    ax = labelled_axes(ax, title, "Pull", units_heading(game.machine))
    ax.axhline(float(game.opening.chips), color="grey", linewidth=0.8, linestyle="--")
    points, top_ups = balance_path(game)
    ax.plot(*zip(*points, strict=True), color=LUCK, marker="o", markevery=[-1])
    for top_up in top_ups:
        ax.vlines(*top_up, "grey", "dotted")
    ax.set_ylim(bottom=0)
    return ax
