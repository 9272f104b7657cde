"""A plan's outlook: the chances of ruin, of success and of each final balance."""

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
    """The exact results of one plan. `balances` includes the players who have stopped."""

    balances: Distribution[float]
    ruin: float
    success: float
    duration: float
    cut_off: float = 0.0
    escape: float = 0.0  # the chance of growing for ever
    spent: float | None = None
    snapshots: Sequence[Walk] = ()  # the walk that led here, as it stood at each step

    @property
    def mean(self) -> float:
        """The mean final balance."""
        return float("inf") if self.escape else self.balances.moment()
