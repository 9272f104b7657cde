"""The Mancala widget."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

from slotwidget.common.history import History
from slotwidget.mancala.board import HOLES, parse_board
from slotwidget.mancala.game import Mancala, Sowing
from slotwidget.mancala.instructions import how_to_play
from slotwidget.mancala.opponents import LEVELS
from slotwidget.widgets.bridge import GameWidget, Json, Live, bundle

_MOST_SOWINGS_SENT = 12


class MancalaWidget(GameWidget[Mancala]):
    """Mancala against the computer, in a notebook cell. The arguments are those of `Mancala`.

    Each is also a trait, and setting one starts a new game.
    """

    _esm = bundle("mancala.js")

    board = Live("The live board. Setting it starts a game from there.")
    level = Live("'easy', 'medium' or 'hard'.")
    empty_capture = Live("Whether a last seed is banked even with nothing opposite.")
    sow_both_stores = Live("Whether the other player's store gets a seed too.")
    animate = Live("Whether the seeds are seen to be sown.")

    _OPTIONS = ("board", "level", "empty_capture", "sow_both_stores")
    _SWITCHES: ClassVar = {"animate": True}
    _MOVES: ClassVar = {
        "move": lambda w, command: w.game.move(command["hole"]),
        "undo": lambda w, _: w.game.undo(),
        "exit": lambda w, _: w.game.quit(),
    }
    _REQUESTS: ClassVar = {
        "new_game": lambda w, command: w._apply(command.get("terms", {}), restart=True),
    }

    def __init__(self, board: str | Iterable[int] | None = None, **traits: Any) -> None:
        self._game = Mancala()
        self._shown: tuple[Mancala, History[Any], bool, bool] | None = None
        super().__init__({"board": board} | traits)

    @property
    def game(self) -> Mancala:
        """The game in play. Moves made on it from Python show in the widget."""
        return self._game

    def __repr__(self) -> str:
        return repr(self.game).replace("Mancala", "MancalaWidget", 1)

    def _option(self, name: str) -> Any:
        game = self.game
        return getattr(game if name in ("board", "level") else game._rules, name)

    def _set_options(self, options: Mapping[str, Any], restart: bool) -> list[str]:
        game, given = self.game, dict(options)
        if (
            not restart
            and given.get("board") is not None
            and parse_board(given["board"]) == game.board
        ):
            del given["board"]
        current: Json = {name: self._option(name) for name in self._OPTIONS}
        current["board"] = game._start
        wanted = Mancala(**current | given)
        if (
            restart
            or "board" in given
            or (wanted.level, wanted._rules) != (game.level, game._rules)
        ):
            self._game = wanted
        return []

    def _changed_state(self) -> dict[str, Json]:
        game, before = self.game, self._shown
        history = game._history
        self._shown = (game, history, game._quit, self.animate)
        if self._shown == before:
            return {}
        goes_on = before and before[0] is game and before[1] in history.backwards()
        news = game._sowings_since(before[1]) if before and goes_on else ()
        snapshot = {
            "revision": self._next_revision(),
            "board": list(game.board),
            "start": ",".join(map(str, game._start)),
            "level": game.level,
            "levels": list(LEVELS),
            **game._rules._asdict(),
            "turn": game.turn,
            "over": game.over,
            "headline": _headline(game),
            "story": [*map(str, _latest(game))][-_MOST_SOWINGS_SENT:],
            "sowings": [*map(_animation, news)] if len(news) <= _MOST_SOWINGS_SENT else [],
            "refusals": {action: game._refusal(action) for action in (*HOLES, "undo", "exit")},
            "howToPlay": how_to_play(game._rules),
            "animate": self.animate,
        }
        return {"_snapshot": snapshot}

    def _fallback_html(self) -> str:
        return self.game._repr_html_()


def _latest(game: Mancala) -> tuple[Sowing, ...]:
    return game._sowings_since(game._previous_turn())


def _headline(game: Mancala) -> str:
    now = game._history.now
    if game.over:
        human, computer = game.scores
        return f"{game.result or 'Game over.'} You {human}, the computer {computer}."
    if now.to_move == "computer":
        return "The computer is thinking…"
    return "Your move" if now.starts_a_turn else "Another move for you"


def _animation(sowing: Sowing) -> Json:
    return {
        "places": list(sowing._places),
        "captured": sowing.captured,
        "board": list(sowing.board),
        "text": str(sowing),
    }
