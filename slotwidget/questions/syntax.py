"""A question's text as a tree, and errors that point at their place in it."""

from __future__ import annotations

from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, NamedTuple

from slotwidget.common.errors import SlotError
from slotwidget.common.wording import shown

if TYPE_CHECKING:
    from lark import Lark, Token, Tree

LONGEST = 1000
DEEPEST = 40

_EXAMPLE = "P(win | reel 1 is Bell)"
_ENDS_OF_A_TERM = ("NUMBER", "PLACE", "NAME", "QUOTED", "CLOSE")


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
    text = "".join(" " if each.isspace() else each for each in typed).strip().removesuffix("?")
    if not text:
        raise SlotError(f"The question is empty. Type one such as {_EXAMPLE}.")
    try:
        return _parser().parse(text), text
    except UnexpectedCharacters as error:
        place = Span(text, error.pos_in_stream or 0, (error.pos_in_stream or 0) + 1)
        raise place.error(_about_a_character(str(place))) from None
    except UnexpectedToken as error:
        raise _about_a_token(text, error.token, error.expected) from None


def is_a_plain_name(name: str) -> bool:
    """Whether a name needs no quotes to be read as one."""
    from lark import LarkError

    try:
        return [token.type for token in _parser().lex(name)] in (["NAME"], ["NUMBER"])
    except LarkError:
        return False


@cache
def _parser() -> Lark:
    from lark import Lark

    grammar = files("slotwidget.questions").joinpath("grammar.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", lexer="basic", propagate_positions=True)


def _about_a_character(character: str) -> str:
    if character in "[]{}":
        return "Use round brackets: ( and )."
    if character == "!":
        return "Write not for the opposite of an event, or != for 'is not equal to'."
    return "This quotation mark has no partner. Close the name with another."


def _about_a_token(text: str, token: Token, expected: set[str]) -> QuestionError:
    start = len(text) if token.type == "$END" else token.start_pos or 0
    place, before = Span(text, start, start + len(token)), [*_parser().lex(text[:start])]
    unclosed: list[Token] = []
    for each in before:
        if each.type in ("OPEN", "CLOSE"):
            unclosed = [*unclosed, each] if each.type == "OPEN" else unclosed[:-1]
    last = before[-1] if before else None
    is_second_bar = token.type == "GIVEN" and any(each.type == "GIVEN" for each in before)
    if (last is None or last.type not in _ENDS_OF_A_TERM) and not is_second_bar:
        where = f"after {str(last)!r}" if last else "before this"
        return place.error(f"Something is missing {where}: a number, or a term such as reel 1.")
    if token.type == "$END" and unclosed:
        opening = unclosed[-1].start_pos or 0
        return Span(text, opening, opening + 1).error("This bracket is never closed. Add a ).")
    return place.error(_advice(token, last, bool(unclosed), before))


def _advice(token: Token, last: Token | None, in_brackets: bool, before: list[Token]) -> str:
    if token.type == "CLOSE" and not in_brackets:
        return "This bracket was never opened. Remove it, or add a ( before it."
    if token.type == "GIVEN":
        if any(each.type == "GIVEN" for each in before):
            return "There can be only one |. Join the conditions with and: P(A | B and C)."
        return "A condition goes at the end of P(…), E(…) or the like. For 'or', write or."
    if token.type in ("IS", "RELATION"):
        return "Join these comparisons with and or or, or put each in brackets."
    if token.type == "COMMA":
        return "A comma cannot go here. Join events with and, and write 1000 with no comma."
    if last and last.casefold() in ("reel", "draw", "row"):
        return "Give the reel's number, as in reel 1 or reel 2 row 1."
    if last and last.type == "NAME" and token.type in ("NAME", "NUMBER"):
        return (
            f'Put a name with spaces in quotes, as in "{last} {token}", or join two terms with and.'
        )
    return "Something must join this to what comes before it, such as is, and, or, = or *."
