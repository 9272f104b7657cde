"""A class's games, together."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, cast

from slotwidget.classroom import rosters
from slotwidget.classroom.faults import bulleted, collect_errors, warn_of
from slotwidget.classroom.submissions import SubmittedFile, submitted_files
from slotwidget.common.errors import SlotError, located
from slotwidget.common.plots import LUCK, THEORY, add_legend, labelled_axes
from slotwidget.common.tables import html_table
from slotwidget.common.watched import state_of
from slotwidget.common.wording import counted, shown
from slotwidget.files.disk import PathLike, decode
from slotwidget.files.game_file import MOST_BYTES, game_from_json, load_game
from slotwidget.machine.machine import Machine, is_free
from slotwidget.play.game import Game
from slotwidget.play.records import BalancePath, balance_path

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes

_GAME_HEADINGS = ("game", "games", "file", "files", "path", "file name", "filename")
_MOST_NAMED = 8  # students in a plot's legend


def pool_games(
    games: PathLike | Iterable[PathLike] | Mapping[str, Game | PathLike] | pd.DataFrame,
) -> Pool:
    """Gather saved games: a folder or a zip, a list of paths, or games or files by name.

    A file's student is its name without the ending or, if it is the only game in a subfolder, the
    folder's name. A frame needs the columns `student` and `file`. Whatever cannot be read, and
    games that share their luck, are named in one warning and in the pool's `problems`.

    >>> sw.save_game(sw.Game(sw.classic()), "Student 1.json")
    >>> list(sw.pool_games(".").games)
    ['Student 1']
    """
    problems: list[str] = []
    loaded: dict[str, Game] = {}
    for student, game in by_student(games, problems):
        name = str(student)
        with collect_errors(problems), located(name):
            if rosters.is_blank(game):
                raise SlotError("No game was given.")
            if name in loaded:
                raise SlotError("This name has more than one game, and the first was kept.")
            loaded[name] = as_game(game)
    if not loaded:
        raise SlotError(f"There are no saved games to pool.{bulleted(problems)}")
    pool = Pool(loaded)
    pool.problems = problems + pool.problems
    warn_of(pool.problems, "games")
    return pool


class Pool:
    """Several students' `games`, by name, and a list of any `problems` with them.

    Games that used undo are marked: it shows the future.

    >>> sw.pool_games({"Student 1": sw.Game(sw.classic())})
    <Pool of 1 game, 0 with undo>
    """

    def __init__(self, games: dict[str, Game]) -> None:
        named = isinstance(games, Mapping) and all(isinstance(g, Game) for g in games.values())
        if not (named and games):
            raise SlotError(f"A Pool needs games by name, not {shown(games)}. Use pool_games.")
        self.games = {str(name): game for name, game in games.items()}
        self.problems = _shared_luck(self.games)

    def to_frame(self) -> pd.DataFrame:
        """Every move of every game, with the `student`, `seed`, `used_undo` and `machine`.

        >>> game = sw.Game(sw.classic(), seed=1)
        >>> summary = game.play(10)
        >>> pool = sw.pool_games({"Student 1": game})
        >>> len(pool.to_frame())
        10
        """
        import pandas as pd

        titles = _machine_titles(self.games.values())
        frames = {}
        for (name, game), title in zip(self.games.items(), titles, strict=True):
            frame = game.to_frame().assign(
                seed=game.seed, used_undo=_used_undo(game), machine=title
            )
            frames[name] = frame.astype(object)  # or int64 and uint64 would meet as floats
        played = {name: frame for name, frame in frames.items() if len(frame)}
        return pd.concat(played or frames, names=["student"]).infer_objects().reset_index()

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
        """Every balance, pull by pull. Undo is dashed, top-ups are dotted, copies are counted.

        >>> game = sw.Game(sw.classic(), seed=1)
        >>> summary = game.play(10)
        >>> pool = sw.pool_games({"Student 1": game})
        >>> pool.plot().get_title("left")
        '1 game, pull by pull'
        """
        return _plot_balances(self.games, ax)

    def __repr__(self) -> str:
        with_undo = sum(_used_undo(game) for game in self.games.values())
        counts = [counted(len(self.games), "game"), f"{with_undo} with undo"]
        if self.problems:
            counts.append(counted(len(self.problems), "problem"))
        return f"<Pool of {', '.join(counts)}>"

    def _repr_html_(self) -> str:
        summary = self.summary().reset_index().rename(columns={"chips": "balance"})
        html = html_table("", summary.itertuples(index=False), list(summary.columns))
        if self.problems:
            html += html_table("Problems", [[problem] for problem in self.problems])
        return html


def by_student(games: object, problems: list[str]) -> Iterable[tuple[object, object]]:
    """Each student and their game or its path, from anything that `pool_games` takes."""
    import pandas as pd

    if isinstance(games, pd.DataFrame):
        table = rosters.flat(games)
        if len(table.columns) != 1:
            return rosters.students_and(table, _GAME_HEADINGS, "file")
        games = table.iloc[:, 0]
    if isinstance(games, Mapping) or (isinstance(games, pd.Series) and rosters.has_labels(games)):
        return games.items()
    return _saved_games(games, problems)


def as_game(game_or_path: object) -> Game:
    if isinstance(game_or_path, Game):
        return game_or_path
    return load_game(cast(PathLike, game_or_path))  # which refuses anything but a path


def _saved_games(places: object, problems: list[str]) -> list[tuple[str, Game]]:
    """Each student and their game, from folders, zips and files."""
    files: list[SubmittedFile] = []
    games: dict[int, Game] = {}  # by place in `files`, for those that can be read
    with collect_errors(problems):
        for file in submitted_files(places, MOST_BYTES, problems, full_paths=True):
            if file.inner_path and file.inner_path.suffix.lower() != ".json":
                problems.append(f"{file.label}: It was not read, since a saved game ends in .json.")
                continue
            with collect_errors(problems), located(file.label):
                games[len(files)] = game_from_json(decode(file.read()))
            files.append(file)
    students = _students_of(files)
    return [(students[index], game) for index, game in games.items()]


def _students_of(files: list[SubmittedFile]) -> list[str]:
    """The student of each file. If two would be the same, all go by their whole paths."""
    games_in_folder = Counter(Path(file.label).parent for file in files)
    students = []
    for file in files:
        path, inner_path = Path(file.label), file.inner_path
        if inner_path is None:
            students.append(path.stem)
        elif len(inner_path.parts) > 1 and games_in_folder[path.parent] == 1:
            students.append(str(inner_path.parent))  # course sites give each student a folder
        else:
            students.append(str(inner_path.with_suffix("")))
    if len(set(students)) < len(students):
        return [file.label for file in files]
    return students


def _used_undo(game: Game) -> bool:
    return game.summary().undos > 0


def _shared_luck(games: dict[str, Game]) -> list[str]:
    """A problem for each group of games that are identical, or that share a seed."""
    by_seed = defaultdict(list)
    for name, game in games.items():
        if game.pulls:
            by_seed[game.seed].append(name)
    problems = []
    for seed, names in by_seed.items():
        by_moves = defaultdict(list)
        for name in names:
            by_moves[games[name].moves].append(name)
        copies = [same for same in by_moves.values() if len(same) > 1]
        problems += [f"{', '.join(same)}: These games are identical." for same in copies]
        if len(names) > 1:
            problems.append(
                f"{', '.join(names)}: These games share the seed {seed}, and so their luck. "
                "For independent results, give each student a different seed, or none."
            )
    return problems


def _machine_titles(games: Iterable[Game]) -> list[str]:
    """The title of each game's machine. Different machines of one name are numbered."""
    titles = []
    numbers_by_title: dict[str, dict[Machine, int]] = defaultdict(dict)
    for game in games:
        mystery = state_of(game).mystery
        title = f"Mystery {mystery.code}" if mystery else game.machine.name
        numbers = numbers_by_title[title]
        number = numbers.setdefault(game.machine, len(numbers) + 1)
        titles.append(title if number == 1 else f"{title} ({number})")
    return titles


