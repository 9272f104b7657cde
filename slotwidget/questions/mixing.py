"""The results of several hypotheses as one sample space, with a column that says whose each is."""

from collections.abc import Callable, Sequence
from math import lcm

import numpy as np

from slotwidget.common import budgets
from slotwidget.common.arrays import Array
from slotwidget.common.errors import SlotError
from slotwidget.questions.experiment import Hypothesis
from slotwidget.questions.space import UNDERFLOW, Cell, Space, Weight
from slotwidget.questions.terms import PICKED, Term


def mixed_space(hypotheses: Sequence[Hypothesis], spaces: Sequence[Space]) -> Space:
    """The rows of each hypothesis's space, weighted so that in all they have its chance."""
    if len(hypotheses) == 1:
        return spaces[0].with_constant(PICKED, hypotheses[0].name)
    if any(space.open_weights for space in spaces):
        raise SlotError("The facts of one of these set-ups leave that open. Give more of them.")
    labelled, weights = [], []
    for hypothesis, space in zip(hypotheses, spaces, strict=True):
        if hypothesis.weight:
            labelled.append(space.with_constant(PICKED, hypothesis.name))
            weights.append(hypothesis.weight)
    error = max(space.error for space in labelled)
    row_weights = _as_counts(labelled, weights)
    if row_weights is None:
        row_weights, error = _as_chances(labelled, weights), max(error, UNDERFLOW)
    return Space(_stacked(labelled), row_weights, error)


def mixed_sample(
    hypotheses: Sequence[Hypothesis],
    sample_of: Callable[[Hypothesis, int], Space],
    trials: int,
    rng: np.random.Generator,
) -> Space:
    """A row for each simulated trial, for each of which a hypothesis is picked afresh."""
    picks = random_indices([each.weight for each in hypotheses], trials, rng)
    samples = []
    for index, count in zip(*np.unique(picks, return_counts=True), strict=True):
        hypothesis = hypotheses[index]
        samples.append(sample_of(hypothesis, int(count)).with_constant(PICKED, hypothesis.name))
    # The samples come hypothesis by hypothesis, and are dealt back into the order of the picks.
    order = np.argsort(np.argsort(picks, kind="stable")).tolist()
    columns = {term: [cells[row] for row in order] for term, cells in _stacked(samples).items()}
    return Space(columns, [1] * trials)


def random_indices(weights: Sequence[Weight], count: int, rng: np.random.Generator) -> Array:
    """So many independent choices, each in proportion to the weights."""
    total = sum(weights)
    return rng.choice(len(weights), count, p=[weight / total for weight in weights])


def _stacked(spaces: Sequence[Space]) -> dict[Term, list[Cell]]:
    shared = [term for term in spaces[0].columns if all(term in x.columns for x in spaces)]
    return {term: [cell for space in spaces for cell in space.columns[term]] for term in shared}


def _as_counts(spaces: Sequence[Space], weights: Sequence[Weight]) -> list[Weight] | None:
    """Whole weights for all the rows, unless they would be inexact or too long."""
    totals = [space.total for space in spaces]
    if any(isinstance(each, float) for each in (*totals, *weights)):
        return None
    common = lcm(*map(int, totals))
    if common * sum(weights) >= 4**budgets.EXACT_BITS:
        return None
    counts: list[Weight] = []
    for space, total, weight in zip(spaces, totals, weights, strict=True):
        factor = weight * common // total
        counts += [each * factor for each in space.weights]
    return counts


def _as_chances(spaces: Sequence[Space], weights: Sequence[Weight]) -> list[Weight]:
    chances: list[Weight] = []
    for space, weight in zip(spaces, weights, strict=True):
        total, share = space.total, weight / sum(weights)
        chances += [each / total * share for each in space.weights]
    return chances
