"""A set-up's structure, from which its working is derived."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial, reduce
from typing import NamedTuple, cast

from slotwidget.common.exact_numbers import Number
from slotwidget.common.formatting import short_decimal
from slotwidget.common.wording import listed
from slotwidget.experiments.setups import bags
from slotwidget.experiments.setups.facts import Chance, Disjoint, Independent, Linear
from slotwidget.experiments.setups.model import Model
from slotwidget.experiments.setups.stages import Distribution, Draw, Stage, Union
from slotwidget.questions.evaluation import ONE_ROW
from slotwidget.questions.space import Cell
from slotwidget.questions.structure import (
    Facts,
    GivenChance,
    GivenSum,
    NamedDistribution,
    Stages,
    Structure,
    Urn,
)
from slotwidget.questions.syntax import Span
from slotwidget.questions.terms import Aggregate, Count, Item, Operation, Term, leaves, variables_in
from slotwidget.questions.working.selections import so_many

_MOST_LABELS = 6  # in a bag that is worth describing


def structure_of(model: Model, text: str) -> Structure:
    urns, distributions = {}, {}
    for stage in model.stages:
        if isinstance(stage, Draw) and stage.is_fixed:
            contents, size, puts_back = stage.terms_of_play(bags.Fixed())
            urns[stage.key] = Urn(contents.copies, size, puts_back, contents.is_chances)
        elif isinstance(stage, Distribution) and not leaves(*stage.terms):
            family = stage.family
            values = [cast(Number, model.evaluator.values(x, ONE_ROW)[0]) for x in stage.terms]
            parameters = dict(zip(family.parameters, values, strict=True))
            named = NamedDistribution(family.name, parameters, family.mean, family.variance)
            distributions[stage.key] = named
    facts = Facts(
        model.events,
        [GivenChance(x.event, x.given, x.value) for x in model.facts if isinstance(x, Chance)],
        [fact.events for fact in model.facts if isinstance(fact, Independent)],
        [fact.events for fact in model.facts if isinstance(fact, Disjoint)],
        [GivenSum(x.events, x.factors, x.value) for x in model.facts if isinstance(x, Linear)],
    )
    is_continuous = any(x.name in ("Normal", "Exponential") for x in distributions.values())
    return Structure(
        counts_results=False,
        uses_decimals=is_continuous or bool(re.search(r"(?<!\.)\.\d|%", text)),
        urns=urns,
        distributions=distributions,
        stages=_stages(model, text),
        facts=facts,
        spelt_out=partial(_spelt_out, model),
        causes=partial(_causes, model),
        inputs=partial(_inputs, model),
        stage_in_words=partial(_stage_in_words, model),
    )


def _stages(model: Model, text: str) -> Stages:
    terms = {stage.key: stage.terms for stage in model.stages if not isinstance(stage, Union)}
    unions = frozenset(stage.key for stage in model.stages if isinstance(stage, Union))
    facts = [fact.events for fact in model.facts]
    return Stages(text, terms, unions, facts, model.owner, model.ancestors)


def _spelt_out(model: Model, term: Term) -> Term:
    if isinstance(term, Aggregate):
        draw = model.words.draw(term.draw)
        if draw.fewest == draw.most == 1:
            return Item("number", term.span, 0, None, term.draw)
    if not isinstance(term, Count):
        return term
    union = model.stages_by_key.get(model.owner(term))
    if not isinstance(union, Union):
        return term
    holding = [key for key in union.parts if term.labels.intersection(model.words.draw(key).labels)]
    if not 0 < len(holding) <= _MOST_LABELS:
        return term
    counts = [_spelt_out(model, replace(term, draw=key)) for key in holding]
    return reduce(lambda one, other: Operation("number", term.span, "+", (one, other)), counts)


def _causes(model: Model, term: Term) -> list[Term]:
    """What the stages behind a term take from earlier lines."""
    variables, causes = variables_in(term), list[Term]()
    for key in dict.fromkeys(map(model.owner, variables)):
        stage = model.stages_by_key.get(key)
        if isinstance(stage, Draw | Distribution):
            own = [variable for variable in variables if model.owner(variable) == key]
            inputs = stage.plan(own, model.words).inputs
            counts = [x for x in inputs if isinstance(x, Count) and x not in stage.terms]
            # Of the counts of one earlier draw, the last follows from the others.
            last_counts = {count.draw: count for count in counts}.values()
            for each in inputs:
                is_implied = each in last_counts and _has_one_size(model, cast(Count, each).draw)
                causes += [] if is_implied else _decided_by(each)
    return list(dict.fromkeys(causes))


def _stage_behind(model: Model, term: Term) -> Stage | None:
    keys = {model.owner(variable) for variable in variables_in(term)}
    return model.stages_by_key.get(keys.pop()) if len(keys) == 1 else None


def _inputs(model: Model, term: Term) -> Sequence[Term]:
    stage = _stage_behind(model, term)
    if isinstance(stage, Draw):
        drawn = bags.draws_in(stage.bag)
        if len(stage.bag.labels) > _MOST_LABELS or any(len(x.labels) > _MOST_LABELS for x in drawn):
            return ()
        return [*stage.terms, *(_count(x.key, label) for x in drawn for label in x.labels)]
    return stage.terms if isinstance(stage, Distribution) else ()


def _stage_in_words(model: Model, term: Term, known: Mapping[Term, Cell]) -> str:
    stage = _stage_behind(model, term)
    if isinstance(stage, Distribution):
        values = (short_decimal(cast(Number, known[each])) for each in stage.terms)
        subject = model.words.variables[stage.key].phrase
        return f"{subject} is {stage.family.name}({', '.join(values)})"
    if not isinstance(stage, Draw) or not (bags.terms_in(stage.bag) or bags.draws_in(stage.bag)):
        return ""
    contents, _, _ = stage.terms_of_play(_OneCase(known, stage.bag))
    if contents.is_chances:
        return ""
    return f"the bag holds {_in_words(+contents.copies)}"


def _in_words(copies: Counter[str]) -> str:
    if set(copies.values()) == {1}:
        return listed(copies)
    return listed(so_many(count, label) for label, count in copies.items())


def _count(draw: str, label: str) -> Count:
    return Count("number", Span(), frozenset({label}), (label,), False, draw)


class _OneCase(NamedTuple):
    """The earlier lines, from the values of a draw's `_inputs`."""

    known: Mapping[Term, Cell]
    bag: bags.Bag

    def number(self, term: Term) -> Number:
        return cast(Number, self.known[term])

    def drawn(self, draw: str) -> Counter[str]:
        labels = next(each.labels for each in bags.draws_in(self.bag) if each.key == draw)
        return Counter({label: int(self.number(_count(draw, label))) for label in labels})

    def stand_in(self, label: str) -> str:
        return label


def _has_one_size(model: Model, draw: str) -> bool:
    words = model.words.draw(draw)
    return words.fewest == words.most


def _decided_by(term: Term) -> list[Term]:
    """An event itself, and for a number such as 0.98 if ill else 0.26, its variables."""
    return [term] if term.kind == "event" and leaves(term) else leaves(term)
