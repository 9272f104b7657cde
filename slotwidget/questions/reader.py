"""From a question's text to its terms, refusing whatever has no meaning for its source."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from typing import TYPE_CHECKING, Any

from slotwidget.common.errors import SlotError, located
from slotwidget.common.wording import shown
from slotwidget.machine.names import name_key
from slotwidget.questions import syntax
from slotwidget.questions.pulls import kind_of_own
from slotwidget.questions.sources import Source, simplest
from slotwidget.questions.syntax import Span
from slotwidget.questions.terms import (
    Constant,
    Measure,
    OneOf,
    Operation,
    Own,
    Picked,
    Place,
    Repeat,
    Shows,
    Term,
    joined,
    leaves,
)
from slotwidget.questions.vocabulary import ACROSS, MEASURES, REPEATS, WORDS, Vocabulary

if TYPE_CHECKING:
    from lark import Token, Tree

    Typed = Tree[Token] | Token

MOST_TERMS = 500
MOST_PULLS = 1_000_000

_SIGNS = {
    **{"−": "-", "–": "-", "×": "*", "·": "*", "÷": "/", "**": "^", "∩": "and", "&": "and"},
    **{"∪": "or", "¬": "not", "==": "=", "<>": "!=", "≠": "!=", "≤": "<=", "≥": ">="},
}


def read_question(source: Source, text: object, names: Mapping[str, Any]) -> Term:
    """A Measure with no name if it asks for a distribution, and otherwise a number or an event."""
    reader = _Reader(Vocabulary(source), names)
    tree, reader.text = syntax.parse(text)
    span = Span(reader.text, 0, len(reader.text))
    typed, condition = _arguments(tree.children[0])
    subjects, given = [*map(reader.term, typed)], condition and reader.event(condition)
    if len(subjects) == 1 and not given and not leaves(*subjects) and subjects[0].kind != "symbol":
        return subjects[0]
    if not 1 <= len(subjects) <= 2:
        raise span.error("Ask about one variable, or about two with a comma between.")
    for subject in subjects:
        if not leaves(subject):
            reader.number(subject)
            raise subject.span.error("This is one fixed number. A condition goes inside: P(A | B).")
    return _checked(Measure("number", span, "", tuple(subjects), given or None))


class _Reader:
    def __init__(self, words: Vocabulary, names: Mapping[str, Any]) -> None:
        self.words, self.text = words, ""
        self._names = {name_key(name): (name, value) for name, value in names.items()}
        self._opened: list[str] = []
        self._terms = self._depth = 0
        for name, value in names.items():
            if name_key(name) in WORDS or not syntax.is_a_plain_name(name):
                raise SlotError(f"{name!r} is a word of the language. Choose another name.")
            if not (isinstance(value, str) or callable(value)):
                raise SlotError(
                    f"{name} must be text or a function of the window, not {shown(value)}."
                )
        if len(self._names) < len(names):
            raise SlotError("Two names differ only in letter case, which makes no difference here.")

    def term(self, typed: Typed) -> Term:
        span = self._span(typed)
        self._terms, self._depth = self._terms + 1, self._depth + 1
        if self._terms > MOST_TERMS or self._depth > syntax.DEEPEST:
            limits = f"{MOST_TERMS} terms, nested {syntax.DEEPEST} deep"
            raise span.error(f"A question can have at most {limits}.")
        if isinstance(typed, str):
            term = self._token(typed, span)
        else:
            term = getattr(self, f"_{typed.data.rstrip('_')}")(span, *typed.children)
        self._depth -= 1
        return term

    def event(self, typed: Typed) -> Term:
        if (term := self.term(typed)).kind != "event":
            raise term.span.error(self.words.not_an_event(term))
        return term

    def number(self, term: Term) -> Term:
        if term.kind == "symbol":
            raise term.span.error(self.words.not_a_number(term))
        return term

    def _span(self, typed: Typed) -> Span:
        place = typed if isinstance(typed, str) else typed.meta
        return Span(self.text, place.start_pos or 0, place.end_pos or 0)

    def _token(self, token: Token, span: Span) -> Term:
        if token.type == "NUMBER":
            return Constant("number", span, simplest(Fraction(token)))
        if token.type == "PLACE":
            return self.words.place(span, *map(int, re.findall("[0-9]+", token)))
        if token.type == "NAME" and name_key(token) in self._names:
            return self._named(span, *self._names[name_key(token)])
        return self.words.word(span, _unquoted(token), is_quoted=token.type == "QUOTED")

    def _named(self, span: Span, name: str, meaning: Any) -> Term:
        if callable(meaning):
            return Own(kind_of_own(self.words.source, name, meaning), span, name, meaning)
        if name in self._opened:
            raise span.error(f"{name} is defined in terms of itself.")
        outer = self.text
        self._opened.append(name)
        with located(f"In {name}"):
            tree, self.text = syntax.parse(meaning)
            typed, condition = _arguments(tree.children[0])
            if condition or len(typed) != 1:
                raise SlotError("A name stands for one term, with no comma and no condition.")
            term = self.term(typed[0])
        self.text = outer
        self._opened.pop()
        return replace(term, span=span)

    def _brackets(self, span: Span, _open: Token, inner: Typed, _close: Token) -> Term:
        return replace(self.term(inner), span=span)

    def _unary(self, span: Span, token: Token, operand: Typed) -> Term:
        if _sign(token) == "not":
            return Operation("event", span, "not", (self.event(operand),))
        term = self.number(self.term(operand))
        if _sign(token) == "+":
            return term
        if isinstance(term, Constant) and not isinstance(term.value, str):
            return Constant("number", span, -term.value)
        return Operation("number", span, "negative", (term,))

    def _binary(self, span: Span, left: Typed, token: Token, right: Typed) -> Term:
        if (sign := _sign(token)) in ("and", "or"):
            return Operation("event", span, sign, (self.event(left), self.event(right)))
        return Operation(
            "number", span, sign, tuple(self.number(self.term(x)) for x in (left, right))
        )

    def _chain(self, span: Span, *typed: Any) -> Term:
        links = []
        for left, token, right in zip(typed[::2], typed[1::2], typed[2::2], strict=False):
            link = Span(self.text, self._span(left).start, self._span(right).end)
            links.append(self._compared(link, left, _sign(token), right))
        return replace(reduce(lambda one, other: joined("and", one, other), links), span=span)

    def _is(self, span: Span, left: Typed, _is: Token, no: Token | None, right: Typed) -> Term:
        return self._compared(span, left, "!=" if no else "=", right, by_name=True)

    def _compared(
        self, span: Span, left: Typed, sign: str, right: Typed, by_name: bool = False
    ) -> Term:
        one = self.term(left)
        if sign not in ("=", "!="):
            return Operation("event", span, sign, (self.number(one), self.number(self.term(right))))
        if match := self._among(span, one, right, by_name):
            return match if sign == "=" else Operation("event", span, "not", (match,))
        other = self.term(right)
        if isinstance(one, Constant) and not isinstance(other, Constant) and one.kind == "symbol":
            return self._compared(span, right, sign, left)
        if "symbol" in (one.kind, other.kind):
            one, other = (
                replace(x, kind="symbol") if isinstance(x, Place) else x for x in (one, other)
            )
            if one.kind != other.kind:
                self.number(one if one.kind == "symbol" else other)
        return Operation("event", span, sign, (one, other))

    def _among(self, span: Span, subject: Term, typed: Typed, by_name: bool) -> Term | None:
        """The event that a symbol is one of some names, if that is what the right side holds."""
        if not isinstance(subject, Place) and subject.kind != "symbol":
            return None
        tokens = _alternatives(typed)
        if not tokens or isinstance(subject, Constant):
            return None
        is_arithmetic = subject.kind == "number" and not by_name and tokens[0].type == "NUMBER"
        is_a_term = name_key(tokens[0]) in self._names and not self.words.knows(tokens[0])
        if is_arithmetic or is_a_term:
            return None
        names = [(self._span(token), _unquoted(token)) for token in tokens]
        if isinstance(subject, Place):
            return Shows("event", span, subject.reel, subject.row, *self.words.symbols(names))
        if isinstance(subject, Picked):
            return OneOf("event", span, subject, self.words.machines(names))
        return OneOf("event", span, subject, tuple(name for _, name in names))

    def _call(self, span: Span, token: Token, _open: Token, parts: Typed, _close: Token) -> Term:
        name, (typed, condition) = self.words.function(self._span(token)), _arguments(parts)
        wanted = 2 if name in ("Cov", "Corr", "total", "mean") else 1
        if len(typed) != wanted:
            raise span.error(f"Write this as {self.words.example(name)}.")
        if name in MEASURES:
            read = self.event if name == "P" else lambda each: self.number(self.term(each))
            subjects, given = tuple(map(read, typed)), self.event(condition) if condition else None
            return _checked(Measure("number", span, name, subjects, given))
        if condition:
            raise self._span(condition).error(
                "A condition goes at the end of P(…), E(…) or the like."
            )
        if name in REPEATS:
            return self._repeat(span, name, *typed)
        tokens = _alternatives(typed[0])
        if not tokens or (
            name in ACROSS and [*map(name_key, tokens)] not in (["reels"], ["draws"])
        ):
            raise span.error(f"Write this as {self.words.example(name)}.")
        if name in ACROSS:
            return self.words.across(span, name)
        return self.words.count(
            span, name, [(self._span(each), _unquoted(each)) for each in tokens]
        )

    def _repeat(self, span: Span, how: str, typed: Typed, times: Typed | None = None) -> Term:
        each = self.event(typed) if how == "wait" else self.number(self.term(typed))
        for leaf in leaves(each):
            if isinstance(leaf, Repeat):
                raise leaf.span.error(
                    f"A {leaf.how} cannot go inside a {how}. Use a single pull's term."
                )
        if times is None:
            return Repeat("number", span, how, each)
        pulls = self.term(times)
        number = pulls.value if isinstance(pulls, Constant) else None
        if not isinstance(number, int) or not 1 <= number <= MOST_PULLS:
            raise pulls.span.error(
                f"The number of pulls must be a whole number from 1 to {MOST_PULLS:,}."
            )
        return Repeat("number", span, how, each, number)


def _checked(measure: Measure) -> Measure:
    """Nothing says how two runs of pulls, or a run and a single pull, would overlap."""
    if repeat := measure.repeat:
        for leaf in leaves(*measure.terms):
            if leaf != repeat and not isinstance(leaf, Picked):
                other = "another run of pulls" if isinstance(leaf, Repeat) else "a single pull"
                raise leaf.span.error(
                    f"{repeat.span} is about a run of pulls and {leaf.span} about {other}, "
                    f"so it is "
                    "unclear which pulls they share. Ask about each in a P(…) or E(…) of its own."
                )
    return measure


def _arguments(parts: Any) -> tuple[list[Typed], Typed | None]:
    typed = [each for each in parts.children if each is not None]
    is_given = len(typed) > 1 and getattr(typed[-2], "type", "") == "GIVEN"
    return (typed[:-2], typed[-1]) if is_given else (typed, None)


def _alternatives(typed: Any) -> list[Token]:
    """The names in Bell/Bar, or none if this is anything else."""
    tokens: list[Token] = []
    while not hasattr(typed, "type"):
        if (
            typed.data != "binary"
            or typed.children[1] != "/"
            or not isinstance(typed.children[2], str)
        ):
            return []
        typed, tokens = typed.children[0], [typed.children[2], *tokens]
    return [typed, *tokens] if all(each.type != "PLACE" for each in (typed, *tokens)) else []


def _sign(token: Token) -> str:
    return _SIGNS.get(token, token.lower())


def _unquoted(token: Token) -> str:
    return token[1:-1].replace('""', '"') if token.type == "QUOTED" else str(token)
