"""One of several experiments, which is picked once and then played."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np

from slotwidget.common.wording import listed
from slotwidget.questions.experiment import Experiment, Hypothesis, Observation, Slip, Table
from slotwidget.questions.mixing import mixed_sample, mixed_space
from slotwidget.questions.solver import Solver
from slotwidget.questions.space import Space
from slotwidget.questions.terms import Term, Variable
from slotwidget.questions.words import Words


@dataclass(frozen=True, repr=False)
class Mixture:
    hypotheses: tuple[Hypothesis, ...]

    @property
    def name(self) -> str:
        return f"One of {listed(each.name for each in self.hypotheses)}"

    @cached_property
    def words(self) -> Words:
        """The labels of all the members, the positions that they share, and the richest's nouns."""
        members = [each.experiment.words for each in self.hypotheses]
        richest = max(members, key=lambda words: (len(words.variables), not words.is_sequential))
        groups: dict[str, tuple[str, ...]] = {}
        for name, labels in chain.from_iterable(words.groups.items() for words in members):
            groups[name] = _union([groups.get(name, ()), labels])
        shared_positions = zip(*(words.positions for words in members), strict=False)
        return replace(
            richest,
            labels=_union([words.labels for words in members]),
            positions=tuple(_union(strips) for strips in shared_positions),
            heights=frozenset(chain.from_iterable(words.heights for words in members)),
            groups=groups,
            units=(),
            stake="",
        )

    def space(self, variables: Sequence[Variable]) -> Space:
        spaces = [each.experiment.space(variables) for each in self.hypotheses]
        return mixed_space(self.hypotheses, spaces)

    def sample(self, variables: Sequence[Variable], trials: int, rng: np.random.Generator) -> Space:
        def sample_of(hypothesis: Hypothesis, count: int) -> Space:
            return hypothesis.experiment.sample(variables, count, rng)

        return mixed_sample(self.hypotheses, sample_of, trials, rng)

    def likelihood(self, observation: Observation) -> Fraction:
        weighted = sum(
            Fraction(each.weight) * each.experiment.likelihood(observation)
            for each in self.hypotheses
        )
        return weighted / Fraction(self._total_weight)

    def size_in_words(self) -> str:
        return ""

    def givens(self) -> list[Table]:
        picks = [
            [name, f"{weight:,} in {self._total_weight:,}"] for name, weight, _ in self.hypotheses
        ]
        note = "One is picked, and then played."
        tables = [Table(title="The machines", note=note, rows=[["", "Picked"], *picks])]
        for name, _, experiment in self.hypotheses:
            for table in experiment.givens():
                tables.append(table | {"title": f"{name}: {table['title'].lower()}"})
        return tables

    def slips(self, question: Term) -> Iterator[Slip]:
        if len({each.weight for each in self.hypotheses}) > 1:
            equally_likely = Mixture(tuple(each._replace(weight=1) for each in self.hypotheses))
            yield Slip(
                "unweighted",
                "That takes the machines to be equally likely at the start. "
                "Weigh each by its chance of being picked.",
                lambda: Solver(equally_likely).number(question),
            )

    def to_keys(self) -> dict[str, object]:
        members = [[name, weight, each.to_keys()] for name, weight, each in self.hypotheses]
        return {"one_of": members}

    @staticmethod
    def from_keys(
        members: Sequence[tuple[str, int, Mapping[str, Any]]],
        read: Callable[[Mapping[str, Any]], Experiment],
    ) -> Mixture:
        return Mixture(
            tuple(Hypothesis(name, weight, read(keys)) for name, weight, keys in members)
        )

    def __repr__(self) -> str:
        return f"<{self.name}>"

    @property
    def _total_weight(self) -> float:
        return sum(each.weight for each in self.hypotheses)


def _union(lists: Sequence[Sequence[str]]) -> tuple[str, ...]:
    """Every label in some lists, once, in the order in which they are first met."""
    return tuple(dict.fromkeys(chain.from_iterable(lists)))
