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
    """`steps[reel][state, letter]` is the next state; `examples[state]` is a word ending there."""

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
                    if (state := advance(before, reel, letter)) not in numbers:
                        numbers[state], following[state] = len(numbers), (*word, letter)
                    step.append(numbers[state])
            self.steps.append(np.array(step, np.int64).reshape(len(states), -1))
            states = following
        self.examples = list(states.values())
        self.results = [*map(judge, self.examples)]
        self.prizes = [sum(hit.prize for hit in hits) for hits in self.results]

    @cached_property
    def layers(self) -> list[Layer]:
        """The smallest automaton that pays the same.

        Each part of a prize is paid as soon as it is certain, so a line whose fate is settled
        joins one common state whatever it has won.
        """
        certain, numbers = np.array(self.prizes, np.int64), np.zeros(len(self.prizes), np.int64)
        layers: list[Layer] = []
        for step in reversed(self.steps):
            pays = certain[step]
            certain = pays.min(axis=1) * (step is not self.steps[0])
            futures = np.hstack([numbers[step], pays - certain[:, None]])
            examples, numbers = distinct_rows(futures)
            layers.insert(0, Layer(*np.hsplit(futures[examples], 2)))
        return layers


def line_automaton(scorer: Scorer, alphabets: Sequence[Sequence[str]]) -> Automaton:
    """Its letters are symbols.

    A state is the in-order patterns that are still possible, as bits; those of them in which a
    multiplying wild has stood in; and the kinds of symbol seen.
    """
    patterns = (*scorer.patterns.values(), *scorer.from_right.values(), *scorer.across.values())
    in_order = [*dict.fromkeys(each for each in patterns if isinstance(each, InOrder))]
    kinds, boosts = _counting_kinds(scorer), scorer.machine.wild_multiplier > 1
    allowed, helped = {}, {}
    for reel, alphabet in enumerate(alphabets):
        for symbol in alphabet:
            accepts = (each.accepts[reel] for each in in_order)
            allowed[reel, symbol] = _bits([each is None or symbol in each for each in accepts])
            helped[reel, symbol] = boosts * _bits([symbol in p.stand_ins[reel] for p in in_order])

    def advance(state: _LineState, reel: int, symbol: str) -> _LineState:
        possible = state[0] & allowed[reel, symbol]
        stood_in = (state[1] | helped[reel, symbol]) & possible
        return possible, stood_in, tuple(sorted((*state[2], kinds[symbol])))

    start: _LineState = (2 ** len(in_order) - 1, 0, ())
    return Automaton(alphabets, start, advance, scorer.line_hits)


def run_automaton(scorer: Scorer, run: Run) -> Automaton:
    """Its letters are how many places of a reel match.

    A state is the ways to win so far, and the length and ways of the longest rule met.
    """

    def advance(state: tuple[int, int, int], reel: int, count: int) -> tuple[int, int, int]:
        ways = state[0] * count
        return (ways, reel + 1, ways) if ways and reel + 1 in run.rules else (ways, *state[1:])

    counts = [range(scorer.machine.rows + 1)] * len(scorer.reels)
    return Automaton(counts, (1, 0, 0), advance, partial(scorer.run_hits, run))


def _bits(flags: list[bool]) -> int:
    return sum(flag << bit for bit, flag in enumerate(flags))


def _counting_kinds(scorer: Scorer) -> dict[str, int]:
    """A number for each symbol, shared by those that all counts and multipliers treat alike."""
    patterns = [each for each in scorer.patterns.values() if isinstance(each, Anywhere)]
    sets = list({each for pattern in patterns for target in pattern.targets for each in target})
    machine, kinds = scorer.machine, dict[tuple[int, ...], int]()
    return {
        symbol: kinds.setdefault(
            (machine.multipliers.get(symbol, 1), *(symbol in each for each in sets)), len(kinds)
        )
        for symbol in machine.symbols
    }
