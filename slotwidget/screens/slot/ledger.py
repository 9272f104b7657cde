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
        self.game = game
        self._read = 1  # the number of the journal's entries that have been taken in
        self._balances = [game.opening.chips]  # at the end of each round, from round 0
        self.prizes_seen: Counter[int] = Counter()  # by rule, on pulls alone
        self.symbols_seen: Counter[str] = Counter()  # on a machine with no prizes
        self.pulls: list[Stops] = []
        self.top_ups = 0  # since the first pull
        self.catch_up()  # what happened before now is not news

    def catch_up(self) -> list[Entry]:
        """Take in the entries that are new, and return them."""
        previous, *new_entries = self.game.journal.since(self._read - 1)
        for entry in new_entries:
            if entry.kind == "move":
                self._count(entry, 1)
            elif entry.kind == "undo":
                self._count(previous, -1)
            self._balances[entry.pulls :] = [entry.chips]
            previous = entry
        self._read += len(new_entries)
        return new_entries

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
        """Count a move in, with `times` 1, or out again, with -1."""
        if entry.action == "pull":
            spin = scorer_of(self.game.machine).spin(entry.stops)
            for win in spin.wins:
                self.prizes_seen[win.rule] += times
            del self.pulls[entry.pulls - 1 :]
            if times > 0:
                self.pulls.append(spin.stops)
            if is_free(self.game.machine):
                for symbol in spin.window[len(spin.window) // 2]:
                    self.symbols_seen[symbol] += times
        elif entry.amount and entry.pulls and not entry.is_spin:
            self.top_ups += times
