"""The slot machine widget."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, ClassVar

from slotwidget.catalog.mysteries import Mystery
from slotwidget.common.errors import SlotError
from slotwidget.common.wording import shown
from slotwidget.machine.machine import Machine
from slotwidget.play.game import Game
from slotwidget.play.options import OPTION_NAMES
from slotwidget.play.session import Session
from slotwidget.widgets.bands import Bands
from slotwidget.widgets.bridge import GameWidget, Json, Live, Published, bundle
from slotwidget.widgets.coach import coaching
from slotwidget.widgets.description import describe
from slotwidget.widgets.fallback import fallback_html
from slotwidget.widgets.slot_commands import MOVES, REQUESTS
from slotwidget.widgets.snapshot import Snapshots


class SlotWidget(GameWidget[Game]):
    """A slot machine to play in a notebook cell.

    Args:
        machine: A Machine, a mystery, or the name of a built-in one, such as "classic" or "sevens".
        **traits: Any of the traits below. `chips` sets `credit` too.

    Setting `machine`, `seed`, `symbols`, `weights`, `paytable`, `shuffle`, `diagonals` or `reels`
    starts a new game. An option left at None is the machine's own.
    """

    _esm = bundle("slot.js")

    machine = Live("A built-in machine's name, a Machine or a mystery.", sync=False)
    chips = Live("The live balance. Setting it is logged as a move.", number=True)
    credit = Live("The opening balance of each new game.", number=True)
    seed = Live("Fixes the spins. 0 carries on from the last game.", number=True)
    symbols = Live("'fruits', 'cards' or your own names. Fruit machine only.")
    weights = Live("The number of symbols, or a weight for each.")
    paytable = Live("Pay table text; on the fruit machine also a prize, or one for each symbol.")
    shuffle = Live("Fixes the order of the strips. Fruit machine only.", number=True)
    diagonals = Live("Whether the diagonals pay. Fruit machine only.")
    reels = Live("Reels in place of the machine's own, as `Machine` takes them.", sync=False)
    max_pulls = Live("The game ends after this many pulls.", number=True)
    display = Live("Any of 'summary', 'lines', 'reels' and 'transcript'.")
    animate = Live("Whether the reels spin, or just show the result.")
    coach = Live("Whether each move's worth is shown.")

    _description = Published()

    _OPTIONS = (*OPTION_NAMES, "chips")
    _SWITCHES: ClassVar = {"animate": True, "coach": False}
    _MOVES = MOVES
    _REQUESTS = REQUESTS

    def __init__(self, machine: str | Machine | Mystery = "fruit", **traits: Any) -> None:
        if traits.get("chips") is None:
            traits.pop("chips", None)
        else:
            traits = {"credit": traits["chips"]} | traits
        self._session = Session()
        self._snapshots = Snapshots()
        self._bands = Bands()
        self._described: object = None
        self._shown: object = None
        self._own_machine: Machine | Mystery | None = None  # it stays on the menu
        super().__init__({"machine": machine} | traits)

    @property
    def game(self) -> Game:
        """The game in play. Moves made on it from Python show in the widget.

        Set it to carry on with another game, such as one from `load_game`.
        """
        return self._session.game

    @game.setter
    def game(self, game: Game) -> None:
        if not isinstance(game, Game):
            raise SlotError(f"This needs a Game, such as load_game gives, not {shown(game)}.")
        with self._lock:
            self._session.resume(game)
            self._apply({})

    @property
    def games(self) -> tuple[Game, ...]:
        """Every game in which a move was made, oldest first, and last the game in play."""
        return tuple(self._session.games)

    def __repr__(self) -> str:
        return f"<SlotWidget {self.game.machine.name!r}: {self.game._status}>"

    def _option(self, name: str) -> Any:
        value = self.game.chips if name == "chips" else getattr(self._session.options, name)
        # A copy, so that changing it in place and assigning it back counts as a change.
        return value.copy() if isinstance(value, list | dict) else value

    def _set_options(self, options: Mapping[str, Any], restart: bool) -> list[str]:
        notices = self._session.configure(options, restart=restart)
        if not isinstance(self.machine, str):
            self._own_machine = self.machine
        return notices

    def _changed_state(self) -> dict[str, Json]:
        game, options, state = self.game, self._session.options, {}
        with game._lock:
            if (described := (id(game), options)) != self._described:
                self._described = described
                state["_description"] = describe(game.machine, options, self._own_machine)
            standing = (described, len(game._journal), game.max_pulls, dict(self._switches))
            if standing != self._shown:
                self._shown = standing
                snapshot = self._snapshots.take(game, options.display, self._session.notices)
                state["_snapshot"] = snapshot | {
                    "revision": self._next_revision(),
                    "animate": self.animate,
                    "coach": coaching(game) if self.coach else None,
                }
        return state

    def _fallback_html(self) -> str:
        return fallback_html(self.game)
