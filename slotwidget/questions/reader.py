"""From a question's text to its terms, refusing whatever has no meaning for its experiment."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from slotwidget.common.errors import SlotError, located
from slotwidget.common.names import name_key
from slotwidget.common.wording import shown
from slotwidget.questions import syntax
from slotwidget.questions.arithmetic_reader import LONGEST_ROW, ROW_TOO_LONG, ArithmeticReader
from slotwidget.questions.problem import Definition, Problem
from slotwidget.questions.syntax import Arguments, QuestionError, Span, sign_of
from slotwidget.questions.syntax_advice import MISPLACED_CONDITION
from slotwidget.questions.terms import (
    Constant,
    Item,
    ItemIs,
    Measure,
    OneOf,
    Operation,
    Picked,
    Repeat,
    Term,
    joined,
    leaves,
)
from slotwidget.questions.user_functions import function_term
from slotwidget.questions.vocabulary import (
    AGGREGATES,
    MEASURES,
    REPEATS,
    RESERVED_VARIABLES,
    RESERVED_WORDS,
    Vocabulary,
)
from slotwidget.questions.words import number_of

if TYPE_CHECKING:
    from lark import Token

    from slotwidget.questions.syntax import Node

MOST_TRIALS = 1_000_000

_TAKE_TWO = ("Cov", "Corr", "total", "mean")
_THOUSANDS_COMMA = re.compile(r"(?<=[0-9]),(?=[0-9]{3}\b)")


def read_question(problem: Problem) -> Term:
    """A problem's question: a number, an event or, for a distribution, a Measure with no name."""
    vocabulary = Vocabulary(problem.experiment)
    _check_names(problem.names)
    try:
        return _QuestionReader(vocabulary, problem.names).question(problem.ask)
    except QuestionError as error:
        raise vocabulary.about_missing_quotes(error.span) or error from None


