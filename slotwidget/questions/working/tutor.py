"""What every line of working needs: the counts, and the words for what was counted."""

from dataclasses import replace
from itertools import compress
from typing import Any

from slotwidget.common.formatting import rounded
from slotwidget.questions.english import English
from slotwidget.questions.solver import Solver
from slotwidget.questions.sources import Mixture, Urn
from slotwidget.questions.space import Space
from slotwidget.questions.terms import Measure, Term

_MOST_FACTORS = 6


class Tutor(English):
    def __init__(self, solver: Solver) -> None:
        super().__init__(solver.source)
        self.solver = solver

    def ways(self, event: Term, space: Space) -> Any:
        return sum(compress(space.weights, self.solver.values(event, space, strict=False)))

    def chance(self, event: Term, given: Term | None = None) -> Any:
        return self.solver.value(Measure("number", event.span, "P", (event,), given))

    def also(self, measure: Measure, name: str, *subjects: Term) -> Any:
        """Another measure, under the same condition."""
        return self.solver.value(replace(measure, name=name, subjects=subjects))

    def sample_space(self) -> list[str]:
        """Where the number of equally likely results comes from."""
        if isinstance(source := self.solver.source, Mixture) or len(source.reels) == 1:
            return []
        sizes, total = [sum(reel.weights) for reel in source.reels], self.solver.space().total
        if isinstance(source, Urn) and not source.replace:
            sizes = [size - drawn for drawn, size in enumerate(sizes)]
        factors = [f"{size:,}" for size in sizes]
        if len(factors) > _MOST_FACTORS:
            factors[2:-1] = ["…"]
        results = f"{' × '.join(factors)} = {number(total)} equally likely results"
        if isinstance(source, Urn):
            return [f"Telling every ball apart, the draws give {results}."]
        if any(set(reel.weights) != {1} for reel in source.reels):
            return [f"Counting each stop as often as its weight, the reels give {results}."]
        return [f"The reels give {results}."]


def number(count: int) -> str:
    return f"{count:,}" if count < 10**15 else rounded(count)
