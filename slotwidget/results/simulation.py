"""Many seeded players, and their results beside the exact ones."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from slotwidget.analysis.simulated.estimates import Sample
from slotwidget.analysis.simulated.players import Players
from slotwidget.analysis.strategy.plan import Bet, Plan, check_pulls
from slotwidget.analysis.strategy.rounds import Strategy
from slotwidget.catalog.mysteries import MachineLike
from slotwidget.common import budgets
from slotwidget.common.arrays import Array
from slotwidget.common.checks import choice, flag, whole
from slotwidget.common.draws import seed_in_use
from slotwidget.common.errors import SlotError, warn
from slotwidget.common.plots import add_legend, labelled_axes
from slotwidget.common.progress import progress_bar
from slotwidget.common.tables import html_table
from slotwidget.machine.phrases import units_heading
from slotwidget.results.display import charts
from slotwidget.results.display.player_figures import (
    BET_CAP,
    ESTIMATES_HEADER,
    estimate_rows,
    figure,
    played_terms,
    sample_terms,
)

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


def simulate(
    machine: MachineLike,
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
        seed: Repeats the run, under one version of slotwidget and of NumPy.
        progress: Whether a long run shows a progress bar.

    >>> run = sw.simulate(sw.classic(), pulls=1000, players=10_000, seed=1)
    >>> round(run.ruin, 1)
    0.4
    """
    plan = Plan(machine, chips, goal, bet, strategy)
    pulls = check_pulls(pulls)
    players = whole(players, "The number of players", 1, budgets.PLAYERS)
    seed = seed_in_use(seed)
    simulated = Players(plan, players, pulls, seed)
    with progress_bar(players * pulls, "pulls", shown=flag(progress, "progress")) as advance:
        for done in simulated.play():
            advance(done)
    if simulated.capped:
        warn(
            f"Some bets were capped at {BET_CAP}, so those balances grew more slowly from then on. "
            "Ask for fewer pulls to stay below the cap."
        )
    return Simulation(Sample(simulated), seed)


class Simulation:
    """The results of each player. `to_frame()` sets the estimates beside the exact values.

    >>> run = sw.simulate(sw.classic(), chips=20, pulls=50, players=4, seed=1)
    >>> len(run.final)
    4
    """

    def __init__(
        self, sample: Sample | None = None, seed: int = 0, *_: object, **__: object
    ) -> None:
        if not isinstance(sample, Sample):
            raise SlotError(
                "A Simulation is what simulate() returns. Call that, with a small s: "
                "sw.simulate(machine, pulls=100, players=1000)"
            )
        self._sample, self._plan, self._seed = sample, sample.plan, seed

    @property
    def seed(self) -> int:
        """The seed in use.

        >>> sw.simulate(sw.classic(), pulls=10, seed=7).seed
        7
        """
        return self._seed

    @property
    def gain(self) -> Array:
        """Each player's final balance less the opening one.

        >>> run = sw.simulate(sw.classic(), chips=20, pulls=50, players=4, seed=1)
        >>> run.gain.tolist()
        [-3, -9, -17, -20]
        """
        return self._sample.gain

    @property
    def final(self) -> Array:
        """Each player's final balance.

        >>> run = sw.simulate(sw.classic(), chips=20, pulls=50, players=4, seed=1)
        >>> run.final.tolist()
        [17, 11, 3, 0]
        """
        return self._sample.final

    @property
    def pulls_made(self) -> Array:
        """How many pulls each player made.

        >>> run = sw.simulate(sw.classic(), chips=20, pulls=50, players=4, seed=1)
        >>> run.pulls_made.tolist()
        [50, 50, 50, 39]
        """
        return self._sample.players.pulls_made

    @property
    def ruin(self) -> float:
        """The share of players who ran out of chips.

        >>> run = sw.simulate(sw.classic(), chips=20, pulls=50, players=4, seed=1)
        >>> run.ruin
        0.25
        """
        return float(self._sample.ruined.mean())

    @property
    def success(self) -> float:
        """The share of players who reached the goal.

        >>> run = sw.simulate(sw.classic(), goal=500, pulls=9999, players=9999, seed=1)
        >>> round(run.success, 1)
        0.6
        """
        return float(self._sample.reached.mean())

    @property
    def mean(self) -> float:
        """The mean final balance.

        >>> run = sw.simulate(sw.classic(), chips=20, pulls=50, players=4, seed=1)
        >>> run.mean
        7.75
        """
        return self._plan.chips + float(self._sample.players.gain.mean())

    @property
    def duration(self) -> float:
        """The mean number of pulls.

        >>> run = sw.simulate(sw.classic(), chips=20, pulls=50, players=4, seed=1)
        >>> run.duration
        47.25
        """
        return float(self.pulls_made.mean())

    @property
    def rtp(self) -> float:
        """All chips won over all chips spent.

        >>> round(sw.simulate(sw.classic(), chips=10**8, pulls=10**8, seed=1).rtp, 1)
        2.0
        """
        return self._sample.rtp

    def to_frame(self) -> pd.DataFrame:
        """Each estimate with its standard error and, where one can be had, the exact value.

        >>> run = sw.simulate(sw.classic(), chips=20, pulls=50, players=4, seed=1)
        >>> list(run.to_frame())
        ['estimate', 'standard_error', 'exact']
        """
        import pandas as pd

        return pd.DataFrame(list(self._sample.estimates.values()), list(self._sample.estimates))

    def plot(
        self, ax: Axes | None = None, *, kind: Literal["paths", "return", "final"] = "paths"
    ) -> Axes:
        """Some players' paths, the running return of all, or the final balances.

        >>> run = sw.simulate(sw.classic(), chips=20, pulls=50, players=4, seed=1)
        >>> run.plot(kind="return").get_ylabel()
        'Return so far, %'
        """
        plan, sample, players = self._plan, self._sample, self._sample.players
        title = f"{plan.machine.name}: {played_terms(sample)}"
        amount = "Gain" if plan.has_endless_chips else units_heading(plan.machine)
        match choice(kind, ("paths", "return", "final"), "kind of plot"):
            case "paths":
                ax = labelled_axes(ax, title, "Pull", amount)
                if sample.exact:
                    charts.draw_bands(ax, charts.bands_frame(plan, sample.exact, sample.pulls))
                charts.draw_paths(ax, players.times, sample.paths)
                charts.scale_balances(ax, plan)
            case "return":
                across = "Pulls by each player (log scale)"
                ax = labelled_axes(ax, title, across, "Return so far, %")
                charts.draw_return(ax, players.times, players.spent, players.net, sample.exact_rtp)
            case _:
                ax = labelled_axes(ax, title, f"{amount} at the end", "Share of players")
                ends = self.gain if plan.has_endless_chips else self.final
                charts.draw_final(ax, plan, ends, sample.exact)
        add_legend(ax)
        return ax

    def __repr__(self) -> str:
        figures = f"return {figure('rtp', self.rtp)}, ruined {figure('ruin', self.ruin)}"
        terms = sample_terms(self._sample)
        return f"<Simulation on {self._plan.machine.name!r} ({terms}): {figures}>"

    def _repr_html_(self) -> str:
        title = f"{self._plan.machine.name}: {sample_terms(self._sample)}"
        return html_table(title, estimate_rows(self._sample), ESTIMATES_HEADER)
