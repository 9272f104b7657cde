"""Work on a machine is done once, even if it ends in a refusal."""

from collections.abc import Callable
from copy import copy
from functools import lru_cache
from typing import TypeVar

from slotwidget.analysis.budgets import TooLargeError
from slotwidget.machine.machine import Machine

T = TypeVar("T")


def remembered(machines: int) -> Callable[[Callable[[Machine], T]], Callable[[Machine], T]]:
    """Like `lru_cache`, which forgets a refusal. The Coach would wait for it on every pull."""

    def decorate(work: Callable[[Machine], T]) -> Callable[[Machine], T]:
        @lru_cache(maxsize=machines)
        def attempt(machine: Machine) -> T | TooLargeError:
            try:
                return work(machine)
            except TooLargeError as refusal:
                return copy(refusal)  # without the traceback, which holds the half-done work

        def recall(machine: Machine) -> T:
            if isinstance(result := attempt(machine), TooLargeError):
                raise copy(result)  # callers add to an error's message
            return result

        return recall

    return decorate
