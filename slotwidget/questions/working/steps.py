"""The working of a whole question."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from slotwidget.common.budgets import TooLargeError
from slotwidget.common.formatting import equals, factor, out_of, written
from slotwidget.questions.english import SIGNS, binds_first
from slotwidget.questions.evidence import Evidence
from slotwidget.questions.solver import Solver
from slotwidget.questions.sources import Mixture, has_free_spins, in_order
from slotwidget.questions.syntax import QuestionError
from slotwidget.questions.terms import Measure, Operation, Term, measures
from slotwidget.questions.values import RELATIONS
from slotwidget.questions.working import bayes, chances, repeated
from slotwidget.questions.working.tutor import Tutor, number

_MOST_VALUES = 10
_PAID_SPIN_ALONE = "Each term is about the paid spin alone, without what its free spins win."


def steps_for(solver: Solver, question: Term, evidence: Evidence | None = None) -> list[str]:
    tutor, asked = Tutor(solver), measures(question)
    steps = [_PAID_SPIN_ALONE] * has_free_spins(solver.source)
    steps += bayes.after_seeing(tutor, evidence) if evidence else []
    steps += tutor.sample_space() if any(not each.repeat for each in asked) else []
    for measure in asked:
        own: list[str] = []
        with suppress(TooLargeError, QuestionError):  # a full account may need more than the answer
            own += _measure(tutor, measure)
        if not own:
            steps.append(f"{measure.span} has too many terms to write out.")
        elif measure != question:
            own[0] = f"For {measure.span}: {own[0]}"
        steps += own
    return steps + ([] if asked == [question] else [*_together(solver, question)])


def _together(solver: Solver, question: Term) -> Iterator[str]:
    if isinstance(question, Operation) and question.sign in RELATIONS:
        for side, term in zip(("left", "right"), question.operands, strict=True):
            is_worked = isinstance(term, Operation) and term.kind == "number"
            result = f" {equals(solver.value(term))}" if is_worked else ""
            yield f"The {side} side is {_filled_in(solver, term)}{result}."
        yield f"So it is {'true' if solver.value(question) else 'false'}."
    elif question.kind == "event":
        yield f"{_filled_in(solver, question)} is {'true' if solver.value(question) else 'false'}."
    else:
        yield f"{_filled_in(solver, question)} {equals(solver.value(question))}."


def _filled_in(solver: Solver, term: Term) -> str:
    if not isinstance(term, Operation):
        return written(solver.value(term))

    def part(each: Term, is_last: bool) -> str:
        if not isinstance(each, Operation):
            value = solver.value(each)
            return factor(value) if value < 0 or term.sign in ("^", "/") else written(value)
        is_a_side = term.kind == "event" and each.kind != "event"
        text = _filled_in(solver, each)
        return text if is_a_side or binds_first(each, term, is_last) else f"({text})"

    parts = [part(each, at > 0) for at, each in enumerate(term.operands)]
    if len(parts) == 1:
        return {"not": "not "}.get(term.sign, "−") + parts[0]
    return ("^" if term.sign == "^" else f" {SIGNS.get(term.sign, term.sign)} ").join(parts)


def _measure(tutor: Tutor, measure: Measure) -> Iterator[str]:
    subject, given, repeat = measure.subjects[0], measure.given, measure.repeat
    is_mixed = isinstance(tutor.solver.source, Mixture)
    if repeat and not is_mixed:
        yield from repeated.one_pull(tutor, repeat)
    if measure.name == "P":
        if is_mixed:
            yield from bayes.chance_over_machines(tutor, subject, given)
        elif repeat:
            yield from repeated.chance_in_a_run(tutor, repeat, subject, given)
        else:
            yield from chances.chance_in_one_pull(tutor, subject, given)
        return
    if is_mixed:
        yield "Each machine's results count in proportion to its chance of being picked."
    if given:
        space = tutor.solver.space(given)
        ways, clause = tutor.ways(given, space), tutor.clause(given)
        if repeat or is_mixed:
            chance = written(tutor.chance(given))
            yield f"Keep only the cases where {clause}, and divide by their chance, {chance}."
        else:
            every = f"the {number(space.total)} equally likely results"
            yield f"In {number(ways)} of {every}, {clause}. Only those count now."
    if not measure.name:
        yield _listing(tutor, measure)
    elif repeat and measure.subjects == (repeat,) and not (given or is_mixed):
        yield repeated.moment_of_a_run(tutor, measure, repeat)
    else:
        yield from _moments(tutor, measure)
    if measure.name == "SD":
        root = f"√{factor(tutor.also(measure, 'Var', subject))}"
        result = equals(tutor.solver.value(measure))
        yield f"The standard deviation is the square root of the variance: {root} {result}."


def _listing(tutor: Tutor, measure: Measure) -> str:
    what = "pair of values" if len(measure.subjects) > 1 else "value"
    if isinstance(tutor.solver.source, Mixture):
        return f"The law of total probability adds up over the machines for each {what}."
    if measure.repeat:
        return repeated.every_value(tutor, measure.repeat)
    space = tutor.solver.given(tutor.solver.space(*measure.terms), measure.given)
    columns = (tutor.solver.values(each, space) for each in measure.subjects)
    ways = in_order(tutor.solver.source, space.tally(zip(*columns, strict=True)))
    counts = [f"{number(ways[key])} for {written(key)}" for key in islice(ways, _MOST_VALUES)]
    listed = "; ".join(counts + ["…"] * (len(ways) > _MOST_VALUES))
    return f"Count the results for each {what}, and divide by {number(space.total)}: {listed}."


def _moments(tutor: Tutor, measure: Measure) -> Iterator[str]:
    x, y = measure.subjects[0], measure.subjects[-1]
    if measure.name == "E":
        yield f"Add up each value times its chance: {_mean(tutor, measure, x)}."
        return
    means = {each: tutor.also(measure, "E", each) for each in (x, y)}
    for each in means:
        yield (
            f"The mean of {tutor.phrase(each)} is each value times its chance: "
            f"{_mean(tutor, measure, each)}."
        )
    product = Operation("number", measure.span, "*", (x, y))
    of, name = ("square", "variance") if x == y else ("product", "covariance")
    yield f"The mean of the {of} is found in the same way: {_mean(tutor, measure, product)}."
    less = f"{factor(means[x])}^2" if x == y else f"{factor(means[x])} × {factor(means[y])}"
    covariance = tutor.also(measure, "Cov", x, y)
    yield (
        f"The {name} is the mean of the {of} less the {of} of the mean{'s' * (x != y)}: "
        f"{written(tutor.also(measure, 'E', product))} − {less} {equals(covariance)}."
    )
    if measure.name == "Corr":
        spreads = " × ".join(factor(tutor.also(measure, "SD", each)) for each in (x, y))
        yield (
            f"Divide by both standard deviations: "
            f"{factor(covariance)} ÷ ({spreads}) {equals(tutor.solver.value(measure))}."
        )


def _mean(tutor: Tutor, measure: Measure, term: Term) -> str:
    result = equals(tutor.also(measure, "E", term))
    if measure.repeat:
        return f"over every {measure.repeat.how}, the sum {result}"
    space = tutor.solver.given(tutor.solver.space(*measure.terms), measure.given)
    ways, total = space.tally(each * 1 for each in tutor.solver.values(term, space)), space.total
    parts = [f"{factor(value)} × {out_of(ways[value], total)}" for value in sorted(ways)]
    if len(parts) > _MOST_VALUES:
        parts[_MOST_VALUES // 2 : -1] = ["…"]
    return f"{' + '.join(parts)} {result}"
