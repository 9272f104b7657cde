"""A set-up that has been read: its stages, its facts, and the joint space of their variables."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import cast

from slotwidget.common import budgets
from slotwidget.common.errors import SlotError
from slotwidget.common.exact_numbers import Number
from slotwidget.experiments.setups import bags
from slotwidget.experiments.setups.draw_counts import Values, Ways
from slotwidget.experiments.setups.facts import REGION, Fact, Regions
from slotwidget.experiments.setups.stages import Draw, Plan, Stage, Union, formula_plan
from slotwidget.questions import splitting
from slotwidget.questions.arithmetic import MOST_BITS
from slotwidget.questions.evaluation import ONE_ROW, Evaluator
from slotwidget.questions.polynomial import Polynomial
from slotwidget.questions.space import UNDERFLOW, Cell, Missing, Space, Weight
from slotwidget.questions.syntax import Span
from slotwidget.questions.terms import (
    Constant,
    Item,
    Measure,
    Named,
    OfADraw,
    Term,
    UserFunction,
    Variable,
    variables_in,
)
from slotwidget.questions.words import Words

FACTS = "\0facts"  # the owner of the events that facts are about
FORMULAS = "\0formulas"  # the owner of variables that are worked out from the rest


@dataclass(frozen=True)
class Model:
    words: Words
    stages: tuple[Stage, ...]
    facts: tuple[Fact, ...]
    events: tuple[Named, ...]
    measure: Callable[[Measure], Number]  # for a line that has a P(…) or an E(…) in it

    @property
    def evaluator(self) -> Evaluator:
        return Evaluator(self.measure)

    def owner(self, variable: Variable) -> str:
        """The key of the stage that gives a variable."""
        if isinstance(variable, OfADraw):
            return self.words.draw(variable.draw).key
        if variable in self.events:
            return FACTS
        if isinstance(variable, Named) and variable.name in self.stages_by_key:
            return variable.name
        return FORMULAS

    @cached_property
    def stages_by_key(self) -> dict[str, Stage]:
        return {stage.key: stage for stage in self.stages}

    def formula(self, variable: Variable) -> Term:
        """The term for a name that a mixture asks for by itself. A name that is another's is 0."""
        assert isinstance(variable, Named)
        return self.words.definitions.get(variable.name, Constant("number", variable.span, 0))

    def parents(self, key: str) -> set[str]:
        """The stages that one depends on directly."""
        stage = self.stages_by_key.get(key)
        if isinstance(stage, Union):
            return set(stage.parts)
        if stage is None:
            terms = self._mentioned if key == FACTS else ()
            return {self.owner(each) for each in terms} - {FACTS}
        parents = {self.owner(each) for each in variables_in(*stage.terms)}
        if isinstance(stage, Draw):
            parents.update(each.key for each in bags.draws_in(stage.bag))
        return parents

    def ancestors(self, *keys: str) -> set[str]:
        """Some stages, with all that they depend on."""
        found, waiting = set(keys), list(keys)
        while waiting:
            new = self.parents(waiting.pop()) - found
            found |= new
            waiting += new
        return found

    def space(self, variables: Sequence[Variable]) -> Space:
        """The joint distribution of some variables, from the stages that bear on them."""
        if functions := [each for each in variables if isinstance(each, UserFunction)]:
            return self._with_functions(variables, functions)
        needed: dict[str, list[Variable]] = defaultdict(list)
        plans: dict[str, Plan] = {}

        def need(more: Sequence[Variable]) -> None:
            for variable in more:
                if variable not in needed[self.owner(variable)]:
                    needed[self.owner(variable)].append(variable)

        # Going up the lines, each stage says what it needs of the earlier ones.
        need(variables)
        uses_facts = FACTS in self.ancestors(*needed, *self._behind_formulas(needed[FORMULAS]))
        with_facts = self._tied_to_facts if uses_facts else set()
        for key in (FORMULAS, *reversed(self.stages_by_key)):
            if needed[key] and key not in with_facts:
                plans[key] = self._plan(key, needed[key])
                need(variables_in(*plans[key].inputs))
        # Coming down, each adds its variables, and those that are no longer needed are merged away.
        space = ONE_ROW
        if uses_facts:
            base = [variable for key in sorted(with_facts) for variable in needed[key]]
            space = self.regions(base).space([*base, *needed[FACTS]])
        order = list(plans)[::-1]
        for at, key in enumerate(order):
            later = (term for each in order[at + 1 :] for term in plans[each].inputs)
            kept = {*variables, *variables_in(*later), REGION}
            space = self._extended(space, plans[key], needed[key], kept)
        return space if order else _merged(space, {*variables, REGION})

    def regions(self, base: Sequence[Variable] = ()) -> Regions:
        """The facts, over regions that also tell apart the values of these variables."""
        wanted = dict.fromkeys((*self._mentioned, *base))
        of_draws = tuple(variable for variable in wanted if variable not in self.events)
        if of_draws not in self._regions:
            space = self.space(of_draws)
            self._regions[of_draws] = Regions(self.facts, self.events, space, self.evaluator)
        return self._regions[of_draws]

    @cached_property
    def _mentioned(self) -> tuple[Variable, ...]:
        """The variables that the facts are about."""
        return variables_in(*(event for fact in self.facts for event in fact.events))

    @cached_property
    def _regions(self) -> dict[tuple[Variable, ...], Regions]:
        return {}

    @cached_property
    def _tied_to_facts(self) -> set[str]:
        """The stages that facts mention, and their relations. The events may depend on any."""
        unrelated = [key for key in self.stages_by_key if FACTS not in self.ancestors(key)]
        tied = self.ancestors(*self.parents(FACTS))
        while joining := {x for x in unrelated if x not in tied and self.ancestors(x) & tied}:
            tied |= self.ancestors(*joining)
        return tied

    def _behind_formulas(self, variables: Sequence[Variable]) -> list[str]:
        """The stages that these variables' formulas are in terms of."""
        return [self.owner(each) for each in variables_in(*map(self.formula, variables))]

    def _plan(self, key: str, variables: Sequence[Variable]) -> Plan:
        if key == FORMULAS:
            return formula_plan([self.formula(variable) for variable in variables])
        return self.stages_by_key[key].plan(variables, self.words)

    def _extended(
        self, space: Space, plan: Plan, variables: Sequence[Variable], kept: set[Variable]
    ) -> Space:
        """A space with a stage's variables added, and with all but some variables merged away."""
        if plan.inputs and splitting.has_unknowns(space):
            space = splitting.settled(space, lambda row: self._inputs(plan, row))
        inputs = self._inputs(plan, space)
        outcomes: dict[Values, Ways] = {}
        rows = 0
        for values in inputs:
            if values not in outcomes:
                outcomes[values] = plan.outcomes(dict(zip(plan.inputs, values, strict=True)))
            rows += len(outcomes[values].by_values)
            if rows > 4 * budgets.QUESTION_ROWS:
                raise budgets.too_large("the question tells too many different results apart")
        scaled, error = _on_one_scale(outcomes, space)
        old = [term for term in space.columns if term in kept]
        if space is ONE_ROW:
            weights = scaled[inputs[0]]
        else:
            rows_so_far = zip(_rows(space, old), _shares(space, error), inputs, strict=True)
            weights = _multiplied(rows_so_far, scaled)
        extended = _from_rows(replace(space, error=error), [*old, *variables], weights)
        return extended if kept.issuperset(variables) else _merged(extended, kept)

    def _inputs(self, plan: Plan, space: Space) -> list[Values]:
        """The values of a plan's inputs, row by row."""
        columns: list[Sequence[Cell]] = []
        for term in plan.inputs:
            if not plan.needs_numbers:
                absent = Missing("This may have no value. Rule that out with a condition.")
                cells = self.evaluator.values_or_none(term, space)
                columns.append([absent if cell is None else cell for cell in cells])
                continue
            columns.append(self.evaluator.values(term, space))
            for cell in columns[-1]:
                if isinstance(cell, Polynomial):
                    raise cell.unsettled("a later line depends on a continuous variable")
        return list(zip(*columns, strict=True)) if columns else [()] * space.size

    def _with_functions(
        self, variables: Sequence[Variable], functions: list[UserFunction]
    ) -> Space:
        items = self.window_items()
        space = self.space([*(each for each in variables if each not in functions), *items])
        return with_functions(space, items, functions)

    def window_items(self) -> list[Item]:
        """The items that a user's function is shown."""
        draws = self.words.draws
        if len(draws) != 1 or draws[0].fewest != draws[0].most:
            raise SlotError(
                "A function needs a set-up with one draw, of one size. Use text instead."
            )
        return [Item("symbol", Span(), at, None, draws[0].key) for at in range(draws[0].most)]


