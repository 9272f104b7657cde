"""A slot machine's page."""

from dataclasses import replace
from typing import Any

from slotwidget.files.game_file import game_from_json, game_to_json
from slotwidget.pages import links
from slotwidget.pages.page import PageWithLinks
from slotwidget.pages.recipes import recipe_of, settings_from
from slotwidget.screens.screen import Screen
from slotwidget.screens.slot.controller import SlotScreen


class SlotPage(PageWithLinks[SlotScreen]):
    KIND = "slot"

    @property
    def title(self) -> str:
        return str(self.screen.state["_description"]["name"])

    def still(self) -> dict[str, Any]:
        return without_seed(self.screen)

    def kept(self) -> dict[str, Any]:
        return kept_game(self.screen)

    def restore(self, kept: dict[str, Any]) -> None:
        restore_game(self.screen, kept)

    def link(self) -> str:
        """A link to the start of the game in play. A mystery's seed would give it away."""
        seed = {} if self.screen.session.options.mystery else {"seed": self.screen.game.seed}
        return links.fragment_for(recipe_of(self.screen) | seed)

    def linked(self, fragment: str) -> "SlotPage":
        """The page that a link opens. The teacher's choice of tabs and menu stays."""
        return SlotPage(self.recipe | links.terms_in(fragment))

    def _opened(self) -> SlotScreen:
        return SlotScreen(settings_from(self.recipe))


def without_seed(screen: Screen) -> dict[str, Any]:
    """The state, less a seed that each visitor may draw afresh."""
    return screen.state | {"_snapshot": screen.state["_snapshot"] | {"seed": None}}


def kept_game(screen: SlotScreen) -> dict[str, Any]:
    options = screen.session.options
    return {
        "game": game_to_json(screen.game),
        "options": {name: getattr(options, name) for name in ("seed", "seed_was_set", "display")},
        "settings": {"question": screen.showing.question, **screen.switches},
    }


def restore_game(screen: SlotScreen, kept: dict[str, Any]) -> None:
    screen.resume(game_from_json(kept["game"]))
    screen.session.options = replace(screen.session.options, **kept["options"])
    screen.configure(kept["settings"])
