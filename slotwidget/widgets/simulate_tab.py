"""The Simulate tab: many players on the machine in play, against the theory."""

from __future__ import annotations

from typing import Any

import numpy as np

from slotwidget.analysis.arrays import Array
from slotwidget.analysis.charts import histogram
from slotwidget.analysis.odds import odds
from slotwidget.analysis.simulation import Simulation, simulate
from slotwidget.common.checks import choice, typed_whole, whole
from slotwidget.common.draws import draw_below
from slotwidget.common.errors import SlotError, about_option
from slotwidget.machine.machine import Machine
from slotwidget.play.game import Game
from slotwidget.widgets.bands import BAND_EDGES
from slotwidget.widgets.bridge import Json

_MOST = {"players": 100_000, "pulls": 10_000}
_MOST_IN_ALL = 20_000_000
_USUAL_PULLS = (200, 100, 50, 20)
_PATHS = 20
_STRATEGIES = {
    "plain": "Pulls only",
    "best": "Best nudge or respin",
    "martingale": "Martingale: double after a loss",
    "kelly": "Kelly bets",
    "bold": "Bold play, to double up",
}


def strategies(machine: Machine) -> Json:
    """The ways to play that this machine allows, with their labels."""
    return {key: text for key, text in _STRATEGIES.items() if key != "best" or machine._follow_ups}


def suggested_pulls(machine: Machine, chips: int) -> int:
    """A run that ends before the average player is broke, so that the balances still differ."""
    try:
        loss = odds(machine).house_edge * machine.stake
    except SlotError:
        return _USUAL_PULLS[0]
    return next((pulls for pulls in _USUAL_PULLS if pulls * loss < chips), _USUAL_PULLS[-1])


def simulation_sheet(game: Game, request: Json) -> Json:
    """Run a simulation from the game's opening balance. A bad field comes back in `errors`."""
    try:
        terms = _terms(game, request)
        # Each run is new, yet a class that shares a seed sees the same series of runs.
        seed = 1 + draw_below(10**9, game.seed, "simulation", request.get("run"))
        with about_option("strategy"):
            result = simulate(game.machine, **terms, seed=seed, progress=False)
    except SlotError as error:
        return {"errors": {error._option: str(error)}}
    exact = result._exact
    edges, seen, expected = histogram(
        terms["chips"], result.final, exact._outcome if exact else None
    )
    return {
        "terms": result._terms + ", as advertised" * bool(game._mystery),
        "table": result._sheet(),
        "pulls": result._crowd.times.tolist(),
        "paths": result._paths.T[:_PATHS].tolist(),
        "bands": _bands(result),
        "bins": edges.tolist(),
        "seen": _in_percent(seen),
        "expected": _in_percent(expected),
    }


def _terms(game: Game, request: Json) -> dict[str, Any]:
    terms: dict[str, Any] = {"chips": game._opening.chips}
    for name, most in _MOST.items():
        with about_option(name):
            terms[name] = whole(typed_whole(request.get(name)), f"The number of {name}", 1, most)
    with about_option("players"):
        if terms["players"] * terms["pulls"] > _MOST_IN_ALL:
            raise SlotError(
                f"Players × pulls can be at most {_MOST_IN_ALL:,}; sw.simulate takes more."
            )
    with about_option("bet"):
        terms["bet"] = whole(typed_whole(request.get("bet", 1)), "The bet", 1)
    with about_option("strategy"):
        strategy = choice(request.get("strategy"), _STRATEGIES, "strategy")
    if strategy == "best":
        terms["strategy"] = "best"
    elif strategy != "plain":
        terms["bet"] = strategy
    return terms | ({"goal": max(2 * terms["chips"], 1)} if strategy == "bold" else {})


def _bands(result: Simulation) -> Json | None:
    if not result._exact:
        return None
    times = result._crowd.times.tolist()
    edges = [outcome.quantiles(BAND_EDGES) for outcome in result._exact._outcomes_at(times)]
    return {"pulls": times, "edges": np.transpose(edges).tolist()}


def _in_percent(shares: Array | None) -> list[float] | None:
    return None if shares is None else list((100 * shares).round(3).tolist())
