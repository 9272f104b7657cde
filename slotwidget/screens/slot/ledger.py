"""A game's balances and prize counts, kept at a cost that does not grow with the game."""

from collections import Counter

from slotwidget.machine.machine import is_free
from slotwidget.machine.spin import Stops
from slotwidget.play.state import Entry, GameState, Position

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
        previous, *news = self.game.journal[self._read - 1 :]
        for entry in news:
            if entry.kind == "move":
                self._count(entry.position, 1)
            elif entry.kind == "undo":
                self._count(previous.position, -1)
            self._balances[entry.position.pulls :] = [entry.position.chips]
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

    def _count(self, position: Position, times: int) -> None:
        move = position.move
        if move and move.kind == "pull":
            for win in position.spin.wins:
                self.prizes_seen[win.rule] += times
            self.pulls[position.pulls - 1 :] = [move.stops] * (times > 0)
            for symbol in move.window[len(move.window) // 2] * is_free(self.game.machine):
                self.symbols_seen[symbol] += times
        elif move and move.added and position.pulls:
            self.top_ups += times
