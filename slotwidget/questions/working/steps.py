"""The working of a whole question: each measure in it, and then the measures put together."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import cast

from slotwidget.common.budgets import TooLargeError
from slotwidget.common.exact_numbers import Exact, Value
from slotwidget.common.formatting import MINUS, count_text, equals, written
from slotwidget.common.nouns import plural
from slotwidget.common.pen import Pen
from slotwidget.questions.arithmetic import FUNCTIONS, RELATIONS
from slotwidget.questions.english import PRINTED_SIGNS, binds_first
from slotwidget.questions.evidence import Evidence
from slotwidget.questions.solver import Solver
from slotwidget.questions.syntax import QuestionError, Span
from slotwidget.questions.terms import (
    Constant,
    Measure,
    Operation,
    Term,
    joined,
    leaves,
    measure_of,
    measures,
    operands,
)
from slotwidget.questions.working import bayes, chances, moments, repeated
from slotwidget.questions.working.deriving import derivation_of
from slotwidget.questions.working.distribution_rules import chance_of_any_value
from slotwidget.questions.working.equations import equation
from slotwidget.questions.working.normal_estimates import normal_estimate
from slotwidget.questions.working.pay_rules import steps_to_the_prizes
from slotwidget.questions.working.tutor import Tutor

_MOST_VALUES = 10
_MOST_THINGS, _MOST_FACTORS = 100, 6  # in a count that is written as a product


def steps_for(solver: Solver, question: Term, evidence: Evidence | None = None) -> list[str]:
    tutor, asked, steps = Tutor(solver), measures(question), []
    if tutor.words.caveat:
        steps.append(tutor.words.caveat)
    if evidence:
        steps += bayes.after_seeing(tutor, evidence)
    is_about_one_trial = any(not measure.repeat for measure in asked)
    if is_about_one_trial and (size := solver.experiment.size_in_words()):
        steps.append(size)
    for measure in asked:
        own: list[str] = []
        with suppress(TooLargeError, QuestionError):  # a full account may need more than the answer
            own += _measure(tutor, measure)
        if not own:
            own = [f"{measure.span} has too many terms to write out."]
        elif measure != question:
            own[0] = f"For {measure.span}: {own[0]}"
        steps += own
    if asked != [question]:
        steps += _put_together(solver, question)
    return steps


def _measure(tutor: Tutor, measure: Measure) -> Iterator[str]:
    if measure.repeat and not tutor.solver.experiment.hypotheses:
        yield from repeated.about_one_trial(tutor, measure, measure.repeat)
    if derivation := derivation_of(tutor, measure):
        yield from derivation.steps
        if measure.name == "P" and measure.given and tutor.structure.counts_results:
            yield from chances.about_the_condition(tutor, measure.subjects[0], measure.given)
    elif measure.name == "P":
        yield from _chance(tutor, measure)
    else:
        yield from _what_counts(tutor, measure)
        yield from _moment(tutor, measure) if measure.name else _distribution(tutor, measure)
    if measure.name == "P" and not measure.given:
        yield from normal_estimate(tutor, measure.subjects[0])
    if measure.name == "SD":
        yield moments.root_of_the_variance(tutor, measure)


def _chance(tutor: Tutor, measure: Measure) -> Iterator[str]:
    """The steps for a chance that has no derivation."""
    event, given = measure.subjects[0], measure.given
    if tutor.solver.experiment.hypotheses:
        yield from bayes.chance_over_hypotheses(tutor, event, given)
    elif measure.repeat:
        yield from repeated.chance_in_a_run(tutor, measure.repeat, event, given)
    elif tutor.structure.counts_results:
        yield from chances.chance_in_one_trial(tutor, event, given)
    else:
        yield _over_every_case(tutor, measure)


def _what_counts(tutor: Tutor, measure: Measure) -> Iterator[str]:
    """The steps that say which results a moment or a distribution is taken over."""
    given, has_hypotheses = measure.given, bool(tutor.solver.experiment.hypotheses)
    if has_hypotheses:
        device = tutor.words.device
        yield f"Each {device}'s results count in proportion to its chance of being picked."
    if given is None:
        return
    if tutor.structure.counts_results and not (measure.repeat or has_hypotheses):
        yield tutor.narrowing(given, tutor.solver.space(given))
    else:
        clause, chance = tutor.clause(given), written(tutor.solver.chance(given))
        yield f"Keep only the cases where {clause}, and divide by their chance, {chance}."


def _moment(tutor: Tutor, measure: Measure) -> Iterator[str]:
    """The steps for a mean, a spread or a covariance that has no derivation."""
    is_plain = len(measure.subjects) == 1 and not measure.given
    subject, repeat = measure.subjects[0], measure.repeat
    if is_plain and repeat and subject == repeat and not tutor.solver.experiment.hypotheses:
        yield repeated.moment_of_a_run(tutor, measure, repeat)
        return
    if is_plain:
        yield from steps_to_the_prizes(tutor, subject)
    yield from moments.moments(tutor, measure)


def _over_every_case(tutor: Tutor, measure: Measure) -> str:
    """The step for a set-up's chance that no rule of the course reaches."""
    chance, event = tutor.number(tutor.solver.number(measure)), measure.subjects[0]
    name = tutor.p(event, measure.given)
    if any(leaf in tutor.structure.facts.events for leaf in leaves(*measure.terms)):
        return (
            "Each fact is an equation in the chances of the regions of the Venn diagram. "
            f"Solved together, they make {name} {chance}."
        )
    if not leaves(event):
        return f"This is the same on every {tutor.words.trial}, so its chance is {chance}."
    if not tutor.solver.number(measure):
        return f"No case will do, so {name} is 0."
    return f"Adding up the chance of every case that will do makes {name} {chance}."


