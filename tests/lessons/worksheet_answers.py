"""Every worksheet's answers, by plain formulas that share nothing with the solver.

A formula is given what a student reads: each number that is written in figures in its question,
in order, or else its machine. It gives an answer for each part. A number that it has no use for,
such as a repeat, has a name that starts with an underscore.
"""

from fractions import Fraction
from itertools import combinations, product
from math import comb, exp, perm, prod, sqrt

from scipy.stats import binom, chisquare, hypergeom, nbinom, norm, poisson


def mean(*rows):
    """The mean of some pairs of a value and its weight."""
    return sum(value * weight for value, weight in rows) / sum(weight for _, weight in rows)


def variance(*rows):
    return mean(*(((value - mean(*rows)) ** 2, weight) for value, weight in rows))


def share(first, *others):
    return first / (first + sum(others))


def chance(results):
    results = list(results)
    return Fraction(sum(results), len(results))


def upto(last):
    return range(1, int(last) + 1)


def choose(n, k):
    return comb(int(n), int(k))


def binomial(n, p):
    return binom(int(n), float(p))


def counts(rate):
    return poisson(float(rate))


def below(x, average, spread):
    return norm.cdf(float((x - average) / spread))


def over_pulls(machine, value, held=()):
    """The mean of value(symbols, prize) over all stops that start with the held symbols."""
    rows = []
    for stops in product(*(range(len(reel.strip)) for reel in machine.reels)):
        places = list(zip(machine.reels, stops, strict=True))
        symbols = tuple(reel.strip[stop] for reel, stop in places)
        if symbols[: len(held)] == held:
            weight = prod(reel.weights[stop] for reel, stop in places)
            rows.append((Fraction(value(symbols, machine.prize(stops))), weight))
    return mean(*rows)


def reaches_the_goal(win, start, stake):
    """The chance of getting to 4 before 0, by following the bets until all but none are left."""
    chances = [0, 0, 0, 0, 1]
    for _ in range(200):
        for at in (1, 2, 3):
            chances[at] = float(win * chances[at + stake(at)] + (1 - win) * chances[at - stake(at)])
    return chances[start]


def series(ratio):
    return sum(float(ratio) ** power for power in range(400))


def martingale(win, chips, first):
    left, stake, all_lost = chips, first, 1
    while left:
        left, stake, all_lost = left - stake, 2 * stake, all_lost * (1 - win)
    return [all_lost, first * (1 - all_lost) - chips * all_lost]


def doors(north, east, south, _critical, level):
    statistic, p_value = chisquare([int(north), int(east), int(south)])
    return [statistic, p_value < level]


def keys(brass, steel, _one):
    pairs = [sum(pair) for pair in combinations([1] * int(brass) + [0] * int(steel), 2)]
    return [chance(x == 1 for x in pairs), variance(*((Fraction(x), 1) for x in pairs))]


def rooms(_0, _1, _2, _3, none, one, three):
    two = 1 - none - one - three
    rows = list(enumerate([none, one, two, three]))
    return [two, mean(*rows), variance(*rows)]


def replies(size, good, win, loss):
    margins = [win] * int(good) + [-loss] * int(size - good)
    return [mean(*((min(seen), 1) for seen in combinations(margins, looks))) for looks in (1, 2)]


