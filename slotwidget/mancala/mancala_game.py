"""A game of Mancala against the computer."""

from collections.abc import Iterable

from slotwidget.common.checks import choice
from slotwidget.common.errors import SlotError
from slotwidget.common.history import History
from slotwidget.common.tables import html_table
from slotwidget.common.watched import Playable, one_change
from slotwidget.common.wording import shown
from slotwidget.mancala.board import HOLES, OPENING, Board, check_rules, flipped, parse_board
from slotwidget.mancala.mancala_state import MancalaState, Position, Sowing
from slotwidget.mancala.opponents import LEVELS

HUMAN_STORE, COMPUTER_STORE = 6, 13


class Mancala(Playable[MancalaState]):
    """Six holes a side, A to F from the left. The human has the bottom row and moves first.

    Args:
        board: 14 numbers in sowing order: the human's A to F and store, then the computer's F to
            A and store. Three seeds in each hole by default.
        level: "easy", "medium" or "hard".
        empty_capture: Bank a last seed in an empty hole even with nothing opposite.
        sow_both_stores: Do not skip the other player's store.

    >>> sw.Mancala(level="hard")
    <Mancala 3,3,3,3,3,3,0,3,3,3,3,3,3,0: turn 1>
    """

    def __init__(
        self,
        board: str | Iterable[int] | None = None,
        *,
        level: str = "easy",
        empty_capture: bool = False,
        sow_both_stores: bool = False,
    ) -> None:
        start = OPENING if board is None else parse_board(board)
        level = choice(level, LEVELS, "level")
        self._state = MancalaState(start, level, check_rules(empty_capture, sow_both_stores))

    @property
    def board(self) -> Board:
        """The 14 counts of seeds, in sowing order from the human's hole A.

        >>> sw.Mancala().board
        (3, 3, 3, 3, 3, 3, 0, 3, 3, 3, 3, 3, 3, 0)
        """
        return self._state.now.board

    @property
    def level(self) -> str:
        """How well the computer plays.

        >>> sw.Mancala().level
        'easy'
        """
        return self._state.level

    @property
    def turn(self) -> int:
        """The turn's number. A turn is all the human's moves in a row, and the computer's reply.

        >>> game = sw.Mancala()
        >>> sowings = game.move("A")
        >>> game.turn
        2
        """
        return self._state.now.turn

    @property
    def over(self) -> bool:
        """Whether the game has been played out, or left.

        >>> sw.Mancala().over
        False
        """
        return self._state.has_quit or self._state.now.to_move is None

    @property
    def moves(self) -> tuple[str, ...]:
        """The holes that the human can sow now.

        >>> sw.Mancala("1,0,0,2,0,0,0,3,3,3,3,3,3,0").moves
        ('A', 'D')
        """
        return tuple(hole for hole in HOLES if not self._state.refusal(hole))

    @property
    def scores(self) -> tuple[int, int]:
        """The seeds in the human's store and in the computer's.

        >>> game = sw.Mancala()
        >>> sowings = game.move("D")
        >>> game.scores
        (1, 0)
        """
        return self.board[HUMAN_STORE], self.board[COMPUTER_STORE]

    @property
    def result(self) -> str | None:
        """'You win!', 'Computer wins!' or 'It is a draw.', once the game has been played out.

        >>> game = sw.Mancala("0,0,0,0,0,1,5,1,0,0,0,0,0,2")
        >>> sowings = game.move("F")
        >>> game.result
        'You win!'
        """
        if self._state.now.to_move:
            return None
        human, computer = self.scores
        if human == computer:
            return "It is a draw."
        return "You win!" if human > computer else "Computer wins!"

    def move(self, hole: str) -> tuple[Sowing, ...]:
        """Sow a hole and, unless that earns another move, let the computer reply.

        >>> game = sw.Mancala()
        >>> sowings = game.move("D")  # its last seed lands in the store
        >>> game.board
        (3, 3, 3, 0, 4, 4, 1, 3, 3, 3, 3, 3, 3, 0)
        """
        letter = hole.strip().upper() if isinstance(hole, str) else ""
        if letter not in tuple(HOLES):
            raise SlotError(f"There is no hole {shown(hole)}. Choose a letter from A to F.")
        state, before = self._state, self._state.history
        try:
            self._sow(letter)  # by itself, so that a view shows it while the computer thinks
        finally:
            if state.history is not before:
                self._reply(before)
        return tuple(position.sowing for position in state.since(before) if position.sowing)

    @one_change
    def undo(self) -> None:
        """Take back the human's whole last turn, and the computer's reply.

        >>> game = sw.Mancala()
        >>> sowings = game.move("A")
        >>> game.undo()
        >>> game.board == sw.Mancala().board
        True
        """
        self._state.check_allowed("undo")
        self._state.history = self._state.previous_turn()

    @one_change
    def quit(self) -> None:
        """Leave the game unfinished.

        >>> game = sw.Mancala()
        >>> game.quit()
        >>> game.over, game.result
        (True, None)
        """
        self._state.check_allowed("exit")
        self._state.has_quit = True

    def __repr__(self) -> str:
        return f"<Mancala {','.join(map(str, self.board))}: {self._status}>"

    def _repr_html_(self) -> str:
        human, computer = self.scores
        human_holes = self.board[:HUMAN_STORE]
        computer_holes = self.board[HUMAN_STORE + 1 : COMPUTER_STORE]
        rows = [("Computer", *reversed(computer_holes), computer), ("You", *human_holes, human)]
        return html_table(f"Mancala: {self._status}", rows, ("", *HOLES, "Store"))

    @property
    def _status(self) -> str:
        return self.result or ("left unfinished" if self._state.has_quit else f"turn {self.turn}")

    @one_change
    def _sow(self, letter: str) -> None:
        self._state.check_allowed(letter)
        self._state.sow(HOLES.index(letter))

    @one_change
    def _reply(self, before: History[Position]) -> None:
        state = self._state
        try:
            while state.now.to_move == "computer":
                state.sow(LEVELS[state.level](flipped(self.board), state.rules))
        except KeyboardInterrupt:  # the game must not be left on the computer's move
            state.history = before
            raise
