"""The singular and the plural of a noun that a user chose, in whichever form it was given."""

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import zip_longest

_UNCHANGING = ("yen", "yuan", "won", "rand", "baht", "kr", "sheep", "fish")
_UNCOUNTED = ("gold", "silver", "cash", "money", "energy", "mana")
_ADDING_S = ("cookie", "brownie", "smartie", "sweetie", "pie", "tie")
_ADDING_ES = ("potato", "tomato", "hero", "bonus", "bus")
_PLURALS = {
    "die": "dice",
    "foot": "feet",
    "krona": "kronor",
    "krone": "kroner",
    "leaf": "leaves",
    "life": "lives",
    "person": "people",
    "quid": "quid",
    "tooth": "teeth",
}
_PLURALS |= {word: word for word in _UNCHANGING + _UNCOUNTED}
_PLURALS |= {word: word + "s" for word in _ADDING_S}
_PLURALS |= {word: word + "es" for word in _ADDING_ES}
_SINGULARS = {many: one for one, many in _PLURALS.items()} | {"pence": "penny"}
_SHORTEST_PLURAL = 4
# The word that changes: the last, or the one before "of".
_HEAD = re.compile(r"\w+(?= of )|\w+$")
_ENGLISH_WORD = re.compile(r"[A-Za-z]+[a-z]|[A-Z]{4,}")  # not "p", "USD" or "元"


def singular(noun: str) -> str:
    """A noun's singular: 'penny' from 'penny', 'pennies' or 'pence'."""
    return _inflected(noun, _singular_word)


def plural(noun: str) -> str:
    """A noun's plural: 'pennies' from 'penny' or 'pennies'. A sign or an abbreviation is kept."""
    return _inflected(noun, _plural_word)


def is_plural(name: str) -> bool:
    """Whether a name is surely a plural noun, as 'fires' is, and 'Xs' and 'axis' are not."""
    is_a_word = name.isalpha() and name.islower() and len(name) >= _SHORTEST_PLURAL
    return is_a_word and singular(name) != name and not name.endswith("is")


def _singular_word(word: str) -> str:
    if word in _SINGULARS or word in _PLURALS:
        return _SINGULARS.get(word, word)
    if word.endswith("ies"):
        return word[:-3] + "y"
    return re.sub(r"(?:(?<=ss|sh|ch)|(?<=x))es$|(?<![su])s$", "", word)


def _plural_word(word: str) -> str:
    if word in _PLURALS or _singular_word(word) != word or word in _SINGULARS:
        return _PLURALS.get(word, word)
    if re.search(r"[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "z", "sh", "ch")) else "s")


@lru_cache(maxsize=1024)  # every word of a question is looked up by its singular
def _inflected(noun: str, change: Callable[[str], str]) -> str:
    """The noun with its head word changed, in the letter case that it was given in."""

    def respelt(found: re.Match[str]) -> str:
        word = found[0]
        if not _ENGLISH_WORD.fullmatch(word):
            return word
        changed = change(word.lower())
        if word.isupper():
            return changed.upper()
        return "".join(
            old if old.lower() == new else new
            for old, new in zip_longest(word, changed, fillvalue="")
        )

    return _HEAD.sub(respelt, noun, count=1)
