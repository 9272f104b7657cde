"""Each student's own numbers, in a question of format 2.

Hand-ins are marked by drawing the numbers again, perhaps releases later, so nothing that decides
them may ever change: not a constant, nor a label, nor the order of the draws.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, islice, product
from typing import TypeAlias

from slotwidget.classroom.worksheets.choices import Choice, Listed, Range, read_choices
from slotwidget.classroom.worksheets.formulas import Formula
from slotwidget.common.draws import draw_below
from slotwidget.common.errors import SlotError, located
from slotwidget.common.wording import listed, shown
from slotwidget.questions.terms import Kind

Values: TypeAlias = Mapping[str, Choice]  # one student's, by name

MOST_NAMES = 20
MOST_TRIES = 10_000  # in which `where` must be met

_PATIENCE = 200  # repeats in a row, after which a resit takes numbers that have been had before
_MOST_CORNERS = 16


@dataclass(frozen=True)
class OwnNumbers:
    """A question's `numbers` and its `where`."""

    choices: tuple[tuple[str, Listed | Range], ...] = ()  # with their names
    where: str = ""

    @cached_property
    def kinds(self) -> dict[str, Kind]:
        return {name: choices.kind for name, choices in self.choices}

    @cached_property
    def varying(self) -> list[str]:
        """The names of the numbers, and not the words, that differ between students."""
        return [name for name, each in self.choices if each.kind == "number" and len(each) > 1]

    @property
    def size(self) -> int:
        """How many ways there are to choose, before `where` rules any out."""
        return math.prod(len(choices) for _, choices in self.choices)

    def drawn(self, seed: int, attempt: int) -> Values:
        """One student's values. Each attempt has new numbers for as long as there are any."""
        return next(islice(self._attempts(seed), attempt - 1, None))

    def every_way(self) -> list[Values]:
        return self._allowed(self._ways([range(len(choices)) for _, choices in self.choices]))

    def corners(self) -> list[Values]:
        """Some ways with each value at an end of its range, where a question most often fails."""
        ends = [(0, len(choices) - 1) for _, choices in self.choices]
        if 2 ** len(ends) <= _MOST_CORNERS:
            return self._allowed(self._ways(ends))
        ways = []
        for usual in (0, 1):
            for odd_one in range(-1, len(ends)):  # at first there is none
                places = [end[1 - usual if at == odd_one else usual] for at, end in enumerate(ends)]
                ways.append(self._at(places))
        return self._allowed(ways)

    def facts(self) -> list[object]:
        """All that decides the values, however it was spelt or ordered."""
        named = sorted((name, choices.facts()) for name, choices in self.choices)
        return [named, "".join(self.where.split())]

    def to_keys(self) -> dict[str, object]:
        keys = {
            "numbers": {name: each.to_toml() for name, each in self.choices},
            "where": self.where,
        }
        return {key: value for key, value in keys.items() if value}

    def check_where(self) -> None:
        """Refuse a `where` that is no test, or that too few ways meet for anyone to get a paper."""
        if self._test.kind != "event":
            raise SlotError(f'{shown(self.where)} is not a test, such as "r != b".')
        if self.size <= MOST_TRIES:
            if not self.every_way():
                raise SlotError(f"No numbers meet {shown(self.where)}. Widen their ranges.")
        elif not any(self._allowed([way]) for way in islice(self._random_ways(0), MOST_TRIES)):
            raise SlotError(
                f"No numbers met {shown(self.where)} in {MOST_TRIES:,} tries. Loosen it, or work "
                "one number out from the others, as in {{100 - a}}."
            )

    @cached_property
    def _test(self) -> Formula:
        return Formula(self.where, self.kinds)

    def _attempts(self, seed: int) -> Iterator[Values]:
        telling = self.varying or list(self.kinds)  # another person's name makes no new question
        had: set[tuple[object, ...]] = set()
        repeats = 0
        for values in self._random_ways(seed):
            if not self._allowed([values]):
                continue
            numbers = tuple(values[name].value for name in telling)
            if numbers in had and repeats < _PATIENCE:
                repeats += 1
                continue
            had.add(numbers)
            repeats = 0
            yield values

    def _random_ways(self, seed: int) -> Iterator[Values]:
        for turn in count():
            yield self._at(
                [draw_below(len(each), seed, "number", name, turn) for name, each in self.choices]
            )

    def _ways(self, places: Sequence[Sequence[int]]) -> list[Values]:
        return [self._at(way) for way in product(*places)]

    def _at(self, places: Sequence[int]) -> Values:
        pairs = zip(self.choices, places, strict=True)
        return {name: choices[place] for (name, choices), place in pairs}

    def _allowed(self, ways: list[Values]) -> list[Values]:
        if not self.where:
            return ways
        rows = [{name: choice.value for name, choice in way.items()} for way in ways]
        return [way for way, holds in zip(ways, self._test.holds(rows), strict=True) if holds]


def read_numbers(table: object, where: str) -> OwnNumbers:
    """The numbers in a question's TOML."""
    if not isinstance(table, dict):
        raise SlotError(f'Write its numbers as numbers = {{ r = "3..7" }}, not {shown(table)}.')
    if len(table) > MOST_NAMES:
        raise SlotError(f"A question can have at most {MOST_NAMES} numbers.")
    choices = []
    for name, given in table.items():
        _check_name(name)
        with located(f"The number {name}"):
            choices.append((name, read_choices(given)))
    numbers = OwnNumbers(tuple(choices), where)
    if where:
        with located("Its where"):
            numbers.check_where()
    return numbers


def in_words(values: Values) -> str:
    """'r = 3 and b = 4'."""
    return listed(f"{name} = {choice.text}" for name, choice in values.items())


def _check_name(name: str) -> None:
    try:
        is_usable = name.isidentifier() and Formula(name, {name: "number"}).names == {name}
    except SlotError:
        is_usable = False
    if not is_usable:
        raise SlotError(
            f"{shown(name)} cannot name a number. Use a word such as r or red_balls, and not one "
            "of the language's own."
        )
