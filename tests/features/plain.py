"""Format 2 straight from its description, with none of the package's scoring."""

import random
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from itertools import product
from math import prod

import slotwidget as sw

TWO_REELS = sw.Machine(
    [list("AASB")] * 2,
    "run 2 A pays 2",
    free_spins={"scatter": "S", "awards": {2: 4}, "multiplier": 2},
)


def random_machine(seed):
    """A small machine with any mix of the keys that is allowed."""
    rng = random.Random(seed)
    while True:
        with suppress(sw.SlotError):
            return _attempt(rng)


def _attempt(rng):
    count, rows, ways = rng.randint(2, 4), rng.randint(1, 3), rng.random() < 0.4

    def reels():
        strips = [
            rng.choices("AABS" if ways and not at else "AABWS", k=rng.randint(2, 5))
            for at in range(count)
        ]
        return [sw.Reel(strip, rng.choices([1, 1, 2, 3], k=len(strip))) for strip in strips]

    def rule():
        number = rng.randint(1, count)
        patterns = [f"run {number} {rng.choice('AABW')}"] * 3 + [f"scatter {number} S"]
        if not ways:
            patterns += [" ".join(rng.choices("AB-", k=count)), f"any {number} A"]
        return f"{rng.choice(patterns)} pays {rng.randint(0, 9)}{rng.choice(['', '', ' flat'])}"

    keys = {"ways": ways, "expanding_wild": rng.random() < 0.4}
    if not ways:
        keys |= {
            "lines": [rng.choices(range(rows), k=count) for _ in range(rng.randint(1, 3))],
            "both_ways": rng.random() < 0.5,
            "wild_multiplier": rng.choice([1, 3]),
            "multipliers": rng.choice([{}, {}, {"W": 2}]),
        }
    if rng.random() < 0.7:
        least = rng.randint(2, count + 1)
        keys["free_spins"] = {
            "scatter": "S",
            "awards": {least: rng.randint(1, 2)} | rng.choice([{}, {least + 1: 3}]),
            "multiplier": rng.randint(1, 3),
            "retrigger": rng.random() < 0.7,
            "reels": rng.choice([None, reels()]),
        }
    else:
        keys["returns_stake"] = rng.random() < 0.3
    paytable = [rule() for _ in range(rng.randint(2, 5))]
    return sw.Machine(reels(), paytable, rows=rows, stake=rng.choice([1, 2, 3]), wild="W", **keys)


def spin(machine, stops, free=False):
    """The prize, and the free spins awarded."""
    terms, rows = machine.free_spins, range(machine.rows)
    columns = [
        [reel.strip[(stop + row - machine.rows // 2) % len(reel)] for row in rows]
        for reel, stop in zip(reels_of(machine, free), stops, strict=True)
    ]
    stars = sum(column.count("S") for column in columns)
    if machine.expanding_wild:
        columns = [["W"] * machine.rows if "W" in column else column for column in columns]
    boost = terms["multiplier"] if free else 1
    rules = [(rule, rule.pays * (1 if rule.flat else boost)) for rule in machine.rules]
    won = max((pays for r, pays in rules if r.kind == "scatter" and stars >= r.count), default=0)
    rules = [(rule, pays) for rule, pays in rules if rule.kind != "scatter"]
    won += _ways(columns, rules) if machine.ways else 0
    for line in machine.lines:
        won += _line(
            machine, [column[row] for column, row in zip(columns, line, strict=True)], rules
        )
    awards = terms["awards"] if terms and (terms["retrigger"] or not free) else {}
    met = [least for least in awards if stars >= least]
    return won + machine.stake * bool(won and machine.returns_stake), awards[max(met)] if met else 0


def _ways(columns, rules):
    total = 0
    for symbol in "ABW":
        met = [
            (rule.count, pays * ways)
            for rule, pays in rules
            if rule.terms[0] == (symbol,)
            and (ways := sum({*way} <= {symbol, "W"} for way in product(*columns[: rule.count])))
        ]
        total += max(met, default=(0, 0))[1]
    return total


def _line(machine, line, rules):
    def best(symbols, rules):
        found = [(_prize(machine, symbols, rule, pays), pays, rule) for rule, pays in rules]
        return max(found, key=lambda each: each[:2], default=(0, 0, None))[::2]

    left, left_rule = best(line, rules)
    right, right_rule = best(
        line[::-1], [r for r in rules if machine.both_ways and r[0].kind == "run"]
    )
    is_one_run = (
        left
        and right
        and left_rule.kind == "run"
        and left_rule.terms == right_rule.terms
        and {*line} <= {*left_rule.terms[0], "W"}
    )
    return max(left, right) if is_one_run else left + right


def _prize(machine, line, rule, pays):
    if rule.kind == "any":
        is_met, stands_in = (
            "A" in line and line.count("A") + line.count("W") >= rule.count,
            "W" in line,
        )
    else:
        pairs = [
            pair for pair in zip(line, rule.terms * (rule.count or 1), strict=False) if pair[1]
        ]
        is_met = all(symbol in (*term, "W") for symbol, term in pairs)
        stands_in = any(symbol not in term for symbol, term in pairs)
    factor = prod(machine.multipliers.get(symbol, 1) for symbol in line)
    return is_met * pays * (1 if rule.flat else factor * machine.wild_multiplier**stands_in)


def reels_of(machine, free):
    return (free and machine.free_spins["reels"]) or machine.reels


def outcomes(machine, free=False):
    """The chance of each (prize, award) of one spin."""
    reels, chances = reels_of(machine, free), Counter()
    for stops in product(*map(range, map(len, reels))):
        weights = (
            Fraction(r.weights[at], sum(r.weights)) for r, at in zip(reels, stops, strict=True)
        )
        chances[spin(machine, stops, free)] += prod(weights)
    return chances


def moments(machine):
    """The mean and the mean square of a whole pull, by first-step analysis."""

    def after(chances, mean, square):
        first = sum(c * (prize + n * mean) for (prize, n), c in chances.items())
        second = sum(
            c * (prize**2 + 2 * prize * n * mean + n * square + n * (n - 1) * mean**2)
            for (prize, n), c in chances.items()
        )
        return first, second

    mean = square = 0
    if machine.free_spins:
        free = outcomes(machine, free=True)
        ending = 1 - sum(c * n for (_, n), c in free.items())
        mean = after(free, 0, 0)[0] / ending
        square = after(free, mean, 0)[1] / ending
    return after(outcomes(machine), mean, square)


def low_totals(machine, most):
    """The chance of each total up to `most`, by playing out the free spins one at a time."""
    free = outcomes(machine, free=True) if machine.free_spins else {}
    playing, ended = {key: float(c) for key, c in outcomes(machine).items()}, Counter()
    while playing:
        following = Counter()
        for (total, due), chance in playing.items():
            if not due:
                ended[total] += chance
            elif total <= most and chance > 1e-15:
                for (prize, more), then in free.items():
                    following[total + prize, due - 1 + more] += chance * float(then)
        playing = following
    return [ended[total] for total in range(most + 1)]
