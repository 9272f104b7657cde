"""A set-up played many times, with every item that was drawn kept so that it can be read."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple, cast

import numpy as np

from slotwidget.common import budgets
from slotwidget.common.arrays import Array
from slotwidget.common.errors import located
from slotwidget.common.exact_numbers import Number
from slotwidget.experiments.setups import bags
from slotwidget.experiments.setups.distributions import sample_of
from slotwidget.experiments.setups.draw_counts import Reading
from slotwidget.experiments.setups.model import FACTS, FORMULAS, Model, with_functions
from slotwidget.experiments.setups.stages import (
    Distribution,
    Draw,
    Stage,
    Union,
    cells_of,
    marks_of,
    reading_of,
)
from slotwidget.questions.mixing import random_indices
from slotwidget.questions.space import Cell, Missing, Space
from slotwidget.questions.terms import Term, UserFunction, Variable, variables_in

_NOTHING = -1  # pads the row of a draw that was smaller than others
_FEW = 30  # items, which are quicker to draw a position at a time than a trial at a time


class Played:
    """So many trials of a set-up. Every line is played, so that all questions see the same ones."""

    def __init__(self, model: Model, trials: int, rng: np.random.Generator) -> None:
        self.model, self.trials = model, trials
        cells = trials * sum(draw.most for draw in model.words.draws)
        budgets.within(cells, budgets.SIMULATED_CELLS, "Trials × the items in each")
        self._items: dict[str, Array] = {}  # for each draw, [trial][position]: the label's place
        self._values: dict[Term | str, Sequence[Cell]] = {}  # of events, and of named distributions
        after_facts = [stage for stage in model.stages if FACTS in model.ancestors(stage.key)]
        later_keys = {stage.key for stage in after_facts}
        self._play([stage for stage in model.stages if stage.key not in later_keys], rng)
        if model.events:
            self._play_facts(rng)
        self._play(after_facts, rng)

    def labels(self, draw: str, trial: int) -> list[str]:
        """The items of one draw, on one trial."""
        labels = self.model.words.draw(draw).labels
        return [labels[at] for at in self._items[draw][trial].tolist() if at != _NOTHING]

    def space(self, variables: Sequence[Variable]) -> Space:
        """A row for each trial."""
        functions = [each for each in variables if isinstance(each, UserFunction)]
        items = self.model.window_items() if functions else []
        plain = [each for each in (*variables, *items) if each not in functions]
        space = Space({each: self._column(each) for each in plain}, [1] * self.trials)
        return with_functions(space, items, functions) if functions else space

    def _column(self, variable: Variable) -> Sequence[Cell]:
        model, key = self.model, self.model.owner(variable)
        stage = model.stages_by_key.get(key)
        if isinstance(stage, Draw):
            marks = marks_of([variable], model.words.draw(key).labels, model.words).values()
            values = _read(reading_of(variable), [mark for (mark,) in marks], self._items[key])
            cells = {value: cells_of([variable], (value,))[0] for value in set(values)}
            return [cells[value] for value in values]
        if isinstance(stage, Union):
            return self._worked_out(stage.formula(variable, model.words))
        if key == FORMULAS:
            return self._worked_out(model.formula(variable))
        return self._values[variable if key == FACTS else key]

    def _worked_out(self, formula: Term) -> Sequence[Cell]:
        cells = self.model.evaluator.values_or_none(formula, self.space(variables_in(formula)))
        return [Missing("This may have no value.") if cell is None else cell for cell in cells]

    def _inputs(self, terms: Sequence[Term]) -> list[tuple[Cell, ...]]:
        """The values of some terms, trial by trial."""
        space = self.space(variables_in(*terms))
        columns = [self.model.evaluator.values(term, space) for term in terms]
        return list(zip(*columns, strict=True)) if terms else [()] * self.trials

    def _play(self, stages: Sequence[Stage], rng: np.random.Generator) -> None:
        for stage in stages:
            if isinstance(stage, Draw):
                self._play_draw(stage, rng)
            elif isinstance(stage, Distribution):
                self._play_distribution(stage, rng)

    def _play_draw(self, draw: Draw, rng: np.random.Generator) -> None:
        words, drawn = self.model.words.draw(draw.key), bags.draws_in(draw.bag)
        place_of = {label: place for place, label in enumerate(words.labels)}
        inputs = self._inputs(draw.terms)
        # Trials with the same inputs, and the same items in earlier draws, have the same bag.
        earlier = [map(bytes, np.sort(self._items[each.key], axis=1)) for each in drawn]
        items = np.full((self.trials, words.most), _NOTHING, np.int16)
        for trials in _alike(list(zip(inputs, *earlier, strict=True))):
            values = dict(zip(draw.terms, inputs[trials[0]], strict=True))
            contents, size, replace = draw.terms_of_play(_Trial(self, trials[0], values))
            places = np.array([place_of[label] for label in contents.copies], np.int16)
            picks = _picks(list(contents.copies.values()), size, replace, len(trials), rng)
            if size > items.shape[1]:  # a size that has no greatest value
                items = np.pad(
                    items, [(0, 0), (0, size - items.shape[1])], constant_values=_NOTHING
                )
            items[trials, :size] = places[picks]
        self._items[draw.key] = items

    def _play_distribution(self, stage: Distribution, rng: np.random.Generator) -> None:
        inputs, values = self._inputs(stage.terms), np.zeros(self.trials, object)
        for trials in _alike(inputs):
            with located(f"Line {stage.line}"):
                weights = stage.family.weights(*inputs[trials[0]])
            values[trials] = sample_of(weights, len(trials), rng)
        self._values[stage.key] = values.tolist()

    def _play_facts(self, rng: np.random.Generator) -> None:
        """Draw the events, given the draws, from one distribution that fits the facts."""
        events = self.model.events
        regions = self.model.regions()
        base = [term for term in regions.table.columns if term not in events]
        choices = defaultdict(list)
        for region in regions.inside:
            choices[tuple(regions.table.columns[term][region] for term in base)].append(region)
        inputs, picked = self._inputs(base), np.zeros(self.trials, np.intp)
        for trials in _alike(inputs):
            fitting = choices[inputs[trials[0]]]
            chances = [float(regions.inside[region]) for region in fitting]
            picked[trials] = np.array(fitting)[random_indices(chances, len(trials), rng)]
        for event in events:
            self._values[event] = np.array(regions.table.columns[event])[picked].tolist()


class _Trial(NamedTuple):
    """The earlier lines, on one trial."""

    played: Played
    trial: int
    values: Mapping[Term, Cell]

    def number(self, term: Term) -> Number:
        return cast(Number, self.values[term])

    def drawn(self, draw: str) -> Counter[str]:
        return Counter(self.played.labels(draw, self.trial))

    def stand_in(self, label: str) -> str:
        return label


def _alike(keys: Sequence[Hashable]) -> list[list[int]]:
    """The trials, in groups that have the same key."""
    groups = defaultdict(list)
    for trial, key in enumerate(keys):
        groups[key].append(trial)
    return list(groups.values())


def _picks(
    copies: list[int], size: int, replace: bool, trials: int, rng: np.random.Generator
) -> Array:
    """For each trial and position, the place in `copies` of the item that is drawn."""
    total = sum(copies)
    if not size:
        return np.zeros((trials, 0), np.intp)
    if replace:
        return random_indices(copies, trials * size, rng).reshape(trials, size)
    if size > _FEW or trials < size:
        balls = np.array([rng.choice(total, size, replace=False) for _ in range(trials)])
    else:
        balls = np.zeros((trials, size), np.int64)
        for position in range(size):  # each skips over the balls that are already out
            ball = rng.integers(total - position, size=trials, dtype=np.int64)
            for gone in np.sort(balls[:, :position], axis=1).T:
                ball += ball >= gone
            balls[:, position] = ball
    return np.asarray(np.cumsum(copies, dtype=np.int64).searchsorted(balls, side="right"))


def _read(reading: Reading, marks: list[object], items: Array) -> list[object]:
    """One reading of each trial's items, with None where it has no value."""
    how = reading.how
    if how in ("different", "most"):
        return list(_groups_read(how, cast(list[tuple[int, ...]], marks), items).tolist())
    if how in ("max", "min"):
        return _extremes_read(how, cast(list[Number], marks), items)
    nothing = {"sum": 0, "product": 1, "first": False}.get(how)
    table = np.array([*marks, nothing], object)  # so that _NOTHING picks the last
    if how == "item":
        is_there = reading.position < items.shape[1]
        return table[items[:, reading.position]].tolist() if is_there else [None] * len(items)
    if how == "first":
        is_marked = table.astype(bool)[items]
        before = (is_marked.cumsum(axis=1, dtype=np.int16) == 0).sum(axis=1)
        return [count + 1 if count < items.shape[1] else None for count in before.tolist()]
    if how == "sum":
        return list(table[items].sum(axis=1).tolist())
    return list(table[items].prod(axis=1).tolist())


