"""A screen as an anywidget: its state goes to the browser, and its commands come as messages."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, Generic, NoReturn, TypeVar

import anywidget
from traitlets import TraitError

from slotwidget.common.errors import SlotError
from slotwidget.common.watched import Playable
from slotwidget.screens.screen import Screen, ScreenWithGame, ShowsScreen
from slotwidget.widgets import exports
from slotwidget.widgets.pacing import Pace
from slotwidget.widgets.traits import HasSettings, Published

S = TypeVar("S", bound=Screen)
WithGame = TypeVar("WithGame", bound=ScreenWithGame[Any])
G = TypeVar("G", bound=Playable[Any])

_REFUSALS = (SlotError, TraitError)


class ScreenWidget(HasSettings, anywidget.AnyWidget, ShowsScreen, Generic[S]):
    _screen: S
    _snapshot = Published()
    _ipython_display_ = None  # ipywidgets 7's own would leave the still out

    def __init__(self, controller: Callable[[dict[str, Any]], S], traits: dict[str, Any]) -> None:
        self._open(controller, traits)
        self._sent = self._screen.state | self._settings()
        self._pace = Pace(self._catch_up)
        super().__init__()
        self._screen.listener = self._send_changes
        self.on_msg(self._receive)

    def configure(self, **traits: Any) -> None:
        """Set several traits at once. If any is refused, none is changed.

        >>> slot = sw.SlotWidget()
        >>> slot.configure(symbols="cards", weights=5)
        >>> len(slot.game.machine.symbols)
        5
        >>> mancala = sw.MancalaWidget()
        >>> mancala.configure(level="hard", animate=False)
        >>> mancala.level
        'hard'
        """
        with self._showing_refusals():
            self._change(traits, self._screen.configure)

    def close(self) -> None:
        """Remove every view. The game can still be read from Python."""
        if self.comm:  # a widget whose arguments were refused is closed too, and has no screen
            self._screen.close()
        super().close()

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Take traits from the browser, as `jslink` sends them, and correct any not so taken."""
        try:
            with suppress(*_REFUSALS), self._showing_refusals():
                super().set_state(sync_data)
        finally:
            taken = self.get_state([name for name in sync_data if name in self.keys])
            self.send_state([name for name, value in taken.items() if value != sync_data[name]])

    def __reduce_ex__(self, _protocol: object = None) -> NoReturn:
        raise SlotError(
            "A widget belongs to its notebook, so it cannot be pickled or copied. "
            "Its game can: use widget.game."
        )

    __copy__ = __deepcopy__ = __reduce_ex__

    @contextmanager
    def _showing_refusals(self) -> Iterator[None]:
        try:
            yield
        except _REFUSALS as error:
            self.send({"error": str(error)})  # a linked control's error would show nowhere
            raise

    def _still(self) -> str:
        """The HTML that an export or a static page shows instead of the live widget."""
        raise NotImplementedError

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]] | None:
        shown = super()._repr_mimebundle_(**kwargs) if self.comm else None
        if not shown:
            return None
        (data, metadata), still = shown, self._still()
        exports.offer_to_nbconvert(self.model_id, still)
        return data | {"text/html": still}, metadata

    def _get_embed_state(self, drop_defaults: bool = False) -> dict[str, Any]:
        return exports.embedded(self._still())

    def _receive(self, _widget: object, command: object, _buffers: object) -> None:
        if isinstance(command, dict):
            reply = self._screen.receive(command)
            self._send_due()  # a view takes a reply to mean that it is up to date
            self.send(reply)

    def _send_changes(self, renewed: Iterable[str] = ()) -> None:
        """Tell the browser what it lacks, in one message, and then the observers.

        What is due is found by comparison, so whatever an interrupt holds up goes out next time.
        """
        if self._is_holding:
            return
        if self.comm:
            now = self._screen.state | self._settings()
            # ipywidgets has no public way to join the one message that ends a `hold_sync` block.
            due = self._states_to_send
            changed = (name for name, value in now.items() if value != self._sent.get(name))
            due.update(name for name in (*renewed, *changed) if name in self.keys)
            self._sent = now
            if due and self._pace.admit():
                self._send_due()
        super()._send_changes()

    def _catch_up(self) -> None:
        """Send what was held back, with any last move that an interrupt kept from the screen."""
        if self.comm:
            self._screen.publish()
        self._send_due()

    def _send_due(self) -> None:
        with self._screen.lock:
            due = self._states_to_send
            if due and self.comm and not self._holding_sync:  # hold_sync sends them at its end
                self.send_state(due)
                due.clear()


class GameWidget(ScreenWidget[WithGame], Generic[WithGame, G]):
    def new_game(self) -> G:
        """Start again with the same options, and return the game.

        >>> sw.SlotWidget(credit=30).new_game().chips
        30
        >>> sw.MancalaWidget(level="hard").new_game().level
        'hard'
        """
        self._apply_pending()
        self._screen.configure({}, restart=True)
        return self._game

    @property
    def _game(self) -> G:
        self._apply_pending()
        game: G = self._screen.game
        return game
