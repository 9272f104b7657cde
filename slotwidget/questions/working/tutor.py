"""The counts and the words that every line of working needs."""

from dataclasses import replace

from slotwidget.common.exact_numbers import Number
from slotwidget.common.formatting import count_text
from slotwidget.questions.english import English
from slotwidget.questions.solver import Solver
from slotwidget.questions.space import Space
from slotwidget.questions.terms import Measure, Term


class Tutor(English):
    """Can put a term into words, and can also work it out."""

    def __init__(self, solver: Solver) -> None:
        super().__init__(solver.experiment.words)
        self.solver = solver

    def related(self, measure: Measure, name: str, *subjects: Term) -> Number:
        """The value of another measure, under the same condition as this one."""
        return self.solver.number(replace(measure, name=name, subjects=subjects))

    def narrowing(self, given: Term, whole: Space) -> str:
        """The step that keeps only the results which meet a condition."""
        kept = count_text(self.solver.weight(given, whole))
        return f"In {kept} of {all_results(whole)}, {self.clause(given)}. Only those count now."


def all_results(space: Space) -> str:
    return f"the {count_text(space.total)} equally likely results"


def cut_short(parts: list[str], most: int) -> list[str]:
    """The first few of some parts, with an ellipsis for any more."""
    return [*parts[:most], "…"] if len(parts) > most else parts
