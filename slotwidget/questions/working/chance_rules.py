"""The derivation of any chance: the choice of a rule, and the rules that fit every experiment."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from slotwidget.common.errors import SlotError
from slotwidget.common.exact_numbers import Number, ratio
from slotwidget.common.pen import Pen
from slotwidget.common.wording import listed
from slotwidget.questions.terms import (
    Count,
    Item,
    ItemIs,
    OfADraw,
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
    add_up,
    agree,
    from_one,
    sum_of_cases,
)
from slotwidget.questions.working.distribution_rules import by_distribution
from slotwidget.questions.working.fact_chain import ALREADY_GIVEN, by_facts
from slotwidget.questions.working.fact_equations import by_equations
from slotwidget.questions.working.overlap_rules import by_inclusion_and_exclusion
from slotwidget.questions.working.pay_rules import by_the_pay_table, given_the_prize
from slotwidget.questions.working.reel_rules import reel_by_reel
from slotwidget.questions.working.tutor import Tutor
from slotwidget.questions.working.urn_rules import by_counting, by_listing

_MOST_SEPARATE_DRAWS, _MOST_WAYS_TOGETHER = 5, 64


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
            reel_by_reel,
            by_listing,
            _over_the_causes,
            by_equations,
            _by_the_complement,
            _by_multiplication,
            _by_addition,
            _in_one_item,
            _over_separate_draws,
            _over_the_first_variable,
        ]
    else:
        rules = [
            partial(by_the_pay_table, given=given),
            partial(given_the_prize, given=given),
            partial(_from_what_is_left, given=given),
            partial(by_listing, given=given),
            partial(_in_a_known_case, given=given),
            partial(_by_bayes, given=given),
            partial(_as_given, given=given),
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
    if derivation is None and not tutor.solver.chance(event, given):
        return [f"{name} is 0, as that cannot happen."]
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


def _equally_likely(tutor: Tutor, event: Term) -> int | None:
    """How many equally likely results the one item in an event has, if they can be counted."""
    place, urn = _position_of(tutor, event), tutor.urn_of(*leaves(event))
    if urn:
        return None if urn.is_chances else urn.held
    sizes = tutor.structure.reel_sizes
    return sizes[place[1]] if place and sizes else None


def _share(pen: Pen, tutor: Tutor, event: Term, chance: Number, known: int) -> str:
    """An item's chance out of all that are left once some are known, as 2/8 and not 1/4."""
    left, urn = _equally_likely(tutor, event), tutor.urn_of(*leaves(event))
    if left is None:
        return pen.number(chance)
    if urn and not urn.replace:
        left -= known
    return pen.number(chance) if chance * left % 1 else pen.out_of(int(chance * left), left)


def _in_one_item(tutor: Tutor, event: Term) -> Derivation | None:
    place, urn = _position_of(tutor, event), tutor.urn_of(*leaves(event))
    if place is None:
        return None
    chance, clause = tutor.solver.chance(event), tutor.clause(event)
    if urn and urn.is_chances:
        hint = f"Add the chances of the results where {clause}"
        cases = tutor.cases([Item("symbol", event.span, place[1], None, place[0])], event)
        chances = [case_chance for _, case_chance, then in cases if then == 1]
        if not chances or sum(chances) != chance:
            return None
        worked = tutor.equation(lambda pen: " + ".join(map(pen.number, chances)), chance)
        return Derivation(f"{hint}.", [f"{hint}: {worked}."])
    results = _equally_likely(tutor, event)
    if results is None:
        return None
    worked = tutor.equation(lambda pen: _share(pen, tutor, event, chance, 0), chance)
    step = f"In {int(chance * results):,} of the {results:,} equally likely results, {clause}"
    if urn and not urn.replace and place[1] > 0:
        hint = "With nothing known of the others, each one is as likely to come in this place."
        return Derivation(hint, [hint, f"{step}: {worked}."])
    if tutor.structure.reel_sizes and not urn:
        step = f"Only {tutor.words.item} {place[1] + 1} matters. {step}"
    hint = f"Count the equally likely results, and those where {clause}."
    return Derivation(hint, [f"{step}: {worked}."])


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
        is_uncountable = any(chance * (urn.held - at) % 1 for at, chance in enumerate(chances))
        if is_uncountable and (by_overlaps := by_inclusion_and_exclusion(tutor, parts)):
            return by_overlaps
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
        if given and not _is_plain_given(tutor, part, given):
            return None
        steps += _steps_to(tutor, part, given)
        names.append(tutor.p(part, given))
    rule = "They are not independent, so use the multiplication rule"
    if is_independent:
        rule = "They are independent, so their chances multiply"
    worked = tutor.equation(lambda pen: " × ".join(map(pen.number, chances)), math.prod(chances))
    return Derivation(f"Find {listed(names)}. {rule}.", [*steps, f"{rule}: {worked}."])


