"""Many pulls at once, with the stops and the prizes that they would have one at a time."""

from itertools import accumulate

import numpy as np

from slotwidget.analysis.counting.many_spins import whole_prizes
from slotwidget.common.arrays import Array
from slotwidget.machine.machine import is_free
from slotwidget.play.state import GameState

_FEWEST, _MOST = 24, 4096


def worth_a_run(game: GameState, pulls: int, bet: int) -> int:
    """How many of these pulls to draw together; 0 if too few are wanted for that to be quicker."""
    wanted = min(pulls, game.max_pulls - game.now.pulls) if game.max_pulls else pulls
    # Draws past the player's ruin are wasted, so a poor one gets a short run.
    likely = 4 * game.now.chips // (game.machine.stake * bet) if game.machine.stake else _MOST
    return min(wanted, max(likely, 4 * _FEWEST), _MOST) if wanted >= _FEWEST else 0


def play_run(game: GameState, count: int, bet: int) -> None:
    """It ends early with the first pull that leaves too little for another."""
    machine, dealer, first = game.machine, game.dealer, game.now.pulls + 1
    stops = dealer.reels.many_stops("pull", range(first, first + count))

    def spin_free(which: Array, number: int) -> list[Array]:
        return dealer.free_reels.many_stops("free", (which + first).tolist(), number)

    cost, prizes = machine.stake * bet, whole_prizes(machine, stops, spin_free, object) * bet
    chips = [*accumulate((prizes - cost).tolist(), initial=game.now.chips)][1:]
    if min(chips) < cost:
        count = 1 + next(at for at, balance in enumerate(chips) if balance < cost)
    kept = np.array(stops)[:, :count], bet, prizes[:count].tolist(), chips[:count]
    game.journal.append_pulls(*kept, is_paid=not is_free(machine))
