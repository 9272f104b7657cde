"""A first step towards an answer, with no figure in it."""

from slotwidget.questions.english import English
from slotwidget.questions.solution import Solved
from slotwidget.questions.sources import Mixture
from slotwidget.questions.terms import Measure, Repeat, Term, operands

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


def hint_for(answer: Solved) -> str:
    term, words = answer.term, English(answer.source)
    if not isinstance(term, Measure):
        return (
            "Work out each side, and compare them."
            if term.kind == "event"
            else "Work out each part first."
        )
    if isinstance(answer.source, Mixture) and term.name == "P":
        return (
            "Picture many tries. Work out how many use each machine, and in how many of those "
            f"{words.clause(term.given or term.subjects[0])}."
        )
    first = f"Keep only the results where {words.clause(term.given)}. " if term.given else ""
    if term.repeat:
        return first + _about_a_run(term, term.repeat, words)
    return first + (_BY_MEASURE.get(term.name) or _about_an_event(term.subjects[0], words))


def _about_an_event(event: Term, words: English) -> str:
    if operands(event, "or"):
        return (
            "Count the results for each event, add them, "
            "and take off those that were counted twice."
        )
    if parts := operands(event, "and"):
        return (
            f"Find the chance that {words.clause(parts[0])}. "
            f"Then multiply by the chance of the rest, given that."
        )
    return (
        f"Count the equally likely results, and those where {words.clause(event)}. "
        "If the opposite is easier to count, take that from the whole."
    )


def _about_a_run(measure: Measure, repeat: Repeat, words: English) -> str:
    each, pull = repeat.each, words.pull
    p = (
        f"Find the chance p that {words.clause(each)} on one {pull}. "
        if each.kind == "event"
        else ""
    )
    if repeat.how == "wait":
        rules = {
            "P": "A wait is longer than k only if k in a row miss.",
            "E": "The mean wait is 1 ÷ p.",
        }
        return p + rules.get(measure.name, "The variance of the wait is (1 − p) ÷ p^2.")
    if measure.name != "P":
        return (
            f"Work it out for one {pull}. Over a total, "
            f"the means add and so do the variances; a mean is the total ÷ n."
        )
    if p:
        return p + (
            "Exactly k times in n has the chance C(n, k) × p^k × (1 − p)^(n − k). "
            "The opposite may have fewer terms."
        )
    return (
        f"List the values of one {pull} with their chances, and find the runs of them that will do."
    )