FORMULAS = {
    "01-counting": {
        "menu": lambda s, m, p: [s * m * p, m * (s + p)],
        "shelf": lambda n, h, a: [share(n, h, a), share(n + h, a)],
        "spinners": lambda _a, m, _b, n, t: [chance(x + y <= t for x in upto(m) for y in upto(n))],
        "languages": lambda n, f, s, both: [(f + s - both) / n, (n - f - s + both) / n],
        "lock": lambda k, _one, n, _three: [n**k, 1 - (1 - 1 / n) ** k],
        "cloakroom": lambda _one, n, a, b: [chance(x % a == 0 or x % b == 0 for x in upto(n))],
    },
    "02-permutations-and-combinations": {
        "race": lambda n, k: [perm(int(n), int(k))],
        "pizza": lambda n, k: [choose(n, k), choose(n, k) * k / n],
        "flags": lambda r, w, b: [choose(r + w + b, r) * choose(w + b, w)],
        "committee": lambda t, p, k: [
            choose(t, 2) * choose(p, k - 2),
            hypergeom.pmf(2, int(t + p), int(t), int(k)),
            hypergeom.sf(0, int(t + p), int(t), int(k)),
        ],
        "lift": lambda k, n: [1 - perm(int(n), int(k)) / n**k],
        "batteries": lambda n, flat, k: [hypergeom.cdf(1, int(n), int(flat), int(k))],
        "photograph": lambda a, c: [(a + 1) / choose(a + c, c)],
    },
    "03-conditional-probability": {
        "travel": lambda a, b, c, _d: [share(a, b), share(a, c)],
        "bakery": lambda bread, both: [both / bread],
        "socks": lambda b, g: [share(b - 1, g), share(b, g) * share(b - 1, g)],
        "bus": lambda w, a, b: [w * a + (1 - w) * b, share(w * a, (1 - w) * b)],
        "cattle": lambda ill, a, b: [share(ill * a, (1 - ill) * b)],
        "kilns": lambda g, a, w, b, e, c: [share(w * b, g * a, e * c)],
        "pens": lambda r, g, red, _green: [share(r * (red + 1), g * red)],
    },
    "04-independence": {
        "journey": lambda a, b: [a * b, 1 - (1 - a) * (1 - b)],
        "pets": lambda cat, dog, both: [both / dog == cat],
        "tiles": lambda v, c: [share(c, v) ** 3, choose(c, 3) / choose(v + c, 3)],
        "flood": lambda p, n, _dry: [1 - (1 - p) ** n, p],
        "seedlings": lambda a, b, c, d: [share(a + c, b + d), a * d == b * c],
        "archers": lambda a, b: [a + b - 2 * a * b],
        "pumps": lambda power, a, b: [power * (1 - (1 - a) * (1 - b))],
    },
    "05-expected-value": {
        "stall": lambda poor, good, wet: [mean((poor, wet), (good, 1 - wet))],
        "cars": lambda _0, _1, _2, _3, *houses: [mean(*enumerate(houses))],
        "plumber": lambda a, b, c, fee, rate, jobs: [
            a + 2 * b + 4 * c,
            mean((fee + rate, a), (fee + 2 * rate, b), (fee + 4 * rate, c)),
            jobs * (a + 2 * b + 4 * c),
        ],
        "insurance": lambda premium, p, value, q, repair: [premium - p * value - q * repair],
        "quiz": lambda n, right, wrong: [
            mean((right, 1), (-wrong, n - 1)),
            right > wrong * (n - 1),
        ],
        "raffle": lambda n, price, k, voucher: [n * price - k * voucher],
        "samples": lambda n, p: [mean((1, (1 - p) ** n), (n + 1, 1 - (1 - p) ** n))],
    },
    "06-random-variables": {
        "rooms": rooms,
        "delivery": lambda usual, slow, p: [(slow - usual) * sqrt(p * (1 - p))],
        "taxi": lambda miles, spread, fee, rate: [fee + rate * miles, rate * spread],
        "higher": lambda _one, n, x: [chance(max(a, b) == x for a in upto(n) for b in upto(n))],
        "commute": lambda a, b: [sqrt(a * a + b * b)],
        "tables": lambda a, b, c, n: [
            variance((2, a), (4, b), (6, c)),
            sqrt(n * variance((2, a), (4, b), (6, c))),
        ],
        "keys": keys,
    },
    "07-binomial-and-waiting": {
        "seeds": lambda n, p, k: [p**n, binomial(n, p).pmf(int(k))],
        "survey": lambda n, p: [binomial(n, p).mean(), binomial(n, p).std()],
        "eggs": lambda n, p: [binomial(n, p).sf(1)],
        "calls": lambda p, k, more: [1 / p, (1 - p) ** (k - 1) * p, (1 - p) ** more],
        "otter": lambda p, gone, left: [1 - (1 - p) ** (gone + left) / (1 - p) ** gone],
        "minibus": lambda seats, sold, p: [binomial(sold, p).sf(int(seats))],
        "donors": lambda r, p, n: [nbinom.pmf(int(n - r), int(r), float(p))],
    },
    "08-poisson": {
        "lifeboat": lambda rate, k: [exp(-rate), counts(rate).pmf(int(k))],
        "misprints": lambda rate, pages: [counts(rate * pages).std(), counts(rate * pages).cdf(2)],
        "meteors": lambda hourly, minutes: [counts(hourly * minutes / 60).sf(1)],
        "bottles": lambda n, _one, m, k: [counts(n / m).pmf(int(k))],
        "bridge": lambda a, b, k: [
            sum(counts(a).pmf(cars) * counts(b).pmf(int(k) - cars) for cars in range(int(k) + 1))
        ],
        "cakes": lambda rate, k, risk: [counts(rate).sf(int(k)), counts(rate).sf(int(k)) < risk],
        "cloth": lambda old, a, b: [share(old * counts(a).pmf(2), (1 - old) * counts(b).pmf(2))],
    },
    "09-continuous-and-normal": {
        "tram": lambda gap, t, so_far, _t: [1 - t / gap, (gap - t) / (gap - so_far)],
        "tank": lambda _zero, most, some: [2 / most, (some / most) ** 2],
        "helpline": lambda m, t, _so_far, more: [1 - exp(-t / m), exp(-more / m)],
        "apples": lambda m, s, x: [(x - m) / s, 1 - below(x, m, s)],
        "bolts": lambda m, s, low, high: [below(high, m, s) - below(low, m, s)],
        "marks": lambda m, s, top: [norm.isf(float(top), float(m), float(s))],
        "flour": lambda s, short: [-s * norm.ppf(float(short))],
        "relay": lambda m, s, n, t, x: [below(x, m + n, sqrt(s * s + t * t))],
    },
    "10-large-numbers": {
        "baskets": lambda s, n: [sqrt(s * s / n), sqrt(s * s * n)],
        "readings": lambda s, error: [next(n for n in upto(1000) if s * s / n <= error**2)],
        "appointments": lambda m, s, n, x: [1 - below(x, m, s / sqrt(n))],
        "luggage": lambda n, m, s, x: [below(x, n * m, s * sqrt(n))],
        "batteries": lambda n, m, s, _level, z, claim: [
            z * s / sqrt(n),
            abs(claim - m) * sqrt(n) / s < z,
        ],
        "poll": lambda n, p, _one, _zero: [binomial(n, p).std() / n],
        "intervals": lambda n, level: [1 - level**n],
    },
    "11-is-it-rigged": {
        "tasting": lambda n, cups, k: [binomial(n, 1 / cups).sf(int(k) - 1)],
        "cereal": lambda _one, m, n, level: [
            binomial(n, 1 / m).cdf(1),
            binomial(n, 1 / m).cdf(1) < level,
        ],
        "doors": doors,
        "inspection": lambda p, n, real: [binomial(n, p).sf(1), binomial(n, real).sf(1)],
        "foods": lambda n, level: [1 - (1 - level) ** n],
        "cartons": lambda m, s, n, x: [below(x, m, s / sqrt(n))],
        "scales": lambda rigged, level, power: [share((1 - rigged) * level, rigged * power)],
    },
    "12-design-a-machine": {
        "jackpot": lambda n, a, b, c: [a * b * c / n**3],
        "scratchcard": lambda cost, a, p, b, q, c, r: [p + q + r, (a * p + b * q + c * r) / cost],
        "pay-table": lambda b, p, n, high, low: [
            (b**3 + p**3) / (b + p + n) ** 3,
            (high * b**3 + low * p**3) / (b + p + n) ** 3,
        ],
        "more-stars": lambda n, k, more: [((k + more) * n / (n + more) / k) ** 3],
        "target": lambda now, jackpot, _one, n, wanted: [(wanted - (now - jackpot / n)) * n],
        "bandit": lambda machine: [
            over_pulls(machine, lambda symbols, prize: prize * (symbols == ("BAR",) * 3)),
            over_pulls(machine, lambda _, prize: prize > 0),
        ],
    },
    "13-ruin-and-betting-systems": {
        "edge": lambda n, wins, stake, spins: [spins * stake * (1 - 2 * wins / n)],
        "system": lambda edge, start, staked: [start - edge * staked],
        "walk": lambda p, n, ahead: [
            sum(binomial(n, p).pmf(wins) for wins in upto(n) if wins - (n - wins) == ahead)
        ],
        "martingale": martingale,
        "fare": lambda has, _needs, p, stake, later: [
            reaches_the_goal(p, int(has / stake), lambda _: 1),
            reaches_the_goal(p, int(later / stake), lambda at: min(at, 4 - at)),
        ],
        "growth": lambda start, f, wins, losses: [start * (1 + f) ** wins * (1 - f) ** losses],
    },
    "14-nudge-and-hold": {
        "hold": lambda cost, k, n, prize: [prize * k / n - cost, prize * k / n > cost],
        "envelopes": lambda _empty, m, a, n, b: [mean((a, m), (b, n))],
        "repair": lambda _spent, broken, cost, p, sound: [p * (sound - broken) - cost],
        "nudge": lambda _one, n, cost, prize: [prize / n - cost, (prize - cost) / n],
        "second-spin": lambda _one, n, unit: [
            mean(*((unit * max(first, (n + 1) / 2), 1) for first in upto(n)))
        ],
        "survey": lambda p, gain, loss: [p * gain - max(0, p * gain - (1 - p) * loss)],
        "bandit": lambda machine: [
            over_pulls(machine, lambda _, prize: prize - 1, held)
            for held in [("PLUM", "PLUM"), ("CHERRY",)]
        ],
    },
    "15-near-misses": {
        "hidden": lambda _shown, n, on, up, down: [(up + down) / n, share(on, up, down)],
        "looks": lambda shown, weight, hidden: [(hidden / weight / shown) ** 3],
        "teaser": lambda n, early, last: [early**2 * (n - last) / n**3, last / n],
        "lights": lambda stake, a, p, b, q, c, r: [share(p, q, r), a * p + b * q + c * r - stake],
        "evening": lambda _one, m, n: [binomial(n, 1 / m).sf(1)],
        "lottery": lambda k, n: [hypergeom.pmf(int(k) - 1, int(n), int(k), int(k)) * choose(n, k)],
    },
    "16-free-spins": {
        "award": lambda stars, n, award: [award * (stars / n) ** 3],
        "replay": lambda minutes, p: [minutes * series(p)],
        "outbreak": lambda cases, _zero, m, step: [cases * m**step, cases * series(m)],
        "endless": lambda a, p, b, q: [a * p + b * q, a * p + b * q < 1],
        "worth": lambda prize, times, award, _one, n: [
            times * prize * series(award / n),
            prize + times * prize * (series(award / n) - 1),
        ],
        "bursting-die": lambda _one, n, dice: [dice * (n + 1) / 2 * series(1 / n)],
    },
    "17-skill-against-luck": {
        "replies": replies,
        "minimax": lambda *scores: [
            max(map(min, scores[::2], scores[1::2])),
            max(sum(scores[at : at + 2]) / 2 for at in (0, 2, 4)),
        ],
        "match": lambda p, n: [binomial(n, p).cdf(int(n // 2))],
        "simulation": lambda s, n: [sqrt(s * s / n)],
        "serve": lambda a, b, c, d: [a * b > c * d, mean((b, a), (c * d, 1 - a))],
        "expert": lambda e, p, q, n: [share(e * p ** (n - 1) * (1 - p), (1 - e) * q**n)],
    },
}
