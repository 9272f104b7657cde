"""The working of a mean, a variance, a covariance or a correlation, from their definitions."""

from collections.abc import Iterator

from slotwidget.common.formatting import equals, factor, out_of, written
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
        less = f"{factor(means[x])}^2"
    else:
        yield f"The mean of the product is found in the same way: {_mean(tutor, measure, product)}."
        rule = "The covariance is the mean of the product less the product of the means"
        less = f"{factor(means[x])} × {factor(means[y])}"
    covariance = tutor.related(measure, "Cov", x, y)
    yield f"{rule}: {written(tutor.related(measure, 'E', product))} − {less} {equals(covariance)}."
    if measure.name == "Corr":
        spreads = " × ".join(factor(tutor.related(measure, "SD", each)) for each in (x, y))
        yield (
            f"Divide by both standard deviations: "
            f"{factor(covariance)} ÷ ({spreads}) {equals(tutor.solver.number(measure))}."
        )


def root_of_the_variance(tutor: Tutor, measure: Measure) -> str:
    variance = factor(tutor.related(measure, "Var", *measure.subjects))
    result = equals(tutor.solver.number(measure))
    return f"The standard deviation is the square root of the variance: √{variance} {result}."


def _mean(tutor: Tutor, measure: Measure, term: Term) -> str:
    solver, result = tutor.solver, equals(tutor.related(measure, "E", term))
    if measure.repeat:
        return f"over every {measure.repeat.how}, the sum {result}"
    space = solver.given(solver.space(*measure.terms), measure.given)
    ways = space.tally(+value for value in solver.numbers(term, space))  # + makes True into 1
    total = space.total
    parts = [f"{factor(value)} × {out_of(ways[value], total)}" for value in sorted(ways)]
    if len(parts) > _MOST_VALUES:
        parts[_MOST_VALUES // 2 : -1] = ["…"]
    return f"{' + '.join(parts)} {result}"
