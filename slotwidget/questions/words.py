"""An experiment's own words: its nouns, variables, labels and groups."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from slotwidget.common.exact_numbers import Exact, simplest
from slotwidget.common.nouns import is_plural, singular
from slotwidget.questions.terms import Kind, Term

_NUMERAL = re.compile(r"-?[0-9]{1,9}(\.[0-9]{1,6})?")


class Meaning(NamedTuple):
    """The kind of a named variable, and its English."""

    kind: Kind
    phrase: str  # "the prize", or for an event "the pull wins"
    opposite: str = ""  # for an event, "the pull does not win"
    noun: str = ""  # "prize" as in "the total prize", or "win" as in "the number of wins"
    name: str = ""  # as a user spelt it, if a user did


class DrawWords(NamedTuple):
    """A row of items that questions can ask about: a machine's reels, or one draw of a set-up."""

    key: str  # as terms name it
    name: str  # as the set-up does, if it does
    item: str  # "reel", "die", "card"
    labels: tuple[str, ...]
    fewest: int
    most: int
    can_repeat: bool = True  # whether two of its items can have the same label

    @property
    def noun(self) -> str:
        """The word for one item in a sentence: 'ball' if a plain draw is named balls."""
        return singular(self.name) if self.item == "draw" and is_plural(self.name) else self.item


@dataclass(frozen=True)
class Words:
    """All that the language, the working and the pictures know of an experiment."""

    item: str  # one position of a result: "reel", "draw"
    trial: str  # one go of the whole experiment: "pull", "roll"
    labels: tuple[str, ...]  # the full name of each different item, in order
    positions: tuple[tuple[str, ...], ...]  # the labels of each, if there is just one draw
    heights: frozenset[int] = frozenset({1})  # the number of rows; a mixture may have several
    groups: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # of labels
    families: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # of groups, as suit is
    values: Mapping[str, Exact] = field(default_factory=dict)  # of labels that are no numerals
    variables: Mapping[str, Meaning] = field(default_factory=dict)  # by `name_key`
    definitions: Mapping[str, Term] = field(default_factory=dict)  # by `name_key`
    named_draws: tuple[DrawWords, ...] | None = None  # None if the positions are the one draw
    device: str = "machine"  # the noun for this, as one of several
    is_sequential: bool = False  # whether the items come one after another, as on a tree
    qualifier: str = ""  # follows a noun that could be taken for more: " of the paid spin"
    caveat: str = ""  # opens the working
    on_repeating: str = ""  # follows the reading of a total, a mean or a wait
    cautions: tuple[str, ...] = ()  # about how it was described
    units: tuple[str, ...] = ()  # that may follow a typed answer
    stake: str = ""  # "1 chip", if a trial has one price

    @cached_property
    def draws(self) -> tuple[DrawWords, ...]:
        if self.named_draws is not None:
            return self.named_draws
        size = len(self.positions)
        return (DrawWords("", "", self.item, self.labels, size, size),)

    def draw(self, key: str) -> DrawWords:
        """The draw that a term names. With no name, that is the first."""
        return next((each for each in self.draws if each.key == key), self.draws[0])

    def value_of(self, label: str) -> Exact | None:
        """An item's number, if it has one."""
        return self.values[label] if label in self.values else number_of(label)


def number_of(label: str) -> Exact | None:
    """The number that a label is, if it is one."""
    return simplest(Fraction(label)) if _NUMERAL.fullmatch(label) else None
