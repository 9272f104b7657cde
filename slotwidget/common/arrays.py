"""Arrays of whole numbers that never overflow, and sums by group."""

from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]

FITS_INT64 = 2**62
EXACT_IN_FLOAT = 2**53


def exact_array(counts: Iterable[int], largest: int) -> Array:
    """Whole numbers in a type that will hold any sum or product up to `largest`."""
    return np.array(list(counts), dtype=np.int64 if largest < FITS_INT64 else object)


def whole_if_exact(amounts: Array) -> Array:
    """Floats as integers, unless some are too large to have been held exactly."""
    return amounts.astype(np.int64) if np.abs(amounts).max(initial=0) < EXACT_IN_FLOAT else amounts


def sum_by(groups: Array, amounts: Array, size: int) -> Array:
    """The sum of the amounts in each of `size` numbered groups, in the amounts' own type."""
    sums = np.zeros(size, amounts.dtype)
    np.add.at(sums, groups, amounts)
    return sums


def distinct_rows(table: Array) -> tuple[Array, Array]:
    """The place of one row of each kind, and each row's kind. Quicker than `unique` on an axis."""
    kinds: dict[bytes, int] = {}
    groups = np.array([kinds.setdefault(row.tobytes(), len(kinds)) for row in table], np.int64)
    examples = np.empty(len(kinds), np.intp)
    examples[groups] = np.arange(len(groups), dtype=np.intp)
    return examples, groups


def tally(values: Array, amounts: Array) -> tuple[Array, Array]:
    """The distinct whole values that have any amount, in order, and the total amount of each."""
    values, amounts = values.ravel(), amounts.ravel()
    if not values.size:
        return values, amounts
    low = values.min()
    size = int(values.max() - low) + 1
    if size <= 4 * values.size:  # dense: no need to sort
        sums = sum_by((values - low).astype(np.intp), amounts, size)
        kept = np.flatnonzero(sums)
        return kept.astype(values.dtype) + low, sums[kept]
    distinct, groups = np.unique(values, return_inverse=True)
    sums = sum_by(groups, amounts, len(distinct))
    return distinct[sums != 0], sums[sums != 0]
