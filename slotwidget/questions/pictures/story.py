"""The order in which a set-up's chances arise: its stages, and its given conditions."""

from collections.abc import Sequence

from slotwidget.questions.experiment import Experiment
from slotwidget.questions.structure import Stages, Structure
from slotwidget.questions.terms import Term, variables_in


class Story:
    """The part of a set-up that some terms depend on. Stages are named by their keys."""

    def __init__(self, structure: Structure, stages: Stages, terms: Sequence[Term]) -> None:
        self.text, self.facts, self._lines = stages.text, stages.facts, stages
        keys = stages.ancestors(*map(stages.owner, variables_in(*terms))) - stages.unions
        lines = {key: line for line, key in enumerate(stages.terms)}
        # Causes come first, and then the order is that of the lines.
        self.stages = sorted(keys, key=lambda x: (len(stages.ancestors(x)), lines.get(x, -1)))
        self.given_events = structure.facts.events
        self.conditionals = [(x.event, x.given) for x in structure.facts.chances if x.given]
        self._urns = structure.urns

    @staticmethod
    def of(experiment: Experiment, terms: Sequence[Term]) -> "Story | None":
        """None unless the experiment has stages."""
        structure = experiment.structure
        return Story(structure, structure.stages, terms) if structure.stages else None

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
        return key not in self._lines.terms and key not in self._lines.unions

    def is_a_cause(self, key: str) -> bool:
        """Whether another of these stages depends on this one."""
        return any(key in self._lines.ancestors(other) for other in self.stages if other != key)

    def is_about(self, term: Term, key: str) -> bool:
        """Whether a term depends on this stage, and on no other."""
        return set(map(self._lines.owner, variables_in(term))) == {key}

    def terms_used(self) -> list[Term]:
        """The numbers and conditions through which one stage depends on another."""
        terms = [term for key in self.stages for term in self._lines.terms.get(key, ())]
        if self.has_facts:
            terms += [event for events in self.facts for event in events]
        return terms
