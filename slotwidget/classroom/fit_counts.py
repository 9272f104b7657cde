"""Observed counts beside expected ones, for a test of fit."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from slotwidget.common.arrays import Array
from slotwidget.common.checks import exact
from slotwidget.common.errors import SlotError
from slotwidget.common.formatting import written
from slotwidget.machine.machine import Machine
from slotwidget.questions.solution import Solved
from slotwidget.results.odds import odds

_LEAST_EXPECTED = 1


@dataclass(frozen=True)
class Counts:
    """One multinomial: a reel, the prizes or another variable."""

    name: str
    outcomes: list[str]
    observed: Array
    expected: Array
    unit: str

    def statistic(self, observed: Array) -> Array:
        return np.asarray(((observed - self.expected) ** 2 / self.expected).sum(axis=-1))


class Variable(NamedTuple):
    """What is counted, and the chance of each of its values."""

    name: str
    chances: Mapping[Any, Any]
    unit: str = "pull"
    merges: bool = True
    is_cut_short: bool = False  # as a list of waits is, where next to no chance is left

    def beside(self, seen: Counter[Any]) -> Counts:
        """A value that was seen and cannot happen is expected 0 times."""
        if not (size := seen.total()):
            raise SlotError(f"There are no {self.unit}s to test: {self.name} was never counted.")
        groups, unlisted = self._groups(size), [each for each in +seen if each not in self.chances]
        if self.is_cut_short and exact(last := groups[-1][-1]) is not None:
            groups[-1] += sorted(each for each in unlisted if each > last)
            unlisted = [each for each in unlisted if each < last]
        groups += [[each] for each in unlisted]
        outcomes = [written(g[0]) + f" to {written(g[-1])}" * (len(g) > 1) for g in groups]
        observed = [sum(seen[value] for value in group) for group in groups]
        chances = [sum(self.chances.get(value, 0) for value in group) for group in groups]
        total = sum(chances)  # which for a long run is only nearly 1
        expected = [float(chance * size / total) for chance in chances]
        return Counts(
            self.name, outcomes, np.array(observed, np.int64), np.array(expected), self.unit
        )

    def _groups(self, size: int) -> list[list[Any]]:
        """The rarest numbers are counted together, or each would swamp the test when it came up."""
        if not self.merges or exact(next(iter(self.chances))) is None:
            return [[value] for value in self.chances]
        groups: list[list[Any]] = []
        so_far = least = Fraction(_LEAST_EXPECTED, size)
        for value, chance in self.chances.items():
            if so_far >= least:
                groups.append([])
                so_far = Fraction()
            groups[-1].append(value)
            so_far += chance
        return groups


def prizes_of(machine: Machine) -> Variable:
    return Variable("prize", odds(machine).distribution, is_cut_short=bool(machine.free_spins))


def variable_of(solved: Solved) -> Variable:
    if not (solved.listed and solved.distribution):
        raise solved.term.span.error(
            "This is one value, and a test of fit needs a variable to count. Give what would go "
            "inside P(…) or E(…)."
        )
    unit = "run" if solved.listed.repeat else "pull"
    return Variable(solved.text, solved.distribution, unit, is_cut_short=not solved.is_exact)