def _is_plain_given(tutor: Tutor, event: Term, given: Term) -> bool:
    """Whether a conditional chance has a derivation that does not lead back to P(both)."""
    return bool(by_the_pay_table(tutor, event, given) or _from_what_is_left(tutor, event, given))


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
    causes = tutor.structure.causes(event)
    draws = {leaf.draw for leaf in leaves(*causes) if isinstance(leaf, OfADraw)}
    # What the event says of those draws must be settled in each case too.
    own = [leaf for leaf in leaves(event) if isinstance(leaf, ItemIs) and leaf.draw in draws]
    every = {tutor.as_an_item(term): term for term in (*own, *causes)}
    return _total_probability(tutor, event, list(every.values()))


def _over_separate_draws(tutor: Tutor, event: Term) -> Derivation | None:
    """A line for each way that some independent draws can go together."""
    variables = leaves(event)
    draws = {x.draw for x in variables if isinstance(x, Count | ItemIs) and tutor.urn_of(x)}
    if not 1 < len(variables) == len(draws) <= _MOST_SEPARATE_DRAWS:
        return None
    if tutor.solver.space(event).size > _MOST_WAYS_TOGETHER:
        return None

    def formula(pen: Pen, case: Term) -> str:
        return " × ".join(pen.number(tutor.solver.chance(x)) for x in joined_by("and", case))

    cases = [
        Case(f"If {tutor.clause(case)}", partial(formula, case=case), chance, happens=then == 1)
        for case, chance, then in tutor.cases(variables, event)
    ]
    rule = "List the ways that will do. The draws are independent, so multiply along each."
    return add_up(tutor, event, rule, cases)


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
    if len(cases) == 1:
        rule = (
            f"Start with {listed(map(tutor.subject, causes))}. Only one case will do, so multiply "
            "its chance by the chance that the rest then goes as it must."
        )
        return Derivation(rule, [rule, *sum_of_cases(tutor, cases)])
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


def _as_given(tutor: Tutor, event: Term, given: Term) -> Derivation | None:
    """A conditional chance that is one of the facts, or the complement of one."""
    for fact in tutor.structure.facts.chances:
        if (fact.event, fact.given) == (event, given):
            step = f"As given, {tutor.p(event, given)} is {tutor.number(fact.value)}."
            return Derivation(ALREADY_GIVEN, [step])
        if fact.given == given and operands(event, "not") == (fact.event,):
            hint = f"Use the complement, under the same condition: {tutor.p(fact.event, given)}."
            return Derivation(hint, [hint, from_one(tutor, fact.value, 1 - fact.value)])
    return None


def _by_the_definition(tutor: Tutor, event: Term, given: Term) -> Derivation | None:
    both: Term = joined("and", given, event)
    if chain := by_facts(tutor, both, given):
        steps = chain.steps
    elif equations := by_equations(tutor, event, given):
        return equations
    elif tutor.structure.counts_results and not (
        derive_chance(tutor, both) or derive_chance(tutor, given)
    ):
        return None
    else:
        steps = []
        with suppress(SlotError):  # the event may have no value without its condition
            if not tutor.solver.chance(joined("and", event, joined("not", given))):
                steps, both = ["The event can happen only if the condition does."], event
        to_both = _steps_to(tutor, both)
        to_given = _steps_to(tutor, given)
        if set(to_given) <= set(to_both):  # it was found on the way
            to_given = []
        steps += [*to_both, *_less_what_was_said(to_given, to_both[0])]
    hint = f"Divide {tutor.p(both)} by {tutor.p(given)}."
    if chain and chain.hint != ALREADY_GIVEN:
        hint += f" {chain.hint}"
    is_turned = any(x.event == given and x.given for x in tutor.structure.facts.chances)
    rule = "Bayes' rule" if is_turned else "A conditional chance"
    names = f"{tutor.p(event, given)} = {tutor.p(both)} ÷ {tutor.p(given)}"
    return Derivation(hint, [*steps, f"{rule}: {names} = {_quotient(tutor, event, given)}."])


def _less_what_was_said(steps: list[str], said: str) -> list[str]:
    """Some steps, without an opening such as 'X is Poisson, with …' that has just been given."""
    opening = said.partition("). ")[2]
    return steps if "≈" in opening else [step for step in steps if step != opening]


def _quotient(tutor: Tutor, event: Term, given: Term) -> str:
    both, condition = tutor.solver.chance(joined("and", given, event)), tutor.solver.chance(given)
    return tutor.equation(
        lambda pen: f"{pen.factor(both)} ÷ {pen.factor(condition)}", ratio(both, condition)
    )