def with_functions(space: Space, items: Sequence[Item], functions: Sequence[UserFunction]) -> Space:
    rows = list(zip(*(cast(Sequence[str], space.columns[item]) for item in items), strict=True))
    columns = dict(space.columns)
    for each in functions:
        columns[each] = [each.function((row,)) for row in rows]
    return replace(space, columns=columns)


def _on_one_scale(
    outcomes: Mapping[Values, Ways], space: Space
) -> tuple[dict[Values, Mapping[Values, Weight]], float]:
    """Each case's weights with one total for all, and the error if those had to be chances."""
    totals = {case: sum(ways.by_values.values()) for case, ways in outcomes.items()}
    common = None if isinstance(space.weights[0], float) else _common_total(list(totals.values()))
    scaled: dict[Values, Mapping[Values, Weight]] = {}
    for case, (weights, _) in outcomes.items():
        total = totals[case]
        if common is None:
            scaled[case] = {cells: weight / total for cells, weight in weights.items()}
        elif common == total:
            scaled[case] = weights
        else:
            factor = common // total
            scaled[case] = {cells: weight * factor for cells, weight in weights.items()}
    if common is not None:
        return scaled, 0.0
    return scaled, max(space.error + max(ways.error for ways in outcomes.values()), UNDERFLOW)


