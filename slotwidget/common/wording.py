"""Small pieces of English for messages."""

import reprlib
from collections.abc import Iterable

from slotwidget.common import nouns

_MOST_LISTED = 15


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """A number with its noun: '1 chip', '2,000 chips'."""
    if number == 1:
        return f"{number:,} {noun}"
    return f"{number:,} {plural or nouns.plural(noun)}"


def listed(items: Iterable[object], joiner: str = "and") -> str:
    """A list in words: 'a', 'a and b', 'a, b and c'. A long one is cut short."""
    words = [str(item) for item in items]
    if len(words) > _MOST_LISTED:
        words[_MOST_LISTED - 1 :] = [f"{len(words) - _MOST_LISTED + 1} more"]
    halves = [", ".join(words[:-1]), *words[-1:]]
    return f" {joiner} ".join(half for half in halves if half)


def shown(value: object) -> str:
    """A user's value as a message quotes it: never long, whatever was passed."""
    brief = reprlib.Repr()
    brief.maxstring = brief.maxother = 60
    try:
        return brief.repr(value)
    except ValueError:  # Python will not print an integer of thousands of digits
        return "a number that large"


def suggestion(word: object, choices: Iterable[str]) -> str:
    """The nearest choice as a question or, if none is near, all of them."""
    import difflib  # which a web page is slow to compile

    by_spelling = {choice.casefold(): choice for choice in choices}
    spelling = word[:100].casefold() if isinstance(word, str) else ""
    if near := difflib.get_close_matches(spelling, by_spelling, n=1):
        return f"Did you mean {by_spelling[near[0]]!r}?"
    return f"Choose from {listed(by_spelling.values(), 'or')}."
