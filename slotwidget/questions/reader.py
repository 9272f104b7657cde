"""From a question's text to its terms, refusing whatever has no meaning for its experiment."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import partial, reduce
from typing import TYPE_CHECKING

from slotwidget.common.errors import SlotError, located
from slotwidget.common.names import name_key
from slotwidget.common.nouns import plural
from slotwidget.common.wording import shown
from slotwidget.questions import syntax
from slotwidget.questions.arithmetic import NUMBER_TESTS
from slotwidget.questions.arithmetic_reader import LONGEST_ROW, ROW_TOO_LONG, ArithmeticReader
from slotwidget.questions.item_kinds import RANGE, ItemKind, is_a_test_of_a_number, names_in
from slotwidget.questions.phrasing import Context
from slotwidget.questions.problem import Definition, Problem
from slotwidget.questions.rereading import Rereader
from slotwidget.questions.syntax import Arguments, Label, QuestionError, Span, children_of, sign_of
from slotwidget.questions.syntax_advice import MISPLACED_CONDITION
from slotwidget.questions.terms import (
    Constant,
    Grouping,
    Item,
    ItemIs,
    Measure,
    OneOf,
    Operation,
    Picked,
    Position,
    Repeat,
    Term,
    joined,
    leaves,
)
from slotwidget.questions.user_functions import function_term
from slotwidget.questions.vocabulary import (
    AGGREGATES,
    GROUPINGS,
    MEASURES,
    REPEATS,
    RESERVED_VARIABLES,
    RESERVED_WORDS,
    Vocabulary,
)
from slotwidget.questions.words import DrawWords, number_of

if TYPE_CHECKING:
    from lark import Token

    from slotwidget.questions.syntax import Node

MOST_TRIALS = 1_000_000

_TAKE_TWO = ("Cov", "Corr", "quantile", "total", "mean")
_THOUSANDS_COMMA = re.compile(r"(?<=[0-9]),(?=[0-9]{3}\b)")
_PLACE = re.compile(r"(.+?) *([0-9]+)(?: *row *([0-9]+))?", re.IGNORECASE)
_CHOOSE = re.compile(r"([0-9]+)([CP])([0-9]+)", re.IGNORECASE)


def read_question(problem: Problem) -> Term:
    """A problem's question: a number, an event or, for a distribution, a Measure with no name."""
    vocabulary = Vocabulary(problem.experiment)
    _check_names(problem.names)
    new_reader = partial(QuestionReader, vocabulary, problem.names)
    try:
        return new_reader().question(problem.ask)
    except QuestionError as error:
        fault = error
    return Rereader(new_reader, problem.ask).question(fault)