def _common_total(totals: Sequence[Weight]) -> int | None:
    """The least common multiple of some totals, unless one is a float or it would be too long."""
    if float in map(type, totals):
        return None
    common = 1
    for total in set(totals):
        common = math.lcm(common, int(total))
        if len(totals) > 1 and common.bit_length() > 2 * MOST_BITS:
            return None
    return common


def _multiplied(
    rows: Iterable[tuple[Values, Weight, Values]],
    outcomes: Mapping[Values, Mapping[Values, Weight]],
) -> Mapping[Values, Weight]:
    """Each row, which is its cells, its weight and its case, followed by that case's outcomes."""
    weights: dict[Values, Weight] = defaultdict(int)
    for before, weight, case in rows:
        for cells, factor in outcomes[case].items():
            weights[before + cells] += weight * factor
    return weights


def _shares(space: Space, error: float) -> Sequence[Weight]:
    """A space's weights, as chances if they are to be multiplied by floats."""
    total = space.total
    return [weight / total for weight in space.weights] if error else space.weights


def _rows(space: Space, terms: Sequence[Term]) -> Iterable[Values]:
    if not terms:
        return [()] * space.size
    return zip(*(space.columns[term] for term in terms), strict=True)


def _merged(space: Space, kept: set[Variable]) -> Space:
    """A space with just some of its columns, and one row for each of their values."""
    terms = [term for term in space.columns if term in kept]
    return _from_rows(space, terms, space.tally(_rows(space, terms)))


def _from_rows(like: Space, terms: Sequence[Term], weights: Mapping[Values, Weight]) -> Space:
    rows = [row for row, weight in weights.items() if weight]
    if len(rows) > budgets.QUESTION_ROWS:
        raise budgets.too_large("the question tells too many different results apart")
    columns = {term: [row[at] for row in rows] for at, term in enumerate(terms)}
    return replace(like, columns=columns, weights=[each for each in weights.values() if each])
