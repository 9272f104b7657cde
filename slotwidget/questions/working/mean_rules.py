"""A mean or a variance by a rule, and not from its definition."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial

from slotwidget.common.errors import SlotError
from slotwidget.common.exact_numbers import Number, ratio
from slotwidget.common.pen import Pen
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
from slotwidget.questions.working.pay_rules import mean_prize
from slotwidget.questions.working.tutor import Tutor

_MARKS = {"+": "+", "-": "−", "*": "×", "/": "÷"}


def derive_moment(tutor: Tutor, name: str, subject: Term) -> Derivation | None:
    """The derivation of E or Var, if a rule fits."""
    rules = [
        _of_a_constant,
        _of_a_distribution,
        _of_a_square,
        _of_a_draw,
        _of_a_position,
        _of_a_sum,
        _over_the_causes,
        mean_prize,
    ]
    for rule in rules:
        with suppress(SlotError):
            if derivation := rule(tutor, measure_of(name, subject)):
                return derivation
    return None


def _filled(tutor: Tutor, measure: Measure, formula: str, numbers: Mapping[str, Number]) -> str:
    """A formula whose names, each in braces, are given their numbers; and its result."""

    def written_out(pen: Pen) -> str:
        write = pen.number if formula.strip("{}") in numbers else pen.factor
        return formula.format_map({name: write(x) for name, x in numbers.items()})

    return tutor.equation(written_out, tutor.solver.number(measure))


def _of_a_constant(tutor: Tutor, measure: Measure) -> Derivation | None:
    (subject,) = measure.subjects
    if leaves(subject):
        return None
    hint = f"Nothing in {tutor.phrase(subject)} is random."
    what = "mean is its value," if measure.name == "E" else "variance is"
    return Derivation(hint, [f"{hint} So its {what} {tutor.number(tutor.solver.number(measure))}."])


def _of_a_distribution(tutor: Tutor, measure: Measure) -> Derivation | None:
    (subject,) = measure.subjects
    named = tutor.distribution_of(subject)
    if named is None or named.parameters.get("population") == 1:
        return None
    what, formula = ("mean", named.mean) if measure.name == "E" else ("variance", named.variance)
    opening = introduction(tutor, subject, named)
    in_words = formula.replace("{", "").replace("}", "")
    if in_words == what:
        in_words = "given"
    elif in_words == "var":
        in_words = "given as var"
    elif in_words == "rate":
        in_words = "equal to its rate"
    rule, worked = f"Its {what} is {in_words}", _filled(tutor, measure, formula, named.parameters)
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
        item, numbers = tutor.words.draw(subject.draw).noun, {"p": p, "q": 1 - p}
        steps = [f"Each {item} is {name} with chance p = {tutor.number(p)}."]
        hint = f"Find the chance p that one {item} is {name}."
        of_one = "{p}" if measure.name == "E" else "{p} × {q}"
    elif isinstance(subject, Aggregate) and subject.how == "sum":
        first = replace(measure, subjects=(Item("number", subject.span, 0, None, subject.draw),))
        hint = f"Work it out for one {tutor.words.draw(subject.draw).noun}."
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
    if subject.sign not in _MARKS or any(x.kind != "number" for x in subject.operands):
        return None
    left, right = subject.operands
    random = [each for each in subject.operands if leaves(each)]
    if (subject.sign == "*" and len(random) > 1) or (subject.sign == "/" and leaves(right)):
        return None

    def number_for(term: Term) -> Number:
        return tutor.solver.number(measure_of(measure.name, term) if term in random else term)

    numbers = {"left": number_for(left), "right": number_for(right)}
    if measure.name == "E":
        rule = "Expected values add and scale"
        formula = f"{{left}} {_MARKS[subject.sign]} {{right}}"
    else:
        if len(random) > 1:
            numbers["Cov"] = tutor.related(measure, "Cov", left, right)
        rule, formula = _variance_rule(subject, has_covariance=bool(numbers.get("Cov")))
    steps = [step for each in random for step in _steps_to(tutor, measure.name, each)]
    hint = f"Find {listed(f'{measure.name}({tutor.phrase(each)})' for each in random)}. {rule}."
    return Derivation(hint, [*steps, f"{rule}: {_filled(tutor, measure, formula, numbers)}."])


def _variance_rule(subject: Operation, has_covariance: bool) -> tuple[str, str]:
    """A rule and its formula, in which a random side stands for its variance."""
    left_is_random, right_is_random = (bool(leaves(side)) for side in subject.operands)
    mark = _MARKS[subject.sign]
    if subject.sign in ("*", "/"):
        formula = f"{{left}} {mark} {{right}}^2" if left_is_random else "{left}^2 × {right}"
        return "A variance scales by the square", formula
    if not (left_is_random and right_is_random):
        return "A shift leaves the variance as it is", "{left}" if left_is_random else "{right}"
    if has_covariance:
        return (
            "Variances add, with twice the covariance",
            f"{{left}} + {{right}} {mark} 2 × {{Cov}}",
        )
    return "Variances add, for a difference too, as the covariance is 0", "{left} + {right}"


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
