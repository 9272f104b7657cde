"""Plots of exact and simulated results, made to be laid over each other."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

import numpy as np

from slotwidget.analysis.ruin.finite_horizon import bands_of
from slotwidget.analysis.ruin.outlook import BAND_LEVELS, Outlook
from slotwidget.analysis.strategy.plan import Plan
from slotwidget.common.arrays import EXACT_IN_FLOAT, Array, whole_if_exact
from slotwidget.common.formatting import percent
from slotwidget.common.plots import LUCK, THEORY
from slotwidget.common.wording import counted

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

_BINS = 40
_WIDE_WITH_A_FIXED_BET, _WIDE_WITH_A_CHANGING_BET = 10_000, 100  # times the opening balance
_MOST_BARS = 24
_MOST_BAND_ROWS = 1000


def draw_prizes(ax: Axes, distribution: Mapping[int, Fraction]) -> None:
    """The chance of each prize on a log scale: as bars or, if there are many, as dots."""
    prizes, chances = list(distribution), [float(chance) for chance in distribution.values()]
    if len(prizes) <= _MOST_BARS:
        bars = ax.bar([f"{prize:,}" for prize in prizes], chances, color=THEORY)
        ax.bar_label(bars, [percent(chance) for chance in chances], padding=2, fontsize=9)
    else:
        ax.plot(prizes, chances, ".", color=THEORY, markersize=4)
        ax.set_xscale("symlog")
        ax.set_xlim(left=-0.5)
    ax.set_yscale("log")
    ax.set_ylim(min(chances) / 2, 2)


def bands_frame(
    plan: Plan, known: Outlook, last: int, levels: Sequence[float] = BAND_LEVELS
) -> pd.DataFrame:
    """The balance's quantiles, and the chances of ruin and success, from pull 0 to `last`."""
    import pandas as pd

    times = np.linspace(0, last, min(last, _MOST_BAND_ROWS) + 1).round().astype(np.int64)
    *quantiles, ruin, success = bands_of(plan, known, times.tolist(), levels).T
    columns = [whole_if_exact(balances) for balances in quantiles] + [ruin, success]
    frame = pd.DataFrame(dict(enumerate(columns)), pd.Index(times, name="pull"))
    return frame.set_axis([*levels, "ruin", "success"], axis="columns")


def draw_bands(ax: Axes, bands: pd.DataFrame) -> None:
    """The exact middle 90% and 50% of all players, and their median."""
    lowest, low, median, high, highest = bands.to_numpy(np.float64).T[:5]
    for edges, alpha, share in (((lowest, highest), 0.13, 90), ((low, high), 0.25, 50)):
        label = f"middle {share}%, exact"
        ax.fill_between(bands.index, *edges, color=THEORY, alpha=alpha, linewidth=0, label=label)
    ax.plot(bands.index, median, color=THEORY, linewidth=1.5, label="median, exact")
    ax.margins(x=0)


def draw_paths(ax: Axes, times: Array, paths: Array) -> None:
    """A line for each column of `paths`."""
    width = 0.8 if paths.shape[1] > 1 else 1.5
    lines = ax.plot(times, paths, color=LUCK, linewidth=width, alpha=0.6)
    lines[0].set_label(counted(len(lines), "simulated player"))


def needs_log_scale(plan: Plan, highest: float) -> bool:
    """Whether balances that reach so high would be squashed flat on a plain scale."""
    if plan.has_endless_chips or not plan.chips:
        return False
    spread = _WIDE_WITH_A_FIXED_BET if plan.fixed_bet else _WIDE_WITH_A_CHANGING_BET
    return bool(highest > spread * plan.chips or plan.compounds)


def scale_balances(ax: Axes, plan: Plan) -> None:
    """Put the balances that have been drawn on a log scale, if they need one."""
    if needs_log_scale(plan, ax.dataLim.ymax):
        if ax.dataLim.ymin > 0:
            ax.set_yscale("log")
        else:  # plain below 1, so that ruin has a place
            ax.set_yscale("symlog", linthresh=1)
            ax.set_ylim(0, 2 * ax.dataLim.ymax)
        ax.set_ylabel(f"{ax.get_ylabel()} (log scale)")


