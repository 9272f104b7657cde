"""A cache for work on a machine, which is done once even if it ends in a refusal."""

from collections.abc import Callable, Hashable
from copy import copy
from functools import lru_cache
from typing import Any, ParamSpec, TypeVar, cast

from slotwidget.common.budgets import TooLargeError

P = ParamSpec("P")
T = TypeVar("T")


def cached(maxsize: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Like `lru_cache`, which forgets a refusal. The Coach would wait for it on every pull."""

    def decorate(work: Callable[P, T]) -> Callable[P, T]:
        @lru_cache(maxsize=maxsize)
        def attempt(*args: Any, **kwargs: Any) -> T | TooLargeError:
            try:
                return work(*args, **kwargs)
            except TooLargeError as refusal:
                return copy(refusal)  # without the traceback, which holds the half-done work

        def lookup(*args: Hashable, **kwargs: Hashable) -> T:
            result = attempt(*args, **kwargs)
            if isinstance(result, TooLargeError):
                raise copy(result)  # callers add to an error's message
            return result

        return cast(Callable[P, T], lookup)

    return decorate
