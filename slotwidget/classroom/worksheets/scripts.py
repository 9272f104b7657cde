"""One student's hand-in, once it is marked."""

from collections.abc import Iterable
from typing import Literal, NamedTuple


class Result(NamedTuple):
    points: int | float
    outcome: Literal["right", "wrong", "blank", "excused"]
    mistake: str | None = None


class Script(NamedTuple):
    student: str
    file: str
    made: str
    results: tuple[Result, ...]

    @property
    def score(self) -> int | float:
        return total(result.points for result in self.results)


def total(points: Iterable[int | float]) -> int | float:
    """A sum in which 0.1 and 0.2 make 0.3."""
    return round(sum(points), 6)
