"""What becomes of a player's chips, exactly."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Literal

import numpy as np

from slotwidget.analysis import charts
from slotwidget.analysis.arrays import Array, TooLargeError
from slotwidget.analysis.for_ever import play_for_ever
from slotwidget.analysis.plan import MOST_PULLS, Bet, Plan
from slotwidget.analysis.rounds import Strategy
from slotwidget.analysis.to_goal import play_to_goal
from slotwidget.analysis.walks import MOST_WORK, Outcome, start_walk, walk_for
from slotwidget.common.checks import choice, exact, items, whole
from slotwidget.common.errors import SlotError
from slotwidget.common.plots import add_legend, labelled_axes
from slotwidget.common.tables import html_table
from slotwidget.common.wording import counted, decimal, percent
from slotwidget.machine.machine import Machine

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

_LONGEST_DISTRIBUTION = 50_000_000
_MOST_BAND_ROWS = 1000
_USUAL_HORIZON = 1000


def bankroll(
    machine: Machine,
    *,
    chips: int | None = None,
    pulls: int | None = None,
    goal: int | None = None,
    bet: Bet = 1,
    strategy: Strategy = None,
) -> Bankroll:
    """The exact fate of a player, who is ruined once the next bet cannot be paid for.

    Args:
        machine: What is played.
        chips: The opening balance; the machine's own by default.
        pulls: When to stop. Without it, play goes on until ruin or the goal.
        goal: The player stops on reaching this balance.
        bet: A number, "bold", "kelly", or a function from the balance to a bet.
        strategy: None for pulls only, "best", or a function from a window to None,
            ("nudge", reels) or ("respin", reels).
    """
    limit = None if pulls is None else whole(pulls, "The number of pulls", most=MOST_PULLS)
    return Bankroll(Plan(machine, chips, goal, bet, strategy), limit)


class Bankroll:
    """The distribution of the final balance. Its chances are floats, good to 1e-9."""

    def __init__(self, plan: Plan, pulls: int | None, most_work: float = MOST_WORK) -> None:
        if plan.system == "martingale":
            raise SlotError("A martingale depends on past results as well. Use simulate() for it.")
        if plan.is_bottomless:
            raise SlotError("bankroll() needs a whole number of chips. simulate() takes math.inf.")
        self._plan, self._pulls = plan, pulls
        if pulls is None:
            self._outcome = _endless(plan)
        else:
            self._outcome = walk_for(plan, pulls, most_work).outcome()

    @property
    def ruin(self) -> float:
        """The chance of running out of chips."""
        return min(max(float(self._outcome.ruin), 0.0), 1.0)

    @property
    def success(self) -> float:
        """The chance of reaching the goal; 0 if there is none."""
        return min(max(float(self._outcome.success), 0.0), 1.0)

    @property
    def mean(self) -> float:
        """The expected final balance; infinite if it may grow for ever."""
        outcome = self._outcome
        return math.inf if outcome.escape else float((outcome.balances * outcome.chances).sum())

    @property
    def duration(self) -> float:
        """The expected number of pulls, which may be infinite."""
        return self._outcome.duration

    @property
    def cut_off(self) -> float:
        """The total chance of the balances that were too unlikely to keep."""
        return self._outcome.cut_off

    @cached_property
    def distribution(self) -> Array:
        """The chance of each final balance, indexed by the balance."""
        balances = self._outcome.balances
        if balances[-1] > _LONGEST_DISTRIBUTION:
            remedy = "to_frame() lists just those that can happen."
            raise TooLargeError(f"the balances run up to {balances[-1]:,.0f}", remedy)
        chances = np.bincount(balances.astype(np.intp), self._outcome.chances)
        chances.flags.writeable = False
        return chances

    def to_frame(self) -> pd.DataFrame:
        """The chance of each final balance that can happen."""
        import pandas as pd

        outcome, possible = self._outcome, self._outcome.chances > 0
        balances = pd.Index(outcome.balances[possible].astype(np.int64), name="balance")
        return pd.DataFrame({"chance": outcome.chances[possible]}, balances)

    def bands(
        self, quantiles: Sequence[float] = charts.BAND_LEVELS, *, pulls: int | None = None
    ) -> pd.DataFrame:
        """Quantiles of the balance, with the chances of ruin and success, pull by pull.

        A long run is given at 1,000 evenly spaced pulls. An endless one needs `pulls`, or is
        followed for three times its expected length, up to 1,000.
        """
        import pandas as pd

        levels = items(quantiles, "The quantiles", 1000)
        if not all((level := exact(each)) is not None and 0 < level < 1 for each in levels):
            raise SlotError("Each quantile must be a number between 0 and 1, such as 0.05.")
        last = self._horizon if pulls is None else whole(pulls, "pulls", most=MOST_PULLS)
        if last != self._pulls:
            walk_for(self._plan, last)  # refuses what is too large
        times = np.linspace(0, last, min(last, _MOST_BAND_ROWS) + 1).round().astype(np.int64)
        rows = [
            [*now.quantiles(levels).astype(np.int64), now.ruin, now.success]
            for now in self._outcomes_at(times.tolist())
        ]
        return pd.DataFrame(rows, pd.Index(times, name="pull"), [*levels, "ruin", "success"])

    def plot(self, ax: Axes | None = None, *, kind: Literal["bands", "final"] = "bands") -> Axes:
        """The middle 50% and 90% of all players over time, or the final balances."""
        machine = self._plan.machine
        title, amount = f"{machine.name}: {self._plan.description}", machine._units_heading
        if choice(kind, ("bands", "final"), "kind of plot") == "bands":
            ax = labelled_axes(ax, title, "Pull", amount)
            charts.draw_bands(ax, self.bands())
        else:
            ax = labelled_axes(ax, title, f"{amount} at the end", "Share of players")
            charts.draw_final(ax, self._plan.chips, exact=self._outcome)
        add_legend(ax)
        return ax

    def __repr__(self) -> str:
        figures = ", ".join(f"{name.lower()} {value}" for name, value in self._figures())
        return f"<Bankroll on {self._plan.machine.name!r} ({self._terms}): {figures}>"

    def _repr_html_(self) -> str:
        rows = self._figures()
        if self.cut_off:
            bound = max(math.ceil(math.log10(self.cut_off)), -10)
            rows.append(("Chance cut off", f"under 1e{bound}"))
        return html_table(f"{self._plan.machine.name}: {self._terms}", rows)

    @property
    def _terms(self) -> str:
        length = "no limit on pulls" if self._pulls is None else counted(self._pulls, "pull")
        return f"{self._plan.description}, {length}"

    @property
    def _horizon(self) -> int:
        return (
            math.ceil(min(3 * self.duration, _USUAL_HORIZON))
            if self._pulls is None
            else self._pulls
        )

    def _outcomes_at(self, times: Iterable[int]) -> Iterator[Outcome]:
        walk = start_walk(self._plan)
        for time in times:
            walk.advance(time)
            yield walk.outcome()

    def _figures(self) -> list[tuple[str, str]]:
        def amount(number: float) -> str:
            return "infinite" if number == math.inf else decimal(number)

        goal = [("Reached the goal", percent(round(self.success, 10), 2))] * self._plan.has_goal
        return [
            ("Ruined", percent(round(self.ruin, 10), 2)),
            *goal,
            ("Mean balance", amount(self.mean)),
            ("Mean pulls", amount(self.duration)),
        ]


def _endless(plan: Plan) -> Outcome:
    if not plan.has_goal and not plan.fixed_bet:
        raise SlotError("A bet that changes needs an end. Give pulls= or goal=.")
    walk = start_walk(plan)
    if not walk.playing:
        return walk.outcome()
    if not plan.rounds.net.any():  # every round hands back just what it cost
        return Outcome(np.array([float(plan.chips)]), np.ones(1), 0.0, 0.0, math.inf)
    return play_to_goal(plan) if plan.has_goal else play_for_ever(plan)
