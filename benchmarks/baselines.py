"""What slotwidget is timed against: hand-tuned NumPy for three set questions, icepool and lea."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from itertools import product

import icepool
import lea
import numpy as np

import slotwidget as sw
from slotwidget.machine.machine import scorer_of
from slotwidget.machine.reel import symbols_at


def bankroll(ways: dict[int, int], chips: int, pulls: int, cap: int) -> np.ndarray:
    """The whole balance distribution at a stake of 1, cut off at a cap picked by hand."""
    total = sum(ways.values())
    p = np.zeros(cap + max(ways) + 1)
    p[chips] = 1
    for _ in range(pulls):
        q = np.zeros_like(p)
        q[0] = p[0]
        for prize, count in ways.items():
            q[prize : prize + cap] += count / total * p[1 : cap + 1]
        p = q
    return p


def players(ways: dict[int, int], count: int, pulls: int, chips: int) -> float:
    """The share of players ruined at a stake of 1."""
    rng = np.random.default_rng(1)
    net = (np.repeat(list(ways), list(ways.values())) - 1).astype(np.int32)
    balance = np.full(count, chips, np.int32)
    for _ in range(pulls // 10):
        alive = np.ones(len(balance), bool)
        for step in net.take(rng.integers(0, len(net), (10, len(balance)), dtype=np.uint16)):
            balance += step
            alive &= balance > 0
        balance = balance[alive]
    return 1 - len(balance) / count


def icepool_ruin(ways: dict[int, int], chips: int, pulls: int) -> float:
    """The chance of ruin at a stake of 1, by icepool's exact dice arithmetic."""
    net = icepool.Die(ways) - 1
    final = icepool.Die([chips])
    for _ in range(pulls):
        final = icepool.map(lambda balance, change: balance and balance + change, final, net)
    return float(final.probability(0))


def icepool_ahead(ways: dict[int, int], pulls: int) -> Fraction:
    """The chance of being ahead after so many pulls at a stake of 1."""
    return (pulls @ (icepool.Die(ways) - 1)).probability(">", 0)


def lea_first_given_three(machine: sw.Machine, symbol: str) -> Fraction:
    """The chance of a symbol on the first of some reels of equal stops, given three or more."""
    shows = [lea.vals(*reel.strip, prob_type="r") == symbol for reel in machine.reels]
    return Fraction(lea.P(shows[0].given(sum(shows) >= 3)))


def every_window(machine: sw.Machine) -> Callable[[], Counter[int]]:
    """Ways for each total of a five-reel machine of equal stops and one scatter, by visiting all.

    Only the returned function is timed.
    """
    by_stop = every_window_by_stop(machine)

    def run() -> Counter[int]:
        ways = Counter()
        for each in by_stop():
            ways.update(each)
        return ways

    return run


def every_window_by_stop(machine: sw.Machine) -> Callable[[], list[dict[int, int]]]:
    """The same, kept apart for each stop of the first reel."""
    names, scorer = sorted(machine.symbols), scorer_of(machine)
    results = map(scorer.line_hits, product(names, repeat=5))
    table = np.array([sum(hit.prize for hit in hits) for hits in results], np.int32)
    table = table.reshape((len(names),) * 5)
    columns = [
        np.array(
            [[*map(names.index, symbols_at(reel, s, scorer.offsets))] for s in range(len(reel))]
        )
        for reel in machine.reels
    ]
    ((symbols, _, rules),) = scorer.scatters
    seen = [(column == names.index(*symbols)).sum(1) for column in columns]
    scatter = np.array([0 if r is None else machine.rules[r].pays for r in rules], np.int32)

    def run() -> list[dict[int, int]]:
        ways, rest = [], sum(np.ix_(*seen[1:]))
        for stop, first in enumerate(columns[0]):
            total = scatter[rest + seen[0][stop]]
            for line in machine.lines:
                part = table[first[line[0]]]
                for axis in (3, 2, 1, 0):
                    part = part.take(columns[axis + 1][:, line[axis + 1]], axis)
                total += part
            counts = np.bincount(total.ravel())
            ways.append({int(p): int(counts[p]) for p in counts.nonzero()[0]})
        return ways

    return run
