"""Well-known slips. Each is the question rewritten as a student may have taken it."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import combinations

from slotwidget.classroom.exercises.counting_slips import slips_in_counting, slips_in_formulas
from slotwidget.classroom.exercises.normal_slips import slips_in_standardising
from slotwidget.common.errors import SlotError
from slotwidget.common.exact_numbers import Number
from slotwidget.questions.english import English
from slotwidget.questions.experiment import Slip
from slotwidget.questions.solution import Solution
from slotwidget.questions.solver import Solver
from slotwidget.questions.terms import (
    Constant,
    Count,
    Measure,
    Named,
    Operation,
    Repeat,
    Term,
    joined,
    joined_by,
    measure_of,
    rewritten,
)
from slotwidget.questions.working.tutor import Tutor

# Where two slips give the same answer, the earlier is named.
MISTAKES = (
    "reversed",
    "joint",
    "unconditional",
    "overlap",
    "independent",
    "replacement",
    "complement",
    "unweighted",
    "stake",
    "spread",
    "boundary",
    "arrangements",
    "order",
    "sums",
    "sample",
)

_MOST_PAIRED = 6
_TRIES_OF = {"Binomial": "trial", "Hypergeometric": "draw"}


def slips_in(solution: Solution) -> list[Slip]:
    """The slips that this question invites: those of its experiment, and those of any."""
    solver, term, experiment = solution.solver, solution.term, solution.experiment
    tutor, slips = Tutor(solver), list[Slip]()
    if not (solution.evidence and experiment.hypotheses):  # they take no account of evidence
        slips += experiment.slips(term)
    if isinstance(term, Measure):
        if term.given:
            slips += _about_the_condition(solver, tutor, term, term.given)
        if term.name == "P":
            slips += _about_the_event(solver, tutor, term.subjects[0], term.given)
            slips += _about_at_least_one(tutor, term.subjects[0], term.given)
            slips += slips_in_counting(tutor, term.subjects[0], term.given)
            slips += slips_in_standardising(tutor, term.subjects[0], term.given)
        slips += _about_the_spread(solver, term)
    slips += _about_the_stake(solver, term)
    slips += slips_in_formulas(tutor, term)
    return sorted(slips, key=lambda slip: MISTAKES.index(slip.mistake))


def _about_the_condition(
    solver: Solver, english: English, measure: Measure, given: Term
) -> Iterator[Slip]:
    known = english.clause(given)
    yield Slip(
        "unconditional",
        f"That leaves out what you are told. Count only the results where {known}.",
        lambda: solver.number(replace(measure, given=None)),
    )
    if measure.name == "P":
        (event,) = measure.subjects
        yield Slip(
            "reversed",
            f"That is the chance that {known}, given that {english.clause(event)}. It is the other "
            f"way round here: start from the results where {known}.",
            lambda: solver.chance(given, event),
        )
        yield Slip(
            "joint",
            f"That is the chance of both, out of all the results. You already know that {known}, "
            "so divide by just those results.",
            lambda: solver.chance(joined("and", event, given)),
        )


def _about_the_event(
    solver: Solver, english: English, event: Term, given: Term | None
) -> Iterator[Slip]:
    alternatives, requirements = joined_by("or", event), joined_by("and", event)
    if len(alternatives) > 1:
        both = " and ".join(map(english.clause, alternatives))
        overlap = f"twice each result where {both}"
        if len(alternatives) > 2:
            overlap = "again each result where more than one holds"
        yield Slip(
            "overlap",
            f"That adds the chances, so it counts {overlap}. Take the overlap off.",
            lambda: sum(solver.chance(each, given) for each in alternatives),
        )
        yield Slip(
            "independent",
            "That finds the overlap by multiplying, as if the events were independent. "
            "They are not, so count it.",
            lambda: 1 - math.prod(1 - solver.chance(each, given) for each in alternatives),
        )
    if dependence := _dependence(solver, requirements, given):
        known, changed = map(english.clause, dependence)
        yield Slip(
            "independent",
            f"That multiplies the chances as if they were independent. Knowing that {known} "
            f"changes the chance that {changed}.",
            lambda: math.prod(solver.chance(each, given) for each in requirements),
        )
    yield Slip(
        "complement",
        f"That is the chance of the opposite, that {english.clause(event, holds=False)}. "
        "Take it from 1.",
        lambda: 1 - solver.chance(event, given),
    )


def _about_at_least_one(tutor: Tutor, event: Term, given: Term | None) -> Iterator[Slip]:
    """The chance of at least one success in n tries, taken as n × p."""

    def slip(place: str, work_out: Callable[[], Number]) -> Slip:
        return Slip(
            "overlap",
            f"That adds the chance for each {place}, but it can happen on more than one, and "
            "those results are counted again. Find the chance that it never happens.",
            work_out,
        )

    def mean_of(count: Term) -> Callable[[], Number]:
        return lambda: tutor.solver.number(measure_of("E", count, given))

    match event:
        case Operation(sign=sign, operands=(subject, Constant(value=int(bound)))):
            named = tutor.distribution_of(subject)
        case _:
            return
    family = named.name if named else ""
    if (sign, bound) in ((">=", 1), (">", 0), ("!=", 0)):
        match subject:
            case Count():
                yield slip(tutor.words.item, mean_of(subject))
            case Repeat(how="total", each=Term(kind="event")):
                yield slip(tutor.words.trial, mean_of(subject))
            case _ if family in _TRIES_OF:
                yield slip(_TRIES_OF[family], mean_of(subject))
    # A wait of at most n is at least one success in n trials.
    trials = {"<=": bound, "<": bound - 1}.get(sign, 0)
    if trials > 0 and isinstance(subject, Repeat) and subject.how == "wait":
        yield slip(tutor.words.trial, mean_of(replace(subject, how="total", trials=trials)))
    if trials > 0 and named and family == "Geometric" and given is None:
        added = trials * named.parameters["p"]
        yield slip("trial", lambda: added)


def _dependence(solver: Solver, events: list[Term], given: Term | None) -> tuple[Term, Term] | None:
    """An event that changes the chance of a later one: a single event if possible, or several."""
    pairs = list(combinations(events[:_MOST_PAIRED], 2))
    so_far = events[0]
    for event in events[1:]:
        pairs.append((so_far, event))
        so_far = joined("and", so_far, event)
    with suppress(SlotError):  # a part may have no value by itself
        for known, later in pairs:
            if_independent = solver.chance(known, given) * solver.chance(later, given)
            if solver.chance(joined("and", known, later), given) != if_independent:
                return known, later
    return None


def _about_the_spread(solver: Solver, measure: Measure) -> Iterator[Slip]:
    if measure.name == "Var":
        message = "That is the standard deviation. The variance is its square."
        yield Slip("spread", message, lambda: solver.number(replace(measure, name="SD")))
    if measure.name == "SD":
        message = "That is the variance. The standard deviation is its square root."
        yield Slip("spread", message, lambda: solver.number(replace(measure, name="Var")))


def _about_the_stake(solver: Solver, question: Term) -> Iterator[Slip]:
    def swap(term: Term) -> Term:
        if isinstance(term, Named) and term.name in ("prize", "gain"):
            return replace(term, name="gain" if term.name == "prize" else "prize")
        return term

    swapped, stake = rewritten(question, swap), solver.experiment.words.stake
    if swapped != question:
        the_stake = f"the stake of {stake}" if stake else "the stake"
        yield Slip(
            "stake",
            f"That mixes up the prize and the gain. The gain is the prize less {the_stake}.",
            lambda: solver.number(swapped),
        )
