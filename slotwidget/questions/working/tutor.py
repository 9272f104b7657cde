"""The counts and the words that every line of working needs."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import cast

from slotwidget.common.exact_numbers import Exact, Number, ratio
from slotwidget.common.formatting import count_text
from slotwidget.common.pen import Pen
from slotwidget.questions.english import English
from slotwidget.questions.polynomial import Polynomial, Quantity
from slotwidget.questions.solver import Solver
from slotwidget.questions.space import Missing, Space, Weight
from slotwidget.questions.structure import NamedDistribution, Urn
from slotwidget.questions.syntax import Span
from slotwidget.questions.terms import (
    Constant,
    Count,
    Item,
    ItemIs,
    Measure,
    Named,
    OfADraw,
    Term,
    in_a_row,
    joined,
)
from slotwidget.questions.working.equations import equation, pen_for

_UNLISTED = 1e-12


class Tutor(English):
    """Can put a term into words, and can also work it out."""

    def __init__(self, solver: Solver) -> None:
        super().__init__(solver.experiment.words)
        self.solver, self.structure = solver, solver.experiment.structure

    def number(self, number: Number) -> str:
        return pen_for(self.structure.uses_decimals).number(number)

    def equation(self, formula: Callable[[Pen], str], result: Number) -> str:
        return equation(formula, result, self.structure.uses_decimals)

    def p(self, event: Term, given: Term | None = None) -> str:
        """A chance as it is written on the board."""
        condition = f" | {self.notation(given)}" if given else ""
        return f"P({self.notation(event)}{condition})"

    def related(self, measure: Measure, name: str, *subjects: Term) -> Number:
        """The value of another measure, under the same condition as this one."""
        return self.solver.number(replace(measure, name=name, subjects=subjects))

    def narrowing(self, given: Term, whole: Space) -> str:
        """The step that keeps only the results which meet a condition."""
        kept = count_text(self.solver.weight(given, whole))
        return f"In {kept} of {all_results(whole)}, {self.clause(given)}. Only those count now."

    def urn_of(self, *variables: Term) -> Urn | None:
        """The urn that some variables are all about, if they are."""
        keys = set()
        for variable in variables:
            is_off_the_line = isinstance(variable, Item | ItemIs) and variable.row is not None
            if not isinstance(variable, OfADraw) or is_off_the_line:
                return None
            if isinstance(variable, Count) and variable.in_view:
                return None
            keys.add(self.words.draw(variable.draw).key)
        return self.structure.urns.get(keys.pop()) if len(keys) == 1 else None

    def distribution_of(self, term: Term) -> NamedDistribution | None:
        return self.structure.distributions.get(term.name) if isinstance(term, Named) else None

    def whole_values(self, term: Term, event: Term) -> list[tuple[int, Number, bool]]:
        """Each listed whole value of a term, its chance, and whether an event then happens."""
        space = self.solver.space(event, term)
        columns = (self.solver.values_or_none(each, space) for each in (term, event))
        weights, total = space.tally(zip(*columns, strict=True)), space.total
        return sorted(
            (value, ratio(weight, total), bool(happens))
            for (value, happens), weight in weights.items()
            if isinstance(value, int)
        )

    def cases(self, causes: Sequence[Term], effect: Term) -> list[tuple[Term, Number, Number]]:
        """Each way that some terms come out, as an event; its chance; and an effect's mean then."""
        solver, measure = self.solver, Measure("number", effect.span, "", tuple(causes))
        space = solver.space(effect, *causes)
        if any(Polynomial in map(type, solver.values_or_none(x, space)) for x in causes):
            space = solver.listed_space(measure, _UNLISTED, effect)
        keys = list(zip(*(solver.values_or_none(cause, space) for cause in causes), strict=True))
        effects = cast(Sequence[Quantity], solver.values(effect, space))
        solver.check_settled(space, list(zip(keys, effects, strict=True)), effect)
        weights: dict[tuple[object, ...], Weight] = {}
        sums: dict[tuple[object, ...], Number] = {}
        for key, value, weight in zip(keys, effects, space.weights, strict=True):
            if not any(each is None or isinstance(each, Polynomial | Missing) for each in key):
                weights[key] = weights.get(key, 0) + weight
                mean = value.mean if isinstance(value, Polynomial) else value
                sums[key] = sums.get(key, 0) + weight * mean
        total = space.total
        return [
            (self._case(causes, key), ratio(weights[key], total), ratio(sums[key], weights[key]))
            for key in sorted(weights, key=_yes_first)
        ]

    def subject(self, cause: Term) -> str:
        """A term that cases are told apart by. For the count in a draw of one, that is the draw."""
        return self.phrase(self.as_an_item(cause))

    def what_follows(self, case: Term, effect: Term) -> str:
        """What a later stage is like in some case, as ', so the bag holds 2 Red', or ""."""
        inputs = self.structure.inputs(effect)
        space = self.solver.given(self.solver.space(case, *inputs), case)
        columns = [set(self.solver.values(term, space)) for term in inputs]
        if not inputs or any(len(column) > 1 for column in columns):
            return ""
        known = {term: column.pop() for term, column in zip(inputs, columns, strict=True)}
        stage = self.structure.stage_in_words(effect, known)
        return f", so {stage}" if stage else ""

    def as_an_item(self, term: Term) -> Term:
        """A count in a draw of one, as the event that it is 1. Any other term is unchanged."""
        if isinstance(term, Count) and self.words.draw(term.draw).most == 1:
            return ItemIs("event", term.span, 0, None, term.labels, term.names, term.draw)
        return term

    def _case(self, terms: Sequence[Term], values: Sequence[object]) -> Term:
        """The event that some terms have these values. 'Red' makes 'not Blue' go without saying."""
        pairs = list(zip(map(self.as_an_item, terms), values, strict=True))
        known = {(x.draw, x.position) for x, holds in pairs if isinstance(x, ItemIs) and holds}
        parts: list[Term] = []
        for term, value in pairs:
            if term.kind != "event":
                constant = Constant(term.kind, Span(), cast(Exact | str, value))
                parts.append(joined("=", term, constant))
            elif value:
                parts.append(term)
            elif not (isinstance(term, ItemIs) and (term.draw, term.position) in known):
                parts.append(joined("not", term))
        return in_a_row("and", parts)


def all_results(space: Space) -> str:
    return f"the {count_text(space.total)} equally likely results"


def cut_short(parts: list[str], most: int) -> list[str]:
    """The first few of some parts, with an ellipsis for any more."""
    return [*parts[:most], "…"] if len(parts) > most else parts


def _yes_first(values: tuple[object, ...]) -> list[object]:
    return [not value if isinstance(value, bool) else value for value in values]
