"""A game of Mancala against the computer."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from slotwidget.common.checks import choice
from slotwidget.common.errors import SlotError
from slotwidget.common.history import History
from slotwidget.common.tables import html_table
from slotwidget.common.watched import Watched
from slotwidget.common.wording import counted, shown
from slotwidget.mancala import board as boards
from slotwidget.mancala.board import HOLES, OPENING, Board, flipped
from slotwidget.mancala.opponents import LEVELS

Player: TypeAlias = Literal["human", "computer"]

HUMAN_STORE, COMPUTER_STORE = 6, 13


@dataclass(frozen=True)
class Sowing:
    """One hole sown. `str` of it announces it."""

    player: Player
    hole: str
    captured: int
    extra_move: bool
    board: Board  # afterwards
    _places: tuple[int, ...] = field(repr=False)  # the hole, then where each seed fell

    def __str__(self) -> str:
        s = "s" * (self.player == "computer")
        text = f"{'The computer' if s else 'You'} sow{s} {self.hole}"
        if self.captured:
            return f"{text} and capture{s} {counted(self.captured, 'seed')}."
        return f"{text} and earn{s} another move." if self.extra_move else f"{text}."


@dataclass(frozen=True)
class _Position:
    board: Board
    turn: int = 1
    to_move: Player | None = "human"  # None once the game is finished
    sowing: Sowing | None = None

    @property
    def starts_a_turn(self) -> bool:
        return self.to_move == "human" and not (self.sowing and self.sowing.player == "human")


class Mancala(Watched):
    """Six holes a side, A to F from the left. The human has the bottom row and moves first.

    Args:
        board: 14 numbers in sowing order: the human's A to F and store, then the computer's F to
            A and store. Three seeds in each hole by default.
        level: "easy", "medium" or "hard".
        empty_capture: Bank a last seed in an empty hole even with nothing opposite.
        sow_both_stores: Do not skip the other player's store.
    """

    def __init__(
        self,
        board: str | Iterable[int] | None = None,
        *,
        level: str = "easy",
        empty_capture: bool = False,
        sow_both_stores: bool = False,
    ) -> None:
        super().__init__()
        self._start = OPENING if board is None else boards.parse_board(board)
        self._level = choice(level, LEVELS, "level")
        self._rules = boards.check_rules(empty_capture, sow_both_stores)
        first = _Position(self._start)
        if boards.is_finished(self._start):
            first = _Position(boards.swept(self._start), to_move=None)
        self._history = History(first)
        self._quit = False

    @property
    def board(self) -> Board:
        return self._history.now.board

    @property
    def level(self) -> str:
        return self._level

    @property
    def turn(self) -> int:
        """The turn's number. A turn is all the human's moves in a row, and the computer's reply."""
        return self._history.now.turn

    @property
    def over(self) -> bool:
        return self._quit or self._history.now.to_move is None

    @property
    def moves(self) -> tuple[str, ...]:
        """The holes that the human can sow now."""
        return tuple(hole for hole in HOLES if not self._refusal(hole))

    @property
    def scores(self) -> tuple[int, int]:
        """The seeds in the human's store and in the computer's."""
        return self.board[HUMAN_STORE], self.board[COMPUTER_STORE]

    @property
    def result(self) -> str | None:
        """'You win!', 'Computer wins!' or 'It is a draw.', once the game has been played out."""
        if self._history.now.to_move:
            return None
        human, computer = self.scores
        if human == computer:
            return "It is a draw."
        return "You win!" if human > computer else "Computer wins!"

    def move(self, hole: str) -> tuple[Sowing, ...]:
        """Sow a hole and, unless that earns another move, let the computer reply."""
        letter = hole.strip().upper() if isinstance(hole, str) else ""
        if letter not in tuple(HOLES):
            raise SlotError(f"There is no hole {shown(hole)}. Choose a letter from A to F.")
        before = None
        try:
            with (
                self._changing()
            ):  # on its own, so that a view can show it while the computer thinks
                self._insist(letter)
                before = self._history
                self._sow(HOLES.index(letter))
        finally:
            if before:
                self._reply(before)
        return self._sowings_since(before)

    def undo(self) -> None:
        """Take back the human's whole last turn, and the computer's reply."""
        with self._changing():
            self._insist("undo")
            self._history = self._previous_turn()

    def quit(self) -> None:
        """Leave the game unfinished."""
        with self._changing():
            self._insist("exit")
            self._quit = True

    def __repr__(self) -> str:
        return f"<Mancala {','.join(map(str, self.board))}: {self._status}>"

    def _repr_html_(self) -> str:
        (human, computer), board = self.scores, self.board
        rows = [("Computer", *board[12:6:-1], computer), ("You", *board[:6], human)]
        return html_table(f"Mancala: {self._status}", rows, ("", *HOLES, "Store"))

    @property
    def _status(self) -> str:
        return self.result or ("left unfinished" if self._quit else f"turn {self.turn}")

    def _refusal(self, action: str) -> str | None:
        now = self._history.now
        if self._quit or (now.to_move is None and action != "undo"):
            return "This game has ended. Start a new game."
        if now.to_move == "computer":
            return "The computer is still moving."
        if action in tuple(HOLES):
            return None if now.board[HOLES.index(action)] else f"Hole {action} is empty."
        if now.to_move and not now.starts_a_turn:
            return f"You cannot {action} during an extra move. Sow a hole first."
        return (
            "There is nothing to undo." if action == "undo" and not self._history.before else None
        )

    def _previous_turn(self) -> History[_Position]:
        earlier = self._history.before or self._history
        return next((link for link in earlier.backwards() if link.now.starts_a_turn), earlier)

    def _sowings_since(self, earlier: History[_Position]) -> tuple[Sowing, ...]:
        later = self._history.states()[earlier.steps + 1 :]
        return tuple(position.sowing for position in later if position.sowing)

    def _reply(self, before: History[_Position]) -> None:
        with self._changing():
            try:
                while self._history.now.to_move == "computer":
                    self._sow(LEVELS[self._level](flipped(self.board), self._rules))
            except KeyboardInterrupt:  # the game must not be left on the computer's move
                self._history = before
                raise

    def _sow(self, hole: int) -> None:
        """Sow a hole that is numbered from the mover's side."""
        now = self._history.now
        by_human = now.to_move == "human"
        mover: Player = "human" if by_human else "computer"
        view = now.board if by_human else flipped(now.board)
        after, again, captured = boards.sow(view, hole, self._rules)
        board = tuple(after) if by_human else flipped(after)
        to_move: Player | None = "human" if again == by_human else "computer"
        if boards.is_finished(board):
            board, to_move, again = boards.swept(board), None, False
        shift = 0 if by_human else len(board) // 2
        places = [(p + shift) % len(board) for p in (hole, *boards.path(view, hole, self._rules))]
        letter = HOLES[hole if by_human else -1 - hole]
        sowing = Sowing(mover, letter, captured, again, board, tuple(places))
        turn = now.turn + (to_move == "human" and not by_human)
        self._history = self._history.then(_Position(board, turn, to_move, sowing))
