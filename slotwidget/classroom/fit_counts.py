"""Observed counts beside expected ones, from a row for each pull or from a ready-made table."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from slotwidget.catalog.mysteries import MachineLike, advertised
from slotwidget.classroom.pearson import Counts
from slotwidget.common import budgets
from slotwidget.common.checks import exact, items, typed_whole, whole
from slotwidget.common.errors import SlotError, warn
from slotwidget.common.exact_numbers import Number
from slotwidget.common.formatting import written
from slotwidget.common.frames import columns_of, heading
from slotwidget.common.names import name_key
from slotwidget.common.nouns import plural
from slotwidget.common.wording import counted, listed, shown, suggestion
from slotwidget.experiments.pull_records import PullTable
from slotwidget.experiments.slot_machine import SlotMachine
from slotwidget.experiments.sources import as_experiment
from slotwidget.machine.machine import Machine
from slotwidget.machine.phrases import reel_columns
from slotwidget.machine.reel import weights_by_symbol
from slotwidget.questions.answer import Answer, solution_of
from slotwidget.questions.estimating import Sample, observed
from slotwidget.questions.experiment import Experiment
from slotwidget.questions.problem import Definition, Problem
from slotwidget.questions.solution import Solution
from slotwidget.questions.solver import Outcome
from slotwidget.questions.terms import variables_in
from slotwidget.questions.vocabulary import Vocabulary
from slotwidget.questions.words import number_of
from slotwidget.results.odds import odds

_LEAST_EXPECTED = 1
_MOST_IN_A_CELL = 10**12
_COLUMN_OF_PULLS = re.compile(r"prize|(row \d+ )?reel \d+")


class _Expectation(NamedTuple):
    """The variable that is counted, with the chance of each of its values in order."""

    name: str
    chances: Mapping[Outcome, Number]
    unit: str = "pull"
    merges_rare_values: bool = True
    is_cut_short: bool = False  # as a list of waits is, where next to no chance is left

    @property
    def is_numeric(self) -> bool:
        return exact(next(iter(self.chances))) is not None

    def beside(self, seen: Mapping[Any, int]) -> Counts:
        """These expected counts beside some seen. What cannot happen is expected 0 times."""
        size = sum(seen.values())
        if not size:
            raise SlotError(
                f"There are no {plural(self.unit)} to test: {self.name} was never counted."
            )
        groups = self._groups(size)
        unlisted = [value for value, count in seen.items() if count and value not in self.chances]
        if self.is_cut_short and self.is_numeric:  # the last group takes in the tail
            last = groups[-1][-1]
            groups[-1] += sorted(value for value in unlisted if value > last)
            unlisted = [value for value in unlisted if value < last]
        groups += [[value] for value in unlisted]
        counts = [sum(seen.get(value, 0) for value in group) for group in groups]
        chances = [sum(self.chances.get(value, 0) for value in group) for group in groups]
        total = sum(chances)  # which for a long run is only nearly 1
        expected = np.array([float(chance * size / total) for chance in chances])
        labels = [_label(group) for group in groups]
        return Counts(self.name, labels, np.array(counts, np.int64), expected, self.unit)

    def _groups(self, size: int) -> list[list[Outcome]]:
        """The values, with rare numbers together, or each would swamp the test when it came up."""
        if not (self.merges_rare_values and self.is_numeric):
            return [[value] for value in self.chances]
        groups: list[list[Outcome]] = [[]]
        chance_of_last: Number = 0
        for value, chance in self.chances.items():
            if chance_of_last * size >= _LEAST_EXPECTED:
                groups.append([])
                chance_of_last = 0
            groups[-1].append(value)
            chance_of_last += chance
        return groups


def is_counts(given: object) -> bool:
    """Whether this is a table of counts. A Series may instead be one column of a frame of pulls."""
    import pandas as pd

    if isinstance(given, pd.Series):
        is_named_as_a_column = _COLUMN_OF_PULLS.fullmatch(heading(given.name))
        return not is_named_as_a_column or given.index.name == given.name
    return isinstance(given, Mapping | list | tuple | np.ndarray)


def counts_in_pulls(
    frame: object, machine: Machine, by: str, names: Mapping[str, Definition]
) -> list[Counts]:
    """The counts of each reel's symbols, of the prizes, or of another variable."""
    if by == "prize":
        prizes = _of_prizes(machine)  # first, since no pulls would help a machine without prizes
        return [prizes.beside(Counter(_pull_table(frame, machine, by).prizes()))]
    pulls = _pull_table(frame, machine, by)
    if by == "reel":
        return [
            _of_reel(machine, reel).beside(Counter(pulls.symbols_on(machine, reel)))
            for reel in range(len(machine.reels))
        ]
    experiment = SlotMachine(machine)
    solution = Solution(Problem(experiment, by, names=names))
    expectation, measure = _of_solution(solution), solution.variables
    assert measure
    terms = [measure.repeat.each] if measure.repeat else measure.terms
    record = partial(experiment.at_stops, pulls.stops(machine, variables_in(*terms)))
    sample = Sample(solution.solver, measure, observed(solution.solver, measure, record))
    return [expectation.beside(sample.counts())]


