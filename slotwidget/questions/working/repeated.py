"""The working of totals, means and waits."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from slotwidget.common.exact_numbers import Number
from slotwidget.common.formatting import count_text, equals, written
from slotwidget.common.pen import Pen
from slotwidget.common.wording import counted
from slotwidget.questions.polynomial import Polynomial
from slotwidget.questions.terms import Measure, Repeat, Term, joined, measure_of
from slotwidget.questions.working.deriving import derivation_of
from slotwidget.questions.working.equations import equation, quotient
from slotwidget.questions.working.tutor import Tutor, all_results, cut_short

_MOST_TERMS = 4
_ENDING = "So the chance is "


class _Row(NamedTuple):
    value: Number | Polynomial  # the total, the mean or the wait
    happens: bool  # the event, with that value


def about_one_trial(tutor: Tutor, measure: Measure, repeat: Repeat) -> Iterator[str]:
    """The steps on what each trial of a run brings."""
    solver, each, trial = tutor.solver, repeat.each, tutor.words.trial
    if each.kind != "event":
        mean, variance = (tutor.number(solver.number(measure_of(x, each))) for x in ("E", "Var"))
        is_just_the_mean = measure == measure_of("E", repeat)
        spread = "" if is_just_the_mean else f" and variance {variance}"
        yield f"On one {trial}, {tutor.phrase(each)} has mean {mean}{spread}."
        return
    p = written(solver.chance(each))
    if derivation := derivation_of(tutor, measure_of("P", each)):
        yield f"First take one {trial}, and find the chance p that {tutor.clause(each)}."
        *steps, last = derivation.steps
        yield from steps
        if last.startswith(_ENDING):
            yield f"So p is {last.removeprefix(_ENDING)}"
        else:
            yield last
            yield f"So p {equals(solver.chance(each))}."
    elif tutor.structure.counts_results:
        space = solver.space(each)
        yield (
            f"In {count_text(solver.weight(each, space))} of {all_results(space)} of one {trial}, "
            f"{tutor.clause(each)}. So p = {p}."
        )
    else:
        yield f"On one {trial}, {tutor.clause(each)} with chance p = {p}."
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
    share = quotient(solver.chance(both), solver.chance(given), solver.chance(event, given))
    yield f"A conditional chance is that of both over that of the condition: {share}."


def moment_of_a_run(tutor: Tutor, measure: Measure, repeat: Repeat) -> str:
    """The rule for the mean or the variance of a plain total, mean or wait."""
    name, n = "E" if measure.name == "E" else "Var", f"{repeat.trials:,}"
    mean, of_one = (tutor.solver.number(measure_of(each, repeat.each)) for each in ("E", name))
    independent = f"as each {tutor.words.trial} is independent"
    rule, template = {
        ("wait", "E"): ("Its mean is 1 ÷ p =", "1 ÷ {p}"),
        ("wait", "Var"): ("Its variance is (1 − p) ÷ p^2 =", "{q} ÷ {p}^2"),
        ("total", "E"): ("Expected values add:", "{n} × {one}"),
        ("total", "Var"): (f"Variances add, {independent}:", "{n} × {one}"),
        ("mean", "E"): (f"Expected values add, and a mean divides by {n}:", "{n} × {one} ÷ {n}"),
        ("mean", "Var"): (f"A mean of {n} has the variance of one, divided by {n}:", "{one} ÷ {n}"),
    }[repeat.how, name]

    def formula(pen: Pen) -> str:
        if repeat.each.kind != "event":
            return template.format(n=n, one=pen.factor(of_one))
        p, q = pen.factor(mean), pen.factor(1 - mean)
        return template.format(n=n, p=p, q=q, one=p if name == "E" else f"{p} × {q}")

    return f"{rule} {equation(formula, tutor.related(measure, name, repeat))}."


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
    chance, step = solver.chance(event), None
    if repeat.each.kind == "event":
        space, p = solver.space(event, repeat), solver.chance(repeat.each)
        pairs = zip(solver.numbers(repeat, space), solver.values_or_none(event, space), strict=True)
        rows = [_Row(value, bool(happens)) for value, happens in pairs]
        if repeat.how != "wait":
            step = _binomial_terms(repeat, rows, p, chance)
        elif any(row.happens for row in rows):
            step = f"The chance is {equation(lambda pen: _geometric_terms(pen, rows, p), chance)}."
    rule = chance_of_each_value(tutor, repeat)
    return step or f"{rule} Add those where {tutor.clause(event)}: the sum {equals(chance)}."


def _binomial_terms(repeat: Repeat, rows: list[_Row], p: Number, chance: Number) -> str | None:
    """The step that adds the binomial terms, or takes the others from 1, if they are few."""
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
        terms = equation(lambda pen: " − ".join(["1", *_binomials(pen, n, unmet, p)]), chance)
        return f"The complement has fewer binomial terms: {terms}."
    reaches_a_tail = rows[0].happens or rows[-1].happens
    if not 0 < len(met) <= _MOST_TERMS or (reaches_a_tail and not has_every_row):
        return None
    terms = equation(lambda pen: " + ".join(_binomials(pen, n, met, p)), chance)
    return f"The binomial terms give {terms}." if len(met) > 1 else f"The binomial term is {terms}."


def _binomials(pen: Pen, n: int, successes: list[int], p: Number) -> Iterator[str]:
    for k in successes:
        factors = [f"C({n}, {k})"] if 0 < k < n else []
        if k > 0:
            factors.append(pen.power(p, k))
        if k < n:
            factors.append(pen.power(1 - p, n - k))
        yield " × ".join(factors)


def _geometric_terms(pen: Pen, rows: list[_Row], p: Number) -> str:
    """A term for each stretch of waits in which the event happens."""
    terms, passed = [], 0
    for happens, stretch in groupby(rows, lambda row: row.happens):
        waits = [row.value for row in stretch]
        if happens and isinstance(waits[-1], Polynomial):  # the stretch never ends
            terms.append(pen.power(1 - p, passed))
        elif happens and len(waits) == 1:
            terms.append(f"{pen.power(1 - p, passed)} × {pen.factor(p)}".removeprefix("1 × "))
        elif happens:
            terms.append(f"{pen.power(1 - p, passed)} − {pen.power(1 - p, passed + len(waits))}")
        passed += len(waits)
    return " + ".join(cut_short(terms, _MOST_TERMS))
