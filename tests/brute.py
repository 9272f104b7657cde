"""Slow, plain ways to get the right answer, and random machines to try them on."""

import random
from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

import slotwidget as sw


def windows(machine):
    """Every setting of the reels, with its chance."""
    total = prod(sum(reel.weights) for reel in machine.reels)
    for stops in product(*(range(len(reel.strip)) for reel in machine.reels)):
        ways = prod(reel.weights[stop] for reel, stop in zip(machine.reels, stops, strict=True))
        yield stops, Fraction(ways, total)


def distribution(machine):
    chances = Counter()
    for stops, chance in windows(machine):
        if chance:
            chances[machine.prize(stops)] += chance
    return dict(chances)


def rtp(machine):
    return sum(prize * chance for prize, chance in distribution(machine).items()) / machine.stake


def prize_of(machine, *symbols):
    """The prize with these symbols on the middle row."""
    pairs = zip(machine.reels, symbols, strict=True)
    return machine.prize([reel.strip.index(symbol) for reel, symbol in pairs])


def seed_showing(machine, *symbols):
    """A seed whose first pull puts these symbols on the middle row."""
    for seed in range(1, 10_000):
        if sw.Game(machine, seed=seed).pull().window[machine.rows // 2] == symbols:
            return seed
    raise AssertionError("no such seed")


def random_machine(seed, *, follow_ups=False):
    """A small machine that may use every feature of the format."""
    rng = random.Random(seed)
    count, rows = rng.randint(2 if follow_ups else 1, 4), rng.randint(1, 3)
    strips = [rng.choices("ABCW", k=rng.randint(1, 5)) for _ in range(count)]
    reels = [
        sw.Reel(strip, [rng.randint(1, 3), *rng.choices(range(4), k=len(strip) - 1)])
        for strip in strips
    ]
    symbols = sorted({symbol for strip in strips for symbol in strip})
    names = [*symbols, "G"]

    def term():
        return rng.choice(["-", rng.choice(names), "/".join(rng.sample(names, 2))])

    def pattern():
        number, name = rng.randint(1, count), rng.choice(names)
        in_order = " ".join(term() for _ in range(count))
        counting = [f"{word} {number} {name}" for word in ("any", "run", "scatter")]
        return rng.choice([in_order, in_order, f"any {number} alike", *counting])

    nudge = follow_ups and rng.random() < 0.7
    return sw.Machine(
        reels,
        [
            f"{pattern()} pays {rng.randint(0, 9)}{rng.choice(['', '', ' flat'])}"
            for _ in range(rng.randint(1, 5))
        ],
        rows=rows,
        lines=[rng.choices(range(rows), k=count) for _ in range(rng.randint(1, 3))],
        stake=rng.choice([1, 1, 2, 5]),
        returns_stake=rng.random() < 0.3,
        wild=rng.choice([None, symbols[-1]]),
        groups={"G": rng.sample(symbols, min(2, len(symbols)))},
        multipliers=rng.choice([{}, {symbols[-1]: 2}]),
        nudge=nudge,
        respin=follow_ups and (not nudge or rng.random() < 0.7),
    )
