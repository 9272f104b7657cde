"""The working of totals and waits."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby
from operator import itemgetter
from typing import Any

from slotwidget.common.formatting import equals, factor, written
from slotwidget.common.wording import counted
from slotwidget.questions.polynomial import Unknown
from slotwidget.questions.terms import Measure, Repeat, Term, joined
from slotwidget.questions.working.tutor import Tutor, number

_MOST_TERMS = 4


def one_pull(tutor: Tutor, repeat: Repeat) -> Iterator[str]:
    """What each pull of a run brings."""
    each, pulls = repeat.each, counted(repeat.pulls, f"independent {tutor.pull}")
    if each.kind != "event":
        mean, variance = (_of_one(tutor, each, name) for name in ("E", "Var"))
        yield (
            f"On one {tutor.pull}, {tutor.phrase(each)} has mean {written(mean)} and variance "
            f"{written(variance)}."
        )
        return
    space = tutor.solver.space(each)
    yield (
        f"In {number(tutor.ways(each, space))} of the {number(space.total)} equally likely results "
        f"of one {tutor.pull}, {tutor.clause(each)}. So p = {written(tutor.chance(each))}."
    )
    if repeat.how == "wait":
        yield (
            f"Each {tutor.pull} is independent of those before, so the wait is geometric: "
            f"it is longer than k with chance (1 − p)^k."
        )
    else:
        yield f"The number of times that it happens in {pulls} is binomial."


def chance_in_a_run(tutor: Tutor, repeat: Repeat, event: Term, given: Term | None) -> Iterator[str]:
    if given is None:
        yield _sum_of_terms(tutor, repeat, event)
        return
    both = joined("and", event, given)
    yield f"First the condition. {_sum_of_terms(tutor, repeat, given)}"
    yield f"Then the event and the condition together. {_sum_of_terms(tutor, repeat, both)}"
    parts = f"{factor(tutor.chance(both))} ÷ {factor(tutor.chance(given))}"
    result = equals(tutor.chance(event, given))
    yield f"A conditional chance is that of both over that of the condition: {parts} {result}."


def moment_of_a_run(tutor: Tutor, measure: Measure, repeat: Repeat) -> str:
    """For a mean or a variance of just the total or the wait."""
    name, n = "E" if measure.name == "E" else "Var", f"{repeat.pulls:,}"
    mean, of_one = (_of_one(tutor, repeat.each, each) for each in ("E", name))
    p, q, one = factor(mean), factor(1 - mean), factor(of_one)
    if repeat.each.kind == "event" and name == "Var":
        one = f"{p} × {q}"
    rules = {
        ("wait", "E"): f"Its mean is 1 ÷ p = 1 ÷ {p}",
        ("wait", "Var"): f"Its variance is (1 − p) ÷ p^2 = {q} ÷ {p}^2",
        ("total", "E"): f"Expected values add: {n} × {one}",
        ("total", "Var"): f"Variances add, as each {tutor.pull} is independent: {n} × {one}",
        ("mean", "E"): f"Expected values add, and a mean divides by {n}: {n} × {one} ÷ {n}",
        ("mean", "Var"): f"A mean of {n} has the variance of one, divided by {n}: {one} ÷ {n}",
    }
    return f"{rules[repeat.how, name]} {equals(tutor.also(measure, name, repeat))}."


def every_value(tutor: Tutor, repeat: Repeat) -> str:
    """Where the chance of each total or wait comes from."""
    if repeat.how == "wait":
        return "A wait of k is k − 1 misses and then a hit, with chance (1 − p)^(k − 1) × p."
    if repeat.each.kind == "event":
        n = repeat.pulls
        return f"The binomial term for k times is C({n}, k) × p^k × (1 − p)^({n} − k)."
    return f"Adding one {tutor.pull} at a time gives the chance of every {repeat.how}."


def _of_one(tutor: Tutor, each: Term, name: str) -> Fraction:
    value: Fraction = tutor.solver.value(Measure("number", each.span, name, (each,)))
    return value


def _sum_of_terms(tutor: Tutor, repeat: Repeat, event: Term) -> str:
    result = equals(tutor.chance(event))
    if repeat.each.kind == "event":
        space, p = tutor.solver.space(event, repeat), tutor.chance(repeat.each)
        meets = map(bool, tutor.solver.values(event, space, strict=False))
        rows = list(zip(space.columns[repeat], meets, strict=True))
        if terms := _geometric(rows, p) if repeat.how == "wait" else _binomials(repeat, rows, p):
            return f"{terms} {result}."
    summed = f"Add those where {tutor.clause(event)}: the sum {result}."
    return f"{every_value(tutor, repeat)} {summed}"


def _binomials(repeat: Repeat, rows: list[tuple[Any, bool]], p: Fraction) -> str:
    """The terms to add or to take from 1, if they are few."""
    n, scale = repeat.pulls, repeat.pulls if repeat.how == "mean" else 1
    met, unmet = (
        [int(value * scale) for value, meets in rows if meets is side] for side in (True, False)
    )
    is_whole = len(rows) == n + 1  # a long run leaves its far tails out
    if is_whole and 0 < len(unmet) < min(len(met), _MOST_TERMS + 1):
        terms = " − ".join(_binomial(n, k, p) for k in unmet)
        return f"The complement has fewer binomial terms: 1 − {terms}"
    if 0 < len(met) <= _MOST_TERMS and (is_whole or not (rows[0][1] or rows[-1][1])):
        terms = " + ".join(_binomial(n, k, p) for k in met)
        return f"The binomial term{'s give' if len(met) > 1 else ' is'} {terms}"
    return ""


def _binomial(n: int, k: int, p: Fraction) -> str:
    powers = [
        factor(base) + f"^{power}" * (power > 1)
        for base, power in ((p, k), (1 - p, n - k))
        if power
    ]
    return " × ".join([f"C({n}, {k})"] * (0 < k < n) + powers)


def _geometric(rows: list[tuple[Any, bool]], p: Fraction) -> str:
    def longer_than(pulls: int) -> str:
        return factor(1 - p) + f"^{pulls}" * (pulls > 1) if pulls else "1"

    terms, passed = [], 0
    for meets, group in groupby(rows, itemgetter(1)):
        waits = [wait for wait, _ in group]
        if meets and isinstance(waits[-1], Unknown):
            terms.append(longer_than(passed))
        elif meets and len(waits) == 1:
            terms.append(f"{longer_than(passed)} × {factor(p)}".removeprefix("1 × "))
        elif meets:
            terms.append(f"{longer_than(passed)} − {longer_than(passed + len(waits))}")
        passed += len(waits)
    terms[_MOST_TERMS:] = ["…"] * (len(terms) > _MOST_TERMS)
    return f"The chance is {' + '.join(terms)}" if terms else ""
