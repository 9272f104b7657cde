"""The chance of an event about a named distribution: a sum of its terms, or an area."""

import math
from collections.abc import Callable, Mapping
from functools import partial
from itertools import takewhile
from statistics import NormalDist
from typing import cast

from slotwidget.common.exact_numbers import Number, ratio
from slotwidget.common.formatting import rounded
from slotwidget.common.pen import Pen
from slotwidget.common.wording import listed
from slotwidget.questions.arithmetic import RELATIONS, calculate
from slotwidget.questions.laws import Normal
from slotwidget.questions.polynomial import Polynomial, is_continuous
from slotwidget.questions.structure import NamedDistribution, Urn
from slotwidget.questions.terms import Operation, Repeat, Term, leaves, measure_of, operands
from slotwidget.questions.working.derivation import Case, Derivation, add_up, agree
from slotwidget.questions.working.selections import in_any_order
from slotwidget.questions.working.tutor import Tutor

_LAST_Z_IN_A_TABLE = 3.5
_TERMS = {
    "Binomial": "C(n, k) × p^k × (1 − p)^(n − k)",
    "Bernoulli": "p for 1, and 1 − p for 0",
    "Geometric": "(1 − p)^(k − 1) × p",
    "NegativeBinomial": "C(k − 1, r − 1) × p^r × (1 − p)^(k − r)",
    "Hypergeometric": "C(good, k) × C(the rest, draws − k) ÷ C(population, draws)",
    "Poisson": "exp(−rate) × rate^k ÷ k!",
}


def by_distribution(tutor: Tutor, event: Term) -> Derivation | None:
    variables = leaves(event)
    named = tutor.distribution_of(variables[0]) if len(variables) == 1 else None
    if named and named.name in _TERMS:
        return _by_terms(tutor, event, variables[0], named)
    quantity = variables[0] if len(variables) == 1 else _compared(event)
    if quantity is None or not tutor.structure.distributions:
        return None
    if named is None and (poisson := _as_a_poisson(tutor, quantity)):
        return _by_terms(tutor, event, quantity, poisson, "Independent Poisson counts add, so ")
    stretches = _stretches(tutor, event, quantity)
    if not stretches:
        return _at_one_value(tutor, event, quantity)
    if is_normal(tutor, quantity):
        return _by_standardising(tutor, event, quantity, stretches)
    return _by_area(tutor, event, quantity, named, stretches) if named else None


def is_normal(tutor: Tutor, quantity: Term) -> bool:
    space = tutor.solver.space(quantity)
    cell = tutor.solver.values(quantity, space)[0]
    if space.size > 1 or not (isinstance(cell, Polynomial) and cell.is_linear):
        return False
    return all(isinstance(unknown.law, Normal) for unknown in cell.unknowns)


def introduction(tutor: Tutor, term: Term, named: NamedDistribution, why: str = "") -> str:
    """A sentence that names a term's distribution, after any clause that says why it has it."""
    values = listed(f"{name} = {tutor.number(value)}" for name, value in named.parameters.items())
    subject = tutor.phrase(term)
    opening = why or ("" if subject[0].isupper() else "Here ")
    return f"{opening}{subject} is {named.name}, with {values}."


def chance_of_any_value(tutor: Tutor, count: Term) -> list[str]:
    """The steps that give a named count's formula and try it on its likeliest value, or none."""
    named = tutor.distribution_of(count)
    if named is None or named.name not in _TERMS:
        return []
    chances = cast(dict[int, Number], tutor.solver.distribution(measure_of("", count)))
    k = max(chances, key=chances.__getitem__)
    worked = tutor.equation(partial(_term, named=named, k=k), chances[k])
    return [
        f"{introduction(tutor, count, named)} The chance of k is {_TERMS[named.name]}.",
        f"For example, k = {k:,} gives {worked}.",
    ]


def _by_terms(
    tutor: Tutor, event: Term, count: Term, named: NamedDistribution, why: str = ""
) -> Derivation | None:
    cases = [
        Case(f"For k = {k:,}", partial(_term, named=named, k=k), chance, happens)
        for k, chance, happens in tutor.whole_values(count, event)
    ]
    opening = introduction(tutor, count, named, why)
    if named.name == "Geometric" and (tail := _by_misses(tutor, event, named, cases)):
        return Derivation(f"{opening} {tail.hint}", [opening, *tail.steps])
    return add_up(tutor, event, f"{opening} The chance of k is {_TERMS[named.name]}.", cases)


def _by_misses(
    tutor: Tutor, event: Term, named: NamedDistribution, cases: list[Case]
) -> Derivation | None:
    """A wait of more than k, or of at most k."""
    miss, chance = 1 - named.parameters["p"], tutor.solver.chance(event)
    first_stretch = takewhile(lambda case: case.happens == cases[0].happens, cases)
    k = len(list(first_stretch))
    if k < 2:
        return None
    rule = f"The wait is longer than {k:,} exactly when the first {k:,} all miss."
    if agree(miss**k, chance):
        worked = tutor.equation(lambda pen: pen.power(miss, k), chance)
    elif agree(1 - miss**k, chance):
        worked = tutor.equation(lambda pen: f"1 − {pen.power(miss, k)}", chance)
    else:
        return None
    return Derivation(rule, [rule, f"So the chance is {worked}."])


