"""An endless count with too many likely values to list, which is weighed a range at a time."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from slotwidget.common import budgets
from slotwidget.common.halving import least_that_is_enough
from slotwidget.questions.laws import CountingLaw, Poisson
from slotwidget.questions.polynomial import Polynomial, Unknown

_MOST_TAILS = 12


class _Tail(NamedTuple):
    """The value `shift + scale × n`, for a count n that is `least` or more."""

    law: CountingLaw
    least: int
    shift: int
    scale: int

    def share_from(self, value: int) -> float:
        """The share of it that is this value or more."""
        count = -((self.shift - value) // self.scale)  # rounded up
        if count <= self.least:
            return 1.0
        return float(self.law.tail(count) / self.law.tail(self.least))


class WideCount:
    """Whole numbers with their chances. Some are single values, and some are endless tails."""

    def __init__(self, singles: Mapping[int, float], tails: Sequence[tuple[_Tail, float]]) -> None:
        self._values, self._tails = sorted(singles), tails
        # The chance from each single value on. Adding from the top keeps a far tail's digits.
        downwards = [singles[value] for value in reversed(self._values)]
        self._from = list(accumulate(downwards, initial=0.0))[::-1]

    @staticmethod
    def of(rows: Iterable[tuple[object, float]]) -> WideCount | None:
        """The count with these values and chances. None if any is no whole number or plain tail."""
        singles: dict[int, float] = defaultdict(float)
        tails: list[tuple[_Tail, float]] = []
        for value, chance in rows:
            if isinstance(value, int):
                singles[value] += chance
                continue
            tail = _tail_of(value) if isinstance(value, Polynomial) else None
            if tail is None or len(tails) == _MOST_TAILS:
                return None
            tails.append((tail, chance))
        return WideCount(singles, tails)

    @property
    def lowest(self) -> int:
        starts = [tail.shift + tail.scale * tail.least for tail, _ in self._tails]
        return min(self._values[:1] + starts)

    def chance_from(self, value: int) -> float:
        """The chance of this value or more."""
        of_tails = sum(chance * tail.share_from(value) for tail, chance in self._tails)
        return self._from[bisect_left(self._values, value)] + of_tails

    def least_leaving(self, chance: float) -> int:
        """The least value that is exceeded with no more than this chance."""
        too_low, reach = self.lowest - 1, 1
        while self.chance_from(too_low + reach + 1) > chance:
            too_low, reach = too_low + reach, 2 * reach
        return least_that_is_enough(
            lambda value: self.chance_from(value + 1) > chance, too_low, too_low + reach
        )


def likely_values(unknown: Unknown) -> float:
    """About how many values of a count would have to be listed, to leave out only rare ones."""
    mean, square = (unknown.law.moment(power, unknown.low, unknown.high) for power in (1, 2))
    return float(mean - unknown.low + 10 * math.sqrt(max(square - mean**2, 0)) + 1)


def _tail_of(polynomial: Polynomial) -> _Tail | None:
    first, *others = unknowns = polynomial.unknowns
    shift, scale, law = polynomial.constant, polynomial.slope(first), first.law
    if not (polynomial.is_linear and isinstance(law, CountingLaw)):
        return None
    if scale <= 0 or scale % 1 or shift % 1:
        return None
    if others:  # a sum of Poisson variables is one too
        rates = [
            each.law.rate
            for each in unknowns
            if isinstance(each.law, Poisson) and each.low == 0 and polynomial.slope(each) == scale
        ]
        if len(rates) < len(unknowns):
            return None
        law = Poisson(sum(rates))
    return _Tail(law.up_to(budgets.QUESTION_ROWS), int(first.low), int(shift), int(scale))
