"""The derivation of a median, or of any other quantile."""

from contextlib import suppress
from statistics import NormalDist

from slotwidget.common.errors import SlotError
from slotwidget.common.exact_numbers import Number, ratio
from slotwidget.common.formatting import rounded
from slotwidget.common.pen import Pen
from slotwidget.questions.syntax import Span
from slotwidget.questions.terms import Constant, Measure, joined, measure_of
from slotwidget.questions.working.derivation import Derivation
from slotwidget.questions.working.distribution_rules import about_a_normal, introduction, is_normal
from slotwidget.questions.working.tutor import Tutor


def derive_quantile(tutor: Tutor, measure: Measure) -> Derivation:
    """By the first rule that fits, or else just by saying what was looked for."""
    solver = tutor.solver
    share = solver.number(measure.subjects[1]) if measure.name == "quantile" else ratio(1, 2)
    for rule in (_of_a_normal, _by_solving, _by_adding_up):
        with suppress(SlotError):
            if derivation := rule(tutor, measure, share):
                return derivation
    hint = f"Find the least x for which {_at_most(tutor, measure)} reaches {tutor.number(share)}."
    return Derivation(hint, [hint, f"That is x = {tutor.number(solver.number(measure))}."])


def _at_most(tutor: Tutor, measure: Measure) -> str:
    condition = f" | {tutor.notation(measure.given)}" if measure.given else ""
    return f"P({tutor.phrase(measure.subjects[0])} ≤ x{condition})"


def _of_a_normal(tutor: Tutor, measure: Measure, share: Number) -> Derivation | None:
    subject = measure.subjects[0]
    if measure.given or not is_normal(tutor, subject):
        return None
    mean, sd = (tutor.solver.number(measure_of(each, subject)) for each in ("E", "SD"))
    z = NormalDist().inv_cdf(float(share))
    hint = f"Find the z for which Φ(z) is {tutor.number(share)}."
    worked = tutor.equation(
        lambda pen: f"{pen.number(mean)} + {pen.factor(z)} × {pen.number(sd)}",
        tutor.solver.number(measure),
    )
    steps = [f"{hint} It is {rounded(z)}."]
    if (mean, sd) != (0, 1):
        steps.append(f"Add z standard deviations to the mean: {worked}.")
    if not tutor.distribution_of(subject):
        steps = [*about_a_normal(tutor, subject), *steps]
    return Derivation(hint, steps)


def _by_solving(tutor: Tutor, measure: Measure, share: Number) -> Derivation | None:
    """For a distribution whose chance of being at most x has a formula."""
    named = tutor.distribution_of(measure.subjects[0])
    if measure.given or named is None or named.name not in ("Uniform", "Exponential"):
        return None
    given = named.parameters
    if named.name == "Uniform":
        at_most, x = "(x − a) ÷ (b − a)", "{a} + {share} × ({b} − {a})"
    elif "mean" in given:
        at_most, x = "1 − exp(−x ÷ mean)", "−{mean} × ln(1 − {share})"
    else:
        at_most, x = "1 − exp(−rate × x)", "−ln(1 − {share}) ÷ {rate}"

    def formula(pen: Pen) -> str:
        numbers = {name: pen.factor(value) for name, value in given.items()}
        return x.format(share=pen.factor(share), **numbers)

    hint = (
        f"{introduction(tutor, measure.subjects[0], named)} So {_at_most(tutor, measure)} is "
        f"{at_most}. Find the x that makes it {tutor.number(share)}."
    )
    worked = tutor.equation(formula, tutor.solver.number(measure))
    return Derivation(hint, [hint, f"That is x = {worked}."])


def _by_adding_up(tutor: Tutor, measure: Measure, share: Number) -> Derivation | None:
    """For separate values: the running total just before the answer, and at it."""
    solver, answer = tutor.solver, tutor.solver.number(measure)
    if isinstance(answer, float):
        return None
    value = Constant("number", Span(), answer)
    below, at = (
        solver.chance(joined(sign, measure.subjects[0], value), measure.given)
        for sign in ("<", "=")
    )
    if not at:
        return None
    hint = f"Add up the chances from the lowest value, until they reach {tutor.number(share)}."
    name = tutor.number(answer)
    if not below:
        return Derivation(
            hint, [hint, f"The lowest, {name}, has enough alone: {tutor.number(at)}."]
        )
    worked = tutor.equation(lambda pen: f"{pen.number(below)} + {pen.number(at)}", below + at)
    steps = [
        f"The values below {name} have {tutor.number(below)} in all, which falls short.",
        f"Adding the chance of {name} gives {worked}, which is enough. So the answer is {name}.",
    ]
    return Derivation(hint, [hint, *steps])
