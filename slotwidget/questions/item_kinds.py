"""Kinds of item, such as Ace, A/B, 1..3, even or (Face and not Heart), as sets of labels."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from slotwidget.common.exact_numbers import Exact
from slotwidget.common.names import name_key
from slotwidget.common.nouns import plural, singular
from slotwidget.common.wording import shown, suggestion
from slotwidget.questions import syntax
from slotwidget.questions.arithmetic import NUMBER_TESTS
from slotwidget.questions.phrasing import NUMBER_WORDS
from slotwidget.questions.syntax import Label, children_of, sign_of
from slotwidget.questions.words import Words, number_of

if TYPE_CHECKING:
    from slotwidget.questions.syntax import Node

RANGE = re.compile(r"(-?[0-9]{1,9})\.\.(-?[0-9]{1,9})")

_COIN_SIDES = {"head": "h", "tail": "t", "h": "head", "t": "tail"}


class ItemKind(NamedTuple):
    labels: frozenset[str]
    names: tuple[str, ...]  # alternatives, as they are read back


class Kinds:
    """Reads the kinds of one experiment's items."""

    def __init__(self, words: Words) -> None:
        self._words = words

    @cached_property
    def _known(self) -> dict[str, ItemKind]:
        """Each label and group, by `name_key`."""
        words, known = self._words, dict[str, ItemKind]()
        for name, members in [
            *((label, (label,)) for label in words.labels),
            *words.groups.items(),
        ]:
            key = name_key(name)
            if earlier := known.get(key):
                known[key] = ItemKind(earlier.labels.union(members), earlier.names)
            else:
                known[key] = ItemKind(frozenset(members), (name,))
        return known

    @property
    def spellings(self) -> list[str]:
        return [kind.names[0] for kind in self._known.values()]

    def is_spelt(self, name: str) -> bool:
        """Whether this is exactly a label or a group."""
        return name_key(name) in self._known

    def find(self, name: str) -> ItemKind | None:
        """The kind that one word names. An exact label beats a plural or a number word."""
        for key in _other_spellings(name_key(name)):
            if key in self._known:
                return self._known[key]
        test = _test_of_a_number(name_key(name))
        if test is None:
            return None
        values = {label: self._words.value_of(label) for label in self._words.labels}
        labels = frozenset(x for x, value in values.items() if value is not None and test(value))
        is_one_number = name_key(name) not in NUMBER_TESTS and not RANGE.fullmatch(name)
        if all(value is None for value in values.values()) or (is_one_number and not labels):
            return None
        return ItemKind(labels, (name.casefold().replace("..", " to "),))

    def named(self, label: Label) -> ItemKind:
        kind = self.find(label.name)
        if kind is None:
            noun = "symbol" if self._words.item == "reel" else "label"
            hint = suggestion(label.name, self.spellings)
            raise label.span.error(f"There is no {noun} {shown(label.name)}. {hint}")
        return kind

    def read(self, node: Node, text: str) -> ItemKind:
        """The kind in a node that `names_in` has found to be one."""
        if labels := syntax.labels_in(node, text):
            return _either([self.named(label) for label in labels])
        assert not isinstance(node, str)
        children = children_of(node)
        if node.data == "brackets":
            return self.read(children[1], text)
        if node.data in ("unary", "prime"):
            inner = self.read(children[1] if node.data == "unary" else children[0], text)
            return ItemKind(frozenset(self._words.labels) - inner.labels, (f"not {_one(inner)}",))
        left, right = self.read(children[0], text), self.read(children[2], text)
        if sign_of(children[1]) == "and":
            return ItemKind(left.labels & right.labels, (f"{_one(left)} and {_one(right)}",))
        return _either([left, right])

    def family(self, node: Node, text: str) -> tuple[ItemKind, ...]:
        """The separate kinds in `suit` or `A/B/C`, which `different` and `most` tell apart."""
        families = {name_key(name): each for name, each in self._words.families.items()}
        members: list[ItemKind] = []
        for label in syntax.labels_in(node, text):
            key = name_key(label.name)
            names = families.get(key) or families.get(singular(key))
            if names:
                members += [kind for name in names if (kind := self.find(name))]
            else:
                members.append(self.named(label))
        return tuple(dict.fromkeys(members))


def names_in(node: Node, text: str) -> list[Label]:
    """The names in a node that has the shape of a kind. Any other node has none."""
    if labels := syntax.labels_in(node, text):
        return labels
    if isinstance(node, str):
        return []
    children = children_of(node)
    if node.data == "brackets" or (node.data == "unary" and sign_of(children[0]) == "not"):
        return names_in(children[1], text)
    if node.data == "prime":
        return names_in(children[0], text)
    if node.data == "binary" and sign_of(children[1]) in ("and", "or", "/"):
        left, right = names_in(children[0], text), names_in(children[2], text)
        return left + right if left and right else []
    return []


def is_a_test_of_a_number(name: str) -> bool:
    """Whether a word is even, odd, prime or a range."""
    return name_key(name) in NUMBER_TESTS or bool(RANGE.fullmatch(name))


def _other_spellings(key: str) -> Iterator[str]:
    yield key
    one = singular(key)
    yield from (one, plural(key), key.removesuffix("s"), f"{key}s")
    if one in NUMBER_WORDS:
        yield str(NUMBER_WORDS.index(one))
    if one in _COIN_SIDES:
        yield from (_COIN_SIDES[one], f"{_COIN_SIDES[one]}s")


def _test_of_a_number(key: str) -> Callable[[Exact], bool] | None:
    if singular(key) in NUMBER_TESTS:
        return NUMBER_TESTS[singular(key)]
    if match := RANGE.fullmatch(key):
        return lambda value: int(match[1]) <= value <= int(match[2])
    if number_of(key) is not None:
        return Fraction(key).__eq__
    return None


def _either(kinds: list[ItemKind]) -> ItemKind:
    labels = frozenset(label for kind in kinds for label in kind.labels)
    return ItemKind(labels, tuple(name for kind in kinds for name in kind.names))


def _one(kind: ItemKind) -> str:
    """A kind as a part of a longer one."""
    text = " or ".join(kind.names)
    return f"({text})" if " or " in text or " and " in text else text
