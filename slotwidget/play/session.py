"""A sitting at the machines: the options, the game in play and the games before it."""

from collections.abc import Mapping
from typing import Any

from slotwidget.catalog.presets import preset_name
from slotwidget.common.checks import whole
from slotwidget.common.draws import following_seed
from slotwidget.common.errors import about_option
from slotwidget.common.watched import state_of
from slotwidget.play.game import Game
from slotwidget.play.options import SHAPING, Options, same

_STARTS_A_GAME = ("machine", "seed", *SHAPING)


class Session:
    """Applies changes of options, all or nothing."""

    def __init__(self) -> None:
        self.options = Options()
        self.games: list[Game] = []  # those that were played, and last the one in play
        self.notices: list[str] = []  # about how its options were read

    @property
    def game(self) -> Game:
        return self.games[-1]

    def configure(self, changes: Mapping[str, Any], *, restart: bool = False) -> list[str]:
        """Change some options and perhaps `chips`, the balance. Returns any notices."""
        options = self.options.changed({k: v for k, v in changes.items() if k != "chips"})
        notices: list[str] = []
        chips = changes.get("chips")
        # Winnings may have carried the balance past what can be set.
        if "chips" in changes and not (self.games and same(chips, self.game.chips)):
            with about_option("chips"):
                chips = whole(chips, "The balance")

        if restart or self._needs_new_game(options):
            machine = options.build(notices.append)
            game = Game(
                options.mystery or machine,
                chips=options.opening_chips if chips is None else chips,
                seed=options.seed or self._carried_seed(),
                max_pulls=options.pull_limit,
            )
            self._begin(game, notices)
        else:
            if chips is not None and chips != self.game.chips:
                self.game.set_chips(chips)
            if options.pull_limit != self.options.pull_limit:
                self.game.max_pulls = options.pull_limit
        self.options = options
        return notices

    def resume(self, game: Game) -> None:
        """Carry on with a game from elsewhere, under the options that would start it again."""
        self.options = Options(
            state_of(game).mystery or preset_name(game.machine) or game.machine,
            credit=state_of(game).opening.chips,
            max_pulls=game.max_pulls,
            seed=game.seed,
            display=self.options.display,
        )
        self._begin(game, [])

    def _begin(self, game: Game, notices: list[str]) -> None:
        self.notices = notices
        played = (old for old in self.games if len(state_of(old).journal) > 1)
        self.games = [*(old for old in played if old is not game), game]

    def _needs_new_game(self, options: Options) -> bool:
        return not self.games or not all(
            same(getattr(options, name), getattr(self.options, name)) for name in _STARTS_A_GAME
        )

    def _carried_seed(self) -> int | None:
        return following_seed(self.game.seed, self.game.pulls) if self.games else None
