"""The exact distribution of a player's balance."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Literal

import numpy as np

from slotwidget.analysis.ruin.forecast import forecast
from slotwidget.analysis.ruin.outlook import BAND_LEVELS
from slotwidget.analysis.strategy.plan import Bet, Plan, check_pulls
from slotwidget.analysis.strategy.rounds import Strategy
from slotwidget.catalog.mysteries import MachineLike
from slotwidget.common import budgets
from slotwidget.common.arrays import Array, whole_if_exact
from slotwidget.common.checks import choice, exact, items
from slotwidget.common.errors import SlotError
from slotwidget.common.formatting import decimal, upper_bound
from slotwidget.common.plots import add_legend, labelled_axes
from slotwidget.common.tables import html_table
from slotwidget.common.wording import counted
from slotwidget.machine.phrases import units_heading
from slotwidget.results.display import charts
from slotwidget.results.display.player_figures import LABELS, figure, plan_terms

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

_USUAL_HORIZON = 1000


def bankroll(
    machine: MachineLike,
    *,
    chips: int | None = None,
    pulls: int | None = None,
    goal: int | None = None,
    bet: Bet = 1,
    strategy: Strategy = None,
) -> Bankroll:
    """The exact outlook of a player, who is ruined once the next bet cannot be paid for.

    Args:
        machine: A `Machine`, a mystery, or a built-in machine's name, such as "classic".
        chips: The opening balance; the machine's own by default.
        pulls: When to stop. Without it, play goes on until ruin or the goal.
        goal: The player stops on reaching this balance.
        bet: A number, "bold", "kelly", or a function from the balance to a bet.
        strategy: None for pulls only, "best", or a function from a window to None,
            ("nudge", reels) or ("respin", reels).

    >>> round(sw.bankroll(sw.classic(), chips=50, pulls=1000).ruin, 4)
    0.3637
    """
    limit = None if pulls is None else check_pulls(pulls)
    return Bankroll(Plan(machine, chips, goal, bet, strategy), limit)


class Bankroll:
    """The distribution of the final balance. Its chances are floats, good to 1e-9.

    >>> outlook = sw.bankroll(sw.classic(), chips=2, pulls=2)
    >>> round(outlook.ruin, 3), round(outlook.mean, 2)
    (0.641, 3.98)
    """

    def __init__(
        self, plan: Plan | None = None, pulls: int | None = None, *_: object, **__: object
    ) -> None:
        if not isinstance(plan, Plan):
            raise SlotError(
                "A Bankroll is what bankroll() returns. Call that, with a small b: "
                "sw.bankroll(machine, chips=10, pulls=100)"
            )
        self._plan, self._pulls, self._outlook = plan, pulls, forecast(plan, pulls)

    @property
    def ruin(self) -> float:
        """The chance of running out of chips.

        >>> round(sw.bankroll(sw.classic()).ruin, 4)
        0.365
        """
        return self._outlook.ruin

    @property
    def success(self) -> float:
        """The chance of reaching the goal; 0 if there is none.

        >>> round(sw.bankroll(sw.classic(), goal=500).success, 4)
        0.635
        """
        return self._outlook.success

    @property
    def mean(self) -> float:
        """The expected final balance; infinite if it may grow for ever.

        >>> round(sw.bankroll(sw.classic(), pulls=1000).mean, 2)
        742.99
        """
        return self._outlook.mean

    @property
    def duration(self) -> float:
        """The expected number of pulls, which may be infinite.

        >>> round(sw.bankroll(sw.classic(jackpot=25)).duration)
        982
        """
        return self._outlook.duration

    @property
    def cut_off(self) -> float:
        """The total chance of the balances that were too unlikely to keep.

        >>> sw.bankroll(sw.classic(), pulls=1000).cut_off < 1e-12
        True
        """
        return self._outlook.cut_off

    @cached_property
    def distribution(self) -> Array:
        """The chance of each final balance, indexed by the balance.

        >>> sw.bankroll(sw.classic(), chips=2, pulls=2).distribution[:4].round(3).tolist()
        [0.641, 0.0, 0.222, 0.0]
        """
        balances = self._outlook.balances.values
        if balances[-1] > budgets.DISTRIBUTION_LENGTH:
            remedy = "to_frame() lists just those that can happen."
            raise budgets.too_large(f"the balances run up to {decimal(balances[-1], 0)}", remedy)
        chances = np.bincount(balances.astype(np.intp), self._outlook.balances.weights)
        chances.flags.writeable = False
        return chances

    def to_frame(self) -> pd.DataFrame:
        """The chance of each final balance that can happen.

        >>> sw.bankroll(sw.classic(), chips=2, pulls=2).to_frame().head(2).round(3)
                 chance
        balance
        0         0.641
        2         0.222
        """
        import pandas as pd

        balances, chances = self._outlook.balances.values, self._outlook.balances.weights
        possible = pd.Index(whole_if_exact(balances[chances > 0]), name="balance")
        return pd.DataFrame({"chance": chances[chances > 0]}, possible)

    def bands(
        self, quantiles: Sequence[float] = BAND_LEVELS, *, pulls: int | None = None
    ) -> pd.DataFrame:
        """Quantiles of the balance, with the chances of ruin and success, pull by pull.

        A long run is given at 1,000 evenly spaced pulls. An endless one needs `pulls`, or is
        followed for three times its expected length, up to 1,000.

        >>> sw.bankroll(sw.classic(), pulls=100).bands([0.5])[0.5].tolist()[-1]
        54
        """
        levels = items(quantiles, "The quantiles", 1000)
        for level in map(exact, levels):
            if level is None or not 0 < level < 1:
                raise SlotError("Each quantile must be a number between 0 and 1, such as 0.05.")
        if pulls is not None:
            last = check_pulls(pulls, "pulls")
        elif self._pulls is not None:
            last = self._pulls
        else:
            last = math.ceil(min(3 * self.duration, _USUAL_HORIZON))
        return charts.bands_frame(self._plan, self._outlook, last, levels)

    def plot(self, ax: Axes | None = None, *, kind: Literal["bands", "final"] = "bands") -> Axes:
        """The middle 50% and 90% of all players over time, or the final balances.

        >>> sw.bankroll(sw.classic(), chips=2, pulls=2).plot(kind="final").get_xlabel()
        'Chips at the end'
        """
        machine = self._plan.machine
        title, amount = f"{machine.name}: {plan_terms(self._plan)}", units_heading(machine)
        if choice(kind, ("bands", "final"), "kind of plot") == "bands":
            ax = labelled_axes(ax, title, "Pull", amount)
            charts.draw_bands(ax, self.bands())
            charts.scale_balances(ax, self._plan)
        elif self._outlook.escape:  # most of these players have no final balance
            ax = labelled_axes(ax, title, "", "Share of players")
            charts.draw_endings(ax, self._outlook)
            return ax
        else:
            ax = labelled_axes(ax, title, f"{amount} at the end", "Share of players")
            charts.draw_final(ax, self._plan, exact=self._outlook)
        add_legend(ax)
        return ax

    def __repr__(self) -> str:
        figures = ", ".join(f"{name.lower()} {value}" for name, value in self._figures())
        return f"<Bankroll on {self._plan.machine.name!r} ({self._terms}): {figures}>"

    def _repr_html_(self) -> str:
        rows = self._figures()
        if self.cut_off:
            rows.append(("Chance cut off", upper_bound(self.cut_off)))
        return html_table(f"{self._plan.machine.name}: {self._terms}", rows)

    @property
    def _terms(self) -> str:
        length = "no limit on pulls" if self._pulls is None else counted(self._pulls, "pull")
        return f"{plan_terms(self._plan)}, {length}"

    def _figures(self) -> list[tuple[str, str]]:
        """The label and the rounded value of each figure that is shown."""
        values = {"ruin": self.ruin}
        if self._plan.has_goal:
            values["success"] = self.success
        values |= {"mean": self.mean, "duration": self.duration}
        return [(LABELS[name], figure(name, value)) for name, value in values.items()]
