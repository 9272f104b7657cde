"""Many seeded players, and their results beside the exact ones."""

from __future__ import annotations

import math
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple

import numpy as np

from slotwidget.analysis import charts
from slotwidget.analysis.arrays import EXACT_IN_FLOAT, Array, TooLargeError
from slotwidget.analysis.bankroll import Bankroll
from slotwidget.analysis.crowd import Crowd
from slotwidget.analysis.odds import odds
from slotwidget.analysis.plan import MOST_PULLS, Bet, Plan
from slotwidget.analysis.rounds import Strategy
from slotwidget.common.checks import choice, flag, whole
from slotwidget.common.draws import seed_in_use
from slotwidget.common.plots import add_legend, labelled_axes
from slotwidget.common.progress import progress_bar
from slotwidget.common.tables import html_table
from slotwidget.common.wording import counted, decimal, percent
from slotwidget.machine.machine import Machine

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

MOST_PLAYERS = 10_000_000
_WORK_FOR_COMPARISON = 1.5e9
_LABELS = {
    "rtp": "Return",
    "ruin": "Ruined",
    "success": "Reached the goal",
    "mean": "Mean balance",
    "gain": "Mean gain",
    "duration": "Mean pulls",
}


def simulate(
    machine: Machine,
    *,
    pulls: int,
    players: int = 1,
    chips: float | None = None,
    goal: int | None = None,
    bet: Bet = 1,
    strategy: Strategy = None,
    seed: int | None = None,
    progress: bool = True,
) -> Simulation:
    """Let many players play, each until ruin, the goal or the last pull.

    The arguments are those of `bankroll`, and also:

    Args:
        players: How many play.
        chips: May be math.inf, which never runs out.
        bet: May be "martingale": double after a loss, as far as the table and the balance allow.
        seed: Repeats the run, under one version of NumPy.
        progress: Whether a long run shows a progress bar.
    """
    plan = Plan(machine, chips, goal, bet, strategy)
    pulls = whole(pulls, "The number of pulls", most=MOST_PULLS)
    players = whole(players, "The number of players", 1, MOST_PLAYERS)
    seed = seed_in_use(seed)
    crowd = Crowd(plan, players, pulls, np.random.default_rng(seed))
    with progress_bar(players * pulls, "pulls", shown=flag(progress, "progress")) as advance:
        crowd.play(advance)
    return Simulation(plan, crowd, seed)


class _Estimate(NamedTuple):
    estimate: float
    standard_error: float
    exact: float


