"""Plain counting, to check the lessons against."""

from fractions import Fraction as F
from itertools import product
from math import comb, exp, factorial
from statistics import NormalDist

import numpy as np

import slotwidget as sw
from tests import brute

DIE = [F(face) for face in range(1, 7)]
DICE = list(product(DIE, repeat=2))
CLASSIC = sw.classic()
PULLS = {CLASSIC.window(stops)[0]: CLASSIC.prize(stops) for stops, _ in brute.windows(CLASSIC)}
WINS = [line for line, prize in PULLS.items() if prize]
SPINNER = [F(prize) for prize in (5, 3, 1, 1, 0, 0, 0, 0, 0, 0)]
PRIZES = brute.distribution(CLASSIC)
PHI = NormalDist().cdf
WIN, LOSS = F(18, 37), F(19, 37)  # on the wheel


def share(outcomes, event):
    outcomes = list(outcomes)
    return F(sum(bool(event(*outcome)) for outcome in outcomes), len(outcomes))


def binomial(n, p, counts):
    return sum(comb(n, k) * p**k * (1 - p) ** (n - k) for k in counts)


def poisson(rate, counts):
    return sum(exp(-rate) * rate**k / factorial(k) for k in counts)


def totals(pulls):
    """The chance of each total prize on the classic bandit."""
    one, chances = np.zeros(251), np.ones(1)
    one[list(PRIZES)] = list(PRIZES.values())
    for _ in range(pulls):
        chances = np.convolve(chances, one)
    return chances
