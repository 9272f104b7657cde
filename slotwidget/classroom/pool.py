"""A class's games, together."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from slotwidget.common.checks import items
from slotwidget.common.errors import SlotError
from slotwidget.common.plots import LUCK, THEORY, labelled_axes
from slotwidget.common.tables import html_table
from slotwidget.common.watched import state_of
from slotwidget.common.wording import counted
from slotwidget.files.disk import PathLike, about_file
from slotwidget.files.game_file import load_game
from slotwidget.play.game import Game
from slotwidget.play.records import balance_path

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

_MOST_GAMES = 10_000
_MOST_NAMED = 8


def pool_games(games: PathLike | Iterable[PathLike] | Mapping[str, Game | PathLike]) -> Pool:
    """Gather saved games: a folder of .json files, a list of files, or games or files by name.

    A file's student is its name without the ending. One that cannot be read is refused, so that
    nobody is left out unnoticed.

    >>> sw.save_game(sw.Game(sw.classic()), "Student 1.json")
    >>> list(sw.pool_games(".").games)
    ['Student 1']
    """
    if not isinstance(games, Mapping):
        paths = _paths(games)
        distinct = len({path.stem for path in paths}) == len(paths)
        games = {path.stem if distinct else str(path): path for path in paths}
    if not games:
        raise SlotError("There are no saved games to pool.")
    return Pool({str(n): g if isinstance(g, Game) else load_game(g) for n, g in games.items()})


class Pool:
    """Several students' `games`, by name. Those that used undo are marked: it shows the future.

    >>> sw.pool_games({"Student 1": sw.Game(sw.classic())})
    <Pool of 1 game, 0 with undo>
    """

    def __init__(self, games: dict[str, Game]) -> None:
        self.games = games

    def to_frame(self) -> pd.DataFrame:
        """Every move of every game, with the `student`, the `seed` and `used_undo`.

        >>> game = sw.Game(sw.classic(), seed=1)
        >>> summary = game.play(10)
        >>> pool = sw.pool_games({"Student 1": game})
        >>> len(pool.to_frame())
        10
        """
        import pandas as pd

        frames = {
            name: game.to_frame().assign(seed=game.seed, used_undo=game.summary().undos > 0)
            for name, game in self.games.items()
        }
        played = {name: frame for name, frame in frames.items() if len(frame)}
        return pd.concat(played or frames, names=["student"]).reset_index()

    def summary(self) -> pd.DataFrame:
        """A row for each student.

        >>> game = sw.Game(sw.classic(), seed=1)
        >>> summary = game.play(10)
        >>> pool = sw.pool_games({"Student 1": game})
        >>> pool.summary()["pulls"].to_dict()
        {'Student 1': 10}
        """
        import pandas as pd

        rows = [
            {"machine": game.machine.name, "seed": game.seed, **asdict(game.summary())}
            for game in self.games.values()
        ]
        return pd.DataFrame(rows, pd.Index(list(self.games), name="student"))

    def plot(self, ax: Axes | None = None) -> Axes:
        """Every balance, pull by pull. Games that used undo are dashed.

        >>> game = sw.Game(sw.classic(), seed=1)
        >>> summary = game.play(10)
        >>> pool = sw.pool_games({"Student 1": game})
        >>> pool.plot().get_title("left")
        '1 game, pull by pull'
        """
        title = f"{counted(len(self.games), 'game')}, pull by pull"
        ax = labelled_axes(ax, title, "Pull", "Balance")
        legend, by_name = {}, len(self.games) <= _MOST_NAMED
        for name, game in self.games.items():
            label, colour, style = (
                ("used undo", THEORY, "--") if game.summary().undos else ("no undo", LUCK, "-")
            )
            if by_name:
                label = name + " (used undo)" * bool(game.summary().undos)
            path = balance_path(state_of(game))
            (legend[label],) = ax.plot(*path, style, color=None if by_name else colour, alpha=0.8)
        key = ax.legend(legend.values(), legend, frameon=False, loc=(1.01, 0), fontsize=9)
        for text in key.get_texts():
            text.set_parse_math(False)
        ax.set_ylim(bottom=0)
        return ax

    def __repr__(self) -> str:
        with_undo = sum(game.summary().undos > 0 for game in self.games.values())
        return f"<Pool of {counted(len(self.games), 'game')}, {with_undo} with undo>"

    def _repr_html_(self) -> str:
        summary = self.summary().reset_index().rename(columns={"chips": "balance"})
        return html_table("", summary.itertuples(index=False), list(summary.columns))


def _paths(games: PathLike | Iterable[PathLike]) -> list[Path]:
    given = [games] if isinstance(games, str | os.PathLike) else items(games, "Games", _MOST_GAMES)
    paths = []
    for each in given:
        with about_file(each) as path:
            inside = sorted(path.iterdir()) if path.is_dir() else None
        if inside is None:
            paths.append(path)
        else:  # hidden files, such as the ._ copies that a Mac leaves, are nobody's game
            paths += [
                p for p in inside if p.suffix.lower() == ".json" and not p.name.startswith(".")
            ]
    return paths
