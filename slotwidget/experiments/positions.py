"""Variables of a row of positions, reels or draws, as features that are folded one at a time."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import product
from math import lcm, prod
from typing import NamedTuple

import numpy as np

from slotwidget.analysis.counting.folding import Feature, Joint
from slotwidget.common import budgets
from slotwidget.common.arrays import exact_array
from slotwidget.common.exact_numbers import Value, simplest
from slotwidget.machine.reel import row_offsets
from slotwidget.questions.space import MAY_NOT_COME, Cell, Space
from slotwidget.questions.terms import (
    Aggregate,
    Count,
    Grouping,
    Item,
    ItemIs,
    Position,
    Term,
    UserFunction,
    Variable,
)
from slotwidget.questions.words import number_of


class Coding(NamedTuple):
    """A variable as a whole number that can be folded, and the value that each number means."""

    feature: Feature
    decode: Callable[[int], Cell] = int


class Positions(NamedTuple):
    """Each position takes one index into its own strip of labels, and shows `rows` around it."""

    labels: tuple[str, ...]
    strips: Sequence[tuple[str, ...]]
    rows: int = 1

    def coding(self, variable: Variable) -> Coding:
        match variable:
            case Item():
                feature = self._sum(self.labels.index, variable.position, variable.row)
                is_a_number = variable.kind == "number"
                values = [_number(label) if is_a_number else label for label in self.labels]
                return Coding(feature, values.__getitem__)
            case ItemIs():
                is_among = variable.labels.__contains__
                return Coding(self._sum(is_among, variable.position, variable.row), bool)
            case Count():
                return Coding(self._count(variable))
            case Aggregate():
                return self._aggregate(variable.how)
            case Grouping():
                return self._grouping(variable)
            case Position():
                return self._position(variable)
            case UserFunction():
                return self._function(variable)
        # It is a named variable that belongs to another experiment of a mixture.
        return Coding(self._sum(lambda _: 0), bool if variable.kind == "event" else int)

    def _sum(
        self, part_of: Callable[[str], int], position: int | None = None, row: int | None = None
    ) -> Feature:
        """The sum of a part from the label on one row, of one position or of each."""
        parts = {label: int(part_of(label)) for label in self.labels}
        largest = max(parts.values()) * len(self.strips)
        shift = 0 if row is None else self.rows // 2 - row
        arrays = []
        for at, strip in enumerate(self.strips):
            if position in (None, at):
                array = exact_array([parts[label] for label in strip], largest)
                arrays.append(np.roll(array, shift) if shift else array)
            else:
                arrays.append(exact_array([0] * len(strip), largest))
        return Feature(arrays)

    def _count(self, count: Count) -> Feature:
        is_among = count.labels.__contains__
        if not count.in_view:
            return self._sum(is_among)
        by_row = [self._sum(is_among, row=row).parts for row in range(self.rows)]
        return Feature([np.sum(rows, axis=0) for rows in zip(*by_row, strict=True)])

    def _aggregate(self, how: str) -> Coding:
        numbers = {label: Fraction(label) for label in self.labels}
        if how == "product":
            return self._by_counts(
                [frozenset({label}) for label in self.labels],
                lambda counts: simplest(prod(map(pow, numbers.values(), counts))),
            )
        if how == "sum":  # in whole steps above the lowest number
            lowest, scale = min(numbers.values()), lcm(*(x.denominator for x in numbers.values()))
            steps = self._sum(lambda label: int((numbers[label] - lowest) * scale))
            least_sum = lowest * len(self.strips)
            return Coding(steps, lambda total: simplest(least_sum + Fraction(total, scale)))
        ranked = sorted(numbers, key=numbers.__getitem__, reverse=how == "min")
        ranks = self._sum(ranked.index)._replace(combine=np.maximum)
        return Coding(ranks, lambda rank: simplest(numbers[ranked[rank]]))

    def _grouping(self, variable: Grouping) -> Coding:
        groups = variable.groups or [frozenset({label}) for label in self.labels]
        if variable.how == "most":
            return self._by_counts(groups, max)
        bits = self._sum(lambda label: sum(1 << at for at, x in enumerate(groups) if label in x))
        return Coding(bits._replace(combine=np.bitwise_or), int.bit_count)

    def _by_counts(
        self, groups: Sequence[frozenset[str]], value_of: Callable[[list[int]], Cell]
    ) -> Coding:
        """A variable that follows from the count in each group. Those are a number's digits."""
        base = len(self.strips) + 1
        places = [base**at for at in range(len(groups))]

        def part_of(label: str) -> int:
            return sum(place for place, x in zip(places, groups, strict=True) if label in x)

        def decode(number: int) -> Cell:
            return value_of([number // place % base for place in places])

        return Coding(self._sum(part_of), decode)

    def _position(self, variable: Position) -> Coding:
        """The earlier that one comes, the larger its part, so the largest part is the first's."""
        size, is_one = len(self.strips), self._sum(variable.labels.__contains__).parts
        feature = Feature([part * (size - at) for at, part in enumerate(is_one)], np.maximum)
        return Coding(feature, lambda part: size + 1 - part if part else MAY_NOT_COME)

    def _function(self, variable: UserFunction) -> Coding:
        """Each different window gets a number, whose digits are its columns."""
        parts, choices, windows = [], [], 1
        for at in reversed(range(len(self.strips))):
            columns = self.columns(at)
            digits = {column: digit for digit, column in enumerate(dict.fromkeys(columns))}
            parts.append(np.array([digits[column] * windows for column in columns], np.int64))
            choices.append(list(digits))
            windows *= len(digits)
            if windows > budgets.WINDOWS_PUT_TO_A_STRATEGY:
                cause = "your function would have to be tried on too many windows"
                raise budgets.too_large(cause, "Write it in the language of questions.")
        by_number = list(product(*reversed(choices)))

        def decode(number: int) -> Value:
            return variable.function(tuple(zip(*by_number[number], strict=True)))

        return Coding(Feature(parts[::-1]), decode)

    def columns(self, position: int, rows: int | None = None) -> list[tuple[str, ...]]:
        """The labels that a position shows, from top to bottom, at each index of its strip."""
        strip, offsets = self.strips[position], row_offsets(rows or self.rows)
        return [
            tuple(strip[(index + offset) % len(strip)] for offset in offsets)
            for index in range(len(strip))
        ]


def decoded(
    variables: Sequence[Variable], decoders: Sequence[Callable[[int], Cell]], joint: Joint
) -> Space:
    """The space whose columns are the values that a joint count's whole numbers stand for."""
    columns: dict[Term, Sequence[Cell]] = {}
    for variable, decode, codes in zip(variables, decoders, joint.columns, strict=True):
        numbers = codes.tolist()
        values = {number: decode(number) for number in sorted(set(numbers))}
        columns[variable] = [values[number] for number in numbers]
    return Space(columns, joint.ways.tolist())


def _number(label: str) -> Value:
    """A label's number. Another position may have labels that are not numbers."""
    number = number_of(label)
    return label if number is None else number
