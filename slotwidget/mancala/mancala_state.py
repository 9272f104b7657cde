"""The inside of a game of Mancala: its positions, and what may be done next."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from slotwidget.common.history import History
from slotwidget.common.watched import Watched
from slotwidget.common.wording import counted
from slotwidget.mancala import board as boards
from slotwidget.mancala.board import HOLES, Board, Rules, flipped

Player: TypeAlias = Literal["human", "computer"]


@dataclass(frozen=True)
class Sowing:
    """One hole sown. `str` of it announces it."""

    player: Player
    hole: str
    captured: int
    extra_move: bool
    board: Board  # afterwards

    def __str__(self) -> str:
        if self.player == "computer":
            sows, captures, earns = "The computer sows", "captures", "earns"
        else:
            sows, captures, earns = "You sow", "capture", "earn"
        if self.captured:
            return f"{sows} {self.hole} and {captures} {counted(self.captured, 'seed')}."
        if self.extra_move:
            return f"{sows} {self.hole} and {earns} another move."
        return f"{sows} {self.hole}."


@dataclass(frozen=True)
class Position:
    """The board after one sowing, and whose move it is."""

    board: Board
    turn: int = 1
    to_move: Player | None = "human"  # None once the game is finished
    sowing: Sowing | None = None  # which led here
    places: tuple[int, ...] = ()  # its hole, then where each seed fell

    @property
    def starts_a_turn(self) -> bool:
        """Whether the human is to move, and not by an extra move."""
        return self.to_move == "human" and not (self.sowing and self.sowing.player == "human")


class MancalaState(Watched):
    """A game's level, its rules and every position so far."""

    def __init__(self, start: Board, level: str, rules: Rules) -> None:
        super().__init__()
        self.start, self.level, self.rules, self.has_quit = start, level, rules, False
        opening = Position(start)
        if boards.is_finished(start):
            opening = Position(boards.swept(start), to_move=None)
        self.history = History(opening)

    @property
    def now(self) -> Position:
        return self.history.now

    def refusal(self, action: str) -> str | None:
        now = self.now
        if self.has_quit or (now.to_move is None and action != "undo"):
            return "This game has ended. Start a new game."
        if now.to_move == "computer":
            return "The computer is still moving."
        if action in tuple(HOLES):
            return None if now.board[HOLES.index(action)] else f"Hole {action} is empty."
        if now.to_move and not now.starts_a_turn:
            return f"You cannot {action} during an extra move. Sow a hole first."
        return "There is nothing to undo." if action == "undo" and not self.history.before else None

    def previous_turn(self) -> History[Position]:
        """The history up to the start of the human's last turn."""
        earlier = self.history.before or self.history
        return next((link for link in earlier.backwards() if link.now.starts_a_turn), earlier)

    def since(self, earlier: History[Position]) -> list[Position]:
        """The positions that came after an earlier history."""
        return self.history.states()[earlier.steps + 1 :]

    def sow(self, hole: int) -> None:
        """Sow a hole that is numbered from the mover's side."""
        now = self.now
        by_human = now.to_move == "human"
        view = now.board if by_human else flipped(now.board)
        after, again, captured = boards.sow(view, hole, self.rules)
        board = tuple(after) if by_human else flipped(after)
        to_move: Player | None = "human" if again == by_human else "computer"
        if boards.is_finished(board):
            board, to_move, again = boards.swept(board), None, False
        shift = 0 if by_human else len(board) // 2
        places = [(p + shift) % len(board) for p in (hole, *boards.path(view, hole, self.rules))]
        letter = HOLES[hole if by_human else -1 - hole]
        sowing = Sowing("human" if by_human else "computer", letter, captured, again, board)
        turn = now.turn + 1 if to_move == "human" and not by_human else now.turn
        self.history = self.history.then(Position(board, turn, to_move, sowing, tuple(places)))