def counts_in_table(
    table: object, against: object, by: str, names: Mapping[str, Definition]
) -> tuple[str, list[Counts]]:
    """The name of what a table of counts is tested against, and its counts."""
    if against is None:
        raise SlotError(
            "Say what to test these counts against, as in "
            'goodness_of_fit(counts, sw.coins(2), by="count(H)").'
        )
    if isinstance(against, Answer):
        expectation = _of_answer(against, by)
        name = expectation.name
    elif by == "prize" and isinstance(against, MachineLike):  # with what its free spins win
        machine = advertised(against)
        name, expectation = machine.name, _of_prizes(machine)
    else:
        experiment = as_experiment(against)
        name, expectation = experiment.name, _of_experiment(experiment, by, names)
    seen: Counter[Outcome] = Counter()
    for value, count in _values_and_counts(table, expectation):
        what = f"The count of {written(value)}"
        seen[value] += whole(typed_whole(count), what, most=_MOST_IN_A_CELL)
    return name, [expectation.beside(seen)]


def _pull_table(frame: object, machine: Machine, by: str) -> PullTable:
    import pandas as pd

    needed = ["prize"] if by == "prize" else reel_columns(machine)
    request = f"This needs a Game, or a row for each pull with the columns {listed(needed)}."
    if not isinstance(frame, pd.DataFrame | pd.Series):
        raise SlotError(request)
    pulls = PullTable(pd.DataFrame(frame))
    has_columns = "prize" in pulls.frame if by == "prize" else len(pulls.headings) >= len(needed)
    if pulls.is_ambiguous or not has_columns:
        raise SlotError(f"{request} This table has {columns_of(pd.DataFrame(frame))}.")
    if pulls.frame.empty:
        raise SlotError("There are no pulls to test.")
    if seeds := pulls.shared_seeds():
        warn(
            f"Games on different machines or mysteries share a seed ({listed(seeds)}). All their "
            "pulls were counted, but they are not independent, so the p-value may be far too "
            "small. Test each game by itself, or give each student a different seed."
        )
    return pulls


def _of_prizes(machine: Machine) -> _Expectation:
    chances: dict[Outcome, Number] = dict(odds(machine).distribution.items())
    return _Expectation("prize", chances, is_cut_short=bool(machine.free_spins))


def _of_reel(machine: Machine, at: int) -> _Expectation:
    weights, total = weights_by_symbol(machine.reels[at]), sum(machine.reels[at].weights)
    chances: dict[Outcome, Number] = {
        symbol: Fraction(weight, total) for symbol, weight in weights.items() if weight
    }
    return _Expectation(f"reel {at + 1}", chances)


