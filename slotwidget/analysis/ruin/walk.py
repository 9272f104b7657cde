"""A random walk of the balance, which carries all the players of one plan forward together."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

from slotwidget.analysis.ruin.outlook import Outlook
from slotwidget.analysis.strategy.plan import Plan

STEP_OVERHEAD = 40_000  # the work of one step, however small
OUTCOME_COST = 30  # for each balance and outcome
FINISHED = 1e-16  # once the chance of still playing is below this, play has ended


class Walk(ABC):
    """The state after `pulls` rounds. No array changes in place, so a copy is a snapshot."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.pulls = 0
        self.work = 0.0
        self.playing = 1.0  # the chance of not having stopped
        self._duration = self._cut_off = 0.0

    def steps(self, pulls: int) -> Iterator[None]:
        """Go on to this many rounds, with a pause after each step."""
        while self.pulls < pulls:
            if self.playing < FINISHED:
                self.pulls = pulls
            else:
                self._step(pulls)
            yield

    def outlooks_before(self, after: Walk, times: Sequence[int], level: float) -> Iterator[Outlook]:
        """The outlook at some times within the one step from here to `after`.

        Each is good for quantiles up to `level`.
        """
        assert self.playing < FINISHED or not times
        return (self.outlook() for _ in times)

    @property
    @abstractmethod
    def cells(self) -> int:
        """The count of numbers that the walk holds, as a measure of its memory."""

    @abstractmethod
    def outlook(self) -> Outlook:
        """The outlook after the rounds played so far."""

    @abstractmethod
    def _step(self, until: int) -> None:
        """Play one round or more, and add to `pulls` and `work`."""
