"""A class's balances on one pair of axes."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from slotwidget.common.errors import SlotError
from slotwidget.common.plots import LUCK, THEORY, add_legend, labelled_axes
from slotwidget.common.watched import state_of
from slotwidget.common.wording import counted
from slotwidget.machine.machine import is_free
from slotwidget.play.game import Game
from slotwidget.play.records import BalancePath, balance_path

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes

_MOST_NAMED = 8


def plot_balances(games: dict[str, Game], ax: Axes | None) -> Axes:
    if all(is_free(game.machine) for game in games.values()):
        raise SlotError(
            "These games are free, so there is no balance to plot. "
            "To see what came up, use sw.goodness_of_fit(pool).plot()."
        )
    ax = labelled_axes(ax, f"{counted(len(games), 'game')}, pull by pull", "Pull", "Balance")
    paths = {name: balance_path(state_of(game)) for name, game in games.items()}
    by_name = len(games) <= _MOST_NAMED
    legend: dict[str, Artist] = {}
    for name, path in paths.items():
        undid = bool(games[name].summary().undos)
        label, colour, style = ("used undo", THEORY, "--") if undid else ("no undo", LUCK, "-")
        if by_name:
            label = name + " (used undo)" * undid
        (legend[label],) = ax.plot(
            *zip(*path.points, strict=True),
            style,
            color=None if by_name else colour,
            alpha=0.8,
            marker="o",  # it shows where a game ends that runs along a longer one
            markersize=4,
            markevery=[-1],
        )
    if top_ups := [top_up for path in paths.values() for top_up in path.top_ups]:
        pulls, before, after = zip(*top_ups, strict=True)
        legend["chips added or removed"] = ax.vlines(pulls, before, after, "grey", "dotted")
    for path, copies in Counter(paths.values()).items():
        if copies > 1 and path.points[-1][0]:
            _label_end(ax, path, f"{copies} games on one line")
    add_legend(ax, legend.values(), legend, frameon=False, loc=(1.01, 0), fontsize=9)
    ax.set_ylim(bottom=0)
    return ax


def _label_end(ax: Axes, path: BalancePath, text: str) -> None:
    box = {"boxstyle": "round", "facecolor": "white", "edgecolor": "grey", "alpha": 0.9}
    ax.annotate(
        text,
        path.points[-1],
        xytext=(0, 16),
        textcoords="offset points",
        ha="right",
        fontsize=9,
        bbox=box,
        arrowprops={"arrowstyle": "-", "color": "grey"},
    )