def _distribution(tutor: Tutor, measure: Measure) -> Iterator[str]:
    what = "pair of values" if len(measure.subjects) > 1 else "value"
    if tutor.solver.experiment.hypotheses:
        devices = plural(tutor.words.device)
        yield f"The law of total probability adds up over the {devices} for each {what}."
    elif measure.repeat:
        yield repeated.chance_of_each_value(tutor, measure.repeat)
    elif tutor.structure.counts_results:
        yield _count_of_each(tutor.solver, measure, what)
    elif len(measure.terms) == 1 and (steps := chance_of_any_value(tutor, measure.subjects[0])):
        yield from steps
    else:
        yield f"For each {what}, add up the chances of the cases that give it."
        yield from _one_value(tutor, measure)


def _count_of_each(solver: Solver, measure: Measure, what: str) -> str:
    space = solver.given(solver.space(*measure.terms), measure.given)
    columns = (cast(list[Value], solver.values(each, space)) for each in measure.subjects)
    ways = list(solver.in_order(space.tally(zip(*columns, strict=True))).items())
    counts = [f"{count_text(count)} for {written(value)}" for value, count in ways[:_MOST_VALUES]]
    if len(ways) > _MOST_VALUES:
        counts.append("…")
    total = count_text(space.total)
    return f"Count the results for each {what}, and divide by {total}: {'; '.join(counts)}."


def _one_value(tutor: Tutor, measure: Measure) -> list[str]:
    """The derivation of a distribution's likeliest value, as a pattern for the others."""
    (subject, *others), chances = measure.subjects, tutor.solver.distribution(measure)
    if others or subject.kind != "number":
        return []
    value = cast(Exact, max(chances, key=chances.__getitem__))
    event = joined("=", subject, Constant("number", Span(), value))
    derivation = derivation_of(tutor, measure_of("P", event, measure.given))
    return [f"Take {written(value)}, for example.", *derivation.steps] if derivation else []


