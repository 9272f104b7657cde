"""From a user's arguments, or a page's JSON, to an experiment and a problem."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias

from slotwidget.catalog.mysteries import MachineLike, advertised
from slotwidget.catalog.presets import PRESETS
from slotwidget.common.checks import items
from slotwidget.common.errors import SlotError, located
from slotwidget.common.names import distinct_names, labelled
from slotwidget.common.wording import counted
from slotwidget.experiments.mixture import Mixture
from slotwidget.experiments.pull_records import observations_in
from slotwidget.experiments.setups.setup import experiment
from slotwidget.experiments.setups.statement_reader import is_about_what_is_random
from slotwidget.experiments.setups.statements import statements_in, text_of
from slotwidget.experiments.slot_machine import SlotMachine
from slotwidget.experiments.staged_draws import StagedDraws
from slotwidget.machine.reel import Reel
from slotwidget.questions.experiment import Experiment, Hypothesis, Observation
from slotwidget.questions.problem import Definition, Problem

Source: TypeAlias = MachineLike | Experiment

MOST_MACHINES = 100


def as_experiment(source: object) -> Experiment:
    """The experiment for a source. One word names a machine, and any other text is a set-up."""
    if not isinstance(source, MachineLike) and isinstance(source, Experiment):
        return source
    if isinstance(source, str) and not re.fullmatch(r"\s*\w+\s*", source):
        return experiment(source)
    return SlotMachine(advertised(source))


def problem_from(
    source: object,
    question: str | None,
    names: Mapping[str, Definition] | None = None,
    *,
    seen: object = None,
    text: str = "",
) -> Problem:
    """The problem that the arguments of `ask` or `exercise` describe."""
    if question is None:
        source, question = split_problem(source)
    subject = as_experiment(source)
    observations = None if seen is None else observations_in(seen)
    return Problem(subject, question, text, names or {}, observations)


def split_problem(text: object) -> tuple[Experiment, str]:
    """The set-up and the question in some lines, of which the last is the question."""
    statements = statements_in(text) if isinstance(text, str) else []
    if not statements or str(text).strip().casefold() in PRESETS:
        raise SlotError(
            'Give a question too, as in ask("classic", "P(win)"), or a set-up whose last line is '
            'one, as in ask("roll 2 dice; P(sum(dice) = 7)").'
        )
    *lines, (_, question) = statements
    if is_about_what_is_random(question):
        raise SlotError(f"The last line must be a question, such as P(…), and not {question}.")
    return experiment(text_of(lines)), question


def one_of(machines: Mapping[str, Source], weights: Iterable[Any] | None = None) -> Mixture:
    """One of several machines or urns, picked once and then played. Ask `machine is …`.

    >>> coin = sw.one_of({"fair": sw.coins(1), "rigged": sw.coins(1, heads=0.75)}, weights=[9, 1])
    >>> print(sw.ask(coin, "P(machine is rigged | total(reel 1 is H, 3) = 3)").value)
    3/11
    """
    if not isinstance(machines, Mapping) or not 2 <= len(machines) <= MOST_MACHINES:
        raise SlotError(
            f"Give from 2 to {MOST_MACHINES} machines by name: {{'fair': …, 'rigged': …}}."
        )
    names, experiments = distinct_names(machines, "A machine's name"), []
    for name, source in zip(names, machines.values(), strict=True):
        with located(name):
            experiments.append(as_experiment(source))
            if experiments[-1].hypotheses:
                raise SlotError("This is itself one of several. List all the machines together.")
    if weights is not None and labelled(weights) is None:
        weights = items(weights, "The weights", MOST_MACHINES)
        if len(weights) != len(names):
            given = counted(len(weights), "weight")
            raise SlotError(f"There are {given} for {len(names)} machines.")
    whole_weights = Reel(names, weights).weights  # a reel's weights are read in just the same way
    return Mixture(tuple(map(Hypothesis, names, whole_weights, experiments)))


def experiment_from_keys(keys: Mapping[str, Any]) -> Experiment:
    """The experiment whose `to_keys` gave this JSON."""
    ((kind, details),) = keys.items()
    return _KINDS[kind](details)


def problem_to_keys(problem: Problem) -> dict[str, object]:
    for name, definition in problem.names.items():
        if callable(definition):
            raise SlotError(
                f"{name} is a Python function, which cannot be saved. "
                "Write it in the language of questions."
            )
    return {
        "experiment": problem.experiment.to_keys(),
        "ask": problem.ask,
        "text": problem.text,
        "names": dict(problem.names),
        "seen": problem.seen,
    }


def problem_from_keys(keys: Mapping[str, Any]) -> Problem:
    seen = keys["seen"]
    if seen is not None:
        seen = tuple(Observation(tuple(map(tuple, columns)), prize) for columns, prize in seen)
    subject = experiment_from_keys(keys["experiment"])
    return Problem(subject, keys["ask"], keys["text"], keys["names"], seen)


_KINDS: dict[str, Callable[[Any], Experiment]] = {
    "machine": SlotMachine.from_keys,
    "setup": experiment,
    "urn": StagedDraws.from_keys,
    "one_of": lambda members: Mixture.from_keys(members, experiment_from_keys),
}