class _QuestionReader(ArithmeticReader):
    def __init__(self, vocabulary: Vocabulary, names: Mapping[str, Definition]) -> None:
        super().__init__()
        self._vocabulary = vocabulary
        self._definitions = {name_key(name): (name, each) for name, each in names.items()}
        self._functions: dict[str, Term] = {}  # so that each is tried only once
        self._being_read: list[str] = []  # the names whose definitions are open

    def question(self, text: object) -> Term:
        tree, self.text = syntax.parse(text)
        span = Span(self.text, 0, len(self.text))
        nodes, condition = syntax.arguments_in(syntax.children_of(tree)[0])
        subjects = tuple(self.term(node) for node in nodes)
        given = self._event(condition) if condition else None
        if len(subjects) == 1 and not given and not leaves(*subjects):
            return self.as_number(subjects[0])
        if not 1 <= len(subjects) <= 2:
            raise _miscounted(span, "Ask about one variable, or about two with a comma between.")
        for subject in subjects:
            if isinstance(subject, Constant):
                self.as_number(subject)
            if not leaves(subject):
                remedy = "A condition goes inside: P(A | B)." if given else "Ask for it alone."
                raise _miscounted(subject.span, f"This is one fixed number. {remedy}", span)
        return _checked(Measure("number", span, "", subjects, given))

    def not_a_single_term(self) -> Exception:
        return SlotError("A name stands for one term, with no comma and no condition.")

    def as_number(self, term: Term) -> Term:
        if term.kind == "symbol":
            raise term.span.error(self._vocabulary.not_a_number(term))
        return term

    def word(self, span: Span, token: Token) -> Term:
        if token.type == "PLACE":
            return self._vocabulary.item(span, *map(int, re.findall("[0-9]+", token)))
        if token.type == "NAME" and name_key(token) in self._definitions:
            return self._defined(span, *self._definitions[name_key(token)])
        return self._vocabulary.word(span, syntax.unquoted(token), is_quoted=token.type == "QUOTED")

    def logic(self, span: Span, sign: str, *operands: Term) -> Term:
        return Operation("event", span, sign, tuple(map(self._as_event, operands)))

    def comparison(self, span: Span, rule: str, children: list[Node]) -> Term:
        if rule == "identity":
            left, _, negation, right = children
            return self._equality(span, left, "!=" if negation else "=", right, uses_is=True)
        if len(children) > 2 * LONGEST_ROW:
            raise span.error(ROW_TOO_LONG)
        # A chain such as 1 < X <= 3 is all of its links.
        chain = self._link(*children[:3])
        for start in range(2, len(children) - 1, 2):
            chain = joined("and", chain, self._link(*children[start : start + 3]))
        return replace(chain, span=span)

    def call(self, span: Span, name: Span, arguments: Arguments) -> Term:
        function, (nodes, condition) = self._vocabulary.function(name), arguments
        usage = f"Write this as {self._vocabulary.example(function)}."
        if len(nodes) != (2 if function in _TAKE_TWO else 1):
            raise _miscounted(span, usage)
        if function in MEASURES:
            read = self._event if function == "P" else self._number
            subjects = tuple(read(node) for node in nodes)
            given = self._event(condition) if condition else None
            return _checked(Measure("number", span, function, subjects, given))
        if condition:
            raise self.span(condition).error(MISPLACED_CONDITION)
        if function in REPEATS:
            return self._repeat(span, function, *nodes)
        labels = syntax.labels_in(nodes[0], self.text)
        if function in AGGREGATES:
            if [name_key(label.name) for label in labels] not in (["reels"], ["draws"]):
                raise span.error(usage)
            return self._vocabulary.aggregate(span, function)
        if not labels:
            raise span.error(usage)
        return self._vocabulary.count(span, function, labels)

    def _number(self, node: Node) -> Term:
        return self.as_number(self.term(node))

    def _event(self, node: Node) -> Term:
        return self._as_event(self.term(node))

    def _as_event(self, term: Term) -> Term:
        if term.kind != "event":
            raise term.span.error(self._vocabulary.not_an_event(term))
        return term

    def _defined(self, span: Span, name: str, definition: Definition) -> Term:
        """The term that one of the user's own names stands for."""
        if callable(definition):
            if name not in self._functions:
                experiment = self._vocabulary.experiment
                self._functions[name] = function_term(experiment, span, name, definition)
            return replace(self._functions[name], span=span)
        if name in self._being_read:
            raise span.error(f"{name} is defined in terms of itself.")
        outer_text = self.text
        self._being_read.append(name)
        with located(f"In {name}"):
            term = self.single_term(definition)
        self._being_read.pop()
        self.text = outer_text
        return replace(term, span=span)

    def _link(self, left: Node, relation: Node, right: Node) -> Term:
        span, sign = Span(self.text, self.span(left).start, self.span(right).end), sign_of(relation)
        if sign in ("=", "!="):
            return self._equality(span, left, sign, right, uses_is=False)
        return Operation("event", span, sign, (self._number(left), self._number(right)))

    def _equality(self, span: Span, left: Node, sign: str, right: Node, *, uses_is: bool) -> Term:
        """A test with =, != or is, which compares numbers or else symbols."""
        one = self.term(left)
        if membership := self._membership(span, one, right, uses_is):
            return membership if sign == "=" else Operation("event", span, "not", (membership,))
        other = self.term(right)
        names_a_symbol = other.kind == "symbol" or (
            one.kind == "symbol" and isinstance(other, Item)
        )
        if isinstance(one, Constant) and names_a_symbol:  # as in Bell = reel 1
            if isinstance(other, Constant):
                item = self._vocabulary.words.item
                raise span.error(f"Say where, as in {item} 1 is {other.span}.")
            return self._equality(span, right, sign, left, uses_is=False)
        if "symbol" in (one.kind, other.kind):
            one, other = _by_label(one), _by_label(other)
            if one.kind != other.kind:
                self.as_number(one)
                self.as_number(other)
        elif uses_is and leaves(one):
            labels = syntax.labels_in(right, self.text)
            if len(labels) > 1:
                each = " or ".join(f"{one.span} = {label.span}" for label in labels)
                raise span.error(f"Write {each}. For a fraction, write = in place of is.")
        return Operation("event", span, sign, (one, other))

    def _membership(self, span: Span, subject: Term, node: Node, uses_is: bool) -> Term | None:
        """The event that a symbol is one of some names, if that is what the node holds."""
        has_a_label = isinstance(subject, Item) or subject.kind == "symbol"
        labels = syntax.labels_in(node, self.text)
        if not has_a_label or isinstance(subject, Constant) or not labels:
            return None
        typed = str(labels[0].span)
        is_a_number = number_of(typed.replace("−", "-")) is not None
        if subject.kind == "number" and is_a_number and not uses_is:  # reel 1 = 6/2 divides
            return None
        is_a_variable = name_key(typed) in self._definitions or (
            subject.kind == "number" and name_key(typed) in RESERVED_VARIABLES
        )
        if is_a_variable and not self._vocabulary.knows(labels[0].name):
            return None
        if isinstance(subject, Item):
            members, names = self._vocabulary.labels(labels)
            return ItemIs("event", span, subject.position, subject.row, members, names)
        if isinstance(subject, Picked):
            return OneOf("event", span, subject, self._vocabulary.hypothesis_names(labels))
        return OneOf("event", span, subject, tuple(label.name for label in labels))

    def _repeat(self, span: Span, how: str, node: Node, length: Node | None = None) -> Term:
        each = self._event(node) if how == "wait" else self._number(node)
        for leaf in leaves(each):
            if isinstance(leaf, Repeat):
                raise leaf.span.error(
                    f"A {leaf.how} cannot go inside a {how}. Use a single pull's term."
                )
        if length is None:
            return Repeat("number", span, how, each)
        match self.term(length):
            case Constant(value=int(trials)) if 1 <= trials <= MOST_TRIALS:
                return Repeat("number", span, how, each, trials)
            case other:
                raise other.span.error(
                    f"The number of pulls must be a whole number from 1 to {MOST_TRIALS:,}."
                )


