"""The prizes of many spins at once. `stops` has an array for each reel."""

from collections.abc import Callable, Sequence
from contextlib import suppress

import numpy as np

from slotwidget.analysis.counting.prize_table import award_table, prize_table
from slotwidget.common.arrays import Array
from slotwidget.common.budgets import TooLargeError
from slotwidget.machine.machine import Machine, scorer_of


def prizes_at(machine: Machine, stops: Sequence[Array], free: bool = False) -> Array:
    """The prize of each spin, one at a time if the pay table is too large to compile."""
    with suppress(TooLargeError):
        return prize_table(machine, free).prizes_at(stops)
    scorer = scorer_of(machine, free)
    prizes = [scorer.spin(tuple(each)).prize for each in np.transpose(stops).tolist()]
    return np.array(prizes, object)


def whole_prizes(
    machine: Machine,
    stops: Sequence[Array],
    spin_free: Callable[[Array, int], Sequence[Array]],
    kind: type,
) -> Array:
    """The prize of each pull, with all that its free spins win, as an array of type `kind`.

    `spin_free(pulls, n)` gives the stops of the nth free spin of the pulls at those indices.
    """
    won: Array = prizes_at(machine, stops).astype(kind)
    if not machine.free_spins:
        return won
    due = award_table(scorer_of(machine)).at(stops)
    free_awards = award_table(scorer_of(machine, free=True))
    playing, number = np.flatnonzero(due), 0
    while playing.size:
        number += 1
        free_stops = spin_free(playing, number)
        won[playing] += prizes_at(machine, free_stops, free=True).astype(kind)
        due[playing] += free_awards.at(free_stops)
        playing = playing[due[playing] > number]
    return won
