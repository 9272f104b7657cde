"""A game's positions as a frame and as a plot."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from slotwidget.common.plots import LUCK, labelled_axes
from slotwidget.machine.machine import Machine
from slotwidget.play.moves import Position

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

_COLUMNS = ("pull", "kind", "reels", "bet", "cost", "prize", "added", "chips", "stops")


def moves_frame(machine: Machine, positions: Sequence[Position]) -> pd.DataFrame:
    """A row for each move. The last columns, reel_0 onwards, are the window's middle row."""
    import pandas as pd

    rows = [
        (
            *(position.pulls, move.kind, move.reels, move.bet),
            *(move.cost, move.prize, move.added, move.chips, move.stops),
            *move.window[machine.rows // 2],
        )
        for position in positions
        if (move := position.move)
    ]
    moves = pd.RangeIndex(1, len(rows) + 1, name="move")
    return pd.DataFrame(rows, columns=[*_COLUMNS, *machine._reel_columns], index=moves)


def balance_path(positions: Sequence[Position]) -> tuple[list[int], list[float]]:
    """The pulls made and the balance at each position."""
    return [each.pulls for each in positions], [float(each.chips) for each in positions]


def plot_balance(machine: Machine, positions: Sequence[Position], ax: Axes | None) -> Axes:
    """The balance against the number of pulls."""
    title = f"{machine.name}: {machine._units}, pull by pull"
    ax = labelled_axes(ax, title, "Pull", machine._units_heading)
    ax.axhline(float(positions[0].chips), color="grey", linewidth=0.8, linestyle="--")
    ax.plot(*balance_path(positions), color=LUCK, marker="o", markevery=[-1])
    ax.set_ylim(bottom=0)
    return ax