def _term(pen: Pen, named: NamedDistribution, k: int) -> str:
    given = named.parameters
    if named.name == "Poisson":
        return f"exp(−{pen.number(given['rate'])}) × {pen.factor(given['rate'])}^{k} ÷ {k}!"
    if named.name == "Hypergeometric":
        population, good, draws = map(int, given.values())
        urn = Urn({"": population}, draws, replace=False)
        return in_any_order(pen, urn, [good, population - good], [k, draws - k])
    p = given["p"]
    if named.name in ("Binomial", "Bernoulli"):
        n = int(given.get("n", 1))
        places, chosen, hits, misses = n, k, k, n - k
    else:
        r = int(given.get("r", 1))
        places, chosen, hits, misses = k - 1, r - 1, r, k - r  # the last trial is a hit
    if hits + misses == 1:  # a lone factor needs no brackets
        return pen.number(p if hits else 1 - p)
    factors = [f"C({places}, {chosen})"] if 0 < chosen < places else []
    factors += [pen.power(base, times) for base, times in ((p, hits), (1 - p, misses)) if times]
    return " × ".join(factors) or "1"


def _compared(event: Term) -> Term | None:
    """The one quantity that an event compares with numbers. For X > Y, that is X − Y."""
    quantities: set[Term] = set()
    for part in event.walk():
        random = [side for side in operands(part, *RELATIONS) if leaves(side)]
        if len(random) == 2:
            quantities.add(Operation("number", part.span, "-", tuple(random)))
        else:
            quantities.update(random)
    return quantities.pop() if len(quantities) == 1 else None


def _as_a_poisson(tutor: Tutor, total: Term) -> NamedDistribution | None:
    if isinstance(total, Repeat):
        each = _as_a_poisson(tutor, total.each) if total.how == "total" else None
        return each and each._replace(parameters={"rate": total.trials * each.parameters["rate"]})
    parts = [part for part in total.walk() if not operands(part, "+")]
    named = [tutor.distribution_of(part) for part in parts]
    poissons = [each for each in named if each and each.name == "Poisson"]
    if len(poissons) < len(parts) or len(set(parts)) < len(parts):
        return None
    return poissons[0]._replace(parameters={"rate": sum(x.parameters["rate"] for x in poissons)})


def _stretches(tutor: Tutor, event: Term, quantity: Term) -> list[tuple[Number, Number]]:
    """The ranges of a continuous quantity in which an event happens."""
    space = tutor.solver.space(event, quantity)
    met = space.where(tutor.solver.values_or_none(event, space))
    cells = [x for x in tutor.solver.values(quantity, met) if isinstance(x, Polynomial)]
    if len(cells) < met.size or not all(map(is_continuous, cells)):
        return []
    stretches: list[tuple[Number, Number]] = []
    for low, high in sorted(cell.bounds() for cell in cells):
        if stretches and calculate("=", (stretches[-1][1], low)):
            low = stretches.pop()[0]
        stretches.append((low, high))
    return stretches


def _at_one_value(tutor: Tutor, event: Term, quantity: Term) -> Derivation | None:
    cells = tutor.solver.values(quantity, tutor.solver.space(quantity))
    if not (operands(event, "=") and all(map(is_continuous, cells))) or tutor.solver.chance(event):
        return None
    hint = f"Here {tutor.phrase(quantity)} is continuous, so a chance is an area under its curve."
    return Derivation(hint, [hint, "A single value has no width, so its chance is 0."])


def _by_standardising(
    tutor: Tutor, event: Term, quantity: Term, stretches: list[tuple[Number, Number]]
) -> Derivation | None:
    mean, variance = (tutor.solver.number(measure_of(x, quantity)) for x in ("E", "Var"))
    sd = cast(Number, calculate("sqrt", (variance,)))  # which is exact if it can be
    zs = {end: ratio(end - mean, sd) for pair in stretches for end in pair if math.isfinite(end)}
    if not zs:
        return None
    name = tutor.phrase(quantity)
    steps = about_a_normal(tutor, quantity)
    if (mean, sd) == (0, 1):
        hint = f"Here {name} is standard normal, so look up Φ(z), the area to the left of z."
        return Derivation(hint, [*steps, _area_under_the_bell(tutor, event, stretches, zs)])

    def standardised(pen: Pen, end: Number) -> str:
        return f"({pen.number(end)} − {pen.factor(mean)}) ÷ {pen.factor(sd)}"

    for end, z in zs.items():
        worked = tutor.equation(partial(standardised, end=end), z)
        steps.append(f"Standardise {tutor.number(end)}: z = {worked}.")
    steps.append(_area_under_the_bell(tutor, event, stretches, zs))
    hint = f"Standardise {name}: take off its mean, and divide by its standard deviation."
    if not tutor.distribution_of(quantity):
        hint = f"Find the mean and the variance of {name}, which is normal. Then standardise it."
    return Derivation(hint, steps)


