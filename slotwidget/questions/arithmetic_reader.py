"""From a parse tree of plain arithmetic to its terms. A question's reader builds on this."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

from slotwidget.common.exact_numbers import simplest
from slotwidget.common.names import name_key
from slotwidget.questions import syntax
from slotwidget.questions.arithmetic import FUNCTIONS
from slotwidget.questions.phrasing import Context
from slotwidget.questions.syntax import Arguments, Span, children_of, sign_of
from slotwidget.questions.terms import Constant, Operation, Term

if TYPE_CHECKING:
    from lark import Token

    from slotwidget.questions.syntax import Node

MOST_TERMS = 500
LONGEST_ROW = 100
DEEPEST = 40
ROW_TOO_LONG = f"At most {LONGEST_ROW} terms can be joined in a row. Ask it in parts."

_NOT_ARITHMETIC = "This is not a number."
_FUNCTIONS_BY_KEY = {name.casefold(): name for name in FUNCTIONS} | {"ncr": "C", "φ": "Phi"}


def read_arithmetic(text: str) -> Term:
    """The term for a number, or for a sum that has nothing random in it."""
    return ArithmeticReader().single_term(text)


class ArithmeticReader:
    """Reads numbers, signs, brackets and functions of numbers, within the limits on size."""

    def __init__(self) -> None:
        self.text = ""  # what is being read
        self.context = Context()
        self._terms = self._depth = self._signs = 0

    def parsed(self, text: object) -> Arguments:
        """The terms of some text, which becomes the one that is being read."""
        tree, self.text = syntax.parse(text, self.context)
        return syntax.arguments_in(children_of(tree)[0])

    def single_term(self, text: str) -> Term:
        nodes, condition = self.parsed(text)
        if condition or len(nodes) != 1:
            raise self.not_a_single_term()
        return self.term(nodes[0])

    def term(self, node: Node) -> Term:
        span = self.span(node)
        self._terms += 1
        self._depth += 1
        if self._terms > MOST_TERMS:
            raise span.error(f"A question can have at most {MOST_TERMS} terms. Ask it in parts.")
        if self._depth > DEEPEST:
            raise span.error(f"Terms can be nested at most {DEEPEST} deep. Use fewer brackets.")
        term = self._term(span, node)
        self._depth -= 1
        return term

    def span(self, node: Node) -> Span:
        return syntax.span_of(node, self.text)

    # A question's reader widens the methods from here to `call`.

    def not_a_single_term(self) -> Exception:
        return Span(self.text, 0, len(self.text)).error(_NOT_ARITHMETIC)

    def as_number(self, term: Term) -> Term:
        """A term that is about to be calculated with."""
        return term

    def word(self, span: Span, token: Token) -> Term:
        raise span.error(_NOT_ARITHMETIC)

    def logic(self, span: Span, sign: str, *operands: Term) -> Term:
        raise span.error(_NOT_ARITHMETIC)

    def construct(self, span: Span, rule: str, children: list[Node]) -> Term:
        raise span.error(_NOT_ARITHMETIC)

    def call(self, span: Span, name: Span, arguments: Arguments) -> Term:
        raise span.error(_NOT_ARITHMETIC)

    def _term(self, span: Span, node: Node) -> Term:
        if isinstance(node, str):
            return _number(span, node) if node.type == "NUMBER" else self.word(span, node)
        children = children_of(node)
        match node.data:
            case "binary":
                return self._row(span, node)
            case "unary":
                return self._unary(span, sign_of(children[0]), self.term(children[1]))
            case "factorial":
                operand = self.as_number(self.term(children[0]))
                return Operation("number", span, "factorial", (operand,))
            case "brackets":
                return replace(self.term(children[1]), span=span)
            case "call":
                name, typed = self.span(children[0]), str(children[0])
                if str(name) != typed:  # as 'the probability that' stands for P
                    name = Span(typed, 0, len(typed))
                return self._call(span, name, syntax.arguments_in(children[2]))
        return self.construct(span, node.data, children)

    def _unary(self, span: Span, sign: str, operand: Term) -> Term:
        if sign == "not":
            return self.logic(span, sign, operand)
        operand = self.as_number(operand)
        if sign == "+":
            return operand
        if isinstance(operand, Constant) and not isinstance(operand.value, str):
            return Constant("number", span, -operand.value)
        return Operation("number", span, "negative", (operand,))

    def _row(self, span: Span, node: Node) -> Term:
        """Terms joined one after another. They are read in a loop, since they are not nested."""
        first, later = syntax.split_row(node)
        self._signs += len(later)
        if self._signs >= LONGEST_ROW:
            raise span.error(ROW_TOO_LONG)
        term = self.term(first)
        for sign, right in later:
            so_far = span._replace(end=self.span(right).end)
            term = self._binary(so_far, term, sign_of(sign), self.term(right))
        self._signs -= len(later)
        return term

    def _binary(self, span: Span, left: Term, sign: str, right: Term) -> Term:
        if sign in ("and", "or"):
            return self.logic(span, sign, left, right)
        match sign, left, right:
            case "/", Constant(value=int(top)), Constant(value=int(bottom)) if bottom:
                return Constant("number", span, simplest(Fraction(top, bottom)))
        return Operation("number", span, sign, (self.as_number(left), self.as_number(right)))

    def _call(self, span: Span, name: Span, arguments: Arguments) -> Term:
        known = _FUNCTIONS_BY_KEY.get(name_key(str(name)))
        if known is None:
            return self.call(span, name, arguments)
        if arguments.condition or len(arguments.terms) != FUNCTIONS[known].arity:
            raise span.error(f"Write this as {FUNCTIONS[known].example}.")
        operands = tuple(self.as_number(self.term(each)) for each in arguments.terms)
        return Operation("number", span, known, operands)


def _number(span: Span, digits: str) -> Constant:
    number = Fraction(digits.removesuffix("%").replace("−", "-"))
    if digits.endswith("%"):
        number /= 100
    return Constant("number", span, simplest(number))
