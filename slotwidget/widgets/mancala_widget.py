"""The Mancala widget."""

from collections.abc import Iterable
from typing import Any

from slotwidget.mancala.mancala_game import Mancala
from slotwidget.screens.bundles import bundle
from slotwidget.screens.mancala_screen import MancalaScreen
from slotwidget.widgets.bridge import GameWidget
from slotwidget.widgets.traits import Setting


class MancalaWidget(GameWidget[MancalaScreen, Mancala]):
    """Mancala against the computer, in a notebook cell. The arguments are those of `Mancala`.

    Each is also a trait, and setting one starts a new game.

    >>> mancala = sw.MancalaWidget(level="medium")
    >>> mancala.level = "hard"
    >>> mancala.game.level
    'hard'
    """

    _esm = bundle("mancala.js")

    board = Setting("The live board. Setting it starts a game from there.")
    level = Setting("'easy', 'medium' or 'hard'.")
    empty_capture = Setting("Whether a last seed is banked even with nothing opposite.")
    sow_both_stores = Setting("Whether the other player's store gets a seed too.")
    animate = Setting("Whether the seeds are seen to be sown.")

    def __init__(self, board: str | Iterable[int] | None = None, **traits: Any) -> None:
        super().__init__(MancalaScreen, {"board": board} | traits)

    @property
    def game(self) -> Mancala:
        """The game in play. Moves made on it from Python show in the widget.

        >>> mancala = sw.MancalaWidget()
        >>> _ = mancala.game.move("E")
        >>> mancala.game.turn
        2
        """
        return self._game

    def __repr__(self) -> str:
        return repr(self.game).replace("Mancala", "MancalaWidget", 1)

    def _still(self) -> str:
        return self.game._repr_html_()
