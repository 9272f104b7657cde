"""The number of ordered draws from a bag that give each value of some readings.

The bag is taken one part at a time, deciding how many of the draw come from that part. Order is
never listed: a reading of one position just decides which part that position falls in.
`_Counter` does that for any readings, and `_Arranger` adds the place of a first item. The
commonest readings have short cuts, among which `count_draws` chooses.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import combinations, repeat
from operator import mul
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from slotwidget.common import budgets
from slotwidget.common.exact_numbers import Exact, simplest
from slotwidget.experiments.setups.distributions import hypergeometric
from slotwidget.questions.space import UNDERFLOW, Weight
from slotwidget.questions.sums import FAR_TAILS, sums_of

_MOST_STEPS = 2_500_000
_STEPS_IN_A_STATE = 6  # making a state takes as long as so many multiplications
_MOST_PACKED_BITS = 40_000_000
_MOST_BITS_ADDED = 500 * _MOST_PACKED_BITS
_STARTS = {"sum": 0, "product": 1, "different": 0, "most": 0}

# A value for each reading, or None where there is none. Each reading knows its own value's type.
Values: TypeAlias = tuple[Any, ...]
_Group: TypeAlias = tuple[int, int]  # the place of a reading, and one of the groups that it counts


class Reading(NamedTuple):
    """One thing that is read off a draw, from a mark on each of its items.

    - sum, product, max, min: of the marks, which are numbers.
    - item: the mark at `position`.
    - same: whether the marks at `position` and `other` are equal. Any other readings must be of
      the items at those two.
    - first: the place, from 1, of the first item whose mark is true.
    - different, most: each mark is the groups that the item is in.
    """

    how: str
    position: int = 0
    other: int = 0


class Part(NamedTuple):
    """Items that no reading tells apart: how many there are, and their mark for each reading."""

    copies: int
    marks: Values


class Ways(NamedTuple):
    """The weight of each way that some values can come out."""

    by_values: dict[Values, Weight]
    error: float = 0.0  # of the weights, if they had to be floats


def count_draws(readings: Sequence[Reading], parts: list[Part], size: int, replace: bool) -> Ways:
    """The ordered draws of `size` items that give each value of the readings."""
    parts = [part for part in parts if part.copies]
    hows = {reading.how for reading in readings}
    only = readings[0].how if size and len(readings) == 1 else None
    if only == "sum" and (ways := _sums(parts, size, replace)):
        return ways
    if hows == {"sum"} and len(readings) > 1 and len(parts) == 2:
        return _of_two_parts(parts, size, replace)
    if only in ("max", "min"):
        return _extremes(parts, size, replace, is_max=only == "max")
    if only == "first" and _is_long(parts, size):
        return _firsts(parts, size, replace)
    if "first" in hows:
        return Ways(_in_order(readings, parts, size, replace))
    if hows <= {"item", "same"}:
        return Ways(_just_items(readings, parts, size, replace))
    return Ways(_Counter(readings, parts, size, replace).count())


def _ordered_ways(copies: int, taken: int, replace: bool) -> int:
    return copies**taken if replace else math.perm(copies, taken)


def _is_long(parts: list[Part], size: int) -> bool:
    """Whether the number of ordered draws has too many digits to be worked with."""
    return size * math.log2(sum(part.copies for part in parts)) > budgets.EXACT_BITS


def _extremes(parts: list[Part], size: int, replace: bool, is_max: bool) -> Ways:
    """The draws with nothing beyond a value, less those with nothing that reaches it."""
    parts = sorted(parts, key=lambda part: part.marks, reverse=not is_max)
    total, is_long = sum(part.copies for part in parts), _is_long(parts, size)

    def within(copies: int) -> Weight:
        if not is_long:
            return _ordered_ways(copies, size, replace)
        if replace:
            return (copies / total) ** size
        if copies < size:
            return 0.0
        return math.exp(np.log1p((copies - total) / (total - np.arange(size))).sum())

    weights: dict[Values, Weight] = defaultdict(int)
    so_far, before = 0, within(0)
    for part in parts:
        so_far += part.copies
        ways = within(so_far)
        if ways > before:
            weights[part.marks] += ways - before
        before = ways
    return Ways(dict(weights), UNDERFLOW if is_long else 0.0)


def _firsts(parts: list[Part], size: int, replace: bool) -> Ways:
    """The chance of each place for the first marked item, in a long draw."""
    left = sum(part.copies for part in parts)
    marked = sum(part.copies for part in parts if part.marks[0])
    chances: dict[Values, Weight] = {}
    none_yet = 1.0
    for place in range(1, size + 1):
        chances[(place,)] = none_yet * marked / left
        none_yet *= (left - marked) / left
        if not none_yet:
            break
        if not replace:
            left -= 1
    chances[(None,)] = none_yet
    return Ways({place: chance for place, chance in chances.items() if chance}, UNDERFLOW)


def _sums(parts: list[Part], size: int, replace: bool) -> Ways | None:
    """One sum or one count, as the coefficients of a polynomial. None if that is too long."""
    copies: Counter[Any] = Counter()
    for part in parts:
        copies[part.marks[0]] += part.copies
    # Each value is the lowest and a whole number of equal steps, which is its power.
    values = sorted(copies)
    lowest, scale = values[0], math.lcm(*(value.denominator for value in values))
    heights = [int((value - lowest) * scale) for value in values]
    step = math.gcd(*heights) or 1
    steps, counts = [height // step for height in heights], [copies[value] for value in values]
    totals: Sequence[int]
    weights: Sequence[Weight]
    error = 0.0
    if replace:
        totals, weights, error = sums_of(steps, counts, size, FAR_TAILS)
    elif len(steps) == 2 and _is_long(parts, size):
        by_count: Mapping[Any, Weight] = hypergeometric(sum(counts), counts[1], size)
        totals, weights = list(by_count), list(by_count.values())
        error = UNDERFLOW if isinstance(weights[0], float) else 0.0
    elif len(steps) > 2 and (packed := _sums_of_subsets(steps, counts, size)):
        totals, weights = list(packed), list(packed.values())
    else:
        return None
    unit: Exact = step if scale == 1 else Fraction(step, scale)
    sums = [(simplest(lowest * size + unit * total),) for total in totals]
    return Ways(dict(zip(sums, weights, strict=True)), error)


def _of_two_parts(parts: list[Part], size: int, replace: bool) -> Ways:
    """Several sums, such as the heads and the tails, that all follow from the count of one part."""
    one, other = parts
    counting = [Part(one.copies, (1,)), Part(other.copies, (0,))]
    by_count, error = count_draws([Reading("sum")], counting, size, replace)
    marks = list(zip(one.marks, other.marks, strict=True))
    weights: dict[Values, Weight] = defaultdict(int)
    for (count,), weight in by_count.items():
        weights[tuple(count * x + (size - count) * y for x, y in marks)] += weight
    return Ways(dict(weights), error)


def _sums_of_subsets(values: list[int], copies: list[int], size: int) -> dict[int, int] | None:
    """The ordered draws without replacement that give each sum. None if that is too much work.

    `by_size[k]` is a polynomial that counts the subsets of k items by their sum. It is packed in
    one long integer, `width` bytes to a coefficient, so that a shift multiplies it by a power.
    """
    most_subsets = math.comb(sum(copies), min(size, sum(copies) // 2))
    width, length = most_subsets.bit_length() // 8 + 1, values[-1] * size + 1
    bits, additions = 8 * width * length, size * sum(min(each, size) for each in copies)
    if bits > _MOST_PACKED_BITS or bits * additions > _MOST_BITS_ADDED:
        return None
    by_size = [1] + [0] * size
    for value, available in zip(values, copies, strict=True):
        for total in range(size, 0, -1):
            for taken in range(1, min(available, total) + 1):
                ways = math.comb(available, taken) * by_size[total - taken]
                by_size[total] += ways << (8 * width * value * taken)
    packed, orders = by_size[size].to_bytes(width * length, "little"), math.factorial(size)
    subsets = (
        int.from_bytes(packed[at * width : (at + 1) * width], "little") for at in range(length)
    )
    return {total: ways * orders for total, ways in enumerate(subsets) if ways}


def _just_items(
    readings: Sequence[Reading], parts: list[Part], size: int, replace: bool
) -> dict[Values, Weight]:
    """Any few positions are distributed as the first few are, so the rest need not be drawn."""
    positions = {reading.position for reading in readings if reading.position < size}
    named = sorted(positions | {reading.other for reading in readings if reading.how == "same"})
    places = {position: place for place, position in enumerate(named)}
    moved = [Reading(reading.how, places.get(reading.position, size)) for reading in readings]
    total = sum(part.copies for part in parts)
    rest = _ordered_ways(total if replace else total - len(named), size - len(named), replace)
    if rest.bit_length() > budgets.EXACT_BITS:
        rest = 1  # only the proportions matter, and nobody would read such a count
    hows = [reading.how for reading in readings]
    ways: Mapping[Values, Weight]
    if "same" in hows:
        ways = _matching_items(moved, parts, replace, hows.index("same"))
    elif len(named) == 1:
        ways = _one_item(moved, parts, 0)
    elif len(named) == 2:
        ways = _two_items(moved, parts, replace)
    else:
        ways = _Counter(moved, parts, len(named), replace).count()
    return {values: weight * rest for values, weight in ways.items() if weight}


def _shown_at(readings: Sequence[Reading], part: Part, *positions: int) -> Values:
    """A part's marks for the items at some positions, with None for the other readings."""
    pairs = zip(readings, part.marks, strict=True)
    return tuple(mark if x.how == "item" and x.position in positions else None for x, mark in pairs)