def _plot_balances(games: dict[str, Game], ax: Axes | None) -> Axes:
    if all(is_free(game.machine) for game in games.values()):
        raise SlotError(
            "These games are free, so there is no balance to plot. "
            "To see what came up, use sw.goodness_of_fit(pool).plot()."
        )
    ax = labelled_axes(ax, f"{counted(len(games), 'game')}, pull by pull", "Pull", "Balance")
    paths = {name: balance_path(state_of(game)) for name, game in games.items()}
    legend: dict[str, Artist] = {}
    for name, path in paths.items():
        used_undo = _used_undo(games[name])
        if len(games) <= _MOST_NAMED:
            label = f"{name} (used undo)" if used_undo else name
            colour = None  # Matplotlib's next
        elif used_undo:
            label, colour = "used undo", THEORY
        else:
            label, colour = "no undo", LUCK
        pulls, balances = zip(*path.points, strict=True)
        (legend[label],) = ax.plot(
            pulls,
            balances,
            "--" if used_undo else "-",
            color=colour,
            alpha=0.8,
            marker="o",  # it shows where a game ends that runs along a longer one
            markersize=4,
            markevery=[-1],
        )
    top_ups = [top_up for path in paths.values() for top_up in path.top_ups]
    if top_ups:
        pulls, before, after = zip(*top_ups, strict=True)
        legend["chips added or removed"] = ax.vlines(pulls, before, after, "grey", "dotted")
    for path, copies in Counter(paths.values()).items():
        last_pull, _ = path.points[-1]
        if copies > 1 and last_pull > 0:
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
