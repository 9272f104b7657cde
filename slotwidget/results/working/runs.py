"""The working of totals and waits."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby

from slotwidget.common.wording import counted
from slotwidget.questions.terms import Measure, Repeat, Term, joined
from slotwidget.questions.unknown import Unknown
from slotwidget.results.display.numbers import equals, factor, rounded, written
from slotwidget.results.working.tutor import Tutor, number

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
        yield f"The number of times in {pulls} is binomial."


def chance_in_a_run(tutor: Tutor, repeat: Repeat, event: Term, given: Term | None) -> Iterator[str]:
    if given is None:
        yield _sum_of_terms(tutor, repeat, event)
        return
    both = joined("and", event, given)
    yield f"First the condition. {_sum_of_terms(tutor, repeat, given)}"
    yield f"Then the event and the condition together. {_sum_of_terms(tutor, repeat, both)}"
    parts = f"{factor(tutor.chance(both))} ÷ {factor(tutor.chance(given))}"
    yield f"Divide by the chance of the condition: {parts} {equals(tutor.chance(event, given))}."


def moment_of_a_run(tutor: Tutor, measure: Measure, repeat: Repeat) -> Iterator[str]:
    """For a mean or a variance of just the total or the wait."""
    mean, variance = (_of_one(tutor, repeat.each, name) for name in ("E", "Var"))
    result, n = (
        equals(tutor.also(measure, "E" if measure.name == "E" else "Var", repeat)),
        f"{repeat.pulls:,}",
    )
    if repeat.how == "wait":
        spread = f"Its variance is (1 − p) ÷ p^2 = {factor(1 - mean)} ÷ {factor(mean)}^2"
        yield (
            f"{f'Its mean is 1 ÷ p = 1 ÷ {factor(mean)}' if measure.name == 'E' else spread} "
            f"{result}."
        )
    elif measure.name == "E":
        rule = (
            f"Expected values add: {n} × {factor(mean)}"
            if repeat.how == "total"
            else "A mean is expected to be what one is, so it"
        )
        yield f"{rule} {result}."
    elif repeat.how == "total":
        yield (
            f"Variances add, as each {tutor.pull} is independent: "
            f"{n} × {factor(variance)} {result}."
        )
    else:
        yield (
            f"A mean of {n} has the variance of one, divided by {n}: "
            f"{factor(variance)} ÷ {n} {result}."
        )


def _of_one(tutor: Tutor, each: Term, name: str) -> Fraction:
    value: Fraction = tutor.solver.value(Measure("number", each.span, name, (each,)))
    return value


def _sum_of_terms(tutor: Tutor, repeat: Repeat, event: Term) -> str:
    space, result = (
        tutor.solver.space(event, repeat) if repeat.how != "wait" else tutor.solver.space(event),
        equals(tutor.chance(event)),
    )
    rows = list(
        zip(
            space.columns.get(repeat, [0]),
            tutor.solver.values(event, space, strict=False),
            strict=False,
        )
    )
    if repeat.each.kind != "event":
        mean, spread = (
            tutor.solver.value(Measure("number", event.span, name, (repeat,)))
            for name in ("E", "SD")
        )
        return (
            f"Adding one {tutor.pull} at a time gives the chance of every {repeat.how}. "
            f"They centre on "
            f"{rounded(mean)}, with standard deviation {rounded(spread)}. Add the chances where "
            f"{tutor.clause(event)}: the sum {result}."
        )
    p = tutor.chance(repeat.each)
    if repeat.how == "wait":
        return f"{_geometric(rows, p)} {result}."
    scale = repeat.pulls if repeat.how == "mean" else 1
    met, unmet = (
        [int(value * scale) for value, meets in rows if bool(meets) is side]
        for side in (True, False)
    )
    is_listed = (
        len(rows) == repeat.pulls + 1 or not 0 < p < 1
    )  # a long run leaves its far tails out
    if is_listed and 0 < len(unmet) < min(len(met), _MOST_TERMS + 1):
        terms = " − ".join(_binomial(repeat.pulls, k, p) for k in unmet)
        return f"The complement has fewer binomial terms: 1 − {terms} {result}."
    if 0 < len(met) <= _MOST_TERMS:
        terms = " + ".join(_binomial(repeat.pulls, k, p) for k in met)
        return f"The binomial term{'s give' if len(met) > 1 else ' is'} {terms} {result}."
    term = f"C({repeat.pulls}, k) × p^k × (1 − p)^({repeat.pulls} − k)"
    return f"The binomial term for k times is {term}. Its sum over every k that will do {result}."


def _binomial(n: int, k: int, p: Fraction) -> str:
    powers = [
        factor(base) + f"^{power}" * (power > 1)
        for base, power in ((p, k), (1 - p, n - k))
        if power
    ]
    return " × ".join([f"C({n}, {k})"] * (0 < k < n) + powers)


def _geometric(rows: list[tuple[object, object]], p: Fraction) -> str:
    def longer_than(pulls: int) -> str:
        return factor(1 - p) + f"^{pulls}" * (pulls > 1) if pulls else "1"

    terms, passed = [], 0
    for meets, group in groupby(rows, lambda row: bool(row[1])):
        waits = [wait for wait, _ in group]
        if meets and isinstance(waits[-1], Unknown):
            terms.append(longer_than(passed))
        elif meets and len(waits) == 1:
            terms.append(f"{longer_than(passed)} × {factor(p)}".removeprefix("1 × "))
        elif meets:
            terms.append(f"{longer_than(passed)} − {longer_than(passed + len(waits))}")
        passed += len(waits)
    return (
        f"The chance is {' + '.join(terms[:_MOST_TERMS]) + ' + …' * (len(terms) > _MOST_TERMS)}"
        if terms
        else "The chance"
    )