def _one_item(readings: Sequence[Reading], parts: list[Part], position: int) -> Counter[Values]:
    copies: Counter[Values] = Counter()
    for part in parts:
        copies[_shown_at(readings, part, position)] += part.copies
    return copies


def _two_items(readings: Sequence[Reading], parts: list[Part], replace: bool) -> dict[Values, int]:
    """Every first item with every second, which is the quick way when there are many parts."""
    firsts, seconds = _one_item(readings, parts, 0), _one_item(readings, parts, 1)
    if len(firsts) * len(seconds) > budgets.QUESTION_ROWS:
        raise budgets.too_large("the question tells too many different results apart")
    of_seconds = list(zip(*seconds, strict=True))  # a column for each reading
    ways: dict[Values, int] = {}
    for first, copies in firsts.items():
        columns = [
            of_seconds[at] if reading.position else repeat(first[at], len(seconds))
            for at, reading in enumerate(readings)
        ]
        weights = [copies * others for others in seconds.values()]
        ways.update(zip(zip(*columns, strict=True), weights, strict=True))
    if not replace:  # no item is paired with itself
        for part in parts:
            ways[_shown_at(readings, part, 0, 1)] -= part.copies
    return ways


def _matching_items(
    readings: Sequence[Reading], parts: list[Part], replace: bool, at: int
) -> dict[Values, int]:
    """Two items, where the reading `at` is whether they are the same. All other pairs differ."""
    with_mark = defaultdict(list)
    for part in parts:
        with_mark[part.marks[at]].append(part)
    same: Counter[Values] = Counter()
    for alike in with_mark.values():
        same.update(_two_items(readings, alike, replace))
    ways = {}
    for values, pairs in _two_items(readings, parts, replace).items():
        before, after = values[:at], values[at + 1 :]
        ways[(*before, True, *after)] = same[values]
        ways[(*before, False, *after)] = pairs - same[values]
    return ways


