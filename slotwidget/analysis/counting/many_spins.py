"""What given stops win, for many spins at once. `stops` has an array for each reel."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import count

import numpy as np

from slotwidget.analysis.counting.prize_table import ScatterTable, prize_table
from slotwidget.common.arrays import Array
from slotwidget.common.budgets import TooLargeError
from slotwidget.machine.machine import Machine, scorer_of


def prizes_at(machine: Machine, stops: Sequence[Array], free: bool = False) -> Array:
    """The prize of each spin, one at a time if the pay table is too large to compile."""
    with suppress(TooLargeError):
        return prize_table(machine, free).prizes_at(stops)
    spins = map(scorer_of(machine, free).spin, map(tuple, np.transpose(stops).tolist()))
    return np.array([spin.prize for spin in spins], object)


def whole_prizes(
    machine: Machine,
    stops: Sequence[Array],
    spin_free: Callable[[Array, int], Sequence[Array]],
    kind: type,
) -> Array:
    """Of whole pulls. `spin_free` gives the stops of the nth free spin of some of them."""
    won: Array = prizes_at(machine, stops).astype(kind)
    if machine.free_spins:
        playing = np.flatnonzero(due := _awards_at(machine, stops, free=False))
        for number in count(1):
            if not playing.size:
                break
            stops = spin_free(playing, number)
            won[playing] += prizes_at(machine, stops, free=True).astype(kind)
            due[playing] += _awards_at(machine, stops, free=True)
            playing = playing[due[playing] > number]
    return won


def _awards_at(machine: Machine, stops: Sequence[Array], free: bool) -> Array:
    scorer = scorer_of(machine, free)
    return ScatterTable(scorer.triggers_in_view, np.array(scorer.awards, np.int64)).at(stops)
