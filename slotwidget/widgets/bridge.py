"""The Python end of the link to the browser, shared by every game's widget.

Python owns the game and publishes it through traits. The browser sends commands, and each gets a
reply. js/src/bridge.ts is the other end.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cache
from importlib.resources import files
from threading import RLock
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar

import anywidget
import traitlets
from traitlets.utils.bunch import Bunch

from slotwidget.common.checks import flag, refuse_unknown, typed_whole
from slotwidget.common.errors import SlotError, warn
from slotwidget.common.watched import Watched

Json: TypeAlias = dict[str, Any]
G = TypeVar("G", bound=Watched)

_WIDGET_ARGUMENTS = ("layout", "tabbable", "tooltip")
_EXACT_IN_JAVASCRIPT = 2**53
_STALE = "The game moved on before that arrived, so nothing was done. Try again."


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
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, int | float) and abs(value) < _EXACT_IN_JAVASCRIPT:
        return value
    return str(value)


class Live(traitlets.TraitType[Any, Any]):
    """A trait that stores nothing: it reads from the game and writes through `configure`."""

    def __init__(self, help: str, *, sync: bool = True, number: bool = False) -> None:
        super().__init__(None, allow_none=True, help=help)
        if sync:
            self.tag(sync=True, to_json=jsonable)
        if number:
            self.tag(from_json=lambda value, _: typed_whole(value))

    def get(self, obj: Any, cls: Any = None) -> Any:
        return obj._read(self.name)

    def set(self, obj: Any, value: Any) -> None:
        obj.configure(**{str(self.name): value})


class Published(traitlets.TraitType[Json, Json]):
    """A synced trait that only Python writes."""

    def __init__(self) -> None:
        super().__init__(read_only=True)
        self.tag(sync=True, echo_update=False)

    def get(self, obj: Any, cls: Any = None) -> Any:
        return obj._published[self.name]

    def set(self, obj: Any, value: Json) -> None:
        """Ignore a front end that writes back what it once saw."""


class GameWidget(anywidget.AnyWidget, Generic[G]):
    """Publishes a game's state, and runs the browser's commands one at a time."""

    _snapshot = Published()

    _OPTIONS: ClassVar[tuple[str, ...]]  # the Live traits that the game answers for
    _SWITCHES: ClassVar[Mapping[str, bool]]  # those that only change the view, with their defaults
    _MOVES: ClassVar[Mapping[str, Callable[[Any, Json], Any]]]  # refused if the view is behind
    _REQUESTS: ClassVar[Mapping[str, Callable[[Any, Json], Any]]]

    _watched: G | None = None

    def __init__(self, traits: Json) -> None:
        arguments = {name: traits.pop(name) for name in _WIDGET_ARGUMENTS if name in traits}
        self._lock = RLock()
        self._revision = 0
        self._switches = dict(self._SWITCHES)
        notices = self._take(traits, restart=True)
        self._published = self._changed_state()
        self._announced = {name: self._read(name) for name in (*self._OPTIONS, *self._SWITCHES)}
        super().__init__(**arguments)
        self.on_msg(self._receive)
        for notice in notices:
            warn(notice)

    @property
    def game(self) -> G:
        raise NotImplementedError

    def configure(self, **traits: Any) -> None:
        """Set several traits at once. If any is refused, none is changed."""
        with self._lock:
            try:
                notices = self._take(traits, restart=False)
            except SlotError as error:
                self.send({"error": str(error)})  # a linked control's error would show nowhere
                raise
            self._publish()
        for notice in notices:
            warn(notice)

    def new_game(self) -> G:
        """Start again with the same options."""
        self._apply({}, restart=True)
        return self.game

    def close(self) -> None:
        """Remove every view. The game can still be read from Python."""
        self._watch(None)
        super().close()

    def _option(self, name: str) -> Any:
        """The present value of one of the _OPTIONS."""
        raise NotImplementedError

    def _set_options(self, options: Mapping[str, Any], restart: bool) -> list[str]:
        """Change some of the _OPTIONS, all or nothing. Returns any notices."""
        raise NotImplementedError

    def _changed_state(self) -> dict[str, Json]:
        """New values for the Published traits that are out of date."""
        raise NotImplementedError

    def _fallback_html(self) -> str:
        """What an export or a static page shows instead of the live widget."""
        raise NotImplementedError

    def _read(self, name: str) -> Any:
        return self._switches[name] if name in self._switches else self._option(name)

    def _take(self, traits: Mapping[str, Any], *, restart: bool) -> list[str]:
        """Apply traits, all or nothing, without telling anyone yet. Returns any notices."""
        refuse_unknown(traits, (*self._OPTIONS, *self._SWITCHES), "option")
        switches = {name: flag(traits[name], name) for name in self._SWITCHES if name in traits}
        watched = self._watched
        self._watch(None)
        try:
            options = {name: value for name, value in traits.items() if name not in switches}
            notices = self._set_options(options, restart)
            watched = self.game
        finally:
            self._watch(watched)
        self._switches |= switches
        return notices

    def _apply(self, traits: Mapping[str, Any], *, restart: bool = False) -> None:
        with self._lock:
            self._take(traits, restart=restart)
            self._publish()

    def _watch(self, game: G | None) -> None:
        if self._watched:
            self._watched._watchers.remove(self._publish)
        if game:
            game._watchers.append(self._publish)
        self._watched = game

    def _next_revision(self) -> int:
        self._revision += 1
        return self._revision

    def _publish(self) -> None:
        """Tell the browser what changed, in one message, and then the observers."""
        with self._lock:
            state = self._changed_state()
            self._published |= state
            changed = [
                name for name in self._announced if self._read(name) != self._announced[name]
            ]
            self.send_state([*state, *(name for name in changed if name in self.keys)])
            failures = [error for name in changed if (error := self._announce(name))]
        if failures:
            raise failures[0]

    def _announce(self, name: str) -> Exception | None:
        old, new = self._announced[name], self._read(name)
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

    def _receive(self, _widget: object, command: object, _buffers: object) -> None:
        if not isinstance(command, dict):
            return
        try:
            reply = {"result": self._run(command)}
        except SlotError as error:
            reply = {"error": str(error)}
        except Exception as error:  # most likely a student's observer
            reply = {"error": f"Python raised {type(error).__name__}: {error}"}
        self.send({"id": command.get("id"), **reply})

    def _run(self, command: Json) -> Any:
        name = str(command.get("name"))
        if name in self._REQUESTS:
            return self._REQUESTS[name](self, command)
        if name not in self._MOVES:
            raise SlotError(f"Unknown command {name!r}. Reload the page.")
        with self._lock:
            if command.get("revision") != self._revision:
                raise SlotError(_STALE)
            self._MOVES[name](self, command)
        return None

    def set_state(self, sync_data: Json) -> None:
        """Take traits from the browser, as `jslink` sends them. A refused value is put back."""
        try:
            super().set_state(sync_data)
        except SlotError:
            self.send_state([name for name in sync_data if name in self.keys])

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[Json, Json] | None:
        shown = super()._repr_mimebundle_(**kwargs)
        return shown and (shown[0] | {"text/html": self._fallback_html()}, shown[1])
