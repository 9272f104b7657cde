"""The one error and the one warning that users see."""

import inspect
import warnings
from collections.abc import Iterator
from contextlib import contextmanager


class SlotError(ValueError):
    """Bad input or an illegal move. Nothing was changed, and the message says why.

    >>> try:
    ...     sw.Game(sw.classic(), chips=0).pull()
    ... except sw.SlotError as error:
    ...     print(error)
    A pull costs 1 chip and you have 0. Add chips.
    """

    option: str | None = None  # the option at fault, so that a dialog can point at its field

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback: the message is all that a user needs."""
        return [f"\x1b[31m{type(self).__name__}\x1b[39m: {self}"]


@contextmanager
def about_option(name: str) -> Iterator[None]:
    """Blame an option for any refusal inside the block that blames none yet."""
    try:
        yield
    except SlotError as error:
        error.option = error.option or name
        raise


@contextmanager
def located(place: str) -> Iterator[None]:
    """Begin the message of any refusal inside the block with where it happened."""
    try:
        yield
    except SlotError as error:
        if not str(error).startswith(f"{place}: "):  # an inner block may have named it already
            error.args = (f"{place}: {error}",)
        raise


def warn(message: str) -> None:
    """Warn at the user's own line, however deep in this package the cause was found."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").startswith("slotwidget."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)
