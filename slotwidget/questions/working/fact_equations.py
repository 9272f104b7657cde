"""A chance from given facts that no chain of rules reaches, by simultaneous equations.

Each region of the Venn diagram gets a letter for its chance. Each fact in turn is an equation,
which gives one letter in terms of the others.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from slotwidget.common.exact_numbers import Number
from slotwidget.common.formatting import MINUS
from slotwidget.common.pen import Pen
from slotwidget.common.wording import listed
from slotwidget.questions.terms import Term, in_a_row, joined
from slotwidget.questions.working.derivation import Derivation
from slotwidget.questions.working.fact_table import FactTable, subsets, table_for
from slotwidget.questions.working.tutor import Tutor

# The factor of each letter in a sum, and under `_CONSTANT` its plain number. None of them is 0.
_Sum: TypeAlias = dict[str, Fraction]

_CONSTANT = ""
_LETTERS = "pqrstuvwxyzghjkmn"
_MOST_REGIONS = 16
_HINT = (
    "Give a letter to the chance of each region of the Venn diagram. "
    "Write each fact as an equation in those letters, and solve the equations together."
)


class _Equation(NamedTuple):
    reason: str
    left: _Sum
    right: _Sum
    factor: Number = 1  # of the whole right side


def by_equations(tutor: Tutor, event: Term, given: Term | None = None) -> Derivation | None:
    table = table_for(tutor, [event, given] if given else [event])
    if table is None:
        return None
    taken = {each.name.casefold() for each in tutor.structure.facts.events}
    letters = [letter for letter in _LETTERS if letter not in taken]
    if len(table.regions()) > min(len(letters), _MOST_REGIONS):
        return None
    return _Algebra(tutor, table, letters).to(event, given)


class _Algebra:
    def __init__(self, tutor: Tutor, table: FactTable, letters: list[str]) -> None:
        self._tutor, self._table = tutor, table
        self._pen = Pen(decimals=tutor.structure.uses_decimals)
        self._regions = dict(zip(letters, table.regions(), strict=False))
        self._solved: dict[str, _Sum] = {}  # in terms of the letters that are not yet solved
        names = [f"{x} = P({table.names[rows]})" for x, rows in self._regions.items()]
        self._steps = [f"Give each region of the Venn diagram a letter: {', '.join(names)}."]

    def to(self, event: Term, given: Term | None) -> Derivation | None:
        top = self._chance(joined("and", given, event) if given else event)
        bottom = self._chance(given) if given else _number(1)
        for equation in self._equations():
            self._use(equation)
            if (chance := _quotient(self._put_in(top), self._put_in(bottom))) is not None:
                break
        else:
            return None
        self._put_back()
        self._steps.append(self._conclusion(self._tutor.p(event, given), top, bottom, chance))
        if self._pen.has_rounded or chance != self._tutor.solver.chance(event, given):
            return None  # the equations would not be true as they are printed
        return Derivation(_HINT, self._steps)

    def _equations(self) -> Iterator[_Equation]:
        """The facts, shortest first. Independence comes last, as it needs what those give."""
        every_letter = dict.fromkeys(self._regions, Fraction(1))
        whole = _Equation("The regions add up to 1", every_letter, _number(1))
        yield from sorted([*self._given_chances(), *self._given_sums(), whole], key=_length)
        for events in self._tutor.structure.facts.independent:
            for some in subsets([x for x in events if self._table.covers(x)], least=2):
                yield from self._independence(some)

    def _given_chances(self) -> Iterator[_Equation]:
        tutor = self._tutor
        drawn = [(case, None, tutor.solver.chance(case)) for case in self._table.cases_of_draws]
        for event, given, value in (*drawn, *tutor.structure.facts.chances):
            if not self._table.covers(event, given):
                continue
            reason = f"{tutor.p(event, given)} is {self._pen.number(value)}"
            if given:
                yield _Equation(reason, self._all_of(event, given), self._chance(given), value)
            else:
                yield _Equation(reason, self._chance(event), _number(value))

    def _given_sums(self) -> Iterator[_Equation]:
        for events, factors, value in self._tutor.structure.facts.sums:
            if not self._table.covers(*events):
                continue
            in_names: _Sum = {}
            in_letters: _Sum = {}
            for event, factor in zip(events, factors, strict=True):
                in_names = _plus(in_names, {self._tutor.p(event): Fraction(1)}, factor)
                in_letters = _plus(in_letters, self._chance(event), factor)
            reason = f"{self._text(in_names)} is {self._pen.number(value)}"
            yield _Equation(reason, in_letters, _number(value))

    def _independence(self, events: tuple[Term, ...]) -> Iterator[_Equation]:
        """The product rule, if it is linear: if the chances of all but one event are known."""
        reason = f"{listed(map(self._tutor.notation, events))} are independent"
        for event, given, value in self._tutor.structure.facts.chances:
            if given and {event, given} == set(events):
                same = f"{reason}, which makes {self._tutor.p(event)} {self._pen.number(value)} too"
                yield _Equation(same, self._chance(event), _number(value))
        *others, last = sorted(events, key=lambda event: self._value(event) is None)
        known = [value for value in map(self._value, others) if value is not None]
        if len(known) == len(others):
            yield _Equation(reason, self._all_of(*events), self._chance(last), math.prod(known))

    def _use(self, equation: _Equation) -> None:
        """Solve an equation for its last letter, unless it says nothing new."""
        difference = _plus(equation.left, equation.right, -equation.factor)
        zero = self._put_in(difference)
        letters = _letters_in(zero)
        if not letters:
            return
        right = self._text(equation.right)
        if equation.factor != 1:
            right = f"{self._pen.factor(equation.factor)} × {_bracketed(right)}"
        as_given = f"{self._text(equation.left)} = {right}"
        rest = {letter: factor for letter, factor in zero.items() if letter != letters[-1]}
        solution = _plus({}, rest, -1 / zero[letters[-1]])
        as_solved = f"{letters[-1]} = {self._text(solution)}"
        sentences = [f"{equation.reason}, so {as_given}."]
        if zero != difference and (as_reduced := self._as_an_equation(zero)) != as_solved:
            sentences.append(f"With what is known, that is {as_reduced}.")
        if as_solved != as_given:
            sentences.append(f"So {as_solved}.")
        self._steps.append(" ".join(sentences))
        self._learn(letters[-1], solution)
        self._rule_out_negatives()

    def _learn(self, letter: str, solution: _Sum) -> None:
        self._solved[letter] = solution
        self._solved = {each: self._put_in(known) for each, known in self._solved.items()}

    def _rule_out_negatives(self) -> None:
        """A chance such as −p − q can only be 0, and so can each letter in it."""
        for letter in list(self._solved):
            solution = self._solved[letter]
            if solution and _CONSTANT not in solution and max(solution.values()) < 0:
                self._steps.append(
                    f"No chance is below 0, and {letter} = {self._text(solution)}. "
                    f"So {listed([*solution, letter])} are 0."
                )
                for each in solution:
                    self._learn(each, {})

    def _put_back(self) -> None:
        if len(self._solved) > 1:
            solutions = [f"{x} = {self._text(self._solved[x])}" for x in sorted(self._solved)]
            self._steps.append(f"Put each into the others: {', '.join(solutions)}.")

    def _conclusion(self, name: str, top: _Sum, bottom: _Sum, chance: Fraction) -> str:
        def share(top: _Sum, bottom: _Sum) -> str:
            if bottom == _number(1):
                return self._text(top)
            return f"{_bracketed(self._text(top))} ÷ {_bracketed(self._text(bottom))}"

        in_numbers = share(self._put_in(top), self._put_in(bottom))
        worked = self._tutor.equation(lambda _: in_numbers, chance)
        return f"So {name} = {share(top, bottom)} = {worked}."

    def _chance(self, event: Term) -> _Sum:
        rows = self._table.rows(event)
        return {letter: Fraction(1) for letter, region in self._regions.items() if region <= rows}

    def _all_of(self, *events: Term) -> _Sum:
        return self._chance(in_a_row("and", events))

    def _value(self, event: Term) -> Fraction | None:
        """An event's chance, if the equations so far settle it."""
        return _quotient(self._put_in(self._chance(event)), _number(1))

    def _put_in(self, terms: _Sum) -> _Sum:
        """A sum with each solved letter replaced by its solution."""
        result: _Sum = {}
        for letter, factor in terms.items():
            result = _plus(result, self._solved.get(letter, {letter: Fraction(1)}), factor)
        return result

    def _as_an_equation(self, zero: _Sum) -> str:
        """A sum that is 0, with its letters on the left and its number on the right."""
        if max(zero[letter] for letter in _letters_in(zero)) < 0:
            zero = _plus({}, zero, -1)
        left = {letter: zero[letter] for letter in _letters_in(zero)}
        return f"{self._text(left)} = {self._pen.number(-zero.get(_CONSTANT, 0))}"

    def _text(self, terms: _Sum) -> str:
        """A sum as it is written: '1 − 2p − (1/3)q'."""
        text = ""
        for letter in sorted(terms, key=lambda letter: (terms[letter] < 0, letter)):
            size = abs(terms[letter])
            if letter == _CONSTANT:
                term = self._pen.number(size)
            else:
                term = letter if size == 1 else f"{self._pen.factor(size)}{letter}"
            if terms[letter] < 0:
                text += f" {MINUS} {term}" if text else f"{MINUS}{term}"
            else:
                text += f" + {term}" if text else term
        return text or "0"


def _number(value: Number) -> _Sum:
    return {_CONSTANT: Fraction(value)} if value else {}


def _plus(one: _Sum, other: _Sum, times: Number) -> _Sum:
    """One sum, plus so many times another."""
    result = dict(one)
    for letter, factor in other.items():
        result[letter] = result.get(letter, 0) + Fraction(times) * factor
    return {letter: factor for letter, factor in result.items() if factor}


def _quotient(top: _Sum, bottom: _Sum) -> Fraction | None:
    """One sum divided by another, if that is the same whatever their letters stand for."""
    if not bottom:
        return None
    letter = next(iter(bottom))
    quotient = top.get(letter, 0) / bottom[letter]
    return None if _plus(top, bottom, -quotient) else quotient


def _letters_in(terms: _Sum) -> list[str]:
    return sorted(letter for letter in terms if letter != _CONSTANT)


def _length(equation: _Equation) -> int:
    return len(_letters_in(equation.left | equation.right))


def _bracketed(text: str) -> str:
    """A sum as it can stand in a product."""
    return text if re.fullmatch(r"[a-z]|[\d.]+", text) else f"({text})"
