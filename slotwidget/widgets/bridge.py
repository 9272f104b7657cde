"""A screen as an anywidget: its settings become traits, and its commands custom messages."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any, Generic, TypeVar

import anywidget
import traitlets
from traitlets.utils.bunch import Bunch

from slotwidget.common.checks import typed_whole
from slotwidget.common.errors import SlotError, warn
from slotwidget.screens.screen import Screen

S = TypeVar("S", bound=Screen[Any])

_WIDGET_ARGUMENTS = ("layout", "tabbable", "tooltip")
_EXACT_IN_JAVASCRIPT = 2**53


@cache
def bundle(name: str) -> str:
    """A built front end, as text: given a path, anywidget would keep every instance alive."""
    return files("slotwidget.widgets").joinpath("static", name).read_text(encoding="utf-8")


def jsonable(value: Any, _widget: object = None) -> Any:
    """A value that reaches JavaScript unchanged. What would not is sent as text."""
    if isinstance(value, Mapping):
        return {str(key): jsonable(item) for key, item in value.items()}
    if isinstance(value, list | tuple | range):
        return [jsonable(item) for item in value]
    exact = isinstance(value, int | float) and abs(value) < _EXACT_IN_JAVASCRIPT
    return value if exact or value is None else str(value)


def screen_of(widget: "ScreenWidget[S]") -> S:
    """A widget's controller, for the rest of this package."""
    return widget._screen  # noqa: SLF001


class Live(traitlets.TraitType[Any, Any]):
    """A trait that stores nothing: it reads from the screen and writes through `configure`."""

    def __init__(self, help: str, *, sync: bool = True, number: bool = False) -> None:
        super().__init__(None, allow_none=True, help=help)
        if sync:
            self.tag(sync=True, to_json=jsonable)
        if number:
            self.tag(from_json=lambda value, _: typed_whole(value))

    def get(self, obj: Any, cls: Any = None) -> Any:
        return screen_of(obj).read(self.name)

    def set(self, obj: Any, value: Any) -> None:
        obj.configure(**{str(self.name): value})


class Published(traitlets.TraitType[Any, Any]):
    """A synced trait that only Python writes."""

    def __init__(self) -> None:
        super().__init__(read_only=True)
        self.tag(sync=True, echo_update=False)

    def get(self, obj: Any, cls: Any = None) -> Any:
        return screen_of(obj).state[self.name]

    def set(self, obj: Any, value: Any) -> None:
        """Ignore a front end that writes back what it once saw."""


class ScreenWidget(anywidget.AnyWidget, Generic[S]):
    _snapshot = Published()

    def __init__(self, controller: type[S], traits: dict[str, Any]) -> None:
        arguments = {name: traits.pop(name) for name in _WIDGET_ARGUMENTS if name in traits}
        self._screen = screen = controller(traits)
        self._announced = {name: screen.read(name) for name in (*screen.OPTIONS, *screen.SWITCHES)}
        super().__init__(**arguments)
        screen.listener = self._pass_on
        self.on_msg(self._receive)
        for notice in screen.opening_notices:
            warn(notice)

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
        try:
            notices = self._screen.configure(traits)
        except SlotError as error:
            self.send({"error": str(error)})  # a linked control's error would show nowhere
            raise
        for notice in notices:
            warn(notice)

    def new_game(self) -> Any:
        """Start again with the same options, and return the game.

        >>> sw.SlotWidget(credit=30).new_game().chips
        30
        >>> sw.MancalaWidget(level="hard").new_game().level
        'hard'
        """
        self._screen.configure({}, restart=True)
        return self._screen.game

    def close(self) -> None:
        """Remove every view. The game can still be read from Python."""
        if self.comm:  # a widget whose arguments were refused is closed too, and has no screen
            self._screen.watch(None)
        super().close()

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Take traits from the browser, as `jslink` sends them. A refused value is put back."""
        try:
            super().set_state(sync_data)
        except SlotError:
            self.send_state([name for name in sync_data if name in self.keys])

    def _still(self) -> str:
        """The HTML that an export or a static page shows instead of the live widget."""
        raise NotImplementedError

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]] | None:
        shown = super()._repr_mimebundle_(**kwargs)
        return shown and (shown[0] | {"text/html": self._still()}, shown[1])

    def _receive(self, _widget: object, command: object, _buffers: object) -> None:
        if isinstance(command, dict):
            self.send(self._screen.receive(command))

    def _pass_on(self, renewed: list[str]) -> None:
        """Tell the browser what changed, in one message, and then the observers."""
        changed = [name for name, old in self._announced.items() if self._screen.read(name) != old]
        self.send_state([*renewed, *(name for name in changed if name in self.keys)])
        if failures := [error for name in changed if (error := self._announce(name))]:
            raise failures[0]

    def _announce(self, name: str) -> Exception | None:
        old, new = self._announced[name], self._screen.read(name)
        if old == new:  # an earlier observer changed it again, and that has been announced
            return None
        self._announced[name] = new
        change = Bunch(name=name, old=old, new=new, owner=self, type="change")
        try:
            traitlets.HasTraits.notify_change(self, change)
        except Exception as error:
            # A linked slider has no position for None, "the machine's own", so it stays put.
            if new is not None or not isinstance(error, traitlets.TraitError):
                return error
        return None
