"""The answers that well-known slips would give, each with a sentence about this machine."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import fields, replace
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from slotwidget.analysis.counting.rule_counts import rule_counts
from slotwidget.common.errors import SlotError
from slotwidget.machine.machine import Machine
from slotwidget.machine.neighbours import is_weighted
from slotwidget.machine.phrases import amount
from slotwidget.machine.reel import Reel
from slotwidget.questions.english import English
from slotwidget.questions.solution import Solved
from slotwidget.questions.solver import Solver
from slotwidget.questions.sources import Mixture, Source, Urn
from slotwidget.questions.terms import (
    Constant,
    Count,
    Measure,
    Payout,
    Repeat,
    Term,
    joined,
    operands,
)

MISTAKES = (
    *("reversed", "joint", "unconditional", "overlap", "independent"),
    *("complement", "unweighted", "stake", "spread"),
)

Found = Iterator[tuple[Any, str]]  # a wrong answer, and what to say of it


class Slip(NamedTuple):
    mistake: str
    value: Any
    message: str


def slips_in(answer: Solved) -> Iterator[Slip]:
    finder = _Finder(answer)
    for mistake in MISTAKES:
        with suppress(SlotError):  # a slip may lead to a question that has no answer
            for value, message in getattr(finder, mistake)():
                yield Slip(mistake, value, message)


class _Finder(English):
    def __init__(self, answer: Solved) -> None:
        super().__init__(answer.source)
        self.answer, self.term, self.value = answer, answer.term, answer.solver.value
        self.measure = self.term if isinstance(self.term, Measure) else None
        self.given = self.measure.given if self.measure else None
        self.event = self.measure.subjects[0] if self.measure and self.measure.name == "P" else None

    def reversed(self) -> Found:
        if self.event and self.given:
            known, asked = self.clause(self.given), self.clause(self.event)
            yield (
                self._chance(self.given, self.event),
                f"That is the chance that {known}, given that {asked}. It is the other way round "
                f"here: start from the results where {known}.",
            )

    def joint(self) -> Found:
        if self.event and self.given:
            yield (
                self._chance(joined("and", self.event, self.given), None),
                f"That is the chance of both, out of all the results. You already know that "
                f"{self.clause(self.given)}, so divide by just those results.",
            )

    def unconditional(self) -> Found:
        if self.measure and self.given:
            yield (
                self.value(replace(self.measure, given=None)),
                f"That leaves out what you are told. "
                f"Count only the results where {self.clause(self.given)}.",
            )

    def overlap(self) -> Found:
        if not (event := self.event):
            return
        if len(parts := _joined_by("or", event)) > 1:
            both = (
                f"{self.clause(parts[0])} and {self.clause(parts[1])}"
                if len(parts) == 2
                else "more than one holds"
            )
            yield (
                sum(self._chance(each, self.given) for each in parts),
                f"That adds the chances, so it counts twice each result where {both}. "
                f"Take the overlap off.",
            )
        if counted := _at_least_once(event):
            where = f"{self.pull}" if isinstance(counted, Repeat) else self.reel
            yield (
                self.value(Measure("number", event.span, "E", (counted,), self.given)),
                f"That adds the chance for each {where}, but it can happen on more than one, and "
                "those results are counted again. Find the chance that it never happens.",
            )
        if (
            isinstance(event, Payout)
            and isinstance(machine := self.answer.source, Machine)
            and not self.given
        ):
            yield (
                _sum_over_rules(machine),
                "That adds the chance of each prize, but one result can match more than one, "
                "and it is still one win.",
            )

    def independent(self) -> Found:
        source, event = self.answer.source, self.event
        if isinstance(source, Urn) and not source.replace:
            yield (
                self._on(replace(source, replace=True)),
                "That treats the draws as independent, as if each ball were put back. "
                "Each draw leaves one fewer in the urn.",
            )
        if event and len(parts := _joined_by("and", event)) > 1:
            yield (
                math.prod(self._chance(each, self.given) for each in parts),
                f"That multiplies the chances as if they were independent. Knowing that "
                f"{self.clause(parts[0])} changes the chance of the rest.",
            )
        if event and len(parts := _joined_by("or", event)) > 1:
            yield (
                1 - math.prod(1 - self._chance(each, self.given) for each in parts),
                "That finds the overlap by multiplying, as if the events were independent. "
                "They are not, so count it.",
            )

    def complement(self) -> Found:
        if self.event:
            yield (
                1 - self.value(self.term),
                f"That is the chance of the opposite, that {self.clause(self.event, holds=False)}. "
                f"Take it from 1.",
            )

    def unweighted(self) -> Found:
        source = self.answer.source
        if isinstance(source, Mixture) and is_weighted(source.chances) and not self.answer.evidence:
            yield (
                self._on(replace(source, chances=Reel(source.chances.strip))),
                "That takes the machines to be equally likely at the start. "
                "Weigh each by its chance of being picked.",
            )
        if isinstance(source, Machine) and any(map(is_weighted, source.reels)):
            at, reel = next(
                each for each in enumerate(source.reels, start=1) if is_weighted(each[1])
            )
            weight, symbol = max(
                zip(reel.weights, reel.strip, strict=True), key=lambda stop: stop[0]
            )
            yield (
                self._on(_with_equal_stops(source)),
                f"That takes every stop to be equally likely. On reel {at}, "
                f"a stop of {symbol} has a "
                f"weight of {weight:,} out of {sum(reel.weights):,}.",
            )

    def stake(self) -> Found:
        other = {"prize": "gain", "gain": "prize"}

        def swapped(term: Term) -> Term:
            return (
                replace(term, what=other.get(term.what, term.what))
                if isinstance(term, Payout)
                else term
            )

        if (term := _rewritten(self.term, swapped)) != self.term:
            source = self.answer.source
            stake = f" of {amount(source, source.stake)}" if isinstance(source, Machine) else ""
            yield (
                self.value(term),
                f"That mixes up the prize and the gain. "
                f"The gain is the prize less the stake{stake}.",
            )

    def spread(self) -> Found:
        if self.measure and (name := self.measure.name) in ("Var", "SD"):
            other, that = (
                ("SD", "the standard deviation. The variance is its square")
                if name == "Var"
                else ("Var", "the variance. The standard deviation is its square root")
            )
            yield self.value(replace(self.measure, name=other)), f"That is {that}."

    def _chance(self, event: Term, given: Term | None) -> Any:
        return self.value(Measure("number", event.span, "P", (event,), given))

    def _on(self, source: Source) -> Any:
        return Solver(source).value(self.term)


@lru_cache(maxsize=1)  # marking asks for it once for each wrong answer on a paper
def _with_equal_stops(machine: Machine) -> Machine:
    return machine.replace(reels=[Reel(each.strip) for each in machine.reels])


def _joined_by(sign: str, event: Term) -> list[Term]:
    return [each for part in operands(event, sign) for each in _joined_by(sign, part)] or [event]


def _at_least_once(event: Term) -> Term | None:
    """The count that an event says is 1 or more, if it says that."""
    for sign, least in ((">=", 1), (">", 0), ("!=", 0)):
        match operands(event, sign):
            case (
                Count() | Repeat(how="total", each=Term(kind="event")) as count,
                Constant(value=value),
            ):
                return count if value == least else None
    for sign, spare in (("<=", 0), ("<", 1)):
        match operands(event, sign):
            case (Repeat(how="wait") as wait, Constant(value=int(pulls))) if pulls > spare:
                return replace(wait, how="total", pulls=pulls - spare)
    return None


def _sum_over_rules(machine: Machine) -> Fraction:
    counts, ways = rule_counts(machine), 0
    for at, rule in enumerate(machine.rules):
        found = counts.matches(at)
        lines = 1 if rule.kind == "scatter" or machine.ways else len(machine.lines) // found.lines
        ways += found.by_winner.total() * lines * bool(rule.pays)
    return Fraction(ways, counts.total_ways)


def _rewritten(value: Any, change: Callable[[Term], Term]) -> Any:
    if isinstance(value, Term):
        return change(
            replace(
                value,
                **{
                    f.name: _rewritten(getattr(value, f.name), change)
                    for f in fields(value)
                    if f.compare
                },
            )
        )
    return tuple(_rewritten(each, change) for each in value) if type(value) is tuple else value
