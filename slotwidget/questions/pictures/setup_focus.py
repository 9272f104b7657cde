"""The subject of a picture for a set-up, whose weights are seldom counts and may be endless."""

import math
import re
from collections.abc import Sequence
from functools import cached_property
from typing import cast

from slotwidget.common.exact_numbers import Number, ratio
from slotwidget.common.formatting import chance_text
from slotwidget.questions import splitting
from slotwidget.questions.arithmetic import RELATIONS
from slotwidget.questions.matches import match_in, variables_for
from slotwidget.questions.pictures.categories import Category, HowMany, how_many_of, simple_events
from slotwidget.questions.pictures.focus import (
    Focus,
    NoPictureError,
    Shown,
    Tail,
    TooManyValuesError,
    variables_of,
)
from slotwidget.questions.pictures.story import Story
from slotwidget.questions.pictures.tree_levels import (
    MOST_LEVELS,
    TreeLevels,
    is_about_labels,
    with_its_name,
)
from slotwidget.questions.polynomial import Polynomial, counting_unknowns, is_continuous
from slotwidget.questions.solver import Solver
from slotwidget.questions.space import Cell, Space, Weight
from slotwidget.questions.terms import PICKED, Item, ItemIs, Operation, Term, leaves, operands
from slotwidget.questions.wide_counts import likely_values
from slotwidget.questions.words import number_of

_MOST_COUNTED = 10**6
_MOST_LABELS_ON_BARS = 16
_MOST_LABELS_LISTED = 125
_MOST_COMBINATIONS = 520
_MOST_CIRCLES = 3
_MOST_ROWS = 30_000
_MOST_LISTED = 6_000
_UNLISTED = 1e-9
_TAIL = 0.001


