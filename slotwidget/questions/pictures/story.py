"""The order in which a set-up's chances arise: its stages, and its given conditions."""

from collections.abc import Mapping, Sequence
from typing import Protocol, runtime_checkable

from slotwidget.questions.experiment import Experiment
from slotwidget.questions.structure import Structure
from slotwidget.questions.terms import Named, Term, Variable, variables_in


class _Fact(Protocol):
    events: tuple[Term, ...]


@runtime_checkable
class _StageWithTerms(Protocol):
    terms: Sequence[Term]


@runtime_checkable
class _Union(Protocol):
    parts: tuple[str, ...]


class _Model(Protocol):
    facts: Sequence[_Fact]
    events: Sequence[Named]
    stages_by_key: Mapping[str, object]

    def owner(self, variable: Variable) -> str: ...
    def ancestors(self, *keys: str) -> set[str]: ...


@runtime_checkable
class _Setup(Protocol):
    text: str
    model: _Model
    structure: Structure


class Story:
    """The part of a set-up that some terms depend on. Stages are named by their keys."""

    def __init__(self, setup: _Setup, terms: Sequence[Term]) -> None:
        self.text, self._model = setup.text, setup.model
        model = setup.model
        keys = model.ancestors(*map(model.owner, variables_in(*terms)))
        lines = {key: line for line, key in enumerate(model.stages_by_key)}
        random = [key for key in keys if not isinstance(model.stages_by_key.get(key), _Union)]
        # Causes come first, and then the order is that of the lines.
        self.stages = sorted(random, key=lambda x: (len(model.ancestors(x)), lines.get(x, -1)))
        self.given_events = model.events
        self.facts = [fact.events for fact in model.facts]  # as the events that each is about
        chances = setup.structure.facts.chances
        self.conditionals = [(fact.event, fact.given) for fact in chances if fact.given]
        self._urns = setup.structure.urns

    @staticmethod
    def of(experiment: Experiment, terms: Sequence[Term]) -> "Story | None":
        """None unless the experiment is one set-up."""
        return Story(experiment, terms) if isinstance(experiment, _Setup) else None

    @property
    def has_facts(self) -> bool:
        return any(map(self.is_of_facts, self.stages))

    @property
    def has_causes(self) -> bool:
        return any(map(self.is_a_cause, self.stages))

    @property
    def equally_likely_results(self) -> int | None:
        """Their number, for one draw from a bag of counts that is never left short."""
        urn = self._urns.get(self.stages[0]) if len(self.stages) == 1 else None
        if urn is None or urn.is_chances or (urn.size > 1 and not urn.replace):
            return None
        return int(urn.held**urn.size)

    def is_of_facts(self, key: str) -> bool:
        return key not in self._model.stages_by_key

    def is_a_cause(self, key: str) -> bool:
        """Whether another of these stages depends on this one."""
        return any(key in self._model.ancestors(other) for other in self.stages if other != key)

    def is_about(self, term: Term, key: str) -> bool:
        """Whether a term depends on this stage, and on no other."""
        return set(map(self._model.owner, variables_in(term))) == {key}

    def terms_used(self) -> list[Term]:
        """The numbers and conditions through which one stage depends on another."""
        stages = (self._model.stages_by_key.get(key) for key in self.stages)
        terms = [term for x in stages if isinstance(x, _StageWithTerms) for term in x.terms]
        if self.has_facts:
            terms += [event for events in self.facts for event in events]
        return terms
