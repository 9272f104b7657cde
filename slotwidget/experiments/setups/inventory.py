"""The items of a set-up's bags, with their labels, values and groups; and the built-in bags."""

import re
from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import cache

from slotwidget.common.errors import SlotError
from slotwidget.common.exact_numbers import Exact, simplest
from slotwidget.common.names import clean_name, name_key
from slotwidget.common.nouns import singular
from slotwidget.experiments.setups.bags import Written

MOST_ITEMS = 10_000
RANKS = ("Ace", *map(str, range(2, 11)), "Jack", "Queen", "King")
SUITS = {"Spade": "Black", "Heart": "Red", "Diamond": "Red", "Club": "Black"}

_DECK = re.compile(r"(standard )?(deck|pack)( of (52 )?cards)?")
_NUMBER = re.compile(r"-?[0-9]{1,15}(\.[0-9]{1,15}|/[1-9][0-9]{0,14})?|-?\.[0-9]{1,15}")


class Inventory:
    """Each item goes by one full name, such as "Girl Left". Each of its labels is a group."""

    def __init__(self) -> None:
        self.values: dict[str, Exact] = {}
        self.families: dict[str, tuple[str, ...]] = {}
        self._items: dict[frozenset[str], str] = {}  # by the keys of their labels
        self._spellings: dict[str, str] = {}
        self._members: dict[str, list[str]] = defaultdict(list)  # by a label's key

    @property
    def items(self) -> tuple[str, ...]:
        return tuple(self._items.values())

    @property
    def groups(self) -> dict[str, tuple[str, ...]]:
        """The items that have each label, and those in each group."""
        groups = {
            self._spellings[key]: tuple(members)
            for key, members in self._members.items()
            if members != [self._spellings[key]]
        }
        for name, labels in self.families.items():
            items: list[str] = []
            for key in map(name_key, labels):
                items += self._members.get(key, ())
                if singular(key) != key:
                    items += self._members.get(singular(key), ())
            groups[name] = tuple(items)
        return groups

    def spelling_of(self, label: str) -> str | None:
        return self._spellings.get(name_key(label))

    def item(self, labels: Sequence[str]) -> str:
        """The full name of the item that has these labels, which is added if it is new."""
        labels = [clean_name(label, "A label") for label in labels]
        return self._item([(name_key(label), label) for label in labels])

    def _item(
        self, labels: Sequence[tuple[str, str]], name: str = "", value: Exact | None = None
    ) -> str:
        """As `item`, for labels that are clean and come after their keys."""
        keys = frozenset(key for key, _ in labels)
        if keys in self._items:
            return self._items[keys]
        spelt = [self._spellings.setdefault(key, label) for key, label in labels]
        name = name or " ".join(spelt)
        self._items[keys] = name
        for key in keys:
            self._members[key].append(name)
        if value is None:
            value = _number_among(spelt, name)
        if value is not None:
            self.values[name] = value
        return name

    def built_in(self, word: str) -> Written | None:
        """The bag that die, d20, coin or deck stands for."""
        key = name_key(word)
        sides = re.fullmatch(r"d([0-9]{1,9})s?", key)
        if sides or key in ("die", "dice"):
            number = int(sides[1]) if sides else 6
            if not 1 <= number <= MOST_ITEMS:
                raise SlotError(f"A die can have from 1 to {MOST_ITEMS:,} sides.")
            return _one_of_each([self.item([str(face)]) for face in range(1, number + 1)], "die")
        if key in ("coin", "coins"):
            return _one_of_each([self.item(["H"]), self.item(["T"])], "coin")
        return self._deck() if _DECK.fullmatch(key) else None

    def _deck(self) -> Written:
        cards = [self._item(*card) for card in _cards()]
        colours = ("Red", "Black")
        families = {"rank": RANKS, "suit": tuple(SUITS), "colour": colours, "color": colours}
        for name, family in families.items():
            self.families.setdefault(name, family)
        return _one_of_each(cards, "card")


@cache
def _cards() -> list[tuple[list[tuple[str, str]], str, int]]:
    """Each card's labels after their keys, its full name and its value."""
    cards = []
    for suit, colour in SUITS.items():
        for value, rank in enumerate(RANKS, start=1):
            labels = [rank, suit, colour, "Face"] if value > 10 else [rank, suit, colour]
            cards.append(([(name_key(x), x) for x in labels], f"{rank} of {suit}s", value))
    return cards


def _number_among(labels: Sequence[str], item: str) -> Exact | None:
    numbers = [label for label in labels if _NUMBER.fullmatch(label)]
    if len(numbers) > 1:
        raise SlotError(f"{item} has two numbers, and an item has one value. Add a comma.")
    return simplest(Fraction(numbers[0])) if numbers else None


def _one_of_each(labels: list[str], item: str) -> Written:
    return Written(tuple((label, 1) for label in labels), item=item)