class Simulation:
    """What happened to each player. `to_frame()` sets the estimates beside the exact values."""

    def __init__(self, plan: Plan, crowd: Crowd, seed: int) -> None:
        self._plan, self._crowd, self._seed = plan, crowd, seed
        self._pulls = int(crowd.times[-1])

    @property
    def seed(self) -> int:
        """The seed in use."""
        return self._seed

    @cached_property
    def gain(self) -> Array:
        """Each player's final balance less the opening one."""
        return _whole_if_exact(self._crowd.gain)

    @cached_property
    def final(self) -> Array:
        """Each player's final balance."""
        return _whole_if_exact(self._plan.chips + self._crowd.gain)

    @property
    def pulls_made(self) -> Array:
        """How many pulls each player made."""
        return self._crowd.pulls_made

    @property
    def ruin(self) -> float:
        """The share of players who ran out of chips."""
        return float(self._ruined.mean())

    @property
    def success(self) -> float:
        """The share of players who reached the goal."""
        return float(self._reached.mean())

    @property
    def mean(self) -> float:
        """The mean final balance."""
        return self._plan.chips + float(self._crowd.gain.mean())

    @property
    def duration(self) -> float:
        """The mean number of pulls."""
        return float(self.pulls_made.mean())

    @property
    def rtp(self) -> float:
        """All chips won over all chips spent."""
        spent = self._crowd.spent.sum()
        return float(1 + self._crowd.net.sum() / spent) if spent else math.nan

    def to_frame(self) -> pd.DataFrame:
        """Each estimate with its standard error and, where one can be had, the exact value."""
        import pandas as pd

        return pd.DataFrame(list(self._estimates.values()), list(self._estimates))

    def plot(
        self, ax: Axes | None = None, *, kind: Literal["paths", "return", "final"] = "paths"
    ) -> Axes:
        """Some players' paths, the running return of all, or the final balances."""
        plan, crowd = self._plan, self._crowd
        title = f"{plan.machine.name}: {plan.description}"
        amount = "Gain" if plan.is_bottomless else plan.machine._units_heading
        match choice(kind, ("paths", "return", "final"), "kind of plot"):
            case "paths":
                ax = labelled_axes(ax, title, "Pull", amount)
                if self._exact:
                    charts.draw_bands(ax, self._exact.bands())
                charts.draw_paths(ax, crowd.times, self._paths)
            case "return":
                ax = labelled_axes(
                    ax, title, "Pulls by each player (log scale)", "Return so far, %"
                )
                charts.draw_return(ax, crowd.times, crowd.spent, crowd.net, self._exact_rtp)
            case _:
                ax = labelled_axes(ax, title, f"{amount} at the end", "Share of players")
                sample = self.gain if plan.is_bottomless else self.final
                exact = self._exact._outcome if self._exact else None
                charts.draw_final(ax, self._paths[0, 0], sample, exact)
        add_legend(ax)
        return ax

    def __repr__(self) -> str:
        figures = f"return {_in_words('rtp', self.rtp)}, ruined {percent(self.ruin, 2)}"
        return f"<Simulation on {self._plan.machine.name!r} ({self._terms}): {figures}>"

    def _repr_html_(self) -> str:
        header, *rows = self._sheet()
        return html_table(f"{self._plan.machine.name}: {self._terms}", rows, header)

    def _sheet(self) -> list[tuple[str, ...]]:
        """The estimates in words, header first."""
        return [("", "Simulated", "Standard error", "Exact")] + [
            (_LABELS[name], *(_in_words(name, number) for number in estimate))
            for name, estimate in self._estimates.items()
        ]

    @property
    def _terms(self) -> str:
        size = f"{counted(len(self.pulls_made), 'player')} × {counted(self._pulls, 'pull')}"
        return f"{size}, {self._plan.description}"

    @property
    def _paths(self) -> Array:
        return self._crowd.paths + (0 if self._plan.is_bottomless else self._plan.chips)

    @property
    def _reached(self) -> Array:
        return self._plan.reached(self.final)

    @cached_property
    def _ruined(self) -> Array:
        if self._plan.is_bottomless:
            return np.zeros(len(self.final), bool)
        return np.asarray((self._plan.bets(self.final.astype(np.float64)) == 0) & ~self._reached)

    @cached_property
    def _exact(self) -> Bankroll | None:
        if not self._plan.is_bottomless and self._plan.system != "martingale":
            with suppress(TooLargeError):
                return Bankroll(self._plan, self._pulls, _WORK_FOR_COMPARISON)
        return None

    @cached_property
    def _exact_rtp(self) -> float:
        plan, exact = self._plan, self._exact
        with suppress(TooLargeError):
            # No way of betting or stopping changes what a chip is expected to bring back.
            if plan.strategy is None:
                return float(odds(plan.machine).rtp)
            if plan.is_bottomless or not plan.rounds.has_follow_ups:
                return float(plan.rounds.rtp)
        if exact and exact._outcome.spent:
            return 1 + (exact.mean - plan.chips) / exact._outcome.spent
        return math.nan

    @cached_property
    def _estimates(self) -> dict[str, _Estimate]:
        plan = self._plan
        estimates = {"rtp": _Estimate(self.rtp, self._rtp_error(), self._exact_rtp)}
        if plan.is_bottomless:
            expected = math.nan
            with suppress(TooLargeError):
                expected = (plan.fixed_bet or math.nan) * self._pulls * float(plan.rounds.drift)
            return estimates | {"gain": _mean_of(self.gain, expected)}
        samples = {"ruin": self._ruined}
        if plan.has_goal:
            samples["success"] = self._reached
        samples |= {"mean": self.final, "duration": self.pulls_made}
        return estimates | {
            name: _mean_of(sample, getattr(self._exact, name, math.nan))
            for name, sample in samples.items()
        }

    def _rtp_error(self) -> float:
        """Each stretch of play misses its expected return by an amount uncorrelated with others."""
        crowd, edge = self._crowd, self.rtp - 1
        if crowd.stretches < 2:
            return math.nan
        squares = max(float(crowd.moments @ [1, -2 * edge, edge**2]), 0)
        unbiased = squares * crowd.stretches / (crowd.stretches - 1)
        return math.sqrt(unbiased) / float(crowd.spent.sum())


def _whole_if_exact(amounts: Array) -> Array:
    return amounts.astype(np.int64) if np.abs(amounts).max() < EXACT_IN_FLOAT else amounts


def _mean_of(sample: Array, exact: float) -> _Estimate:
    error = float(sample.std(ddof=1)) / math.sqrt(len(sample)) if len(sample) > 1 else math.nan
    return _Estimate(float(sample.mean()), error, exact)


def _in_words(name: str, number: float) -> str:
    if math.isnan(number):
        return "–"
    if name in ("rtp", "ruin", "success"):
        return percent(round(number, 10), 2)
    return f"{number:.3g}" if abs(number) >= 1e12 else decimal(number)