def about_a_normal(tutor: Tutor, quantity: Term) -> list[str]:
    """The steps to the mean and the standard deviation of a normal quantity."""
    mean, variance = (tutor.solver.number(measure_of(x, quantity)) for x in ("E", "Var"))
    sd, name = cast(Number, calculate("sqrt", (variance,))), tutor.phrase(quantity)
    opening = f"Here {name} is normal, with mean {tutor.number(mean)}"
    if tutor.distribution_of(quantity):
        return [f"{opening} and standard deviation {tutor.number(sd)}."]
    root = tutor.equation(lambda pen: f"√{pen.factor(variance)}", sd)
    return [
        f"{opening}.",
        *_to_the_variance(tutor, quantity, variance),
        f"Its standard deviation is {root}.",
    ]


def _to_the_variance(tutor: Tutor, quantity: Term, variance: Number) -> list[str]:
    """For a sample's total or mean, or a sum of multiples of named normals."""
    if isinstance(quantity, Repeat):
        one, n = tutor.solver.number(measure_of("Var", quantity.each)), f"{quantity.trials:,}"
        rule, sign = "Variances add", "×"
        if quantity.how == "mean":
            rule, sign = f"A mean of {n} has the variance of one, divided by {n}", "÷"
        return [f"{rule}: {tutor.equation(lambda pen: f'{pen.factor(one)} {sign} {n}', variance)}."]
    parts = []
    for leaf in leaves(quantity):
        if not tutor.distribution_of(leaf):
            return []
        own = measure_of("Var", leaf)
        of_one = tutor.solver.number(own)
        parts.append((ratio(tutor.related(own, "Cov", quantity, leaf), of_one), of_one))

    def formula(pen: Pen) -> str:
        return " + ".join(
            pen.number(of_one)
            if abs(times) == 1
            else f"{pen.power(times, 2)} × {pen.factor(of_one)}"
            for times, of_one in parts
        )

    rule = "Variances add, for a difference too" if len(parts) > 1 else "Find its variance"
    if any(abs(times) != 1 for times, _ in parts):
        rule += ". A multiple counts by its square"
    return [f"{rule}: {tutor.equation(formula, variance)}."]


def _area_under_the_bell(
    tutor: Tutor, event: Term, stretches: list[tuple[Number, Number]], zs: Mapping[Number, Number]
) -> str:
    """The last step for a normal chance. `zs` has the z of each finite end of a stretch."""

    def areas(left_of: Callable[[Number], str]) -> str:
        parts = []
        for low, high in stretches:
            below_high = left_of(zs[high]) if high in zs else "1"
            parts.append(f"{below_high} − {left_of(zs[low])}" if low in zs else below_high)
        return " + ".join(parts)

    def from_a_table(pen: Pen) -> str:
        return areas(lambda z: pen.number(NormalDist().cdf(float(z))))

    chance, formula = tutor.solver.chance(event), areas(lambda z: f"Φ({rounded(z)})")
    is_worth_a_table = " " in formula and all(
        math.fabs(z) <= _LAST_Z_IN_A_TABLE for z in zs.values()
    )
    worked = tutor.equation(from_a_table, chance) if is_worth_a_table else rounded(chance)
    return f"Φ(z) is the area to the left of z, so the chance is {formula} ≈ {worked}."


def _by_area(
    tutor: Tutor,
    event: Term,
    variable: Term,
    named: NamedDistribution,
    stretches: list[tuple[Number, Number]],
) -> Derivation:
    given = named.parameters
    if named.name == "Uniform":
        rule, area = "A range's chance is its share of the whole length.", _share_of_the_length
    else:
        exponent = "t ÷ mean" if "mean" in given else "rate × t"
        rule, area = f"It is above t with chance exp(−{exponent}).", _exponential_area
    hint = f"{introduction(tutor, variable, named)} {rule}"
    worked = tutor.equation(
        lambda pen: " + ".join(area(pen, given, low, high) for low, high in stretches),
        tutor.solver.chance(event),
    )
    return Derivation(hint, [hint, f"So the chance is {worked}."])


def _share_of_the_length(pen: Pen, given: Mapping[str, Number], low: Number, high: Number) -> str:
    whole = f"{pen.number(given['b'])} − {pen.factor(given['a'])}"
    return f"({pen.number(high)} − {pen.factor(low)}) ÷ ({whole})"


def _exponential_area(pen: Pen, given: Mapping[str, Number], low: Number, high: Number) -> str:
    def above(t: Number) -> str:
        if "mean" in given:
            return f"exp(−{pen.factor(t)} ÷ {pen.factor(given['mean'])})"
        return f"exp(−{pen.factor(given['rate'])} × {pen.factor(t)})"

    first = above(low) if low else "1"
    return f"{first} − {above(high)}" if math.isfinite(high) else first
