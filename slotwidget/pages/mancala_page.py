"""Mancala's page."""

from typing import Any

from slotwidget.common.watched import state_of
from slotwidget.mancala.mancala_game import Mancala
from slotwidget.pages.page import Page
from slotwidget.screens.mancala_screen import MancalaScreen


class MancalaPage(Page[MancalaScreen]):
    KIND = "mancala"

    @property
    def title(self) -> str:
        return "Mancala"

    def kept(self) -> dict[str, Any]:
        game = state_of(self.screen.game)
        sowings = (position.sowing for position in game.history.states())
        return {
            "terms": terms_of(self.screen.game) | {"board": game.start},
            "holes": [sowing.hole for sowing in sowings if sowing and sowing.player == "human"],
            "has_quit": game.has_quit,
        }

    def restore(self, kept: dict[str, Any]) -> None:
        """The computer leaves nothing to chance, so the human's moves are the whole game."""
        self.screen.configure(kept["terms"], restart=True)
        for hole in kept["holes"]:
            self.screen.game.move(hole)
        if kept["has_quit"]:
            self.screen.game.quit()

    def _opened(self) -> MancalaScreen:
        return MancalaScreen(self.recipe)


def terms_of(game: Mancala) -> dict[str, Any]:
    return {"board": game.board, "level": game.level, **state_of(game).rules._asdict()}