def draw_return(ax: Axes, times: Array, spent: Array, net: Array, exact: float) -> None:
    """The running return, from what was spent and gained up to each time since the one before."""
    spent, net = np.cumsum(spent), np.cumsum(net)
    begun = spent > 0
    ax.plot(times[begun], 100 * (1 + net[begun] / spent[begun]), color=LUCK, label="simulated")
    if not math.isnan(exact):
        ax.axhline(100 * exact, color=THEORY, linestyle="--", label=f"exact, {percent(exact)}")
    if begun.any():
        ax.set_xscale("log")


def histogram(
    start: float, sample: Array | None, exact: Outlook | None, *, log: bool = False
) -> tuple[Array, Array | None, Array | None]:
    """Bins of whole balances, and the share of the sample and of all players in each.

    They span the opening balance, `start`. The rare extremes are counted in the end bins,
    so that they do not squash the picture. With `log` the edges are above 0 and grow by a factor,
    and the first bin holds any balances of 0.
    """
    low, high = _span(start, sample, exact)
    values = sample if exact is None else exact.balances.values[exact.balances.weights > 1e-9]
    assert values is not None
    if log:
        low, high = max(low, 1), max(high, 1)
        edges = _growing_edges(low, high)
    else:
        edges = _even_edges(low, high, values)

    def shares(balances: Array, chances: Array | None) -> Array:
        return np.asarray(np.histogram(balances.clip(low, high), edges, weights=chances)[0])

    return (
        edges,
        None if sample is None else shares(sample.astype(np.float64), None) / len(sample),
        None if exact is None else shares(exact.balances.values, exact.balances.weights),
    )


def needs_log_bins(plan: Plan, sample: Array | None, exact: Outlook | None) -> bool:
    """Whether the histogram of these final balances should be made with `log`."""
    return needs_log_scale(plan, _span(0, sample, exact)[1])


def _span(start: float, sample: Array | None, exact: Outlook | None) -> tuple[float, float]:
    """The lowest and the highest balance to show: all but the rarest, and the opening one."""
    ends = [] if exact is None else [exact.balances.quantiles([0.002, 0.998])]
    if sample is not None:
        ends.append(np.quantile(sample, [0.002, 0.998], method="nearest"))
    return min(float(np.min(ends)), start), max(float(np.max(ends)), start)


def _even_edges(low: float, high: float, values: Array) -> Array:
    # Balances often move in steps, and a bin that is no multiple of the step would make a comb.
    gaps, are_whole = np.diff(np.unique(values)), np.abs(values).max(initial=0) < EXACT_IN_FLOAT
    step = max(int(np.gcd.reduce(gaps.astype(np.int64))), 1) if are_whole else 1
    step = step if high - low > 4 * step else 1
    width = float(step * math.ceil((high - low + step) / step / _BINS))
    count = (high - low + step / 2) // width + 2
    return low - step / 2 + width * np.arange(count, dtype=np.float64)


def _growing_edges(low: float, high: float) -> Array:
    return np.asarray(np.unique(np.geomspace(low, high + 1, _BINS + 1).round()) - 0.5)


def draw_final(
    ax: Axes, plan: Plan, sample: Array | None = None, exact: Outlook | None = None
) -> None:
    """A histogram of final balances, or of gains from endless chips: simulated, exact or both."""
    from matplotlib.ticker import PercentFormatter

    log = needs_log_bins(plan, sample, exact)
    edges, seen, expected = histogram(
        0 if plan.has_endless_chips else plan.chips, sample, exact, log=log
    )
    if seen is not None:
        ax.stairs(seen, edges, fill=True, color=LUCK, alpha=0.55, label="simulated")
    if expected is not None:
        ax.stairs(expected, edges, fill=seen is None, color=THEORY, linewidth=1.5, label="exact")
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    if log:
        ax.set_xscale("log")
        note = "log scale; the first bar includes 0" if edges[0] < 1 else "log scale"
        ax.set_xlabel(f"{ax.get_xlabel()} ({note})")


def draw_endings(ax: Axes, outlook: Outlook) -> None:
    """The two ends of endless play that favours the player."""
    from matplotlib.ticker import PercentFormatter

    shares = [outlook.ruin, outlook.escape]
    bars = ax.bar(["Ruined", "Balance grows for ever"], shares, color=THEORY, width=0.5)
    ax.bar_label(bars, [percent(share) for share in shares], padding=2)
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.set_ylim(0, 1.1)
