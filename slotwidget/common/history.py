"""A linked list of states. Undo is a step back along it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from typing import Any, Generic, TypeVar

State = TypeVar("State")


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class History(Generic[State]):
    """The present state and all those before it. Immutable, so it is safe to hold on to."""

    now: State
    before: History[State] | None = None
    steps: int = 0

    def then(self, state: State) -> History[State]:
        """This history with one more state."""
        return History(state, self, self.steps + 1)

    def backwards(self) -> Iterator[History[State]]:
        """This history and each earlier one."""
        link: History[State] | None = self
        while link is not None:
            yield link
            link = link.before

    def __reduce__(self) -> tuple[Any, ...]:
        # Flattened, because pickle and deepcopy would recurse along the links.
        return _linked, (self.states(),)

    def states(self) -> list[State]:
        """Every state, oldest first."""
        newest_first = [link.now for link in self.backwards()]
        return newest_first[::-1]


def _linked(states: list[State]) -> History[State]:
    return reduce(History.then, states[1:], History(states[0]))
