"""The exact bands behind the Play graph, worked out in slices so that a pull never waits."""

from slotwidget.analysis.ruin.finite_horizon import start_walk
from slotwidget.analysis.ruin.walk import Walk
from slotwidget.analysis.strategy.plan import Plan
from slotwidget.common import budgets
from slotwidget.common.budgets import TooLargeError
from slotwidget.machine.follow_ups import offered
from slotwidget.machine.machine import chooses_bet, with_prizes
from slotwidget.play.state import GameState
from slotwidget.screens.slot.protocol import BandsSoFar

BAND_EDGES = (0.05, 0.25, 0.75, 0.95)

_WORK_PER_SLICE = 6e6  # a few milliseconds
_POINTS_PER_SPAN = 100
_MOST_POINTS = 300


def _assumptions(game: GameState, skilled: bool) -> list[str]:
    """The phrases that say how the players behind the bands play."""
    phrases = []
    if game.now.bet > 1 or chooses_bet(game.machine):
        phrases.append(f"bets of {game.now.bet:,}")
    elif not skilled:
        phrases.append("pulls only")
    if skilled:
        phrases.append("best play")
    if game.mystery:
        phrases.append("as advertised")
    return phrases


class BandWalk:
    """Follows all the players who start as one game did. Each call takes them a little further."""

    def __init__(self) -> None:
        self._terms: object = None
        self._walk: Walk | None = None
        self._points: list[list[float]] = []  # each a pull, then the balance at each edge

    def extend(self, game: GameState, chips: int, span: int, skilled: bool) -> BandsSoFar:
        """The bands so far, and whether asking again would add to them."""
        machine, bet = with_prizes(game.machine), game.now.bet
        skilled = skilled and bool(offered(machine))
        terms = (machine, chips, bet, skilled)
        try:
            if terms != self._terms:
                self._terms = terms
                self._points = [[0] + [float(chips)] * len(BAND_EDGES)]
                self._walk = None  # so that an interrupt cannot leave the last terms' walk
                plan = Plan(machine, chips, None, bet, "best" if skilled else None)
                self._walk = start_walk(plan)
            self._advance(span)
        except TooLargeError:
            self._walk = None
        points = [point for point in self._points if point[0] <= span]
        reached = int(points[-1][0])
        done = self._walk is None or self._walk.pulls >= span
        assumed = _assumptions(game, skilled)
        if self._walk is None and reached < span:
            assumed.append(f"to pull {reached:,}")
        label = f"of players: {', '.join(assumed)}"
        if done and not reached:
            label = "the bands of all players are too large to work out"
        pulls, *edges = (list(column) for column in zip(*points, strict=True))
        return {"pulls": pulls, "edges": edges, "label": label, "done": done}

    def _advance(self, span: int) -> None:
        walk = self._walk
        if walk is None:
            return
        stride = max(1, span // _POINTS_PER_SPAN)
        budget = walk.work + _WORK_PER_SLICE
        while walk.pulls < span and walk.work <= budget:
            target = min(span, (walk.pulls // stride + 1) * stride)
            for _ in walk.steps(target):
                if walk.work > budget:
                    break
            if walk.pulls == target:
                self._points.append(
                    [target, *walk.outlook().balances.quantiles(BAND_EDGES).tolist()]
                )
        if len(self._points) > _MOST_POINTS:
            del self._points[1:-1:2]
        if walk.work > budgets.WALK_WORK_FOR_BANDS:
            self._walk = None