class QuestionReader(ArithmeticReader):
    """Reads a question, or a term in a line of a set-up."""

    def __init__(self, vocabulary: Vocabulary, names: Mapping[str, Definition]) -> None:
        super().__init__()
        self.vocabulary = vocabulary
        self._definitions = {name_key(name): (name, each) for name, each in names.items()}
        self._functions: dict[str, Term] = {}  # so that each is tried only once
        self._being_read: list[str] = []  # the names whose definitions are open
        self.context = Context(self._is_own, self._has_items, vocabulary.examples)

    def question(self, text: object) -> Term:
        nodes, condition = self.parsed(text)
        span = Span(self.text, 0, len(self.text))
        subjects = tuple(self.term(node) for node in nodes)
        given = self.event(condition) if condition else None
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
        return self._checked(Measure("number", span, "", subjects, given))

    def number(self, node: Node) -> Term:
        return self.as_number(self.term(node))

    def event(self, node: Node) -> Term:
        return self.as_event(self.term(node))

    def not_a_single_term(self) -> Exception:
        return SlotError("A name stands for one term, with no comma and no condition.")

    def as_number(self, term: Term) -> Term:
        if term.kind != "symbol":
            return term
        if isinstance(term, Item) and (valued := self.vocabulary.with_its_value(term)):
            return valued
        raise term.span.error(self.vocabulary.not_a_number(term))

    def word(self, span: Span, token: Token) -> Term:
        if token.type == "PLACE":
            return self._item(span, token)
        if token.type == "NAME" and name_key(token) in self._definitions:
            return self._defined(span, *self._definitions[name_key(token)])
        if token.type == "NAME" and not self._is_own(token) and (match := _CHOOSE.fullmatch(token)):
            counts = tuple(Constant("number", span, int(match[at])) for at in (1, 3))
            return Operation("number", span, "C" if match[2] in "cC" else "nPr", counts)
        return self.vocabulary.word(span, syntax.unquoted(token), is_quoted=token.type == "QUOTED")

    def logic(self, span: Span, sign: str, *operands: Term) -> Term:
        return Operation("event", span, sign, tuple(map(self.as_event, operands)))

    def construct(self, span: Span, rule: str, children: list[Node]) -> Term:
        match rule:
            case "identity":
                left, _, negation, right = children
                return self._equality(span, left, "!=" if negation else "=", right, uses_is=True)
            case "chain":
                return self._chain(span, children)
            case "prime":
                return self.logic(span, "not", self.term(children[0]))
            case "conditional":
                return self._conditional(span, *children[::2])
            case "quantity":
                sign, amount, kind, _, draw = children
                count, _ = self._count(span, kind, draw)
                return Operation("event", span, str(sign), (count, self.number(amount)))
            case "every":
                return self._every(span, str(children[0]), children[1], children[3])
        raise span.error(f"To count these, write count({span}), or at least one {span}.")

    def call(self, span: Span, name: Span, arguments: Arguments) -> Term:
        function, (nodes, condition) = self.vocabulary.function(name), arguments
        if function == "P" and len(nodes) > 1 and _THOUSANDS_COMMA.search(str(span)):
            raise _miscounted(span, self._usage(function))
        if function == "P" and nodes:
            event = reduce(self._both, map(self.event, nodes))  # a comma means and
            given = self.event(condition) if condition else None
            return self._checked(Measure("number", span, "P", (event,), given))
        if function in ("max", "min") and len(nodes) > 1 and not condition:
            operands = map(self.number, nodes)
            return reduce(lambda x, y: Operation("number", span, function, (x, y)), operands)
        if len(nodes) != (2 if function in _TAKE_TWO else 1):
            raise _miscounted(span, self._usage(function))
        if function in MEASURES:
            return self._measure(span, function, nodes, condition)
        if condition:
            raise self.span(condition).error(MISPLACED_CONDITION)
        if function in REPEATS:
            return self._repeat(span, function, *nodes)
        if term := self._about_a_draw(span, function, nodes[0]):
            return term
        if not self.vocabulary.words.draws:
            raise span.error(f"There is no draw here to take the {function} of.")
        raise span.error(self._usage(function))

    def _usage(self, function: str) -> str:
        return f"Write this as {self.vocabulary.example(function)}."

    def _is_own(self, word: str) -> bool:
        return name_key(word) in self._definitions or self.vocabulary.is_own(word)

    def _has_items(self, word: str) -> bool:
        return self.vocabulary.find_draw(word) is not None

    def as_event(self, term: Term) -> Term:
        if term.kind == "event":
            return term
        if isinstance(term, Constant) and (event := self.vocabulary.only_item_is(term)):
            return event
        raise term.span.error(self.vocabulary.not_an_event(term))

    def _both(self, first: Term, second: Term) -> Term:
        return Operation("event", first.span._replace(end=second.span.end), "and", (first, second))

    def _item(self, span: Span, typed: str) -> Term:
        match = _PLACE.fullmatch(typed)
        assert match
        draw = self.vocabulary.find_draw(match[1]) or self.vocabulary.draw(span, None)
        return self.vocabulary.item(span, draw, int(match[2]), int(match[3]) if match[3] else None)

    def _defined(self, span: Span, name: str, definition: Definition) -> Term:
        """The term that one of the user's own names stands for."""
        if callable(definition):
            if name not in self._functions:
                experiment = self.vocabulary.experiment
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

    def _conditional(self, span: Span, chosen: Node, condition: Node, otherwise: Node) -> Term:
        one, test, other = self.term(chosen), self.event(condition), self.term(otherwise)
        if one.kind != other.kind:
            one, other = self.as_number(one), self.as_number(other)
        kind = one.kind if one.kind == other.kind else "number"
        return Operation(kind, span, "if", (one, test, other))

    def _chain(self, span: Span, children: list[Node]) -> Term:
        """A chain such as 1 < X <= 3, which is all of its links."""
        if len(children) > 2 * LONGEST_ROW:
            raise span.error(ROW_TOO_LONG)
        chain = self._link(*children[:3])
        for start in range(2, len(children) - 1, 2):
            chain = joined("and", chain, self._link(*children[start : start + 3]))
        return replace(chain, span=span)

    def _link(self, left: Node, relation: Node, right: Node) -> Term:
        span, sign = Span(self.text, self.span(left).start, self.span(right).end), sign_of(relation)
        if sign in ("=", "!="):
            return self._equality(span, left, sign, right, uses_is=False)
        return Operation("event", span, sign, (self.number(left), self.number(right)))

    def _equality(self, span: Span, left: Node, sign: str, right: Node, *, uses_is: bool) -> Term:
        """A test with =, != or is, which compares numbers or else symbols."""
        one = self.term(left)
        test = self._membership(span, one, right, uses_is) or self._test(span, one, right, uses_is)
        if test:
            return test if sign == "=" else Operation("event", span, "not", (test,))
        other = self.term(right)
        names_a_symbol = other.kind == "symbol" or (
            one.kind == "symbol" and isinstance(other, Item)
        )
        if isinstance(one, Constant) and names_a_symbol:  # as in Bell = reel 1
            if isinstance(other, Constant):
                raise span.error(self.vocabulary.not_an_event(other))
            return self._equality(span, right, sign, left, uses_is=False)
        if "symbol" in (one.kind, other.kind):
            if _by_label(one).kind == _by_label(other).kind:
                one, other = _by_label(one), _by_label(other)
            else:
                one, other = self.as_number(one), self.as_number(other)
        return Operation("event", span, sign, (one, other))

    def _membership(self, span: Span, subject: Term, node: Node, uses_is: bool) -> Term | None:
        """The event that a symbol is of some kind, if that is what the node holds."""
        has_a_label = isinstance(subject, Item) or subject.kind == "symbol"
        labels = names_in(node, self.text)
        if not has_a_label or isinstance(subject, Constant) or not labels:
            return None
        if subject.kind == "number" and self._is_arithmetic(node, labels, uses_is):
            return None
        if any(self._is_a_variable(label, subject) for label in labels):
            return None
        if isinstance(subject, Item):
            kind = self.vocabulary.kinds.read(node, self.text)
            return ItemIs("event", span, subject.position, subject.row, *kind, subject.draw)
        if not syntax.labels_in(node, self.text):
            return None
        if isinstance(subject, Picked):
            return OneOf("event", span, subject, self.vocabulary.hypothesis_names(labels))
        return OneOf("event", span, subject, tuple(label.name for label in labels))

    def _is_arithmetic(self, node: Node, labels: list[Label], uses_is: bool) -> bool:
        """Whether 6/2 divides here, as it does after = and by itself in brackets."""
        if number_of(str(labels[0].span).replace("−", "-")) is None:
            return labels[0].name.isdecimal() and not uses_is and not labels[0].is_quoted
        has_logic = re.search(r"[a-z∩∪¬&]", str(self.span(node)), re.IGNORECASE)
        is_a_list = bool(syntax.labels_in(node, self.text))
        return not uses_is if is_a_list else not has_logic

    def _is_a_variable(self, label: Label, subject: Term) -> bool:
        key, vocabulary = name_key(label.name), self.vocabulary
        if label.is_quoted or vocabulary.kinds.is_spelt(key):
            return False
        if key in RESERVED_VARIABLES and vocabulary.words.named_draws is None:
            return subject.kind == "number"
        return key in self._definitions or vocabulary.is_a_name(key) or self._has_items(key)

    def _test(self, span: Span, subject: Term, node: Node, uses_is: bool) -> Term | None:
        """The event that any number is even, in a range, or one of several: X is (2 or 5)."""
        labels = names_in(node, self.text)
        if subject.kind != "number" or not labels:
            return None
        if any(self._is_own(x.name) and number_of(x.name) is None for x in labels):
            return None
        has_a_test = any(is_a_test_of_a_number(label.name) for label in labels)
        is_a_list = uses_is and len(labels) > 1 and leaves(subject)
        if not has_a_test and (not is_a_list or self._is_arithmetic(node, labels, uses_is)):
            return None
        return self._number_is(span, subject, node)

    def _number_is(self, span: Span, subject: Term, node: Node) -> Term:
        if labels := syntax.labels_in(node, self.text):
            tests = [_number_is_one(span, subject, label) for label in labels]
            return reduce(lambda one, other: Operation("event", span, "or", (one, other)), tests)
        assert not isinstance(node, str)
        children = children_of(node)
        if node.data == "binary":
            sides = (self._number_is(span, subject, each) for each in children[::2])
            return self.logic(span, "and" if sign_of(children[1]) == "and" else "or", *sides)
        inner = self._number_is(span, subject, children[0] if node.data == "prime" else children[1])
        return inner if node.data == "brackets" else self.logic(span, "not", inner)

    def _count(self, span: Span, kind: Node, draw_name: Node | None) -> tuple[Term, DrawWords]:
        draw = self.vocabulary.draw(span, self.span(draw_name) if draw_name else None)
        if not names_in(kind, self.text):
            example = self.vocabulary.example("count").removeprefix("count(").removesuffix(")")
            raise self.span(kind).error(f"Name a kind here, as in at least one {example}.")
        return self.vocabulary.count(span, self.vocabulary.kinds.read(kind, self.text), draw), draw

    def _every(self, span: Span, word: str, kind: Node, draw_name: Node | None) -> Term:
        """The event that no item is of a kind, or that all are. With no items, no is not."""
        if word == "no" and not self.vocabulary.words.labels:
            return self.logic(span, "not", self.term(kind))
        count, draw = self._count(span, kind, draw_name)
        amount: Term = Constant("number", span, 0 if word == "no" else draw.most)
        if word == "all" and draw.fewest < draw.most:
            amount = self.vocabulary.count(span, ItemKind(frozenset(draw.labels), ()), draw)
        return Operation("event", span, "=", (count, amount))

    def _about_a_draw(self, span: Span, function: str, node: Node) -> Term | None:
        """A call such as sum(hand), count(Ace in hand) or different(suit), unless it is misused."""
        vocabulary, draw_name = self.vocabulary, None
        if not isinstance(node, str) and node.data == "within":
            node, _, name = children_of(node)
            draw_name = self.span(name)
        is_a_word = isinstance(node, str) and draw_name is None
        whole = vocabulary.find_draw(str(node)) if is_a_word else None
        if function in AGGREGATES:
            return vocabulary.aggregate(span, function, whole) if whole else None
        if whole and function in GROUPINGS:
            return Grouping("number", span, function, None, "", whole.key)
        if whole and function == "count" and not vocabulary.kinds.is_spelt(str(node)):
            return vocabulary.count(span, ItemKind(frozenset(whole.labels), ()), whole)
        if not (syntax.labels_in if function in GROUPINGS else names_in)(node, self.text):
            return None
        draw = vocabulary.draw(span, draw_name)
        if function in GROUPINGS:
            groups = tuple(kind.labels for kind in vocabulary.kinds.family(node, self.text))
            return Grouping("number", span, function, groups, str(self.span(node)), draw.key)
        kind = vocabulary.kinds.read(node, self.text)
        if function == "position":
            return Position("number", span, kind.labels, kind.names, draw.key)
        return vocabulary.count(span, kind, draw, in_view=function == "in_view")

    def _measure(self, span: Span, name: str, nodes: list[Node], condition: Node | None) -> Term:
        subjects = tuple(map(self.number, nodes))
        if name == "quantile" and leaves(subjects[1]):
            raise subjects[1].span.error("Give a fixed share here, such as 0.9.")
        given = self.event(condition) if condition else None
        return self._checked(Measure("number", span, name, subjects, given))

    def _repeat(self, span: Span, how: str, node: Node, length: Node | None = None) -> Term:
        each, trial = self.event(node) if how == "wait" else self.number(node), self._trial
        for leaf in leaves(each):
            if isinstance(leaf, Repeat):
                raise leaf.span.error(
                    f"A {leaf.how} cannot go inside a {how}. Use a single {trial}'s term."
                )
        if length is None:
            return Repeat("number", span, how, each)
        match self.term(length):
            case Constant(value=int(trials)) if 1 <= trials <= MOST_TRIALS:
                return Repeat("number", span, how, each, trials)
            case other:
                raise other.span.error(
                    f"The number of {plural(trial)} must be a whole number from 1 to "
                    f"{MOST_TRIALS:,}."
                )

    def _checked(self, measure: Measure) -> Measure:
        """Refuse a measure of two runs, or of a run and a trial: nothing says how they overlap."""
        repeat, trials = measure.repeat, plural(self._trial)
        if repeat is None:
            return measure
        for leaf in leaves(*measure.terms):
            if leaf != repeat and not isinstance(leaf, Picked):
                is_a_run = isinstance(leaf, Repeat)
                other = f"another run of {trials}" if is_a_run else f"a single {self._trial}"
                raise leaf.span.error(
                    f"{repeat.span} is about a run of {trials} and {leaf.span} about {other}, so "
                    f"it is unclear which {trials} they share. Give each a P(…) or E(…) of its own."
                )
        return measure

    @property
    def _trial(self) -> str:
        return self.vocabulary.words.trial


def _number_is_one(span: Span, subject: Term, label: Label) -> Term:
    """The event that a number is 3, is even, or is in 1..3."""
    key, number = name_key(label.name), number_of(label.name)
    if key in NUMBER_TESTS:
        return Operation("event", span, key, (subject,))
    if ends := RANGE.fullmatch(key):
        low, high = (Constant("number", label.span, int(end)) for end in ends.groups())
        sides = joined(">=", subject, low), joined("<=", subject, high)
        return Operation("event", span, "and", sides)
    if number is None:
        raise label.span.error(f"{subject.span} is a number, so it cannot be {label.name}.")
    return Operation("event", span, "=", (subject, Constant("number", label.span, number)))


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


def _miscounted(span: Span, problem: str, within: Span | None = None) -> QuestionError:
    """The error for too many terms between commas, which may be the commas of a large number."""
    searched = within or span
    if comma := _THOUSANDS_COMMA.search(span.whole, searched.start, searched.end):
        return Span(span.whole, *comma.span()).error("Write a number with no comma, as in 1000.")
    return span.error(problem)
