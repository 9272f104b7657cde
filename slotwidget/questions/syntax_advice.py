"""Advice on text that breaks the grammar: where it went wrong, and what to type instead."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lark import Token

_ENDS_OF_A_TERM = ("NUMBER", "PLACE", "NAME", "QUOTED", "CLOSE", "FACTORIAL", "PRIME")
_BEFORE_AN_EVENT = ("OPEN", "GIVEN", "COMMA", "AND", "OR", "NOT")

NOT_JOINED = "Something must join this to what comes before it, such as is, and, or, = or *."
MISPLACED_CONDITION = "A condition goes at the end of P(…), E(…) or the like."


def about_a_character(character: str, previous: str) -> str:
    if character in "[]{}":
        return "Use round brackets: ( and )."
    if character in "'’" and previous.strip():
        return "Write not before an event for its opposite, or put a name in a pair of quotes."
    return "This quotation mark has no partner. Close the name with another."


def about_a_token(token: Token, before: list[Token], text: str) -> tuple[Token, str]:
    """The token to blame, which may be an earlier one, and the advice."""
    unclosed: list[Token] = []
    for each in before:
        if each.type == "OPEN":
            unclosed.append(each)
        elif each.type == "CLOSE" and unclosed:
            unclosed.pop()
    if token.type == "$END" and unclosed and before[-1].type in _ENDS_OF_A_TERM:
        return unclosed[-1], "This bracket is never closed. Add a )."
    if token.type == "CLOSE" and not unclosed:
        return token, "This bracket was never opened. Remove it, or add a ( before it."
    return token, _advice(token, before, text)


def _advice(token: Token, before: list[Token], text: str) -> str:
    last = before[-1] if before else None
    if token.type == "FACTORIAL":
        return "Write not for the opposite of an event, or != for 'is not equal to'."
    if token == last == "|":
        return "For 'or', write or. A single | means 'given'."
    if token.type == "GIVEN" and any(each.type == "GIVEN" for each in before):
        return "There can be only one |. Join the conditions with and: P(A | B and C)."
    if last is None or last.type not in _ENDS_OF_A_TERM:
        if last and last.type == "IS" and token.type == "RELATION":
            return f"Leave out the is, and keep just {token}."
        where = f"after {text[last.start_pos : last.end_pos]!r}" if last else "before this"
        return f"Something is missing {where}: a number, a name or a label."
    if any(each.type == "IF" for each in before) and all(each.type != "ELSE" for each in before):
        return "An if needs an else, as in 5 if big else 0. For a condition, write given."
    if token.casefold() == "between":
        return "Write a range with signs, as in 4 <= X <= 8. Use < to leave an end out."
    if len(before) > 1 and before[-2].type == "QUANTIFIER":
        amount = text[before[-2].start_pos : last.end_pos]
        return f"{amount.capitalize()} of what? Put a label after it."
    starts_an_event = len(before) == 1 or before[-2].type in _BEFORE_AN_EVENT
    is_a_noun = token.type == "NAME" and token.isalpha() and token != "of"
    if last.type == "NUMBER" and starts_an_event and is_a_noun:
        these = text[last.start_pos : token.end_pos]
        return f"Say which you mean: exactly {these}, or at least {these}."
    if token.type == "GIVEN":
        return f"{MISPLACED_CONDITION} For 'or', write or."
    if token.type in ("IS", "RELATION"):
        return "Join these comparisons with and or or, or put each in brackets."
    if token.type == "COMMA":
        return "A comma cannot go here. Join events with and, and write 1000 with no comma."
    if last.casefold() == "draw":
        return "Give the number in figures, as in draw 1."
    if last.casefold() in ("reel", "row"):
        return "Give the number in figures, as in reel 1 or reel 2 row 1."
    if last.casefold() in ("at", "more", "less", "greater", "fewer") or token.casefold() == "at":
        return "Compare with a sign: >= for at least, <= for at most, > or <."
    return NOT_JOINED
