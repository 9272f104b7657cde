"""The one interface through which a question reaches a slot machine, an urn or anything else."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple, Protocol, TypedDict, runtime_checkable

import numpy as np

from slotwidget.common.exact_numbers import Number
from slotwidget.questions.space import Space, Weight
from slotwidget.questions.structure import Structure
from slotwidget.questions.terms import Term, Variable
from slotwidget.questions.words import Words


@runtime_checkable
class Experiment(Protocol):
    """Something random that can be asked about. It is immutable, and its trials are independent."""

    @property
    def name(self) -> str:
        """A title, such as "Two dice"."""

    @property
    def words(self) -> Words: ...

    @property
    def structure(self) -> Structure: ...

    @property
    def hypotheses(self) -> Sequence[Hypothesis]:
        """The experiments of which one is picked, once, before the first trial. Most have none."""

    def space(self, variables: Sequence[Variable]) -> Space:
        """Every result of one trial, merged as far as the variables allow.

        A named variable that this experiment lacks is 0: it is another's, in a mixture.
        """

    def sample(self, variables: Sequence[Variable], trials: int, rng: np.random.Generator) -> Space:
        """A row for each of so many simulated trials, in order."""

    def likelihood(self, observation: Observation) -> Fraction:
        """The chance that one trial shows what was seen."""

    def size_in_words(self) -> str:
        """A sentence on how many equally likely results there are, or "" if none is needed."""

    def givens(self) -> list[Table]:
        """The numbers that a student needs to answer by hand."""

    def slips(self, question: Term) -> Iterable[Slip]:
        """The slips that come of misreading this kind of experiment."""

    def to_keys(self) -> dict[str, object]:
        """Plain JSON for files, pages and links. Its one key names the kind."""

    def __hash__(self) -> int:
        """Equal experiments share the work that is cached."""


class Hypothesis(NamedTuple):
    """One of the experiments that may have been picked, with its weight beside the others."""

    name: str
    weight: Weight
    experiment: Experiment


class Observation(NamedTuple):
    """What was seen of one trial."""

    columns: tuple[tuple[str, ...], ...]  # for each position, every row or just the middle one
    prize: int | None = None


class Table(TypedDict):
    title: str
    note: str
    rows: list[list[str]]  # header first


class Slip(NamedTuple):
    """A well-known way to go wrong."""

    mistake: str  # as a verdict names it
    message: str
    work_out: Callable[[], Number]  # the answer that it leads to, which may take time to find


def hypotheses_of(experiment: Experiment) -> Sequence[Hypothesis]:
    """An experiment's hypotheses or, if it has none, just itself."""
    return experiment.hypotheses or (Hypothesis("", 1, experiment),)
