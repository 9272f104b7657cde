"""A question with its answer: what `Answer`, the Ask tab and the terminal all show."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from functools import cached_property
from typing import Any

from slotwidget.common import budgets
from slotwidget.common.budgets import TooLargeError
from slotwidget.common.formatting import equals, rounded, written
from slotwidget.questions.english import English
from slotwidget.questions.evidence import weigh
from slotwidget.questions.reader import read_question
from slotwidget.questions.sights import sights_in
from slotwidget.questions.solver import Solver
from slotwidget.questions.sources import as_source, in_order
from slotwidget.questions.terms import Measure, joined, operands
from slotwidget.questions.values import RELATIONS
from slotwidget.questions.working.steps import steps_for

_ESTIMATE = "For an estimate, use sw.estimate(source, question, pulls=100_000)."
_MOST_ROWS = 40


class Posed:
    """A question that has been read, and is ready to be answered or estimated."""

    def __init__(
        self, source: object, text: object, seen: object, names: Mapping[str, Any]
    ) -> None:
        self.source = as_source(source)
        self.term = read_question(self.source, text, names)
        self.text = self.term.span.whole
        self.evidence = None if seen is None else weigh(self.source, sights_in(seen))
        self.solver = Solver(self.source, self.evidence.weights if self.evidence else None)
        self.listed = self.term if isinstance(self.term, Measure) and not self.term.name else None

    @property
    def english(self) -> str:
        return English(self.source).question(self.term)

    def in_order(self, weights: Mapping[tuple[Any, ...], Any]) -> dict[Any, Any]:
        return in_order(self.source, weights)


class Solved(Posed):
    """Has a `value` or, if it is `listed`, a `distribution`."""

    def __init__(
        self, source: object, text: object, seen: object, names: Mapping[str, Any]
    ) -> None:
        super().__init__(source, text, seen, names)
        with _advising_an_estimate():
            chances = self.solver.distribution(self.listed) if self.listed else None
            value = None if self.listed else self.solver.value(self.term)
        self.distribution = None if chances is None else self.in_order(chances)
        self.value: Any = Fraction(value) if type(value) is int else value
        self.is_exact = self.solver.is_exact

    @cached_property
    def steps(self) -> list[str]:
        return steps_for(self.solver, self.term, self.evidence)

    @property
    def headline(self) -> str:
        """'= 2/43 ≈ 0.0465116', or 'is true: 1/36 = 1/36'. Empty for a distribution."""
        if not isinstance(self.value, bool):
            return "" if self.value is None else equals(self.value, figures=6)
        verdict = f"is {'true' if self.value else 'false'}"
        if sides := [self.solver.value(each) for each in operands(self.term, *RELATIONS)]:
            is_level = self.solver.value(joined("=", *self.term.parts))
            sign = ("=" if self.is_exact else "≈") if is_level else "<>"[sides[0] > sides[1]]
            return f"{verdict}: {written(sides[0])} {sign} {written(sides[1])}"
        return verdict

    def table(self) -> list[list[str]]:
        """A distribution in words, header first. A long one is cut down to its likeliest values."""
        if not (self.listed and self.distribution):
            return []
        chances, names = self.distribution, [str(each.span) for each in self.listed.subjects]
        kept = set(sorted(chances, key=chances.__getitem__)[-_MOST_ROWS:])
        rows = [
            [*map(written, key if len(names) > 1 else [key]), written(chance), rounded(chance)]
            for key, chance in chances.items()
            if key in kept
        ]
        if rest := sum(chance for key, chance in chances.items() if key not in kept):
            others, blanks = f"{len(chances) - len(kept):,} others", [""] * (len(names) - 1)
            rows.append([others, *blanks, written(rest), rounded(rest)])
        return [[*names, "chance", "rounded"], *rows]


@contextmanager
def _advising_an_estimate() -> Iterator[None]:
    try:
        yield
    except TooLargeError as error:
        raise TooLargeError(str(error).replace(budgets.SIMULATE, _ESTIMATE)) from None
