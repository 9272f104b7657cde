"""Typed text as a parse tree, and errors that point at their place in it."""

from __future__ import annotations

import re
from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeAlias, cast

from slotwidget.common.errors import SlotError
from slotwidget.common.wording import shown
from slotwidget.questions import syntax_advice
from slotwidget.questions.phrasing import Context, rephrased

if TYPE_CHECKING:
    from lark import Lark, Token, Tree

    Node: TypeAlias = Tree[Token] | Token

LONGEST = 2000

# Only a site has this file, since a browser is slow to build the parser from its grammar.
SAVED_PARSER = Path(__file__).with_name("grammar.pickle")

_CLOSING_MARKS = re.compile(r"(=? *\?+|(?<=\)) *[.=]) *$")
_COMMENT = re.compile(r'"[^"\n]*"|(?<!\w)\'[^\'\n]*\'|(?<![^\W\d])(#[^\s(),|/]*).*')
_SIGNS = {
    "−": "-",
    "–": "-",
    "×": "*",
    "·": "*",
    "÷": "/",
    "**": "^",
    "∩": "and",
    "&": "and",
    "&&": "and",
    "∪": "or",
    "¬": "not",
    "==": "=",
    "<>": "!=",
    "≠": "!=",
    "≤": "<=",
    "=<": "<=",
    "≥": ">=",
    "=>": ">=",
}


class Span(NamedTuple):
    """A stretch of some typed text."""

    whole: str = ""
    start: int = 0
    end: int = 0

    def __str__(self) -> str:
        return self.whole[self.start : self.end]

    @property
    def fills_its_brackets(self) -> bool:
        before, after = self.whole[: self.start].rstrip(), self.whole[self.end :].lstrip()
        return before.endswith("(") and after.startswith(")")

    def error(self, problem: str, kind: type[QuestionError] | None = None) -> QuestionError:
        marks = " " * self.start + "^" * max(self.end - self.start, 1)
        error = (kind or QuestionError)(f"{problem}\n  {self.whole}\n  {marks}")
        error.problem, error.span = problem, self
        return error


class QuestionError(SlotError):
    """A fault at one place in a question."""

    problem = ""
    span = Span()


class UnknownWordError(QuestionError):
    """The span is a word that has no meaning for the experiment."""


class OpenQuestionError(QuestionError):
    """The given facts allow more than one answer."""


def parse(typed: object, context: Context) -> tuple[Tree[Token], str]:
    """A question's parse tree, and the tidied text that its places count in."""
    from lark import UnexpectedCharacters, UnexpectedToken

    if not isinstance(typed, str):
        raise SlotError(f"A question is text, not {shown(typed)}. {context.examples()}".strip())
    if len(typed) > LONGEST:
        raise SlotError(f"A question can have at most {LONGEST:,} characters.")
    spaced = re.sub(r"\s", " ", without_comment(typed, context))
    text = _CLOSING_MARKS.sub("", spaced).strip()
    if not text:
        raise SlotError(f"The question is empty. {context.examples()}".strip())
    try:
        tokens = rephrased(list(_tokens_of(text)), context)
    except UnexpectedCharacters as error:
        at = error.pos_in_stream or 0
        problem = syntax_advice.about_a_character(text[at], text[:at][-1:])
        raise Span(text, at, at + 1).error(problem) from None
    try:
        return _tree_of(tuple((x.type, str(x), x.start_pos, x.end_pos) for x in tokens)), text
    except UnexpectedToken as error:
        is_the_end = error.token.type == "$END"
        at = len(text) if is_the_end else error.token.start_pos or 0
        before = [token for token in tokens if (token.start_pos or 0) < at]
        blamed, problem = syntax_advice.about_a_token(error.token, before, text)
        if problem == syntax_advice.NOT_JOINED:
            problem = f"{problem} {context.examples()}".strip()
        if is_the_end and blamed is error.token:
            raise Span(text, at, at).error(problem) from None
        raise span_of(blamed, text).error(problem) from None


def without_comment(text: str, context: Context) -> str:
    """Some lines, less whatever follows a # that is in no quotes and begins no label."""

    def kept(match: re.Match[str]) -> str:
        is_a_comment = match[1] is not None and not context.is_own(match[1])
        return "" if is_a_comment else match[0]

    return _COMMENT.sub(kept, text) if "#" in text else text


