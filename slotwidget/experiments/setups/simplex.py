"""Linear programming in fractions, over numbers that are 0 or more and obey some equations."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from typing import TypeAlias

Vector: TypeAlias = dict[int, Fraction]  # only the entries that are not 0

_RIGHT = -1  # the column of the equations' right sides


class Polytope:
    """A simplex tableau, which always stands at one solution. Bland's rule stops it cycling."""

    def __init__(self, rows: Mapping[int, Vector] | None = None) -> None:
        # Each row has a variable of its own, which is not listed in it: x + Σ row = right.
        self._rows = {variable: dict(row) for variable, row in (rows or {}).items()}

    def copy(self) -> Polytope:
        return Polytope(self._rows)

    @property
    def rank(self) -> int:
        return len(self._rows)

    @property
    def point(self) -> Vector:
        return {variable: row[_RIGHT] for variable, row in self._rows.items() if _RIGHT in row}

    def require(self, equations: list[tuple[Vector, Fraction]]) -> bool:
        """Add some equations. Returns whether there is still a solution."""
        for left, right in equations:
            row = self._reduced({**left, _RIGHT: right})
            variable = min((each for each in row if each != _RIGHT), default=None)
            if variable is not None:
                self._solve_for(variable, row)
            elif row:
                return False
        while below_zero := [x for x, value in self.point.items() if value < 0]:
            leaving = min(below_zero)
            lifting = [x for x, each in self._rows[leaving].items() if each < 0 and x != _RIGHT]
            if not lifting:
                return False
            self._pivot(leaving, min(lifting))
        return True

    def maximise(self, objective: Vector) -> Fraction:
        """Move to a solution at which a weighted sum is greatest, and return that sum."""
        gains = self._reduced(objective)
        while rising := [x for x, gain in gains.items() if gain > 0 and x != _RIGHT]:
            entering = min(rising)
            limits = (
                (row.get(_RIGHT, 0) / row[entering], variable)
                for variable, row in self._rows.items()
                if row.get(entering, 0) > 0
            )
            self._pivot(min(limits)[1], entering)
            _subtract(gains, gains.pop(entering), self._rows[entering])
        return -gains.get(_RIGHT, Fraction(0))

    def range_of_ratio(self, top: Vector, bottom: Vector, start: Fraction) -> list[Fraction]:
        """The least and the most of one sum over another, given one value that it can have.

        This is Dinkelbach's method: each ratio that can be beaten leads to a better one.
        """
        ends = []
        for sign in (-1, 1):
            best = start
            while True:
                excess = {x: sign * (top.get(x, 0) - best * each) for x, each in bottom.items()}
                if self.maximise(excess) <= 0:
                    break
                best = dot(top, self.point) / dot(bottom, self.point)
            ends.append(best)
        return ends

    def _reduced(self, vector: Vector) -> Vector:
        """A vector with the rows' own variables substituted out."""
        reduced = {x: each for x, each in vector.items() if each and x not in self._rows}
        for variable, factor in vector.items():
            if factor and variable in self._rows:
                _subtract(reduced, factor, self._rows[variable])
        return reduced

    def _pivot(self, leaving: int, entering: int) -> None:
        self._solve_for(entering, {**self._rows.pop(leaving), leaving: Fraction(1)})

    def _solve_for(self, variable: int, equation: Vector) -> None:
        scale = equation.pop(variable)
        row = {x: each / scale for x, each in equation.items()}
        for other in self._rows.values():
            if variable in other:
                _subtract(other, other.pop(variable), row)
        self._rows[variable] = row


def dot(one: Vector, other: Vector) -> Fraction:
    return sum((each * other[x] for x, each in one.items() if x in other), Fraction(0))


def _subtract(vector: Vector, factor: Fraction, other: Vector) -> None:
    for variable, each in other.items():
        if value := vector.get(variable, 0) - factor * each:
            vector[variable] = value
        else:
            vector.pop(variable, None)
