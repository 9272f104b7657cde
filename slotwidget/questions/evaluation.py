"""The value of a term in each row of a sample space."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias, cast

from slotwidget.common import budgets
from slotwidget.common.exact_numbers import Number
from slotwidget.common.names import name_key
from slotwidget.questions.arithmetic import (
    MOST_BITS,
    SAFE_OPERATIONS,
    TOO_LONG,
    NoValueError,
    calculate,
)
from slotwidget.questions.matches import match_in
from slotwidget.questions.space import Cell, Missing, Space
from slotwidget.questions.terms import Constant, Measure, OneOf, Operation, Term

ONE_ROW = Space({}, [1])  # for a term that is the same on every result

_PLAIN = frozenset({int, bool, str})


@dataclass(frozen=True)
class _Undefined:
    """A missing value, which is refused only if it is needed: `1 / prize` is sound given a win."""

    term: Term
    problem: str


_Column: TypeAlias = Sequence[Cell | _Undefined]


@dataclass(frozen=True)
class Evaluator:
    """Works terms out, a column at a time. `measure` gives the value of a P(…) or the like."""

    measure: Callable[[Measure], Number]
    most_bits: int = MOST_BITS

    def values(self, term: Term, space: Space) -> Sequence[Cell]:
        """The value in each row. A term that lacks one in any row is refused."""
        column = self._checked_column(term, space)
        if _Undefined in map(type, column):
            fault = next(cell for cell in column if isinstance(cell, _Undefined))
            raise fault.term.span.error(fault.problem)
        return cast(Sequence[Cell], column)

    def values_or_none(self, term: Term, space: Space) -> Sequence[Cell | None]:
        """The value in each row, with None where there is none."""
        column = self._checked_column(term, space)
        if _Undefined in map(type, column):
            return [None if isinstance(cell, _Undefined) else cell for cell in column]
        return cast(Sequence[Cell], column)

    def _checked_column(self, term: Term, space: Space) -> _Column:
        if space.size * len(list(term.walk())) > budgets.QUESTION_WORK:
            raise budgets.too_large("the question has too many terms for so many results")
        return self._column(term, space)

    def _column(self, term: Term, space: Space) -> _Column:
        match term:
            case Constant():
                return [term.value] * space.size
            case Measure():
                return [self.measure(term)] * space.size
            case OneOf():
                keys = {name_key(name) for name in term.names}
                subjects = self._column(term.subject, space)
                matches = {each: name_key(str(each)) in keys for each in set(subjects)}
                return [matches[each] for each in subjects]
            case Operation(sign="if"):
                return self._chosen(term, space)
            case Operation():
                match = match_in(term)
                if match and match in space.columns:  # which has no columns for the two items
                    return [is_same == (term.sign == "=") for is_same in space.columns[match]]
                return self._operation(term, [self._column(each, space) for each in term.operands])
        column = space.columns[term]
        if Missing in map(type, column):
            return [_Undefined(term, x.problem) if isinstance(x, Missing) else x for x in column]
        return column

    def _chosen(self, term: Operation, space: Space) -> _Column:
        """The value of `A if test else B`. Each branch is worked out only where it is chosen."""
        if_so, test, otherwise = term.operands
        tests, branches = self._column(test, space), {}
        for outcome, branch in ((True, if_so), (False, otherwise)):
            rows = space.where([each is outcome for each in tests])
            branches[outcome] = iter(self._column(branch, rows) if rows.size else ())
        return [next(branches[each]) if isinstance(each, bool) else each for each in tests]

    def _operation(self, term: Operation, columns: list[_Column]) -> _Column:
        plainly, rows = SAFE_OPERATIONS.get(term.sign), zip(*columns, strict=True)
        if plainly is None:
            return [self._in_one_row(term, row) for row in rows]
        if all(_PLAIN.issuperset(map(type, column)) for column in columns):
            return list(map(plainly, *columns))
        return [  # such as a long list of counts, and then one tail
            plainly(*row) if _PLAIN.issuperset(map(type, row)) else self._in_one_row(term, row)
            for row in rows
        ]

    def _in_one_row(self, term: Operation, operands: _Column) -> Cell | _Undefined:
        for operand in operands:
            if isinstance(operand, _Undefined):
                # One side can settle an `or` or an `and`, whatever the other is.
                if term.sign == "or" and True in operands:
                    return True
                if term.sign == "and" and False in operands:
                    return False
                return operand
        try:
            return calculate(term.sign, cast(Sequence[Cell], operands), self.most_bits)
        except NoValueError as error:
            return _Undefined(term, str(error))
        except OverflowError:
            raise term.span.error(TOO_LONG) from None


def value_of_arithmetic(term: Term, most_bits: int = MOST_BITS) -> Number:
    """The value of a term that is nothing but numbers and their operations."""

    def refuse(measure: Measure) -> Number:
        raise measure.span.error("This is not plain arithmetic.")

    return cast(Number, Evaluator(refuse, most_bits).values(term, ONE_ROW)[0])
