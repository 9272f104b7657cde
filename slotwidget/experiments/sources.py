"""From a user's arguments, or a page's JSON, to an experiment and a problem."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias

from slotwidget.catalog.mysteries import MachineLike, advertised
from slotwidget.common.checks import items
from slotwidget.common.errors import SlotError, located
from slotwidget.common.names import distinct_names, labelled
from slotwidget.common.wording import counted
from slotwidget.experiments.mixture import Mixture
from slotwidget.experiments.pull_records import observations_in
from slotwidget.experiments.slot_machine import SlotMachine
from slotwidget.experiments.staged_draws import StagedDraws
from slotwidget.machine.reel import Reel
from slotwidget.questions.experiment import Experiment, Hypothesis, Observation
from slotwidget.questions.problem import Definition, Problem

Source: TypeAlias = MachineLike | Experiment

MOST_MACHINES = 100


def as_experiment(source: object) -> Experiment:
    if not isinstance(source, MachineLike) and isinstance(source, Experiment):
        return source
    return SlotMachine(advertised(source))


def problem_from(
    source: object,
    question: str,
    names: Mapping[str, Definition] | None = None,
    *,
    seen: object = None,
    text: str = "",
) -> Problem:
    """The problem that the arguments of `ask` or `exercise` describe."""
    experiment = as_experiment(source)
    observations = None if seen is None else observations_in(seen)
    return Problem(experiment, question, text, names or {}, observations)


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
    experiment = experiment_from_keys(keys["experiment"])
    return Problem(experiment, keys["ask"], keys["text"], keys["names"], seen)


_KINDS: dict[str, Callable[[Any], Experiment]] = {
    "machine": SlotMachine.from_keys,
    "urn": StagedDraws.from_keys,
    "one_of": lambda members: Mixture.from_keys(members, experiment_from_keys),
}