def _check_names(names: Mapping[str, object]) -> None:
    for name, value in names.items():
        if name_key(name) in RESERVED_WORDS or not syntax.is_a_plain_name(name):
            raise SlotError(f"{name!r} is a word of the language. Choose another name.")
        if not (isinstance(value, str) or callable(value)):
            raise SlotError(f"{name} must be text or a function of the window, not {shown(value)}.")
    if len({name_key(name) for name in names}) < len(names):
        raise SlotError("Two names differ only in letter case, which makes no difference here.")


def _by_label(term: Term) -> Term:
    """A term that is compared with a symbol. An item then stands for its label, not its number."""
    return replace(term, kind="symbol") if isinstance(term, Item) else term


def _checked(measure: Measure) -> Measure:
    """Refuse a measure of two runs, or of a run and a trial: nothing says how they overlap."""
    repeat = measure.repeat
    if repeat is None:
        return measure
    for leaf in leaves(*measure.terms):
        if leaf != repeat and not isinstance(leaf, Picked):
            other = "another run of pulls" if isinstance(leaf, Repeat) else "a single pull"
            raise leaf.span.error(
                f"{repeat.span} is about a run of pulls and {leaf.span} about {other}, so it "
                "is unclear which pulls they share. Give each a P(…) or E(…) of its own."
            )
    return measure


def _miscounted(span: Span, problem: str, within: Span | None = None) -> QuestionError:
    """The error for too many terms between commas, which may be the commas of a large number."""
    searched = within or span
    if comma := _THOUSANDS_COMMA.search(span.whole, searched.start, searched.end):
        return Span(span.whole, *comma.span()).error("Write a number with no comma, as in 1000.")
    return span.error(problem)
