"""A set-up as an experiment."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache, reduce

import numpy as np

from slotwidget.common.errors import SlotError, located
from slotwidget.common.exact_numbers import Number
from slotwidget.common.wording import shown
from slotwidget.experiments.setups.draft import Draft
from slotwidget.experiments.setups.model import FACTS, Model
from slotwidget.experiments.setups.playing import Played
from slotwidget.experiments.setups.statement_reader import read_statement
from slotwidget.experiments.setups.statements import statements_in
from slotwidget.questions.experiment import Hypothesis, Observation, Slip, Table
from slotwidget.questions.item_kinds import Kinds
from slotwidget.questions.solver import Solver
from slotwidget.questions.space import Space
from slotwidget.questions.syntax import Span
from slotwidget.questions.terms import ItemIs, Measure, Term, Variable, joined
from slotwidget.questions.words import Words

_LONGEST_NAME = 100


def experiment(setup: str) -> Setup:
    """An experiment from a few lines that say what is random. Whatever takes a source takes one.

    >>> lupus = sw.experiment("P(ill) = 2%; P(pos | ill) = 98%; P(pos | not ill) = 26%")
    >>> print(sw.ask(lupus, "P(ill | pos)").value)
    1/14
    """
    if not isinstance(setup, str):
        raise SlotError(f'A set-up is text, such as "roll 2 dice", not {shown(setup)}.')
    return _read(textwrap.dedent(setup).strip())


@lru_cache(maxsize=64)
def _read(text: str) -> Setup:
    draft = Draft(lambda so_far: Setup("", so_far))
    for draft.line, statement in statements_in(text):
        with located(f"Line {draft.line}"):
            read_statement(draft, statement)
    setup = Setup(text, draft)
    model = setup.model
    for key in model.parents(FACTS):
        if FACTS in model.ancestors(key):
            raise SlotError(
                f"Line {model.stages_by_key[key].line}: This depends on the given probabilities, "
                "so they cannot also be about it. Facts never change a draw's distribution."
            )
    if model.facts:
        model.regions()  # to refuse facts that contradict each other
    return setup


class Setup:
    """What `experiment` gives. Its `text` is the lines that it was read from."""

    def __init__(self, text: str, draft: Draft) -> None:
        self.text = text
        stages, facts, events = draft.stages.values(), draft.facts, draft.events
        self.model = Model(draft.words(), (*stages,), (*facts,), (*events,), self._measure)
        self._space = lru_cache(maxsize=32)(self.model.space)

    @property
    def name(self) -> str:
        lines = "; ".join(statement.text for statement in statements_in(self.text))
        return textwrap.shorten(lines[:1000], _LONGEST_NAME, placeholder=" …") or "Arithmetic"

    @property
    def words(self) -> Words:
        return self.model.words

    @property
    def hypotheses(self) -> Sequence[Hypothesis]:
        return ()

    def space(self, variables: Sequence[Variable]) -> Space:
        return self._space(tuple(variables))

    def sample(self, variables: Sequence[Variable], trials: int, rng: np.random.Generator) -> Space:
        return Played(self.model, trials, rng).space(variables)

    def likelihood(self, observation: Observation) -> Fraction:
        draws, kinds = self.words.draws, Kinds(self.words)
        if len(draws) != 1:
            raise SlotError("What was seen can be weighed only for a set-up with one draw.")
        items: list[Term] = []
        for position, (label,) in enumerate(observation.columns):
            kind = kinds.find(label)
            if kind is None or len(observation.columns) != draws[0].most:
                return Fraction(0)
            items.append(ItemIs("event", Span(), position, None, *kind, draws[0].key))
        return Fraction(Solver(self).chance(reduce(lambda x, y: joined("and", x, y), items)))

    def size_in_words(self) -> str:
        return ""

    def givens(self) -> list[Table]:
        rows = [[statement.text] for statement in statements_in(self.text)]
        return [Table(title="The set-up", note="", rows=[[""], *rows])] if rows else []

    def slips(self, question: Term) -> Iterator[Slip]:
        return iter(())

    def to_keys(self) -> dict[str, object]:
        return {"setup": self.text}

    def __eq__(self, other: object) -> bool:
        return self.text == other.text if isinstance(other, Setup) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.text)

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return experiment, (self.text,)

    def __repr__(self) -> str:
        return f"<Set-up: {self.name}>"

    def _measure(self, measure: Measure) -> Number:
        return Solver(self).number(measure)
