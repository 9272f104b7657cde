"""Many rounds in one step, for players who cannot reach the goal within them.

Let everybody play on, in debt or not: that is one convolution. Then take away the paths that should
have stopped. Only those at the edge, within one round of ruin, can stop; and how many stand there
in each round depends only on the few places just above it.
"""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from slotwidget.analysis.counting.kernel import fast_length
from slotwidget.analysis.ruin.lattice import FFT_COST, Lattice
from slotwidget.analysis.ruin.walk import STEP_OVERHEAD
from slotwidget.common import budgets
from slotwidget.common.arrays import Array, sum_by


class BlockResult(NamedTuple):
    """The state of a block after each of some numbers of rounds, a row for each."""

    low: int
    live: Array  # the chances of the places from `low` upwards
    ruined: Array  # the chances added to the places from 0
    unplayed: Array  # the rounds that the ruined did not play, on average
    saved: Array  # the chips that they did not spend on a last follow-up, on average


def block_width(lattice: Lattice, size: int) -> int:
    """The number of places that a block of so many rounds can spread one balance over."""
    return lattice.kernel.reach(size) + size * lattice.drop


def block_costs(lattice: Lattice, size: int, places: float) -> tuple[float, float]:
    """The work of making blocks of this size, and of each step over so many places."""
    width, drop = block_width(lattice, size), lattice.drop
    window = size * drop
    if max(size * width, window**2) > budgets.BLOCK_CELLS:
        return math.inf, math.inf
    rounds = lattice.plan.rounds
    landings = lattice.floor * (len(rounds) if rounds.has_follow_ups else 1)
    making = size * (width * FFT_COST / 4 + window**2 * (1 + drop / 4)) + 20 * STEP_OVERHEAD
    stopping = width * (size + landings * (3 + size / 4)) + window**2
    return making, (places + width) * FFT_COST + stopping + 12 * STEP_OVERHEAD


class Blocks:
    """The tables for taking any number of rounds up to `size` in one step."""

    def __init__(self, lattice: Lattice, size: int) -> None:
        self.size, self.width = size, block_width(lattice, size)
        self._floor, self._drop, self._back = lattice.floor, lattice.drop, size * lattice.drop
        self._sums = self._sums_of_rounds(lattice)
        self._spectra: tuple[object, Array] = (None, self._sums)

        floor, drop, kernel = lattice.floor, lattice.drop, lattice.kernel
        ends, saved = lattice.outcomes(floor, drop)
        edge, outcome = np.nonzero(ends < floor)
        chances = kernel.chances[outcome]

        def by_edge(columns: Array, count: int) -> Array:
            return sum_by(edge * count + columns, chances, drop * count).reshape(drop, count)

        # Where those who stop would have landed, counted from `drop` below the floor.
        self._landings, column = np.unique(edge + kernel.places[outcome], return_inverse=True)
        self._landing_chances = by_edge(column, len(self._landings))
        self._ruin, self._saved = by_edge(ends[edge, outcome], floor), saved @ kernel.chances
        self._visits = self._visits_to_the_edge(lattice)

    def after(
        self, low: int, live: Array, rounds: Array, top: int, *, is_bound: bool
    ) -> BlockResult:
        """The state after each of a rising array of `rounds`, from the chances `live` at `low`.

        Places from `top` upwards are left out. If `is_bound`, nobody gets that far.
        """
        floor, drop, longest = self._floor, self._drop, int(rounds[-1])
        at_edge = np.zeros((longest, drop))  # as each round begins
        can_be_ruined = low < floor + longest * drop
        if can_be_ruined:  # then `live` is padded to cover all the places near the edge
            below, low = low - floor + drop, floor - drop
            needed = max(drop + self._back, int(self._landings.max(initial=0)) + 1)
            above = needed - below - len(live)
            live = np.concatenate([np.zeros(below), live, np.zeros(max(above, 0))])
            at_edge = (self._visits[: longest * drop] @ live[drop:][: self._back]).reshape(-1, drop)
        low -= self._back
        count = min(len(live) + self.width - 1, top - low)
        spread = self._convolved(live, rounds, count, is_bound)
        if can_be_ruined:
            self._take_away(spread, at_edge @ self._landing_chances, rounds)
        ruined = np.cumsum(at_edge @ self._ruin, axis=0)
        gone = ruined.sum(axis=1)
        unplayed, saved = np.cumsum(gone) - gone, np.cumsum(at_edge @ self._saved)
        alive, rows = spread[:, max(floor - low, 0) :], rounds - 1
        return BlockResult(max(low, floor), alive, ruined[rows], unplayed[rows], saved[rows])

    def _convolved(self, live: Array, rounds: Array, count: int, is_bound: bool) -> Array:
        """The chances of the first `count` places, were nobody to stop."""
        # The first places of a convolution need only the first places of its factors.
        live, width = live[:count], min(self.width, fast_length(count))
        # Any chance past the end of an FFT would wrap round.
        length = fast_length(count if is_bound else len(live) + width - 1)
        key = (length, width, rounds.tobytes())
        if self._spectra[0] != key:
            self._spectra = key, np.fft.rfft(self._sums[rounds, :width], length)
        return np.fft.irfft(self._spectra[1] * np.fft.rfft(live, length), length)[:, :count]

    def _take_away(self, spread: Array, stopped: Array, rounds: Array) -> None:
        """Subtract from `spread` the paths that should have stopped.

        `stopped[t]` are those that landed below the floor in round t, and then went on freely.
        """
        stopped_in = rounds[:, None] - 1 - np.arange(len(stopped))  # [row, rounds gone on for]
        by_landing = stopped.T[:, stopped_in] * (stopped_in >= 0)
        onward = (
            by_landing.reshape(-1, len(stopped)) @ self._sums[: len(stopped), : spread.shape[1]]
        )
        for landing, paths in zip(
            self._landings, np.split(onward, len(by_landing) or 1), strict=False
        ):
            part = spread[:, landing:][:, : paths.shape[1]]
            part -= paths[:, : part.shape[1]]

    def _sums_of_rounds(self, lattice: Lattice) -> Array:
        """The chance of each change in the balance, indexed by [rounds, change].

        The change is counted from the most that a block can lose.
        """
        length = fast_length(self.width)
        step = lattice.kernel.spectrum(length, -self._drop)
        spectra = np.empty((self.size + 1, len(step)), step.dtype)
        spectra[0] = np.fft.rfft(np.eye(1, length, self._back)[0])
        for before, after in pairwise(spectra):  # several times quicker than cumprod
            np.multiply(before, step, out=after)
        return np.fft.irfft(spectra, length)[:, : self.width]

    def _visits_to_the_edge(self, lattice: Lattice) -> Array:
        """The chance of standing at each edge place in each round, still playing.

        It is indexed by [round and edge place, opening place].
        """
        window, drop, kernel = self._back, self._drop, lattice.kernel
        near = kernel.places < window + drop
        chances = sum_by(kernel.places[near] + window - drop, kernel.chances[near], 2 * window)
        places = np.arange(window)
        step = chances[places[:, None] - places + window]  # [to, from]
        inside = (self._landings >= drop) & (self._landings < drop + window)
        step[self._landings[inside] - drop, :drop] -= self._landing_chances[:, inside].T
        visits = [np.eye(drop, window)]
        for _ in range(self.size - 1):
            visits.append(visits[-1] @ step)
        return np.vstack(visits)
