"""Many pulls at once, with the stops and the prizes that they would have one at a time."""

from itertools import accumulate

import numpy as np

from slotwidget.analysis.counting.many_spins import whole_prizes
from slotwidget.common.arrays import Array
from slotwidget.machine.machine import is_free
from slotwidget.play.state import GameState

_SMALLEST_BATCH = 24
_LARGEST_BATCH = 4096


def batch_size(game: GameState, pulls: int, bet: int) -> int:
    """How many of these pulls to draw together; 0 if too few are wanted for that to be quicker."""
    if game.max_pulls:
        pulls = min(pulls, game.max_pulls - game.now.pulls)
    if pulls < _SMALLEST_BATCH:
        return 0
    cost = game.machine.stake * bet
    if cost:  # draws past the player's ruin are wasted, so a poor player gets a small batch
        likely_to_last = 4 * game.now.chips // cost
        pulls = min(pulls, max(likely_to_last, 4 * _SMALLEST_BATCH))
    return min(pulls, _LARGEST_BATCH)


def play_batch(game: GameState, count: int, bet: int) -> None:
    """Make `count` pulls, stopping after the first that leaves too little for another."""
    machine, dealer = game.machine, game.dealer
    first = game.now.pulls + 1
    stops = dealer.reels.many_stops("pull", range(first, first + count))

    def spin_free(which: Array, number: int) -> list[Array]:
        return dealer.free_reels.many_stops("free", (which + first).tolist(), number)

    cost = machine.stake * bet
    prizes = whole_prizes(machine, stops, spin_free, object) * bet
    balances = list(accumulate((prizes - cost).tolist(), initial=game.now.chips))[1:]
    if min(balances) < cost:
        count = 1 + next(at for at, balance in enumerate(balances) if balance < cost)
    game.journal.append_pulls(
        np.array(stops)[:, :count],
        bet,
        prizes[:count].tolist(),
        balances[:count],
        is_paid=not is_free(machine),
    )
