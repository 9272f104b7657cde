"""A pay table as automata that read a window one reel at a time.

Lines that no rule can tell apart end in the same state, so a few dozen states stand for the
161,051 lines of a five-reel machine. Each final state is judged by the machine's own scorer.
"""

from collections.abc import Callable, Hashable, Sequence
from functools import cached_property, partial
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np

from slotwidget.common import budgets
from slotwidget.common.arrays import Array, distinct_rows
from slotwidget.machine.patterns import Anywhere, InOrder, Run
from slotwidget.machine.scoring import Hit, Scorer

State = TypeVar("State", bound=Hashable)
_LineState: TypeAlias = tuple[int, int, tuple[int, ...]]


class Layer(NamedTuple):
    """One reel's step. Both tables are indexed by [state, letter]."""

    following: Array
    pays: Array


class Automaton:
    """A finite automaton that reads one letter from each reel.

    `steps[reel][state, letter]` is the next state, and `examples[state]` is a word that ends there.
    """

    def __init__(
        self,
        alphabets: Sequence[Sequence[Any]],
        start: State,
        advance: Callable[[State, int, Any], State],
        judge: Callable[[Any], tuple[Hit, ...]],
    ) -> None:
        states: dict[State, tuple[Any, ...]] = {start: ()}
        self.steps: list[Array] = []
        for reel, alphabet in enumerate(alphabets):
            if len(states) * len(alphabet) > budgets.AUTOMATON_TRANSITIONS:
                raise budgets.too_large("the pay table tells too many different lines apart")
            numbers: dict[State, int] = {}
            following, step = {}, []
            for before, word in states.items():
                for letter in alphabet:
                    state = advance(before, reel, letter)
                    if state not in numbers:
                        numbers[state] = len(numbers)
                        following[state] = (*word, letter)
                    step.append(numbers[state])
            self.steps.append(np.array(step, np.int64).reshape(len(states), -1))
            states = following
        self.examples = list(states.values())
        self.results = [judge(example) for example in self.examples]
        self.prizes = [sum(hit.prize for hit in hits) for hits in self.results]

    @cached_property
    def layers(self) -> list[Layer]:
        """The smallest automaton that pays the same.

        Each part of a prize is paid as soon as it is certain, so a line whose result is settled
        joins one common state whatever it has won.
        """
        certain, numbers = np.array(self.prizes, np.int64), np.zeros(len(self.prizes), np.int64)
        layers: list[Layer] = []
        for step in reversed(self.steps):
            pays = certain[step]
            is_first_reel = step is self.steps[0]  # so no earlier one can pay in its place
            certain = np.zeros(len(pays), np.int64) if is_first_reel else pays.min(axis=1)
            futures = np.hstack([numbers[step], pays - certain[:, None]])
            examples, numbers = distinct_rows(futures)
            layers.insert(0, Layer(*np.hsplit(futures[examples], 2)))
        return layers


def line_automaton(scorer: Scorer, alphabets: Sequence[Sequence[str]]) -> Automaton:
    """The automaton of a line, whose letters are symbols.

    A state is the in-order patterns that are still possible, as bits; those of them in which a
    multiplying wild has stood in; and the kinds of symbol seen.
    """
    patterns = (*scorer.patterns.values(), *scorer.from_right.values(), *scorer.across.values())
    in_order = list(dict.fromkeys(each for each in patterns if isinstance(each, InOrder)))
    kinds, wild_multiplies = _counting_kinds(scorer), scorer.machine.wild_multiplier > 1
    allowed, helped = {}, {}
    for reel, alphabet in enumerate(alphabets):
        accepts = [pattern.accepts[reel] for pattern in in_order]
        stand_ins = [pattern.stand_ins[reel] for pattern in in_order] if wild_multiplies else []
        for symbol in alphabet:
            allowed[reel, symbol] = _bits([each is None or symbol in each for each in accepts])
            helped[reel, symbol] = _bits([symbol in each for each in stand_ins])

    def advance(state: _LineState, reel: int, symbol: str) -> _LineState:
        possible, stood_in, seen = state
        possible &= allowed[reel, symbol]
        stood_in = (stood_in | helped[reel, symbol]) & possible
        return possible, stood_in, tuple(sorted((*seen, kinds[symbol])))

    start: _LineState = (2 ** len(in_order) - 1, 0, ())
    return Automaton(alphabets, start, advance, scorer.line_hits)


def run_automaton(scorer: Scorer, run: Run) -> Automaton:
    """The automaton of one symbol's ways to win. A letter is how many places of a reel match.

    A state is the ways to win so far, and the length and ways of the longest rule met.
    """

    def advance(state: tuple[int, int, int], reel: int, count: int) -> tuple[int, int, int]:
        ways, longest, longest_ways = state
        ways *= count
        if ways and reel + 1 in run.rules:
            return ways, reel + 1, ways
        return ways, longest, longest_ways

    counts = [range(scorer.machine.rows + 1)] * len(scorer.reels)
    return Automaton(counts, (1, 0, 0), advance, partial(scorer.run_hits, run))


def _bits(flags: list[bool]) -> int:
    """Some flags as the bits of one number, the first flag lowest."""
    return sum(flag << bit for bit, flag in enumerate(flags))


def _counting_kinds(scorer: Scorer) -> dict[str, int]:
    """A number for each symbol, shared by those that all counts and multipliers treat alike."""
    patterns = [each for each in scorer.patterns.values() if isinstance(each, Anywhere)]
    sets = list({each for pattern in patterns for target in pattern.targets for each in target})
    numbers: dict[tuple[int, ...], int] = {}
    kinds = {}
    for symbol in scorer.machine.symbols:
        multiplier = scorer.machine.multipliers.get(symbol, 1)
        treatment = (multiplier, *(symbol in each for each in sets))
        kinds[symbol] = numbers.setdefault(treatment, len(numbers))
    return kinds
