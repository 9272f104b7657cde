"""A set-up as an experiment."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, lru_cache, partial

import numpy as np

from slotwidget.common.errors import SlotError, located
from slotwidget.common.exact_numbers import Number
from slotwidget.common.wording import shown
from slotwidget.experiments.setups.draft import Draft
from slotwidget.experiments.setups.model import FACTS, Model
from slotwidget.experiments.setups.outline import structure_of
from slotwidget.experiments.setups.playing import Played
from slotwidget.experiments.setups.stages import Draw
from slotwidget.experiments.setups.statement_reader import read_statement
from slotwidget.experiments.setups.statements import statements_in
from slotwidget.questions.experiment import Hypothesis, Observation, Slip, Table
from slotwidget.questions.item_kinds import Kinds
from slotwidget.questions.solver import Solver
from slotwidget.questions.space import Space
from slotwidget.questions.structure import Structure
from slotwidget.questions.syntax import Span
from slotwidget.questions.terms import ItemIs, Measure, Term, Variable, in_a_row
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
    draft = Draft(_from_a_draft)
    for draft.line, statement in statements_in(text):
        with located(f"Line {draft.line}"):
            read_statement(draft, statement)
    setup = _from_a_draft(draft, text)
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


def _from_a_draft(draft: Draft, text: str = "") -> Setup:
    def measure(term: Measure) -> Number:
        return Solver(setup).number(term)

    stages, facts, events = tuple(draft.stages.values()), tuple(draft.facts), tuple(draft.events)
    setup = Setup(text, Model(draft.words(), stages, facts, events, measure))
    return setup


class Setup:
    """What `experiment` gives. Its `text` is the lines that it was read from."""

    def __init__(self, text: str, model: Model) -> None:
        self.text, self.model = text, model
        self._space = lru_cache(maxsize=32)(self.model.space)

    @property
    def name(self) -> str:
        lines = "; ".join(statement.text for statement in statements_in(self.text))
        return textwrap.shorten(lines[:1000], _LONGEST_NAME, placeholder=" …") or "Arithmetic"

    @property
    def words(self) -> Words:
        return self.model.words

    @cached_property
    def structure(self) -> Structure:
        return structure_of(self.model, self.text)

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
        return Fraction(Solver(self).chance(in_a_row("and", items)))

    def size_in_words(self) -> str:
        return ""

    def givens(self) -> list[Table]:
        rows = [[statement.text] for statement in statements_in(self.text)]
        return [Table(title="The set-up", note="", rows=[[""], *rows])] if rows else []

    def slips(self, question: Term) -> Iterator[Slip]:
        yield from self._about_putting_back(question)
        yield from self._about_the_weights(question)

    def _about_putting_back(self, question: Term) -> Iterator[Slip]:
        for stage in self.model.stages:
            urn = self.structure.urns.get(stage.key)
            if not isinstance(stage, Draw) or not urn or urn.is_chances or urn.size < 2:
                continue
            if stage.bag.item in ("die", "coin") or urn.size > urn.held:
                continue
            message = "That puts each one back. Here it stays out, so each draw leaves one fewer."
            if urn.replace:
                message = (
                    "That keeps each one out. Here it is put back, so the chances stay the same."
                )
            other = replace(stage, replace=not stage.replace)
            yield Slip("replacement", message, partial(self._answer_with, [other], question))

    def _about_the_weights(self, question: Term) -> Iterator[Slip]:
        draws = (stage for stage in self.model.stages if isinstance(stage, Draw))
        evened = [even for draw in draws if (even := draw.with_equal_weights())]
        choices = [[draw] for draw in evened]
        if len(evened) > 1:
            choices.append(evened)
        for choice in choices:
            yield Slip(
                "unweighted",
                "That takes the different results to be equally likely. Some are likelier than "
                "others, so use the chance of each.",
                partial(self._answer_with, choice, question),
            )

    def _answer_with(self, draws: Sequence[Draw], question: Term) -> Number:
        """The answer if these draws took the place of those with the same names."""
        by_key = {draw.key: draw for draw in draws}
        stages = tuple(by_key.get(stage.key, stage) for stage in self.model.stages)
        return Solver(Setup("", replace(self.model, stages=stages))).number(question)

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
