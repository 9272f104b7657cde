"""One of several experiments, which is picked once and then played."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np

from slotwidget.common.nouns import plural
from slotwidget.common.wording import listed
from slotwidget.questions.experiment import Experiment, Hypothesis, Observation, Slip, Table
from slotwidget.questions.mixing import mixed_sample, mixed_space
from slotwidget.questions.solver import Solver
from slotwidget.questions.space import Space
from slotwidget.questions.structure import Structure
from slotwidget.questions.terms import Term, Variable
from slotwidget.questions.words import DrawWords, Meaning, Words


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
        devices = {words.device for words in members}
        is_one_device = len(devices) == 1 or "machine" in devices
        return replace(
            richest,
            device=max(devices, key="machine".__eq__) if is_one_device else "set-up",
            named_draws=_shared_draws(richest, members),
            variables=dict(ChainMap(*map(_variables_of, [richest, *members]))),
            definitions={},
            families=dict(ChainMap(*(dict(words.families) for words in members))),
            values=dict(ChainMap(*(dict(words.values) for words in members))),
            cautions=_union([words.cautions for words in members]),
            labels=_union([words.labels for words in members]),
            positions=tuple(_union(strips) for strips in shared_positions),
            heights=frozenset(chain.from_iterable(words.heights for words in members)),
            groups=groups,
            units=(),
            stake="",
        )

    @property
    def structure(self) -> Structure:
        return Structure(all(each.experiment.structure.counts_results for each in self.hypotheses))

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
        tables = [
            Table(
                title=f"The {plural(self.words.device)}", note=note, rows=[["", "Picked"], *picks]
            )
        ]
        for name, _, experiment in self.hypotheses:
            for table in experiment.givens():
                tables.append(table | {"title": f"{name}: {table['title'].lower()}"})
        return tables

    def slips(self, question: Term) -> Iterator[Slip]:
        if len({each.weight for each in self.hypotheses}) > 1:
            equally_likely = Mixture(tuple(each._replace(weight=1) for each in self.hypotheses))
            yield Slip(
                "unweighted",
                f"That takes the {plural(self.words.device)} to be equally likely at the start. "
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


def _variables_of(words: Words) -> dict[str, Meaning]:
    """Named terms count as variables here, since each member has its own term for a name."""
    variables = dict(words.variables)
    for key, term in words.definitions.items():
        if term.kind == "event":
            variables[key] = Meaning("event", f"{key} holds", f"{key} does not hold", name=key)
        else:
            variables[key] = Meaning(term.kind, key, name=key)
    return variables


def _shared_draws(richest: Words, members: Sequence[Words]) -> tuple[DrawWords, ...] | None:
    """The draws that every member has: by name or, if each has just one, that one."""
    if all(words.named_draws is None for words in members):
        return None
    have_one_each = all(len(words.draws) == 1 for words in members)
    shared = []
    for draw in richest.draws:
        alike = [x for words in members for x in words.draws if have_one_each or x.key == draw.key]
        if len(alike) == len(members):
            fewest, most = min(x.fewest for x in alike), min(x.most for x in alike)
            labels = _union([x.labels for x in alike])
            shared.append(draw._replace(labels=labels, fewest=fewest, most=most))
    return tuple(shared)


def _union(lists: Sequence[Sequence[str]]) -> tuple[str, ...]:
    """Every label in some lists, once, in the order in which they are first met."""
    return tuple(dict.fromkeys(chain.from_iterable(lists)))
