"""An experiment's own words: its nouns, variables, labels and groups."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from slotwidget.common.exact_numbers import Exact, simplest
from slotwidget.questions.terms import Kind

_NUMERAL = re.compile(r"-?[0-9]{1,9}(\.[0-9]{1,6})?")


class Meaning(NamedTuple):
    """The kind of a named variable, and its English."""

    kind: Kind
    phrase: str  # "the prize", or for an event "the pull wins"
    opposite: str = ""  # for an event, "the pull does not win"
    noun: str = ""  # "prize" as in "the total prize", or "win" as in "the number of wins"


@dataclass(frozen=True)
class Words:
    """All that the language, the working and the pictures know of an experiment."""

    item: str  # one position of a result: "reel", "draw"
    trial: str  # one go of the whole experiment: "pull", "try"
    labels: tuple[str, ...]  # in the order in which they are shown
    positions: tuple[tuple[str, ...], ...]  # the labels that each one can have
    heights: frozenset[int] = frozenset({1})  # the number of rows; a mixture may have several
    groups: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    variables: Mapping[str, Meaning] = field(default_factory=dict)
    is_sequential: bool = False  # whether the items come one after another, as on a tree
    qualifier: str = ""  # follows a noun that could be taken for more: " of the paid spin"
    caveat: str = ""  # opens the working
    units: tuple[str, ...] = ()  # that may follow a typed answer
    stake: str = ""  # "1 chip", if a trial has one price


def number_of(label: str) -> Exact | None:
    """The number that a label is, if it is one."""
    return simplest(Fraction(label)) if _NUMERAL.fullmatch(label) else None
