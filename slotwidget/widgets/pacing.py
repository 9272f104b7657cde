"""A limit on how often a widget writes to the browser, so that a loop of moves cannot flood it."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from time import monotonic

_SECONDS_APART = 0.15
_MOST_AT_ONCE = 10


class Pace:
    """Lets a few messages go at once, and after those only a few a second.

    `send_held` is called a moment after a message is held back. That is left to the kernel's event
    loop, since Pyodide has no threads. A plain script has no such loop, and nothing is held back.
    """

    def __init__(self, send_held: Callable[[], None]) -> None:
        self._send_held = send_held
        self._allowance: float = _MOST_AT_ONCE
        self._counted_at = monotonic()
        self._is_scheduled = False
        self._loop: asyncio.AbstractEventLoop | None = None
        with suppress(RuntimeError):
            self._loop = asyncio.get_running_loop()

    def admit(self) -> bool:
        """Whether a message may go now. If not, `send_held` will be called."""
        if not (self._loop and self._loop.is_running()):
            return True
        now = monotonic()
        earned = (now - self._counted_at) / _SECONDS_APART
        self._allowance, self._counted_at = min(self._allowance + earned, _MOST_AT_ONCE), now
        if self._allowance >= 1:
            self._allowance -= 1
            return True
        if not self._is_scheduled:
            self._loop.call_soon_threadsafe(self._loop.call_later, _SECONDS_APART, self._release)
            self._is_scheduled = True  # last, so that an interrupt cannot leave it set for good
        return False

    def _release(self) -> None:
        self._is_scheduled = False
        self._send_held()
