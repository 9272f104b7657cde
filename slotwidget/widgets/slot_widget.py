"""The slot machine widget."""

from typing import Any

import traitlets

from slotwidget.catalog.mysteries import MachineLike
from slotwidget.common.errors import SlotError
from slotwidget.common.watched import state_of
from slotwidget.common.wording import shown
from slotwidget.pages.saving import page_like
from slotwidget.play.game import Game
from slotwidget.play.options import OPTIONS
from slotwidget.play.report import status
from slotwidget.screens.bundles import bundle
from slotwidget.screens.slot.controller import SlotScreen
from slotwidget.widgets.bridge import GameWidget
from slotwidget.widgets.still import slot_still
from slotwidget.widgets.traits import Published, Setting

# A base class with a trait for each row of the table of options.
_OptionTraits: Any = type(
    "_OptionTraits",
    (traitlets.HasTraits,),
    {
        name: Setting(option.help, sync=option.sync, number=option.kind == "number")
        for name, option in OPTIONS.items()
    },
)


class SlotWidget(GameWidget[SlotScreen, Game], _OptionTraits):  # type: ignore[misc]
    """A slot machine to play in a notebook cell.

    Args:
        machine: A Machine, a mystery, or the name of a built-in one, such as "classic" or "dice".
            By default, the first of `machines`, or the fruit machine.
        **traits: Any of the widget's traits. `chips` sets `credit` too.

    Setting `machine`, `seed` or any part of the machine's design starts a new game. An option left
    at None is the machine's own. `tabs`, `machines` and `question` choose what shows.

    >>> slot = sw.SlotWidget("classic", chips=20, seed=1)
    >>> slot.chips += 5
    >>> slot
    <SlotWidget 'Classic bandit': 25 chips after 0 pulls>
    """

    _esm = bundle("slot.js")

    chips = Setting("The live balance. Setting it is logged as a move.", number=True)
    question = Setting("The question on the Ask tab.")
    tabs = Setting("Which tabs show, in order; None for all.")
    machines = Setting(
        "The menu: built-in names and Machines; None for every built-in one.", sync=False
    )
    animate = Setting("Whether the reels spin, or just show the result.")
    coach = Setting("Whether each move's worth is shown.")

    _description = Published()

    def __init__(self, machine: MachineLike | None = None, **traits: Any) -> None:
        if traits.get("chips") is None:
            traits.pop("chips", None)
        else:
            traits = {"credit": traits["chips"]} | traits
        if machine is not None:
            traits = {"machine": machine} | traits
        super().__init__(SlotScreen, traits)
        self._screen.page_like = page_like

    @property
    def game(self) -> Game:
        """The game in play. Moves made on it from Python show in the widget.

        Set it to carry on with another game, such as one from `load_game`.

        >>> slot = sw.SlotWidget()
        >>> slot.game = sw.Game(sw.classic(), chips=20, seed=1)
        >>> slot.machine, slot.chips
        ('classic', 20)
        """
        return self._game

    @game.setter
    def game(self, game: Game) -> None:
        if not isinstance(game, Game):
            raise SlotError(f"This needs a Game, such as load_game gives, not {shown(game)}.")
        self._apply_pending()
        self._screen.resume(game)

    @property
    def games(self) -> tuple[Game, ...]:
        """Every game in which a move was made, oldest first, and last the game in play.

        >>> slot = sw.SlotWidget("classic")
        >>> _ = slot.game.play(3)
        >>> slot.machine = "sevens"
        >>> [game.pulls for game in slot.games]
        [3, 0]
        """
        self._apply_pending()
        return tuple(self._screen.session.games)

    def __repr__(self) -> str:
        return f"<SlotWidget {self.game.machine.name!r}: {status(state_of(self.game))}>"

    def _still(self) -> str:
        return slot_still(self.game)
