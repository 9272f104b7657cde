"""A progress bar that appears only once a job has proved to be long."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_PATIENCE_SECONDS = 2.0


@contextmanager
def progress_bar(total: int, unit: str, *, shown: bool = True) -> Iterator[Callable[[int], None]]:
    """A progress bar, as a function to call with each further amount that is done."""
    started, done, bar = time.monotonic(), 0, None

    def advance(amount: int) -> None:
        nonlocal done, bar
        done += amount
        if bar is not None:
            bar.update(amount)
        elif shown and time.monotonic() - started > _PATIENCE_SECONDS:
            from tqdm.auto import tqdm  # not before: in a notebook it makes a widget at once

            if sys.platform == "emscripten":  # which has no thread for tqdm's monitor
                tqdm.monitor_interval = 0
            bar = tqdm(total=total, initial=done, unit=f" {unit}", unit_scale=True, leave=False)

    try:
        yield advance
    finally:
        if bar is not None:
            bar.close()