def _put_together(solver: Solver, question: Term) -> Iterator[str]:
    decimals = solver.experiment.structure.uses_decimals or _has_a_decimal(question)
    if question.kind != "event":
        yield from _counts_in(solver, question)
        if not _count_in_full(solver, question):
            yield f"{_worked_out(solver, question, decimals)}."
        return
    truth = "true" if solver.value(question) else "false"
    if not (isinstance(question, Operation) and question.sign in RELATIONS):
        yield f"{_filled_in(Pen(decimals=decimals), solver, question)} is {truth}."
        return
    for side, term in zip(("left", "right"), question.operands, strict=True):
        if isinstance(term, Operation) and term.kind == "number":
            text = _worked_out(solver, term, decimals)
        else:
            text = _filled_in(Pen(decimals=decimals), solver, term)
        yield f"The {side} side is {text}."
    yield f"So it is {truth}."


def _counts_in(solver: Solver, question: Term) -> list[str]:
    """A step for each of a few combinations, arrangements and factorials."""
    steps = dict.fromkeys(filter(None, (_count_in_full(solver, x) for x in question.walk())))
    return list(steps) if len(steps) <= _MOST_VALUES else []


def _count_in_full(solver: Solver, term: Term) -> str:
    """'C(7, 3) = 7 × 6 × 5 ÷ 3! = 35.', or "" for a term that is no such count."""
    given = [x.value for x in operands(term, "C", "nPr", "factorial") if isinstance(x, Constant)]
    if not given or len(given) < len(term.parts) or not all(isinstance(x, int) for x in given):
        return ""
    things, chosen = cast(int, given[0]), cast(int, given[-1])
    is_a_choice = bool(operands(term, "C"))
    if is_a_choice:
        chosen = min(chosen, things - chosen)
    if not 2 <= chosen <= things <= _MOST_THINGS or things <= 2:
        return ""
    factors = [str(things - at) for at in range(chosen)]
    if chosen > _MOST_FACTORS:
        factors[2:-1] = ["…"]
    product = " × ".join(factors) + (f" ÷ {chosen}!" if is_a_choice else "")
    return f"{_filled_in(Pen(), solver, term)} = {product} {equals(solver.number(term))}."


def _has_a_decimal(question: Term) -> bool:
    """Whether a number was typed as 1.96 or 5%, which nobody would know again as 49/25 or 1/20."""
    constants = (term for term in question.walk() if isinstance(term, Constant))
    return any(re.search(r"\.\d|%", str(constant.span)) for constant in constants)


def _worked_out(solver: Solver, term: Term, decimals: bool) -> str:
    return equation(lambda pen: _filled_in(pen, solver, term), solver.number(term), decimals)


def _filled_in(pen: Pen, solver: Solver, term: Term) -> str:
    """A term as a formula, with each measure's value in its place."""
    if not isinstance(term, Operation):
        value = solver.value(term)
        return value if isinstance(value, str) else pen.number(value)
    if term.sign in FUNCTIONS:
        arguments = (_filled_in(pen, solver, each) for each in term.operands)
        formula = FUNCTIONS[term.sign].formula.format(*arguments)
        return re.sub(r"^(√?)\((\d+)\)", r"\1\2", formula)  # √2 and 5! need no brackets
    parts = [_operand(pen, solver, each, term, at > 0) for at, each in enumerate(term.operands)]
    match term.sign:
        case "not":
            return f"not {parts[0]}"
        case "negative":
            return MINUS + parts[0]
        case "if":
            return "{} if {} else {}".format(*parts)
        case "max" | "min" | "even" | "odd" | "prime":
            return f"{term.sign}({', '.join(parts)})"
        case "^":
            return "^".join(parts)
    return f" {PRINTED_SIGNS.get(term.sign, term.sign)} ".join(parts)


def _operand(pen: Pen, solver: Solver, term: Term, whole: Operation, is_last: bool) -> str:
    if not isinstance(term, Operation):
        value = solver.number(term)
        return pen.factor(value) if value < 0 or whole.sign in ("^", "/") else pen.number(value)
    text = _filled_in(pen, solver, term)
    is_a_side = whole.kind == "event" and term.kind != "event"
    has_brackets = term.sign in (*FUNCTIONS, "max", "min") or whole.sign in ("max", "min")
    if is_a_side or has_brackets or binds_first(term, whole, is_last):
        return text
    return f"({text})"
