"""The base of every screen: Python owns the game, and publishes it to its views.

A view sends commands, and each gets a reply. The command "pull" runs the method `on_pull`, whose
signature is the protocol: js/schema.py turns it into the types that js/src/bridge.ts is held to.
"""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from threading import RLock
from typing import Any, ClassVar, Generic, NotRequired, TypedDict, TypeVar

from slotwidget.common.checks import flag, refuse_unknown
from slotwidget.common.errors import SlotError
from slotwidget.common.watched import Playable, Watched, state_of

G = TypeVar("G", bound=Playable[Any])

_STALE = "The game moved on before that arrived, so nothing was done. This is how it stands now."
_LATE = "Python was busy, so that was not done. Try again."


class Reply(TypedDict):
    id: str | None
    clock: float  # Python's, in seconds, by which a view says when its commands expire
    late: NotRequired[bool]
    result: NotRequired[Any]
    error: NotRequired[str]
    field: NotRequired[str | None]  # the one at fault


class Part:
    """Anything on screen that takes commands. "ask/tally" is a command to its own part "ask"."""

    def parts(self) -> Mapping[str, "Part"]:
        return {}

    def run(self, name: str, revision: object, details: Mapping[str, Any]) -> object:
        """Carry out a command from a view that last saw this revision."""
        part, _, inner_name = name.partition("/")
        if inner_name and part in self.parts():
            return self.parts()[part].run(inner_name, revision, details)
        handler = getattr(self, f"on_{name}", None)
        if handler is None:
            raise SlotError(f"Unknown command {name!r}. Reload the page.")
        return handler(**details)


class Screen(Part, ABC):
    """A part with settings and a state, which a host can show or another screen can contain.

    Its owner sets `listener`, which hears the keys of `state` that each change has renewed.
    """

    OPTIONS: ClassVar[tuple[str, ...]]  # the settings that the game answers for
    SWITCHES: ClassVar[Mapping[str, bool]]  # those that only change the view, with their defaults
    MOVES: ClassVar[tuple[str, ...]]  # the commands that are refused if the view is behind

    def __init__(self, settings: Mapping[str, Any], lock: "RLock | None" = None) -> None:
        self.lock = lock or RLock()  # a screen shares it with any that it contains
        self.revision = 0
        self.listener: Callable[[list[str]], None] = lambda _: None
        self.switches = dict(self.SWITCHES)
        self.state: dict[str, Any] = {}
        self._is_configuring = self._was_cut_short = False
        self.opening_notices = self.configure(settings, restart=True)

    def read(self, name: str) -> Any:
        return self.switches[name] if name in self.switches else self._option(name)

    def configure(self, settings: Mapping[str, Any], *, restart: bool = False) -> list[str]:
        """Change some settings, all or nothing. Returns any notices about how they were read."""
        refuse_unknown(settings, (*self.OPTIONS, *self.SWITCHES), "option")
        switches = {name: flag(settings[name], name) for name in self.SWITCHES if name in settings}
        options = {name: value for name, value in settings.items() if name not in switches}
        with self.lock:
            try:
                self._is_configuring = True  # so that the views hear of the changes together
                notices = self._set_options(options, restart)
            finally:
                self._is_configuring = False
            self.switches |= switches
            self.publish()
        return notices

    def close(self) -> None:
        self.listener = lambda _: None

    def publish(self) -> None:
        with self.lock:
            if self._is_configuring:
                return
            afresh = self._was_cut_short
            self._was_cut_short = True  # unless the next lines finish
            changed = self.changed_state(afresh)
            self.state |= changed
            self._was_cut_short = False
            self.listener(list(changed))

    def receive(self, command: Mapping[str, Any]) -> Reply:
        details, now = dict(command), time.monotonic()
        reply = Reply(id=details.pop("id", None), clock=now)
        name, revision = str(details.pop("name", None)), details.pop("revision", None)
        expires = details.pop("expires", None)
        if expires is not None and now > expires:  # it sat in a queue, and is no longer meant
            return reply | {"late": True, "error": _LATE}
        try:
            reply["result"] = self.run(name, revision, details)
        except SlotError as error:
            reply |= {"error": str(error), "field": error.option}
        except Exception as error:  # most likely a student's observer
            reply["error"] = f"Python raised {type(error).__name__}: {error}"
        return reply | {"clock": time.monotonic()}

    def on_sync(self) -> None:
        """Nothing but the reply, and the state if the view has fallen behind."""

    def run(self, name: str, revision: object, details: Mapping[str, Any]) -> object:
        if name not in (*self.MOVES, "sync"):
            return super().run(name, revision, details)
        with self.lock:
            self.publish()  # an interrupt may have come between a move and the news of it
            if revision != self.revision:  # or the news may have been lost on the way
                self.listener(list(self.state))
                if name != "sync":
                    raise SlotError(_STALE)
            return super().run(name, revision, details)

    @abstractmethod
    def _option(self, name: str) -> Any: ...

    @abstractmethod
    def _set_options(self, options: Mapping[str, Any], restart: bool) -> list[str]: ...

    @abstractmethod
    def changed_state(self, afresh: bool) -> Mapping[str, Any]:
        """The parts of `state` that are out of date, or all. A snapshot takes a new revision."""


class ScreenWithGame(Screen, Generic[G]):
    @property
    @abstractmethod
    def game(self) -> G: ...


class GameScreen(ScreenWithGame[G]):
    """Publishes every move of its game, whoever makes it."""

    _watched: Watched | None = None

    def publish(self) -> None:
        with self.lock:
            game = state_of(self.game)
            if self._watched is not game:
                self._watch(game)
            super().publish()

    def close(self) -> None:
        self._watch(None)
        super().close()

    def _watch(self, game: Watched | None) -> None:
        if self._watched and self.publish in self._watched.watchers:
            self._watched.watchers.remove(self.publish)
        if game:
            game.watchers.append(self.publish)
        self._watched = game


class ShowsScreen:
    """A widget, to the layers that cannot import one."""

    _screen: Screen


def screen_of(widget: ShowsScreen) -> Screen:
    """The screen inside a widget, for the rest of this package."""
    return widget._screen  # noqa: SLF001
