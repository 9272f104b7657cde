"""A pay table as an automaton that reads a line one reel at a time.

Lines that no rule can tell apart end in the same state, so a few dozen states stand for the
161,051 lines of a five-reel machine. Each final state is judged by the machine's own scorer.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from slotwidget.analysis import budgets
from slotwidget.common.arrays import FITS_INT64, Array
from slotwidget.machine.machine import Machine, scorer_of
from slotwidget.machine.scoring import Anywhere, InOrder, Line


class Layer(NamedTuple):
    """One reel's step. Both tables are indexed by [state, symbol]."""

    following: Array
    pays: Array


class LineAutomaton:
    """`steps[reel][state, symbol]` is the next state; `examples[state]` is a line ending there."""

    def __init__(self, machine: Machine, alphabets: list[list[str]]) -> None:
        self._machine = machine
        patterns = scorer_of(machine).patterns.values()
        in_order = [pattern for pattern in patterns if isinstance(pattern, InOrder)]
        kinds = _counting_kinds(machine)
        # A state: the in-order rules still possible, as bits, and the kinds of symbol seen.
        states: dict[tuple[int, tuple[int, ...]], Line] = {(2 ** len(in_order) - 1, ()): ()}
        self.steps: list[Array] = []
        for reel, alphabet in enumerate(alphabets):
            if len(states) * len(alphabet) > budgets.AUTOMATON_TRANSITIONS:
                raise budgets.too_large("the pay table tells too many different lines apart")
            allowed = [_rules_allowing(in_order, reel, symbol) for symbol in alphabet]
            numbers: dict[tuple[int, tuple[int, ...]], int] = {}
            following, step = {}, []
            for (possible, seen), line in states.items():
                for symbol, bits in zip(alphabet, allowed, strict=True):
                    state = (possible & bits, tuple(sorted((*seen, kinds[symbol]))))
                    if state not in numbers:
                        numbers[state], following[state] = len(numbers), (*line, symbol)
                    step.append(numbers[state])
            self.steps.append(np.array(step, np.int64).reshape(len(states), -1))
            states = following
        self.examples = list(states.values())
        self.results = [scorer_of(machine).best_on_line(line) for line in self.examples]

    @cached_property
    def layers(self) -> list[Layer]:
        """The smallest automaton that pays the same.

        Each part of a prize is paid as soon as it is certain, so a line whose fate is settled
        joins one common state whatever it has won.
        """
        prizes = [result[1] if result else 0 for result in self.results]
        if max(prizes) * len(self._machine.lines) >= FITS_INT64 // 2:
            raise budgets.too_large("the prizes are too large")
        certain, numbers = np.array(prizes, np.int64), np.zeros(len(prizes), np.int64)
        layers: list[Layer] = []
        for step in reversed(self.steps):
            pays = certain[step]
            certain = pays.min(axis=1) * (step is not self.steps[0])
            futures = np.hstack([numbers[step], pays - certain[:, None]])
            distinct, numbers = np.unique(futures, axis=0, return_inverse=True)
            numbers = numbers.ravel()
            layers.insert(0, Layer(*np.hsplit(distinct, 2)))
        return layers


def _rules_allowing(patterns: list[InOrder], reel: int, symbol: str) -> int:
    accepts = (pattern.accepts[reel] for pattern in patterns)
    return sum(1 << bit for bit, each in enumerate(accepts) if each is None or symbol in each)


def _counting_kinds(machine: Machine) -> dict[str, int]:
    """A number for each symbol, shared by those that all counts and multipliers treat alike."""
    patterns = [each for each in scorer_of(machine).patterns.values() if isinstance(each, Anywhere)]
    sets = list({each for pattern in patterns for target in pattern.targets for each in target})
    kinds: dict[tuple[int, ...], int] = {}
    return {
        symbol: kinds.setdefault(
            (machine.multipliers.get(symbol, 1), *(symbol in each for each in sets)), len(kinds)
        )
        for symbol in machine.symbols
    }
