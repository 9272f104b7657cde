"""A student's own words, turned into the grammar's tokens. An experiment's own words win."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from lark import Token

NUMBER_WORDS = (
    *("zero", "one", "two", "three", "four", "five", "six"),
    *("seven", "eight", "nine", "ten", "eleven", "twelve"),
)
THINGS = (  # which may follow a kind: 2 Red balls
    *("ball", "balls", "card", "cards", "marble", "marbles"),
    *("counter", "counters", "bead", "beads"),
)
AMOUNT = rf"(?:[0-9]+|{'|'.join(NUMBER_WORDS)})"  # a pattern
QUANTIFIERS = {
    "at least": ">=",
    "at most": "<=",
    "exactly": "=",
    "more than": ">",
    "greater than": ">",
    "fewer than": "<",
    "less than": "<",
}

_KEYWORDS = {"in": "IN", "if": "IF", "else": "ELSE", "mod": "TIMES"}
_ARTICLES = ("a", "an", "the")
_VALUES = ("NAME", "NUMBER", "QUOTED", "PLACE")
_ENDS_OF_A_TERM = (*_VALUES, "CLOSE", "FACTORIAL", "PRIME")
_OPENINGS = {
    "probability": "P",
    "chance": "P",
    "expected value": "E",
    "variance": "Var",
    "standard deviation": "SD",
}


class Context(NamedTuple):
    """What the parser needs to know of the experiment: its own words, and some questions."""

    is_own: Callable[[str], bool] = lambda word: False  # a name, a label or a group
    has_items: Callable[[str], bool] = lambda word: False  # as hand and die do, in hand 2
    examples: Callable[[], str] = lambda: ""  # a sentence with some questions that can be asked


def in_figures(word: str) -> str:
    """'six' as '6'. Any other word stays as it is."""
    key = word.casefold()
    return str(NUMBER_WORDS.index(key)) if key in NUMBER_WORDS else word


def rephrased(tokens: list[Token], context: Context) -> list[Token]:
    """The tokens with optional words dropped or given their meaning. Each keeps its place."""
    return list(_Rephraser(_as_a_call(tokens, context), context).tokens())


def _as_a_call(tokens: list[Token], context: Context) -> list[Token]:
    """'What is the probability that A' as P(A)."""
    words = [token.casefold() for token in tokens]
    start = 0
    for opening in (["what", "is"], ["what", "'", "s"], ["find"], ["the"]):
        if words[start : start + len(opening)] == opening and not context.is_own(words[start]):
            start += len(opening)
    for phrase, function in _OPENINGS.items():
        end = start + len(phrase.split())
        if words[start:end] == phrase.split() and words[end : end + 1] in (["that"], ["of"]):
            name, bracket = _like(tokens[0], "NAME", function), _like(tokens[end], "OPEN", "(")
            return [name, bracket, *tokens[end + 1 :], _like(tokens[-1], "CLOSE", ")")]
    return tokens[start:] or tokens


class _Rephraser:
    def __init__(self, tokens: list[Token], context: Context) -> None:
        self._rest, self._context = list(tokens), context
        self._last = ""  # the type of the last token given out

    def tokens(self) -> Iterator[Token]:
        while self._rest:
            if (token := self._next()) is not None:
                self._last = token.type
                yield token

    def _next(self) -> Token | None:
        """The next token, made from one or more of those typed; None for a word that is dropped."""
        if quantifier := self._quantifier():
            return quantifier
        word, token = self._optional_word(0), self._rest.pop(0)
        following = self._rest[0].type if self._rest else ""
        if token.type == "GIVEN" and self._optional_word(0) == "that":
            self._rest.pop(0)
        elif token.type == "PLACE" and self._context.is_own(token):
            return _like(token, "NAME", token)
        elif token.type == "NAME" and following == "NUMBER" and self._context.has_items(token):
            if self._rest[0].isdecimal():
                number = self._rest.pop(0)
                return _like(token, "PLACE", f"{token} {number}", last=number)
        elif word in _KEYWORDS and self._last in _ENDS_OF_A_TERM:
            return _like(token, _KEYWORDS[word], word)
        elif word in ("no", "all") and following in (*_VALUES, "OPEN", "NOT"):
            return _like(token, "EVERY", word)
        elif word in NUMBER_WORDS:
            return _like(token, "NUMBER", in_figures(word))
        elif (
            word in _ARTICLES and following in _VALUES and self._optional_word(0) not in _KEYWORDS
        ) or (word in THINGS and self._last == "NAME"):
            return None
        return token

    def _quantifier(self) -> Token | None:
        """'at least' and the like. After a term, or after is, it compares: X is at least 3."""
        skipped = 1 if self._rest[0].type == "IS" else 0
        for end in (skipped + 1, skipped + 2):
            sign = QUANTIFIERS.get(" ".join(self._rest[skipped:end]).casefold())
            if sign and all(map(self._optional_word, range(skipped, end))):
                first, last, self._rest = self._rest[0], self._rest[end - 1], self._rest[end:]
                kind = "RELATION" if self._last in _ENDS_OF_A_TERM else "QUANTIFIER"
                return _like(first, kind, sign, last=last)
        return None

    def _optional_word(self, ahead: int) -> str:
        """A word that is yet to be read, in small letters, unless it is the experiment's own."""
        if ahead >= len(self._rest) or self._rest[ahead].type != "NAME":
            return ""
        word = self._rest[ahead]
        return "" if self._context.is_own(word) else word.casefold()


def _like(first: Token, kind: str, text: str, last: Token | None = None) -> Token:
    """A token that stands in the place of one that was typed, or of several."""
    token = first.update(kind, str(text))
    token.end_pos = (last or first).end_pos
    return token