class _Option(NamedTuple):
    """A way to take some items from one step's part of the bag."""

    ways: int
    different: int = 0  # of the groups that lie wholly in that part
    most: int = 0


class _Step(NamedTuple):
    """A part of the bag, or several alike, from which some of the draw is taken at once."""

    marks: Values
    copies: int
    options: list[list[_Option]]  # by the number taken
    groups: tuple[_Group, ...] = ()  # that it is in, and that other steps may add to


class _State(NamedTuple):
    """All that matters of a draw that has been taken from just the steps so far."""

    free: int  # the positions that no reading names, and that are still to be filled
    values: Values
    open_groups: tuple[tuple[_Group, int], ...] = ()  # each with its count so far


class _Counter:
    """Counts the draws that lead to each state, one step at a time."""

    def __init__(
        self, readings: Sequence[Reading], parts: list[Part], size: int, replace: bool
    ) -> None:
        self.readings, self.parts, self.size, self.replace = readings, parts, size, replace
        self.groupings = [at for at, x in enumerate(readings) if x.how in ("different", "most")]
        self.slots = {  # each named position, with one of the readings of it
            x.position: at for at, x in enumerate(readings) if x.how == "item" and x.position < size
        }
        self._work = 0

    def count(self) -> dict[Values, Weight]:
        steps = self._steps()
        last_step_of = {group: at for at, step in enumerate(steps) for group in step.groups}
        start = tuple(_STARTS.get(reading.how) for reading in self.readings)
        states = {_State(self.size - len(self.slots), start): 1}
        finished: dict[Values, Weight] = defaultdict(int)
        left = sum(step.copies for step in steps)
        for at, step in enumerate(steps):
            left -= step.copies
            room = self.size if self.replace and left else left
            closing = [group for group in step.groups if last_step_of[group] == at]
            before, states = states, defaultdict(int)
            for state, ways in before.items():
                if self._is_finished(state):
                    finished[state.values] += ways
                    continue
                for after, factor in self._after(state, step, room):
                    states[self._closed(after, closing) if closing else after] += ways * factor
            if len(states) + len(finished) > budgets.QUESTION_ROWS:
                raise budgets.too_large("the question tells too many different results apart")
        for state, ways in states.items():
            finished[state.values] += ways
        return dict(finished)

    def _is_finished(self, state: _State) -> bool:
        """Whether every position is filled, so that no later step can change a value."""
        if state.free or state.open_groups:
            return False
        return all(state.values[at] is not None for at in self.slots.values())

    def _after(self, state: _State, step: _Step, room: int) -> Iterator[tuple[_State, int]]:
        """Each state that a step can lead to. Later steps have room for so many more items."""
        unfilled = [slot for slot, at in self.slots.items() if state.values[at] is None]
        for named in range(min(len(unfilled), len(step.options) - 1) + 1):
            fewest = max(state.free + len(unfilled) - named - room, 0)
            most = min(state.free, len(step.options) - 1 - named)
            if fewest > most:
                continue
            for slots in combinations(unfilled, named):
                places = math.comb(state.free, fewest)  # for the free ones that this step fills
                for free in range(fewest, most + 1):
                    self._spend(_STEPS_IN_A_STATE * len(step.options[named + free]))
                    for option in step.options[named + free]:
                        after = self._taking(state, step, option, slots, free)
                        yield after, places * option.ways
                    places = places * (state.free - free) // (free + 1)

    def _taking(
        self, state: _State, step: _Step, option: _Option, slots: tuple[int, ...], free: int
    ) -> _State:
        """The state once a step has filled some named positions, and so many free ones."""
        taken = len(slots) + free
        if not taken:
            return state
        values = []
        for reading, value, mark in zip(self.readings, state.values, step.marks, strict=True):
            how = reading.how
            if how == "sum":
                value += taken * mark
            elif how == "product":
                value *= mark**taken
            elif how == "different":
                value += option.different
            elif how == "most":
                value = max(value, option.most)
            elif how == "item":
                value = mark if reading.position in slots else value
            elif value is None or (mark > value if how == "max" else mark < value):
                value = mark
            values.append(value)
        open_groups = state.open_groups
        if step.groups:
            counts = dict(open_groups)
            for group in step.groups:
                if self.readings[group[0]].how == "most":
                    counts[group] = counts.get(group, 0) + taken
                else:
                    counts[group] = 1  # all that matters is that it came
            open_groups = tuple(sorted(counts.items()))
        return _State(state.free - free, tuple(values), open_groups)

    def _closed(self, state: _State, groups: list[_Group]) -> _State:
        """A state, once some groups can get no more items."""
        values, counts = list(state.values), dict(state.open_groups)
        for group in groups:
            at, count = group[0], counts.pop(group, 0)
            if self.readings[at].how == "most":
                values[at] = max(values[at], count)
            else:
                values[at] += count
        return _State(state.free, tuple(values), tuple(counts.items()))

    def _steps(self) -> list[_Step]:
        """A step for each part, but one for all the groups that are alike, as 365 birthdays are."""
        parts_with = Counter(group for part in self.parts for group in self._groups_of(part))
        alike: Counter[tuple[int, Values]] = Counter()
        steps = []
        for part in self.parts:
            groups = self._groups_of(part)
            has_its_own_group = self.groupings and all(
                len(part.marks[at]) == 1 for at in self.groupings
            )
            if has_its_own_group and all(parts_with[group] == 1 for group in groups):
                marks = (None if at in self.groupings else x for at, x in enumerate(part.marks))
                alike[part.copies, tuple(marks)] += 1
            else:
                options = [[_Option(ways)] for ways in self._ways_to_take(part.copies)]
                steps.append(_Step(part.marks, part.copies, options, groups))
        # Small groups close soonest if their parts come together, which keeps the states few.
        steps.sort(key=lambda step: sorted((parts_with[group], group) for group in step.groups))
        for (copies, marks_alike), groups_alike in alike.items():
            fewest = self.size if len(alike) == 1 and not steps and not self.slots else 0
            options = self._options_among(groups_alike, copies, fewest)
            steps.append(_Step(marks_alike, copies * groups_alike, options))
        return steps

    def _groups_of(self, part: Part) -> tuple[_Group, ...]:
        return tuple((at, group) for at in self.groupings for group in part.marks[at])

    def _ways_to_take(self, copies: int) -> list[int]:
        """The ordered ways to take each number of items from so many."""
        ways = [1]
        for taken in range(self.size if self.replace else min(copies, self.size)):
            ways.append(ways[-1] * (copies if self.replace else copies - taken))
        self._spend(sum(each.bit_length() for each in ways) // 500)
        return ways

    def _options_among(self, groups: int, copies: int, fewest: int) -> list[list[_Option]]:
        """The ways to take items from groups of one size, by how many groups they come from.

        Those that take less than `fewest` are not needed.
        """
        from_one = self._ways_to_take(copies)
        most_taken = self.size if self.replace else min(groups * copies, self.size)
        options: list[list[_Option]] = [[] for _ in range(most_taken + 1)]
        if all(reading.how != "different" for reading in self.readings):
            self._spend(most_taken**2 * min(len(from_one), most_taken) // 4)
            return _options_by_most(groups, from_one, fewest, most_taken)
        filled = {(0, 0): 1}  # with none of so many groups empty: by the number taken, and the most
        for used in range(min(groups, self.size) + 1):
            if used:
                filled = self._with_another_group(filled, from_one, used)
            choices = math.comb(groups, used)
            for (taken, most), ways in filled.items():
                options[taken].append(_Option(choices * ways, used, most))
        return options

    def _with_another_group(
        self, filled: dict[tuple[int, int], int], from_one: list[int], used: int
    ) -> dict[tuple[int, int], int]:
        """The ways to leave none of `used` groups empty, from the ways for one group fewer."""
        wants_most = any(reading.how == "most" for reading in self.readings)
        more: dict[tuple[int, int], int] = defaultdict(int)
        if self.replace and not wants_most:  # by the recurrence of Stirling's numbers
            self._spend(self.size * (1 + self.size // 200))
            for taken in range(used, self.size + 1):
                fewer = more.get((taken - 1, 0), 0) + filled.get((taken - 1, 0), 0)
                more[taken, 0] = used * from_one[1] * fewer
            return more
        self._spend(len(filled) * min(len(from_one), self.size - used) // 2)
        for (taken, most), ways in filled.items():
            for extra in range(1, min(len(from_one), self.size - taken + 1)):
                key = taken + extra, max(most, extra) if wants_most else 0
                more[key] += ways * math.comb(taken + extra, extra) * from_one[extra]
        return more

    def _spend(self, steps: int) -> None:
        self._work += steps * (1 + self.size // 400)  # a long draw has long numbers
        if self._work > _MOST_STEPS:
            raise budgets.too_large("the draw can come out in too many different ways")


def _options_by_most(
    groups: int, from_one: list[int], fewest: int, most_taken: int
) -> list[list[_Option]]:
    """The ways to take each number of items from some groups, by the most that one group gives.

    The ways with no more than some number from each group are a power of one group's series,
    which J. C. P. Miller's rule gives term by term.
    """
    options: list[list[_Option]] = [[_Option(1)], *([] for _ in range(most_taken))]
    factors = []  # by the number taken, and then by the number from one group, from 1
    for taken in range(most_taken + 1):
        owns = range(1, min(taken + 1, len(from_one)))
        factors.append(
            [((groups + 1) * n - taken) * math.comb(taken, n) * from_one[n] for n in owns]
        )
    with_fewer = [1] + [0] * most_taken  # the ways with less than `most` from each group
    for most in range(1, len(from_one)):
        ways = with_fewer.copy()
        for taken in range(most, min(groups * most, most_taken) + 1):
            rests = reversed(ways[taken - most : taken])
            ways[taken] = sum(map(mul, factors[taken], rests)) // taken
            if taken >= fewest:
                options[taken].append(_Option(ways[taken] - with_fewer[taken], 0, most))
        with_fewer = ways
    return options


def _in_order(
    readings: Sequence[Reading], parts: list[Part], size: int, replace: bool
) -> dict[Values, Weight]:
    """First count how many of each sort are drawn. All their arrangements are equally likely."""
    ordered = [at for at, reading in enumerate(readings) if reading.how in ("first", "item")]
    others = [at for at in range(len(readings)) if at not in ordered]
    sort_of = [tuple(part.marks[at] for at in ordered) for part in parts]
    sorts = list(dict.fromkeys(sort_of))
    counted = [readings[at] for at in others] + [Reading("sum")] * len(sorts)
    counted_parts = []
    for part, own_sort in zip(parts, sort_of, strict=True):
        marks = [part.marks[at] for at in others] + [int(own_sort == sort) for sort in sorts]
        counted_parts.append(Part(part.copies, tuple(marks)))
    arranger = _Arranger([readings[at] for at in ordered], sorts)
    found_at = [(others + ordered).index(at) for at in range(len(readings))]
    result: dict[Values, Weight] = defaultdict(int)
    for values, ways in _Counter(counted, counted_parts, size, replace).count().items():
        unordered, counts = values[: len(others)], values[len(others) :]
        each_arrangement = ways // _multinomial(counts)
        for places, arrangements in arranger.arrangements(counts).items():
            found = unordered + places
            result[tuple(found[at] for at in found_at)] += each_arrangement * arrangements
    return result


class _Arranger:
    """Puts items in order. A sort is the items that have the same marks for these readings."""

    def __init__(self, readings: Sequence[Reading], sorts: list[Values]) -> None:
        self.readings, self.sorts, self._work = readings, sorts, 0

    def arrangements(self, counts: Values) -> dict[Values, int]:
        """The arrangements of so many of each sort that give each value of the readings."""
        result: dict[Values, int] = defaultdict(int)
        states = {(counts, (None,) * len(self.readings)): 1}
        for position in range(sum(counts) + 1):
            self._work += len(states) * len(counts) * (1 + sum(counts) // 100)
            if self._work > _MOST_STEPS:
                raise budgets.too_large("the draw can come out in too many different orders")
            before, states = states, defaultdict(int)
            for (left, values), ways in before.items():
                if self._is_settled(left, values):
                    result[values] += ways * _multinomial(left)
                    continue
                for sort, count in enumerate(left):
                    if count:
                        fewer = (*left[:sort], count - 1, *left[sort + 1 :])
                        states[fewer, self._placing(sort, position, values)] += ways
        return result

    def _is_settled(self, left: Values, values: Values) -> bool:
        """Whether the order of the rest can make no difference."""
        sorts_left = [marks for marks, count in zip(self.sorts, left, strict=True) if count]
        for at, reading in enumerate(self.readings):
            could_come = any(reading.how == "item" or marks[at] for marks in sorts_left)
            if values[at] is None and could_come:
                return False
        return True

    def _placing(self, sort: int, position: int, values: Values) -> Values:
        placed = list(values)
        for at, (reading, mark) in enumerate(zip(self.readings, self.sorts[sort], strict=True)):
            if reading == Reading("item", position):
                placed[at] = mark
            elif reading.how == "first" and mark and values[at] is None:
                placed[at] = position + 1
        return tuple(placed)


def _multinomial(counts: Sequence[int]) -> int:
    ways, total = 1, 0
    for count in counts:
        total += count
        ways *= math.comb(total, count)
    return ways
