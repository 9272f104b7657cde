"""Named distributions against scipy.stats, and given probabilities against linear programming."""

import random
import re
from fractions import Fraction
from itertools import product

import pytest
from scipy import optimize, stats

import slotwidget as sw

# Each has some points to compare at, from one far tail to the other.
DISCRETE = [
    ("Bernoulli(0.3)", stats.bernoulli(0.3), [0, 1]),
    ("Binomial(40, 0.3)", stats.binom(40, 0.3), [0, 12, 39]),
    ("Binomial(20000, 0.013)", stats.binom(20000, 0.013), [40, 260, 700]),
    ("Geometric(0.15)", stats.geom(0.15), [1, 7, 900]),
    ("NegativeBinomial(5, 0.2)", stats.nbinom(5, 0.2, loc=5), [5, 25, 800]),
    ("Hypergeometric(500, 60, 40)", stats.hypergeom(500, 60, 40), [0, 5, 39]),
    ("Poisson(2.5)", stats.poisson(2.5), [0, 3, 90]),
    ("Poisson(800)", stats.poisson(800), [300, 800, 1400]),
]
CONTINUOUS = [
    ("Uniform(-2, 7)", stats.uniform(-2, 9), [-3, 0.5, 6.999]),
    ("Exponential(rate=0.4)", stats.expon(scale=2.5), [1e-12, 2, 900]),
    ("Exponential(mean=30)", stats.expon(scale=30), [1e-6, 45, 9000]),
    ("Normal(170, sd=8)", stats.norm(170, 8), [-60, 120, 171, 230, 400]),
    ("Normal(-1, var=0.25)", stats.norm(-1, 0.5), [-9, 0, 12]),
]


def agrees(setup, question, expected):
    return float(sw.ask(setup, question).value) == pytest.approx(expected, rel=1e-9, abs=0)


@pytest.mark.parametrize(("name", "law", "points"), DISCRETE + CONTINUOUS)
def test_tails_moments_and_quantiles(name, law, points):
    setup = f"X ~ {name}"
    for x in points:
        assert agrees(setup, f"P(X <= {x})", law.cdf(x)), x
        assert agrees(setup, f"P(X > {x})", law.sf(x)), x
    assert agrees(setup, "E(X)", law.mean())
    assert agrees(setup, "Var(X)", law.var())
    assert agrees(setup, "median(X)", law.median())
    for share in (1e-9, 0.025, 0.9, 0.99999):
        assert agrees(setup, f"quantile(X, {share})", law.ppf(share)), share


@pytest.mark.parametrize(("name", "law", "points"), DISCRETE)
def test_the_chance_of_one_value(name, law, points):
    for x in points:
        assert agrees(f"X ~ {name}", f"P(X = {x})", law.pmf(x)), x


NORMALS = "X ~ Normal(10, sd=3); Y ~ Normal(4, sd=2)"


@pytest.mark.parametrize(
    ("setup", "question", "expected"),
    [
        (NORMALS, "P(X > 70 | X > 67)", stats.norm.sf(20) / stats.norm.sf(19)),
        (NORMALS, "P(40 < X < 43)", stats.norm.sf(10) - stats.norm.sf(11)),
        (NORMALS, "P(abs(X - 10) > 6)", 2 * stats.norm.sf(2)),
        (NORMALS, "E(X | X > 13)", stats.truncnorm(1, 99, 10, 3).mean()),
        (NORMALS, "Var(X | 7 < X < 16)", stats.truncnorm(-1, 2, 10, 3).var()),
        (NORMALS, "P(X < 2 * Y - 30)", stats.norm(2, 5).cdf(-30)),
        (NORMALS, "P(total(X - Y, 13) > 100)", stats.norm(78, 13).sf(100)),
        (NORMALS, "quantile(mean(X, 9), 0.975)", stats.norm(10, 1).ppf(0.975)),
        ("X ~ Poisson(2); Y ~ Poisson(3)", "P(X + Y > 60)", stats.poisson(5).sf(60)),
        ("X ~ Poisson(2); Y ~ Poisson(3)", "P(X = 1 | X + Y = 4)", stats.binom(4, 0.4).pmf(1)),
        ("X ~ Poisson(2); Y ~ Poisson(3)", "P(X > Y)", stats.skellam(2, 3).sf(0)),
        ("X ~ Poisson(2)", "P(total(X, 50) <= 20)", stats.poisson(100).cdf(20)),
        ("N ~ Poisson(4); X ~ Binomial(N, 0.3)", "P(X = 2)", stats.poisson(1.2).pmf(2)),
    ],
)
def test_conditions_and_combinations(setup, question, expected):
    assert agrees(setup, question, expected)


REGIONS = list(product((True, False), repeat=3))
EVENTS = {
    "A": lambda a, b, c: a,
    "B": lambda a, b, c: b,
    "C'": lambda a, b, c: not c,
    "A and B": lambda a, b, c: a and b,
    "B or C": lambda a, b, c: b or c,
    "A and not C": lambda a, b, c: a and not c,
    "not B or A and C": lambda a, b, c: not b or (a and c),
}


def indicator(*events):
    return [int(all(EVENTS[event](*region) for event in events)) for region in REGIONS]


def random_chance(rng):
    """The text of a chance, and the regions above and below its fraction's line."""
    event, given = rng.sample(list(EVENTS), 2)
    if rng.random() < 0.5:
        return f"P({event})", indicator(event), indicator()
    return f"P({event} | {given})", indicator(event, given), indicator(given)


@pytest.mark.parametrize("seed", range(40))
def test_the_range_that_facts_allow_is_that_of_a_linear_program(seed):
    rng = random.Random(seed)
    weights = [rng.randint(1, 9) for _ in REGIONS]
    chances = [("P(A or B or C)", [int(any(region)) for region in REGIONS], indicator())]
    chances += [random_chance(rng) for _ in range(rng.randint(2, 9))]
    facts, equations = [], []
    for text, top, bottom in chances:
        above, below = (sum(w * x for w, x in zip(weights, y, strict=True)) for y in (top, bottom))
        facts.append(f"{text} = {Fraction(above, below)}")
        equations.append([t - above / below * b for t, b in zip(top, bottom, strict=True)])
    question, top, bottom = random_chance(rng)
    # Every equation is in proportions, so the condition's chance can be scaled to 1.
    program = {"A_eq": [*equations, bottom], "b_eq": [0] * len(equations) + [1]}
    least = optimize.linprog(top, **program).fun
    most = -optimize.linprog([-x for x in top], **program).fun
    if most - least < 1e-9:
        assert sw.ask("; ".join(facts), question).value == pytest.approx(most, abs=1e-9)
        return
    with pytest.raises(sw.SlotError, match="do not settle") as refusal:
        sw.ask("; ".join(facts), question)
    ends = re.search(r"from ([\d./]+) to ([\d./]*\d)", str(refusal.value)).groups()
    assert [float(Fraction(end)) for end in ends] == pytest.approx([least, most], abs=1e-3)
