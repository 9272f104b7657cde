"""A question's text as a tree, and errors that point at their place in it."""

from __future__ import annotations

import re
from functools import cache, lru_cache
from importlib.resources import files
from typing import TYPE_CHECKING, NamedTuple

from slotwidget.common.errors import SlotError
from slotwidget.common.wording import shown
from slotwidget.questions import syntax_advice

if TYPE_CHECKING:
    from lark import Lark, Token, Tree

LONGEST = 2000

_EXAMPLE = "P(win | reel 1 is Bell)"
_CLOSING_MARKS = re.compile(r"(=? *\?+|(?<=\)) *[.=]) *$")


class Span(NamedTuple):
    """A stretch of some typed text."""

    whole: str = ""
    start: int = 0
    end: int = 0

    def __str__(self) -> str:
        return self.whole[self.start : self.end]

    def error(self, problem: str) -> QuestionError:
        marks = " " * self.start + "^" * max(self.end - self.start, 1)
        error = QuestionError(f"{problem}\n  {self.whole}\n  {marks}")
        error.problem, error.span = problem, self
        return error


class QuestionError(SlotError):
    problem = ""
    span = Span()


def parse(typed: object) -> tuple[Tree[Token], str]:
    """The tree, and the text that its places count in."""
    from lark import UnexpectedCharacters, UnexpectedToken

    if not isinstance(typed, str):
        raise SlotError(f'A question is text, such as "{_EXAMPLE}", not {shown(typed)}.')
    if len(typed) > LONGEST:
        raise SlotError(f"A question can have at most {LONGEST:,} characters.")
    spaced = "".join(" " if each.isspace() else each for each in typed)
    text = _CLOSING_MARKS.sub("", spaced).strip()
    if not text:
        raise SlotError(f"The question is empty. Type one such as {_EXAMPLE}.")
    try:
        return _tree_of(text), text
    except UnexpectedCharacters as error:
        at = error.pos_in_stream or 0
        problem = syntax_advice.about_a_character(text[at], text[:at][-1:])
        raise Span(text, at, at + 1).error(problem) from None
    except UnexpectedToken as error:
        at = len(text) if error.token.type == "$END" else error.token.start_pos or 0
        blamed, problem = syntax_advice.about_a_token(error.token, [*_parser().lex(text[:at])])
        at = at if blamed is error.token else blamed.start_pos or 0
        raise Span(text, at, at + len(blamed)).error(problem) from None


@lru_cache(maxsize=128)  # marking puts the same questions to each student's machine
def _tree_of(text: str) -> Tree[Token]:
    return _parser().parse(text)


@lru_cache(maxsize=1024)
def is_a_plain_name(name: str) -> bool:
    """Whether a name needs no quotes to be read as one."""
    from lark import LarkError

    try:
        kinds = [token.type for token in _parser().lex(name)]
    except LarkError:
        return False
    return kinds in (["NAME"], ["NUMBER"]) and not _CLOSING_MARKS.search(name)


@cache
def _parser() -> Lark:
    from lark import Lark

    grammar = files("slotwidget.questions").joinpath("grammar.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", lexer="basic", propagate_positions=True)
