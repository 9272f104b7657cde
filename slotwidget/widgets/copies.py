"""A list or dict read from a trait is a copy. These warn if a change to one is thrown away.

Writing the change through would start a new game at each step of `x = w.weights; x[0] = 5; ...`,
even where `x` was meant for another machine. So a copy notes how it stood when it was last read
as a whole, and speaks up if it is dropped in any other state, as in `w.weights[0] = 5`.
"""

from collections.abc import Iterator
from typing import Any

from slotwidget.common.errors import warn


class _Copy:
    trait: str
    last_read: object

    def __del__(self) -> None:
        if self != self.last_read:
            warn(
                f"Nothing was changed, because reading {self.trait} gives a copy. "
                f"Assign the new value: widget.{self.trait} = {self!r}"
            )


class _ListCopy(_Copy, list[Any]):
    def __iter__(self) -> Iterator[Any]:
        self.last_read = self.copy()
        return super().__iter__()

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (plain(self),)


class _DictCopy(_Copy, dict[Any, Any]):
    def items(self) -> Any:
        self.last_read = self.copy()
        return super().items()

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (plain(self),)


def lent(value: Any, trait: str) -> Any:
    """A trait's value, as it is handed to the user."""
    if not isinstance(value, list | dict):
        return value
    copy = _ListCopy(value) if isinstance(value, list) else _DictCopy(value)
    copy.trait, copy.last_read = trait, value
    return copy


def plain(value: Any) -> Any:
    """A value that the user hands back. Any change to it has now been put to use."""
    if isinstance(value, _ListCopy):
        return list(value)
    return dict(value.items()) if isinstance(value, _DictCopy) else value
