"""Things about a result that can be worked out one reel at a time, and their joint counts."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from slotwidget.common import budgets
from slotwidget.common.arrays import FITS_INT64, Array, exact_array, sum_by


class Feature(NamedTuple):
    """A whole number, 0 or more: a part from each reel's stop, combined in turn from 0."""

    parts: list[Array]  # [reel][stop]
    combine: np.ufunc = np.add

    def at(self, stops: Sequence[Array]) -> Array:
        return np.asarray(reduce(self.combine, map(np.take, self.parts, stops)))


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


def independent_reels(features: Sequence[Feature], weights: Sequence[Array]) -> Joint:
    """`weights[reel][stop]` must be in a type that holds the ways of a whole result."""
    joint = _start(features, weights[0].dtype)
    for reel, each in enumerate(weights):
        stops = np.flatnonzero(each)
        parts, ways = merged([feature.parts[reel][stops] for feature in features], each[stops])
        joint = _extended(joint, features, parts, ways[None, :])
    return joint


def without_replacement(features: Sequence[Feature], copies: Sequence[int], draws: int) -> Joint:
    """Each draw is a reel whose stops are the kinds of ball, less those that are already out."""
    parts = [part for feature in features for part in feature.parts]
    groups, examples = grouped(parts, len(copies))  # kinds that nothing tells apart are one kind
    balls = sum_by(groups, exact_array(copies, sum(copies) ** draws), len(examples))
    tracked = [each._replace(parts=[part[examples] for part in each.parts]) for each in features]
    tracked += [Feature([kind] * draws) for kind in np.eye(len(balls), dtype=np.int64)]
    joint = _start(tracked, balls.dtype)
    for draw in range(draws):
        left = balls - np.column_stack(joint.columns[len(features) :])
        joint = _extended(joint, tracked, [feature.parts[draw] for feature in tracked], left)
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
