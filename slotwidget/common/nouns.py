"""The singular and the plural of a noun that a user chose, in whichever form it was given."""

import re
from collections.abc import Callable
from itertools import zip_longest

_PLURALS = {
    **{word: word for word in ("yen", "yuan", "won", "rand", "baht", "kr", "sheep", "fish")},
    **{word: word for word in ("gold", "silver", "cash", "money", "energy", "mana")},
    **{word: word + "s" for word in ("cookie", "brownie", "smartie", "sweetie", "pie", "tie")},
    **{word: word + "es" for word in ("potato", "tomato", "hero", "bonus", "bus")},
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
_SINGULARS = {many: one for one, many in _PLURALS.items()} | {"pence": "penny"}
# The word that changes: the last, or the one before "of".
_HEAD = re.compile(r"\w+(?= of )|\w+$")
_ENGLISH_WORD = re.compile(r"[A-Za-z]+[a-z]|[A-Z]{4,}")  # not "p", "USD" or "元"


def singular(noun: str) -> str:
    """'penny' from 'penny', 'pennies' or 'pence'."""
    return _inflected(noun, _one)


def plural(noun: str) -> str:
    """'pennies' from 'penny', 'coins' from 'coins'. A sign or an abbreviation does not change."""
    return _inflected(noun, _many)


def _one(word: str) -> str:
    if word in _SINGULARS or word in _PLURALS:
        return _SINGULARS.get(word, word)
    if word.endswith("ies"):
        return word[:-3] + "y"
    return re.sub(r"(?:(?<=ss|sh|ch)|(?<=x))es$|(?<![su])s$", "", word)


def _many(word: str) -> str:
    if word in _PLURALS or _one(word) != word or word in _SINGULARS:
        return _PLURALS.get(word, word)
    if re.search(r"[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "z", "sh", "ch")) else "s")


def _inflected(noun: str, change: Callable[[str], str]) -> str:
    def respelt(found: re.Match[str]) -> str:
        if not _ENGLISH_WORD.fullmatch(word := found[0]):
            return word
        changed = change(word.lower())
        if word.isupper():
            return changed.upper()
        return "".join(
            old if old.lower() == new else new
            for old, new in zip_longest(word, changed, fillvalue="")
        )

    return _HEAD.sub(respelt, noun, count=1)
