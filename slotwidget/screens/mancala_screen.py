"""Mancala's screen: its settings, the commands that its views can send, and their snapshot."""

from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any, ClassVar, NamedTuple, TypedDict

from slotwidget.common.errors import SlotError
from slotwidget.common.history import History
from slotwidget.common.watched import state_of
from slotwidget.mancala.board import HOLES, parse_board
from slotwidget.mancala.how_to_play import how_to_play
from slotwidget.mancala.mancala_game import Mancala
from slotwidget.mancala.mancala_state import Position
from slotwidget.mancala.opponents import LEVELS
from slotwidget.screens.screen import GameScreen

_MOST_SOWINGS_SENT = 12


class Sowing(TypedDict):
    places: Sequence[int]  # the hole that was lifted, then where each seed fell
    captured: int
    board: Sequence[int]
    text: str


class Snapshot(TypedDict):
    revision: int
    board: Sequence[int]
    start: str
    level: str
    levels: Sequence[str]
    empty_capture: bool
    sow_both_stores: bool
    turn: int
    over: bool
    headline: str
    story: Sequence[str]
    sowings: Sequence[Sowing]  # since the last snapshot
    refusals: Mapping[str, str | None]
    wayBack: str | None  # the game that "back" would return to
    howToPlay: Sequence[str]
    animate: bool


class State(TypedDict, total=False):
    _snapshot: Snapshot


class Terms(TypedDict, total=False):
    board: str | None
    level: str
    empty_capture: bool
    sow_both_stores: bool


class _Shown(NamedTuple):
    """The state that a snapshot was made from."""

    game: Mancala
    history: History[Position]
    has_quit: bool
    animate: bool


class MancalaScreen(GameScreen[Mancala]):
    OPTIONS = tuple(Terms.__annotations__)
    SWITCHES: ClassVar = {"animate": True}
    MOVES = ("move", "undo", "exit", "back")

    def __init__(self, settings: Mapping[str, Any]) -> None:
        self._game = Mancala()
        self._left: Mancala | None = None  # the last game that was left unfinished
        self._shown: _Shown | None = None
        super().__init__(settings)

    @property
    def game(self) -> Mancala:
        return self._game

    def on_move(self, hole: str) -> None:
        self.game.move(hole)

    def on_undo(self) -> None:
        self.game.undo()

    def on_exit(self) -> None:
        self.game.quit()

    def on_new_game(self, terms: Terms) -> str | None:
        """Start a game on these terms. Returns the reason if they are refused."""
        try:
            self.configure(terms, restart=True)
        except SlotError as error:
            return str(error)
        return None

    def on_back(self) -> None:
        game = self._way_back
        if not game:
            raise SlotError("There is no earlier game to go back to.")
        resumed = copy(game)  # a game's end is for good, so play goes on in a copy
        state_of(resumed).has_quit = False
        if game is not self.game:
            self._left = None
            self._begin(resumed)
        self._game = resumed
        self.configure({})

    @property
    def _way_back(self) -> Mancala | None:
        return self.game if state_of(self.game).has_quit else self._left

    def _begin(self, game: Mancala) -> None:
        if state_of(self.game).history.before and not self.game.result:
            self._left = self.game
        self._game = game

    def _option(self, name: str) -> Any:
        if name in ("board", "level"):
            return getattr(self.game, name)
        return getattr(state_of(self.game).rules, name)

    def _set_options(self, options: Mapping[str, Any], restart: bool) -> list[str]:
        game = state_of(self.game)
        given = dict(options)
        board = given.get("board")
        if not restart and board is not None and parse_board(board) == game.now.board:
            del given["board"]
        current = {name: self._option(name) for name in self.OPTIONS}
        current["board"] = game.start
        wanted = Mancala(**current | given)
        differs = (wanted.level, state_of(wanted).rules) != (game.level, game.rules)
        if restart or differs or "board" in given:
            self._begin(wanted)
        return []

    def changed_state(self, afresh: bool) -> State:
        game, state, before = self.game, state_of(self.game), self._shown
        self._shown = _Shown(game, state.history, state.has_quit, self.switches["animate"])
        if self._shown == before and not afresh:
            return {}
        sowings: list[Sowing] = []
        if before and before.game is game and before.history in state.history.backwards():
            new_positions = state.since(before.history)
            if len(new_positions) <= _MOST_SOWINGS_SENT:
                sowings = [_animation(position) for position in new_positions]
        way_back = self._way_back
        story = [str(position.sowing) for position in state.since(state.previous_turn())]
        self.revision += 1
        snapshot = Snapshot(
            revision=self.revision,
            board=game.board,
            start=",".join(map(str, state.start)),
            level=game.level,
            levels=list(LEVELS),
            empty_capture=state.rules.empty_capture,
            sow_both_stores=state.rules.sow_both_stores,
            turn=game.turn,
            over=game.over,
            headline=_headline(game),
            story=story[-_MOST_SOWINGS_SENT:],
            sowings=sowings,
            refusals={action: state.refusal(action) for action in (*HOLES, "undo", "exit")},
            wayBack=f"{way_back.level}, turn {way_back.turn}" if way_back else None,
            howToPlay=how_to_play(state.rules),
            animate=self.switches["animate"],
        )
        return {"_snapshot": snapshot}


def _headline(game: Mancala) -> str:
    now = state_of(game).now
    if game.over:
        human, computer = game.scores
        return f"{game.result or 'Game over.'} You {human}, the computer {computer}."
    if now.to_move == "computer":
        return "The computer is thinking…"
    return "Your move" if now.starts_a_turn else "Another move for you"


def _animation(position: Position) -> Sowing:
    sowing = position.sowing
    assert sowing
    return Sowing(
        places=position.places, captured=sowing.captured, board=sowing.board, text=str(sowing)
    )
