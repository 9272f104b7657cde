"""The derivation of any chance: the choice of a rule, and the rules that fit every experiment."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from slotwidget.common.errors import SlotError
from slotwidget.common.exact_numbers import Number, ratio
from slotwidget.common.wording import listed
from slotwidget.questions.terms import (
    Item,
    ItemIs,
    Term,
    in_a_row,
    joined,
    joined_by,
    leaves,
    operands,
    repeat_in,
)
from slotwidget.questions.working.derivation import (
    MOST_CASES,
    Case,
    Derivation,
    agree,
    from_one,
    sum_of_cases,
)
from slotwidget.questions.working.distribution_rules import by_distribution
from slotwidget.questions.working.equations import Pen
from slotwidget.questions.working.fact_chain import by_facts
from slotwidget.questions.working.pay_rules import by_the_pay_table
from slotwidget.questions.working.tutor import Tutor
from slotwidget.questions.working.urn_rules import by_counting, by_listing


def derive_chance(tutor: Tutor, event: Term, given: Term | None = None) -> Derivation | None:
    """The first derivation that fits, if any does."""
    if not leaves(event):
        return None
    rules: list[Callable[[Tutor, Term], Derivation | None]]
    if given is None:
        rules = [
            by_facts,
            by_the_pay_table,
            by_distribution,
            _along_the_branch,
            by_counting,
            by_listing,
            _over_the_causes,
            _by_the_complement,
            _by_multiplication,
            _by_addition,
            _in_one_item,
            _over_the_first_variable,
        ]
    else:
        rules = [
            partial(by_the_pay_table, given=given),
            partial(_from_what_is_left, given=given),
            partial(by_listing, given=given),
            partial(_in_a_known_case, given=given),
            partial(_by_bayes, given=given),
            partial(_by_the_definition, given=given),
        ]
    for rule in rules:
        with suppress(SlotError):  # a rule may need what is too large, or what facts leave open
            if derivation := rule(tutor, event):
                return derivation
    return None


def _steps_to(tutor: Tutor, event: Term, given: Term | None = None) -> list[str]:
    """The steps to a chance that is needed on the way, with its name before them."""
    name, derivation = tutor.p(event, given), derive_chance(tutor, event, given)
    if derivation is None:
        return [f"{name} is {tutor.number(tutor.solver.chance(event, given))}."]
    first, *rest = derivation.steps
    is_named = name in first or first.startswith("Find ")
    return [first if is_named else f"Find {name}. {first}", *rest]


def _position_of(tutor: Tutor, event: Term) -> tuple[str, int] | None:
    """The draw and the place of the one item that an event is about, if it is about just one."""
    variables = [tutor.as_an_item(each) for each in leaves(event)]
    places = {(x.draw, x.position) for x in variables if isinstance(x, Item | ItemIs)}
    is_items = all(isinstance(each, Item | ItemIs) for each in variables)
    return places.pop() if is_items and len(places) == 1 else None


def _share(pen: Pen, tutor: Tutor, event: Term, chance: Number, known: int) -> str:
    """An item's chance out of all that are left in its urn, as 2/8 and not 1/4."""
    urn = tutor.urn_of(*leaves(event))
    if urn is None or urn.is_chances:
        return pen.number(chance)
    left = urn.held if urn.replace else urn.held - known
    return pen.number(chance) if chance * left % 1 else pen.out_of(int(chance * left), left)


def _in_one_item(tutor: Tutor, event: Term) -> Derivation | None:
    place, urn = _position_of(tutor, event), tutor.urn_of(*leaves(event))
    if place is None or urn is None:
        return None
    chance, clause = tutor.solver.chance(event), tutor.clause(event)
    if urn.is_chances:
        hint = f"Add the chances of the results where {clause}."
        cases = tutor.cases([Item("symbol", event.span, place[1], None, place[0])], event)
        chances = [case_chance for _, case_chance, then in cases if then == 1]
        worked = tutor.equation(lambda pen: " + ".join(map(pen.number, chances)), chance)
        return Derivation(hint, [f"{hint[:-1]}: {worked}."]) if sum(chances) == chance else None
    hint = f"Count the equally likely results, and those where {clause}."
    worked = tutor.equation(lambda pen: _share(pen, tutor, event, chance, 0), chance)
    step = f"In {int(chance * urn.held):,} of the {urn.held:,} equally likely results, {clause}"
    if place[1] == 0 or urn.replace:
        return Derivation(hint, [f"{step}: {worked}."])
    hint = "With nothing known of the others, each one is as likely to come in this place."
    return Derivation(hint, [hint, f"{step}: {worked}."])


