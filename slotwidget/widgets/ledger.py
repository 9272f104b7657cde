"""A game's balances and prize counts, kept at a cost that does not grow with the game."""

from __future__ import annotations

from collections import Counter

from slotwidget.common.history import History
from slotwidget.play.moves import Position

_MOST_POINTS = 250


class Ledger:
    """Follows one game's history through moves and undos, touching only what changed."""

    def __init__(self) -> None:
        self._links: list[History[Position]] = []
        self._balances: list[int] = []  # at the end of each round, from round 0
        self.prizes_seen: Counter[int] = Counter()  # by rule, on pulls alone
        self.top_ups = 0  # since the first pull

    def follow(self, history: History[Position]) -> None:
        """Catch up with the game."""
        new, shared = [], 0
        for link in history.backwards():
            if link.steps < len(self._links) and self._links[link.steps] is link:
                shared = link.steps + 1
                break
            new.append(link)
        for link in self._links[shared:]:
            self._count(link.now, -1)
        del self._links[shared:]
        if self._links:
            self._record(self._links[-1].now)
        for link in reversed(new):
            self._links.append(link)
            self._record(link.now)
            self._count(link.now, 1)

    @property
    def start(self) -> int:
        """The balance just before the first pull."""
        return self._balances[0]

    def points(self) -> tuple[list[int], list[float]]:
        """Pulls and balances for a graph, thinned evenly once there are many."""
        last, stride = len(self._balances) - 1, 1
        while last > stride * _MOST_POINTS:
            stride *= 2
        pulls = [*range(0, last, stride), last]
        return pulls, [float(self._balances[pull]) for pull in pulls]

    def _record(self, position: Position) -> None:
        self._balances[position.pulls :] = [position.chips]

    def _count(self, position: Position, times: int) -> None:
        move = position.move
        if move and move.kind == "pull":
            for win in move._wins:
                self.prizes_seen[win.rule] += times
        elif move and move.added and position.pulls:
            self.top_ups += times