class Arguments(NamedTuple):
    """The inside of a call's brackets, or a whole question."""

    terms: list[Node]  # which have commas between them
    condition: Node | None


class Label(NamedTuple):
    """A name as it was typed, less any quotes."""

    span: Span
    name: str

    @property
    def is_quoted(self) -> bool:
        return str(self.span)[0] in "\"'“”‘’"


def arguments_in(parts: Node) -> Arguments:
    nodes = [node for node in children_of(parts) if node is not None]
    if len(nodes) > 1 and _is_a(nodes[-2], "GIVEN"):
        return Arguments(nodes[:-2], nodes[-1])
    return Arguments(nodes, None)


def children_of(node: Node) -> list[Node]:
    return [] if isinstance(node, str) else node.children


def span_of(node: Node, text: str) -> Span:
    place = node if isinstance(node, str) else node.meta
    return Span(text, place.start_pos or 0, place.end_pos or 0)


def sign_of(token: Node) -> str:
    """The one spelling that terms use for an operator, such as * for ×."""
    return _SIGNS.get(str(token), str(token).lower())


def unquoted(token: Token) -> str:
    return token[1:-1].replace('""', '"') if token.type == "QUOTED" else str(token)


def split_row(node: Node) -> tuple[Node, list[tuple[Node, Node]]]:
    """The first term of a row such as a + b - c, and each later one with the sign before it."""
    later = []
    while not isinstance(node, str) and node.data == "binary":
        node, sign, right = children_of(node)
        later.append((sign, right))
    return node, later[::-1]


def labels_in(node: Node, text: str) -> list[Label]:
    """The names in a list such as Bell/Bar or -1/1. Anything else has none."""
    first, later = split_row(node)
    if any(sign != "/" for sign, _ in later):
        return []
    labels = []
    for part in [first, *(right for _, right in later)]:
        name = _name_in(part)
        if name is None:
            return []
        labels.append(Label(span_of(part, text), name))
    return labels


def _name_in(node: Node) -> str | None:
    if isinstance(node, str):
        return None if node.type == "PLACE" else unquoted(node)
    if node.data == "unary":
        sign, operand = children_of(node)
        if sign_of(sign) == "-" and isinstance(operand, str) and operand[0].isdigit():
            return f"-{operand}"
    return None


def _is_a(node: Node, token_type: str) -> bool:
    return isinstance(node, str) and node.type == token_type


# Both are cached since marking puts the same questions to each student's experiment.


@lru_cache(maxsize=128)
def _tokens_of(text: str) -> tuple[Token, ...]:
    # The parser's own `lex` would build a new lexer each time, which takes longer than parsing.
    interactive = _parser().parse_interactive(text)
    return tuple(interactive.lexer_thread.lex(interactive.parser_state))  # type: ignore[no-untyped-call]


@lru_cache(maxsize=128)
def _tree_of(tokens: tuple[tuple[str, str, int | None, int | None], ...]) -> Tree[Token]:
    from lark import Token

    parser = _parser().parse_interactive("")
    for kind, text, start, end in tokens:
        parser.feed_token(Token(kind, text, start, 1, 1, 1, 1, end))
    return cast("Tree[Token]", parser.feed_token(Token("$END", "", 0, 1, 1)))


@lru_cache(maxsize=1024)
def is_a_plain_name(name: str) -> bool:
    """Whether a name needs no quotes to be read as one."""
    from lark import LarkError

    try:
        kinds = [token.type for token in _tokens_of(name)]
    except LarkError:
        return False
    return kinds in (["NAME"], ["NUMBER"]) and not _CLOSING_MARKS.search(name)


@cache
def _parser() -> Lark:
    from lark import Lark

    if SAVED_PARSER.exists():
        return Lark.load(BytesIO(SAVED_PARSER.read_bytes()))
    grammar = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", lexer="basic", propagate_positions=True)


def saved_parser() -> bytes:
    """The parser's tables, which only this version of Lark can load."""
    saved = BytesIO()
    _parser().save(saved)
    return saved.getvalue()
