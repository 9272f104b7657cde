"""The working of totals, means and waits."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from slotwidget.common.exact_numbers import Number
from slotwidget.common.formatting import count_text, equals, factor, written
from slotwidget.common.wording import counted
from slotwidget.questions.polynomial import Polynomial
from slotwidget.questions.terms import Measure, Repeat, Term, joined, measure_of
from slotwidget.questions.working.tutor import Tutor, all_results, cut_short

_MOST_TERMS = 4


class _Row(NamedTuple):
    value: Number | Polynomial  # the total, the mean or the wait
    happens: bool  # the event, with that value


def about_one_trial(tutor: Tutor, repeat: Repeat) -> Iterator[str]:
    """The steps on what each trial of a run brings."""
    solver, each, trial = tutor.solver, repeat.each, tutor.words.trial
    if each.kind != "event":
        mean = written(solver.number(measure_of("E", each)))
        variance = written(solver.number(measure_of("Var", each)))
        yield f"On one {trial}, {tutor.phrase(each)} has mean {mean} and variance {variance}."
        return
    space = solver.space(each)
    yield (
        f"In {count_text(solver.weight(each, space))} of {all_results(space)} of one {trial}, "
        f"{tutor.clause(each)}. So p = {written(solver.chance(each))}."
    )
    if repeat.how == "wait":
        yield (
            f"Each {trial} is independent of those before, so the wait is geometric: "
            f"it is longer than k with chance (1 − p)^k."
        )
    else:
        trials = counted(repeat.trials, f"independent {trial}")
        yield f"The number of times that it happens in {trials} is binomial."


def chance_in_a_run(tutor: Tutor, repeat: Repeat, event: Term, given: Term | None) -> Iterator[str]:
    if given is None:
        yield _sum_of_terms(tutor, repeat, event)
        return
    solver, both = tutor.solver, joined("and", event, given)
    yield f"First the condition. {_sum_of_terms(tutor, repeat, given)}"
    yield f"Then the event and the condition together. {_sum_of_terms(tutor, repeat, both)}"
    quotient = f"{factor(solver.chance(both))} ÷ {factor(solver.chance(given))}"
    result = equals(solver.chance(event, given))
    yield f"A conditional chance is that of both over that of the condition: {quotient} {result}."


def moment_of_a_run(tutor: Tutor, measure: Measure, repeat: Repeat) -> str:
    """The rule for the mean or the variance of a plain total, mean or wait."""
    name, n = "E" if measure.name == "E" else "Var", f"{repeat.trials:,}"
    mean = tutor.solver.number(measure_of("E", repeat.each))
    p, q = factor(mean), factor(1 - mean)
    if repeat.each.kind == "event" and name == "Var":
        one = f"{p} × {q}"
    else:
        one = factor(tutor.solver.number(measure_of(name, repeat.each)))
    rules = {
        ("wait", "E"): f"Its mean is 1 ÷ p = 1 ÷ {p}",
        ("wait", "Var"): f"Its variance is (1 − p) ÷ p^2 = {q} ÷ {p}^2",
        ("total", "E"): f"Expected values add: {n} × {one}",
        ("total", "Var"): f"Variances add, as each {tutor.words.trial} is independent: {n} × {one}",
        ("mean", "E"): f"Expected values add, and a mean divides by {n}: {n} × {one} ÷ {n}",
        ("mean", "Var"): f"A mean of {n} has the variance of one, divided by {n}: {one} ÷ {n}",
    }
    return f"{rules[repeat.how, name]} {equals(tutor.related(measure, name, repeat))}."


def chance_of_each_value(tutor: Tutor, repeat: Repeat) -> str:
    """The rule that gives the chance of each total or wait."""
    if repeat.how == "wait":
        return "A wait of k is k − 1 misses and then a hit, with chance (1 − p)^(k − 1) × p."
    if repeat.each.kind == "event":
        n = repeat.trials
        return f"The binomial term for k times is C({n}, k) × p^k × (1 − p)^({n} − k)."
    return f"Adding one {tutor.words.trial} at a time gives the chance of every {repeat.how}."


def _sum_of_terms(tutor: Tutor, repeat: Repeat, event: Term) -> str:
    solver = tutor.solver
    result = equals(solver.chance(event))
    if repeat.each.kind == "event":
        space, p = solver.space(event, repeat), solver.chance(repeat.each)
        pairs = zip(solver.numbers(repeat, space), solver.values_or_none(event, space), strict=True)
        rows = [_Row(value, bool(happens)) for value, happens in pairs]
        terms = _geometric_terms(rows, p) if repeat.how == "wait" else _binomials(repeat, rows, p)
        if terms:
            return f"{terms} {result}."
    rule = chance_of_each_value(tutor, repeat)
    return f"{rule} Add those where {tutor.clause(event)}: the sum {result}."


def _binomials(repeat: Repeat, rows: list[_Row], p: Number) -> str:
    """The binomial terms to add, or to take from 1, if they are few."""
    n, met, unmet = repeat.trials, [], []
    for value, happens in rows:
        assert not isinstance(value, Polynomial)
        times = int(value * n if repeat.how == "mean" else value)
        if happens:
            met.append(times)
        else:
            unmet.append(times)
    has_every_row = len(rows) == n + 1  # a long run leaves its far tails out
    if has_every_row and 0 < len(unmet) <= _MOST_TERMS and len(unmet) < len(met):
        terms = " − ".join(_binomial(n, k, p) for k in unmet)
        return f"The complement has fewer binomial terms: 1 − {terms}"
    reaches_a_tail = rows[0].happens or rows[-1].happens
    if not 0 < len(met) <= _MOST_TERMS or (reaches_a_tail and not has_every_row):
        return ""
    terms = " + ".join(_binomial(n, k, p) for k in met)
    return f"The binomial terms give {terms}" if len(met) > 1 else f"The binomial term is {terms}"


def _binomial(n: int, k: int, p: Number) -> str:
    factors = [f"C({n}, {k})"] if 0 < k < n else []
    if k > 0:
        factors.append(_power(p, k))
    if k < n:
        factors.append(_power(1 - p, n - k))
    return " × ".join(factors)


def _geometric_terms(rows: list[_Row], p: Number) -> str:
    """A term for each stretch of waits in which the event happens."""
    terms, passed = [], 0
    for happens, stretch in groupby(rows, lambda row: row.happens):
        waits = [row.value for row in stretch]
        lasts_this_long = _power(1 - p, passed)
        if happens and isinstance(waits[-1], Polynomial):  # the stretch never ends
            terms.append(lasts_this_long)
        elif happens and len(waits) == 1:
            terms.append(f"{lasts_this_long} × {factor(p)}".removeprefix("1 × "))
        elif happens:
            terms.append(f"{lasts_this_long} − {_power(1 - p, passed + len(waits))}")
        passed += len(waits)
    return f"The chance is {' + '.join(cut_short(terms, _MOST_TERMS))}" if terms else ""


def _power(base: Number, exponent: int) -> str:
    if exponent == 0:
        return "1"
    return factor(base) if exponent == 1 else f"{factor(base)}^{exponent}"
