"""What every method of this package works out."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from slotwidget.common.distribution import Distribution

if TYPE_CHECKING:
    from slotwidget.analysis.ruin.walk import Walk

BAND_LEVELS = (0.05, 0.25, 0.5, 0.75, 0.95)


@dataclass(frozen=True)
class Outlook:
    """Where all the players of one plan stand. `balances` includes those who have stopped."""

    balances: Distribution[float]
    ruin: float
    success: float
    duration: float
    cut_off: float = 0.0
    escape: float = 0.0  # the chance of growing for ever
    spent: float | None = None
    trail: Sequence[Walk] = ()  # the walk that led here, as it stood at each step

    @property
    def mean(self) -> float:
        return float("inf") if self.escape else self.balances.moment()
