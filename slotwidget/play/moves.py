"""The values that a game is made of."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Literal, TypeAlias

from slotwidget.common.tables import html_table
from slotwidget.common.wording import counted
from slotwidget.machine.spin import Window

if TYPE_CHECKING:
    import pandas as pd

MoveKind: TypeAlias = Literal["pull", "nudge", "respin", "add_chips", "set_chips"]


@dataclass(frozen=True, slots=True)
class FreeSpin:
    """One of a pull's free spins, with its prize at the pull's bet and the spins that it awards."""

    stops: tuple[int, ...]
    window: Window
    prize: int
    awarded: int


@dataclass(frozen=True, slots=True)
class Move:
    """One move and what came of it. The balance changed by `added - cost + prize`.

    Where a winner keeps the bet, `prize` includes it, and `stake_back` says how much that is.
    It also includes the `free_spins`, each with its `stops`, `window`, `prize` and `awarded`.

    >>> move = sw.Game(sw.classic(), seed=1).pull()
    >>> move.cost, move.prize, move.chips
    (1, 0, 49)
    """

    kind: MoveKind
    stops: tuple[int, ...]
    window: Window
    cost: int
    prize: int
    chips: int
    bet: int = field(default=0, repr=False)
    reels: tuple[int, ...] = field(default=(), repr=False)  # those that moved
    added: int = field(default=0, repr=False)
    stake_back: int = field(default=0, repr=False, compare=False)  # a part of the prize
    free_spins: tuple[FreeSpin, ...] = field(default=(), repr=False)

    def _repr_html_(self) -> str:
        if is_spin(self) and not self.cost:
            return html_table(self.kind, self.window)
        change = f"paid {self.cost:,}, won {self.prize:,}" if is_spin(self) else f"{self.added:+,}"
        if self.stake_back:
            change += f" including the returned stake of {self.stake_back:,}"
        if self.free_spins:
            change += f" with {counted(len(self.free_spins), 'free spin')}"
        title = f"{self.kind}: {change}, leaving {self.chips:,}"
        return html_table(title, self.window)


def is_spin(move: Move) -> bool:
    """Whether the move turned some reels, as against changing the balance by hand."""
    return move.kind in ("pull", "nudge", "respin")


@dataclass(frozen=True)
class Summary:
    """A game so far. Undos are counted because they let a player peek ahead.

    Each paid move is one win or one loss, nudges and respins too, so wins and losses can add up to
    more than the pulls. A free pull is neither.

    >>> game = sw.Game(sw.fruit(), seed=1)
    >>> _ = game.pull(), game.nudge([0])
    >>> game.summary()
    Summary(pulls=1, wins=0, losses=2, chips=48, undos=0)
    """

    pulls: int
    wins: int
    losses: int
    chips: int
    undos: int

    def to_frame(self) -> pd.DataFrame:
        """The summary as a frame of one row.

        >>> sw.Game(sw.classic(), seed=1).play(20).to_frame()
           pulls  wins  losses  chips  undos
        0     20     5      15     55      0
        """
        import pandas as pd

        return pd.DataFrame([asdict(self)])

    def _repr_html_(self) -> str:
        counts = asdict(self)
        return html_table("", [[f"{count:,}" for count in counts.values()]], list(counts))


class FreeSummary(Summary):
    """The summary of a game with no prizes, which shows only what can change."""

    def __eq__(self, other: object) -> bool:
        return asdict(self) == asdict(other) if isinstance(other, Summary) else NotImplemented

    __hash__ = Summary.__hash__

    def __repr__(self) -> str:
        return f"Summary(pulls={self.pulls}, undos={self.undos})"

    def _repr_html_(self) -> str:
        return html_table("", [[f"{self.pulls:,}", f"{self.undos:,}"]], ["pulls", "undos"])
