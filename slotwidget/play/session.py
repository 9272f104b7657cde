"""A sitting at the machines: the options, the game in play, and the games and designs before it."""

from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import replace
from typing import Any, NamedTuple

from slotwidget.catalog.presets import PRESETS, preset, preset_name
from slotwidget.common.checks import whole
from slotwidget.common.draws import following_seed, was_typed
from slotwidget.common.errors import SlotError, about_option
from slotwidget.common.watched import state_of
from slotwidget.machine.machine import Machine
from slotwidget.play.design import build_machine, design_warnings
from slotwidget.play.game import Game
from slotwidget.play.options import DESIGN_OPTIONS, Options, same_value, settings_for

_STARTS_A_GAME = ("machine", "seed", *DESIGN_OPTIONS)
_MOST_DESIGNS = 12


class Design(NamedTuple):
    options: Options
    machine: Machine


class KeptGame(NamedTuple):
    """A game, and the options that it was played under."""

    options: Options
    game: Game


class Session:
    """Applies changes of options, all or nothing."""

    def __init__(self) -> None:
        self.options = Options()
        self.games: list[Game] = []  # those that were played, and last the one in play
        self.notices: list[str] = []  # about how its options were read
        self.designs: dict[str, Design] = {}  # all but the built-in machines, by title
        self.title = ""  # of the design in play, if it is one of those
        self._left: list[KeptGame] = []  # those that can be gone back to, the latest last

    @property
    def game(self) -> Game:
        return self.games[-1]

    @property
    def way_back(self) -> KeptGame | None:
        """The game that was last ended or left. An empty one never hides one that was played."""
        if state_of(self.game).has_quit and (_was_played(self.game) or not self._left):
            return KeptGame(self.options, self.game)
        return self._left[-1] if self._left else None

    def configure(
        self, changes: Mapping[str, Any], restart: bool, check: Callable[[Machine], object]
    ) -> list[str]:
        """Change some options and perhaps `chips`, the balance. Returns any notices.

        `check` is shown the machine that would be in play, and may refuse it.
        """
        options = self.options.changed(
            {name: value for name, value in changes.items() if name != "chips"}
        )
        notices: list[str] = []
        chips = changes.get("chips")
        # Winnings may have carried the balance past what can be set.
        is_same_balance = bool(self.games) and same_value(chips, self.game.chips)
        if "chips" in changes and not is_same_balance:
            with about_option("chips"):
                chips = whole(chips, "The balance")

        if restart or self._needs_new_game(options):
            machine = build_machine(options, notices.append)
            check(machine)
            game = Game(
                options.mystery or machine,
                chips=options.opening_chips if chips is None else chips,
                seed=options.seed or self._carried_seed(options),
                max_pulls=options.pull_limit,
            )
            warnings = design_warnings(machine, options.base) if options.is_edited else []
            self._switch_to(game, [*notices, *warnings])
        else:
            check(self.game.machine)
            if chips is not None and chips != self.game.chips:
                self.game.set_chips(chips)
            if options.pull_limit != self.options.pull_limit:
                self.game.max_pulls = options.pull_limit
        self._use_options(options, is_an_edit="machine" not in changes)
        return notices

    def resume(self, game: Game, design: Mapping[str, Any] | None = None) -> None:
        """Carry on with a game from elsewhere, under the options that would start it again."""
        state = state_of(game)
        terms: dict[str, Any] = {
            "credit": state.opening.chips,
            "max_pulls": game.max_pulls,
            "seed": game.seed if was_typed(game.seed) and not state.mystery else None,
            "display": self.options.display,
            "seed_was_set": True,
        }
        self._switch_to(game, [])
        settings = dict(design or settings_for(state.mystery or game.machine)) | terms
        self._use_options(Options(**settings))

    def go_back(self) -> None:
        """Return to the game that was last ended or left, as it stood."""
        if not self.way_back:
            raise SlotError("There is no earlier game to go back to.")
        self.return_to(self.way_back)

    def unfinished_game(self, design: Options) -> KeptGame | None:
        """The latest game on the machine that these options make, unless it was ended."""
        for kept in (KeptGame(self.options, self.game), *reversed(self._left)):
            if _make_one_machine(kept.options, design):
                return None if state_of(kept.game).has_quit else kept
        return None

    def return_to(self, kept: KeptGame) -> None:
        """Carry on with a game of this sitting, as it stood."""
        options, game = kept
        if state_of(game).has_quit:  # a game's end is for good, so play goes on in a copy
            ended, game = game, copy(game)
            state_of(game).journal.pop()
            self.games = [game if each is ended else each for each in self.games]
            self._left = [each for each in self._left if each.game is not ended]
        self._switch_to(game, [])
        self._use_options(replace(options, display=self.options.display))

    def _switch_to(self, game: Game, notices: list[str]) -> None:
        if self.games and _was_played(self.game):
            self._left.append(KeptGame(self.options, self.game))
        self._left = [each for each in self._left if each.game is not game]
        moved = [old for old in self.games if len(state_of(old).journal) > 1 and old is not game]
        self.games = [*moved, game]
        self.notices = notices

    def _use_options(self, options: Options, is_an_edit: bool = False) -> None:
        """Take the options and, unless they are a built-in machine's, keep them for the menu."""
        old_title = self.title
        self.options = options
        if _is_built_in(options):
            self.title = ""
            return
        title = self._title_of_same_design(options)
        if title is None:
            if is_an_edit and old_title and _is_a_draft_of(self.designs[old_title], options):
                del self.designs[old_title]
            title = self._unused_title(options)
        self.title = title
        self.designs[title] = Design(options, self.game.machine)
        if len(self.designs) > _MOST_DESIGNS:
            oldest = next(iter(self.designs))
            del self.designs[oldest]

    def _title_of_same_design(self, options: Options) -> str | None:
        for title, design in self.designs.items():
            if _agree(design.options, options, ("machine", *DESIGN_OPTIONS)):
                return title
        return None

    def _unused_title(self, options: Options) -> str:
        name = title_of(options, self.game.machine)
        is_built_in_name = any(name in (key, preset(key).name) for key in PRESETS)
        if is_built_in_name or (options.is_edited and not options.name):
            name += ", edited"
        title, number = name, 1
        while title in self.designs:
            number += 1
            title = f"{name} ({number})"
        return title

    def _needs_new_game(self, options: Options) -> bool:
        return not self.games or not _agree(options, self.options, _STARTS_A_GAME)

    def _carried_seed(self, options: Options) -> int | None:
        """The seed that follows on from the game in play, if the options ask for that."""
        if self.games and options.seed == 0:
            return following_seed(self.game.seed, self.game.pulls)
        return None


def title_of(options: Options, machine: Machine) -> str:
    return f"Mystery {options.mystery.code}" if options.mystery else machine.name


def _was_played(game: Game) -> bool:
    """Whether any pull or follow-up stands."""
    now = state_of(game).now
    return any((now.pulls, now.wins, now.losses))


def _make_one_machine(one: Options, other: Options) -> bool:
    """Whether two sets of options make the same machine, be it given by name or as a Machine."""
    is_same_base = (one.mystery, one.base) == (other.mystery, other.base)
    return is_same_base and _agree(one, other, DESIGN_OPTIONS)


def _is_built_in(options: Options) -> bool:
    return not options.is_edited and not options.mystery and preset_name(options.base) is not None


def _is_a_draft_of(old: Design, new: Options) -> bool:
    """Whether the new design takes the old one's place. One with a name of its own is kept."""
    return old.options.is_edited and old.options.name in (None, new.name)


def _agree(one: Options, other: Options, names: tuple[str, ...]) -> bool:
    """Whether two sets of options have the same value for each of these names."""
    return all(same_value(getattr(one, name), getattr(other, name)) for name in names)
