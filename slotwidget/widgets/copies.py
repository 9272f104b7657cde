"""A list or dict read from a trait is a copy. These warn if a change to one is thrown away.

Writing the change through would start a new game at each step of `x = w.weights; x[0] = 5; ...`,
even where `x` was meant for another machine. So a copy notes how it stood when it was last read
as a whole, and speaks up if it is dropped in any other state, as in `w.weights[0] = 5`.
"""

from collections.abc import Iterator
from typing import Any

from slotwidget.common.errors import warn


class _WatchedCopy:
    trait: str
    last_read: object

    def __del__(self) -> None:
        if self != self.last_read:
            warn(
                f"Nothing was changed, because reading {self.trait} gives a copy. "
                f"Assign the new value: widget.{self.trait} = {self!r}"
            )


class _WatchedList(_WatchedCopy, list[Any]):
    def __iter__(self) -> Iterator[Any]:
        self.last_read = self.copy()
        return super().__iter__()

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (plain_copy(self),)


class _WatchedDict(_WatchedCopy, dict[Any, Any]):
    def items(self) -> Any:
        self.last_read = self.copy()
        return super().items()

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (plain_copy(self),)


def watched_copy(value: Any, trait: str) -> Any:
    """A trait's value for the user: of a list or a dict, a copy that warns of a lost change."""
    if not isinstance(value, list | dict):
        return value
    copy = _WatchedList(value) if isinstance(value, list) else _WatchedDict(value)
    copy.trait = trait
    copy.last_read = value
    return copy


def plain_copy(value: Any) -> Any:
    """An ordinary list or dict for a watched copy, whose changes now count as put to use."""
    if isinstance(value, _WatchedList):
        return list(value)
    return dict(value.items()) if isinstance(value, _WatchedDict) else value
