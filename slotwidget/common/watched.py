"""A game that a widget can watch, and that two threads can share."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import RLock
from typing import Any

from slotwidget.common.errors import SlotError


class Watched:
    """A notebook may handle a click on one thread while a cell plays on another."""

    def __init__(self) -> None:
        self._lock = RLock()
        self._watchers: list[Callable[[], None]] = []

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Hold the lock for a change. Watchers, who have locks too, are told once it is free."""
        try:
            with self._lock:
                yield
        finally:  # also after an interruption, since what was done by then stands
            for watcher in tuple(self._watchers):
                watcher()

    def _refusal(self, action: str) -> str | None:
        """Why an action is not open now, or None if it is."""
        raise NotImplementedError

    def _insist(self, action: str) -> None:
        if reason := self._refusal(action):
            raise SlotError(reason)

    def __getstate__(self) -> dict[str, Any]:
        own = {key: value for key, value in vars(self).items() if key not in ("_lock", "_watchers")}
        return {
            key: list(value) if isinstance(value, list) else value for key, value in own.items()
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        Watched.__init__(self)
        vars(self).update(state)
