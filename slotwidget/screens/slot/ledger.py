"""A game's balances and prize counts, kept at a cost that does not grow with the game."""

from collections import Counter

from slotwidget.machine.machine import is_free, scorer_of
from slotwidget.machine.spin import Stops
from slotwidget.play.journal import Entry
from slotwidget.play.state import GameState

_MOST_POINTS = 250


class Ledger:
    """Follows one game's journal through moves and undos."""

    def __init__(self, game: GameState) -> None:
        self.game, self._read = game, 1
        self._balances = [game.opening.chips]  # at the end of each round, from round 0
        self.prizes_seen: Counter[int] = Counter()  # by rule, on pulls alone
        self.symbols_seen: Counter[str] = Counter()  # on a machine with no prizes
        self.pulls: list[Stops] = []
        self.top_ups = 0  # since the first pull

    def catch_up(self) -> list[Entry]:
        """Take in the entries that are new, and return them."""
        previous, *news = self.game.journal.since(self._read - 1)
        for entry in news:
            if entry.kind == "move":
                self._count(entry, 1)
            elif entry.kind == "undo":
                self._count(previous, -1)
            self._balances[entry.pulls :] = [entry.chips]
            previous = entry
        self._read += len(news)
        return news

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

    def _count(self, entry: Entry, times: int) -> None:
        if entry.action == "pull":
            spin = scorer_of(self.game.machine).spin(entry.stops)
            for win in spin.wins:
                self.prizes_seen[win.rule] += times
            self.pulls[entry.pulls - 1 :] = [spin.stops] * (times > 0)
            for symbol in spin.window[len(spin.window) // 2] * is_free(self.game.machine):
                self.symbols_seen[symbol] += times
        elif entry.amount and entry.pulls and not entry.is_spin:
            self.top_ups += times
