"""Every kind of experiment keeps the same promises."""

import json
from fractions import Fraction

import numpy as np
import pytest

import slotwidget as sw
from slotwidget.experiments.sources import (
    as_experiment,
    experiment_from_keys,
    problem_from,
    problem_from_keys,
    problem_to_keys,
)
from slotwidget.questions.experiment import Experiment, Observation
from slotwidget.questions.solution import Solution
from slotwidget.questions.syntax import Span
from slotwidget.questions.terms import Item

BALLS = {"Red": 3, "Blue": 2, "Green": 1, "Gone": 0}
SOURCES = {
    "machine": sw.Machine([{"Red": 1, "Blue": 3}] * 2, "Red Red pays 9"),
    "dice": sw.dice(2, sides=3),
    "urn": sw.urn(BALLS, 2),
    "urn with replacement": sw.urn(BALLS, 2, replace=True),
    "set-up": sw.experiment("bag = 3 Red, 2 Blue, 1 Green; draw 2 from bag"),
    "mixture": sw.one_of({"urn": sw.urn(BALLS, 2), "coins": sw.coins(2, heads=0.75)}, [1, 3]),
}
ITEMS = [Item("symbol", Span(), position, None) for position in range(2)]


@pytest.fixture(params=SOURCES)
def experiment(request):
    return as_experiment(SOURCES[request.param])


def shares(space):
    weights = space.tally(zip(*(space.columns[item] for item in ITEMS), strict=True))
    return {labels: Fraction(weight, space.total) for labels, weight in weights.items()}


def test_it_has_the_whole_interface(experiment):
    assert isinstance(experiment, Experiment)
    assert all(len({*map(len, table["rows"])}) == 1 for table in experiment.givens())


def test_the_likelihood_of_each_result_is_its_share_of_the_space(experiment):
    chances, labels = shares(experiment.space(ITEMS)), experiment.words.labels
    for first in labels:
        for second in labels:
            seen = Observation(((first,), (second,)))
            assert experiment.likelihood(seen) == chances.get((first, second), 0)


def test_a_sample_settles_on_the_space(experiment):
    chances = shares(experiment.space(ITEMS))
    seen = shares(experiment.sample(ITEMS, 20_000, np.random.default_rng(1)))
    assert seen == pytest.approx(chances, abs=0.015)


def test_it_comes_back_from_json(experiment):
    assert experiment_from_keys(json.loads(json.dumps(experiment.to_keys()))) == experiment


def test_a_problem_comes_back_from_json_with_its_names_and_evidence():
    game = sw.Game(sw.coins(1, heads=0.75), seed=1)
    game.play(9)
    coin = sw.one_of({"fair": sw.coins(1), "bent": sw.coins(1, heads=0.75)})
    problem = problem_from(coin, "P(B)", {"B": "machine is bent"}, seen=game, text="Is it bent?")
    again = problem_from_keys(json.loads(json.dumps(problem_to_keys(problem))))
    assert again == problem
    assert Solution(again).value == sw.ask(coin, "P(machine is bent)", seen=game).value


def test_a_function_is_never_shown_a_draw_that_cannot_happen():
    def greens(window):
        assert window[0].count("Green") <= 1
        assert "Gone" not in window[0]
        return window[0].count("Green")

    assert sw.ask(sw.urn(BALLS, 2), "E(greens)", greens=greens).value == Fraction(1, 3)