class SetupFocus(Focus):
    def __init__(self, solver: Solver, question: Term) -> None:
        super().__init__(solver, question)
        self.story = Story.of(solver.experiment, self.measure.terms)
        self._levels = None
        if self.story and self.story.stages and not self.measure.repeat:
            self._levels = TreeLevels(solver, self.measure, self.story)
        self.few_items = self._levels.few_items() if self._levels else []
        self.variables = [with_its_name(self, each) for each in self._table_variables()]

    @cached_property
    def stages(self) -> list[Term]:
        """The levels of the tree that tells the whole story, if it is short enough to have one."""
        levels = self._levels.levels() if self._levels and self.event else []
        is_whole = bool(self.few_items) or bool(self.story and self.story.has_causes)
        if (is_whole or (self.story and self.story.has_facts)) and len(levels) <= MOST_LEVELS:
            return [with_its_name(self, level) for level in levels]
        return []

    @property
    def tree_variables(self) -> list[Term]:
        return self.stages or self.variables

    @cached_property
    def subject(self) -> Term:
        if not self.event:
            return with_its_name(self, super().subject)
        if self._levels and len(self.few_items) == 1 and is_about_labels([self.event]):
            return self._whole_item(self.few_items[0])
        subject, changing = super().subject, leaves(self.event)
        if subject.kind == "event" and len(changing) == 1 and changing[0].kind == "number":
            return changing[0]
        if subject.kind == "event" and self._has_many_events():
            return how_many_of(self.event) or subject
        if match_in(subject) in variables_for(self.solver.experiment, [subject]):
            return subject
        sides = operands(subject, *RELATIONS)
        if sides and not self.few_items and all(side.kind == "number" for side in sides):
            return Operation("number", subject.span, "-", sides)
        if isinstance(subject, Item) and subject.kind == "symbol":
            return self._whole_item(subject)
        return with_its_name(self, subject)

    def is_continuous(self, *terms: Term) -> bool:
        """Whether any of these parts of the measure depends on a continuous variable."""
        columns = self._space.columns
        return any(any(map(is_continuous, columns.get(leaf, ()))) for leaf in leaves(*terms))

    def names_in_order(self, variable: Term) -> Sequence[str]:
        if isinstance(variable, Category):
            return variable.names
        if isinstance(variable, Item):
            labels = self.words.draw(variable.draw).labels
            return sorted(labels, key=lambda x: number_of(x) or 0) if _numerals(labels) else labels
        return super().names_in_order(variable)

    def heading(self, variable: Term) -> str:
        if isinstance(variable, Category | HowMany):
            return variable.heading
        return super().heading(variable)

    def count_of(self, total: Weight) -> int | None:
        is_whole = self.event or not self.measure.given  # and not just what a condition leaves
        results = self._results if is_whole and isinstance(total, int) else None
        return results if results and results <= _MOST_COUNTED else None

    def share(self, weight: Weight, total: Weight) -> str:
        if results := self.count_of(total):
            return f"{weight * results // total:,}"
        return self.chance(ratio(weight, total))

    def chance(self, chance: Number) -> str:
        """A chance, in the form that the set-up gives its own."""
        text = self.story.text if self.story else ""
        if "%" in text:
            return chance_text(chance, "percent")
        return chance_text(chance, "decimal" if re.search(r"(?<!\.)\.\d", text) else "fraction")

    def listed(
        self, variables: Sequence[Term], keeps_all: bool
    ) -> tuple[Space, list[Sequence[Shown]]]:
        solver, repeat = self.solver, self.measure.repeat
        if repeat and repeat.how == "wait":
            return super().listed(variables, keeps_all)
        self._check_new_items(variables)
        space = solver.space(*self.measure.terms, *variables)
        if space.size > _MOST_ROWS:
            raise TooManyValuesError("it would have too many results in it")
        if not keeps_all:
            space = solver.given(space, self.measure.given)
        columns = [solver.values_or_none(variable, space) for variable in variables]
        for variable, column in zip(variables, columns, strict=True):
            if any(map(is_continuous, column)):
                raise NoPictureError(f"{self.phrase(variable)} is continuous")
        are_endless = [Polynomial in map(type, column) for column in columns]
        if any(are_endless):
            _check_that_it_can_be_listed(space)
            space = splitting.listed(space, _UNLISTED)
            columns = [solver.values_or_none(variable, space) for variable in variables]
        return space, [
            _with_a_tail(column, space) if is_endless else cast(Sequence[Shown], column)
            for column, is_endless in zip(columns, are_endless, strict=True)
        ]

    @cached_property
    def _space(self) -> Space:
        return self.solver.space(*self.measure.terms)

    @cached_property
    def _results(self) -> int | None:
        return self.story.equally_likely_results if self.story and self._levels else None

    def _has_many_events(self) -> bool:
        """Whether there are too many for a Venn diagram or a table. Facts may leave some open."""
        if self.story and self.story.has_facts:
            return False
        terms = self.measure.terms
        return len(simple_events(*terms)) > _MOST_CIRCLES and len(leaves(*terms)) > 2

    def _check_new_items(self, variables: Sequence[Term]) -> None:
        """Refuse to list many labels that the answer did not need, which would be slow."""
        experiment, terms = self.solver.experiment, self.measure.terms
        asked, wanted = variables_for(experiment, terms), variables_for(experiment, variables)
        new = [each for each in wanted if isinstance(each, Item) and each not in asked]
        sizes = [len(self.words.draw(item.draw).labels) for item in new]
        if max(sizes, default=0) > _MOST_LABELS_LISTED or math.prod(sizes) > _MOST_COMBINATIONS:
            raise NoPictureError("the items can come out in too many ways")

    def _whole_item(self, item: Item) -> Term:
        """An item with each of its labels, if they are few or lie along a line."""
        labels = self.words.draw(item.draw).labels
        if len(labels) <= _MOST_LABELS_ON_BARS or not self._levels:
            return item
        if len(labels) <= _MOST_LABELS_LISTED and _numerals(labels):
            return Item("number", item.span, item.position, None, item.draw)
        return self._levels.as_needed(item)

    def _table_variables(self) -> list[Term]:
        variables = variables_of(self.measure)
        if not self.event:
            return variables
        if self.solver.experiment.hypotheses:
            return list(dict.fromkeys([PICKED, *variables]))[-2:]
        changing, events = leaves(*self.measure.terms), simple_events(*self.measure.terms[::-1])
        are_numbers = all(leaf.kind == "number" for leaf in changing)
        if len(changing) == 2 and are_numbers and not self.is_continuous(*changing):
            return changing
        if len(events) == 2 and not all(isinstance(x, ItemIs) for x in variables):
            return events
        return variables


def _numerals(labels: Sequence[str]) -> bool:
    return all(number_of(label) is not None for label in labels)


def _check_that_it_can_be_listed(space: Space) -> None:
    rows = 0.0
    for cells in zip(*space.columns.values(), strict=True):
        polynomials = (cell for cell in cells if isinstance(cell, Polynomial))
        unknowns = {each for cell in polynomials for each in counting_unknowns(cell)}
        rows += math.prod(map(likely_values, unknowns))
        if rows > _MOST_LISTED:
            raise TooManyValuesError("it would have too many values in it")


def _with_a_tail(column: Sequence[Cell | None], space: Space) -> list[Shown]:
    """An endless variable's values, with the highest and rarest as one."""
    # Those that were too rare to list are placed at their mean.
    means = [math.ceil(cell.mean) if isinstance(cell, Polynomial) else cell for cell in column]
    values = cast(list[Number | None], means)
    weights, total, above = space.tally(values), space.total, 0.0
    for least in sorted((value for value in weights if value is not None), reverse=True):
        above += weights[least] / total
        if above > _TAIL:
            break
    tail = Tail(least, is_of_the_variable=True)
    return [tail if value is not None and value >= least else value for value in values]
