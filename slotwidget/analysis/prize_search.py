"""The search for whole prizes, near some old ones, whose weighted sum comes close to a target."""

import numpy as np

from slotwidget.common.arrays import Array

_AS_GOOD_AS_EXACT = 5e-5
_BEAM = 5000


def _ideal_prizes(old: Array, rates: Array, target: float) -> Array:
    """The old prizes times one factor, but at least 1 and at least 1 apart."""

    def scaled(factor: float) -> Array:
        steps = np.arange(len(old), dtype=np.float64)
        return np.asarray(np.maximum.accumulate(np.maximum(old * factor - steps, 1)) + steps)

    low, high = 0.0, max(target, 0) / float(old @ rates)
    for _ in range(60):
        middle = (low + high) / 2
        if scaled(middle) @ rates < target:
            low = middle
        else:
            high = middle
    return scaled(high)


def whole_prizes(old: Array, rates: Array, target: float) -> list[int]:
    """A beam search, smallest prize first, among whole numbers near the ideal ones."""
    ideal = _ideal_prizes(old, rates, target)
    # Each row of the beam is a list of prizes so far, after a first column of 0.
    chosen = np.zeros((1, 1))
    surplus = np.array([ideal @ rates - target])  # of each list, were the rest of it ideal
    distortion = np.zeros(1)  # how far each list is from the ideal proportions
    for level, (aim, rate) in enumerate(zip(ideal.tolist(), rates.tolist(), strict=True)):
        near = _wholes_near(aim)
        # Each list may also take the prize that would cancel its surplus, or the least in order.
        cancelling = np.round(np.clip(aim - surplus / (rate or np.inf), 0.8 * aim, 1.25 * aim))
        options = np.column_stack([np.tile(near, (len(chosen), 1)), cancelling])
        options = np.sort(np.maximum(options, chosen[:, -1:] + 1), axis=1)
        parents, places = np.nonzero(np.diff(options, prepend=0))
        prizes = options[parents, places]
        surplus = surplus[parents] + (prizes - aim) * rate
        distortion = distortion[parents] + np.log(prizes / aim) ** 2
        if to_come := float(ideal[level + 1 :] @ rates[level + 1 :]):
            kept = np.argsort(distortion + (surplus / to_come) ** 2, kind="stable")[:_BEAM]
        else:
            miss = np.maximum(np.abs(surplus), _AS_GOOD_AS_EXACT).round(9)
            kept = np.lexsort((distortion, miss))[:_BEAM]
        chosen = np.column_stack([chosen[parents[kept]], prizes[kept]])
        surplus, distortion = surplus[kept], distortion[kept]
    return [int(prize) for prize in chosen[0, 1:]]


def _wholes_near(aim: float) -> Array:
    """The whole numbers that are worth trying for one ideal prize."""
    neighbours = aim + np.arange(-2, 3, dtype=np.float64)
    within_a_tenth = aim * np.linspace(0.9, 1.1, 5)
    near = np.unique(np.concatenate([neighbours, within_a_tenth]).round())
    return np.asarray(near[(np.abs(near - aim) < 1) | (np.abs(near / aim - 1) <= 0.25)])
