"""Seeded random questions against plain enumeration, with everything that an answer can show."""

import math
import random
from fractions import Fraction
from importlib.util import find_spec

import pytest

import slotwidget as sw
from slotwidget.questions.pictures.drawing import picture_of
from tests.brute import random_machine
from tests.questions import brute
from tests.questions.equations import check_working

SEEDS = range(1, 33)


def asked(source, question, **more):
    """An answer, once its working has been checked and all its views have been built."""
    answer = sw.ask(source, question, **more)
    check_working(answer.working)
    assert repr(answer).startswith("<Answer")
    assert "<ol><li>" in answer._repr_html_()
    if find_spec("pandas"):  # which Pyodide lacks
        assert len(answer.to_frame())
    for kind in ("grid", "table", "tree", "bars"):
        assert picture_of(answer._solution.solver, answer._solution.term, kind, 640)[0] == kind
    return answer


@pytest.mark.parametrize("seed", SEEDS)
def test_chances_in_one_pull(seed):
    world = brute.random_world(seed)
    write = brute.Writer(world, seed)
    (a, f), (b, g) = write.event(), write.event()

    def chance(event):
        return brute.mean(brute.chances_of(world.results, event))

    both = chance(lambda r: f(r) and g(r))
    is_independent = both == chance(f) * chance(g)
    assert asked(world.source, f"P({a})").value == chance(f)
    assert asked(world.source, "P(X and Y) = P(X) * P(Y)", X=a, Y=b).value is is_independent
    either, together = (asked(world.source, f"P(({a}) {s} ({b}))") for s in ("or", "and"))
    assert (either.value, together.value) == (chance(f) + chance(g) - both, both)
    if not chance(g):
        with pytest.raises(sw.SlotError, match="can never happen"):
            sw.ask(world.source, f"P({a} | {b})")
        return
    given = asked(world.source, f"P({a} | {b})")
    assert given.value == both / chance(g)
    if not world.machines:
        assert ("cannot both happen" in either.working) == (not both)
        assert ("are independent" in given.working.splitlines()[-1]) == is_independent
        assert not chance(f) or ("are independent" in together.working) == is_independent


@pytest.mark.parametrize("seed", SEEDS)
def test_variables_in_one_pull(seed):
    world = brute.random_world(seed)
    write = brute.Writer(world, seed + 1)
    (x, f), (y, g), (b, holds), (place, at) = (
        write.number(),
        write.number(),
        write.event(),
        write.place(),
    )
    if seed % 3 == 0 or not any(map(holds, world.results)):
        bar, holds = "", lambda _: True
    else:
        bar = f" | {b}"
    pairs = brute.chances_of(world.results, lambda r: (f(r), g(r)), holds)
    shown = brute.chances_of(
        world.results, lambda r: Fraction(at(r)) if write.is_numeric else at(r), holds
    )
    assert asked(world.source, f"{x}, {y}{bar}").distribution == pairs
    assert asked(world.source, f"{place}{bar}").distribution == shown
    assert asked(world.source, f"E({x}{bar})").value == brute.mean(pairs, lambda pair: pair[0])
    assert asked(world.source, f"Cov({x}, {y}{bar})").value == brute.covariance(pairs)
    one, other = (brute.covariance(pairs, at, at) for at in (0, 1))
    assert asked(world.source, f"1 - Var({x}{bar}) / 2").value == 1 - one / 2
    assert asked(world.source, f"SD({y}{bar})").value == pytest.approx(other**0.5)
    if one and other:
        expected = brute.covariance(pairs) / math.sqrt(one * other)
        assert asked(world.source, f"Corr({x}, {y}{bar})").value == pytest.approx(expected)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_function_of_the_window(seed):
    world = brute.random_world(seed)
    names = {"X": lambda window: len({*window[0]}) / 4, "Y": lambda window: window[-1][0]}
    expected = brute.chances_of(world.results, lambda r: tuple(f(r.window) for f in names.values()))
    assert asked(world.source, "X, Y", **names).distribution == expected


