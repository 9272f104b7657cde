"""Seeded random set-ups, against a list of every ordered result."""

import math
import random
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import permutations, product

import pytest

import slotwidget as sw

COLOURS = ("Red", "Blue")
ITEMS = list(product(COLOURS, (1, 2, 3)))
KINDS = {
    "Red": lambda colour, value: colour == "Red",
    "2": lambda colour, value: value == 2,
    "odd": lambda colour, value: value % 2 == 1,
    "prime": lambda colour, value: value in (2, 3),
    "1..2": lambda colour, value: value <= 2,
    "Blue/3": lambda colour, value: colour == "Blue" or value == 3,
    "(Red and not 1)": lambda colour, value: colour == "Red" and value != 1,
}


def random_bag(rng):
    return [("Red", 1), ("Blue", 2), (rng.choice(COLOURS), 3), rng.choice(ITEMS)]


def written(bag):
    return ", ".join(f"{colour} {value}: {n}" for (colour, value), n in Counter(bag).items())


def without(bag, taken):
    return list((Counter(bag) - Counter(taken)).elements())


def draws(bag, size, replace):
    rows = list(product(bag, repeat=size) if replace else permutations(bag, size))
    return [(row, Fraction(count, len(rows))) for row, count in Counter(rows).items()]


def random_setup(rng):
    """Some text, and the chance of each pair of draws that it can give."""
    one, two = random_bag(rng), random_bag(rng)
    size, replaces = rng.randint(1, 3), [rng.random() < 0.4 for _ in range(2)]
    bags = {
        "other": lambda first: two,
        "other + first": lambda first: [*two, *first],
        "other + urn - first": lambda first: without(two + one, first),
        "other - first + urn": lambda first: without(two, first) + one,
        "urn if first 1 is Red else other": lambda first: one if first[0][0] == "Red" else two,
    }
    if size < 3:
        bags["urn - first"] = lambda first: without(one, first)
    sizes = {
        "1": lambda first: 1,
        "2": lambda first: 2,
        "K": lambda first: 1 if first[0][1] == 1 else 2,
    }
    bag, later_size = rng.choice(list(bags)), rng.choice(list(sizes))
    how = [" with replacement" if each else "" for each in replaces]
    text = f"""
        urn = {written(one)}; other = {written(two)}; shade = Red/Blue
        first = draw {size} from urn{how[0]}
        K = 1 if first 1 is 1 else 2
        second = draw {later_size} from {bag}{how[1]}
        both = first + second
    """
    results = []
    for first, chance in draws(one, size, replaces[0]):
        for second, later in draws(bags[bag](first), sizes[later_size](first), replaces[1]):
            results.append(
                ({"first": first, "second": second, "both": first + second}, chance * later)
            )
    return text, results


def random_term(rng):
    """The text of a number, and a function that gives it from the draws."""
    name, kind = rng.choice(["first", "second", "both"]), rng.choice(list(KINDS))

    def marks(row):
        return [KINDS[kind](*item) for item in row]

    def values(row):
        return [value for _, value in row]

    def colours(row):
        return [colour for colour, _ in row]

    terms = {
        f"count({kind} in {name})": lambda row: sum(marks(row)),
        f"(at least two {kind} in {name})": lambda row: sum(marks(row)) >= 2,
        f"(all {kind} in {name})": lambda row: all(marks(row)),
        f"(no {kind} in {name})": lambda row: not any(marks(row)),
        f"({name} 1 is {kind})": lambda row: marks(row)[0],
        f"(both 2 is {kind})": None,
        f"{name} 1": lambda row: values(row)[0],
        f"sum({name})": lambda row: sum(values(row)),
        f"product({name})": lambda row: math.prod(values(row)),
        f"max({name})": lambda row: max(values(row)),
        f"min({name})": lambda row: min(values(row)),
        f"different({name})": lambda row: len(set(row)),
        f"different(shade in {name})": lambda row: len(set(colours(row))),
        f"different(1/Blue in {name})": lambda row: (1 in values(row)) + ("Blue" in colours(row)),
        f"most({name})": lambda row: max(Counter(row).values()),
        f"most(shade in {name})": lambda row: max(Counter(colours(row)).values()),
        f"(0 if no {kind} in {name} else position({kind} in {name}))": lambda row: (
            marks(row).index(True) + 1 if any(marks(row)) else 0
        ),
    }
    text = rng.choice(list(terms))
    if terms[text] is None:
        return text, lambda drawn: int(marks(drawn["both"])[1])
    return text, lambda drawn: int(terms[text](drawn[name]))


@pytest.mark.parametrize("seed", range(40))
def test_a_joint_distribution_is_that_of_the_listed_results(seed):
    rng = random.Random(seed)
    text, results = random_setup(rng)
    for _ in range(3):
        (x_text, x), (y_text, y) = random_term(rng), random_term(rng)
        expected = defaultdict(Fraction)
        for drawn, chance in results:
            expected[x(drawn), y(drawn)] += chance
        question = f"0 + {x_text}, 0 + {y_text}"
        assert sw.ask(text, question).distribution == expected, (text, question)


@pytest.mark.parametrize("seed", range(40, 60))
def test_playing_settles_on_the_mean_of_the_listed_results(seed):
    rng = random.Random(seed)
    text, results = random_setup(rng)
    (x_text, x), (y_text, y) = random_term(rng), random_term(rng)
    mean = sum(x(drawn) * y(drawn) * chance for drawn, chance in results)
    square = sum((x(drawn) * y(drawn)) ** 2 * chance for drawn, chance in results)
    trial = sw.estimate(text, f"E({x_text} * {y_text})", pulls=2000, seed=seed)
    assert abs(trial.value - mean) <= 4.5 * math.sqrt((square - mean**2) / 2000)


@pytest.mark.parametrize(
    "problem",
    [
        "draw 5 from deck; P(most(rank) = 2)",
        "pack = draw all from deck; E(position(Ace))",
        "days = draw 23 from 1..365 with replacement; P(different(days) < 23)",
        "P(ill) = 2%; P(pos | ill) = 98%; P(pos | not ill) = 26%; P(ill | pos)",
        "X ~ A: 25%, B: 75%; P(bad | X is A) = 50%; P(bad | X is B) = 10%; P(X is A | bad)",
        "N ~ Poisson(4); X ~ Binomial(N, 0.3); P(X = 1)",
        "X ~ NegativeBinomial(3, 1/6); Y ~ Geometric(0.2); E(X + Y)",
        "X ~ Hypergeometric(50, 20, 5); E(X)",
        "X ~ Normal(170, sd=8); P(mean(X, 16) > 173)",
        "X ~ Poisson(2); E(total(X, 5))",
        "X ~ Exponential(mean=5); E(X | X > 3)",
        "X ~ Uniform(2, 5); Var(X)",
    ],
)
def test_a_simulation_settles_on_the_exact_answer(problem):
    answer = sw.ask(problem)
    trial = answer.simulate(4000, seed=1)
    assert abs(trial.value - answer.value) < 4 * trial.standard_error
