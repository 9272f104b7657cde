"""A game's positions as a frame and as a plot."""

from __future__ import annotations

import math
import operator
from collections import Counter
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from slotwidget.common.plots import LUCK, THEORY, add_legend, labelled_axes, name_ticks
from slotwidget.common.wording import counted
from slotwidget.machine.phrases import reel_columns, units, units_heading
from slotwidget.machine.reel import weights_by_symbol
from slotwidget.play.journal import Entry
from slotwidget.play.state import GameState

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

_COLUMNS = ("pull", "kind", "reels", "bet", "cost", "prize", "added", "chips", "stops")
_MOST_NAMED = 20
_LETTERS_ACROSS = 60  # more than this in the names on an axis, and they must stand upright


def move_row(game: GameState, entry: Entry) -> tuple[Any, ...]:
    """A move's pull, kind, reels, bet, cost, prize, added and chips, without making a Move."""
    if entry.is_spin:
        bet, prize, added = entry.bet, entry.amount, 0
    else:
        bet, prize, added = 0, 0, entry.amount
    cost = bet * game.machine.stake
    return entry.pulls, entry.action, entry.reels, bet, cost, prize, added, entry.chips


def moves_frame(game: GameState) -> pd.DataFrame:
    """A row for each move. The last columns, reel_0 onwards, are the window's middle row."""
    import pandas as pd

    strips = [reel.strip for reel in game.machine.reels]
    rows = []
    for entry in game.positions()[1:]:
        middle_row = map(operator.getitem, strips, entry.stops)
        rows.append((*move_row(game, entry), entry.stops, *middle_row))
    moves = pd.RangeIndex(1, len(rows) + 1, name="move")
    return pd.DataFrame(rows, columns=[*_COLUMNS, *reel_columns(game.machine)], index=moves)


class BalancePath(NamedTuple):
    """A balance, with a gap wherever it was changed by hand."""

    points: tuple[tuple[int, float], ...]
    top_ups: tuple[tuple[int, float, float], ...]  # the pull, and the balance before and after


def balance_path(game: GameState) -> BalancePath:
    points = [(0, float(game.opening.chips))]
    top_ups = []
    for before, after in pairwise(game.positions()):
        if after.amount and not after.is_spin:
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


def plot_symbols(game: GameState, ax: Axes | None) -> Axes:
    """How often each symbol has stopped on the middle row, over all reels, and was expected to."""
    machine, pulls = game.machine, game.now.pulls
    entries = game.positions()[1:]
    seen: Counter[str] = Counter()
    for index, reel in enumerate(machine.reels):
        seen.update(reel.strip[entry.stops[index]] for entry in entries)
    expected = dict.fromkeys(machine.symbols, 0.0)
    for reel in machine.reels:
        for symbol, weight in weights_by_symbol(reel).items():
            expected[symbol] += pulls * weight / sum(reel.weights)

    ax = labelled_axes(ax, f"{machine.name}: {counted(pulls, 'pull')}", "Symbol", "Times seen")
    places = np.arange(len(expected), dtype=np.int64)
    ax.bar(places, [seen[symbol] for symbol in expected], color=LUCK, alpha=0.7, label="seen")
    label = "expected, as advertised" if game.mystery else "expected"
    ax.hlines(list(expected.values()), places - 0.45, places + 0.45, THEORY, lw=2, label=label)
    step = math.ceil(len(places) / _MOST_NAMED)
    names = machine.symbols[::step]
    is_crowded = len(names) * max(map(len, names)) > _LETTERS_ACROSS
    name_ticks(ax, places[::step], names, rotation=90 if is_crowded else 0)
    ax.set_ylim(0, 1.25 * max(1, *seen.values(), *expected.values()))  # room for the legend
    ax.locator_params(axis="y", integer=True)
    add_legend(ax, loc="upper right", ncols=2)
    return ax
