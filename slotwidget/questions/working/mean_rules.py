"""A mean or a variance by a rule, and not from its definition."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial

from slotwidget.common.errors import SlotError
from slotwidget.common.exact_numbers import Number, ratio
from slotwidget.common.wording import listed
from slotwidget.questions.terms import (
    Aggregate,
    Constant,
    Count,
    Item,
    Measure,
    Operation,
    Position,
    Term,
    leaves,
    measure_of,
    operands,
)
from slotwidget.questions.working import moments
from slotwidget.questions.working.derivation import Case, Derivation, agree, sum_of_cases
from slotwidget.questions.working.distribution_rules import introduction
from slotwidget.questions.working.equations import Pen
from slotwidget.questions.working.pay_rules import mean_prize
from slotwidget.questions.working.tutor import Tutor


def derive_moment(tutor: Tutor, name: str, subject: Term) -> Derivation | None:
    """The derivation of E or Var, if a rule fits."""
    rules = _of_a_distribution, _of_a_square, _of_a_draw, _of_a_position, _of_a_sum
    for rule in (*rules, _over_the_causes, mean_prize):
        with suppress(SlotError):
            if derivation := rule(tutor, measure_of(name, subject)):
                return derivation
    return None


def _filled(tutor: Tutor, measure: Measure, formula: str, numbers: Mapping[str, Number]) -> str:
    """A formula whose names, each in braces, are given their numbers; and its result."""
    return tutor.equation(
        lambda pen: formula.format_map({name: pen.factor(x) for name, x in numbers.items()}),
        tutor.solver.number(measure),
    )


def _of_a_distribution(tutor: Tutor, measure: Measure) -> Derivation | None:
    (subject,) = measure.subjects
    named = tutor.distribution_of(subject)
    if named is None or named.parameters.get("population") == 1:
        return None
    what, formula = ("mean", named.mean) if measure.name == "E" else ("variance", named.variance)
    opening = introduction(tutor, subject, named)
    rule = f"Its {what} is {formula.replace('{', '').replace('}', '')}"
    worked = _filled(tutor, measure, formula, named.parameters)
    return Derivation(f"{opening} {rule}.", [f"{opening} {rule}: {worked}."])


def _of_a_square(tutor: Tutor, measure: Measure) -> Derivation | None:
    match operands(measure.subjects[0], "^"):
        case (x, Constant(value=2)) if measure.name == "E" and tutor.distribution_of(x):
            rule = "The mean of the square is the variance plus the square of the mean"
            numbers = {name: tutor.solver.number(measure_of(name, x)) for name in ("E", "Var")}
            steps = [step for name in numbers for step in _steps_to(tutor, name, x)]
            worked = _filled(tutor, measure, "{Var} + {E}^2", numbers)
            return Derivation(f"{rule}.", [*steps, f"{rule}: {worked}."])
    return None


def _of_a_draw(tutor: Tutor, measure: Measure) -> Derivation | None:
    """A count or a sum, which adds up a number for each item."""
    (subject,) = measure.subjects
    urn = tutor.urn_of(subject)
    if urn is None or urn.size < 2:
        return None
    if isinstance(subject, Count):
        p, name = ratio(urn.count(subject.labels), urn.held), listed(subject.names, "or")
        item, numbers = tutor.words.draw(subject.draw).item, {"p": p, "q": 1 - p}
        steps = [f"Each {item} is {name} with chance p = {tutor.number(p)}."]
        hint = f"Find the chance p that one {item} is {name}."
        of_one = "{p}" if measure.name == "E" else "{p} × {q}"
    elif isinstance(subject, Aggregate) and subject.how == "sum":
        first = replace(measure, subjects=(Item("number", subject.span, 0, None, subject.draw),))
        hint = f"Work it out for one {tutor.words.draw(subject.draw).item}."
        steps = [hint, *moments.moments(tutor, first)]
        of_one, numbers = "{one}", {"one": tutor.solver.number(first)}
    else:
        return None
    formula = f"{urn.size} × {of_one}"
    if measure.name == "E":
        rule = "Expected values add, whether or not they are independent"
    elif urn.replace:
        rule = "Variances add, as they are independent"
    else:
        rule = "Variances add, and shrink by (N − n) ÷ (N − 1) as none is put back"
        formula += f" × {urn.held - urn.size} ÷ {urn.held - 1}"
    worked = _filled(tutor, measure, formula, numbers)
    return Derivation(f"{hint} {rule}.", [*steps, f"{rule}: {worked}."])


def _of_a_position(tutor: Tutor, measure: Measure) -> Derivation | None:
    (subject,) = measure.subjects
    urn = tutor.urn_of(subject)
    if not (isinstance(subject, Position) and urn and not urn.replace and measure.name == "E"):
        return None
    good = urn.count(subject.labels)
    hint = (
        f"Each of the {urn.held - good:,} others is as likely to fall in any of the {good + 1:,} "
        f"gaps around the {good:,} that will do. Count those in the first gap."
    )
    worked = _filled(tutor, measure, f"1 + {urn.held - good} ÷ {good + 1}", {})
    return Derivation(hint, [hint, f"The position is one more than that: {worked}."])


def _of_a_sum(tutor: Tutor, measure: Measure) -> Derivation | None:
    """A sum or a difference, or a multiple, of terms that have rules of their own."""
    (subject,) = measure.subjects
    if tutor.structure.counts_results or not isinstance(subject, Operation):
        return None
    is_a_mean, sign = measure.name == "E", subject.sign
    if sign not in ("+", "-", "*", "/") or any(x.kind != "number" for x in subject.operands):
        return None
    random = [each for each in subject.operands if leaves(each)]
    if (sign == "*" and len(random) > 1) or (sign == "/" and leaves(subject.operands[1])):
        return None
    mark = {"+": "+", "-": "−", "*": "×", "/": "÷"}[sign]
    pairs = zip("ab", subject.operands, strict=True)
    numbers = {
        x: tutor.solver.number(measure_of(measure.name, y) if y in random else y) for x, y in pairs
    }
    fields = [f"{{{x}}}" for x, term in zip("ab", subject.operands, strict=True) if term in random]
    if is_a_mean:
        rule, formula = "Expected values add and scale", f"{{a}} {mark} {{b}}"
    elif sign in "*/":
        rule = "A variance scales by the square"
        formula = f" {mark} ".join(x if x in fields else f"{x}^2" for x in ("{a}", "{b}"))
    elif len(random) == 1:
        rule, formula = "A shift leaves the variance as it is", fields[0]
    else:
        covariance = tutor.solver.number(replace(measure, name="Cov", subjects=subject.operands))
        rule, formula = "Variances add, for a difference too, as the covariance is 0", "{a} + {b}"
        if covariance:
            rule, numbers["c"] = "Variances add, with twice the covariance", covariance
            formula += f" {mark} 2 × {{c}}"
    steps = [step for each in random for step in _steps_to(tutor, measure.name, each)]
    hint = f"Find {listed(f'{measure.name}({tutor.phrase(each)})' for each in random)}. {rule}."
    return Derivation(hint, [*steps, f"{rule}: {_filled(tutor, measure, formula, numbers)}."])


def _steps_to(tutor: Tutor, name: str, subject: Term) -> list[str]:
    if derivation := derive_moment(tutor, name, subject):
        return derivation.steps
    first, *rest = moments.moments(tutor, measure_of(name, subject))
    return [f"Find {name}({tutor.phrase(subject)}). {first}", *rest]


def _over_the_causes(tutor: Tutor, measure: Measure) -> Derivation | None:
    (subject,) = measure.subjects
    causes = tutor.structure.causes(subject)
    if measure.name != "E" or not causes:
        return None

    def formula(pen: Pen, chance: Number, mean: Number) -> str:
        return f"{pen.number(chance)} × {pen.factor(mean)}"

    cases = [
        Case(f"If {tutor.clause(case)}", partial(formula, chance=chance, mean=mean), chance * mean)
        for case, chance, mean in tutor.cases(causes, subject)
    ]
    if not cases or not agree(sum(case.chance for case in cases), tutor.solver.number(measure)):
        return None
    rule = (
        f"Split into cases by {listed(map(tutor.subject, causes))}. Multiply the chance of each "
        "case by the mean in that case."
    )
    return Derivation(rule, [rule, *sum_of_cases(tutor, cases)])
