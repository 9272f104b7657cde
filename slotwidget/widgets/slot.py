"""The slot machine widget."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, ClassVar

from slotwidget.common.checks import flag, refuse_unknown, typed_whole
from slotwidget.common.errors import SlotError, warn
from slotwidget.machine.machine import Machine
from slotwidget.play.game import Game
from slotwidget.play.options import OPTION_NAMES
from slotwidget.play.session import Session
from slotwidget.widgets import dialog
from slotwidget.widgets.bands import Bands
from slotwidget.widgets.bridge import GameWidget, Json, Live, Published, bundle
from slotwidget.widgets.coach import coaching
from slotwidget.widgets.description import describe
from slotwidget.widgets.fallback import fallback_html
from slotwidget.widgets.odds_tab import odds_sheet, preview
from slotwidget.widgets.simulate_tab import simulation_sheet
from slotwidget.widgets.snapshot import Snapshots, graph_span

_SWITCHES = {"animate": True, "coach": False}
_TRAITS = (*OPTION_NAMES, "chips", *_SWITCHES)
_WIDGET_ARGUMENTS = ("layout", "tabbable", "tooltip")


def _number(command: Json, key: str) -> Any:
    return typed_whole(command.get(key, 1))


class SlotWidget(GameWidget):
    """A slot machine to play in a notebook cell.

    Args:
        machine: "fruit", "classic", "classic25", "sevens" or a Machine.
        **traits: Any of the traits below. `chips` sets `credit` too.

    Setting `machine`, `seed`, `symbols`, `weights`, `paytable`, `shuffle` or `diagonals` starts a
    new game. An option left at None is the machine's own.
    """

    _esm = bundle("slot.js")

    machine = Live("A built-in machine's name, or a Machine.", sync=False)
    chips = Live("The live balance. Setting it is logged as a move.", number=True)
    credit = Live("The opening balance of each new game.", number=True)
    seed = Live("Fixes the spins. 0 carries on from the last game.", number=True)
    symbols = Live("'fruits', 'cards' or your own names. Fruit machine only.")
    weights = Live("The number of symbols, or a weight for each.")
    paytable = Live("Pay table text; on the fruit machine also a prize, or one for each symbol.")
    shuffle = Live("Fixes the order of the strips. Fruit machine only.", number=True)
    diagonals = Live("Whether the diagonals pay. Fruit machine only.")
    max_pulls = Live("The game ends after this many pulls.", number=True)
    display = Live("Any of 'summary', 'lines', 'reels' and 'transcript'.")
    animate = Live("Whether the reels spin, or just show the result.")
    coach = Live("Whether each move's worth is shown.")

    _description = Published()

    _LIVE = _TRAITS
    _MOVES: ClassVar = {
        "pull": lambda self, command: self.game.pull(_number(command, "bet")),
        "play": lambda self, command: self._play(command),
        "nudge": lambda self, command: self.game.nudge(command.get("reels")),
        "respin": lambda self, command: self.game.respin(command.get("reels")),
        "undo": lambda self, _: self.game.undo(),
        "add_chips": lambda self, command: self.game.add_chips(_number(command, "chips")),
        "exit": lambda self, _: self.game.quit(),
        "new_game": lambda self, _: self.new_game(),
        "machine": lambda self, command: self._switch(command.get("machine")),
    }
    _REQUESTS: ClassVar = {
        "animate": lambda self, command: self._apply({"animate": command.get("on")}),
        "coach": lambda self, command: self._apply({"coach": command.get("on")}),
        "odds": lambda self, _: odds_sheet(self.game.machine, self.game._opening.chips),
        "simulate": lambda self, command: simulation_sheet(self.game, command),
        "bands": lambda self, _: self._bands.extend(
            self.game, graph_span(self.game.pulls), self.coach
        ),
        "preview": lambda self, command: self._preview(command["fields"]),
        "run": lambda self, command: self._submit(command["fields"], restart=True),
        "continue": lambda self, command: self._submit(command["fields"], restart=False),
    }

    def __init__(self, machine: str | Machine = "fruit", **traits: Any) -> None:
        arguments = {name: traits.pop(name) for name in _WIDGET_ARGUMENTS if name in traits}
        if traits.get("chips") is None:
            traits.pop("chips", None)
        else:
            traits = {"credit": traits["chips"]} | traits
        self._session = Session()
        self._snapshots = Snapshots()
        self._bands = Bands()
        self._switches = dict(_SWITCHES)
        self._notices: list[str] = []
        self._watched: Game | None = None
        self._described: object = None
        self._shown: object = None
        self._own_machine: Machine | None = None  # stays on the menu while a built-in one plays
        super().__init__(lambda: self._warn(self._take({"machine": machine} | traits)), **arguments)

    @property
    def game(self) -> Game:
        """The game in play. Moves made on it from Python show in the widget."""
        return self._session.game

    @property
    def games(self) -> tuple[Game, ...]:
        """Every game in which a move was made, oldest first, and last the game in play."""
        return tuple(self._session.games)

    def configure(self, **traits: Any) -> None:
        """Set several traits at once. If any is refused, none is changed."""
        with self._lock:
            try:
                notices = self._take(traits)
            except SlotError as error:
                self._alert(str(error))
                raise
            self._publish()
        self._warn(notices)

    def new_game(self) -> Game:
        """Start again with the same options."""
        self._apply({}, restart=True)
        return self.game

    def close(self) -> None:
        """Remove every view. The games can still be read from Python."""
        if getattr(self, "_watched", None):  # a refused constructor is closed too
            self._watch(None)
        super().close()

    def __repr__(self) -> str:
        return f"<SlotWidget {self.game.machine.name!r}: {self.game._status}>"

    def _read(self, name: str) -> Any:
        if name == "chips":
            return self.game.chips
        if name in self._switches:
            return self._switches[name]
        value = getattr(self._session.options, name)
        # A copy, so that changing it in place and assigning it back counts as a change.
        return value.copy() if isinstance(value, list | dict) else value

    def _take(self, traits: Mapping[str, Any], *, restart: bool = False) -> list[str]:
        """Apply traits, all or nothing, without telling anyone yet. Returns any notices."""
        refuse_unknown(traits, _TRAITS, "option")
        switches = {name: flag(traits[name], name) for name in _SWITCHES if name in traits}
        options = {name: value for name, value in traits.items() if name not in switches}
        old = self._watched
        self._watch(None)
        try:
            notices = self._session.configure(options, restart=restart)
        except SlotError:
            self._watch(old)
            raise
        self._watch(self.game)
        self._switches |= switches
        if self.game is not old:
            self._notices = notices
        if isinstance(self.machine, Machine):
            self._own_machine = self.machine
        return notices

    def _apply(self, traits: Mapping[str, Any], *, restart: bool = False) -> None:
        with self._lock:
            self._take(traits, restart=restart)
            self._publish()

    def _watch(self, game: Game | None) -> None:
        if self._watched:
            self._watched._watchers.remove(self._publish)
        if game:
            game._watchers.append(self._publish)
        self._watched = game

    @staticmethod
    def _warn(notices: list[str]) -> None:
        for notice in notices:
            warn(notice)

    def _changed_state(self) -> dict[str, Json]:
        game, options, state = self.game, self._session.options, {}
        with game._lock:
            if (described := (game, options)) != self._described:
                self._described = described
                state["_description"] = describe(game.machine, options, self._own_machine)
            shown = (described, len(game._journal), game.max_pulls, dict(self._switches))
            if shown != self._shown:
                self._shown = shown
                state["_snapshot"] = self._snapshots.take(game, options.display, self._notices) | {
                    "revision": self._next_revision(),
                    "animate": self.animate,
                    "coach": coaching(game) if self.coach else None,
                }
        return state

    def _fallback_html(self) -> str:
        return fallback_html(self.game)

    def _play(self, command: Json) -> None:
        self.game._insist("pull")
        self.game.play(_number(command, "pulls"), _number(command, "bet"))

    def _switch(self, name: object) -> None:
        self._apply({"machine": self._own_machine if name is None else name})

    def _preview(self, fields: Json) -> str:
        return preview(dialog.typed_machine(fields, self._session.options))

    def _submit(self, fields: Json, *, restart: bool) -> Json:
        """Run or Continue. If any field is bad, changes nothing and returns a message for each."""
        with self._lock:
            options = self._session.options
            changes, errors = dialog.read_fields(fields, options)
            if errors:
                return errors
            if restart:
                self._apply(changes, restart=True)
                return {}
            top_up = options.changed(changes).opening_chips
            if errors := dialog.cannot_continue(changes, options, top_up):
                return errors
            self.game.add_chips(top_up)
            self._apply(changes)
            return {}
