"""The joint counts of a result's features, worked out one stage (a reel or a draw) at a time."""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from slotwidget.common import budgets
from slotwidget.common.arrays import FITS_INT64, Array, sum_by


class Feature(NamedTuple):
    """A whole number, 0 or more: a part from each stage's outcome, combined in turn from 0."""

    parts: list[Array]  # [stage][outcome]
    combine: np.ufunc = np.add

    def at(self, outcomes: Sequence[Array]) -> Array:
        """The feature of each of many results, given an array of outcomes for each stage."""
        return np.asarray(reduce(self.combine, map(np.take, self.parts, outcomes)))


class Joint(NamedTuple):
    """The different values that some features take together, a row for each, and their ways."""

    columns: list[Array]
    ways: Array


def grouped(columns: Sequence[Array], rows: int) -> tuple[Array, Array]:
    """Each row's group, within which all the columns are equal, and a row of each group."""
    key, size = np.zeros(rows, np.int64), 1
    for column in columns:
        if (radix := int(column.max()) + 1) > 2**31 or column.dtype == object:
            column, radix = _ranks(column)
        if size * radix >= FITS_INT64:
            key, size = _ranks(key)
        key, size = key * radix + column, size * radix
    groups, size = _ranks(key) if size > 4 * rows else _dense_ranks(key, size)
    examples = np.empty(size, np.intp)
    examples[groups] = np.arange(rows, dtype=np.intp)
    return groups, examples


def merged(columns: Sequence[Array], ways: Array) -> Joint:
    groups, examples = grouped(columns, len(ways))
    if len(examples) > budgets.QUESTION_ROWS:
        raise budgets.too_large("the question tells too many different results apart")
    return Joint([column[examples] for column in columns], sum_by(groups, ways, len(examples)))


def independent_stages(features: Sequence[Feature], weights: Sequence[Array]) -> Joint:
    """`weights[stage][outcome]` must be in a type that holds the ways of a whole result."""
    joint = _start(features, weights[0].dtype)
    for stage, own in enumerate(weights):
        possible = np.flatnonzero(own)
        parts, ways = merged([each.parts[stage][possible] for each in features], own[possible])
        joint = _extended(joint, features, parts, ways[None, :])
    return joint


def dependent_stages(
    features: Sequence[Feature],
    copies: Array,
    stages: int,
    weights_after: Callable[[Array, Array], Array],
) -> Joint:
    """Stages whose weights follow from the copies of each kind and the number drawn so far.

    Kinds that no feature tells apart are merged first, so the rule must treat all kinds alike.
    """
    groups, examples = grouped([part for each in features for part in each.parts], len(copies))
    copies = sum_by(groups, copies, len(examples))
    tracked = [each._replace(parts=[part[examples] for part in each.parts]) for each in features]
    tracked += [Feature([is_kind] * stages) for is_kind in np.eye(len(copies), dtype=np.int64)]
    joint = _start(tracked, copies.dtype)
    for stage in range(stages):
        drawn = np.column_stack(joint.columns[len(features) :])
        parts = [feature.parts[stage] for feature in tracked]
        joint = _extended(joint, tracked, parts, weights_after(copies, drawn))
    return merged(joint.columns[: len(features)], joint.ways)


def _start(features: Sequence[Feature], ways: np.dtype[np.generic]) -> Joint:
    return Joint([np.zeros(1, np.int64)] * len(features), np.ones(1, ways))


def _extended(joint: Joint, features: Sequence[Feature], parts: list[Array], ways: Array) -> Joint:
    if len(joint.ways) * ways.shape[1] * (len(features) + 10) > budgets.PART_WINDOW_CELLS:
        raise budgets.too_large("the question tells too many different results apart")
    every = (joint.ways[:, None] * ways).ravel()
    possible = np.flatnonzero(every)
    steps = zip(features, joint.columns, parts, strict=True)
    columns = [each.combine.outer(before, part).ravel()[possible] for each, before, part in steps]
    return merged(columns, every[possible])


def _ranks(values: Array) -> tuple[Array, int]:
    distinct, ranks = np.unique(values, return_inverse=True)
    return ranks.astype(np.int64), len(distinct)


def _dense_ranks(values: Array, size: int) -> tuple[Array, int]:
    """The same without sorting, for values below a `size` that is not much above their number."""
    taken = np.zeros(size, np.int64)
    taken[values] = 1
    ranks = taken.cumsum()
    return ranks[values] - 1, int(ranks[-1])
