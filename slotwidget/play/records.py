"""A game's positions as a frame and as a plot."""

from __future__ import annotations

from typing import TYPE_CHECKING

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


def balance_path(game: GameState) -> tuple[list[int], list[float]]:
    """The pulls made and the balance at each position."""
    positions = game.positions()
    return [each.pulls for each in positions], [float(each.chips) for each in positions]


def plot_balance(game: GameState, ax: Axes | None) -> Axes:
    """The balance against the number of pulls."""
    title = f"{game.machine.name}: {units(game.machine)}, pull by pull"
    ax = labelled_axes(ax, title, "Pull", units_heading(game.machine))
    ax.axhline(float(game.opening.chips), color="grey", linewidth=0.8, linestyle="--")
    ax.plot(*balance_path(game), color=LUCK, marker="o", markevery=[-1])
    ax.set_ylim(bottom=0)
    return ax
