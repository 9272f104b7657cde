"""Slow, plain ways to get the right answer, and random machines to try them on."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations, product
from math import inf, prod
from pathlib import Path

import slotwidget as sw

SAMPLES = Path(__file__).parent / "samples"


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


def sample_machine(name):
    """A machine with published figures; its file's header credits them."""
    return sw.load_machine(SAMPLES / f"{name}.toml")


def follow_up_prizes(machine, stops, kind, reels):
    """The chance of each prize after a follow-up."""
    landings = []
    for number, (reel, stop) in enumerate(zip(machine.reels, stops, strict=True)):
        if number not in reels:
            landings.append([(stop, 1)])
        elif kind == "nudge":
            landings.append([((stop - 1) % len(reel.strip), 1)])
        else:
            landings.append(
                [(s, Fraction(w, sum(reel.weights))) for s, w in enumerate(reel.weights)]
            )
    chances = Counter()
    for landing in product(*landings):
        chances[machine.prize([stop for stop, _ in landing])] += prod(each for _, each in landing)
    return chances


def worths(machine, stops):
    """The net worth of each follow-up, in the order that breaks ties."""
    reels = range(len(machine.reels))
    return {
        (kind, chosen): sum(
            p * c for p, c in follow_up_prizes(machine, stops, kind, chosen).items()
        )
        - machine.stake
        for kind in ("nudge", "respin")
        if getattr(machine, kind)
        for size in reels[1:]
        for chosen in combinations(reels, size)
    }


def best_follow_up(machine, stops):
    options = worths(machine, stops)
    best = max(options, key=options.get)
    return best if options[best] > 0 else None


def walk(machine, chips, pulls, goal=inf, bet=lambda _: 1, choose=lambda _: None):
    """Final balances, the chance of ruin and the mean number of pulls, one branch at a time."""
    rounds = Counter()
    for stops, chance in windows(machine):
        move = choose(stops)
        for second, then in (
            follow_up_prizes(machine, stops, *move) if move else {None: 1}
        ).items():
            rounds[machine.prize(stops), second] += float(chance * then)

    def is_ruined(balance):
        return balance < goal and (
            balance < machine.stake or bet(balance) * machine.stake > balance
        )

    balances, duration = {chips: 1.0}, 0
    for _ in range(pulls):
        following = Counter()
        for balance, chance in balances.items():
            if balance >= goal or is_ruined(balance):
                following[balance] += chance
                continue
            duration += chance
            units = bet(balance)
            cost = units * machine.stake
            for (first, second), then in rounds.items():
                after = balance - cost + units * first
                if second is not None and cost <= after < goal:
                    after += units * second - cost
                following[after] += chance * then
        balances = {balance: chance for balance, chance in following.items() if chance}
    return balances, sum(c for balance, c in balances.items() if is_ruined(balance)), duration
