"""A slot machine as an experiment: one paid spin of its reels."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from math import prod
from typing import Any

import numpy as np

from slotwidget.analysis.counting.folding import Feature, Joint, independent_stages
from slotwidget.analysis.counting.many_spins import prizes_at
from slotwidget.analysis.counting.rule_counts import rule_counts
from slotwidget.analysis.counting.windows import joint_with_prize
from slotwidget.catalog.machine_keys import machine_from_keys, machine_to_keys
from slotwidget.common.arrays import Array, exact_array
from slotwidget.common.exact_numbers import Value
from slotwidget.common.formatting import product_of_counts
from slotwidget.common.names import name_key
from slotwidget.common.nouns import plural
from slotwidget.experiments.machine_givens import givens_of
from slotwidget.experiments.machine_structure import structure_of
from slotwidget.experiments.positions import Coding, Positions, decoded
from slotwidget.machine.dice_words import nouns_of
from slotwidget.machine.machine import Machine, is_free, scorer_of
from slotwidget.machine.neighbours import is_weighted
from slotwidget.machine.phrases import amount, one_unit, units
from slotwidget.machine.reel import Reel
from slotwidget.questions.experiment import Hypothesis, Observation, Slip, Table
from slotwidget.questions.mixing import random_indices
from slotwidget.questions.solver import Solver
from slotwidget.questions.space import Space
from slotwidget.questions.structure import Structure
from slotwidget.questions.terms import (
    Item,
    ItemIs,
    Measure,
    Named,
    Repeat,
    Term,
    Variable,
    leaves,
    measures,
    variables_in,
)
from slotwidget.questions.words import Meaning, Words

_PAID_SPIN_ALONE = "Each term is about the paid spin alone, without what its free spins win."


@dataclass(frozen=True)
class SlotMachine:
    machine: Machine

    def __reduce__(self) -> tuple[type[SlotMachine], tuple[Machine]]:
        """A copy or a pickle leaves out what is cached, not all of which can be pickled."""
        return SlotMachine, (self.machine,)

    @property
    def name(self) -> str:
        return self.machine.name

    @cached_property
    def words(self) -> Words:
        machine = self.machine
        item, trial, device = nouns_of(machine)
        qualifier = " of the paid spin" if machine.free_spins else ""
        variables = {}
        if not is_free(machine):
            variables["prize"] = Meaning("number", f"the prize{qualifier}", noun="prize")
            variables["gain"] = Meaning("number", f"the gain{qualifier}", noun="gain")
            variables["win"] = Meaning(
                "event", f"the {trial} wins", f"the {trial} does not win", noun="win"
            )
        if machine.free_spins:
            variables["free_spins"] = Meaning("number", "the number of free spins awarded")
        return Words(
            item=item,
            device=device,
            trial=trial,
            labels=machine.symbols,
            positions=tuple(reel.strip for reel in machine.reels),
            heights=frozenset({machine.rows}),
            groups=machine.groups,
            variables=variables,
            qualifier=qualifier,
            caveat=_PAID_SPIN_ALONE if machine.free_spins else "",
            units=(units(machine), one_unit(machine)),
            stake=amount(machine, machine.stake),
        )

    @cached_property
    def structure(self) -> Structure:
        return structure_of(self.machine)

    @property
    def hypotheses(self) -> Sequence[Hypothesis]:
        return ()

    def space(self, variables: Sequence[Variable]) -> Space:
        return _space(self, tuple(variables))

    def sample(self, variables: Sequence[Variable], trials: int, rng: np.random.Generator) -> Space:
        stops = [random_indices(reel.weights, trials, rng) for reel in self.machine.reels]
        return self.at_stops(stops, variables)

    def at_stops(self, stops: Sequence[Array], variables: Sequence[Variable]) -> Space:
        """A row for each of some pulls, in order. `stops` has an array for each reel."""
        reading = _Reading(self, variables)
        columns = [feature.at(stops) for feature in reading.features]
        if reading.needs_prizes:
            columns.append(prizes_at(self.machine, stops))
        return reading.space(Joint(columns, np.ones(len(stops[0]), np.int64)))

    def likelihood(self, observation: Observation) -> Fraction:
        machine, columns = self.machine, observation.columns
        if len(columns) != len(machine.reels):
            return Fraction(0)
        ways, stops = 1, []
        for column, (weights, some_stop) in zip(columns, self._columns, strict=True):
            key = tuple(map(name_key, column))
            if not weights[key]:
                return Fraction(0)
            ways *= weights[key]
            stops.append(some_stop[key])
        if observation.prize is not None and not self._can_pay(tuple(stops), observation.prize):
            return Fraction(0)
        return Fraction(ways, prod(self._sizes))

    def size_in_words(self) -> str:
        reels = self.machine.reels
        if len(reels) == 1:
            return ""
        results = f"{product_of_counts(self._sizes)} equally likely results"
        items = plural(self.words.item)
        if any(set(reel.weights) != {1} for reel in reels):
            stop = "stop" if items == "reels" else "side"
            return f"Counting each {stop} as often as its weight, the {items} give {results}."
        return f"The {items} give {results}."

    def givens(self) -> list[Table]:
        return givens_of(self.machine)

    def slips(self, question: Term) -> Iterator[Slip]:
        machine = self.machine
        match question:
            case Measure(name="P", subjects=(Named(name="win"),), given=None):
                yield Slip(
                    "overlap",
                    "That adds the chance of each prize, but one result can match more than one, "
                    "and it is still one win.",
                    lambda: _sum_over_rules(machine),
                )
        for at in _reels_read_by(question, len(machine.reels)):
            reel = machine.reels[at]
            if is_weighted(reel):
                weight = max(reel.weights)
                symbol = reel.strip[reel.weights.index(weight)]
                item = self.words.item
                stop = "stop" if item == "reel" else "side"
                yield Slip(
                    "unweighted",
                    f"That takes every {stop} to be equally likely. On {item} {at + 1}, a {stop} "
                    f"of {symbol} has a weight of {weight:,} out of {sum(reel.weights):,}.",
                    lambda: Solver(_with_equal_stops(machine)).number(question),
                )
                break

    def to_keys(self) -> dict[str, object]:
        return {"machine": machine_to_keys(self.machine)}

    @staticmethod
    def from_keys(keys: Mapping[str, Any]) -> SlotMachine:
        return SlotMachine(machine_from_keys(keys))

    @property
    def positions(self) -> Positions:
        return Positions(self.machine.symbols, self.words.positions, self.machine.rows)

    def _can_pay(self, stops: tuple[int, ...], prize: int) -> bool:
        """Whether a pull that stops here can win this much, with any free spins that it awards."""
        if is_free(self.machine):
            return True  # so it may be a model of just the reels of a machine that pays
        spin = scorer_of(self.machine).spin(stops)
        return prize >= spin.prize if spin.awarded else prize == spin.prize

    @cached_property
    def _sizes(self) -> list[int]:
        return [sum(reel.weights) for reel in self.machine.reels]

    @cached_property
    def _columns(self) -> list[tuple[Counter[tuple[str, ...]], dict[tuple[str, ...], int]]]:
        """For each reel, by whole column and by middle symbol: the weight, and a stop with it."""
        tables = []
        for at, reel in enumerate(self.machine.reels):
            weights: Counter[tuple[str, ...]] = Counter()
            some_stop = {}
            for rows in {1, self.machine.rows}:
                for stop, column in enumerate(self.positions.columns(at, rows)):
                    key = tuple(map(name_key, column))
                    weights[key] += reel.weights[stop]
                    some_stop[key] = stop
            tables.append((weights, some_stop))
        return tables


class _Reading:
    """The way to read some variables: most from features of the reels, and some from the prize."""

    def __init__(self, experiment: SlotMachine, variables: Sequence[Variable]) -> None:
        machine = experiment.machine
        of_the_prize: dict[str, Callable[[int], Value]] = {
            "prize": int,
            "gain": lambda prize: prize - machine.stake,
            "win": lambda prize: prize > 0,
        }
        self._codings: dict[Variable, Coding] = {}
        self._payouts: dict[Variable, Callable[[int], Value]] = {}
        for variable in variables:
            if not (isinstance(variable, Named) and variable.name in experiment.words.variables):
                self._codings[variable] = experiment.positions.coding(variable)
            elif variable.name == "free_spins":
                scorer = scorer_of(machine)
                triggers = Feature(scorer.triggers_in_view)
                self._codings[variable] = Coding(triggers, scorer.awards.__getitem__)
            else:
                self._payouts[variable] = of_the_prize[variable.name]
        self.features = [coding.feature for coding in self._codings.values()]
        self.needs_prizes = bool(self._payouts)

    def space(self, joint: Joint) -> Space:
        """From a column for each feature and then, if they are needed, one of prizes."""
        columns = joint.columns[: len(self.features)] + [*joint.columns[-1:]] * len(self._payouts)
        decoders = [coding.decode for coding in self._codings.values()]
        return decoded(
            [*self._codings, *self._payouts],
            [*decoders, *self._payouts.values()],
            Joint(columns, joint.ways),
        )


@lru_cache(maxsize=16)
def _space(experiment: SlotMachine, variables: tuple[Variable, ...]) -> Space:
    machine, reading = experiment.machine, _Reading(experiment, variables)
    if reading.needs_prizes:  # the compiled pay table is folded along with the features
        return reading.space(joint_with_prize(machine, reading.features))
    total = prod(sum(reel.weights) for reel in machine.reels)
    weights = [exact_array(reel.weights, total) for reel in machine.reels]
    return reading.space(independent_stages(reading.features, weights))


def _reels_read_by(question: Term, reels: int) -> Sequence[int]:
    """The reels that a question names or, if any of its variables reads them all, every one."""
    terms = [term for measure in measures(question) for term in measure.terms]
    repeated = [leaf.each for leaf in leaves(*terms) if isinstance(leaf, Repeat)]
    variables = variables_in(*terms, *repeated)
    named = [each.position for each in variables if isinstance(each, Item | ItemIs)]
    return named if len(named) == len(variables) else range(reels)


@lru_cache(maxsize=1)  # marking asks for it once for each wrong answer on a paper
def _with_equal_stops(machine: Machine) -> SlotMachine:
    return SlotMachine(machine.replace(reels=[Reel(reel.strip) for reel in machine.reels]))


def _sum_over_rules(machine: Machine) -> Fraction:
    """The chances that each paying rule matches on each line, added up as if none overlapped."""
    counts, ways = rule_counts(machine), 0
    for index, rule in enumerate(machine.rules):
        if rule.pays:
            matches = counts.matches(index)
            has_lines = rule.kind != "scatter" and not machine.ways
            lines = len(machine.lines) // matches.lines if has_lines else 1
            ways += matches.by_winner.total() * lines
    return Fraction(ways, counts.total_ways)
