"""Every result listed one by one, and random questions with a plain function beside each."""

import operator
import random
from collections import Counter
from fractions import Fraction
from itertools import permutations, product
from typing import Any, NamedTuple

import slotwidget as sw
from tests.brute import random_machine, windows

RELATIONS = {
    **{"=": operator.eq, "!=": operator.ne, "<": operator.lt},
    **{"<=": operator.le, ">": operator.gt, ">=": operator.ge},
}
SIGNS = {"+": operator.add, "-": operator.sub, "*": operator.mul}
NUMERALS = ["-2", "-0.5", "0", "1", "2.25", "7"]


class Result(NamedTuple):
    chance: Fraction
    window: tuple
    prize: int = 0
    gain: int = 0
    machine: str = ""

    @property
    def middle(self):
        return self.window[len(self.window) // 2]


class World(NamedTuple):
    source: Any
    results: list
    names: dict  # the symbols that each name of a symbol or a group stands for
    has_prizes: bool = False
    machines: tuple = ()


def machine_world(machine):
    results, rows = [], range(-(machine.rows // 2), machine.rows - machine.rows // 2)
    for stops, chance in windows(machine):
        pairs = list(zip(machine.reels, stops, strict=True))
        window = tuple(tuple(r.strip[(s + row) % len(r.strip)] for r, s in pairs) for row in rows)
        prize = machine.prize(stops)
        results += [Result(chance, window, prize, prize - machine.stake)] * bool(chance)
    names = {each: {each} for reel in machine.reels for each in reel.strip}
    groups = {name: set(members) for name, members in machine.groups.items()}
    return World(machine, results, names | groups, bool(machine.rules))


def urn_world(balls, draws, replace):
    every = [name for name, copies in balls.items() for _ in range(copies)]
    ways = Counter(product(every, repeat=draws) if replace else permutations(every, draws))
    results = [Result(Fraction(count, ways.total()), (drawn,)) for drawn, count in ways.items()]
    return World(sw.urn(balls, draws, replace=replace), results, {name: {name} for name in balls})


def mixed_world(worlds, weights):
    names = ("one", "two", "three")[: len(worlds)]
    results = [
        result._replace(chance=result.chance * weight / sum(weights), machine=name)
        for name, world, weight in zip(names, worlds, weights, strict=True)
        for result in world.results
        if weight
    ]
    source = sw.one_of(dict(zip(names, (each.source for each in worlds), strict=True)), weights)
    return World(source, results, worlds[0].names, worlds[0].has_prizes, names)


def reweighted(machine, rng):
    reels = [sw.Reel(r.strip, [rng.randint(1, 4) for _ in r.strip]) for r in machine.reels]
    return machine.replace(reels=reels)


def random_world(seed):
    rng = random.Random(seed)
    match seed % 8:
        case 0:
            return machine_world(sw.dice(rng.randint(1, 3), sides=rng.randint(2, 4)))
        case 1:
            return machine_world(sw.coins(rng.randint(1, 4), heads=rng.choice([0.5, 0.3, 1])))
        case 2:
            strips = [rng.choices(NUMERALS, k=rng.randint(2, 4)) for _ in range(rng.randint(1, 3))]
            return machine_world(reweighted(sw.Machine(strips, rows=rng.randint(1, 2)), rng))
        case 3:
            kinds = rng.sample(rng.choice([NUMERALS, ["Red", "Sky blue", "not"]]), 3)
            balls = dict(zip(kinds, (2, rng.randint(1, 2), rng.randint(0, 2)), strict=True))
            return urn_world(balls, rng.randint(1, 3), replace=rng.random() < 0.3)
        case 4:
            machines = [reweighted(random_machine(seed), rng) for _ in range(3)]
            return mixed_world([*map(machine_world, machines)], [1, *rng.choices(range(4), k=2)])
    return machine_world(random_machine(seed))


class Writer:
    """Each method gives some text, and the function of a result that it means."""

    def __init__(self, world, seed):
        self.world, self.rng = world, random.Random(seed)
        self.is_numeric = all(name[-1].isdigit() for name in world.names)

    def place(self):
        window = self.world.results[0].window
        reel, row = self.rng.randrange(len(window[0])), self.rng.randrange(len(window))
        if self.rng.random() < 0.6:
            return f"reel {reel + 1}", lambda r: r.middle[reel]
        return f"reel {reel + 1} row {row + 1}", lambda r: r.window[row][reel]

    def names(self):
        known = self.world.names
        names = self.rng.sample([*known], min(self.rng.choice([1, 1, 2]), len(known)))
        text = "/".join(f'"{name}"' if name in ("Sky blue", "not") else name for name in names)
        return text, set().union(*map(known.get, names))

    def number(self, depth=2):
        rng, (names, members), (place, at) = self.rng, self.names(), self.place()
        if depth and rng.random() < 0.35:
            (x, f), (y, g) = self.number(depth - 1), self.number(depth - 1)
            (a, holds), sign = self.event(depth - 1), rng.choice([*SIGNS])
            return rng.choice(
                [
                    (f"({x} {sign} {y})", lambda r: SIGNS[sign](f(r), g(r))),
                    (f"({x} / (1 + {y}^2))", lambda r: Fraction(f(r)) / (1 + g(r) ** 2)),
                    (f"(0.1 - -{x} * 3)", lambda r: Fraction(1, 10) + 3 * f(r)),
                    (f"(({a}) * {x})", lambda r: holds(r) * f(r)),
                ]
            )
        options = [
            (f"count({names})", lambda r: sum(each in members for each in r.middle)),
            (f"in_view({names})", lambda r: sum(s in members for row in r.window for s in row)),
            ("different(reels)", lambda r: len(set(r.middle))),
        ]
        if self.world.has_prizes:
            options += [("prize", lambda r: r.prize), ("gain", lambda r: r.gain)]
        if self.is_numeric:
            how = rng.choice([sum, max, min])
            options.append((f"{how.__name__}(reels)", lambda r: how(map(Fraction, r.middle))))
            options.append((place, lambda r: Fraction(at(r))))
        return rng.choice(options)

    def event(self, depth=2):
        rng, (names, members), (place, at) = self.rng, self.names(), self.place()
        if depth and rng.random() < 0.5:
            (a, f), (b, g) = self.event(depth - 1), self.event(depth - 1)
            return rng.choice(
                [
                    (f"({a} and {b})", lambda r: f(r) and g(r)),
                    (f"({a} or {b})", lambda r: f(r) or g(r)),
                    (f"not {a}", lambda r: not f(r)),
                ]
            )
        (other, there), (x, value) = self.place(), self.number(max(depth - 1, 0))
        sign, bound = rng.choice([*RELATIONS]), rng.randint(0, 3)
        options = [
            (f"{place} is {names}", lambda r: at(r) in members),
            (f"{place} is not {names}", lambda r: at(r) not in members),
            (f"{place} = {other}", lambda r: at(r) == there(r)),
            (f"{x} {sign} {bound}", lambda r: RELATIONS[sign](value(r), bound)),
            (f"0 < {x} <= {bound + 1}", lambda r: 0 < value(r) <= bound + 1),
        ]
        if self.world.has_prizes:
            options.append(("win", lambda r: r.prize > 0))
        if self.world.machines:
            name = rng.choice(self.world.machines)
            options.append((f"machine is {name}", lambda r: r.machine == name))
        return rng.choice(options)

    def of_a_run(self, run):
        """The text of an event about a total or a wait, and its function of that number."""
        sign, (low, high) = self.rng.choice([*RELATIONS]), sorted(self.rng.sample(range(7), 2))
        return self.rng.choice(
            [
                (f"{run} {sign} {low}", lambda v: RELATIONS[sign](v, low)),
                (f"{low} < {run} <= {high}", lambda v: low < v <= high),
                (f"({run} = {low} or {run} > {high})", lambda v: v == low or v > high),
                (
                    f"({run} - {low})^2 {sign} {high}",
                    lambda v: RELATIONS[sign]((v - low) ** 2, high),
                ),
            ]
        )


def chances_of(results, value, given=lambda _: True):
    """The distribution of a function. It is empty if the condition cannot happen."""
    chances = Counter()
    for result in filter(given, results):
        chances[value(result)] += result.chance
    return {key: chance / chances.total() for key, chance in chances.items()}


def mean(chances, of=lambda value: value):
    return sum(of(value) * chance for value, chance in chances.items())


def covariance(pairs, one=0, other=1):
    centres = [mean(pairs, operator.itemgetter(at)) for at in (0, 1)]
    return mean(pairs, lambda pair: (pair[one] - centres[one]) * (pair[other] - centres[other]))


def totals(chances, pulls):
    sums = {0: 1}
    for _ in range(pulls):
        before, sums = sums, Counter()
        for (total, p), (value, q) in product(before.items(), chances.items()):
            sums[total + value] += p * q
    return dict(sums)
