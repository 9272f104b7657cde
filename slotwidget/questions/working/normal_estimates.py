"""The normal approximation, as a check on a sum that has too many terms to do by hand."""

import math
from collections import Counter
from fractions import Fraction
from itertools import pairwise
from statistics import NormalDist

from slotwidget.common.exact_numbers import Exact
from slotwidget.common.formatting import rounded
from slotwidget.common.wording import listed
from slotwidget.questions.polynomial import Polynomial
from slotwidget.questions.terms import Aggregate, Count, Item, Repeat, Term, leaves, measure_of
from slotwidget.questions.working.derivation import MOST_CASES
from slotwidget.questions.working.tutor import Tutor

_MANY_TRIALS = 30
_CLOSE = 0.1  # of the smaller of a chance and its opposite


def normal_estimate(tutor: Tutor, event: Term) -> list[str]:
    """The steps for one range of a long sum's values, if the normal curve is close there."""
    variables = leaves(event)
    if len(variables) != 1 or not _is_a_long_sum(tutor, variables[0]):
        return []
    outcomes, tail_happens = _outcomes(tutor, event, variables[0])
    cuts = [Fraction(x + y, 2) for (x, was), (y, now) in pairwise(outcomes) if was != now]
    starts_met = bool(outcomes) and outcomes[0][1]
    if not (len(cuts) == 1 or (len(cuts) == 2 and not starts_met)):
        return []
    terms = Counter(happens for _, happens in outcomes)
    if any(terms[side] <= MOST_CASES for side in (True, False) if side != tail_happens):
        return []
    mean, sd = _mean_and_spread(tutor, variables[0])
    zs = [(cut - mean) / sd for cut in cuts]
    areas, names = [NormalDist().cdf(z) for z in zs], [f"Φ({rounded(z)})" for z in zs]
    if len(cuts) == 2:
        formula, estimate = f"{names[1]} − {names[0]}", areas[1] - areas[0]
    elif starts_met:
        formula, estimate = names[0], areas[0]
    else:
        formula, estimate = f"1 − {names[0]}", 1 - areas[0]
    chance = float(tutor.solver.chance(event))
    if abs(estimate - chance) >= _CLOSE * min(chance, 1 - chance):
        return []
    return [
        f"To check that by hand, use the normal curve with the same mean, {rounded(mean)}, and "
        f"standard deviation, {rounded(sd)}. Cut it halfway between values, at "
        f"{listed(rounded(cut, 7) for cut in cuts)}.",
        f"That estimates the chance as {formula} ≈ {rounded(estimate, 3)}.",
    ]


def _is_a_long_sum(tutor: Tutor, variable: Term) -> bool:
    if tutor.structure.counts_results or tutor.solver.experiment.hypotheses:
        return False
    if isinstance(variable, Repeat):
        return variable.how != "wait" and variable.trials >= _MANY_TRIALS
    if named := tutor.distribution_of(variable):
        size = {"Binomial": "n", "Poisson": "rate"}.get(named.name)
        return size is not None and named.parameters[size] >= _MANY_TRIALS
    adds = isinstance(variable, Count) or (
        isinstance(variable, Aggregate) and variable.how == "sum"
    )
    urn = tutor.urn_of(variable)
    return adds and urn is not None and urn.replace and urn.size >= _MANY_TRIALS


def _mean_and_spread(tutor: Tutor, variable: Term) -> tuple[float, float]:
    urn, items = tutor.urn_of(variable), 1
    if urn and isinstance(variable, Aggregate):  # one item is quicker than every sum
        variable, items = Item("number", variable.span, 0, None, variable.draw), urn.size
    mean, variance = (items * tutor.solver.number(measure_of(x, variable)) for x in ("E", "Var"))
    return float(mean), math.sqrt(variance)


def _outcomes(
    tutor: Tutor, event: Term, variable: Term
) -> tuple[list[tuple[Exact, bool]], bool | None]:
    """Each value in order, with whether the event then happens; and that for an endless tail."""
    space = tutor.solver.space(event)
    rows = zip(*(tutor.solver.values_or_none(x, space) for x in (variable, event)), strict=True)
    outcomes: set[tuple[Exact, bool]] = set()
    tail_happens = None
    for value, happens in rows:
        if isinstance(value, int | Fraction):
            outcomes.add((value, bool(happens)))
        elif isinstance(value, Polynomial) and tutor.distribution_of(variable):
            tail_happens = bool(happens)
            outcomes.add((int(value.bounds()[0]), tail_happens))
        else:
            return [], None
    return sorted(outcomes), tail_happens