def _along_the_branch(tutor: Tutor, event: Term) -> Derivation | None:
    parts = joined_by("and", event)
    places = [_position_of(tutor, part) for part in parts]
    if len(parts) < 2 or None in places or len(set(places)) < len(places):
        return None
    if len({place[0] for place in places if place}) > 1 or tutor.structure.causes(event):
        return None
    parts.sort(key=lambda part: _position_of(tutor, part) or ())
    chances = _chances_in_turn(tutor, parts)

    def formula(pen: Pen) -> str:
        return " × ".join(_share(pen, tutor, parts[at], x, at) for at, x in enumerate(chances))

    urn = tutor.urn_of(*leaves(event))
    why = "They are independent."
    if urn and not urn.replace:
        why = "Each leaves one fewer, so they are not independent."
    hint = f"Multiply along the branch, starting from the chance that {tutor.clause(parts[0])}."
    worked = tutor.equation(formula, math.prod(chances))
    return Derivation(f"{hint} {why}", [f"{why} Multiply along the branch: {worked}."])


def _chances_in_turn(tutor: Tutor, parts: Sequence[Term]) -> list[Number]:
    """The chance of each event, given all before it."""
    befores = [None, *(in_a_row("and", parts[:at]) for at in range(1, len(parts)))]
    return list(map(tutor.solver.chance, parts, befores))


def _by_the_complement(tutor: Tutor, event: Term) -> Derivation | None:
    alternatives = joined_by("or", event)
    if negated := operands(event, "not"):
        opposite = negated[0]
    elif len(alternatives) > 2 and not _are_disjoint(tutor, alternatives):
        opposite = in_a_row("and", [joined("not", each) for each in alternatives])
    else:
        return None
    if _position_of(tutor, event):
        return None
    hint = f"The opposite is easier: that {tutor.clause(opposite)}."
    ending = from_one(tutor, tutor.solver.chance(opposite), tutor.solver.chance(event))
    return Derivation(hint, [hint, *_steps_to(tutor, opposite), ending])


def _by_multiplication(tutor: Tutor, event: Term) -> Derivation | None:
    parts = joined_by("and", event)
    if not 2 <= len(parts) <= MOST_CASES or len(leaves(event)) == 1 or _position_of(tutor, event):
        return None
    parts.sort(key=lambda part: _position_of(tutor, part) is None)  # one item is the easier start
    chances = _chances_in_turn(tutor, parts)
    is_independent = all(map(agree, chances, map(tutor.solver.chance, parts)))
    steps, names = [], []
    for at, part in enumerate(parts):
        given = None if is_independent or at == 0 else in_a_row("and", parts[:at])
        derivation = given and by_the_pay_table(tutor, part, given)
        if (
            given is None
            or derivation
            or (_position_of(tutor, part) and _from_what_is_left(tutor, part, given))
        ):
            steps += _steps_to(tutor, part, given)
        else:
            return None
        names.append(tutor.p(part, given))
    rule = "They are not independent, so use the multiplication rule"
    if is_independent:
        rule = "They are independent, so their chances multiply"
    worked = tutor.equation(lambda pen: " × ".join(map(pen.number, chances)), math.prod(chances))
    return Derivation(f"Find {listed(names)}. {rule}.", [*steps, f"{rule}: {worked}."])


def _by_addition(tutor: Tutor, event: Term) -> Derivation | None:
    parts = joined_by("or", event)
    if not 2 <= len(parts) <= MOST_CASES or len(leaves(event)) == 1:
        return None
    overlaps = [] if _are_disjoint(tutor, parts) else [in_a_row("and", parts)]
    if overlaps and len(parts) > 2:
        return None

    def formula(pen: Pen) -> str:
        added = " + ".join(pen.number(tutor.solver.chance(part)) for part in parts)
        return " − ".join([added, *(pen.number(tutor.solver.chance(x)) for x in overlaps)])

    steps = [step for part in (*parts, *overlaps) for step in _steps_to(tutor, part)]
    rule = f"They cannot {'both happen' if len(parts) == 2 else 'happen together'}, so they add"
    if overlaps:
        rule = "The addition rule takes off the overlap, which would be counted twice"
    hint = f"Find {listed(tutor.p(part) for part in (*parts, *overlaps))}."
    worked = tutor.equation(formula, tutor.solver.chance(event))
    return Derivation(f"{hint} {rule}.", [*steps, f"{rule}: {worked}."])


def _are_disjoint(tutor: Tutor, events: Sequence[Term]) -> bool:
    either = in_a_row("or", events)
    return agree(sum(map(tutor.solver.chance, events)), tutor.solver.chance(either))


def _over_the_causes(tutor: Tutor, event: Term) -> Derivation | None:
    return _total_probability(tutor, event, tutor.structure.causes(event))


def _over_the_first_variable(tutor: Tutor, event: Term) -> Derivation | None:
    variables = leaves(event)
    if repeat_in(event) or len(variables) < 2:
        return None
    easiest = min(variables, key=lambda variable: _position_of(tutor, variable) is None)
    return _total_probability(tutor, event, [easiest])


def _total_probability(tutor: Tutor, event: Term, causes: Sequence[Term]) -> Derivation | None:
    cases = _branches(tutor, event, causes)
    if not cases or not agree(sum(case.chance for case in cases), tutor.solver.chance(event)):
        return None
    rule = (
        f"Total probability: split into cases by {listed(map(tutor.subject, causes))}. Multiply "
        f"the chance of each by the chance, in that case, that {tutor.clause(event)}."
    )
    return Derivation(rule, [rule, *sum_of_cases(tutor, cases)])


