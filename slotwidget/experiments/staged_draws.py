"""Draws that are made one after another, where each may depend on those before: an urn."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from math import prod
from typing import Any

import numpy as np

from slotwidget.analysis.counting.folding import Joint, dependent_stages, independent_stages
from slotwidget.common import budgets
from slotwidget.common.arrays import Array, exact_array
from slotwidget.common.checks import flag, whole
from slotwidget.common.errors import SlotError
from slotwidget.common.formatting import product_of_counts
from slotwidget.common.names import distinct_names, labelled, name_key
from slotwidget.common.wording import counted, listed, shown
from slotwidget.experiments.positions import Positions, decoded
from slotwidget.questions.experiment import Hypothesis, Observation, Slip, Table
from slotwidget.questions.mixing import random_indices
from slotwidget.questions.solver import Solver
from slotwidget.questions.space import Space
from slotwidget.questions.structure import Structure, Urn
from slotwidget.questions.terms import Term, Variable
from slotwidget.questions.words import Words

MOST_DRAWS = 100
MOST_KINDS = 100
MOST_COPIES = 10**9


def urn(balls: Mapping[Any, int], draws: int = 1, *, replace: bool = False) -> StagedDraws:
    """An urn to `ask` about. Its terms are `draw 1`, `count(Red)`, `sum(draws)` and so on.

    >>> bag = sw.urn({"Red": 3, "Blue": 8}, draws=2)
    >>> print(sw.ask(bag, "P(draw 2 is Red | draw 1 is Blue)").value)
    3/10
    """
    named = labelled(balls)
    if not named or len(named) > MOST_KINDS:
        raise SlotError(
            f"An urn needs how many there are of up to {MOST_KINDS} kinds, as in "
            f"{{'Red': 3, 'Blue': 8}}, not {shown(balls)}."
        )
    labels = distinct_names(named)
    copies = [
        whole(number, f"The number of {label}", most=MOST_COPIES)
        for label, number in zip(labels, named.values(), strict=True)
    ]
    draws, replace = whole(draws, "The number of draws", 1, MOST_DRAWS), flag(replace, "replace")
    if sum(copies) < (1 if replace else draws):
        raise SlotError(f"The urn holds {sum(copies):,}, too few for {counted(draws, 'draw')}.")
    return StagedDraws(tuple(labels), tuple(copies), draws, replace)


@dataclass(frozen=True, repr=False)
class StagedDraws:
    """Some `draws` from an urn that holds so many `copies` of each of the `labels`."""

    labels: tuple[str, ...]
    copies: tuple[int, ...]
    draws: int
    replace: bool

    def left_after(self, copies: Array, drawn: Array) -> Array:
        """The rule of a stage: how many of each kind it draws from, given those drawn before."""
        return copies if self.replace else np.asarray(copies - drawn)

    @property
    def name(self) -> str:
        balls = (
            f"{count:,} {label}" for label, count in zip(self.labels, self.copies, strict=True)
        )
        return f"{listed(balls)}, {counted(self.draws, 'draw')} {self._replacement}"

    @cached_property
    def words(self) -> Words:
        positions = (self.labels,) * self.draws
        return Words("draw", "try", self.labels, positions, device="urn", is_sequential=True)

    @property
    def structure(self) -> Structure:
        copies = dict(zip(self.labels, self.copies, strict=True))
        return Structure(urns={"": Urn(copies, self.draws, self.replace)})

    @property
    def hypotheses(self) -> Sequence[Hypothesis]:
        return ()

    def space(self, variables: Sequence[Variable]) -> Space:
        return _space(self, tuple(variables))

    def sample(self, variables: Sequence[Variable], trials: int, rng: np.random.Generator) -> Space:
        if self.replace:
            kinds = [random_indices(self.copies, trials, rng) for _ in range(self.draws)]
        else:
            kinds = self._drawn_in_turn(trials, rng)
        codings = [self.positions.coding(variable) for variable in variables]
        joint = Joint([each.feature.at(kinds) for each in codings], np.ones(trials, np.int64))
        return decoded(variables, [each.decode for each in codings], joint)

    def likelihood(self, observation: Observation) -> Fraction:
        kinds = [self._kinds.get(name_key(label)) for (label,) in observation.columns]
        if len(kinds) != self.draws or None in kinds:
            return Fraction(0)
        copies, drawn = np.array(self.copies, np.int64), np.zeros(len(self.copies), np.int64)
        ways = 1
        for kind in kinds:
            ways *= max(int(self.left_after(copies, drawn)[kind]), 0)
            drawn[kind] += 1
        return Fraction(ways, prod(self._sizes))

    def size_in_words(self) -> str:
        if self.draws == 1:
            return ""
        results = product_of_counts(self._sizes)
        return f"Telling every ball apart, the draws give {results} equally likely results."

    def givens(self) -> list[Table]:
        rows = [
            [label, f"{count:,}"] for label, count in zip(self.labels, self.copies, strict=True)
        ]
        note = f"{counted(self.draws, 'draw')}, {self._replacement}."
        return [Table(title="The urn", note=note, rows=[["", "How many"], *rows])]

    def slips(self, question: Term) -> Iterator[Slip]:
        if not self.replace:
            yield Slip(
                "independent",
                "That treats the draws as independent, as if each ball were put back. "
                "Each draw leaves one fewer in the urn.",
                lambda: Solver(replace(self, replace=True)).number(question),
            )
        elif self.draws <= sum(self.copies):
            yield Slip(
                "replacement",
                "That keeps each ball out. Here it is put back, so the chances stay the same.",
                lambda: Solver(replace(self, replace=False)).number(question),
            )

    def to_keys(self) -> dict[str, object]:
        balls = dict(zip(self.labels, self.copies, strict=True))
        return {"urn": {"balls": balls, "draws": self.draws, "replace": self.replace}}

    @staticmethod
    def from_keys(keys: Mapping[str, Any]) -> StagedDraws:
        return urn(**keys)

    def __repr__(self) -> str:
        return f"<Urn of {self.name}>"

    @property
    def positions(self) -> Positions:
        return Positions(self.labels, self.words.positions)

    @property
    def _replacement(self) -> str:
        return "with replacement" if self.replace else "without replacement"

    @cached_property
    def _kinds(self) -> dict[str, int]:
        return {name_key(label): kind for kind, label in enumerate(self.labels)}

    @cached_property
    def _sizes(self) -> list[int]:
        """The number of balls at each draw. Here they are all taken to be of one kind."""
        balls = np.array([sum(self.copies)], np.int64)
        return [int(self.left_after(balls, np.array([drawn]))[0]) for drawn in range(self.draws)]

    def _drawn_in_turn(self, trials: int, rng: np.random.Generator) -> list[Array]:
        """For each draw, the kind that it takes in each of so many simulated trials."""
        budgets.within(trials * len(self.labels), budgets.SIMULATED_CELLS, "Pulls × kinds of ball")
        copies = np.array(self.copies, np.int64)
        drawn, kinds = np.zeros((trials, len(copies)), np.int64), []
        for _ in range(self.draws):
            edges = self.left_after(copies, drawn).cumsum(axis=1)
            ball = rng.integers(edges[:, -1:], dtype=np.int64)
            kinds.append((ball >= edges).sum(axis=1))
            drawn[np.arange(trials), kinds[-1]] += 1
        return kinds


@lru_cache(maxsize=16)
def _space(urn: StagedDraws, variables: tuple[Variable, ...]) -> Space:
    codings = [urn.positions.coding(variable) for variable in variables]
    features = [each.feature for each in codings]
    copies = exact_array(urn.copies, sum(urn.copies) ** urn.draws)
    if urn.replace:  # so there is no need to remember what was drawn
        joint = independent_stages(features, [copies] * urn.draws)
    else:
        joint = dependent_stages(features, copies, urn.draws, urn.left_after)
    return decoded(variables, [each.decode for each in codings], joint)
