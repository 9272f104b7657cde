"""A first step towards an answer, without its result."""

from slotwidget.questions.english import English
from slotwidget.questions.solution import Solution
from slotwidget.questions.terms import Measure, Repeat, Term, leaves, measures, operands
from slotwidget.questions.working.deriving import derivation_of
from slotwidget.questions.working.tutor import Tutor

_BY_MEASURE = {
    "E": "List each value with its chance. Multiply each value by its chance, and add up.",
    "Var": (
        "Find the mean, and the mean of the square. "
        "The variance is the second less the square of the first."
    ),
    "SD": (
        "Find the variance: the mean of the square, less the square of the mean. "
        "Then take its root."
    ),
    "Cov": "Find the mean of the product, and take off the product of the two means.",
    "Corr": "Find the covariance, and divide it by both standard deviations.",
}
_FOR_A_WAIT = {
    "P": "A wait is longer than k only if k in a row miss.",
    "E": "The mean wait is 1 ÷ p.",
}


def hint_for(solution: Solution) -> str:
    term, tutor = solution.term, Tutor(solution.solver)
    if isinstance(term, Measure):
        return _for_a_measure(tutor, term)
    if asked := measures(term):
        return f"Start with {asked[0].span}. {_for_a_measure(tutor, asked[0])}"
    return "Nothing here is random, so this is plain arithmetic."


def _for_a_measure(tutor: Tutor, term: Measure) -> str:
    if derivation := derivation_of(tutor, term):
        return derivation.hint
    if tutor.solver.experiment.hypotheses and term.name == "P":
        return (
            f"Picture many tries. Work out how many use each {tutor.words.device}, "
            f"and in how many of those {tutor.clause(term.given or term.subjects[0])}."
        )
    if term.repeat:
        hint = _about_a_run(term, term.repeat, tutor)
    elif term.name == "P" and tutor.structure.facts.events:
        hint = "Draw the Venn diagram, and write each fact as an equation in its regions."
    elif term.name == "P" and not tutor.structure.counts_results:
        hint = f"List the cases where {tutor.clause(term.subjects[0])}, each with its chance."
    elif term.name == "P":
        hint = _about_an_event(term.subjects[0], tutor)
    elif term.name == "E" and _is_continuous(tutor, term.subjects[0]):
        hint = "Multiply each value by the density there, and integrate."
    else:
        hint = _BY_MEASURE[term.name]
    if term.given:
        return f"Keep only the results where {tutor.clause(term.given)}. {hint}"
    return hint


def _is_continuous(tutor: Tutor, term: Term) -> bool:
    named = filter(None, map(tutor.distribution_of, leaves(term)))
    return any(each.name in ("Uniform", "Exponential", "Normal") for each in named)


def _about_an_event(event: Term, english: English) -> str:
    if operands(event, "or"):
        return (
            "Count the results for each event, add them, "
            "and take off those that were counted twice."
        )
    if parts := operands(event, "and"):
        return (
            f"Find the chance that {english.clause(parts[0])}. "
            f"Then multiply by the chance of the rest, given that."
        )
    return (
        f"Count the equally likely results, and those where {english.clause(event)}. "
        "If the opposite is easier to count, take that from the whole."
    )


def _about_a_run(measure: Measure, repeat: Repeat, english: English) -> str:
    trial = english.words.trial
    if repeat.how != "wait" and measure.name != "P":
        return (
            f"Work it out for one {trial}. Over a total, "
            f"the means add and so do the variances; a mean is the total ÷ n."
        )
    if repeat.each.kind != "event":
        return (
            f"List the values of one {trial} with their chances, "
            "and find the runs of them that will do."
        )
    if repeat.how == "wait":
        rule = _FOR_A_WAIT.get(measure.name, "The variance of the wait is (1 − p) ÷ p^2.")
    else:
        rule = (
            "Exactly k times in n has the chance C(n, k) × p^k × (1 − p)^(n − k). "
            "The opposite may have fewer terms."
        )
    return f"Take one {trial}, and find the chance p that {english.clause(repeat.each)}. {rule}"
