"""From a question's text to its terms, refusing whatever has no meaning for its source."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import partial, reduce
from typing import TYPE_CHECKING, Any

from slotwidget.common.errors import SlotError, located
from slotwidget.common.names import name_key
from slotwidget.common.wording import shown
from slotwidget.questions import syntax
from slotwidget.questions.pulls import kind_of_own
from slotwidget.questions.sources import Source, number_of, simplest
from slotwidget.questions.syntax import QuestionError, Span
from slotwidget.questions.syntax_advice import MISPLACED_CONDITION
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
from slotwidget.questions.trees import (
    alternatives,
    arguments,
    in_a_row,
    sign_of,
    span_of,
    unquoted,
)
from slotwidget.questions.vocabulary import ACROSS, MEASURES, PAYOUTS, REPEATS, WORDS, Vocabulary

if TYPE_CHECKING:
    from lark import Token

    from slotwidget.questions.trees import Typed

MOST_TERMS = 500
LONGEST_ROW = 100
DEEPEST = 40
MOST_PULLS = 1_000_000

_TOO_MANY = f"At most {LONGEST_ROW} terms can be joined in a row. Ask it in parts."
_THOUSANDS = re.compile(r"(?<=[0-9]),(?=[0-9]{3}\b)")


def read_question(source: Source, text: object, names: Mapping[str, Any]) -> Term:
    """A Measure with no name if it asks for a distribution, and otherwise a number or an event."""
    words = Vocabulary(source)
    try:
        return _Reader(words, names).question(text)
    except QuestionError as error:
        raise words.about_missing_quotes(error.span) or error from None


class _Reader:
    def __init__(self, words: Vocabulary, names: Mapping[str, Any]) -> None:
        self.words, self.text = words, ""
        # What a function gave is remembered by its wrapper, and so for this question alone.
        self._names = {
            name_key(name): (name, partial(value) if callable(value) else value)
            for name, value in names.items()
        }
        self._opened: list[str] = []
        self._terms = self._depth = self._signs = 0
        for name, value in names.items():
            if name_key(name) in WORDS or not syntax.is_a_plain_name(name):
                raise SlotError(f"{name!r} is a word of the language. Choose another name.")
            if not (isinstance(value, str) or callable(value)):
                raise SlotError(
                    f"{name} must be text or a function of the window, not {shown(value)}."
                )
        if len(self._names) < len(names):
            raise SlotError("Two names differ only in letter case, which makes no difference here.")

    def question(self, text: object) -> Term:
        tree, self.text = syntax.parse(text)
        span = Span(self.text, 0, len(self.text))
        typed, condition = arguments(tree.children[0])
        subjects, given = [*map(self.term, typed)], self.event(condition) if condition else None
        if len(subjects) == 1 and not given and not leaves(*subjects):
            return self.number(subjects[0])
        if not 1 <= len(subjects) <= 2:
            raise _miscounted(span, "Ask about one variable, or about two with a comma between.")
        for subject in subjects:
            if not leaves(self.number(subject) if isinstance(subject, Constant) else subject):
                remedy = "A condition goes inside: P(A | B)." if given else "Ask for it alone."
                raise _miscounted(subject.span, f"This is one fixed number. {remedy}", span)
        return _checked(Measure("number", span, "", tuple(subjects), given))

    def term(self, typed: Typed) -> Term:
        span = self._span(typed)
        self._terms, self._depth = self._terms + 1, self._depth + 1
        if self._terms > MOST_TERMS:
            raise span.error(f"A question can have at most {MOST_TERMS} terms. Ask it in parts.")
        if self._depth > DEEPEST:
            raise span.error(f"Terms can be nested at most {DEEPEST} deep. Use fewer brackets.")
        if isinstance(typed, str):
            term = self._token(typed, span)
        elif typed.data == "binary":
            term = self._row(span, *in_a_row(typed))
        else:
            term = getattr(self, f"_{typed.data.rstrip('_')}")(span, *typed.children)
        self._depth -= 1
        return term

    def event(self, typed: Typed) -> Term:
        return self._as_event(self.term(typed))

    def number(self, term: Term) -> Term:
        if term.kind == "symbol":
            raise term.span.error(self.words.not_a_number(term))
        return term

    def _as_event(self, term: Term) -> Term:
        if term.kind != "event":
            raise term.span.error(self.words.not_an_event(term))
        return term

    def _span(self, typed: Typed) -> Span:
        return span_of(typed, self.text)

    def _token(self, token: Token, span: Span) -> Term:
        if token.type == "NUMBER":
            number = Fraction(token.removesuffix("%")) / (100 if token.endswith("%") else 1)
            return Constant("number", span, simplest(number))
        if token.type == "PLACE":
            return self.words.place(span, *map(int, re.findall("[0-9]+", token)))
        if token.type == "NAME" and name_key(token) in self._names:
            return self._named(span, *self._names[name_key(token)])
        return self.words.word(span, unquoted(token), is_quoted=token.type == "QUOTED")

    def _named(self, span: Span, name: str, meaning: Any) -> Term:
        if callable(meaning):
            return Own(kind_of_own(self.words.source, name, meaning), span, name, meaning)
        if name in self._opened:
            raise span.error(f"{name} is defined in terms of itself.")
        outer = self.text
        self._opened.append(name)
        with located(f"In {name}"):
            tree, self.text = syntax.parse(meaning)
            typed, condition = arguments(tree.children[0])
            if condition or len(typed) != 1:
                raise SlotError("A name stands for one term, with no comma and no condition.")
            term = self.term(typed[0])
        self.text = outer
        self._opened.pop()
        return replace(term, span=span)

    def _brackets(self, span: Span, _open: Token, inner: Typed, _close: Token) -> Term:
        return replace(self.term(inner), span=span)

    def _unary(self, span: Span, token: Token, operand: Typed) -> Term:
        if sign_of(token) == "not":
            return Operation("event", span, "not", (self.event(operand),))
        term = self.number(self.term(operand))
        if sign_of(token) == "+":
            return term
        if isinstance(term, Constant) and not isinstance(term.value, str):
            return Constant("number", span, -term.value)
        return Operation("number", span, "negative", (term,))

    def _row(self, span: Span, first: Typed, later: list[tuple[Token, Typed]]) -> Term:
        """Terms joined one after another, which is read in a loop since it is not nesting."""
        if (signs := self._signs + len(later)) >= LONGEST_ROW:
            raise span.error(_TOO_MANY)
        outer, self._signs = self._signs, signs
        term = self.term(first)
        for token, right in later:
            so_far = span._replace(end=self._span(right).end)
            term = self._joined(so_far, term, sign_of(token), self.term(right))
        self._signs = outer
        return term

    def _joined(self, span: Span, one: Term, sign: str, other: Term) -> Term:
        if sign in ("and", "or"):
            return Operation("event", span, sign, (self._as_event(one), self._as_event(other)))
        match sign, one, other:
            case "/", Constant(value=int(top)), Constant(value=int(bottom)) if bottom:
                return Constant("number", span, simplest(Fraction(top, bottom)))
        return Operation("number", span, sign, (self.number(one), self.number(other)))

    def _chain(self, span: Span, *typed: Any) -> Term:
        if len(typed) > 2 * LONGEST_ROW:
            raise span.error(_TOO_MANY)
        links = []
        for left, token, right in zip(typed[::2], typed[1::2], typed[2::2], strict=False):
            link = Span(self.text, self._span(left).start, self._span(right).end)
            links.append(self._compared(link, left, sign_of(token), right))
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
        if isinstance(one, Constant) and (
            other.kind == "symbol" or (one.kind == "symbol" and isinstance(other, Place))
        ):
            if isinstance(other, Constant):
                raise span.error(f"Say where, as in {self.words.reel} 1 is {other.span}.")
            return self._compared(span, right, sign, left)
        if "symbol" in (one.kind, other.kind):
            one, other = (
                replace(x, kind="symbol") if isinstance(x, Place) else x for x in (one, other)
            )
            if one.kind != other.kind:
                self.number(one if one.kind == "symbol" else other)
        elif by_name and leaves(one) and len(names := alternatives(right, self.text)) > 1:
            each = " or ".join(f"{one.span} = {name}" for name, _ in names)
            raise span.error(f"Write {each}. For a fraction, write = in place of is.")
        return Operation("event", span, sign, (one, other))

    def _among(self, span: Span, subject: Term, typed: Typed, by_name: bool) -> Term | None:
        """The event that a symbol is one of some names, if that is what the right side holds."""
        if not isinstance(subject, Place) and subject.kind != "symbol":
            return None
        if not (names := alternatives(typed, self.text)) or isinstance(subject, Constant):
            return None
        spelt, first = names[0]
        is_a_number = number_of(str(spelt).replace("−", "-")) is not None
        is_arithmetic = subject.kind == "number" and not by_name and is_a_number
        is_a_word = name_key(str(spelt)) in (
            *self._names,
            *(*PAYOUTS, "free_spins") * (subject.kind == "number"),
        )
        if is_arithmetic or (is_a_word and not self.words.knows(first)):
            return None
        if isinstance(subject, Place):
            return Shows("event", span, subject.reel, subject.row, *self.words.symbols(names))
        if isinstance(subject, Picked):
            return OneOf("event", span, subject, self.words.machines(names))
        return OneOf("event", span, subject, tuple(name for _, name in names))

    def _call(self, span: Span, token: Token, _open: Token, parts: Typed, _close: Token) -> Term:
        name, (typed, condition) = self.words.function(self._span(token)), arguments(parts)
        usage = f"Write this as {self.words.example(name)}."
        if len(typed) != (2 if name in ("Cov", "Corr", "total", "mean") else 1):
            raise _miscounted(span, usage)
        if name in MEASURES:
            read = self.event if name == "P" else lambda each: self.number(self.term(each))
            subjects, given = tuple(map(read, typed)), self.event(condition) if condition else None
            return _checked(Measure("number", span, name, subjects, given))
        if condition:
            raise self._span(condition).error(MISPLACED_CONDITION)
        if name in REPEATS:
            return self._repeat(span, name, *typed)
        names = alternatives(typed[0], self.text)
        if name in ACROSS and [name_key(each) for _, each in names] in (["reels"], ["draws"]):
            return self.words.across(span, name)
        if name in ACROSS or not names:
            raise span.error(usage)
        return self.words.count(span, name, names)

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
                    f"{repeat.span} is about a run of pulls and {leaf.span} about {other}, so it "
                    "is unclear which pulls they share. Give each a P(…) or E(…) of its own."
                )
    return measure


def _miscounted(span: Span, problem: str, within: Span | None = None) -> QuestionError:
    """Too many terms between commas, which may be the commas of a large number."""
    if comma := _THOUSANDS.search(span.whole, *(within or span)[1:]):
        return Span(span.whole, *comma.span()).error("Write a number with no comma, as in 1000.")
    return span.error(problem)