def by_machine(world, value):
    """The chance of each machine, with the distribution of a value on it."""
    picks = brute.chances_of(world.results, lambda r: r.machine)
    return [
        (chance, brute.chances_of(world.results, value, lambda r, name=name: r.machine == name))
        for name, chance in picks.items()
    ]


def check_a_run(world, write, run, chances, close):
    (a, f), (b, g) = write.of_a_run(run), write.of_a_run(run)
    centre = brute.mean(chances)
    assert asked(world.source, f"P({a})").value == close(brute.mean(chances, f))
    assert asked(world.source, f"E({run})").value == close(centre)
    spread = brute.mean(chances, lambda v: (v - centre) ** 2)
    assert asked(world.source, f"Var({run})").value == close(spread)
    if kept := brute.mean(chances, g):
        both, part = (brute.mean(chances, lambda v, h=h: h(v) * g(v)) for h in (f, lambda v: v * v))
        assert asked(world.source, f"P({a} | {b})").value == close(both / kept)
        assert asked(world.source, f"E({run}^2 | {b})").value == close(part / kept)


@pytest.mark.parametrize("seed", SEEDS)
def test_totals_and_means(seed):
    world, rng = brute.random_world(seed), random.Random(seed)
    write, pulls, how = brute.Writer(world, seed), rng.randint(1, 6), rng.choice(["total", "mean"])
    x, f = rng.choice([write.number, write.event])(1)
    chances, run = {}, f"{how}({x}, {pulls})"
    for pick, one in by_machine(world, f):
        for total, chance in brute.totals(one, pulls).items():
            value = Fraction(total, pulls if how == "mean" else 1)
            chances[value] = chances.get(value, 0) + pick * chance
    assert asked(world.source, run).distribution == chances
    check_a_run(world, write, run, chances, close=Fraction)


@pytest.mark.parametrize("seed", SEEDS)
def test_waits(seed):
    world = brute.random_world(seed)
    write = brute.Writer(world, seed)
    while True:
        a, f = write.event(1)
        machines = [(float(pick), float(brute.mean(one))) for pick, one in by_machine(world, f)]
        if min(p for _, p in machines) > 0.1:
            break
    chances = {k: sum(w * p * (1 - p) ** (k - 1) for w, p in machines) for k in range(1, 500)}
    listed = asked(world.source, f"wait({a})").distribution
    assert [listed.get(k, 0) for k in chances] == pytest.approx([*chances.values()], abs=1e-9)
    check_a_run(world, write, f"wait({a})", chances, lambda value: pytest.approx(value, rel=1e-9))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("as_frame", [False, True])
def test_bayes_on_pulls_that_were_seen(seed, as_frame):
    rng = random.Random(seed)
    worlds = [brute.machine_world(brute.reweighted(random_machine(seed), rng)) for _ in range(2)]
    game, weights = sw.Game(worlds[0].source, chips=100, seed=seed), [Fraction(1), Fraction(3)]
    view = (lambda window: window[len(window) // 2]) if as_frame else (lambda window: window)
    for _ in range(5):
        shown = view(game.pull().window)
        for at, world in enumerate(worlds):
            weights[at] *= sum(r.chance for r in world.results if view(r.window) == shown)
    source, after = brute.mixed_world(worlds, [1, 3]).source, brute.mixed_world(worlds, weights)
    seen = game.to_frame() if as_frame else game
    assert asked(source, "P(machine is one)", seen=seen).value == weights[0] / sum(weights)
    expected = brute.mean(brute.chances_of(after.results, lambda r: r.prize))
    assert asked(source, "E(prize)", seen=seen).value == expected


@pytest.mark.parametrize("seed", SEEDS)
def test_simulation_agrees(seed):
    world = brute.random_world(seed)
    write = brute.Writer(world, seed)
    (a, _), (x, _) = write.event(1), write.number(0)
    for question in (f"P({a})", f"E({x})", f"Var(total({x}, 3))", f"P(mean({a}, 4) > 0.4)"):
        answer = sw.ask(world.source, question)
        trial = answer.simulate(2000, seed=seed)
        assert abs(trial.value - answer.value) <= 4.5 * trial.standard_error + 0.004, question
