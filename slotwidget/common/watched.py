"""The inside of a game: a state that a screen can watch, and that two threads can share."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from copy import copy
from functools import wraps
from threading import RLock
from typing import Any, Generic, TypeVar, cast

from slotwidget.common.errors import SlotError


class Watched(ABC):
    """A game's state, with a lock: a notebook may handle a click while a cell is playing."""

    def __init__(self) -> None:
        self.lock = RLock()
        self.watchers: list[Callable[[], None]] = []

    def tell_watchers(self) -> None:
        """Tell the watchers of a change. The lock must be free, since they have locks too."""
        for watcher in tuple(self.watchers):
            watcher()

    @abstractmethod
    def refusal(self, action: str) -> str | None:
        """The reason that an action is not open now, or None if it is."""

    def check_allowed(self, action: str) -> None:
        """Refuse an action that is not open now."""
        if reason := self.refusal(action):
            raise SlotError(reason)

    def __getstate__(self) -> dict[str, Any]:
        own = {key: value for key, value in vars(self).items() if key not in ("lock", "watchers")}
        return {key: copy(each) if isinstance(each, list) else each for key, each in own.items()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Watched.__init__(self)
        vars(self).update(state)


State = TypeVar("State", bound=Watched)


class Playable(Generic[State]):
    """A game as users hold it."""

    _state: State

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_state": copy(self._state)}  # a copy plays on by itself


def state_of(game: Playable[State]) -> State:
    """A game's inner state, for the rest of this package."""
    return game._state  # noqa: SLF001


Method = TypeVar("Method", bound=Callable[..., Any])


def one_change(method: Method) -> Method:
    """Run a game's method under its lock, and then tell the watchers.

    Ctrl-C can land inside a context manager that is written in Python, and leave its lock held.
    It cannot come between a lock's own `with` and the block.
    """

    @wraps(method)
    def locked(self: Playable[Watched], *args: Any, **kwargs: Any) -> Any:
        state = state_of(self)
        try:
            with state.lock:
                return method(self, *args, **kwargs)
        finally:  # also after an interruption, since what was done by then stands
            state.tell_watchers()

    return cast(Method, locked)
