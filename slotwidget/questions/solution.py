"""A problem that has been read, and one that has been solved. Every host shows the same one."""

from fractions import Fraction
from functools import cached_property
from typing import cast

from slotwidget.common import budgets
from slotwidget.common.exact_numbers import Number
from slotwidget.common.formatting import equals, rounded, told_apart, written
from slotwidget.questions.arithmetic import RELATIONS
from slotwidget.questions.doubts import doubts_about
from slotwidget.questions.english import English
from slotwidget.questions.evidence import weigh
from slotwidget.questions.problem import Problem
from slotwidget.questions.reader import read_question
from slotwidget.questions.solver import Outcome, Solver
from slotwidget.questions.terms import Measure, joined, measures, operands
from slotwidget.questions.working.steps import steps_for

_ESTIMATE = "For an estimate, use sw.estimate(source, question, pulls=100_000)."
_MOST_ROWS = 40


class ParsedProblem:
    """A problem whose question has been read, and is ready to be solved or estimated."""

    def __init__(self, problem: Problem) -> None:
        self.problem, self.experiment = problem, problem.experiment
        self.term = read_question(problem)
        self.question = self.term.span.whole  # as typed, but tidied
        self.evidence = None if problem.seen is None else weigh(self.experiment, problem.seen)
        self.solver = Solver(self.experiment, self.evidence.posterior if self.evidence else None)

    @property
    def variables(self) -> Measure | None:
        """The question, if it asks for a whole distribution and not for one value."""
        return self.term if isinstance(self.term, Measure) and not self.term.name else None

    @property
    def cautions(self) -> list[str]:
        """The ways in which the set-up or the question may not mean what was meant."""
        return [*self.experiment.words.cautions, *doubts_about(self.term)]

    @property
    def english(self) -> str:
        reading = English(self.experiment.words).question(self.term)
        if any(measure.repeat for measure in measures(self.term)):
            return f"{reading} {self.experiment.words.on_repeating}".strip()
        return reading


class Solution(ParsedProblem):
    """A problem's exact answer, which is a `value` or else a `distribution`, and its working."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.value: Fraction | bool | float | None = None
        self.distribution: dict[Outcome, Fraction | float] | None = None
        with budgets.advising(_ESTIMATE):
            if self.variables:
                self.distribution = self.solver.distribution(self.variables)
            else:
                value = self.solver.number(self.term)
                self.value = value if isinstance(value, bool | float) else Fraction(value)
        self.is_exact = self.solver.is_exact

    @property
    def single_value(self) -> Fraction | bool | float:
        """The `value` of a question that is known not to ask for a distribution."""
        assert self.value is not None
        return self.value

    @cached_property
    def steps(self) -> list[str]:
        """The working, a line for each step."""
        return steps_for(self.solver, self.term, self.evidence)

    @property
    def heading(self) -> str:
        """The words before the `headline`. A distribution's question alone would say too little."""
        if not self.variables:
            return self.question
        is_joint = len(self.variables.subjects) > 1
        return f"The {'joint ' if is_joint else ''}distribution of {self.question}"

    @property
    def headline(self) -> str:
        """The answer as '= 2/43 ≈ 0.0465116' or 'is true: 1/36 = 1/36'. A distribution has none."""
        if self.value is None:
            return ""
        if not isinstance(self.value, bool):
            return equals(self.value, figures=6)
        verdict = "is true" if self.value else "is false"
        sides = operands(self.term, *RELATIONS)
        if not sides:
            return verdict
        left, right = (self.solver.number(side) for side in sides)
        if self.solver.value(joined("=", *sides)):
            return f"{verdict}: {written(left)} {'=' if self.is_exact else '≈'} {written(right)}"
        sign = " > " if left > right else " < "
        return f"{verdict}: {sign.join(told_apart(left, right))}"

    def table(self) -> list[list[str]]:
        """A distribution in words, header first. A long one is cut down to its likeliest values."""
        if not (self.variables and self.distribution):
            return []
        chances = self.distribution
        names = [str(subject.span) for subject in self.variables.subjects]
        kept = set(sorted(chances, key=chances.__getitem__)[-_MOST_ROWS:])
        rows = [[*names, "chance", "rounded"]]
        for outcome, chance in chances.items():
            if outcome in kept:
                values = outcome if isinstance(outcome, tuple) else (outcome,)
                rows.append([*map(written, values), written(chance), rounded(chance)])
        rest = cast(Number, sum(chances[outcome] for outcome in chances if outcome not in kept))
        if rest:
            blanks = [""] * (len(names) - 1)
            others = f"{len(chances) - len(kept):,} others"
            rows.append([others, *blanks, written(rest), rounded(rest)])
        if all(row[-1] == row[-2] for row in rows[1:]):  # there is no fraction to round
            return [row[:-1] for row in rows]
        return rows