def _branches(tutor: Tutor, event: Term, causes: Sequence[Term]) -> list[Case]:
    def formula(pen: Pen, first: Number, then: Number) -> str:
        return f"{pen.number(first)} × {pen.number(then)}"

    cases = [each for each in (tutor.cases(causes, event) if causes else []) if each[2]]
    branches = []
    for at, (case, chance, then) in enumerate(cases):
        follows = tutor.what_follows(case, event) if at < MOST_CASES else ""
        name = f"If {tutor.clause(case)}{follows}"
        branches.append(Case(name, partial(formula, first=chance, then=then), chance * then))
    return branches


def _from_what_is_left(tutor: Tutor, event: Term, given: Term) -> Derivation | None:
    """One item of a draw, when each of some others is known to be of its kind or not to be."""
    known, urn = joined_by("and", given), tutor.urn_of(*leaves(event, given))
    places = [_position_of(tutor, each) for each in (event, *known)]
    if urn is None or None in places or len(set(places)) < len(places):
        return None
    chance = tutor.solver.chance(event, given)
    if urn.replace:
        hint = "They are independent, so the condition changes nothing."
        return Derivation(hint, [hint, *_steps_to(tutor, event)])
    left = urn.held - len(known)
    if chance * left % 1:
        return None
    hint = f"Work out what is left once {tutor.clause(given)}."
    worked = tutor.equation(lambda pen: pen.out_of(int(chance * left), left), chance)
    step = (
        f"Once {tutor.clause(given)}, there are {left:,} left, and {int(chance * left):,} will do"
    )
    return Derivation(hint, [f"{step}: {worked}."])


def _in_a_known_case(tutor: Tutor, event: Term, given: Term) -> Derivation | None:
    """An effect, when the condition says all that matters of its causes."""
    causes = tutor.structure.causes(event)
    if not causes:
        return None
    chance = tutor.solver.chance(event, given)
    for case, _, then in tutor.cases(causes, event):
        if then == chance and tutor.solver.chance(case, given) == 1:
            known = f"If {tutor.clause(given)}"
            step = (
                f"{known}{tutor.what_follows(case, event)}, the chance that {tutor.clause(event)}"
            )
            hint = f"Work out what the next stage is like once {tutor.clause(given)}."
            return Derivation(hint, [f"{step} is {tutor.number(chance)}."])
    return None


def _by_bayes(tutor: Tutor, event: Term, given: Term) -> Derivation | None:
    """A cause given its effect."""
    causes = tutor.structure.causes(given)
    if not causes:
        return None
    of_the_event = {getattr(leaf, "draw", leaf) for leaf in leaves(event)}
    if not of_the_event <= {getattr(leaf, "draw", leaf) for leaf in leaves(*causes)}:
        return None
    total = _total_probability(tutor, given, list(dict.fromkeys(leaves(event))))
    if total is None:
        return None
    rule = f"Bayes' rule asks what share of that is where {tutor.clause(event)}"
    return Derivation(total.hint, [*total.steps, f"{rule}: {_quotient(tutor, event, given)}."])


def _by_the_definition(tutor: Tutor, event: Term, given: Term) -> Derivation | None:
    solver = tutor.solver
    both: Term = joined("and", given, event)
    for fact in tutor.structure.facts.chances:
        if (fact.event, fact.given) == (event, given):
            step = f"As given, {tutor.p(event, given)} is {tutor.number(fact.value)}."
            return Derivation("Look at what is given.", [step])
        if fact.given == given and operands(event, "not") == (fact.event,):
            hint = f"Use the complement, under the same condition: {tutor.p(fact.event, given)}."
            return Derivation(hint, [hint, from_one(tutor, fact.value, 1 - fact.value)])
    if chain := by_facts(tutor, both, given):
        hint, steps = chain
    else:
        if tutor.structure.counts_results and not any(
            derive_chance(tutor, x) for x in (both, given)
        ):
            return None
        steps = []
        with suppress(SlotError):  # the event may have no value without its condition
            if solver.chance(both) == solver.chance(event):
                steps, both = ["The event can happen only if the condition does."], event
        hint = f"Find {tutor.p(both)}, and divide by {tutor.p(given)}."
        steps += [*_steps_to(tutor, both), *_steps_to(tutor, given)]
    is_turned = any(x.event == given and x.given for x in tutor.structure.facts.chances)
    rule = "Bayes' rule" if is_turned else "A conditional chance"
    names = f"{tutor.p(event, given)} = {tutor.p(both)} ÷ {tutor.p(given)}"
    return Derivation(hint, [*steps, f"{rule}: {names} = {_quotient(tutor, event, given)}."])


def _quotient(tutor: Tutor, event: Term, given: Term) -> str:
    both, condition = tutor.solver.chance(joined("and", given, event)), tutor.solver.chance(given)
    return tutor.equation(
        lambda pen: f"{pen.factor(both)} ÷ {pen.factor(condition)}", ratio(both, condition)
    )
