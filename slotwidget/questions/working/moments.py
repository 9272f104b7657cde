"""The working of a mean, a variance, a covariance or a correlation, from their definitions."""

from collections.abc import Iterator
from typing import cast

from slotwidget.common.exact_numbers import Number, ratio
from slotwidget.common.formatting import equals
from slotwidget.common.pen import Pen
from slotwidget.questions.arithmetic import calculate
from slotwidget.questions.polynomial import Polynomial, is_continuous
from slotwidget.questions.terms import Measure, Operation, Term
from slotwidget.questions.working.tutor import Tutor

_MOST_VALUES = 10


def moments(tutor: Tutor, measure: Measure) -> Iterator[str]:
    x, y = measure.subjects[0], measure.subjects[-1]
    if measure.name == "E":
        yield f"Add up each value times its chance: {_mean(tutor, measure, x)}."
        return
    means = {subject: tutor.related(measure, "E", subject) for subject in (x, y)}
    for subject in means:
        yield (
            f"The mean of {tutor.phrase(subject)} is each value times its chance: "
            f"{_mean(tutor, measure, subject)}."
        )
    product = Operation("number", measure.span, "*", (x, y))
    if x == y:
        yield f"The mean of the square is found in the same way: {_mean(tutor, measure, product)}."
        rule = "The variance is the mean of the square less the square of the mean"
    else:
        yield f"The mean of the product is found in the same way: {_mean(tutor, measure, product)}."
        rule = "The covariance is the mean of the product less the product of the means"
    covariance = tutor.related(measure, "Cov", x, y)

    def difference(pen: Pen) -> str:
        first = pen.factor(means[x])
        less = f"{first}^2" if x == y else f"{first} × {pen.factor(means[y])}"
        return f"{pen.number(tutor.related(measure, 'E', product))} − {less}"

    def scaled(pen: Pen) -> str:
        spreads = " × ".join(pen.factor(tutor.related(measure, "SD", each)) for each in (x, y))
        return f"{pen.factor(covariance)} ÷ ({spreads})"

    yield f"{rule}: {tutor.equation(difference, covariance)}."
    if measure.name == "Corr":
        correlation = tutor.equation(scaled, tutor.solver.number(measure))
        yield f"Divide by both standard deviations: {correlation}."


def root_of_the_variance(tutor: Tutor, measure: Measure) -> str:
    variance = tutor.related(measure, "Var", *measure.subjects)
    sd = cast(Number, calculate("sqrt", (variance,)))  # which is exact if it can be
    root = tutor.equation(lambda pen: f"√{pen.factor(variance)}", sd)
    return f"The standard deviation is the square root of the variance: {root}."


def _mean(tutor: Tutor, measure: Measure, term: Term) -> str:
    solver, mean = tutor.solver, tutor.related(measure, "E", term)
    if measure.repeat:
        return f"over every {measure.repeat.how}, the sum {equals(mean)}"
    space = solver.given(solver.space(*measure.terms), measure.given)
    ways, total = space.tally(solver.numbers(term, space)), space.total
    if any(isinstance(value, Polynomial) for value in ways):
        how = "integral" if any(map(is_continuous, ways)) else "sum"
        return f"over every value, the {how} {equals(mean)}"
    solver.check_settled(space, solver.numbers(term, space), term)
    values = sorted(ways)

    def formula(pen: Pen) -> str:
        def product(value: Number) -> str:
            if tutor.structure.counts_results:
                return f"{pen.factor(value)} × {pen.out_of(ways[value], total)}"
            return f"{pen.factor(value)} × {pen.number(ratio(ways[value], total))}"

        if len(values) <= _MOST_VALUES:
            return " + ".join(map(product, values))
        return " + ".join([*map(product, values[: _MOST_VALUES // 2]), "…", product(values[-1])])

    return tutor.equation(formula, mean)