def _extremes_read(how: str, values: list[Number], items: Array) -> list[object]:
    """Each trial's max or min. It goes by their ranks, so that the values can stay exact."""
    ranked = sorted(set(values), reverse=how == "min")
    rank_of = {value: rank for rank, value in enumerate(ranked)}
    ranks = np.array([*(rank_of[value] for value in values), _NOTHING])[items]
    highest = ranks.max(axis=1, initial=_NOTHING).tolist()
    return [None if rank == _NOTHING else ranked[rank] for rank in highest]


def _groups_read(how: str, groups: list[tuple[int, ...]], items: Array) -> Array:
    """How many groups each trial's items fall in, or the most that fall in one."""
    width = max(1, *map(len, groups))
    table = np.full((len(groups) + 1, width), _NOTHING, np.int16)  # _NOTHING picks the last row
    for place, its_groups in enumerate(groups):
        table[place, : len(its_groups)] = its_groups
    # Once a trial's groups are sorted, each is a run, whose length is the number of its items.
    in_order = np.sort(table[items].reshape(len(items), -1), axis=1)
    result, run = np.zeros(len(items), np.int64), np.zeros(len(items), np.int64)
    last = np.full(len(items), _NOTHING)
    for group in in_order.T:
        run = np.where(group == last, run + 1, 1)
        run[group == _NOTHING] = 0
        result = np.maximum(result, run) if how == "most" else result + (run == 1)
        last = group
    return result
