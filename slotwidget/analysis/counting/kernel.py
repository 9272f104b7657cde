"""One round as the chances of whole numbers from 0, and the sums of several rounds."""

import math

import numpy as np

from slotwidget.common.arrays import Array

TAIL_EXPONENT = -math.log(1e-16)  # a chance below exp(−TAIL_EXPONENT) is taken for none


class Kernel:
    """The chances of one round's results, as `places` counted from the worst possible one."""

    def __init__(self, places: Array, chances: Array) -> None:
        self.places, self.chances, self.top = places, chances, int(places.max())
        self._tilts = np.geomspace(0.02, 60, 24) / max(self.top, 1)
        self._growth = np.log(np.exp(np.outer(self._tilts, places)) @ chances)

    def reach(self, rounds: int) -> int:
        """The number of places that hold the sum of so many rounds, by Chernoff's bound."""
        bound = ((rounds * self._growth + TAIL_EXPONENT) / self._tilts).min()
        return max(min(math.ceil(bound), rounds * self.top), self.top) + 1

    def spectrum(self, length: int, shift: int = 0) -> Array:
        """The Fourier transform of the chances, shifted and wrapped round to a length."""
        places = ((self.places + shift) % length).astype(np.intp)
        return np.fft.rfft(np.bincount(places, self.chances, length))

    def sum_of(self, rounds: int) -> Array:
        """The chance of each sum, with the noise of the FFT taken out."""
        reach = self.reach(rounds)
        length = fast_length(reach)
        chances = np.fft.irfft(self.spectrum(length) ** rounds, length)[:reach]
        return np.where(chances > 1e-16, chances, 0)


def fast_length(least: int) -> int:
    """The first length from here that an FFT is quick at."""
    return min(odd << ((least - 1) // odd).bit_length() for odd in (1, 3, 5))
