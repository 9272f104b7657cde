"""Reading the parts of a parsed question, before they are given a meaning."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from slotwidget.questions.syntax import Span

if TYPE_CHECKING:
    from lark import Token, Tree

    Typed = Tree[Token] | Token

_SIGNS = {
    **{"−": "-", "–": "-", "×": "*", "·": "*", "÷": "/", "**": "^"},
    **{"∩": "and", "&": "and", "&&": "and", "∪": "or", "¬": "not"},
    **{"==": "=", "<>": "!=", "≠": "!=", "≤": "<=", "=<": "<=", "≥": ">=", "=>": ">="},
}


def span_of(typed: Typed, text: str) -> Span:
    place = typed if isinstance(typed, str) else typed.meta
    return Span(text, place.start_pos or 0, place.end_pos or 0)


def sign_of(token: Token) -> str:
    return _SIGNS.get(token, token.lower())


def unquoted(token: Token) -> str:
    return token[1:-1].replace('""', '"') if token.type == "QUOTED" else str(token)


def arguments(parts: Any) -> tuple[list[Typed], Typed | None]:
    """What the commas part, and the condition after them."""
    typed = [each for each in parts.children if each is not None]
    is_given = len(typed) > 1 and getattr(typed[-2], "type", "") == "GIVEN"
    return (typed[:-2], typed[-1]) if is_given else (typed, None)


def in_a_row(typed: Any) -> tuple[Typed, list[tuple[Token, Typed]]]:
    """The first term of a + b - c, and each later one with its sign."""
    later = []
    while not isinstance(typed, str) and typed.data == "binary":
        typed, sign, right = typed.children
        later.append((sign, right))
    return typed, later[::-1]


def alternatives(typed: Typed, text: str) -> list[tuple[Span, str]]:
    """The names in Bell/Bar or -1/1, or none if this is anything else."""
    first, later = in_a_row(typed)
    parts = [first, *(part for _, part in later)]
    names = [(span_of(part, text), name) for part in parts if (name := _name(part)) is not None]
    return names if len(names) == len(parts) and all(sign == "/" for sign, _ in later) else []


def _name(typed: Any) -> str | None:
    if isinstance(typed, str):
        token: Any = typed
        return None if token.type == "PLACE" else unquoted(token)
    if typed.data == "unary" and getattr(typed.children[1], "type", "") == "NUMBER":
        return f"-{typed.children[1]}" if sign_of(typed.children[0]) == "-" else None
    return None