def _of_solution(solution: Solution) -> _Expectation:
    if not (solution.variables and solution.distribution):
        raise solution.term.span.error(
            "This is one value, and a test of fit needs a variable to count. Give what would go "
            "inside P(…) or E(…)."
        )
    unit = "run" if solution.variables.repeat else solution.experiment.words.trial
    is_cut_short = not solution.is_exact
    return _Expectation(solution.question, solution.distribution, unit, is_cut_short=is_cut_short)


def _of_answer(answer: Answer, by: str) -> _Expectation:
    solution = solution_of(answer)
    if not solution.variables:
        raise SlotError(
            "This answer is one value, and a test of fit needs a distribution, such as "
            'sw.ask(sw.coins(2), "count(H)").'
        )
    if by != "reel":
        raise SlotError("The answer already says what was counted. Leave out by=.")
    name = ", ".join(str(subject.span) for subject in solution.variables.subjects)
    return _of_solution(solution)._replace(name=name, unit="result")


def _of_experiment(
    experiment: Experiment, by: str, names: Mapping[str, Definition]
) -> _Expectation:
    if experiment.hypotheses:
        raise SlotError("Only one of these machines was played. Test the counts against each.")
    if by != "reel":
        return _of_solution(Solution(Problem(experiment, by, names=names)))
    words = experiment.words
    first_item = f"{words.item} 1"
    if len(words.positions) == 1:
        solution = Solution(Problem(experiment, first_item))
        return _of_solution(solution)._replace(merges_rare_values=False)
    ideas = [first_item, Vocabulary(experiment).example("count")]
    if "prize" in words.variables:
        ideas.append("prize")
    raise SlotError(f"Say what was counted, as in {listed((f'by={x!r}' for x in ideas), 'or')}.")


def _values_and_counts(table: object, expectation: _Expectation) -> list[tuple[Outcome, object]]:
    import pandas as pd

    values = expectation.chances
    has_labels = isinstance(table, pd.Series) and (
        table.index.name or not table.index.identical(pd.RangeIndex(len(table)))
    )
    if isinstance(table, Mapping) or (isinstance(table, pd.Series) and has_labels):
        by_spelling = {name_key(_spelt(value)): value for value in values}
        return [(_value(label, by_spelling, expectation), count) for label, count in table.items()]
    counts = items(table, "The counts", budgets.QUESTION_ROWS)
    if len(counts) != len(values):
        raise SlotError(
            f"The list has {counted(len(counts), 'count')}, and {expectation.name} has "
            f"{counted(len(values), 'value')}: {listed(map(written, values))}. Give a count for "
            "each, or a dict of {value: count}. To count a list of results, use "
            "collections.Counter(results)."
        )
    return list(zip(values, counts, strict=True))


def _value(label: object, by_spelling: Mapping[str, Outcome], expectation: _Expectation) -> Outcome:
    """The value that a label names. A number may be one that cannot happen, but a name may not."""
    key = name_key(_spelt(label))
    if key in by_spelling:
        return by_spelling[key]
    number = number_of(key) if isinstance(label, str) else exact(label)
    if number is not None and not isinstance(next(iter(expectation.chances)), str | tuple):
        return number
    hint = suggestion(key, map(_spelt, expectation.chances))
    raise SlotError(
        f"{shown(label)} is not a value of {expectation.name}. {hint} If something else was "
        "counted, say so with by=."
    )


def _spelt(value: object) -> str:
    """One spelling for 1000, 1000.0 and '1,000', and one for True and 'yes'."""
    if isinstance(value, tuple):
        return f"({', '.join(map(_spelt, value))})"
    if isinstance(value, bool | np.bool_):
        return written(bool(value))
    number = exact(typed_whole(value))
    return str(value).strip() if number is None else str(number)


def _label(group: list[Outcome]) -> str:
    return written(group[0]) if len(group) == 1 else f"{written(group[0])} to {written(group[-1])}"
