"""Arithmetic on a question's named numbers, as in {{r + b}} and where = "r != b"."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, cast

from slotwidget.common.exact_numbers import Number, Value
from slotwidget.common.wording import suggestion
from slotwidget.questions.arithmetic_reader import ArithmeticReader
from slotwidget.questions.evaluation import Evaluator
from slotwidget.questions.phrasing import Context
from slotwidget.questions.space import Cell, Space
from slotwidget.questions.syntax import Arguments, Span, sign_of, unquoted
from slotwidget.questions.terms import Constant, Kind, Measure, Named, Operation, Term, in_a_row

if TYPE_CHECKING:
    from lark import Token

    from slotwidget.questions.syntax import Node

_NOT_A_FORMULA = "This is not arithmetic on the question's numbers."


class Formula:
    """Some typed arithmetic or comparisons. Each name in `kinds` is a number or a symbol."""

    def __init__(self, text: str, kinds: Mapping[str, Kind]) -> None:
        self._term = _FormulaReader(kinds).single_term(text)
        self._variables = {term for term in self._term.walk() if isinstance(term, Named)}
        self.kind = self._term.kind
        self.names = {variable.name for variable in self._variables}

    def value(self, values: Mapping[str, Value]) -> Value:
        """Its value for one student. If it has none, as 1/0 has none, that is refused."""
        return cast(Value, _EVALUATOR.values(self._term, self._space([values]))[0])

    def holds(self, rows: Sequence[Mapping[str, Value]]) -> list[bool]:
        """Whether it is true of each row. Where it has no value, it is not."""
        return [cell is True for cell in _EVALUATOR.values_or_none(self._term, self._space(rows))]

    def _space(self, rows: Sequence[Mapping[str, Value]]) -> Space:
        columns: dict[Term, Sequence[Cell]] = {
            variable: [row[variable.name] for row in rows] for variable in self._variables
        }
        return Space(columns, [1] * len(rows))


class _FormulaReader(ArithmeticReader):
    def __init__(self, kinds: Mapping[str, Kind]) -> None:
        super().__init__()
        self._kinds = kinds
        self.context = Context(is_own=lambda word: word in kinds)

    def not_a_single_term(self) -> Exception:
        return Span(self.text, 0, len(self.text)).error(f"{_NOT_A_FORMULA} Join tests with and.")

    def as_number(self, term: Term) -> Term:
        if term.kind != "number":
            raise term.span.error(f"{term.span} is not a number.")
        return term

    def word(self, span: Span, token: Token) -> Term:
        if token.type == "QUOTED":
            return Constant("symbol", span, unquoted(token))
        if token not in self._kinds:
            advice = suggestion(str(token), self._kinds) if self._kinds else ""
            raise span.error(f"{token} is not among the question's numbers. {advice}".strip())
        return Named(self._kinds[token], span, str(token))

    def logic(self, span: Span, sign: str, *operands: Term) -> Term:
        return Operation("event", span, sign, tuple(map(_as_a_test, operands)))

    def construct(self, span: Span, rule: str, children: list[Node]) -> Term:
        if rule == "chain":
            sides, signs = [self.term(child) for child in children[::2]], children[1::2]
            pairs = zip(sides, signs, sides[1:], strict=False)
            tests = [
                self._compared(span, left, sign_of(sign), right) for left, sign, right in pairs
            ]
            return in_a_row("and", tests)
        if rule == "conditional":
            if_so, test, otherwise = (self.term(child) for child in children[::2])
            if if_so.kind != otherwise.kind:
                raise span.error("Both sides of else must be numbers, or both be text.")
            return Operation(if_so.kind, span, "if", (if_so, _as_a_test(test), otherwise))
        raise span.error(_NOT_A_FORMULA)

    def call(self, span: Span, name: Span, arguments: Arguments) -> Term:
        if str(name) not in ("max", "min") or len(arguments.terms) != 2 or arguments.condition:
            raise span.error(_NOT_A_FORMULA)
        pair = tuple(self.as_number(self.term(node)) for node in arguments.terms)
        return Operation("number", span, str(name), pair)

    def _compared(self, span: Span, left: Term, sign: str, right: Term) -> Term:
        if not (sign in ("=", "!=") and left.kind == right.kind):
            left, right = self.as_number(left), self.as_number(right)
        return Operation("event", span, sign, (left, right))


def _as_a_test(term: Term) -> Term:
    if term.kind != "event":
        raise term.span.error(f"{term.span} is not a test, such as a < b.")
    return term


def _no_measure(measure: Measure) -> Number:
    raise measure.span.error(_NOT_A_FORMULA)


_EVALUATOR = Evaluator(_no_measure)
