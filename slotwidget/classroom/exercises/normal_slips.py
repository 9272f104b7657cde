"""Well-known slips in standardising: dividing by the wrong spread."""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from slotwidget.common.exact_numbers import Number
from slotwidget.questions.experiment import Slip
from slotwidget.questions.syntax import Span
from slotwidget.questions.terms import (
    Constant,
    Operation,
    Repeat,
    Term,
    leaves,
    measure_of,
    rewritten,
)
from slotwidget.questions.working.distribution_rules import is_normal
from slotwidget.questions.working.tutor import Tutor


def slips_in_standardising(tutor: Tutor, event: Term, given: Term | None) -> Iterator[Slip]:
    variables = leaves(event)
    if given or len(variables) != 1 or not tutor.structure.distributions:
        return
    (variable,) = variables
    if variable.kind != "number" or not is_normal(tutor, variable):
        return
    with_spread = partial(_chance_if_stretched, tutor, event, variable)
    yield Slip(
        "spread",
        "That divides by the variance. To standardise, divide by the standard deviation.",
        lambda: with_spread(tutor.solver.number(measure_of("SD", variable))),
    )
    if isinstance(variable, Repeat):
        n = variable.trials
        if variable.how == "mean":
            message = f"That uses the spread of one. A mean of {n:,} has that divided by √{n}."
        else:
            message = f"That adds the standard deviations. It is the {n:,} variances that add."
        yield Slip("sample", message, lambda: with_spread(math.sqrt(n)))


def _chance_if_stretched(tutor: Tutor, event: Term, variable: Term, factor: Number) -> Number:
    """An event's chance if a variable had the same mean, and so many times the spread."""
    mean = tutor.solver.number(measure_of("E", variable))
    scale, shift = (Constant("number", Span(), Fraction(x)) for x in (factor, mean * (1 - factor)))
    scaled = Operation("number", event.span, "*", (scale, variable))
    stretched = Operation("number", event.span, "+", (scaled, shift))
    return tutor.solver.chance(rewritten(event, lambda x: stretched if x == variable else x))
