"""The value of a term in each row of a sample space, in exact arithmetic."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple

from slotwidget.common import budgets
from slotwidget.common.names import name_key
from slotwidget.questions.polynomial import Unknown
from slotwidget.questions.sources import simplest
from slotwidget.questions.space import Space
from slotwidget.questions.terms import Constant, Measure, Number, OneOf, Operation, Term

HIGHEST_POWER = 10_000
TOO_LONG = "This makes a number with too many digits. Use smaller ones."

RELATIONS = {
    **{"=": operator.eq, "!=": operator.ne, "<": operator.lt},
    **{"<=": operator.le, ">": operator.gt, ">=": operator.ge},
}


class _Undefined(NamedTuple):
    """A value that is refused only if it is needed: `1 / prize` is sound given a win."""

    term: Term
    problem: str


class _NoValueError(Exception):
    pass


def values_of(
    term: Term, space: Space, measured: Callable[[Measure], Number], strict: bool
) -> list[Any]:
    """Where a term has no value, that is refused or, if not `strict`, given as None."""
    if len(space.weights) * sum(1 for _ in term.walk()) > budgets.QUESTION_WORK:
        raise budgets.too_large("the question has too many terms for so many results")
    values = _values(term, space, measured)
    if _Undefined in map(type, values):
        if not strict:
            return [None if isinstance(each, _Undefined) else each for each in values]
        fault = next(each for each in values if isinstance(each, _Undefined))
        raise fault.term.span.error(fault.problem)
    return values


def _values(term: Term, space: Space, measured: Callable[[Measure], Number]) -> list[Any]:
    if isinstance(term, Constant | Measure):
        return [term.value if isinstance(term, Constant) else measured(term)] * len(space.weights)
    if isinstance(term, OneOf):
        keys = {*map(name_key, term.names)}
        subjects = _values(term.subject, space, measured)
        return [*map({each: name_key(each) in keys for each in {*subjects}}.get, subjects)]
    if not isinstance(term, Operation):
        return space.columns[term]
    columns = [_values(part, space, measured) for part in term.operands]
    kinds = {kind for column in columns for kind in {*map(type, column)}}
    if term.sign in _PLAIN and kinds <= {int, bool, str} and term.sign != "*":
        return [*map(_PLAIN[term.sign], *columns)]
    return [_applied(term, *row) for row in zip(*columns, strict=True)]


def _applied(term: Operation, *values: Any) -> Any:
    sign = term.sign
    if undefined := [each for each in values if isinstance(each, _Undefined)]:
        settled = sign in ("and", "or") and any(each is (sign == "or") for each in values)
        return sign == "or" if settled else undefined[0]
    if sign in RELATIONS:
        return RELATIONS[sign](*_comparable(*values))
    try:
        value = _EVERY_SIGN[sign](*values)
    except _NoValueError as error:
        return _Undefined(term, str(error))
    except OverflowError:
        value = math.inf
    if bits_in(value) > budgets.EXACT_BITS * 2:
        raise term.span.error(TOO_LONG)
    return value


def _comparable(one: Any, other: Any) -> tuple[Any, Any]:
    if isinstance(one, Unknown):
        return one.sign_against(other), 0
    if isinstance(other, Unknown):
        return 0, other.sign_against(one)
    if isinstance(one, float) or isinstance(other, float):  # rounding makes no difference
        one, other = Fraction(one), Fraction(other)
        return (0, 0) if abs(one - other) * 10**9 <= abs(one) else (one, other)
    return one, other


def _divided(top: Any, bottom: Any) -> Any:
    if isinstance(bottom, Unknown):
        raise budgets.too_large("it divides by a wait, or by a long total")
    if not bottom:
        raise _NoValueError("This can divide by 0. Rule that out with a condition, after a |.")
    value = top * (1 / bottom if isinstance(bottom, float) else 1 / Fraction(bottom))
    return simplest(value) if isinstance(value, Fraction) else value


def _raised(base: Any, power: Any) -> Any:
    if isinstance(power, Unknown) or (isinstance(base, Unknown) and (power < 0 or power % 1)):
        raise budgets.too_large("it takes such a power of a wait, or of a long total")
    if abs(power) > HIGHEST_POWER:
        raise _NoValueError(f"A power can be at most {HIGHEST_POWER:,}.")
    if power % 1:
        if base < 0 or (not base and power < 0):
            raise _NoValueError("This can take a root of a negative number, or divide by 0.")
        return float(base) ** float(power)
    if isinstance(base, Unknown):
        return math.prod([base] * int(power))
    if (bits_in(base) - 1) * abs(power) > budgets.EXACT_BITS * 2:
        raise _NoValueError(TOO_LONG)
    return _divided(1, base ** -int(power)) if power < 0 else base ** int(power)


def bits_in(value: Any) -> float:
    if isinstance(value, int | Fraction):
        return max(abs(value.numerator), value.denominator).bit_length()
    return math.inf if isinstance(value, float) and not math.isfinite(value) else 0


_PLAIN: dict[str, Callable[..., Any]] = {
    **{"+": operator.add, "-": operator.sub, "*": operator.mul, "negative": operator.neg},
    **{"and": operator.and_, "or": operator.or_, "not": operator.not_, **RELATIONS},
}
_EVERY_SIGN = _PLAIN | {"/": _divided, "^": _raised}
