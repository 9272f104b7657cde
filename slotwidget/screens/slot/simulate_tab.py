"""The Simulate tab: many players on the machine in play, against the theory."""

import time
from collections.abc import Iterator
from itertools import accumulate
from typing import cast

import numpy as np

from slotwidget.analysis.ruin.finite_horizon import bands_of
from slotwidget.analysis.ruin.outlook import Outlook
from slotwidget.analysis.simulated.estimates import Sample
from slotwidget.analysis.simulated.players import Players
from slotwidget.analysis.strategy.plan import Bet, Plan
from slotwidget.common.arrays import Array
from slotwidget.common.budgets import TooLargeError
from slotwidget.common.checks import LARGEST, choice, typed_whole, whole
from slotwidget.common.draws import draw_below
from slotwidget.common.errors import SlotError, about_option
from slotwidget.machine.follow_ups import offered
from slotwidget.machine.machine import Machine, is_free
from slotwidget.play.state import GameState
from slotwidget.results.display.charts import histogram, needs_log_bins, needs_log_scale
from slotwidget.results.display.player_figures import ESTIMATES_HEADER, estimate_rows, sample_terms
from slotwidget.results.odds import odds
from slotwidget.screens.slot.bands import BAND_EDGES
from slotwidget.screens.slot.protocol import Bands, Progress, Run

_MOST_PLAYERS, _MOST_PULLS = 100_000, 10_000
_MOST_IN_ALL = 20_000_000
_USUAL_PULLS = (200, 100, 50, 20)
_PATHS = 20
_SECONDS_IN_A_SLICE = 0.15
_FIXED_BETS = ("plain", "best")
_STRATEGIES = {
    "plain": "Pulls only",
    "best": "Best nudge or respin",
    "martingale": "Martingale: double after a loss",
    "kelly": "Kelly bets",
    "bold": "Bold play, to double up",
}


def strategies(machine: Machine) -> dict[str, str]:
    """The ways to play that this machine allows, with their labels."""
    if is_free(machine):
        return {}
    return {key: text for key, text in _STRATEGIES.items() if key != "best" or offered(machine)}


def suggested_pulls(machine: Machine, chips: int) -> int:
    """A run that ends before the average player is broke, so that the balances still differ."""
    if is_free(machine):
        return _USUAL_PULLS[0]
    try:
        loss = odds(machine).house_edge * machine.stake
    except TooLargeError:
        return _USUAL_PULLS[0]
    return next((pulls for pulls in _USUAL_PULLS if pulls * loss < chips), _USUAL_PULLS[-1])


def start_simulation(
    game: GameState, players: str, pulls: str, strategy: str, bet: str, run: int
) -> Iterator[Progress]:
    """A simulation from the game's opening balance, in slices, so that it can be stopped."""
    # Each run is new, yet a class that shares a seed sees the same series of runs.
    seed = 1 + draw_below(10**9, game.seed, "simulation", run)
    player_count, pull_count = _size(players, pulls)
    fixed_bet = _number("bet", bet, "The bet") if strategy in _FIXED_BETS else 1
    with about_option("strategy"):
        crowd = Players(_plan(game, strategy, fixed_bet), player_count, pull_count, seed)
    return _slices(game, crowd, player_count * pull_count)


def _slices(game: GameState, crowd: Players, pulls: int) -> Iterator[Progress]:
    since = time.monotonic()
    for done in accumulate(crowd.play()):
        if time.monotonic() - since > _SECONDS_IN_A_SLICE:
            yield {"done": done / pulls, "run": None}
            since = time.monotonic()
    yield {"done": 1.0, "run": _results(game, crowd)}


def _results(game: GameState, crowd: Players) -> Run:
    sample, times = Sample(crowd), crowd.times.tolist()
    paths = sample.paths.T[:_PATHS]
    log_paths = needs_log_scale(sample.plan, paths.max())
    log_bins = needs_log_bins(sample.plan, sample.final, sample.exact)
    edges, seen, expected = histogram(game.opening.chips, sample.final, sample.exact, log=log_bins)
    terms = sample_terms(sample)
    return {
        "terms": f"{terms}, as advertised" if game.mystery else terms,
        "table": [ESTIMATES_HEADER, *estimate_rows(sample)],
        "pulls": times,
        "paths": _scaled(paths, log_paths),
        "bands": _bands(sample.plan, sample.exact, times, log_paths) if sample.exact else None,
        "logPaths": log_paths,
        "logBins": log_bins,
        "bins": (np.log10(edges) if log_bins else edges).tolist(),
        "seen": _in_percent(seen),
        "expected": _in_percent(expected),
    }


def _number(field: str, typed: str, what: str, most: int = LARGEST) -> int:
    with about_option(field):
        return whole(typed_whole(typed), what, 1, most)


def _size(typed_players: str, typed_pulls: str) -> tuple[int, int]:
    players = _number("players", typed_players, "The number of players", _MOST_PLAYERS)
    pulls = _number("pulls", typed_pulls, "The number of pulls", _MOST_PULLS)
    if players * pulls > _MOST_IN_ALL:
        with about_option("players"):
            raise SlotError(
                f"Players × pulls can be at most {_MOST_IN_ALL:,}; sw.simulate takes more."
            )
    return players, pulls


def _plan(game: GameState, strategy: str, bet: int) -> Plan:
    machine, chips = game.machine, game.opening.chips
    strategy = choice(strategy, _STRATEGIES, "strategy")
    if strategy in _FIXED_BETS:
        return Plan(machine, chips, None, bet, "best" if strategy == "best" else None)
    goal = max(2 * chips, 1) if strategy == "bold" else None
    return Plan(machine, chips, goal, cast(Bet, strategy))


def _scaled(balances: Array, log: bool) -> list[list[float]]:
    return list((np.log10(np.maximum(balances, 1)) if log else balances).tolist())


def _bands(plan: Plan, known: Outlook, times: list[int], log: bool) -> Bands:
    edges = bands_of(plan, known, times, BAND_EDGES).T[: len(BAND_EDGES)]
    return {"pulls": times, "edges": _scaled(edges, log)}


def _in_percent(shares: Array | None) -> list[float] | None:
    return None if shares is None else list((100 * shares).round(3).tolist())
